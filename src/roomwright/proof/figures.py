"""A floor in numbers, measured on its squares and not taken from the generator's word."""

import re
from collections.abc import Sequence
from typing import TypedDict

from roomwright.proof.ground import FREE_BIT, OPEN_BIT, Ground
from roomwright.proof.packed import BYTE, pack, unpack
from roomwright.proof.pieces import Pieces
from roomwright.proof.route import find_route
from roomwright.sheet import Sheet

_IS_SET = bytes([0, *[1] * 255])


class Figures(TypedDict):
    """What `figures` measures."""

    rooms: int
    drawn: int
    """Rooms that a person made: pinned, stored or prefab."""
    loops: int
    """Independent circuits, with each room as one place. Lifts make none."""
    locks: int
    corridor_share: float
    """The share of the open squares that lie in no room's box."""
    fill: float
    """The share of the rectangle round the open squares that is open."""
    route: int | None
    """The steps of the walkthrough, or None where there is no way out."""


def figures(sheets: Sequence[Sheet]) -> Figures:
    """Measure the sheets of one floor together."""
    ground = Ground(sheets)
    rooms = [room for sheet in sheets for room in sheet.rooms]
    boxes, *goes_on = _rooms(ground)
    open_squares = ground.having(OPEN_BIT)
    opens = open_squares.bit_count()
    route = find_route(ground)
    return {
        "rooms": len(rooms),
        "drawn": sum(room.source != "rules" for room in rooms),
        "loops": _loops(ground, boxes, *goes_on),
        "locks": len(
            {name for at in ground.locks.values() for name in at if not at[name].shortcut}
        ),
        "corridor_share": round((opens - (open_squares & boxes).bit_count()) / max(opens, 1), 3),
        "fill": round(opens / max(_extent(ground, unpack(open_squares, ground.size)), 1), 3),
        "route": None if route is None else len(route) - 1,
    }


def count_loops(sheets: Sequence[Sheet]) -> int:
    """The `loops` of `figures`, alone."""
    ground = Ground(sheets)
    return _loops(ground, *_rooms(ground))


def _rooms(ground: Ground) -> tuple[int, int, int]:
    """Packed layers: the squares in rooms, and those whose room goes on east, and south.

    A room has its own squares and, unless it is one of the chambers of a cave, the rest of its box.
    """
    low, high = bytearray(ground.size), bytearray(ground.size)

    def claim(number: int, start: int, length: int) -> None:
        low[start : start + length] = bytes([number % 255 + 1]) * length
        high[start : start + length] = bytes([number // 255 % 256]) * length

    for page, sheet in enumerate(ground.sheets):
        is_cave = (sheet.generator or {}).get("algorithm") == "cave"
        by_masks_first = sorted(enumerate(sheet.rooms), key=lambda each: not each[1].mask)
        for number, room in by_masks_first:
            for start in () if is_cave and room.mask else ground.box_rows(page, room):
                claim(number, start, room.width)
        for number, room in enumerate(sheet.rooms):
            for start, row in zip(ground.box_rows(page, room), room.mask or (), strict=False):
                for run in re.finditer("[^ ]+", row[: room.width]):
                    claim(number, start + run.start(), len(run[0]))
    lows, highs = pack(low), pack(high)
    inside = pack(low.translate(_IS_SET))

    def goes_on(shift: int) -> int:
        change = unpack(lows ^ lows >> shift | highs ^ highs >> shift, ground.size)
        return inside & ~pack(change.translate(_IS_SET))

    return inside, goes_on(BYTE), goes_on(BYTE * ground.stride)


def _loops(ground: Ground, inside: int, east_too: int, south_too: int) -> int:
    """Euler's count of the holes in the floor, less those that lie wholly within one room."""
    row = BYTE * ground.stride

    def holes(squares: int, east: int, south: int) -> int:
        blocks = east & south & east >> row & south >> BYTE
        pieces = Pieces(ground, squares, east, south).count
        steps = east.bit_count() + south.bit_count()
        return steps - squares.bit_count() + pieces - blocks.bit_count()

    free = ground.having(FREE_BIT)
    east, south = ground.steps_within(free)
    return holes(free, east, south) - holes(free & inside, east & east_too, south & south_too)


def _extent(ground: Ground, open_layer: bytes) -> int:
    """The area of the rectangles round each sheet's open squares."""
    area = 0
    for top, sheet in zip(ground.tops, ground.sheets, strict=True):
        starts = range(top * ground.stride, (top + sheet.height) * ground.stride, ground.stride)
        rows = [open_layer[start : start + ground.stride] for start in starts]
        if used := [y for y, row in enumerate(rows) if 1 in row]:
            west, east = min(rows[y].find(1) for y in used), max(rows[y].rfind(1) for y in used)
            area += (east - west + 1) * (used[-1] - used[0] + 1)
    return area
