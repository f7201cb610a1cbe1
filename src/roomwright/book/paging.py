"""A book as pages: a small floor on one, and a larger as its map and then its key."""

from collections.abc import Iterator, Mapping
from itertools import chain, count, islice
from typing import NamedTuple

from roomwright.book.charts import Chart, charts_of, located
from roomwright.book.outline import Book, Chapter, Clause
from roomwright.book.typesetting import (
    Block,
    Column,
    Line,
    Placed,
    flow,
    height_of,
    set_entry,
    set_paragraph,
)
from roomwright.draw import inks
from roomwright.draw.lettering import shortened, text_width, wrapped
from roomwright.draw.pages import Jump, Page
from roomwright.draw.scene import Group, Label, Mark, Shape, line

_MARGIN, _FOOT, _GUTTER = 30, 36, 13
_TEXT = 9
_ONE_PAGE_SIZES = ((9, 11, 200), (8.5, 9.5, 200), (8, 8, 200), (7.5, 6.5, 200))
"""What to try for a one-page floor: a size of type, the smallest square that is worth keeping it
for, and the tallest entry that is kept in one column."""
_TIGHTEST = (7.5, 5.5, 50)
_MOST_ROOMS_SET_TIGHTEST = 8
_MOST_ON_ONE_PAGE = 24
_LEAST_UPRIGHT_SQUARE = 6.5
_LEAST_SHARED_SQUARE = 7
_LEAST_COLUMN = 90
_MOST_STORY = 130
"""The tallest story that stands over its map. A longer one opens the key."""
_MOST_THUMBNAILS = 5


class Paper(NamedTuple):
    """The size of a page, in points."""

    width: float
    height: float

    @property
    def inner(self) -> float:
        return self.width - 2 * _MARGIN

    @property
    def bottom(self) -> float:
        return self.height - _FOOT

    def column_width(self, columns: int) -> float:
        return (self.inner - (columns - 1) * _GUTTER) / columns

    def left_of(self, column: int, columns: int) -> float:
        return _MARGIN + column * (self.column_width(columns) + _GUTTER)


class _Plate(NamedTuple):
    """A chart in its place."""

    page: int
    chart: Chart
    x: float
    y: float
    width: float
    scale: float


class _Spread(NamedTuple):
    """The pages of a chapter, laid out but not yet drawn."""

    papers: list[Paper]
    lines: list[Placed]
    plates: list[_Plate]
    width: float
    """Of a column."""
    footer: str = ""
    bookmark: str = ""


def pages_of(book: Book, paper: Paper) -> Iterator[Page]:
    """Every page. Several maps get a table of contents, and refer to each other by page."""
    space = paper.inner, paper.bottom - _MARGIN - _MOST_STORY
    charts = [charts_of(chapter, *space) for chapter in book.chapters]
    has_contents = len(book.chapters) > 1 and book.chapters[0].is_keyed
    numbers: dict[str, int] = {}
    # Page numbers in the text can move the pages, so this runs until it settles.
    for _ in range(4):
        spreads = [_contents(book, charts, paper, numbers)] if has_contents else []
        for chapter, own in zip(book.chapters, charts, strict=True):
            spread = _one_page(chapter, own, paper, numbers) or _pages(chapter, own, paper, numbers)
            footer = " · ".join(dict.fromkeys(filter(None, (book.title, chapter.heading))))
            spreads.append(spread._replace(footer=footer, bookmark=chapter.heading))
        before, numbers = numbers, _page_numbers(spreads)
        if before == numbers or not has_contents:
            break
    total, number = sum(len(spread.papers) for spread in spreads), count(1)
    for spread in spreads:
        for page in _drawn(spread):
            if total > 1:
                page.marks.extend(_footer(page, spread.footer, next(number)))
            yield page


def _one_page(
    chapter: Chapter, charts: list[Chart], paper: Paper, numbers: Mapping[str, int]
) -> _Spread | None:
    """The map in the top right of three columns, at the largest scale that leaves the key room."""
    if len(charts) > 1 or not 0 < len(chapter.entries) <= _MOST_ON_ONE_PAGE:
        return None
    (chart,), width = charts, paper.column_width(3)
    head, story, top = _head(chapter, paper, numbers)
    is_small = len(chapter.sheet.rooms) <= _MOST_ROOMS_SET_TIGHTEST
    for size, least, tallest in (*_ONE_PAGE_SIZES, *[_TIGHTEST] * is_small):
        blocks = [*story, *(set_entry(each, width, size, numbers) for each in chapter.entries)]
        for plate in _plates(chart, paper, top, 3, least):
            if lines := flow(blocks, iter(_columns_round(plate, paper, 3)), tallest):
                return _Spread([paper], head + lines, [plate], width)
    return None


