"""The site: the rooms and passages laid so far, and the squares they have taken."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import reduce
from itertools import compress, pairwise
from math import sqrt
from operator import or_

from roomwright.generate.choose.choice import Choice
from roomwright.generate.plan import OPEN, Gate
from roomwright.grid import SIDES, XY, Box
from roomwright.rooms.ports import Port, span_of

Span = tuple[int, int]
NARROW: Span = (0, 0)
MOST_CLIMB_AT_THE_ENDS = 2
"""How far a level corridor can climb, by a step at each of its ends."""


class NoRoom(Exception):
    """A room found no place. It never leaves the generator."""

    def __init__(self, room: Choice | None = None) -> None:
        self.room = room


@dataclass(slots=True, eq=False, repr=False)
class Placed:
    """A room with a place. `x` and `y` are those of its box, and `left` to `bottom` its block's."""

    choice: Choice
    x: int
    y: int
    left: int
    top: int
    right: int
    bottom: int
    level: int
    """The level of its lowest square."""
    passages: list[Passage]
    zone: int = 0
    depth: int = 0
    """About how many steps it lies from the entrance."""
    way_in: Passage | None = None
    precinct: int | None = None
    """The node of the last room on the way to it that the words allow no way round."""
    twin: Placed | None = None
    """The room laid before it that it mirrors, and whose steps and doors it copies."""

    @property
    def block(self) -> Box:
        return Box(self.left, self.top, self.right, self.bottom)

    @property
    def is_junction(self) -> bool:
        return self.choice.is_junction

    @property
    def can_host(self) -> bool:
        """Whether one more corridor may come to it."""
        return len(self.passages) < self.choice.most_as_host

    @property
    def is_last(self) -> bool:
        """Whether it is better with no more rooms beyond it, as a climax is that leads on."""
        choice = self.choice
        return choice.is_end or (len(self.passages) > 1 and choice.node.wish.is_a_climax)

    def square_of(self, port: Port) -> XY:
        return self.x + port.x, self.y + port.y


