"""A room as the layouts see it: a rectangular block with ports on its sides."""

from dataclasses import dataclass, field

from roomwright.grid import XY, Box
from roomwright.rooms.ports import Port


@dataclass(slots=True, eq=False)
class Footprint:
    """Every port leads to the whole room. Squares count from the top left of the room's box."""

    block: Box
    """The box, and with it any corridors that join the room's pieces or lead round to its doors."""
    ports: list[Port]
    sill: int = 0
    top: int = 0
    """The level of its ports, give or take one, and of its highest square."""
    dug: dict[XY, int] = field(default_factory=dict)
    """The squares cut through its walls or dug between its pieces, with their levels."""
    sealed: list[XY] = field(default_factory=list)
    blind_doors: list[list[XY]] = field(default_factory=list)
    """Doors, single or side by side, that lead nowhere unless a corridor comes to them."""
    lone_doors: list[XY] = field(default_factory=list)
    """Doors that are a piece all by themselves."""
    width: int = field(init=False)
    height: int = field(init=False)
    sides: tuple[list[Port], ...] = field(init=False)
    """The ports of each side, the handiest first."""
    lines: tuple[dict[int, Port], ...] = field(init=False)
    """The ports of each side by the column or row that they lie on."""

    def __post_init__(self) -> None:
        self.width, self.height = self.block.width, self.block.height
        self.sides, self.lines = ([], [], [], []), ({}, {}, {}, {})
        for port in self.ports:
            self.sides[port.side].append(port)
            self.lines[port.side][port.y if port.side % 2 else port.x] = port
