"""A drawing as squares that can be walked and dug."""

from collections.abc import Container, Iterable
from math import inf
from typing import NamedTuple

from roomwright.sheet import Sheet
from roomwright.sheet.tiles import DOOR_TYPES, FLOOR, ROCK, SIDES, WALL

XY = tuple[int, int]
LockName = str | int


class Box(NamedTuple):
    """A rectangle of squares, its edges included."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def round(cls, squares: Iterable[XY]) -> "Box":
        """The smallest box that holds these squares."""
        xs, ys = zip(*squares, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> int:
        return self.right - self.left + 1

    @property
    def height(self) -> int:
        return self.bottom - self.top + 1

    def grown(self, by: int) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def holds(self, square: XY) -> bool:
        return self.left <= square[0] <= self.right and self.top <= square[1] <= self.bottom

    def corners(self) -> tuple[XY, XY]:
        return (self.left, self.top), (self.right, self.bottom)

    def squares(self) -> list[XY]:
        xs = range(self.left, self.right + 1)
        return [(x, y) for y in range(self.top, self.bottom + 1) for x in xs]

    def steps_to(self, other: "Box") -> int:
        """The fewest steps from a square of this box to one of the other."""
        across = max(other.left - self.right, self.left - other.right, 0)
        return across + max(other.top - self.bottom, self.top - other.bottom, 0)

    def steps_to_edge(self, square: XY, side: int) -> int:
        x, y = square
        return (y - self.top, self.right - x, self.bottom - y, x - self.left)[side]


def beside(square: XY) -> tuple[XY, XY, XY, XY]:
    """The four neighbours, in the order of `SIDES`."""
    x, y = square
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)


def ahead(square: XY, side: int, steps: int = 1) -> XY:
    dx, dy = SIDES[side % 4]
    return square[0] + dx * steps, square[1] + dy * steps


def clumps(squares: Iterable[XY], reach: tuple[XY, ...] = SIDES) -> list[list[XY]]:
    """The squares in groups that touch, whatever their heights."""
    left = dict.fromkeys(squares, True)
    groups = []
    for first in list(left):
        if left.pop(first, False):
            group = [first]
            for x, y in group:
                group += [n for dx, dy in reach if left.pop(n := (x + dx, y + dy), False)]
            groups.append(group)
    return groups


class Ground:
    """The squares of a drawing, and the corridors dug to reach them.

    Anything whose order matters is a list or a dict, never a set, so that every machine digs alike.
    """

    def __init__(self, sheet: Sheet, is_one_room: bool = True, limits: Box | None = None) -> None:
        self.is_one_room = is_one_room
        self.limits = limits
        """Where digging must stay, on a floor of a fixed size."""
        self.tiles = {
            (x, y): char
            for y, row in enumerate(sheet.squares)
            for x, char in enumerate(row)
            if char != ROCK
        }
        opens = sheet.open_tiles
        self.open = {square: 0 for square, char in self.tiles.items() if char in opens}
        """The level of each open square."""
        if sheet.heights:
            self.open = {square: sheet.level_at(*square) for square in self.open}
        self.solid = {(thing.x, thing.y) for thing in sheet.things if thing.solid}
        self.free = {square for square in self.open if square not in self.solid}
        self.dug: dict[XY, int] = {}
        self.effort = inf
        """How many more squares the searches for corridors may try."""
        self.shunned: set[XY] = set()
        """Squares that no corridor may touch, for that would open what is drawn shut."""
        self._read_things(sheet)
        self.box = Box.round(self.tiles)
        self.pillars = self._pillars()

    def _read_things(self, sheet: Sheet) -> None:
        self.furnished = {(thing.x, thing.y) for thing in sheet.things}
        self.doors: dict[XY, str] = {}
        self.locks: dict[XY, set[LockName]] = {}
        self.keys: dict[XY, set[LockName]] = {}
        self.rides: dict[XY, list[XY]] = {}
        shafts: dict[LockName, list[XY]] = {}
        for thing in sheet.things:
            square = thing.x, thing.y
            self.tiles.setdefault(square, WALL)
            if thing.opens:
                for place in (square,) if square in self.free else beside(square):
                    self.keys.setdefault(place, set()).add(thing.opens)
            if square not in self.free:
                continue
            if thing.type in DOOR_TYPES:
                self.doors[square] = thing.type
            if thing.lock:
                self.locks.setdefault(square, set()).add(thing.lock)
            if thing.type == "lift" and thing.link:
                self.rides[square] = shafts.setdefault(thing.link, [])
                self.rides[square].append(square)

    def _pillars(self) -> set[XY]:
        if len(self.tiles) == self.box.width * self.box.height:
            return set()
        undrawn = (square for square in self.box.grown(1).squares() if square not in self.tiles)
        _outside, *enclosed = clumps(undrawn)
        return {square for clump in enclosed for square in clump}

    def is_outside(self, square: XY) -> bool:
        """Whether it is undrawn rock that a corridor could come through."""
        return square not in self.tiles and square not in self.pillars and self.may_dig(square)

    def may_dig(self, square: XY) -> bool:
        return self.limits is None or self.limits.holds(square)

    def dig(self, square: XY, level: int) -> None:
        self.tiles[square] = FLOOR
        self.open[square] = self.dug[square] = level
        self.free.add(square)

    def fill(self, square: XY, tile: str = ROCK) -> None:
        """Close a square again."""
        self.tiles[square] = tile
        if tile == ROCK:
            del self.tiles[square]
        del self.open[square]
        self.dug.pop(square, None)
        self.doors.pop(square, None)
        self.free.discard(square)

    def steps(self, square: XY) -> list[XY]:
        """Where a walker can go next, locks aside."""
        levels, free = self.open, self.free
        level = levels[square]
        steps = [n for n in beside(square) if n in free and -2 < levels[n] - level < 2]
        return steps + self.rides[square] if square in self.rides else steps

    def pieces(
        self, squares: Iterable[XY] | None = None, apart: Container[XY] = ()
    ) -> list[list[XY]]:
        """The sets of squares that can be walked between without `apart`, largest first."""
        seen: set[XY] = set()
        pieces = []
        for first in self.open if squares is None else squares:
            if first in self.free and first not in seen and first not in apart:
                seen.add(first)
                piece = [first]
                for square in piece:
                    for step in self.steps(square):
                        if step not in seen and step not in apart:
                            seen.add(step)
                            piece.append(step)
                pieces.append(piece)
        return sorted(pieces, key=len, reverse=True)

    def walk(
        self, starts: Iterable[XY], keys: Iterable[LockName] = (), shut: Container[XY] = ()
    ) -> set[XY]:
        """The squares reached by a walker who holds `keys` and picks up the rest."""
        held, todo = set(keys), list(starts)
        seen: set[XY] = set()
        waiting: dict[LockName, list[XY]] = {}
        while todo:
            square = todo.pop()
            if square in seen or square in shut:
                continue
            if square in self.locks and (lacking := self.locks[square] - held):
                waiting.setdefault(lacking.pop(), []).append(square)
                continue
            seen.add(square)
            for key in self.keys.get(square, ()):
                held.add(key)
                todo += waiting.pop(key, ())
            todo += self.steps(square)
        return seen

    def lock_names(self) -> set[LockName]:
        return set().union(*self.locks.values())

    def keys_among(self, squares: Iterable[XY]) -> set[LockName]:
        return {key for square in squares for key in self.keys.get(square, ())}
