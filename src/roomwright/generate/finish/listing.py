"""What a game needs to know of a floor's rooms: their doors, their links and the main way."""

import heapq
from collections import defaultdict
from collections.abc import Iterable
from itertools import count, permutations
from typing import NamedTuple

from roomwright.generate.map import GENERATOR
from roomwright.rooms.passages import FoundPassage, PassageFinder
from roomwright.sheet import Floor, Link, Room, Thing
from roomwright.sheet.parts import LockName
from roomwright.sheet.tiles import FACINGS

RoomId = int | str
_MOST_ON_A_CORRIDOR = 64
"""Past so many rooms on one corridor, each lists only those near it, or the lists would be huge."""
_NEAREST_ON_A_CORRIDOR = 8
_MARKERS = frozenset(["entrance", "exit"])


class Leg(NamedTuple):
    """A way on from one door or lift of a room to another room."""

    x: int
    y: int
    to: RoomId
    to_x: int
    to_y: int
    gates: tuple[Thing, ...] = ()
    length: int = 1


class _Stop(NamedTuple):
    """A lift, a room that it serves, and the gates on the way from the one to the other."""

    lift: Thing
    room: RoomId
    gates: tuple[Thing, ...]


def list_ways(floors: list[Floor]) -> dict[RoomId, list[Leg]]:
    """Fill in `doors`, `links` and `main` from the squares. Returns the ways on from each room."""
    ways: dict[RoomId, list[Leg]] = {room.id: [] for floor in floors for room in floor.rooms}
    held: defaultdict[RoomId, list[Thing]] = defaultdict(list)
    shafts: defaultdict[LockName, list[_Stop]] = defaultdict(list)
    for floor in floors:
        for room in floor.rooms:
            room.doors, room.main = [], False
        finder = PassageFinder(floor)
        for passage in finder.passages():
            _list_passage(passage, ways)
        for thing in floor.things if floor.rooms else ():
            if thing.opens or thing.type in _MARKERS:
                held[finder.room_of(thing).id].append(thing)
            if thing.type == "lift" and thing.link:
                own_lock = (thing,) if thing.lock else ()
                for room, gates in finder.rooms_from(thing):
                    shafts[thing.link].append(_Stop(thing, room.id, own_lock + gates))
    _list_lifts(shafts.values(), ways)
    order, main = _walk(ways, held)
    for floor in floors:
        own = {room.id: room for room in floor.rooms}
        for id in main & own.keys():
            own[id].main = True
        floor.links = _links(own, ways, order)
    return ways


def _list_passage(passage: FoundPassage, ways: dict[RoomId, list[Leg]]) -> None:
    openings, length, gates = passage
    count = len(openings)
    for one, others in enumerate(_led_to(passage)):
        room, x, y, side = openings[one]
        to: list[RoomId] = []
        own = ways[room.id]
        for other in others:
            beyond, to_x, to_y, _ = openings[other]
            if beyond is not room:
                steps = length - 1 if count == 2 else abs(x - to_x) + abs(y - to_y)
                between = passage.gates_between(one, other) if gates else ()
                own.append(Leg(x, y, beyond.id, to_x, to_y, between, steps))
                if beyond.id not in to:
                    to.append(beyond.id)
        assert room.doors is not None
        room.doors.append({"x": x, "y": y, "facing": FACINGS[side], "to": to})


def _led_to(passage: FoundPassage) -> Iterable[Iterable[int]]:
    """For each opening of a passage, the positions of those that it is listed as leading to."""
    openings, count = passage.openings, len(passage.openings)
    if count == 2:
        return (1,), (0,)
    if count <= _MOST_ON_A_CORRIDOR:
        return [range(count)] * count
    if len({opening.room.id for opening in openings}) <= _MOST_ON_A_CORRIDOR:
        # Of a room's doors that lie behind the same gates, one stands for all.
        gates = passage.gates or [()] * count
        unlike = {(openings[n].room.id, *map(id, gates[n])): n for n in range(count)}
        return [unlike.values()] * count
    reach = _NEAREST_ON_A_CORRIDOR
    return (range(max(one - reach, 0), min(one + reach + 1, count)) for one in range(count))


