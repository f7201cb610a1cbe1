"""Items and traps: a reward in every dead end, and traps on the way to what is worth having."""

from functools import partial
from itertools import islice
from math import inf

from roomwright.generate.furnish.blind_ends import BlindEnd
from roomwright.generate.furnish.budget import Budget
from roomwright.generate.furnish.contents import Contents, shallowness, spread
from roomwright.generate.furnish.corridors import (
    asked_in_corridors,
    places_by_doors,
    places_in_corridors,
)
from roomwright.generate.furnish.interior import any_of
from roomwright.generate.furnish.tables import table_of
from roomwright.generate.map import Map
from roomwright.themes.theme import Entry

_EMPTY_CHANCE = {"item": 0.45, "trap": 0.65}
# A room with a share over 1 is never passed over.
_SHARES: dict[str, dict[str | None, float]] = {
    "item": {"entrance": 0.3, "exit": 0.3, "treasure": 5, "secret": 4, "boss": 2},
    "trap": {"entrance": 0, "lift": 0, "treasure": 3, "key": 1.5},
}
_REWARDED_ROLES = ("treasure", "secret")
_SHOWY_ROLES = (*_REWARDED_ROLES, "boss")
"""Their items lie where the eye goes."""
_DEAREST_REWARD = 3
_PRIZE_COST = 3
"""Of an item that the words name and the theme lacks."""
_HOARD = "treasure hoard"
"""What the words leave in a room that holds the treasure but has another role."""
_SQUARES_TO_A_THING = 11
_MOST_IN_A_ROOM = {"item": 4, "trap": 2}
_BLIND_ENDS_TO_A_THING = 10
_SHARE_FOR_BLIND_ENDS = 0.5
"""Of what is left once the rooms have what they must."""


def stock_items(budget: Budget, rooms: list[Contents], blind_ends: list[BlindEnd]) -> None:
    rooms = [room for room in rooms if room.wish.may_hold("item")]
    made = [room for room in rooms if not room.is_drawn]
    for room in rooms:
        name = room.wish.item
        if name and name not in room.has and (not room.is_drawn or room.role in _REWARDED_ROLES):
            _add(budget, room, budget.named(name, _PRIZE_COST))
            if name == _HOARD and not budget.is_barred:
                riches = table_of(budget.theme, "item", room.kind, "treasure", budget.depth)
                if entry := riches.freshest(budget.had).pick(
                    budget.left / 3, budget.roll(), budget.left
                ):
                    _add(budget, room, entry)
    _put_asked(budget, made)
    for room in made:
        # A boss has the best that the floor can afford. A dungeon's last has the best of all.
        if room.role == "boss" and "item" not in room.has:
            is_the_last = budget.request.floor == budget.request.floors > 1
            most = inf if is_the_last and not budget.is_barred else budget.left / 2
            if entry := budget.table(room, most).pick(most, budget.roll(), most):
                _add(budget, room, entry)
    for room in rooms:
        if room.role in _REWARDED_ROLES and budget.is_owed(room):
            most, table = min(budget.left / 4, _DEAREST_REWARD + budget.depth), budget.table(room)
            if room.role == "treasure":
                table = table.dearer_half()
            if entry := table.pick(most, budget.roll(), most / 3) or table.pick_anyway(1, 0):
                _add(budget, room, entry)
    ends = [r for r in made if r.is_dead_end and not r.role and "item" not in r.has]
    for index, room in enumerate(ends):
        most = min(max(budget.left - (len(ends) - index - 1), 1), _DEAREST_REWARD, budget.left)
        luck = budget.roll()
        if entry := budget.table(room).pick(most, luck) or budget.table(None, most).pick(
            most, luck
        ):
            _add(budget, room, entry)
    _put_in_blind_ends(budget, blind_ends)
    _share_out(budget, made)


def stock_traps(budget: Budget, rooms: list[Contents], blind_ends: list[BlindEnd]) -> None:
    made = [room for room in rooms if room.wish.may_hold("trap")]
    _put_asked(budget, made)
    _put_in_blind_ends(budget, blind_ends)
    _share_out(budget, made)


