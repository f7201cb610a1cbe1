"""Sets of a map's squares as the bits of one integer, with the ways to shape them."""

from collections.abc import Iterable, Iterator
from functools import cache

from roomwright.generate.dice import Dice
from roomwright.generate.map import Map
from roomwright.grid import XY, Box
from roomwright.grid.bits import broad, reached

TO_MASK = bytes.maketrans(b"01", b"\x00\xff")
_BYTES_A_ROLL = 6


@cache
def _to_digits(codes: bytes) -> bytes:
    return bytes(ord("1" if code in codes else "0") for code in range(256))


class Plane:
    """A square's bit is its index in the map's layers, so a blank column parts the rows."""

    def __init__(self, map: Map, dice: Dice) -> None:
        self.stride, self.size, self.dice = map.stride, len(map.blank), dice
        self.steps = (-map.stride, 1, map.stride, -1)
        self.all = self._repeated((1 << map.width) - 1, 1)
        self.inner = self.shrunk(self.all)
        """All but the edge of the sheet, where there must be space for a wall."""
        even_columns = self._repeated(int("01" * map.stride, 2) & (1 << map.width) - 1, 1)
        even_rows = self._repeated((1 << map.width) - 1, 2)
        self.stripes = tuple(
            (even & self.all, ~even & self.all) for even in (even_columns, even_rows)
        )
        """Every other column and the rest, and then the same of the rows."""
        rolls = range(2 * self.size // (8 * _BYTES_A_ROLL) + 1)
        most, roll = 1 << 8 * _BYTES_A_ROLL, dice.roll
        self._luck = int.from_bytes(
            b"".join([int(roll() * most).to_bytes(_BYTES_A_ROLL) for _ in rolls])
        )

    def _repeated(self, row: int, every: int) -> int:
        """The first row, copied down the plane once in so many rows."""
        step = every * self.stride
        while step < self.size:
            row |= row << step
            step *= 2
        return row & (1 << self.size) - 1

    def read(self, layer: bytes | bytearray, codes: bytes) -> int:
        """The squares on which a layer has one of these bytes."""
        return int(layer.translate(_to_digits(codes))[::-1], 2)

    def write(self, layer: bytearray, bits: int, code: int) -> None:
        if bits:
            mask = int.from_bytes(f"{bits:b}".encode().translate(TO_MASK))
            old, new = int.from_bytes(layer, "little"), int.from_bytes(bytes([code]) * self.size)
            layer[:] = (old ^ (old ^ new) & mask).to_bytes(self.size, "little")

    def text(self, bits: int) -> bytes:
        """A layer of 0s and 1s, in which one square can be looked up at no cost."""
        return f"{bits:0{self.size}b}".encode()[::-1]

    def of(self, squares: Iterable[XY]) -> int:
        width, height = self.stride - 1, self.size // self.stride
        return self.at(
            [y * self.stride + x for x, y in squares if 0 <= x < width and 0 <= y < height]
        )

    def at(self, indexes: Iterable[int]) -> int:
        packed = bytearray(self.size // 8 + 1)
        for index in indexes:
            packed[index >> 3] |= 1 << (index & 7)
        return int.from_bytes(packed, "little")

    def of_boxes(self, boxes: Iterable[Box]) -> int:
        layer, stride = bytearray(self.size), self.stride
        for left, top, right, bottom in boxes:
            left, right = max(left, 0), min(right, stride - 2)
            row = b"\1" * (right - left + 1)
            last = min((bottom + 1) * stride, self.size)
            for start in range(max(top, 0) * stride + left, last, stride):
                layer[start : start + len(row)] = row
        return self.read(layer, b"\1")

    def squares(self, bits: int) -> Iterator[XY]:
        # The digits run from the last square to the first.
        text = f"{bits:b}"
        last, at = len(text) - 1, text.rfind("1")
        while at >= 0:
            yield (last - at) % self.stride, (last - at) // self.stride
            at = text.rfind("1", 0, at)

    def moved(self, bits: int, side: int) -> int:
        step = self.steps[side]
        return (bits << step if step > 0 else bits >> -step) & self.all

    def spread(self, bits: int) -> int:
        """The squares and their four neighbours."""
        return (bits | bits << 1 | bits >> 1 | bits << self.stride | bits >> self.stride) & self.all

    def grown(self, bits: int) -> int:
        """The squares and their eight neighbours."""
        bits |= bits << 1 | bits >> 1
        return (bits | bits << self.stride | bits >> self.stride) & self.all

    def shrunk(self, bits: int) -> int:
        """The squares that have all eight neighbours in the set."""
        bits &= bits << 1 & bits >> 1
        return bits & bits << self.stride & bits >> self.stride

    def broad(self, bits: int) -> int:
        return broad(bits, self.stride)

    def smoothed(self, bits: int) -> int:
        """The squares that have five or more of the nine round them in the set."""
        stride = self.stride
        ones, twos = _sum(bits << 1, bits, bits >> 1)
        one, two = _sum(ones << stride, ones, ones >> stride)
        other_two, four = _sum(twos << stride, twos, twos >> stride)
        return (four & (one | two | other_two) | one & two & other_two) & self.all

    def in_one_run(self, bits: int) -> int:
        """The squares whose eight neighbours, taken in a ring, hold one unbroken run of the set.

        To add such a square to the set, or to take it away, joins nothing and parts nothing.
        """
        stride = self.stride
        # Going round clockwise, a run begins at most once on each side of the ring.
        across, down = bits ^ bits << 1, bits ^ bits << stride
        eastward, southward = across & bits, down & bits
        westward, northward = across ^ eastward, down ^ southward
        north = (eastward | eastward >> 1) << stride
        east = (southward | southward >> stride) >> 1
        south = (westward | westward >> 1) >> stride
        west = (northward | northward >> stride) << 1
        odd = north ^ east ^ south ^ west
        return odd ^ odd & (north & east | south & west)

    def reached(self, start: int, within: int) -> int:
        return reached(start, within, self.stride)

    def pieces(self, bits: int) -> Iterator[int]:
        while bits:
            yield (piece := self.reached(bits & -bits, bits))
            bits ^= piece

    def largest_piece(self, bits: int) -> int:
        largest = 0
        while bits.bit_count() > largest.bit_count():
            bits ^= (piece := self.reached(bits & -bits, bits))
            largest = max(largest, piece, key=int.bit_count)
        return largest

    def specks(self, rarity: int = 1) -> int:
        """Squares at random: one in two, one in four, one in eight and so on."""
        bits = self.all
        for _ in range(rarity):
            bits &= self._luck >> self.dice.between(0, self.size)
        return bits

    def blots(self) -> int:
        """Patches some four squares across, which cover about a third of the plane."""
        return self.spread(self.grown(self.specks(6)) | self.specks(6))

    def warped(self, bits: int) -> int:
        """The set pushed a square this way here and that way there, as in rippled glass."""
        for side in range(4):
            bits ^= (bits ^ self.moved(bits, side)) & self.blots()
        return bits


def _sum(a: int, b: int, c: int) -> tuple[int, int]:
    """Square by square, the ones and the twos of the sum of three sets."""
    either = a ^ b
    return either ^ c, a & b | either & c
