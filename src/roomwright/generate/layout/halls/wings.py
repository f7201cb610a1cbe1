"""What is built to either hand of an axis: twin rooms, forks, galleries of cells, side chapels."""

from typing import NamedTuple

from roomwright.generate.choose.choice import Choice, junction
from roomwright.generate.dice import Dice
from roomwright.generate.graph.model import Node
from roomwright.generate.layout.halls.suite import Suite
from roomwright.generate.layout.passages import across
from roomwright.generate.layout.site import Placed, Site
from roomwright.generate.plan import OPEN, Gate

FORWARD, OUT, BACK, IN = range(4)
"""Headings, as seen from an axis. Each is a different side on either hand, or the same on both."""
_LONGEST_REACH = 9


class Pair(NamedTuple):
    """Two places that mirror each other. A room on the axis is both."""

    left: Placed
    right: Placed
    axis: int

    def sides(self, heading: int) -> tuple[int, int]:
        return (self.axis - heading) % 4, (self.axis + heading) % 4

    @property
    def can_host(self) -> bool:
        return all(r.can_host and not r.is_last for r in (self.left, self.right))

    @property
    def spread(self) -> int:
        """How far apart their middles lie."""
        a, b = self.left, self.right
        if self.axis % 2:
            return abs(a.top + a.bottom - b.top - b.bottom) // 2
        return abs(a.left + a.right - b.left - b.right) // 2


def length_of(room: Choice, side: int) -> int:
    """How far a room reaches in the direction of a side."""
    return room.template.width if side % 2 else room.template.height


