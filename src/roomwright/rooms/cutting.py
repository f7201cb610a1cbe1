"""Cutting a way into a piece that is drawn shut."""

import heapq
from collections.abc import Container

from roomwright.grid import XY, ahead, beside
from roomwright.rooms.dig_map import DigMap
from roomwright.sheet.tiles import PIT

# Each cost outweighs any likely sum of those before it.
_MOST_ASKEW = 400
_INTO_A_BAY = 500
_WALL = 1_000
_FURNISHED = 2_500
_BESIDE_A_LEDGE = 10_000
_PIT = 500_000
_OPENS_A_POCKET = 100_000_000
# How far ahead of a cut to look for more of the drawing.
_CLEAR_AHEAD = 12


def cut_out(
    ground: DigMap, squares: list[XY], entered: Container[XY]
) -> tuple[list[XY], tuple[XY, int] | None]:
    """Dig from `squares` through the thinnest wall, or else over a pit, to the outside or to a
    square already `entered`.

    Returns the squares crossed, and the last one with its side if the cut came out in the open.
    Nothing is dug where only cliffs or solid things stand in the way.
    """
    own = set(squares)
    middle_x = sum(x for x, _ in squares) / len(squares)
    middle_y = sum(y for _, y in squares) / len(squares)
    came_from: dict[XY, XY] = {}
    # A cut square may differ by one from the last, so `slack` is the climb that is still possible.
    heap = [(0, square, square, ground.open[square], 0) for square in squares]
    heapq.heapify(heap)
    while heap:
        cost, square, previous, level, slack = heapq.heappop(heap)
        if square in came_from:
            continue
        came_from[square] = previous
        if square in entered or ground.is_outside(square):
            return _dig(ground, came_from, square)
        for step in beside(square):
            if (
                step in came_from
                or step in own
                or step in ground.solid
                or step in ground.off_limits
            ):
                continue
            if step in ground.open:
                if abs(ground.open[step] - level) <= slack + 1:
                    toll = 0 if step in entered else _OPENS_A_POCKET
                    heapq.heappush(heap, (cost + toll, step, square, ground.open[step], 0))
            elif not ground.off_limits.isdisjoint(beside(step)):
                continue
            elif ground.is_outside(step):
                # Of equally thin places, the one nearest the middle of a side.
                askew = int(2 * min(abs(step[0] - middle_x), abs(step[1] - middle_y)))
                toll = min(askew, _MOST_ASKEW) + _crowding(ground, square, step)
                heapq.heappush(heap, (cost + toll, step, square, level, slack))
            elif ground.may_dig(step):
                toll = _PIT if ground.tiles.get(step) == PIT else _WALL
                toll += _FURNISHED * (step in ground.furnished)
                others = [n for n in beside(step) if n in ground.free and n not in own]
                toll += _OPENS_A_POCKET * any(n not in entered for n in others)
                heapq.heappush(heap, (cost + toll, step, square, level, slack + 1))
    return [], None


def _crowding(ground: DigMap, cut: XY, mouth: XY) -> int:
    """The cost of coming out where a corridor would have trouble getting away."""
    if any(near in ground.open for near in beside(mouth) if near != cut):
        return _BESIDE_A_LEDGE
    side = beside(cut).index(mouth)
    is_clear = all(ground.is_outside(ahead(mouth, side, n)) for n in range(1, _CLEAR_AHEAD))
    return 0 if is_clear else _INTO_A_BAY


def _dig(
    ground: DigMap, came_from: dict[XY, XY], end: XY
) -> tuple[list[XY], tuple[XY, int] | None]:
    path = [end]
    while came_from[path[-1]] != path[-1]:
        path.append(came_from[path[-1]])
    path.reverse()
    level = ground.open[path[0]]
    for index, square in enumerate(path[:-1]):
        if square not in ground.open:
            goal = next((ground.open[s] for s in path[index:] if s in ground.open), level)
            ground.dig(square, level + (goal > level) - (goal < level))
        level = ground.open[square]
    way = None if end in ground.open else (path[-2], beside(path[-2]).index(end))
    return path[1:-1], way
