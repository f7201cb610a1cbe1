"""A Godot 4 scene in one file: tile layers with collision, and a marker for everything else."""

import base64
import json
import re
import struct
from collections import Counter
from collections.abc import Iterator
from typing import Any

from roomwright.errors import BadInput
from roomwright.formats.write.tileart import COLUMNS
from roomwright.formats.write.tiling import USUAL_PIXELS, Layer, Tiling
from roomwright.formats.writing import Options
from roomwright.sheet import Sheet, Thing
from roomwright.sheet.parts import Fields
from roomwright.sheet.tiles import THING_TYPES

# The texture is held in the scene unpacked.
MOST_PIXELS = 128


def write(sheet: Sheet, stem: str, options: Options) -> dict[str, bytes]:
    """The scene. Users' text goes only into quoted metadata, never into names or paths."""
    side = options.pixels or USUAL_PIXELS
    if side > MOST_PIXELS:
        raise BadInput(
            f"pixels is {side}, but a Godot scene takes at most {MOST_PIXELS}. Lower it."
        )
    tiling = Tiling(sheet)
    edges = _edges(sheet, side)
    blocks = [
        "[gd_scene format=4]",
        *_tile_set(tiling, side),
        _resource("RectangleShape2D", "square", size=f"Vector2({side}, {side})"),
        *([_resource("ConcavePolygonShape2D", "edges", segments=edges)] if edges else []),
        _node("Floor", "Node2D", None, _about(sheet, side), texture_filter=1),
        _tile_layer("Ground", tiling.floor(), tiling.width),
        _tile_layer("Shade", tiling.shade(), tiling.width),
        _tile_layer("Walls", tiling.walls(), tiling.width),
        *(_body("Edges", ".", "edges") if edges else []),
        *_rooms(sheet, side),
        *_things(tiling, side),
        *_notes(sheet, side),
    ]
    return {f"{stem}.tscn": ("\n\n".join(blocks) + "\n").encode()}


def _about(sheet: Sheet, side: int) -> Fields:
    seed = (sheet.generator or {}).get("seed", sheet.seed)
    about = {"title": sheet.name, "seed": seed, "width": sheet.width, "height": sheet.height}
    rows = {"squares": sheet.squares, "heights": sheet.heights, "ceilings": sheet.ceilings}
    return about | {"tile_size": side} | rows


def _tile_set(tiling: Tiling, side: int) -> Iterator[str]:
    image = tiling.tiles.image(side, side)
    data = f'"data": {_bytes(image.tobytes())}, "format": "RGBA8", "mipmaps": false'
    size = f'"width": {image.width}, "height": {image.height}'
    yield _resource("Image", "pixels", data=f"{{{data}, {size}}}")
    yield _resource("ImageTexture", "texture", image='SubResource("pixels")')
    half = side / 2
    outline = _points([(-half, -half), (half, -half), (half, half), (-half, half)])
    tiles: Fields = {}
    for id, tile in enumerate(tiling.tiles.tiles):
        place = f"{id % COLUMNS}:{id // COLUMNS}/0"
        tiles[place] = 0
        if tile.properties.get("blocked"):
            tiles[f"{place}/physics_layer_0/polygon_0/points"] = outline
        if "square" in tile.properties:
            tiles[f"{place}/custom_data_0"] = _value(tile.properties["square"])
    size = f"Vector2i({side}, {side})"
    texture = 'SubResource("texture")'
    yield _resource(
        "TileSetAtlasSource", "atlas", texture=texture, texture_region_size=size, **tiles
    )
    layers = {
        "physics_layer_0/collision_layer": 1,
        "custom_data_layer_0/name": '"square"',
        "custom_data_layer_0/type": 4,
        "sources/0": 'SubResource("atlas")',
    }
    yield _resource("TileSet", "tiles", tile_size=size, **layers)


def _tile_layer(name: str, layer: Layer, width: int) -> str:
    cell = struct.Struct("<hhHHHH").pack
    cells = b"".join(
        cell(at % width, at // width, 0, (gid - 1) % COLUMNS, (gid - 1) // COLUMNS, 0)
        for at, gid in enumerate(layer)
        if gid
    )
    data = {"tile_map_data": _bytes(b"\0\0" + cells)} if cells else {}
    return _node(name, "TileMapLayer", ".", {}, tile_set='SubResource("tiles")', **data)


def _edges(sheet: Sheet, side: int) -> str:
    """The lines that no step crosses and no tile guards: ledges, and the brink of undrawn rock."""
    points = []
    open_tiles = sheet.open_tiles
    for y, row in enumerate(sheet.squares):
        for x, char in enumerate(row):
            if char not in open_tiles:
                continue
            corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)]
            for n, (ax, ay) in enumerate(((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y))):
                beside = sheet.tile_at(ax, ay)
                if beside == " " or (
                    beside in open_tiles and sheet.level_at(x, y) - sheet.level_at(ax, ay) > 1
                ):
                    points += corners[n : n + 2]
    return _points([(x * side, y * side) for x, y in points]) if points else ""


