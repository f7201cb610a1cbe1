"""Changes of level on a map: steps, low ledges of bare rock, and sheer drops."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from roomwright.draw import inks
from roomwright.draw.contours import Line, Walls, end_of, inset
from roomwright.draw.grounds import hachures
from roomwright.draw.regions import Edge, Region, both, holds, region_of, squares_in, start_of
from roomwright.draw.scene import Shape, line
from roomwright.grid import SIDES
from roomwright.sheet import Sheet

Marking = Literal["steps", "ledge", "drop"]

# The lines of a step: how far each lies from the higher square, and how heavy it is.
_TREADS = ((0, 0.055), (0.17, 0.035), (0.34, 0.02))
# The weight of a brink's line, and the length and the half width of the strokes below it.
_BRINKS = {"ledge": (0.045, 0.2, 0.03), "drop": (0.08, 0.3, 0.06)}
DEPTH = _TREADS[-1][0]
"""How far the marks reach onto the lower ground."""


class Rise(NamedTuple):
    """Where the floor goes up from one square to the next."""

    edge: Edge
    """The lower square, and its side toward the higher."""
    level: int
    """That of the lower square."""
    is_sheer: bool


def rises_of(sheet: Sheet, ground: Region, flooded: Region) -> Iterator[Rise]:
    """The rises between squares of the ground, but for single steps that lie under water."""
    digits = set().union(*sheet.heights) - {" ", "0"}
    for x, y in squares_in(region_of(sheet.heights, digits)):
        if holds(ground, x, y):
            level, least = sheet.level_at(x, y), 2 if holds(flooded, x, y) else 1
            for side, (dx, dy) in enumerate(SIDES):
                lower = sheet.level_at(x - dx, y - dy)
                if level - lower >= least and holds(ground, x - dx, y - dy):
                    yield Rise((x - dx, y - dy, side), lower, level - lower > 1)


def brinks_of(rises: list[Rise], walls: Walls, flooded: Region) -> dict[Marking, list[Line]]:
    """The lines along the tops of the rises, each with the lower ground on its right hand.

    A basin may have steps down into it, but a river's low bank needs only the line of its shore.
    """
    rivers = both(flooded, walls.natural)
    alike: dict[tuple[Marking, int], list[Edge]] = defaultdict(list)
    for edge, level, is_sheer in rises:
        is_rough = holds(walls.shaping.rough, *edge[:2])
        if is_sheer or not holds(rivers, *edge[:2]):
            alike["drop" if is_sheer else "ledge" if is_rough else "steps", level].append(edge)
    brinks: dict[Marking, list[Line]] = defaultdict(list)
    for (marking, _), edges in alike.items():
        brinks[marking] += map(walls.along, _rows_of(edges))
    return brinks


def brink_marks(marking: Marking, brinks: list[Line]) -> Iterator[Shape]:
    """Treads below a step, and tapering strokes below a ledge or a drop."""
    if marking == "steps":
        for distance, weight in _TREADS:
            path = "".join(line(inset(brink, distance)) for brink in brinks)
            yield Shape(path, None, inks.INK, weight, sharp=True)
    else:
        weight, length, half_width = _BRINKS[marking]
        yield Shape("".join(map(line, brinks)), None, inks.INK, weight, sharp=True)
        yield Shape("".join(hachures(brink, length, half_width) for brink in brinks), inks.INK)


def _rows_of(edges: list[Edge]) -> Iterator[list[Edge]]:
    """The edges in rows that run end to start: first the rows with two ends, then the rings."""
    starting = defaultdict(list)
    for edge in edges:
        starting[start_of(edge)].append(edge)
    ends = set(map(end_of, edges))
    for corner in sorted(starting, key=ends.__contains__):
        while starting[corner]:
            row = [starting[corner].pop()]
            while onward := starting.get(end_of(row[-1])):
                row.append(onward.pop())
            yield row
