"""The tilesets of an exported map: ours, those that skins carry, and one that the user names."""

import base64
import io
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from PIL import Image

from roomwright.errors import BadInput
from roomwright.formats.gids import OURS
from roomwright.formats.read.tiled.model import ImageFile, TileInfo, TileRef, Tileset
from roomwright.formats.read.tiled.pictures import MOST_IMAGE_PIXELS, file_name, open_image
from roomwright.formats.source import Source
from roomwright.formats.tmj import number_tilesets, tileset_fields
from roomwright.formats.write.tileart import COLUMNS, OwnTiles
from roomwright.formats.write.tiled.supplied import Supplied
from roomwright.sheet.parts import Fields

_MOST_PIXELS_IN_ALL = 4 * MOST_IMAGE_PIXELS


class Palette:
    """Gathers tilesets, merging the copies that rooms carry of one, and then numbers them."""

    def __init__(self, supplied: Supplied | None, embed: bool) -> None:
        self.supplied, self._embed = supplied, embed
        self.linked = supplied.tileset if supplied else None
        self._highest: dict[Tileset, int] = {self.linked: 0} if self.linked else {}
        self._merged: dict[Tileset, Tileset] = {}
        self._firsts: dict[Tileset, int] = {}
        self._pixels_left = _MOST_PIXELS_IN_ALL

    def add(self, tile: TileRef) -> None:
        """Note a tile that the map will use."""
        if tile.tileset not in self._merged:
            self._merged[tile.tileset] = self._merge(tile.tileset)
        merged = self._merged[tile.tileset]
        self._highest[merged] = max(tile.id, self._highest.get(merged, 0))

    def _merge(self, tileset: Tileset) -> Tileset:
        if self.linked and tileset.name == self.linked.name:
            return self.linked
        for other in self._highest:
            if _header(other) == _header(tileset) and all(
                other.tiles.get(id, tile) == tile for id, tile in tileset.tiles.items()
            ):
                other.tiles |= tileset.tiles
                return other
        return tileset

    def named(self, wish: str | int, flag: str) -> TileRef:
        """The tile that the user names as `12` or `dungeon:12`."""
        name, colon, number = str(wish).rpartition(":")
        if not re.fullmatch(r"\d{1,9}", number):
            raise BadInput(
                f"{flag} is {wish!r}. Give a tile's id as Tiled shows it: 12 or caves:12."
            )
        among = [self.linked] if self.linked and not colon else list(self._highest)
        found = [tileset for tileset in among if not colon or tileset.name == name]
        if len({tileset.name for tileset in found}) != 1:
            names = ", ".join(dict.fromkeys(repr(tileset.name) for tileset in among)) or "none"
            raise BadInput(
                f"{flag} {wish}: which tileset? The floor's are: {names}. "
                "Write NAME:ID, or give --tileset FILE."
            )
        tile = TileRef(found[0], int(number))
        tileset, carried = tile.tileset, any(info.pixels for info in found[0].tiles.values())
        if carried and not tile.info.pixels:
            raise BadInput(
                f"{flag} {wish}: no room uses that tile, so the floor has no picture of it. "
                f"Give --tileset with the file of {tileset.name!r}."
            )
        if tile.id not in tileset.tiles and not tile.id < tileset.count:
            raise BadInput(
                f"{flag} {wish}: {tileset.name!r} has no such tile. It has {tileset.count:,}, "
                "and their ids start at 0."
            )
        self.add(tile)
        return tile

    def gid(self, tile: TileRef) -> int:
        """A tile's number in the map, once `finish` has run."""
        return self._firsts[self._merged[tile.tileset]] + tile.id

    def finish(
        self, own: Tileset, art: OwnTiles, stretched: list[Tileset], stem: str, folder: str
    ) -> tuple[list[Fields], dict[str, bytes]]:
        """The map's list of tilesets, and the pictures to write beside it.

        The `stretched` ones were drawn for another size of square, and are marked to fit this one.
        """
        assert own.picture is not None
        self._spend(own.picture)
        files = {own.picture.path: _png(art.image(own.tile_width, own.tile_height))}
        listed = [(own, 0), *self._highest.items()]
        self._firsts = dict(zip((own, *self._highest), number_tilesets(listed, stem), strict=True))
        entries = []
        for tileset, first in self._firsts.items():
            if self.supplied and tileset is self.linked:
                fields = (self.supplied.embedded if self._embed else self.supplied.linked)(folder)
            else:
                unpacked = tileset if tileset is own else self._unpacked(tileset, stem, files)
                # Phaser reads the tiles of a collection unguarded.
                fields = {"tiles": []} | tileset_fields(unpacked)
                if any(self._merged.get(other) is tileset for other in stretched):
                    fields["tilerendersize"] = "grid"
            entries.append({"firstgid": first} | fields)
        return entries, files

    def _unpacked(self, tileset: Tileset, stem: str, files: dict[str, bytes]) -> Tileset:
        """A carried tileset, with its pixels turned into files."""
        if tileset.picture:
            image = self._atlas(tileset, tileset.picture)
            tiles = {id: replace(tile, picture=None) for id, tile in tileset.tiles.items()}
            return replace(tileset, picture=_keep(tileset.picture, image, stem, files), tiles=tiles)
        return replace(
            tileset,
            tiles={
                id: replace(
                    tile, picture=_keep(tile.picture, self._image(tile.pixels), stem, files)
                )
                for id, tile in tileset.tiles.items()
                if tile.picture
            },
        )

    def _atlas(self, tileset: Tileset, picture: ImageFile) -> Image.Image | None:
        """The tileset's picture, or as much of it as the rooms use, each tile in its old place."""
        if tileset.pixels:
            return self._image(tileset.pixels)
        atlas = None
        for id, tile in tileset.tiles.items():
            if id < tileset.count and (image := self._image(tile.pixels)):
                if atlas is None:
                    self._spend(picture)
                    atlas = Image.new("RGBA", (picture.width, picture.height))
                x, y = tileset.corner(id)
                if x < atlas.width and y < atlas.height:
                    atlas.paste(image, (x, y))
        return atlas

    def _image(self, pixels: str) -> Image.Image | None:
        if not pixels:
            return None
        try:
            image = open_image(base64.b64decode(pixels))
        except ValueError:
            image = None
        if image is None:
            raise BadInput("A skin's picture is damaged. Add its room again from the Tiled map.")
        self._spend(ImageFile("a skin", *image.size))
        return image

    def _spend(self, picture: ImageFile) -> None:
        pixels = picture.width * picture.height
        self._pixels_left -= pixels
        if min(picture[1:]) < 1 or pixels > MOST_IMAGE_PIXELS or self._pixels_left < 0:
            raise BadInput(
                f"The tileset picture of {picture.path} would be {picture.width:,} by "
                f"{picture.height:,} pixels, which is past the limit. Use smaller tiles."
            )


