"""Finding a place for a room beside one of those that are already laid."""

from collections.abc import Callable, Iterator
from math import sqrt
from typing import NamedTuple

from roomwright.generate.choose.choice import Choice
from roomwright.generate.dice import Dice
from roomwright.generate.graph.model import Node
from roomwright.generate.layout.passages import across
from roomwright.generate.layout.site import NoRoom, Passage, Placed, Site
from roomwright.generate.plan import OPEN, Gate
from roomwright.grid import SIDES, Box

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
_OPENINGS_COMPARED = 2
_SPRAWL_A_TRY = 2.5
WINDING_REACH = 40


class Opening(NamedTuple):
    """A side of a room that may have space beyond it, and a square a little way out from it."""

    host: Placed
    side: int
    x: int
    y: int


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
        for room in site.rooms:
            self._open_up(room)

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
            if passage or (count > FEW_OPENINGS and roll() < 0.6):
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
        far = SPACE_BEYOND_A_GATE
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
        node, is_large = choice.node, len(self.site.rooms) > SMALL_FLOOR
        zone = node.zone - (gate.lock is not None)
        hosts = [r for r in self.unspent if (node.is_annex or r.zone <= zone) and r.can_host]
        if len(hosts) <= SMALL_FLOOR:
            hosts.sort(key=lambda room: (not room.choice.node.is_end, room.depth))
        own = [] if node.is_annex or is_large else [room for room in hosts if room.zone == zone]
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
