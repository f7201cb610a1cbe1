"""The ground of a map: rock, walls, floors and steps, and the order in which they are painted."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby, pairwise

from roomwright.draw import grounds, inks, symbols
from roomwright.draw.contours import Line, Walls, closed_path, end_of, inset
from roomwright.draw.grounds import OwnTile
from roomwright.draw.hatching import hatching
from roomwright.draw.looks import look_of, tile_colour
from roomwright.draw.regions import (
    Corner,
    Edge,
    Region,
    area_path,
    holds,
    outlines,
    region_of,
    spread,
    squares_in,
    start_of,
)
from roomwright.draw.scene import Figure, Mark, Shape, Stamp, box, line, number, scatter
from roomwright.draw.shaping import LIQUIDS, bridges_of, shaping_of, under_bridges
from roomwright.grid import SIDES, ahead
from roomwright.sheet import Sheet
from roomwright.sheet.tiles import DOOR_TYPES, FLOOR, PIT, ROCK, WATER

WALL_THICKNESS = 0.15
# No wider than a wall, which hides the ends of the shadow where they leave the floor.
_SHADOW = WALL_THICKNESS
# Past this many squares of rock, hatching costs seconds and is too fine to see.
_MOST_HATCHED = 12_000
_MOST_OWN_TILES = 40
# The lines of a step: how far each lies from the higher square, and how heavy it is.
_TREADS = ((0, 0.055), (0.17, 0.035), (0.34, 0.02))


class Terrain:
    """A sheet's squares, sorted into the regions that a map paints."""

    def __init__(self, sheet: Sheet, hollow: Region, tinted: bool = True) -> None:
        """`hollow` is what to draw as ground. `tinted` shows which rooms were drawn or pinned."""
        self.sheet, self.hollow = sheet, hollow
        used = set().union(*sheet.squares)
        drawn = region_of(sheet.squares, used - {ROCK})
        # A drawing need have no walls: the rock that touches its floor is shown as if it had.
        near = spread(hollow, sheet.width)
        self.rock = [(a | b) & ~c for a, b, c in zip(drawn, near, hollow, strict=True)]
        self.water, self.pits = self._ground(WATER), self._ground(PIT)
        self.amber = self._rooms_from(*("store", "prefab") * tinted)
        self.pinned = self._rooms_from(*("pinned",) * tinted)
        marked = region_of(sheet.pinned, set().union(*sheet.pinned) - {" "}) if tinted else []
        for y, row in enumerate(marked[: sheet.height]):
            self.pinned[y] |= row & hollow[y]
        self.own_tiles = self._own_tiles(used)

    @cached_property
    def walls(self) -> Walls:
        """The line of the walls in the full drawing."""
        doors = {(thing.x, thing.y) for thing in self.sheet.things if thing.type in DOOR_TYPES}
        return Walls(self.hollow, shaping_of(self.sheet, self.hollow), doors)

    def _ground(self, *chars: str) -> Region:
        rows = region_of(self.sheet.squares, chars)
        return [row & hollow for row, hollow in zip(rows, self.hollow, strict=True)]

    def _rooms_from(self, *sources: str) -> Region:
        region = [0] * len(self.hollow)
        for room in self.sheet.rooms:
            if room.source in sources:
                mask = room.mask or ["#" * room.width] * room.height
                rows = region_of(mask[: room.height], set().union(*mask) - {" "})
                for y, row in enumerate(rows, room.y):
                    region[y] |= (row & (1 << room.width) - 1) << room.x & self.hollow[y]
        return region

    def _own_tiles(self, used: set[str]) -> list[OwnTile]:
        """The tiles in use. Of a long legend, the later ones are painted with those like them."""
        groups: dict[object, tuple[str, list[str]]] = {}
        for char, tile in sorted(self.sheet.legend.items()):
            if char in used:
                name = tile.name or char
                kind = name if len(groups) < _MOST_OWN_TILES else tile_colour(name)
                is_ground = bool(tile.open or tile.transparent)
                groups.setdefault((kind, is_ground), (name, []))[1].append(char)
        rows = self.sheet.squares
        return [
            OwnTile(name, look_of("tile", name), tile_colour(name), region_of(rows, chars))
            for name, chars in groups.values()
        ]

    def _parted(self, tile: OwnTile) -> tuple[Region, Region]:
        """A tile's squares that are ground, and those that are a kind of wall."""
        pairs = list(zip(tile.region, self.hollow, strict=True))
        ground = [row & hollow for row, hollow in pairs]
        return ground, [] if any(ground) else [row & ~hollow for row, hollow in pairs]

    def pen_strokes(self) -> int:
        """About how many marks `inked` would make, hatching aside."""
        edges = (row ^ row << 1 for region in (self.hollow, self.pits) for row in region)
        dotted = (row for tile in self.own_tiles for row in self._parted(tile)[0])
        return sum(row.bit_count() for row in (*edges, *self.water, *dotted)) + len(self.steps)

    def flat(self) -> list[Mark]:
        """Plain blocks of colour, for a map too small on the page to show more."""
        layers = [
            *((self.rock, inks.MASONRY), (self.hollow, inks.FLOOR)),
            *((self.pinned, inks.PINNED), (self.amber, inks.AMBER)),
            *((self.water, inks.WATER), (self.pits, inks.PIT_RIM)),
            *((self._parted(tile)[0], tile.colour) for tile in self.own_tiles),
        ]
        return [Shape(area_path(region), colour) for region, colour in layers]

    def inked(self, hatched: bool) -> list[Mark]:
        """The full drawing. Walls lie outside the ground that they bound, so floors keep true."""
        walls = self.walls
        hatched = hatched and sum(row.bit_count() for row in self.rock) <= _MOST_HATCHED
        marks = list(self._rock(hatched))
        weight = 2 * WALL_THICKNESS * (1 if hatched else 1.5)
        edge = closed_path(walls.lines)
        marks += [Shape(edge, None, inks.INK, weight, sharp=True), Shape(edge, inks.FLOOR)]
        for region, colour in ((self.pinned, inks.PINNED), (self.amber, inks.AMBER)):
            marks.append(Shape(closed_path(walls.traced(region, [], "smooth")[0]), colour))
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
            shut = self._parted(tile)[1]
            loops: list[Line] = [list(loop) for loop in outlines(shut)]
            yield Shape(closed_path(loops), tile.colour, inks.MASONRY)
            for x, y in squares_in(shut) if tile.look and hatched else ():
                yield Stamp(grounds.ground_pattern(tile.look), x + 0.5, y + 0.5)

    def _grounds(self) -> Iterator[Mark]:
        """What lies on the floor. The grid goes over it all, but for pits and bridges."""
        sheet, walls = self.sheet, self.walls
        land = [a & ~b & ~c for a, b, c in zip(self.hollow, self.water, self.pits, strict=True)]
        for tile in sorted(self.own_tiles, key=lambda tile: tile.look in LIQUIDS):
            region = self._parted(tile)[0]
            if tile.look in LIQUIDS:
                land = [a & ~b for a, b in zip(land, region, strict=True)]
                region = under_bridges(sheet, region, self.hollow)
            if tile.look != "bridge":
                yield from grounds.tile_marks(tile._replace(region=region), walls)
        water, pits = (under_bridges(sheet, each, self.hollow) for each in (self.water, self.pits))
        yield from grounds.liquid_marks(water, walls, inks.WATER, inks.SHORE, symbols.RIPPLE)
        yield _grid(walls.lines)
        yield from grounds.pit_marks(pits, walls)
        bridges = bridges_of(sheet, self.hollow)
        yield from grounds.bridge_marks(
            bridges, [a & ~b for a, b in zip(land, bridges, strict=True)]
        )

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
        taken |= {(x, y) for x, y, _, _ in self.steps}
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
    def steps(self) -> list[tuple[int, int, int, int]]:
        """Each rise between open squares: the lower's x and y, the side it rises to, how far."""
        return list(self._rises())

    def _rises(self) -> Iterator[tuple[int, int, int, int]]:
        sheet = self.sheet
        ground, digits = self._ground(*sheet.open_tiles), set().union(*sheet.heights) - {" ", "0"}
        for x, y in squares_in(region_of(sheet.heights, digits)):
            if holds(ground, x, y):
                level = sheet.level_at(x, y)
                for side, (dx, dy) in enumerate(SIDES):
                    rise = level - sheet.level_at(x - dx, y - dy)
                    if rise > 0 and holds(ground, x - dx, y - dy):
                        yield x - dx, y - dy, side, rise

    def _steps(self) -> Iterator[Mark]:
        """Lines on the lower ground: treads below a step, and hachures below a sheer drop."""
        kinds: dict[tuple[bool, int], list[Edge]] = defaultdict(list)
        for x, y, side, rise in self.steps:
            kinds[rise > 1, self.sheet.level_at(x, y)].append((x, y, side))
        for (is_sheer, _), edges in kinds.items():
            brinks = [self.walls.along(row) for row in _rows_of(edges)]
            for distance, weight in ((0, 0.08),) if is_sheer else _TREADS:
                path = "".join(line(inset(brink, distance)) for brink in brinks)
                yield Shape(path, None, inks.INK, weight, sharp=True)
            if is_sheer:
                yield Shape("".join(grounds.hachures(each, 0.3, 0.06) for each in brinks), inks.INK)


def _rows_of(edges: list[Edge]) -> Iterator[list[Edge]]:
    """The edges in rows that run end to start: first the rows with two ends, then the rings."""
    starting = defaultdict(list)
    for edge in edges:
        starting[start_of(edge)].append(edge)
    ends = set(map(end_of, edges))
    for corner in sorted(starting, key=ends.__contains__):
        while starting[corner]:
            row = [starting[corner].pop()]
            while onward := starting.get(end_of(row[-1])):
                row.append(onward.pop())
            yield row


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
