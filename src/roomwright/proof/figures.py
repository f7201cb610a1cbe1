"""A floor in numbers, measured on its squares and not taken from the generator's word."""

from collections.abc import Sequence
from typing import TypedDict

from roomwright.proof.ground import FREE_BIT, OPEN_BIT, Ground
from roomwright.proof.lanes import LANE, marked, pack, unpack
from roomwright.proof.pieces import Pieces
from roomwright.proof.route import find_route
from roomwright.sheet import Sheet

# The bits of a square that lies in a room's box: it does, and the box goes on to each side.
_IN, _NORTH, _EAST, _SOUTH, _WEST = range(5)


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
    boxes = _boxes(ground)
    open_squares = ground.having(OPEN_BIT)
    opens = open_squares.bit_count()
    route = find_route(ground)
    return {
        "rooms": len(rooms),
        "drawn": sum(room.source != "rules" for room in rooms),
        "loops": _loops(ground, boxes),
        "locks": len({label for labels in ground.locks.values() for label in labels}),
        "corridor_share": round((opens - (open_squares & boxes).bit_count()) / max(opens, 1), 3),
        "fill": round(opens / max(_extent(ground, unpack(open_squares, ground.size)), 1), 3),
        "route": None if route is None else len(route) - 1,
    }


def _boxes(ground: Ground) -> int:
    """Lanes that outline the rooms' boxes. Where two overlap, the later has the squares."""
    layer = bytearray(ground.size)
    for page, sheet in enumerate(ground.sheets):
        for room in sheet.rooms:
            rows = ground.box_rows(page, room)
            for start in rows:
                bits = 1 << _IN | (start != rows[0]) << _NORTH | (start != rows[-1]) << _SOUTH
                end = start + room.width
                layer[start:end] = bytes([bits | 1 << _EAST | 1 << _WEST]) * room.width
                layer[start] ^= 1 << _WEST
                layer[end - 1] ^= 1 << _EAST
    return pack(layer)


def _loops(ground: Ground, boxes: int) -> int:
    """Euler's count on a graph whose places are pieces of rooms, and single corridor squares."""
    free, row = ground.having(FREE_BIT), LANE * ground.stride
    east, south = ground.steps_within(free)
    east_inside = east & boxes >> _EAST & boxes >> (LANE + _WEST)
    south_inside = south & boxes >> _SOUTH & boxes >> (row + _NORTH)
    rooms = Pieces(ground, free & boxes, east_inside, south_inside)
    places = rooms.count + (free ^ free & boxes).bit_count()
    in_room = unpack(free & boxes, ground.size)

    # Two corridor squares have one step between them at most, so those steps need only counting.
    joins = 0
    doorways = set()
    for steps, side in ((east ^ east_inside, 1), (south ^ south_inside, ground.stride)):
        at_rooms = steps & (boxes | boxes >> LANE * side)
        joins += (steps ^ at_rooms).bit_count()
        for spot in marked(unpack(at_rooms, ground.size)):
            ends = frozenset(rooms.at(end) if in_room[end] else -end for end in (spot, spot + side))
            if len(ends) == 2:
                doorways.add(ends)
    return joins + len(doorways) - places + Pieces(ground, free, east, south).count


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
