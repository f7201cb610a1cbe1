"""A sheet as a Tiled map in JSON form: finite, flat and CSV-encoded, which every loader takes."""

import json
from collections import Counter
from itertools import count

from roomwright.errors import BadInput
from roomwright.formats.gids import OURS
from roomwright.formats.read.tiled.model import TileRef, Tileset
from roomwright.formats.read.tiled.sheets import GRIDS, LENGTHS, fingerprint
from roomwright.formats.tmj import property_list
from roomwright.formats.write.tileart import BACKGROUND
from roomwright.formats.write.tiled.dressing import Dressing
from roomwright.formats.write.tiled.objects import Size, note_object, room_object, thing_object
from roomwright.formats.write.tiled.tilesets import Palette, own_tileset
from roomwright.formats.write.tiling import USUAL_PIXELS, Layer, Tiling
from roomwright.formats.writing import Options
from roomwright.sheet import Sheet, limits
from roomwright.sheet.parts import Fields
from roomwright.sheet.tiles import FLOOR, WALL

_IN_LAYERS = (*GRIDS, "things", "notes", "skin", "skins", "notices")
_MOST_DRAWN_CELLS = 4 * limits.MOST_SQUARES


def build_map(sheet: Sheet, stem: str, options: Options) -> tuple[Fields, dict[str, bytes]]:
    """The map, and the pictures that it names."""
    tiling, dressing, palette = Tiling(sheet), Dressing(sheet), Palette(options.tileset)
    for tiles in (*(layer.tiles for layer in dressing.layers), dressing.sprites):
        for shown in tiles.values():
            palette.add(shown.tile)
    wishes = {FLOOR: (options.floor_tile, "--floor-tile"), WALL: (options.wall_tile, "--wall-tile")}
    named = {c: palette.named(wish, flag) for c, (wish, flag) in wishes.items() if wish is not None}
    size = _tile_size(dressing, palette.linked, options.pixels)
    own = own_tileset(tiling.tiles, size, stem)
    stretched = [tileset for tileset, grid in dressing.grids.items() if grid != size]
    tilesets, pictures = palette.finish(own, tiling.tiles, stretched, stem, options.folder)
    layers = [
        *_tile_layers(tiling, dressing, palette, {c: palette.gid(t) for c, t in named.items()}),
        *_object_layers(tiling, dressing, palette, own),
    ]
    objects = [item for layer in layers for item in layer.get("objects", ())]
    for numbered in (layers, objects):
        for number, entry in zip(count(1), numbered):
            entry["id"] = number
    return {
        "type": "map",
        "version": "1.8",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "width": tiling.width,
        "height": tiling.height,
        "tilewidth": size[0],
        "tileheight": size[1],
        "infinite": False,
        "backgroundcolor": BACKGROUND,
        "nextlayerid": len(layers) + 1,
        "nextobjectid": len(objects) + 1,
        "properties": property_list({OURS: _remainder(tiling)}),
        "tilesets": tilesets,
        "layers": layers,
    }, pictures


def _tile_size(dressing: Dressing, linked: Tileset | None, pixels: int | None) -> Size:
    sizes = list(dressing.grids.values()) or (
        [(linked.tile_width, linked.tile_height)] if linked else []
    )
    if not sizes:
        return pixels or USUAL_PIXELS, pixels or USUAL_PIXELS
    return Counter(sizes).most_common(1)[0][0]


def _remainder(tiling: Tiling) -> str:
    """What the layers do not hold. The id stays behind, as it does for any copy of a sheet."""
    left_out = ("format", "version", "id", *_IN_LAYERS)
    fields = {name: value for name, value in tiling.sheet.to_dict().items() if name not in left_out}
    lengths = {name: list(map(len, getattr(tiling.sheet, name))) for name in GRIDS}
    whole = [tiling.width] * tiling.height
    fields[LENGTHS] = {name: rows for name, rows in lengths.items() if rows != whole}
    return json.dumps(fields | {"fingerprint": fingerprint(tiling.squares)}, separators=(",", ":"))


def _tile_layers(
    tiling: Tiling, dressing: Dressing, palette: Palette, named: dict[str, int]
) -> list[Fields]:
    sheet, width = tiling.sheet, tiling.width
    squares = "".join(tiling.squares)
    drawn = [layer for layer in dressing.layers if layer.tiles]
    if len(drawn) * len(squares) > _MOST_DRAWN_CELLS:
        raise BadInput(
            f"The rooms have {len(drawn):,} different tile layers, too many for a floor of this "
            "size. Give their layers the same names, or use --split."
        )
    floor, walls, shade = tiling.floor(), tiling.walls(), tiling.shade()
    for char, layer in ((FLOOR, floor), (WALL, walls)):
        if char in named:
            layer[:] = [
                named[char] if c == char else g for c, g in zip(squares, layer, strict=True)
            ]
    # `walls` stays complete, for collision. Where a room has its own picture of a wall, which
    # may be a table with a clear background, ours is covered with floor first.
    underlay = [0] * len(squares)
    for x, y in (place for layer in drawn if layer.look["visible"] for place in layer.tiles):
        if walls[y * width + x]:
            underlay[y * width + x] = named.get(FLOOR) or tiling.gid("floor 0")
    taken = {layer.look["name"] for layer in drawn}

    def ours(name: str, data: Layer, role: str, visible: bool = True) -> Fields:
        look = {"name": f"{OURS} {name}" if name in taken else name, "visible": visible}
        return _tile_layer(look, data, role, tiling)

    layers = [ours("floor", floor, "floor"), ours("shade", shade, "looks", not named and not drawn)]
    layers.append(ours("walls", walls, "walls"))
    layers += [ours("underlay", underlay, "looks")] if any(underlay) else []
    for own in drawn:
        data = [0] * len(squares)
        for (x, y), (tile, flips) in own.tiles.items():
            data[y * width + x] = palette.gid(tile) | flips
        layers.append(_tile_layer(own.look, data, "looks", tiling))
    layers.append(ours("heights", tiling.numbers(sheet.heights), "heights", False))
    return [*layers, ours("ceilings", tiling.numbers(sheet.ceilings), "ceilings", False)]


def _tile_layer(look: Fields, data: Layer, role: str, tiling: Tiling) -> Fields:
    size = {"x": 0, "y": 0, "width": tiling.width, "height": tiling.height}
    properties = [*look.get("properties", ()), *property_list({OURS: role})]
    return (
        {"type": "tilelayer", "opacity": 1} | look | size | {"properties": properties, "data": data}
    )


def _object_layers(
    tiling: Tiling, dressing: Dressing, palette: Palette, own: Tileset
) -> list[Fields]:
    sheet, size = tiling.sheet, (own.tile_width, own.tile_height)
    things = []
    for thing in sheet.things:
        if shown := dressing.sprites.get((thing.x, thing.y)):
            gid, tile = palette.gid(shown.tile) | shown.flips, shown.tile
        else:
            gid = tiling.icon(thing)
            tile = TileRef(own, gid - 1)
        things.append(thing_object(thing, gid, tile, size))
    # Rooms and notes start hidden, since Tiled would draw their outlines over the picture.
    return [
        _object_layer("rooms", [room_object(room, size) for room in sheet.rooms], False),
        _object_layer("things", things, True),
        _object_layer("notes", [note_object(note, size) for note in sheet.notes], False),
    ]


def _object_layer(name: str, objects: list[Fields], visible: bool) -> Fields:
    look = {"type": "objectgroup", "name": name, "visible": visible, "opacity": 1, "x": 0, "y": 0}
    return look | {
        "draworder": "index",
        "properties": property_list({OURS: name}),
        "objects": objects,
    }
