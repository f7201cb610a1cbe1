"""A sheet of a floor while it is painted and furnished. All its squares count as on the sheet."""

import codecs
from array import array
from dataclasses import dataclass
from functools import cached_property

from roomwright.errors import CannotGrow
from roomwright.generate.choose.choice import Choice
from roomwright.generate.layout.site import Site
from roomwright.grid import XY, Box
from roomwright.rooms.passages import owners_of
from roomwright.rooms.ports import Port
from roomwright.rooms.template import Shape
from roomwright.sheet import Note, Room, Square, Thing, Tile
from roomwright.sheet.parts import Fields
from roomwright.sheet.tiles import DIGITS, FLOOR, PIT, ROCK, TILE_NAMES, WALL, WATER

GENERATOR = "generator"
MOST_TILES = 128
"""Of its own. Each has a byte above those of plain text."""
_SPARE_CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789" + "".join(
    map(chr, range(0x100, 0x180))
)
_PLAIN_CODES = {char: ord(char) for char in TILE_NAMES}
_PLAIN = "".join(map(chr, range(128)))
_IS_ROCK = bytes(byte == ord(ROCK) for byte in range(256))
DIGIT_BYTES = DIGITS.encode()
LEVEL_BYTES = b" " + DIGIT_BYTES[1:]
"""Level 0 is left blank, so that a sheet's heights read as a map of what is raised."""


@dataclass(slots=True, eq=False, repr=False)
class MapRoom:
    """A room where it lies. The rooms of one pinned part share their choice, `x` and `y`."""

    listed: Room
    """As the floor will list it."""
    choice: Choice
    x: int
    y: int
    """Where the squares of its template count from."""
    ways: list[Port]
    """The ports of its template that corridors come to, its way in first."""
    progress: float
    """From 0 at the entrance to 1 at the far end of the floor."""
    is_home: bool = False
    """Whether it is to hold stairs, a key, a switch or a lift."""
    eroded: Shape | None = None
    """The squares of a chamber, in place of its template's."""

    @property
    def shape(self) -> Shape | None:
        """Only a generated room has one."""
        return self.eroded or self.choice.template.shape

    @property
    def middle(self) -> XY:
        listed = self.listed
        return listed.x + listed.width // 2, listed.y + listed.height // 2

    def spots(self) -> list[XY]:
        """Its squares that were empty when it was laid, the most central first."""
        template, x, y = self.choice.template, self.x, self.y
        if template.pin:
            own = {(sx - x, sy - y) for sx, sy in self.listed.squares()}
            left, top = self.listed.x - x, self.listed.y - y
            box = Box(left, top, left + self.listed.width - 1, top + self.listed.height - 1)
            ground = template.pin.ground
            squares = own.intersection(template.spots) or (own & ground.free) - set(template.sealed)
            return [(x + dx, y + dy) for dx, dy in ground.spots(squares, box)]
        return [(x + dx, y + dy) for dx, dy in template.spots]


class Map:
    """Flat layers, a byte a square, and the things that stand on them."""

    def __init__(self, site: Site, frame: Box) -> None:
        self.site = site
        self.width, self.height = frame.width, frame.height
        self.shift = -frame.left, -frame.top
        """What to add to a square of the site."""
        # Each row ends in a line break, which parts the rows and keeps walls from wrapping round.
        self.stride = frame.width + 1
        self.blank = (b" " * frame.width + b"\n") * frame.height
        self.squares = bytearray(self.blank)
        self.heights = bytearray(self.blank)
        self.ceilings = bytearray(self.blank)
        self.pinned = bytearray(self.blank)
        self.legend: dict[str, Tile] = {}
        self._codes = dict(_PLAIN_CODES)
        self.rooms: list[MapRoom] = []
        self.things: list[Thing] = []
        self.notes: list[Note] = []
        self.sealed: list[Square] = []
        self.extra: Fields = {}
        self.offset: XY = (0, 0)
        """How far a pinned drawing has moved."""
        self.cuts: list[XY] = []
        """The squares dug through or round a pinned drawing, as they count on its own sheet."""
        self.feature: str | None = None
        """The lake, river, channel or chasm that crosses it."""
        self.feature_bits = 0
        """Its squares, each as the bit of its index in the layers."""
        self.has_terrain = False
        """Whether terrain may have changed the squares of its generated rooms."""
        self.has_blind_ends = False
        """Whether it is a maze with false ways that end blind."""
        self.keep_clear: set[XY] = set()
        """Squares that hold something, or that must stay empty and as they are."""

    def at(self, x: int, y: int) -> int:
        """The index of a square in the layers."""
        return y * self.stride + x

    @cached_property
    def owners(self) -> "array[int]":
        """For each square, one more than the position of its room in `rooms`, or else 0."""
        return owners_of([room.listed for room in self.rooms], self.stride, len(self.blank))

    @cached_property
    def has_drawings(self) -> bool:
        return any(room.choice.template.drawing for room in self.rooms)

    def forget_owners(self) -> None:
        """To be called when a room has changed its shape."""
        self.__dict__.pop("owners", None)

    def put(
        self,
        type: str,
        square: XY,
        name: str | None = None,
        solid: bool = False,
        cost: int | None = None,
    ) -> Thing:
        x, y = square
        thing = Thing(type, x, y, name, None, solid or None, cost, None, None, None, GENERATOR, {})
        self.things.append(thing)
        self.keep_clear.add(square)
        return thing

    def dig(self, x: int, y: int, level: int) -> None:
        index = y * self.stride + x
        self.squares[index] = ord(FLOOR)
        self.heights[index] = LEVEL_BYTES[level]
        self.pinned[index] = ord(ROCK)

    def is_open(self, x: int, y: int) -> bool:
        """Whether a square can be stood on, things aside."""
        if not (0 <= x < self.width and 0 <= y < self.height):
            return False
        code = self.squares[y * self.stride + x]
        if code < 128:
            return chr(code) in (FLOOR, WATER)
        return bool(list(self.legend.values())[code - 128].open)

    def codes_for(self, legend: dict[str, Tile]) -> dict[str, int]:
        """A byte for each character of a drawing. Characters that clash get others."""
        return _PLAIN_CODES | {char: self.code_for(char, tile) for char, tile in legend.items()}

    def code_for(self, char: str, tile: Tile) -> int:
        """The byte of a tile, which is given the next one if it is new here."""
        if self.legend.get(char) != tile:
            same = (known for known in self.legend if self.legend[known] == tile)
            free = (c for c in (char, *_SPARE_CHARACTERS) if c not in self._codes)
            char = next(same, None) or next(free)
        if char not in self._codes:
            if len(self.legend) == MOST_TILES:
                raise CannotGrow("The drawn rooms have over 128 tiles of their own. Use fewer.")
            self._codes[char] = 128 + len(self.legend)
            self.legend[char] = tile
        return self._codes[char]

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
        if layer.isascii():
            return layer[:-1].decode().split("\n")
        characters = _PLAIN + "".join(self.legend)
        return codecs.charmap_decode(layer[:-1], "strict", characters)[0].split("\n")
