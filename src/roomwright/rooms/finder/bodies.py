"""The main floor of each room: its rectangles, and the walks round what stands in it."""

from collections.abc import Iterator

from roomwright.rooms.finder.ground import Box, Ground
from roomwright.rooms.finder.shapes import Shape, Shapes
from roomwright.sheet.tiles import ROCK

# Round anything larger, a walk one square wide is a corridor.
WIDEST_PILLAR = 2
WIDEST_CAGE = 5


def find_bodies(shapes: Shapes) -> None:
    """Start a shape for each stretch of rectangles, then join those that only furniture parts."""
    ground = shapes.ground
    in_rectangles: set[int] = set()
    levels = _by_level(ground)
    for level in levels:
        squares = _rectangles(ground, level)
        in_rectangles |= squares
        for patch in ground.patches(squares):
            shapes.start(patch)
    # Judged before any is joined, so that the order of the islands does not matter.
    walks = [walk for walk in _walks_round_islands(ground) if _named(shapes.owners(walk)) < 2]
    for walk in walks:
        _join(shapes, walk)
    if len(levels) > 1:
        _walk_round_daises(shapes, levels)
    for shape in shapes:
        # A loop of corridor round a pillar is a room only if its author says so.
        if not shape.notes and shape.squares.isdisjoint(in_rectangles):
            shapes.drop(shape)
    _span_chasms(shapes)


def _by_level(ground: Ground) -> list[set[int]]:
    """The open squares of each height."""
    if not ground.levels.strip("0"):
        return [ground.floor | ground.doors]
    by_level: dict[str, set[int]] = {}
    for square in ground.floor | ground.doors:
        by_level.setdefault(ground.levels[square], set()).add(square)
    return [squares for _, squares in sorted(by_level.items())]


def _rectangles(ground: Ground, level: set[int]) -> set[int]:
    """The floor that lies in some 2 by 2 of these squares."""
    down, doors = ground.stride, ground.doors & level
    block = (0, 1, down, down + 1)
    # A door with floor on three squares of a 2 by 2 stands in the room, and closes nothing off.
    beside_doors = {door - step for door in doors for step in block}
    closed = {p for p in beside_doors if sum(p + step in doors for step in block) > 1}
    pairs = {p for p in level if p + 1 in level}
    corners = [p for p in pairs if p + down in pairs and p not in closed]
    return {p + step for step in block for p in corners} - doors


def _walks_round_islands(ground: Ground) -> Iterator[set[int]]:
    """Each pillar, small cage or pit that has floor all round it, with that floor."""
    for island in ground.patches(ground.enclosed(ground.floor, corners=True), corners=True):
        side = ground.box(island).longest_side
        is_pillar = side <= WIDEST_PILLAR and island.isdisjoint(ground.doors)
        is_pit = island <= ground.pits
        is_built = side <= WIDEST_CAGE and all(ground.tiles[p] != ROCK for p in island)
        if is_pillar or is_pit or is_built:
            rim = ground.rim(island, corners=True)
            walk = rim if is_pillar else next(ground.patches(rim))
            is_cage = len(walk) < len(rim)
            if (is_pillar or is_pit or is_cage) and _is_walk(ground, walk):
                yield walk | island


def _walk_round_daises(shapes: Shapes, levels: list[set[int]]) -> None:
    """Join a dais or a basin to the floor that goes all round it, however narrow that is."""
    ground = shapes.ground
    patches = [patch for level in levels for patch in ground.patches(level - ground.doors)]
    # Inner ones first, so that a dais with a kind of its own keeps its steps.
    for dais in sorted(patches, key=min, reverse=True):
        first = min(dais)
        if _is_walk(ground, {first - 1, first - ground.stride, first - ground.stride - 1}):
            walk = next(ground.patches(ground.rim(dais, corners=True)))
            is_own_room = _named(shapes.owners(dais)) and shapes.owners(walk)
            if _is_walk(ground, walk) and not is_own_room:
                _join(shapes, walk | dais)


def _join(shapes: Shapes, squares: set[int]) -> None:
    if touched := shapes.owners(squares):
        shapes.give(shapes.merge(touched), squares)
    else:
        shapes.start(squares)


def _span_chasms(shapes: Shapes) -> None:
    """Join the two banks of a pit that runs from wall to wall, unless each has a kind."""
    ground = shapes.ground
    for pit in ground.patches(shapes.free(ground.pits)):
        banks = shapes.owners(ground.rim(pit))
        if len(banks) == 2 and _named(banks) < 2 and _in_line(banks[0].box, banks[1].box):
            shapes.merge(banks)


def _in_line(one: Box, other: Box) -> bool:
    same_columns = (one.left, one.right) == (other.left, other.right)
    return same_columns or (one.top, one.bottom) == (other.top, other.bottom)


def _is_walk(ground: Ground, squares: set[int]) -> bool:
    return squares <= ground.floor and len({ground.levels[square] for square in squares}) == 1


def _named(shapes: list[Shape]) -> int:
    return sum(bool(shape.notes) for shape in shapes)
