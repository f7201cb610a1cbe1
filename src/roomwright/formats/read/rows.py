"""Grids as lists: JSON files, and the rows that `roomwright.room` is given."""

from dataclasses import replace
from functools import partial
from typing import Any

from roomwright.formats.legends import PLAIN, Legend, Meaning
from roomwright.formats.legends.legend import fold
from roomwright.formats.legends.names import of_area
from roomwright.formats.notices import quoted
from roomwright.formats.read.canvas import Canvas
from roomwright.formats.read.cells import (
    cell_meaning,
    glyph_meaning,
    unknown_cell,
    unknown_glyph,
)
from roomwright.formats.read.json_rooms import (
    GRID_KEYS,
    grid_key,
    grids_of,
    has_grids,
    rooms_in,
    rooms_within,
)
from roomwright.formats.read.levels import Level, gather
from roomwright.formats.read.settings import settings_among
from roomwright.formats.source import Source
from roomwright.sheet import Sheet, Thing
from roomwright.sheet.tiles import FLOOR, WALL
from roomwright.sheet.validation import brief

_WANTED = "Give a list of rows, such as [[0, 1, 0], [1, 1, 1]]."


def read(source: Source, legend: Legend | None) -> list[Level]:
    """One grid, or a list or an object of several."""
    rooms = rooms_in(source, source.json)
    legend = legend or PLAIN
    if len(rooms) == 1:
        return gather(source, [(source.stem, partial(_sheet, source, rooms[0][1], legend, ""))])
    makers = (
        (f"{source.stem}-{label}", partial(_sheet, source, room, legend, f"room {label}, "))
        for label, room in rooms
    )
    return gather(source, makers)


def _sheet(source: Source, room: Any, legend: Legend, place: str) -> Sheet:
    if not isinstance(room, dict):
        return paint_rows(source, room, legend, place).sheet()
    if not has_grids(room) and len(inner := list(rooms_within(room))) == 1:
        room = room | inner[0]
        legend = _with_own_glyphs(legend, room)
    layers = room["layers"] if isinstance(room.get("layers"), dict) else room
    key, grids = grid_key(layers), grids_of(layers)
    if key:
        canvas = paint_rows(source, layers[key], legend, place)
        grids.pop(key, None)
    else:
        canvas = _bare_canvas(source, grids, legend, place)
        # Floor is often drawn under the walls too, and an object's keys are in no set order.
        grids = dict(sorted(grids.items(), key=lambda grid: _height_of(legend.layer(grid[0]))))
    for name, rows in grids.items():
        _overlay(canvas, name, rows, place)
    if grids and not any(WALL in row for row in canvas.rows):
        canvas.notices.append(
            f"No square is wall. The grids are {quoted(filter(None, (key, *grids)))}. "
            "Name one walls, or list yours in a legend."
        )
    canvas.settings = settings_among(room.items(), "A field of the room", canvas.notices)
    note = room.get("note") or room.get("kind")
    if isinstance(note, str):
        canvas.caption(note)
    return canvas.sheet()


def _with_own_glyphs(legend: Legend, room: dict[str, Any]) -> Legend:
    """A room may name its glyphs, as `"terrain": {"|": "t_wall"}`. The legend has the last word."""
    glyphs = {}
    named = {table: _glyph_names(room.get(table)) for table in ("terrain", "legend", "furniture")}
    ground = {" ": fill} if isinstance(fill := room.get("fill_ter"), str) else {}
    for glyph, name in (ground | named["terrain"] | named["legend"]).items():
        if meaning := legend.named(name):
            glyphs[glyph] = meaning
    for glyph, name in named["furniture"].items():
        under = glyphs.get(glyph, Meaning(FLOOR))
        glyphs[glyph] = under._replace(thing=under.thing or Thing("prop", 0, 0, name))
    return replace(legend, glyphs=glyphs | legend.glyphs)