def _rooms(sheet: Sheet, side: int) -> Iterator[str]:
    yield _node("Rooms", "Node2D", ".", {})
    for number, room in enumerate(sheet.rooms, 1):
        middle = _place(room.x + room.width / 2, room.y + room.height / 2, side)
        yield _node(f"Room{number}", "Marker2D", "Rooms", room.to_dict(), position=middle)


def _things(tiling: Tiling, side: int) -> Iterator[str]:
    yield _node("Things", "Node2D", ".", {})
    counts: Counter[str] = Counter()
    for thing in tiling.sheet.things:
        kind = thing.type if thing.type in THING_TYPES else "thing"
        counts[kind] += 1
        name = f"{kind.title()}{counts[kind]}"
        place = _place(thing.x + 0.5, thing.y + 0.5, side)
        yield _node(name, "Marker2D", "Things", thing.to_dict(), kind, position=place)
        row, column = divmod(tiling.icon(thing) - 1, COLUMNS)
        yield _node(
            *("Sprite", "Sprite2D", f"Things/{name}", {}),
            texture='SubResource("texture")',
            region_enabled="true",
            region_rect=f"Rect2({column * side}, {row * side}, {side}, {side})",
        )
        if _blocks(thing):
            yield from _body("Body", f"Things/{name}", "square")


def _blocks(thing: Thing) -> bool:
    return bool(thing.solid) or thing.lock not in (None, "")


def _notes(sheet: Sheet, side: int) -> Iterator[str]:
    yield _node("Notes", "Node2D", ".", {})
    for number, note in enumerate(sheet.notes, 1):
        place = _place(note.x + 0.5, note.y + 0.5, side)
        yield _node(f"Note{number}", "Marker2D", "Notes", note.to_dict(), position=place)


def _body(name: str, parent: str, shape: str) -> Iterator[str]:
    yield _node(name, "StaticBody2D", parent, {})
    path = name if parent == "." else f"{parent}/{name}"
    yield _node("Shape", "CollisionShape2D", path, {}, shape=f'SubResource("{shape}")')


def _resource(kind: str, id: str, /, **properties: Any) -> str:
    return _block(f'sub_resource type="{kind}" id="{id}"', properties)


def _node(
    name: str, kind: str, parent: str | None, data: Fields, group: str = "", /, **properties: Any
) -> str:
    head = f'node name="{name}" type="{kind}"'
    head += f' parent="{parent}"' if parent else ""
    head += f' groups=["{group}"]' if group else ""
    # A metadata name must be an identifier, and those that start with _ belong to the editor.
    odd = {key: data[key] for key in data if not re.fullmatch(r"(?!extra$)[A-Za-z]\w*", key, re.A)}
    named = {key: value for key, value in data.items() if key not in odd and value is not None}
    metadata = named | ({"extra": odd} if odd else {})
    return _block(head, properties | {f"metadata/{k}": _value(v) for k, v in metadata.items()})


def _block(head: str, properties: Fields) -> str:
    return "\n".join([f"[{head}]", *(f"{name} = {value}" for name, value in properties.items())])


def _value(value: Any) -> str:
    """A JSON value in the scene's own notation."""
    if isinstance(value, str):
        # Godot's strings cannot hold a NUL.
        return json.dumps(value.replace("\0", "\ufffd"), ensure_ascii=False)
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_value(k)}: {_value(v)}' for k, v in value.items())}}}"
    if isinstance(value, int) and not -(2**63) < value < 2**63:
        return f'"{value}"'
    return json.dumps(value)


def _bytes(data: bytes) -> str:
    return f'PackedByteArray("{base64.b64encode(data).decode()}")'


def _points(points: list[tuple[float, float]]) -> str:
    return f"PackedVector2Array({', '.join(f'{x}, {y}' for x, y in points)})"


def _place(x: float, y: float, side: int) -> str:
    return f"Vector2({x * side}, {y * side})"
