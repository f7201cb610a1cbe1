"""The starter rooms, from their drawings in `starters/`."""

import tomllib
from typing import Any

from roomwright.examples import FOLDER
from roomwright.grid import SIDES
from roomwright.rooms.drawn import DrawnRoom
from roomwright.rooms.making import make_room
from roomwright.sheet import Note, Sheet, Thing
from roomwright.sheet.document import char_at
from roomwright.sheet.tiles import DIGITS, FLOOR, ROCK, TILE_NAMES, WATER
from roomwright.themes.loading import BUILT_IN

# Each room names its own thing for these marks.
_MARKS = {"M": "monster", "m": "monster", "!": "item", "^": "trap", "*": "light", "+": "door"}


def starter_rooms(*themes: str) -> list[DrawnRoom]:
    """The starter rooms of some built-in themes, or of all."""
    rooms = []
    for theme in themes or BUILT_IN:
        book = tomllib.loads((FOLDER / "starters" / f"{theme}.toml").read_text(encoding="utf-8"))
        for name, drawing in book["rooms"].items():
            kind = drawing["note"].partition(".")[0]
            rooms.append(make_room(_sheet(drawing, book), name, kind))
    return rooms


def _sheet(drawing: dict[str, Any], book: dict[str, Any]) -> Sheet:
    rows = drawing["map"].splitlines()
    sheet = Sheet(heights=drawing.get("heights", "").splitlines())
    for y, row in enumerate(rows):
        sheet.squares.append("".join(_tile_at(rows, x, y) for x in range(len(row))))
        for x, mark in enumerate(row):
            if mark in _MARKS:
                sheet.things.append(Thing(_MARKS[mark], x, y, drawing.get(_MARKS[mark])))
            elif mark in book["solid"]:
                sheet.things.append(Thing("prop", x, y, book["solid"][mark], solid=True))
            elif mark not in TILE_NAMES:
                sheet.things.append(Thing("prop", x, y, book["loose"][mark]))
    if "ceiling" in drawing:
        digit = DIGITS[drawing["ceiling"]]
        sheet.ceilings = ["".join(ROCK if mark == ROCK else digit for mark in row) for row in rows]
    # The note goes on the bare floor that is nearest the middle.
    _, y, x = min(
        (abs(2 * x + 1 - sheet.width) + abs(2 * y + 1 - sheet.height), y, x)
        for y, row in enumerate(rows)
        for x, mark in enumerate(row)
        if mark == FLOOR
    )
    sheet.notes.append(Note(x, y, drawing["note"]))
    return sheet


def _tile_at(rows: list[str], x: int, y: int) -> str:
    """A mark hides its tile: water if it is a prop with water on two sides, else floor."""
    mark = rows[y][x]
    if mark in TILE_NAMES:
        return mark
    wet = sum(char_at(rows, x + dx, y + dy) in (WATER, "m") for dx, dy in SIDES)
    return WATER if mark == "m" or (mark not in _MARKS and wet >= 2) else FLOOR
