"""Which rooms of a floor join which, read off its squares."""

import re
from array import array
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from roomwright.grid import AROUND, XY, Box, beside
from roomwright.rooms.ports import MOST_CORRIDOR_WIDTH
from roomwright.sheet import Room, Sheet, Thing
from roomwright.sheet.tiles import DIGITS, DOOR_TYPES, FLOOR, ROCK, WALL, WATER

_IS_OPEN = bytes(chr(code) in (FLOOR, WATER) for code in range(256))
_LEVELS = bytes(max(DIGITS.find(chr(code).lower()), 0) for code in range(256))
_IS_ZERO = bytes([1, *[0] * 255])
_RUN = re.compile(r"[^ ]+")
_Meeting = tuple[int, int, int]
"""A room's number, the way out of it, and the square of a passage that lies outside."""


@dataclass(slots=True, eq=False, repr=False)
class Opening:
    """Where a passage meets a room: its square nearest the room, or the middle one of several."""

    room: Room
    x: int
    y: int
    side: int
    """The way out of the room."""


@dataclass(slots=True, eq=False, repr=False)
class FoundPassage:
    """A corridor with all its branches, or a doorway that two rooms share."""

    openings: list[Opening]
    length: int
    gates: list[tuple[Thing, ...]]
    """For each opening, the locked and secret doors between it and one place in the passage. It is
    empty if there are none at all."""

    def gates_between(self, one: int, other: int) -> tuple[Thing, ...]:
        """The locked and secret doors on the way from one opening to another, in order."""
        if not self.gates:
            return ()
        ours, theirs = self.gates[one], self.gates[other]
        # A gate on an opening's own square is passed from whichever side one comes to it.
        ends = {(opening.x, opening.y) for opening in (self.openings[one], self.openings[other])}
        while ours and theirs and _is_one_door(ours[0], theirs[0]):
            if any((gate.x, gate.y) in ends for gate in (ours[0], theirs[0])):
                break
            ours, theirs = ours[1:], theirs[1:]
        return ours[::-1] + theirs


def _is_one_door(leaf: Thing, other: Thing) -> bool:
    is_near = abs(leaf.x - other.x) + abs(leaf.y - other.y) < 3
    return is_near and (leaf.type, leaf.lock) == (other.type, other.lock)


def owners_of(rooms: list[Room], stride: int, size: int, first: int = 0) -> "array[int]":
    """A flat layer with, on each room's squares, one more than its position in the list."""
    owners = array("H", bytes(2 * size))
    for number, room in enumerate(rooms, 1):
        start, width = first + room.y * stride + room.x, room.width
        own = array("H", [number]) * width
        if not room.mask:
            for left in range(start, start + room.height * stride, stride):
                owners[left : left + width] = own
            continue
        for y, left, length in _runs(tuple(room.mask), width, room.height):
            left += start + y * stride
            owners[left : left + length] = own[:length]
    return owners


