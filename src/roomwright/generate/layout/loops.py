"""Adding loops: corridors between rooms that lie close but are a long walk apart."""

import heapq
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from itertools import count as counting
from operator import itemgetter
from typing import NamedTuple

from roomwright.generate.dice import Dice
from roomwright.generate.layout.nearby import Nearby
from roomwright.generate.layout.passages import can_dig, find_passage
from roomwright.generate.layout.site import Passage, Placed, Site
from roomwright.generate.plan import OPEN, Gate
from roomwright.grid.squares import steps_between

LEAST_SAVING = 6
"""The steps that a loop must save between its two ends."""
SECRET = Gate(is_secret=True)
SHORTCUT = Gate(is_shortcut=True)

_NEAR, _FARTHER = 9, 16
_SHORT_WINDING = 20
_LONG_BRANCH = 30

Pairs = list[tuple[Placed, Placed, int, float]]
"""Two rooms, the steps between their blocks, and those steps with a little luck added."""


class Loops(NamedTuple):
    """The loops that a site is to have."""

    total: int
    secret: int = 0
    shortcuts: int = 0
    """How many of them should be secret passages, and how many shortcuts."""
    insist: bool = False
    """Whether they may be long and winding, if that is what it takes."""
    behind: frozenset[str] = frozenset()
    """The names of the rooms that no loop may give a second way into."""
    has_guards: bool = False
    """Whether any room bars the way to the exit."""


def add_loops(site: Site, wanted: Loops, dice: Dice) -> int:
    """Add as many as can be had, and say how many."""
    if wanted.total <= 0:
        return 0
    if wanted.behind or wanted.has_guards:
        _mark_precincts(site, wanted.behind, spares_the_climax=not wanted.insist)
    rooms = [room for room in site.rooms if _may_be_on_a_loop(room)]
    near = pairs_within(rooms, 1 if site.is_door_to_door else _NEAR, dice)
    before = len(site.passages)

    def dig(passages: Iterator[Passage], most: int) -> None:
        for _ in range(min(most, wanted.total - len(site.passages) + before)):
            if (passage := next(passages, None)) is None:
                return
            site.dig(passage)

    dig(_shortcuts(site, near), wanted.shortcuts)
    near = _in_one_zone(near)
    # A secret passage is best straight through a wall, where nothing shows on either side.
    shortest = sorted(near, key=itemgetter(2)) if wanted.secret else []
    hidden = _Search(site, rooms, SECRET).candidates(shortest, wanted.insist, dice)
    dig(chain(_offered(site, SECRET), hidden), wanted.secret)
    dig(_offered(site, OPEN), wanted.total)
    dig(_Search(site, rooms, OPEN).candidates(near, wanted.insist, dice), wanted.total)
    if wanted.behind and wanted.insist:
        # A count outranks the ways in, and `unmet` says which of those it spoilt.
        _mark_precincts(site, frozenset())
        dug = site.passages[before:]
        secret = wanted.secret - sum(passage.gate is SECRET for passage in dug)
        left = wanted.total - len(dug)
        add_loops(
            site, Loops(left if site.loops_asked else min(secret, left), secret, 0, True), dice
        )
    return len(site.passages) - before


def _mark_precincts(site: Site, behind: frozenset[str], spares_the_climax: bool = False) -> None:
    for room in sorted(site.rooms, key=lambda room: room.depth):
        host = room.way_in and room.way_in.other(room)
        wish = room.choice.node.wish
        if wish.name in behind or (spares_the_climax and wish.is_a_climax):
            room.precinct = room.choice.node.number
        elif host and host.choice.node.wish.bars_the_way:
            room.precinct = host.choice.node.number
        else:
            room.precinct = host.precinct if host else None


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
        is_free = a.can_host and b.can_host and (a.zone, a.precinct) == (b.zone, b.precinct)
        is_free = is_free and all(way.other(a) is not b for way in a.passages)
        if is_free and can_dig(site, passage) and _saves_a_walk(passage):
            yield passage


