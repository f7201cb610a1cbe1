"""The open edges of a drawing, ranked as places to enter it where no door or mark says."""

from collections import Counter

from roomwright.grid import CORNERS, XY, Box, ahead, beside
from roomwright.rooms.dig_map import DigMap
from roomwright.rooms.doorways import wall_before
from roomwright.rooms.ways import Rank, Way, along, stretches

# A stretch this long has a square with wall on either hand of it, where a door looks right.
_PLAIN_STRETCH = 3
# A narrow place that runs this far out from a room is an arm of it, and no niche.
_ARM = 3


def open_edges(ground: DigMap, squares: list[XY], thickest: int = 0) -> list[Way]:
    """A way for each side of these squares that faces the outside, across at most so much wall."""
    rows = stretches(
        Way(square, side, cut)
        for square in squares
        for side, neighbour in enumerate(beside(square))
        if neighbour not in ground.open
        and (cut := wall_before(ground, square, side, thickest)) is not None
    )
    if not rows:
        return []
    box = Box.round(squares)
    recesses = Counter(row[0].side for row in rows if _is_recess(ground, row))
    is_walled_in = all(len(row) < _PLAIN_STRETCH for row in rows)

    def rank(way: Way, row: list[Way]) -> Rank:
        square, side = way.square, way.side
        if (square, side) in ground.former_ways:
            return Rank.FORMER
        is_empty = square not in ground.furnished
        askew = box.steps_to_edge(square, (side + 1) % 4) - box.steps_to_edge(
            square, (side + 3) % 4
        )
        fair = Rank.AXIS if is_empty and abs(askew) <= 1 else Rank.CORNER
        if len(row) >= _PLAIN_STRETCH:
            if ground.is_outside(ahead(square, side + 2)):
                return Rank.CORNER  # The flank of a passage.
            return Rank.PLAIN if is_empty and way not in (row[0], row[-1]) else fair
        if not _is_recess(ground, row):
            return fair if _is_in_the_open(ground, square) else Rank.NICHE
        # Niches come in rows, or hold something. One empty recess in a side may be meant as a way.
        is_alone = is_empty and recesses[side] == 1
        is_gap = all(end in ground.tiles and end not in ground.open for end in _ends(row))
        if (is_gap and (is_alone or is_walled_in)) or (is_empty and _is_arm(ground, row)):
            return Rank.PLAIN
        return Rank.AXIS if is_alone and fair is Rank.AXIS else Rank.NICHE

    return [Way(way.square, way.side, way.cut, rank(way, row)) for row in rows for way in row]


def _ends(row: list[Way]) -> tuple[XY, XY]:
    """The squares just beyond a stretch, on either hand."""
    side = row[0].side
    return along(row[0].square, side, -1), along(row[-1].square, side)


def _is_recess(ground: DigMap, row: list[Way]) -> bool:
    return len(row) < _PLAIN_STRETCH and ground.free.isdisjoint(_ends(row))


def _is_arm(ground: DigMap, row: list[Way]) -> bool:
    inward = row[0].side + 2
    return all(
        all(ahead(way.square, inward, depth) in ground.free for way in row)
        and ground.free.isdisjoint(ahead(end, inward, depth) for end in _ends(row))
        for depth in range(_ARM)
    )


def _is_in_the_open(ground: DigMap, square: XY) -> bool:
    """Whether it is one of four squares of floor that make a block."""
    x, y = square
    return any({(x + dx, y), (x, y + dy), (x + dx, y + dy)} <= ground.free for dx, dy in CORNERS)
