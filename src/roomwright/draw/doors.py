"""Doors on a map: where each hangs, and how those side by side make one wide door."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from roomwright.draw import inks
from roomwright.draw.regions import Region, holds
from roomwright.draw.scene import Figure, Point, Shape, box, pill
from roomwright.grid import SIDES
from roomwright.sheet import Thing
from roomwright.sheet.tiles import DOOR_TYPES

_JAMB = 0.15


class Leaf(NamedTuple):
    """Where a door or a cover hangs: a line one square long, given by its middle."""

    thing: Thing
    x: float
    y: float
    upright: bool
    """Whether it runs from top to bottom on the map."""
    in_wall: bool

    def ends(self) -> tuple[Point, Point]:
        """Its two ends, the upper or the left one first."""
        dx, dy = (0, 0.5) if self.upright else (0.5, 0)
        return (self.x - dx, self.y - dy), (self.x + dx, self.y + dy)


def leaves(things: Sequence[Thing], hollow: Region) -> Iterator[Leaf]:
    """Each door and cover, hung so that it shuts the way. Pictures and tabletops share this."""
    doors = [thing for thing in things if thing.type in DOOR_TYPES]
    door_squares = {(door.x, door.y) for door in doors}
    for door in doors:
        sides = [(door.x + dx, door.y + dy) for dx, dy in SIDES]
        # A wall holds a door best, and the other half of a double door next best.
        north, east, south, west = (
            2 if not holds(hollow, *side) else int(side in door_squares) for side in sides
        )
        x, y = door.x + 0.5, door.y + 0.5
        if (north and south) or (east and west):
            upright = (north * south, north + south) > (east * west, east + west)
            yield Leaf(door, x, y, upright, True)
        elif north + south == 2 == east + west:
            # In a bend, a leaf across the middle would leave a gap, so it hangs on an open edge.
            yield Leaf(door, x + (0.5 if west else -0.5), y, True, True)
        else:
            upright = north + south > east + west or door.facing in ("east", "west")
            yield Leaf(door, x, y, upright, False)


def jambs_of(hung: Sequence[Leaf]) -> Iterator[tuple[bool, bool]]:
    """For each leaf, whether a jamb stands at each end. None stands where two leaves meet."""
    firsts, lasts = ({(leaf.ends()[n], leaf.upright) for leaf in hung} for n in (0, 1))
    for leaf in hung:
        first, last = leaf.ends()
        yield (first, leaf.upright) not in lasts, (last, leaf.upright) not in firsts


@cache
def door_figure(name: str, colour: str | None, jambs: tuple[bool, bool] = (True, True)) -> Figure:
    """A leaf that runs from left to right: a `door`, `locked door`, `portcullis` or `shortcut`."""
    left, right = -0.5 + _JAMB * jambs[0], 0.5 - _JAMB * jambs[1]
    posts = box(-0.52, -0.11, _JAMB + 0.02, 0.22) * jambs[0]
    posts += box(right, -0.11, _JAMB + 0.02, 0.22) * jambs[1]
    tint, middle = colour or inks.WOOD, (left + right) / 2
    shapes = [Shape(posts, inks.INK)]
    if name in ("portcullis", "shortcut"):
        bars = "".join(pill(left + (right - left) * (n + 0.5) / 3, 0, 0.095) for n in range(3))
        shapes += [Shape(box(left, -0.03, right - left, 0.06), inks.INK)]
        shapes += [Shape(bars, colour or inks.INK, inks.INK, 0.04)]
    elif name == "door":
        leaf = box(left, -0.14, right - left, 0.28)
        shapes.append(Shape(leaf, inks.WHITE, inks.INK, 0.055, sharp=True))
    else:
        hole = inks.INK if sum(bytes.fromhex(tint[1:])) > 400 else inks.WHITE
        shapes += [
            Shape(box(left, -0.2, right - left, 0.4), tint, inks.INK, 0.055, sharp=True),
            Shape(pill(middle, -0.04, 0.07), hole),
            Shape(box(middle - 0.03, -0.04, 0.06, 0.17), hole),
        ]
    return Figure(tuple(shapes))
