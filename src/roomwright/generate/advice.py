"""What to tell someone whose rooms do not fit. Any size or count advised has been tried."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import sqrt

from roomwright.errors import CannotGrow
from roomwright.generate.failures import Misfit, TooFewRooms
from roomwright.generate.request import Request
from roomwright.sheet import Floor
from roomwright.sheet.limits import MOST_SIDE, MOST_SQUARES

_SIZES_TRIED = 6
# On a size this many times what the floor takes when it is free, space is not what it lacks.
_AMPLE = 2

Grow = Callable[[Request], list[list[Floor]]]
"""Makes the whole call again, since a lower floor may need more than the one that failed."""


def refusal(request: Request, failure: Misfit | TooFewRooms, grow: Grow) -> CannotGrow:
    if isinstance(failure, TooFewRooms):
        return _more_rooms(request, failure, grow)
    return _more_space(request, failure, grow)


def _more_rooms(request: Request, few: TooFewRooms, grow: Grow) -> CannotGrow:
    given = few.given
    while True:
        try:
            grow(replace(request, rooms=few.least))
        except TooFewRooms as still:
            few = still
            continue
        except Misfit:
            if request.is_fixed:
                # That is for the next refusal to say. It must not hide a floor that needs more.
                request = _sized(request, None, None)
                continue
        except CannotGrow:
            pass
        return CannotGrow(str(TooFewRooms(given, few.needs, few.least)))


def _more_space(request: Request, misfit: Misfit, grow: Grow) -> CannotGrow:
    if not request.is_fixed:
        return _without_a_size(request, misfit)
    try:
        free = [sheet for floor in grow(_sized(request, None, None)) for sheet in floor]
    except Misfit as unsized:
        return _without_a_size(request, unsized)
    except TooFewRooms as few:
        return _more_rooms(request, few, grow)
    size = f"{request.width or 'any width'} by {request.height or 'any height'}"
    what = f"{misfit.what} on a floor of {size}."
    ample = _AMPLE * max(max(sheet.width, sheet.height) for sheet in free)
    for width, height in _larger_sizes(request, misfit.area):
        try:
            grow(_sized(request, width, height))
        except (Misfit, CannotGrow):
            if min(width or ample, height or ample) >= ample:
                break
            continue
        flags = " ".join(f"--{n} {v}" for n, v in (("width", width), ("height", height)) if v)
        return CannotGrow(f"{what} Try {flags}, or leave the size out.")
    return CannotGrow(f"{what} Leave the size out.")


def _sized(request: Request, width: int | None, height: int | None) -> Request:
    """As if by flags, which do not give way as the words' size does."""
    return replace(request, implied=request.implied - {"width", "height"}).with_size(width, height)


def _without_a_size(request: Request, misfit: Misfit) -> CannotGrow:
    if request.exit or request.entrance:
        return CannotGrow(
            f"{misfit.what}: the squares set for the stairs leave no space for their rooms. "
            "Leave --entrance and --exit out, or move them apart, and away from any drawing."
        )
    return CannotGrow(
        f"{misfit.what}: no corridor can leave the drawing. Draw a door in its outer wall."
    )


def _larger_sizes(request: Request, area: float) -> Iterator[tuple[int | None, int | None]]:
    width, height = request.width or 0, request.height or 0
    scale = max(sqrt(1.3 * area / (width * height)), 1.25) if width and height else 1.5
    longest = max((max(room.width, room.height) for room in request.prefabs), default=0)
    for step in range(_SIZES_TRIED):
        wide, high = (side and max(int(side * scale) + 1, longest + 4) for side in (width, height))
        wide, high = (side and min(side + 4 * step, MOST_SIDE) for side in (wide, high))
        if wide * high <= MOST_SQUARES:
            yield wide or None, high or None
        scale *= 1.4
