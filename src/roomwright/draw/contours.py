"""The lines that walls and shores follow: the edges of squares, bent into curves and crags.

Every edge of a square keeps a stretch of line of its own. So whatever lies against a wall can
follow that wall exactly, and nothing has to be clipped, which is slow to paint.
"""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from roomwright.draw.regions import Corner, Edge, Region, edge_loops, either, holds, start_of
from roomwright.draw.scene import Point, line, scatter
from roomwright.draw.shaping import Round, Shaping
from roomwright.grid import SIDES, XY, ahead

Line = list[Point]
Texture = Literal["smooth", "jagged"]

# No corner moves farther than this, so the middle of a square stays on its own side of a wall.
_MOST_MOVED = 0.42
# So many steps of one square in a row stand for a slanting wall. In an octagon any number do.
_LEAST_SLANT = 4
# The edges round an island of a few squares.
_SMALL = 8


class Traced(NamedTuple):
    """The edge of a part of the ground."""

    loops: list[Line]
    shores: list[Line]
    """The stretches of the loops that are not walls."""


class Walls:
    """The outline of a sheet's ground."""

    def __init__(self, hollow: Region, shaping: Shaping, doors: Collection[XY]) -> None:
        self.hollow, self.shaping, self.doors = hollow, shaping, doors
        self.natural = either(shaping.rough, shaping.winding)
        """The ground where shores and brinks bend."""
        self.loops = edge_loops(hollow)
        self.stretches: dict[Edge, Line] = {}
        """Each edge's line, with both its ends."""
        self.bent: set[Edge] = set()
        """The edges whose line leaves the grid."""
        self.moved: dict[Corner, Point] = {}
        """Where each corner went, of those that the walls have moved."""
        self._middles = {curve[:2] for curve in shaping.rounds.values()}
        self._door_corners = {start_of((x, y, side)) for x, y in doors for side in range(4)}
        for loop in self.loops:
            self._bend(loop)
        self.lines = [joined(self.stretches[edge] for edge in loop)[:-1] for loop in self.loops]

    def _bend(self, loop: list[Edge]) -> None:
        """Move a loop's corners for rock, slants and curves, then draw each edge between them."""
        rough = self.shaping.rough
        grid = [start_of(edge) for edge in loop]
        is_rough = [holds(rough, x, y) and (x, y) not in self.doors for x, y, _ in loop]
        curves = [self._curve_of(edge) for edge in loop]
        movable = [corner not in self._door_corners for corner in grid]
        free = [movable[at] and is_rough[at - 1] and is_rough[at] for at in range(len(loop))]
        corners = _relaxed(grid, free, outward=0.1 if len(loop) > _SMALL else 0, wobble=0.3)
        for at in _slanting(loop, self.shaping.octagons):
            if movable[at] and not (is_rough[at - 1] or is_rough[at]):
                corners[at] = _eased(grid[at - 1], grid[at], grid[(at + 1) % len(loop)])
        for at, corner in enumerate(grid):
            before, after = curves[at - 1], curves[at]
            if after and before == after:
                corners[at] = self._on_curve(after, corner) if movable[at] else corner
            elif curve := before or after:
                corners[at] = _meeting(curve, corner, loop[at if before else at - 1])
            if corners[at] != corner:
                self.moved[corner] = corners[at]
        for at, edge in enumerate(loop):
            start, end = corners[at], corners[(at + 1) % len(loop)]
            between = [_middle(edge)]
            if curve := curves[at]:
                between = [self._on_curve(curve, mixed(start, end, n / 3)) for n in (1, 2)]
            elif is_rough[at]:
                between = _crags(start, end, edge, len(loop))
            self.stretches[edge] = [start, *between, end]
            if curve or is_rough[at] or (start, end) != (grid[at], end_of(edge)):
                self.bent.add(edge)

    def _curve_of(self, edge: Edge) -> Round | None:
        curve = None if edge[:2] in self.doors else self.shaping.rounds.get(edge[:2])
        # The rock across the edge may be a pillar inside the room.
        x, y = ahead(edge[:2], edge[2])
        return (
            curve
            if curve and (x, y) not in self.shaping.rounds and curve.reach(x + 0.5, y + 0.5) > 0.85
            else None
        )

    def _on_curve(self, curve: Round, point: Point) -> Point:
        """The nearest point of a round wall, or half way to it if another room is just behind."""
        middle, found = (curve.x, curve.y), curve.nearest(*point)
        if 0 < curve.reach(*point) < 1:
            beyond = mixed(middle, found, 1 + 0.3 / math.dist(middle, found))
            square = math.floor(beyond[0]), math.floor(beyond[1])
            if holds(self.hollow, *square) and curve.reach(square[0] + 0.5, square[1] + 0.5) > 1:
                return mixed(point, found, 0.5)
        return found

    def traced(self, region: Region, soft: Region, texture: Texture = "smooth") -> Traced:
        """The outline of a part of the ground. Its shores bend where their squares are `soft`."""
        loops, shores = [], []
        for loop in edge_loops(region):
            stretches = self._followed(loop, soft, texture, closed=True)
            loops.append(joined(stretches)[:-1])
            walled = [edge in self.stretches for edge in loop]
            # Starting at a wall keeps each shore in one piece.
            first = walled.index(True) if any(walled) else 0
            order = [*range(first, len(loop)), *range(first)]
            for is_wall, run in groupby(order, walled.__getitem__):
                if not is_wall:
                    shores.append(joined(stretches[at] for at in run))
        return Traced(loops, shores)

    def along(self, edges: list[Edge]) -> Line:
        """The line of a row of edges that crosses the ground, such as the brink of a ledge."""
        closed = start_of(edges[0]) == end_of(edges[-1])
        return joined(self._followed(edges, self.natural, "smooth", closed))

    def _followed(
        self, edges: list[Edge], soft: Region, texture: Texture, closed: bool
    ) -> list[Line]:
        """Each edge's line: the wall's own if it has one, bent if it is `soft`, else straight."""
        walls = self.stretches
        grid = [start_of(edge) for edge in edges] + [end_of(edges[-1])] * (not closed)
        if closed and (curve := self._concentric(edges, grid)):
            ends = pairwise([*grid, grid[0]])
            return [[curve.nearest(*mixed(*pair, n / 3)) for n in range(4)] for pair in ends]
        bends = [edge not in walls and holds(soft, *edge[:2]) for edge in edges]
        bends += [False] * (not closed)
        free = [bends[at - 1] and bends[at] for at in range(len(grid))]
        tied = [
            corner if free[at] else self.moved.get(corner, corner) for at, corner in enumerate(grid)
        ]
        corners = _relaxed(tied, free, outward=0.04, wobble=0.12 if texture == "smooth" else 0.2)
        count, stretches = len(grid), []
        for at, edge in enumerate(edges):
            start, end = corners[at], corners[(at + 1) % count]
            if edge in walls:
                stretches.append(walls[edge])
            elif not bends[at]:
                stretches.append([start, end])
            elif texture == "jagged":
                stretches.append([start, *_crags(start, end, edge, count), end])
            else:
                before = corners[at - 1] if free[at] else start
                after = corners[(at + 2) % count] if free[(at + 1) % count] else end
                stretches.append(_spline(before, start, end, after))
        return stretches

    def _concentric(self, edges: list[Edge], corners: list[Corner]) -> Round | None:
        """The ellipse of a roundish dais, pool or pit in the middle of a round room."""
        xs, ys = zip(*corners, strict=True)
        x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        if (x, y) not in self._middles or any(edge in self.stretches for edge in edges):
            return None
        ends = pairwise([*corners, corners[0]])
        area = abs(sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in ends)) / 2
        across, down = max(xs) - x, max(ys) - y
        if max(across, down) > 2 * min(across, down):
            return None
        share = math.sqrt(area / (math.pi * across * down))
        curve = Round(x, y, across * share, down * share)
        middles = map(_middle, edges)
        return curve if all(math.dist(at, curve.nearest(*at)) < 0.47 for at in middles) else None

    def face(self, edge: Edge) -> tuple[Point, Point] | None:
        """The middle of the wall along an edge, if there is one, and the way out from it.

        Where a wall cuts across a square's corner, two of its edges make one face.
        """
        if edge not in self.stretches:
            return None
        x, y, side = edge
        points = self.stretches[edge]
        before, after = ((x, y, (side + turn) % 4) for turn in (-1, 1))
        if before in self.stretches and start_of(edge) in self.moved:
            points = self.stretches[before][:-1] + points
        elif after in self.stretches and end_of(edge) in self.moved:
            points = points + self.stretches[after][1:]
        middle = mixed(points[(len(points) - 1) // 2], points[len(points) // 2], 0.5)
        return middle, right_of(points[0], points[-1])

    def nudge(self, x: int, y: int) -> Point:
        """How far to move a symbol from the middle of its square, where a wall cuts a corner."""
        dx = dy = 0.0
        for corner in (start_of((x, y, side)) for side in range(4)):
            to_x, to_y = self.moved.get(corner, corner)
            if math.dist((to_x, to_y), (x + 0.5, y + 0.5)) < 0.6:
                dx, dy = dx + (to_x - corner[0]) * 0.45, dy + (to_y - corner[1]) * 0.45
        return dx, dy


def end_of(edge: Edge) -> Corner:
    """The corner at which an edge ends."""
    return ahead(start_of(edge), edge[2] + 1)


def joined(stretches: Iterable[Line], keep: Collection[Point] = ()) -> Line:
    """Stretches as one line, without the points that lie straight between their neighbours."""
    points: Line = []
    for stretch in stretches:
        for x, y in stretch:
            if points and points[-1] == (x, y):
                continue
            if len(points) > 1 and points[-1] not in keep:
                (x0, y0), (x1, y1) = points[-2:]
                if abs((x1 - x0) * (y - y1) - (y1 - y0) * (x - x1)) < 1e-9:
                    points.pop()
            points.append((x, y))
    return points


def inset(points: Line, distance: float, closed: bool = False) -> Line:
    """A line moved to its right hand, where the ground that it bounds lies."""
    if not closed and len(points) > 2 and points[0] == points[-1]:
        loop = inset(points[:-1], distance, closed=True)
        return [*loop, loop[0]]
    ends = (points[-1], points[0]) if closed else (points[0], points[-1])
    moved = []
    for before, point, after in zip(
        [ends[0], *points], points, [*points[1:], ends[1]], strict=False
    ):
        first, second = right_of(before, point), right_of(point, after)
        x, y = first[0] + second[0], first[1] + second[1]
        # A corner moves farther than a straight stretch does, but a sharp one not without end.
        spread = max(1 + first[0] * second[0] + first[1] * second[1], 0.8)
        moved.append((point[0] + x * distance / spread, point[1] + y * distance / spread))
    return moved


def mixed(start: Point, end: Point, share: float) -> Point:
    """The point that share of the way from one to another."""
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def right_of(start: Point, end: Point) -> Point:
    """The direction to the right hand of a step, one square long."""
    length = math.dist(start, end) or 1
    return (start[1] - end[1]) / length, (end[0] - start[0]) / length


def spaced(points: Line, gap: float) -> Iterator[tuple[Point, Point]]:
    """Places at even distances along a line, each with the direction to its right hand."""
    ahead_by = gap / 2
    for start, end in pairwise(points):
        length = math.dist(start, end)
        while ahead_by < length:
            yield mixed(start, end, ahead_by / length), right_of(start, end)
            ahead_by += gap
        ahead_by -= length


def closed_path(loops: Iterable[Line]) -> str:
    """The path of some outlines."""
    return "".join(line(loop) + "Z" for loop in loops)


def _middle(edge: Edge) -> Point:
    x, y, side = edge
    return x + 0.5 + SIDES[side][0] / 2, y + 0.5 + SIDES[side][1] / 2


def _eased(before: Point, point: Point, after: Point) -> Point:
    return mixed(point, mixed(before, after, 0.5), 0.5)


def _relaxed(grid: Sequence[Point], free: list[bool], outward: float, wobble: float) -> Line:
    """The corners of a loop, with the free ones pulled toward a smooth line and then shaken."""
    points, count = list(grid), len(grid)
    chosen = [at for at in range(count) if free[at]]
    for _ in range(2):
        eased = [_eased(points[at - 1], points[at], points[(at + 1) % count]) for at in chosen]
        for at, point in zip(chosen, eased, strict=True):
            points[at] = point
    # An island of a square or two would shrink to nothing.
    most, shaken = _MOST_MOVED if count > _SMALL else 0.26, list(points)
    for at in chosen:
        (x, y), (in_x, in_y) = grid[at], right_of(points[at - 1], points[(at + 1) % count])
        dx, dy = points[at][0] - x, points[at][1] - y
        push = (scatter(round(x), round(y), 2) - 0.5) * wobble
        push -= outward if dx * in_x + dy * in_y > -0.1 else 0
        dx, dy = dx + in_x * push, dy + in_y * push
        share = min(1, most / (math.hypot(dx, dy) or 1))
        shaken[at] = x + dx * share, y + dy * share
    return shaken


def _crags(start: Point, end: Point, edge: Edge, count: int) -> Line:
    """A point or two between the ends of a rough edge, one of `count` in its outline."""
    x, y, side = edge
    if count <= _SMALL:
        # Its corners have drawn in, so sides that stay out make it round.
        return [mixed(_middle(edge), mixed(start, end, 0.5), scatter(x, y, side) * 0.4)]
    (in_x, in_y), length = right_of(start, end), math.dist(start, end)
    crags = []
    for salt, share in enumerate((0.34, 0.67) if length > 0.95 else (0.5,), 3 + 2 * side):
        (at_x, at_y), push = mixed(start, end, share), (scatter(x, y, salt) - 0.62) * 0.26 * length
        crags.append((at_x + in_x * push, at_y + in_y * push))
    return crags


def _spline(before: Point, start: Point, end: Point, after: Point) -> Line:
    """A curve from `start` to `end` that runs on smoothly into its neighbours (Catmull-Rom)."""

    def value(axis: int, t: float) -> float:
        a, b, c, d = before[axis], start[axis], end[axis], after[axis]
        return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))

    return [start, *((value(0, t), value(1, t)) for t in (0.25, 0.5, 0.75)), end]


def _slanting(loop: list[Edge], octagons: Region) -> Iterator[int]:
    """The corners of the stairs of squares by which a grid shows a slanting wall."""
    count = len(loop)
    turns = [(loop[at][2] - loop[at - 1][2]) % 4 for at in range(count)]
    # A stair turns left and right by turns, at every corner.
    zigzags = [turns[at] + turns[(at + 1) % count] == 4 for at in range(count)]
    first = zigzags.index(False)
    for is_stair, run in groupby(range(first, first + count), lambda at: zigzags[at % count]):
        steps = list(run)
        for at in (each % count for each in (*steps, steps[-1] + 1) if is_stair):
            inside = [holds(octagons, x, y) for x, y, _ in (loop[at - 1], loop[at])]
            if all(inside) or (len(steps) >= _LEAST_SLANT and not any(inside)):
                yield at


def _meeting(curve: Round, corner: Corner, edge: Edge) -> Point:
    """Where the straight wall of a doorway, made longer or shorter, meets a round one."""
    away = end_of(edge) if start_of(edge) == corner else start_of(edge)
    tries = (mixed(corner, away, step / 50) for step in range(-35, 21))
    return min(tries, key=lambda point: abs(curve.reach(*point) - 1))
