"""Sets of squares and their outlines. A region is a bit mask a row, with bit `x` for column `x`."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from roomwright.draw.scene import box, line
from roomwright.grid import SIDES
from roomwright.sheet import Sheet, Thing
from roomwright.sheet.tiles import DOOR_TYPES, PIT

Region = list[int]
Corner = tuple[int, int]

_RUN = re.compile("1+")


def region_of(rows: Sequence[str], chars: Collection[str]) -> Region:
    """The squares of a layer that hold one of these characters."""
    table = {ord(char): "01"[char in chars] for char in set().union(*rows)}
    return [int(row.translate(table)[::-1] or "0", 2) for row in rows]


def hollow_of(sheet: Sheet) -> Region:
    """The squares that walls stand round: the open ones and the pits."""
    return region_of(sheet.squares, sheet.open_tiles | {PIT})


def holds(region: Region, x: int, y: int) -> bool:
    """Whether a square is in the region."""
    return 0 <= y < len(region) and x >= 0 and bool(region[y] >> x & 1)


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
    # Only the level edges are found. Down any column line their ends pair off, in order, into the
    # upright ones. Where two squares meet at a corner, `side` keeps each with its own edge.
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


def outline_path(loops: Iterable[list[Corner]], shift: float = 0) -> str:
    """The path of some outlines, moved right and down by `shift`."""
    return "".join(line((x + shift, y + shift) for x, y in loop) + "Z" for loop in loops)


class Leaf(NamedTuple):
    """Where a door or a cover hangs: a line one square long, given by its middle."""

    thing: Thing
    x: float
    y: float
    upright: bool
    """Whether it runs from top to bottom on the map."""
    in_wall: bool


def leaves(sheet: Sheet, hollow: Region) -> Iterator[Leaf]:
    """Each door and cover, hung so that it shuts the way. Pictures and tabletops share this."""
    doors = [thing for thing in sheet.things if thing.type in DOOR_TYPES]
    door_squares = {(door.x, door.y) for door in doors}
    for door in doors:
        sides = [(door.x + dx, door.y + dy) for dx, dy in SIDES]
        # A wall holds a door best, and the other half of a double door next best.
        north, east, south, west = (
            2 if not holds(hollow, *side) else int(side in door_squares) for side in sides
        )
        x, y = door.x + 0.5, door.y + 0.5
        if (north and south) or (east and west):
            upright = (north * south, north + south) > (east * west, east + west)
            yield Leaf(door, x, y, upright, True)
        elif north + south == 2 == east + west:
            # In a bend, a leaf across the middle would leave a gap, so it hangs on an open edge.
            yield Leaf(door, x + (0.5 if west else -0.5), y, True, True)
        else:
            upright = north + south > east + west or door.facing in ("east", "west")
            yield Leaf(door, x, y, upright, False)
