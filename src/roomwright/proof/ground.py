"""The sheets of a floor as flat layers, with the things that matter to a walker.

A spot is a square's index in those layers. The sheets lie one below another with rock all round,
so every square has eight neighbours and no step needs a bounds check.
"""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from roomwright.errors import BadInput
from roomwright.proof.packed import BYTE, pack
from roomwright.proof.verdict import Place
from roomwright.sheet import Room, Sheet, Thing
from roomwright.sheet.limits import MOST_SQUARES
from roomwright.sheet.tiles import DIGITS, FLOOR, ROCK, WALL, WATER

Label = str | int

# The bits of a square in `Ground.tiles`.
FREE_BIT = 0  # open, with no solid thing
CLEAR_BIT = 1  # free, with no lock and no cover of the generator's
OPEN_BIT = 2
ROCK_BIT = 3
FREE, CLEAR, OPEN = 1 << FREE_BIT, 1 << CLEAR_BIT, 1 << OPEN_BIT

_BLOCKED = ~(FREE | CLEAR)
_BITS = {FLOOR: FREE | CLEAR | OPEN, WATER: FREE | CLEAR | OPEN, ROCK: 1 << ROCK_BIT}
_TILES = bytes(_BITS.get(chr(code), 0) for code in range(256))
_LEVELS = bytes(max(DIGITS.find(chr(code).lower()), 0) for code in range(256))
_MARKERS = frozenset(["entrance", "exit", "lift", "cover"])
_MOST_NAMED = 4


class Key(NamedTuple):
    """Anything that opens a lock: a key, a switch, a monster that carries one."""

    label: Label
    spot: int
    thing: Thing


