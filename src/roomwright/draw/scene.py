"""What a picture is made of, whether it ends as SVG, PNG or PDF. Lengths are in squares."""

from __future__ import annotations

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

Point = tuple[float, float]

PERIOD = 10
"""Whatever is scattered over a map repeats after this many squares, so it can be drawn in parts."""


class Shape(NamedTuple):
    """An outline, filled by the even-odd rule, or stroked, or both."""

    path: str
    """SVG path data, kept to the commands M, L, C, h, v and Z."""
    fill: str | None = None
    stroke: str | None = None
    width: float = 0.05
    opacity: float = 1
    sharp: bool = False
    """Square corners and ends, where the usual pen is round."""


class Label(NamedTuple):
    """One line of text, with `y` at its baseline."""

    text: str
    x: float
    y: float
    size: float
    colour: str
    bold: bool = False
    anchor: Literal["start", "middle"] = "start"


@dataclass(frozen=True, eq=False)
class Figure:
    """Shapes round (0, 0) that a file holds once, however often they are stamped."""

    shapes: tuple[Shape, ...]


class Stamp(NamedTuple):
    """A figure in its place."""

    figure: Figure
    x: float
    y: float
    degrees: int = 0
    """Clockwise."""
    scale: float = 1
    hint: str | None = None
    """Shown under the pointer, where the format can."""


class Group(NamedTuple):
    """Marks scaled and moved together, and cut to `clip` if there is one."""

    marks: Sequence[Mark]
    x: float = 0
    y: float = 0
    scale: float = 1
    clip: str | None = None


Mark = Shape | Label | Stamp | Group


class Picture(NamedTuple):
    """Marks in the order that they are painted, on a ground of one colour."""

    width: float
    height: float
    marks: Sequence[Mark]
    ground: str
    title: str = ""


def scatter(x: int, y: int, salt: int = 0) -> float:
    """A number from 0 to 1 that looks random, and is always the same for a square."""
    return _scattered(salt)[y % PERIOD * PERIOD + x % PERIOD]


@cache
def _scattered(salt: int) -> list[float]:
    chance = random.Random(salt).random
    return [chance() for _ in range(PERIOD * PERIOD)]


def number(value: float) -> str:
    """A length as short text, to a thousandth of a square."""
    return str(value) if type(value) is int else f"{value:.3f}".rstrip("0").rstrip(".")


def line(points: Iterable[Point]) -> str:
    """The path through some points."""
    return "M" + "L".join(f"{number(x)} {number(y)}" for x, y in points)


def box(x: float, y: float, width: float, height: float) -> str:
    """The path of a rectangle."""
    return f"M{number(x)} {number(y)}h{number(width)}v{number(height)}h{number(-width)}Z"


def pill(x: float, y: float, radius: float, reach: float = 0) -> str:
    """The path of a circle round (x, y), stretched by `reach` to the left and to the right."""
    pull = radius * 0.5523  # Makes a cubic curve a quarter circle.
    halves = []
    for side in (1, -1):
        end = x + side * reach
        bulge, top, bottom = end + side * radius, y - side * radius, y + side * radius
        curves = (
            (end + side * pull, top, bulge, y - side * pull, bulge, y),
            (bulge, y + side * pull, end + side * pull, bottom, end, bottom),
        )
        halves.append(
            f"{number(end)} {number(top)}"
            + "".join("C" + " ".join(map(number, curve)) for curve in curves)
        )
    return f"M{halves[0]}L{halves[1]}Z"
