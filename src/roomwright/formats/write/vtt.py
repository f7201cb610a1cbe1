"""Universal VTT: a picture, with the walls, doors and lights that a tabletop lays over it."""

import base64
import json
import math
from collections.abc import Iterator
from itertools import pairwise

from roomwright.draw.inked import InkedMap
from roomwright.draw.png import most_pixels_a_square, png_bytes
from roomwright.draw.regions import Corner, Leaf, Region, holds, leaves, outlines
from roomwright.draw.scene import Point
from roomwright.formats.writing import Options
from roomwright.grid import SIDES
from roomwright.sheet import Sheet, Thing
from roomwright.sheet.parts import Fields
from roomwright.sheet.tiles import FACINGS

_USUAL_PIXELS = 70
_USUAL_AREA = 30_000_000
_LIGHT_RANGE = 5
_LAMPLIGHT = "ffffd9a0"


def write(sheet: Sheet, stem: str, options: Options) -> dict[str, bytes]:
    """One JSON file with the picture inside it."""
    most = most_pixels_a_square(sheet.width, sheet.height, _USUAL_AREA)
    pixels = options.pixels or min(_USUAL_PIXELS, most)
    inked = InkedMap(sheet, pixels)
    picture, hollow = inked.bare(), inked.terrain.hollow
    image = png_bytes(picture, pixels)
    # Two doors on one square would be two portals for the players to open.
    doors = list({leaf[1:4]: leaf for leaf in leaves(sheet, hollow)}.values())
    hinges = {end for leaf in doors for end in _ends(leaf)}
    content = {
        "format": 0.3,
        "resolution": {
            "map_origin": _point(0, 0),
            "map_size": _point(picture.width, picture.height),
            "pixels_per_grid": pixels,
        },
        "objects_line_of_sight": [],
        "portals": [_portal(leaf) for leaf in doors],
        "environment": {"baked_lighting": False, "ambient_light": "ffffffff"},
        "lights": [_light(thing, hollow) for thing in sheet.things if thing.type == "light"],
        "image": base64.b64encode(image).decode(),
    }
    # The walls are written as text, since a large maze would take millions of small objects.
    walls = ",".join(_walls(outlines(hollow), hinges))
    rest = json.dumps(content, separators=(",", ":")).removesuffix("}")
    return {f"{stem}.dd2vtt": f'{rest},"line_of_sight":[{walls}]}}\n'.encode()}


def _point(x: float, y: float) -> Fields:
    return {"x": x, "y": y}


def _walls(loops: list[list[Corner]], hinges: set[Point]) -> Iterator[str]:
    """Closed outlines, with a point wherever a door meets them: tabletops join walls at points."""
    for loop in loops:
        points: list[Point] = []
        for (x, y), (next_x, next_y) in pairwise([*loop, loop[0]]):
            points.append((x, y))
            length = abs(next_x - x) + abs(next_y - y)
            dx, dy = (next_x - x) / length / 2, (next_y - y) / length / 2
            along = ((x + dx * i, y + dy * i) for i in range(1, 2 * length if hinges else 0))
            points += (at for at in along if at in hinges)
        yield "[" + ",".join(f'{{"x":{x},"y":{y}}}' for x, y in (*points, points[0])) + "]"


def _ends(leaf: Leaf) -> tuple[Point, Point]:
    dx, dy = (0, 0.5) if leaf.upright else (0.5, 0)
    return (leaf.x - dx, leaf.y - dy), (leaf.x + dx, leaf.y + dy)


def _portal(leaf: Leaf) -> Fields:
    return {
        "position": _point(leaf.x, leaf.y),
        "bounds": [_point(*end) for end in _ends(leaf)],
        "rotation": round(math.pi / 2, 6) if leaf.upright else 0,
        # An open portal is imported as a window.
        "closed": True,
        "freestanding": not leaf.in_wall,
    }


def _light(thing: Thing, hollow: Region) -> Fields:
    x, y = thing.x + 0.5, thing.y + 0.5
    if not holds(hollow, thing.x, thing.y):
        # Inside its wall, a lamp would light nothing. It hangs just clear of the face.
        ways = (SIDES[FACINGS.index(thing.facing)], *SIDES) if thing.facing else SIDES
        faces = ((dx, dy) for dx, dy in ways if holds(hollow, thing.x + dx, thing.y + dy))
        dx, dy = next(faces, (0, 0))
        x, y = x + dx * 0.625, y + dy * 0.625
    return {
        "position": _point(x, y),
        "range": _LIGHT_RANGE,
        "intensity": 1,
        "color": _LAMPLIGHT,
        "shadows": True,
    }
