"""The one feature that crosses a floor: a lake, a river, a channel or a chasm."""

from functools import partial

from roomwright.generate.dice import Dice
from roomwright.generate.map import Map, MapRoom
from roomwright.generate.request import Request
from roomwright.generate.terrain import chasm, water
from roomwright.generate.terrain.bridges import BRIDGE, bridges_over
from roomwright.generate.terrain.courses import courses
from roomwright.generate.terrain.land import Land
from roomwright.sheet.tiles import PIT, WATER

_COURSES_COMPARED = {"lake": 12, "river": 12, "channel": 14, "chasm": 20}


def _is_hidden(room: MapRoom) -> bool:
    """Water or a chasm that ran into it would give it away."""
    return room.choice.node.role == "secret" or room.choice.node.wish.hidden


def lay_feature(map: Map, feature: str, request: Request, dice: Dice) -> None:
    rooms = [room for room in map.rooms if room.choice.outline and not _is_hidden(room)]
    if not rooms:
        return
    land = Land(map, rooms, dice)
    land.spare_secret_passages()
    if feature == "chasm":
        reach = partial(chasm.reach_of_chasm, land, chasm.main_ways(land))
    else:
        reach = partial(water.reach_of_lake if feature == "lake" else water.reach_of_river, land)
    tries = courses(land, feature, _COURSES_COMPARED[feature], request.wishes.is_feature_central)
    course = max(tries, key=reach)
    if not course & land.rooms & ~land.lasting:
        return
    pits = 0
    if feature == "chasm":
        pits, bridges = chasm.open_chasm(land, course, request.corridor_width > 1)
    else:
        if feature == "lake":
            water.fill_lake(land, course)
        else:
            is_natural = feature == "river" and any(room.choice.is_chamber for room in rooms)
            barrier = "boulder" if is_natural else "bars"
            water.run_river(land, course, barrier if request.amount("prop") else None)
        bridges = bridges_over(land, course)
    land.lay_tile(bridges, BRIDGE)
    ends = land.plane.spread(bridges) & land.rooms
    map.keep_clear.update(land.plane.squares(ends))
    land.save()
    # On a tiny floor it may have come to no more than a pool or a pit in one room.
    if land.plane.read(map.squares, (PIT if feature == "chasm" else WATER).encode()) & (
        course & ~land.inside & ~land.fixed
    ):
        map.feature = feature
    if request.wishes.lava:
        land.lay_tile(pits, chasm.LAVA)


def flood(map: Map, share: float, dice: Dice) -> None:
    water.flood(Land(map, [room for room in map.rooms if room.choice.outline], dice), share)
