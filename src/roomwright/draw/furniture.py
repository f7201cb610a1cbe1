"""Furniture on a map: which symbol a thing has, which way it faces, and which pieces are one."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from roomwright.draw import inks
from roomwright.draw.looks import look_of, shared_table
from roomwright.draw.regions import Region, holds
from roomwright.draw.scene import Figure, Mark, Shape, Stamp, line, number, pill, scatter
from roomwright.grid import SIDES, XY, ahead
from roomwright.sheet import Thing
from roomwright.sheet.tiles import FACINGS, THING_TYPES

SOUTH = 2
_OUTLINE = 0.035
_SHADOW = 0.055
_SEATS = ("chair", "stool", "bench")
_SHORTHAND = re.compile(r"([OB])([-\d. ]+)")
_PAIR = re.compile(r"([-\d.]+) ([-\d.]+)")


class Symbol(NamedTuple):
    """A piece of furniture, with its front to the south."""

    called: str
    joins: str | None
    """`row` for pieces that join side by side, and `block` for those that join both ways."""
    loose: bool
    """Whether it lies at any angle, as a sack does."""
    frame: tuple[Shape, ...]
    """What stretches over all the squares of a joined piece."""
    detail: Figure
    """What is drawn again on each of those squares."""
    whole: Figure
    """The frame and the detail, for a piece of one square."""
    shadow: Figure


class Furnishing(NamedTuple):
    """One or more like things that read as one, in a box whose first square is that of `thing`."""

    thing: Thing
    look: str
    side: int
    """The way that it faces, as an index into `SIDES`."""
    width: int = 1
    height: int = 1


class Pose(NamedTuple):
    """Where a symbol's middle is, how far it is turned clockwise, and how large it is."""

    x: float
    y: float
    degrees: int
    scale: float


def furniture_of(thing: Thing) -> str | None:
    """The symbol that a thing's name asks for. A type of the user's own counts as a name."""
    if thing.type in ("prop", "light"):
        return look_of(thing.type, thing.name)
    if thing.type in THING_TYPES:
        return None
    return look_of("prop", thing.name) or look_of("prop", thing.type)


@cache
def furniture_symbol(look: str) -> Symbol:
    """The symbol of one of the table's looks."""
    entry = shared_table("symbols")["furniture"][look]
    frame, detail = shapes_of(entry.get("frame", ())), shapes_of(entry["shapes"])
    body = next((shape for shape in frame + detail if shape.fill), None)
    return Symbol(
        called=entry.get("called", look.capitalize()),
        joins=entry.get("joins"),
        loose="loose" in entry,
        frame=frame,
        detail=Figure(detail),
        whole=Figure(frame + detail),
        shadow=Figure((Shape(body.path, inks.INK, opacity=0.25),) if body else ()),
    )


def shapes_of(listed: Sequence[Sequence[Any]]) -> tuple[Shape, ...]:
    """Shapes from the short form that the table of symbols explains."""
    shapes = []
    for paint, path, *width in listed:
        colour, path = shared_table("symbols")["paints"][paint], _SHORTHAND.sub(_spelled, path)
        if not width:
            shapes.append(Shape(path, colour, inks.INK, _OUTLINE))
        else:
            shapes.append(Shape(path, None, colour, width[0]) if width[0] else Shape(path, colour))
    return tuple(shapes)


def _spelled(match: re.Match[str]) -> str:
    x, y, *size = map(float, match[2].split())
    if match[1] == "O":
        return pill(x, y, size[0])
    right, bottom = x + size[0], y + size[1]
    return line([(x, y), (right, y), (right, bottom), (x, bottom)]) + "Z"


