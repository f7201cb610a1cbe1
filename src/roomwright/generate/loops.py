"""Adding loops: corridors between rooms that lie close but are a long walk apart."""

import heapq
from collections.abc import Iterator

from roomwright.generate.dice import Dice
from roomwright.generate.passages import find_passage
from roomwright.generate.site import Passage, Placed, Site
from roomwright.generate.winding import winding_passages

LEAST_SAVING = 6
"""The steps that a loop must save between its two ends."""
_CELL = 48
_NEAR, _FARTHER = 9, 16
_SHORT_WINDING = 20

Pairs = list[tuple[Placed, Placed]]


def add_loops(site: Site, count: int, insist: bool, dice: Dice) -> int:
    """Add up to `count` loops, and say how many. Only if `insist` may they be long ones."""
    if count <= 0:
        return 0
    rooms = [r for r in site.rooms if r is not site.hub and not r.plan.is_annex and r.zone >= 0]
    made = 0
    for passage in _candidates(site, rooms, insist, dice):
        site.dig(passage)
        made += 1
        if made == count:
            break
    return made


def _candidates(site: Site, rooms: list[Placed], insist: bool, dice: Dice) -> Iterator[Passage]:
    """Best first. A loop round only three rooms saves less, and dead ends are worth keeping."""
    through = [room for room in rooms if not room.plan.is_end]
    near = _pairs(through, _NEAR, dice)
    yield from _direct(site, near, 2, _NEAR + 4)
    if not insist:
        yield from _direct(site, near, 1, _NEAR + 4)
        yield from _direct(site, _pairs(through, _FARTHER, dice), 2, _FARTHER + 4)
        return
    farther = _pairs(rooms, _FARTHER, dice)
    inner = [(a, b) for a, b in farther if not a.plan.is_end and not b.plan.is_end]
    for pairs, doors, reach in ((inner, 2, 1), (farther, 2, 2), (farther, 1, 3)):
        yield from _direct(site, pairs, doors, _FARTHER + 4)
        yield from _winding(site, pairs, doors, reach * _SHORT_WINDING)


def _pairs(rooms: list[Placed], gap: int, dice: Dice) -> Pairs:
    """The rooms of one zone that are within `gap` of each other, the nearest roughly first."""
    cells: dict[tuple[int, int, int], list[Placed]] = {}
    found: dict[tuple[Placed, Placed], float] = {}
    roll = dice.roll
    for room in rooms:
        left, right = room.left - gap - 1, room.right + gap + 1
        top, bottom = room.top - gap - 1, room.bottom + gap + 1
        host = room.way_in and room.way_in.a
        for x in range(left // _CELL, right // _CELL + 1):
            for y in range(top // _CELL, bottom // _CELL + 1):
                for other in cells.get((room.zone, x, y), ()):
                    if other.left <= right and other.right >= left and other is not host:
                        across = max(other.left - room.right, room.left - other.right, 0)
                        apart = across + max(other.top - room.bottom, room.top - other.bottom, 0)
                        if apart <= gap + 1:
                            found[other, room] = apart + gap * roll()
        for x in range(room.left // _CELL, room.right // _CELL + 1):
            for y in range(room.top // _CELL, room.bottom // _CELL + 1):
                cells.setdefault((room.zone, x, y), []).append(room)
    return sorted(found, key=found.__getitem__)


def _doors_between(a: Placed, b: Placed) -> int:
    """1, 2, or 3 for any more."""
    ours = [way.other(a) for way in a.passages]
    if b in ours:
        return 1
    return 2 if any(way.a in ours or way.b in ours for way in b.passages) else 3


def _direct(site: Site, pairs: Pairs, doors: int, longest: int) -> Iterator[Passage]:
    """Passages between the pairs that are just over `doors` doors apart."""
    for a, b in pairs:
        if _doors_between(a, b) == doors + 1:
            passage = find_passage(site, a, b)
            if passage and passage.length <= longest and _saves_a_walk(passage):
                yield passage


def _winding(site: Site, pairs: Pairs, doors: int, longest: int) -> Iterator[Passage]:
    near: dict[Placed, list[Placed]] = {}
    for a, b in pairs:
        near.setdefault(a, []).append(b)
    for room, all_near in near.items():
        while others := [other for other in all_near if _doors_between(room, other) > doors]:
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
