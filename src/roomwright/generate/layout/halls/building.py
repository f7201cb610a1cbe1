"""Building a range: rooms and crossings along an axis, each with its share of the wings."""

from math import sqrt

from roomwright.generate.choose.choice import Choice
from roomwright.generate.dice import Dice
from roomwright.generate.layout.halls.siting import Siting, Start, before
from roomwright.generate.layout.halls.suite import Suite, is_through
from roomwright.generate.layout.halls.wings import BACK, FORWARD, OUT, Pair, Wings, length_of
from roomwright.generate.layout.site import Placed, Site
from roomwright.generate.plan import OPEN, Gate

_CROSSING_CHANCE = 0.7
_ROW_CHANCE = 0.45
_LAST_CROSSING_CHANCE = 0.5
_FORK_CHANCE = 0.65
# The most rooms that one axis can carry and still fit a page.
_ONE_AXIS = 30
_ASIDE_CHANCE = 0.45
_STRAIGHT_ON, _SPARED = 8, 60
_GAPS = (1, 3, 5, 7, 9, 12, 15)
_LONG_HALL = 9
_HOSTS_TRIED = 24


class Building(Wings):
    def __init__(self, site: Site, rooms: list[Choice], dice: Dice) -> None:
        super().__init__(site, dice)
        self.siting = Siting(site, dice)
        if site.aims and rooms:
            self.siting.face(rooms[0])
        self.count = len(rooms)
        self.pairs_to_a_bay = min(max(sqrt(self.count) / 1.5, 1), 4)
        self.is_roomy = not (all(site.fixed) and site.attempt)
        self.needs_loops = site.loops_asked > 0 and 5 * site.loops_asked > self.count - 15
        """Rooms off one corridor are next door to each other, so no loop can join them."""
        self.front: Start | None = None
        """The end of the newest axis."""
        self.pairs: list[Pair] = []
        """All that the range in hand has, for more to be added to."""
        self._main: Start | None = None
        """The end of the first axis, once another has turned aside from it."""
        self._is_begun = False
        self._spread = 0
        self._since_a_row = self._since_a_hall = 100

    def begin(self, suite: Suite, head: Choice) -> bool:
        """Lay the first room of the site, or the one behind a zone's lock."""
        gate = self.site.gates.get(head.node.number, OPEN)
        if not self.site.rooms:
            room = self.siting.first(suite.lengthwise(head, self.siting.axis), self.count)
            self.front = Start(room, self.siting.axis) if room else None
        else:
            room = None
            for start in self._starts(suite, suite.zone - (gate.lock is not None)):
                is_hall = len(suite.spare) > 4 and self._wants_a_hall()
                build = suite.great_hall if is_hall else suite.lengthwise
                if room := self._next_on_the_axis(suite, start, build(head, start.side), gate):
                    break
        if room:
            suite.spend(head)
        self._is_begun = room is not None
        return room is not None

    def _starts(self, suite: Suite, zone: int) -> list[Start]:
        """The floor's first axis leads to its finale, but a range before that may turn aside."""
        is_last = any(room.node.role in ("exit", "boss") for room in suite.left.values())
        bonus = _STRAIGHT_ON if self.count > _ONE_AXIS or any(self.site.fixed) else _SPARED
        fronts: dict[Start, float] = {}
        self.siting.release()
        if self._main and is_last and zone < suite.zone:
            fronts[self._main] = 2 * bonus
        if self.front and self.front.host.zone == zone:
            is_aside = not (is_last or self._main) and self.dice.roll() < _ASIDE_CHANCE
            fronts[self.front] = -_SPARED if is_aside else bonus
            self._main = self._main or (self.front if is_aside else None)
        if self._main and not is_last:
            self.siting.reserve(before(self._main, 1, 40, 2), before(self._main, 10, 40, 9))
        across = self._main.side + 1 if self._main and self.count <= _ONE_AXIS else None
        return self.siting.starts(zone, max(len(suite.left), 4), fronts, self.cells, across)

    def _wants_a_hall(self) -> bool:
        if self.is_roomy and self._since_a_hall > 20:
            self._since_a_hall = 0
            return True
        return False

    def _next_on_the_axis(
        self, suite: Suite, start: Start, room: Choice, gate: Gate = OPEN
    ) -> Placed | None:
        """Lay a room where its wings will have space, or beside the axis if it would block it."""
        host, axis = start
        mark = self.mark()
        is_last = room.node.is_end or len(suite.left) == 1
        if not (room.template.sides[axis ^ 2] and (is_last or is_through(room, axis))):
            for gap in _GAPS[1:]:
                fork = self.hang(host, axis, self.fork(suite.zone), gap, gate)
                for side in ((axis + 1) % 4, (axis + 3) % 4) if fork else ():
                    if fork and (laid := self.hang(fork, side, room, 2)):
                        self.front = Start(fork, axis)
                        return laid
                self.site.take_back(*mark)
            return None
        least = 2 if host.is_junction else self.dice.pick((1, 1, 3))
        for wants_wings in (True, False) if len(suite.spare) > 2 else (False,):
            for gap in (least, *_GAPS[1:]):
                laid = self.hang(host, axis, room, gap, gate)
                if laid and (not wants_wings or self._has_flanks(laid, axis)):
                    self.front = Start(laid, axis)
                    return laid
                self.site.take_back(*mark)
        return None

    def _has_flanks(self, room: Placed, axis: int) -> bool:
        starts = (Start(room, (axis + turn) % 4) for turn in (1, 3))
        return all(
            self.site.is_clear(*before(start, 2, 10, 4))
            for start in starts
            if room.choice.template.sides[start.side]
        )

    def build(self, suite: Suite) -> None:
        """Lay as much of a suite as can be laid in symmetry."""
        size, self.pairs, self._spread = len(suite.left), [], 0
        is_begun, self._is_begun = self._is_begun, False
        if not is_begun:
            self._flank_what_is_there(suite)
            starts = self._starts(suite, suite.zone) if len(suite.left) > 2 or suite.finale else []
            self.front = starts[0] if starts else None
        bays = max(round((len(suite.spare) + 1) / (2 * self.pairs_to_a_bay + 0.6)), 1)
        if is_begun and self.front:
            is_entrance = len(self.site.rooms) == 1
            bays += is_entrance and len(suite.spare) > 2
            share = int(self.dice.roll() < 0.35) if is_entrance else self._share(suite, bays)
            self._flank(suite, self.front, share)
            bays -= 1
        for bay in range(bays, 0, -1):
            if not (self.front and suite.spare and self._bay(suite, self.front, bay)):
                break
        if self.front and len(suite.spare) > 1 and not self.front.host.is_junction:
            host, axis = self.front
            if fork := self._crossing(suite, Pair(host, host, axis), len(suite.spare) // 2):
                self.front = Start(fork.left, axis)
        self._add_thoroughfares(suite)
        for room in suite.finale:
            if not self._end_with(suite, room):
                break
        self.fill_in(suite)
        self.siting.release()
        self._since_a_hall += size
        self._since_a_row += size

    def _add_thoroughfares(self, suite: Suite) -> None:
        """A drawn room whose doors all lie along the axis can stand nowhere but on it."""
        for room in suite.spare:
            if self.front and room.drawn and not room.node.is_end:
                sides, axis = room.template.sides, self.front.side
                is_fit = is_through(room, axis) and not (sides[axis - 1] or sides[axis - 3])
                if is_fit and self._next_on_the_axis(suite, self.front, room):
                    suite.spend(room)

    def _flank_what_is_there(self, suite: Suite) -> None:
        """Give wings to the rooms that were laid before the layout began."""
        for room in self.siting.hosts(suite.zone)[-_HOSTS_TRIED:]:
            if room.choice.node.number >= 0 and room not in self.mirrors and room.passages:
                axis = room.passages[0].port_at(room).side ^ 2
                if room.zone == suite.zone and room.choice.outline:
                    self.pairs.append(Pair(room, room, axis))

    def _share(self, suite: Suite, bays: int) -> int:
        """How many pairs of rooms the next of so many bays should have in its wings."""
        pairs = (len(suite.spare) - (bays - 1)) // 2
        if bays == 1:
            # One pair is often kept for a crossing at the end of the range.
            return pairs - (pairs > 0 and self.dice.roll() < _LAST_CROSSING_CHANCE)
        return min(int(pairs / bays + 1.4 * self.dice.roll()), pairs)

    def _bay(self, suite: Suite, start: Start, bays: int) -> bool:
        """A room on the axis, with its wings. Before it may come a crossing, or a gallery."""
        host, axis = start
        here, roll = Pair(host, host, axis), self.dice.roll
        pairs = (len(suite.spare) - 1) // 2
        if (
            not host.is_junction
            and pairs > 0
            and roll() < _CROSSING_CHANCE / (1 + self.needs_loops)
        ):
            length = min(self.dice.between(2, 3), pairs - 1)
            ends = None
            if length > 1 and self._wants_a_row():
                ends = self._row(self.gallery(suite, here, FORWARD, length, (OUT,)))
            if ends := ends or self._crossing(suite, here, self._share(suite, bays + 1) or 1):
                self.front = start = Start(ends.left, axis)
        is_hall = len(suite.spare) > 2 and self._wants_a_hall()
        room = suite.for_the_axis(axis, is_hall)
        if room is None:
            return False
        room = suite.great_hall(room, axis) if is_hall else suite.lengthwise(room, axis)
        if self._next_on_the_axis(suite, start, room) is None or self.front is None:
            return False
        suite.spend(room)
        self._flank(suite, self.front, self._share(suite, bays))
        return True

    def _wants_a_row(self) -> bool:
        return not self.needs_loops and self._since_a_row > 12 and self.dice.roll() < _ROW_CHANCE

    def _row(self, ends: Pair | None) -> Pair | None:
        if ends:
            self._since_a_row = 0
        return ends

    def _crossing(self, suite: Suite, here: Pair, pairs: int) -> Pair | None:
        """A junction on the axis, with wings."""
        mark = self.mark()
        for gap in (2, 4, 6, 8):
            fork = self.onward(here, FORWARD, gap, suite.zone)
            if fork and self._wing(suite, fork, pairs):
                return fork
            self.site.take_back(*mark)
        return None

    def _flank(self, suite: Suite, front: Start, pairs: int) -> None:
        room, axis = front
        here = Pair(room, room, axis)
        self.mirrors[room] = room
        is_long = room.choice.outline and length_of(room.choice, axis) > _LONG_HALL
        if pairs > 1 and is_long and self._wants_a_row() and self.chapels(suite, here, pairs):
            self._since_a_row = 0
            self.pairs.append(here)
        elif not (pairs and here.can_host and self._wing(suite, here, pairs)):
            self.pairs.append(here)

    def _wing(self, suite: Suite, root: Pair, pairs: int) -> bool:
        """Spend about so many pairs of rooms on a wing to either hand."""
        hosts, heading, dice = root, OUT, self.dice
        goal = len(suite.left) - 2 * pairs
        while (pairs := (len(suite.left) - goal) // 2) > 0 and hosts.can_host:
            ends, is_room = None, not hosts.left.is_junction
            if is_room and pairs > 1 and self._wants_a_row():
                is_double = pairs > 3 and dice.roll() < 0.7
                turns = (heading + 3, heading + 1) if is_double else (heading + 3,)
                length = min(max((pairs - 1) // len(turns), 2), 3)
                ends = self._row(self.gallery(suite, hosts, heading, length, turns))
            may_fork = is_room and pairs > 1 and not self.needs_loops
            if not ends and may_fork and dice.roll() < _FORK_CHANCE:
                ends = self.forks(suite, hosts, heading, pairs == 2)
            if not ends:
                spread = self._spread if hosts is root else 0
                ends = self.twins(suite, hosts, heading, pairs == 1, spread)
                self._spread = ends.spread if ends and hosts is root else self._spread
                if ends is None and hosts is not root and heading != OUT:
                    heading = OUT
                    continue
            if ends is None:
                break
            self.pairs.append(hosts := ends)
            if not ends.left.is_junction and heading == OUT:
                heading = dice.pick((OUT, OUT, FORWARD, BACK, BACK))
        return hosts is not root

    def _end_with(self, suite: Suite, room: Choice) -> bool:
        """Lay the boss, the exit or the like at the end of the axis, or of a new one."""
        starts = [self.front] if self.front and self.front.host.zone == suite.zone else []
        if starts and room.node.role == "exit" and self.siting.is_drawn_out(starts[0].side):
            host, axis = starts[0]
            starts[:0] = [Start(host, (axis + turn) % 4) for turn in self.dice.shuffled((1, 3))]
        for is_anywhere in (False, True):
            for start in self._starts(suite, suite.zone) if is_anywhere else starts:
                if start.host.choice.is_end:
                    continue
                lying = suite.lengthwise(room, start.side)
                if self._next_on_the_axis(suite, start, lying) and self.front:
                    suite.spend(room)
                    self._flank(suite, self.front, 0)
                    return True
        return False

    def fill_in(self, suite: Suite) -> None:
        """Add what pairs are left wherever the range has space for them."""
        places = [(pair, heading) for pair in self.pairs for heading in (OUT, BACK, FORWARD)]
        while places and len(suite.spare) > 1:
            hosts, heading = places.pop(int(self.dice.roll() * len(places)))
            is_fit = hosts.can_host and (hosts.left is not hosts.right or heading == OUT)
            if is_fit and (pair := self.twins(suite, hosts, heading, len(suite.spare) < 6)):
                places += [(pair, heading) for heading in (OUT, BACK, FORWARD)]

    def add(self, room: Choice) -> bool:
        """Lay a room that has no twin, on the centre line of a wall."""
        node, gate = room.node, self.site.gates.get(room.node.number, OPEN)
        if node.is_far:
            return False
        hosts = self.siting.hosts(node.zone)[-_HOSTS_TRIED:]
        if node.is_annex:
            hosts = [self.dice.pick(self.site.rooms) for _ in range(_HOSTS_TRIED)]
            # A secret door at the end of a corridor is no secret.
            hosts = [h for h in hosts if h.choice.outline and not h.choice.is_end]
        costs = {
            start: self._cost_of_an_odd_room(start, node.is_annex)
            for host in hosts
            for side in range(4)
            if host.zone >= 0 and host.choice.template.sides[side] and room.template.sides[side ^ 2]
            if self.site.is_clear(*before(start := Start(host, side), 1, 6, 2))
        }
        return any(
            self.hang(host, side, room, gap, gate)
            for host, side in sorted(costs, key=costs.__getitem__)[:12]
            for gap in (1, 2, 4)
        )

    def _cost_of_an_odd_room(self, start: Start, is_hidden: bool) -> float:
        host, side = start
        cost = self.siting.sprawl(before(start, 1, 9, 4)) + 4 * self.dice.roll()
        cost += 8 * (host in self.cells and not is_hidden)
        # The entrance keeps its back wall for the stairs, and an axis its way on.
        cost += 50 * (start in (self.front, self._main) or host.choice.node.role == "entrance")
        is_balanced = any(
            way.port_at(host).side == side ^ 2 and way is not host.way_in for way in host.passages
        )
        return cost - 9 * is_balanced
