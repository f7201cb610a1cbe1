"""The outlines of generated rooms: how far each row is set in from the west and from the east."""

from collections.abc import Callable
from math import isqrt

from roomwright.generate.dice import Dice

Insets = list[tuple[int, int]]


def _rectangle(width: int, height: int, variant: int) -> Insets:
    return [(0, 0)] * height


def _ell(width: int, height: int, variant: int) -> Insets:
    notch, rows = width * 9 // 20, height * 9 // 20
    insets = [(0, notch) if variant & 1 else (notch, 0)] * rows + [(0, 0)] * (height - rows)
    return insets[::-1] if variant & 2 else insets


def _symmetrical(height: int, inset: Callable[[int], int]) -> Insets:
    """`inset` is given each row's distance from the nearer end."""
    return [(inset(min(y, height - 1 - y)),) * 2 for y in range(height)]


def _cross(width: int, height: int, variant: int) -> Insets:
    return _symmetrical(height, lambda y: (width + 1) // 4 if y < (height + 1) // 4 else 0)


def _round(width: int, height: int, variant: int) -> Insets:
    def inset(y: int) -> int:
        across = isqrt(width**2 * (height**2 - (height - 1 - 2 * y) ** 2)) // height
        return (width - across) // 2

    return _symmetrical(height, inset)


def _octagon(width: int, height: int, variant: int) -> Insets:
    return _symmetrical(height, lambda y: max(min(width, height) // 3 - y, 0))


def _cave(width: int, height: int, variant: int) -> Insets:
    """Every row takes in the middle, so a cave is always in one piece."""
    dice = Dice(f"{width},{height},{variant}", "cave")

    def shore() -> list[int]:
        bay = dice.between(1, height - 3)
        insets = [0] * height
        for onward in (range(bay + 2, height), range(bay - 1, -1, -1)):
            inset = 0
            for y in onward:
                inset = min(max(inset + dice.pick((-1, 0, 1, 1, 1, 2)), 0), (width - 2) // 2)
                insets[y] = inset
        insets[0], insets[-1] = max(insets[0], 1), max(insets[-1], 1)
        return insets

    return list(zip(shore(), shore(), strict=True))


def pillars(width: int, height: int) -> list[tuple[int, int]]:
    """Two rows of pillars down the length of a hall."""

    def places(length: int, many: bool) -> list[int]:
        half = range(1 if length < 8 else 2, (length - 1) // 2 + length % 2, 2 if many else length)
        return [place for p in half for place in (p, length - 1 - p)]

    return [(x, y) for x in places(width, width >= height) for y in places(height, width < height)]


OUTLINES: dict[str, Callable[[int, int, int], Insets]] = {
    "rectangle": _rectangle,
    "l": _ell,
    "cross": _cross,
    "round": _round,
    "octagon": _octagon,
    "pillared": _rectangle,
    "cave": _cave,
}
