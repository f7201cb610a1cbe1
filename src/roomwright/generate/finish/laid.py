"""A sheet's passages as the layout dug them, which is far quicker than to find them on its squares.

That serves unless drawings or terrain have given it ways of their own.
"""

from bisect import bisect_left
from collections import deque
from operator import attrgetter

from roomwright.generate.layout.site import Passage, Placed
from roomwright.generate.map import Map
from roomwright.generate.plan import OPEN
from roomwright.grid import Box, beside
from roomwright.rooms.passages import FoundPassage, Opening
from roomwright.sheet import Room, Thing
from roomwright.sheet.tiles import DOOR_TYPES

_TOP = attrgetter("y")


def is_as_laid(map: Map) -> bool:
    return not map.has_terrain and all(room.choice.outline for room in map.rooms)


class LaidPassages:
    """Answers as a `PassageFinder` does."""

    def __init__(self, map: Map) -> None:
        self.map = map
        self._listed = {room.choice: room.listed for room in map.rooms}
        self._top_down = sorted(self._listed.values(), key=_TOP)
        self._tallest = max([room.height for room in self._top_down], default=0)
        self._gates = {
            (thing.x, thing.y): thing
            for thing in map.things
            if (thing.lock or thing.type == "cover") and thing.type in DOOR_TYPES
        }

    def room_of(self, thing: Thing) -> Room:
        """The room that a thing is in or, for one in a wall or a corridor, the nearest."""
        square, rooms = (thing.x, thing.y), self._top_down
        for x, y in (square, *beside(square)):
            if self.map.is_open(x, y):
                first = bisect_left(rooms, y - self._tallest, key=_TOP)
                for room in rooms[first : bisect_left(rooms, y + 1, key=_TOP)]:
                    if room.x <= x < room.x + room.width and y < room.y + room.height:
                        return room
        here = Box(*square, *square)
        return min(self._listed.values(), key=lambda room: here.steps_to(Box.of(room)))

    def rooms_from(self, thing: Thing) -> list[tuple[Room, tuple[Thing, ...]]]:
        """The room that a thing is in or, for one in a junction, each room that it leads to, with
        the locked and secret doors on the way there."""
        square = thing.x - self.map.shift[0], thing.y - self.map.shift[1]
        for room in self.map.site.rooms:
            if room.is_junction and room.block.holds(square):
                found = self._round(room, set())
                gates = found.gates or [()] * len(found.openings)
                return [(at.room, own) for at, own in zip(found.openings, gates, strict=True)]
        return [(self.room_of(thing), ())]

    def passages(self) -> list[FoundPassage]:
        listed, (dx, dy) = self._listed, self.map.shift
        found = []
        passed: set[Placed] = set()
        for way in self.map.site.passages:
            a, b = listed.get(way.a.choice), listed.get(way.b.choice)
            if a and b:
                (x0, y0), (x1, y1) = way.corners[0], way.corners[-1]
                openings = [
                    Opening(a, x0 + dx, y0 + dy, way.port_a.side),
                    Opening(b, x1 + dx, y1 + dy, way.port_b.side),
                ]
                gates = [] if way.gate is OPEN else [(), self._gates_in(way)]
                found.append(FoundPassage(openings, way.length, gates))
            elif (junction := way.b if a else way.a) not in passed:
                branching = self._round(junction, passed)
                if len({opening.room.id for opening in branching.openings}) > 1:
                    found.append(branching)
        return found

    def _round(self, first: Placed, passed: set[Placed]) -> FoundPassage:
        """All the corridors that a junction leads to. It passes a gate only where it must."""
        dx, dy = self.map.shift
        found = FoundPassage([], 0, [])
        todo: deque[tuple[Placed, tuple[Thing, ...], int]] = deque([(first, (), 0)])
        while todo:
            junction, before, steps = todo.popleft()
            if junction in passed:
                continue
            passed.add(junction)
            found.length += steps + 1
            for way in junction.passages:
                beyond, own = way.other(junction), self._gates_in(way)
                if room := self._listed.get(beyond.choice):
                    x, y = way.corners[0 if beyond is way.a else -1]
                    found.openings.append(Opening(room, x + dx, y + dy, way.port_at(beyond).side))
                    found.gates.append(before + own)
                    found.length += way.length
                else:
                    (todo.append if own else todo.appendleft)((beyond, before + own, way.length))
        if not any(found.gates):
            found.gates = []
        return found

    def _gates_in(self, way: Passage) -> tuple[Thing, ...]:
        if way.gate == OPEN:
            return ()
        dx, dy = self.map.shift
        on_the_way = (self._gates.get((x + dx, y + dy)) for (x, y), _ in way.track())
        return tuple(filter(None, on_the_way))
