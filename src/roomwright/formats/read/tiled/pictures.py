"""Copying a tileset's pixels into a skin, so that the skin needs no file and names no folder."""

import base64
import functools
import io
import re
from dataclasses import replace

from PIL import Image

from roomwright.errors import RoomwrightError
from roomwright.formats.read.tiled.model import ImageFile, TileInfo, Tileset

MOST_IMAGE_PIXELS = 8192 * 8192
MOST_COPIED_PIXELS = 2048 * 2048
# Every room carries its own copy, so only a small picture is worth keeping whole.
_MOST_WHOLE_BYTES = 32_000
_FORMATS = ("PNG", "GIF", "BMP", "JPEG", "WEBP", "QOI")


def carried(tileset: Tileset, used: set[int]) -> Tileset:
    """A tileset cut down to the tiles in use, with their pixels if its pictures can be read."""
    known = tileset.tiles
    used = used | {frame for id in used if id in known for frame, _ in known[id].animation}
    tiles = {id: replace(known.get(id) or TileInfo(), pixels="") for id in sorted(used)}
    copy = replace(tileset, tiles=tiles, pixels="")
    if tileset.picture:
        _copy_atlas(copy, tileset.picture)
    else:
        _copy_collection(copy)
    return copy


def _copy_atlas(tileset: Tileset, picture: ImageFile) -> None:
    data = picture_file(tileset, picture)
    image = open_image(data)
    tileset.picture = _named(picture, image)
    if image is None:
        return
    width, height = tileset.tile_width, tileset.tile_height
    if len(data) <= _MOST_WHOLE_BYTES and data.startswith(b"\x89PNG"):
        tileset.pixels = base64.b64encode(data).decode()
        tileset.tiles = {id: tile for id, tile in tileset.tiles.items() if tile != TileInfo()}
    elif 0 < len(tileset.tiles) * width * height <= MOST_COPIED_PIXELS:
        for id, tile in tileset.tiles.items():
            if id < tileset.count:
                x, y = tileset.corner(id)
                tile.pixels = _encoded(image.crop((x, y, x + width, y + height)))


def _copy_collection(tileset: Tileset) -> None:
    room = MOST_COPIED_PIXELS
    for tile in tileset.tiles.values():
        if tile.picture:
            image = open_image(picture_file(tileset, tile.picture)) if room > 0 else None
            tile.picture = _named(tile.picture, image)
            if image is None:
                continue
            x, y, width, height = tile.region or (0, 0, *image.size)
            room -= width * height
            if room >= 0:
                tile.pixels = _encoded(image.crop((x, y, x + width, y + height)))
                tile.picture, tile.region = ImageFile(tile.picture.path, width, height), None


def picture_file(tileset: Tileset, picture: ImageFile) -> bytes:
    """Empty if it is missing: the squares do not depend on it, so the map is still read."""
    try:
        return tileset.source.beside(picture.path).data
    except RoomwrightError:
        return b""


def _named(picture: ImageFile, image: Image.Image | None) -> ImageFile:
    return ImageFile(file_name(picture.path), *(image.size if image else picture[1:]))


def file_name(path: str) -> str:
    """The last part of a path from any system."""
    return re.split(r"[/\\:]", path)[-1] or "tiles.png"


@functools.lru_cache(maxsize=1)
def open_image(data: bytes) -> Image.Image | None:
    """A picture of moderate size, or None. A folder of rooms asks for the same one many times."""
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            most = MOST_COPIED_PIXELS if image.format == "QOI" else MOST_IMAGE_PIXELS
            return image.convert("RGBA") if image.width * image.height <= most else None
    except Exception:  # Pillow's decoders raise many types for a damaged file.
        return None


def _encoded(image: Image.Image) -> str:
    # QOI has one encoding of a picture; PNG's depends on the machine's zlib.
    file = io.BytesIO()
    image.save(file, "QOI")
    return base64.b64encode(file.getvalue()).decode()
