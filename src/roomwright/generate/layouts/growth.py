"""Laying rooms one at a time, each hung from a host that is already there."""

from collections.abc import Callable, Iterator
from math import sqrt
from typing import NamedTuple

from roomwright.generate.dice import Dice
from roomwright.generate.passages import is_open_to
from roomwright.generate.plan import RoomPlan
from roomwright.generate.site import NoRoom, Passage, Placed, Site
from roomwright.grid import SIDES
from roomwright.rooms.ports import Port

Proposal = Callable[[RoomPlan, Placed, int], Passage | None]
"""One try at a place for a room on one side of a host: the passage that would lead to it."""

_TRIES = 40
_FAR_OPENINGS = 30
_FEW_OPENINGS = 6
_SMALL_FLOOR = 120
_GAPS = (1, 1, 1, 1, 2, 2, 3, 3, 3, 4, 5)
_SPACE_BEYOND_A_GATE = 8
_LONG_LANE = 4
_CHAIN_CHANCE = 0.55
_NEWEST = 4
_OPENINGS_COMPARED = 2
_SPRAWL_A_TRY = 2.5


class Opening(NamedTuple):
    """A side of a room that may have space beyond it, and a square a little way out from it."""

    host: Placed
    side: int
    x: int
    y: int


class Growth:
    """A few random tries keep a floor varied; the search that follows them misses no place."""

    def __init__(self, site: Site, rooms: list[RoomPlan], dice: Dice, density: float = 0.7) -> None:
        self.site, self.dice = site, dice
        self.openings: dict[int, list[Opening]] = {}
        """By zone."""
        self.unspent: dict[Placed, None] = {}
        """Every room that another might still hang from, however poor a host it makes."""
        self.left, self.top, self.right, self.bottom = site.width, site.height, 0, 0
        """The box round the rooms so far."""
        self.stretch = 0
        """How much longer corridors should be, to spread the rooms over a fixed size."""
        self.crowding = 0.0
        """The share of a fixed size that the rooms and their walls will cover."""
        if all(site.fixed) and rooms:
            area = sum((room.footprint.width + 1) * (room.footprint.height + 1) for room in rooms)
            self.crowding = area / (site.width * site.height)
            spacing = sqrt(area / len(rooms)) * (sqrt(density * 0.8 / self.crowding) - 1)
            self.stretch = min(max(int(spacing), 0), 12)
        for room in site.rooms:
            self._open_up(room)

    def lay(self, rooms: list[RoomPlan], propose: Proposal) -> None:
        site = self.site
        for plan in rooms:
            if not site.rooms:
                self._open_up(site.add(self._first(plan)))
                continue
            passage = self._try(plan, propose) or self._search(plan)
            if passage is None:
                raise NoRoom(plan, len(site.rooms))
            if len(site.rooms) > _SMALL_FLOOR and not plan.is_annex and not plan.drawn:
                # It skipped these zones, so they are shut in: later rooms need not try them.
                for zone in range(passage.a.zone + 1, plan.zone + (plan.lock is None)):
                    self.openings.pop(zone, None)
            site.add(passage.b)
            site.hang(passage)
            self._open_up(passage.b)

    def _first(self, plan: RoomPlan) -> Placed:
        site, footprint = self.site, plan.footprint
        spare_x, spare_y = site.width - 2 - footprint.width, site.height - 2 - footprint.height
        if spare_x < 0 or spare_y < 0:
            raise NoRoom(plan)
        # A corner leaves the most room for the rest, and the longest walk.
        x = self.dice.pick((0, spare_x)) if site.fixed[0] else spare_x // 2
        y = self.dice.pick((0, spare_y)) if site.fixed[1] else spare_y // 2
        return site.sketch(plan, 1 + x - footprint.block.left, 1 + y - footprint.block.top)

    def _open_up(self, room: Placed) -> None:
        x, y = (room.left + room.right) // 2, (room.top + room.bottom) // 2
        if room.left < self.left or room.right > self.right:
            self.left, self.right = min(self.left, room.left), max(self.right, room.right)
        if room.top < self.top or room.bottom > self.bottom:
            self.top, self.bottom = min(self.top, room.top), max(self.bottom, room.bottom)
        if room.zone < 0 or room.plan.is_annex:
            return
        self.unspent[room] = None
        if room.plan.is_end:
            return
        fresh = [
            Opening(room, 0, x, room.top - 4),
            Opening(room, 1, room.right + 4, y),
            Opening(room, 2, x, room.bottom + 4),
            Opening(room, 3, room.left - 4, y),
        ]
        if room.way_in:
            del fresh[room.way_in.port_b.side]
        openings = self.openings.setdefault(room.zone, [])
        sides = room.plan.footprint.sides
        if room is self.site.hub:
            # A drawing has many free sides, within its outline as well as round it.
            count = min(len(room.plan.footprint.ports) // 8 + 1, 50)
            fresh = [Opening(room, side, x, y) for side in range(4) if sides[side]] * count
        elif room.plan.drawn:
            # The lanes round to a drawn room's door are for when nothing better is left.
            longest = _LONG_LANE if len(openings) > _FEW_OPENINGS else 10**9
            fresh = [o for o in fresh if sides[o.side] and len(sides[o.side][0].lane) <= longest]
        openings += fresh

    def _openings_for(self, plan: RoomPlan) -> list[Opening]:
        if plan.is_annex:
            return self.dice.pick([zone for zone in self.openings.values() if zone] or [[]])
        for zone in range(plan.zone - (plan.lock is not None), -1, -1):
            if zone in self.openings:
                return self.openings[zone]
        return []

    def _try(self, plan: RoomPlan, propose: Proposal) -> Passage | None:
        openings, roll = self._openings_for(plan), self.dice.roll
        if plan.is_far:
            return self._try_far(plan, propose, openings)
        for attempt in range(1, _TRIES):
            count = len(openings)
            if not count:
                break
            # Often among the newest, so that rooms run in chains and not only in fans.
            span = _NEWEST if count > _NEWEST and roll() < _CHAIN_CHANCE else count
            least = 1e9
            for _ in range(_OPENINGS_COMPARED):
                choice = count - 1 - int(roll() * span)
                if (sprawl := self._sprawl(openings[choice])) < least:
                    least, index = sprawl, choice
            if least > attempt * _SPRAWL_A_TRY:
                continue
            host, side, _, _ = openings[index]
            passage = propose(plan, host, side)
            if passage or (count > _FEW_OPENINGS and roll() < 0.6):
                del openings[index]
            if passage:
                return passage
        return None

    def _sprawl(self, opening: Opening) -> float:
        """How much a room here would stretch the floor. It may be a little wider than high."""
        _, side, x, y = opening
        width, height = self.right - self.left + 1, self.bottom - self.top + 1
        if side % 2:
            beyond = 3 + (x - self.right if side == 1 else self.left - x)
            return beyond * width / (1.3 * height) if beyond > 0 else 0
        beyond = 3 + (y - self.bottom if side == 2 else self.top - y)
        return beyond * 1.3 * height / width if beyond > 0 else 0

    def _try_far(
        self, plan: RoomPlan, propose: Proposal, openings: list[Opening]
    ) -> Passage | None:
        first, roll = self.site.rooms[0], self.dice.roll

        def remoteness(opening: Opening) -> float:
            host = opening.host
            walk = 2 * host.depth + abs(host.x - first.x) + abs(host.y - first.y)
            return 1e6 * (host.plan.role == "boss") + walk - 4 * self._sprawl(opening) + 4 * roll()

        needs_space = plan.lock is not None and not plan.is_end
        for rank, opening in enumerate(sorted(openings, key=remoteness)[: -_FAR_OPENINGS - 1 : -1]):
            for _ in range(3):
                passage = propose(plan, opening.host, opening.side)
                if passage and (not needs_space or rank > 8 or self._has_space_beyond(passage)):
                    openings.remove(opening)
                    return passage
        return None

    def _has_space_beyond(self, passage: Passage) -> bool:
        room, far = passage.b, _SPACE_BEYOND_A_GATE
        boxes = (
            (room.left, room.top - far, room.right, room.top),
            (room.right, room.top, room.right + far, room.bottom),
            (room.left, room.bottom, room.right, room.bottom + far),
            (room.left - far, room.top, room.left, room.bottom),
        )
        return sum(self.site.is_clear(*box) for box in boxes) >= 2

    def alongside(self, plan: RoomPlan, host: Placed, side: int) -> Passage | None:
        """One try at a place straight across from one of the host's ports."""
        roll = self.dice.roll
        ports, entries = host.plan.footprint.sides[side], plan.footprint.sides[side ^ 2]
        if not entries or (len(entries[0].lane) > _LONG_LANE and roll() < 0.9):
            return None
        luck, other_luck = roll(), roll()
        port = ports[int((luck if host is self.site.hub else luck * luck) * len(ports))]
        entry = entries[int(other_luck * other_luck * len(entries))]
        return self.across(plan, host, port, entry, _GAPS[int(roll() * len(_GAPS))] + self.stretch)

    def across(
        self, plan: RoomPlan, host: Placed, port: Port, entry: Port, gap: int
    ) -> Passage | None:
        """The passage to a room laid `gap` squares across from a port, if the rock is free."""
        site, footprint = self.site, plan.footprint
        level = site.datum - footprint.sill
        if climb := level + entry.level - host.level - port.level:
            gap = max(gap, abs(climb) - 1)
        dx, dy = SIDES[port.side]
        x0, y0 = host.x + port.x + dx, host.y + port.y + dy
        x, y = x0 + dx * gap - entry.x, y0 + dy * gap - entry.y
        left, top, right, bottom = footprint.block
        left, top, right, bottom = x + left, y + top, x + right, y + bottom
        if not site.is_clear(left - 1, top - 1, right + 1, bottom + 1):
            return None
        room = Placed(plan, x, y, left, top, right, bottom, level, [])
        corners = [(x0, y0), (x0 + dx * (gap - 1), y0 + dy * (gap - 1))]
        passage = Passage(host, port, room, entry, corners, gap)
        return passage if gap == 1 or is_open_to(site, passage) else None

    def _search(self, plan: RoomPlan) -> Passage | None:
        """Try every host, port and distance. On an open site the outermost host always serves."""
        zone = plan.zone - bool(plan.lock)
        hosts = [room for room in self.unspent if plan.is_annex or room.zone <= plan.zone]
        if len(hosts) <= _SMALL_FLOOR:
            hosts.sort(key=lambda room: (room.zone == zone, not room.plan.is_end, room.depth))
        for host in reversed(hosts):
            if passage := next(self._places(plan, host, range(1, 6)), None):
                return passage
            if len(self.site.rooms) > _SMALL_FLOOR and not plan.drawn:
                # A smaller room might fit here yet, but to ask again and again would be quadratic.
                del self.unspent[host]
        farthest = max(self.site.width, self.site.height)
        far = (
            p
            for host in hosts[-_SMALL_FLOOR:]
            for p in self._places(plan, host, range(6, farthest))
        )
        return next(far, None)

    def _places(self, plan: RoomPlan, host: Placed, gaps: range) -> Iterator[Passage]:
        for port in host.plan.footprint.ports:
            entries = plan.footprint.sides[port.side ^ 2]
            (x, y), (dx, dy) = host.square_of(port), SIDES[port.side]
            for gap in range(1, gaps.stop if entries else 0):
                at_x, at_y = x + dx * gap, y + dy * gap
                if not self.site.is_clear(
                    at_x - abs(dy), at_y - abs(dx), at_x + abs(dy), at_y + abs(dx)
                ):
                    break
                for entry in entries if gap in gaps else ():
                    if passage := self.across(plan, host, port, entry, gap):
                        yield passage
