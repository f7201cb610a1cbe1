"""Which part of a floor each creature keeps to."""

from collections.abc import Iterable
from functools import cached_property

from roomwright.generate.bearings import HEADINGS
from roomwright.generate.map import Map, MapRoom
from roomwright.generate.request import Request
from roomwright.grid import XY, Box


class Territories:
    """A territory is a set of rooms. A square of corridor goes with the nearest room."""

    def __init__(self, request: Request, maps: list[Map]) -> None:
        self.request, self.maps, self.places = request, maps, request.wishes.territories

    def is_elsewhere(self, creature: str | None) -> bool:
        """Whether it keeps to another floor of the dungeon."""
        place, request = self.places.get(creature or ""), self.request
        own = request.floor, request.floor - request.floors - 1
        return isinstance(place, int) and place not in own

    def barred_from(self, room: MapRoom) -> frozenset[str]:
        """The creatures whose territories lie elsewhere."""
        return self._barred[room] if self.places else frozenset()

    def barred_at(self, map: Map, square: XY) -> frozenset[str]:
        if not self.places:
            return frozenset()
        if owner := map.owners[map.at(*square)]:
            return self._barred[map.rooms[owner - 1]]
        here = Box(*square, *square)
        return self._barred[min(map.rooms, key=lambda room: here.steps_to(Box.of(room.listed)))]

    @cached_property
    def _barred(self) -> dict[MapRoom, frozenset[str]]:
        rooms = [room for map in self.maps for room in map.rooms]
        parts = _halves_of_the_walk(rooms)
        sides = [side for side in HEADINGS if side in self.places.values()]
        for map in self.maps if sides else ():
            for side, own in _sides_of(map.rooms, sides).items():
                parts.setdefault(side, set()).update(own)

        def is_barred(creature: str, room: MapRoom) -> bool:
            place = self.places[creature]
            return (
                self.is_elsewhere(creature) if isinstance(place, int) else room not in parts[place]
            )

        return {room: frozenset(c for c in self.places if is_barred(c, room)) for room in rooms}


def _dens(rooms: Iterable[MapRoom]) -> list[MapRoom]:
    """Those that the generator may put monsters in."""
    made = (room for room in rooms if room.shape and not room.choice.node.wish.safe)
    return [room for room in made if room.listed.role != "entrance"]


def _halves_of_the_walk(rooms: list[MapRoom]) -> dict[str, set[MapRoom]]:
    walk = sorted(room.progress for room in _dens(rooms))
    halfway = walk[(len(walk) - 1) // 2] if walk else 0
    start = {room for room in rooms if room.progress <= halfway}
    # Where the farthest rooms are all as far, the last of them are the end.
    end = set(rooms) - start
    if not _dens(end):
        farthest = _dens(room for room in rooms if room.progress == halfway)
        end.update(farthest[len(farthest) // 2 :])
        start = start - end if _dens(start - end) else start
    return {"start": start, "end": end}


def _sides_of(rooms: list[MapRoom], sides: list[str]) -> dict[str, set[MapRoom]]:
    """A side is a half of the map, or a quarter. Where two overlap, a room goes to the nearer."""
    whole = Box.round([corner for room in rooms for corner in Box.of(room.listed).corners()])

    def toward(room: MapRoom, side: str) -> list[float]:
        """How far past the middle of the map it lies, along each axis that the side names."""
        box, (dx, dy) = Box.of(room.listed), HEADINGS[side]
        across = (box.left + box.right - whole.left - whole.right) / whole.width
        down = (box.top + box.bottom - whole.top - whole.bottom) / whole.height
        return [way * far for way, far in ((dx, across), (dy, down)) if way]

    def nearness(room: MapRoom, side: str) -> float:
        axes = toward(room, side)
        return float(sum(axes) / len(axes) ** 0.5)

    parts: dict[str, set[MapRoom]] = {side: set() for side in sides}
    for room in rooms:
        if held := [(nearness(room, s), s) for s in sides if min(toward(room, s)) >= 0]:
            parts[max(held)[1]].add(room)
    for side, own in parts.items():
        # A floor may have no room in that very corner, but one is still the farthest that way.
        dens = [] if _dens(own) else [room for room in _dens(rooms) if nearness(room, side) > 0]
        if dens:
            own.add(max(dens, key=lambda room: nearness(room, side)))
    return parts