class _Search:
    """A search for loops with one sort of gate. Each that it yields must be dug before the next."""

    def __init__(self, site: Site, rooms: list[Placed], gate: Gate) -> None:
        self.site, self.rooms, self.gate = site, rooms, gate
        self._neighbours = _Neighbours()
        self._blocked: set[tuple[Placed, Placed]] = set()
        """The pairs with no plain course between them. Digging opens none."""

    def candidates(self, near: Pairs, insist: bool, dice: Dice) -> Iterator[Passage]:
        for passage in self._best_first(near, insist, dice):
            yield passage
            self._neighbours.pop(passage.a, None)
            self._neighbours.pop(passage.b, None)

    def _best_first(self, near: Pairs, insist: bool, dice: Dice) -> Iterator[Passage]:
        """A loop round only three rooms saves less, and dead ends are worth keeping."""
        if self.site.is_door_to_door:
            for pairs in (_through(near), near) if insist else (_through(near),):
                yield from self._direct(pairs, 2, 1)
                yield from self._direct(pairs, 1, 1)
            if not insist:
                return
        near = _through(near)
        yield from self._direct(near, 2, _NEAR + 4)
        if not insist:
            yield from self._direct(near, 1, _NEAR + 4)
            if self.gate is OPEN:
                farther = _in_one_zone(pairs_within(self.rooms, _FARTHER, dice))
                yield from self._direct(_through(farther), 2, _FARTHER + 4)
            return
        farther = _in_one_zone(pairs_within(self.rooms, _FARTHER, dice))
        for pairs, doors, reach in ((_through(farther), 2, 1), (farther, 2, 2), (farther, 1, 3)):
            yield from self._direct(pairs, doors, _FARTHER + 4)
            yield from self._winding(pairs, doors, reach * _SHORT_WINDING)
        farthest = _in_one_zone(pairs_within(self.rooms, 2 * _FARTHER, dice))
        yield from self._winding(farthest, 1, 3 * _SHORT_WINDING)

    def _direct(self, pairs: Pairs, doors: int, longest: int) -> Iterator[Passage]:
        """Passages between the pairs that are just over `doors` doors apart."""
        doors_between, blocked = self._neighbours.doors_between, self._blocked
        for a, b, _, _ in pairs:
            if (a, b) in blocked or doors_between(a, b) != doors + 1:
                continue
            if a.can_host and b.can_host:
                start, end = (a, b) if a.choice.outline else (b, a)
                passage = find_passage(self.site, start, end, self.gate)
                if passage is None:
                    blocked.add((a, b))
                elif passage.length <= longest and _saves_a_walk(passage):
                    yield passage

    def _winding(self, pairs: Pairs, doors: int, longest: int) -> Iterator[Passage]:
        from roomwright.generate.layout.routing import window_round

        doors_between = self._neighbours.doors_between
        near: dict[Placed, list[Placed]] = {}
        for a, b, _, _ in pairs:
            near.setdefault(a, []).append(b)
        for room, all_near in near.items():
            while room.can_host and (
                others := [b for b in all_near if b.can_host and doors_between(room, b) > doors]
            ):
                window = window_round(self.site, [room], longest)
                found = window.routes(room, others, longest, gate=self.gate)
                passage = next(filter(_saves_a_walk, found), None)
                if passage is None:
                    break
                yield passage


def _in_one_zone(pairs: Pairs) -> Pairs:
    """A loop between two zones would be a way round a lock, and between precincts, round a room."""
    return [p for p in pairs if p[0].zone == p[1].zone and p[0].precinct == p[1].precinct]


def _through(pairs: Pairs) -> Pairs:
    return [pair for pair in pairs if not pair[0].choice.is_end and not pair[1].choice.is_end]


def pairs_within(rooms: list[Placed], gap: int, dice: Dice) -> Pairs:
    """The rooms that are within `gap` of each other, the nearest roughly first."""
    nearby, roll, reach = Nearby(), dice.roll, gap + 1
    found: Pairs = []
    for room in rooms:
        host = room.way_in and room.way_in.a
        left, top, right, bottom = room.left, room.top, room.right, room.bottom
        for other in nearby.within(left - reach, top - reach, right + reach, bottom + reach):
            if other is not host and (apart := steps_between(room, other)) <= reach:
                found.append((other, room, apart, apart + gap * roll()))
        nearby.add(room)
    return sorted(found, key=itemgetter(3))


class _Neighbours(dict[Placed, set[Placed]]):
    """For each room that is asked about, those that one corridor leads to, through any
    junctions."""

    def __missing__(self, room: Placed) -> set[Placed]:
        found = self[room] = set()
        for here in (todo := [room]):
            for way in here.passages:
                other = way.b if way.a is here else way.a
                if other.choice.is_junction and other not in found:
                    todo.append(other)
                found.add(other)
        return found

    def doors_between(self, a: Placed, b: Placed) -> int:
        ours = self[a]
        return 1 if b in ours else 3 if ours.isdisjoint(self[b]) else 2


def doors_between(a: Placed, b: Placed) -> int:
    """1, 2, or 3 for any more."""
    return _Neighbours().doors_between(a, b)


def _opens_no_lock(far: Placed, near: Placed) -> bool:
    """Whether whoever has got to one room has already opened every lock before the other."""
    room: Placed | None = far
    while room and near.zone and room.zone != near.zone:
        room = room.way_in.other(room) if room.way_in else None
    return room is not None


def _shortcuts(site: Site, near: Pairs) -> Iterator[Passage]:
    """Doors from the far end of a long branch, back toward the entrance. They may cross zones."""
    pairs = [
        (a, b) if a.depth > b.depth else (b, a)
        for a, b, _, _ in near
        if abs(a.depth - b.depth) >= _LONG_BRANCH
    ]
    pairs.sort(
        key=lambda pair: pair[1].depth - pair[0].depth - _LONG_BRANCH * (len(pair[0].passages) == 1)
    )
    used: set[Placed] = set()
    for far, back in pairs:
        has_space = far.choice.outline and far.can_host and back.can_host
        is_fit = far.choice.node.role != "exit" and not back.choice.is_end
        if has_space and is_fit and used.isdisjoint((far, back)) and _opens_no_lock(far, back):
            passage = find_passage(site, far, back, SHORTCUT)
            longest = 1 if site.is_door_to_door else _NEAR + 4
            if passage and passage.length <= longest and _saves_a_walk(passage):
                next_to = _Neighbours()
                used.update((far, back), next_to[far], next_to[back])
                yield passage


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
            port = way.port_a if room is way.a else way.port_b
            further = steps + abs(x - room.x - port.x) + abs(y - room.y - port.y) + way.length + 1
            if further < limit and (way, room) not in crossed:
                crossed.add((way, room))
                other = way.other(room)
                heapq.heappush(
                    heap, (further, next(order), other, other.square_of(way.port_at(other)))
                )
    return True
