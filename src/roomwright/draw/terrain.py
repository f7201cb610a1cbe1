"""The ground of a map: rock, walls, floors and steps, and the order in which they are painted."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby, pairwise

from roomwright.draw import grounds, inks, symbols
from roomwright.draw.contours import Line, Walls, closed_path, inset
from roomwright.draw.grounds import TileArea
from roomwright.draw.hatching import hatching
from roomwright.draw.looks import look_of, tile_colour
from roomwright.draw.regions import (
    Corner,
    Region,
    area_of,
    area_path,
    both,
    either,
    holds,
    outlines,
    region_of,
    spread,
    squares_in,
    without,
)
from roomwright.draw.repainting import repainted
from roomwright.draw.scene import Figure, Mark, Shape, Stamp, box, number, scatter
from roomwright.draw.shaping import LIQUIDS, bridges_of, shaping_of, under_bridges
from roomwright.draw.steps import DEPTH, Marking, Rise, brink_marks, brinks_of, rises_of
from roomwright.grid import ahead
from roomwright.sheet import Sheet
from roomwright.sheet.tiles import DOOR_TYPES, FLOOR, PIT, ROCK, WATER

_WALL = 0.15
# No wider than a wall, which hides the ends of the shadow where they leave the floor.
_SHADOW = _WALL
# Past this many squares of rock, hatching costs seconds and is too fine to see.
_MOST_HATCHED = 12_000
_MOST_OWN_TILES = 40


class Terrain:
    """A sheet's squares, sorted into the regions that a map paints."""

    def __init__(self, sheet: Sheet, hollow: Region, tinted: bool = True) -> None:
        """`hollow` is what to draw as ground. `tinted` shows which rooms were drawn or pinned."""
        self.sheet, self.hollow = sheet, hollow
        used = set().union(*sheet.squares)
        drawn = region_of(sheet.squares, used - {ROCK})
        # A drawing need have no walls: the rock that touches its floor is shown as if it had.
        self.rock = without(either(drawn, spread(hollow, sheet.width)), hollow)
        self.water, self.pits = self._ground(WATER), self._ground(PIT)
        self.amber = self._rooms_from(("store", "prefab") if tinted else ())
        self.pinned = self._rooms_from(("pinned",) if tinted else ())
        marked = region_of(sheet.pinned, set().union(*sheet.pinned) - {" "}) if tinted else []
        for y, row in enumerate(marked[: sheet.height]):
            self.pinned[y] |= row & hollow[y]
        self.own_tiles = self._own_tiles(used)
        self.theme = look_of("theme", str((sheet.generator or {}).get("theme")))
        """The look that the sheet's theme asks for."""
        self.lines: list[Line] = []
        """The walls, shores and brinks that `inked` has drawn, for labels to keep off."""

    @cached_property
    def walls(self) -> Walls:
        """The line of the walls in the full drawing."""
        doors = {(thing.x, thing.y) for thing in self.sheet.things if thing.type in DOOR_TYPES}
        return Walls(self.hollow, shaping_of(self.sheet, self.hollow), doors)

    def _ground(self, *chars: str) -> Region:
        return both(region_of(self.sheet.squares, chars), self.hollow)

    def _rooms_from(self, sources: tuple[str, ...]) -> Region:
        region = [0] * len(self.hollow)
        for room in self.sheet.rooms:
            if room.source in sources:
                mask = room.mask or ["#" * room.width] * room.height
                rows = region_of(mask[: room.height], set().union(*mask) - {" "})
                for y, row in enumerate(rows, room.y):
                    region[y] |= (row & (1 << room.width) - 1) << room.x & self.hollow[y]
        return region

    def _own_tiles(self, used: set[str]) -> list[TileArea]:
        """The tiles in use. Past `_MOST_OWN_TILES`, those of one colour are drawn as one."""
        groups: dict[object, tuple[str, list[str]]] = {}
        for char, tile in sorted(self.sheet.legend.items()):
            if char in used:
                name = tile.name or char
                kind = name if len(groups) < _MOST_OWN_TILES else tile_colour(name)
                is_ground = bool(tile.open or tile.transparent)
                groups.setdefault((kind, is_ground), (name, []))[1].append(char)
        rows = self.sheet.squares
        return [
            TileArea(name, look_of("tile", name), tile_colour(name), region_of(rows, chars))
            for name, chars in groups.values()
        ]

    def _as_ground(self, tile: TileArea) -> Region:
        """A tile's squares, or none if it is a kind of wall."""
        return both(tile.region, self.hollow)

    def pen_strokes(self) -> int:
        """About how many marks `inked` would make, hatching aside."""
        edges = (row ^ row << 1 for region in (self.hollow, self.pits) for row in region)
        dotted = (row for tile in self.own_tiles for row in self._as_ground(tile))
        return sum(row.bit_count() for row in (*edges, *self.water, *dotted)) + len(self.rises)

    def flat(self) -> list[Mark]:
        """Plain blocks of colour, for a map too small on the page to show more."""
        layers = [
            *((self.rock, inks.MASONRY), (self.hollow, inks.FLOOR)),
            *((self.pinned, inks.PINNED), (self.amber, inks.AMBER)),
            *((self.water, inks.WATER), (self.pits, inks.PIT_RIM)),
            *((self._as_ground(tile), tile.colour) for tile in self.own_tiles),
        ]
        return [repainted(Shape(area_path(each), colour), self.theme) for each, colour in layers]

    def inked(self, hatched: bool) -> list[Mark]:
        """The full drawing. Walls lie outside the ground that they bound, so floors keep true."""
        walls = self.walls
        self.lines = [walls.stretches[edge] for edge in walls.bent]
        hatched = hatched and area_of(self.rock) <= _MOST_HATCHED
        marks = list(self._rock(hatched))
        weight = 2 * _WALL * (1 if hatched else 1.5)
        edge = closed_path(walls.lines)
        marks += [Shape(edge, None, inks.INK, weight, sharp=True), Shape(edge, inks.FLOOR)]
        for region, colour in ((self.pinned, inks.PINNED), (self.amber, inks.AMBER)):
            marks.append(Shape(closed_path(walls.traced(region, []).loops), colour))
        marks += self._grounds()
        marks += (Stamp(symbols.PILLAR, x + 0.5, y + 0.5) for x, y in self._pillars())
        marks += self._wear() if hatched else ()
        return [*marks, *self._steps(), _shadow(walls.lines)]

    def _rock(self, hatched: bool) -> Iterator[Mark]:
        yield Shape(closed_path(self.walls.lines), None, inks.STONE, 1.2)
        if hatched:
            yield from hatching(self.rock, self.walls)
        else:
            yield Shape(area_path(self.rock), inks.STONE)
        for tile in self.own_tiles:
            shut = [] if any(self._as_ground(tile)) else tile.region
            loops: list[Line] = [list(loop) for loop in outlines(shut)]
            yield Shape(closed_path(loops), tile.colour, inks.MASONRY)
            for x, y in squares_in(shut) if tile.look and hatched else ():
                yield Stamp(grounds.ground_pattern(tile.look), x + 0.5, y + 0.5)

    def _grounds(self) -> Iterator[Mark]:
        """What lies on the floor. The grid goes over it all, but for pits and bridges."""
        sheet, walls, hollow = self.sheet, self.walls, self.hollow
        tiles = [tile._replace(region=self._as_ground(tile)) for tile in self.own_tiles]
        liquids = [tile for tile in tiles if tile.look in LIQUIDS]
        for tile in tiles:
            if tile.look not in (*LIQUIDS, "bridge"):
                yield from grounds.tile_marks(tile, grounds.tile_outline(tile, walls), walls)
        outline = walls.traced(self._flooded, walls.natural)
        self.lines += outline.shores
        wet = list(
            grounds.liquid_marks(
                self._flooded, outline, walls, inks.WATER, inks.SHORE, symbols.RIPPLE
            )
        )
        for tile in liquids:
            if tile.look != "deep":
                tile = tile._replace(region=under_bridges(sheet, tile.region, hollow))
            outline = grounds.tile_outline(tile, walls)
            self.lines += outline.shores
            wet += grounds.tile_marks(tile, outline, walls)
        yield from (repainted(mark, self.theme) for mark in wet)
        yield _grid(walls.lines)
        outline = walls.traced(under_bridges(sheet, self.pits, hollow), walls.natural, "jagged")
        self.lines += outline.shores
        yield from grounds.pit_marks(outline)
        bridges = bridges_of(sheet, hollow)
        land = without(hollow, self.water, self.pits, bridges, *(tile.region for tile in liquids))
        yield from grounds.bridge_marks(bridges, land)

    def _pillars(self) -> Iterator[Corner]:
        """Single squares of built wall with ground on all four sides."""
        for loop in self.walls.loops:
            x, y = ahead(loop[0][:2], loop[0][2])
            is_alone = len(loop) == 4 and ahead(loop[2][:2], loop[2][2]) == (x, y)
            is_plain = self.sheet.tile_at(x, y) not in self.sheet.legend
            if is_alone and is_plain and self.walls.bent.isdisjoint(loop):
                yield x, y

    def _wear(self) -> Iterator[Stamp]:
        """A crack here and there in a built floor, and loose stones at the foot of bare rock."""
        walls, taken = self.walls, {(thing.x, thing.y) for thing in self.sheet.things}
        taken |= {rise.edge[:2] for rise in self.rises}
        for edge in walls.stretches:
            x, y, side = edge
            is_rough = holds(walls.shaping.rough, x, y)
            figures, often = (symbols.PEBBLES, 0.3) if is_rough else (symbols.CRACKS, 0.2)
            if (chance := scatter(x, y, 30 + side) / often) >= 1 or (x, y) in taken:
                continue
            may_crack = edge not in walls.bent and (x + 2 * y) % 5 == 0
            if self.sheet.tile_at(x, y) == FLOOR and (is_rough or may_crack):
                dx, dy = walls.nudge(x, y)
                figure = figures[int(chance * len(figures))]
                yield Stamp(figure, x + 0.5 + dx, y + 0.5 + dy, 90 * side)

    @cached_property
    def rises(self) -> list[Rise]:
        """Where the floor goes up from one open square to the next."""
        return list(rises_of(self.sheet, self._ground(*self.sheet.open_tiles), self._flooded))

    @cached_property
    def _flooded(self) -> Region:
        """The water, with its deeps and where it passes under bridges."""
        deeps = (self._as_ground(tile) for tile in self.own_tiles if tile.look == "deep")
        return under_bridges(self.sheet, either(self.water, *deeps), self.hollow)

    @cached_property
    def brinks(self) -> dict[Marking, list[Line]]:
        """The lines of the rises in the full drawing."""
        return brinks_of(self.rises, self.walls, self._flooded)

    def _steps(self) -> Iterator[Mark]:
        for marking, brinks in self.brinks.items():
            self.lines += [*brinks, *(inset(brink, DEPTH) for brink in brinks)]
            yield from brink_marks(marking, brinks)


