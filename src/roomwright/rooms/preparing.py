"""Preparing a drawn room to be laid. This is done once for each room and orientation."""

from dataclasses import replace
from weakref import WeakKeyDictionary

from roomwright.errors import BadInput
from roomwright.grid import XY, Box, ahead, beside, clumps
from roomwright.grid.bits import is_one_piece
from roomwright.rooms.board import board_of
from roomwright.rooms.dig_map import DigMap
from roomwright.rooms.drawn import DrawnRoom
from roomwright.rooms.entries import Entries, Lobby
from roomwright.rooms.joining import join_lobbies
from roomwright.rooms.port_finder import PortFinder
from roomwright.rooms.ports import Port
from roomwright.rooms.template import Template
from roomwright.rooms.turning import turned
from roomwright.rooms.ways import Way
from roomwright.sheet import Sheet, Thing
from roomwright.sheet.tiles import DOOR_TYPES, FLOOR, PIT, ROCK, WALL, WATER

_SMALL_ROOM = 900
_THICKEST_WALL_TO_CUT = 3
_AS_BITS = str.maketrans(FLOOR + WATER + ROCK + WALL + PIT, "11000")
_prepared: WeakKeyDictionary[DrawnRoom, dict[tuple[int, ...], Template]] = WeakKeyDictionary()


def template_of(
    room: DrawnRoom,
    flip: bool = False,
    turn: int = 0,
    corridor_width: int = 1,
    may_cut: bool = False,
) -> Template:
    """The room in one of its eight orientations, ready to lay.

    A room that is walled all round is cut once. With `may_cut` it has ports on every side instead,
    and its wall is cut at each one that is used.
    """
    known = _prepared.setdefault(room, {})
    key = flip, turn, corridor_width, may_cut
    if key not in known:
        # A copy, since holding the room itself would keep it, and all this, alive for ever.
        lying = replace(turned(room, flip, turn))
        known[key] = _open_template(lying, corridor_width) or _template(
            lying, corridor_width, may_cut
        )
    return known[key]


def open_up(
    room: DrawnRoom, corridor_width: int = 1, may_cut: bool = False
) -> tuple[DigMap, list[Lobby], list[Way]]:
    """The room's ground with its pieces joined, their lobbies, and the ways into the whole."""
    layers = list(room.squares), list(room.heights)
    things = [*room.things, *(Thing("doorway", x, y) for x, y in room.doorways)]
    ground = DigMap(Sheet(*layers, things=things, legend=room.legend))
    ground.former_ways = {((x, y), side) for x, y, side in room.former_ways}
    pieces = []
    for piece in ground.pieces():
        if all(square in ground.doors for square in piece):
            for square in piece:
                ground.fill(square, WALL)
        else:
            pieces.append(piece)
    if not pieces:
        raise BadInput(f"{room.name}: the room has nothing to walk on. Draw some floor in it.")
    entries = Entries(ground, pinned=False)
    if may_cut and not any(map(entries.ways, pieces)):
        entries.thickest_wall = _THICKEST_WALL_TO_CUT
        pieces = pieces[:1]
    for piece in pieces:
        if lobbies := entries.lobbies(pieces, [piece]):
            return ground, lobbies, join_lobbies(ground, lobbies, corridor_width)
    x, y = pieces[0][0]
    raise BadInput(
        f"{room.name}: solid things or cliffs shut in the floor at x {x}, y {y}, "
        "and there is no wall to cut. Leave a gap in them."
    )


def _open_template(room: DrawnRoom, corridor_width: int) -> Template | None:
    """The short way, for the commonest stored room: one level piece, with floor all round it."""
    if room.heights or room.legend or room.doorways or room.width * room.height > _SMALL_ROOM:
        return None
    board = board_of(room.width, room.height)
    floor = int(ROCK.join(room.squares).translate(_AS_BITS)[::-1], 2)
    for thing in room.things:
        if thing.lock or thing.type in DOOR_TYPES:
            return None
        if thing.solid:
            floor &= ~(1 << thing.y * board.stride + thing.x)
    if board.rim & ~floor or (room.former_ways and corridor_width > 1):
        return None
    held = {(thing.x, thing.y) for thing in room.things}
    spots = [square for bit, square in board.squares if bit & floor and square not in held]
    spots.sort(key=lambda square: room.squares[square[1]][square[0]] == WATER)
    stairs = {t.type: (t.x, t.y) for t in room.stairs if floor >> t.y * board.stride + t.x & 1}
    former = [Port(x, y, side, is_wanted=True) for x, y, side in room.former_ways]
    if any(board.box.steps_to_edge((port.x, port.y), port.side) for port in former):
        return None
    right, bottom = room.width - 1, room.height - 1
    corners = {(x, y) for x in (0, right) for y in (0, bottom)} if corridor_width == 1 else set()
    bare = floor & ~sum(1 << y * board.stride + x for x, y in held | corners)
    others = board.ports_of(bare, corridor_width)
    ports = former + [port for port in others if all(port.side != way.side for way in former)]
    template = Template(board.box, ports, tuple(spots), drawing=room, stairs=stairs)
    return template if all(template.sides) and is_one_piece(floor, board.stride) else None


def _template(room: DrawnRoom, corridor_width: int, may_cut: bool) -> Template:
    ground, lobbies, ways = open_up(room, corridor_width, may_cut)
    whole = len(lobbies[0].squares) == len(ground.free)
    reached = ground.free if whole else ground.walk(lobbies[0].squares[:1], ground.lock_names())
    sealed = [s for s in ground.open if s in ground.free and s not in reached]
    ground.off_limits.update(sealed)
    finder = PortFinder(ground, ways, corridor_width)
    ports = finder.ports()
    if finder.door_level is None:
        raise BadInput(f"{room.name}: no corridor can get to the room. Widen the way to it.")
    lone = [
        (thing.x, thing.y)
        for thing in room.things
        if thing.type in DOOR_TYPES
        and room.squares[thing.y][thing.x] != WALL
        and ground.tiles[thing.x, thing.y] == WALL
    ]
    blind = [doors for doors in clumps(ground.doors) if _leads_nowhere(ground, doors)]
    hall = ground.walk(lobbies[0].squares[:1], shut=ground.locks) if ground.locks else reached
    stairs = {
        thing.type: square
        for thing in room.stairs
        if (square := (thing.x, thing.y)) in (hall if thing.type == "entrance" else reached)
    }
    return Template(
        finder.block,
        ports,
        ground.spots(hall, Box(0, 0, room.width - 1, room.height - 1)),
        drawing=room,
        door_level=finder.door_level,
        top_level=max(ground.open.values()),
        dug=ground.dug,
        sealed=sealed,
        blind_doors=blind,
        lone_doors=lone,
        stairs=stairs,
    )


def _leads_nowhere(ground: DigMap, doors: list[XY]) -> bool:
    """Whether these doors open on one side only, so that walling them up shuts nothing off."""
    sides = {
        (side, neighbour)
        for door in doors
        for side, neighbour in enumerate(beside(door))
        if neighbour in ground.open and neighbour not in doors
    }
    if len(sides) <= 1:
        return True
    if len({side for side, _ in sides}) > 1:
        return False
    row = [ahead(door, min(sides)[0]) for door in doors]
    return set(row) <= ground.free and all(
        sum(step in row for step in ground.steps(square)) == sum(n in row for n in beside(square))
        for square in row
    )
