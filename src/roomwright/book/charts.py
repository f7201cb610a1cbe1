"""The maps of a book: cropped, with a scale, a north arrow and a legend. Lengths are in points."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product

from roomwright.book.outline import Chapter, Entry
from roomwright.draw import inks
from roomwright.draw.inked import InkedMap
from roomwright.draw.labels import labels
from roomwright.draw.lettering import shortened, text_width
from roomwright.draw.looks import lock_colours
from roomwright.draw.regions import drawn_box
from roomwright.draw.scene import Group, Label, Mark, Picture, Shape, Stamp, box, line, pill
from roomwright.grid import Box
from roomwright.sheet import Room, Sheet
from roomwright.sheet.tiles import ROCK

LEAST_SQUARE = 5.2
"""The smallest square on which symbols can be told apart. A larger floor is cut into sections."""
MOST_SQUARE = 18
_LEAST_WITH_KINDS = 13
"""On a smaller square, a room shows an enlarged number and no kind."""
_SECTION_SQUARE = 7
_OVERLAP = 3
# Detail, in the pixels a square that `InkedMap` goes by.
_FINE, _UNHATCHED, _FLAT = 32, 8, 4
_MOST_HATCHED_SECTIONS = 9
_TEXT, _ROW, _SYMBOL = 7, 11.5, 9
_COMPASS_WIDTH = 96
_BAR_SQUARES = (10, 5, 2, 1)


class Chart:
    """A part of a chapter's sheet, ready to be drawn at any scale."""

    def __init__(self, chapter: Chapter, shown: Box, pixels: int = _FINE, name: str = "") -> None:
        self.chapter, self.shown, self.name = chapter, shown, name
        self.sections: dict[str, Box] = {}
        """For an overview: the parts that are drawn larger after it."""
        # A room is numbered only if it is whole, so the cut takes in those that cross the edge.
        rooms = [room for room in chapter.sheet.rooms if not Box.of(room).steps_to(shown)]
        boxes = [shown.grown(2), *map(Box.of, rooms)]
        self._cut = Box.round(corner for each in boxes for corner in each.corners())
        part = _part_of(chapter.sheet, self._cut, rooms)
        self._inked = InkedMap(part, pixels, lock_colours(chapter.sheet))
        self._legend = [
            (entry.figure, shortened(entry.meaning, _TEXT, 110))
            for entry in self._inked.key(named=chapter.is_keyed)
        ]

    def scale_for(self, width: float, height: float) -> float:
        """The largest square at which it fits a space."""
        across, down = width / self.shown.width, (height - self._foot(width)) / self.shown.height
        return min(across, down, MOST_SQUARE)

    def height_at(self, width: float, scale: float) -> float:
        """How much of a page it takes."""
        return self.shown.height * scale + self._foot(width)

    def picture(self, width: float, scale: float) -> Picture:
        """The map over its scale and its legend."""
        shown, marks = self.shown, self._inked.marks
        if self.chapter.is_keyed and not self.sections:
            enlarged = 1 if scale >= _LEAST_WITH_KINDS else (_LEAST_WITH_KINDS + 2) / scale
            marks = marks + labels(self._inked.terrain, enlarged)
        drawing = Group(marks, self._cut.left - shown.left, self._cut.top - shown.top)
        left, top = (width - shown.width * scale) / 2, shown.height * scale + _ROW
        clip = box(0, 0, shown.width, shown.height) if self.name else None
        everything: list[Mark] = [
            Group([drawing], left, 0, scale, clip),
            Group(list(self._section_marks(scale)), left),
            Group(list(_compass(self.chapter.square, scale)), 0, top),
        ]
        for (figure, meaning), (x, y) in zip(self._legend, self._places(width), strict=True):
            everything.append(Stamp(figure, x + _SYMBOL / 2, top + y, scale=_SYMBOL))
            everything.append(Label(meaning, x + _SYMBOL + 2.5, top + y + 2.3, _TEXT, inks.INK))
        return Picture(width, self.height_at(width, scale), everything, inks.WHITE, self.name)

    def thumbnail(self, width: float, height: float) -> Mark:
        """The map alone, in the middle of a small space."""
        shown = self.shown
        scale = min(width / shown.width, height / shown.height)
        drawing = Group(self._inked.marks, self._cut.left - shown.left, self._cut.top - shown.top)
        return Group([drawing], (width - shown.width * scale) / 2, 0, scale)

    def _places(self, width: float) -> Iterator[tuple[float, float]]:
        """Where each entry of the legend starts. They run on like words, beside the compass."""
        x, y = float(_COMPASS_WIDTH), 0.0
        for _, meaning in self._legend:
            length = _SYMBOL + 2.5 + text_width(meaning, _TEXT)
            if x + length > width:
                y += _ROW
                x = _COMPASS_WIDTH * (y < 2 * _ROW)
            yield x, y
            x += length + 8

    def _foot(self, width: float) -> float:
        return max([_ROW, *(y for _, y in self._places(width))]) + 1.6 * _ROW

    def _section_marks(self, scale: float) -> Iterator[Mark]:
        for name, section in self.sections.items():
            x, y = (section.left - self.shown.left) * scale, (section.top - self.shown.top) * scale
            outline = box(x, y, section.width * scale, section.height * scale)
            yield Shape(outline, None, inks.SHORE, 0.7, sharp=True)
            yield Shape(pill(x + 11, y + 8, 6, 3), inks.SHORE)
            yield Label(name, x + 11, y + 10.6, 8, inks.WHITE, True, "middle")


