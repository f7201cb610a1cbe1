"""Loading a map: checking its kind and size, flattening its groups, decoding its layers."""

import math

from roomwright.formats.gids import NUMBER
from roomwright.formats.read.tiled.encodings import decode
from roomwright.formats.read.tiled.model import Chunk, Layer, TiledMap
from roomwright.formats.read.tiled.nodes import AGAIN, Node, parse
from roomwright.formats.read.tiled.objects import Frame, Point, centre, load_object
from roomwright.formats.read.tiled.tilesets import Library, kind_of
from roomwright.formats.source import Source
from roomwright.sheet import limits

MOST_LAYERS = 1_000
MOST_CELLS = 6 * limits.MOST_SQUARES
"""Over all layers. An export of the largest sheet has five full layers."""


def load_map(source: Source) -> TiledMap:
    """Read a TMX or JSON map and the tilesets and templates that it names."""
    return map_of(parse(source), source)


def map_of(top: Node, source: Source) -> TiledMap:
    """The map whose content is already parsed."""
    if (kind := kind_of(top)) != "map":
        what = f"a Tiled {kind}, not a map" if kind in ("tileset", "template") else "not a map"
        top.refuse(f"this is {what}. Name a map saved by Tiled, such as a .tmx or .tmj file.")
    if (orientation := top.text("orientation", "orthogonal")) != "orthogonal":
        top.refuse(
            f"the map is {orientation:.40}, and only orthogonal maps have squares. "
            "Set its orientation to Orthogonal in Tiled's map properties."
        )
    loader = _Loader(top, source)
    loader.add_layers(top, Layer((), {}, True, 1, ""), (0, 0))
    if loader.infinite:
        width, height = _move_to_origin(loader.layers, top)
    else:
        width, height = top.whole("width", None, 1), top.whole("height", None, 1)
    _check_size(width, height, top)
    return TiledMap(
        source.name,
        width,
        height,
        *loader.tile,
        top.properties(),
        loader.tilesets,
        loader.layers,
        loader.notices,
    )


class _Loader:
    def __init__(self, top: Node, source: Source) -> None:
        self.source = source
        self.library = Library()
        self.infinite = top.flag("infinite")
        self.tile = top.whole("tilewidth", None, 1), top.whole("tileheight", None, 1)
        self.tilesets = self.library.tilesets(list(top.children("tilesets")), source)
        self.layers: list[Layer] = []
        self.notices: list[str] = []
        self.cells = self.objects = 0

    def add_layers(self, group: Node, outer: Layer, shift: Point) -> None:
        for node in group.children("layers"):
            name = node.text("name")
            node = node.within(f"layer {name[:60]!r}")
            self.library.spend(len(repr((outer.names, outer.properties))), node)
            layer = Layer(
                names=(name, *outer.names),
                properties=outer.properties | node.properties(),
                visible=outer.visible and node.flag("visible", True),
                opacity=outer.opacity * min(1, max(0, node.number("opacity", 1))),
                tint=node.text("tintcolor", outer.tint),
            )
            offset = shift[0] + node.number("offsetx"), shift[1] + node.number("offsety")
            kind = node.text("type")
            if kind == "group":
                self.add_layers(node, layer, offset)
                continue
            if kind == "tilelayer":
                self._add_tiles(node, layer, offset)
            elif kind == "objectgroup":
                self._add_objects(node, layer, offset)
            elif kind == "imagelayer":
                self.notices.append(f"Layer {name!r} is an image, which is left out.")
            else:
                node.refuse(f"its type {kind[:20]!r} is not one of Tiled's. {AGAIN}")
            self.layers.append(layer)
            if len(self.layers) > MOST_LAYERS:
                node.refuse(f"the map has over {MOST_LAYERS:,} layers. Merge some.")

    def _add_tiles(self, node: Node, layer: Layer, offset: Point) -> None:
        dx, dy = round(offset[0] / self.tile[0]), round(offset[1] / self.tile[1])
        parts = list(node.children("chunks"))
        data = node.fields.get("data") or ""
        blank = isinstance(data, str) and not data.strip()
        for part in parts or ([] if self.infinite and blank else [node]):
            width, height = part.whole("width", None, 0), part.whole("height", None, 0)
            _check_size(width, height, node)
            self.cells += width * height
            if self.cells > MOST_CELLS:
                node.refuse(f"the layers hold over {MOST_CELLS:,} squares in all. Split the map.")
            gids = decode(part.fields.get("data"), node, width * height)
            for gid in sorted(set(gids)):
                if gid & NUMBER and not self.tilesets.find(gid):
                    node.refuse(f"tile {gid & NUMBER} is in no tileset. Add its tileset.")
            layer.chunks.append(Chunk(part.whole("x") + dx, part.whole("y") + dy, width, gids))

    def _add_objects(self, node: Node, layer: Layer, offset: Point) -> None:
        frame = Frame(offset, *self.tile)
        for item in node.children("objects"):
            self.objects += 1
            self.library.spend(sum(map(len, layer.names)), node)
            if self.objects > limits.MOST_THINGS:
                node.refuse(f"the map has over {limits.MOST_THINGS:,} objects. Split it.")
            layer.objects.append(load_object(item, frame, self.tilesets, self.library, self.source))


def _is_too_large(width: int, height: int) -> bool:
    return max(width, height) > limits.MOST_SIDE or width * height > limits.MOST_SQUARES


def _check_size(width: int, height: int, node: Node) -> None:
    if _is_too_large(width, height):
        node.refuse(
            f"it is {width:,} by {height:,} squares, over the limit of {limits.MOST_SIDE:,} a side "
            f"and {limits.MOST_SQUARES:,} in all. Split the map."
        )


def _move_to_origin(layers: list[Layer], top: Node) -> tuple[int, int]:
    """Shift an infinite map so that what is drawn starts at 0, 0, and give its size."""
    tiles = [corner for layer in layers for corner in _corners(layer)]
    drawn = tiles + [centre(item) for layer in layers for item in layer.objects]
    if not drawn:
        top.refuse("the map is infinite and empty, so it has no size. Draw on it first.")
    columns, rows = zip(*drawn, strict=True)
    if tiles and _is_too_large(max(columns) - min(columns) + 1, max(rows) - min(rows) + 1):
        columns, rows = zip(*tiles, strict=True)  # A stray object is then off the map.
    left, up = min(columns), min(rows)
    for layer in layers:
        layer.chunks = [c._replace(x=c.x - left, y=c.y - up) for c in layer.chunks]
        for item in layer.objects:
            x1, y1, x2, y2 = item.box
            item.box = x1 - left, y1 - up, x2 - left, y2 - up
            item.outline = [(x - left, y - up) for x, y in item.outline]
    return max(columns) - left + 1, max(rows) - up + 1


def _corners(layer: Layer) -> list[tuple[int, int]]:
    """Two opposite corners of the box round a layer's tiles, if it has any."""
    left = top = math.inf
    right = bottom = -math.inf
    for x, y, _ in layer.cells():
        left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
    return [(int(left), int(top)), (int(right), int(bottom))] if left <= right else []