def _plates(chart: Chart, paper: Paper, top: float, columns: int, least: float) -> list[_Plate]:
    """Places for a map, over all the columns or all but the first. The largest come first."""
    plates = []
    for x in (paper.left_of(1, columns), _MARGIN):
        width = paper.width - _MARGIN - x
        scale = chart.scale_for(width, paper.bottom - top)
        while scale >= least:
            plates.append(_Plate(0, chart, x, top, width, scale))
            scale -= 0.5
    return sorted(plates, key=lambda plate: -plate.scale)


def _columns_round(plate: _Plate, paper: Paper, columns: int) -> list[Column]:
    """What a map leaves of its page."""
    below = plate.y + plate.chart.height_at(plate.width, plate.scale) + 8
    lefts = (paper.left_of(index, columns) for index in range(columns))
    spaces = (Column(0, x, plate.y if x < plate.x else below, paper.bottom) for x in lefts)
    return [space for space in spaces if space.bottom - space.top > _LEAST_COLUMN]


def _pages(
    chapter: Chapter, charts: list[Chart], paper: Paper, numbers: Mapping[str, int]
) -> _Spread:
    """The map as large as a page allows, and the key in two columns after it."""

    def opening(paper: Paper) -> tuple[Paper, list[Placed], list[Block], _Plate]:
        head, story, top = _head(chapter, paper, numbers)
        scale = charts[0].scale_for(paper.inner, paper.bottom - top)
        return paper, head, story, _Plate(0, charts[0], _MARGIN, top, paper.inner, scale)

    first, lines, story, plate = opening(paper)
    turned = opening(Paper(paper.height, paper.width))
    if plate.scale < _LEAST_UPRIGHT_SQUARE and turned[-1].scale > 1.1 * plate.scale:
        first, lines, story, plate = turned
    papers, sections = [first], []
    for chart in charts[1:]:
        title = Line(0, [Label(f"Section {chart.name}", 0, 12, 13, inks.INK, bold=True)])
        lines.append(Placed(len(papers), _MARGIN, _MARGIN, title))
        scale = chart.scale_for(paper.inner, paper.bottom - _MARGIN - 22)
        sections.append(_Plate(len(papers), chart, _MARGIN, _MARGIN + 22, paper.inner, scale))
        papers.append(paper)

    width, entries = paper.column_width(2), list(located(chapter.entries, charts[0]))
    blocks = [*story, *(set_entry(entry, width, _TEXT, numbers) for entry in entries)]

    def key_round(plate: _Plate) -> tuple[_Plate, list[Placed]]:
        shared = _columns_round(plate, paper, 2) if papers == [paper] else []
        columns = chain(shared, _columns_from(len(papers), _MARGIN, paper, 2))
        return plate, flow(blocks, columns, paper.height / 3) or []

    # The map gives up some of its size, or stands in one column, if that saves a page.
    plates = [plate]
    if papers == [paper]:
        plates += _plates(charts[0], paper, plate.y, 2, _LEAST_SHARED_SQUARE)
    plate, key = min(map(key_round, plates), key=lambda tried: tried[1][-1].page if tried[1] else 0)
    lines += key
    papers += [paper] * (lines[-1].page + 1 - len(papers))
    return _Spread(papers, lines, [plate, *sections], width)


