"""Whether a room is lit, is the largest, or lies on the floor's feature, as was asked."""

from roomwright.generate.finish.unmet.outcome import Outcome, Sentences
from roomwright.generate.wishes import RoomWish
from roomwright.grid import XY, beside
from roomwright.sheet import Room
from roomwright.sheet.tiles import PIT, WATER

_PLAINLY_LARGER = 1.15
_WET = (WATER, "ice", "deep water", "thin ice", "bridge")
_CHASM = (PIT, "lava", "bridge")


def faults_of_traits(outcome: Outcome, wish: RoomWish, room: Room) -> Sentences:
    """Each as the end of a sentence about the room."""
    if wish.is_lit is not None:
        is_lit = any(thing.type == "light" for thing in outcome.contents[room.id])
        if is_lit and not wish.is_lit:
            yield "is lit after all: its lights were drawn, or asked for besides"
        elif wish.is_lit and not is_lit:
            yield f"is not lit: {outcome.why_none('it is drawn, or has no space for a light')}"
    if wish.outdoes_the_rest:
        # Where several are to be the largest, each need only outdo the rest.
        rivals = (r for r in outcome.rooms_by_area if not outcome.wish_of(r).outdoes_the_rest)
        rival = next((each for each in rivals if each is not room), None)
        lead = outcome.areas[room.id] / outcome.areas[rival.id] if rival else _PLAINLY_LARGER
        if rival and wish.scale == "largest" and lead < _PLAINLY_LARGER:
            yield f"is not plainly the largest: room {rival.id} is about as large, or larger"
        elif rival and lead < 1 / _PLAINLY_LARGER:
            yield f"is not huge: room {rival.id} is larger"
    if wish.is_at_the_feature:
        yield from _faults_of_place(outcome, wish, room)


def _faults_of_place(outcome: Outcome, wish: RoomWish, room: Room) -> Sentences:
    floor, feature = outcome.homes[room.id][0], outcome.fitted.layout.feature

    def ground(square: XY) -> str | None:
        char = floor.tile_at(*square)
        return floor.legend[char].name if char in floor.legend else char

    own, tiles = set(room.squares()), _CHASM if feature == "chasm" else _WET
    # A pool or a pit of its own does not reach through its wall.
    near = {step for square in own if ground(square) in tiles for step in beside(square)}
    is_there = feature and any(each.feature for each in outcome.maps)
    if not (is_there and any(ground(square) in tiles for square in near - own)):
        name = feature or outcome.asked.wishes.feature or "river"
        yield f"is not on the {name}: {'it found no way there' if is_there else 'there is none'}"
    elif feature != "lake" and _is_for_a_bridge(wish) and "bridge" not in map(ground, own):
        yield f"has no bridge: the {feature} leaves no place for one"


def _is_for_a_bridge(wish: RoomWish) -> bool:
    """A troll's room is there for the sake of the bridge, as a dock is not."""
    return bool(wish.monster) or "BRIDGE" in (wish.kind or "")
