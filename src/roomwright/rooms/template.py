"""A room as the generator lays it, whether it was generated, stored or pinned."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from roomwright.grid import XY, Box
from roomwright.rooms.drawn import DrawnRoom
from roomwright.rooms.ports import Port
from roomwright.sheet import Room, Sheet

if TYPE_CHECKING:
    from roomwright.rooms.dig_map import DigMap

DAIS = "^"
"""Floor one step up. It stands only in a shape's rows, never on a sheet."""


class Shape(NamedTuple):
    """The squares of a generated room."""

    rows: tuple[bytes, ...]
    mask: tuple[str, ...] | None


class Pin(NamedTuple):
    """What a pinned drawing has besides its squares. It may have any outline, and many rooms."""

    rooms: list[Room]
    taken: set[XY]
    """The squares that nothing generated may touch."""
    ground: "DigMap"
    loose_ends: list[Port]
    """Doors and half corridors that want a room beyond them."""
    locked_ends: set[Port]
    """The loose ends behind a drawn lock. What lies beyond them must lead no further."""
    roles: set[str]


@dataclass(frozen=True, eq=False, repr=False)
class Template:
    """A block with ports on its sides, every one of which leads to the whole room.

    Squares count from the top left of the room's box, or of the pinned sheet.
    """

    block: Box
    """The box, and with it any corridors that join the room's pieces or lead to its doors."""
    ports: list[Port]
    spots: tuple[XY, ...] = ()
    """Empty squares before any lock of its own, for things to stand on, the most central first."""
    shape: Shape | None = None
    drawing: DrawnRoom | Sheet | None = None
    pin: Pin | None = None
    door_level: int = 0
    """The level of its ports, give or take one."""
    top_level: int = 0
    dug: dict[XY, int] = field(default_factory=dict)
    """The squares cut through its walls or dug between its pieces, with their levels."""
    sealed: list[XY] = field(default_factory=list)
    blind_doors: list[list[XY]] = field(default_factory=list)
    """Doors, single or side by side, that lead nowhere unless a corridor comes to them."""
    lone_doors: list[XY] = field(default_factory=list)
    """Doors that are a piece all by themselves."""
    stairs: dict[str, XY] = field(default_factory=dict)
    """Where its own entrance and exit stand, if a floor can use them."""

    @cached_property
    def width(self) -> int:
        return self.block.width

    @cached_property
    def height(self) -> int:
        return self.block.height

    @cached_property
    def sides(self) -> tuple[list[Port], ...]:
        """The ports of each side, the handiest first."""
        sides: tuple[list[Port], ...] = ([], [], [], [])
        for port in self.ports:
            sides[port.side].append(port)
        return sides

    @cached_property
    def first_sides(self) -> tuple[list[Port], ...]:
        """The ports to try first: only those that the drawing wants, if it wants any."""
        wanted = tuple([port for port in ports if port.is_wanted] for ports in self.sides)
        return wanted if any(wanted) and not self.pin else self.sides

    @cached_property
    def lines(self) -> tuple[dict[int, Port], ...]:
        """The ports of each side by the column or row that they lie on."""
        return tuple({port.line: port for port in ports} for ports in self.sides)

    @cached_property
    def most_ways(self) -> int:
        """How many corridors can come to it at once, with a wall between each and the next."""
        count = 0
        for ports in self.sides:
            free_from = None
            for port in sorted(ports, key=lambda port: port.line):
                if free_from is None or port.line - port.span[0] >= free_from:
                    count, free_from = count + 1, port.line + port.span[1] + 2
        return count
