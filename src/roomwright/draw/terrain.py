"""The ground of a map: rock, walls, floors, water, pits and steps."""

from collections.abc import Iterator
from functools import cached_property

from roomwright.draw import inks, symbols
from roomwright.draw.hatching import hatching
from roomwright.draw.looks import tile_colour
from roomwright.draw.regions import (
    Region,
    area_path,
    outline_path,
    outlines,
    region_of,
    runs,
    spread,
    squares_in,
)
from roomwright.draw.scene import Figure, Group, Mark, Shape, Stamp, box
from roomwright.grid import SIDES
from roomwright.sheet import Sheet
from roomwright.sheet.tiles import PIT, ROCK, WATER

WALL_THICKNESS = 0.15
_SHADOW = 0.2
# Past this many squares of rock, hatching costs seconds and is too fine to see.
_MOST_HATCHED = 12_000


class Terrain:
    """A sheet's squares, sorted into the regions that a map paints."""

    def __init__(self, sheet: Sheet, hollow: Region) -> None:
        self.sheet, self.hollow = sheet, hollow
        used = set().union(*sheet.squares)
        drawn = region_of(sheet.squares, used - {ROCK})
        # A drawing need have no walls: the rock that touches its floor is shown as if it had.
        near = spread(hollow, sheet.width)
        self.rock = [(a | b) & ~c for a, b, c in zip(drawn, near, hollow, strict=True)]
        self.water = region_of(sheet.squares, {WATER})
        self.pits = region_of(sheet.squares, {PIT})
        self.amber = self._rooms_from("store", "prefab")
        self.pinned = self._rooms_from("pinned")
        marked = region_of(sheet.pinned, set().union(*sheet.pinned) - {" "})
        for y, row in enumerate(marked[: sheet.height]):
            self.pinned[y] |= row & hollow[y]
        self.own_colours = {
            char: tile_colour(sheet.legend[char].name or char)
            for char in sorted(sheet.legend)
            if char in used
        }

    def _rooms_from(self, *sources: str) -> Region:
        region = [0] * len(self.hollow)
        for room in self.sheet.rooms:
            if room.source in sources:
                mask = room.mask or ["#" * room.width] * room.height
                rows = region_of(mask[: room.height], set().union(*mask) - {" "})
                for y, row in enumerate(rows, room.y):
                    region[y] |= (row & (1 << room.width) - 1) << room.x & self.hollow[y]
        return region

    def _own_tiles(self, open_ones: bool) -> Iterator[tuple[Region, str]]:
        for colour in dict.fromkeys(self.own_colours.values()):
            chars = {
                char
                for char, its_colour in self.own_colours.items()
                if its_colour == colour and bool(self.sheet.legend[char].open) == open_ones
            }
            if chars:
                yield region_of(self.sheet.squares, chars), colour

    def pen_strokes(self) -> int:
        """About how many marks `inked` would make, hatching aside."""
        edges = (row ^ row << 1 for region in (self.hollow, self.pits) for row in region)
        dotted = (row for region, _ in self._own_tiles(open_ones=True) for row in region)
        return sum(row.bit_count() for row in (*edges, *self.water, *dotted)) + len(self.steps)

    def flat(self) -> list[Mark]:
        """Plain blocks of colour, for a map too small on the page to show more."""
        layers = [
            *((self.rock, inks.MASONRY), (self.hollow, inks.FLOOR)),
            *((self.pinned, inks.PINNED), (self.amber, inks.AMBER)),
            *((self.water, inks.WATER), (self.pits, inks.PIT_RIM)),
            *self._own_tiles(open_ones=True),
        ]
        return [Shape(area_path(region), colour) for region, colour in layers]

    def inked(self, hatched: bool) -> list[Mark]:
        """The full drawing. Walls lie outside the squares that they bound, so floors keep true."""
        loops = outlines(self.hollow)
        edge = outline_path(loops)
        hatched = hatched and sum(row.bit_count() for row in self.rock) <= _MOST_HATCHED
        marks: list[Mark] = [Shape(edge, None, inks.STONE, 1.3)]
        if hatched:
            marks += hatching(self.rock, self.hollow)
        else:
            marks.append(Shape(area_path(self.rock), inks.STONE))
        marks.append(Shape(area_path(self._pillars()), inks.MASONRY))
        for region, colour in self._own_tiles(open_ones=False):
            marks.append(Shape(outline_path(outlines(region)), colour, inks.MASONRY))
        marks += [
            Shape(edge, None, inks.INK, 2 * WALL_THICKNESS * (1 if hatched else 1.5), sharp=True),
            Shape(edge, inks.FLOOR),
            Shape(area_path(self.pinned), inks.PINNED),
            Shape(area_path(self.amber), inks.AMBER),
        ]
        for region, colour in self._own_tiles(open_ones=True):
            marks.append(Shape(area_path(region), colour))
            marks += _scattered(symbols.SPECKS, region, 1)
        marks.append(Shape(outline_path(outlines(self.water)), inks.WATER, inks.SHORE, 0.045))
        marks += _scattered(symbols.RIPPLE, self.water, 2)
        # The shadow is the floor that a copy of itself, moved down and right, does not cover.
        shadow = Shape(edge + outline_path(loops, _SHADOW), inks.INK, opacity=0.13)
        return [*marks, self._grid(), *self._pits(), Group([shadow], clip=edge), *self._steps()]

    def _pillars(self) -> Region:
        """Single squares of rock with floor on all four sides. Hatched, they look like crates."""
        rows = [0, *self.hollow, 0]
        return [
            rows[y] & rows[y + 2] & row << 1 & row >> 1 & ~row for y, row in enumerate(self.hollow)
        ]

    def _grid(self) -> Shape:
        hollow, parts = self.hollow, []
        for y, row in enumerate(hollow):
            joined = row & hollow[y - 1] if y else 0
            parts += [f"M{start} {y}h{end - start}" for start, end in runs(joined)]
        width = self.sheet.width
        rows = [f"{row & row << 1:0{width}b}"[::-1] for row in hollow]
        for x, column in enumerate(zip(*rows, strict=True)):
            joined = int("".join(column)[::-1], 2)
            parts += [f"M{x} {start}v{end - start}" for start, end in runs(joined)]
        return Shape("".join(parts), None, inks.INK, 0.03, opacity=0.2, sharp=True)

    def _pits(self) -> list[Mark]:
        rim = outline_path(outlines(self.pits))
        if not rim:
            return []
        depths = [
            Shape(rim, inks.PIT, "#5b5264", 0.5, sharp=True),
            Shape(rim, None, inks.PIT_RIM, 0.24, sharp=True),
        ]
        return [Group(depths, clip=rim), Shape(rim, None, inks.INK, 0.06, sharp=True)]

    @cached_property
    def steps(self) -> list[tuple[int, int, int, int]]:
        """Each rise between open squares: the lower's x and y, the side it rises to, how far."""
        return list(self._rises())

    def _rises(self) -> Iterator[tuple[int, int, int, int]]:
        sheet = self.sheet
        ground, digits = sheet.open_tiles, set().union(*sheet.heights) - {" ", "0"}
        for x, y in squares_in(region_of(sheet.heights, digits)):
            if sheet.tile_at(x, y) in ground:
                level = sheet.level_at(x, y)
                for side, (dx, dy) in enumerate(SIDES):
                    rise = level - sheet.level_at(x - dx, y - dy)
                    if rise > 0 and sheet.tile_at(x - dx, y - dy) in ground:
                        yield x - dx, y - dy, side, rise

    def _steps(self) -> Iterator[Stamp]:
        for x, y, side, rise in self.steps:
            yield Stamp(symbols.STEPS if rise == 1 else symbols.LEDGE, x + 0.5, y + 0.5, 90 * side)


def _scattered(figure: Figure, region: Region, every: int) -> Iterator[Stamp]:
    squares = squares_in(region)
    return (Stamp(figure, x + 0.5, y + 0.5) for x, y in squares if (x + y) % every == 0)


def swatch(colour: str, *over: Figure) -> Figure:
    """A square of ground for the key."""
    ground = Shape(box(-0.5, -0.5, 1, 1), colour, inks.INK, 0.04, sharp=True)
    return Figure((ground, *(shape for figure in over for shape in figure.shapes)))
