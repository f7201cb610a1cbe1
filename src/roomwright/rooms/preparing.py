"""Preparing a drawn room to be laid. This is done once for each room and orientation."""

from dataclasses import replace
from weakref import WeakKeyDictionary

from roomwright.errors import BadInput
from roomwright.grid import XY, Box, ahead, beside, clumps
from roomwright.rooms.apron import join_fronts
from roomwright.rooms.board import board_of
from roomwright.rooms.drawn import DrawnRoom
from roomwright.rooms.ground import Ground
from roomwright.rooms.ports import Harbour
from roomwright.rooms.template import Template
from roomwright.rooms.turning import turned
from roomwright.rooms.ways import Entries, Front, Way
from roomwright.sheet import Sheet
from roomwright.sheet.tiles import DOOR_TYPES, FLOOR, PIT, ROCK, WALL, WATER

_SMALL_ROOM = 900
_AS_BITS = str.maketrans(FLOOR + WATER + ROCK + WALL + PIT, "11000")
_prepared: WeakKeyDictionary[DrawnRoom, dict[tuple[bool, int, int], Template]] = WeakKeyDictionary()


def template_of(
    room: DrawnRoom, flip: bool = False, turn: int = 0, corridor_width: int = 1
) -> Template:
    """The room in one of its eight orientations, ready to lay."""
    known = _prepared.setdefault(room, {})
    key = flip, turn, corridor_width
    if key not in known:
        # A copy, since holding the room itself would keep it, and all this, alive for ever.
        lying = replace(turned(room, flip, turn))
        known[key] = _open_template(lying, corridor_width) or _template(lying)
    return known[key]


def open_up(room: DrawnRoom) -> tuple[Ground, list[Front], list[Way]]:
    """The room's ground with its pieces joined, their fronts, and the ways into the whole."""
    layers = list(room.squares), list(room.heights)
    ground = Ground(Sheet(*layers, things=list(room.things), legend=room.legend))
    pieces = []
    for piece in ground.pieces():
        if all(square in ground.doors for square in piece):
            for square in piece:
                ground.fill(square, WALL)
        else:
            pieces.append(piece)
    if not pieces:
        raise BadInput(f"{room.name}: the room has nothing to walk on. Draw some floor in it.")
    entries = Entries(ground, set(room.doorways), pinned=False)
    for piece in pieces:
        if fronts := entries.fronts(pieces, [piece]):
            return ground, fronts, join_fronts(ground, fronts)
    x, y = pieces[0][0]
    raise BadInput(
        f"{room.name}: solid things or cliffs shut in the floor at x {x}, y {y}, "
        "and there is no wall to cut. Leave a gap in them."
    )


def _open_template(room: DrawnRoom, corridor_width: int) -> Template | None:
    """The short way, for the commonest stored room: one level piece, open on all four sides."""
    if room.heights or room.legend or room.doorways or room.width * room.height > _SMALL_ROOM:
        return None
    board = board_of(room.width, room.height)
    floor = int(ROCK.join(room.squares).translate(_AS_BITS)[::-1], 2)
    for thing in room.things:
        if thing.lock or thing.type in DOOR_TYPES:
            return None
        if thing.solid:
            floor &= ~(1 << thing.y * board.stride + thing.x)
    held = {(thing.x, thing.y) for thing in room.things}
    spots = [square for bit, square in board.squares if bit & floor and square not in held]
    spots.sort(key=lambda square: room.squares[square[1]][square[0]] == WATER)
    stairs = {t.type: (t.x, t.y) for t in room.stairs if floor >> t.y * board.stride + t.x & 1}
    ports = board.ports_of(floor, corridor_width)
    template = Template(board.box, ports, tuple(spots), drawing=room, stairs=stairs)
    return template if all(template.sides) and board.is_one_piece(floor) else None


def _template(room: DrawnRoom) -> Template:
    ground, fronts, ways = open_up(room)
    whole = len(fronts[0].squares) == len(ground.free)
    reached = ground.free if whole else ground.walk(fronts[0].squares[:1], ground.lock_names())
    sealed = [s for s in ground.open if s in ground.free and s not in reached]
    ground.shunned.update(sealed)
    harbour = Harbour(ground, ways)
    ports = harbour.ports()
    if harbour.sill is None:
        raise BadInput(f"{room.name}: no corridor can get to the room. Widen the way to it.")
    lone = [
        (thing.x, thing.y)
        for thing in room.things
        if thing.type in DOOR_TYPES
        and room.squares[thing.y][thing.x] != WALL
        and ground.tiles[thing.x, thing.y] == WALL
    ]
    blind = [doors for doors in clumps(ground.doors) if _leads_nowhere(ground, doors)]
    hall = ground.walk(fronts[0].squares[:1], shut=ground.locks) if ground.locks else reached
    stairs = {
        thing.type: square
        for thing in room.stairs
        if (square := (thing.x, thing.y)) in (hall if thing.type == "entrance" else reached)
    }
    return Template(
        harbour.block,
        ports,
        ground.spots(hall, Box(0, 0, room.width - 1, room.height - 1)),
        drawing=room,
        door_level=harbour.sill,
        top_level=max(ground.open.values()),
        dug=ground.dug,
        sealed=sealed,
        blind_doors=blind,
        lone_doors=lone,
        stairs=stairs,
    )


def _leads_nowhere(ground: Ground, doors: list[XY]) -> bool:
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
