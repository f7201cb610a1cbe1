"""Laying each room one square from its host, where it will touch as many others as it can.

Every wall that two rooms come to share may be given a door later, which is how loops are made.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from roomwright.generate.choose.choice import Choice
from roomwright.generate.dice import Dice
from roomwright.generate.layout.hosts import WIDTH_TO_HEIGHT
from roomwright.generate.layout.nearby import Nearby
from roomwright.generate.layout.passages import across
from roomwright.generate.layout.site import Passage, Placed, Site
from roomwright.generate.layout.snap.lattice import cell_of, size_of
from roomwright.generate.plan import OPEN, Gate
from roomwright.grid import SIDES, Box

_NEWEST = 6
_WALLS_COMPARED = 4
_FAR_WALLS = 6
_FEW_WALLS = 5
_ROOMS_TO_A_LOOP = 6
_STAND_INS = 12
_MANY_WALLS = 60
_MOST_WALLS = 10
_WORTH_OF_A_NEIGHBOUR = 7
_WORTH_OF_AN_OPEN_SIDE = 8
_OPEN_ROCK = 14


class Wall(NamedTuple):
    """A side of a room that may have space beyond it."""

    host: Placed
    side: int


class Packing:
    def __init__(self, site: Site, rooms: list[Choice], dice: Dice) -> None:
        self.site, self.dice = site, dice
        self.cell = cell_of(rooms + [room.choice for room in site.rooms])
        self.walls: dict[int, list[Wall]] = {}
        """By zone."""
        self.built: Box | None = None
        repeated = {room.template: room for room in rooms if _is_exchangeable(room)}
        self._stand_ins = sorted(repeated.values(), key=lambda room: -_sides_of(room))
        """The repeated prefabs, those with doors on most sides first."""
        self._nearby = Nearby()
        self._seen = 0
        self._loops_lacking = 2 * site.loops_asked or len(rooms) // _ROOMS_TO_A_LOOP
        """How many more shared walls with a place for a door the floor could do with."""

    def add(self, room: Choice) -> bool:
        """Lay a room against another: one of its own zone and in the lattice, if it can be."""
        self._catch_up()
        node, gate = room.node, self.site.gates.get(room.node.number, OPEN)
        last = node.zone - (gate.lock is not None)
        zones = [zone for zone in self.walls if zone <= last or node.is_annex]
        zones = self.dice.shuffled(zones) if node.is_annex else sorted(zones, reverse=True)
        # What lies at the far end must be behind every lock, even if that takes a corridor.
        zones = zones[:1] if node.is_far else zones
        if self.site.aims and node.may_be_in_any_zone:
            hosts = [wall.host for walls in self.walls.values() for wall in walls]
            hosts.sort(key=lambda host: self.site.off_aim(room, host.block))
            zones = list(dict.fromkeys(host.zone for host in hosts))
        for is_strict in (True, False) if size_of(room) == self.cell else (False,):
            for zone in zones:
                for build in self._builds(room, self.walls[zone]):
                    if passage := self._best(build, gate, self.walls[zone], is_strict):
                        self._loops_lacking -= self._neighbours(passage)
                        self.site.hang(passage)
                        return True
        return False

    def _builds(self, room: Choice, walls: list[Wall]) -> Iterator[Choice]:
        """A room, and the prefabs that may stand in for it if its own doors do not suit."""
        if not _is_exchangeable(room) or _sides_of(room) == 4:
            yield room
            return
        free = sum(not self._is_shut(wall) for wall in walls[-4 * _FEW_WALLS :])
        is_scarce = room.node.is_far or (free < _FEW_WALLS and _sides_of(room) < 3)
        eagerness = 1 if self.site.loops_asked else 0.5
        is_scarce |= self._loops_lacking > 0 and self.dice.roll() < eagerness
        stand_ins = self._stand_ins[:_STAND_INS]
        if is_scarce:
            stand_ins = sorted(stand_ins, key=lambda r: 1.5 * self.dice.roll() - _sides_of(r))
        yield from [room] * (not is_scarce)
        for other in stand_ins:
            yield replace(other, node=room.node._replace(guest=other.node.guest))
        yield from [room] * is_scarce

    def _catch_up(self) -> None:
        """Take note of the rooms that have been laid since the last look."""
        for room in self.site.rooms[self._seen :]:
            self.built = Box.round([*(self.built or room.block).corners(), *room.block.corners()])
            if room.zone < 0 or room.choice.is_end or room.is_junction:
                continue
            self._nearby.add(room)
            walls = [Wall(room, side) for side in self.dice.shuffled(range(4))]
            self.walls.setdefault(room.zone, []).extend(
                wall for wall in walls if room.choice.template.sides[wall.side]
            )
        self._seen = len(self.site.rooms)

    def _best(self, room: Choice, gate: Gate, walls: list[Wall], is_strict: bool) -> Passage | None:
        """The best place against a few of the walls that have any."""
        best: tuple[float, Passage | None] = (-1e9, None)
        wanted = _FAR_WALLS if room.node.is_far else _WALLS_COMPARED
        is_full: dict[int, bool] = {}
        for index in self._in_turn(room, walls):
            if index in is_full:
                continue
            is_shut = self._is_shut(walls[index])
            places = [] if is_shut else list(self._places(room, gate, walls[index], is_strict))
            for passage in places:
                if (merit := self._merit(passage)) > best[0]:
                    best = merit, passage
            # A smaller room might fit yet, but to ask again and again would be quadratic.
            is_full[index] = is_shut or (not places and len(walls) > _MANY_WALLS)
            wanted -= bool(places)
            if not wanted or (best[1] and len(is_full) >= _MOST_WALLS):
                break
        for index in sorted(filter(is_full.get, is_full), reverse=True):
            del walls[index]
        return best[1]

    def _in_turn(self, room: Choice, walls: list[Wall]) -> Iterator[int]:
        """Some of the newest, so that rooms run in chains, some of any age, and then all."""
        count, roll = len(walls), self.dice.roll
        if self.site.aims:
            costs = [self.site.cost_of_host(room, host, host.block) for host, _ in walls]
            yield from sorted(range(count), key=costs.__getitem__)
            return
        if room.node.is_far:
            yield from sorted(range(count), key=lambda index: -_remoteness(walls[index].host))
            return
        for turn in range(2 * _WALLS_COMPARED if count > _NEWEST else 0):
            yield count - 1 - int(roll() * (count if turn % 2 else _NEWEST))
        yield from range(count - 1, -1, -1)

    def _is_shut(self, wall: Wall) -> bool:
        """Whether no door in it would have a wall and a square of floor beyond it."""
        host, side = wall
        dx, dy = SIDES[side]
        x, y = host.x + 3 * dx, host.y + 3 * dy
        for port in host.choice.template.sides[side] if host.can_host else ():
            if self.site.is_clear(x + port.x, y + port.y, x + port.x, y + port.y):
                return False
        return True

    def _places(self, room: Choice, gate: Gate, wall: Wall, is_strict: bool) -> Iterator[Passage]:
        host, side = wall
        ours, theirs = host.choice.template, room.template
        entries = theirs.first_sides[side ^ 2] if is_strict else theirs.sides[side ^ 2]
        if not (theirs.sides[side ^ 2] and host.can_host):
            return
        entries = entries or theirs.sides[side ^ 2]
        if is_strict and size_of(host.choice) != self.cell:
            return
        origin, corner = (host.y, theirs.block.top) if side % 2 else (host.x, theirs.block.left)
        lines = ours.lines[side]
        starts = [host.top if side % 2 else host.left] if is_strict else self._starts(room, wall)
        for start in starts:
            for entry in entries:
                port = lines.get(start + entry.line - corner - origin)
                if port and port.span == entry.span:
                    passage = across(self.site, host, port, room, entry, 1, gate)
                    if passage and passage.length == 1:
                        yield passage
                    break

    def _starts(self, room: Choice, wall: Wall) -> list[int]:
        """Where along a wall a room might begin: door to door, flush, or against a third room."""
        host, side = wall
        ours, theirs = host.choice.template, room.template
        origin, corner = (host.y, theirs.block.top) if side % 2 else (host.x, theirs.block.left)
        length = theirs.height if side % 2 else theirs.width
        ports = ours.sides[side]
        if ours.pin:
            ports = self.dice.shuffled(ports)[:8]
        elif host.choice.outline:
            ports = ports[:1]
        entries = theirs.sides[side ^ 2][: 1 if room.outline else 2]
        starts = [origin + p.line - e.line + corner for p in ports[:8] for e in entries]
        first, last = _ends(host, side)
        starts += [first, last + 1 - length]
        if side % 2:
            x = host.right + 3 if side == 1 else host.left - 3
            beyond = self._nearby.within(x, host.top - 6, x, host.bottom + 6)
        else:
            y = host.bottom + 3 if side == 2 else host.top - 3
            beyond = self._nearby.within(host.left - 6, y, host.right + 6, y)
        for other in beyond:
            first, last = _ends(other, side)
            starts += [last + 2, first - 1 - length]
        return list(dict.fromkeys(starts))

    def _open_sides(self, room: Placed) -> int:
        ports = room.choice.template.sides
        return sum(bool(ports[side]) for side in self.site.open_sides(room, _OPEN_ROCK))

    def _neighbours(self, passage: Passage) -> int:
        """How many rooms besides its host a new room could be given a door to."""
        host, room = passage.a, passage.b
        if room.choice.is_end or passage.gate is not OPEN:
            return 0
        near = self._nearby.within(room.left - 2, room.top - 2, room.right + 2, room.bottom + 2)
        return len(
            [o for o in near if o is not host and o.zone == host.zone and _can_meet(room, o)]
        )

    def _merit(self, passage: Passage) -> float:
        host, room, built = passage.a, passage.b, self.built
        assert built is not None
        node = room.choice.node
        merit = 3 * self.dice.roll()
        if self.site.aims:
            merit -= self.site.cost_of_host(room.choice, host, room.block)
        elif node.is_far:
            merit += _remoteness(host)
        if node.is_far and not node.is_end:
            # All the rest of the floor must grow from it.
            merit += _WORTH_OF_AN_OPEN_SIDE * self._open_sides(room)
        merit += _WORTH_OF_A_NEIGHBOUR * self._neighbours(passage)
        left, top, right, bottom = built
        if left <= room.left and room.right <= right and top <= room.top and room.bottom <= bottom:
            return merit
        wider = max(room.right - right, left - room.left, 0)
        higher = max(room.bottom - bottom, top - room.top, 0)
        proportion = built.width / (WIDTH_TO_HEIGHT * built.height)
        return merit - 0.4 * (wider * proportion + higher / proportion)


def _is_exchangeable(room: Choice) -> bool:
    guest = room.node.guest
    return guest is not None and guest.is_repeated and not room.node.role


def _sides_of(room: Choice) -> int:
    """On how many sides it could have a neighbour at once."""
    return min(sum(map(bool, room.template.sides)), room.most_ways)


def _remoteness(host: Placed) -> float:
    return host.choice.node.lateness + host.depth


def _ends(room: Placed, side: int) -> tuple[int, int]:
    """The first and last row, or column, that lie along one of a room's sides."""
    return (room.top, room.bottom) if side % 2 else (room.left, room.right)


def _can_meet(a: Placed, b: Placed) -> bool:
    """Whether two rooms share a wall, and both could have a door at one place in it."""
    gaps = (a.top - b.bottom, b.left - a.right, b.top - a.bottom, a.left - b.right)
    if 2 not in gaps:
        return False
    side = gaps.index(2)
    shift = a.y - b.y if side % 2 else a.x - b.x
    lines = b.choice.template.lines[side ^ 2]
    return not lines.keys().isdisjoint([line + shift for line in a.choice.template.lines[side]])
