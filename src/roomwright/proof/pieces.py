"""Cutting the ground into pieces: sets of squares that can be walked between.

A run is a stretch of one row that steps join. Runs, and the steps from each down to the next
row, are found for the whole ground at once; Python only has to merge the runs that those steps
join. So the work grows with the number of runs, whatever the shape, and no flood is ever repeated.
"""

from bisect import bisect_right
from collections.abc import Container, Iterator
from itertools import accumulate, compress

from roomwright.proof.ground import Ground
from roomwright.proof.packed import BYTE, marked, unpack

# Tables for `bytes.translate` that keep one bit of each square.
_STARTS, _TOPS, _FEET = (bytes(code >> bit & 1 for code in range(256)) for bit in range(3))


class Pieces:
    """The pieces of `squares`, given those with a step `east` and `south`. All are packed.

    A piece goes by the number of its first run, counted from 1 in reading order.
    """

    def __init__(self, ground: Ground, squares: int, east: int, south: int) -> None:
        row = BYTE * ground.stride
        starts = squares ^ (east << BYTE)
        # Of the steps that join the same two runs side by side, the westmost is enough.
        repeats = south & ((south & east & (east >> row)) << BYTE)
        tops = south ^ repeats
        marks = unpack(starts | tops << 1 | tops << (row + 2), ground.size)
        self._size = ground.size
        self._starts = marked(marks.translate(_STARTS))

        # The nth top of a step and the nth foot belong together, as both are in reading order.
        marks = marks.translate(None, b"\0")
        runs = list(accumulate(marks.translate(_STARTS)))
        uppers, lowers = (compress(runs, marks.translate(end)) for end in (_TOPS, _FEET))
        self._piece = _merged(len(self._starts), zip(uppers, lowers, strict=True))
        self.count = len(set(self._piece)) - 1

    def at(self, spot: int) -> int:
        """The piece of one of the squares."""
        return self._piece[bisect_right(self._starts, spot)]

    def first_spot(self, piece: int) -> int:
        """A piece's first square in reading order."""
        return self._starts[piece - 1]

    def stretches_outside(self, pieces: Container[int]) -> Iterator[tuple[int, int]]:
        """Ranges of spots that cover every other piece, and no square of these."""
        ends = [*self._starts[1:], self._size]
        for start, end, piece in zip(self._starts, ends, self._piece[1:], strict=False):
            if piece not in pieces:
                yield start, end


def _merged(count: int, joins: Iterator[tuple[int, int]]) -> list[int]:
    """For each run, the first run joined to it: union-find, halving paths as it goes."""
    first = list(range(count + 1))
    for upper, lower in joins:
        if first[lower] == lower:
            # The usual case. Joins come from the top down, so this run has met no other yet.
            first[lower] = first[upper]
            continue
        while (above := first[upper]) != upper:
            first[upper] = upper = first[above]
        while (above := first[lower]) != lower:
            first[lower] = lower = first[above]
        if upper < lower:
            first[lower] = upper
        else:
            first[upper] = lower
    for run, above in enumerate(first):
        first[run] = first[above]
    return first
