"""What belongs to a room at its edge: alcoves, the tips of a diamond, pits and inner walls."""

from roomwright.rooms.finder.areas import Area, Areas
from roomwright.rooms.finder.flat import FlatSheet
from roomwright.sheet.tiles import ROCK, WALL

DEEPEST_ALCOVE = 2


def take_edges(areas: Areas) -> None:
    """Give each area the dead ends and the pits that open onto it alone."""
    flat = areas.flat
    mouths: dict[Area, list[int]] = {}
    alcoves = []
    for patch in flat.patches(areas.free(flat.floor)):
        rim = flat.rim(patch)
        if not (touched := areas.owners(rim)):
            continue
        mouth = patch & flat.rim({square for square in rim if square in areas.owner})
        for square in mouth:
            for area in areas.owners(square + step for step in flat.sides):
                mouths.setdefault(area, []).append(square)
        if len(touched) == 1 and rim.isdisjoint(flat.doors) and _is_shallow(flat, patch, mouth):
            alcoves.append((touched[0], patch))
    for area, squares in mouths.items():
        areas.give(area, _tips(flat, area, squares))
    for area, patch in alcoves:
        areas.give(area, patch)
    for pit in flat.patches(areas.free(flat.pits)):
        touched = areas.owners(flat.rim(pit))
        # A room on the brink of a gulf does not own the gulf.
        if len(touched) == 1 and len(pit) <= len(touched[0].squares):
            areas.give(touched[0], pit)


def _is_shallow(flat: FlatSheet, patch: set[int], mouth: set[int]) -> bool:
    reached = mouth
    for _ in range(DEEPEST_ALCOVE - 1):
        reached = reached | (flat.rim(reached) & patch)
    return len(reached) == len(patch)


def _tips(flat: FlatSheet, area: Area, mouths: list[int]) -> list[int]:
    """The tips of a diamond, though corridors leave by them.

    A small diamond with a corridor at every tip has the very squares of a round room with four
    corridors. It takes one tip that ends, or a long slope, to tell them apart.
    """
    tips, is_diamond = [], False
    for square in mouths:
        for inward, across in zip(flat.sides, flat.sides[1:] + flat.sides[:1], strict=True):
            if square + inward in area.squares and (slope := _slope(flat, square, inward, across)):
                tips.append(square)
                is_diamond |= slope > 2 or square - inward not in flat.floor
    return tips if is_diamond else []


def _slope(flat: FlatSheet, tip: int, inward: int, across: int) -> int:
    """How many rows behind a square, past the first, are each two wider than the last."""
    floor, level = flat.floor, flat.levels
    if level[tip] != level[tip + inward]:
        return 0
    for depth in range(4):
        middle = tip + depth * inward
        left, right = middle - depth * across, middle + depth * across
        if left - across in floor or right + across in floor:
            return max(depth - 1, 0) if left in floor and right in floor else max(depth - 2, 0)
        if left not in floor or right not in floor:
            return max(depth - 2, 0)
    return 3 if {left + inward - across, right + inward + across} <= floor else 2


def take_inner_walls(areas: Areas) -> None:
    """Give each area the partitions, fittings and doors that stand in its box."""
    flat = areas.flat
    for area in areas:
        if area.is_full:
            continue
        inner = [
            square
            for square in areas.free(flat.rim(area.squares))
            if flat.in_box(square, area.box) and _is_inner(flat, area, square)
        ]
        areas.give(area, inner)


def _is_inner(flat: FlatSheet, area: Area, square: int) -> bool:
    tile, own = flat.tiles[square], area.squares
    if square in flat.doors:
        return sum(square + step in own for step in flat.sides) >= 2
    if square in flat.floor or tile == ROCK:
        return False
    return tile != WALL or any(
        square - step in own
        and (
            square + step in own or (flat.tiles[square + step] == WALL and square + 2 * step in own)
        )
        for step in flat.sides
    )
