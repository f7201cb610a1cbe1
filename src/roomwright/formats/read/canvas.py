"""The grid that a reader paints a legend's meanings on, to make a sheet."""

from collections.abc import Iterable
from itertools import takewhile

from roomwright.formats.legends import Legend, Meaning
from roomwright.formats.notices import NOTICES
from roomwright.formats.read.levels import spend
from roomwright.formats.read.settings import SETTINGS
from roomwright.formats.source import Source
from roomwright.sheet import Note, Sheet, Thing
from roomwright.sheet.limits import (
    MOST_NOTES,
    MOST_SIDE,
    MOST_SQUARES,
)
from roomwright.sheet.parts import Fields
from roomwright.sheet.tiles import DIGITS, DOOR_TYPES, FLOOR, ROCK, WATER


def check_size(source: Source, width: int, height: int) -> None:
    """Refuse a grid that is past the limits, before any memory is spent on it."""
    if width > MOST_SIDE or height > MOST_SIDE or width * height > MOST_SQUARES:
        source.refuse(
            f"the map is {width:,} by {height:,}, over the limit of {MOST_SIDE:,} a side and "
            f"{MOST_SQUARES:,} squares. Split it into parts."
        )


class Canvas:
    """A sheet in the making. It starts as undrawn rock, and later paint covers earlier."""

    def __init__(self, source: Source, width: int, height: int, legend: Legend) -> None:
        check_size(source, width, height)
        spend(source, width * height, "squares")
        self.source, self.width, self.height, self.legend = source, width, height, legend
        self.rows = [[ROCK] * width for _ in range(height)]
        self.things: list[Thing] = []
        self.notes: list[Note] = []
        self.notices: list[str] = []
        self.settings: Fields = {}
        self._spent = 0
        self._heights: dict[int, list[str]] = {}
        self._ceilings: dict[int, list[str]] = {}
        self._open = {FLOOR, WATER, *(char for char, tile in legend.tiles.items() if tile.open)}

    def paint(self, x: int, y: int, meaning: Meaning) -> None:
        """Give one square a meaning."""
        if meaning.tile is not None:
            self.rows[y][x] = meaning.tile
        elif self.rows[y][x] == ROCK and any(part is not None for part in meaning):
            self.rows[y][x] = FLOOR
        if meaning.thing is not None:
            self.put(meaning.thing.moved(x, y))
        for layer, height in ((self._heights, meaning.level), (self._ceilings, meaning.ceiling)):
            if height is not None:
                if y not in layer:
                    layer[y] = [" "] * self.width
                layer[y][x] = DIGITS[height]

    def paint_row(self, y: int, meanings: Iterable[Meaning]) -> None:
        """Paint a row from its left end."""
        row = self.rows[y]
        for x, meaning in enumerate(meanings):
            tile, thing, level, ceiling = meaning
            if thing is not None or level is not None or ceiling is not None:
                self.paint(x, y, meaning)
            elif tile is not None:
                row[x] = tile

    def spend(self, squares: int) -> None:
        """Count squares about to be painted by a shape, which a few bytes can ask for."""
        self._spent += squares
        if self._spent > 16 * self.width * self.height + 10_000:
            self.source.refuse("its shapes cover the map over 16 times, the limit. Remove some.")

    def put(self, thing: Thing) -> None:
        """Add a thing. A door drawn over a wall opens the square, as a door must stand on one."""
        spend(self.source, 1, "things")
        if thing.type in DOOR_TYPES and self.rows[thing.y][thing.x] not in self._open:
            self.rows[thing.y][thing.x] = FLOOR
        self.things.append(thing)

    def write(self, x: int, y: int, text: str) -> None:
        """Add a note."""
        if len(self.notes) >= MOST_NOTES:
            self.source.refuse(f"the map has over {MOST_NOTES:,} notes, the limit. Split it.")
        self.notes.append(Note(x, y, text))

    def caption(self, text: str, rows: range | None = None) -> None:
        """Add a note about the rows just painted, on a square where the finder will see a room."""
        rows = rows or range(self.height)
        latest = takewhile(lambda thing: thing.y in rows, reversed(self.things))
        taken = {(thing.x, thing.y) for thing in latest}
        best = (-1, 0, rows[0])
        for y in rows:
            for x, char in enumerate(self.rows[y]):
                if char in self._open:
                    block = [c for row in self.rows[y : y + 2] for c in row[x : x + 2]]
                    roomy = len(block) == 4 and self._open.issuperset(block)
                    merit = 2 * roomy + ((x, y) not in taken)
                    if merit == 3:
                        return self.write(x, y, text)
                    if merit > best[0]:
                        best = (merit, x, y)
        return self.write(best[1], best[2], text)

    def sheet(self, name: str | None = None) -> Sheet:
        """The finished sheet."""
        squares = ["".join(row) for row in self.rows]
        used = set().union(*squares) if self.legend.tiles else set()
        extra = {SETTINGS: self.settings, NOTICES: self.notices}
        return Sheet(
            squares=squares,
            heights=self._layer(self._heights),
            ceilings=self._layer(self._ceilings),
            things=self.things,
            notes=self.notes,
            legend={char: tile for char, tile in self.legend.tiles.items() if char in used},
            name=name,
            extra={field: value for field, value in extra.items() if value},
        )

    def _layer(self, rows: dict[int, list[str]]) -> list[str]:
        if not rows:
            return []
        return ["".join(rows.get(y, "")).ljust(self.width) for y in range(self.height)]