def _grid(loops: list[Line]) -> Shape:
    """The lines between squares, each from one wall to the next."""
    parts = []
    for axis in (0, 1):
        crossings = defaultdict(list)
        for loop in loops:
            for start, end in pairwise([*loop, loop[0]]):
                low, high = (start, end) if start[axis] < end[axis] else (end, start)
                for at in range(math.ceil(low[axis]), math.ceil(high[axis])):
                    share = (at - low[axis]) / (high[axis] - low[axis])
                    crossings[at].append(low[1 - axis] + (high[1 - axis] - low[1 - axis]) * share)
        for at, found in crossings.items():
            found.sort()
            for first, last in zip(found[::2], found[1::2], strict=True):
                begin, length = number(first), number(last - first)
                parts.append(f"M{begin} {at}h{length}" if axis else f"M{at} {begin}v{length}")
    return Shape("".join(parts), None, inks.INK, 0.028, opacity=0.22, sharp=True)


def _shadow(loops: list[Line]) -> Shape:
    """The strips of floor below the walls that face away from a light in the north-west."""
    strips = []
    for loop in loops:
        steps = pairwise([*loop, loop[0]])
        for is_shaded, run in groupby(steps, lambda s: s[1][0] - s[0][0] > s[1][1] - s[0][1]):
            if is_shaded:
                first, *others = run
                wall = [*first, *(end for _, end in others)]
                strips.append([*wall, *((x + _SHADOW, y + _SHADOW) for x, y in reversed(wall))])
    return Shape(closed_path(strips), inks.INK, opacity=0.14)


def swatch(colour: str, *over: Figure) -> Figure:
    """A square of ground for the key."""
    ground = Shape(box(-0.5, -0.5, 1, 1), colour, inks.INK, 0.04, sharp=True)
    return Figure((ground, *(shape for figure in over for shape in figure.shapes)))
