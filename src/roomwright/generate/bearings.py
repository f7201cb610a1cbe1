"""The one measure of whether rooms lie where they were wished: on a side, in the middle, or apart.

It gives a *miss*, which is 0 for a room that could hardly lie better and passes 1 where the wish
is no longer met. The layout looks for the least, and the finished floor is checked by it.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from heapq import heappop, heappush
from itertools import count
from math import dist, sqrt
from typing import Generic, TypeVar

from roomwright.generate.wishes import MIDDLE, RoomWish
from roomwright.grid import XY, Box

R = TypeVar("R", bound=Hashable)

HEADINGS: dict[str, XY] = {
    "north": (0, -1),
    "north-east": (1, -1),
    "east": (1, 0),
    "south-east": (1, 1),
    "south": (0, 1),
    "south-west": (-1, 1),
    "west": (-1, 0),
    "north-west": (-1, -1),
    MIDDLE: (0, 0),
}

# Each is what gives a miss of 0, and of 1. The first three are shares of the map's width or height.
_FROM_ITS_EDGE = 0.2, 1 / 3
_FROM_THE_MIDDLE = 0.04, 0.12
_ALONG_ITS_EDGE = 0.2, 0.6
"""A corner is on both its sides, so this alone never fails a wish."""
_OF_THE_FARTHEST = 0.95, 0.7
_MOST_LEEWAY = 0.12


class Bearings(Generic[R]):
    """The rooms of one sheet, and the box that its picture shows."""

    def __init__(
        self,
        rooms: Mapping[R, tuple[Box, RoomWish]],
        neighbours: Callable[[R], Iterable[R]],
        whole: Box,
    ) -> None:
        self._rooms, self._neighbours = rooms, neighbours
        self._centres = {room: centre_of(box) for room, (box, _) in rooms.items()}
        self._crowds = Counter(wish.place for _, wish in rooms.values())
        self._whole = whole

    def miss(self, room: R, place: str) -> float:
        """How far a room is from a side of the map, or from the middle."""
        (x, y), whole, heading = self._centres[room], self._whole, HEADINGS[place]
        middle_x, middle_y = centre_of(whole)
        offsets = (x - middle_x) / whole.width, (y - middle_y) / whole.height
        # The rooms of a whole wing cannot all stand at the edge, nor several at the very middle.
        leeway = min(max(self._crowds[place] - 1, 0) / len(self._rooms) / 2, _MOST_LEEWAY)
        across = _FROM_THE_MIDDLE if place == MIDDLE else _ALONG_ITS_EDGE
        return max(
            _scaled(0.5 - way * offset - leeway, _FROM_ITS_EDGE)
            if way
            else _scaled(abs(offset) - leeway, across)
            for way, offset in zip(heading, offsets, strict=True)
        )

    def nearness(self, a: R, b: R) -> float:
        """The miss of two rooms that are to be apart, on the map or on foot, whichever is worse.

        Each is held against the room that is farthest from either, or from the one that has a
        place of its own.
        """
        ends = [(a, b), (b, a)]
        ends = [end for end in ends if self._rooms[end[0]][1].place] or ends
        shares = []
        for distances_from in (self._over_the_map, self._on_foot):
            found = [(distances_from(start), other) for start, other in ends]
            farthest = max(max(distances.values()) for distances, _ in found)
            distances, other = found[0]
            shares.append(distances.get(other, farthest) / (farthest or 1))
        return _scaled(min(shares), _OF_THE_FARTHEST)

    def _between(self, a: R, b: R) -> float:
        (x0, y0), (x1, y1) = self._centres[a], self._centres[b]
        return sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0))

    def _over_the_map(self, start: R) -> dict[R, float]:
        return {room: self._between(start, room) for room in self._rooms}

    def _on_foot(self, start: R) -> dict[R, float]:
        """From the middle of each room to the middle of the next."""
        walks: dict[R, float] = {}
        ticket = count(1)
        heap = [(0.0, 0, start)]
        while heap:
            walk, _, room = heappop(heap)
            if room not in walks:
                walks[room] = walk
                for other in self._neighbours(room):
                    if other in self._rooms:
                        heappush(heap, (walk + self._between(room, other), next(ticket), other))
        return walks


def centre_of(box: Box) -> tuple[float, float]:
    return (box.left + box.right) / 2, (box.top + box.bottom) / 2


def _scaled(value: float, scale: tuple[float, float]) -> float:
    best, worst = scale
    return max((value - best) / (worst - best), 0)


def unmirrored(boxes: list[Box]) -> list[int]:
    """The positions of those with no mirror image, across the better axis through the first.

    >>> unmirrored([Box(4, 0, 6, 2), Box(0, 0, 2, 2), Box(8, 0, 10, 2), Box(0, 4, 2, 6)])
    [3]
    """
    known, across, down = set(boxes), boxes[0].left + boxes[0].right, boxes[0].top + boxes[0].bottom
    images = (
        [(across - right, top, across - left, bottom) for left, top, right, bottom in boxes],
        [(left, down - bottom, right, down - top) for left, top, right, bottom in boxes],
    )
    # A room with an even side lies half a square off the axis, and is still its own image.
    lone = (
        [n for n, box in enumerate(own) if box not in known and dist(box[:2], boxes[n][:2]) > 1]
        for own in images
    )
    return min(lone, key=len)
