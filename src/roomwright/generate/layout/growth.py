"""Laying rooms one at a time, each hung from a host or from a junction."""

from functools import lru_cache

from roomwright.generate.choose.choice import Choice, junction
from roomwright.generate.dice import Dice
from roomwright.generate.graph.model import Node
from roomwright.generate.layout.hosts import (
    FEW_OPENINGS,
    SMALL_FLOOR,
    SPACE_BEYOND_A_GATE,
    WINDING_REACH,
    Hosts,
    Proposal,
)
from roomwright.generate.layout.passages import across
from roomwright.generate.layout.site import NoRoom, Passage, Placed, Site, row_across
from roomwright.generate.plan import OPEN, Gate
from roomwright.grid import Box, ahead
from roomwright.rooms.ports import Port

JUNCTION_CHANCE = 0.16
_WAY_OUT_GAPS = (3, 5, 8, 12, 17, 24, 34, 50, 80, 130, 210, 340)


@lru_cache(maxsize=256)
def _fork(zone: int, is_far: bool, corridor_width: int) -> Choice:
    return junction(Node(-1, zone=zone, is_far=is_far), corridor_width)


class Growth(Hosts):
    """`density` is the share of a fixed size that the rooms should cover before they spread out."""

    def __init__(
        self,
        site: Site,
        rooms: list[Choice],
        dice: Dice,
        density: float = 0.7,
        junction_chance: float = JUNCTION_CHANCE,
    ) -> None:
        super().__init__(site, rooms, dice, density)
        self.junction_chance = junction_chance * (self.crowding < 0.5)
        self._new_junction: Placed | None = None

    def lay(self, rooms: list[Choice], propose: Proposal) -> None:
        site = self.site
        # Rooms with few doors soon use up every side that others could hang from.
        is_scarce = 4 * sum([room.most_ways < 3 for room in rooms]) > len(rooms)
        lay = (
            self._lay_with_care
            if is_scarce or (site.attempt and not all(site.fixed))
            else self._lay
        )
        for choice in sorted(rooms, key=site.can_wait) if site.aims else rooms:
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
        if len(site.rooms) > SMALL_FLOOR and choice.outline and not node.may_be_in_any_zone:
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
                if not is_hung and gap > WINDING_REACH // 2:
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
            if room.zone == zone and room.can_host and not room.choice.is_end:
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
                        if steps > SPACE_BEYOND_A_GATE and site.is_clear(*ray):
                            return room, port
        return None

    def _take_back(self, counts: tuple[int, int]) -> None:
        for room in self.site.rooms[counts[0] :]:
            self.unspent.pop(room, None)
            openings = self.openings.get(room.zone, [])
            while openings and openings[-1][0] in self.site.rooms[counts[0] :]:
                openings.pop()
            if not openings:
                self.openings.pop(room.zone, None)
        self._new_junction = None
        self.site.take_back(*counts)

    def _lay_by_a_junction(self, choice: Choice, gate: Gate) -> bool:
        """Hang a room from a junction, for variety or because it has no door for others to use."""
        node, last = choice.node, self._new_junction
        self._new_junction = None
        is_usual = gate is OPEN and not node.is_far and choice.outline is not None
        if node.number in self.site.wished and choice.most_ways > 1:
            return False  # A junction has no aim.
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
            sides = {side for _, side, _ in self._openings_for(node, gate)[-3 * FEW_OPENINGS :]}
            if len(sides) == 4 and len(self._openings_for(node, gate)) > FEW_OPENINGS:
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
        zone = 0 if node.is_annex else node.zone
        before, beyond = (OPEN, gate) if node.is_annex else (gate, OPEN)
        return _fork(zone, node.is_far, self.site.corridor_width), before, beyond

    def _to_a_junction(self, fork: Choice, gate: Gate, host: Placed, side: int) -> Passage | None:
        port, entry = (
            self.dice.early(host.choice.template.sides[side]),
            fork.template.sides[side ^ 2][0],
        )
        gap = self.dice.between(3, 4 + self.stretch + 3 * host.is_junction)
        return across(self.site, host, port, fork, entry, gap, gate)

    def _branch(self, fork: Placed, choice: Choice, gate: Gate, but: int = -1) -> bool:
        """Hang a room straight off a junction, on any side but one."""
        template = choice.template
        # Wherever the room goes, its corridor and its walls take this much before the port.
        depth = 2 + min(template.width, template.height)
        for port in self.dice.shuffled(fork.choice.template.ports):
            is_open = self.site.is_clear_before(fork.x + port.x, fork.y + port.y, port.side, depth)
            for entry in template.first_sides[port.side ^ 2][: 3 * (port.side != but)]:
                gaps = self.dice.between(1, 3), 5
                for gap in gaps if is_open else ():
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
