"""The one feature that crosses a floor: a lake, a river, a channel or a chasm."""

from functools import partial

from roomwright.generate.dice import Dice
from roomwright.generate.map import Map, MapRoom
from roomwright.generate.request import Request
from roomwright.generate.terrain import chasm, water
from roomwright.generate.terrain.bridges import BRIDGE, bridges_in, bridges_over
from roomwright.generate.terrain.courses import courses
from roomwright.generate.terrain.land import Land
from roomwright.sheet.tiles import FLOOR, PIT, WATER

_COURSES_COMPARED = {"lake": 12, "river": 12, "channel": 14, "chasm": 20}


def _is_hidden(room: MapRoom) -> bool:
    """Water or a chasm that ran into it would give it away."""
    node = room.choice.node
    return (node.role == "secret" or node.wish.hidden) and not node.wish.is_at_the_feature


def _rooms_met(land: Land, course: int, rooms: list[int], feature: str) -> int:
    """Points for each room that a course runs into, and one more if it leaves it a good shore: two
    banks of a river or a chasm, or about half of the floor by a lake."""
    if not rooms:
        return 0
    plane, points = land.plane, 0
    # A lake keeps a square further from whatever is fixed.
    body = plane.broad(
        course & ~(plane.spread(land.lasting) if feature == "lake" else land.lasting)
    )
    for own in rooms:
        within = body & own
        points += 2 * bool(plane.spread(within) & body & ~own)
        banks = plane.broad(own & land.rooms & ~(course & ~land.lasting))
        if feature == "lake":
            points += own.bit_count() < 4 * within.bit_count() < 3 * own.bit_count()
        else:
            points += plane.largest_piece(banks) != banks
    return points


def _parts_the_floor(land: Land, course: int) -> bool:
    """Whether a fair part of the floor could be reached only across it."""
    dry = land.open & ~(course & ~land.lasting)
    return 8 * land.plane.largest_piece(dry).bit_count() < 7 * dry.bit_count()


def lay_feature(map: Map, feature: str, request: Request, dice: Dice) -> None:
    rooms = [room for room in map.rooms if room.choice.outline and not _is_hidden(room)]
    wishes = {room: room.choice.node.wish for room in rooms}
    rooms = [room for room, wish in wishes.items() if wish.is_at_the_feature or not wish.pit]
    if not rooms:
        return
    land = Land(map, rooms, dice)
    land.spare_secret_passages()
    if feature == "chasm":
        reach = partial(chasm.reach_of_chasm, land, chasm.main_ways(land))
    else:
        reach = partial(water.reach_of_lake if feature == "lake" else water.reach_of_river, land)
    calls = [room for room in rooms if room.choice.node.wish.is_at_the_feature]
    on_its_way = [land.plane.of(room.listed.squares()) for room in calls]
    needs_a_bridge = request.wishes.has_a_bridge and feature != "lake"
    count = _COURSES_COMPARED[feature] * (3 if calls or needs_a_bridge else 1)

    def merit(course: int) -> tuple[int, int, float]:
        bridged = 0
        if needs_a_bridge and feature == "chasm":
            # A way that only the rim cuts becomes a ledge, so it is better that the middle does.
            deep = course & ~chasm.islands(land, course) & ~land.lasting
            bridged = sum(_parts_the_floor(land, each) for each in (deep, land.plane.shrunk(deep)))
        elif needs_a_bridge:
            bridged = _parts_the_floor(land, course)
        return _rooms_met(land, course, on_its_way, feature), bridged, reach(course)

    choices = [*courses(land, feature, count, request.wishes, calls)]
    course = max(choices, key=merit)
    if feature == "lake":
        # A lake that is cut back must still be more than a pool, and reach the rooms asked for.
        plane, shores = land.plane, water.Shores(land, calls)
        beyond = plane.broad(plane.inner & ~land.inside & ~plane.spread(land.lasting))
        kept = (near for each in choices if (near := shores.kept_to(each)) & beyond)
        near = max(kept, key=merit, default=course)
        course = near if all(near & own or not course & own for own in on_its_way) else course
    is_a_maze = request.wishes.is_a_maze
    if not course & (land.open if is_a_maze else land.rooms) & ~land.lasting:
        return
    pits = 0
    if feature == "chasm":
        pits, bridges = chasm.open_chasm(land, course, request.corridor_width > 1, is_a_maze)
    else:
        if feature == "lake":
            water.fill_lake(land, course, request.wishes.is_frozen)
        else:
            is_natural = feature == "river" and any(room.choice.is_chamber for room in rooms)
            barrier = "boulder" if is_natural else "bars"
            water.run_river(land, course, barrier if request.amount("prop") else None)
        bridges = bridges_in(land, course, on_its_way) if feature != "lake" else 0
        if not request.wishes.is_frozen:
            bridges |= bridges_over(land, course, bridges)
        if request.wishes.has_a_bridge and not bridges:
            bridges = bridges_in(land, course, [land.was_open])
    land.lay_tile(bridges, BRIDGE)
    ends = land.plane.spread(bridges) & land.rooms
    map.keep_clear.update(land.plane.squares(ends))
    land.save()
    # On a tiny floor it may have come to no more than a pool or a pit in one room.
    made = land.plane.read(map.squares, (PIT if feature == "chasm" else WATER).encode()) & course
    if made & ~land.inside & ~land.fixed:
        map.feature, map.feature_bits = feature, made
    if request.wishes.lava:
        land.lay_tile(pits, chasm.LAVA)


def flood(map: Map, share: float, dice: Dice) -> None:
    water.flood(Land(map, [room for room in map.rooms if room.choice.outline], dice), share)


def fill_with_lava(map: Map, dice: Dice) -> None:
    rooms = [room for room in map.rooms if room.choice.node.wish.pit == "lava"]
    land = Land(map, [room for room in rooms if room.choice.outline], dice)
    land.lay_tile(land.plane.read(map.squares, PIT.encode()) & land.inside, chasm.LAVA)


def drain(map: Map, request: Request, dice: Dice) -> None:
    """Water is waded, so taking it from the rooms that are to be dry opens and shuts no way."""
    rooms = [room for room in map.rooms if request.wishes.is_dry(room.choice.node.wish)]
    land = Land(map, [room for room in rooms if room.choice.outline], dice)
    land.lay(land.plane.read(map.squares, WATER.encode()) & land.inside, FLOOR)


def freeze(map: Map, dice: Dice) -> None:
    """All the water turns to ice, but in drawn rooms and in others that were asked for flooded."""

    def stays_wet(room: MapRoom) -> bool:
        wish = room.choice.node.wish
        is_the_feature = wish.is_at_the_feature or (wish.kind or "").lower() in _COURSES_COMPARED
        return not room.choice.outline or (wish.flooded and not is_the_feature)

    water.freeze(Land(map, [room for room in map.rooms if not stays_wet(room)], dice))
