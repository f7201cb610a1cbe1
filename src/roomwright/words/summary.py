"""Saying what was understood."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from roomwright.generate.wishes import RoomWish, ThingWish, Wishes
from roomwright.themes.nouns import counted
from roomwright.words.dealing import LAST_FLOOR
from roomwright.words.drafts import Draft
from roomwright.words.ledger import Ledger
from roomwright.words.terms import ONLY
from roomwright.words.vaults import HOARD

_SHAPES = {
    "rectangle": "rectangular",
    "l": "L-shaped",
    "cross": "cross-shaped",
    "octagon": "octagonal",
}
_AMOUNTS = {
    "water": "water",
    "secret": "secret rooms",
    "treasure": "treasure rooms",
    "boss": "bosses",
    "tall": "tall rooms",
}
_TEMPLATES = {"always": "use my rooms", "store": "use some of my rooms", "rules": "no stored rooms"}


def understood(ledger: Ledger, rooms: list[Draft]) -> list[str]:
    """Each wish in a few words."""
    wishes = ledger.wishes
    said = [*_the_floor(wishes, ledger.theme.name)]
    if ledger.ring:
        said.append(f"a ring of {ledger.ring} rooms round the middle")
        wishes = replace(wishes, joins=[], second_ways=[], loops=None)
        rooms = [draft for draft in rooms if "unasked" not in draft.marks]
    for wish, same in groupby(
        rooms, lambda draft: (replace(draft.wish, name=None), bool(draft.wish.name))
    ):
        alike = list(same)
        told = [replace(wish[0], count=len(alike))] if wish[1] else [d.wish for d in alike]
        said += (describe(each, wishes.feature, wishes.floors or 1) for each in told)
    for near, joins in groupby(wishes.joins, lambda join: join.a):
        said.append(f"{near} leads to {', '.join(join.b for join in joins)}")
    said += dict.fromkeys(_the_locks([draft.wish for draft in rooms]))
    said += (f"{a} is far from {b}" for a, b in wishes.apart)
    for a, b, is_secret, is_shortcut in wishes.second_ways:
        way = "shortcut" if is_shortcut else "passage" if is_secret else "second way"
        said.append(f"a {'secret ' * is_secret}{way} from {a} to {b}")
    said += _the_ways(wishes)
    said += ["short corridors, as usual"] * ("short" in ledger.manners and not wishes.spaces_rooms)
    said += ["harder toward the exit, as usual"] * ("rising" in ledger.manners)
    if wishes.creatures:
        named = (name + _territory(wishes.territories.get(name)) for name in wishes.creatures)
        said.append(f"the monsters are: {', '.join(named)}")
    said += (f"{t.type}: " * bool(t.name) + _thing(t) for t in wishes.things)
    said += (f"no {type}s in the corridors" for type in wishes.not_in_corridors)
    said += (f"{_thing(thing)} in every dead end" for thing in wishes.in_dead_ends)
    said += (f"{_thing(thing)} in every room but the entrance" for thing in wishes.in_every_room)
    said += (
        f"{_between(*span)} {name}{'s' * (span[1] != 1)}" for name, span in wishes.counts.items()
    )
    hoards = (
        any("hoard" in draft.marks for draft in rooms)
        and ("amounts", "treasure") not in ledger.said
    )
    for name, factor in wishes.amounts.items():
        if share := ledger.shares.get(name):
            said.append(f"{_AMOUNTS.get(name, f'{name}s')} in about {share:.0%} of the rooms")
        elif not (name == "treasure" and hoards):
            has_some = wishes.asked_of(name) or any(draft.wish.holds(name) for draft in rooms)
            other = "other " if has_some and not factor else ""
            said.append(_how_many(factor, other + _AMOUNTS.get(name, f"{name}s")))
    # "No undead" is said back as one, and not as each that it covers.
    bans = groupby(ledger.banned.items(), lambda ban: ban[1][1])
    for quote, (first, *others) in bans:
        if not any(sentence.startswith(quote) for sentence in wishes.unmet):
            said.append(f"no {quote[1:-1].lower().split()[-1] if others else first[0]}")
    asked = {draft.wish.kind for draft in rooms}
    for kind, factor in wishes.kind_amounts.items():
        other = "other " if kind in asked and not factor else ""
        said.append(_how_many(factor, f"{other}{kind} rooms"))
    if wishes.templates:
        said.append(_TEMPLATES[wishes.templates])
    return said


def _the_locks(rooms: list[RoomWish]) -> Iterator[str]:
    """Which key opens which room, where there can be any doubt."""
    for door in (wish for wish in rooms if wish.lock):
        called = door.name or (door.kind or door.role or "room").lower()
        called = "each " * (sum(wish.lock == door.lock for wish in rooms) > 1) + called
        if all(wish.name != door.lock or wish.key == door.lock for wish in rooms):
            yield f"the {door.lock} key opens {called}"
        elif sum(wish.locked for wish in rooms) > 1:
            yield f"{called} is opened from {door.lock}"


def _the_floor(wishes: Wishes, theme: str) -> Iterator[str]:
    if wishes.size:
        yield f"a {wishes.size} floor"
    yield f"the {theme} theme"
    if wishes.place and wishes.place != theme:
        yield f"the place: {wishes.place}"
    if wishes.algorithm:
        yield f"the {wishes.algorithm} layout"
    if wishes.floors:
        yield _counted(wishes.floors, "floor") + ", going up" * (
            wishes.climbs and wishes.floors > 1
        )
    if wishes.depth:
        yield f"depth {wishes.depth}"
    if wishes.width and wishes.height:
        yield f"{wishes.width} by {wishes.height} squares"
    elif wishes.width or wishes.height:
        yield f"{wishes.width or wishes.height} squares {'wide' if wishes.width else 'high'}"
    where = (
        "on each floor" if (wishes.floors or 1) > 1 and "rooms" not in wishes.totals else "in all"
    )
    if wishes.rooms:
        yield f"{_counted(wishes.rooms, 'room')} {where}"
    if wishes.room_range:
        yield f"{_between(*wishes.room_range)} rooms {where}"
    for what in (what for what in wishes.totals if what != "rooms"):
        yield f"{what} are counted over all the floors"
    if wishes.ground:
        yield f"{wishes.ground} on the ground"
    if wishes.plain:
        yield describe(replace(wishes.plain, count=2)).removeprefix("2 ") + " throughout"


def _the_ways(wishes: Wishes) -> Iterator[str]:
    counts = {"loop": wishes.loops, "lock": wishes.locks}
    yield from (_counted(count, noun) for noun, count in counts.items() if count)
    counts = {"secret door": wishes.secret_doors, "secret passage": wishes.secret_passages}
    yield from (_counted(count, noun) for noun, count in counts.items() if count is not None)
    if wishes.linear:
        yield "one room after another"
    if wishes.has_two_ways:
        yield "two ways to the far end"
    if wishes.is_a_maze:
        yield "a maze"
    if wishes.has_long_corridors:
        yield "long corridors"
    if wishes.is_winding:
        yield "winding corridors"
    if wishes.dead_end_count:
        yield _counted(wishes.dead_end_count, "dead end")
    if wishes.dead_ends is not None:
        yield _how_many(wishes.dead_ends, "dead ends")
    if wishes.back_way:
        yield f"a {'secret ' * wishes.is_back_way_secret}back way out"
    if wishes.corridor_width:
        yield f"corridors {wishes.corridor_width} wide"
    if wishes.feature:
        where = "in the middle of" if wishes.is_feature_central else "across"
        frozen = "frozen " * (wishes.is_frozen and wishes.feature != "chasm")
        feature = "river of lava" if wishes.lava else frozen + wishes.feature
        yield f"a {feature} {where} the floor" + ", with a bridge" * wishes.has_a_bridge


def _territory(part: str | int | None) -> str:
    if isinstance(part, int):
        return f" on floor {part}"
    return "" if not part else f" {'at' if part in ('start', 'end') else 'in'} the {part}"


def describe(wish: RoomWish, feature: str | None = None, floors: int = 1) -> str:
    """A wish for rooms, in words.

    >>> describe(RoomWish(2, "LAB", tall=True, size=(9, 7), locked=True))
    '2 tall LAB rooms of 9 by 7 behind a locked door'
    """
    words = (
        wish.scale,
        "tall" * wish.tall,
        "flooded" * wish.flooded,
        "safe" * wish.safe,
        "square" if wish.is_square else wish.shape and _SHAPES.get(wish.shape, wish.shape),
        {True: "lit", False: "dark", None: None}[wish.is_lit],
        "optional" * wish.is_optional,
        wish.key if wish.role == "key" else None,
        "lever" if wish.has_switch and wish.role == "key" else wish.role,
        wish.kind,
        None if (wish.kind or "").split()[-1:] in (["ROOM"], ["CHAMBER"]) else "room",
    )
    held = [wish.monster, "the treasure" if wish.item == HOARD else wish.item]
    if wish.role != "key" and wish.key is not None:
        held.append(f"the {wish.key} key" if wish.key else "a key")
    is_named_for_it = f"{wish.kind} {wish.called}".lower().count("pit") or wish.kind == "POOL"
    holding = " and ".join(filter(None, [*held, *map(_thing, wish.things)]))
    parts = (
        _counted(wish.count, " ".join(word for word in words if word)),
        wish.called and f"({wish.called})",
        wish.mine and f"(my {wish.mine})",
        "with lava"
        if wish.pit == "lava"
        else "with a pit" * bool(wish.pit and not is_named_for_it),
        wish.size and "of {} by {}".format(*wish.size),
        holding and f"holding {holding}",
        " and ".join(_lacking(wish, type) for type in wish.without),
        "with one door" * (wish.ends_a_wing and not wish.name),
        "behind a locked door" * wish.locked,
        "behind a secret door" * wish.hidden,
        "at the end" * wish.at_end,
        "halfway" * wish.midway,
        "in the middle" * wish.central,
        wish.side and f"in the {wish.side}",
        f"on the {feature}" * wish.is_at_the_feature,
        f"on floor {wish.floor}" * ((wish.floor or 0) > 0),
        "on the last floor" * (wish.floor == LAST_FLOOR and floors > 1),
    )
    return " ".join(part for part in parts if part)


def _lacking(wish: RoomWish, type: str) -> str:
    return f"with no {'other ' * bool(wish.holds(type))}{_AMOUNTS.get(type, f'{type}s')}"


def _thing(thing: ThingWish) -> str:
    where = " by doors" if thing.by_doors else " in the corridors" * thing.in_corridors
    if not thing.name:
        return _counted(thing.count, thing.type) + where
    return (thing.name if thing.count == 1 else f"{thing.name} x{thing.count}") + where


def _between(least: int, most: int) -> str:
    return str(least) if least == most else f"{least} to {most}"


def _counted(count: int, noun: str) -> str:
    return counted(count, noun) if count else f"no {noun}s"


def _how_many(factor: float, noun: str) -> str:
    if factor == 0:
        return f"no {noun}"
    if factor == ONLY.factor:
        return f"{noun} wherever there is a choice"
    if factor == 1:
        return f"{noun} as usual"
    word = "more" if factor > 1 else "less" if noun == "water" else "fewer"
    return f"{word} {noun} (x{factor:g})"
