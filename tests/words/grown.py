"""Holding a finished floor against what the words asked for, by its public fields alone."""

import roomwright as rw
from roomwright.generate.sizes import SIZES


def floor_faults(text, wishes, seed):
    """What the floor lacks of the wishes, and all that it says is unmet."""
    floors = [sheets[0] for sheets in rw.grow_dungeon(text, seed=seed)]
    faults = [] if len(floors) == (wishes.floors or 1) else ["floors"]
    for number, floor in enumerate(floors, 1):
        mine = (None, number, -1 if number == len(floors) else None)
        rooms = [w for w in wishes.room_wishes if w.floor in mine or len(floors) == 1]
        faults += [*_of_the_floor(floor, wishes, number), *_of_the_rooms(floor, rooms, wishes)]
    return faults, [sentence for floor in floors for sentence in floor.unmet]


def _of_the_floor(floor, wishes, number):
    record, count = floor.generator, len(floor.rooms)
    least, most = wishes.room_range or SIZES.get(wishes.size, (2, 10**6))
    monsters = [thing for thing in floor.things if thing.type == "monster"]
    locks = {thing.lock for thing in floor.things if thing.lock and not thing.shortcut}
    wet = sum(row.count("~") + row.count("_") for row in floor.squares)
    checks = {
        "rooms": count == wishes.rooms if wishes.rooms else least <= count <= most,
        "theme": f"the {record['theme']} theme" in wishes.understood,
        "layout": wishes.algorithm in (None, record["algorithm"]),
        "grid": wishes.width in (None, floor.width) and wishes.height in (None, floor.height),
        "depth": number > 1 or wishes.depth in (None, record["depth"]),
        "corridors": wishes.corridor_width in (None, record.get("corridor_width", 1)),
        "locks": wishes.locks in (None, len(locks)),
        "feature": not wishes.feature or wet >= 30,
        "back way": not wishes.back_way or any(thing.shortcut for thing in floor.things),
        "dead ends": wishes.dead_ends != 0 or all(len(room.doors) > 1 for room in floor.rooms),
    }
    for name in wishes.creatures:
        checks[name] = any(name in thing.name.lower() for thing in monsters)
    for wish in wishes.things:
        checks[wish.name or wish.type] = _count(floor.things, wish.type, wish.name) >= wish.count
    for type in ("monster", "item", "trap"):
        least, most = wishes.counts.get(type, (0, 0 if wishes.amounts.get(type) == 0 else 10**6))
        checks[f"{type}s"] = least <= _count(floor.things, type, None) <= most
    return [name for name, holds in checks.items() if not holds]


def _of_the_rooms(floor, room_wishes, wishes):
    found = {}
    for wish in room_wishes:
        found[wish.name] = [room for room in floor.rooms if _is_as_wished(floor, room, wish)]
        if len(found[wish.name]) < wish.count:
            yield f"room {wish.kind or wish.role or wish.monster}"
    for join in wishes.joins:
        near = {to for room in found.get(join.a, ()) for door in room.doors for to in door["to"]}
        if found.get(join.a) and found.get(join.b) and not near & {r.id for r in found[join.b]}:
            yield f"{join.a} to {join.b}"


def _is_as_wished(floor, room, wish):
    if wish.kind not in (None, room.kind) or wish.role not in (None, room.role):
        return False
    held = [thing for thing in floor.things if floor.room_at(thing.x, thing.y) is room]
    wanted = [(thing.type, thing.name, thing.count) for thing in wish.things]
    wanted += [(type, name, 1) for type in ("monster", "item") if (name := getattr(wish, type))]
    return all(_count(held, type, name) >= count for type, name, count in wanted)


def _count(things, type, name):
    types = (type, "light") if type == "prop" else (type,)
    return sum(t.type in types and (name or "").lower() in (t.name or "").lower() for t in things)
