"""What a sheet's squares stand for: which rooms are round, which are caves, which shores wind.

It is all read from the squares, so a drawing or an imported map is treated as a grown floor is.
"""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from roomwright.draw import inks
from roomwright.draw.looks import look_of
from roomwright.draw.regions import (
    Edge,
    Region,
    area_of,
    both,
    edge_loops,
    either,
    holds,
    hollow_of,
    outlines,
    region_of,
    squares_in,
)
from roomwright.grid import XY, Box, ahead, beside, clumps
from roomwright.sheet import Room, Sheet
from roomwright.sheet.tiles import PIT, WATER

LIQUIDS = {"sewage": "#66753c", "deep": inks.SHORE, "lava": "#7c2410"}
"""The looks of ground that flows, with the colours of their shores."""
_LEAST_ROUND = 5
# A sheet that lists no rooms is searched for them, if it has no more squares of ground than this.
_MOST_SEARCHED = 20_000
# A natural bank turns at this share of its steps or more, and a channel's wall at fewer.
_LEAST_BENDS = 0.4
# A cave has at least this many corners, and its straight stretches are short on average.
_LEAST_CORNERS = 10
_LONGEST_MEAN_STRETCH = 2.8
# A round wall stands this far outside its squares, to clear the symbols on the outermost ones.
_ROUND_MARGIN = 0.16


class Round(NamedTuple):
    """The ellipse of a round room."""

    x: float
    y: float
    across: float
    down: float
    """`across` and `down` are its two radii."""

    def reach(self, x: float, y: float) -> float:
        """How far out a point lies: 0 in the middle and 1 on the wall."""
        return math.hypot((x - self.x) / self.across, (y - self.y) / self.down)

    def nearest(self, x: float, y: float) -> tuple[float, float]:
        """Where the line from the middle through a point meets the wall."""
        reach = self.reach(x, y) or 1
        return self.x + (x - self.x) / reach, self.y + (y - self.y) / reach


class Shaping(NamedTuple):
    """Where a map leaves the lines of the grid."""

    rough: Region
    """Ground whose walls are bare rock."""
    winding: Region
    """The squares along the shores of rivers, lakes and chasms."""
    octagons: Region
    """The ground of the rooms whose corners are cut off on the slant."""
    rounds: dict[XY, Round]
    """The outermost squares of each round room."""


@dataclass(repr=False)
class SheetPart(Sheet):
    """A part of a sheet. It is shaped as the whole is, though its rooms may be cut through."""

    shaping: Shaping | None = None


def is_cave(sheet: Sheet) -> bool:
    """Whether all of a floor's generated ground is bare rock."""
    return (sheet.generator or {}).get("algorithm") == "cave"


def is_drawn(room: Room) -> bool:
    """Whether a person drew a room. A players' copy, which names no sources, says `built`."""
    return room.source != "rules" or room.extra.get("built") is True


def shaping_of(sheet: Sheet, hollow: Region | None = None) -> Shaping:
    """How to draw a sheet. `hollow` is its ground, where that is not `hollow_of(sheet)`."""
    if isinstance(sheet, SheetPart) and sheet.shaping:
        return sheet.shaping
    hollow = hollow or hollow_of(sheet)
    rough, octagons, rounds = room_shapes(sheet, hollow)
    loops = list(_jogging(sheet, hollow))
    if loops and sheet.generator and not is_cave(sheet):
        between = _between_rooms(sheet)
        bends = [bend for loop in loops for bend in _bends(loop, between, hollow)]
        if sum(bends) >= _LEAST_BENDS * len(bends):
            # A river or a chasm has cut its own way through the rock.
            rough = either(rough, both(_along(loops, sheet.height), between))
        else:
            # A channel was dug, so it keeps its corners in the rooms too.
            loops = [loop for loop in loops if not any(holds(between, x, y) for x, y, _ in loop)]
    return Shaping(rough, _along(loops, sheet.height), octagons, rounds)


def _between_rooms(sheet: Sheet) -> Region:
    between = [(1 << sheet.width) - 1] * sheet.height
    for room in sheet.rooms:
        for y in range(max(room.y, 0), min(room.y + room.height, sheet.height)):
            between[y] &= ~((1 << room.width) - 1 << max(room.x, 0))
    return between


