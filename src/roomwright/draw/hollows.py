"""The space above each square of a sheet: where its floor lies and where its ceiling."""

from collections.abc import Iterator
from typing import NamedTuple

from roomwright.grid import SIDES
from roomwright.sheet import Sheet
from roomwright.sheet.tiles import FLOOR, PIT, ROCK, USUAL_CEILING, WATER

# In the mesh's units. A level is low enough to step up, and two of headroom make a corridor.
SQUARE = 16
LEVEL = 4
HEADROOM = 10
LEAST_HEADROOM = 8
"""The rules let one walk under a ceiling of 0, so it leaves room to crawl."""
WATER_DROP = 1
PIT_DEPTH = 32
UNITS = {
    "square": SQUARE,
    "level": LEVEL,
    "headroom": HEADROOM,
    "leastHeadroom": LEAST_HEADROOM,
    "pit": PIT_DEPTH,
}

_KINDS = {FLOOR: "floor", WATER: "water", PIT: "pit"}


class Hollow(NamedTuple):
    """The space above a square."""

    kind: str
    """`floor`, `water`, `pit`, or `wall` where there is no space at all."""
    tile: str | None
    """Its character, if that is one of the sheet's own legend."""
    level: int
    floor: int
    top: int
    covered: bool = False


class _Table(dict[tuple[str, str, str], int]):
    """Numbers the hollows of a sheet. A square's tile, height and ceiling look up its number."""

    def __init__(self, sheet: Sheet) -> None:
        self.legend = sheet.legend
        self.hollows: list[Hollow] = []
        self.numbers: dict[Hollow, int] = {}

    def number(self, hollow: Hollow) -> int:
        if hollow not in self.numbers:
            self.numbers[hollow] = len(self.hollows)
            self.hollows.append(hollow)
        return self.numbers[hollow]

    def __missing__(self, square: tuple[str, str, str]) -> int:
        char, height, ceiling = square
        own = self.legend.get(char)
        kind = "floor" if own and (own.open or own.transparent) else _KINDS.get(char, "wall")
        level = 0 if height == " " else int(height, 36)
        headroom = USUAL_CEILING if ceiling == " " else int(ceiling, 36)
        floor = level * LEVEL - {"water": WATER_DROP, "pit": PIT_DEPTH}.get(kind, 0)
        top = level * LEVEL + max(headroom * HEADROOM, LEAST_HEADROOM)
        self[square] = self.number(Hollow(kind, char if own else None, level, floor, top))
        return self[square]


def hollows_of(sheet: Sheet) -> tuple[list[list[int]], list[Hollow]]:
    """A grid of indexes into a list of hollows. It has a border of rock, one square wide."""
    table, width = _Table(sheet), sheet.width
    rock = table[ROCK, " ", " "]

    def padded(layer: list[str], y: int) -> str:
        return (layer[y][:width] if y < len(layer) else "").ljust(width)

    grid = [[rock] * (width + 2)]
    for y in range(sheet.height):
        layers = (padded(layer, y) for layer in (sheet.squares, sheet.heights, sheet.ceilings))
        grid.append([rock, *map(table.__getitem__, zip(*layers, strict=True)), rock])
    grid.append([rock] * (width + 2))

    _sink_pits(sheet, grid, table)
    for thing in sheet.things:
        if thing.type == "cover":
            row, x = grid[thing.y + 1], thing.x + 1
            row[x] = table.number(table.hollows[row[x]]._replace(covered=True))
    return grid, table.hollows


def _sink_pits(sheet: Sheet, grid: list[list[int]], table: _Table) -> None:
    """Fit each pit to its rim, since people seldom draw a height or a ceiling on a pit."""
    hollows = table.hollows
    for squares, rim in _pits(sheet, grid, hollows):
        if rim:
            own = {grid[y][x] for x, y in squares}
            floor = min(hollows[number].level for number in rim) * LEVEL - PIT_DEPTH
            top = min(hollows[number].top for number in rim)
            fitted = {
                n: table.number(Hollow("pit", None, 0, floor, max(top, hollows[n].top)))
                for n in sorted(own)
            }
            for x, y in squares:
                grid[y][x] = fitted[grid[y][x]]


def _pits(
    sheet: Sheet, grid: list[list[int]], hollows: list[Hollow]
) -> Iterator[tuple[list[tuple[int, int]], set[int]]]:
    """Each pit's squares in the grid, and the hollows that one can stand in beside it."""
    seen = [bytearray(len(row)) for row in grid]
    for row_y, row in enumerate(sheet.squares, 1):
        at = 0
        while at := row.find(PIT, at) + 1:
            if seen[row_y][at]:
                continue
            seen[row_y][at] = True
            squares, rim = [(at, row_y)], set()
            for x, y in squares:
                for dx, dy in SIDES:
                    number = grid[y + dy][x + dx]
                    kind = hollows[number].kind
                    if kind == "pit" and not seen[y + dy][x + dx]:
                        seen[y + dy][x + dx] = True
                        squares.append((x + dx, y + dy))
                    elif kind in ("floor", "water"):
                        rim.add(number)
            yield squares, rim
