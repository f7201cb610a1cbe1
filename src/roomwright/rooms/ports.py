"""Ports: the places on a room's block where a layout may bring a corridor."""

from typing import NamedTuple

from roomwright.grid import XY, Box, ahead
from roomwright.rooms.digging import branches, find_course
from roomwright.rooms.ground import Ground
from roomwright.rooms.ways import Way
from roomwright.sheet.tiles import ROCK

# A lane that leads round a room needs a wall and then a square of its own.
_LANE = 2


class Port(NamedTuple):
    """A square on the edge of a block. The corridor begins one step further, on `side`."""

    x: int
    y: int
    side: int
    level: int = 0
    lane: tuple[XY, ...] = ()
    """The squares to dig inside the block, only if the port is used."""
    has_door: bool = False
    span: tuple[int, int] = (0, 0)
    """How many more squares of the wall open with it: to the west or north, and east or south."""

    @property
    def line(self) -> int:
        """The column or row that it lies on."""
        return self.y if self.side % 2 else self.x


def span_of(corridor_width: int) -> tuple[int, int]:
    """How far a corridor reaches on either hand of its centre line."""
    return (corridor_width - 1) // 2, corridor_width // 2


class Harbour:
    """Works out the ports of one room, such that any of them can be used together.

    Their levels are within one of `sill`, so any two rooms can meet across a single door.
    """

    def __init__(self, ground: Ground, ways: list[Way]) -> None:
        self.ground, self.ways = ground, ways
        self.block = Box.round([*ground.box.corners(), *ground.dug])
        self.reach = self.block.grown(_LANE + 1)
        self.sill: int | None = None
        self.lanes: dict[XY, tuple[XY, ...]] = {}
        """For each square held for a lane, the whole lane up to it."""
        self.tiles_under: dict[XY, str] = {}

    def ports(self) -> list[Port]:
        """Each way that looks straight out is a port. Only a room with none gets a bent lane."""
        ground, block = self.ground, self.block
        ways = sorted(self.ways, key=self._awkwardness)
        held: dict[int, tuple[Way, tuple[XY, ...]]] = {}
        for way in ways:
            if way.side not in held and (lane := self._straight_out(way, self.reach)) is not None:
                held[way.side] = way, self._hold(way, lane)
        for side in range(4):
            if not held and (found := self._lead_to(side)):
                held[side] = found
        bends = [s for side, (way, lane) in held.items() for s in _to_last_bend(way, lane, side)]
        self.block = block = Box.round([*block.corners(), *bends])
        ports = [
            self._port(way, side, tuple(filter(block.holds, lane)))
            for side, (way, lane) in held.items()
        ]
        for square in [square for square in self.lanes if not block.holds(square)]:
            ground.fill(square, self.tiles_under.pop(square))
        taken = {way for way, _ in held.values()}
        for way in ways:
            if way not in taken and (lane := self._straight_out(way, block)) is not None:
                ports.append(self._port(way, way.side, self._hold(way, lane)))
        for square, tile in self.tiles_under.items():
            ground.fill(square, tile)
        return ports

    def _awkwardness(self, way: Way) -> tuple[bool, int, int]:
        off_centre = self.block.steps_to_edge(way.square, (way.side + 1) % 4)
        off_centre -= self.block.steps_to_edge(way.square, (way.side + 3) % 4)
        return not way.drawn, self.block.steps_to_edge(way.square, way.side), abs(off_centre)

    def _is_level(self, way: Way) -> bool:
        return self.sill is None or abs(self.ground.open[way.square] - self.sill) <= 1

    def _straight_out(self, way: Way, box: Box) -> list[XY] | None:
        steps = box.steps_to_edge(way.square, way.side)
        return straight_lane(self.ground, way, steps) if self._is_level(way) else None

    def _lead_to(self, side: int) -> tuple[Way, tuple[XY, ...]] | None:
        ground, reach = self.ground, self.reach
        inner = reach.grown(-1)
        ways = [way for way in self.ways if self._is_level(way)]
        ways += branches(ground, filter(inner.holds, self.lanes))

        def arrival(square: XY, level: int, length: int) -> Way | None:
            flanks = ahead(square, side + 1), ahead(square, side + 3)
            is_edge = inner.steps_to_edge(square, side) == 0
            clear = is_edge and not any(flank in ground.dug for flank in flanks)
            return Way(square, side, drawn=True) if clear else None

        course = find_course(ground, ways, arrival, inner, reach)
        if course is None:
            return None
        beyond = ahead(course.squares[-1], side)
        return course.start, self._hold(course.start, [*course.squares, beyond])

    def _hold(self, way: Way, squares: list[XY]) -> tuple[XY, ...]:
        """Dig a lane for now, so that later lanes keep clear of it or branch off it."""
        ground = self.ground
        level = ground.open[way.square]
        self.sill = level if self.sill is None else self.sill
        lane = self.lanes.get(way.square, ())
        for square in squares:
            self.tiles_under[square] = ground.tiles.get(square, ROCK)
            ground.dig(square, level)
            lane = self.lanes[square] = (*lane, square)
        return lane

    def _port(self, way: Way, side: int, lane: tuple[XY, ...]) -> Port:
        has_door = way.square in self.ground.doors and len(lane) < 3
        level = self.ground.open[lane[-1] if lane else way.square]
        return Port(*(lane[-1] if lane else way.square), side, level, lane, has_door)


def straight_lane(ground: Ground, way: Way, steps: int) -> list[XY] | None:
    """The next squares straight out from a way, if they touch nothing open."""
    lane = [ahead(way.square, way.side, step) for step in range(1, steps + 1)]
    for square in lane:
        if square in ground.dug or not (ground.is_outside(square) or square in way.cut):
            return None
        if ahead(square, way.side + 1) in ground.open or ahead(square, way.side + 3) in ground.open:
            return None
    return lane


def _to_last_bend(way: Way, lane: tuple[XY, ...], side: int) -> tuple[XY, ...]:
    """A lane without the straight run that it ends in, which need not be inside the block."""
    end = len(lane)
    while end > 1 and ahead(lane[end - 2], side) == lane[end - 1]:
        end -= 1
    return () if end == 1 and ahead(way.square, side) == lane[0] else lane[:end]
