"""Working out the ports of a drawn room."""

from roomwright.grid import XY, Box, ahead
from roomwright.rooms.dig_map import DigMap
from roomwright.rooms.digging import find_course
from roomwright.rooms.doorways import open_other_leaves
from roomwright.rooms.ports import Port, span_of
from roomwright.rooms.ways import Rank, Way, along
from roomwright.rooms.widths import WideWay, best_first
from roomwright.sheet.tiles import ROCK

# A spur that leads round a room needs a wall and then a square of its own.
_SPUR = 2
# A drawn door at the end of a longer spur than this leaves space for another door.
_NEAR_A_DOOR = 2


class Spurs:
    """Spurs that are dug for a while, so that each port keeps clear of those found before it."""

    def __init__(self, ground: DigMap, corridor_width: int) -> None:
        self.ground, self.corridor_width = ground, corridor_width
        self._tiles_under: dict[XY, str] = {}

    def hold(self, way: Way, squares: list[XY]) -> None:
        for square in squares:
            self._tiles_under[square] = self.ground.tiles.get(square, ROCK)
            self.ground.dig(square, self.ground.open[way.square])

    def straight_port(self, wide: WideWay, steps: int, spur: list[XY]) -> Port:
        """The port that lies `steps` straight out from a way."""
        way, ground, span = wide.middle, self.ground, wide.span
        if spur and len(wide.ways) > self.corridor_width:
            # Past a landing as wide as the door, the spur is a corridor like any other.
            span = span_of(self.corridor_width)
            kept = {ahead(leaf.square, way.side) for leaf in wide.ways}
            for line in range(-span[0], span[1] + 1):
                start = along(way.square, way.side, line)
                kept.update(ahead(start, way.side, step) for step in range(1, steps + 1))
            spur = [square for square in spur if square in kept]
        self.hold(way, spur)
        return Port(
            *ahead(way.square, way.side, steps),
            way.side,
            ground.open[way.square],
            tuple(spur),
            way.square in ground.doors and steps <= _NEAR_A_DOOR,
            span,
            wide.rank <= Rank.FORMER,
        )

    def bent_port(self, way: Way, side: int, course: list[XY]) -> Port:
        """The port at the end of a winding spur, one square wide."""
        ground = self.ground
        self.hold(way, course)
        is_door = way.square in ground.doors
        landing = open_other_leaves(ground, way.square, way.side) if is_door else []
        self._tiles_under |= dict.fromkeys(landing, ROCK)
        has_door = is_door and len(course) <= _NEAR_A_DOOR
        return Port(*course[-1], side, ground.open[way.square], (*landing, *course), has_door)

    def release(self) -> None:
        for square, tile in self._tiles_under.items():
            self.ground.fill(square, tile)
        self._tiles_under.clear()


class PortFinder:
    """Works out the ports of one room, such that any of them can be used together.

    Their levels are within one of `door_level`, so any two rooms can meet across a single door.
    """

    def __init__(self, ground: DigMap, ways: list[Way], corridor_width: int) -> None:
        self.ground, self.ways, self.spurs = ground, ways, Spurs(ground, corridor_width)
        self.block = Box.round([*ground.box.corners(), *ground.dug])
        self.door_level: int | None = None

    def ports(self) -> list[Port]:
        """The best places that look straight out, as wide as may be. Failing those, a bent spur."""
        choices = best_first(self.ground, self.ways, self.spurs.corridor_width)
        ports = next(filter(None, map(self._straight, choices)), None) or self._bent()
        self.spurs.release()
        return ports

    def _straight(self, choices: list[WideWay]) -> list[Port]:
        """On each side, the ports of the best rank that the side has."""
        choices.sort(key=self._awkwardness)
        ports: list[Port] = []
        best: dict[int, WideWay] = {}
        # One for each side comes first, since the spur of any other might crowd it out.
        for wide in choices:
            side = wide.middle.side
            # A room with two good sides can be walked through, and needs no door in a corner.
            is_needed = side not in best and (wide.rank < Rank.CORNER or len(best) < 2)
            if is_needed and (port := self._port(wide)):
                best[side] = wide
                ports.append(port)
        for wide in choices:
            first = best.get(wide.middle.side, wide)
            if first is not wide and first.rank == wide.rank and (port := self._port(wide)):
                ports.append(port)
        return ports

    def _awkwardness(self, wide: WideWay) -> tuple[int, int, int]:
        side, to_edge = wide.middle.side, self.block.steps_to_edge
        askew = sum(
            to_edge(way.square, (side + 1) % 4) - to_edge(way.square, (side + 3) % 4)
            for way in (wide.ways[0], wide.ways[-1])
        )
        return wide.rank, to_edge(wide.middle.square, side), abs(askew)

    def _port(self, wide: WideWay) -> Port | None:
        way = wide.middle
        level, steps = self.ground.open[way.square], self.block.steps_to_edge(way.square, way.side)
        if self.door_level is not None and abs(level - self.door_level) > 1:
            return None
        if (spur := wide.spur(self.ground, steps)) is None:
            return None
        self.door_level = level if self.door_level is None else self.door_level
        return self.spurs.straight_port(wide, steps, spur)

    def _bent(self) -> list[Port]:
        ground, inner = self.ground, self.block.grown(_SPUR)
        for side in range(4):

            def arrival(square: XY, level: int, length: int, side: int = side) -> Way | None:
                flanks = ahead(square, side + 1), ahead(square, side + 3)
                is_edge = inner.steps_to_edge(square, side) == 0
                clear = is_edge and not any(flank in ground.dug for flank in flanks)
                return Way(square, side, rank=Rank.DRAWN) if clear else None

            if course := find_course(ground, self.ways, arrival, inner, inner.grown(1)):
                way, spur = course.start, (*course.squares, ahead(course.squares[-1], side))
                self.block = Box.round([*self.block.corners(), *_to_last_bend(way, spur, side)])
                self.door_level = ground.open[way.square]
                if inside := list(filter(self.block.holds, spur)):
                    return [self.spurs.bent_port(way, side, inside)]
                return [self.spurs.straight_port(WideWay((way,)), 0, [])]
        return []


def _to_last_bend(way: Way, spur: tuple[XY, ...], side: int) -> tuple[XY, ...]:
    """A spur without the straight run that it ends in, which need not be inside the block."""
    end = len(spur)
    while end > 1 and ahead(spur[end - 2], side) == spur[end - 1]:
        end -= 1
    return () if end == 1 and ahead(way.square, side) == spur[0] else spur[:end]
