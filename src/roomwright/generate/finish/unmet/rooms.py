"""Whether the rooms that the words or a plan ask for are there, and are as they were described."""

from collections import Counter, defaultdict
from dataclasses import replace

from roomwright.generate.finish.unmet.outcome import Check, Outcome, Sentences, miscount
from roomwright.generate.finish.unmet.stock import count_of
from roomwright.generate.finish.unmet.traits import faults_of_traits
from roomwright.generate.wishes import RoomWish, ThingWish
from roomwright.sheet import Room
from roomwright.sheet.tiles import PIT, TALL_CEILING, WATER

Sort = tuple[str | None, str | None]
"""A kind and a role, where None is any."""

_SHAPES = {"l": "L-shaped", "cross": "cross-shaped", "octagon": "octagonal", "cave": "a cave"}
_LEAST_LARGE_AREA = 40
_LEAST_USUAL_LARGE_AREA = 56


def _by_sort(outcome: Outcome) -> defaultdict[Sort, list[Room]]:
    rooms: defaultdict[Sort, list[Room]] = defaultdict(list)
    for room in outcome.rooms:
        roles = dict.fromkeys((None, room.role, outcome.wish_of(room).role))
        for kind in dict.fromkeys((None, room.kind)):
            for role in roles:
                rooms[kind, role].append(room)
    rooms[None, "exit"] = outcome.exits
    return rooms


def _called(sort: Sort) -> str:
    words = " ".join(filter(None, sort)) or "asked-for"
    return words if words.endswith("ROOM") else f"{words} room"


def _asked_for(outcome: Outcome) -> Sentences:
    """Each wish is met by that many rooms."""
    wishes = outcome.asked.wishes.room_wishes
    rooms = _by_sort(outcome) if wishes else defaultdict(list)
    totals: Counter[Sort] = Counter()
    for wish in wishes:
        sort = None if wish.mine else wish.kind, wish.role
        totals[sort] += wish.count
        # Of rooms that fall equally short, its own is the one to tell of.
        own = replace(wish, count=1)
        offers = sorted(rooms[sort], key=lambda room: outcome.wish_of(room) != own)
        best = sorted((list(faults(outcome, wish, room)) for room in offers), key=len)
        for fault in dict.fromkeys(fault for each in best[: wish.count] for fault in each):
            yield f"{'The' if wish.count == 1 else 'A'} {_called(sort)} {fault}."
    for (kind, role), count in totals.items():
        found = len(rooms[kind, role])
        # "A key" is one of the floor's keys, but "two treasure rooms" and "a lab" are all
        # there are.
        most = sum(n for (k, r), n in totals.items() if (k == kind if kind else r == role))
        is_exact = kind or (count > 1 and role not in (None, "key", "lift"))
        is_exact = is_exact and outcome.asked.wishes.kind_amounts.get(kind or "", 1) <= 1
        if found < count:
            why = "it has too few rooms"
            why = outcome.why_none(why) if role == "key" else why
            yield miscount(found, _called((kind, role)), count, why)
        elif found > most and is_exact:
            why = "some were drawn, or are in the plan" if outcome.asked.plan else "some were drawn"
            yield miscount(found, _called((kind, role)), count, why)


def _apart(outcome: Outcome) -> Sentences:
    """Rooms on different sheets are far enough apart."""
    pairs, wishes = outcome.asked.wishes.apart, outcome.asked.wishes.room_wishes
    named = dict(outcome.named)
    for wish in wishes if pairs else ():
        for room in outcome.rooms if wish.name and wish.role else ():
            if room.role == wish.role:
                # A pinned drawing may have had the role already.
                named.setdefault(wish.name or "", room)
    for a, b in ((named[a], named[b]) for a, b in pairs if a in named and b in named):
        bearings = outcome.bearings[a.id]
        if bearings is outcome.bearings[b.id] and bearings.nearness(a.id, b.id) > 1:
            one, other = (_called((room.kind, room.role)) for room in (a, b))
            yield f"The {one} is not far from the {other}."


def _kinds(outcome: Outcome) -> Sentences:
    for kind, factor in outcome.asked.wishes.kind_amounts.items():
        has_some = any(room.kind == kind for room in outcome.rooms)
        if factor == 0 and has_some:
            yield f"There is a {kind} room after all: it was drawn or asked for."
        elif factor > 1 and not has_some and kind not in outcome.asked.wishes.implied_kinds:
            yield f"No room came out as a {kind}."


