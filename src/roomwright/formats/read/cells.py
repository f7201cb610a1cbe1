"""What one cell of a grid means, be it a glyph or a number."""

import numbers
import re
import unicodedata

from roomwright.formats.legends.legend import UNDRAWN, Legend, Meaning
from roomwright.sheet.validation import brief

# Spreadsheets and numpy write whole numbers as 1.0, 1,0 and 1.000e+00.
NUMBER = re.compile(r"[-+\u2212]?[0-9]{1,18}(?:[.,][0-9]{1,20})?(?:[eE][-+]?[0-9]{1,2})?")
_TRUTHS = {"true": 1, "false": 0}


def number_in(cell: object) -> int | None:
    """The whole number that a cell holds, however it is spelled."""
    if isinstance(cell, str):
        if not NUMBER.fullmatch(cell):
            return _TRUTHS.get(cell.lower())
        cell = float(cell.replace(",", ".").replace("\u2212", "-"))
    if isinstance(cell, numbers.Integral):
        return int(cell) if int(cell).bit_length() < 64 else None
    return int(cell) if isinstance(cell, float) and cell.is_integer() else None


def cell_meaning(cell: object, legend: Legend) -> Meaning | None:
    """A cell of a table: a number, one glyph, or nothing at all."""
    if cell is None or cell == "":
        return UNDRAWN
    if isinstance(cell, str) and cell in legend.glyphs and len(cell) == 1 and not legend.numbers:
        return legend.glyph(cell)
    number = number_in(cell)
    if number is not None:
        return legend.number(number)
    return glyph_meaning(cell, legend) if isinstance(cell, str) and len(cell) == 1 else None


def glyph_meaning(char: str, legend: Legend) -> Meaning | None:
    """A character of a drawing. One that cannot be seen means nothing unless it is listed."""
    return legend.glyph(char) if char.isprintable() else legend.glyphs.get(char)


def unknown_glyph(char: str, legend: Legend) -> str:
    """Why a character cannot be read, and the cure."""
    if char == "\t":
        return "a tab has no fixed width. Use spaces in its place."
    shown = repr(char)
    if not char.isascii():
        shown += f" ({unicodedata.name(char, 'unnamed').lower()})"
    if legend.name:
        return f"{shown} is not in the legend {legend.name!r}. Add it under [glyphs], or mend it."
    return (
        f"{shown} is not a known glyph. Use # . ~ _ + and space, "
        "or pass a legend: --legend crawl, --legend angband or a file of your own."
    )


def unknown_cell(cell: object, legend: Legend) -> str:
    """Why a cell of a table cannot be read, and the cure."""
    number = number_in(cell)
    if number is None and isinstance(cell, str) and len(cell) == 1:
        return unknown_glyph(cell, legend)
    if number is None:
        return f"{brief(cell)} is not a whole number or one glyph. Put one of those in each cell."
    if legend.numbers:
        return f"{number} is not in the legend {legend.name!r}. Add it under [numbers], or mend it."
    return (
        f"{number} is not a known number. Use 0 for undrawn, 1 for floor and 2 for wall, "
        "or pass --legend with a file that lists yours under [numbers]."
    )


def unknown_colour(colour: str, legend: Legend) -> str:
    """Why a colour cannot be read, and the cure."""
    if len(colour) > len("#rrggbb"):
        return f"{colour} is partly transparent. Draw with a hard pencil, at full opacity."
    if legend.colours:
        return f"{colour} is not in the legend {legend.name!r}. Add it under [colours], or mend it."
    return (
        f"{colour} is not a known colour. Draw a pixel a square in black for wall, white for "
        "floor, #0000ff for water and #ff0000 for a door, or pass --legend with a file that "
        "lists yours under [colours]."
    )
