"""Whether the second ways are there, and the rooms that are to lie off the main way do."""

from collections.abc import Iterable

from roomwright.generate.finish.listing import Leg, RoomId
from roomwright.generate.finish.unmet.outcome import Check, Outcome, Sentences
from roomwright.sheet import Room


def _named(outcome: Outcome) -> dict[str | None, Room]:
    stairs = {t.type: room for room in outcome.rooms for t in outcome.contents[room.id]}
    wishes = (
        wish for wish in outcome.asked.wishes.room_wishes if wish.role in ("entrance", "exit")
    )
    named = {wish.name: stairs[wish.role] for wish in wishes if wish.role in stairs}
    return named | {outcome.wish_of(room).name: room for room in outcome.rooms}


def called(outcome: Outcome, room: Room) -> str:
    wish = outcome.wish_of(room)
    return wish.kind or (f"{room.role} room" if room.role else room.kind) or "room"


def _is_secret(leg: Leg) -> bool:
    return any(gate.type == "cover" for gate in leg.gates)


def _is_a_shortcut(leg: Leg) -> bool:
    return any(gate.shortcut for gate in leg.gates)


def _why_none(outcome: Outcome) -> str:
    if outcome.asked.plan:
        return "the plan says which rooms join"
    return "the floor has too few loops or rooms for it, or no way was found"


def _second_ways(outcome: Outcome) -> Sentences:
    ways = outcome.asked.wishes.second_ways
    named = _named(outcome) if ways else {}
    for way in ways:
        a, b = named.get(way.a), named.get(way.b)
        if not (a and b):
            continue  # `rooms` tells of one that is lacking, and others are on another floor.
        ends = _with_its_drawing(outcome, b.id)
        if not any(
            _has_a_way_round(outcome, id, leg)
            for id in _with_its_drawing(outcome, a.id)
            for leg in outcome.ways[id]
            if leg.to in ends and (_is_secret(leg) or not way.is_secret)
            if _is_a_shortcut(leg) or not way.is_shortcut
        ):
            sort = "shortcut" if way.is_shortcut else "passage" if way.is_secret else "second way"
            yield (
                f"No {'secret ' * way.is_secret}{sort} joins the {called(outcome, a)} and the "
                f"{called(outcome, b)}: {_why_none(outcome)}."
            )


def _with_its_drawing(outcome: Outcome, room: RoomId) -> set[RoomId]:
    """A corridor meets a drawing wherever that has a way in, which may be in another room."""
    choice = outcome.homes[room][1].choice
    return {id for id, (_, laid) in outcome.homes.items() if laid.choice is choice}


def _has_a_way_round(outcome: Outcome, start: RoomId, leg: Leg) -> bool:
    found = {start}
    for id in (todo := [start]):
        for way in outcome.ways[id]:
            if way is not leg and way.to not in found:
                found.add(way.to)
                todo.append(way.to)
    return leg.to in found


def _back_way(outcome: Outcome) -> Sentences:
    wishes = outcome.asked.wishes
    if not wishes.back_way:
        return
    home = {id for id, (_, laid) in outcome.homes.items() if "entrance" in laid.choice.node.roles}
    legs = [leg for id in home for leg in outcome.ways[id] if _is_a_shortcut(leg)]
    if not legs:
        yield f"The floor has no back way: {_why_none(outcome)}."
    elif wishes.is_back_way_secret and not any(map(_is_secret, legs)):
        yield "The back way is not behind a secret door."


def _side_rooms(outcome: Outcome) -> Sentences:
    for room in outcome.rooms:
        wish = outcome.wish_of(room)
        if wish.is_optional and room.main:
            yield f"The {called(outcome, room)} is not optional: the walk to the exit needs it."
        elif wish.at_end and wish.is_off_the_way and not _is_far(outcome, room):
            yield f"The {called(outcome, room)} is not at the far end."


def _is_far(outcome: Outcome, room: Room) -> bool:
    """Whether it is at least half as many doors from the entrance as the exit is."""
    rooms = outcome.rooms
    steps = _doors_from(outcome, (r.id for r in rooms if r.role == "entrance"))
    exits = [steps[r.id] for r in outcome.exits if r.id in steps]
    return 2 * steps.get(room.id, len(rooms)) >= min(exits, default=0)


def _doors_from(outcome: Outcome, starts: Iterable[RoomId]) -> dict[RoomId, int]:
    steps = dict.fromkeys(starts, 0)
    for id in (todo := list(steps)):
        for way in outcome.ways[id]:
            is_a_back_door = _is_a_shortcut(way) or (_is_secret(way) and way.to in outcome.unhidden)
            if way.to not in steps and not is_a_back_door:
                steps[way.to] = steps[id] + 1
                todo.append(way.to)
    return steps


CHECKS: tuple[Check, ...] = (_second_ways, _back_way, _side_rooms)
