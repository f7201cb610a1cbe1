"""The tileset that the user gives with --tileset: linked to, or embedded in the map."""

import os
from dataclasses import replace

from roomwright.errors import BadInput
from roomwright.formats.read.tiled.model import ImageFile
from roomwright.formats.read.tiled.nodes import parse
from roomwright.formats.read.tiled.pictures import open_image, picture_file
from roomwright.formats.read.tiled.tilesets import load_tileset
from roomwright.formats.source import Source
from roomwright.formats.tmj import tileset_fields
from roomwright.formats.write.tiled.terrains import Terrains
from roomwright.formats.write.tiled.wang_sets import Terrain
from roomwright.sheet.files import StrPath
from roomwright.sheet.parts import Fields


class Supplied:
    """A tileset file. Its pictures stay where they are, and the map names them by relative path."""

    def __init__(self, path: StrPath) -> None:
        source = Source.open(path)
        self.tileset = load_tileset(source)
        self.terrains = Terrains(parse(source), self.tileset)

    def is_see_through(self, terrain: Terrain) -> bool:
        """Whether anything may show from beneath a terrain's tiles."""
        tileset = self.tileset
        atlas = tileset.picture and open_image(picture_file(tileset, tileset.picture))
        if not atlas or tileset.transparent:
            return True
        alpha = atlas.getchannel("A")
        corners = (
            tileset.corner(id) for id, p in terrain.set.patterns.items() if terrain.colour in p
        )
        boxes = ((x, y, x + tileset.tile_width, y + tileset.tile_height) for x, y in corners)
        return any(alpha.crop(box).getextrema() != (255, 255) for box in boxes)

    def linked(self, folder: str) -> Fields:
        """The entry for a map in `folder` that names the file."""
        return {"source": _relative(self.tileset.source.name, folder)}

    def embedded(self, folder: str) -> Fields:
        """The entry for a map in `folder` that needs only the pictures."""
        tileset, terrains = self.tileset, self.terrains
        tiles = {
            id: replace(tile, picture=self._seen_from(folder, tile.picture))
            for id, tile in tileset.tiles.items()
        }
        fields = tileset_fields(
            replace(tileset, picture=self._seen_from(folder, tileset.picture), tiles=tiles)
        )
        listed = {tile["id"]: tile for tile in fields.get("tiles", ())}
        for id, probability in terrains.probabilities.items():
            listed.setdefault(id, {"id": id})["probability"] = probability
        fields["tiles"] = [listed[id] for id in sorted(listed)]
        if any(terrains.transformations.values()):
            fields["transformations"] = terrains.transformations
        if terrains.sets:
            fields["wangsets"] = [found.to_dict() for found in terrains.sets]
        return fields

    def _seen_from(self, folder: str, picture: ImageFile | None) -> ImageFile | None:
        if picture is None:
            return None
        path = os.path.join(self.tileset.source.folder or "", picture.path.replace("\\", "/"))
        # Tiled goes by the file, but engines cut up a picture by the size that the map states.
        image = open_image(picture_file(self.tileset, picture))
        size = image.size if image else picture[1:]
        if not all(size):
            raise BadInput(
                f"{self.tileset.source.name}: its picture {picture.path[:200]!r} cannot be read, "
                "and its size is not given. Put the picture there, or use --link-tileset."
            )
        return ImageFile(_relative(path, folder), *size)


def _relative(path: str, folder: str) -> str:
    try:
        path = os.path.relpath(path, folder or ".")
    except ValueError:  # They are on different drives.
        path = os.path.abspath(path)
    return path.replace(os.sep, "/")
