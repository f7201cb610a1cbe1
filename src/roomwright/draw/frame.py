"""What goes round a map: the border, the title and the key."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice
from typing import NamedTuple

from roomwright.draw import inks
from roomwright.draw.lettering import shortened, text_width, wrapped
from roomwright.draw.scene import Figure, Group, Label, Mark, Picture, Shape, Stamp, box, line
from roomwright.themes.nouns import counted

# The frame has a unit of its own, which is a square until the map is so large that the
# lettering would be lost beside it.
_SQUARES_AT_FULL_SIZE = 48
_MARGIN = 2
_LEAST_WIDTH = 18
_TEXT = 0.55
_KEY_ROW = 1.05
_MOST_KEY_GAP = 1.5
_MOST_CAPTION_LINES = 3
# The room that the scale and the north arrow take beside the title.
_BEARINGS = 5


class KeyLine(NamedTuple):
    """A line of the key."""

    figure: Figure
    meaning: str


def framed(
    grid: Picture, caption: str, key: Sequence[KeyLine], unit: float | None = None
) -> Picture:
    """A map under its title and over its key. Its squares start on whole coordinates.

    A picture that is not one map gives a `unit` of its own, and has no scale or north arrow.
    """
    is_map = unit is None
    unit = unit or max(1, max(grid.width, grid.height * 0.8) / _SQUARES_AT_FULL_SIZE)
    left = math.ceil(max(_MARGIN * unit, ((_LEAST_WIDTH + 2 * _MARGIN) * unit - grid.width) / 2))
    width = grid.width + 2 * left
    inner = width / unit - 2 * _MARGIN

    room = inner - _BEARINGS * is_map
    title_size = max(0.8, min(1.5, room / max(1, text_width(grid.title[:200], 1, bold=True))))
    title = shortened(grid.title, title_size, room + 0.01, bold=True)
    marks: list[Mark] = [Label(title, _MARGIN, 2.9, title_size, inks.INK, bold=True)]
    if is_map:
        marks += _bearings(_MARGIN + inner, 2.35, 1 / unit)
    y = 3.0
    for text in _caption_lines(caption, inner):
        y += 0.9
        marks.append(Label(text, _MARGIN, y, _TEXT, inks.FADED))
    marks.append(_rule(y + 0.65, inner))

    top = math.ceil((y + 1.4) * unit)
    y = (top + grid.height) / unit + 0.9
    if key:
        marks.append(_rule(y, inner))
        y = _add_key(marks, key, y + 1, inner)
    height = math.ceil((y + 1.1) * unit)
    for inset, weight in ((0.6, 0.1), (0.8, 0.03)):
        edge = box(inset, inset, width / unit - 2 * inset, height / unit - 2 * inset)
        marks.append(Shape(edge, None, inks.INK, weight, sharp=True))
    everything = [Group(grid.marks, left, top), Group(marks, scale=unit)]
    return Picture(width, height, everything, grid.ground, grid.title)


def _bearings(right: float, y: float, square: float) -> list[Mark]:
    """A scale, and a north arrow to the right of it. `square` is the side of the map's squares."""
    count = max(n for n in (1, 3, 5, 10, 20, 50, 100, 200, 500) if n == 1 or n * square <= 3)
    parts = 3 if count == 3 else min(count, 5)
    length, x = count * square, right - 0.45
    left, part = right - 1.5 - length, length / parts
    filled = "".join(box(left + n * part, y - 0.1, part, 0.18) for n in range(0, parts, 2))
    told = counted(count, "square")
    return [
        Shape(box(left, y - 0.1, length, 0.18), inks.WHITE, inks.INK, 0.03, sharp=True),
        Shape(filled, inks.INK),
        Label(told, left + length / 2, y + 0.6, 0.42, inks.FADED, anchor="middle"),
        Shape(
            line([(x, y - 0.45), (x + 0.32, y + 0.6), (x, y + 0.35)]) + "Z",
            inks.WHITE,
            inks.INK,
            0.03,
        ),
        Shape(
            line([(x, y - 0.45), (x - 0.32, y + 0.6), (x, y + 0.35)]) + "Z",
            inks.INK,
            inks.INK,
            0.03,
        ),
        Label("N", x, y - 0.58, 0.5, inks.INK, True, "middle"),
    ]


def _caption_lines(caption: str, width: float) -> Iterator[str]:
    lines = list(islice(wrapped(caption, _TEXT, width), _MOST_CAPTION_LINES + 1))
    yield from lines[: _MOST_CAPTION_LINES - 1]
    if last := " ".join(lines[_MOST_CAPTION_LINES - 1 :]):
        yield shortened(last, _TEXT, width)


def _rule(y: float, length: float) -> Shape:
    return Shape(line([(_MARGIN, y), (_MARGIN + length, y)]), None, inks.FADED, 0.03)


def _add_key(marks: list[Mark], key: Sequence[KeyLine], top: float, width: float) -> float:
    """Set the key in columns, and return where it ends."""
    meanings = [shortened(entry.meaning, _TEXT, 7.2) for entry in key]
    lengths = [text_width(meaning, _TEXT) + 1.6 for meaning in meanings]
    # It has as few rows as will fit, with each column as wide as its own longest line.
    for rows in range(1, len(key) + 1):
        columns = [max(lengths[at : at + rows]) for at in range(0, len(key), rows)]
        if sum(columns) <= width:
            break
    gap = min(_MOST_KEY_GAP, (width - sum(columns)) / len(columns))
    lefts = list(accumulate((column + gap for column in columns), initial=float(_MARGIN)))
    for index, (entry, meaning) in enumerate(zip(key, meanings, strict=True)):
        x, y = lefts[index // rows], top + index % rows * _KEY_ROW
        marks.append(Stamp(entry.figure, x + 0.42, y, scale=0.84))
        marks.append(Label(meaning, x + 1.1, y + 0.18, _TEXT, inks.INK))
    return top + (rows - 1) * _KEY_ROW + 0.7
