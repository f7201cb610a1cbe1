"""PDF for the table: the numbered map, the key to its rooms, and perhaps a map to play on."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from roomwright.draw import inks
from roomwright.draw.cutting import Cutter
from roomwright.draw.frame import framed
from roomwright.draw.inked import InkedMap, title_of
from roomwright.draw.lettering import shortened, text_width, wrapped
from roomwright.draw.looks import lock_colours
from roomwright.draw.pages import Page, pdf_bytes
from roomwright.draw.room_key import Section, sections
from roomwright.draw.scene import Group, Label, Mark, Picture, Shape, box, line, pill
from roomwright.errors import BadInput
from roomwright.formats.writing import Options
from roomwright.sheet import Sheet
from roomwright.sheet.tiles import ROCK

_INCH = 72
_PAPERS = {"a4": (595.276, 841.89), "letter": (612.0, 792.0)}
_MARGIN = 42
# The squares on one page of a battle map: what both papers hold inside a printer's margins.
_ACROSS, _DOWN = 7, 10
_MOST_TILES = 1_000
_TEXT, _LEADING, _INDENT, _GUTTER = 10, 13, 26, 24
_LEAST_POINTS = 10
"""The smallest square on which a room's label can be read at its usual size."""
_FINE_PRINT = 32
"""A scale, in pixels a square, that keeps all detail."""


class _Paper(NamedTuple):
    width: float
    height: float


def write(sheet: Sheet, stem: str, options: Options) -> dict[str, bytes]:
    """The map on one page, then the key unless it is the players' copy, then the battle map."""
    paper = _Paper(*_PAPERS[options.paper or "a4"])
    tiles = _tiles(sheet) if options.tile_pages else []
    inked = InkedMap(sheet, _FINE_PRINT)
    picture = inked.whole(labelled=False)
    if options.player:
        pages = [_map_page(picture, paper)]
    else:
        # The numbers are what ties the map to its key, so they must be legible on paper.
        _, points = _fit(picture, paper)
        enlarged = 1 if points >= _LEAST_POINTS else min(1.4 * _LEAST_POINTS / points, 4)
        pages = [_map_page(inked.whole(enlarged=enlarged), paper), *_key_pages(sheet, paper)]
    if tiles:
        marks = [*inked.marks, *(mark for tile in tiles for mark in _tile_outline(sheet, *tile))]
        guide = inked.bare()._replace(marks=marks)
        pages.append(_map_page(framed(guide, "How the pages that follow fit together", []), paper))
        pages += _tile_pages(sheet, tiles, paper)
    return {f"{stem}.pdf": pdf_bytes(pages, title_of(sheet))}


def _fit(picture: Picture, paper: _Paper) -> tuple[_Paper, float]:
    """The paper turned to suit a picture, and the points a square at which the picture fills it."""
    width, height = paper[::-1] if picture.width > picture.height else paper
    scale = min((width - 24) / picture.width, (height - 24) / picture.height, _INCH / 2)
    return _Paper(width, height), scale


def _map_page(picture: Picture, paper: _Paper) -> Page:
    (width, height), scale = _fit(picture, paper)
    x, y = (width - picture.width * scale) / 2, (height - picture.height * scale) / 2
    return Page(width, height, [Group(picture.marks, x, y, scale)])


def _key_pages(sheet: Sheet, paper: _Paper) -> list[Page]:
    width = (paper.width - 2 * _MARGIN - _GUTTER) / 2
    top, bottom = _MARGIN + 44, paper.height - _MARGIN
    pages: list[Page] = []
    column, y = 1, bottom
    for section in sections(sheet):
        rows = list(_rows(section, width))
        for index, row in enumerate(rows):
            # An entry that fits in a column is kept whole.
            whole = index == 0 and len(rows) * _LEADING < bottom - top
            if y + (len(rows) if whole else 1) * _LEADING > bottom:
                column, y = 1 - column, top
                if column == 0:
                    pages.append(_key_page(sheet, paper, len(pages) + 2))
            pages[-1].marks.append(Group(row, _MARGIN + column * (width + _GUTTER), y))
            y += _LEADING
        y += _LEADING * 0.8
    return pages


def _key_page(sheet: Sheet, paper: _Paper, number: int) -> Page:
    right = paper.width - _MARGIN
    title = shortened(title_of(sheet), 16, right - _MARGIN - 130, bold=True)
    marks: list[Mark] = [
        Label(f"{title}: key to the rooms", _MARGIN, _MARGIN + 12, 16, inks.INK, bold=True),
        Shape(line([(_MARGIN, _MARGIN + 21), (right, _MARGIN + 21)]), None, inks.FADED, 0.6),
        Label(str(number), paper.width / 2, paper.height - 26, 9, inks.FADED, anchor="middle"),
    ]
    return Page(*paper, marks)