def charts_of(chapter: Chapter, width: float, height: float) -> list[Chart]:
    """The whole map for a space of this size, and then its sections if it would be too small."""
    # A square to spare leaves room for the hatching.
    whole = drawn_box(chapter.sheet).grown(1)
    sides = (whole.width, whole.height)
    if any(fit >= LEAST_SQUARE for fit in _fits(sides, width, height)):
        return [Chart(chapter, whole)]
    columns, rows = (
        math.ceil(side / ((space - 4 * _ROW) / _SECTION_SQUARE - 2 * _OVERLAP))
        for side, space in zip(sides, (width, height), strict=True)
    )
    across, down = math.ceil(whole.width / columns), math.ceil(whole.height / rows)
    overview = Chart(chapter, whole, _FLAT)
    for row, column in product(range(rows), range(columns)):
        left, top = whole.left + column * across, whole.top + row * down
        lines = chapter.sheet.squares[max(0, top) : top + down]
        if any(each[max(0, left) : left + across].strip(ROCK) for each in lines):
            section = Box(left, top, left + across - 1, top + down - 1)
            overview.sections[grid_name(column, row)] = section
    pixels = _FINE if len(overview.sections) <= _MOST_HATCHED_SECTIONS else _UNHATCHED
    parts = overview.sections.items()
    return [overview, *(Chart(chapter, each.grown(_OVERLAP), pixels, name) for name, each in parts)]


def located(entries: Iterable[Entry], overview: Chart) -> Iterator[Entry]:
    """The entries, each room's with the section that shows it if the map has sections."""
    for entry in entries:
        homes = (
            name for name, each in overview.sections.items() if entry.at and each.holds(entry.at)
        )
        home = next(homes, None)
        yield entry._replace(facts=f"{entry.facts}, section {home}") if home else entry


def grid_name(column: int, row: int) -> str:
    """The name of one of several pages that lie side by side.

    >>> grid_name(0, 0), grid_name(27, 9)
    ('A1', 'AB10')
    """
    letters = ""
    while column >= 0:
        letters, column = chr(ord("A") + column % 26) + letters, column // 26 - 1
    return f"{letters}{row + 1}"


def _fits(sides: tuple[int, int], width: float, height: float) -> tuple[float, float]:
    """About the largest square that the space allows, upright and on its side."""
    across, down = sides
    return min(width / across, height / down), min(height / across, (width - 140) / down)


def _part_of(sheet: Sheet, cut: Box, rooms: list[Room]) -> Sheet:
    """The sheet within a box, which may reach past its edges."""

    def layer(rows: list[str]) -> list[str]:
        inside = (rows[y] if 0 <= y < len(rows) else "" for y in range(cut.top, cut.bottom + 1))
        lead, first = ROCK * -cut.left, max(0, cut.left)
        return [(lead + row[first : cut.right + 1]).ljust(cut.width) for row in inside if rows]

    left, top = cut.left, cut.top
    return replace(
        sheet,
        squares=layer(sheet.squares),
        heights=layer(sheet.heights),
        ceilings=layer(sheet.ceilings),
        pinned=layer(sheet.pinned),
        things=[t.moved(t.x - left, t.y - top) for t in sheet.things if cut.holds((t.x, t.y))],
        notes=[n.moved(n.x - left, n.y - top) for n in sheet.notes if cut.holds((n.x, n.y))],
        rooms=[replace(room, x=room.x - left, y=room.y - top) for room in rooms],
        sealed=[],
    )


def _compass(square: str, scale: float) -> Iterator[Mark]:
    """A north arrow and a scale bar, two rows of the legend high."""
    yield Shape(line([(5, -6), (9, 7), (5, 4), (1, 7)]) + "Z", inks.INK)
    yield Label("N", 5, 15, 8, inks.INK, True, "middle")
    count = next(count for count in _BAR_SQUARES if count * scale <= 72)
    for index in range(count):
        fill = inks.WHITE if index % 2 else inks.INK
        yield Shape(box(17 + index * scale, -1, scale, 3), fill, inks.INK, 0.4, sharp=True)
    yield Label(shortened(f"1 square = {square}", _TEXT, 76), 17, _ROW + 2.3, _TEXT, inks.INK)
