"""Finding a place for a room beside one of those that are already laid."""

from collections.abc import Callable, Iterator
from math import floor, sqrt
from operator import itemgetter

from roomwright.generate.choose.choice import Choice
from roomwright.generate.dice import Dice
from roomwright.generate.graph.model import Node
from roomwright.generate.layout.passages import across
from roomwright.generate.layout.site import NoRoom, Passage, Placed, Site
from roomwright.generate.plan import OPEN, Gate
from roomwright.grid import SIDES, Box, ahead

Proposal = Callable[[Choice, Gate, Placed, int], Passage | None]
"""One try at a place for a room on one side of a host: the passage that would lead to it."""

GAPS = (1, 1, 1, 1, 2, 2, 3, 3, 3, 4, 5)
"""The usual lengths of a corridor, each as often as it is wanted."""

_TRIES = 40
_FAR_OPENINGS = 30
FEW_OPENINGS = 6
SMALL_FLOOR = 120
SPACE_BEYOND_A_GATE = 8
_CHAIN_CHANCE = 0.55
_NEWEST = 4
_SPRAWL_A_TRY = 2.5
WINDING_REACH = 40


Opening = tuple[Placed, int, int]
"""A host, a side of it that may have space beyond, and how far a room there would reach."""
_USUAL_REACH = 7
WIDTH_TO_HEIGHT = 1.3
"""The proportion that a floor tends to, where nothing fixes its size."""


