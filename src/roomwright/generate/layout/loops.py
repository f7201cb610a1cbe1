"""Adding loops: corridors between rooms that lie close but are a long walk apart."""

import heapq
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from itertools import count as counting
from typing import NamedTuple

from roomwright.generate.dice import Dice
from roomwright.generate.layout.nearby import Nearby
from roomwright.generate.layout.passages import can_dig, find_passage
from roomwright.generate.layout.site import Passage, Placed, Site
from roomwright.generate.plan import OPEN, Gate

LEAST_SAVING = 6
"""The steps that a loop must save between its two ends."""
SECRET = Gate(is_secret=True)
SHORTCUT = Gate(is_shortcut=True)

_NEAR, _FARTHER = 9, 16
_SHORT_WINDING = 20
_LONG_BRANCH = 30
_LONGEST_BACK_WAY = 150

Pairs = list[tuple[Placed, Placed]]


class Loops(NamedTuple):
    """The loops that a site is to have."""

    total: int
    secret: int = 0
    shortcuts: int = 0
    """How many of them should be secret passages, and how many shortcuts."""
    back_way: bool = False
    """Whether one must be a shortcut from the far end."""
    insist: bool = False
    """Whether they may be long and winding, if that is what it takes."""


def add_loops(site: Site, wanted: Loops, dice: Dice) -> int:
    """Add as many as can be had, and say how many."""
    if wanted.total <= 0:
        return 0
    rooms = [room for room in site.rooms if _may_be_on_a_loop(room)]
    near = pairs_within(rooms, 1 if site.is_door_to_door else _NEAR, dice)
    before = len(site.passages)

    def dig(passages: Iterator[Passage], most: int) -> None:
        for _ in range(min(most, wanted.total - len(site.passages) + before)):
            if (passage := next(passages, None)) is None:
                return
            site.dig(passage)

    dig(_back_ways(site, rooms), wanted.back_way)
    dig(_shortcuts(site, near), wanted.shortcuts)
    # A secret passage is best straight through a wall, where nothing shows on either side.
    shortest = sorted(_in_one_zone(near), key=_steps_apart) if wanted.secret else []
    hidden = _candidates(site, rooms, shortest, wanted.insist, SECRET, dice)
    dig(chain(_offered(site, SECRET), hidden), wanted.secret)
    dig(_offered(site, OPEN), wanted.total)
    dig(_candidates(site, rooms, near, wanted.insist, OPEN, dice), wanted.total)
    return len(site.passages) - before


def _may_be_on_a_loop(room: Placed) -> bool:
    pin = room.choice.template.pin
    is_one_room = len(pin.rooms) == 1 and not pin.ground.locks if pin else not room.is_junction
    return is_one_room and room.zone >= 0 and room.can_host


def _offered(site: Site, gate: Gate) -> Iterator[Passage]:
    for offer in site.offers:
        a, b = offer.a, offer.b
        if gate.is_secret and (offer.length > _NEAR or not a.choice.outline or b.is_junction):
            continue
        passage = replace(offer, gate=gate)
        is_free = a.can_host and b.can_host and a.zone == b.zone
        is_free = is_free and all(way.other(a) is not b for way in a.passages)
        if is_free and can_dig(site, passage) and _saves_a_walk(passage):
            yield passage


def _candidates(
    site: Site, rooms: list[Placed], near: Pairs, insist: bool, gate: Gate, dice: Dice
) -> Iterator[Passage]:
    """Best first. A loop round only three rooms saves less, and dead ends are worth keeping."""
    if site.is_door_to_door:
        near = _in_one_zone(near)
        for pairs in (_through(near), near) if insist else (_through(near),):
            yield from _direct(site, pairs, 2, 1, gate)
            yield from _direct(site, pairs, 1, 1, gate)
        if not insist:
            return
    near = _through(_in_one_zone(near))
    yield from _direct(site, near, 2, _NEAR + 4, gate)
    if not insist:
        yield from _direct(site, near, 1, _NEAR + 4, gate)
        if gate is OPEN:
            farther = _through(_in_one_zone(pairs_within(rooms, _FARTHER, dice)))
            yield from _direct(site, farther, 2, _FARTHER + 4, gate)
        return
    farther = _in_one_zone(pairs_within(rooms, _FARTHER, dice))
    for pairs, doors, reach in ((_through(farther), 2, 1), (farther, 2, 2), (farther, 1, 3)):
        yield from _direct(site, pairs, doors, _FARTHER + 4, gate)
        yield from _winding(site, pairs, doors, reach * _SHORT_WINDING, gate)
    farthest = _in_one_zone(pairs_within(rooms, 2 * _FARTHER, dice))
    yield from _winding(site, farthest, 1, 3 * _SHORT_WINDING, gate)


def _in_one_zone(pairs: Pairs) -> Pairs:
    """A loop between two zones would be a way round a lock."""
    return [(a, b) for a, b in pairs if a.zone == b.zone]


def _through(pairs: Pairs) -> Pairs:
    return [(a, b) for a, b in pairs if not a.choice.node.is_end and not b.choice.node.is_end]


