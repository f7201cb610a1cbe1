"""Whether a square of a map can be freed, or blocked, with no change to what joins what."""

from collections import Counter

from roomwright.generate.map import Map
from roomwright.grid import XY, beside
from roomwright.sheet import Square, Thing
from roomwright.sheet.tiles import DOOR_TYPES

_NEEDED_BY_THE_WALK = ("entrance", "exit", "key", "switch", "lift")


def is_mechanism(thing: Thing) -> bool:
    has_part = any(field is not None for field in (thing.lock, thing.opens, thing.link))
    return has_part or thing.type in _NEEDED_BY_THE_WALK


class FreeSquares:
    """A map's free squares, kept up to date as solid things are taken off it."""

    def __init__(self, map: Map) -> None:
        self.map = map
        self.blocked = Counter((thing.x, thing.y) for thing in map.things if thing.solid)
        self.doors = {(thing.x, thing.y) for thing in map.things if thing.type in DOOR_TYPES}
        self.mechanisms = {(thing.x, thing.y) for thing in map.things if is_mechanism(thing)}
        self.sealed: set[XY] = set(map.sealed)

    def open_up(self, square: XY) -> bool:
        """Free a square, unless that would make a new way: a loop, or a way round a lock."""
        if self.blocked[square] == 1 and self.map.is_open(*square):
            opened, met = self._beyond(square)
            if not met:
                self.sealed.add(square)
                self.map.sealed.append(Square(*square))
            elif self._brings_a_mechanism(opened) or not self._are_joined(square, met):
                return False
            elif len(opened) > 1:
                self.sealed -= opened
                self.map.sealed[:] = [each for each in self.map.sealed if each in self.sealed]
        self.blocked[square] -= 1
        return True

    def can_be_shut(self, square: XY) -> bool:
        """Whether one could walk round a square, within its room and past no lock."""
        shut = [square, *((t.x, t.y) for t in self.map.things if t.lock)]
        self.blocked.update(shut)
        met = self._steps(square)
        can_be = not met or self._are_joined(square, met)
        self.blocked.subtract(shut)
        return can_be

    def _beyond(self, square: XY) -> tuple[set[XY], list[XY]]:
        """The square with the sealed ones that it leads to, and the others that those touch."""
        opened, met, todo = {square}, [], [square]
        for here in todo:
            for step in self._steps(here):
                if step not in self.sealed:
                    met.append(step)
                elif step not in opened:
                    opened.add(step)
                    todo.append(step)
        return opened, met

    def _brings_a_mechanism(self, opened: set[XY]) -> bool:
        """A switch is worked from the square beside it, which may lie on either side of a lock."""
        near = {step for square in opened for step in beside(square)} & self.mechanisms
        is_out_of_reach = any(self.blocked[each] or not self.map.is_open(*each) for each in near)
        return is_out_of_reach or not self.mechanisms.isdisjoint(opened)

    def _level(self, square: XY) -> int:
        return int(chr(self.map.heights[self.map.at(*square)]).strip() or "0", 36)

    def _steps(self, square: XY) -> list[XY]:
        level = self._level(square)
        steps = (step for step in beside(square) if self.map.is_open(*step))
        return [s for s in steps if not self.blocked[s] and abs(self._level(s) - level) <= 1]

    def _are_joined(self, square: XY, squares: list[XY]) -> bool:
        """Whether one can already walk between these within the room, through no door."""
        owners, at = self.map.owners, self.map.at
        owner, (x, y) = owners[at(*square)], square
        seen, todo, sought = {squares[0]}, [squares[0]], set(squares[1:]) - {squares[0]}
        for here in todo:
            # Outside a room, the way round must be the shortest that there can be.
            is_near = owner or max(abs(here[0] - x), abs(here[1] - y)) == 1
            if not sought:
                break
            if is_near and owners[at(*here)] == owner and here not in self.doors:
                fresh = [step for step in self._steps(here) if step not in seen]
                seen.update(fresh)
                sought.difference_update(s for s in fresh if owners[at(*s)] == owner)
                todo += fresh
        return not sought and (len(set(squares)) == 1 or self.doors.isdisjoint(squares))