def _list_lifts(shafts: Iterable[list[_Stop]], ways: dict[RoomId, list[Leg]]) -> None:
    for shaft in shafts:
        for (here, a, before), (there, b, beyond) in permutations(shaft, 2):
            if a != b and here is not there:
                ways[a].append(Leg(here.x, here.y, b, there.x, there.y, before[::-1] + beyond))


class _Trail(NamedTuple):
    """The rooms that a walk has passed, from the last back to the first."""

    room: RoomId
    gates: tuple[Thing, ...]
    before: "_Trail | None"


def _walk(
    ways: dict[RoomId, list[Leg]], held: dict[RoomId, list[Thing]]
) -> tuple[dict[RoomId, int], set[RoomId]]:
    """The rooms in the order that they are reached, and those on the shortest way to the exit and
    to each key that it needs. The walk passes no secret door of the generator's."""
    ticket = count()
    heap: list[tuple[int, int, int, int, _Trail]] = [
        (0, next(ticket), thing.x, thing.y, _Trail(id, (), None))
        for id, things in held.items()
        for thing in things
        if thing.type == "entrance"
    ]
    order: dict[RoomId, int] = {}
    entered: set[tuple[RoomId, int, int]] = set()
    keys: dict[LockName, _Trail] = {}
    waiting: defaultdict[LockName, list[tuple[int, int, _Trail]]] = defaultdict(list)
    ends: list[tuple[int, int, _Trail]] = []
    while heap:
        steps, _, x, y, trail = heapq.heappop(heap)
        id = trail.room
        if trail.gates:
            if any(gate.type == "cover" and gate.by == GENERATOR for gate in trail.gates):
                continue
            if lacking := [g.lock for g in trail.gates if g.lock and g.lock not in keys]:
                waiting[lacking[0]].append((x, y, trail))
                continue
        if (id, x, y) in entered:
            continue
        entered.add((id, x, y))
        order.setdefault(id, len(order))
        for thing in held.get(id, ()):
            if thing.type == "exit":
                ends.append((steps + abs(x - thing.x) + abs(y - thing.y), next(ticket), trail))
            if thing.opens and thing.opens not in keys:
                keys[thing.opens] = trail
                for door in waiting.pop(thing.opens, ()):
                    heapq.heappush(heap, (steps, next(ticket), *door))
        came_from = trail.before and trail.before.room
        for way_x, way_y, to, to_x, to_y, gates, length in ways[id]:
            if to != came_from and (to, to_x, to_y) not in entered:
                further = steps + abs(x - way_x) + abs(y - way_y) + length
                heapq.heappush(heap, (further, next(ticket), to_x, to_y, _Trail(to, gates, trail)))
    main: set[RoomId] = set()
    todo = [min(ends)[2]] if ends else []
    for last in todo:
        step: _Trail | None = last
        while step:
            main.add(step.room)
            todo += [keys.pop(gate.lock) for gate in step.gates if gate.lock in keys and gate.lock]
            step = step.before
    return order, main


def _links(
    rooms: dict[RoomId, Room], ways: dict[RoomId, list[Leg]], order: dict[RoomId, int]
) -> list[Link]:
    """One for each pair of a sheet's rooms, from the room that is reached first."""
    links: dict[tuple[RoomId, RoomId], Link] = {}
    last = len(order)
    for a in rooms:
        rank = order.get(a, last)
        for way in ways[a]:
            b = way.to
            if b in rooms and rank <= order.get(b, last) and (b, a) not in links:
                lock = (
                    next((gate.lock for gate in way.gates if gate.lock), None)
                    if way.gates
                    else None
                )
                if (a, b) not in links or lock is None:
                    links[a, b] = Link(a, b, lock)
    return list(links.values())
