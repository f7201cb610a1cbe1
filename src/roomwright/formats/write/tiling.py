"""Which of our tiles goes on each square of a sheet, for the Tiled and Godot writers."""

from roomwright.errors import BadInput
from roomwright.formats.write.tileart import FLOORS, WATERS, OwnTiles
from roomwright.grid import SIDES
from roomwright.sheet import Sheet, Thing
from roomwright.sheet.tiles import FLOOR, PIT, ROCK, THING_TYPES, WALL, WATER

Layer = list[int]
"""Row after row, a tile's id plus one for each square, or 0 for none."""

USUAL_PIXELS = 32
_WALL_LEVEL, _PIT_LEVEL = 100, -100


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
        if thing.type != "door":
            return self.gid(thing.type if thing.type in THING_TYPES else "thing")
        key = "door" if thing.lock in (None, "") else "locked door"
        shut = [self.sheet.tile_at(thing.x + dx, thing.y + dy) in self._walls for dx, dy in SIDES]
        return self.gid(f"{key} upright" if shut[0] + shut[2] > shut[1] + shut[3] else key)
