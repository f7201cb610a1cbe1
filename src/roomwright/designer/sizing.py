"""Rewording a description so that it asks for another size of floor."""

import re
from collections.abc import Iterator, Sequence

from roomwright.errors import BadInput
from roomwright.generate.sizes import SIZES
from roomwright.themes.theme import Theme
from roomwright.words import read_words

_LONGEST_PHRASE = 5
_MOST_WORDS_SEARCHED = 80


def with_size(words: str, size: str, theme: Theme, kinds: Sequence[str] = ()) -> str:
    """The reader of words judges each rewording, so its vocabulary is not listed again here.

    >>> from roomwright.themes.loading import load_theme
    >>> with_size("A tiny floor with a small lab.", "large", load_theme())
    'A large floor with a small lab.'
    """
    if size not in SIZES:
        raise BadInput(f"There is no size called {size!r}. Use {', '.join(SIZES)}.")
    before = read_words(words, theme, kinds)
    added = f"A {size} floor. {words}".strip()
    if not (before.size or before.rooms or before.room_range):
        return added
    for reworded in _rewordings(words, size):
        after = read_words(reworded, theme, kinds)
        if (
            (after.size, after.rooms, after.room_range) == (size, None, None)
            and (after.room_wishes, after.theme) == (before.room_wishes, before.theme)
            and len(after.ignored) <= len(before.ignored)
            and len(after.unmet) <= len(before.unmet)
        ):
            return reworded
    # No rewording worked, so the size is added, and the page's preview shows any conflict.
    return added


def _rewordings(words: str, size: str) -> Iterator[str]:
    """The words with each phrase replaced in turn, the shortest phrases first."""
    spans = [word.span() for word in re.finditer(r"\w+", words)][:_MOST_WORDS_SEARCHED]
    for length in range(1, _LONGEST_PHRASE + 1):
        for (start, _), (_, end) in zip(spans, spans[length - 1 :], strict=False):
            for phrase in [size] if length == 1 else [f"a {size} floor", size]:
                yield words[:start] + phrase + words[end:]
