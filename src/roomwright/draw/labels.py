"""The words on a map: each room's number and name, and the notes that belong to no room."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

from roomwright.draw import inks, symbols
from roomwright.draw.contours import Line, spaced
from roomwright.draw.lettering import shortened, text_width
from roomwright.draw.regions import Region, holds, runs, spread, without
from roomwright.draw.scene import Group, Label, Mark, Shape, Stamp, pill
from roomwright.draw.shaping import LIQUIDS, bridges_of
from roomwright.draw.terrain import Terrain
from roomwright.grid import XY
from roomwright.sheet import Note, Room

_SIZES = (0.52, 0.44, 0.36)
_LONGEST_NAME = 22
_DISC = 0.4
_SYMBOL = 0.36
"""How far a symbol reaches from the middle of its square."""
_TOO_BUSY = ("lava", "bars", "trees", "grating")
# A line that comes this near to the middle of a square would run through a label there.
_INSIDE = 0.35
_MOST_NOTES = 2_000


class _Space(NamedTuple):
    """Where labels may go, from the best place to the last resort."""

    grounds: tuple[Region, ...]
    """The clear floor in sorts, since a label reads badly across two: plain, dry and wet."""
    clear: Region
    """Empty floor that no line crosses."""
    empty: Region
    """Floor with nothing standing on it."""
    rock: Region
    """What lies outside the walls, less what labels have taken."""
    things: set[XY]
    """The squares that have a symbol."""


def labels(terrain: Terrain, enlarged: float = 1) -> list[Mark]:
    """Labels placed on clear floor, as near to the middle of each room as they fit.

    Numbers that are `enlarged`, for a map printed small, leave no room for the kinds.
    """
    sheet, space = terrain.sheet, _space(terrain)
    marks = [mark for room in sheet.rooms for mark in _room_label(room, space, enlarged)]
    in_rooms = {square for room in sheet.rooms for square in room.squares()} if sheet.notes else ()
    loose = [note for note in sheet.notes if (note.x, note.y) not in in_rooms]
    taken = {(thing.x, thing.y) for thing in sheet.things}
    for note in loose[:_MOST_NOTES]:
        marks += _note_label(note, sheet.width, taken)
    return marks


def _space(terrain: Terrain) -> _Space:
    sheet, tiles = terrain.sheet, terrain.own_tiles
    empty = without(terrain.hollow, terrain.pits)
    for thing in sheet.things:
        empty[thing.y] &= ~(1 << thing.x)
    # A bridge's deck reaches onto its banks.
    bridges = spread(bridges_of(sheet, terrain.hollow), sheet.width)
    clear = without(empty, bridges, *(tile.region for tile in tiles if tile.look in _TOO_BUSY))
    for x, y in _crossed(terrain.lines):
        if holds(clear, x, y):
            clear[y] &= ~(1 << x)
    dry = without(clear, terrain.water, *(tile.region for tile in tiles if tile.look in LIQUIDS))
    grounds = (
        without(dry, terrain.water, *(tile.region for tile in tiles)),
        dry,
        without(clear, dry),
    )
    rock = without([(1 << sheet.width) - 1] * sheet.height, terrain.hollow)
    return _Space(grounds, clear, empty, rock, {(thing.x, thing.y) for thing in sheet.things})


def _crossed(lines: list[Line]) -> Iterator[XY]:
    """The squares that lines pass through, and do not merely skirt."""
    for points in lines:
        for (x, y), _ in spaced(points, 0.2):
            if max(abs(x % 1 - 0.5), abs(y % 1 - 0.5)) < _INSIDE:
                yield math.floor(x), math.floor(y)


def _room_label(room: Room, space: _Space, enlarged: float) -> Iterator[Mark]:
    numeral = shortened(str(room.id), 0.5, 3, bold=True)
    reach = max(0, text_width(numeral, 0.5, bold=True) / 2 - 0.27)
    badge = 2 * (_DISC + reach)
    kind = shortened(room.label, 1, _LONGEST_NAME, bold=True) if enlarged == 1 else ""
    own = _own_rows(room)

    # The kind goes beside the number, or else under it, and shrinks before it is moved outside.
    choices = [(_stretches(room, own, ground), ground) for ground in space.grounds]
    for size, (stretches, ground) in product(_SIZES if kind else (), choices):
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
    for size, (stretches, _) in product(_SIZES[1:] if " " in kind else (), choices):
        lines = _halves(kind)
        length = max(text_width(line, size, bold=True) for line in lines)
        if spot := _place(room, stretches, badge + length + 0.4):
            left = spot[0] - (badge + length + 0.15) / 2
            yield from _badge(room, numeral, left + badge / 2, spot[1], reach)
            for line, drop in zip(lines, (-0.15, 0.85), strict=True):
                yield Label(line, left + badge + 0.15, spot[1] + size * drop, size, inks.INK, True)
            return
    x, y, size = _place_number(room, own, space, badge, enlarged)
    yield Group(list(_badge(room, numeral, 0, 0, reach)), x, y, size)
    if kind:
        # Where WARDEN'S OFFICE will not go, OFFICE still agrees with the key.
        plaque = [*_plaque(room, kind, space.rock)]
        if not plaque and room.name:
            plaque = [*_plaque(room, kind.rpartition(" ")[2], space.rock)]
        yield from plaque


def _halves(name: str) -> tuple[str, str]:
    """A name on two lines, as even as its spaces allow."""
    spaces = (at for at, char in enumerate(name) if char == " ")
    at = min(spaces, key=lambda at: abs(2 * at + 1 - len(name)))
    return name[:at], name[at + 1 :]


def _place_number(
    room: Room, own: Region, space: _Space, badge: float, enlarged: float
) -> tuple[float, float, float]:
    """Where a number alone can be largest without hiding a symbol, and how large that is."""
    middle = room.x + room.width / 2, room.y + room.height / 2
    best = *middle, 0.0
    for ground in (space.clear, space.empty):
        stretches = _stretches(room, own, ground)
        # Between two rows there is often more space than on either.
        rows = [(y + 0.5, start, end) for y, start, end in stretches]
        rows += [(y, start, end) for y, start, end in _also_clear(stretches, ground, -1)]
        spots = [(x / 2, y) for y, start, end in rows for x in range(2 * start + 1, 2 * end)]
        for x, y in sorted(spots, key=partial(math.dist, middle)):
            near = product(*(range(int(at) - 2, int(at) + 3) for at in (x, y)))
            gaps = (math.dist((x - 0.5, y - 0.5), at) for at in near if at in space.things)
            size = min(enlarged, (min(gaps, default=math.inf) - _SYMBOL) / (badge / 2))
            if size == enlarged:
                return x, y, size
            best = (x, y, size) if size > best[2] else best
    return best[0], best[1], max(best[2], 1)


def _plaque(room: Room, kind: str, rock: Region) -> Iterator[Mark]:
    """A crowded room's kind, on the rock above or below it where no other room is as near."""
    size = _SIZES[-1]
    length = text_width(kind, size, bold=True) + 0.5
    rows = [(y, row << room.x & ~rock[y]) for y, row in enumerate(_own_rows(room), room.y)]
    rows = [(y, floor) for y, floor in rows if floor]
    for (y, floor), outward in ((rows[0], -1), (rows[-1], 1)) if rows else ():
        y, columns = y + outward, floor | floor << 1 | floor >> 1
        if not 0 <= y < len(rock):
            continue
        beyond = rock[y + outward] if 0 <= y + outward < len(rock) else -1
        free = runs(rock[y] & beyond & columns)
        # It keeps its distance from a corridor, whose wall it would cover.
        if spot := _place(room, [(y, start, end) for start, end in free], length + 0.6):
            x, middle = spot[0], spot[1] + outward * 0.2
            rock[y] &= ~((1 << math.ceil(x + length / 2)) - (1 << math.floor(x - length / 2)))
            yield Shape(pill(x, middle, 0.27, length / 2 - 0.27), inks.WHITE, inks.INK, 0.03)
            yield Label(kind, x, middle + size * 0.33, size, inks.INK, True, "middle")
            return


def _badge(room: Room, numeral: str, x: float, y: float, reach: float) -> Iterator[Mark]:
    yield Shape(pill(x, y, _DISC, reach), inks.WHITE, inks.INK, 0.05)
    yield Label(numeral, x, y + 0.165, 0.5, inks.INK, True, "middle")
    if room.source == "pinned":
        yield Stamp(symbols.PIN, x + reach + 0.3, y - 0.42)


_Stretch = tuple[int, int, int]
"""A row, the first column of a stretch of it, and the column after its last."""


def _own_rows(room: Room) -> Region:
    """A room's squares, counted from its own corner."""
    own = [0] * room.height
    for x, y in room.squares():
        own[y - room.y] |= 1 << x - room.x
    return own


def _stretches(room: Room, own: Region, ground: Region) -> list[_Stretch]:
    return [
        (y, room.x + start, room.x + end)
        for y, row in enumerate(own, room.y)
        for start, end in runs(row & ground[y] >> room.x)
    ]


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
