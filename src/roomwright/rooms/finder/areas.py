"""The rooms of a sheet while they are being found: who owns each square so far."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from roomwright.grid import Box
from roomwright.rooms.finder.flat import FlatSheet
from roomwright.sheet import Note


class KindNote(NamedTuple):
    """A note that names a kind."""

    square: int
    kind: str
    firm: bool
    note: Note


@dataclass(eq=False, slots=True)
class Area:
    """Squares that will be one room, or part of one."""

    box: Box
    squares: set[int] = field(default_factory=set)
    notes: list[KindNote] = field(default_factory=list)

    @property
    def is_full(self) -> bool:
        """Whether it fills its box, so that nothing else can lie within it."""
        return len(self.squares) == self.box.width * self.box.height


class Areas:
    """Areas that do not overlap. Each knows the kind notes on its squares."""

    def __init__(self, flat: FlatSheet, notes: Iterable[KindNote]) -> None:
        self.flat = flat
        self.owner: dict[int, Area] = {}
        self._all: dict[Area, None] = {}
        self._notes: dict[int, list[KindNote]] = {}
        for note in notes:
            self._notes.setdefault(note.square, []).append(note)
        self._noted = set(self._notes)

    def __iter__(self) -> Iterator[Area]:
        """The areas there are now, less any that goes before its turn comes."""
        return (area for area in list(self._all) if area in self._all)

    def start(self, squares: set[int]) -> Area:
        """Make an area of squares that have no owner."""
        area = Area(self.flat.box(squares))
        self._all[area] = None
        self._own(area, squares)
        return area

    def give(self, area: Area, squares: Iterable[int]) -> None:
        """Add to an area those of the squares that have no owner."""
        if free := {square for square in squares if square not in self.owner}:
            area.box = _round(area.box, self.flat.box(free))
            self._own(area, free)

    def merge(self, areas: Iterable[Area]) -> Area:
        """Make several areas one. The largest stays, so that no square moves often."""
        *others, largest = sorted(areas, key=lambda area: len(area.squares))
        for other in others:
            del self._all[other]
            largest.box = _round(largest.box, other.box)
            self._own(largest, other.squares)
        return largest

    def drop(self, area: Area) -> None:
        """Leave an area's squares with no owner."""
        del self._all[area]
        for square in area.squares:
            del self.owner[square]

    def owners(self, squares: Iterable[int]) -> list[Area]:
        """The areas that own any of these squares."""
        owner = self.owner
        return list({owner[square]: None for square in squares if square in owner})

    def free(self, squares: set[int]) -> set[int]:
        """Those of the squares that have no owner."""
        return squares.difference(self.owner)

    def _own(self, area: Area, squares: set[int]) -> None:
        area.squares |= squares
        self.owner.update(dict.fromkeys(squares, area))
        for square in self._noted & squares:
            area.notes += self._notes[square]


def _round(one: Box, other: Box) -> Box:
    return Box.round([*one.corners(), *other.corners()])


def deciding(notes: list[KindNote]) -> list[KindNote]:
    """In reading order, the notes that count: "Lab coats hang here" gives way to "VAT."."""
    return sorted([note for note in notes if note.firm] or notes, key=lambda note: note.square)