def _glyph_names(table: Any) -> dict[str, str]:
    entries = table.items() if isinstance(table, dict) else ()
    return {glyph: name for glyph, name in entries if len(glyph) == 1 and isinstance(name, str)}


def _bare_canvas(source: Source, grids: dict[str, list[Any]], legend: Legend, place: str) -> Canvas:
    """The ground of a room that is only layers: floor, unless one of them says where that is."""
    tiles = [meaning.tile for name in grids if (meaning := legend.layer(name)) and meaning.tile]
    if not tiles:
        source.refuse(f"{place}no rows were found. Put them under one of {', '.join(GRID_KEYS)}.")
    width = max(len(row) for rows in grids.values() for row in rows if isinstance(row, list))
    canvas = Canvas(source, width, max(map(len, grids.values())), legend)
    for y in range(0 if FLOOR in tiles else canvas.height):
        canvas.paint_row(y, [Meaning(FLOOR)] * width)
    return canvas


def _height_of(meaning: Meaning | None) -> int:
    """A layer's place in the pile: floor, then water and pits, then walls, then things."""
    return {FLOOR: 0, WALL: 2, None: 3}.get(meaning.tile if meaning else None, 1)


def _overlay(canvas: Canvas, name: str, rows: list[Any], place: str) -> None:
    """A further grid, such as `monsters`, in which every number but 0 is one of its kind."""
    meaning, usual = canvas.legend.layer(name), of_area(name)
    if meaning and fold(name) not in canvas.legend.layers and not usual.is_sure:
        # A grid such as floor_variants covers the walls too, and a list of places is no grid.
        fits = [len(row) for row in rows if isinstance(row, list)] == [canvas.width] * canvas.height
        if usual.meaning == "floor" or not fits:
            meaning = None
        else:
            canvas.notices.append(f"The grid {name!r} is read as {usual.meaning}, by its name.")
    if meaning is None:
        canvas.notices.append(
            f"The grid {name!r} was left out. To read it, list it under [layers] in a legend."
        )
        return
    for y, row in enumerate(rows):
        if not isinstance(row, list) or len(row) > canvas.width or y >= canvas.height:
            canvas.source.refuse(
                f"{place}row {y + 1} of {name!r} does not fit the room. Give its grids one size."
            )
        for x, cell in enumerate(row):
            if cell:
                canvas.paint(x, y, meaning)
                if meaning.thing and not meaning.thing.name:
                    canvas.things[-1].name = f"{meaning.thing.type} {brief(cell)}"


def paint_rows(source: Source, rows: Any, legend: Legend, place: str = "") -> Canvas:
    """Rows, each a string of glyphs or a list of cells."""
    if not isinstance(rows, list) or not rows:
        source.refuse(f"{place}the room is {brief(rows)}. {_WANTED}")
    for y, row in enumerate(rows):
        if not isinstance(row, list | str):
            source.refuse(f"{place}row {y + 1} is {brief(row)}, not a row of squares. {_WANTED}")
    if not any(rows):
        source.refuse(f"{place}every row is empty. {_WANTED}")
    canvas = Canvas(source, max(map(len, rows)), len(rows), legend)
    known: dict[Any, Meaning] = {}
    for y, row in enumerate(rows):
        is_drawing = isinstance(row, str) and not row.replace(" ", "").isdigit()
        meanings = []
        for x, cell in enumerate(row):
            plain = not is_drawing and isinstance(cell, int | str)
            meaning = known.get(cell) if plain else None
            meaning = meaning or (glyph_meaning if is_drawing else cell_meaning)(cell, legend)
            if meaning is None:
                problem = (unknown_glyph if is_drawing else unknown_cell)(cell, legend, rows)
                source.refuse(f"{place}row {y + 1}, column {x + 1}: {problem}")
            if plain:
                known[cell] = meaning
            meanings.append(meaning)
        canvas.paint_row(y, meanings)
    return canvas