def _all_large(outcome: Outcome) -> Sentences:
    plain = outcome.asked.wishes.plain
    if not (plain and plain.is_large):
        return
    areas = sorted(room.width * room.height for room in outcome.rooms)
    if areas and areas[len(areas) // 2] < _LEAST_USUAL_LARGE_AREA:
        yield "Most rooms are not large: they were drawn, or made smaller to fit."


def _planned(outcome: Outcome) -> Sentences:
    if plan := outcome.asked.plan:
        rooms = {room.node: room for room in outcome.rooms}
        for name, wish, _, _, is_junction in plan.rooms:
            if name in rooms:
                yield from (f"The plan's {name} {f}." for f in faults(outcome, wish, rooms[name]))
            elif not is_junction:
                yield f"The plan's {name} has no room to itself: the drawing stands for it."


def faults(outcome: Outcome, wish: RoomWish, room: Room) -> Sentences:
    """How a room falls short of a wish, each as the end of a sentence about it."""
    yield from _faults_of_build(outcome, wish, room)
    yield from faults_of_traits(outcome, wish, room)
    if wish.locked and room.id in outcome.unlocked:
        yield f"is not behind a lock: {outcome.why_none('there are too few')}"
    if (wish.hidden or wish.role == "secret") and room.id in outcome.unhidden:
        yield "is not behind a secret door"
    if (wish.at_end or wish.midway) and not (room.main or wish.is_off_the_way):
        yield "is not on the way to the exit"
    if wish.ends_a_wing and not wish.name and len(outcome.ways[room.id]) > 1:
        yield "has more than one way in"
    if wish.place and outcome.bearings[room.id].miss(room.id, wish.place) > 1:
        yield f"is not in the {wish.place} of the map"
    held = outcome.contents[room.id]
    if wish.key and not wish.has_switch and all(thing.opens != wish.key for thing in held):
        yield f"lacks the {wish.key} key"
    wanted = list(wish.things)
    wanted += [ThingWish("monster", wish.monster)] * bool(wish.monster or wish.role == "boss")
    wanted += [ThingWish("item", wish.item)] * bool(wish.item or wish.role == "treasure")
    for each in wanted:
        if count_of(each, held, outcome.monster_names) < each.count:
            some = "its" if each.count == 1 else each.count
            yield f"lacks {some} {each.name or each.type}: {outcome.why_none('it has no space')}"
    if wish.safe and any(thing.type in ("monster", "trap") for thing in held):
        yield "is not safe"
    for type in wish.without:
        if sum(thing.type == type for thing in held) > replace(wish, count=1).holds(type):
            yield f"has {type}s after all: they were drawn"


def _faults_of_build(outcome: Outcome, wish: RoomWish, room: Room) -> Sentences:
    floor, laid = outcome.homes[room.id]
    size, outline = f"{room.width} by {room.height}", laid.choice.outline
    if wish.mine and room.template not in wish.drawings and not wish.is_pinned_as(room):
        why = "" if wish.drawings else ": no prefab or stored room has that name or kind"
        yield f'is not your "{wish.mine}"{why}'
    if wish.size and (room.width, room.height) != wish.size:
        yield f"is {size}, not {wish.size[0]} by {wish.size[1]}"
    if wish.is_large and room.width * room.height < _LEAST_LARGE_AREA:
        yield "is not large: it was made smaller, to fit"
    is_shaped = room.mask or wish.shape in ("rectangle", "pillared")
    if wish.shape and outline and not (outline.name == wish.shape and is_shaped):
        yield f"is not {_SHAPES.get(wish.shape, wish.shape)}: at {size} there is no space for that"
    if wish.is_square and room.width != room.height:
        yield f"is {size}, and not square"
    if wish.tall and all(floor.ceiling_at(*square) < TALL_CEILING for square in room.squares()):
        yield "is not tall"
    ice = [char for char, tile in floor.legend.items() if tile.name == "ice"]
    wet = (WATER, *ice) if outcome.asked.wishes.is_frozen else (WATER,)
    if wish.flooded and all(floor.tile_at(*square) not in wet for square in room.squares()):
        yield "is dry"
    if "water" in wish.without and any(floor.tile_at(*s) == WATER for s in room.squares()):
        yield "is not dry"
    holes = [char for char, tile in floor.legend.items() if tile.name == "lava"]
    holes += [PIT] * (wish.pit == "pit")
    if wish.pit and all(floor.tile_at(*square) not in holes for square in room.squares()):
        yield f"has no {wish.pit}: at {size} there is no space for it"


CHECKS: tuple[Check, ...] = (_asked_for, _apart, _kinds, _all_large, _planned)
