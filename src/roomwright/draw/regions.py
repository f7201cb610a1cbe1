"""Sets of squares and their outlines. A region is a bit mask a row, with bit `x` for column `x`."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import reduce
from itertools import pairwise
from operator import or_

from roomwright.draw.scene import box
from roomwright.grid import SIDES, Box
from roomwright.sheet import Sheet
from roomwright.sheet.tiles import PIT, ROCK

Region = list[int]
Corner = tuple[int, int]
Edge = tuple[int, int, int]
"""A square's `x` and `y`, and one of its sides."""

_STARTS = ((0, 0), (1, 0), (1, 1), (0, 1))
_RUN = re.compile("1+")


def region_of(rows: Sequence[str], chars: Collection[str]) -> Region:
    """The squares of a layer that hold one of these characters."""
    table = {ord(char): "01"[char in chars] for char in set().union(*rows)}
    return [int(row.translate(table)[::-1] or "0", 2) for row in rows]


def hollow_of(sheet: Sheet) -> Region:
    """The squares that walls stand round: the open ones, and those that are seen across."""
    seen_across = (char for char, tile in sheet.legend.items() if tile.transparent)
    return region_of(sheet.squares, sheet.open_tiles | {PIT, *seen_across})


def drawn_box(sheet: Sheet) -> Box:
    """The box round all that is not blank rock."""
    ends = [(part.x, part.y) for part in sheet.things] + [(note.x, note.y) for note in sheet.notes]
    for y, row in enumerate(sheet.squares):
        if last := len(row.rstrip(ROCK)):
            ends += (len(row) - len(row.lstrip(ROCK)), y), (last - 1, y)
    return Box.round(ends or [(0, 0)])


def holds(region: Region, x: int, y: int) -> bool:
    """Whether a square is in the region."""
    return 0 <= y < len(region) and x >= 0 and bool(region[y] >> x & 1)


def either(*regions: Region) -> Region:
    """The squares that are in any of these."""
    return [reduce(or_, rows) for rows in zip(*regions, strict=True)]


def both(region: Region, other: Region) -> Region:
    """The squares that are in each of the two."""
    return [a & b for a, b in zip(region, other, strict=True)]


def without(region: Region, *others: Region) -> Region:
    """The squares of a region that are in none of the others."""
    return [a & ~b for a, b in zip(region, either(*others), strict=True)]


def area_of(region: Region) -> int:
    """How many squares it has."""
    return sum(row.bit_count() for row in region)


def spread(region: Region, width: int) -> Region:
    """The region with every square that touches it, diagonals included, as far as the grid goes."""
    whole = (1 << width) - 1
    wide = [0, *((row | row << 1 | row >> 1) & whole for row in region), 0]
    return [wide[y] | wide[y + 1] | wide[y + 2] for y in range(len(region))]


def runs(row: int) -> Iterator[tuple[int, int]]:
    """The first column of each unbroken stretch of a row, and the column after its last."""
    return (match.span() for match in _RUN.finditer(f"{row:b}"[::-1]))


def squares_in(region: Region) -> Iterator[Corner]:
    """The region's squares in reading order."""
    return ((x, y) for y, row in enumerate(region) for run in runs(row) for x in range(*run))


def area_path(region: Region) -> str:
    """A path that fills the region. It is quicker to make than an outline, but not for stroking."""
    return "".join(
        box(start, y, end - start, 1) for y, row in enumerate(region) for start, end in runs(row)
    )


def outlines(region: Region) -> list[list[Corner]]:
    """The corners of each closed edge of the region, with the region on the right hand.

    >>> outlines([0b11])
    [[(0, 0), (2, 0), (2, 1), (0, 1)]]
    """
    # Only the horizontal edges are searched for. Their ends, sorted down each line of the grid,
    # pair off into the vertical ones. An end's third number says whether the region lies below it,
    # which keeps apart two squares that meet only at a corner.
    level: dict[tuple[int, int, int], tuple[int, int, int]] = {}
    for y, (above, below) in enumerate(zip([0, *region], [*region, 0], strict=True)):
        for start, end in runs(below & ~above):
            level[start, y, 1] = end, y, 1
        for start, end in runs(above & ~below):
            level[end, y, 0] = start, y, 0
    ends = sorted([*level, *level.values()])
    upright = dict(zip(ends[::2], ends[1::2], strict=True))
    upright |= {lower: upper for upper, lower in upright.items()}
    loops = []
    for corner in list(level):
        loop: list[Corner] = []
        while (other := level.pop(corner, None)) is not None:
            loop += corner[:2], other[:2]
            corner = upright[other]
        if loop:
            loops.append(loop)
    return loops


def edge_loops(region: Region) -> list[list[Edge]]:
    """The same outlines, an edge of a square at a time.

    >>> edge_loops([0b1])
    [[(0, 0, 0), (0, 0, 1), (0, 0, 2), (0, 0, 3)]]
    """
    loops = []
    for corners in outlines(region):
        loop: list[Edge] = []
        for (x, y), (to_x, to_y) in pairwise([*corners, corners[0]]):
            dx, dy = (to_x > x) - (to_x < x), (to_y > y) - (to_y < y)
            side = (SIDES.index((dx, dy)) - 1) % 4
            left, top = x - _STARTS[side][0], y - _STARTS[side][1]
            steps = range(abs(to_x - x) + abs(to_y - y))
            loop += [(left + dx * step, top + dy * step, side) for step in steps]
        loops.append(loop)
    return loops


def start_of(edge: Edge) -> Corner:
    """The corner at which an edge begins, going clockwise round its square."""
    x, y, side = edge
    return x + _STARTS[side][0], y + _STARTS[side][1]
