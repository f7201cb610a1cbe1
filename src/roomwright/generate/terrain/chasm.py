"""A chasm. It takes all the floor that can be spared, and what cannot is left as bridges."""

from itertools import pairwise

from roomwright.generate.terrain.land import Land
from roomwright.grid import Box
from roomwright.sheet import Tile
from roomwright.sheet.tiles import PIT

LAVA = {"!": Tile("lava", False, {}, True)}
_MOST_OF_A_ROOM = 0.6
_WIDEST = 12
_LEAST_PIECE, _LEAST_PIECE_IN_A_MAZE = 8, 3
"""Between two passages of a maze there is only a wall's thickness to fall in."""
_LONGEST_WANTED = 0.17
"""The share of the ground beyond which an unbroken stretch is no better."""


def main_ways(land: Land) -> int:
    """The passages, and a line from each to the middle of its room: where bridges may be needed."""
    lines = []
    for room in land.changing:
        for port in room.ways:
            (x, y), (mid_x, mid_y) = (room.x + port.x, room.y + port.y), room.middle
            corner = (mid_x, y) if port.side % 2 else (x, mid_y)
            lines += [Box.round(ends) for ends in pairwise([(x, y), corner, room.middle])]
    return land.tunnels | land.plane.of_boxes(lines)


def reach_of_chasm(land: Land, ways: int, course: int) -> int:
    """How good a course is: a long stretch that many rooms look into, and a bridge or two."""
    plane = land.plane
    body = plane.largest_piece(course & ~ways & ~land.lasting)
    enough = int(_LONGEST_WANTED * land.open.bit_count())
    crossed = (course & ways).bit_count()
    score = min(body.bit_count(), enough) + enough // 4 * land.rooms_by(body)
    # Along the edge of the sheet it would cross nothing.
    outermost = course & ~plane.shrunk(plane.shrunk(plane.inner))
    return score + (enough // 3 if crossed else 0) - crossed // 2 - 2 * outermost.bit_count()


def open_chasm(land: Land, course: int, keeps_corridors: bool, is_a_maze: bool) -> tuple[int, int]:
    """Returns its own squares, and those that span it."""
    plane = land.plane
    course &= ~islands(land, course)
    # A strip of floor along the far wall would be left with a bridge to nowhere.
    slivers = land.rooms & ~course & ~plane.broad(land.rooms & ~course) & plane.grown(course)
    course |= slivers
    land.take_down_doors(course)
    course &= ~land.fixed
    land.clear_pillars_and_pits(plane.grown(course))
    land.held = plane.grown(land.tunnels) if keeps_corridors else 0
    before = land.open, land.rooms, land.tunnels
    pits = land.wear(course, _WIDEST) | course & land.rock
    least = _LEAST_PIECE_IN_A_MAZE if is_a_maze else _LEAST_PIECE
    if scraps := sum(piece for piece in plane.pieces(pits) if piece.bit_count() < least):
        # A way round the edge of the chasm is better as a ledge than as a crooked bridge.
        land.open, land.rooms, land.tunnels = before
        course ^= scraps
        pits = land.wear(course, _WIDEST) | course & land.rock
    land.lay(pits, PIT)
    plane.write(land.map.heights, pits, ord(" "))
    left, spans = course & (land.rooms | land.tunnels), 0
    for side in (0, 1):
        spans |= _beyond(land, pits, left, side) & _beyond(land, pits, left, side + 2)
    corners = (plane.moved(spans, 0) | plane.moved(spans, 2)) & (
        plane.moved(spans, 1) | plane.moved(spans, 3)
    )
    return pits, spans | corners & left


def _beyond(land: Land, pits: int, left: int, side: int) -> int:
    """The squares still left that lie within a corridor's width of a pit, to one side of it."""
    found = 0
    for _ in range(3):
        found |= land.plane.moved(pits | found, side) & left
    return found


def islands(land: Land, course: int) -> int:
    """What is spared of rooms that would have too little floor left, or must keep their water."""
    plane, spared = land.plane, 0
    for room in land.changing:
        if course >> land.map.at(*room.middle) & 1 or room.choice.node.wish.flooded:
            own = land.squares_of(room)
            most = _MOST_OF_A_ROOM * own.bit_count() * (not room.choice.node.wish.flooded)
            crack = own & plane.spread(plane.shrunk(course))
            taken = own & course, crack, own & plane.shrunk(course)
            spared |= own ^ next((bits for bits in taken if bits.bit_count() <= most), 0)
    return spared
