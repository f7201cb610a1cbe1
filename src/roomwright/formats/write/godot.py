"""A Godot 4 scene in one file: tile layers with collision, and a marker for everything else."""

import base64
import json
import re
import struct
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from roomwright.errors import BadInput
from roomwright.formats.write.tileart import COLUMNS, FLOORS, Art, OwnTiles
from roomwright.formats.write.tiling import USUAL_PIXELS, Layer, Tiling, blocks
from roomwright.formats.writing import Options
from roomwright.sheet import Sheet, Tile
from roomwright.sheet.parts import Fields
from roomwright.sheet.tiles import THING_TYPES

# The scene holds its texture uncompressed, so larger tiles would make a huge file.
MOST_PIXELS = 128
_TERRAINS = ("floor", "wall", "water", "pit", "bridge")
_SIDES = ("top", "right", "bottom", "left")


def write(sheet: Sheet, stem: str, options: Options) -> dict[str, bytes]:
    """The scene. Users' text goes only into quoted metadata, never into names or paths."""
    side = options.pixels or USUAL_PIXELS
    if side > MOST_PIXELS:
        raise BadInput(
            f"pixels is {side}, but a Godot scene takes at most {MOST_PIXELS}. Lower it."
        )
    tiling = Tiling(sheet)
    edges = [(x * side, y * side) for line in tiling.edges() for x, y in line]
    parts = [
        "[gd_scene format=4]",
        *_atlas(tiling.tiles, side),
        _resource("TileSet", "tiles", **_tile_set(side)),
        _resource("RectangleShape2D", "square", size=f"Vector2({side}, {side})"),
        *([_resource("ConcavePolygonShape2D", "edges", segments=_points(edges))] if edges else []),
        _node("Floor", "Node2D", None, _about(sheet, side), texture_filter=1),
        _tile_layer("Ground", tiling.floor(), tiling.width),
        _tile_layer("Shade", tiling.shade(), tiling.width),
        _tile_layer("Walls", tiling.walls(), tiling.width),
        *(_body("Edges", ".", "edges") if edges else []),
        *_rooms(sheet, side),
        *_things(tiling, side),
        *_notes(sheet, side),
    ]
    return {f"{stem}.tscn": ("\n\n".join(parts) + "\n").encode()}


def tile_set_file(side: int) -> str:
    """Our tiles as a TileSet resource by itself, with a terrain for each kind of square."""
    art = OwnTiles(Sheet(legend={"=": Tile("bridge", True)}))
    parts = (
        '[gd_resource type="TileSet" format=4]',
        *_atlas(art, side),
        _block("resource", _tile_set(side)),
    )
    return "\n\n".join(parts) + "\n"


def _about(sheet: Sheet, side: int) -> Fields:
    seed = (sheet.generator or {}).get("seed", sheet.seed)
    about = {"title": sheet.name, "story": sheet.story, "seed": seed}
    about |= {"width": sheet.width, "height": sheet.height}
    rows = {"squares": sheet.squares, "heights": sheet.heights, "ceilings": sheet.ceilings}
    return about | {"tile_size": side} | rows


def _atlas(art: OwnTiles, side: int) -> Iterator[str]:
    image = art.image(side, side)
    data = f'"data": {_bytes(image.tobytes())}, "format": "RGBA8", "mipmaps": false'
    size = f'"width": {image.width}, "height": {image.height}'
    yield _resource("Image", "pixels", data=f"{{{data}, {size}}}")
    yield _resource("ImageTexture", "texture", image='SubResource("pixels")')
    half = side / 2
    outline = _points([(-half, -half), (half, -half), (half, half), (-half, half)])
    tiles: Fields = {}
    for id, tile in enumerate(art.tiles):
        place = f"{id % COLUMNS}:{id // COLUMNS}/0"
        tiles[place] = 0
        tiles |= {f"{place}/{name}": value for name, value in _terrain(tile).items()}
        if tile.blocks:
            tiles[f"{place}/physics_layer_0/polygon_0/points"] = outline
        if "square" in tile.properties:
            tiles[f"{place}/custom_data_0"] = _value(tile.properties["square"])
            if tile.properties.get("transparent") or tile.type == "pit" or not tile.blocks:
                tiles[f"{place}/custom_data_1"] = "true"
    size = f"Vector2i({side}, {side})"
    texture = 'SubResource("texture")'
    yield _resource(
        "TileSetAtlasSource", "atlas", texture=texture, texture_region_size=size, **tiles
    )


def _terrain(tile: Art) -> Fields:
    """A tile's place in the one terrain set, which matches sides."""
    name = tile.properties.get("title") if tile.key.startswith("own ") else tile.key.split()[0]
    if name not in _TERRAINS or (tile.key.startswith("own ") and name != "bridge"):
        return {}
    terrain = _TERRAINS.index(name)
    exposed = int(tile.key.split()[1]) if name == "wall" else 0
    joined = [side for n, side in enumerate(_SIDES) if not exposed >> n & 1]
    fields: Fields = {"probability": 0.25} if tile.key == f"floor {FLOORS - 1}" else {}
    fields |= {"terrain_set": 0, "terrain": terrain}
    return fields | {f"terrains_peering_bit/{side}_side": terrain for side in joined}


def _tile_set(side: int) -> Fields:
    return {
        "tile_size": f"Vector2i({side}, {side})",
        "physics_layer_0/collision_layer": 1,
        "terrain_set_0/mode": 2,
        **{f"terrain_set_0/terrain_{n}/name": _value(name) for n, name in enumerate(_TERRAINS)},
        "custom_data_layer_0/name": '"square"',
        "custom_data_layer_0/type": 4,
        "custom_data_layer_1/name": '"transparent"',
        "custom_data_layer_1/type": 1,
        "sources/0": 'SubResource("atlas")',
    }


def _tile_layer(name: str, layer: Layer, width: int) -> str:
    cell = struct.Struct("<hhHHHH").pack
    cells = b"".join(
        cell(at % width, at // width, 0, (gid - 1) % COLUMNS, (gid - 1) // COLUMNS, 0)
        for at, gid in enumerate(layer)
        if gid
    )
    data = {"tile_map_data": _bytes(b"\0\0" + cells)} if cells else {}
    return _node(name, "TileMapLayer", ".", {}, tile_set='SubResource("tiles")', **data)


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
        if blocks(thing):
            yield from _body("Body", f"Things/{name}", "square")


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


def _points(points: Sequence[tuple[float, float]]) -> str:
    return f"PackedVector2Array({', '.join(f'{x}, {y}' for x, y in points)})"


def _place(x: float, y: float, side: int) -> str:
    return f"Vector2({x * side}, {y * side})"
