"""Laying rooms one at a time, each hung from a host that is already there."""

from collections.abc import Callable, Iterator
from math import sqrt
from typing import NamedTuple

from roomwright.generate.choose.choice import Choice, junction
from roomwright.generate.dice import Dice
from roomwright.generate.graph.model import Node
from roomwright.generate.layout.passages import across
from roomwright.generate.layout.site import NoRoom, Passage, Placed, Site, row_across
from roomwright.generate.plan import OPEN, Gate
from roomwright.grid import SIDES, Box, ahead
from roomwright.rooms.ports import Port

Proposal = Callable[[Choice, Gate, Placed, int], Passage | None]
"""One try at a place for a room on one side of a host: the passage that would lead to it."""

GAPS = (1, 1, 1, 1, 2, 2, 3, 3, 3, 4, 5)
"""The usual lengths of a corridor, each as often as it is wanted."""
JUNCTION_CHANCE = 0.16

_TRIES = 40
_FAR_OPENINGS = 30
_FEW_OPENINGS = 6
_SMALL_FLOOR = 120
_SPACE_BEYOND_A_GATE = 8
_CHAIN_CHANCE = 0.55
_NEWEST = 4
_OPENINGS_COMPARED = 2
_SPRAWL_A_TRY = 2.5
_WINDING_REACH = 40
_WAY_OUT_GAPS = (3, 5, 8, 12, 17, 24, 34, 50, 80, 130, 210, 340)


class Opening(NamedTuple):
    """A side of a room that may have space beyond it, and a square a little way out from it."""

    host: Placed
    side: int
    x: int
    y: int


