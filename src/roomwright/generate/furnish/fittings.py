"""Fittings: the doors, locks, keys, switches, lifts and stairs that the walk depends on."""

from collections.abc import Iterator, Sequence
from itertools import islice

from roomwright.generate.dice import Dice
from roomwright.generate.furnish.free_squares import FreeSquares
from roomwright.generate.graph.model import Edge, RoomGraph
from roomwright.generate.layout.site import Passage, Placed
from roomwright.generate.map import Map, MapRoom
from roomwright.generate.paint import Names
from roomwright.generate.plan import OPEN, Gate
from roomwright.generate.request import Request
from roomwright.grid import XY, Box, ahead, beside
from roomwright.rooms.ports import Port
from roomwright.sheet import Thing
from roomwright.sheet.parts import LockName
from roomwright.sheet.tiles import FACINGS, FLOOR, WALL

SAFE_STEPS = 5
"""No monster starts this close to the entrance."""
_DOOR_CHANCE = 0.5
_KEPT_SHUT = ("CELL", "TREASURY", "VAULT")
"""Whoever asks for a room of these kinds expects a door on it."""


def fit_out(
    maps: list[Map], graph: RoomGraph, lifts: list[Edge], request: Request, names: Names, dice: Dice
) -> None:
    holders = {end for edge in lifts for end in (edge.a, edge.b)}
    key_holders = [node for node in graph.nodes if node.keys]
    holders.update(node.number for node in key_holders)
    shortcuts = [way for map in maps for way in map.site.passages if way.gate.is_shortcut]
    holders.update(_room_before(way) for way in shortcuts)
    homes = {
        room.choice.node.number: _Home(map, room)
        for map in maps
        for room in sorted(
            (room for room in map.rooms[::-1] if room.choice.node.number in holders),
            key=_is_before_its_locks,
        )
    }
    for map in maps:
        for room in map.rooms:
            if room.choice.node.role in ("entrance", "exit"):
                _Home(map, room).put_stairs()
        luck: dict[Passage | None, float] = {}
        chance = _DOOR_CHANCE * request.amount("door")
        for passage in map.site.passages:
            if passage.gate != OPEN:
                _hang_gate(map, passage, homes, names)
                continue
            twin = passage.b.twin if passage is passage.b.way_in else None
            luck[passage] = own = (twin and luck.get(twin.way_in)) or dice.roll()
            if own < chance or (chance and _is_kept_shut(passage)):
                _hang_doors(map, passage)
    for node in key_holders:
        for lock in () if node.pinned and not graph.is_planned else node.keys:
            homes[node.number].put_key(lock, lock in graph.switches, request)
    for lift in lifts:
        _put_lifts(maps, lift, homes, names)


def _room_before(passage: Passage) -> int:
    node = passage.a.choice.node
    return node.number if node.fork_of is None else node.fork_of


def _is_before_its_locks(room: MapRoom) -> bool:
    """The graph takes a drawing for one place, but some of its rooms may lie behind drawn locks."""
    template = room.choice.template
    own = ((x - room.x, y - room.y) for x, y in room.listed.squares())
    return not template.pin or not set(template.spots).isdisjoint(own)


def _put_lifts(maps: list[Map], lift: Edge, homes: "dict[int, _Home]", names: Names) -> None:
    """A lock shuts its lift's square, so it goes at an end where that bars no other way."""
    near, far, gate = lift.a or 0, lift.b, lift.gate
    is_locked = gate.lock is not None or gate.is_shortcut
    link, shut = names.numbered("lift"), None
    for number in (near, far):
        home = homes.get(number)
        aside = home.put_aside("lift") if home and is_locked and not shut else None
        end = aside or (home.put("lift") if home else _lift_in_a_junction(maps, number))
        end.link, shut = link, shut or aside
    _lock([shut or end], gate, homes.get(near), names)


