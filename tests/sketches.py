"""Sheets drawn in one picture, for the tests of the finder and the store."""

from textwrap import dedent

from roomwright.rooms.finder import find_rooms
from roomwright.sheet import Note, Sheet, Thing
from roomwright.themes.theme import Kind, Theme

NOTES = {"L": "LAB. Cold.", "V": "VAT. Wet.", "S": "STORAGE."}
THEME = Theme("test", {name: Kind(name) for name in ("LAB", "VAT", "STORAGE", "COLD STORE")})


def rows_of(picture):
    return dedent(picture).strip("\n").split("\n")


def sketch(picture, **fields):
    """`+` is a door, a digit is floor at that height, and L, V or S is floor with a kind note.

    A note is as high as the square on its left.
    """
    sheet = Sheet(**fields)
    for y, row in enumerate(rows_of(picture) if isinstance(picture, str) else picture):
        squares = heights = ""
        for x, char in enumerate(row):
            squares += "." if char.isdigit() or char in NOTES or char == "+" else char
            heights += char if char.isdigit() else (heights[-1:] or "0") if char in NOTES else "0"
            if char in NOTES:
                sheet.notes.append(Note(x, y, NOTES[char]))
            elif char == "+":
                sheet.things.append(Thing("door", x, y))
        sheet.squares.append(squares)
        sheet.heights.append(heights)
    return sheet


def seen(sheet):
    """The sheet with each room's squares as a letter, in reading order, and corridors as `:`."""
    reading = find_rooms(sheet, THEME)
    rows = [list(row.ljust(sheet.width)) for row in sheet.squares]
    for door in reading.doors:
        rows[door.y][door.x] = "+"
    for x, y in frozenset().union(*reading.corridors):
        rows[y][x] = ":"
    for index, room in enumerate(reading.rooms):
        for x, y in room.squares:
            rows[y][x] = chr(ord("a") + index % 26)
    return ["".join(row).rstrip() for row in rows]
