"""The type on a map: which font has which letter, and how wide a line comes out."""

import os
import re
import unicodedata
import warnings
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import chain, groupby
from pathlib import Path

from reportlab.pdfbase.ttfonts import TTFont

from roomwright.errors import BadInput

FAMILY = "Source Serif Pro"

# Our font has Latin, Greek and Cyrillic. For the rest, these are tried if the machine has them.
_FONT_FOLDERS = (
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"),
    *("/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts", "C:/Windows/Fonts"),
)
_WIDE_FONTS = (
    *("dejavusans.ttf", "arial unicode.ttf", "arialuni.ttf", "droidsansfallbackfull.ttf"),
    *("wqy-microhei.ttc", "wqy-zenhei.ttc", "ipag.ttf", "nanumgothic.ttf", "freeserif.ttf"),
    *("arial.ttf", "msyh.ttc", "msgothic.ttc", "malgun.ttf", "nirmala.ttf", "seguisym.ttf"),
)
# XML allows none of these, and no font draws them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class MissingLetters(UserWarning):
    """Some letters are in no font on this machine, so their code points stand in for them."""


def one_line(text: str) -> str:
    """A user's text as a single line, with any control characters spelled out."""
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    return _UNPRINTABLE.sub(lambda match: _code_point(match[0]), text)


def own_font(bold: bool) -> TTFont:
    """The font that Roomwright brings with it."""
    name = f"SourceSerifPro-{'Bold' if bold else 'Regular'}.ttf"
    return _load(str(files("font_source_serif_pro") / "files" / name))


def font_runs(text: str, bold: bool) -> list[tuple[TTFont, str]]:
    """The stretches of a text that share a font. A letter that no font has is spelled out."""
    chosen = os.environ.get("ROOMWRIGHT_FONT", "")
    return [
        (font, "".join(chars)) if font else (own_font(bold), "".join(map(_code_point, chars)))
        for font, chars in groupby(text, lambda char: _font_with(char, bold, chosen))
    ]


def warn_of_missing(text: str) -> None:
    """Say which letters of a picture's text had to be spelled out."""
    chosen = os.environ.get("ROOMWRIGHT_FONT", "")
    if missing := [char for char in dict.fromkeys(text) if not _font_with(char, False, chosen)]:
        warnings.warn(
            f"No font here has {' '.join(missing[:12])}{' ...' * (len(missing) > 12)}, so codes "
            f"such as {_code_point(missing[0])} stand in. Set ROOMWRIGHT_FONT to a TrueType file "
            "that has them.",
            MissingLetters,
            stacklevel=2,
        )


def text_width(text: str, size: float, bold: bool = False) -> float:
    """How long a line is."""
    return sum(font.stringWidth(run, size) for font, run in font_runs(text, bold))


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


def _code_point(char: str) -> str:
    return f"[U+{ord(char):04X}]"


@lru_cache(maxsize=20_000)
def _font_with(char: str, bold: bool, chosen: str) -> TTFont | None:
    fonts = chain([own_font(bold)], _other_fonts(chosen))
    return next((font for font in fonts if font.face.charToGlyph.get(ord(char))), None)


def _other_fonts(chosen: str) -> Iterator[TTFont]:
    if chosen:
        if (font := _usable(chosen)) is None:
            raise BadInput(
                f"{chosen}: ROOMWRIGHT_FONT names no font that can be embedded. "
                "Set it to a TrueType file (.ttf or .ttc)."
            )
        yield font
    yield from filter(None, map(_usable, _installed()))


@cache
def _installed() -> list[str]:
    found = {
        path.name.lower(): str(path)
        for folder in _FONT_FOLDERS
        for path in sorted(Path(os.path.expanduser(folder)).glob("**/*.[tT][tT][fcFC]"))
    }
    return [found[name] for name in _WIDE_FONTS if name in found]


@cache
def _usable(path: str) -> TTFont | None:
    try:
        return _load(os.path.abspath(path))
    except Exception:  # A damaged font file can fail anywhere in the parser.
        return None


@cache
def _load(path: str) -> TTFont:
    """A font, whose `fontName` is its path."""
    return TTFont(path, path)