def _hang(map: Map, passage: Passage, doorway: tuple[Box, int], type: str) -> list[Thing]:
    (left, top, right, bottom), side = doorway
    dx, dy = map.shift
    if left == right and top == bottom:
        squares = [(left + dx, top + dy)]
    else:
        squares = Box(left + dx, top + dy, right + dx, bottom + dy).squares()
    if passage.port_a.in_wall or passage.port_b.in_wall:
        # The locked or secret door takes the place of the plain one that was drawn there.
        map.things[:] = [t for t in map.things if t.type != "door" or (t.x, t.y) not in squares]
    leaves = []
    for square in squares:
        leaves.append(leaf := map.put(type, square))
        leaf.facing = FACINGS[side]
    return leaves


def _hang_gate(map: Map, passage: Passage, homes: "dict[int, _Home]", names: Names) -> None:
    gate = passage.gate
    # A cover is in the wall of the room outside, or the corridor would give it away.
    is_at_a = gate.is_secret or gate.is_shortcut or passage.b.is_junction
    doorway = passage.doorway(is_at_a)
    assert doorway is not None
    leaves = _hang(map, passage, doorway, "cover" if gate.is_secret else "door")
    _lock(leaves, gate, homes.get(_room_before(passage)), names)


def _lock(leaves: list[Thing], gate: Gate, before: "_Home | None", names: Names) -> None:
    lock = gate.lock
    if gate.is_shortcut and before:
        lock = names.numbered("shortcut")
        before.put_switch(lock, (leaves[0].x, leaves[0].y))
    for leaf in leaves:
        leaf.lock, leaf.shortcut = lock, (gate.is_shortcut and before is not None) or None


def _is_kept_shut(passage: Passage) -> bool:
    return any(room.choice.node.wish.kind in _KEPT_SHUT for room in (passage.a, passage.b))


def _hang_doors(map: Map, passage: Passage) -> None:
    """A door in the wall of the farther room and, after a long corridor, of the nearer too."""
    a, b = passage.port_a, passage.port_b
    if passage.length < 3 and (a.has_door or a.in_wall or b.has_door or b.in_wall):
        return
    _hang_door(map, passage, passage.b, b)
    if passage.length > 4 or passage.b.is_junction:
        _hang_door(map, passage, passage.a, a)


def _hang_door(map: Map, passage: Passage, room: Placed, port: Port) -> None:
    choice, is_at_a = room.choice, room is passage.a
    is_natural = choice.is_chamber or (choice.outline is not None and choice.outline.name == "cave")
    is_drawn = port.has_door or port.in_wall or len(port.spur) > 1
    if not (choice.node.is_junction or is_drawn or is_natural):
        doorway = passage.doorway(is_at_a)
        if doorway and doorway[0].holds(passage.corners[0 if is_at_a else -1]):
            _hang(map, passage, doorway, "door")


def _lift_in_a_junction(maps: list[Map], number: int) -> Thing:
    map, room = next((m, r) for m in maps for r in m.site.rooms if r.choice.node.number == number)
    return map.put("lift", (room.x + map.shift[0], room.y + map.shift[1]))