def _contents(
    book: Book, charts: list[list[Chart]], paper: Paper, numbers: Mapping[str, int]
) -> _Spread:
    """The title, the story, and a line on each map, with a picture of it if they are few."""
    title = [
        Line(34, [Label(text, 0, 26, 28, inks.INK, bold=True)])
        for text in islice(wrapped(book.title, 28, paper.inner, bold=True), 3)
    ]
    story = list(set_paragraph([Clause("", book.story)], paper.inner, 12.5, numbers))
    lines = _run_on([title, [_rule(paper.inner, 14)], story], paper, 1, 0, _MARGIN + 16)
    page, top = lines[-1].page, lines[-1].y + lines[-1].line.height + 18
    pitch = min(220, (paper.bottom - top) / len(book.chapters))
    is_pictured = len(book.chapters) <= _MOST_THUMBNAILS and pitch > _LEAST_COLUMN
    width = paper.inner * (0.5 if is_pictured else 1)
    blocks = []
    for chapter, (chart, *_) in zip(book.chapters, charts, strict=True):
        clauses = [
            Clause(f"{chapter.heading}.", ""),
            Clause("", f"{chapter.summary}.", chapter.anchor),
        ]
        block = list(set_paragraph(clauses, width, 11, numbers))
        if is_pictured:
            picture = chart.thumbnail(paper.inner - width - _GUTTER, pitch - 16)
            beside = Line(0, [Group([picture], width + _GUTTER)])
            told = set_paragraph([Clause("", chapter.story)], width, 10, numbers)
            block = [_rule(paper.inner, 12), beside, *block, Line(4, []), *told]
            block.append(Line(max(0, pitch - 1 - height_of(block)), []))
        blocks.append(block)
    lines += _run_on(blocks, paper, 1, page, top)
    return _Spread([paper] * (lines[-1].page + 1), lines, [], width, book.title, "Contents")


def _head(
    chapter: Chapter, paper: Paper, numbers: Mapping[str, int]
) -> tuple[list[Placed], list[Block], float]:
    """The lines over a map, a story that is too long to be among them, and where they end."""
    size = max(13, min(21, paper.inner / max(1, text_width(chapter.heading[:200], 1, bold=True))))
    title = shortened(chapter.heading, size, paper.inner + 0.1, bold=True)
    rows = [Line(24, [Label(title, 0, 17, size, inks.INK, bold=True)], anchor=chapter.anchor)]
    if caption := shortened(chapter.caption, 7.5, paper.inner):
        rows.append(Line(11, [Label(caption, 0, 6, 7.5, inks.FADED)]))
    told, put_off = [Clause("", chapter.story)], []
    story = list(set_paragraph(told, paper.inner, _TEXT + 1, numbers))
    if height_of(rows + story) > _MOST_STORY - 20:
        narrow = min(paper) / 3 - _MARGIN
        story, put_off = [], [list(set_paragraph(told, narrow, _TEXT, numbers))]
    lines = _run_on([[*rows, *story, _rule(paper.inner, 12)]], paper, 1, 0, _MARGIN - 4)
    return lines, put_off, lines[-1].y + lines[-1].line.height


def _rule(width: float, height: float) -> Line:
    rule = line([(0, height * 0.4), (width, height * 0.4)])
    return Line(height, [Shape(rule, None, inks.INK, 0.8, sharp=True)])


def _run_on(blocks: list[Block], paper: Paper, across: int, page: int, top: float) -> list[Placed]:
    """Lines from a place on a page, over as many more pages as they need."""
    return flow(blocks, _columns_from(page, top, paper, across), paper.height / 3) or []


def _columns_from(page: int, top: float, paper: Paper, across: int) -> Iterator[Column]:
    return (
        Column(each, paper.left_of(index, across), top if each == page else _MARGIN, paper.bottom)
        for each in count(page)
        for index in range(across)
    )


def _page_numbers(spreads: list[_Spread]) -> dict[str, int]:
    numbers: dict[str, int] = {}
    first = 1
    for spread in spreads:
        numbers |= {each.line.anchor: first + each.page for each in spread.lines}
        first += len(spread.papers)
    return numbers


def _drawn(spread: _Spread) -> list[Page]:
    pages = [Page(*paper, []) for paper in spread.papers]
    for number, x, y, each in spread.lines:
        pages[number].marks.append(Group(each.marks, x, y))
        if each.anchor:
            pages[number].anchors[each.anchor] = y
        if each.see:
            pages[number].jumps.append(Jump(x, y, spread.width, each.height, each.see))
    for number, chart, x, y, width, scale in spread.plates:
        pages[number].marks.append(Group(chart.picture(width, scale).marks, x, y))
    pages[0].bookmark = spread.bookmark
    return pages


def _footer(page: Page, text: str, number: int) -> list[Mark]:
    base, right = page.height - 20, page.width - _MARGIN
    return [
        Label(shortened(text, 7.5, right - _MARGIN - 40), _MARGIN, base, 7.5, inks.FADED),
        Label(str(number), right - text_width(str(number), 9), base, 9, inks.INK),
    ]
