"""What a game needs to know of a floor's rooms: their doors, their links and the main way."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count, permutations
from typing import NamedTuple

from roomwright.generate.finish.laid import LaidPassages, is_as_laid
from roomwright.generate.map import GENERATOR, Map
from roomwright.rooms.passages import FoundPassage, Opening, PassageFinder
from roomwright.sheet import Floor, Link, Room, Thing
from roomwright.sheet.parts import LockName
from roomwright.sheet.tiles import FACINGS

RoomId = int | str
_MOST_ON_A_CORRIDOR = 64
"""Past so many rooms on one corridor, each lists only those near it, or the lists would be huge."""
_NEAREST_ON_A_CORRIDOR = 8
_MARKERS = frozenset(["entrance", "exit"])


@dataclass(slots=True, eq=False, repr=False)
class Leg:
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


def list_ways(floors: list[Floor], maps: list[Map]) -> dict[RoomId, list[Leg]]:
    """Fill in `doors`, `links` and `main`. Returns the ways on from each room."""
    ways: dict[RoomId, list[Leg]] = {}
    held: defaultdict[RoomId, list[Thing]] = defaultdict(list)
    shafts: defaultdict[LockName, list[_Stop]] = defaultdict(list)
    for floor, map in zip(floors, maps, strict=True):
        for room in floor.rooms:
            ways[room.id], room.doors, room.main = [], [], False
        finder = LaidPassages(map) if is_as_laid(map) else PassageFinder(floor)
        for passage in finder.passages():
            (_list_plain if len(passage.openings) == 2 else _list_branching)(passage, ways)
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


def _list_plain(passage: FoundPassage, ways: dict[RoomId, list[Leg]]) -> None:
    """One that has just two ends, as most have."""
    one, other = passage.openings
    gates, steps = passage.gates_between(0, 1) if passage.gates else (), passage.length - 1
    a, b = one.room.id, other.room.id
    ways[a].append(Leg(one.x, one.y, b, other.x, other.y, gates, steps))
    ways[b].append(Leg(other.x, other.y, a, one.x, one.y, gates[::-1], steps))
    _list_door(one, [b])
    _list_door(other, [a])


def _list_branching(passage: FoundPassage, ways: dict[RoomId, list[Leg]]) -> None:
    openings = passage.openings
    for one, others in enumerate(_led_to(passage)):
        here = openings[one]
        to: list[RoomId] = []
        for other in others:
            there = openings[other]
            if there.room is not here.room:
                id, steps = there.room.id, abs(here.x - there.x) + abs(here.y - there.y)
                gates = passage.gates_between(one, other)
                ways[here.room.id].append(Leg(here.x, here.y, id, there.x, there.y, gates, steps))
                if id not in to:
                    to.append(id)
        _list_door(here, to)


def _list_door(at: Opening, to: list[RoomId]) -> None:
    assert at.room.doors is not None
    at.room.doors.append({"x": at.x, "y": at.y, "facing": FACINGS[at.side], "to": to})


def _led_to(passage: FoundPassage) -> Iterable[Iterable[int]]:
    """For each opening of a passage, the positions of those that it is listed as leading to."""
    openings, count = passage.openings, len(passage.openings)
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


_Trail = tuple[int, int, Leg, "_Trail | None"]
"""A walk: its steps, a ticket that settles ties, its last leg, and the walk before that."""


def _walk(
    ways: dict[RoomId, list[Leg]], held: dict[RoomId, list[Thing]]
) -> tuple[dict[RoomId, int], set[RoomId]]:
    """The rooms in the order that they are reached, and those on the shortest way to the exit and
    to each key that it needs. The walk passes no secret door of the generator's."""
    ticket = count()
    heap: list[_Trail] = [
        (0, next(ticket), Leg(thing.x, thing.y, id, thing.x, thing.y), None)
        for id, things in held.items()
        for thing in things
        if thing.type == "entrance"
    ]
    order: dict[RoomId, int] = {}
    entered: set[tuple[RoomId, int, int]] = set()
    keys: dict[LockName, _Trail] = {}
    waiting: defaultdict[LockName, list[_Trail]] = defaultdict(list)
    ends: list[tuple[int, int, _Trail]] = []
    while heap:
        steps, _, leg, before = trail = heappop(heap)
        if leg.gates:
            if any(gate.type == "cover" and gate.by == GENERATOR for gate in leg.gates):
                continue
            if lacking := [g.lock for g in leg.gates if g.lock and g.lock not in keys]:
                waiting[lacking[0]].append(trail)
                continue
        id, x, y = door = leg.to, leg.to_x, leg.to_y
        if door in entered:
            continue
        entered.add(door)
        if id not in order:
            order[id] = len(order)
        for thing in held.get(id, ()):
            if thing.type == "exit":
                ends.append((steps + abs(x - thing.x) + abs(y - thing.y), next(ticket), trail))
            if thing.opens and thing.opens not in keys:
                keys[thing.opens] = trail
                for stopped in waiting.pop(thing.opens, ()):
                    heappush(heap, (steps, next(ticket), *stopped[2:]))
        came_from = before and before[2].to
        for way in ways[id]:
            if way.to != came_from and (way.to, way.to_x, way.to_y) not in entered:
                further = steps + abs(x - way.x) + abs(y - way.y) + way.length
                heappush(heap, (further, next(ticket), way, trail))
    main: set[RoomId] = set()
    todo = [min(ends)[2]] if ends else []
    for last in todo:
        step: _Trail | None = last
        while step:
            _, _, leg, step = step
            main.add(leg.to)
            for gate in leg.gates:
                if gate.lock and gate.lock in keys:
                    todo.append(keys.pop(gate.lock))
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
