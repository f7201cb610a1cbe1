"""Ports: the places on a room's block where a layout may bring a corridor."""

from dataclasses import dataclass

from roomwright.grid import XY

MOST_CORRIDOR_WIDTH = 3


@dataclass(frozen=True, slots=True)
class Port:
    """A square on the edge of a block. The corridor begins one step further, on `side`."""

    x: int
    y: int
    side: int
    level: int = 0
    spur: tuple[XY, ...] = ()
    """The bit of corridor that leads to it inside the block. It is dug only if the port is used."""
    has_door: bool = False
    span: tuple[int, int] = (0, 0)
    """How many more squares of the wall open with it: to the west or north, and east or south."""
    is_wanted: bool = False
    """Whether the drawing has a way here, or had on its sheet. Such ports are used first."""
    in_wall: bool = False
    """Whether the room's own wall lies outside its block, so that a passage begins in that wall."""

    @property
    def line(self) -> int:
        """The column or row that it lies on."""
        return self.y if self.side % 2 else self.x


def span_of(corridor_width: int) -> tuple[int, int]:
    """How far a corridor reaches on either hand of its centre line."""
    return (corridor_width - 1) // 2, corridor_width // 2
