"""A drawing as squares that can be walked."""

from collections.abc import Container, Iterable

from roomwright.grid import XY, beside
from roomwright.sheet import Sheet, Thing
from roomwright.sheet.parts import LockName
from roomwright.sheet.tiles import DOOR_TYPES, ROCK, WALL


class WalkMap:
    """The squares of a drawing, with its doors, locks, keys and lifts.

    Anything whose order matters is a list or a dict, never a set, so that every machine agrees.
    """

    def __init__(self, sheet: Sheet) -> None:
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
        self._read_things([thing for thing in sheet.things if thing.type != "doorway"])

    def _read_things(self, things: list[Thing]) -> None:
        self.furnished = {(thing.x, thing.y) for thing in things}
        self.doors: dict[XY, str] = {}
        self.locks: dict[XY, set[LockName]] = {}
        self.keys: dict[XY, set[LockName]] = {}
        self.rides: dict[XY, list[XY]] = {}
        shafts: dict[LockName, list[XY]] = {}
        for thing in things:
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
            if thing.type == "lift" and thing.link is not None and thing.link != "":
                self.rides[square] = shafts.setdefault(thing.link, [])
                self.rides[square].append(square)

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
