"""What belongs to a room at its edge: alcoves, the tips of a diamond, pits and inner walls."""

from roomwright.rooms.finder.ground import Ground
from roomwright.rooms.finder.shapes import Shape, Shapes
from roomwright.sheet.tiles import ROCK, WALL

DEEPEST_ALCOVE = 2


def take_edges(shapes: Shapes) -> None:
    """Give each shape the dead ends and the pits that open onto it alone."""
    ground = shapes.ground
    mouths: dict[Shape, list[int]] = {}
    alcoves = []
    for patch in ground.patches(shapes.free(ground.floor)):
        rim = ground.rim(patch)
        if not (touched := shapes.owners(rim)):
            continue
        mouth = patch & ground.rim({square for square in rim if square in shapes.owner})
        for square in mouth:
            for shape in shapes.owners(square + step for step in ground.sides):
                mouths.setdefault(shape, []).append(square)
        if len(touched) == 1 and rim.isdisjoint(ground.doors) and _is_shallow(ground, patch, mouth):
            alcoves.append((touched[0], patch))
    for shape, squares in mouths.items():
        shapes.give(shape, _tips(ground, shape, squares))
    for shape, patch in alcoves:
        shapes.give(shape, patch)
    for pit in ground.patches(shapes.free(ground.pits)):
        touched = shapes.owners(ground.rim(pit))
        # A room on the brink of a gulf does not own the gulf.
        if len(touched) == 1 and len(pit) <= len(touched[0].squares):
            shapes.give(touched[0], pit)


def _is_shallow(ground: Ground, patch: set[int], mouth: set[int]) -> bool:
    reached = mouth
    for _ in range(DEEPEST_ALCOVE - 1):
        reached = reached | (ground.rim(reached) & patch)
    return len(reached) == len(patch)


def _tips(ground: Ground, shape: Shape, mouths: list[int]) -> list[int]:
    """The tips of a diamond, though corridors leave by them.

    A small diamond with a corridor at every tip has the very squares of a round room with four
    corridors. It takes one tip that ends, or a long slope, to tell them apart.
    """
    tips, is_diamond = [], False
    for square in mouths:
        for inward, across in zip(ground.sides, ground.sides[1:] + ground.sides[:1], strict=True):
            if square + inward in shape.squares and (
                slope := _slope(ground, square, inward, across)
            ):
                tips.append(square)
                is_diamond |= slope > 2 or square - inward not in ground.floor
    return tips if is_diamond else []


def _slope(ground: Ground, tip: int, inward: int, across: int) -> int:
    """How many rows behind a square, past the first, are each two wider than the last."""
    floor, level = ground.floor, ground.levels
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


def take_inner_walls(shapes: Shapes) -> None:
    """Give each shape the partitions, fittings and doors that stand in its box."""
    ground = shapes.ground
    for shape in shapes:
        if shape.is_full:
            continue
        inner = [
            square
            for square in shapes.free(ground.rim(shape.squares))
            if ground.in_box(square, shape.box) and _is_inner(ground, shape, square)
        ]
        shapes.give(shape, inner)


def _is_inner(ground: Ground, shape: Shape, square: int) -> bool:
    tile, own = ground.tiles[square], shape.squares
    if square in ground.doors:
        return sum(square + step in own for step in ground.sides) >= 2
    if square in ground.floor or tile == ROCK:
        return False
    return tile != WALL or any(
        square - step in own
        and (
            square + step in own
            or (ground.tiles[square + step] == WALL and square + 2 * step in own)
        )
        for step in ground.sides
    )
