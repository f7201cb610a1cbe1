"""The ways in that a drawing asks for: its doors, and its doorway marks."""

from roomwright.grid import XY, ahead, beside
from roomwright.rooms.dig_map import DigMap
from roomwright.rooms.ways import Rank, Way, along
from roomwright.sheet.tiles import PIT

_THICKEST_MARKED_WALL = 3
_IDLE_MARK = "has no way out. Move it to the edge of the floor, or onto the outer wall."


def doors_out(ground: DigMap, squares: list[XY], sideways: bool = False) -> list[Way]:
    """The doors that face the outside, or do across one square of wall.

    A door faces away from the floor behind it, or with `sideways` in any direction.
    """
    ways = []
    for door in filter(ground.doors.__contains__, squares):
        behind = {
            side: square for side in range(4) if (square := ahead(door, side + 2)) in ground.open
        }
        # The other leaf of a wide door is beside it, not behind it.
        sides = [side for side in behind if behind[side] not in ground.doors] or list(behind)
        found = _out_through(ground, door, [0, 1, 2, 3] if sideways else sides, 1)
        # A door with floor on one side only may be met round the corner.
        if not found and len(behind) == 1:
            found = _out_through(ground, door, [0, 1, 2, 3], 1)
        ways += found
    return ways


def marked_ways(ground: DigMap, squares: list[XY]) -> list[Way]:
    """The ways that marks ask for. A mark is on the floor at the edge, or on the wall itself."""
    ways = []
    on_walls = {mark for mark in ground.marks if mark not in ground.open}
    for square in squares if ground.marks else ():
        if square in ground.doors:
            continue
        if square in ground.marks:
            found = _out_through(ground, square, [0, 1, 2, 3], _THICKEST_MARKED_WALL)
            thinnest = min((len(way.cut) for way in found), default=0)
            ways += [way for way in found if len(way.cut) == thinnest]
        else:
            sides = [side for side, near in enumerate(beside(square)) if near in on_walls]
            ways += _out_through(ground, square, sides, _THICKEST_MARKED_WALL)
    return ways


def idle_marks(ground: DigMap) -> list[str]:
    """A sentence for each mark that gives no way in, in reading order."""
    near = [s for mark in sorted(ground.marks) for s in (mark, *beside(mark)) if s in ground.free]
    ways = marked_ways(ground, near) + doors_out(ground, near)
    used = {square for way in ways for square in (way.square, *way.cut, way.mouth)}
    idle = sorted(ground.marks - used, key=lambda mark: mark[::-1])
    return [f"The doorway at x {x}, y {y} {_IDLE_MARK}" for x, y in idle]


def _out_through(ground: DigMap, square: XY, sides: list[int], thickest: int) -> list[Way]:
    """The ways straight out from a square whose cut, if they need one, would open nothing else."""
    return [
        Way(square, side, cut, Rank.DRAWN)
        for side in sides
        if (cut := wall_before(ground, square, side, thickest)) is not None
        and not any(ahead(wall, side + turn) in ground.open for wall in cut for turn in (1, 3))
    ]


def wall_before(ground: DigMap, square: XY, side: int, thickest: int) -> tuple[XY, ...] | None:
    """The bare wall between a square and the outside, if there is nothing else in the way."""
    cut: tuple[XY, ...] = ()
    while not ground.is_outside(wall := ahead(square, side, len(cut) + 1)):
        is_wall = ground.tiles.get(wall, PIT) != PIT and wall not in ground.open
        if not is_wall or wall in ground.furnished or len(cut) == thickest:
            return None
        cut += (wall,)
    return cut


def open_other_leaves(ground: DigMap, door: XY, side: int) -> list[XY]:
    """Where a corridor was dug to one leaf of a wide door, dig before the others too."""
    dug = []
    level = ground.open[ahead(door, side)]
    for step in (-1, 1):
        leaf = door
        while (leaf := along(leaf, side, step)) in ground.doors:
            mouth = ahead(leaf, side)
            if mouth in ground.dug:
                continue
            touched = [near for near in beside(mouth) if near in ground.open]
            if (
                not ground.is_outside(mouth)
                or set(touched) != {leaf, along(mouth, side, -step)}
                or abs(ground.open[leaf] - level) > 1
                or leaf in ground.off_limits
            ):
                break
            ground.dig(mouth, level)
            dug.append(mouth)
    return dug
