"""The rooms of a sheet while they are being found: who owns each square so far."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from roomwright.rooms.finder.ground import Box, Ground
from roomwright.sheet import Note


class KindNote(NamedTuple):
    """A note that names a kind."""

    square: int
    kind: str
    firm: bool
    note: Note


@dataclass(eq=False, slots=True)
class Shape:
    """Squares that will be one room, or part of one."""

    box: Box
    squares: set[int] = field(default_factory=set)
    notes: list[KindNote] = field(default_factory=list)

    @property
    def is_full(self) -> bool:
        """Whether it fills its box, so that nothing else can lie within it."""
        return len(self.squares) == self.box.area


class Shapes:
    """Shapes that do not overlap. Each knows the kind notes on its squares."""

    def __init__(self, ground: Ground, notes: Iterable[KindNote]) -> None:
        self.ground = ground
        self.owner: dict[int, Shape] = {}
        self._all: dict[Shape, None] = {}
        self._notes: dict[int, list[KindNote]] = {}
        for note in notes:
            self._notes.setdefault(note.square, []).append(note)
        self._noted = set(self._notes)

    def __iter__(self) -> Iterator[Shape]:
        """The shapes there are now, less any that goes before its turn comes."""
        return (shape for shape in list(self._all) if shape in self._all)

    def start(self, squares: set[int]) -> Shape:
        """Make a shape of squares that have no owner."""
        shape = Shape(self.ground.box(squares))
        self._all[shape] = None
        self._own(shape, squares)
        return shape

    def give(self, shape: Shape, squares: Iterable[int]) -> None:
        """Add to a shape those of the squares that have no owner."""
        if free := {square for square in squares if square not in self.owner}:
            shape.box = shape.box.joined(self.ground.box(free))
            self._own(shape, free)

    def merge(self, shapes: Iterable[Shape]) -> Shape:
        """Make several shapes one. The largest stays, so that no square moves often."""
        *others, largest = sorted(shapes, key=lambda shape: len(shape.squares))
        for other in others:
            del self._all[other]
            largest.box = largest.box.joined(other.box)
            self._own(largest, other.squares)
        return largest

    def drop(self, shape: Shape) -> None:
        """Leave a shape's squares with no owner."""
        del self._all[shape]
        for square in shape.squares:
            del self.owner[square]

    def owners(self, squares: Iterable[int]) -> list[Shape]:
        """The shapes that own any of these squares."""
        owner = self.owner
        return list({owner[square]: None for square in squares if square in owner})

    def free(self, squares: set[int]) -> set[int]:
        """Those of the squares that have no owner."""
        return squares.difference(self.owner)

    def _own(self, shape: Shape, squares: set[int]) -> None:
        shape.squares |= squares
        self.owner.update(dict.fromkeys(squares, shape))
        for square in self._noted & squares:
            shape.notes += self._notes[square]


def deciding(notes: list[KindNote]) -> list[KindNote]:
    """In reading order, the notes that count: "Lab coats hang here" gives way to "VAT."."""
    return sorted([note for note in notes if note.firm] or notes, key=lambda note: note.square)