def _bends(loop: list[Edge], within: Region, hollow: Region) -> Iterator[bool]:
    """For each step that a loop takes along a wall in a region, whether it turns."""
    for pair in pairwise([*loop, loop[0]]):
        if all(holds(within, x, y) and not holds(hollow, *ahead((x, y), s)) for x, y, s in pair):
            yield pair[0][2] != pair[1][2]


def _along(loops: list[list[Edge]], height: int) -> Region:
    squares = [0] * height
    for loop in loops:
        for x, y, _ in loop:
            squares[y] |= 1 << x
    return squares


def room_shapes(sheet: Sheet, hollow: Region) -> tuple[Region, Region, dict[XY, Round]]:
    """`rough`, `octagons` and `rounds` as the rooms alone give them, with no thought for water."""
    rough = list(hollow) if is_cave(sheet) else [0] * len(hollow)
    octagons = [0] * len(hollow)
    rounds: dict[XY, Round] = {}
    for own, body in _rooms(sheet, hollow):
        ellipse = _round(body)
        is_rough = not ellipse and _is_irregular(body)
        for x, y in own:
            rough[y] = rough[y] | 1 << x if is_rough else rough[y] & ~(1 << x)
        # The squares of a small octagon are an ellipse's too. People build circles, but few ovals.
        if _is_octagon(body) and not (ellipse and ellipse.across == ellipse.down):
            for x, y in body:
                octagons[y] |= 1 << x
        elif ellipse:
            rim = (at for at in body if not body.issuperset(beside(at)))
            rounds |= dict.fromkeys(rim, ellipse)
    for x, y in _tunnels(sheet, hollow, rough):
        rough[y] |= 1 << x
    return rough, octagons, rounds


def _tunnels(sheet: Sheet, hollow: Region, rough: Region) -> Iterator[XY]:
    """The passages that join caves and nothing else."""
    if is_cave(sheet) or not sheet.rooms or not any(rough):
        return
    in_rooms: set[XY] = {at for room in sheet.rooms for at in room.squares()}
    for passage in clumps(at for at in squares_in(hollow) if at not in in_rooms):
        ends = [n for at in passage for n in beside(at) if n in in_rooms and holds(hollow, *n)]
        if ends and all(holds(rough, *end) for end in ends):
            yield from passage


def _rooms(sheet: Sheet, hollow: Region) -> Iterator[tuple[set[XY], set[XY]]]:
    """The ground of each room that is judged by its shape, and its body: that less its doorways."""
    for room in sheet.rooms:
        if is_drawn(room) or not is_cave(sheet):
            own = {(x, y) for x, y in room.squares() if holds(hollow, x, y)}
            if body := max(clumps(_broad(own)), key=len, default=None):
                yield own, _filled(set(body))
    if not sheet.rooms and area_of(hollow) <= _MOST_SEARCHED:
        ground = set(squares_in(hollow))
        broad = _broad(ground)
        for body in clumps(broad):
            fringe = {near for at in body for near in beside(at) if near in ground}
            yield fringe, _filled(set(body))


def _broad(squares: set[XY]) -> set[XY]:
    """The squares that lie in a block of two by two, which leaves out corridors and niches."""
    blocks = (((x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)) for x, y in squares)
    return {at for block in blocks if squares.issuperset(block) for at in block}


def _filled(body: set[XY]) -> set[XY]:
    """A body with its pillars and islands, which say nothing of the shape of its walls."""
    box = Box.round(body)
    if box.width * box.height > 4 * len(body):
        return body
    gaps = clumps(at for at in box.grown(1).squares() if at not in body)
    return body.union(*gaps[1:])


