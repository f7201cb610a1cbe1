"""Maps typed as text or saved from a spreadsheet."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise

from roomwright.formats.legends import PLAIN, Legend, Meaning
from roomwright.formats.legends.legend import GLYPHS
from roomwright.formats.read.canvas import Canvas, check_size
from roomwright.formats.read.detection import refuse_source_code
from roomwright.formats.read.levels import Level, gather
from roomwright.formats.read.lines import Cells, Glyphs, style_of
from roomwright.formats.read.settings import setting_in, take_setting
from roomwright.formats.source import Source
from roomwright.sheet import Sheet
from roomwright.sheet.limits import MOST_LINES, MOST_ROOMS_ON_A_SHEET, MOST_SIDE, MOST_SQUARES
from roomwright.sheet.parts import Fields

# What word processors and web pages put in place of a space.
_SPACES = str.maketrans(dict.fromkeys("\u00a0\u2007\u202f", " "))
# A terminal's colour codes, Markdown's fences, and the Ctrl-Z that ends a DOS file.
_NOT_DRAWN = re.compile(r"\x1b\[[0-9;]{0,40}m|^```\w*$|\x1a\Z", re.MULTILINE)


@dataclass
class _Block:
    """Rows with no blank line between them, and the title above."""

    title: list[str] = field(default_factory=list)
    rows: list[tuple[int, Sequence[str]]] = field(default_factory=list)
    """The line number and the cells of each."""
    notices: list[str] = field(default_factory=list)
    settings: Fields = field(default_factory=dict)
    is_headed: bool = False
    """Whether a title, a setting or a ruled line stands above it, so that it starts a room."""

    @property
    def width(self) -> int:
        return max(len(cells) for _, cells in self.rows)


def read(source: Source, legend: Legend | None) -> list[Sheet]:
    """The whole file as one sheet, in which a blank line is a row of undrawn rock."""
    style, blocks = _blocks(source, legend or PLAIN)
    return [_sheet(source, style, blocks, source.stem)]


def read_apart(source: Source, legend: Legend | None) -> list[Level]:
    """A sheet for each room of the file, where blank lines part the rooms."""
    style, blocks = _blocks(source, legend or PLAIN)
    rooms = blocks[:1]
    for block in blocks[1:]:
        above = rooms[-1]
        gap = block.rows[0][0] - 1
        if block.is_headed:
            rooms.append(block)
        elif len(above.rows) == 1 or len(block.rows) == 1:
            # One row is no room, so the blank line is a mistake.
            above.rows += block.rows
            above.notices.append(f"Line {gap} is blank, and was passed over.")
        elif _is_one_room(style, above, block):
            source.refuse(
                f"line {gap} is blank, but the walls round it look like one room. "
                "Remove the line, or put a title above the second room."
            )
        else:
            rooms.append(block)
            if above.width == block.width and len(above.rows) != len(block.rows):
                block.notices.append(f"Line {gap} is blank, so this is read as a room of its own.")
    if len(rooms) > MOST_ROOMS_ON_A_SHEET:
        source.refuse(f"it holds over {MOST_ROOMS_ON_A_SHEET:,} maps, the limit. Split the file.")
    if len(rooms) == 1:
        return [_sheet(source, style, rooms, source.stem)]
    names = (f"{source.stem}-{number}" for number in range(1, len(rooms) + 1))
    makers = (partial(_sheet, source, style, [room], None) for room in rooms)
    return gather(source, zip(names, makers, strict=True))


def _blocks(source: Source, legend: Legend) -> tuple[Glyphs, list[_Block]]:
    lines = _lines(source)
    settings = {number: s for number, line in enumerate(lines, 1) if (s := setting_in(line))}
    style = style_of([line for n, line in enumerate(lines, 1) if n not in settings], legend)
    blocks = [_Block()]
    squares, last_gap = 0, 0
    for number, line in enumerate(lines, 1):
        block = blocks[-1]
        cells = style.split(line)
        if number in settings:
            if block.rows:
                blocks.append(_Block())
            _add_setting(blocks[-1], number, *settings[number], style.title(line))
        elif not cells or (not line.strip() and not _is_row(style, line, block)):
            if block.rows:
                blocks.append(_Block())
            elif blocks[1:] and blocks[-2].rows[-1][0] > last_gap:
                # Settings that touch the room above, and not the one below, are the upper room's.
                _take_heading(blocks[-2], block)
                blocks[-1] = _Block()
            last_gap = number
        elif not block.rows and (title := style.title(line)):
            block.title.append(title)
            block.is_headed = True
        else:
            check_size(source, len(cells), len(block.rows) + 1)
            block.rows.append((number, cells))
            squares += len(cells)
            if squares > MOST_SQUARES:
                source.refuse(f"it holds over {MOST_SQUARES:,} squares, the limit. Split the file.")
    below = _Block() if blocks[-1].rows else blocks.pop()
    if not blocks:
        source.refuse(
            "the file has no rows of squares. Draw a room with # for wall and . for floor"
            + (", or pass --legend if its letters are the squares." if below.title else ".")
        )
    _take_heading(blocks[-1], below)
    if all(len(block.rows) == 1 for block in blocks) and not any(b.is_headed for b in blocks[1:]):
        # Line ends converted twice leave a blank line after every row.
        blocks = [replace(blocks[0], rows=[block.rows[0] for block in blocks])]
    return style, _without_ruled_lines(blocks, lines, style.legend)


def _add_setting(block: _Block, number: int, name: str, value: str, title: str | None) -> None:
    block.is_headed = True
    if problem := take_setting(block.settings, name, value, f"Line {number}"):
        block.title.append(title or f"{name}: {value}")
        # "Once: a chapel." is a note by design, and "role: bos" is one by mistake.
        block.notices.append(f"{problem} The line is read as a note.")


def _take_heading(block: _Block, other: _Block) -> None:
    block.is_headed |= other.is_headed
    block.title += other.title
    block.notices += other.notices
    for name, value in other.settings.items():
        if problem := take_setting(block.settings, name, value, "The room"):
            block.notices.append(f"{problem} The first was kept.")


def _without_ruled_lines(blocks: list[_Block], lines: list[str], legend: Legend) -> list[_Block]:
    """Drop each line such as ----- that stands alone to part two rooms."""
    kept: list[_Block] = []
    for block, after in zip(blocks, [*blocks[1:], None], strict=True):
        number, cells = block.rows[0]
        marks = set(lines[number - 1]) - {" "}
        rooms = [b for b in (*kept[-1:], after) if b and len(b.rows) > 1]
        if len(block.rows) == 1 and rooms and not any(map(str.isalnum, marks)):
            is_strange = marks.isdisjoint(GLYPHS) and marks.isdisjoint(legend.glyphs)
            fits_neither = len(rooms) == 2 and all(len(cells) != room.width for room in rooms)
            if is_strange or (len(marks) == 1 and fits_neither and not block.is_headed):
                block.notices.append(f"Line {number} is taken as a ruled line, and left out.")
                _take_heading(after or kept[-1], block)
                (after or block).is_headed = True
                continue
        kept.append(block)
    return kept


def _lines(source: Source) -> list[str]:
    text = _NOT_DRAWN.sub("", source.text).translate(_SPACES)
    if text.count("\n") > MOST_LINES:
        source.refuse(f"the file has over {MOST_LINES:,} lines, the limit. Split it into parts.")
    refuse_source_code(source)
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if len(line) > 30 * MOST_SIDE:
            source.refuse(f"line {number} is over the limit of {MOST_SIDE:,} squares. Shorten it.")
    if re.fullmatch(r'"?sep=.?"?[,;\t]*', lines[0]):
        lines[0] = ""  # Excel's hint, which the rows themselves make needless.
    return lines


def _is_row(style: Glyphs, spaces: str, block: _Block) -> bool:
    """Whether a line of spaces belongs to the drawing, rather than parting two."""
    if isinstance(style, Cells):
        return False
    if " " in style.legend.glyphs and style.legend.glyphs[" "].tile != " ":
        return True
    return bool(block.rows) and len(spaces) == len(block.rows[-1][1])


def _is_one_room(style: Glyphs, above: _Block, below: _Block) -> bool:
    """Whether a blank line is likelier a mistake inside one room than the gap between two."""

    def is_shut(cells: Sequence[str]) -> bool:
        meanings = [style.meaning(cell) for cell in cells]
        return sum(m is not None and m.tile in (".", "~") for m in meanings) <= 1

    outer = is_shut(above.rows[0][1]) and is_shut(below.rows[-1][1])
    walled = any(style.meaning(cell) == Meaning("#") for cell in above.rows[0][1])
    return outer and walled and not is_shut(above.rows[-1][1]) and not is_shut(below.rows[0][1])


def _sheet(source: Source, style: Glyphs, blocks: list[_Block], name: str | None) -> Sheet:
    tops = [0]
    for above, block in pairwise(blocks):
        tops.append(tops[-1] + len(above.rows) + block.rows[0][0] - above.rows[-1][0] - 1)
    width, height = max(block.width for block in blocks), tops[-1] + len(blocks[-1].rows)
    canvas = Canvas(source, width, height, style.legend)
    known: dict[str, Meaning] = {}
    for top, block in zip(tops, blocks, strict=True):
        for y, (number, cells) in enumerate(block.rows, top):
            for cell in dict.fromkeys(cells):
                if cell not in known:
                    meaning = style.meaning(cell)
                    if meaning is None:
                        place = f"line {number}, {style.place} {cells.index(cell) + 1}"
                        drawing = (cells for _, cells in block.rows)
                        source.refuse(f"{place}: {style.unknown(cell, drawing)}")
                    known[cell] = meaning
            canvas.paint_row(y, map(known.__getitem__, cells))
        canvas.notices += block.notices
        if block.title:
            canvas.caption(" ".join(block.title), range(top, top + len(block.rows)))
    if all(block.settings in ({}, blocks[0].settings) for block in blocks):
        canvas.settings = blocks[0].settings
    else:
        canvas.notices.append(
            "The settings of its rooms were passed over, as the file is read as one drawing. "
            "`add` and --prefabs read each room by itself."
        )
    return canvas.sheet(name)
