"""The words on a map: each room's number and kind, and the notes that belong to no room."""

import math
from collections.abc import Iterator
from itertools import product

from roomwright.draw import inks, symbols
from roomwright.draw.lettering import shortened, text_width
from roomwright.draw.regions import Region, runs
from roomwright.draw.scene import Group, Label, Mark, Shape, Stamp, pill
from roomwright.draw.terrain import Terrain
from roomwright.grid import XY
from roomwright.sheet import Note, Room

_SIZES = (0.52, 0.44, 0.36)
_DISC = 0.4
_TOO_BUSY = ("bridge", "lava", "bars", "trees")
_MOST_NOTES = 2_000


def labels(terrain: Terrain, enlarged: float = 1) -> list[Mark]:
    """Labels placed on clear floor, as near to the middle of each room as they fit.

    Numbers that are `enlarged`, for a map printed small, leave no room for the kinds.
    """
    sheet = terrain.sheet
    clear = [row & ~pits for row, pits in zip(terrain.hollow, terrain.pits, strict=True)]
    dry = [~water for water in terrain.water]
    for tile in terrain.own_tiles:
        for y, row in enumerate(tile.region):
            dry[y] &= ~row
            clear[y] &= ~row if tile.look in _TOO_BUSY else -1
    for thing in sheet.things:
        clear[thing.y] &= ~(1 << thing.x)
    for x, y, _, _ in terrain.steps:
        clear[y] &= ~(1 << x)
    dry = [row & plain for row, plain in zip(clear, dry, strict=True)]
    marks = [mark for room in sheet.rooms for mark in _room_label(room, dry, clear, enlarged)]
    in_rooms = {square for room in sheet.rooms for square in room.squares()} if sheet.notes else ()
    loose = [note for note in sheet.notes if (note.x, note.y) not in in_rooms]
    taken = {(thing.x, thing.y) for thing in sheet.things}
    for note in loose[:_MOST_NOTES]:
        marks += _note_label(note, sheet.width, taken)
    return marks


def _room_label(room: Room, dry: Region, clear: Region, enlarged: float) -> Iterator[Mark]:
    numeral = shortened(str(room.id), 0.5, 3, bold=True)
    reach = max(0, text_width(numeral, 0.5, bold=True) / 2 - 0.27)
    badge = 2 * (_DISC + reach)
    kind = shortened(room.kind or "", 1, 11, bold=True)

    # The kind goes beside the number, or else under it, and shrinks before it is given up.
    for size, ground in product(_SIZES if kind and enlarged == 1 else (), (dry, clear)):
        stretches = list(_clear_stretches(room, ground))
        length = text_width(kind, size, bold=True)
        if spot := _place(room, stretches, badge + length + 0.4):
            left = spot[0] - (badge + length + 0.15) / 2
            yield from _badge(room, numeral, left + badge / 2, spot[1], reach)
            yield Label(kind, left + badge + 0.15, spot[1] + size * 0.33, size, inks.INK, True)
            return
        if spot := _place(room, _also_clear(stretches, ground, -1), length + 0.2):
            yield from _badge(room, numeral, spot[0], spot[1] - 0.8, reach)
            yield Label(kind, spot[0], spot[1] + size * 0.33, size, inks.INK, True, "middle")
            return
    stretches = list(_clear_stretches(room, clear))
    if enlarged > 1:
        # A large number spills onto the rows above and below, so it wants those clear too.
        roomy = _also_clear(_also_clear(stretches, clear, -1), clear, 1)
        stretches = roomy if _place(room, roomy, badge * enlarged) else stretches
    middle = room.x + room.width / 2, room.y + room.height / 2
    x, y = _place(room, stretches, badge * enlarged) or middle
    yield Group(list(_badge(room, numeral, 0, 0, reach)), x, y, enlarged)


def _badge(room: Room, numeral: str, x: float, y: float, reach: float) -> Iterator[Mark]:
    yield Shape(pill(x, y, _DISC, reach), inks.WHITE, inks.INK, 0.05)
    yield Label(numeral, x, y + 0.165, 0.5, inks.INK, True, "middle")
    if room.source == "pinned":
        yield Stamp(symbols.PIN, x + reach + 0.3, y - 0.42)


_Stretch = tuple[int, int, int]
"""A row, the first column of a stretch of it, and the column after its last."""


def _clear_stretches(room: Room, clear: Region) -> Iterator[_Stretch]:
    own = [0] * room.height
    for x, y in room.squares():
        own[y - room.y] |= 1 << x - room.x
    for y, row in enumerate(own, room.y):
        for start, end in runs(row & clear[y] >> room.x):
            yield y, room.x + start, room.x + end


def _also_clear(stretches: list[_Stretch], clear: Region, dy: int) -> list[_Stretch]:
    """The parts of these stretches that have clear floor `dy` rows away as well."""
    return [
        (y, start + first, start + last)
        for y, start, end in stretches
        if 0 <= y + dy < len(clear)
        for first, last in runs(clear[y + dy] >> start & (1 << end - start) - 1)
    ]


def _place(room: Room, stretches: list[_Stretch], length: float) -> tuple[float, float] | None:
    middle_x, middle_y = room.x + room.width / 2, room.y + room.height / 2
    spots = (
        (min(max(middle_x, start + length / 2), end - length / 2), y + 0.5)
        for y, start, end in stretches
        if end - start >= length
    )
    return min(
        spots, key=lambda at: (at[0] - middle_x) ** 2 + (at[1] - middle_y) ** 2, default=None
    )


def _note_label(note: Note, sheet_width: int, taken: set[XY]) -> Iterator[Mark]:
    """A note's first words, on its row or the next one that hides less. It takes those squares."""
    size = 0.42
    if text := shortened(note.text.strip().split(". ")[0], size, min(5, sheet_width + 1)):
        half = text_width(text, size) / 2
        x = min(max(note.x + 0.5, half - 0.5), sheet_width - half + 0.5)
        columns = range(math.floor(x - half), math.ceil(x + half))
        rows = (note.y, note.y + 1, note.y - 1)
        row = min(rows, key=lambda row: sum((column, row) in taken for column in columns))
        taken.update((column, row) for column in columns)
        y = row + 0.5
        yield Shape(pill(x, y, 0.3, max(0, half - 0.1)), inks.WHITE, inks.FADED, 0.03)
        yield Label(text, x, y + size * 0.31, size, inks.INK, anchor="middle")
