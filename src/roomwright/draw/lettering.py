"""The type on a map, and how wide a line of it comes out.

This needs no font file, so SVG can be written with the standard library alone.
"""

import json
import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

FAMILY = "Source Serif Pro"
TYPE_SIZE = 20
"""Programs round or misplace very small type, so text is set at this size and scaled down."""

# XML allows none of these, and no font draws them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_READERS_FONTS = ContextVar("readers_fonts", default=False)


class MissingLetters(UserWarning):
    """Some letters are in no font on this machine, so their code points stand in for them."""


@contextmanager
def in_readers_fonts() -> Iterator[None]:
    """Measure for a file that carries no font, whose reader finds the letters that ours lacks."""
    before = _READERS_FONTS.set(True)
    try:
        yield
    finally:
        _READERS_FONTS.reset(before)


def one_line(text: str) -> str:
    """A user's text as a single line, with any control characters spelled out."""
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    return _UNPRINTABLE.sub(lambda match: code_point(match[0]), text)


def own_font_file(bold: bool) -> str:
    """The path of the font that Roomwright brings with it."""
    from font_source_serif_pro import font_files_ttf  # type: ignore[import-untyped]

    return str(font_files_ttf["SourceSerifProBold" if bold else "SourceSerifPro"])


def has_own_letters(text: str, bold: bool) -> bool:
    """Whether that font has all of a text's letters."""
    return all(char in _own_widths(bold) for char in text)


def text_width(text: str, size: float, bold: bool = False) -> float:
    """How long a line is."""
    widths = _own_widths(bold)
    return size * sum(widths[char] if char in widths else _other_width(char, bold) for char in text)


def shortened(text: str, size: float, most: float, bold: bool = False) -> str:
    """A text as one line no longer than `most`, ending in dots if it had to be cut."""
    text = one_line(text)
    if _fitting(text, size, most, bold) == len(text):
        return text
    return text[: _fitting(text, size, most - size, bold)].rstrip() + "…"


def wrapped(text: str, size: float, most: float, bold: bool = False) -> Iterator[str]:
    """A text as lines no longer than `most`, broken at spaces where there are any."""
    text, start = one_line(text), 0
    while start < len(text):
        end = start + max(1, _fitting(text[start : start + 1000], size, most, bold))
        if end < len(text) and (space := text.rfind(" ", start, end + 1)) > start:
            end = space
        yield text[start:end]
        start = end + text.startswith(" ", end)


def _fitting(text: str, size: float, most: float, bold: bool) -> int:
    for count, char in enumerate(text):
        most -= text_width(char, size, bold)
        if most < 0:
            return count
    return len(text)


def code_point(char: str) -> str:
    """What stands in for a letter that cannot be printed."""
    return f"[U+{ord(char):04X}]"


@cache
def _own_widths(bold: bool) -> dict[str, float]:
    """The width of each letter of our font, at a size of 1. `tools/letter_widths.py` lists them."""
    with open(os.path.join(os.path.dirname(__file__), "letter_widths.json"), "rb") as file:
        by_width = json.load(file)["bold" if bold else "regular"]
    return {char: int(width) / 1000 for width, chars in by_width.items() for char in chars}


def _other_width(char: str, bold: bool) -> float:
    if _READERS_FONTS.get():
        return 1 if unicodedata.east_asian_width(char) in "WF" else 0.7
    from roomwright.draw.fonts import font_runs

    return sum(font.stringWidth(run, 1) for font, run in font_runs(char, bold))
