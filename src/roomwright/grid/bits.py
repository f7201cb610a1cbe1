"""Sets of squares as the bits of one integer, so that a whole set takes a step at once."""

from collections.abc import Iterator, Sequence

from roomwright.grid.squares import XY, Box

# Blank columns after each row, so that a set can grow by this much and not wrap round.
_GUTTER = 4


def reached(start: int, within: int, stride: int) -> int:
    """The squares of `within` that can be walked to from `start`. A blank column parts the rows."""
    before, start = 0, start & within
    while start != before:
        before = start
        # The carry of an addition runs along a whole row at once.
        start |= within & ~(within + start)
        start = within & (start | start >> 1 | start << stride | start >> stride)
    return start


def is_one_piece(bits: int, stride: int) -> bool:
    return reached(bits & -bits, bits, stride) == bits


def broad(bits: int, stride: int) -> int:
    """The set without any part that is only one square wide."""
    bits &= bits >> 1
    bits &= bits >> stride
    bits |= bits << 1
    return bits | bits << stride


class BitGrid:
    """The squares of a box, row after row.

    >>> grid = BitGrid(Box(0, 0, 4, 4))
    >>> [wave.bit_count() for wave in grid.waves(grid.bit((0, 0)), grid.of(Box(0, 0, 2, 1)))]
    [1, 2, 2, 1]
    """

    def __init__(self, box: Box) -> None:
        self.box = box
        self._row_bytes = (box.width + _GUTTER + 7) // 8
        self.stride = 8 * self._row_bytes
        self._origin = -box.top * self.stride - box.left
        self._columns: dict[int, int] = {}
        self.all = self.of(box)

    def index(self, square: XY) -> int:
        return self._origin + square[1] * self.stride + square[0]

    def bit(self, square: XY) -> int:
        """The set of one square, which is empty if the square is off the grid."""
        return 1 << self.index(square) if self.box.holds(square) else 0

    def of(self, box: Box) -> int:
        """The set of the squares of a box, as far as they are on the grid."""
        own = self.box
        left, top = max(box.left, own.left), max(box.top, own.top)
        width = min(box.right, own.right) - left + 1
        height = min(box.bottom, own.bottom) - top + 1
        if width <= 0 or height <= 0:
            return 0
        if height not in self._columns:
            row = b"\1".ljust(self._row_bytes, b"\0")
            self._columns[height] = int.from_bytes(row * height, "little")
        column = self._columns[height]
        return (column << width) - column << self.index((left, top))

    def of_rows(self, rows: Sequence[int]) -> int:
        """The set that rows of bits hold, where `rows[y] >> x & 1` stands for a square."""
        box, size = self.box, self._row_bytes
        within = (1 << box.width) - 1
        shown = rows[max(box.top, 0) : box.bottom + 1]
        if box.left < 0:
            cut = [(row << -box.left & within).to_bytes(size, "little") for row in shown]
        else:
            cut = [(row >> box.left & within).to_bytes(size, "little") for row in shown]
        return int.from_bytes(b"".join(cut), "little") << max(-box.top, 0) * self.stride

    def squares(self, bits: int) -> Iterator[XY]:
        """The squares of a set, from the last to the first."""
        while bits:
            index = bits.bit_length() - 1
            bits ^= 1 << index
            y, x = divmod(index, self.stride)
            yield self.box.left + x, self.box.top + y

    def moved(self, bits: int, dx: int, dy: int) -> int:
        """The set shifted. The caller sees to it that no square leaves its row."""
        by = dy * self.stride + dx
        return bits << by if by > 0 else bits >> -by

    def grown(self, bits: int, before: int = 1, after: int = 1) -> int:
        """The set widened to the west and north by `before`, and to the east and south by
        `after`."""
        for step in (1, self.stride):
            narrow = bits
            for by in range(1, before + 1):
                bits |= narrow >> by * step
            for by in range(1, after + 1):
                bits |= narrow << by * step
        return bits & self.all

    def corners_of(self, bits: int, width: int, height: int) -> int:
        """The top left squares of all the boxes of this size that lie wholly in the set."""
        for length, step in ((width, 1), (height, self.stride)):
            covered = 1
            while covered < length:
                by = min(covered, length - covered)
                bits &= bits >> by * step
                covered += by
        return bits

    def waves(self, start: int, within: int) -> Iterator[int]:
        """A flood fill: the squares 0, 1, 2 and more steps from `start`."""
        stride, wave = self.stride, start & within
        while wave:
            yield wave
            within ^= wave
            wave = within & (wave << 1 | wave >> 1 | wave << stride | wave >> stride)
