"""Whether a maze is one and is crossed, corridors wind or are long, and
dead ends are as many as counted."""

from roomwright.generate.finish.unmet.outcome import Check, Outcome, Sentences, miscount
from roomwright.generate.layout.site import Passage
from roomwright.generate.map import Map
from roomwright.generate.sizes import MOST_IN_A_SKELETON
from roomwright.grid import Box

_LEAST_LONG = 6
_LEAST_BENDS = 2
_LEAST_WINDING = 2 / 3
"""The share of the corridors that must have so many bends."""
_LEAST_PASSAGES = 0.4
"""The share of a maze's ground that must lie outside its rooms."""
_LEAST_CROSSED = 2 / 3
"""The share of a maze's width or height that a river or a chasm must span."""


def _corridors(outcome: Outcome) -> list[Passage]:
    """Those that the players can see, and that lead from room to room with no fork to turn at."""
    ways = [way for map in outcome.maps for way in map.site.passages if not way.gate.is_secret]
    return [way for way in ways if _winds(way) or not (way.a.is_junction or way.b.is_junction)]


def _winds(passage: Passage) -> bool:
    return len(passage.corners) - 2 >= _LEAST_BENDS


def _why(outcome: Outcome) -> str:
    if any(map.site.is_door_to_door for map in outcome.maps):
        return f"the layout {outcome.fitted.request.algorithm} has no corridors"
    if outcome.fitted.request.is_fixed:
        return "the rooms leave too little rock. Ask for fewer, or for a larger size"
    return "there is too little rock between the rooms"


def _share_of_passages(outcome: Outcome) -> float:
    ground = outside = 0
    for floor, map in zip(outcome.floors, outcome.maps, strict=True):
        opens = floor.open_tiles
        for y, row in enumerate(floor.squares):
            owners = [map.owners[map.at(x, y)] for x, char in enumerate(row) if char in opens]
            ground, outside = ground + len(owners), outside + owners.count(0)
    return outside / ground


def _twists(outcome: Outcome) -> Sentences:
    wishes = outcome.asked.wishes
    if not (wishes.is_a_maze or wishes.is_winding):
        return
    corridors = _corridors(outcome)
    winding = sum(map(_winds, corridors))
    do_wind = winding >= max(_LEAST_WINDING * len(corridors), 1)
    if wishes.is_a_maze:
        forks = any(way.branches for map in outcome.maps for way in map.site.passages)
        has_choices = forks or not wishes.blind_share
        if not (do_wind and has_choices and _share_of_passages(outcome) >= _LEAST_PASSAGES):
            yield f"The floor is not much of a maze: {_why(outcome)}."
    elif not do_wind:
        yield f"{'Few' if winding else 'None'} of the corridors wind: {_why(outcome)}."


def _lengths(outcome: Outcome) -> Sentences:
    if outcome.asked.wishes.has_long_corridors:
        lengths = sorted(len(list(way.track())) for way in _corridors(outcome))
        if not lengths or lengths[len(lengths) // 2] < _LEAST_LONG:
            yield f"Few of the corridors are long: {_why(outcome)}."


def _crossing(outcome: Outcome) -> Sentences:
    feature = outcome.asked.wishes.feature
    maps = [map for map in outcome.maps if map.feature == feature]
    is_to_cross = outcome.asked.wishes.is_a_maze and feature not in (None, "lake")
    if is_to_cross and maps and not any(map(_is_crossed, maps)):
        yield (
            f"The {feature} crosses only a part of the maze: it keeps to any rooms that are "
            "to be on it, and clear of drawn rooms, stairs, locks and secrets."
        )


def _is_crossed(map: Map) -> bool:
    """Whether its feature runs most of the way across it, and not only along one edge."""
    digits = f"{map.feature_bits:b}"[::-1]
    made = Box.round([divmod(at, map.stride)[::-1] for at, bit in enumerate(digits) if bit == "1"])
    whole, (dx, dy) = map.site.extent(), map.shift
    is_long = max(made.width / whole.width, made.height / whole.height) >= _LEAST_CROSSED
    middle = whole.grown(-min(whole.width, whole.height) // 4)
    return (
        is_long
        and middle.steps_to(Box(made.left - dx, made.top - dy, made.right - dx, made.bottom - dy))
        <= 0
    )


def _dead_ends(outcome: Outcome) -> Sentences:
    if (wanted := outcome.asked.wishes.dead_end_count) is None:
        return
    rooms = [room for room in outcome.rooms if room.role != "entrance"]
    if (found := sum(len(room.doors or ()) == 1 for room in rooms)) == wanted:
        return
    if outcome.asked.plan:
        why = "the plan says which rooms join"
    elif wanted > MOST_IN_A_SKELETON:
        why = f"no more than {MOST_IN_A_SKELETON} can be counted out"
    elif len(rooms) < wanted:
        why = "there are too few rooms"
    else:
        why = "the rest of what was asked or drawn decides"
    yield miscount(found, "dead end", wanted, why)


CHECKS: tuple[Check, ...] = (_twists, _lengths, _crossing, _dead_ends)
