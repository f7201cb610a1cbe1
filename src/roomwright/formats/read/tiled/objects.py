"""Loading an object: its template, its tile, and the squares that it lies on."""

import math
from typing import NamedTuple

from roomwright.formats.gids import FLIPS, NUMBER
from roomwright.formats.read.tiled.model import MapObject, TileRef, Tilesets
from roomwright.formats.read.tiled.nodes import Node
from roomwright.formats.read.tiled.tilesets import Library
from roomwright.formats.source import Source

Point = tuple[float, float]
_ELLIPSE_SIDES = 32


class Frame(NamedTuple):
    """How a layer's pixels become squares."""

    offset: Point
    tile_width: int
    tile_height: int


def load_object(
    node: Node, frame: Frame, tilesets: Tilesets, library: Library, source: Source
) -> MapObject:
    """One object of an object layer."""
    known_as = node.text("name")[:60] or f"at {node.number('x'):g}, {node.number('y'):g}"
    node = node.within(f"object {node.whole('id') or ''} ({known_as})".replace("  ", " "))
    properties, references = node.properties(), node.references()
    if node.text("template"):
        base, own_tilesets = library.template(node, source)
        library.spend(len(repr(base.fields)), node)
        properties = base.properties() | properties
        tilesets = tilesets if node.has("gid") else own_tilesets
        node = Node(base.fields | node.fields, node.place)
    gid = node.whole("gid", 0, 0)
    tile = tilesets.find(gid)
    if gid & NUMBER and tile is None:
        node.refuse(f"its tile {gid & NUMBER} is in no tileset. Add the tileset to the map.")
    if tile:
        library.spend(len(repr(tile.info.properties)) + len(tile.info.type), node)
    corners = _placed(_corners(node, tile), node, frame)
    xs, ys = zip(*corners, strict=True)
    box = min(xs), min(ys), max(xs), max(ys)
    return MapObject(
        label=node.place,
        name=node.text("name"),
        type=node.class_name() or (tile.info.type if tile else ""),
        text=node.child("text").text("text") if node.has("text") else None,
        properties=tile.info.properties | properties if tile else properties,
        box=box,
        outline=[] if node.has("polyline") else corners,
        point=box[:2] == box[2:],
        tile=tile,
        flips=gid & FLIPS,
        id=node.whole("id"),
        references=references,
    )


def _corners(node: Node, tile: TileRef | None) -> list[Point]:
    """The outline in pixels, from the point that the object turns about."""
    for shape in ("polygon", "polyline"):
        if points := [(point.number("x"), point.number("y")) for point in node.children(shape)]:
            return points
    width, height = node.number("width"), node.number("height")
    left = top = 0.0
    if tile:
        usual = (tile.info.region or (tile.tileset.tile_width, tile.tileset.tile_height))[-2:]
        width, height = width or usual[0], height or usual[1]
        across, down = anchor(tile.tileset.alignment)
        left, top = -across * width, -down * height
    elif node.flag("ellipse"):
        angles = [math.tau * side / _ELLIPSE_SIDES for side in range(_ELLIPSE_SIDES)]
        return [(width / 2 * (1 + math.cos(a)), height / 2 * (1 + math.sin(a))) for a in angles]
    return [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]


def anchor(alignment: str) -> Point:
    """Where a tile object is held, as fractions of its width and height."""
    if alignment in ("", "unspecified"):
        alignment = "bottomleft"
    across = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
    return across, 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5


def _placed(corners: list[Point], node: Node, frame: Frame) -> list[Point]:
    angle = math.radians(node.number("rotation"))
    cos, sin = math.cos(angle), math.sin(angle)
    left, top = node.number("x") + frame.offset[0], node.number("y") + frame.offset[1]
    # Rounding hides the last digits of sine and cosine, which differ between machines.
    return [
        (
            round((left + x * cos - y * sin) / frame.tile_width, 6),
            round((top + x * sin + y * cos) / frame.tile_height, 6),
        )
        for x, y in corners
    ]


def covered(item: MapObject, width: int, height: int) -> list[tuple[int, range]]:
    """The runs of squares, row by row, whose centres lie within an object."""
    runs = []
    sides = list(zip(item.outline, item.outline[1:] + item.outline[:1], strict=True))
    for y in range(max(0, math.floor(item.box[1])), min(height, math.ceil(item.box[3]))):
        middle = y + 0.5
        crossings = sorted(
            ax + (middle - ay) * (bx - ax) / (by - ay)
            for (ax, ay), (bx, by) in sides
            if (ay <= middle) != (by <= middle)
        )
        for start, end in zip(crossings[::2], crossings[1::2], strict=True):
            run = range(max(0, math.ceil(start - 0.5)), min(width, math.ceil(end - 0.5)))
            if run:
                runs.append((y, run))
    return runs


def centre(item: MapObject) -> tuple[int, int]:
    """The square that an object stands on: its middle, or for a tall sprite its feet."""
    left, top, right, bottom = item.box
    middle = (top + bottom) / 2
    return math.floor((left + right) / 2), math.floor(
        max(middle, bottom - 0.5) if item.tile else middle
    )