def _rows(section: Section, width: float) -> Iterator[list[Mark]]:
    """An entry's lines, each on a baseline at 0."""
    badge: list[Mark] = []
    if section.room is not None:
        numeral = shortened(str(section.room.id), 6, 19, bold=True)
        size = min(10, 15 / max(1, text_width(numeral, 1, bold=True)))
        tint = {"rules": inks.WHITE, "pinned": inks.PINNED}.get(section.room.source, inks.AMBER)
        badge.append(Shape(pill(9.5, -2, 9.5), tint, inks.INK, 0.8))
        badge.append(Label(numeral, 9.5, -2 + size * 0.33, size, inks.INK, True, "middle"))
    for text in wrapped(section.heading.strip() or "Room", 11, width - _INDENT, bold=True):
        yield [*badge, Label(text, _INDENT, 0, 11, inks.INK, bold=True)]
        badge = []
    for text in wrapped(section.facts, 9, width - _INDENT):
        yield [Label(text, _INDENT, 0, 9, inks.FADED)]
    for paragraph in section.paragraphs:
        for text in wrapped(paragraph, _TEXT, width - _INDENT):
            yield [Label(text, _INDENT, 0, _TEXT, inks.INK)]


def _tiles(sheet: Sheet) -> list[tuple[int, int]]:
    """The column and row of each page of the battle map that has something on it."""
    tiles = [
        (column, row)
        for row in range(math.ceil(sheet.height / _DOWN))
        for column in range(math.ceil(sheet.width / _ACROSS))
        if any(
            squares[column * _ACROSS : (column + 1) * _ACROSS].strip(ROCK)
            for squares in sheet.squares[row * _DOWN : (row + 1) * _DOWN]
        )
    ]
    if len(tiles) > _MOST_TILES:
        raise BadInput(
            f"At one inch a square this map takes {len(tiles):,} pages, and the limit is "
            f"{_MOST_TILES:,}. Leave out --tile-pages, or grow the floor with --split."
        )
    return tiles


def _tile_name(column: int, row: int) -> str:
    letters = ""
    while column >= 0:
        letters, column = chr(ord("A") + column % 26) + letters, column // 26 - 1
    return f"{letters}{row + 1}"


def _tile_outline(sheet: Sheet, column: int, row: int) -> Iterator[Mark]:
    x, y = column * _ACROSS, row * _DOWN
    across, down = min(_ACROSS, sheet.width - x), min(_DOWN, sheet.height - y)
    yield Shape(box(x, y, across, down), None, inks.SHORE, 0.07, sharp=True)
    yield Shape(pill(x + 0.95, y + 0.65, 0.45, 0.3), inks.SHORE)
    yield Label(_tile_name(column, row), x + 0.95, y + 0.85, 0.6, inks.WHITE, True, "middle")


def _tile_pages(sheet: Sheet, tiles: list[tuple[int, int]], paper: _Paper) -> Iterator[Page]:
    """Each page is drawn from its own part of the sheet, which keeps the file small."""
    cutter, colours, present = Cutter(sheet), lock_colours(sheet), set(tiles)
    left, top = (paper.width - _ACROSS * _INCH) / 2, (paper.height - _DOWN * _INCH) / 2 - 6
    title = shortened(title_of(sheet), 9, 170)
    for column, row in tiles:
        x, y = column * _ACROSS, row * _DOWN
        part, corner = cutter.part(x, y, _ACROSS, _DOWN)
        drawing = Group(InkedMap(part, _FINE_PRINT, colours).marks, corner.x - x, corner.y - y)
        edge = box(0, 0, _ACROSS, _DOWN)
        sides = {"left": (-1, 0), "above": (0, -1), "right": (1, 0), "below": (0, 1)}
        joins = [
            f"{_tile_name(column + dx, row + dy)} {side}"
            for side, (dx, dy) in sides.items()
            if (column + dx, row + dy) in present
        ]
        footer = " · ".join([title, "print at 100%", *joins])
        base = top + _DOWN * _INCH + 15
        marks: list[Mark] = [
            Group([drawing], left, top, _INCH, clip=edge),
            Group([Shape(edge, None, inks.FADED, 0.006, sharp=True)], left, top, _INCH),
            Label(_tile_name(column, row), left, base, 11, inks.INK, bold=True),
            Label(footer, left + 36, base, 9, inks.FADED),
        ]
        yield Page(*paper, marks)
