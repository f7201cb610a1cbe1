"""Loading tilesets and templates, from within a map or from the files that it names."""

import os

from roomwright.errors import BadInput, RoomwrightError
from roomwright.formats.read.tiled.model import ImageFile, TileInfo, Tileset, Tilesets
from roomwright.formats.read.tiled.nodes import Node, parse
from roomwright.formats.source import Source
from roomwright.sheet.limits import MOST_FILE_BYTES
from roomwright.sheet.parts import Fields

MOST_TILESETS = 1_000
_CURES = {
    "tileset": "In Tiled, Embed Tileset makes that file needless.",
    "template": "In Tiled, Detach makes that file needless.",
}


class Library:
    """The other files that one map needs. Each is read once, and all share one size limit."""

    def __init__(self) -> None:
        self._bytes_left = MOST_FILE_BYTES
        self._tilesets: dict[tuple[str, str], Tileset] = {}
        self._templates: dict[str, tuple[Node, Tilesets]] = {}

    def tilesets(self, entries: list[Node], source: Source) -> Tilesets:
        """The tilesets that a map or a template lists."""
        if len(entries) > MOST_TILESETS:
            entries[0].refuse(f"it has over {MOST_TILESETS:,} tilesets. Remove the unused ones.")
        return Tilesets([(e.whole("firstgid", 1, 1), self._tileset(e, source)) for e in entries])

    def template(self, instance: Node, source: Source) -> tuple[Node, Tilesets]:
        """The object that an instance starts from, and the tileset that its gid counts in."""
        path = instance.text("template")
        if path not in self._templates:
            top, file = self._open(path, "template", instance, source)
            entries = [top.child("tileset")] if top.has("tileset") else []
            self._templates[path] = top.child("object"), self.tilesets(entries, file)
        return self._templates[path]

    def spend(self, size: int, node: Node) -> None:
        """Count what the map takes from elsewhere, each time, so that little cannot become much."""
        self._bytes_left -= size
        if self._bytes_left < 0:
            node.refuse(
                "with all that it takes from tilesets, templates and groups, the map comes to "
                f"over {MOST_FILE_BYTES // 2**20} MB. Split it."
            )

    def _tileset(self, entry: Node, source: Source) -> Tileset:
        path = entry.text("source")
        if not path:
            return _tileset(entry, source)
        key = os.path.dirname(source.name), path
        if key not in self._tilesets:
            self._tilesets[key] = _tileset(*self._open(path, "tileset", entry, source))
        return self._tilesets[key]

    def _open(self, path: str, kind: str, node: Node, source: Source) -> tuple[Node, Source]:
        try:
            file = source.beside(path)
        except RoomwrightError as error:
            raise BadInput(f"{error} {_CURES[kind]}") from None
        self.spend(len(file.data), node)
        top = parse(file)
        if kind_of(top) != kind:
            node.refuse(f"{path!r} is not a Tiled {kind}. Point the map at the right file.")
        return top, file


def load_tileset(source: Source) -> Tileset:
    """A tileset file by itself."""
    top = parse(source)
    if kind_of(top) != "tileset":
        top.refuse("this is not a Tiled tileset. Name a .tsx or .tsj file.")
    return _tileset(top, source)


def kind_of(top: Node) -> str:
    """What a file holds: a map, a tileset or a template. Old JSON does not say."""
    return top.text("type") or ("map" if top.has("layers") else "tileset")


def _tileset(node: Node, source: Source) -> Tileset:
    name = node.text("name")
    node = node.within(f"tileset {name!r}")
    offset = node.child("tileoffset")
    return Tileset(
        name=name,
        source=source,
        tile_width=node.whole("tilewidth", None, 0),
        tile_height=node.whole("tileheight", None, 0),
        margin=node.whole("margin", 0, 0),
        spacing=node.whole("spacing", 0, 0),
        offset=(offset.whole("x"), offset.whole("y")),
        alignment=node.text("objectalignment"),
        picture=_picture(node),
        transparent=node.text("transparentcolor"),
        properties=node.properties(),
        tiles={tile.whole("id", None, 0): _tile(tile) for tile in tile_nodes(node)},
        tile_count=node.whole("tilecount", 0, 0),
        pixels=node.text("pixels"),
    )


def tile_nodes(tileset: Node) -> list[Node]:
    """The tiles that a tileset says something about, each with its id."""
    if isinstance(tileset.fields.get("tiles"), list):
        return list(tileset.children("tiles"))
    # Before Tiled 1.2, tiles and their properties were two objects keyed by id.
    tiles, properties = tileset.child("tiles"), tileset.child("tileproperties").fields
    return [
        Node(tiles.child(id).fields | {"id": id, "properties": properties.get(id)}, tileset.place)
        for id in tiles.fields | properties
    ]


def _tile(node: Node) -> TileInfo:
    shapes = list(node.child("objectgroup").children("objects"))
    return TileInfo(
        type=node.class_name(),
        properties=node.properties(),
        collides=bool(shapes),
        picture=_picture(node),
        animation=[(f.whole("tileid"), f.whole("duration")) for f in node.children("animation")],
        # A shape that takes its size from a template still collides, but is not carried along.
        shapes=[_shape(shape) for shape in shapes if not shape.has("template")],
        pixels=node.text("pixels"),
        region=_region(node),
    )


def _region(tile: Node) -> tuple[int, int, int, int] | None:
    x, y, width, height = (tile.whole(name, 0, 0) for name in ("x", "y", "width", "height"))
    picture = _picture(tile)
    if not (picture and width and height) or (x, y, width, height) == (0, 0, *picture[1:]):
        return None
    return x, y, width, height


def _shape(node: Node) -> Fields:
    shape: Fields = {name: node.number(name) for name in ("x", "y", "width", "height", "rotation")}
    shape |= {name: True for name in ("ellipse", "point") if node.flag(name)}
    for name in ("polygon", "polyline"):
        if node.has(name):
            shape[name] = [{"x": p.number("x"), "y": p.number("y")} for p in node.children(name)]
    return shape | {"name": node.text("name"), "type": node.class_name()}


def _picture(node: Node) -> ImageFile | None:
    if not node.text("image"):
        return None
    return ImageFile(node.text("image"), node.whole("imagewidth"), node.whole("imageheight"))
