"""The shapes of generated rooms."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from roomwright.generate.dice import Dice
from roomwright.rooms.footprint import Footprint
from roomwright.rooms.ground import XY, Box, beside, clumps
from roomwright.rooms.ports import Port
from roomwright.sheet.tiles import AROUND, FLOOR, PIT, ROCK, WALL

DAIS = "^"
"""Floor one step up. It stands only in a shape's rows, never on a sheet."""
VARIANTS = 4
LEAST_SIDE = 5
"""Below this, every shape comes out as a rectangle."""


@dataclass(frozen=True, slots=True, eq=False)
class Shape:
    """A generated room's squares. It touches every side of its box, and has ports there."""

    rows: tuple[bytes, ...]
    mask: tuple[str, ...] | None
    footprint: Footprint
    spots: tuple[XY, ...]
    """Dry squares for things to stand on, the most central first."""
    nooks: tuple[XY, ...]
    """Squares by the wall, where solid things on any or all of them block no way."""


@lru_cache(maxsize=8192)
def shape_of(name: str, width: int, height: int, variant: int = 0, feature: str = "") -> Shape:
    """`feature` is the character of a pool, a pit or a dais to put in the middle."""
    box = Box(0, 0, width - 1, height - 1)
    outline = _OUTLINES[name if min(width, height) >= LEAST_SIDE else "rectangle"]
    tiles = outline(box, variant)
    floor = {square for square, tile in tiles.items() if tile == FLOOR}
    inner = [(x, y) for x, y in tiles if all((x + dx, y + dy) in floor for dx, dy in AROUND)]
    middle = _middle([square for square in inner if square in floor], box, feature, variant)
    if feature == PIT and len(clumps(floor.difference(middle))) > 1:
        middle = []
    tiles.update(dict.fromkeys(middle, feature))
    dry = [square for square, tile in tiles.items() if tile in (FLOOR, DAIS)]
    dry.sort(key=lambda s: abs(2 * s[0] - box.right) + abs(2 * s[1] - box.bottom))
    nooks = _nooks({square for square, tile in tiles.items() if tile not in (WALL, PIT)}, dry)
    rows = ["".join(tiles.get((x, y), ROCK) for x in range(width)) for y in range(height)]
    mask = tuple("".join(ROCK if char == ROCK else FLOOR for char in row) for row in rows)
    ports = [
        Port(*square, side)
        for square in dry
        for side in range(4)
        if box.steps_to_edge(square, side) == 0
    ]
    return Shape(
        tuple(row.encode() for row in rows),
        mask if len(tiles) < width * height else None,
        Footprint(box, ports, top=int(DAIS in tiles.values())),
        tuple(square for square in dry if square not in nooks),
        tuple(nooks),
    )


def _middle(inner: list[XY], box: Box, feature: str, variant: int) -> list[XY]:
    if not feature or not inner:
        return []
    within = set(inner)
    core = [square for square in inner if within.issuperset(beside(square))]
    middle = core if len(core) >= 2 and (feature != "~" or len(core) >= 6) else inner
    if feature == PIT and variant % 2 and box.width % 2:
        # A bridge, where it leaves some pit on either side.
        return [(x, y) for x, y in middle if x != box.width // 2] or middle
    return middle


def _nooks(walkable: set[XY], dry: list[XY]) -> dict[XY, None]:
    """Corners first. Each leaves its neighbours joined round it, and none touches another."""
    nooks: dict[XY, None] = {}
    ring = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
    for most_open in (2, 3):
        for x, y in reversed(dry):
            sides = sum(n in walkable for n in beside((x, y)))
            if sides != most_open or len(nooks) * 5 >= len(dry) - 4:
                continue
            around = [(x + dx, y + dy) in walkable for dx, dy in ring]
            stretches = sum(around[i] and not around[i - 1] for i in range(8))
            if stretches == 1 and not any((x + dx, y + dy) in nooks for dx, dy in ring):
                nooks[x, y] = None
    return nooks


Tiles = dict[XY, str]


def _where(box: Box, is_floor: Callable[[int, int], bool]) -> Tiles:
    return {(x, y): FLOOR for x, y in box.squares() if is_floor(x, y)}


def _rectangle(box: Box, variant: int) -> Tiles:
    return dict.fromkeys(box.squares(), FLOOR)


def _ell(box: Box, variant: int) -> Tiles:
    def is_floor(x: int, y: int) -> bool:
        x, y = box.right - x if variant & 1 else x, box.bottom - y if variant & 2 else y
        return x >= box.width * 9 // 20 or y >= box.height * 9 // 20

    return _where(box, is_floor)


def _cross(box: Box, variant: int) -> Tiles:
    across, down = (box.width + 1) // 4, (box.height + 1) // 4
    return _where(
        box, lambda x, y: min(x, box.right - x) >= across or min(y, box.bottom - y) >= down
    )


def _round(box: Box, variant: int) -> Tiles:
    wide, high = box.width**2, box.height**2
    return _where(
        box,
        lambda x, y: (
            (2 * x - box.right) ** 2 * high + (2 * y - box.bottom) ** 2 * wide <= wide * high
        ),
    )


def _octagon(box: Box, variant: int) -> Tiles:
    bevel = min(box.width, box.height) // 3
    return _where(box, lambda x, y: min(x, box.right - x) + min(y, box.bottom - y) >= bevel)


def _pillared(box: Box, variant: int) -> Tiles:
    def places(length: int, many: bool) -> list[int]:
        first = 1 if length < 8 else 2
        half = range(first, (length - 1) // 2 + length % 2, 2 if many else length)
        mirrored = [place for p in half for place in (p, length - 1 - p)]
        return [p for p in mirrored if length - 1 - 2 * p not in (1, -1)]

    wide = box.width >= box.height
    pillars = [(x, y) for x in places(box.width, wide) for y in places(box.height, not wide)]
    return _rectangle(box, variant) | dict.fromkeys(pillars, WALL)


def _cave(box: Box, variant: int) -> Tiles:
    """Each row is one run that overlaps the next, so a cave is always in one piece."""
    dice = Dice(f"{box.width},{box.height},{variant}", "cave")

    def shore(length: int, depth: int) -> list[int]:
        bay = dice.between(1, length - 3)
        insets = [0] * length
        for onward in (range(bay + 2, length), range(bay - 1, -1, -1)):
            inset = 0
            for place in onward:
                inset = min(max(inset + dice.pick((-1, 0, 1, 1, 1, 2)), 0), depth)
                insets[place] = inset
        insets[0], insets[-1] = max(insets[0], 1), max(insets[-1], 1)
        return insets

    depth = (box.width - 2) // 2
    west, east = shore(box.height, depth), shore(box.height, depth)
    return _where(box, lambda x, y: west[y] <= x <= box.right - east[y])


_OUTLINES: dict[str, Callable[[Box, int], Tiles]] = {
    "rectangle": _rectangle,
    "l": _ell,
    "cross": _cross,
    "round": _round,
    "octagon": _octagon,
    "pillared": _pillared,
    "cave": _cave,
}
