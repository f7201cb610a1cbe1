"""The site: the rooms and passages laid so far, and the squares they have taken."""

from __future__ import annotations

from dataclasses import dataclass

from roomwright.generate.plan import RoomPlan
from roomwright.grid import XY, Box
from roomwright.rooms.ports import Port


class NoRoom(Exception):
    """A room found no place. It never leaves the generator."""

    def __init__(self, room: RoomPlan | None = None, laid: int = 0) -> None:
        self.room, self.laid = room, laid


@dataclass(slots=True, eq=False)
class Placed:
    """A room with a place. `x` and `y` are those of its box, and `left` to `bottom` its block's."""

    plan: RoomPlan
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
    """About how many steps it lies from the first room."""
    way_in: Passage | None = None
    is_threaded: bool = False
    """Whether it sits astride a corridor of the pinned drawing, and so has doors not listed."""

    def square_of(self, port: Port) -> XY:
        return self.x + port.x, self.y + port.y


@dataclass(slots=True, eq=False)
class Passage:
    """A corridor between two rooms. It touches nothing else, so the floor's loops are known."""

    a: Placed
    port_a: Port
    b: Placed
    port_b: Port
    corners: list[XY]
    """Its first square, its bends and its last square."""
    length: int

    def other(self, room: Placed) -> Placed:
        return self.b if room is self.a else self.a

    def port_at(self, room: Placed) -> Port:
        return self.port_a if room is self.a else self.port_b

    @property
    def climb(self) -> int:
        return self.b.level + self.port_b.level - self.a.level - self.port_a.level


class Site:
    """A grid of `width` by `height`, walls included. Each row is one integer, a bit a square."""

    def __init__(self, width: int, height: int, datum: int, fixed: tuple[bool, bool]) -> None:
        self.width, self.height = width, height
        self.datum = datum
        """The level of every room's ports, until the rooms are raised and lowered."""
        self.fixed = fixed
        """Whether the width, and the height, are the floor's own or only room to work in."""
        self.rows = [0] * height
        self.rooms: list[Placed] = []
        self.passages: list[Passage] = []
        self.hub: Placed | None = None
        """The pinned drawing, which counts here as one room of any outline."""

    def is_clear(self, left: int, top: int, right: int, bottom: int) -> bool:
        if left < 0 or top < 0 or right >= self.width or bottom >= self.height:
            return False
        mask = (2 << right) - (1 << left)
        for row in self.rows[top : bottom + 1]:  # noqa: SIM110 (any() is twice as slow here)
            if row & mask:
                return False
        return True

    def take(self, left: int, top: int, right: int, bottom: int) -> None:
        mask, rows = (2 << right) - (1 << left), self.rows
        for y in range(top, bottom + 1):
            rows[y] |= mask

    def sketch(self, plan: RoomPlan, x: int, y: int) -> Placed:
        """A room at a place, not yet on the site."""
        left, top, right, bottom = plan.footprint.block
        level = self.datum - plan.footprint.sill
        return Placed(plan, x, y, x + left, y + top, x + right, y + bottom, level, [], plan.zone)

    def add(self, room: Placed) -> Placed:
        self.take(room.left, room.top, room.right, room.bottom)
        self.rooms.append(room)
        return room

    def dig(self, passage: Passage) -> None:
        x0, y0 = passage.corners[0]
        for x1, y1 in passage.corners[1:]:
            if x0 > x1 or y0 > y1:
                self.take(x1, y1, x0, y0)
            else:
                self.take(x0, y0, x1, y1)
            x0, y0 = x1, y1
        passage.a.passages.append(passage)
        passage.b.passages.append(passage)
        self.passages.append(passage)

    def hang(self, passage: Passage) -> None:
        """Dig the way into `b`, which from now on lies beyond `a`."""
        self.dig(passage)
        host, room = passage.a, passage.b
        room.way_in = passage
        room.zone = room.plan.zone if room.plan.lock else host.zone
        across = room.left + room.right - host.left - host.right
        down = room.top + room.bottom - host.top - host.bottom
        room.depth = host.depth + (abs(across) + abs(down)) // 2

    def extent(self) -> Box:
        """The box round all that is taken."""
        used = [y for y, row in enumerate(self.rows) if row]
        columns = 0
        for y in used:
            columns |= self.rows[y]
        return Box(
            (columns & -columns).bit_length() - 1, used[0], columns.bit_length() - 1, used[-1]
        )
