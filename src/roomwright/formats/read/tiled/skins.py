"""A skin: how a map looked, kept in the sheet for the day it is exported to Tiled again.

A skin is itself a small JSON map, so the loader that checks maps checks skins too. Besides
Tiled's fields it has `pixels` in its tilesets, the `squares` as they were read, and `sprites`.
"""

from roomwright.formats.gids import FLIPS, NUMBER, OURS
from roomwright.formats.read.tiled.model import Layer, MapObject, TiledMap, TileRef, Tileset
from roomwright.formats.read.tiled.pictures import carried
from roomwright.formats.tmj import layer_look, number_tilesets, tileset_fields
from roomwright.sheet.limits import MOST_SQUARES
from roomwright.sheet.parts import Fields

Cells = list[tuple[int, int, int]]
_TOO_LARGE = "The tile layers are too large to keep. An export will use Roomwright's tiles."


def skin_of(
    tiled: TiledMap, squares: list[str], sprites: list[tuple[int, int, MapObject]]
) -> Fields | None:
    """The skin of a map, or None if it shows no tiles but Roomwright's own."""
    found: dict[int, TileRef] = {}
    filled = sum(len(c.gids) - c.gids.count(0) for layer in tiled.layers for c in layer.chunks)
    if filled > MOST_SQUARES and not all(OURS in t.properties for _, t in tiled.tilesets.numbered):
        tiled.notices.append(_TOO_LARGE)
        return None
    layers = [(layer, cells) for layer in tiled.layers if (cells := _cells(tiled, layer, found))]
    shown = [(x, y, o.tile, o.flips) for x, y, o in sprites if o.tile and not _is_ours(o.tile)]
    used: dict[Tileset, set[int]] = {}
    for tile in (*found.values(), *(tile for _, _, tile, _ in shown)):
        used.setdefault(tile.tileset, set()).add(tile.id)
    if not used:
        return None
    if sum(box[2] * box[3] for box in map(_box, (cells for _, cells in layers))) > MOST_SQUARES:
        tiled.notices.append(_TOO_LARGE)
        return None
    copies = [carried(tileset, ids) for tileset, ids in used.items()]
    tiled.notices += [
        f"The picture of tileset {copy.name!r} could not be copied. An export will only name it."
        for copy in copies
        if not copy.pixels and not any(tile.pixels for tile in copy.tiles.values())
    ]
    numbers = number_tilesets(list(zip(copies, map(max, used.values()), strict=True)), tiled.name)
    firsts = dict(zip(used, numbers, strict=True))
    gids = {old: firsts[tile.tileset] + tile.id | old & FLIPS for old, tile in found.items()}
    return {
        "type": "map",
        "width": tiled.width,
        "height": tiled.height,
        "tilewidth": tiled.tile_width,
        "tileheight": tiled.tile_height,
        "tilesets": [
            {"firstgid": first} | tileset_fields(copy, with_pixels=True)
            for first, copy in zip(numbers, copies, strict=True)
        ],
        "layers": [_layer(layer, cells, gids) for layer, cells in layers],
        "squares": squares,
        "sprites": [
            {"x": x, "y": y, "gid": firsts[tile.tileset] + tile.id | flips}
            for x, y, tile, flips in shown
        ],
    }


def _is_ours(tile: TileRef) -> bool:
    return OURS in tile.tileset.properties


def _cells(tiled: TiledMap, layer: Layer, found: dict[int, TileRef]) -> Cells:
    wanted = {}
    for gid in sorted({gid for chunk in layer.chunks for gid in set(chunk.gids) if gid & NUMBER}):
        if (tile := tiled.tilesets.find(gid)) and not _is_ours(tile):
            wanted[gid] = tile
    found |= wanted
    cells = layer.cells() if wanted else ()
    return [(x, y, gid) for x, y, gid in cells if gid in wanted and tiled.holds(x, y)]


def _box(cells: Cells) -> tuple[int, int, int, int]:
    xs, ys = {x for x, _, _ in cells}, {y for _, y, _ in cells}
    return min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1


def _layer(layer: Layer, cells: Cells, gids: dict[int, int]) -> Fields:
    left, top, width, height = _box(cells)
    data = [0] * (width * height)
    for x, y, gid in cells:
        data[(y - top) * width + x - left] = gids[gid]
    box = {"x": left, "y": top, "width": width, "height": height}
    return layer_look(layer) | box | {"data": ",".join(map(str, data))}
