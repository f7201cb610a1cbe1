"""The things of a sheet as symbols: doors in their doorways, furniture, and tokens on top."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from roomwright.draw import inks, symbols
from roomwright.draw.contours import Walls, mixed
from roomwright.draw.doors import door_figure, jambs_of, leaves
from roomwright.draw.furniture import (
    SOUTH,
    Furnishing,
    Pose,
    furniture_of,
    piece_marks,
    pieces_of,
    sides_faced,
)
from roomwright.draw.looks import lock_of
from roomwright.draw.regions import Edge, holds
from roomwright.draw.repainting import repainted
from roomwright.draw.scene import Figure, Mark, Shape, Stamp, pill
from roomwright.draw.symbols import SYMBOLS, symbol, symbol_name
from roomwright.grid import XY, ahead
from roomwright.sheet import Thing
from roomwright.sheet.parts import LockName
from roomwright.sheet.tiles import DOOR_TYPES

RANKS = {name: rank for rank, name in enumerate(SYMBOLS)}
_FACING = Figure((Shape("M0 -.52L.13 -.34L-.13 -.34Z", inks.INK),))
# Things that share a square shrink into its corners, the four that matter most.
_CORNERS = ((-0.21, -0.21), (0.21, 0.21), (0.21, -0.21), (-0.21, 0.21))
# A door's own symbol is in the middle of its square, so a trap on it stands farther out.
_BY_A_DOOR = tuple((2 * dx, 2 * dy) for dx, dy in _CORNERS)
_SHARED = 0.62
# Neighbours that turn with a curved wall lean toward each other, so they are drawn smaller.
_ON_A_BEND = 0.88
_AGAINST_A_WALL = (
    *("shelf", "bookcase", "niches", "weapons", "guns", "tools", "cabinet", "console", "hearth"),
    *("pipe", "outflow", "valve", "banner", "chains", "ladder"),
)
_UNDERFOOT = ("rug", "circle", "stain", "drain")
_MOST_ON_A_SQUARE = 4


def thing_marks(
    things: Sequence[Thing], walls: Walls, colours: Mapping[LockName, str], theme: str | None
) -> Iterator[Mark]:
    """The symbols of all the things, in the order that they are painted. `theme` is a look."""
    standing = [thing for thing in things if thing.type not in DOOR_TYPES]
    furniture: list[tuple[Thing, int]] = []
    furnished: Counter[XY] = Counter()
    crowds = defaultdict(list)
    for thing, side in zip(standing, sides_faced(standing, walls.hollow), strict=True):
        at = thing.x, thing.y
        if not furniture_of(thing):
            crowds[at].append((thing, side))
        elif furnished[at] < _MOST_ON_A_SQUARE:
            furnished[at] += 1
            furniture.append((thing, side))
    for piece, pose in _posed(furniture, walls):
        for mark in piece_marks(piece, pose, _described(piece.thing)):
            yield repainted(mark, theme)
        if colour := _colour(piece.thing, colours):
            yield Shape(pill(pose.x, pose.y, 0.45), None, colour, 0.09)
    yield from _doors(things, walls, colours)
    doorways = {(thing.x, thing.y) for thing in things if thing.type in DOOR_TYPES}
    for at, crowd in crowds.items():
        crowd.sort(key=lambda pair: RANKS[symbol_name(pair[0])])
        # What lies on a table is drawn small, so that the table still shows.
        is_shared = len(crowd) > 1 or at in doorways
        share = _SHARED if is_shared else 0.8 if furnished[at] else 1
        spots = _BY_A_DOOR if at in doorways else _CORNERS if is_shared else ((0, 0),)
        for (thing, side), (dx, dy) in zip(crowd, spots, strict=False):
            colour = _colour(thing, colours)
            if fixed := _on_wall(thing, side, walls, colour):
                yield fixed
                continue
            x, y, degrees, scale = _standing(thing, side, walls)
            x, y, scale = x + dx, y + dy, scale * share
            if thing.facing and thing.type == "monster":
                yield Stamp(_FACING, x, y, 90 * side, scale)
            degrees *= thing.type in ("entrance", "exit")
            yield Stamp(symbol(symbol_name(thing), colour), x, y, degrees, scale, _described(thing))


def _colour(thing: Thing, colours: Mapping[LockName, str]) -> str | None:
    return None if (lock := lock_of(thing)) is None else colours[lock]


def _posed(furniture: list[tuple[Thing, int]], walls: Walls) -> Iterator[tuple[Furnishing, Pose]]:
    """The pieces, from the floor up. Along a bent wall a row comes apart, to follow it."""
    square, askew = [], []
    for thing, side in furniture:
        look, back = furniture_of(thing) or "", (thing.x, thing.y, side ^ 2)
        if look in _AGAINST_A_WALL and back in walls.bent and (pose := _backed(back, walls)):
            askew.append((Furnishing(thing, look, side), pose))
        else:
            square.append((thing, side))
    for piece in sorted(pieces_of(square), key=lambda piece: piece.look not in _UNDERFOOT):
        yield piece, _standing(piece.thing, piece.side, walls, piece.width, piece.height)
    yield from askew


def _doors(
    things: Sequence[Thing], walls: Walls, colours: Mapping[LockName, str]
) -> Iterator[Mark]:
    hung = list(leaves(things, walls.hollow))
    for leaf, jambs in zip(hung, jambs_of(hung), strict=True):
        door, degrees = leaf.thing, 90 * leaf.upright
        colour = _colour(door, colours)
        if door.type == "cover":
            yield Stamp(symbols.FALSE_WALL, leaf.x, leaf.y, degrees)
            yield Stamp(symbol("cover", colour), leaf.x, leaf.y, hint=_described(door))
        else:
            figure = door_figure(symbol_name(door), colour, jambs)
            yield Stamp(figure, leaf.x, leaf.y, degrees, hint=_described(door))


def _standing(thing: Thing, side: int, walls: Walls, width: int = 1, height: int = 1) -> Pose:
    """A symbol in the middle of its square. It gives way to a wall that cuts across that."""
    ends = (thing.x, thing.y), (thing.x + width - 1, thing.y + height - 1)
    first, last = (walls.nudge(*end) if holds(walls.hollow, *end) else (0, 0) for end in ends)
    dx, dy = mixed(first, last, 0.5)
    scale = max(0.78, 1 - (abs(dx) + abs(dy)) / 2)
    return Pose(thing.x + 0.5 + dx, thing.y + 0.5 + dy, 90 * (side - SOUTH), scale)


def _backed(edge: Edge, walls: Walls) -> Pose | None:
    """A symbol with its back to the wall along an edge, if there is one."""
    if (face := walls.face(edge)) is None:
        return None
    (x, y), (dx, dy) = face
    scale = _ON_A_BEND if edge in walls.bent else 1
    return Pose(
        x + dx * scale / 2, y + dy * scale / 2, round(math.degrees(math.atan2(-dx, dy))), scale
    )


def _on_wall(thing: Thing, side: int, walls: Walls, colour: str | None) -> Stamp | None:
    """A switch or a light that has a wall behind it, or that is set in one, on that wall's face."""
    if thing.type not in ("switch", "light") or (thing.type == "light" and colour):
        return None
    at = thing.x, thing.y
    x, y = at if holds(walls.hollow, *at) else ahead(at, side)
    if (pose := _backed((x, y, side ^ 2), walls)) is None:
        return None
    figure = symbols.lever(colour) if thing.type == "switch" else symbols.SCONCE
    return Stamp(figure, *pose, _described(thing))


def _described(thing: Thing) -> str:
    """A thing in a few words: `ooze (monster)`, `door (lock: red)`."""
    kind = "secret door" if thing.type == "cover" else thing.type
    labelled = (("lock", thing.lock), ("opens", thing.opens), ("link", thing.link))
    details = [kind] * bool(thing.name) + [f"{k}: {v}" for k, v in labelled if v is not None]
    return (thing.name or kind) + f" ({', '.join(details)})" * bool(details)
