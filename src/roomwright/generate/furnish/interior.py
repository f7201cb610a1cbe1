"""A room's squares as bit boards, measured from the wall that its furniture is turned to."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from roomwright.grid import XY, Box
from roomwright.rooms.template import DAIS
from roomwright.sheet.tiles import FLOOR, PIT, WATER

BARE = "="
"""Ground that is walked on but holds no furniture, such as a bridge."""
SHUT = "!"
"""Ground that is not walked on, such as lava. Furniture takes it for a pit."""


def _bits_of(chars: str) -> bytes:
    return bytes(ord("1" if chr(code) in chars else "0") for code in range(256))


_DRY, _WATER, _RAISED, _BARE, _PIT = map(_bits_of, (FLOOR + DAIS, WATER, DAIS, BARE, PIT + SHUT))


def _column(stride: int, height: int) -> int:
    return ((1 << height * stride) - 1) // ((1 << stride) - 1)


class Interior:
    """Square (x, y) is bit `y * stride + x`. A blank column keeps shifts from wrapping round.

    `rows` hold floor, water, pit, `DAIS`, `BARE` and `SHUT`; anything else is wall. All the squares
    that touch are taken to be within a step of each other's height.
    """

    __slots__ = (
        *("rows", "width", "height", "stride", "all", "dry", "water", "raised", "pit", "walk"),
        *("pillars", "backed", "by_a_wall", "box", "middle"),
    )

    def __init__(self, rows: tuple[bytes, ...]) -> None:
        self.rows, self.width, self.height = rows, len(rows[0]), len(rows)
        self.stride = stride = self.width + 1
        text = b" ".join(rows)[::-1]
        self.all = ((1 << self.width) - 1) * _column(stride, self.height)
        self.dry, self.water, self.raised, self.pit, bare = [
            int(text.translate(table), 2) for table in (_DRY, _WATER, _RAISED, _PIT, _BARE)
        ]
        self.walk = self.dry | self.water | bare
        hollow = self.walk | self.pit
        # A pillar is no wall to stand a shelf against.
        self.pillars = ~hollow & hollow << 1 & hollow >> 1 & hollow << stride & hollow >> stride
        hollow |= self.pillars
        self.backed = (
            *(hollow & ~(hollow << stride), hollow & ~(hollow >> 1)),
            *(hollow & ~(hollow >> stride), hollow & ~(hollow << 1)),
        )
        """By side, the squares that have the wall there."""
        self.by_a_wall = self.backed[0] | self.backed[1] | self.backed[2] | self.backed[3]
        self.box = self._main_box(hollow)
        """What furniture is centred in: the whole room, or the larger arm of an L."""
        left, top, right, bottom = self.box
        self.middle = self.bit(((left + right) // 2, (top + bottom) // 2))

    def _main_box(self, hollow: int) -> Box:
        width, height, whole = self.width, self.height, (1 << self.width) - 1
        first, last = hollow & whole, hollow >> (height - 1) * self.stride
        short = first & last
        if first == last or whole not in (first, last) or not short:
            return Box(0, 0, width - 1, height - 1)
        full = [y for y in range(height) if hollow >> y * self.stride & whole == whole]
        across = Box(0, full[0], width - 1, full[-1])
        down = Box((short & -short).bit_length() - 1, 0, short.bit_length() - 1, height - 1)
        return max(across, down, key=lambda box: min(box.width, box.height))

    def bit(self, square: XY) -> int:
        """The set of one square, which is empty if the square is outside."""
        x, y = square
        return 1 << y * self.stride + x if 0 <= x < self.width and 0 <= y < self.height else 0

    def square(self, bit: int) -> XY:
        y, x = divmod(bit.bit_length() - 1, self.stride)
        return x, y

    def squares(self, bits: int) -> Iterator[XY]:
        while bits:
            yield self.square(bit := bits & -bits)
            bits ^= bit

    def moved(self, bits: int, side: int) -> int:
        """The squares one step toward a side. Some may be outside the room."""
        step = 1 if side & 1 else self.stride
        return bits << step if side in (1, 2) else bits >> step

    def beside(self, bits: int) -> int:
        """The squares one step from any of these."""
        return bits << 1 | bits >> 1 | bits << self.stride | bits >> self.stride

    def within_two(self, bits: int) -> int:
        """The squares one or two steps from any of these."""
        stride = self.stride
        bits = (bits << 1 | bits >> 1 | bits << stride | bits >> stride) & self.all
        return bits | bits << 1 | bits >> 1 | bits << stride | bits >> stride

    def nearest(self, start: int, among: int) -> int:
        """Those of `among` that are nearest to `start`, as the crow flies."""
        stride = self.stride
        while among and start and not start & among:
            start |= (start << 1 | start >> 1 | start << stride | start >> stride) & self.all
        return start & among or among

    def spare(self, walk: int) -> int:
        """The squares of `walk` that can be blocked, any one of them, with no way cut.

        Such a square's open neighbours are joined to each other round it.
        """
        stride = self.stride
        north, east, south, west = walk << stride, walk >> 1, walk >> stride, walk << 1
        # Going round clockwise, an open neighbour ends a run unless it is joined to the next.
        a, b = north & ~(north >> 1 & east), east & ~(south >> 1 & south)
        c, d = south & ~(south << 1 & west), west & ~(north << 1 & north)
        return walk & (north | east | south | west) & ~(a & b | c & d | (a | b) & (c | d))

    def facing_from_wall(self, bit: int) -> str | None:
        """The facing of a thing on this square, if it can have its back to a wall."""
        if not bit & self.by_a_wall:
            return None
        north, east, south, _ = self.backed
        return (
            "south" if bit & north else "west" if bit & east else "north" if bit & south else "east"
        )


def any_of(bits: int, luck: float) -> int:
    """One square of a set, by a roll from 0 to 1. None of an empty one."""
    for _ in range(int(luck * bits.bit_count())):
        bits &= bits - 1
    return bits & -bits


class Lines(NamedTuple):
    """The rows of a room as seen from its head: the wall that has the altar or the throne."""

    ranks: tuple[int, ...]
    """Across the room, from the head to the foot."""
    files: tuple[int, ...]
    """From head to foot, beginning on one side."""
    axis: int
    """The middle file, or the middle two."""


@lru_cache(maxsize=4096)
def lines_of(width: int, height: int, box: Box, head: int) -> Lines:
    stride = width + 1
    row, column = (1 << width) - 1, _column(stride, height)
    rows = [row << y * stride for y in range(box.top, box.bottom + 1)]
    columns = [column << x for x in range(box.left, box.right + 1)]
    ranks, files = (columns, rows) if head & 1 else (rows, columns)
    axis = files[(len(files) - 1) // 2] | files[len(files) // 2]
    return Lines(tuple(ranks[::-1] if head in (1, 2) else ranks), tuple(files), axis)
