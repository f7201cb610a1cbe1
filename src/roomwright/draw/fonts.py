"""The fonts that PNG and PDF carry: which of them has which letter."""

import os
import warnings
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain, groupby
from pathlib import Path

from reportlab.pdfbase.ttfonts import TTFont

from roomwright.draw.lettering import MissingLetters, code_point, own_font_file
from roomwright.errors import BadInput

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


def own_font(bold: bool) -> TTFont:
    """The font that Roomwright brings with it."""
    return _load(own_font_file(bold))


def font_runs(text: str, bold: bool) -> list[tuple[TTFont, str]]:
    """The stretches of a text that share a font. A letter that no font has is spelled out."""
    chosen = os.environ.get("ROOMWRIGHT_FONT", "")
    return [
        (font, "".join(chars)) if font else (own_font(bold), "".join(map(code_point, chars)))
        for font, chars in groupby(text, lambda char: _font_with(char, bold, chosen))
    ]


def warn_of_missing(text: str) -> None:
    """Say which letters of a picture's text had to be spelled out."""
    chosen = os.environ.get("ROOMWRIGHT_FONT", "")
    if missing := [char for char in dict.fromkeys(text) if not _font_with(char, False, chosen)]:
        warnings.warn(
            f"No font here has {' '.join(missing[:12])}{' ...' * (len(missing) > 12)}, so codes "
            f"such as {code_point(missing[0])} stand in. Set ROOMWRIGHT_FONT to a TrueType file "
            "that has them.",
            MissingLetters,
            stacklevel=2,
        )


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