@dataclass(slots=True, eq=False, repr=False)
class Passage:
    """A corridor between two rooms. It touches nothing else, so the floor's loops are known.

    Its first and last squares are as wide as the ports that they meet, and the rest is `span` wide.
    """

    a: Placed
    port_a: Port
    b: Placed
    port_b: Port
    corners: list[XY]
    """The first square of its centre line, the bends and the last square."""
    length: int
    span: Span = NARROW
    gate: Gate = OPEN
    branches: tuple[Box, ...] = ()
    """The false ways that lead off it in a maze."""
    is_narrow: bool = field(init=False)
    """Whether it is one square wide from end to end."""

    def __post_init__(self) -> None:
        if self.length == 3 and self.span != NARROW:
            # One wide row between two narrow doors would be only a niche.
            (a, b), span = (self.port_a.span, self.port_b.span), self.span
            self.span = min(span[0], max(a[0], b[0])), min(span[1], max(a[1], b[1]))
        self.is_narrow = self.span == self.port_a.span == self.port_b.span == NARROW

    def become(self, other: Passage) -> None:
        """Take the course of another passage between the same rooms."""
        self.port_a, self.port_b, self.corners = other.port_a, other.port_b, other.corners
        self.length, self.span, self.is_narrow = other.length, other.span, other.is_narrow

    def other(self, room: Placed) -> Placed:
        return self.b if room is self.a else self.a

    def port_at(self, room: Placed) -> Port:
        return self.port_a if room is self.a else self.port_b

    def reversed(self) -> Passage:
        ends = self.b, self.port_b, self.a, self.port_a
        return Passage(*ends, self.corners[::-1], self.length, self.span, self.gate)

    @property
    def climb(self) -> int:
        return self.b.level + self.port_b.level - self.a.level - self.port_a.level

    @property
    def most_climb(self) -> int:
        """Steps cannot wind round the bend of a wide corridor, nor along branches, so those
        have them at their ends only. A door in a room's own wall stays level with the room."""
        if self.port_a.in_wall or self.port_b.in_wall:
            return 0
        may_slope = (len(self.corners) == 2 or self.span == NARROW) and not self.branches
        return self.length + 1 if may_slope else MOST_CLIMB_AT_THE_ENDS

    def track(self) -> list[tuple[XY, int]]:
        """Each square of its centre line, with the way that it is heading."""
        track = [(self.corners[0], self.port_a.side)]
        for (x, y), (x1, y1) in pairwise(self.corners):
            if steps := abs(x1 - x) + abs(y1 - y):
                dx, dy = (x1 - x) // steps, (y1 - y) // steps
                side = SIDES.index((dx, dy))
                track += [((x + dx * n, y + dy * n), side) for n in range(1, steps + 1)]
        return track

    def boxes(self) -> list[Box]:
        """Its squares: the first row, the last row, and then the stretches between them."""
        corners, (before, after) = self.corners, self.span
        sides = self.port_a.side, self.port_b.side
        boxes = [row_across(corners[0], sides[0], self.port_a.span)]
        boxes.append(row_across(corners[-1], sides[1], self.port_b.span))
        if self.length <= 2:
            return boxes
        (x0, y0), (x1, y1) = corners[0], corners[-1]
        (dx, dy), (ex, ey) = SIDES[sides[0]], SIDES[sides[1]]
        stops = [row_across((x0 + dx, y0 + dy), sides[0], self.span)]
        stops += [Box(x - before, y - before, x + after, y + after) for x, y in corners[1:-1]]
        stops.append(row_across((x1 + ex, y1 + ey), sides[1], self.span))
        boxes += [Box.round([*p.corners(), *q.corners()]) for p, q in pairwise(stops)]
        for port, square in ((self.port_a, (x0 + dx, y0 + dy)), (self.port_b, (x1 + ex, y1 + ey))):
            if port.in_wall:
                # The end row is the door itself, which needs a landing as wide as it is.
                boxes.append(row_across(square, port.side, port.span))
        return boxes

    def doorway(self, is_at_a: bool) -> tuple[Box, int] | None:
        """The row nearest one end where a door can hang, and the way from `a` to `b` through it.

        That is a row with floor before and behind all of it, and not against a drawn door.
        """
        last, port_a, port_b = self.length - 1, self.port_a, self.port_b
        if (
            self.is_narrow
            and not (port_a if is_at_a else port_b).has_door
            and (last or not (port_a.has_door or port_b.has_door))
        ):
            x, y = self.corners[0 if is_at_a else -1]
            return Box(x, y, x, y), port_a.side if is_at_a else port_b.side ^ 2
        track = self.track()
        spans = [
            port_a.span,
            port_a.span,
            *[self.span] * (last - 1),
            *[port_b.span] * min(last + 1, 2),
        ]
        reach = max(self.span)
        for index in range(last + 1) if is_at_a else range(last, -1, -1):
            (square, side), (before, after) = track[index], spans[index + 1]
            if (index == 0 and port_a.has_door) or (index == last and port_b.has_door):
                continue
            is_straight = all(
                s == side for _, s in track[max(index - reach, 0) : index + reach + 2]
            )
            if is_straight and all(b >= before and a >= after for b, a in spans[index : index + 3]):
                return row_across(square, side, spans[index + 1]), side
        return None


def row_across(square: XY, side: int, span: Span) -> Box:
    """A square and those beside it, across the way that it is heading."""
    x, y = square
    return Box(x, y - span[0], x, y + span[1]) if side % 2 else Box(x - span[0], y, x + span[1], y)


