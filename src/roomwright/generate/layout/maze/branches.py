"""The false ways of a maze: branches that end blind, or come back to their own corridor."""

from collections import Counter, defaultdict
from itertools import pairwise

from roomwright.generate.dice import Dice
from roomwright.generate.layout.maze.courses import Courses
from roomwright.generate.layout.maze.lattice import Lattice
from roomwright.generate.layout.site import MOST_CLIMB_AT_THE_ENDS, Passage
from roomwright.generate.plan import OPEN
from roomwright.grid import XY, Box

_CELLS_TO_A_BRANCH = (8, 30)
_ROUNDS_OF_BRAIDING = 5


def branch_out(
    lattice: Lattice, courses: Courses, blind_share: float, may_braid: bool, dice: Dice
) -> None:
    """Fill the rock that is left, and leave only a share of the branches blind."""
    thicket = _Thicket(lattice, courses, dice)
    thicket.grow()
    if blind_share < 1:
        spared = {tip for tip in thicket.tips() if dice.roll() < blind_share}
        thicket.braid(spared, may_braid)
        # What was cut back may do better from another side.
        for _ in range(_ROUNDS_OF_BRAIDING * may_braid):
            thicket.grow()
            thicket.braid(spared, may_braid)
    branches: defaultdict[Passage, list[Box]] = defaultdict(list)
    for cell, other in (*thicket.parents.items(), *thicket.rejoined.items()):
        box = lattice.box(cell, other)
        branches[thicket.owners[cell]].append(box)
        lattice.site.take(*box)
    for passage, boxes in branches.items():
        passage.branches = tuple(boxes)


def _forks_of(passage: Passage, cells: list[XY]) -> list[XY]:
    """The cells that a branch may leave from.

    They are all on one side of the gate, at whichever end it is hung, so no branch goes round it.
    """
    if passage.gate.is_secret or abs(passage.climb) > MOST_CLIMB_AT_THE_ENDS:
        return []
    if passage.gate == OPEN:
        return cells
    track = [square for square, _ in passage.track()]
    rows = [doorway[0] for doorway in map(passage.doorway, (True, False)) if doorway]
    doors = [at for at, square in enumerate(track) if any(row.holds(square) for row in rows)]
    reach = max(passage.span)
    between = set(track[doors[0] + reach + 1 : max(doors[-1] - reach, 0)])
    return [cell for cell in cells if cell in between]


class _Thicket:
    """The branches of all the corridors, while they grow."""

    def __init__(self, lattice: Lattice, courses: Courses, dice: Dice) -> None:
        self.beside, self.free, self.dice = lattice.beside, lattice.free_cells(), dice
        self.owners = {cell: way for way in courses for cell in _forks_of(way, courses[way].cells)}
        """The corridor that each cell belongs to."""
        self.parents: dict[XY, XY] = {}
        """For each cell of a branch, the one that it grew from."""
        self.rejoined: dict[XY, XY] = {}
        """For each end of a branch that is not blind, the cell that it opens on."""
        self._onward = {a: b for course in courses.values() for a, b in pairwise(course.cells)}

    def grow(self) -> None:
        """One long branch at a time, since many that grew at once would all be stubs."""
        dice, buds = self.dice, list(self.owners)
        while buds:
            at = dice.between(0, len(buds) - 1)
            if self.free.isdisjoint(self.beside(buds[at])):
                buds[at] = buds[-1]
                buds.pop()
            else:
                buds += self._branch(buds[at], dice.between(*_CELLS_TO_A_BRANCH))

    def _branch(self, fork: XY, most: int) -> list[XY]:
        trail, grown = [fork], list[XY]()
        while trail and len(grown) < most:
            if onward := [cell for cell in self.beside(trail[-1]) if cell in self.free]:
                cell = self.dice.pick(onward)
                self.free.remove(cell)
                self.parents[cell], self.owners[cell] = trail[-1], self.owners[fork]
                trail.append(cell)
                grown.append(cell)
            else:
                trail.pop()
        return grown

    def _ways_on(self) -> Counter[XY]:
        return Counter([*self.parents.values(), *self.rejoined, *self.rejoined.values()])

    def tips(self) -> list[XY]:
        ways_on = self._ways_on()
        return [cell for cell in self.parents if not ways_on[cell]]

    def _ways_from(self, cell: XY) -> set[XY]:
        links = self.parents, self.rejoined, self._onward
        return {
            other
            for other in self.beside(cell)
            if any(link.get(cell) == other or link.get(other) == cell for link in links)
        }

    def _is_near(self, tip: XY, cell: XY) -> bool:
        """Whether a way between them would lead only round a pillar, which misleads nobody."""
        parent = self.parents[tip]
        return cell == parent or not self._ways_from(parent).isdisjoint(self._ways_from(cell))

    def braid(self, spared: set[XY], may_rejoin: bool) -> None:
        """Lead each blind end back into its own corridor, or else cut it back until it can be."""
        owners, parents, ways_on = self.owners, self.parents, self._ways_on()
        for tip in self.tips():
            while tip in parents and not ways_on[tip] and tip not in spared:
                own = [cell for cell in self.beside(tip) if owners.get(cell) is owners[tip]]
                own = [cell for cell in own if may_rejoin and not self._is_near(tip, cell)]
                if own:
                    self.rejoined[tip] = self.dice.pick(own)
                    ways_on.update((tip, self.rejoined[tip]))
                else:
                    del owners[tip]
                    self.free.add(tip)
                    tip = parents.pop(tip)
                    ways_on[tip] -= 1
