"""What one cell of a grid means, be it a glyph or a number."""

import numbers
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import islice

from roomwright.formats.legends.legend import UNDRAWN, Legend, Meaning
from roomwright.formats.legends.loading import built_in
from roomwright.sheet.validation import brief

# Spreadsheets and numpy write whole numbers as 1.0, 1,0 and 1.000e+00.
NUMBER = re.compile(r"[-+\u2212]?[0-9]{1,18}(?:[.,][0-9]{1,20})?(?:[eE][-+]?[0-9]{1,2})?")
_TRUTHS = {"true": 1, "false": 0}
_OWN_WALLS = {"crawl": "xXcvb", "angband": "%"}

Drawing = Iterable[Iterable[object]]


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


def unknown_glyph(char: str, legend: Legend, drawing: Drawing = ()) -> str:
    """Why a character cannot be read, and the cure, which depends on the rest of the drawing."""
    if char == "\t":
        return "a tab has no fixed width. Use spaces in its place."
    shown = repr(char)
    if not char.isascii():
        shown += f" ({unicodedata.name(char, 'unnamed').lower()})"
    if legend.name:
        return f"{shown} is not in the legend {legend.name!r}. Add it under [glyphs], or mend it."
    game = _game_of(Counter(cell for row in drawing for cell in row if isinstance(cell, str)))
    if game:
        return (
            f"{shown} is not a known glyph. The map looks like one of {game.title()}'s: if it is, "
            f"pass --legend {game}. If not, pass a legend file of your own."
        )
    return (
        f"{shown} is not a known glyph. Use # . ~ _ + and space, "
        "or pass --legend with a file that lists yours under [glyphs]."
    )


def _game_of(glyphs: Counter[str]) -> str | None:
    """The built-in legend that would make sense of a drawing, if one would."""
    del glyphs[" "]
    floor = glyphs.pop(".", 0)
    for name, own_walls in _OWN_WALLS.items():
        known = built_in(name).glyphs
        strange = [glyph for glyph in glyphs if glyph not in known and glyph != "#"]
        walls = sum(glyphs[glyph] for glyph in own_walls)
        is_walled = walls * 4 >= glyphs.total() and (name != "crawl" or "#" not in glyphs)
        if floor and walls and is_walled and not strange:
            return name
    return None


def unknown_cell(cell: object, legend: Legend, drawing: Drawing = ()) -> str:
    """Why a cell of a table cannot be read, and the cure."""
    number = number_in(cell)
    if number is None and isinstance(cell, str) and len(cell) == 1:
        return unknown_glyph(cell, legend, drawing)
    if number is None:
        return f"{brief(cell)} is not a whole number or one glyph. Put one of those in each cell."
    if legend.numbers:
        return f"{number} is not in the legend {legend.name!r}. Add it under [numbers], or mend it."
    if _is_tiled_layer(drawing):
        return (
            f"{number} is not a known number. This looks like one layer of a Tiled map, exported "
            "as CSV: -1 is an empty square, and other numbers are tiles. Give the .tmx or .tmj "
            'file itself, or pass --legend with a file that has -1 = "floor" and other = "wall" '
            "under [numbers], if those are the walls."
        )
    return (
        f"{number} is not a known number. Use 0 for undrawn, 1 for floor and 2 for wall, "
        "or pass --legend with a file that lists yours under [numbers]."
    )


def _is_tiled_layer(drawing: Drawing) -> bool:
    """A game's own grid may have -1 too, but for a few holes among small numbers."""
    counts = Counter(number_in(cell) for row in islice(drawing, 200) for cell in islice(row, 200))
    has_ids = any(number is not None and abs(number) > 2 for number in counts)
    return -1 in counts and (has_ids or counts[-1] * 3 > counts.total())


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
