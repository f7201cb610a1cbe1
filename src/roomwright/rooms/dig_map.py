"""A drawing in the rock, where corridors can be dug to reach it."""

from collections.abc import Iterable
from math import inf

from roomwright.grid import XY, Box, clumps
from roomwright.rooms.walking import WalkMap
from roomwright.sheet import Sheet
from roomwright.sheet.tiles import FLOOR, ROCK, WATER


class DigMap(WalkMap):
    """The squares of a drawing, and those that have been dug through it and round it."""

    def __init__(self, sheet: Sheet, is_one_room: bool = True, limits: Box | None = None) -> None:
        super().__init__(sheet)
        self.is_one_room = is_one_room
        self.limits = limits
        """Where digging must stay, on a floor of a fixed size."""
        self.dug: dict[XY, int] = {}
        self.effort = inf
        """How many more squares the searches for corridors may try."""
        self.off_limits: set[XY] = set()
        """Squares that no corridor may touch, for that would open what is drawn shut."""
        self.marks = {(thing.x, thing.y) for thing in sheet.things if thing.type == "doorway"}
        self.former_ways: set[tuple[XY, int]] = set()
        """The squares by which a harvested room was entered, each with its side."""
        self.box = Box.round(self.tiles)
        self.pillars = self._pillars()
        """Undrawn rock that the drawing surrounds."""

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

    def spots(self, squares: Iterable[XY], box: Box) -> tuple[XY, ...]:
        """Those of the squares that are drawn and empty: dry first, then nearest the box's
        middle."""

        def remoteness(square: XY) -> tuple[bool, int, XY]:
            x, y = square
            off_centre = abs(2 * x - box.left - box.right) + abs(2 * y - box.top - box.bottom)
            return self.tiles[square] == WATER, off_centre, square

        empty = (s for s in squares if s not in self.furnished and s not in self.dug)
        return tuple(sorted(empty, key=remoteness))
