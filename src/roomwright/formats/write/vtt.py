"""Universal VTT: a picture, with the walls, doors and lights that a tabletop lays over it."""

import base64
import json
import math
from collections import defaultdict
from collections.abc import Collection
from itertools import groupby, pairwise

from roomwright.draw.contours import Line, Walls, end_of, joined, right_of
from roomwright.draw.doors import leaves
from roomwright.draw.inked import InkedMap
from roomwright.draw.looks import look_of
from roomwright.draw.png import most_pixels_a_square, png_bytes
from roomwright.draw.regions import Edge, Region, holds, hollow_of, outlines, start_of
from roomwright.draw.scene import Point
from roomwright.formats.secrets import secret_squares
from roomwright.formats.writing import Options
from roomwright.grid import SIDES, XY, ahead
from roomwright.sheet import Sheet, Thing
from roomwright.sheet.parts import Fields
from roomwright.sheet.tiles import FACINGS

_USUAL_PIXELS = 70
_USUAL_AREA = 30_000_000
_LIGHT_RANGE = 5
_LAMPLIGHT = "#ffd9a0"
# Foundry's importer drops points along a wall whose stretches are shorter than 0.3 squares.
_SHORTEST = 0.31
# A wall may stray this far from the painted one.
_UNSEEN = 0.025


def write(sheet: Sheet, stem: str, options: Options) -> dict[str, bytes]:
    """One JSON file with the picture inside it."""
    most = most_pixels_a_square(sheet.width, sheet.height, _USUAL_AREA)
    pixels = options.pixels or min(_USUAL_PIXELS, most)
    inked = InkedMap(sheet, pixels, scenery=options.scenery or not options.player)
    picture, hollow = inked.bare(), hollow_of(sheet)
    image = png_bytes(picture, pixels)
    # A map in flat colour has straight walls, and no room to hide a door in.
    things = inked.sheet.things if inked.detailed else sheet.things
    # Two doors on one square would be two portals for the players to open.
    hung = {leaf[1:4]: leaf for leaf in leaves(things, hollow)}.values()
    portals = [_portal(*leaf.ends(), leaf.in_wall) for leaf in hung]
    hinges = {end for leaf in hung for end in leaf.ends()}
    if inked.detailed:
        lines, false_walls = _as_painted(sheet, inked.terrain.walls, hollow, hinges)
        portals += [_portal(min(ends), max(ends), True) for ends in false_walls]
    else:
        lines = [_straight(loop, hinges) for loop in outlines(hollow)]
    content = {
        "format": 0.3,
        "resolution": {
            "map_origin": _point(0, 0),
            "map_size": _point(picture.width, picture.height),
            "pixels_per_grid": pixels,
        },
        "objects_line_of_sight": [],
        "portals": portals,
        "environment": {"baked_lighting": False, "ambient_light": "ffffffff"},
        "lights": [_light(thing, hollow) for thing in sheet.things if thing.type == "light"],
        "image": base64.b64encode(image).decode(),
    }
    # The walls are written as text, since a large maze would take millions of small objects.
    walls = ",".join(
        "[" + ",".join(f'{{"x":{round(x, 3)},"y":{round(y, 3)}}}' for x, y in points) + "]"
        for points in lines
    )
    rest = json.dumps(content, separators=(",", ":")).removesuffix("}")
    return {f"{stem}.dd2vtt": f'{rest},"line_of_sight":[{walls}]}}\n'.encode()}


def _point(x: float, y: float) -> Fields:
    return {"x": round(x, 3), "y": round(y, 3)}


def _as_painted(
    sheet: Sheet, walls: Walls, hollow: Region, hinges: Collection[Point]
) -> tuple[list[Line], list[Line]]:
    """The walls of the picture, with a way through each secret door, and each such door's ends.

    A secret door's portal lies in the face of the wall, since a recess would give it away.
    """
    covers = {(t.x, t.y) for t in sheet.things if t.type == "cover" and holds(hollow, t.x, t.y)}
    faces: dict[XY, list[Edge]] = defaultdict(list)
    lines = []
    for loop in walls.loops:
        for is_face, run in groupby(loop, lambda edge: ahead(edge[:2], edge[2]) in covers):
            edges = list(run)
            if is_face:
                for edge in edges:
                    faces[ahead(edge[:2], edge[2])].append(edge)
            else:
                lines.append(
                    _thinned(joined(map(walls.stretches.__getitem__, edges), hinges), hinges)
                )
    ends = {}
    for face in (edge for edges in faces.values() for edge in edges):
        ends[start_of(face)], ends[end_of(face)] = (
            walls.stretches[face][0],
            walls.stretches[face][-1],
        )
    for x, y in sorted(covers):
        for edge in ((x, y, side) for side in range(4) if not holds(hollow, *ahead((x, y), side))):
            lines.append([ends.get(corner, corner) for corner in (start_of(edge), end_of(edge))])

    hidden = secret_squares(sheet) if covers else set()
    in_rooms = {at for room in sheet.rooms for at in room.squares()} if covers else set()
    shut = []
    for edges in faces.values():
        # The face that players are least likely to look at is left open, as the door's back.
        edges.sort(key=lambda edge: (edge[:2] in hidden, edge[:2] not in in_rooms, edge[2]))
        shut += edges[:-1] or edges
    return lines, [[ends[start_of(edge)], ends[end_of(edge)]] for edge in shut]


def _thinned(points: Line, hinges: Collection[Point]) -> Line:
    """A wall without the points that lie close together and hardly bend it."""
    kept = points[:1]
    for point, after in pairwise(points[1:]):
        dx, dy = right_of(kept[-1], after)
        aside = abs((point[0] - after[0]) * dx + (point[1] - after[1]) * dy)
        if aside > _UNSEEN or point in hinges or math.dist(point, kept[-1]) >= _SHORTEST:
            kept.append(point)
    return [*kept, points[-1]]


def _straight(loop: list[XY], hinges: Collection[Point]) -> Line:
    """A closed outline, with a point wherever a door meets it: tabletops join walls at points."""
    points: Line = []
    for (x, y), (next_x, next_y) in zip(loop, [*loop[1:], loop[0]], strict=True):
        points.append((x, y))
        length = abs(next_x - x) + abs(next_y - y)
        dx, dy = (next_x - x) / length / 2, (next_y - y) / length / 2
        along = ((x + dx * i, y + dy * i) for i in range(1, 2 * length if hinges else 0))
        points += (at for at in along if at in hinges)
    return [*points, points[0]]


def _portal(start: Point, end: Point, in_wall: bool) -> Fields:
    return {
        "position": _point((start[0] + end[0]) / 2, (start[1] + end[1]) / 2),
        "bounds": [_point(*start), _point(*end)],
        "rotation": round(math.atan2(end[1] - start[1], end[0] - start[0]), 6),
        # An open portal is imported as a window.
        "closed": True,
        "freestanding": not in_wall,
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
        "color": "ff" + (look_of("glow", thing.name) or _LAMPLIGHT).removeprefix("#"),
        "shadows": True,
    }