def pairs_within(rooms: list[Placed], gap: int, dice: Dice) -> Pairs:
    """The rooms that are within `gap` of each other, the nearest roughly first."""
    nearby, roll, reach = Nearby(), dice.roll, gap + 1
    found: dict[tuple[Placed, Placed], float] = {}
    for room in rooms:
        host = room.way_in and room.way_in.a
        box = room.left - reach, room.top - reach, room.right + reach, room.bottom + reach
        for other in nearby.within(*box):
            if other is not host and (apart := _steps_apart(pair := (other, room))) <= reach:
                found[pair] = apart + gap * roll()
        nearby.add(room)
    return sorted(found, key=found.__getitem__)


def _steps_apart(pair: tuple[Placed, Placed]) -> int:
    """As `Box.steps_to`, which would build two boxes for each of the many pairs."""
    a, b = pair
    across = b.left - a.right if b.left > a.left else a.left - b.right
    down = b.top - a.bottom if b.top > a.top else a.top - b.bottom
    return (across if across > 0 else 0) + (down if down > 0 else 0)


def _next_to(room: Placed) -> list[Placed]:
    """The rooms that one corridor leads to, through any junctions."""
    found = [way.b if way.a is room else way.a for way in room.passages]
    for other in found:
        if other.choice.node.is_junction:
            found += [far for way in other.passages if (far := way.other(other)) not in found]
    return found


def doors_between(a: Placed, b: Placed) -> int:
    """1, 2, or 3 for any more."""
    ours = _next_to(a)
    return 1 if b in ours else 3 if set(ours).isdisjoint(_next_to(b)) else 2


def _direct(site: Site, pairs: Pairs, doors: int, longest: int, gate: Gate) -> Iterator[Passage]:
    """Passages between the pairs that are just over `doors` doors apart."""
    for a, b in pairs:
        if a.can_host and b.can_host and doors_between(a, b) == doors + 1:
            passage = find_passage(site, *((a, b) if a.choice.outline else (b, a)), gate)
            if passage and passage.length <= longest and _saves_a_walk(passage):
                yield passage


def _winding(site: Site, pairs: Pairs, doors: int, longest: int, gate: Gate) -> Iterator[Passage]:
    from roomwright.generate.layout.routing import window_round

    near: dict[Placed, list[Placed]] = {}
    for a, b in pairs:
        near.setdefault(a, []).append(b)
    for room, all_near in near.items():
        while room.can_host and (
            others := [b for b in all_near if b.can_host and doors_between(room, b) > doors]
        ):
            found = window_round(site, [room], longest).routes(room, others, longest, gate=gate)
            passage = next(filter(_saves_a_walk, found), None)
            if passage is None:
                break
            yield passage


def _opens_no_lock(far: Placed, near: Placed) -> bool:
    """Whether whoever has got to one room has already opened every lock before the other."""
    room: Placed | None = far
    while room and near.zone and room.zone != near.zone:
        room = room.way_in.other(room) if room.way_in else None
    return room is not None


def _shortcuts(site: Site, near: Pairs) -> Iterator[Passage]:
    """Doors from the far end of a long branch, back toward the entrance. They may cross zones."""
    pairs = [(a, b) if a.depth > b.depth else (b, a) for a, b in near]
    pairs = [(a, b) for a, b in pairs if a.depth - b.depth >= _LONG_BRANCH]
    pairs.sort(
        key=lambda pair: pair[1].depth - pair[0].depth - _LONG_BRANCH * (len(pair[0].passages) == 1)
    )
    used: set[Placed] = set()
    for far, back in pairs:
        has_space = far.choice.outline and far.can_host and back.can_host
        is_fit = far.choice.node.role != "exit" and not back.choice.node.is_end
        if has_space and is_fit and used.isdisjoint((far, back)) and _opens_no_lock(far, back):
            passage = find_passage(site, far, back, SHORTCUT)
            longest = 1 if site.is_door_to_door else _NEAR + 4
            if passage and passage.length <= longest and _saves_a_walk(passage):
                used.update((far, back, *_next_to(far), *_next_to(back)))
                yield passage


def _back_ways(site: Site, rooms: list[Placed]) -> Iterator[Passage]:
    """Shortcuts from the boss or the exit to the rooms round the entrance, however long."""
    from roomwright.generate.layout.routing import window_round

    by_depth = sorted(rooms, key=lambda room: (room.choice.node.role == "boss", room.depth))
    for far in [room for room in by_depth if room.choice.outline][:-6:-1]:
        homes = [
            r
            for r in rooms
            if r.zone == 0 and 2 * r.depth < far.depth and doors_between(far, r) > 1
        ]
        window = window_round(site, [far], _LONGEST_BACK_WAY // 2)
        yield from filter(
            _saves_a_walk, window.routes(far, homes, _LONGEST_BACK_WAY, gate=SHORTCUT)
        )


def _saves_a_walk(passage: Passage) -> bool:
    """Whether every other way between its ends is longer, even crossing rooms as the crow flies."""
    limit = passage.length + 1 + LEAST_SAVING
    goal_x, goal_y = passage.b.square_of(passage.port_b)
    order = counting(1)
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
                    heap, (further, next(order), other, other.square_of(way.port_at(other)))
                )
    return True
