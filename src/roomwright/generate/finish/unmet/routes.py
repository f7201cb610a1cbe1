"""Whether the rooms are joined as the words or a plan say."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from roomwright.generate.finish.listing import Leg, RoomId
from roomwright.generate.finish.unmet.outcome import Check, Outcome, Sentences, miscount
from roomwright.generate.map import GENERATOR
from roomwright.grid import XY, clumps
from roomwright.sheet import Thing
from roomwright.themes.nouns import counted

_Stop = RoomId | frozenset[XY]
"""A room, or a corridor by the doors that it leads to: two doors of a room may open on one."""


def _joins(outcome: Outcome) -> Sentences:
    joins, only_ways = outcome.asked.wishes.joins, outcome.asked.wishes.only_ways
    named = outcome.named
    # A room with a kind or a role is missed by `rooms`, which counts them.
    plain = (w.name for w in outcome.asked.wishes.room_wishes if not (w.kind or w.role))
    if lacking := [name for name in plain if name and name not in named]:
        yield f"The floor has too few rooms for these: {', '.join(lacking)}."
    for join in joins:
        a, b = named.get(join.a), named.get(join.b)
        if a and b and all(way.to != b.id for way in outcome.ways[a.id]):
            yield f"The {b.kind or b.role} is not next to the {a.kind or a.role}."
        elif a and b and join in only_ways and b.id in _reached_round(outcome, a.id):
            yield f"A loop leads to the {b.kind or b.role} round the {a.kind or a.role}."


def _reached_round(outcome: Outcome, room: RoomId) -> set[RoomId]:
    """A shortcut opens from beyond, and so is no way round."""
    return outcome.reached_without(lambda gate: gate.shortcut, room)


def _last_boss(outcome: Outcome) -> Sentences:
    """`rooms` tells of one that even the shortest walk leaves aside."""
    exits = {room.id for room in outcome.exits}
    for room in outcome.rooms:
        wish = outcome.wish_of(room)
        is_last = wish.role == "boss" and wish.at_end and wish.bars_the_way and room.main
        if is_last and room.id not in exits and exits <= _reached_round(outcome, room.id):
            yield "A loop leads to the exit round the boss room."


def _locks_in_a_row(outcome: Outcome) -> Sentences:
    """A locked room beyond another has a lock of its own. With no lock at all, `rooms` tells."""
    wishes = outcome.asked.wishes
    hosts = {join.b: join.a for join in wishes.joins}
    locked = {wish.name for wish in wishes.room_wishes if wish.locked and wish.name}
    for room in outcome.rooms if hosts and len(locked) > 1 else ():
        chain = [outcome.wish_of(room).name or ""]
        while chain[-1] in hosts and hosts[chain[-1]] not in chain:
            chain.append(hosts[chain[-1]])
        wanted = len(locked.intersection(chain))
        if chain[0] in locked and 0 < (found := outcome.locks_before(room.id)) < wanted:
            yield (
                f"The {room.kind or room.role} room is behind {counted(found, 'lock')}, "
                f"not {wanted}: there are too few, or no door for another."
            )


def _branches(outcome: Outcome) -> Sentences:
    wishes = outcome.asked.wishes
    if not wishes.linear and wishes.dead_ends != 0:
        return
    neighbours = [len({way.to for way in ways}) for ways in outcome.ways.values()]
    aside = {room.id for room in outcome.rooms if outcome.wish_of(room).is_optional}
    # A shortcut that was asked for is a way back, and no choice of ways on.
    has_shortcuts = wishes.back_way or any(way.is_shortcut for way in wishes.second_ways)
    onward = (
        {way.to for way in ways if not (has_shortcuts and any(g.shortcut for g in way.gates))}
        - aside
        for ways in outcome.ways.values()
    )
    if wishes.linear and max(map(len, onward)) > 2:
        yield (
            "The floor has a branch after all, "
            "for a side room or a loop that was asked for or drawn."
        )
    if wishes.dead_ends == 0 and (ends := sum(count < 2 for count in neighbours)):
        yield (
            f"The floor has {counted(ends, 'dead end')}: "
            "there are too few rooms or loops, or a loop found no place."
        )


def _two_ways(outcome: Outcome) -> Sentences:
    """Each lock on the main way may have one room before it that must be passed."""
    if not outcome.asked.wishes.has_two_ways:
        return
    from roomwright.proof.figures import count_loops

    ends = [room for room in outcome.rooms if room.main and room.role == "boss"]
    ends += outcome.exits
    for start, end in product([r for r in outcome.rooms if r.role == "entrance"][:1], ends[:1]):
        stops = _stops_from(outcome, start.id)
        passed = _bottlenecks(stops, start.id, end.id)
        has_one_way_out = len(stops[start.id]) < 2 or any(p in stops[start.id] for p in passed)
        # With both stairs in one room there is no way to search, and any loop will do.
        has_one_way_out |= start is end and not count_loops(outcome.floors)
        if has_one_way_out or len(passed) > outcome.locks_before(end.id):
            called = "boss" if end.role == "boss" else "exit"
            yield f"There is only one way to the {called}: a second found no place."


def _stops_from(outcome: Outcome, start: RoomId) -> dict[_Stop, list[_Stop]]:
    """What each room leads to, shortcuts aside. The first leads to its corridors."""
    stops: dict[_Stop, list[_Stop]] = {}
    doors: defaultdict[XY, list[Leg]] = defaultdict(list)
    for id, ways in outcome.ways.items():
        open_ways = [way for way in ways if not any(gate.shortcut for gate in way.gates)]
        stops[id] = [way.to for way in open_ways]
        for way in open_ways if id == start else ():
            doors[way.x, way.y].append(way)
    corridors: dict[_Stop, list[_Stop]] = {
        frozenset((way.to_x, way.to_y) for way in ways): [way.to for way in ways]
        for ways in doors.values()
    }
    return stops | corridors | {start: list(corridors)}


def _bottlenecks(onward: dict[_Stop, list[_Stop]], start: _Stop, end: _Stop) -> list[_Stop]:
    """The stops that every way passes: those of one way that no detour from it leads round."""
    ways = {start: [start]}
    for stop in (todo := [start]):
        for other in (other for other in onward[stop] if other not in ways):
            ways[other] = [*ways[stop], other]
            todo.append(other)
    order = {stop: index for index, stop in enumerate(ways.get(end, ()))}
    passed, seen, reach = [], set(order), 0
    for first, index in list(order.items())[:-1]:
        passed += [first] * (0 < index == reach)
        for stop in (todo := [first]):
            for other in onward[stop]:
                reach = max(reach, order.get(other, 0))
                todo += [other] * (other not in seen)
                seen.add(other)
    return passed


def _secrets(outcome: Outcome) -> Sentences:
    wishes, doors = outcome.asked.wishes, 0
    if wishes.secret_doors is None and not wishes.secret_passages:
        return
    for floor in outcome.floors:
        covers = {(thing.x, thing.y) for thing in floor.things if thing.type == "cover"}
        # Covers side by side are one door.
        doors += sum((x - 1, y) not in covers and (x, y - 1) not in covers for x, y in covers)
    if wishes.secret_doors not in (None, doors):
        yield miscount(doors, "secret door", wishes.secret_doors, "the rooms and loops decide")
    if (found := _secret_passages(outcome)) < (wishes.secret_passages or 0):
        yield miscount(found, "secret passage", wishes.secret_passages, "no loop suited")


def _secret_passages(outcome: Outcome) -> int:
    """How many secret doors hide no room. One between two branches of a corridor is on no way."""
    hiding = {
        id(gate)
        for room, ways in outcome.ways.items()
        for way in ways
        if not {room, way.to} <= outcome.unhidden
        for gate in way.gates
    }
    used = {
        id(gate)
        for room in outcome.unhidden
        for way in outcome.ways[room]
        if way.to in outcome.unhidden
        for gate in way.gates
    }
    count = 0
    for floor in outcome.floors:
        covers = {(thing.x, thing.y): thing for thing in floor.things if thing.type == "cover"}
        for door in clumps(covers):
            leaves = {id(covers[square]) for square in door}
            is_spare = covers[door[0]].by == GENERATOR and not leaves & hiding
            count += is_spare or bool(leaves & used)
    return count


def _plan(outcome: Outcome) -> Sentences:
    if not (plan := outcome.asked.plan):
        return
    names = {room.id: room.node for room in outcome.rooms if room.node}
    ids = {name: id for id, name in names.items()}
    for a, b, gate, _ in plan.links:
        one, other = plan.rooms[a].name, plan.rooms[b].name
        if one in ids and other in ids:
            found = [gates for end, gates in _onward(outcome, ids[one], names) if end == other]
            if not found:
                yield f"No passage joins {one} and {other}, because of the drawing."
            elif gate.is_secret and all(g.type != "cover" for gates in found for g in gates):
                yield f"The way between {one} and {other} is not secret: a lift cannot be hidden."
    if outcome.asked.bare and any(link.gate.lock is not None for link in plan.links):
        yield "The floor is bare but for its locks, which the plan asks for."


def _onward(
    outcome: Outcome, start: RoomId, names: dict[RoomId, str]
) -> Iterator[tuple[str, tuple[Thing, ...]]]:
    """The plan's rooms that a room leads to through added ones, with the gates on the way."""
    seen = {start}
    todo: list[tuple[RoomId, tuple[Thing, ...]]] = [(start, ())]
    for id, gates in todo:
        for way in outcome.ways[id]:
            if way.to in names:
                yield names[way.to], gates + way.gates
            elif way.to not in seen:
                seen.add(way.to)
                todo.append((way.to, gates + way.gates))


CHECKS: tuple[Check, ...] = (
    *(_joins, _last_boss, _locks_in_a_row, _branches),
    *(_two_ways, _secrets, _plan),
)