def _put_in_blind_ends(budget: Budget, ends: list[BlindEnd]) -> None:
    """Cheap things in a few of them: enough that the party will want to look in the next."""
    if not ends or budget.type in budget.request.wishes.not_in_corridors:
        return
    held = {(map, (t.x, t.y)) for map in {end.map for end in ends} for t in map.things}
    empty = [end for end in ends if not end.is_false and (end.map, end.middle) not in held]
    empty.sort(key=lambda _: budget.roll())
    allowance = budget.left * _SHARE_FOR_BLIND_ENDS
    for end in empty[::_BLIND_ENDS_TO_A_THING]:
        table = budget.table(None, 1 + budget.depth)
        if entry := table.pick(min(allowance, budget.left), budget.roll()):
            allowance -= entry.cost
            budget.insist(entry.name, entry.cost)
            end.map.put(budget.type, end.middle, entry.name, cost=entry.cost)


def _put_asked(budget: Budget, rooms: list[Contents]) -> None:
    asked = [(wish, [room]) for room in rooms for wish in room.wish.things]
    loose = budget.request.wishes.things_in_rooms
    asked += [(wish, _hosts(budget, rooms, wish.count)) for wish in loose]
    each = [room for room in rooms if room.role != "entrance"]
    asked += [(wish, [room]) for wish in budget.request.wishes.in_every_room for room in each]
    for wish, hosts in asked:
        if wish.type == budget.type:
            add = partial(_add, budget, entry=budget.named(wish.name) if wish.name else None)
            spread(wish.count, hosts, add)


def _hosts(budget: Budget, rooms: list[Contents], count: int) -> list[Contents]:
    """The rooms that so many such things may be in, those with none first."""
    shares, roll = _SHARES[budget.type], budget.roll
    hosts = [room for room in rooms if shares.get(room.role, 1)]
    return sorted(
        hosts, key=lambda room: (budget.type in room.has) + shallowness(room, count) + roll()
    )


def _share_out(budget: Budget, rooms: list[Contents]) -> None:
    """From the entrance outward. What a room leaves passes to the next."""
    roll, shares, empty = budget.roll, _SHARES[budget.type], _EMPTY_CHANCE[budget.type]
    chosen = [
        (room, share * (0.35 + 1.3 * room.progress) * (1.5 if "monster" in room.has else 1))
        for room in rooms
        if (share := shares.get(room.role, 1)) > 1 or (share and roll() > empty)
    ]
    # With a count to keep to, the cost is held down so that the first rooms do not take them all.
    left = min(budget.left, 2 * (budget.most - budget.count))
    each, allowance = left / (sum([weight for _, weight in chosen]) or 1), 1e-9
    for room, weight in chosen:
        allowance += weight * each
        if allowance < 1:
            continue
        dearest = 1 + budget.depth + 3 * room.progress
        space = min(1 + room.free.bit_count() // _SQUARES_TO_A_THING, _MOST_IN_A_ROOM[budget.type])
        for places in range(space, 0, -1):
            # A rich room has better things, sooner than more of them.
            table = budget.table(room, dearest)
            entry = table.pick(min(allowance, budget.left), roll(), allowance / places - 1)
            if not (
                entry and entry.name not in room.has and room.free and _add(budget, room, entry)
            ):
                break
            allowance -= entry.cost
    if budget.count < budget.fewest:
        lacking = budget.fewest - budget.count
        spread(lacking, _hosts(budget, rooms, lacking), partial(_add, budget))


def _add(budget: Budget, room: Contents, entry: Entry | None = None) -> bool:
    """With no entry, it is a cheap one that belongs there."""
    entry = entry or budget.any_entry(room, 2)
    squares, inside = room.free or room.vacant, room.interior
    if not (entry and squares):
        return False
    if budget.type == "trap":
        # Where feet must go: inside a doorway, or before whatever the room is for.
        wanted = squares & inside.beside(room.doorways.doors | room.focus)
    elif room.role in _SHOWY_ROLES or entry.name == room.wish.item:
        wanted = inside.nearest(room.focus, squares)
    else:
        wanted = squares & (inside.beside(room.solid) or inside.by_a_wall)
    budget.buy(room, entry, any_of(wanted or squares, budget.roll()))
    return True


def put_in_corridors(budget: Budget, maps: list[Map]) -> None:
    for wish in asked_in_corridors(budget.request.wishes, budget.type):
        for map, square in list(
            islice((places_by_doors if wish.by_doors else places_in_corridors)(maps), wish.count)
        ):
            if wish.name:
                entry = budget.named(wish.name)
            else:
                entry = budget.any_entry(None, 1 + budget.depth) or Entry(wish.type)
            budget.insist(entry.name, entry.cost)
            map.put(wish.type, square, entry.name, cost=entry.cost)
