"""Finding the rooms in JSON of no set shape: each game nests and names its grids in its own way."""

from collections.abc import Iterator
from typing import Any

from roomwright.formats.legends.names import of_area
from roomwright.formats.read.cells import number_in
from roomwright.formats.read.detection import is_grid
from roomwright.formats.source import Source

# Where programs keep the grid of a room that is an object. `board` is our own export.
GRID_KEYS = ("board", "tiles", "layout", "grid", "rows", "map", "cells")


def rooms_in(source: Source, content: Any) -> list[tuple[str, Any]]:
    """Each room, as rows or as an object, with its name or else its number."""
    if isinstance(content, dict):
        if has_grids(content):
            return [("1", content)]
        if isinstance(content.get("rooms"), list | dict):
            return rooms_in(source, content["rooms"])
        if content and all(isinstance(room, dict) or is_grid(room) for room in content.values()):
            rooms = list(content.items())
            if not all(isinstance(room, dict) and not any(rooms_within(room)) for _, room in rooms):
                return rooms
        if inner := list(rooms_within(content)):
            return [(_label(room, number), room) for number, room in enumerate(inner, 1)]
        source.refuse(
            'this JSON holds no map. A sheet has "format": "roomwright-sheet", '
            f"and a room is a list of rows, bare or under one of {', '.join(GRID_KEYS)}."
        )
    if isinstance(content, list) and content and all(map(_is_room, content)):
        return [(_label(room, number), room) for number, room in enumerate(content, 1)]
    return [("1", content)]


def rooms_within(value: Any) -> Iterator[dict[str, Any]]:
    """The objects with a grid, however deep a game keeps them."""
    if isinstance(value, dict) and has_grids(value):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            if isinstance(inner, dict | list):
                yield from rooms_within(inner)


def has_grids(room: dict[str, Any]) -> bool:
    """Whether an object is itself one room."""
    layers = room.get("layers")
    has_layers = isinstance(layers, dict) and bool(grid_key(layers) or grids_of(layers))
    return bool(grid_key(room)) or has_layers or _is_in_layers(room)


def _is_in_layers(room: dict[str, Any]) -> bool:
    """Whether an object's grids are the walls, floor and so on of one room, and not rooms."""
    readings = [of_area(name) for name in grids_of(room)]
    return ("wall", True) in readings and all(reading.is_sure for reading in readings)


def grids_of(room: dict[str, Any]) -> dict[str, list[Any]]:
    """The fields that are lists of lists."""
    return {k: rows for k, rows in room.items() if is_grid(rows) and isinstance(rows[0], list)}


def _label(room: Any, number: int) -> str:
    label = room.get("name") or room.get("id") if isinstance(room, dict) else None
    return str(label if isinstance(label, str | int) else number)


def _is_room(value: Any) -> bool:
    """Whether an item of the outer list is a whole room, and not a row of one."""
    if not is_grid(value):
        return isinstance(value, dict)
    return any(
        isinstance(row, list) or (isinstance(row, str) and len(row) > 1 and number_in(row) is None)
        for row in value
    )


def grid_key(room: dict[str, Any]) -> str | None:
    """The field that holds the squares, if it has one of the usual names."""
    return next((key for key in GRID_KEYS if is_grid(room.get(key))), None)
