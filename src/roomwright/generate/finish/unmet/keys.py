"""Whether each key or lever is where the words put it, and opens what they say."""

from roomwright.generate.finish.unmet.outcome import Check, Outcome, Sentences
from roomwright.generate.finish.unmet.second_ways import called
from roomwright.grid import beside
from roomwright.sheet import Room, Thing
from roomwright.sheet.parts import LockName


def _openers(outcome: Outcome, room: Room) -> list[Thing]:
    """Its keys and switches, but for a shortcut's. A switch is in the wall beside it."""
    floor, own = outcome.homes[room.id][0], set(room.squares())
    shortcuts = {thing.lock for thing in outcome.things if thing.shortcut}
    return [
        thing
        for thing in floor.things
        if thing.opens and thing.opens not in shortcuts
        if not own.isdisjoint([(thing.x, thing.y), *beside((thing.x, thing.y))])
    ]


def _holders(outcome: Outcome) -> Sentences:
    """Of levers, and of the boss's key. `rooms` tells of other keys, and of a named one."""
    for room in outcome.rooms:
        wish = outcome.wish_of(room)
        if not (wish.holds_a_key and (wish.has_switch or wish.role == "boss")):
            continue
        type = "switch" if wish.has_switch else "key"
        own = [thing for thing in _openers(outcome, room) if thing.type == type]
        if wish.key and not wish.has_switch and not own:
            continue
        if not any(thing.opens == wish.key or not wish.key for thing in own):
            name = " ".join(filter(None, (wish.key, type)))
            why = outcome.why_none("there are too few locks, or the room was drawn without it")
            why = "the plan says where the keys are" if outcome.asked.plan else why
            yield f"The {called(outcome, room)} has no {name}: {why}."


def _idle_keys(outcome: Outcome) -> Sentences:
    """Of those that the generator has laid. A drawing's own are as they were drawn."""
    locks = {thing.lock for thing in outcome.things}
    for room in outcome.rooms:
        node = outcome.homes[room.id][1].choice.node
        if not node.pinned and not locks.issuperset(node.keys):
            type = "switch" if outcome.wish_of(room).has_switch else "key"
            yield f"The {type} in the {called(outcome, room)} opens nothing: no door suits."


def _locked_rooms(outcome: Outcome) -> Sentences:
    """`rooms` tells of one that has no lock at all."""
    wishes = {room.id: outcome.wish_of(room) for room in outcome.rooms}
    holders = {wishes[r.id].name: r for r in outcome.rooms if wishes[r.id].holds_a_key}
    for room in outcome.rooms:
        lock = wishes[room.id].lock
        if not lock or room.id in outcome.unlocked:
            continue
        holder = holders.get(lock)
        locks = {lock, *(thing.opens for thing in (_openers(outcome, holder) if holder else ()))}
        if not any(_is_its_lock(outcome, room, name) for name in locks if name):
            key = f"what is in the {called(outcome, holder)}" if holder else f"the {lock} key"
            why = "that would lie behind the door, or there are too few locks"
            why = "the plan says which doors are locked" if outcome.asked.plan else why
            yield f"The {called(outcome, room)} is not opened by {key}: {why}."


def _is_its_lock(outcome: Outcome, room: Room, lock: LockName) -> bool:
    """Whether it is on a door of the room, and cannot be walked round."""
    is_on_a_door = any(gate.lock == lock for way in outcome.ways[room.id] for gate in way.gates)
    reached = outcome.reached_without(lambda gate: gate.lock == lock or gate.shortcut)
    return is_on_a_door and room.id not in reached


CHECKS: tuple[Check, ...] = (_holders, _idle_keys, _locked_rooms)