class PassageFinder:
    """Finds a sheet's passages, and the room of each thing.

    It has the sheet as flat layers with rock all round, so that no step needs a bounds check.
    """

    def __init__(self, sheet: Sheet) -> None:
        self.rooms, self.stride = sheet.rooms, sheet.width + 1
        self.steps = (-self.stride, 1, self.stride, -1)
        self._steps_in = tuple(zip(self.steps, (2, 3, 0, 1), strict=True))
        """Each step, with the way out of a room that it comes to."""
        self._around = [dy * self.stride + dx for dx, dy in AROUND]
        self.sheet = sheet
        opens = bytearray(_IS_OPEN)
        rows = sheet.squares
        if not all(map(str.isascii, sheet.legend)):
            plain = {ord(char): FLOOR if tile.open else WALL for char, tile in sheet.legend.items()}
            rows = [row.translate(plain) for row in rows]
        for char in filter(str.isascii, sheet.legend):
            opens[ord(char)] = bool(sheet.legend[char].open)
        self.free = bytearray(self._flat(rows, sheet.height).translate(opens))
        self.levels = self._flat(sheet.heights, sheet.height).translate(_LEVELS)
        self.owners = owners_of(self.rooms, self.stride, len(self.free), first=self.stride)
        # The two bytes of each owner are or-ed together, which leaves 0 only outside all rooms.
        pairs = self.owners.tobytes()
        owned = int.from_bytes(pairs[::2]) | int.from_bytes(pairs[1::2])
        outside = owned.to_bytes(len(self.free)).translate(_IS_ZERO)
        corridors = int.from_bytes(outside) & int.from_bytes(self.free)
        self.unvisited = bytearray(corridors.to_bytes(len(self.free)))
        """The corridor squares that belong to no passage yet."""
        self.drawn_doors: set[int] = set()
        self.gates: dict[int, Thing] = {}
        self._set_down(sheet.things)

    def _flat(self, rows: list[str], height: int) -> bytes:
        stride = self.stride
        if set(map(len, rows)) == {stride - 1}:
            text = ROCK.join(rows[:height])
        else:
            text = "".join([row[: stride - 1].ljust(stride) for row in rows[:height]])
        return (ROCK * stride + text).ljust((height + 2) * stride).encode("ascii", "replace")

    def _set_down(self, things: list[Thing]) -> None:
        free, unvisited, stride = self.free, self.unvisited, self.stride
        for thing in things:
            if thing.solid:
                spot = (thing.y + 1) * stride + thing.x
                free[spot] = unvisited[spot] = 0
            elif thing.type in DOOR_TYPES:
                spot = (thing.y + 1) * stride + thing.x
                self.owners[spot], unvisited[spot] = 0, free[spot]
                if thing.by != "generator":
                    self.drawn_doors.add(spot)
                if thing.lock or thing.type == "cover":
                    self.gates[spot] = thing

    def room_of(self, thing: Thing) -> Room:
        """The room that a thing is in or, for one in a wall or a corridor, the nearest."""
        square = thing.x, thing.y
        for x, y in (square, *(s for s in beside(square) if self.sheet.tile_at(*s) != WALL)):
            if owner := self.owners[(y + 1) * self.stride + x]:
                return self.rooms[owner - 1]
        here = Box(*square, *square)
        return min(self.rooms, key=lambda room: here.steps_to(Box.of(room)))

    def rooms_from(self, thing: Thing) -> list[tuple[Room, tuple[Thing, ...]]]:
        """The room that a thing is in or, for one in a corridor, each room that it opens on, with
        the locked and secret doors on the way there."""
        owners, levels, start = self.owners, self.levels, (thing.y + 1) * self.stride + thing.x
        if owners[start]:
            return [(self.rooms[owners[start] - 1], ())]
        corridor, mouths = {start}, dict[int, int]()
        for spot in (todo := [start]):
            for near in (spot + step for step in self.steps):
                if self.free[near] and -2 < levels[near] - levels[spot] < 2:
                    if owners[near]:
                        mouths.setdefault(owners[near], spot)
                    elif near not in corridor:
                        corridor.add(near)
                        todo.append(near)
        crossed = self._gates_from(start, corridor)
        return [(self.rooms[owner - 1], crossed[spot]) for owner, spot in mouths.items()]

    def passages(self) -> list[FoundPassage]:
        """Every one that joins two rooms or more. A door belongs to its passage, not to a room."""
        found = []
        start = self.unvisited.find(1)
        while start >= 0:
            if passage := self._follow(start):
                found.append(passage)
            start = self.unvisited.find(1, start)
        return found + self._shared_doorways()

    def _follow(self, start: int) -> FoundPassage | None:
        unvisited, owners, free, levels = self.unvisited, self.owners, self.free, self.levels
        stride, steps_in = self.stride, self._steps_in
        unvisited[start] = 0
        spots = [start]
        meetings: list[_Meeting] = []
        for spot in spots:
            for step, side in steps_in:
                if free[near := spot + step]:
                    if unvisited[near]:
                        if -2 < levels[near] - levels[spot] < 2:
                            unvisited[near] = 0
                            spots.append(near)
                    elif owners[near] and -2 < levels[near] - levels[spot] < 2:
                        meetings.append((owners[near], side, spot))
        if len(meetings) > 2:
            meetings = self._one_a_mouth(meetings)
        if len(meetings) < 2 or (
            meetings[0][0] == meetings[1][0] and len({m[0] for m in meetings}) < 2
        ):
            return None
        rooms = self.rooms
        openings = [
            Opening(rooms[n - 1], s % stride, s // stride - 1, side) for n, side, s in meetings
        ]
        if self.gates.keys().isdisjoint(spots):
            return FoundPassage(openings, len(spots), [])
        # The first opening stands on the room's side of any gate that is on its own square.
        crossed = self._gates_from(meetings[0][2], set(spots))
        return FoundPassage(
            openings, len(spots), [(), *(crossed[spot] for _, _, spot in meetings[1:])]
        )

    def _one_a_mouth(self, meetings: list[_Meeting]) -> list[_Meeting]:
        """A ragged mouth meets a room on several sides. The longest stands for all.

        Round a drawing, drawn doors and a corridor that follows its outline are no such mouth.
        """
        by_room: dict[int, list[_Meeting]] = {}
        for meeting in meetings:
            by_room.setdefault(meeting[0], []).append(meeting)
        kept = []
        for owner, own in by_room.items():
            if len(own) == 1:
                kept += own
                continue
            is_drawn = self.rooms[owner - 1].source != "rules"
            for mouth in self._clumps([spot for _, _, spot in own]):
                walls: tuple[list[int], ...] = ([], [], [], [])
                for _, side, spot in own:
                    if spot in mouth:
                        walls[side].append(spot)
                if is_drawn and (len(mouth) > MOST_CORRIDOR_WIDTH or mouth & self.drawn_doors):
                    for side, wall in enumerate(walls):
                        kept += [(owner, side, spot) for spot in self._middles(wall, side)]
                else:
                    count, side = max(zip(map(len, walls), range(4), strict=True))
                    kept.append((owner, side, sorted(walls[side])[(count - 1) // 2]))
        return kept

    def _clumps(self, spots: list[int]) -> Iterator[set[int]]:
        """The squares in groups that touch, if only at a corner."""
        left = set(spots)
        for first in spots:
            if first in left:
                left.remove(first)
                for spot in (clump := [first]):
                    for step in self._around if left else ():
                        if spot + step in left:
                            left.remove(spot + step)
                            clump.append(spot + step)
                yield set(clump)

    def _gates_from(self, start: int, corridor: set[int]) -> dict[int, tuple[Thing, ...]]:
        """For each square of a corridor, the gates on a way to it that passes as few as any.

        A secret door or a shortcut is passed only where there is no other way.
        """
        crossed: dict[int, tuple[Thing, ...]] = {}
        todo: deque[tuple[int, tuple[Thing, ...]]] = deque([(start, ())])
        last_resorts: deque[tuple[int, tuple[Thing, ...]]] = deque()
        while todo or last_resorts:
            spot, gates = (todo or last_resorts).popleft()
            if spot not in crossed:
                crossed[spot] = gates = (*gates, self.gates[spot]) if spot in self.gates else gates
                for step in self.steps:
                    if (near := spot + step) not in corridor or near in crossed:
                        continue
                    if not -2 < self.levels[near] - self.levels[spot] < 2:
                        continue
                    if (gate := self.gates.get(near)) is None:
                        todo.appendleft((near, gates))
                    else:
                        is_aside = gate.type == "cover" or gate.shortcut
                        (last_resorts if is_aside else todo).append((near, gates))
        return crossed

    def _middles(self, spots: list[int], side: int) -> list[int]:
        """One square for each run of squares side by side along a wall."""
        along = self.stride if side % 2 else 1
        own, middles = set(spots), []
        for first in sorted(own):
            if first - along not in own:
                last = first
                while last + along in own:
                    last += along
                middles.append(first + (last - first) // along // 2 * along)
        return middles

    def _shared_doorways(self) -> list[FoundPassage]:
        """Rooms that touch. Two generated ones never do, so only drawn ones are looked at."""
        owners, free, levels = self.owners, self.free, self.levels
        touches: dict[tuple[int, int, int], list[int]] = {}
        for number, room in enumerate(self.rooms, 1):
            for x, y in _where_it_may_touch(room) if room.source != "rules" else ():
                spot = (y + 1) * self.stride + x
                for side, step in enumerate(self.steps) if free[spot] else ():
                    near, other = spot + step, owners[spot + step]
                    is_step = free[near] and -2 < levels[near] - levels[spot] < 2
                    if is_step and owners[spot] == number and other > number:
                        touches.setdefault((number, other, side), []).append(spot)
                    elif is_step and owners[spot] == number and 0 < other < number:
                        touches.setdefault((other, number, side ^ 2), []).append(near)
        found = []
        for (ours, theirs, side), spots in touches.items():
            for spot in self._middles(spots, side):
                y, x = divmod(spot, self.stride)
                there_y, there_x = divmod(spot + self.steps[side], self.stride)
                openings = [
                    Opening(self.rooms[ours - 1], there_x, there_y - 1, side),
                    Opening(self.rooms[theirs - 1], x, y - 1, side ^ 2),
                ]
                found.append(FoundPassage(openings, 0, []))
        return found


def _where_it_may_touch(room: Room) -> list[XY]:
    """A drawn room that was laid can touch another only in a wall that they share."""
    if room.source == "pinned":
        return list(room.squares())
    xs, ys = range(room.x, room.x + room.width), range(room.y, room.y + room.height)
    rim = [(x, y) for x in xs for y in (ys[0], ys[-1])]
    return rim + [(x, y) for x in (xs[0], xs[-1]) for y in ys[1:-1]]


@lru_cache(maxsize=1024)
def _runs(mask: tuple[str, ...], width: int, height: int) -> list[tuple[int, int, int]]:
    """The row, the start and the length of each stretch of a room's own squares."""
    rows = enumerate(mask[:height])
    return [(y, run.start(), len(run[0])) for y, row in rows for run in _RUN.finditer(row[:width])]
