"""Setting a book's entries as lines of type, and running them into columns. Lengths are points."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from roomwright.book.outline import Clause, Entry, Paragraph
from roomwright.draw import inks
from roomwright.draw.lettering import one_line, shortened, text_width, wrapped
from roomwright.draw.scene import Label, Mark, Shape, line, pill

_LEADING = 1.22
# A number stays with the word before it: "room 4", "to 12".
_WORD = re.compile(r"\S+(?: \d\S*)?")


class Line(NamedTuple):
    """A line of type, with its top left corner at (0, 0)."""

    height: float
    marks: list[Mark]
    space: float = 0
    """Left above it, except at the head of a column."""
    anchor: str = ""
    see: str | None = None


class Column(NamedTuple):
    """A space for lines on a page, which are counted from 0."""

    page: int
    x: float
    top: float
    bottom: float


class Placed(NamedTuple):
    page: int
    x: float
    y: float
    line: Line


Block = list[Line]
"""Lines that are kept in one column if they can be."""


def set_entry(entry: Entry, width: float, size: float, pages: Mapping[str, int]) -> Block:
    """Its heading and its paragraphs. `pages` has the page of each anchor."""
    body = (each for part in entry.paragraphs for each in set_paragraph(part, width, size, pages))
    return [*_heading(entry, width, size), *body]


def set_paragraph(
    paragraph: Paragraph, width: float, size: float, pages: Mapping[str, int]
) -> Iterator[Line]:
    """Its lines. Those after a bold lead hang, so that the eye can run down the leads."""
    hang = size * 0.8 * bool(paragraph[0].lead)
    runs: list[tuple[float, bool, list[str]]] = []
    x, see, space = 0.0, None, size * 0.12
    gap = text_width(" ", size)
    for clause in paragraph:
        words = list(_words(clause, width - hang, size, pages))
        whole = sum(length + gap for _, _, length in words) - gap
        for index, (word, bold, length) in enumerate(words):
            # A clause that one line can hold is not broken, so each exit is read at a glance.
            starts_afresh = index == 0 and x + whole > width and whole <= width
            if runs and (x + length > width or starts_afresh):
                yield _line(runs, size, space, see)
                runs, x, see, space = [], hang * (index > 0), None, 0
            if not runs or runs[-1][1] != bold:
                runs.append((x, bold, []))
            runs[-1][2].append(word)
            x, see = x + length + gap, see or clause.see
    if runs:
        yield _line(runs, size, space, see)


def flow(blocks: Sequence[Block], columns: Iterator[Column], tallest: float) -> list[Placed] | None:
    """Each line in its place, or None if the columns run out.

    A block that is taller than `tallest` may be broken between any two lines.
    """
    placed: list[Placed] = []
    column, y = Column(0, 0, 0, 0), 0.0
    for block in blocks:
        needed = height_of(block)
        for index, each in enumerate(block):
            is_whole = index == 0 and needed <= tallest
            # A heading is never left alone at the foot of a column.
            room = needed if is_whole else height_of(block[:3]) if index == 0 else each.height
            y += each.space
            while y + room > column.bottom:
                if (after := next(columns, None)) is None:
                    return None
                column, y = after, after.top
            placed.append(Placed(column.page, column.x, y, each))
            y += each.height
    return placed


def height_of(lines: Sequence[Line]) -> float:
    """How much of a column they take."""
    return sum(each.height + each.space for each in lines)


def _words(
    clause: Clause, most: float, size: float, pages: Mapping[str, int]
) -> Iterator[tuple[str, bool, float]]:
    """Each word, whether it is bold, and its length. One too long for a line comes in pieces."""
    lead, text, see = clause
    if see and see in pages:
        text = f"{text.removesuffix('.')} (page {pages[see]})."
    for part, bold in ((lead, True), (text, False)):
        for word in _WORD.findall(one_line(part)):
            is_long = _width(word, bold) * size > most
            for piece in wrapped(word, size, most, bold) if is_long else (word,):
                yield piece, bold, _width(piece, bold) * size


@lru_cache(maxsize=8192)
def _width(word: str, bold: bool) -> float:
    return text_width(word, 1, bold)


def _line(
    runs: list[tuple[float, bool, list[str]]], size: float, space: float, see: str | None
) -> Line:
    marks: list[Mark] = [
        Label(" ".join(words), x, size * 0.9, size, inks.INK, bold) for x, bold, words in runs
    ]
    return Line(size * _LEADING, marks, space, see=see)


def _heading(entry: Entry, width: float, size: float) -> Iterator[Line]:
    """The number in its ring, the heading, and the facts beside it if there is room."""
    marks: list[Mark] = []
    x, base, large, small = 0.0, size * 1.08, size * 1.08, size * 0.9
    if entry.number:
        numeral, radius = shortened(entry.number, size, width / 3, bold=True), size * 0.68
        reach = max(0, text_width(numeral, size * 0.9, bold=True) / 2 - radius * 0.72)
        middle = radius + reach
        marks.append(Shape(pill(middle, base - size * 0.34, radius, reach), inks.INK))
        marks.append(
            Label(numeral, middle, base - size * 0.04, size * 0.9, inks.WHITE, True, "middle")
        )
        x = 2 * middle + size * 0.4
    else:
        marks.append(Shape(line([(0, -size * 0.1), (width, -size * 0.1)]), None, inks.FADED, 0.5))
    *above, last = list(wrapped(entry.heading, large, width - x, bold=True)) or [""]
    lines = [[Label(text, x, base, large, inks.INK, bold=True)] for text in (*above, last)]
    end = x + text_width(last, large, bold=True) + size * 0.6
    if end + text_width(entry.facts, small) <= width:
        lines[-1].append(Label(entry.facts, end, base, small, inks.FADED))
    else:
        lines += (
            [Label(t, x, size * 0.8, small, inks.FADED)]
            for t in wrapped(entry.facts, small, width - x)
        )
    yield Line(size * 1.48, [*marks, *lines[0]], size * 0.65, entry.anchor)
    yield from (Line(size * 1.15, [*labels]) for labels in lines[1:])
