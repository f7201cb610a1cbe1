"""A contact sheet: a drawing, the rooms in the store, and floors grown from them, at one glance."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from roomwright.draw import inks
from roomwright.draw.frame import KeyLine, framed
from roomwright.draw.inked import InkedMap
from roomwright.draw.lettering import shortened, wrapped
from roomwright.draw.scene import Group, Label, Mark, Picture, Shape, box
from roomwright.draw.terrain import swatch
from roomwright.sheet import Sheet

# The page is measured in squares of its own, and each map is scaled to its cell.
_WIDTH = 48
_GAP = 0.75
_THIRD = (_WIDTH - 2 * _GAP) / 3
_ROOMS_ACROSS = 6
_HEADING, _CAPTION = 1.3, 1.5
_CARD = "#ebe2cd"


class Panel(NamedTuple):
    """One small map with two lines under it."""

    sheet: Sheet
    name: str
    remark: str


def contact_picture(
    title: str,
    caption: str,
    drawing: Panel,
    rooms: Sequence[Panel],
    floors: Sequence[Panel],
    pixels: int,
) -> Picture:
    """The page, for printing at `pixels` to one of its squares."""
    beside = _THIRD + _GAP
    side = (_WIDTH - beside + _GAP) / _ROOMS_ACROSS - _GAP
    rooms_height = math.ceil(len(rooms) / _ROOMS_ACROSS) * (side + _CAPTION + _GAP)
    top_height = max(rooms_height, 2 * (side + _CAPTION + _GAP))
    marks: list[Mark] = [_heading("The drawing", 0, 0), _heading("The store's rooms", beside, 0)]
    drawing_height = top_height - _CAPTION - _GAP
    marks += _cells([drawing], 0, _HEADING, _THIRD, drawing_height, 1, pixels)
    marks += _cells(rooms, beside, _HEADING, side, side, _ROOMS_ACROSS, pixels)
    if not rooms:
        advice = "There are none yet. Name a room with a note, then harvest its sheet."
        marks.append(Label(advice, beside, _HEADING + 0.8, 0.55, inks.FADED))

    y = _HEADING + top_height + 0.3
    tallest = max((panel.sheet.height / panel.sheet.width for panel in floors), default=1)
    height = _THIRD * min(1.1, max(0.7, tallest))
    marks.append(_heading("Floors grown from them", 0, y))
    marks += _cells(floors, 0, y + _HEADING, _THIRD, height, 3, pixels)
    bottom = y + _HEADING + math.ceil(len(floors) / 3) * (height + _CAPTION + _GAP) - _GAP
    key = [KeyLine(swatch(inks.AMBER), "A room from the store")]
    return framed(Picture(_WIDTH, bottom, marks, inks.PAPER, title), caption, key, unit=1)


def _heading(text: str, x: float, y: float) -> Label:
    return Label(text, x, y + 0.8, 0.8, inks.INK, bold=True)


def _cells(
    panels: Sequence[Panel],
    left: float,
    top: float,
    width: float,
    height: float,
    across: int,
    pixels: int,
) -> Iterator[Mark]:
    for index, (sheet, name, remark) in enumerate(panels):
        x = left + index % across * (width + _GAP)
        y = top + index // across * (height + _CAPTION + _GAP)
        yield Shape(box(x, y, width, height), _CARD)
        if sheet.width:
            # A square and a half on each side leaves room for the hatching.
            scale = min(width / (sheet.width + 3), height / (sheet.height + 3), 1)
            corner = x + (width - sheet.width * scale) / 2, y + (height - sheet.height * scale) / 2
            yield Group(InkedMap(sheet, pixels * scale).marks, *corner, scale)
        else:
            lines = wrapped(sheet.description or "Nothing is drawn yet.", 0.7, width - 2)
            for row, text in zip(range(int(height) - 1), lines, strict=False):
                yield Label(text, x + 1, y + 1.5 + row, 0.7, inks.FADED)
        yield Label(shortened(name, 0.5, width, True), x, y + height + 0.7, 0.5, inks.INK, True)
        yield Label(shortened(remark, 0.44, width), x, y + height + 1.3, 0.44, inks.FADED)
