"""The main floor of each room: its rectangles, and the walks round what stands in it."""

from collections.abc import Iterator

from roomwright.grid import Box
from roomwright.rooms.finder.areas import Area, Areas
from roomwright.rooms.finder.flat import FlatSheet
from roomwright.sheet.tiles import ROCK

# Round anything larger, a walk one square wide is a corridor.
WIDEST_PILLAR = 2
WIDEST_CAGE = 5


def find_bodies(areas: Areas) -> None:
    """Start an area for each stretch of rectangles, then join those that only furniture parts."""
    flat = areas.flat
    in_rectangles: set[int] = set()
    levels = _by_level(flat)
    for level in levels:
        squares = _rectangles(flat, level)
        in_rectangles |= squares
        for patch in flat.patches(squares):
            areas.start(patch)
    # Judged before any is joined, so that the order of the islands does not matter.
    walks = [walk for walk in _walks_round_islands(flat) if _named(areas.owners(walk)) < 2]
    for walk in walks:
        _join(areas, walk)
    if len(levels) > 1:
        _walk_round_daises(areas, levels)
    for area in areas:
        # A loop of corridor round a pillar is a room only if its author says so.
        if not area.notes and area.squares.isdisjoint(in_rectangles):
            areas.drop(area)
    _span_chasms(areas)


def _by_level(flat: FlatSheet) -> list[set[int]]:
    """The open squares of each height."""
    if not flat.levels.strip("0"):
        return [flat.floor | flat.doors]
    by_level: dict[str, set[int]] = {}
    for square in flat.floor | flat.doors:
        by_level.setdefault(flat.levels[square], set()).add(square)
    return [squares for _, squares in sorted(by_level.items())]


def _rectangles(flat: FlatSheet, level: set[int]) -> set[int]:
    """The floor that lies in some 2 by 2 of these squares."""
    down, doors = flat.stride, flat.doors & level
    block = (0, 1, down, down + 1)
    # A door with floor on three squares of a 2 by 2 stands in the room, and closes nothing off.
    beside_doors = {door - step for door in doors for step in block}
    closed = {p for p in beside_doors if sum(p + step in doors for step in block) > 1}
    pairs = {p for p in level if p + 1 in level}
    corners = [p for p in pairs if p + down in pairs and p not in closed]
    return {p + step for step in block for p in corners} - doors


def _walks_round_islands(flat: FlatSheet) -> Iterator[set[int]]:
    """Each pillar, small cage or pit that has floor all round it, with that floor."""
    for island in flat.patches(flat.enclosed(flat.floor, corners=True), corners=True):
        box = flat.box(island)
        side = max(box.width, box.height)
        is_pillar = side <= WIDEST_PILLAR and island.isdisjoint(flat.doors)
        is_pit = island <= flat.pits
        is_built = side <= WIDEST_CAGE and all(flat.tiles[p] != ROCK for p in island)
        if is_pillar or is_pit or is_built:
            rim = flat.rim(island, corners=True)
            walk = rim if is_pillar else next(flat.patches(rim))
            is_cage = len(walk) < len(rim)
            if (is_pillar or is_pit or is_cage) and _is_walk(flat, walk):
                yield walk | island


def _walk_round_daises(areas: Areas, levels: list[set[int]]) -> None:
    """Join a dais or a basin to the floor that goes all round it, however narrow that is."""
    flat = areas.flat
    patches = [patch for level in levels for patch in flat.patches(level - flat.doors)]
    # Inner ones first, so that a dais with a kind of its own keeps its steps.
    for dais in sorted(patches, key=min, reverse=True):
        first = min(dais)
        if _is_walk(flat, {first - 1, first - flat.stride, first - flat.stride - 1}):
            walk = next(flat.patches(flat.rim(dais, corners=True)))
            is_own_room = _named(areas.owners(dais)) and areas.owners(walk)
            if _is_walk(flat, walk) and not is_own_room:
                _join(areas, walk | dais)


def _join(areas: Areas, squares: set[int]) -> None:
    if touched := areas.owners(squares):
        areas.give(areas.merge(touched), squares)
    else:
        areas.start(squares)


def _span_chasms(areas: Areas) -> None:
    """Join the two banks of a pit that runs from wall to wall, unless each has a kind."""
    flat = areas.flat
    for pit in flat.patches(areas.free(flat.pits)):
        banks = areas.owners(flat.rim(pit))
        if len(banks) == 2 and _named(banks) < 2 and _in_line(banks[0].box, banks[1].box):
            areas.merge(banks)


def _in_line(one: Box, other: Box) -> bool:
    same_columns = (one.left, one.right) == (other.left, other.right)
    return same_columns or (one.top, one.bottom) == (other.top, other.bottom)


def _is_walk(flat: FlatSheet, squares: set[int]) -> bool:
    return squares <= flat.floor and len({flat.levels[square] for square in squares}) == 1


def _named(areas: list[Area]) -> int:
    return sum(bool(area.notes) for area in areas)