class Hosts:
    """A few random tries keep a floor varied; the searches that follow them miss no place."""

    def __init__(
        self,
        site: Site,
        rooms: list[Choice],
        dice: Dice,
        density: float,
    ) -> None:
        self.site, self.dice = site, dice
        self.openings: dict[int, list[Opening]] = {}
        """By zone."""
        self.unspent: dict[Placed, None] = {}
        """Every room that another might still hang from, however poor a host it makes."""
        self._reach = (-site.height, 0, 0, -site.width)
        """How far the rooms so far reach on each side. North and west count backward."""
        self._strain = (0.0, 0.0, 0.0, 0.0)
        """What it costs to reach a square further on each side. A floor may be a little wider
        than high."""
        self.stretch = 0 if any(site.fixed) else site.attempt
        """How much longer corridors should be, to spread the rooms out."""
        self.crowding = 0.0
        """The share of a fixed size that the rooms and their walls will cover."""
        if all(site.fixed) and rooms:
            area = sum((room.template.width + 1) * (room.template.height + 1) for room in rooms)
            self.crowding = area / (site.width * site.height)
            spacing = sqrt(area / len(rooms)) * (sqrt(density * 0.8 / self.crowding) - 1)
            self.stretch = min(max(int(spacing), 0), 12)
        self.stretch += site.slack
        for room in site.rooms:
            self._open_up(room)

    def _first(self, choice: Choice) -> Placed:
        site, template = self.site, choice.template
        spare_x, spare_y = site.width - 2 - template.width, site.height - 2 - template.height
        if spare_x < 0 or spare_y < 0:
            raise NoRoom(choice)
        if site.aims:
            x, y = site.corner_at_aim(choice)
            return site.sketch(choice, x - template.block.left, y - template.block.top)
        # A corner leaves the most room for the rest, and the longest walk, if a door faces inward.
        north, east, south, west = map(bool, template.sides)
        xs = [0] * east + [spare_x] * west or [spare_x // 2]
        ys = [0] * south + [spare_y] * north or [spare_y // 2]
        x = self.dice.pick(xs) if site.fixed[0] else spare_x // 2
        y = self.dice.pick(ys) if site.fixed[1] else spare_y // 2
        return site.sketch(choice, 1 + x - template.block.left, 1 + y - template.block.top)

    def _open_up(self, room: Placed) -> None:
        north, east, south, west = -room.top, room.right, room.bottom, -room.left
        reach = self._reach
        if north > reach[0] or east > reach[1] or south > reach[2] or west > reach[3]:
            self._extend(north, east, south, west)
        if room.zone < 0 or not room.can_host:
            return
        self.unspent[room] = None
        choice, way_in = room.choice, room.way_in
        if room.is_last:
            return
        fresh = [
            (room, 0, north + _USUAL_REACH),
            (room, 1, east + _USUAL_REACH),
            (room, 2, south + _USUAL_REACH),
            (room, 3, west + _USUAL_REACH),
        ]
        if choice.template.pin:
            # A drawing has many free sides, within its outline as well as round it.
            fresh *= min(len(choice.template.ports) // 24 + 1, 50)
        elif way_in:
            del fresh[way_in.port_at(room).side]
        if not choice.outline:
            sides, first = choice.template.sides, choice.template.first_sides
            fresh = [o for o in fresh if first[o[1]]] or [o for o in fresh if sides[o[1]]]
        self.openings.setdefault(room.zone, []).extend(fresh)

    def _extend(self, north: int, east: int, south: int, west: int) -> None:
        reach = self._reach
        north, east, south, west = self._reach = (
            north if north > reach[0] else reach[0],
            east if east > reach[1] else reach[1],
            south if south > reach[2] else reach[2],
            west if west > reach[3] else reach[3],
        )
        squatness = (east + west + 1) / (WIDTH_TO_HEIGHT * (south + north + 1))
        self._strain = 1 / squatness, squatness, 1 / squatness, squatness

    def _openings_for(self, node: Node, gate: Gate) -> list[Opening]:
        if node.is_annex:
            return self.dice.pick([zone for zone in self.openings.values() if zone] or [[]])
        zone = node.zone - (gate.lock is not None)
        while zone > 0 and zone not in self.openings:
            zone -= 1
        return self.openings.get(zone, [])

    def _try(self, choice: Choice, gate: Gate, propose: Proposal) -> Passage | None:
        openings, roll = self._openings_for(choice.node, gate), self.dice.roll
        is_aimed = choice.node.number in self.site.aims
        if is_aimed and (passage := self._try_aimed(choice, gate, propose)):
            return passage
        if choice.node.is_far:
            return self._try_far(choice, gate, propose, openings)
        entries, edges, strain = choice.template.first_sides, self._reach, self._strain
        for attempt in range(1, _TRIES):
            count = len(openings)
            if not count:
                break
            # Often among the newest, so that rooms run in chains and not only in fans.
            span = _NEWEST if count > _NEWEST and roll() < _CHAIN_CHANCE else count
            # Of two, the one that stretches the floor less.
            index, other_luck = count - 1 - floor(roll() * span), roll()
            host, side, reach = openings[index]
            if reach > edges[side]:
                sprawl = (reach - edges[side]) * strain[side]
                other = count - 1 - floor(other_luck * span)
                if (less := self._sprawl(openings[other])) < sprawl:
                    sprawl, index, (host, side, _) = less, other, openings[other]
                if sprawl > attempt * _SPRAWL_A_TRY:
                    continue
            if not entries[side ^ 2]:
                continue
            if gate is not OPEN and not host.choice.outline and attempt < _TRIES // 2:
                # A secret door at the end of a corridor is no secret.
                continue
            passage = propose(choice, gate, host, side) if host.can_host else None
            if passage or (count > FEW_OPENINGS and roll() < 0.6):
                del openings[index]
            if passage:
                return passage
        return None

    def _sprawl(self, opening: Opening) -> float:
        """How much a room here would stretch the floor."""
        _, side, reach = opening
        beyond = reach - self._reach[side]
        return beyond * self._strain[side] if beyond > 0 else 0

    def _try_far(
        self, choice: Choice, gate: Gate, propose: Proposal, openings: list[Opening]
    ) -> Passage | None:
        entries, roll = choice.template.first_sides, self.dice.roll
        ranked: list[tuple[float, Opening]] = []
        last = remoteness = None
        for opening in openings:
            host, side, _ = opening
            if host is not last:
                last, remoteness = host, self._remoteness(host) if host.can_host else None
            if remoteness is not None and entries[side ^ 2]:
                ranked.append((remoteness - 4 * self._sprawl(opening) + 4 * roll(), opening))
        ranked.sort(key=itemgetter(0))
        for rank, (_, opening) in enumerate(ranked[: -_FAR_OPENINGS - 1 : -1]):
            for _ in range(3):
                passage = propose(choice, gate, *opening[:2])
                if passage and (choice.is_end or rank > 8 or self._has_space_beyond(passage.b)):
                    openings.remove(opening)
                    return passage
        return None

    def _try_aimed(self, choice: Choice, gate: Gate, propose: Proposal) -> Passage | None:
        """A place at the opening that is nearest to a room's aim, of those that have one."""
        site, node, entries = self.site, choice.node, choice.template.first_sides
        is_wished = node.number in site.wished
        openings = self._openings_for(node, gate)
        if node.may_be_in_any_zone:
            openings = [opening for zone in self.openings.values() for opening in zone]
        elif not (node.is_far or is_wished):
            openings = openings[-SMALL_FLOOR:]

        def cost(opening: Opening) -> float:
            host, side, _ = opening
            middle = (host.left + host.right) // 2, (host.top + host.bottom) // 2
            beyond = ahead(middle, side, host.block.steps_to_edge(middle, side) + _USUAL_REACH)
            return site.cost_of_host(choice, host, Box(*beyond, *beyond))

        fit = (o for o in openings if o[0].can_host and entries[o[1] ^ 2])
        fit = (o for o in fit if gate is OPEN or not o[0].is_junction)
        tried = sorted(fit, key=cost)[: _FAR_OPENINGS * (1 + 2 * is_wished)]
        for rank, (host, side, _) in enumerate(tried):
            found = [
                way for _ in range(2 + 3 * is_wished) if (way := propose(choice, gate, host, side))
            ]
            if node.is_far and not (is_wished or choice.is_end or rank > 8):
                found = [way for way in found if self._has_space_beyond(way.b)]
            if found:
                return min(found, key=lambda way: site.off_aim(choice, way.b.block))
        return None

    def _remoteness(self, host: Placed) -> float:
        first = self.site.rooms[0]
        walk = 2 * host.depth + abs(host.x - first.x) + abs(host.y - first.y)
        return host.choice.node.lateness - 1e3 * host.choice.is_junction + walk

    def _has_space_beyond(self, room: Placed) -> bool:
        return len(self.site.open_sides(room, SPACE_BEYOND_A_GATE)) >= 2

    def alongside(self, choice: Choice, gate: Gate, host: Placed, side: int) -> Passage | None:
        """One try at a place straight across from one of the host's ports."""
        roll, template = self.dice.roll, host.choice.template
        ports, entries = template.sides[side], choice.template.sides[side ^ 2]
        luck, other_luck = roll(), roll()
        port = ports[floor((luck if template.pin else luck * luck) * len(ports))]
        entry = entries[floor(other_luck * other_luck * len(entries))]
        gap = GAPS[floor(roll() * len(GAPS))] + self.stretch
        return across(self.site, host, port, choice, entry, gap, gate)

    def _search(self, choice: Choice, gate: Gate) -> Passage | None:
        """Try every host, port and short distance, the room's own zone first, and then
        winding ways."""
        node, is_large = choice.node, len(self.site.rooms) > SMALL_FLOOR
        zone = node.zone - (gate.lock is not None)
        hosts = [r for r in self.unspent if (node.is_annex or r.zone <= zone) and r.can_host]
        if len(hosts) <= SMALL_FLOOR:
            hosts.sort(key=lambda room: (not room.choice.is_end, room.depth))
        own = [] if node.is_annex or is_large else [room for room in hosts if room.zone == zone]
        # A plain room had better lie before a lock than beyond what the floor leads up to.
        own = [room for room in own if node.is_far or not room.choice.node.wish.is_a_climax]
        for group in (own, hosts):
            for host in reversed(group):
                if passage := next(self._places(choice, gate, host), None):
                    return passage
                if is_large and choice.outline:
                    # A smaller room might fit here yet, but to ask again and again is quadratic.
                    del self.unspent[host]
            if passage := self._winding(choice, gate, group[-SMALL_FLOOR:]):
                return passage
        return None

    def _places(self, choice: Choice, gate: Gate, host: Placed) -> Iterator[Passage]:
        site = self.site
        for port in host.choice.template.ports:
            entries = choice.template.sides[port.side ^ 2]
            (x, y), (dx, dy) = host.square_of(port), SIDES[port.side]
            for gap in range(1, 6 if entries else 0):
                at_x, at_y = x + dx * gap, y + dy * gap
                if not site.is_clear(
                    at_x - abs(dy), at_y - abs(dx), at_x + abs(dy), at_y + abs(dx)
                ):
                    break
                for entry in entries:
                    if passage := across(site, host, port, choice, entry, gap, gate):
                        yield passage

    def _winding(
        self, choice: Choice, gate: Gate, hosts: list[Placed], spared: Box | None = None
    ) -> Passage | None:
        from roomwright.generate.layout.routing import window_round

        if not hosts:
            return None
        reach = WINDING_REACH + max(choice.template.width, choice.template.height)
        window = window_round(self.site, hosts, reach)
        avoid = window.grid.of(spared) if spared else 0
        return next(window.place(hosts, choice, gate, avoid, avoid), None)
