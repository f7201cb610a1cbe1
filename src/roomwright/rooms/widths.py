"""Ways side by side that open as one: a wide door, or enough edge for a wide corridor."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from roomwright.grid import SIDES, XY, Box, ahead
from roomwright.rooms.dig_map import DigMap
from roomwright.rooms.ports import span_of
from roomwright.rooms.ways import Rank, Way, along, stretches


class WideWay(NamedTuple):
    """Ways on neighbouring rows or columns, from the west or north, all on one side and level."""

    ways: tuple[Way, ...]

    @property
    def middle(self) -> Way:
        """The one on the corridor's centre line."""
        return self.ways[self.span[0]]

    @property
    def span(self) -> tuple[int, int]:
        return span_of(len(self.ways))

    @property
    def rank(self) -> Rank:
        ranks = [way.rank for way in self.ways]
        return Rank.NICHE if Rank.NICHE in ranks and min(ranks) > Rank.FORMER else min(ranks)

    def spur(self, ground: DigMap, steps: int) -> list[XY] | None:
        """The rock from each way to `steps` beyond the middle one, if it touches nothing else."""
        side, middle = self.middle.side, self.middle.square
        dx, dy = SIDES[side]
        spur = []
        for index, way in enumerate(self.ways):
            length = steps + (middle[0] - way.square[0]) * dx + (middle[1] - way.square[1]) * dy
            if length < len(way.cut):
                return None
            for square in (ahead(way.square, side, step) for step in range(1, length + 1)):
                if square in ground.dug or not (ground.is_outside(square) or square in way.cut):
                    return None
                for step in (-1, 1):
                    if (near := along(square, side, step)) in ground.open:
                        other = (
                            self.ways[index + step : index + step + 1] if index + step >= 0 else ()
                        )
                        if not other or (near != other[0].square and near not in ground.dug):
                            return None
                spur.append(square)
        return spur


def blocks_over(square: XY, width: int) -> list[Box]:
    """Each place where a figure of that width could stand so as to cover a square."""
    x, y = square
    corners = Box(x - width + 1, y - width + 1, x, y).squares()
    return [Box(left, top, left + width - 1, top + width - 1) for left, top in corners]


def best_first(ground: DigMap, ways: list[Way], corridor_width: int) -> Iterator[list[WideWay]]:
    """Sets of places to try in turn: ever narrower ones, and only then niches."""
    for worst in (Rank.CORNER, Rank.NICHE):
        for width in range(corridor_width, 0, -1):
            yield [wide for wide in widened(ground, ways, width) if wide.rank <= worst]


def widened(ground: DigMap, ways: list[Way], width: int) -> list[WideWay]:
    """Each place where a corridor of a width could meet these ways.

    A door opens whole, however wide or narrow. A row of marks gives what width it has.
    """
    found = []
    for row in stretches(way for way in ways if way.drawn):
        for (is_door, _), alike in groupby(row, lambda way: _sort_of(ground, way)):
            run = tuple(alike)
            size = len(run) if is_door else min(width, len(run))
            if size < width and len(run) == 1 and run[0].square in ground.dug:
                run = _wider_cut(ground, run[0], width)
                size = len(run)
            found += [WideWay(run[at : at + size]) for at in range(len(run) - size + 1)]
    edges = {(way.square, way.side): way for way in ways if not way.drawn}
    for way in edges.values():
        if len(run := tuple(_neighbours(ground, edges, way, width))) == width:
            found.append(WideWay(run))
    return found


def _sort_of(ground: DigMap, way: Way) -> tuple[bool, int]:
    return way.square in ground.doors, ground.open[way.square]


def _neighbours(
    ground: DigMap, edges: dict[tuple[XY, int], Way], first: Way, count: int
) -> Iterator[Way]:
    """A way and the next ones along. Each may be set a square back or forward, as on a slope."""
    way, side = first, first.side
    yield way
    for _ in range(count - 1):
        places = ((ahead(along(way.square, side), side, depth), side) for depth in (0, 1, -1))
        following = next(filter(None, map(edges.get, places)), None)
        if following is None or ground.open[following.square] != ground.open[first.square]:
            return
        yield (way := following)


def _wider_cut(ground: DigMap, way: Way, width: int) -> tuple[Way, ...]:
    """A straight cut through a wall, with as much of the wall beside it as a corridor needs."""
    side, level = way.side, ground.open[way.square]
    depth = 0
    while ground.dug.get(ahead(way.square, side, -depth)) == level:
        depth += 1
    start = ahead(way.square, side, -depth)
    run = [way]
    for step in (1, -1, 2, -2) if ground.open.get(start) == level else ():
        floor = along(start, side, step)
        cut = tuple(ahead(floor, side, n) for n in range(1, depth + 1))
        if (
            len(run) < width
            and (abs(step) == 1 or any(w.square == along(floor, side, -step // 2) for w in run))
            and floor in ground.free
            and ground.open[floor] == level
            and not (floor in ground.off_limits or floor in ground.doors or floor in ground.locks)
            and not any(wall in ground.open or wall in ground.furnished for wall in cut)
            and not any(along(wall, side, 1 if step > 0 else -1) in ground.open for wall in cut)
            and ground.is_outside(ahead(floor, side, depth + 1))
        ):
            run.insert(len(run) if step > 0 else 0, Way(floor, side, cut, Rank.DRAWN))
    return tuple(run)