def _round(body: set[XY]) -> Round | None:
    """The ellipse that has just this body's squares inside it, if there is one."""
    box = Box.round(body)
    short, long = sorted((box.width, box.height))
    if short < _LEAST_ROUND or long > 2 * short or len(body) < 0.6 * short * long:
        return None
    across, down = box.width / 2, box.height / 2
    ellipse = Round(box.left + across, box.top + down, across, down)
    reaches: dict[bool, list[float]] = {True: [], False: []}
    for x, y in box.squares():
        reaches[(x, y) in body].append(ellipse.reach(x + 0.5, y + 0.5))
    farthest_in, nearest_out = max(reaches[True]), min(reaches[False], default=0)
    # People and programs round a circle's squares a little differently. An oval gets no such
    # allowance, or small crosses would pass for one.
    if farthest_in > 1.02 or nearest_out < max(0.95 if short == long else 1, farthest_in + 1e-9):
        return None
    # The wall stands as far out as it can without taking in the middle of a square of rock.
    widest = max(nearest_out - 0.03 / short, (farthest_in + nearest_out) / 2)
    share = min(1 + 2 * _ROUND_MARGIN / long, widest)
    return ellipse._replace(across=across * share, down=down * share)


def _is_octagon(body: set[XY]) -> bool:
    """Whether a body is a box less a triangle at each corner, too large to be a mere notch."""
    box = Box.round(body)
    short = min(box.width, box.height)
    cut = next(x for x in range(box.width) if (box.left + x, box.top) in body)
    return (
        short >= _LEAST_ROUND
        and cut >= short // 3
        and all(
            ((x, y) in body)
            == (min(x - box.left, box.right - x) + min(y - box.top, box.bottom - y) >= cut)
            for x, y in box.squares()
        )
    )


def _mirrors(squares: set[XY]) -> tuple[bool, bool]:
    """Whether the squares are the same from left to right, and from top to bottom."""
    box = Box.round(squares)
    return (
        all((box.left + box.right - x, y) in squares for x, y in squares),
        all((x, box.top + box.bottom - y) in squares for x, y in squares),
    )


def _is_irregular(body: set[XY]) -> bool:
    if any(_mirrors(body)):
        return False
    box = Box.round(body)
    rows = [0] * box.height
    for x, y in body:
        rows[y - box.top] |= 1 << x - box.left
    corners = max(outlines(rows), key=len)
    pairs = zip(corners, [*corners[1:], corners[0]], strict=True)
    length = sum(math.dist(*pair) for pair in pairs)
    return len(corners) >= _LEAST_CORNERS and length <= _LONGEST_MEAN_STRETCH * len(corners)


def _jogging(sheet: Sheet, hollow: Region) -> Iterator[list[Edge]]:
    """The outlines of water and pits whose shores jog from side to side. A basin's only turn.

    A symmetrical pit was built too, however it jogs.
    """
    deeps = _chars_of(sheet, ["deep"])
    for chars in ({WATER, *deeps}, {PIT}, _chars_of(sheet, LIQUIDS) - deeps):
        for loop in edge_loops(under_bridges(sheet, region_of(sheet.squares, chars), hollow)):
            if PIT in chars and all(_mirrors({edge[:2] for edge in loop})):
                continue
            # Only the shore counts, and not where it runs along a wall.
            sides = [side if holds(hollow, *ahead((x, y), side)) else None for x, y, side in loop]
            sides += sides[:3]
            if any(
                None not in (jog := sides[at : at + length]) and jog[0] == jog[-1] != jog[1]
                for length in (3, 4)
                for at in range(len(loop))
            ):
                yield loop


def _chars_of(sheet: Sheet, looks: Collection[str]) -> set[str]:
    """The characters of the sheet's own tiles that have one of these looks."""
    return {char for char, tile in sheet.legend.items() if look_of("tile", tile.name) in looks}


def bridges_of(sheet: Sheet, hollow: Region) -> Region:
    """The squares of the ground that are bridges."""
    if not (chars := _chars_of(sheet, ["bridge"])):
        return [0] * len(hollow)
    return both(region_of(sheet.squares, chars), hollow)


def under_bridges(sheet: Sheet, ground: Region, hollow: Region) -> Region:
    """Water, a pit or the like, with the squares where it passes under a bridge."""
    bridges = bridges_of(sheet, hollow)
    if not any(bridges):
        return ground
    flowed = list(ground)
    for span in clumps(squares_in(bridges)):
        if any(holds(ground, *near) for at in span for near in beside(at)):
            for x, y in span:
                flowed[y] |= 1 << x
    return flowed
