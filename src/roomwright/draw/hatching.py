"""The hatched rock round a map's walls: tufts of parallel strokes, each lying its own way."""

import math
import random
from collections.abc import Iterator
from functools import cache

from roomwright.draw import inks
from roomwright.draw.regions import Region, holds, squares_in
from roomwright.draw.scene import Figure, Point, Shape, Stamp, line

# There are four tufts to a square, and the pattern repeats after this many squares.
PERIOD = 5
_TUFTS = 2 * PERIOD
_STROKE_GAP = 0.135
_QUARTERS = ((0, 0), (1, 0), (0, 1), (1, 1))


def hatching(rock: Region, hollow: Region) -> Iterator[Stamp]:
    """Tufts on the rock's squares: all those against a wall, and some of those farther out."""
    for x, y in squares_in(rock):
        quarters = []
        for column, row in _QUARTERS:
            beside, beyond = x + 2 * column - 1, y + 2 * row - 1
            sides = ((beside, y), (x, beyond), (beside, beyond))
            # The far quarter of a corner square would be a tuft all by itself.
            cornered = not holds(rock, *sides[0]) and not holds(rock, *sides[1])
            if (
                any(holds(hollow, *side) for side in sides)
                or all(holds(rock, *side) for side in sides)
                or (_tuft(2 * x + column, 2 * y + row)[2] and not cornered)
            ):
                quarters.append((column, row))
        if quarters:
            yield Stamp(_figure(x % PERIOD, y % PERIOD, tuple(quarters)), x, y)


@cache
def _figure(x: int, y: int, quarters: tuple[tuple[int, int], ...]) -> Figure:
    strokes = (
        line((at_x - x, at_y - y) for at_x, at_y in stroke)
        for column, row in quarters
        for stroke in _strokes(2 * x + column, 2 * y + row)
    )
    return Figure((Shape("".join(strokes), stroke=inks.MASONRY, width=0.036),))


@cache
def _pattern() -> list[tuple[float, float, float, bool]]:
    chance = random.Random(11).random
    return [
        (
            (chance() - 0.5) * 0.3,
            (chance() - 0.5) * 0.3,
            # Neighbours lie well apart in angle, or they would read as one tuft.
            (column + 2 * row) % 5 * 2 * math.pi / 5 + chance() * 0.45,
            chance() < 0.7,
        )
        for row in range(_TUFTS)
        for column in range(_TUFTS)
    ]


def _tuft(column: int, row: int) -> tuple[Point, float, bool]:
    """A tuft's middle, its angle, and whether it is drawn even away from a wall."""
    dx, dy, angle, strays = _pattern()[row % _TUFTS * _TUFTS + column % _TUFTS]
    return (column / 2 + 0.25 + dx, row / 2 + 0.25 + dy), angle, strays


def _strokes(column: int, row: int) -> Iterator[tuple[Point, Point]]:
    """A tuft's strokes, each ending where another tuft's middle becomes the nearer."""
    (x, y), angle, _ = _tuft(column, row)
    along_x, along_y = math.cos(angle), math.sin(angle)
    others = [_tuft(column + i, row + j)[0] for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j]
    for step in range(-3, 3):
        aside = (step + 0.5) * _STROKE_GAP
        from_x, from_y = -along_y * aside, along_x * aside
        low, high = -0.4, 0.4
        for other_x, other_y in others:
            dx, dy = other_x - x, other_y - y
            room = (dx * dx + dy * dy) / 2 - (from_x * dx + from_y * dy)
            rate = along_x * dx + along_y * dy or 1e-9
            low, high = (low, min(high, room / rate)) if rate > 0 else (max(low, room / rate), high)
        if high - low > 0.1:
            yield (
                (x + from_x + along_x * low, y + from_y + along_y * low),
                (x + from_x + along_x * high, y + from_y + along_y * high),
            )
