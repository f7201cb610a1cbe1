"""A room as the generator lays it, whether it was generated, stored or pinned."""

from dataclasses import dataclass, field
from operator import attrgetter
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


@dataclass(slots=True, weakref_slot=True, eq=False, repr=False)
class Template:
    """A block with ports on its sides, every one of which leads to the whole room.

    Squares count from the top left of the room's box, or of the pinned sheet. Floors share
    templates, so none is ever changed. It is not frozen only because that is slow.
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
    inner: "Template | None" = None
    """Where it is a plot, the room that stands in the middle of it."""

    width: int = field(init=False)
    height: int = field(init=False)
    sides: tuple[list[Port], ...] = field(init=False)
    """The ports of each side, the handiest first."""
    first_sides: tuple[list[Port], ...] = field(init=False)
    """The ports to try first: only those that the drawing wants, if it wants any."""
    lines: tuple[dict[int, Port], ...] = field(init=False)
    """The ports of each side by the column or row that they lie on."""
    most_ways: int = field(init=False)
    """How many corridors can come to it at once, with a wall between each and the next."""

    def __post_init__(self) -> None:
        self.width, self.height = self.block.width, self.block.height
        self.sides, self.lines = ([], [], [], []), ({}, {}, {}, {})
        wanted: tuple[list[Port], ...] = ([], [], [], [])
        for port in self.ports:
            self.sides[port.side].append(port)
            self.lines[port.side][port.line] = port
            if port.is_wanted:
                wanted[port.side].append(port)
        self.first_sides = wanted if any(wanted) and not self.pin else self.sides
        self.most_ways = sum(map(_most_side_by_side, self.sides))

    @property
    def margin(self) -> int:
        """The rock that a plot has on each side of its room."""
        return self.inner.block.left - self.block.left if self.inner else 0


def _most_side_by_side(ports: list[Port]) -> int:
    count, free_from = 0, None
    for port in sorted(ports, key=attrgetter("line")):
        if free_from is None or port.line - port.span[0] >= free_from:
            count, free_from = count + 1, port.line + port.span[1] + 2
    return count
