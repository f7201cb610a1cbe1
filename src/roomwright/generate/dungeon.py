"""A dungeon: floors that deepen, each entrance on the square of the exit above."""

from dataclasses import replace
from itertools import pairwise

from roomwright.errors import CannotGrow
from roomwright.generate.pipeline import grow_floor
from roomwright.generate.request import Request
from roomwright.sheet import Floor, Note, Room, Square, Thing
from roomwright.sheet.limits import MOST_SIDE


def grow_dungeon(request: Request, seed: str, floors: int, split: bool) -> list[list[Floor]]:
    """The sheets of each floor. A drawing is pinned on the first floor only."""
    dungeon = [grow_floor(request, seed, split)]
    below = replace(request, anchor=None, keep=())
    is_fixed = request.width or request.height
    for number in range(2, floors + 1):
        stairs = _exit_of(dungeon[-1])[1] if is_fixed else None
        dungeon.append(grow_floor(below, seed, split, number, stairs))
    _line_up(dungeon)
    return dungeon


def _exit_of(sheets: list[Floor]) -> tuple[Floor, Square]:
    return next((sheet, sheet.exits[0]) for sheet in sheets if sheet.exits)


def _line_up(dungeon: list[list[Floor]]) -> None:
    """Pad the sheets with rock, so that they lie one above another."""
    stacks: list[list[tuple[Floor, int, int]]] = []
    for above, sheets in pairwise(dungeon):
        upper, stairs = _exit_of(above)
        if not stacks or stacks[-1][-1][0] is not upper:
            stacks.append([(upper, 0, 0)])
        _, x, y = stacks[-1][-1]
        entrance = sheets[0].entrance
        assert entrance is not None
        stacks[-1].append((sheets[0], x + stairs.x - entrance.x, y + stairs.y - entrance.y))
    for stack in stacks:
        left, top = min(x for _, x, _ in stack), min(y for _, _, y in stack)
        for sheet, x, y in stack:
            _pad(sheet, x - left, y - top)


def _pad(floor: Floor, dx: int, dy: int) -> None:
    if max(floor.width + dx, floor.height + dy) > MOST_SIDE:
        raise CannotGrow(
            "The floors wander too far apart to lie one above another. "
            "Give them a fixed --width and --height, or ask for fewer."
        )
    width = floor.width + dx
    for layer in (floor.squares, floor.heights, floor.ceilings, floor.pinned):
        if layer:
            layer[:] = [" " * width] * dy + [row.rjust(width) for row in layer]
    parts: list[Thing | Note | Room] = [*floor.things, *floor.notes, *floor.rooms]
    for part in parts:
        part.x += dx
        part.y += dy
    floor.sealed = [Square(x + dx, y + dy) for x, y in floor.sealed]
    if floor.generator and floor.pinned:
        x, y = floor.generator["offset"]
        floor.generator["offset"] = [x + dx, y + dy]
