"""Squares, their sides, and boxes of them."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

XY = tuple[int, int]

# Clockwise from north, so that a quarter turn adds one to a side, and `side ^ 2` is its opposite.
SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))
CORNERS = ((1, -1), (1, 1), (-1, 1), (-1, -1))
AROUND = SIDES + CORNERS


class _Sized(Protocol):
    x: int
    y: int
    width: int
    height: int


class _Bounded(Protocol):
    @property
    def left(self) -> int: ...
    @property
    def top(self) -> int: ...
    @property
    def right(self) -> int: ...
    @property
    def bottom(self) -> int: ...


class Box(NamedTuple):
    """A rectangle of squares, its edges included."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def round(cls, squares: Iterable[XY]) -> "Box":
        """The smallest box that holds these squares."""
        xs, ys = zip(*squares, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @classmethod
    def of(cls, area: "_Sized") -> "Box":
        """The box of a room, or of anything else that has a corner and a size."""
        return cls(area.x, area.y, area.x + area.width - 1, area.y + area.height - 1)

    @property
    def width(self) -> int:
        return self.right - self.left + 1

    @property
    def height(self) -> int:
        return self.bottom - self.top + 1

    def grown(self, by: int) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def holds(self, square: XY) -> bool:
        return self.left <= square[0] <= self.right and self.top <= square[1] <= self.bottom

    def corners(self) -> tuple[XY, XY]:
        return (self.left, self.top), (self.right, self.bottom)

    def squares(self) -> list[XY]:
        xs = range(self.left, self.right + 1)
        return [(x, y) for y in range(self.top, self.bottom + 1) for x in xs]

    def steps_to(self, other: "Box") -> int:
        """The fewest steps from a square of this box to one of the other."""
        return steps_between(self, other)

    def steps_to_edge(self, square: XY, side: int) -> int:
        x, y = square
        return (y - self.top, self.right - x, self.bottom - y, x - self.left)[side]


def steps_between(a: _Bounded, b: _Bounded) -> int:
    """The fewest steps between two boxes, or anything else that has their four edges."""
    across = b.left - a.right if b.left > a.left else a.left - b.right
    down = b.top - a.bottom if b.top > a.top else a.top - b.bottom
    return (across if across > 0 else 0) + (down if down > 0 else 0)


def beside(square: XY) -> tuple[XY, XY, XY, XY]:
    """The four neighbours, in the order of `SIDES`."""
    x, y = square
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)


def ahead(square: XY, side: int, steps: int = 1) -> XY:
    dx, dy = SIDES[side % 4]
    return square[0] + dx * steps, square[1] + dy * steps


def clumps(squares: Iterable[XY], reach: tuple[XY, ...] = SIDES) -> list[list[XY]]:
    """The squares in groups that touch, whatever their heights."""
    left = dict.fromkeys(squares, True)
    groups = []
    for first in list(left):
        if left.pop(first, False):
            group = [first]
            for x, y in group:
                group += [n for dx, dy in reach if left.pop(n := (x + dx, y + dy), False)]
            groups.append(group)
    return groups
