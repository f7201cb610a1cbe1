"""The squares of a map, from its tile layers and the shapes drawn over them."""

from collections.abc import Iterator

from roomwright.formats.gids import OURS
from roomwright.formats.read.tiled.meanings import IGNORE, Meanings
from roomwright.formats.read.tiled.model import Layer, TiledMap
from roomwright.grid import SIDES, XY, Box, clumps
from roomwright.sheet.tiles import DIGITS, FLOOR, PIT, ROCK, WALL, WATER

CHARS = {"wall": WALL, "floor": FLOOR, "water": WATER, "pit": PIT, "door": FLOOR}


class MapSquares:
    """Squares being painted from the bottom layer up."""

    def __init__(self, tiled: TiledMap, meanings: Meanings) -> None:
        self.tiled, self.meanings = tiled, meanings
        self.rows = [[ROCK] * tiled.width for _ in range(tiled.height)]
        self.walls = [bytearray(tiled.width) for _ in range(tiled.height)]
        self.doors: set[XY] = set()
        self.floor_is_named = False

    def paint(self, x: int, y: int, meaning: str | None) -> None:
        """Add to one square. Only a door opens a wall. A tile with no meaning makes rock floor."""
        if meaning == "wall":
            self.walls[y][x] = 1
        elif meaning is not None or self.rows[y][x] == ROCK:
            self.rows[y][x] = CHARS.get(meaning or "floor", meaning or FLOOR)
            self.floor_is_named |= meaning == "floor"
            if meaning == "door":
                self.doors.add((x, y))

    def add_tiles(self, layer: Layer) -> None:
        """Paint a tile layer."""
        role = layer.properties.get(OURS)
        said = self.meanings.of_layer(layer)
        if role in ("floor", "walls") or (role is None and said != IGNORE):
            known: dict[int, str | None] = {}
            for x, y, gid in self._cells(layer):
                if gid not in known:
                    known[gid] = self._meaning(gid, role, said)
                if known[gid] != IGNORE:
                    self.paint(x, y, known[gid])

    def _meaning(self, gid: int, role: str | None, of_layer: str | None) -> str | None:
        """A ground's name, or the character of one of an exported sheet's own tiles."""
        tile = self.tiled.tilesets.find(gid)
        assert tile is not None
        square = tile.info.properties.get("square")
        if OURS in tile.tileset.properties and isinstance(square, str) and len(square) == 1:
            return "wall" if square == WALL else square
        if role:
            return "wall" if role == "walls" else "floor"
        return self.meanings.of_tile(tile) or of_layer

    def digits(self, role: str) -> list[str]:
        """The heights or the ceilings, from the layer of numbered tiles that an export has."""
        layers = [layer for layer in self.tiled.layers if layer.properties.get(OURS) == role]
        rows = [[" "] * self.tiled.width for _ in range(self.tiled.height if layers else 0)]
        known: dict[int, str] = {}
        for layer in layers:
            for x, y, gid in self._cells(layer):
                if gid not in known:
                    tile = self.tiled.tilesets.find(gid)
                    value = tile.info.properties.get("value") if tile else None
                    if type(value) is not int or not 0 <= value < len(DIGITS):
                        self.tiled.refuse(
                            f"layer {layer.names[0]!r} has a tile with no number at x {x}, y {y}. "
                            "Paint that layer with the numbered tiles only."
                        )
                    known[gid] = DIGITS[value]
                rows[y][x] = known[gid]
        return ["".join(row) for row in rows]

    def _cells(self, layer: Layer) -> Iterator[tuple[int, int, int]]:
        return (cell for cell in layer.cells() if self.tiled.holds(cell[0], cell[1]))

    def squares(self) -> list[str]:
        """The finished rows."""
        empty = self.meanings.empty or self.tiled.properties.get("empty")
        unsaid = empty != "rock" and OURS not in self.tiled.properties
        if empty == "floor":
            self._fill(set())
        elif unsaid and self._leaves_floor_undrawn() and self._fill(self._beyond_the_walls()):
            self.tiled.notices.append(
                "The map draws no floor of its own, so empty squares are read as floor. "
                "A map property `empty`, set to rock or floor, settles it."
            )
        for x, y in self.doors:
            self.walls[y][x] = 0
        return [
            "".join([WALL if wall else char for char, wall in zip(row, walls, strict=True)])
            for row, walls in zip(self.rows, self.walls, strict=True)
        ]

    def _fill(self, spared: set[XY]) -> bool:
        filled = False
        for y, (row, walls) in enumerate(zip(self.rows, self.walls, strict=True)):
            for x, char in enumerate(row):
                if char == ROCK and not walls[x] and not (spared and (x, y) in spared):
                    row[x], filled = FLOOR, True
        return filled

    def _leaves_floor_undrawn(self) -> bool:
        """Whether the map leaves its floor undrawn, as do prefabs stamped on a game's own floor.

        It does if it has no floor tiles, or if its walls have no tile under them and what little
        floor there is, such as a rug, borders on empty squares more than on those walls.
        """
        if self.floor_is_named:
            return False
        if not any(FLOOR in row for row in self.rows):
            return True
        loose = joined = False
        facing_empty = facing_wall = 0
        for y, row in enumerate(self.rows):
            for x, char in enumerate(row):
                if not self.walls[y][x] and char != ROCK:
                    for ax, ay in self._beside(x, y):
                        bare, wall = self.rows[ay][ax] == ROCK, self.walls[ay][ax]
                        facing_wall += bare and wall
                        facing_empty += bare and not wall
                        joined = joined or not (bare or wall)
                elif self.walls[y][x] and char == ROCK and not loose:
                    loose = any(self._is_empty(*side) for side in self._beside(x, y))
        return loose and (facing_empty >= facing_wall or not joined)

    def _beyond_the_walls(self) -> set[XY]:
        """The empty squares outside an outline of walls. There are none if it has a gap."""
        drawn = [(row.find(1), row.rfind(1), y) for y, row in enumerate(self.walls) if 1 in row]
        if not drawn:
            return set()
        box = Box(0, 0, self.tiled.width - 1, self.tiled.height - 1)
        inner = box.grown(-1)
        pieces = clumps(square for square in box.squares() if self._is_empty(*square))
        outside = {at for piece in pieces if not all(map(inner.holds, piece)) for at in piece}
        between = [(x, y) for first, last, y in drawn for x in range(first, last)]
        empties = [square for square in between if self._is_empty(*square)]
        leaked = sum(square in outside for square in empties)
        return outside if len(empties) > 2 * leaked else set()

    def _is_empty(self, x: int, y: int) -> bool:
        return self.rows[y][x] == ROCK and not self.walls[y][x]

    def _beside(self, x: int, y: int) -> list[XY]:
        return [(x + dx, y + dy) for dx, dy in SIDES if self.tiled.holds(x + dx, y + dy)]
