"""The formats that are plain rows: the sheet file, text, CSV, digits and the board."""

import json

from roomwright.draw.terminal import map_text
from roomwright.formats.writing import Options
from roomwright.sheet import Room, Sheet
from roomwright.sheet.codec import sheet_text
from roomwright.sheet.parts import Fields
from roomwright.sheet.tiles import ROCK


def sheet_file(sheet: Sheet, stem: str, options: Options) -> dict[str, bytes]:
    """The one format that loses nothing."""
    return {f"{stem}.json": sheet_text(sheet).encode()}


def txt(sheet: Sheet, stem: str, options: Options) -> dict[str, bytes]:
    """The terminal's map, with no colour and every row of one length."""
    width = sheet.width
    rows = map_text(sheet).split("\n") if sheet.squares else []
    return {f"{stem}.txt": _lines([row.ljust(width) for row in rows])}


def csv(sheet: Sheet, stem: str, options: Options) -> dict[str, bytes]:
    """The numbers that a room is read from. It holds no text that could be taken for a formula."""
    return {f"{stem}.csv": _lines([",".join(row) for row in _numbers(sheet)])}


def digits(sheet: Sheet, stem: str, options: Options) -> dict[str, bytes]:
    """1 for an open square and a blank for any other, with spaces between."""
    blank = str.maketrans("02", "  ")
    return {f"{stem}.txt": _lines([" ".join(row.translate(blank)) for row in _numbers(sheet)])}


def board(sheet: Sheet, stem: str, options: Options) -> dict[str, bytes]:
    """Plain JSON for a game that wants only the grid and the rooms."""
    grid = [list(map(int, row)) for row in _numbers(sheet)]

    def listed(items: list[list[int]] | list[Fields]) -> str:
        lines = ",".join(f"\n    {json.dumps(item, separators=(',', ':'))}" for item in items)
        return f"[{lines}\n  ]" if items else "[]"

    rooms = [_board_room(room, grid) for room in sheet.rooms]
    text = (
        f'{{\n  "width": {sheet.width},\n  "height": {sheet.height},\n'
        f'  "board": {listed(grid)},\n  "rooms": {listed(rooms)}\n}}\n'
    )
    return {f"{stem}.json": text.encode()}


def _board_room(room: Room, grid: list[list[int]]) -> Fields:
    layout = [[0] * room.width for _ in range(room.height)]
    squares = list(room.squares())
    for x, y in squares:
        layout[y - room.y][x - room.x] = grid[y][x]
    # Games put the player on a room's centre, so it is the open square nearest to the middle.
    middle_x, middle_y = room.x + room.width // 2, room.y + room.height // 2
    centre = min(
        ((x, y) for x, y in squares if grid[y][x] == 1),
        key=lambda at: (at[0] - middle_x) ** 2 + (at[1] - middle_y) ** 2,
        default=(middle_x, middle_y),
    )
    return {
        "x": room.x,
        "y": room.y,
        "x2": room.x + room.width - 1,
        "y2": room.y + room.height - 1,
        "width": room.width,
        "height": room.height,
        "centre": {"x": centre[0], "y": centre[1]},
        "layout": layout,
    }


def _numbers(sheet: Sheet) -> list[str]:
    """Rows of 0 for rock, 1 for an open square and 2 for whatever else is drawn."""
    table = dict.fromkeys(map(ord, set().union(*sheet.squares)), "2")
    table |= dict.fromkeys(map(ord, sheet.open_tiles), "1") | {ord(ROCK): "0"}
    width = sheet.width
    return [row.ljust(width).translate(table) for row in sheet.squares]


def _lines(rows: list[str]) -> bytes:
    return "".join(f"{row}\n" for row in rows).encode()
