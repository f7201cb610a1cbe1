"""The hatched rock round a map's walls: tufts of parallel strokes, each lying its own way."""

import math
import random
from collections.abc import Iterator
from functools import cache

from roomwright.draw import inks
from roomwright.draw.contours import Walls, spaced
from roomwright.draw.regions import Region, holds, squares_in
from roomwright.draw.scene import PERIOD, Figure, Point, Shape, Stamp, line

# There are four tufts to a square, and the pattern repeats after this many tufts.
_TUFTS = PERIOD
_STROKE_GAP = 0.15
_QUARTERS = ((0, 0), (1, 0), (0, 1), (1, 1))


def hatching(rock: Region, walls: Walls) -> Iterator[Stamp]:
    """Tufts on the rock: all those against a wall, and some of those farther out."""
    tufts = set(_on_squares(rock, walls.hollow))
    # A bent wall leaves its squares' edges, so it has tufts of its own.
    for edge in walls.bent:
        for (x, y), (in_x, in_y) in spaced(walls.stretches[edge], 0.3):
            for depth in (0.1, 0.45):
                tufts.add((math.floor(2 * (x - in_x * depth)), math.floor(2 * (y - in_y * depth))))
    for x, y in sorted({(column // 2, row // 2) for column, row in tufts}):
        quarters = tuple(at for at in _QUARTERS if (2 * x + at[0], 2 * y + at[1]) in tufts)
        yield Stamp(_figure(x % (_TUFTS // 2), y % (_TUFTS // 2), quarters), x, y)


def _on_squares(rock: Region, hollow: Region) -> Iterator[tuple[int, int]]:
    for x, y in squares_in(rock):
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
                yield 2 * x + column, 2 * y + row


@cache
def _figure(x: int, y: int, quarters: tuple[tuple[int, int], ...]) -> Figure:
    path = "".join(_tuft_path(2 * x + column, 2 * y + row) for column, row in quarters)
    return Figure((Shape(path, stroke=inks.HATCH, width=0.03, sharp=True),))


@cache
def _tuft_path(column: int, row: int) -> str:
    """A tuft's strokes, measured from the corner of its square."""
    left, top = column // 2, row // 2
    return "".join(line((x - left, y - top) for x, y in each) for each in _strokes(column, row))


@cache
def _pattern() -> list[tuple[float, float, float, bool]]:
    """For each tuft: how far it is moved across and down, its angle, and whether it strays."""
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