class Ground:
    """Where a walker can stand, and what stops it or helps it on."""

    def __init__(self, sheets: Sequence[Sheet]) -> None:
        self.sheets = sheets
        self.widths = [sheet.width for sheet in sheets]
        self.stride = max(self.widths, default=0) + 1
        self.sides = (-self.stride, 1, self.stride, -1)
        *self.tops, rows = accumulate((sheet.height + 1 for sheet in sheets), initial=1)
        self.size = rows * self.stride
        self._refuse_unlike_shapes()
        self.tiles = bytearray(self._layer([_plain(sheet) for sheet in sheets]).translate(_TILES))
        self.levels = self._layer([sheet.heights for sheet in sheets]).translate(_LEVELS)

        self.entrances: list[int] = []
        self.exits: list[int] = []
        self.locks: dict[int, dict[Label, Thing]] = {}
        self.keys: list[Key] = []
        self.lifts: dict[Label, list[int]] = {}
        self.covers: set[int] = set()
        """Those the generator added. A drawn cover is the designer's own affair."""
        for page, sheet in enumerate(sheets):
            self._set_down_all(page, sheet)

        self.ones = pack(b"\1" * self.size)
        self.packed = pack(self.tiles)
        self._gentle_east, self._gentle_south = self._gentle()

    def _refuse_unlike_shapes(self) -> None:
        # Padding a very tall sheet to the width of a very wide one would exhaust the memory.
        own = sum((w + 1) * (s.height + 1) for w, s in zip(self.widths, self.sheets, strict=True))
        if self.size > 8 * max(own, MOST_SQUARES):
            raise BadInput(
                "These sheets differ too much in width to be taken as one floor. "
                "Check them one at a time, or split the widest."
            )

    def _layer(self, layers: list[list[str]]) -> bytes:
        stride = self.stride
        text = [ROCK * stride]
        for rows, sheet, width in zip(layers, self.sheets, self.widths, strict=True):
            rows = rows[: sheet.height]
            if set(map(len, rows)) == {width}:
                rock = ROCK * (stride - width)
                text += rock.join(rows), rock
            else:
                text += [row[:width].ljust(stride) for row in rows]
            text.append(ROCK * stride * (sheet.height - len(rows) + 1))
        return "".join(text).encode("ascii", "replace")

    def _set_down_all(self, page: int, sheet: Sheet) -> None:
        tiles, stride, top = self.tiles, self.stride, self.tops[page]
        width, height = self.widths[page], sheet.height
        for thing in sheet.things:
            if thing.solid:
                x, y = thing.x, thing.y
                is_on = 0 <= x < width and 0 <= y < height
                tiles[(top + y) * stride + x if is_on else self.spot(page, x, y)] &= _BLOCKED
            if thing.lock is not None or thing.opens is not None or thing.type in _MARKERS:
                self._set_down(thing, self.spot(page, thing.x, thing.y))

    def _set_down(self, thing: Thing, spot: int) -> None:
        if thing.lock is not None and thing.lock != "":
            self.locks.setdefault(spot, {}).setdefault(thing.lock, thing)
            self.tiles[spot] &= ~CLEAR
        if thing.opens is not None:
            self.keys.append(Key(thing.opens, spot, thing))
        if thing.type == "entrance":
            self.entrances.append(spot)
        elif thing.type == "exit":
            self.exits.append(spot)
        elif thing.type == "lift" and thing.link is not None and thing.link != "":
            self.lifts.setdefault(thing.link, []).append(spot)
        elif thing.type == "cover" and thing.by == "generator":
            self.covers.add(spot)
            self.tiles[spot] &= ~CLEAR

    def _gentle(self) -> tuple[int, int]:
        """The squares whose eastern, and whose southern, neighbour is within one level."""
        if not any(sheet.heights for sheet in self.sheets):
            return self.ones, self.ones
        # With a rise of d, 65 + d and 65 - d both keep the bit worth 64 only if d is -1, 0 or 1.
        # Levels stop at 35, so no square ever borrows from the next.
        levels, bias = pack(self.levels), self.ones * 65
        raised, twice = levels + bias, bias << 1
        east, south = raised - (levels >> BYTE), raised - (levels >> BYTE * self.stride)
        return (east & (twice - east)) >> 6, (south & (twice - south)) >> 6

    def having(self, bit: int) -> int:
        """A packed layer with 1 for each square with this bit."""
        return (self.packed >> bit) & self.ones

    def steps_within(self, squares: int) -> tuple[int, int]:
        """Those of `squares` from which a step east, and a step south, lands on another."""
        east = squares & (squares >> BYTE) & self._gentle_east
        south = squares & (squares >> BYTE * self.stride) & self._gentle_south
        return east, south

    def steps_from(self, spot: int) -> list[int]:
        """The free squares one step from a square, locked or not."""
        tiles, levels = self.tiles, self.levels
        return [
            near
            for side in self.sides
            if tiles[near := spot + side] & FREE and -1 <= levels[near] - levels[spot] <= 1
        ]

    def keys_by_stand(self) -> dict[int, list[Key]]:
        """The keys in reach from each spot: on it, or beside it on a square that is not free."""
        keys: dict[int, list[Key]] = {}
        for key in self.keys:
            for side in (0,) if self.tiles[key.spot] & FREE else self.sides:
                if self.tiles[key.spot + side] & FREE:
                    keys.setdefault(key.spot + side, []).append(key)
        return keys

    def spot(self, page: int, x: int, y: int) -> int:
        """The spot of a square."""
        if not (0 <= x < self.widths[page] and 0 <= y < len(self.sheets[page].squares)):
            raise BadInput(
                f"{self.title(page)}: x {x}, y {y} is off the sheet. "
                "Move what stands there onto it; x and y count from 0."
            )
        return (self.tops[page] + y) * self.stride + x

    def box_rows(self, page: int, room: Room) -> range:
        """The first spot of each row of a room's box."""
        last = self.spot(page, room.x + room.width - 1, room.y + room.height - 1)
        return range(self.spot(page, room.x, room.y), last + 1, self.stride)

    def place(self, spot: int) -> Place:
        """The square of a spot."""
        row, x = divmod(spot, self.stride)
        page = bisect_right(self.tops, row) - 1
        return page, x, row - self.tops[page]

    def title(self, page: int) -> str:
        """What to call a sheet."""
        return self.sheets[page].path or f"sheet {page + 1}"

    def where(self, spots: Sequence[int]) -> str:
        """The first few of some squares, in words."""
        names = [
            f"x {x}, y {y}" + (f" of {self.title(page)}" if len(self.sheets) > 1 else "")
            for page, x, y in map(self.place, spots[:_MOST_NAMED])
        ]
        more = len(spots) - len(names)
        return "; ".join(names) + (f"; and {more:,} more" if more else "")


def _plain(sheet: Sheet) -> list[str]:
    """A sheet's rows with its own tiles written as floor or wall."""
    if not sheet.legend:
        return sheet.squares
    plain = {ord(char): FLOOR if tile.open else WALL for char, tile in sheet.legend.items()}
    return "\n".join(sheet.squares).translate(plain).split("\n")
