"""A room that a person made."""

from dataclasses import dataclass, field
from typing import NamedTuple

from roomwright.rooms.settings import NO_SETTINGS, Settings
from roomwright.sheet import Note, Square, Thing, Tile
from roomwright.sheet.parts import Fields


class WayIn(NamedTuple):
    """A square on a room's edge, and the side of it on which one may walk in."""

    x: int
    y: int
    side: int


@dataclass(frozen=True, eq=False, repr=False)
class DrawnRoom:
    """A room cut to its box, ready to be stored or laid. `roomwright.room` makes one.

    All rows are of one length, and heights count from the room's lowest square.
    """

    name: str
    squares: tuple[str, ...]
    heights: tuple[str, ...] = ()
    ceilings: tuple[str, ...] = ()
    things: tuple[Thing, ...] = ()
    notes: tuple[Note, ...] = ()
    legend: dict[str, Tile] = field(default_factory=dict)
    kind: str | None = None
    doorways: tuple[Square, ...] = ()
    """Squares marked as ways in, though no door stands on them. It is entered nowhere else."""
    skin: Fields | None = None
    """The tile layers of the editor it came from, carried along for the export."""
    notices: tuple[str, ...] = ()
    """What was changed on the way in, and what will stay shut, in sentences for its author."""
    settings: Settings = NO_SETTINGS
    stairs: tuple[Thing, ...] = ()
    """The entrance or exit that was drawn in it, for when the room takes that role. Otherwise a
    prop stands on that square, or nothing does."""
    former_ways: tuple[WayIn, ...] = ()
    """Where a harvested room was entered on its sheet. These ways are used before any other."""

    def __repr__(self) -> str:
        return f"<DrawnRoom {self.name!r}, {self.width} by {self.height}>"

    @property
    def width(self) -> int:
        """The width of its box."""
        return len(self.squares[0])

    @property
    def height(self) -> int:
        """The height of its box."""
        return len(self.squares)
