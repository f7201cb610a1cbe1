"""The colours of a map."""

import zlib
from collections.abc import Iterable

PAPER = "#f3ecdc"
WHITE = "#ffffff"
INK = "#26211d"
FADED = "#6b6155"
STONE = "#d5cab4"
MASONRY = "#5a5147"
FLOOR = "#fffdf7"
AMBER = "#ffcf70"
PINNED = "#cfe3c8"
WATER = "#a9d3e6"
SHORE = "#3f7fa3"
PIT = "#3a3340"
PIT_RIM = "#8a8090"
WOOD = "#c9a877"
BLOOD = "#a82a2a"
RUST = "#c65d1e"
JADE = "#23806b"
VIOLET = "#6d3fa0"
FLAME = "#ffe45c"
OWN_TILES = ("#b9cf9a", "#d9b8a0", "#bfc3dd", "#e3b5c4", "#a8d0c4", "#cfc9a0")

_NAMED = {
    "red": "#d7312e",
    "blue": "#2563d4",
    "green": "#259b48",
    "yellow": "#f0c814",
    "orange": "#f07f1a",
    "purple": "#8d3fc4",
    "cyan": "#17b3c9",
    "pink": "#ee6fae",
    "brown": "#8a5a2f",
    "violet": "#7c58e0",
    "magenta": "#cf2fb0",
    "teal": "#14857f",
    "lime": "#93cc24",
    "crimson": "#a5122f",
    "gold": "#d9a514",
    "silver": "#b4bcc6",
    "bronze": "#a8702f",
    "copper": "#c4683c",
    "brass": "#b9a03c",
    "iron": "#5d6873",
    "bone": "#e6dcc0",
    "jade": "#2fa37c",
    "black": "#3a3a3a",
    "white": "#f4f4f4",
}
_SPARE = tuple(_NAMED.values())[:13]


def colours_for(names: Iterable[str | int]) -> dict[str | int, str]:
    """A colour for each lock: the one that its name holds, else one that no other lock has."""
    locks = sorted(set(names), key=repr)
    colours = {}
    for name in locks:
        words = str(name).lower().replace("-", " ").replace("_", " ").split()
        if named := next(filter(None, map(_NAMED.get, words)), None):
            colours[name] = named
    taken = set(colours.values())
    for name in locks:
        if name not in colours:
            # Picked by name, so that a lock tends to keep its colour from sheet to sheet.
            start = zlib.crc32(str(name).encode()) % len(_SPARE)
            choices = _SPARE[start:] + _SPARE[:start]
            colours[name] = next((each for each in choices if each not in taken), choices[0])
            taken.add(colours[name])
    return colours
