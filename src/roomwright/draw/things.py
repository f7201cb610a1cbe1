"""The things of a sheet as symbols: doors in their doorways, furniture, and tokens on top."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from roomwright.draw import inks, symbols
from roomwright.draw.contours import Walls, mixed, right_of
from roomwright.draw.doors import door_figure, jambs_of, leaves
from roomwright.draw.furniture import (
    SOUTH,
    furniture_of,
    piece_marks,
    pieces_of,
    repainted,
    sides_faced,
)
from roomwright.draw.looks import lock_of
from roomwright.draw.regions import holds
from roomwright.draw.scene import Figure, Mark, Point, Shape, Stamp, pill
from roomwright.draw.symbols import SYMBOLS, symbol, symbol_name
from roomwright.grid import XY, ahead
from roomwright.sheet import Thing
from roomwright.sheet.parts import LockName
from roomwright.sheet.tiles import DOOR_TYPES

RANKS = {name: rank for rank, name in enumerate(SYMBOLS)}
_FACING = Figure((Shape("M0 -.52L.13 -.34L-.13 -.34Z", inks.INK),))
# Things that share a square shrink into its corners, the four that matter most.
_CORNERS = ((-0.21, -0.21), (0.21, 0.21), (0.21, -0.21), (-0.21, 0.21))
_SHARED = 0.62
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
    for piece in sorted(pieces_of(furniture), key=lambda piece: piece.look not in _UNDERFOOT):
        middle, scale = _place(piece.thing, walls, piece.width, piece.height)
        for mark in piece_marks(piece, described(piece.thing), middle, scale):
            yield repainted(mark, theme)
        if (lock := lock_of(piece.thing)) is not None:
            yield Shape(pill(*middle, 0.45), None, colours[lock], 0.09)
    yield from _doors(things, walls, colours)
    for at, crowd in crowds.items():
        crowd.sort(key=lambda pair: RANKS[symbol_name(pair[0])])
        # What lies on a table is drawn small, so that the table still shows.
        share = _SHARED if len(crowd) > 1 else 0.8 if furnished[at] else 1
        spots = _CORNERS if len(crowd) > 1 else ((0, 0),)
        for (thing, side), (dx, dy) in zip(crowd, spots, strict=False):
            colour = None if (lock := lock_of(thing)) is None else colours[lock]
            if fixed := _on_wall(thing, side, walls, colour):
                yield fixed
                continue
            (x, y), scale = _place(thing, walls)
            x, y, scale = x + dx, y + dy, scale * share
            if thing.facing and thing.type == "monster":
                yield Stamp(_FACING, x, y, 90 * side, scale)
            degrees = 90 * (side - SOUTH) if thing.type in ("entrance", "exit") else 0
            yield Stamp(symbol(symbol_name(thing), colour), x, y, degrees, scale, described(thing))


def _doors(
    things: Sequence[Thing], walls: Walls, colours: Mapping[LockName, str]
) -> Iterator[Mark]:
    hung = list(leaves(things, walls.hollow))
    for leaf, jambs in zip(hung, jambs_of(hung), strict=True):
        door, degrees = leaf.thing, 90 * leaf.upright
        colour = None if (lock := lock_of(door)) is None else colours[lock]
        if door.type == "cover":
            yield Stamp(symbols.FALSE_WALL, leaf.x, leaf.y, degrees)
            yield Stamp(symbol("cover", colour), leaf.x, leaf.y, hint=described(door))
        else:
            figure = door_figure(symbol_name(door), colour, jambs)
            yield Stamp(figure, leaf.x, leaf.y, degrees, hint=described(door))


def _place(thing: Thing, walls: Walls, width: int = 1, height: int = 1) -> tuple[Point, float]:
    """A symbol's middle and its scale. It gives way to a wall that cuts across its square."""
    ends = (thing.x, thing.y), (thing.x + width - 1, thing.y + height - 1)
    first, last = (walls.nudge(*end) if holds(walls.hollow, *end) else (0, 0) for end in ends)
    dx, dy = mixed(first, last, 0.5)
    return (thing.x + 0.5 + dx, thing.y + 0.5 + dy), max(0.78, 1 - (abs(dx) + abs(dy)) / 2)


def _on_wall(thing: Thing, side: int, walls: Walls, colour: str | None) -> Stamp | None:
    """A switch or a light that has a wall behind it, or that is set in one, on that wall's face."""
    if thing.type not in ("switch", "light") or (thing.type == "light" and colour):
        return None
    at = thing.x, thing.y
    x, y = at if holds(walls.hollow, *at) else ahead(at, side)
    if (face := walls.stretches.get((x, y, side ^ 2))) is None:
        return None
    (face_x, face_y), (dx, dy) = (
        mixed(face[(len(face) - 1) // 2], face[len(face) // 2], 0.5),
        right_of(face[0], face[-1]),
    )
    figure = symbols.lever(colour) if thing.type == "switch" else symbols.SCONCE
    degrees = round(math.degrees(math.atan2(-dx, dy)))
    return Stamp(figure, face_x + dx / 2, face_y + dy / 2, degrees, hint=described(thing))


def described(thing: Thing) -> str:
    """A thing in a few words: `ooze (monster)`, `door (lock: red)`."""
    kind = "secret door" if thing.type == "cover" else thing.type
    labelled = (("lock", thing.lock), ("opens", thing.opens), ("link", thing.link))
    details = [kind] * bool(thing.name) + [f"{k}: {v}" for k, v in labelled if v is not None]
    return (thing.name or kind) + f" ({', '.join(details)})" * bool(details)
