"""A sheet as a Tiled map in JSON form: finite, flat and CSV-encoded, which every loader takes."""

import json
import warnings
from collections import Counter
from itertools import count

from roomwright.errors import BadInput
from roomwright.formats.gids import OURS
from roomwright.formats.notices import NOTICES
from roomwright.formats.read.tiled.model import TileRef, Tileset
from roomwright.formats.read.tiled.sheets import GRIDS, LENGTHS, fingerprint
from roomwright.formats.tmj import property_list
from roomwright.formats.write.tileart import BACKGROUND
from roomwright.formats.write.tiled.autotiling import TerrainPainter
from roomwright.formats.write.tiled.objects import (
    Size,
    doorway_objects,
    ledge_object,
    note_object,
    room_object,
    thing_object,
)
from roomwright.formats.write.tiled.skins import LaidSkins
from roomwright.formats.write.tiled.supplied import Supplied
from roomwright.formats.write.tiled.tile_layers import TileLayers
from roomwright.formats.write.tiled.tilesets import Palette, own_tileset
from roomwright.formats.write.tiling import USUAL_PIXELS, Tiling
from roomwright.formats.writing import Options
from roomwright.sheet import Sheet
from roomwright.sheet.parts import Fields
from roomwright.sheet.tiles import FLOOR, WALL

_IN_LAYERS = (*GRIDS, "things", "notes", "skin", "skins", NOTICES)
_MOST_LEDGES = 50_000


def build_map(
    sheet: Sheet, stem: str, options: Options, embed: bool
) -> tuple[Fields, dict[str, bytes]]:
    """The map, and the pictures that it names. `embed` is whether a tileset is, unless told."""
    supplied = None if options.tileset is None else Supplied(options.tileset)
    if supplied is None and (options.terrain or options.embed_tileset is not None):
        flag = "--terrain" if options.terrain else "Embedding or linking"
        raise BadInput(f"{flag} needs a tileset of yours. Name its file: --tileset caves.tsx")
    tiling, skins = Tiling(sheet), LaidSkins(sheet)
    palette = Palette(supplied, embed if options.embed_tileset is None else options.embed_tileset)
    for tiles in (*(layer.tiles for layer in skins.layers), skins.sprites):
        for shown in tiles.values():
            palette.add(shown.tile)
    wishes = {FLOOR: (options.floor_tile, "--floor-tile"), WALL: (options.wall_tile, "--wall-tile")}
    named = {c: palette.named(wish, flag) for c, (wish, flag) in wishes.items() if wish is not None}
    painter = _painter(supplied, sheet, options, set(named), palette) if supplied else None
    size = _tile_size(skins, palette.linked, options.pixels, bool(painter))
    own = own_tileset(tiling.tiles, size, stem)
    stretched = [tileset for tileset, grid in skins.grids.items() if grid != size]
    tilesets, pictures = palette.finish(own, tiling.tiles, stretched, stem, options.folder)
    layers = [
        *TileLayers(tiling, skins, palette, named, painter).upwards(size),
        *_object_layers(tiling, skins, palette, own),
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
        "properties": property_list({OURS: _remainder(tiling)} | _for_games(sheet)),
        "tilesets": tilesets,
        "layers": layers,
    }, pictures


def _painter(
    supplied: Supplied, sheet: Sheet, options: Options, taken: set[str], palette: Palette
) -> TerrainPainter | None:
    chosen = supplied.terrains.choose(sheet, options.terrain or (), taken)
    if not set(chosen).intersection("".join(sheet.squares)):
        return None
    for terrain in chosen.values():
        palette.add(TileRef(supplied.tileset, max(terrain.set.patterns)))
    clear_walls = WALL in taken or (WALL in chosen and supplied.is_see_through(chosen[WALL]))
    return TerrainPainter(supplied.terrains, chosen, clear_walls)


def _tile_size(
    skins: LaidSkins, linked: Tileset | None, pixels: int | None, is_painted: bool
) -> Size:
    if linked and (not skins.grids or (is_painted and not _uses(skins, linked))):
        return linked.tile_width, linked.tile_height
    if not skins.grids:
        return pixels or USUAL_PIXELS, pixels or USUAL_PIXELS
    return Counter(skins.grids.values()).most_common(1)[0][0]


def _uses(skins: LaidSkins, linked: Tileset) -> bool:
    return any(tileset.name == linked.name for tileset in skins.grids)


def _for_games(sheet: Sheet) -> Fields:
    """Copies that a game can read as they are. Not every engine imports the hidden layers."""
    said = {"title": sheet.name, "story": sheet.story}
    said |= {"heights": "\n".join(sheet.heights), "ceilings": "\n".join(sheet.ceilings)}
    return {name: text for name, text in said.items() if text and text.strip()}


def _remainder(tiling: Tiling) -> str:
    """What the layers do not hold. The id stays behind, as it does for any copy of a sheet."""
    left_out = ("format", "version", "id", *_IN_LAYERS)
    fields = {name: value for name, value in tiling.sheet.to_dict().items() if name not in left_out}
    lengths = {name: list(map(len, getattr(tiling.sheet, name))) for name in GRIDS}
    whole = [tiling.width] * tiling.height
    fields[LENGTHS] = {name: rows for name, rows in lengths.items() if rows != whole}
    return json.dumps(fields | {"fingerprint": fingerprint(tiling.squares)}, separators=(",", ":"))


def _object_layers(
    tiling: Tiling, skins: LaidSkins, palette: Palette, own: Tileset
) -> list[Fields]:
    sheet, size = tiling.sheet, (own.tile_width, own.tile_height)
    things = []
    for thing in sheet.things:
        if shown := skins.sprites.get((thing.x, thing.y)):
            gid, tile = palette.gid(shown.tile) | shown.flips, shown.tile
        else:
            gid = tiling.icon(thing)
            tile = TileRef(own, gid - 1)
        things.append(thing_object(thing, gid, tile, size))
    ledges = tiling.edges()
    if len(ledges) > _MOST_LEDGES:
        cure = "Use --split, or go by the heights."
        warnings.warn(
            f"The map has over {_MOST_LEDGES:,} ledges, so none collides. {cure}", stacklevel=1
        )
        ledges = []
    layers = [
        _object_layer("rooms", [room_object(room, size) for room in sheet.rooms]),
        _object_layer("things", things) | {"opacity": 1},
        _object_layer("notes", [note_object(note, size) for note in sheet.notes]),
    ]
    more = {
        "doorways": [way for room in sheet.rooms for way in doorway_objects(room, size)],
        "ledges": [ledge_object(line, size) for line in ledges],
    }
    return layers + [_object_layer(name, objects) for name, objects in more.items() if objects]


def _object_layer(name: str, objects: list[Fields]) -> Fields:
    # Clear, since Tiled draws outlines over the picture; not hidden, since Unity would skip it.
    look = {"type": "objectgroup", "name": name, "visible": True, "opacity": 0, "x": 0, "y": 0}
    return look | {
        "draworder": "index",
        "properties": property_list({OURS: name}),
        "objects": objects,
    }
