"""Finding the rooms that lie near a place, without looking at all the others."""

from functools import lru_cache

from roomwright.generate.layout.site import Placed

_CELL = 24
_COLUMN = 1 << 16
"""A cell goes by one number: this for each column before it, and one for each row."""


class Nearby:
    """Rooms, each filed under every large cell of the site that it reaches into."""

    def __init__(self) -> None:
        self._cells: dict[int, list[Placed]] = {}

    def add(self, room: Placed) -> None:
        for cell in _cells_of(
            room.left // _CELL, room.top // _CELL, room.right // _CELL, room.bottom // _CELL
        ):
            self._cells.setdefault(cell, []).append(room)

    def within(self, left: int, top: int, right: int, bottom: int) -> list[Placed]:
        """The rooms that reach into a box."""
        found: list[Placed] = []
        for cell in _cells_of(left // _CELL, top // _CELL, right // _CELL, bottom // _CELL):
            for room in self._cells.get(cell, ()):
                if room.left > right or room.right < left:
                    continue
                if room.top <= bottom and room.bottom >= top and room not in found:
                    found.append(room)
        return found


@lru_cache(maxsize=16384)
def _cells_of(west: int, north: int, east: int, south: int) -> list[int]:
    return [x * _COLUMN + y for x in range(west, east + 1) for y in range(north, south + 1)]
