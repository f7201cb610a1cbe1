"""Finding the rooms that lie near a place, without looking at all the others."""

from collections import defaultdict

from roomwright.generate.layout.site import Placed

_CELL = 24


class Nearby:
    """Rooms, each filed under every large cell of the site that it reaches into."""

    def __init__(self) -> None:
        self._cells: defaultdict[tuple[int, int], list[Placed]] = defaultdict(list)

    def add(self, room: Placed) -> None:
        for x in range(room.left // _CELL, room.right // _CELL + 1):
            for y in range(room.top // _CELL, room.bottom // _CELL + 1):
                self._cells[x, y].append(room)

    def within(self, left: int, top: int, right: int, bottom: int) -> list[Placed]:
        """The rooms that reach into a box."""
        found: list[Placed] = []
        for x in range(left // _CELL, right // _CELL + 1):
            for y in range(top // _CELL, bottom // _CELL + 1):
                for room in self._cells[x, y]:
                    if room.left > right or room.right < left:
                        continue
                    if room.top <= bottom and room.bottom >= top and room not in found:
                        found.append(room)
        return found
