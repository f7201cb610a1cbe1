"""A way into a drawing: one square on its edge, and how good a place that is."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from roomwright.grid import XY, ahead


class Rank(IntEnum):
    """How good a place is for a corridor to meet a drawing, the best first."""

    DRAWN = 0
    """The drawing asks for a way here, by a door, a mark or half a corridor."""
    FORMER = 1
    """A harvested room was entered here on its sheet."""
    PLAIN = 2
    """A plain stretch of wall, a gap in a wall, or the end of an arm of the room."""
    AXIS = 3
    """No plain stretch, but the middle of a side, as the tip of a diamond is."""
    CORNER = 4
    NICHE = 5


class Way(NamedTuple):
    """An open square that a corridor may meet, on one of its sides."""

    square: XY
    side: int
    cut: tuple[XY, ...] = ()
    """The wall between a door or a mark and the outside."""
    rank: Rank = Rank.PLAIN

    @property
    def drawn(self) -> bool:
        return self.rank is Rank.DRAWN

    @property
    def mouth(self) -> XY:
        """The first square outside."""
        return ahead(self.square, self.side, len(self.cut) + 1)


def along(square: XY, side: int, steps: int = 1) -> XY:
    """The next square along a wall on that side: to the east, or to the south."""
    return ahead(square, 2 if side % 2 else 1, steps)


def stretches(ways: Iterable[Way]) -> list[list[Way]]:
    """The ways in rows that lie side by side along one wall, each row from its west or north."""
    known = {(way.square, way.side): way for way in ways}
    rows = []
    for (square, side), way in known.items():
        if (along(square, side, -1), side) not in known:
            row = [way]
            while following := known.get((along(square, side, len(row)), side)):
                row.append(following)
            rows.append(row)
    return rows