class Growth:
    """A few random tries keep a floor varied; the searches that follow them miss no place."""

    def __init__(
        self,
        site: Site,
        rooms: list[Choice],
        dice: Dice,
        density: float = 0.7,
        junction_chance: float = JUNCTION_CHANCE,
    ) -> None:
        self.site, self.dice = site, dice
        self.openings: dict[int, list[Opening]] = {}
        """By zone."""
        self.unspent: dict[Placed, None] = {}
        """Every room that another might still hang from, however poor a host it makes."""
        self.left, self.top, self.right, self.bottom = site.width, site.height, 0, 0
        """The box round the rooms so far."""
        self.stretch = 0 if any(site.fixed) else site.attempt
        """How much longer corridors should be, to spread the rooms out."""
        self.crowding = 0.0
        """The share of a fixed size that the rooms and their walls will cover."""
        if all(site.fixed) and rooms:
            area = sum((room.template.width + 1) * (room.template.height + 1) for room in rooms)
            self.crowding = area / (site.width * site.height)
            spacing = sqrt(area / len(rooms)) * (sqrt(density * 0.8 / self.crowding) - 1)
            self.stretch = min(max(int(spacing), 0), 12)
        self.junction_chance = junction_chance * (self.crowding < 0.5)
        self._new_junction: Placed | None = None
        for room in site.rooms:
            self._open_up(room)

    def lay(self, rooms: list[Choice], propose: Proposal) -> None:
        site = self.site
        # Rooms with few doors soon use up every side that others could hang from.
        is_scarce = 4 * sum(room.most_ways < 3 for room in rooms) > len(rooms)
        lay = (
            self._lay_with_care
            if is_scarce or (site.attempt and not all(site.fixed))
            else self._lay
        )
        for choice in rooms:
            if not site.rooms:
                self._open_up(site.add(self._first(choice)))
            elif not lay(choice, site.gates.get(choice.node.number, OPEN), propose):
                raise NoRoom(choice)

    def _lay(self, choice: Choice, gate: Gate, propose: Proposal) -> bool:
        site, node = self.site, choice.node
        if self._lay_by_a_junction(choice, gate):
            return True
        passage = self._try(choice, gate, propose) or self._search(choice, gate)
        if passage is None:
            return False
        if len(site.rooms) > _SMALL_FLOOR and not node.is_annex and choice.outline:
            # Its own zone had no space left, so the rooms after it need not look there again.
            for zone in range(passage.a.zone + 1, node.zone + (gate.lock is None)):
                self.openings.pop(zone, None)
        self._open_up(site.hang(passage))
        return True

    def _lay_with_care(self, choice: Choice, gate: Gate, propose: Proposal) -> bool:
        """Lay a room so that its zone keeps a port that looks out on open rock.

        There is then always a place for the next: off a junction, far enough out from that port.
        """
        site, node = self.site, choice.node
        zone = (
            max(self.openings, default=0) if node.is_annex else node.zone - (gate.lock is not None)
        )
        way_out = self._way_out(zone)
        if way_out is None:
            return self._lay(choice, gate, propose)
        counts, zone = (len(site.rooms), len(site.passages)), zone if node.is_annex else node.zone
        for _ in range(3):
            passage = (
                None if self._lay_by_a_junction(choice, gate) else self._try(choice, gate, propose)
            )
            if passage:
                self._open_up(site.hang(passage))
            if len(site.rooms) > counts[0] and self._way_out(zone):
                return True
            self._take_back(counts)
        host, port = way_out
        fork, before, beyond = self._fork_for(choice, gate)
        for gap in _WAY_OUT_GAPS:
            if passage := across(
                site, host, port, fork, fork.template.sides[port.side ^ 2][0], gap, before
            ):
                self._open_up(site.hang(passage))
                is_hung = self._branch(passage.b, choice, beyond, port.side)
                is_hung = is_hung or self._branch_twice(passage.b, choice, beyond, port.side)
                if not is_hung and gap > _WINDING_REACH // 2:
                    x, y = passage.b.x + site.span[0], passage.b.y + site.span[0]
                    ends = (ahead((x, y), port.side, steps) for steps in (3 + site.span[1], 200))
                    onward = Box.round(ends).grown(site.span[1])
                    if winding := self._winding(choice, beyond, [passage.b], onward):
                        self._open_up(site.hang(winding))
                if len(site.rooms) > counts[0] + 1 and self._way_out(zone):
                    return True
                self._take_back(counts)
        return self._lay(choice, gate, propose)

    def _way_out(self, zone: int) -> tuple[Placed, Port] | None:
        """A port of a zone with nothing before it as far as the site goes."""
        site, side_on = self.site, self.site.corridor_width + 1
        for room in reversed(self.unspent):
            if room.zone == zone and room.can_host and not room.choice.node.is_end:
                for side, ports in enumerate(room.choice.template.sides):
                    for port in ports[:1]:
                        start = ahead(room.square_of(port), side)
                        steps = Box(0, 0, site.width - 1, site.height - 1).steps_to_edge(
                            start, side
                        )
                        ends = (
                            row_across(s, side, (side_on // 2, (side_on + 1) // 2))
                            for s in (start, ahead(start, side, steps))
                        )
                        ray = Box.round(corner for end in ends for corner in end.corners())
                        if steps > _SPACE_BEYOND_A_GATE and site.is_clear(*ray):
                            return room, port
        return None

    def _take_back(self, counts: tuple[int, int]) -> None:
        for room in self.site.rooms[counts[0] :]:
            self.unspent.pop(room, None)
            openings = self.openings.get(room.zone, [])
            while openings and openings[-1].host in self.site.rooms[counts[0] :]:
                openings.pop()
            if not openings:
                self.openings.pop(room.zone, None)
        self._new_junction = None
        self.site.take_back(*counts)

    def _first(self, choice: Choice) -> Placed:
        site, template = self.site, choice.template
        spare_x, spare_y = site.width - 2 - template.width, site.height - 2 - template.height
        if spare_x < 0 or spare_y < 0:
            raise NoRoom(choice)
        # A corner leaves the most room for the rest, and the longest walk, if a door faces inward.
        north, east, south, west = map(bool, template.sides)
        xs = [0] * east + [spare_x] * west or [spare_x // 2]
        ys = [0] * south + [spare_y] * north or [spare_y // 2]
        x = self.dice.pick(xs) if site.fixed[0] else spare_x // 2
        y = self.dice.pick(ys) if site.fixed[1] else spare_y // 2
        return site.sketch(choice, 1 + x - template.block.left, 1 + y - template.block.top)

    def _open_up(self, room: Placed) -> None:
        x, y = (room.left + room.right) // 2, (room.top + room.bottom) // 2
        if room.left < self.left or room.right > self.right:
            self.left, self.right = min(self.left, room.left), max(self.right, room.right)
        if room.top < self.top or room.bottom > self.bottom:
            self.top, self.bottom = min(self.top, room.top), max(self.bottom, room.bottom)
        if room.zone < 0 or not room.can_host:
            return
        self.unspent[room] = None
        choice = room.choice
        if choice.node.is_end:
            return
        fresh = [
            Opening(room, 0, x, room.top - 4),
            Opening(room, 1, room.right + 4, y),
            Opening(room, 2, x, room.bottom + 4),
            Opening(room, 3, room.left - 4, y),
        ]
        if choice.template.pin:
            # A drawing has many free sides, within its outline as well as round it.
            fresh *= min(len(choice.template.ports) // 24 + 1, 50)
        elif room.way_in:
            del fresh[room.way_in.port_at(room).side]
        if not choice.outline:
            sides, first = choice.template.sides, choice.template.first_sides
            fresh = [o for o in fresh if first[o.side]] or [o for o in fresh if sides[o.side]]
        self.openings.setdefault(room.zone, []).extend(fresh)

    def _openings_for(self, node: Node, gate: Gate) -> list[Opening]:
        if node.is_annex:
            return self.dice.pick([zone for zone in self.openings.values() if zone] or [[]])
        for zone in range(node.zone - (gate.lock is not None), -1, -1):
            if zone in self.openings:
                return self.openings[zone]
        return []

    def _lay_by_a_junction(self, choice: Choice, gate: Gate) -> bool:
        """Hang a room from a junction, for variety or because it has no door for others to use."""
        node, last = choice.node, self._new_junction
        self._new_junction = None
        is_usual = gate is OPEN and not node.is_far and choice.outline is not None
        # A second room makes a junction of what would be only a bend.
        if last and is_usual and last.zone == node.zone and self._branch(last, choice, gate):
            return True
        if is_usual:
            if self.dice.roll() >= self.junction_chance:
                return False
        elif node.is_annex:
            if self.site.attempt < 2:
                return False
        elif choice.most_ways > 2 or node.role == "exit":
            return False
        elif gate is OPEN:
            sides = {side for _, side, _, _ in self._openings_for(node, gate)[-3 * _FEW_OPENINGS :]}
            if len(sides) == 4 and len(self._openings_for(node, gate)) > _FEW_OPENINGS:
                return False
        fork, before, beyond = self._fork_for(choice, gate)
        counts = len(self.site.rooms), len(self.site.passages)
        for _ in range(1 if is_usual else 8):
            passage = self._try(fork, before, self._to_a_junction)
            if passage and self._branch(self.site.hang(passage), choice, beyond):
                self._open_up(passage.b)
                self._new_junction = passage.b
                return True
            self.site.take_back(*counts)
        return False

    def _fork_for(self, choice: Choice, gate: Gate) -> tuple[Choice, Gate, Gate]:
        """A junction to hang a room from, and the gates before it and beyond it.

        The first room of a zone has its lock before the junction, which the zone then grows from.
        """
        node = choice.node
        fork = Node(-1, zone=0 if node.is_annex else node.zone, is_far=node.is_far)
        before, beyond = (OPEN, gate) if node.is_annex else (gate, OPEN)
        return junction(fork, self.site.corridor_width), before, beyond

    def _to_a_junction(self, fork: Choice, gate: Gate, host: Placed, side: int) -> Passage | None:
        port, entry = (
            self.dice.early(host.choice.template.sides[side]),
            fork.template.sides[side ^ 2][0],
        )
        gap = self.dice.between(3, 4 + self.stretch + 3 * host.is_junction)
        return across(self.site, host, port, fork, entry, gap, gate)

    def _branch(self, fork: Placed, choice: Choice, gate: Gate, but: int = -1) -> bool:
        """Hang a room straight off a junction, on any side but one."""
        for port in self.dice.shuffled(fork.choice.template.ports):
            for entry in choice.template.first_sides[port.side ^ 2][: 3 * (port.side != but)]:
                for gap in (self.dice.between(1, 3), 5):
                    if passage := across(self.site, fork, port, choice, entry, gap, gate):
                        self._open_up(self.site.hang(passage))
                        return True
        return False

    def _branch_twice(self, fork: Placed, choice: Choice, gate: Gate, but: int) -> bool:
        """Hang a room from a second junction off the first, for a door that faces another way."""
        site, size = self.site, max(choice.template.width, choice.template.height)
        counts, sides = (len(site.rooms), len(site.passages)), fork.choice.template.sides
        for side in self.dice.shuffled([(but + 1) % 4, (but + 3) % 4]):
            gap = size // 2 + 2 + site.corridor_width
            if passage := across(site, fork, sides[side][0], fork.choice, sides[side ^ 2][0], gap):
                self._open_up(site.hang(passage))
                if self._branch(passage.b, choice, gate):
                    return True
                self._take_back(counts)
        return False

    def _try(self, choice: Choice, gate: Gate, propose: Proposal) -> Passage | None:
        openings, roll = self._openings_for(choice.node, gate), self.dice.roll
        if choice.node.is_far:
            return self._try_far(choice, gate, propose, openings)
        entries = choice.template.first_sides
        for attempt in range(1, _TRIES):
            count = len(openings)
            if not count:
                break
            # Often among the newest, so that rooms run in chains and not only in fans.
            span = _NEWEST if count > _NEWEST and roll() < _CHAIN_CHANCE else count
            least = 1e9
            for _ in range(_OPENINGS_COMPARED):
                pick = count - 1 - int(roll() * span)
                if (sprawl := self._sprawl(openings[pick])) < least:
                    least, index = sprawl, pick
            host, side, _, _ = openings[index]
            if least > attempt * _SPRAWL_A_TRY or not entries[side ^ 2]:
                continue
            if gate is not OPEN and not host.choice.outline and attempt < _TRIES // 2:
                # A secret door at the end of a corridor is no secret.
                continue
            passage = propose(choice, gate, host, side) if host.can_host else None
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
        self, choice: Choice, gate: Gate, propose: Proposal, openings: list[Opening]
    ) -> Passage | None:
        first, roll = self.site.rooms[0], self.dice.roll

        def remoteness(opening: Opening) -> float:
            host = opening.host
            node = host.choice.node
            walk = 2 * host.depth + abs(host.x - first.x) + abs(host.y - first.y)
            finale = 2e6 * node.wish.at_end + 1e6 * (node.role == "boss") - 1e3 * node.is_junction
            return finale + walk - 4 * self._sprawl(opening) + 4 * roll()

        needs_space = not choice.node.is_end
        entries = choice.template.first_sides
        usable = [o for o in openings if entries[o.side ^ 2] and o.host.can_host]
        for rank, opening in enumerate(sorted(usable, key=remoteness)[: -_FAR_OPENINGS - 1 : -1]):
            for _ in range(3):
                passage = propose(choice, gate, opening.host, opening.side)
                if passage and (not needs_space or rank > 8 or self._has_space_beyond(passage.b)):
                    openings.remove(opening)
                    return passage
        return None

    def _has_space_beyond(self, room: Placed) -> bool:
        far = _SPACE_BEYOND_A_GATE
        boxes = (
            (room.left, room.top - far, room.right, room.top),
            (room.right, room.top, room.right + far, room.bottom),
            (room.left, room.bottom, room.right, room.bottom + far),
            (room.left - far, room.top, room.left, room.bottom),
        )
        return sum(self.site.is_clear(*box) for box in boxes) >= 2

    def alongside(self, choice: Choice, gate: Gate, host: Placed, side: int) -> Passage | None:
        """One try at a place straight across from one of the host's ports."""
        roll, template = self.dice.roll, host.choice.template
        ports, entries = template.sides[side], choice.template.sides[side ^ 2]
        luck, other_luck = roll(), roll()
        port = ports[int((luck if template.pin else luck * luck) * len(ports))]
        entry = entries[int(other_luck * other_luck * len(entries))]
        gap = GAPS[int(roll() * len(GAPS))] + self.stretch
        return across(self.site, host, port, choice, entry, gap, gate)

    def _search(self, choice: Choice, gate: Gate) -> Passage | None:
        """Try every host, port and short distance, the room's own zone first, and then
        winding ways."""
        node, is_large = choice.node, len(self.site.rooms) > _SMALL_FLOOR
        zone = node.zone - (gate.lock is not None)
        hosts = [r for r in self.unspent if (node.is_annex or r.zone <= zone) and r.can_host]
        if len(hosts) <= _SMALL_FLOOR:
            hosts.sort(key=lambda room: (not room.choice.node.is_end, room.depth))
        own = [] if node.is_annex or is_large else [room for room in hosts if room.zone == zone]
        for group in (own, hosts):
            for host in reversed(group):
                if passage := next(self._places(choice, gate, host), None):
                    return passage
                if is_large and choice.outline:
                    # A smaller room might fit here yet, but to ask again and again is quadratic.
                    del self.unspent[host]
            if passage := self._winding(choice, gate, group[-_SMALL_FLOOR:]):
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
        reach = _WINDING_REACH + max(choice.template.width, choice.template.height)
        window = window_round(self.site, hosts, reach)
        avoid = window.grid.of(spared) if spared else 0
        return next(window.place(hosts, choice, gate, avoid, avoid), None)
