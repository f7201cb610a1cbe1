"""The layers of a floor while it is painted: flat bytes, a byte a square."""

from roomwright.errors import CannotGrow
from roomwright.grid import Box
from roomwright.sheet import Tile
from roomwright.sheet.tiles import DIGITS, FLOOR, PIT, ROCK, TILE_NAMES, WALL, WATER

_SPARE_CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
_IS_ROCK = bytes(byte == ord(ROCK) for byte in range(256))
DIGIT_BYTES = DIGITS.encode()
LEVEL_BYTES = b" " + DIGIT_BYTES[1:]
"""Level 0 is left blank, so that a sheet's heights read as a map of what is raised."""


class Canvas:
    """Squares are given as on the site; `frame` is the part of the site that becomes the floor."""

    def __init__(self, frame: Box) -> None:
        self.frame = frame
        # Each row ends in a line break, which parts the rows and keeps walls from wrapping round.
        self.stride = frame.width + 1
        self.origin = -frame.top * self.stride - frame.left
        self.blank = (b" " * frame.width + b"\n") * frame.height
        self.squares = bytearray(self.blank)
        self.heights = bytearray(self.blank)
        self.ceilings = bytearray(self.blank)
        self.pinned = bytearray(self.blank)
        self.legend: dict[str, Tile] = {}
        self._codes = {char: ord(char) for char in TILE_NAMES}

    def at(self, x: int, y: int) -> int:
        return self.origin + y * self.stride + x

    def dig(self, x: int, y: int, level: int) -> None:
        index = self.origin + y * self.stride + x
        self.squares[index] = ord(FLOOR)
        self.heights[index] = LEVEL_BYTES[level]
        self.pinned[index] = ord(ROCK)

    def codes_for(self, legend: dict[str, Tile]) -> dict[str, int]:
        """A byte for each character of a drawing. Characters that clash get others."""
        codes = {char: ord(char) for char in TILE_NAMES}
        for char, tile in legend.items():
            same = (c for c, known in self.legend.items() if known == tile)
            free = (
                c
                for c in (char, *_SPARE_CHARACTERS, *map(chr, range(0x100, 0x180)))
                if c not in self._codes
            )
            chosen = char if self.legend.get(char) == tile else next(same, None) or next(free)
            if chosen not in self._codes:
                if len(self.legend) == 128:
                    raise CannotGrow("The drawn rooms have over 128 tiles of their own. Use fewer.")
                self._codes[chosen] = 128 + len(self.legend)
                self.legend[chosen] = tile
            codes[char] = self._codes[chosen]
        return codes

    def build_walls(self) -> None:
        """Turn to wall all rock that touches an open square or a pit, in a few big-number sums."""
        hollow = bytearray(256)
        for char in (FLOOR, WATER, PIT, *(c for c, tile in self.legend.items() if tile.open)):
            hollow[self._codes[char]] = 1
        near = int.from_bytes(self.squares.translate(hollow))
        near |= near << 8 | near >> 8
        near |= near << 8 * self.stride | near >> 8 * self.stride
        walls = near & int.from_bytes(self.squares.translate(_IS_ROCK))
        total = int.from_bytes(self.squares) + walls * (ord(WALL) - ord(ROCK))
        self.squares[:] = total.to_bytes(len(self.squares))

    def rows(self, layer: bytearray) -> list[str]:
        """A layer as the sheet holds it: nothing at all if it is blank."""
        if layer == self.blank:
            return []
        text = layer[:-1].decode("latin-1")
        if layer is self.squares and self.legend:
            text = text.translate({self._codes[char]: char for char in self.legend})
        return text.split("\n")
