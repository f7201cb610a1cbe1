"""The one mesh of a sheet, behind the walk view and glTF.

Only what can be seen from inside is built: every square that is not wall or rock is a hollow
with a floor and a ceiling, and a face stands wherever a hollow meets something solid. So a
drawing with no walls drawn is closed in just as a floor is.

Space has `x` to the east, `y` up and `z` to the south, in whole units of 1/16 of a square.
"""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from roomwright.draw.doors import leaves
from roomwright.draw.furniture import sides_faced
from roomwright.draw.hollows import LEVEL, SQUARE, UNITS, Hollow, hollows_of
from roomwright.draw.regions import Region, hollow_of
from roomwright.draw.shaping import room_shapes
from roomwright.errors import BadInput
from roomwright.sheet import Sheet
from roomwright.sheet.tiles import DOOR_TYPES, FACINGS

MOST_FACES = 4_000_000
TREAD = 3
"""How far the half step between two levels reaches into the lower square."""

Box = tuple[int, int, int, int, int, int]
"""The least x, y and z of a face, then the greatest. Along one axis they are the same."""


class Side(NamedTuple):
    """A way that a face can look."""

    normal: tuple[int, int, int]
    corners: tuple[int, ...]
    """Where in a `Box` to find x, y and z of each corner, anticlockwise as seen from the front."""


FACE_SIDES = {
    "up": Side((0, 1, 0), (0, 1, 5, 3, 1, 5, 3, 1, 2, 0, 1, 2)),
    "down": Side((0, -1, 0), (0, 1, 2, 3, 1, 2, 3, 1, 5, 0, 1, 5)),
    "north": Side((0, 0, -1), (3, 1, 2, 0, 1, 2, 0, 4, 2, 3, 4, 2)),
    "south": Side((0, 0, 1), (0, 1, 5, 3, 1, 5, 3, 4, 5, 0, 4, 5)),
    "west": Side((-1, 0, 0), (0, 1, 2, 0, 1, 5, 0, 4, 5, 0, 4, 2)),
    "east": Side((1, 0, 0), (3, 1, 5, 3, 1, 2, 3, 4, 2, 3, 4, 5)),
}


class Surface(NamedTuple):
    """What a face is made of."""

    kind: str
    """`floor`, `water`, `pit`, `step`, `wall` or `ceiling`."""
    tile: str | None = None
    """The character in the sheet's own legend that it comes from, if it does."""


Faces = dict[str, "array[int]"]
"""By side, six numbers (a `Box`) a face."""

_WALL, _STEP, _CEILING = Surface("wall"), Surface("step"), Surface("ceiling")


class Stand(NamedTuple):
    """How a thing or a note stands on its square."""

    floor: int
    top: int
    facing: str


@dataclass
class Mesh:
    """Rectangles by surface and side, with neighbours that are alike merged into one."""

    name: str
    surfaces: dict[Surface, Faces] = field(default_factory=dict)
    things: list[Stand] = field(default_factory=list)
    notes: list[Stand] = field(default_factory=list)
    """`things` and `notes` are in the order of the sheet's."""
    face_count: int = 0
    rough: Region = field(default_factory=list)
    """The squares whose walls are bare rock."""

    def add(self, surface: Surface, side: str, box: Box) -> None:
        """Put in one face."""
        self.face_count += 1
        if self.face_count > MOST_FACES:
            raise BadInput(f"{self.name}: in 3D it has over {MOST_FACES:,} faces. Split the sheet.")
        try:
            self.surfaces[surface][side].extend(box)
        except KeyError:
            self.surfaces.setdefault(surface, {})[side] = array("i", box)

    def to_dict(self) -> dict[str, Any]:
        """The mesh as JSON for the walk view."""
        return {
            "units": dict(UNITS),
            "sides": {
                name: {"normal": list(side.normal), "corners": list(side.corners)}
                for name, side in FACE_SIDES.items()
            },
            "surfaces": [
                surface._asdict() | {"faces": {side: run.tolist() for side, run in faces.items()}}
                for surface, faces in self.surfaces.items()
            ],
            "things": [stand._asdict() for stand in self.things],
            "notes": [stand._asdict() for stand in self.notes],
            "rough": [f"{row:b}"[::-1] if row else "" for row in self.rough],
        }


