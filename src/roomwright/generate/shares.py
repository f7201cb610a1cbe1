"""One floor's share of a dungeon's words: its own rooms, and part of "30 rooms in total"."""

from dataclasses import replace
from functools import partial
from itertools import accumulate

from roomwright.generate.request import Request
from roomwright.generate.wishes import RoomWish, Wishes

_FEWEST_ROOMS = 2
_KEY_IS_NEAR = "The key to the {} is on the same floor: a key opens no door on another."


def with_its_share(request: Request) -> Request:
    """The request for one floor of `request.floors`. What does not divide goes to the deepest."""
    wishes, share = request.wishes, partial(_share, request.floor, request.floors)
    if request.floors == 1:
        return request
    if "things" in wishes.totals:
        wishes = _with_its_things(wishes, request.floor, request.floors)
    if "rooms" in wishes.totals and wishes.room_range:
        least, most = (max(share(count), _FEWEST_ROOMS) for count in wishes.room_range)
        wishes = replace(wishes, room_range=(least, most))
    if "rooms" in wishes.totals and wishes.rooms and "rooms" in request.implied:
        wishes = replace(wishes, rooms=max(share(wishes.rooms), _FEWEST_ROOMS))
        request = replace(request, rooms=wishes.rooms)
    if "locks" in wishes.totals and wishes.locks and "locks" in request.implied:
        wishes = replace(wishes, locks=share(wishes.locks))
        request = replace(request, locks=wishes.locks)
    return _with_its_rooms(replace(request, wishes=wishes))


def _with_its_rooms(request: Request) -> Request:
    wishes, number, floors = request.wishes, request.floor, request.floors
    rooms = [wish for wish in wishes.room_wishes if wish.is_on(number, floors)]
    # Stairs stand one above another, so a side is for the dungeon's own way in or out.
    inner = {"entrance": number > 1, "exit": number < floors}
    rooms = [
        replace(wish, side=None) if inner.get(wish.role or "") and not wish.floor else wish
        for wish in rooms
    ]
    others = [wish for wish in wishes.room_wishes if not wish.is_on(number, floors)]
    # Each floor is proved sound alone, so a door cannot wait for a key from another.
    away = _key_names(others) - _key_names(rooms)
    unmet = [_KEY_IS_NEAR.format(_door_of(wish)) for wish in rooms if wish.lock in away]
    rooms = [replace(wish, lock=None) if wish.lock in away else wish for wish in rooms]
    return replace(
        request,
        wishes=replace(wishes, room_wishes=rooms, unmet=[*wishes.unmet, *unmet]),
        kinds_elsewhere=frozenset(wish.kind for wish in others if wish.kind),
        is_boss_elsewhere=any(wish.role == "boss" for wish in others),
    )


def _key_names(rooms: list[RoomWish]) -> set[str]:
    """What a locked room's `lock` may call the keys of these rooms."""
    return {name for room in rooms if room.holds_a_key for name in (room.name, room.key) if name}


def _door_of(wish: RoomWish) -> str:
    return wish.called or (wish.kind or f"{wish.role or 'locked'} room").lower()


def _share(floor: int, floors: int, count: int) -> int:
    return (count + floor - 1) // floors


def _with_its_things(wishes: Wishes, floor: int, floors: int) -> Wishes:
    share, things, counts = partial(_share, floor, floors), [], {}
    for type in dict.fromkeys(thing.type for thing in wishes.things):
        alike = [thing for thing in wishes.things if thing.type == type]
        # They are dealt in one round, so that their shares add up to the share of their sum.
        for thing, dealt in zip(alike, accumulate(each.count for each in alike), strict=True):
            count = share(dealt) - share(dealt - thing.count)
            things += [replace(thing, count=count)] * bool(count)
    for type, limits in wishes.counts.items():
        housed = sum(room.holds(type) for room in wishes.room_wishes)
        here = sum(room.holds(type) for room in wishes.room_wishes if room.is_on(floor, floors))
        least, most = (share(max(limit - housed, 0)) + here for limit in limits)
        counts[type] = least, most
    gone = {thing.name for thing in wishes.things} - {thing.name for thing in things}
    creatures = [name for name in wishes.creatures if name not in gone]
    return replace(wishes, things=things, counts=counts, creatures=creatures)
