"""Furnishing one room: its squares and doorways in, pieces with their facings out.

No solid piece blocks a way or shuts off a square. The orderly pieces are set out with no thought
for the doorways, so that the work can be kept for the next room of that shape and kind. They leave
the floor in one piece, and each solid one stands beside it, so any that turn out to be in a doorway
can simply be left out. The untidy pieces come last, one at a time, on squares that can be spared.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter

from roomwright.generate.furnish.arrangements import MAIN, ORDERLY, Setting
from roomwright.generate.furnish.interior import Interior, any_of, lines_of
from roomwright.generate.layout.site import NARROW, row_across
from roomwright.grid.bits import is_one_piece
from roomwright.rooms.ports import Port
from roomwright.sheet.tiles import FACINGS
from roomwright.themes.theme import Furniture

Group = tuple[int, str, str, bool, str | None]
"""A set of squares, and the type, name, solidity and facing of the piece on each.

Thousands are kept, and the garbage collector passes over only plain tuples of plain values.
"""
Furnished = tuple[Sequence[Group], int, int, int]
"""The groups, the squares that they cover, those that are solid, and the focus.

That is where the eye goes: the square before the altar, or the middle of the floor.
"""

_MOST_COVERED = 0.6
_AT_THE_HEAD = ("head", "dais")
_FOCAL = (*_AT_THE_HEAD, "centre")
_SEATS = ("around", "seat")
# For each untidy arrangement: the squares of floor to one piece, and the most pieces.
_UNTIDY = {"heap": (8, 6), "edges": (7, 12), "scatter": (18, 5)}


class Style:
    """One way to furnish a room, made ready for use. It stands for itself in the cache."""

    __slots__ = ("has_head", "is_processional", "orderly", "steps", "untidy")

    def __init__(self, steps: Furniture) -> None:
        self.steps = steps
        self.orderly = [
            (name, pieces, any(p.solid for p in pieces), all(p.water for p in pieces))
            for name, pieces in steps
            if name in ORDERLY
        ]
        self.untidy = [(name, pieces, *_UNTIDY[name]) for name, pieces in steps if name in _UNTIDY]
        self.has_head = any(name in _AT_THE_HEAD for name, _ in steps)
        self.is_processional = any(name in ("runner", "rows", "aisle") for name, _ in steps)
        """Whether it is better down the length of a room, even toward a doorway."""


@dataclass(slots=True, eq=False, repr=False)
class Doorways:
    doors: int
    """The room's own squares at its ways in and out."""
    approaches: int
    """The squares one step further in."""
    way_in: int
    """The side that it is entered from."""


def doorways_of(room: Interior, ways: Sequence[Port]) -> Doorways:
    """The way in comes first."""
    doors = approaches = 0
    stride = room.stride
    for port in ways:
        bits = 1 << port.y * stride + port.x
        if port.span != NARROW:
            bits = sum(map(room.bit, row_across((port.x, port.y), port.side, port.span).squares()))
        doors |= bits
        approaches |= (bits << stride, bits >> 1, bits >> stride, bits << 1)[port.side]
    return Doorways(doors, approaches, ways[0].side if ways else 2)


def furnish(
    room: Interior,
    style: Style,
    doorways: Doorways,
    clear: int,
    roll: Callable[[], float],
    stairs_side: int | None = None,
) -> Furnished:
    """Nothing is put on the squares of `clear`. Stairs against a wall are the head of their room.

    >>> from roomwright.themes.theme import Piece
    >>> altar, pew = Piece("prop", "altar", solid=True), Piece("prop", "pew", solid=True)
    >>> room, chapel = Interior((b"...",) * 4), Style((("head", (altar,)), ("rows", (pew,))))
    >>> south = doorways_of(room, [Port(1, 3, side=2)])
    >>> for bits, _, name, _, facing in furnish(room, chapel, south, 0, lambda: 0.5)[0]:
    ...     print(name, *room.squares(bits), facing)
    altar (1, 0) south
    pew (0, 2) (2, 2) north
    """
    doors, approaches = doorways.doors, doorways.approaches
    head, reserved = stairs_side, clear
    if head is None:
        _, head, middle = _walls_of(room, doorways.way_in)[0]
        if middle & doors:
            head, middle = _head_among_doors(room, style, doorways)
            reserved |= doors | approaches if middle & doors and style.has_head else 0
    done = _orderly(room, style, head, reserved, stairs_side is not None)
    groups, covered, solid, focus = done
    lost = covered & doors
    if in_the_way := solid & approaches:
        # The main piece of a small room may stand one step inside the door.
        lost |= in_the_way & ~(room.beside(focus) | focus)
    if lost:
        covered ^= lost
        groups = [
            (kept, type, name, is_solid, facing)
            for bits, type, name, is_solid, facing in groups
            if (kept := bits & covered)
        ]
        done = groups, covered, solid & covered, focus
    return _untidy(room, style, done, clear | doors | approaches, roll) if style.untidy else done


def _head_among_doors(room: Interior, style: Style, doorways: Doorways) -> tuple[int, int]:
    """The wall to turn a room to, and its middle, when the best one has a doorway there."""
    is_long = style.is_processional and abs(room.width - room.height) >= 4
    best, head = -99.0, (0, 0)
    for merit, side, middle in _walls_of(room, doorways.way_in):
        merit -= (2 if is_long else 20) if middle & doorways.doors else 0
        if merit > best:
            best, head = merit, (side, middle)
    return head


