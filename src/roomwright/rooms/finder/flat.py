"""A sheet laid out flat for the finder: a square is one number, and a step is a sum."""

from collections.abc import Collection, Iterable, Iterator
from itertools import compress

from roomwright.grid import Box
from roomwright.sheet import Sheet
from roomwright.sheet.tiles import DOOR_TYPES, PIT, ROCK

# The furthest that any rule looks from a square, so that no look wraps round to another row.
MARGIN = 3


class FlatSheet:
    """The squares of a sheet, with a margin of rock round them."""

    def __init__(self, sheet: Sheet) -> None:
        self.stride = stride = sheet.width + 2 * MARGIN
        self.sides = (-stride, 1, stride, -1)
        self.around = (*self.sides, -stride - 1, -stride + 1, stride - 1, stride + 1)
        self.tiles = self._flat(sheet.squares, sheet.height)
        self.levels = self._flat(sheet.heights, sheet.height).replace(" ", "0").lower()
        self.floor = self._where(sheet.open_tiles)
        """The open squares that no door stands on."""
        self.pits = self._where({PIT})
        self.doors = self.floor & {self.at(t.x, t.y) for t in sheet.things if t.type in DOOR_TYPES}
        self.floor -= self.doors

    def _flat(self, rows: list[str], height: int) -> str:
        width, edge = self.stride - 2 * MARGIN, ROCK * MARGIN
        drawn = "".join(edge + row[:width].ljust(width) + edge for row in rows[:height])
        return (edge * self.stride + drawn).ljust((height + 2 * MARGIN) * self.stride)

    def _where(self, chars: Collection[str]) -> set[int]:
        return set(compress(range(len(self.tiles)), map(chars.__contains__, self.tiles)))

    def at(self, x: int, y: int) -> int:
        """The number of a square of the sheet."""
        return (y + MARGIN) * self.stride + x + MARGIN

    def places(self, squares: Iterable[int]) -> frozenset[tuple[int, int]]:
        """The squares as the sheet's (x, y)."""
        stride = self.stride
        return frozenset((p % stride - MARGIN, p // stride - MARGIN) for p in squares)

    def box(self, squares: Collection[int]) -> Box:
        """The box round some squares, in the sheet's columns and rows."""
        stride = self.stride
        columns = {p % stride - MARGIN for p in squares}
        top, bottom = min(squares) // stride - MARGIN, max(squares) // stride - MARGIN
        return Box(min(columns), top, max(columns), bottom)

    def in_box(self, square: int, box: Box) -> bool:
        """Whether a square lies in a box."""
        y, x = divmod(square, self.stride)
        return box.left <= x - MARGIN <= box.right and box.top <= y - MARGIN <= box.bottom

    def rim(self, squares: set[int], corners: bool = False) -> set[int]:
        """The squares that lie next to these."""
        steps = self.around if corners else self.sides
        return {near for p in squares for step in steps if (near := p + step) not in squares}

    def enclosed(self, fence: Iterable[int], corners: bool = False) -> list[int]:
        """The squares that cannot reach the margin without crossing a fence."""
        # Most of a sheet is outside, so it is wiped a run at a time and never looked at singly.
        left = bytearray(b"\1") * len(self.tiles)
        for square in fence:
            left[square] = 0
        stride, reach, seeds = self.stride, int(corners), [0]
        while seeds:
            seed = seeds.pop()
            if left[seed]:
                row = seed - seed % stride
                start = max(left.rfind(0, row, seed) + 1, row)
                stop = end if (end := left.find(0, seed, row + stride)) >= 0 else row + stride
                left[start:stop] = bytes(stop - start)
                for step in (-stride, stride):
                    at, end = max(start + step - reach, 0), max(stop + step + reach, 0)
                    while (at := left.find(1, at, end)) >= 0:
                        seeds.append(at)
                        if (at := left.find(0, at, end)) < 0:
                            break
        return list(compress(range(len(left)), left))

    def patches(self, squares: Iterable[int], corners: bool = False) -> Iterator[set[int]]:
        """The connected parts of some squares, in reading order."""
        steps = self.around if corners else self.sides
        left = set(squares)
        for first in sorted(left):
            if first in left:
                left.remove(first)
                patch = [first]
                for square in patch:
                    for step in steps:
                        if (near := square + step) in left:
                            left.remove(near)
                            patch.append(near)
                yield set(patch)