def build_mesh(sheet: Sheet) -> Mesh:
    """The floors, ceilings, steps, water, pits and walls of a sheet.

    >>> build_mesh(Sheet(squares=["...", "..."])).face_count
    6
    """
    mesh = Mesh(sheet.path or sheet.name or "the sheet")
    grid, hollows = hollows_of(sheet)
    floors = [(Surface(h.kind, h.tile), h.floor) if h.kind != "wall" else None for h in hollows]
    tops = [(_CEILING, h.top) if h.kind != "wall" else None for h in hollows]
    _lay_flat(mesh, "up", grid, floors)
    _lay_flat(mesh, "down", grid, tops)
    _raise_edges(mesh, grid, hollows, across=False)
    _raise_edges(mesh, list(zip(*grid, strict=True)), hollows, across=True)

    def stand(x: int, y: int, facing: str) -> Stand:
        hollow = hollows[grid[y + 1][x + 1]]
        # What is drawn over a pit hangs at the level of its square.
        floor = hollow.floor if hollow.kind == "water" else sheet.level_at(x, y) * LEVEL
        return Stand(floor, hollow.top, facing)

    ground = hollow_of(sheet)
    facings = zip(sheet.things, _facings(sheet, ground), strict=True)
    mesh.things = [stand(thing.x, thing.y, facing) for thing, facing in facings]
    mesh.rough = room_shapes(sheet, ground)[0]
    mesh.notes = [stand(note.x, note.y, "south") for note in sheet.notes]
    return mesh


def _lay_flat(
    mesh: Mesh, side: str, grid: list[list[int]], planes: Sequence[tuple[Surface, int] | None]
) -> None:
    """Cover the hollows with rectangles: a run along a row grows while the next row repeats it."""
    growing: dict[tuple[int, int, tuple[Surface, int]], int] = {}
    for y, row in enumerate(grid, -1):
        still = {}
        start = -1
        for plane, run in groupby(map(planes.__getitem__, row)):
            end = start + len(list(run))
            if plane:
                still[start, end, plane] = growing.pop((start, end, plane), y)
            start = end
        for (start, end, (surface, height)), first in growing.items():
            box = (start * SQUARE, height, first * SQUARE, end * SQUARE, height, y * SQUARE)
            mesh.add(surface, side, box)
        growing = still


class _Panel(NamedTuple):
    """A part of what stands on the line between two squares, seen from one of them."""

    surface: Surface
    low: int
    high: int
    tread: bool = False


def _raise_edges(
    mesh: Mesh, lines: Sequence[Sequence[int]], hollows: list[Hollow], across: bool
) -> None:
    """Put up what stands between each row and the next or, `across`, each column and the next."""
    back, forth = ("west", "east") if across else ("north", "south")
    ends = ("north", "south") if across else ("west", "east")
    known: dict[tuple[int, int], list[tuple[str, _Panel]]] = {}

    def put(surface: Surface, side: str, box: Box) -> None:
        x0, y0, z0, x1, y1, z1 = box
        mesh.add(surface, side, (z0, y0, x0, z1, y1, x1) if across else box)

    for index, (before, after) in enumerate(pairwise(lines)):
        line, end = index * SQUARE, -SQUARE
        for pair, run in groupby(zip(before, after, strict=True)):
            start, end = end, end + SQUARE * len(list(run))
            if (pieces := known.get(pair)) is None:
                first, second = hollows[pair[0]], hollows[pair[1]]
                pieces = known[pair] = [
                    *((back, piece) for piece in _pieces(first, second)),
                    *((forth, piece) for piece in _pieces(second, first)),
                ]
            for side, (surface, low, high, tread) in pieces:
                front = line + (0 if not tread else TREAD if side == forth else -TREAD)
                put(surface, side, (start, low, front, end, high, front))
                if tread:
                    near, far = sorted((line, front))
                    put(surface, "up", (start, high, near, end, high, far))
                    put(surface, ends[0], (start, low, near, start, high, far))
                    put(surface, ends[1], (end, low, near, end, high, far))


def _pieces(here: Hollow, there: Hollow) -> Iterator[_Panel]:
    """What one sees of a neighbouring square: a wall, or a rise and a lower ceiling."""
    if here.kind == "wall":
        return
    if there.kind == "wall":
        yield _Panel(Surface("wall", there.tile), here.floor, here.top)
        return
    if there.floor > here.floor:
        rise = there.level - here.level
        # A step at its foot would give a cover away.
        stepped = rise <= 1 and here.kind != "pit" and not there.covered
        yield _Panel(_STEP if stepped else _WALL, here.floor, min(there.floor, here.top))
        if stepped and rise == 1:
            yield _Panel(_STEP, here.floor, here.level * LEVEL + LEVEL // 2, tread=True)
    if there.top < here.top:
        yield _Panel(_WALL, max(there.top, here.floor), here.top)


def _facings(sheet: Sheet, hollow: Region) -> Iterator[str]:
    """The way that each thing faces, as on the map. A door always lies across its passage."""
    hung = leaves(sheet.things, hollow)
    for thing, side in zip(sheet.things, sides_faced(sheet.things, hollow), strict=True):
        if thing.type in DOOR_TYPES:
            fitting = ("east", "west") if next(hung).upright else ("south", "north")
            yield thing.facing if thing.facing in fitting else fitting[0]
        else:
            yield FACINGS[side]