def own_tileset(art: OwnTiles, size: tuple[int, int], stem: str) -> Tileset:
    """Our tiles as a Tiled tileset."""
    picture = ImageFile(f"{stem}-tiles.png", COLUMNS * size[0], art.rows * size[1])
    # Engines build colliders from shapes, and never from a property.
    square = {
        "x": 0,
        "y": 0,
        "width": size[0],
        "height": size[1],
        "rotation": 0,
        "name": "",
        "type": "",
    }
    tiles = {
        id: TileInfo(tile.type, tile.properties, shapes=[square] if tile.blocks else [])
        for id, tile in enumerate(art.tiles)
    }
    source = Source(b"", OURS, None)
    return Tileset(OURS, source, *size, 0, 0, (0, 0), "", picture, "", {OURS: "tiles"}, tiles)


def _header(tileset: Tileset) -> tuple[object, ...]:
    return tuple(value for name, value in vars(tileset).items() if name not in ("source", "tiles"))


def _keep(
    picture: ImageFile, image: Image.Image | None, stem: str, files: dict[str, bytes]
) -> ImageFile:
    """Add a picture to the files. One that was never seen keeps its name, for the user to add."""
    name = file_name(picture.path)
    if image is None:
        return picture._replace(path=name)
    taken = {path.casefold() for path in files}
    path = next(path for path in _names(stem, name) if path.casefold() not in taken)
    files[path] = _png(image)
    return ImageFile(path, *image.size)


def _names(stem: str, name: str) -> Iterator[str]:
    plain = re.sub(r"[^A-Za-z0-9_]+", "-", os.path.splitext(name)[0])[:60].strip("-") or "drawn"
    yield f"{stem}-{plain}.png"
    yield from (f"{stem}-{plain}-{number}.png" for number in count(2))


def _png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
