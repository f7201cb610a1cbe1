"""Laying rooms one at a time, each hung from a host that is already there."""

from collections.abc import Callable, Iterator
from math import sqrt

from roomwright.generate.dice import Dice
from roomwright.generate.passages import is_open_to, passage_between
from roomwright.generate.plan import RoomPlan
from roomwright.generate.site import NoRoom, Passage, Placed, Site
from roomwright.rooms.ports import Port
from roomwright.sheet.tiles import SIDES

Proposal = Callable[[RoomPlan, Placed], Passage | None]
"""One try at a place for a room by a host: the passage that would lead to it."""

_TRIES = 60
_TRIES_A_FAR_HOST = 10
_MOST_MISSES = 10
_FEW_HOSTS = 12
_SMALL_FLOOR = 120
_GAPS = (1, 1, 1, 1, 2, 2, 3, 3, 3, 4, 5)
_SPACE_BEYOND_A_GATE = 8


class Growth:
    """A few random tries keep a floor varied; the search that follows them misses no place."""

    def __init__(self, site: Site, rooms: list[RoomPlan], dice: Dice, density: float = 0.7) -> None:
        self.site, self.dice, self.density = site, dice, density
        self.hosts: dict[int, list[Placed]] = {}
        self.unspent: dict[Placed, None] = {}
        """Every room that another might still hang from, however poor a host it makes."""
        self.area = self.sum_x = self.sum_y = 0
        self.radius = 0.0
        self.stretch = 0
        """How much longer corridors should be, to spread the rooms over a fixed size."""
        self.crowding = 0.0
        """The share of a fixed size that the rooms and their walls will cover."""
        if all(site.fixed) and rooms:
            each = sum((r.footprint.width + 1) * (r.footprint.height + 1) for r in rooms) / len(
                rooms
            )
            spacing = sqrt(site.width * site.height * density * 0.8 / len(rooms))
            self.crowding = each * len(rooms) / (site.width * site.height)
            self.stretch = min(max(int(spacing - sqrt(each)), 0), 12)
        for room in site.rooms:
            self._count(room)

    def lay(self, rooms: list[RoomPlan], propose: Proposal) -> None:
        site = self.site
        for plan in rooms:
            if not site.rooms:
                self._count(site.add(self._first(plan)))
                continue
            passage = self._try(plan, propose) or self._search(plan)
            if passage is None:
                raise NoRoom(plan, len(site.rooms))
            site.add(passage.b)
            site.hang(passage)
            self._count(passage.b)

    def _first(self, plan: RoomPlan) -> Placed:
        site, footprint = self.site, plan.footprint
        spare_x, spare_y = site.width - 2 - footprint.width, site.height - 2 - footprint.height
        if spare_x < 0 or spare_y < 0:
            raise NoRoom(plan)
        # A corner leaves the most room for the rest, and the longest walk.
        x = self.dice.pick((0, spare_x)) if site.fixed[0] else spare_x // 2
        y = self.dice.pick((0, spare_y)) if site.fixed[1] else spare_y // 2
        return site.sketch(plan, 1 + x - footprint.block.left, 1 + y - footprint.block.top)

    def _count(self, room: Placed) -> None:
        area = (room.right - room.left + 2) * (room.bottom - room.top + 2)
        self.area += area
        self.sum_x += area * (room.left + room.right)
        self.sum_y += area * (room.top + room.bottom)
        if room.zone >= 0 and not room.plan.is_annex:
            self.unspent[room] = None
            if not room.plan.is_end:
                self.hosts.setdefault(room.zone, []).append(room)

    def is_close(self, twice_x: int, twice_y: int) -> bool:
        """Whether a room with this centre would keep the floor compact, and a little wide."""
        area, radius = self.area, self.radius
        return (
            abs(twice_x - self.sum_x / area) <= radius * 1.15
            and abs(twice_y - self.sum_y / area) <= radius * 0.87
        )

    def _hosts_for(self, plan: RoomPlan) -> list[Placed]:
        if plan.is_annex:
            return self.dice.pick(list(self.hosts.values()) or [[]])
        zones = range(plan.zone - bool(plan.lock), -1, -1)
        return next((self.hosts[zone] for zone in zones if self.hosts.get(zone)), [])

    def _try(self, plan: RoomPlan, propose: Proposal) -> Passage | None:
        hosts, roll = self._hosts_for(plan), self.dice.roll
        if not hosts:
            return None
        side = sqrt(self.area / self.density) + (plan.footprint.width + plan.footprint.height) / 4
        if any(self.site.fixed):
            side = 1e9
        if plan.is_far:
            return self._try_far(plan, propose, hosts, side)
        for attempt in range(_TRIES):
            self.radius = side + attempt * attempt * 0.04 * (1 + side / 100)
            # Half the time the newest hosts, so that rooms run in chains and not only in fans.
            luck = roll()
            index = len(hosts) - 1 - int(luck * luck * len(hosts))
            host = hosts[index]
            if passage := propose(plan, host):
                return passage
            host.misses += 1
            if host.misses > _MOST_MISSES and len(hosts) > _FEW_HOSTS and host is not self.site.hub:
                del hosts[index]
        return None

    def _try_far(
        self, plan: RoomPlan, propose: Proposal, hosts: list[Placed], side: float
    ) -> Passage | None:
        first = self.site.rooms[0]

        def remoteness(host: Placed) -> int:
            lair = 1_000_000 * (host.plan.role == "boss")
            return lair + host.depth + abs(host.x - first.x) + abs(host.y - first.y)

        needs_space = plan.lock and not plan.is_end
        for rank, host in enumerate(sorted(hosts, key=remoteness, reverse=True)[:_FEW_HOSTS]):
            for attempt in range(_TRIES_A_FAR_HOST * (2 if rank == 0 else 1)):
                self.radius = side + 8 + 2 * attempt
                passage = propose(plan, host)
                if passage and (not needs_space or rank > 3 or self._has_space_beyond(passage)):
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

    def alongside(self, plan: RoomPlan, host: Placed) -> Passage | None:
        """One try at a place straight across from one of the host's ports."""
        roll = self.dice.roll
        side = int(roll() * 4)
        ports, entries = host.plan.footprint.sides[side], plan.footprint.sides[side ^ 2]
        if not ports or not entries:
            return None
        # Round-about lanes to a drawn room's door are for when its own side will not do.
        if len(ports[0].lane) + len(entries[0].lane) > 4 and roll() < 0.9:
            return None
        luck, other_luck = roll(), roll()
        port = ports[int((luck if host is self.site.hub else luck * luck) * len(ports))]
        entry = entries[int(other_luck * other_luck * len(entries))]
        gap = _GAPS[int(roll() * len(_GAPS))] + self.stretch
        return self.across(plan, host, port, entry, gap, host is not self.site.hub)

    def across(
        self, plan: RoomPlan, host: Placed, port: Port, entry: Port, gap: int, compact: bool = False
    ) -> Passage | None:
        """The passage to a room laid `gap` squares across from a port, if the rock is free."""
        site, footprint = self.site, plan.footprint
        climb = site.datum - footprint.sill + entry.level - host.level - port.level
        gap = max(gap, abs(climb) - 1)
        dx, dy = SIDES[port.side]
        x = host.x + port.x + dx * (gap + 1) - entry.x
        y = host.y + port.y + dy * (gap + 1) - entry.y
        left, top, right, bottom = footprint.block
        if compact and not self.is_close(2 * x + left + right, 2 * y + top + bottom):
            return None
        if not site.is_clear(x + left - 1, y + top - 1, x + right + 1, y + bottom + 1):
            return None
        passage = passage_between(host, port, site.sketch(plan, x, y), entry)
        return passage if passage and (gap == 1 or is_open_to(site, passage)) else None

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
