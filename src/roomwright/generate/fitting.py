"""The first three stages, tried again until the rooms fit.

With no fixed size the first try nearly always does, and the later ones spread the rooms out. With
one, each try makes them smaller. Then whatever only the theme or the words implied gives way.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from roomwright.errors import CannotGrow
from roomwright.generate.choose import choose
from roomwright.generate.choose.choice import Choice
from roomwright.generate.choose.drawn import Casting, TooLarge
from roomwright.generate.dice import Dice
from roomwright.generate.failures import Misfit
from roomwright.generate.graph import make_graph
from roomwright.generate.graph.model import RoomGraph
from roomwright.generate.layout import Layout, Take, lay_out
from roomwright.generate.layout.site import NoRoom
from roomwright.generate.options import LAYOUT_NAMES
from roomwright.generate.request import Request
from roomwright.generate.sizes import (
    SIZES,
    SQUARES_BY_SCALE,
    SQUARES_TO_A_ROOM,
    USUAL_SIZE,
    size_in,
)
from roomwright.rooms.template import Template
from roomwright.sheet.limits import MOST_ROOMS_ON_A_SHEET

# For each try on a fixed size, how hard the rooms are squeezed.
_SQUEEZES = (0, 1, 2, 3, 4)
_SKELETON_SQUEEZES = (0, 0, 1, 1, 2, 2, 3, 3, 4, 4)
_OPEN_TRIES = 7
# A small floor now and then has no place for its last loop, or for the exit behind the boss, which
# another layout of it would have.
_TRIES_FOR_LOOPS, _MOST_ROOMS_RETRIED = 4, 100
_FEWEST_TO_PLAY = 5
"""A small floor that is described has space for what is said of it, besides its stairs."""
_ROOMS_TO_AN_ASKED_LOOP = 3
_FEWEST_TAKES, _MOST_TAKES, _MOST_WORK = 5, 90, 5000
_ROOMS_TO_SPARE = 4
"""A floor may need more than the wished rooms, to lead from one side to another."""
_SURE_MISS = 0.9
"""A little under 1, since caverns are eroded after their rooms are laid."""


class Fitted(NamedTuple):
    request: Request
    """Less whatever had to give way."""
    graph: RoomGraph
    layout: Layout
    unmet: list[str]
    passed_over: dict[str, str]


def fit(request: Request, seed: str, split: bool) -> Fitted:
    """Raises Misfit if nothing that may give way is enough."""
    misfits = []
    for each in _giving_way(request):
        for way in _ways_out(each):
            try:
                return _best_placed(way, seed, split)
            except Misfit as misfit:
                misfits.append(misfit)
    raise misfits[0]


def _ways_out(request: Request) -> Iterator[Request]:
    """A pinned drawing's own ways out make the better floor, but the first room may block them."""
    yield request
    if request.pinned:
        yield replace(request, pinned=request.pinned.with_approach(request.corridor_width))


def _giving_way(request: Request) -> Iterator[Request]:
    yield request
    if "algorithm" in request.implied and request.algorithm != LAYOUT_NAMES[0]:
        yield (request := replace(request, algorithm=LAYOUT_NAMES[0]))
    if request.wishes.has_second_ways:
        loose = replace(request.wishes, second_ways=[], back_way=False)
        yield (request := replace(request, wishes=loose))
    wishes = request.wishes
    if wishes.sets_joins:
        loose = replace(wishes, joins=[], linear=False, has_two_ways=False, dead_ends=None)
        yield (request := replace(request, wishes=replace(loose, dead_end_count=None)))
    if "corridor_width" in request.implied and request.corridor_width > 1:
        yield (request := replace(request, corridor_width=1))
    if request.implied & {"width", "height"}:
        width = None if "width" in request.implied else request.width
        height = None if "height" in request.implied else request.height
        yield (request := request.with_size(width, height))
    if "entrance" in request.implied:
        yield (request := replace(request, entrance=None))
    if not request.is_fixed:
        yield from _with_fewer_drawn_rooms(request)


def _with_fewer_drawn_rooms(request: Request) -> Iterator[Request]:
    """No larger size can be advised, so the rooms whose doors may be to blame are left out."""
    if request.shelf and request.templates != "rules":
        yield (request := replace(request, templates="rules"))
    prefabs = sorted(request.prefabs, key=lambda r: (not r.settings.dead_end, not r.settings.role))
    left_out = 0
    while left_out < len(prefabs):
        left_out = 2 * left_out or 1
        yield replace(request, prefabs=tuple(prefabs[left_out:]))


def _wanted_rooms(request: Request, seed: str, more: int) -> tuple[int | None, bool]:
    """The room count, and whether it was only guessed from the fixed size.

    It has `more` than the seed gives, as far as the words allow.
    """
    wishes = request.wishes
    if request.rooms is not None:
        return request.rooms, False
    if wishes.room_range:
        least, most = wishes.room_range
        return min(Dice(seed, "count").between(least, most) + more, most), False
    if request.plan and not wishes.size:
        return None, False
    if request.width and request.height and not wishes.size:
        each = SQUARES_BY_SCALE.get(wishes.plain.scale if wishes.plain else None, SQUARES_TO_A_ROOM)
        each *= 2 + request.corridor_width if wishes.is_a_maze else 1 + wishes.spaces_rooms
        suited = request.width * request.height // (each + 25 * (request.corridor_width - 1))
        return min(max(suited, 2), MOST_ROOMS_ON_A_SHEET), True
    size = wishes.size or USUAL_SIZE
    least = _FEWEST_TO_PLAY if wishes.place or wishes.creatures or wishes.amounts else 0
    loops = max(wishes.loops or 0, (wishes.secret_passages or 0) + wishes.back_way)
    least = max(least, _ROOMS_TO_AN_ASKED_LOOP * loops)
    return min(max(size_in(size, seed), least) + more, SIZES[size][1]), False


