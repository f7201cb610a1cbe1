"""Which of our tiles goes on each square of a sheet, for the Tiled and Godot writers."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from roomwright.errors import BadInput
from roomwright.formats.write.tileart import BLOCKING, FLOORS, WATERS, OwnTiles
from roomwright.grid import SIDES
from roomwright.sheet import Sheet, Thing
from roomwright.sheet.tiles import FLOOR, PIT, ROCK, THING_TYPES, WALL, WATER

Layer = list[int]
"""Row after row, a tile's id plus one for each square, or 0 for none."""
Line = tuple[tuple[int, int], tuple[int, int]]
"""From one corner of the grid to another."""

USUAL_PIXELS = 32
_WALL_LEVEL, _PIT_LEVEL = 100, -100
_SHUT, _UNDRAWN = -1, -2


class Tiling:
    """A sheet as layers of our own tiles."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.width, self.height = sheet.width, sheet.height
        if not self.width:
            raise BadInput("The sheet has no squares to export. Grow a floor from it first.")
        self.tiles = OwnTiles(sheet)
        self.squares = self._padded(sheet.squares)
        self._walls = {WALL} | {char for char, tile in sheet.legend.items() if not tile.open}

    def _padded(self, rows: list[str]) -> list[str]:
        rows = [*rows[: self.height], *[""] * (self.height - len(rows))]
        return [row[: self.width].ljust(self.width) for row in rows]

    def gid(self, key: str) -> int:
        """The entry in a layer for the tile with this key."""
        return self.tiles.ids[key] + 1

    def floor(self) -> Layer:
        """Floor, water, pits and the sheet's own open tiles."""
        choices = {char: [self.gid(f"own {char}")] for char in self.sheet.legend}
        choices |= {char: [0] for char in (ROCK, *self._walls)}
        # Plain stones outnumber the cracked one, which is last.
        choices[FLOOR] = [self.gid(f"floor {n}") for n in [*range(FLOORS - 1)] * 4 + [FLOORS - 1]]
        choices[WATER] = [self.gid(f"water {n}") for n in range(WATERS)]
        choices[PIT] = [self.gid("pit")]
        return [
            (among := choices[char])[((x * 7919 ^ y * 104729) * 40503 >> 9) % len(among)]
            for y, row in enumerate(self.squares)
            for x, char in enumerate(row)
        ]

    def walls(self) -> Layer:
        """Walls, each with a rim on the sides that can be seen, and the sheet's own shut tiles."""
        layer = [0] * (self.width * self.height)
        first = self.gid("wall 0")
        for y, row in enumerate(self.squares):
            for x, char in enumerate(row):
                if char == WALL:
                    sides = (self.sheet.tile_at(x + dx, y + dy) != WALL for dx, dy in SIDES)
                    layer[y * self.width + x] = first + sum(s << n for n, s in enumerate(sides))
                elif char in self._walls:
                    layer[y * self.width + x] = self.gid(f"own {char}")
        return layer

    def shade(self) -> Layer:
        """The shadows of walls, steps and the brinks of pits."""
        stride = self.width + 2
        levels = [_PIT_LEVEL] * (stride + 1)
        for row, heights in zip(self.squares, self._padded(self.sheet.heights), strict=True):
            levels += map(self._level, row, heights)
            levels += [_PIT_LEVEL] * 2
        levels += [_PIT_LEVEL] * stride
        none = self.gid("shade 1") - 1
        layer = []
        for y, row in enumerate(self.squares):
            for at, char in enumerate(row, (y + 1) * stride + 1):
                level = levels[at]
                higher = char != ROCK and (
                    (levels[at - stride] > level)
                    | (levels[at + 1] > level) << 1
                    | (levels[at + stride] > level) << 2
                    | (levels[at - 1] > level) << 3
                )
                layer.append(none + higher if higher else 0)
        return layer

    def _level(self, char: str, height: str) -> int:
        if char in self._walls:
            return _WALL_LEVEL
        if char in (PIT, ROCK):
            return _PIT_LEVEL
        return 2 * int(height.strip() or "0", 36) - (char == WATER)

    def numbers(self, rows: list[str]) -> Layer:
        """Heights or ceilings."""
        gids = {" ": 0}
        text = "".join(self._padded(rows)).lower()
        gids |= {char: self.gid(f"number {char}") for char in set(text) - {" "}}
        return [gids[char] for char in text]

    def icon(self, thing: Thing) -> int:
        """The tile that shows a thing. A door lies across its passage."""
        key = thing.type if thing.type in THING_TYPES else "thing"
        if key == "door":
            key = "door" if thing.lock in (None, "") else "locked door"
            shut = [
                self.sheet.tile_at(thing.x + dx, thing.y + dy) in self._walls for dx, dy in SIDES
            ]
            lean = shut[0] + shut[2] - shut[1] - shut[3]
            # The middle leaves of a wide door have no wall beside them to go by.
            if lean > 0 or (lean == 0 and thing.facing in ("east", "west")):
                key += " upright"
        return self.gid(BLOCKING + key if blocks(thing) else key)

    def edges(self) -> list[Line]:
        """The lines that no step crosses and no tile guards: ledges, and the brink of rock."""
        open_tiles = self.sheet.open_tiles

        def level(char: str, height: str) -> int:
            if char in open_tiles:
                return int(height.strip() or "0", 36)
            return _UNDRAWN if char == ROCK else _SHUT

        rows = zip(self.squares, self._padded(self.sheet.heights), strict=True)
        levels = [list(map(level, row, heights)) for row, heights in rows]
        across = [((start, y), (end, y)) for y, start, end in _brinks(levels)]
        down = [
            ((x, start), (x, end)) for x, start, end in _brinks(list(zip(*levels, strict=True)))
        ]
        return across + down


def blocks(thing: Thing) -> bool:
    """Whether a thing keeps the walker out of its square, at least until it is unlocked."""
    return bool(thing.solid) or thing.lock not in (None, "")


def _brinks(levels: Sequence[Sequence[int]]) -> Iterator[tuple[int, int, int]]:
    """Each edge between two rows: the lower row, and where the edge starts and ends."""
    beyond = [_UNDRAWN] * len(levels[0])
    for number, (upper, lower) in enumerate(pairwise([beyond, *levels, beyond])):
        start = 0
        for is_edge, run in groupby(map(_is_edge, upper, lower)):
            end = start + len(list(run))
            if is_edge:
                yield number, start, end
            start = end


def _is_edge(one: int, other: int) -> bool:
    return abs(one - other) > 1 and _SHUT not in (one, other)
