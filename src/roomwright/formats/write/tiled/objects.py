"""Rooms, things and notes as Tiled objects."""

import json
import re
from collections.abc import Iterator
from typing import Any

from roomwright.formats.gids import OURS
from roomwright.formats.read.tiled.model import TileRef
from roomwright.formats.read.tiled.objects import anchor
from roomwright.formats.tmj import property_list
from roomwright.formats.write.tiled.tmx import NOT_XML
from roomwright.formats.write.tiling import Line
from roomwright.sheet import Note, Room, Thing
from roomwright.sheet.parts import Fields

Size = tuple[int, int]

# Loaders such as pytmx keep properties and their own attributes in one namespace.
_RESERVED = frozenset(
    f"""{OURS} id name type class x y width height rotation gid visible template parent properties
    closed points image as_points apply_transformations parse_xml from_xml_string
    allow_duplicate_names""".split()
)
# Without these, YATI and SuperTiled2Unity make a solid body of a rectangle.
_NOT_A_BODY = {"godot_node_type": "area", "unity:IsTrigger": True}


def room_object(room: Room, size: Size) -> Fields:
    """A rectangle over a room's box."""
    width, height = size
    said: Fields = {"room": room.id, "kind": room.kind, "role": room.role, "source": room.source}
    said |= {"drawing": room.template, "flip": room.flip, "turn": room.turn}
    said |= {"node": room.node, "main": room.main, "mask": room.mask and "\n".join(room.mask)}
    box = room.x * width, room.y * height, room.width * width, room.height * height
    fields = _object(room.kind or "", "room", box, _given(said))
    fields["properties"] += property_list(_NOT_A_BODY)
    return fields


def doorway_objects(room: Room, size: Size) -> Iterator[Fields]:
    """A point for each way into a room."""
    for door in room.doors or ():
        said = {"room": room.id, "facing": door.get("facing")}
        said["to"] = ",".join(map(str, door.get("to") or ())) or None
        yield _point("doorway", door["x"], door["y"], size, _given(said))


def ledge_object(line: Line, size: Size) -> Fields:
    """A line that cannot be stepped across, which engines make a collider of."""
    (x, y), (far_x, far_y) = ((x * size[0], y * size[1]) for x, y in line)
    points = [{"x": 0, "y": 0}, {"x": far_x - x, "y": far_y - y}]
    return _object("", "collision", (x, y, 0, 0), {}) | {"polyline": points}


def thing_object(thing: Thing, gid: int, tile: TileRef, size: Size) -> Fields:
    """A tile that fills a thing's square."""
    fields = {k: v for k, v in thing.to_dict().items() if k not in ("x", "y")}
    name = fields.pop("name") if _fits(thing.name) else ""
    kind = fields.pop("type") if _fits(thing.type) else "prop"
    across, down = anchor(tile.tileset.alignment)
    x, y = (thing.x + across) * size[0], (thing.y + down) * size[1]
    return _object(name, kind, (_tidy(x), _tidy(y), *size), fields) | {"gid": gid}


def note_object(note: Note, size: Size) -> Fields:
    """A point in the middle of a note's square."""
    return _point("note", note.x, note.y, size, {"text": note.text} | note.extra)


def _point(kind: str, x: int, y: int, size: Size, said: Fields) -> Fields:
    box = _tidy((x + 0.5) * size[0]), _tidy((y + 0.5) * size[1]), 0, 0
    return _object("", kind, box, said) | {"point": True}


def _given(said: Fields) -> Fields:
    return {name: value for name, value in said.items() if value is not None}


def _object(name: str, kind: str, box: tuple[float, float, float, float], said: Fields) -> Fields:
    native = {k: v for k, v in said.items() if _is_name(k) and _fits(v)}
    if exact := {k: v for k, v in said.items() if k not in native}:
        native[OURS] = json.dumps(exact)
    fields = {"name": name, "type": kind, "rotation": 0, "visible": True}
    fields |= dict(zip(("x", "y", "width", "height"), box, strict=True))
    return fields | ({"properties": property_list(native)} if native else {})


def _is_name(name: str) -> bool:
    return name not in _RESERVED and re.fullmatch(r"[^\W_][\w -]*", name) is not None


def _fits(value: Any) -> bool:
    """Whether Tiled gives a value back unchanged. Any other goes into one property, as JSON."""
    if isinstance(value, str):
        return bool(value) and "\r" not in value and not NOT_XML.search(value)
    if isinstance(value, float):
        return float(f"{value:.6g}") == value
    return isinstance(value, int) and abs(value) < 2**31


def _tidy(number: float) -> float:
    return int(number) if number == int(number) else number