class Site:
    """A grid of `width` by `height`, walls included. Each row is one integer, a bit a square."""

    def __init__(
        self,
        width: int,
        height: int,
        fixed: tuple[bool, bool] = (False, False),
        door_level: int = 0,
        corridor_width: int = 1,
    ) -> None:
        self.width, self.height = width, height
        self.fixed = fixed
        """Whether the width, and the height, are the floor's own or only room to work in."""
        self.keeps_origin = False
        """Whether its squares keep their numbers on the sheet, as set stairs need."""
        self.margin = 1
        """The squares of rock that the sheet has round all that is laid, where it can."""
        self.door_level = door_level
        """The level of every room's ports, until the rooms are raised and lowered."""
        self.corridor_width, self.span = corridor_width, span_of(corridor_width)
        self.gates: dict[int, Gate] = {}
        """By node number, what stands in the way into a room that the layout finds a host for."""
        self.is_door_to_door = False
        """Whether a passage should be one square long wherever it can be."""
        self.loops_asked = 0
        """How many loops the whole floor must have, so that a layout can leave scope for them."""
        self.attempt = 0
        """How many tries at this floor have failed. A layout may play safer with each."""
        self.has_its_style = True
        """False where a layout, to be sure of a floor, has laid the rooms as `grow` would."""
        self.aims: dict[int, tuple[float, float]] = {}
        """By node number, the square to lay a room toward. Most floors have none."""
        self.wished: frozenset[int] = frozenset()
        """The nodes whose aims were asked for. The others only lead the way."""
        self.aims_come_first = False
        """Whether a layout must give up its style, if that cannot follow the aims."""
        self.slack = 0
        """How much longer corridors should be, for a few rooms to reach their aims."""
        self.rows = [0] * height
        self.rooms: list[Placed] = []
        self.passages: list[Passage] = []
        self.offers: list[Passage] = []
        """Passages that are not dug, but would suit the layout as loops, the best first."""

    def is_clear(self, left: int, top: int, right: int, bottom: int) -> bool:
        if left < 0 or top < 0 or right >= self.width or bottom >= self.height:
            return False
        mask = (2 << right) - (1 << left)
        for row in self.rows[top : bottom + 1]:  # noqa: SIM110 (any() is twice as slow here)
            if row & mask:
                return False
        return True

    def is_clear_before(self, x: int, y: int, side: int, depth: int) -> bool:
        """Whether so many squares on one side of a square are rock, with those on either hand."""
        if side % 2:
            left = x + 1 if side == 1 else x - depth
            return self.is_clear(left, y - 1, left + depth - 1, y + 1)
        top = y + 1 if side == 2 else y - depth
        return self.is_clear(x - 1, top, x + 1, top + depth - 1)

    def open_sides(self, room: Placed, depth: int) -> list[int]:
        """The sides of a room, not yet laid, that have so many squares of rock beyond them."""
        left, top, right, bottom = room.left, room.top, room.right, room.bottom
        boxes = (
            (left, top - depth, right, top),
            (right, top, right + depth, bottom),
            (left, bottom, right, bottom + depth),
            (left - depth, top, left, bottom),
        )
        return [side for side, box in enumerate(boxes) if self.is_clear(*box)]

    def off_aim(self, choice: Choice, box: Box) -> float:
        """How many squares lie between the middle of a box and a room's aim, if it has one."""
        if (aim := self.aims.get(choice.node.number)) is None:
            return 0
        across, down = (box.left + box.right) / 2 - aim[0], (box.top + box.bottom) / 2 - aim[1]
        return sqrt(across * across + down * down)

    def cost_of_host(self, choice: Choice, host: Placed, box: Box) -> float:
        """As `off_aim`, but the exit stays behind the boss unless each is wished somewhere."""
        node = choice.node
        is_last = node.is_far and not self.wished >= {node.number, host.choice.node.number}
        return self.off_aim(choice, box) - host.choice.node.lateness * is_last

    def can_wait(self, choice: Choice) -> bool:
        """Whether a room had better be laid after the rest, when they have reached its side."""
        node = choice.node
        is_needed = node.role in ("entrance", "lift") or node.is_far or node.number in self.gates
        return bool(self.aims and node.wish.side) and not is_needed

    def corner_at_aim(self, choice: Choice) -> XY:
        """The top left square of a room's block, as near to its aim as the site allows."""
        (x, y), template = self.aims[choice.node.number], choice.template
        left = min(int(x) - template.width // 2, self.width - 1 - template.width)
        top = min(int(y) - template.height // 2, self.height - 1 - template.height)
        return max(left, 1), max(top, 1)

    def take(self, left: int, top: int, right: int, bottom: int) -> None:
        mask, rows = (2 << right) - (1 << left), self.rows
        while top <= bottom:
            rows[top] |= mask
            top += 1

    def _free(self, left: int, top: int, right: int, bottom: int) -> None:
        mask, rows = (2 << right) - (1 << left), self.rows
        for y in range(top, bottom + 1):
            rows[y] &= ~mask

    def sketch(self, choice: Choice, x: int, y: int) -> Placed:
        """A room at a place, not yet on the site."""
        left, top, right, bottom = choice.template.block
        level = self.door_level - choice.template.door_level
        return Placed(
            choice, x, y, x + left, y + top, x + right, y + bottom, level, [], choice.node.zone
        )

    def add(self, room: Placed) -> Placed:
        self.take(room.left, room.top, room.right, room.bottom)
        self.rooms.append(room)
        return room

    def can_move(self, room: Placed, x: int, y: int) -> bool:
        """Whether a room would have a wall all round it there."""
        self._free(*room.block)
        is_clear = self.is_clear(*self.sketch(room.choice, x, y).block.grown(1))
        self.take(*room.block)
        return is_clear

    def move(self, room: Placed, x: int, y: int) -> None:
        self._free(*room.block)
        room.x, room.y = x, y
        room.left, room.top, room.right, room.bottom = self.sketch(room.choice, x, y).block
        self.take(*room.block)

    def fill_in(self, passage: Passage) -> None:
        """Give a passage's squares back to the rock. It still joins its rooms."""
        for box in passage.boxes():
            self._free(*box)

    def take_squares(self, passage: Passage) -> None:
        if passage.is_narrow:
            x0, y0 = passage.corners[0]
            for x1, y1 in passage.corners[1:]:
                if x0 > x1 or y0 > y1:
                    self.take(x1, y1, x0, y0)
                else:
                    self.take(x0, y0, x1, y1)
                x0, y0 = x1, y1
        else:
            for box in passage.boxes():
                self.take(*box)

    def dig(self, passage: Passage) -> None:
        self.take_squares(passage)
        passage.a.passages.append(passage)
        passage.b.passages.append(passage)
        self.passages.append(passage)

    def hang(self, passage: Passage) -> Placed:
        """Add the room `b` and dig the way into it, so that from now on it lies beyond `a`."""
        self.add(passage.b)
        self.dig(passage)
        follow(passage, passage.b)
        return passage.b

    def take_back(self, rooms: int, passages: int) -> None:
        """Undo all but the first so many rooms and passages."""
        while len(self.passages) > passages:
            passage = self.passages.pop()
            passage.a.passages.pop()
            passage.b.passages.pop()
            self.fill_in(passage)
        while len(self.rooms) > rooms:
            self._free(*self.rooms.pop().block)

    def clear_away(self) -> None:
        """Rooms and passages refer to each other, so they are freed at once only when parted."""
        for room in self.rooms:
            room.passages.clear()
            room.way_in = None

    def extent(self) -> Box:
        """The box round all that is taken."""
        used = list(compress(range(self.height), self.rows))
        columns = reduce(or_, self.rows[used[0] : used[-1] + 1])
        return Box(
            (columns & -columns).bit_length() - 1, used[0], columns.bit_length() - 1, used[-1]
        )

    def in_view(self) -> Box:
        """What a reader takes for the map: all that is built, or all of a fixed side."""
        box = self.extent()
        box = box._replace(left=1, right=self.width - 2) if self.fixed[0] else box
        return box._replace(top=1, bottom=self.height - 2) if self.fixed[1] else box


def follow(passage: Passage, room: Placed) -> None:
    """Make a passage a room's way in, which gives the room its zone and its depth."""
    host = passage.a if room is passage.b else passage.b
    room.way_in = passage
    room.zone = host.zone if passage.gate.lock is None else room.choice.node.zone
    across = room.left + room.right - host.left - host.right
    down = room.top + room.bottom - host.top - host.bottom
    room.depth = host.depth + (abs(across) + abs(down)) // 2
