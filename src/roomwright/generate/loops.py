"""Adding loops: corridors between rooms that lie close but are a long walk apart."""

import heapq
from collections.abc import Iterable, Iterator

from roomwright.generate.dice import Dice
from roomwright.generate.passages import find_passage
from roomwright.generate.site import Passage, Placed, Site
from roomwright.generate.winding import winding_passages

LEAST_SAVING = 6
"""The steps that a loop must save between its two ends."""
_CELL = 24
_NEAR, _FARTHER = 6, 14
_SHORT_WINDING = 20


def add_loops(site: Site, count: int, insist: bool, dice: Dice) -> int:
    """Add up to `count` loops, and say how many. Only if `insist` may they be long ones."""
    if count <= 0:
        return 0
    rooms = [r for r in site.rooms if r is not site.hub and not r.plan.is_annex and r.zone >= 0]
    rooms = dice.shuffled(rooms)
    through = [room for room in rooms if not room.plan.is_end]
    # Dead ends are worth keeping, and a loop round three rooms saves little: both come last.
    searches = [
        _direct(site, through, _NEAR, 2),
        _direct(site, through, _FARTHER, 2),
        _winding(site, through, 2, _SHORT_WINDING),
    ]
    if insist:
        searches += [
            _direct(site, rooms, _FARTHER, 2),
            _winding(site, rooms, 2, 2 * _SHORT_WINDING),
            _direct(site, rooms, _FARTHER, 1),
            _winding(site, rooms, 1, 3 * _SHORT_WINDING),
        ]
    made = 0
    for search in searches:
        for passage in search:
            site.dig(passage)
            made += 1
            if made == count:
                return made
    return made


def _within(room: Placed, doors: int) -> set[Placed]:
    """The rooms that are one door away, or up to two."""
    near = [passage.other(room) for passage in room.passages]
    if doors > 1:
        near += [passage.other(other) for other in near for passage in other.passages]
    return {room, *near}


class _Neighbourhood:
    """Finds the rooms near a room, at a cost that does not rise with the floor's size."""

    def __init__(self, rooms: list[Placed], gap: int, doors: int) -> None:
        self.reach, self.doors = gap + 1, doors
        self.cells: dict[tuple[int, int], list[Placed]] = {}
        for room in rooms:
            for x in range(room.left // _CELL, room.right // _CELL + 1):
                for y in range(room.top // _CELL, room.bottom // _CELL + 1):
                    self.cells.setdefault((x, y), []).append(room)

    def strangers(self, room: Placed) -> Iterable[Placed]:
        """The rooms of its zone that lie within the gap, but more than `doors` doors away."""
        left, right, zone = room.left - self.reach, room.right + self.reach, room.zone
        top, bottom = room.top - self.reach, room.bottom + self.reach
        close, cells = _within(room, self.doors), self.cells
        return {
            other: None
            for x in range(left // _CELL, right // _CELL + 1)
            for y in range(top // _CELL, bottom // _CELL + 1)
            for other in cells.get((x, y), ())
            if other.zone == zone
            and other.left <= right
            and other.right >= left
            and other.top <= bottom
            and other.bottom >= top
            and other not in close
        }


def _direct(site: Site, rooms: list[Placed], gap: int, doors: int) -> Iterator[Passage]:
    near = _Neighbourhood(rooms, gap, doors)
    tried = set()
    while rooms:
        fruitful = []
        for room in rooms:
            for other in near.strangers(room):
                if (other, room) in tried:
                    continue
                tried.add((room, other))
                passage = find_passage(site, room, other)
                if passage and passage.length <= gap + 3 and _saves_a_walk(passage):
                    yield passage
                    fruitful.append(room)
                    break
        rooms = fruitful


def _winding(site: Site, rooms: list[Placed], doors: int, longest: int) -> Iterator[Passage]:
    near = _Neighbourhood(rooms, longest * 2 // 3, doors)
    for room in rooms:
        while others := near.strangers(room):
            found = winding_passages(site, room, others, longest)
            passage = next(filter(_saves_a_walk, found), None)
            if passage is None:
                break
            yield passage


def _saves_a_walk(passage: Passage) -> bool:
    """Whether every other way between its ends is longer, even crossing rooms as the crow flies."""
    limit = passage.length + 1 + LEAST_SAVING
    goal_x, goal_y = passage.b.square_of(passage.port_b)
    heap = [(0, 0, passage.a, passage.a.square_of(passage.port_a))]
    crossed = set()
    while heap:
        steps, _, room, (x, y) = heapq.heappop(heap)
        if room is passage.b and steps + abs(x - goal_x) + abs(y - goal_y) < limit:
            return False
        for way in room.passages:
            door_x, door_y = room.square_of(way.port_at(room))
            further = steps + abs(x - door_x) + abs(y - door_y) + way.length + 1
            if further < limit and (way, room) not in crossed:
                crossed.add((way, room))
                other = way.other(room)
                heapq.heappush(
                    heap, (further, len(crossed), other, other.square_of(way.port_at(other)))
                )
    return True
