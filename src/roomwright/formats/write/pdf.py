"""PDF for the table: the book, and perhaps a map to play on."""

import math
from collections.abc import Iterator

from roomwright.book.charts import grid_name
from roomwright.book.outline import Book, Chapter
from roomwright.book.paging import Paper, pages_of
from roomwright.draw import inks
from roomwright.draw.cutting import Cutter
from roomwright.draw.frame import framed
from roomwright.draw.inked import InkedMap
from roomwright.draw.lettering import shortened
from roomwright.draw.looks import lock_colours
from roomwright.draw.pages import Page, pdf_bytes
from roomwright.draw.scene import Group, Label, Mark, Shape, box, pill
from roomwright.errors import BadInput
from roomwright.formats.writing import Options
from roomwright.sheet import Sheet
from roomwright.sheet.tiles import ROCK

_INCH = 72
_PAPERS = {"a4": (595.276, 841.89), "letter": (612.0, 792.0)}
# The squares on one page of a battle map: what both papers hold inside a printer's margins.
_ACROSS, _DOWN = 7, 10
_MOST_TILES = 1_000
_FINE_PRINT = 32
"""A scale, in pixels a square, that keeps all detail."""


def write(book: Book, options: Options) -> bytes:
    """The book, and then the battle map of each of its sheets if that is asked for."""
    paper = Paper(*_PAPERS[options.paper or "a4"])
    tiled = [(each, _tiles(each.sheet)) for each in book.chapters if options.tile_pages]
    if (count := sum(len(tiles) for _, tiles in tiled)) > _MOST_TILES:
        raise BadInput(
            f"At one inch a square this takes {count:,} pages, and the limit is {_MOST_TILES:,}. "
            "Leave out --tile-pages, or grow with --split and print one sheet at a time."
        )
    pages = list(pages_of(book, paper))
    for chapter, tiles in tiled:
        if tiles:
            pages += [_guide_page(chapter, tiles, paper), *_tile_pages(chapter, tiles, paper)]
    return pdf_bytes(pages, book.title)


def _guide_page(chapter: Chapter, tiles: list[tuple[int, int]], paper: Paper) -> Page:
    inked = InkedMap(chapter.sheet, _FINE_PRINT)
    outlines = (mark for tile in tiles for mark in _tile_outline(chapter.sheet, *tile))
    guide = inked.bare()._replace(marks=[*inked.marks, *outlines], title=chapter.heading)
    picture = framed(guide, "How the pages that follow fit together", [])
    width, height = paper[::-1] if picture.width > picture.height else paper
    scale = min((width - 24) / picture.width, (height - 24) / picture.height, _INCH / 2)
    x, y = (width - picture.width * scale) / 2, (height - picture.height * scale) / 2
    return Page(width, height, [Group(picture.marks, x, y, scale)])


def _tiles(sheet: Sheet) -> list[tuple[int, int]]:
    """The column and row of each page of the battle map that has something on it."""
    return [
        (column, row)
        for row in range(math.ceil(sheet.height / _DOWN))
        for column in range(math.ceil(sheet.width / _ACROSS))
        if any(
            squares[column * _ACROSS : (column + 1) * _ACROSS].strip(ROCK)
            for squares in sheet.squares[row * _DOWN : (row + 1) * _DOWN]
        )
    ]


def _tile_outline(sheet: Sheet, column: int, row: int) -> Iterator[Mark]:
    x, y = column * _ACROSS, row * _DOWN
    across, down = min(_ACROSS, sheet.width - x), min(_DOWN, sheet.height - y)
    yield Shape(box(x, y, across, down), None, inks.SHORE, 0.07, sharp=True)
    yield Shape(pill(x + 0.95, y + 0.65, 0.45, 0.3), inks.SHORE)
    yield Label(grid_name(column, row), x + 0.95, y + 0.85, 0.6, inks.WHITE, True, "middle")


def _tile_pages(chapter: Chapter, tiles: list[tuple[int, int]], paper: Paper) -> Iterator[Page]:
    """Each page is drawn from its own part of the sheet, which keeps the file small."""
    sheet = chapter.sheet
    cutter, colours, present = Cutter(sheet), lock_colours(sheet), set(tiles)
    left, top = (paper.width - _ACROSS * _INCH) / 2, (paper.height - _DOWN * _INCH) / 2 - 6
    title = shortened(chapter.heading, 9, 170)
    for column, row in tiles:
        x, y = column * _ACROSS, row * _DOWN
        part, corner = cutter.part(x, y, _ACROSS, _DOWN)
        drawing = Group(InkedMap(part, _FINE_PRINT, colours).marks, corner.x - x, corner.y - y)
        edge = box(0, 0, _ACROSS, _DOWN)
        sides = {"left": (-1, 0), "above": (0, -1), "right": (1, 0), "below": (0, 1)}
        joins = [
            f"{grid_name(column + dx, row + dy)} {side}"
            for side, (dx, dy) in sides.items()
            if (column + dx, row + dy) in present
        ]
        footer = " · ".join([title, "print at 100%", *joins])
        base = top + _DOWN * _INCH + 15
        marks: list[Mark] = [
            Group([drawing], left, top, _INCH, clip=edge),
            Group([Shape(edge, None, inks.FADED, 0.006, sharp=True)], left, top, _INCH),
            Label(grid_name(column, row), left, base, 11, inks.INK, bold=True),
            Label(footer, left + 36, base, 9, inks.FADED),
        ]
        yield Page(*paper, marks)