class Wings:
    """Every method builds all that it set out to, or nothing."""

    def __init__(self, site: Site, dice: Dice) -> None:
        self.site, self.dice = site, dice
        self.mirrors: dict[Placed, Placed] = {}
        """Each room's image across its axis."""
        self.cells: set[Placed] = set()

    def mark(self) -> tuple[int, int]:
        return len(self.site.rooms), len(self.site.passages)

    def fork(self, zone: int) -> Choice:
        return junction(Node(-1, zone=zone), self.site.corridor_width)

    def hang(
        self, host: Placed, side: int, room: Choice, gap: int, gate: Gate = OPEN, shift: int = 0
    ) -> Placed | None:
        """Lay a room straight out from the middle of a host's wall, or `shift` squares along it."""
        template, entries = host.choice.template, room.template.sides[side ^ 2]
        if not (template.sides[side] and entries and host.can_host):
            return None
        port = template.lines[side].get(template.sides[side][0].line + shift)
        passage = port and across(self.site, host, port, room, entries[0], gap, gate)
        return self.site.hang(passage) if passage else None

    def both(
        self, hosts: Pair, heading: int, rooms: list[Choice], gap: int, shift: int = 0
    ) -> Pair | None:
        mark, (one, other) = self.mark(), hosts.sides(heading)
        left = self.hang(hosts.left, one, rooms[0], gap, shift=shift)
        right = left and self.hang(hosts.right, other, rooms[1], gap, shift=shift)
        if left is None or right is None:
            self.site.take_back(*mark)
            return None
        self.mirrors[left], self.mirrors[right], right.twin = right, left, left
        return Pair(left, right, hosts.axis)

    def spend(self, suite: Suite, mark: tuple[int, int]) -> None:
        for room in self.site.rooms[mark[0] :]:
            suite.spend(room.choice)

    def twins(
        self, suite: Suite, hosts: Pair, heading: int, is_tip: bool, spread: int = 0
    ) -> Pair | None:
        """A room beyond each host: if it can be, in line with a pair that lie `spread` apart."""
        one, other = hosts.sides(heading)
        rooms = suite.twins((one ^ 2, other ^ 2), hosts.axis, is_tip)
        if rooms is None:
            return None
        if is_tip:
            hand = self.dice.between(0, 1)
            rooms[hand] = suite.ruined(rooms[hand])
        gaps = [2, 4, 6] if hosts.left.is_junction else [self.dice.pick((1, 1, 1, 3)), 1, 3, 5]
        if spread and heading == OUT:
            reach = length_of(hosts.left.choice, one) + length_of(rooms[0], one)
            in_line = (spread - hosts.spread - reach) // 2
            gaps[:0] = [in_line] * (0 < in_line <= _LONGEST_REACH)
        for gap in gaps:
            if pair := self.both(hosts, heading, rooms, gap):
                suite.spend(rooms[0])
                suite.spend(rooms[1])
                return pair
        return None

    def forks(self, suite: Suite, hosts: Pair, heading: int, is_tip: bool) -> Pair | None:
        """A corridor from each host to a T, with a room at either end. Returns the two Ts."""
        fork, mark = self.fork(suite.zone), self.mark()
        left, gap = dict(suite.left), self.dice.pick((1, 2))
        for reach in range(3, _LONGEST_REACH + 1, 2):
            forks = self.both(hosts, heading, [fork, fork], reach)
            if forks is None:
                return None
            for turn in (heading + 1, heading + 3):
                one, other = forks.sides(turn)
                rooms = suite.twins((one ^ 2, other ^ 2), hosts.axis, is_tip)
                if rooms is None or not self.both(forks, turn, rooms, gap):
                    break
                self.spend(suite, mark)
            else:
                return forks
            self.site.take_back(*mark)
            suite.left = dict(left)
        return None

    def gallery(
        self, suite: Suite, hosts: Pair, heading: int, length: int, turns: tuple[int, ...]
    ) -> Pair | None:
        """A corridor from each host with `length` cells to each of `turns`. Returns its far ends.

        One that runs along the axis itself is its own image.
        """
        cells = suite.cells(2 * length * len(turns), hosts.sides(turns[0])[0])
        if cells is None:
            return None
        front, mark = length_of(cells[0], hosts.sides(heading)[0]), self.mark()
        pitch = front + 1 - self.site.corridor_width
        for reach in range(pitch // 2 + 1, _LONGEST_REACH + 2, 2):
            ends, rest = hosts, cells
            for number in range(length * len(turns)):
                if number % len(turns) == 0:
                    forks = self.onward(ends, heading, pitch if number else reach, suite.zone)
                if forks is None or not self.both(forks, turns[number % len(turns)], rest, 1):
                    break
                ends, rest = forks, rest[2:]
            else:
                self._as_a_row(suite, mark)
                return ends
            self.site.take_back(*mark)
        return None

    def onward(self, hosts: Pair, heading: int, gap: int, zone: int) -> Pair | None:
        """A junction beyond each host."""
        fork = self.fork(zone)
        if hosts.left is not hosts.right or heading != FORWARD:
            return self.both(hosts, heading, [fork, fork], gap)
        laid = self.hang(hosts.left, hosts.axis, fork, gap)
        return Pair(laid, laid, hosts.axis) if laid else None

    def chapels(self, suite: Suite, hall: Pair, most: int) -> bool:
        """A row of cells down each long wall of a hall."""
        mark = self.mark()
        for count in range(min(most, 3), 1, -1):
            cells = suite.cells(2 * count, hall.sides(OUT)[0])
            if cells is None:
                continue
            pitch = length_of(cells[0], hall.axis) + 1
            shifts = [(2 * number - count + 1) * pitch // 2 for number in range(count)]
            if count * pitch - 1 <= length_of(hall.left.choice, hall.axis) and all(
                self.both(hall, OUT, cells[2 * n :], 1, shift) for n, shift in enumerate(shifts)
            ):
                self._as_a_row(suite, mark)
                return True
            self.site.take_back(*mark)
        return False

    def _as_a_row(self, suite: Suite, mark: tuple[int, int]) -> None:
        cells = [room for room in self.site.rooms[mark[0] :] if not room.is_junction]
        for cell in cells[1:]:
            cell.twin = cells[0]
        self.cells.update(cells)
        self.spend(suite, mark)