@lru_cache(maxsize=8192)
def _walls_of(room: Interior, way_in: int) -> tuple[tuple[float, int, int], ...]:
    """How good a head each wall makes, its side, and the squares at its middle. The best first."""
    walls = []
    for side in range(4):
        ranks, files, axis = lines_of(room.width, room.height, room.box, side)
        middle, length = axis & ranks[0], min(max(len(ranks) - len(files), -2), 2)
        is_sound = middle & room.backed[side] & room.dry != 0
        # A throne behind a pillar is worse even than one that stands before a door.
        is_hidden = axis & room.pillars != 0
        merit = 4 * is_sound + 2 * (len(files) % 2) + 0.6 * length - 25 * is_hidden
        merit += 1.5 if side == way_in ^ 2 else -1 if side == way_in else 0
        walls.append((merit, side, middle))
    return tuple(sorted(walls, key=itemgetter(0), reverse=True))


@lru_cache(maxsize=32768)
def _orderly(room: Interior, style: Style, head: int, reserved: int, has_stairs: bool) -> Furnished:
    setting = Setting(room, lines_of(room.width, room.height, room.box, head), head)
    # Nearly always the whole lot blocks nothing, and one look at the end is enough.
    done = _set_out(setting, style, reserved, has_stairs, is_careful=False)
    _, _, solid, _ = done
    if solid and not _leaves_a_walk(room, solid):
        done = _set_out(setting, style, reserved, has_stairs, is_careful=True)
    return done


def _set_out(
    setting: Setting, style: Style, reserved: int, has_stairs: bool, is_careful: bool
) -> Furnished:
    room = setting.room
    groups: list[Group] = []
    covered = solid = focus = setting.last = 0
    most = room.walk.bit_count() * _MOST_COVERED
    for name, pieces, is_solid, may_be_wet in style.orderly:
        if has_stairs and name in _AT_THE_HEAD:
            setting.last = 0
            continue
        ground = room.dry | room.water if may_be_wet else room.dry
        setting.free = free = ground & ~(covered | reserved | (0 if name in _SEATS else focus))
        first = pieces[0]
        setting.alone = first.alone
        places, wanted = ORDERLY[name](setting), 0
        for bits, _ in places:
            wanted |= bits & free
        if is_careful and is_solid and not _leaves_a_walk(room, solid | wanted):
            wanted = _unblocking(room, solid, wanted, setting.lines.ranks)
        if (covered | wanted).bit_count() > most:
            wanted = 0
        if name in MAIN:
            setting.last = wanted
            if name in _FOCAL and not focus:
                focus = room.moved(wanted, setting.head ^ 2) & room.walk
        covered |= wanted
        solid |= wanted if len(pieces) == 1 and is_solid else 0
        for bits, side in places:
            if bits := bits & wanted:
                wanted ^= bits
                if len(pieces) == 1:
                    groups.append((bits, first.type, first.name, first.solid, FACINGS[side]))
                    continue
                # Several pieces take turns, rank by rank, so that the two sides match.
                for turn, rank in enumerate(_parted(bits, setting.lines.ranks)):
                    piece = pieces[turn % len(pieces)]
                    groups.append((rank, piece.type, piece.name, piece.solid, FACINGS[side]))
                    solid |= rank if piece.solid else 0
    return tuple(groups), covered, solid, focus or room.middle


def _parted(bits: int, ranks: Sequence[int]) -> list[int]:
    return [part for rank in (*ranks, ~sum(ranks)) if (part := bits & rank)]


def _leaves_a_walk(room: Interior, solid: int) -> bool:
    """Whether the rest of the floor is in one piece, with every solid thing beside it."""
    walk = room.walk & ~solid
    return not solid & ~room.beside(walk) and is_one_piece(walk, room.stride)


def _unblocking(room: Interior, solid: int, wanted: int, ranks: Sequence[int]) -> int:
    """As many of the wanted squares as can be made solid: by whole ranks, and then singly."""
    taken = 0
    for part in _parted(wanted, ranks):
        taken |= part if _leaves_a_walk(room, solid | taken | part) else 0
    walk, wanted = room.walk & ~(solid | taken), wanted ^ taken
    while bits := wanted & room.spare(walk):
        bit = bits & -bits
        wanted ^= bit
        if not (solid | taken | bit) & ~room.beside(walk ^ bit):
            taken, walk = taken | bit, walk ^ bit
    return taken


def _untidy(
    room: Interior, style: Style, done: Furnished, clear: int, roll: Callable[[], float]
) -> Furnished:
    orderly, covered, solid, focus = done
    groups, area = list(orderly), room.dry.bit_count()
    spare = int(area * _MOST_COVERED) - covered.bit_count()
    for name, pieces, squares_to_one, most in style.untidy:
        count = min(int(area / squares_to_one + roll()) or 1, most, spare)
        spare -= count
        free = room.dry & ~(covered | clear | focus)
        near = free & room.by_a_wall if name != "scatter" else free
        if name == "heap":
            north, east, south, west = room.backed
            near = near & (north | south) & (east | west) or near
            near = near & ~room.within_two(clear) or near
        heap, first = 0, int(roll() * len(pieces))
        for turn in range(first, first + count):
            piece = pieces[turn % len(pieces)]
            choices = near & room.spare(room.walk ^ solid) if piece.solid else near
            if not (bit := any_of(choices, roll())):
                continue
            groups.append((bit, piece.type, piece.name, piece.solid, room.facing_from_wall(bit)))
            covered |= bit
            near ^= bit
            if piece.solid:
                solid |= bit
            if name == "heap":
                heap |= bit
                near = free & room.beside(heap) & ~heap
    return groups, covered, solid, focus
