"""The one table of floor sizes."""

import random

from roomwright.errors import BadInput

SIZES = {
    "small": (3, 7),
    "medium": (8, 14),
    "large": (15, 24),
    "big": (25, 34),
    "giant": (35, 50),
}
SIZE_SYNONYMS = {"tiny": "small", "huge": "giant"}
USUAL_SIZE = "medium"
SQUARES_TO_A_ROOM = 115
"""What a room takes of a fixed size, with its walls and corridors."""
SQUARES_BY_SCALE: dict[str | None, int] = {"small": 60, "large": 270, "huge": 400}
MOST_ON_A_SHEET = 35
MOST_IN_A_SKELETON = 200
"""The most rooms whose joins can be set beforehand, by a plan or by the words."""


def size_in(name: str, seed: str | int) -> int:
    """The number of rooms that a size word stands for under a seed.

    >>> 15 <= size_in("large", 7) <= 24
    True
    >>> size_in("tiny", 7) == size_in("small", "7")
    True
    """
    word = str(name).strip().lower()
    word = SIZE_SYNONYMS.get(word, word)
    if word not in SIZES:
        raise BadInput(f"{name!r} is not a size. Use one of {', '.join(SIZES)}.")
    least, most = SIZES[word]
    # Only `random()` is promised to give the same numbers on every version of Python.
    return least + int(random.Random(f"{word}:{seed}").random() * (most - least + 1))
