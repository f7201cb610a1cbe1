"""The parts of Tiled's JSON that both an exported map and a skin (a map's kept looks) use."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from roomwright.errors import BadInput
from roomwright.formats.gids import NUMBER, OURS
from roomwright.sheet.parts import Fields

if TYPE_CHECKING:
    from roomwright.formats.read.tiled.model import ImageFile, Layer, TileInfo, Tileset

_TYPES = {bool: "bool", int: "int", float: "float", str: "string"}


def property_list(properties: Fields) -> list[Fields]:
    """Custom properties, less those of class or list type, which need their Tiled project."""
    return [
        {"name": name, "type": _TYPES[type(value)], "value": value}
        for name, value in properties.items()
        if type(value) in _TYPES
    ]


def layer_look(layer: Layer) -> Fields:
    """A tile layer without its tiles."""
    own = {name: value for name, value in layer.properties.items() if name != OURS}
    look = {"type": "tilelayer", "name": layer.names[0], "visible": layer.visible}
    return (
        look
        | {"opacity": layer.opacity}
        | _given(tintcolor=layer.tint, properties=property_list(own))
    )


def tileset_fields(tileset: Tileset, with_pixels: bool = False) -> Fields:
    """A tileset, to be embedded in a map."""
    tiles = [_tile(id, tile, with_pixels) for id, tile in sorted(tileset.tiles.items())]
    fields: Fields = {
        "name": tileset.name,
        "tilewidth": tileset.tile_width,
        "tileheight": tileset.tile_height,
        "margin": tileset.margin,
        "spacing": tileset.spacing,
        "tilecount": tileset.count,
        "columns": tileset.columns,
    }
    x, y = tileset.offset
    return fields | _given(
        **_picture(tileset.picture),
        transparentcolor=tileset.transparent and f"#{tileset.transparent.lstrip('#')}",
        objectalignment=tileset.alignment,
        tileoffset={"x": x, "y": y} if x or y else None,
        properties=property_list(tileset.properties),
        tiles=[tile for tile in tiles if len(tile) > 1],
        pixels=with_pixels and tileset.pixels,
    )


def number_tilesets(tilesets: list[tuple[Tileset, int]], where: str) -> list[int]:
    """The first gid of each tileset, given the highest id that is used from it."""
    firsts = [1]
    for tileset, highest in tilesets:
        firsts.append(
            firsts[-1] + max(tileset.count, highest + 1, max(tileset.tiles, default=0) + 1)
        )
    if firsts.pop() > NUMBER:
        raise BadInput(f"{where}: the tilesets have more tiles than Tiled can number. Use fewer.")
    return firsts


def _tile(id: int, tile: TileInfo, with_pixels: bool) -> Fields:
    shapes = [{"id": n, "visible": True} | shape for n, shape in enumerate(tile.shapes, 1)]
    group = {"type": "objectgroup", "name": "", "visible": True, "opacity": 1, "objects": shapes}
    region = dict(zip(("x", "y", "width", "height"), tile.region or (), strict=False))
    return {"id": id, **region} | _given(
        type=tile.type,
        **_picture(tile.picture),
        properties=property_list(tile.properties),
        objectgroup=group if shapes else None,
        animation=[{"tileid": frame, "duration": time} for frame, time in tile.animation],
        pixels=with_pixels and tile.pixels,
    )


def _picture(picture: ImageFile | None) -> Fields:
    return dict(zip(("image", "imagewidth", "imageheight"), picture or (), strict=False))


def _given(**fields: Any) -> Fields:
    return {name: value for name, value in fields.items() if value}
