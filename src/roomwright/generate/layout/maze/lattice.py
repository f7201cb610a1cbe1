"""The lattice that corridors are led along: cells as wide as a corridor, with walls between.

A cell is named by the square of a corridor's centre line that lies in it. No two cells touch, so
corridors that keep to cells of their own never meet.
"""

from itertools import pairwise, product
from typing import NamedTuple

from roomwright.generate.layout.passages import lead_of
from roomwright.generate.layout.site import Passage, Placed, Site, row_across
from roomwright.grid import XY, Box, ahead
from roomwright.rooms.ports import Port


class Approach(NamedTuple):
    """The way from a port to a cell: straight out and, unless they are in line, a step aside."""

    port: Port
    corners: tuple[XY, XY, XY]
    boxes: tuple[Box, Box]

    @property
    def cell(self) -> XY:
        return self.corners[-1]

    @property
    def is_straight(self) -> bool:
        return self.corners[1] == self.cell


class Course(NamedTuple):
    """How a corridor runs on the lattice."""

    start: Approach
    cells: list[XY]
    end: Approach


class Lattice:
    """It covers a fixed side of the site, or else as much of it as has been built on."""

    def __init__(self, site: Site, wall: int) -> None:
        self.site, self.pitch = site, site.corridor_width + wall
        left, top, right, bottom = site.extent()
        self.columns = self._lines(left, right, site.width, site.fixed[0])
        self.rows = self._lines(top, bottom, site.height, site.fixed[1])

    def _lines(self, first: int, last: int, side: int, is_fixed: bool) -> range:
        first, last = (1, side - 2) if is_fixed else (max(first, 1), min(last, side - 2))
        first, last = first + self.site.span[0], last - self.site.span[1]
        return range(first + (last - first) % self.pitch // 2, last + 1, self.pitch)

    def box(self, one: XY, other: XY) -> Box:
        """The squares of a straight stretch of corridor."""
        (x0, y0), (x1, y1) = sorted((one, other))
        before, after = self.site.span
        return Box(x0 - before, y0 - before, x1 + after, y1 + after)

    def is_free(self, cell: XY) -> bool:
        """Whether it is rock, with rock all round it."""
        (x, y), (before, after) = cell, self.site.span
        is_a_cell = x in self.columns and y in self.rows
        return is_a_cell and self.site.is_clear(
            x - before - 1, y - before - 1, x + after + 1, y + after + 1
        )

    def free_cells(self) -> set[XY]:
        return set(filter(self.is_free, product(self.columns, self.rows)))

    def beside(self, cell: XY) -> tuple[XY, XY, XY, XY]:
        (x, y), pitch = cell, self.pitch
        return (x, y - pitch), (x + pitch, y), (x, y + pitch), (x - pitch, y)

    def cells_by(self, approach: Approach) -> set[XY]:
        """The cells that would touch it, and that its own corridor must therefore keep out of."""
        before, after = self.site.span
        return {
            (x, y)
            for left, top, right, bottom in approach.boxes
            for x in range(left - after - 1, right + before + 2)
            if x in self.columns
            for y in range(top - after - 1, bottom + before + 2)
            if y in self.rows
        } - {approach.cell}

    def approaches(self, room: Placed, port: Port, has_a_gate: bool) -> list[Approach]:
        """Those that cross only rock."""
        site, side = self.site, port.side
        first, axis = ahead(room.square_of(port), side), 1 - side % 2
        lines = self.columns, self.rows
        lead = 1 + site.span[side in (0, 3)]
        if has_a_gate or port.in_wall or sum(port.span) > sum(site.span):
            lead = lead_of(site, port)
        onward = 1 if side in (1, 2) else -1
        lead += (lines[axis].start - first[axis] - lead * onward) * onward % self.pitch
        bend = ahead(first, side, lead)
        row = row_across(first, side, port.span)
        dx, dy = axis, 1 - axis
        inner = row_across(ahead(first, side), side, port.span if port.in_wall else site.span)
        stem = Box.round([*inner.corners(), *self.box(bend, bend).corners()])
        is_clear = site.is_clear(row.left - dx, row.top - dy, row.right + dx, row.bottom + dy)
        if not (is_clear and site.is_clear(*stem.grown(1))):
            return []
        stem = Box.round([*row.corners(), *stem.corners()])
        aside = (lines[1 - axis].start - bend[1 - axis]) % self.pitch
        steps = (aside, aside - self.pitch) if aside else (0,)
        cells = ((bend[0] + dx * step, bend[1] + dy * step) for step in steps)
        return [
            Approach(port, (first, bend, cell), (stem, self.box(bend, cell)))
            for cell in cells
            if self.is_free(cell)
        ]

    def passage_by(self, course: Course, like: Passage) -> Passage:
        """One between the same rooms, and with the same gate."""
        start, cells, end = course
        line = list(dict.fromkeys([*start.corners, *cells, *end.corners[::-1]]))
        corners = [line[0], *bends_in(line), line[-1]]
        length = 1 + sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in pairwise(corners))
        span = self.site.span
        return Passage(like.a, start.port, like.b, end.port, corners, length, span, like.gate)


def bends_in(line: list[XY]) -> list[XY]:
    triples = zip(line, line[1:], line[2:], strict=False)
    return [b for a, b, c in triples if a[0] != c[0] and a[1] != c[1]]