class _Home:
    """A room that is to hold something."""

    def __init__(self, map: Map, room: MapRoom) -> None:
        self.map, self.room = map, room
        room.is_home = True

    def _square(self, port: Port) -> XY:
        return self.room.x + port.x, self.room.y + port.y

    def _free_spots(self) -> list[XY]:
        spots, kept = self.room.spots(), self.map.keep_clear
        free = [spot for spot in spots if spot not in kept]
        held = () if free else {(thing.x, thing.y) for thing in self.map.things}
        free = free or [spot for spot in spots if spot not in held]
        return free or spots or [self._square(port) for port in self.room.choice.template.ports]

    def put(self, type: str, name: str | None = None) -> Thing:
        """Across the room from its first door, and off the wall where there is space."""
        spots = self._free_spots()
        x, y = self._square(self.room.ways[0]) if self.room.ways else spots[0]
        far = max(spots[: len(spots) // 3 + 1], key=lambda s: abs(s[0] - x) + abs(s[1] - y))
        return self.map.put(type, far, name)

    def put_aside(self, type: str) -> Thing | None:
        """On a square that can be walked round, if there is one. It is kept so."""
        map = self.map
        square = next(filter(FreeSquares(map).can_be_shut, self._free_spots()), None)
        if square is None:
            return None
        map.keep_clear.update(Box(*square, *square).grown(1).squares())
        return map.put(type, square)

    def _by_the_wall(self, ports: Sequence[Port]) -> Iterator[Port]:
        """Those of a generated room's ports that are free squares, away from its doors."""
        map, room = self.map, self.room
        for port in ports if room.choice.outline else ():
            square = room.x + port.x, room.y + port.y
            is_free = square not in map.keep_clear and map.keep_clear.isdisjoint(beside(square))
            if is_free and map.squares[map.at(*square)] == ord(FLOOR):
                yield port

    def put_stairs(self) -> None:
        map, room = self.map, self.room
        role, template = room.choice.node.role or "", room.choice.template
        square = room.choice.node.square
        side = room.ways[0].side if room.ways else 0
        drawn = room.choice.drawn
        if drawn and role in template.stairs:
            x, y = room.x + template.stairs[role][0], room.y + template.stairs[role][1]
            own = next(
                t for t in drawn.stairs if (t.x, t.y) == template.stairs[role] and t.type == role
            )
            # Outside this role a prop stands in for it.
            map.things[:] = [t for t in map.things if not _stands_in_for(own, t, (x, y))]
            map.things.append(own.moved(x, y))
            map.keep_clear.add((x, y))
            return
        if square is None:
            square, side = self._place_for_stairs(role, side)
        elif template.shape:
            walls = [s for s in range(4) if not map.is_open(*ahead(square, s))]
            side = walls[0] ^ 2 if walls else side
        map.put(role, square).facing = FACINGS[side]
        map.keep_clear.add(ahead(square, side))

    def _place_for_stairs(self, role: str, door_side: int) -> tuple[XY, int]:
        """In the middle of a wall, across from the door if it can be, and which way they face."""
        doors, template = {port.side for port in self.room.ways}, self.room.choice.template
        sides = sorted(range(4), key=lambda side: (side in doors, side != door_side ^ 2))
        ports = (p for side in sides for p in islice(self._by_the_wall(template.sides[side]), 1))
        places = ((self._square(port), port.side ^ 2) for port in ports)
        things = self.map.things if role == "entrance" else ()
        monsters = [(thing.x, thing.y) for thing in things if thing.type == "monster"]
        if not monsters:
            return next(places, None) or (self._free_spots()[0], door_side)

        def peace(place: tuple[XY, int]) -> int:
            steps = (abs(place[0][0] - x) + abs(place[0][1] - y) for x, y in monsters)
            return min(min(steps), SAFE_STEPS + 1)

        return max([*places, *((spot, door_side) for spot in self._free_spots())], key=peace)

    def put_key(self, lock: LockName, is_switch: bool, request: Request) -> None:
        if self.room.choice.template.pin and any(thing.opens == lock for thing in self.map.things):
            return
        if is_switch:
            self.put_switch(lock, None)
        else:
            self.put("key", f"{lock} {request.theme.key}").opens = lock

    def put_switch(self, lock: LockName, near: XY | None) -> None:
        """On a wall that has nothing behind it, since a switch can be reached from any side."""
        map, ports = self.map, self.room.choice.template.ports
        if near:
            x, y = near[0] - self.room.x, near[1] - self.room.y
            ports = sorted(ports, key=lambda port: abs(port.x - x) + abs(port.y - y))
        name = "switch" if near else f"{lock} switch"
        for port in self._by_the_wall(ports):
            stand = self._square(port)
            wall = ahead(stand, port.side)
            behind = [square for square in beside(wall) if square != stand]
            is_drawn = map.has_drawings and map.owners[map.at(*wall)]
            is_wall = map.squares[map.at(*wall)] == ord(WALL) and not is_drawn
            if is_wall and not any(map.is_open(*square) for square in behind):
                switch = map.put("switch", wall, name)
                switch.opens, switch.facing = lock, FACINGS[port.side ^ 2]
                map.keep_clear.update(beside(wall))
                return
        self.put("switch", name).opens = lock


def _stands_in_for(stairs: Thing, thing: Thing, square: XY) -> bool:
    is_there = (thing.x, thing.y) == square
    return is_there and thing.type == "prop" and thing.name == (stairs.name or stairs.type)
