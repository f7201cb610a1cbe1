"""Grids as lists: JSON files, and the rows that `roomwright.room` is given."""

from typing import Any

from roomwright.formats.legends import PLAIN, Legend, Meaning
from roomwright.formats.read.canvas import Canvas, gather
from roomwright.formats.read.cells import (
    cell_meaning,
    glyph_meaning,
    number_in,
    unknown_cell,
    unknown_glyph,
)
from roomwright.formats.source import Source
from roomwright.sheet import Sheet
from roomwright.sheet.validation import brief

# Where programs keep the grid of a room that is an object. `board` is our own export.
_GRID_KEYS = ("board", "tiles", "layout", "grid", "rows", "map", "cells")
_WANTED = "Give a list of rows, such as [[0, 1, 0], [1, 1, 1]]."


def read(source: Source, legend: Legend | None) -> list[Sheet]:
    """One grid, or a list or an object of several."""
    rooms = _rooms(source, source.json)
    legend = legend or PLAIN
    if len(rooms) == 1:
        return [_room(source, rooms[0][1], legend, "").sheet(source.stem)]
    sheets = (
        _room(source, room, legend, f"room {label}, ").sheet(f"{source.stem}-{label}")
        for label, room in rooms
    )
    return gather(source, sheets)


def _rooms(source: Source, content: Any) -> list[tuple[str, Any]]:
    if isinstance(content, dict):
        if _grid_key(content) or isinstance(content.get("layers"), dict):
            return [("1", content)]
        if isinstance(content.get("rooms"), list | dict):
            return _rooms(source, content["rooms"])
        if content and all(isinstance(room, dict) or _is_grid(room) for room in content.values()):
            return list(content.items())
        source.refuse(
            'this JSON holds no map. A sheet has "format": "roomwright-sheet", '
            f"and a room is a list of rows, bare or under one of {', '.join(_GRID_KEYS)}."
        )
    if isinstance(content, list) and content and all(map(_is_room, content)):
        return [(_label(room, number), room) for number, room in enumerate(content, 1)]
    return [("1", content)]


def _label(room: Any, number: int) -> str:
    label = room.get("name") or room.get("id") if isinstance(room, dict) else None
    return str(label if isinstance(label, str | int) else number)


def _is_grid(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], list | str)


def _is_room(value: Any) -> bool:
    """Whether an item of the outer list is a whole room, and not a row of one."""
    if not _is_grid(value):
        return isinstance(value, dict)
    return any(
        isinstance(row, list) or (isinstance(row, str) and len(row) > 1 and number_in(row) is None)
        for row in value
    )


def _grid_key(room: dict[str, Any]) -> str | None:
    return next((key for key in _GRID_KEYS if _is_grid(room.get(key))), None)


def _room(source: Source, room: Any, legend: Legend, place: str) -> Canvas:
    if not isinstance(room, dict):
        return paint_rows(source, room, legend, place)
    layers = room["layers"] if isinstance(room.get("layers"), dict) else room
    key = _grid_key(layers)
    if key is None:
        source.refuse(f"{place}no rows were found. Put them under one of {', '.join(_GRID_KEYS)}.")
    canvas = paint_rows(source, layers[key], legend, place)
    for name, rows in layers.items():
        if name != key and _is_grid(rows) and isinstance(rows[0], list):
            _overlay(canvas, name, rows, place)
    note = room.get("note") or room.get("kind")
    if isinstance(note, str):
        canvas.caption(note)
    return canvas


def _overlay(canvas: Canvas, name: str, rows: list[Any], place: str) -> None:
    """A further grid, such as `monsters`, in which every number but 0 is one of its kind."""
    meaning = canvas.legend.layer(name)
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
                problem = (unknown_glyph if is_drawing else unknown_cell)(cell, legend)
                source.refuse(f"{place}row {y + 1}, column {x + 1}: {problem}")
            if plain:
                known[cell] = meaning
            meanings.append(meaning)
        canvas.paint_row(y, meanings)
    return canvas