def sides_faced(things: Sequence[Thing], hollow: Region) -> list[int]:
    """The way that each thing faces: as it was drawn, or else as its surroundings suggest."""
    looks = [furniture_of(thing) for thing in things]
    placed = {(thing.x, thing.y, look) for thing, look in zip(things, looks, strict=True)}

    def side_of(thing: Thing, look: str | None) -> int:
        if thing.facing:
            return FACINGS.index(thing.facing)
        near = [(thing.x + dx, thing.y + dy) for dx, dy in SIDES]
        clear = [holds(hollow, *at) for at in near]
        in_row = look is not None and furniture_symbol(look).joins == "row"

        def fitness(side: int) -> tuple[bool, ...]:
            return (
                in_row and any((*near[side - turn], look) in placed for turn in (1, 3)),
                look in _SEATS and any((*near[side], to) in placed for to in ("table", "desk")),
                clear[side],
                not clear[side - 2],
            )

        return max((SOUTH, 1, 3, 0), key=fitness)

    return list(map(side_of, things, looks))


def pieces_of(faced: Sequence[tuple[Thing, int]]) -> Iterator[Furnishing]:
    """Things that are furniture, each with the side that it faces, gathered into pieces."""
    waiting: dict[tuple[XY, tuple[str, int]], Thing] = {}
    for thing, side in sorted(faced, key=lambda pair: (pair[0].y, pair[0].x)):
        look = furniture_of(thing) or ""
        if joins := furniture_symbol(look).joins:
            waiting[(thing.x, thing.y), (look, SOUTH if joins == "block" else side)] = thing
        else:
            yield Furnishing(thing, look, side)
    for ((x, y), like), thing in list(waiting.items()):
        if ((x, y), like) not in waiting:
            continue
        look, side = like
        is_block, width, height = furniture_symbol(look).joins == "block", 1, 1
        while side % 2 == 0 and ((x + width, y), like) in waiting:
            width += 1
        while (is_block or side % 2) and all(
            ((x + dx, y + height), like) in waiting for dx in range(width)
        ):
            height += 1
        if is_block and width == 1 and (height > 1 or thing.facing in ("east", "west")):
            side = 1
        piece = Furnishing(thing, look, side, width, height)
        for at in _squares(piece):
            del waiting[at, like]
        yield piece


def piece_marks(piece: Furnishing, pose: Pose, hint: str) -> Iterator[Mark]:
    """A piece's shadow, if it is solid, and its symbol. `pose` is that of its first square."""
    thing, symbol = piece.thing, furniture_symbol(piece.look)
    x, y, degrees, scale = pose
    if symbol.loose:
        turn, dx, dy, size = (scatter(thing.x, thing.y, salt) for salt in (1, 40, 41, 42))
        degrees, scale = int(turn * 360), scale * (0.9 + size * 0.2)
        x, y = x + (dx - 0.5) * 0.14, y + (dy - 0.5) * 0.14
    if piece.width == piece.height == 1:
        if thing.solid:
            yield Stamp(symbol.shadow, x + _SHADOW, y + _SHADOW, degrees, scale)
        yield Stamp(symbol.whole, x, y, degrees, scale, hint)
        return
    for shape in symbol.shadow.shapes if thing.solid else ():
        yield shape._replace(path=_PAIR.sub(_stretch(piece, x + _SHADOW, y + _SHADOW), shape.path))
    for shape in symbol.frame:
        yield shape._replace(path=_PAIR.sub(_stretch(piece, x, y), shape.path))
    for column, row in _squares(piece):
        yield Stamp(symbol.detail, x + column - thing.x, y + row - thing.y, degrees, hint=hint)


def _squares(piece: Furnishing) -> Iterator[XY]:
    x, y = piece.thing.x, piece.thing.y
    return ((x + dx, y + dy) for dy in range(piece.height) for dx in range(piece.width))


def _stretch(piece: Furnishing, left: float, top: float) -> Callable[[re.Match[str]], str]:
    """Turns a point of a symbol, and takes it to the end of the piece that it is nearer to."""
    (front_x, front_y), (right_x, right_y) = SIDES[piece.side], ahead((0, 0), piece.side - 1)

    def moved(match: re.Match[str]) -> str:
        across, forward = float(match[1]), float(match[2])
        x, y = across * right_x + forward * front_x, across * right_y + forward * front_y
        x += left + (piece.width - 1) * (x > 0)
        y += top + (piece.height - 1) * (y > 0)
        return f"{number(x)} {number(y)}"

    return moved