def _best_placed(request: Request, seed: str, split: bool) -> Fitted:
    """Of several takes, the one whose rooms lie most nearly where they are wished."""
    best = _fit(request, seed, split, Take())
    if not best.layout.misses:
        return best
    number, work = 0, 0
    while number < _FEWEST_TAKES or (number < _MOST_TAKES and work < _MOST_WORK):
        number += 1
        progress = max(number / _MOST_TAKES, work / _MOST_WORK)
        # Ever less will do, until a third of the way, when any floor that meets the wishes will.
        if max(best.layout.misses, default=0) <= min(3 * progress, _SURE_MISS):
            break
        try:
            fitted = _fit(request, seed, split, Take(number, is_late=3 * progress > 1))
        except Misfit:
            work += _work_of(best.graph, len(_SQUEEZES))
        else:
            work += _work_of(fitted.graph, 1 + fitted.layout.sites[0].attempt)
            best = min(best, fitted, key=_shortfall)
    return best


def _work_of(graph: RoomGraph, tries: int) -> int:
    """In rooms laid. One of the skeleton takes about as long as four others."""
    return (len(graph.nodes) + 3 * len(graph.ways)) * tries


def _shortfall(fitted: Fitted) -> tuple[int, int, float]:
    misses, sites = fitted.layout.misses, fitted.layout.sites
    others = len(fitted.unmet) + fitted.layout.lacking + sum(not s.has_its_style for s in sites)
    others += any(way.length > 1 for s in sites if s.is_door_to_door for way in s.passages)
    return sum(miss > _SURE_MISS for miss in misses), others, max(misses, default=0)


def _fit(request: Request, seed: str, split: bool, take: Take) -> Fitted:
    count, is_guess = _wanted_rooms(request, seed, _ROOMS_TO_SPARE * take.is_late)
    if (count or 0) > MOST_ROOMS_ON_A_SHEET and not split:
        raise CannotGrow(
            f"{count:,} rooms are over the limit of {MOST_ROOMS_ON_A_SHEET:,} on one sheet. "
            "Use --split to spread them over several."
        )
    tries = _tries(request)
    misfit, index, first_guess = Misfit(""), 0, count or 0
    found: list[Fitted] = []
    while index < len(tries):
        attempt, squeeze, parts = tries[index]
        index += 1
        rooms = count or (len(request.plan.rooms) if request.plan else 1)
        casting = Casting(request, seed, rooms, squeeze, attempt)
        try:
            guests = casting.guests()
        except TooLarge as error:
            raise Misfit(str(error)) from None
        dice = Dice(seed, take.stream(f"graph {attempt // 2}"))
        graph = make_graph(request, count, guests, parts, split, dice)
        choices = choose(graph, casting)
        # Joins that only the words ask for had better give way than be made with lifts.
        is_last = index == len(tries) and not (request.is_fixed or request.wishes.sets_joins)
        try:
            layout = lay_out(graph, choices, request, seed, attempt, is_last, take)
        except NoRoom as failure:
            if found:
                break
            misfit = _misfit(failure, list(choices.values()), len(graph.sheets))
            # Kept rooms may be to blame, and another try may suit them better than a bare floor.
            has_another = request.keep and index < len(tries)
            if is_guess and count and has_another and 4 * count < 3 * first_guess:
                count = first_guess
            elif is_guess and count and count > 2 and attempt > 0:
                count, index = min(count - 1, count * 5 // 6), index - 1
            continue
        unmet = [*graph.unmet, *casting.unmet, *layout.unmet]
        found.append(Fitted(request, graph, layout, unmet, casting.passed_over))
        if (
            not layout.lacking
            or len(found) == _TRIES_FOR_LOOPS
            or len(choices) > _MOST_ROOMS_RETRIED
        ):
            break
        squeeze += layout.is_cramped and request.is_fixed and squeeze < _SQUEEZES[-1]
        tries.insert(index, (attempt + 1, squeeze, parts))
    if not found:
        raise misfit
    return min(found, key=lambda fitted: fitted.layout.lacking)


def _tries(request: Request) -> list[tuple[int, int, tuple[Template, ...]]]:
    """Each try's number, its squeeze, and the parts of the pinned drawing."""
    pinned = request.pinned
    wishes = request.wishes
    has_joins = wishes.joins or wishes.has_second_ways or wishes.dead_ends == 0
    is_hard = request.plan or request.exit or has_joins or request.prefabs
    squeezes = (
        (_SKELETON_SQUEEZES if is_hard else _SQUEEZES) if request.is_fixed else (0,) * _OPEN_TRIES
    )
    whole: tuple[Template, ...] = (pinned.whole,) if pinned else ()
    tries = [(n, squeeze, whole) for n, squeeze in enumerate(squeezes)]
    if pinned and len(pinned.parts) > 1:
        # Growing between the parts of a drawing makes the better floor, but it is not
        # always possible.
        return [(n, squeeze, pinned.parts) for n, squeeze, _ in tries[:4]] + tries
    return tries


def _misfit(failure: NoRoom, rooms: list[Choice], sheets: int) -> Misfit:
    room, count = failure.room, sum(room.node.room_count for room in rooms)
    what = f"Not all of the {count} rooms found a place"
    if room and not room.is_pliable and not room.node.is_junction and not room.node.pinned:
        name = f"drawn room {room.drawn.name!r}" if room.drawn else room.kind
        size = f"{room.template.width} by {room.template.height}"
        what = f"The {name} needs {size} squares and a wall round them, and found no place"
    return Misfit(
        what, sum((r.template.width + 3) * (r.template.height + 3) for r in rooms) / sheets
    )
