"""Whether the floor holds what the words ask for, and is without what they forbid."""

from collections import Counter

from roomwright.generate.creatures import counts_as
from roomwright.generate.finish.unmet.outcome import Check, Outcome, Sentences, miscount
from roomwright.generate.territories import Territories
from roomwright.generate.wishes import ThingWish
from roomwright.sheet import Thing
from roomwright.sheet.tiles import DOOR_TYPES, PIT, WATER
from roomwright.themes.nouns import a, counted, plural

_ROLES = ("boss", "secret", "treasure")
_NOUNS = {"step": "changes of level", "tall": "tall rooms", "water": "water"}
_TILES = {"water": WATER, "pit": PIT}


def count_of(wish: ThingWish, things: list[Thing], named: frozenset[str] = frozenset()) -> int:
    """A brazier may be a light or a prop. `named` are the monsters asked for by name."""
    if wish.type == "monster" and wish.name:
        names = Counter(thing.name or "" for thing in things if thing.type == "monster")
        return sum(count for name, count in names.items() if counts_as(name, wish.name, named))
    types = ("prop", "light") if wish.type == "prop" else (wish.type,)
    name = (wish.name or "").lower()
    return sum(thing.type in types and name in (thing.name or "").lower() for thing in things)


def _so_many(count: int, name: str) -> str:
    return f"{count:,} {name if count == 1 else plural(name)}"


def _amounts(outcome: Outcome) -> Sentences:
    for what, factor in outcome.asked.wishes.amounts.items():
        if what == "loop":
            continue  # Loops are counted with the options.
        noun = _NOUNS.get(what) or (f"{what} rooms" if what in _ROLES else f"{what}s")
        if factor == 0 and _has(outcome, what) and not _are_all_named(outcome, what):
            yield f"The floor has {noun} after all: some were drawn, or asked for besides."
        elif factor > 1 and not _has(outcome, what):
            yield f"The floor has no {noun}: {outcome.why_none('no place suited')}."


def _are_all_named(outcome: Outcome, what: str) -> bool:
    """Whether the only ones are those of "no monsters but the boss" or "traps only in the hall"."""
    wishes = outcome.asked.wishes
    asked = max(wishes.asked_of(what), wishes.counts.get(what, (0, 0))[1])
    is_stock = what in ("monster", "item", "trap")
    return is_stock and sum(thing.type == what for thing in outcome.things) <= asked


def _bans(outcome: Outcome) -> Sentences:
    for name in outcome.asked.wishes.banned:
        if any(thing.name == name for thing in outcome.things):
            yield f"The floor has {a(name)} after all: it was drawn, or asked for besides."


def _clear_corridors(outcome: Outcome) -> Sentences:
    for type in outcome.asked.wishes.not_in_corridors:
        if any(thing.type == type for thing in outcome.contents[None]):
            yield f"A corridor has {a(type)} after all: it was drawn, or asked for besides."


def _feature(outcome: Outcome) -> Sentences:
    feature = outcome.asked.wishes.feature
    if feature and all(map.feature != feature for map in outcome.maps):
        why = "it found no way between the drawn rooms, the stairs and the locks"
        if outcome.asked.amount(what := "pit" if feature == "chasm" else "water") == 0:
            why = f"the words also ask for no {_NOUNS.get(what, f'{what}s')}"
        yield f"No {feature} crosses the floor: {outcome.why_none(why)}."
    elif feature and outcome.asked.wishes.has_a_bridge and not _has_tile(outcome, "bridge"):
        yield f"The {feature} has no bridge: no place had a bank on both sides."


def _ground(outcome: Outcome) -> Sentences:
    ground = outcome.asked.wishes.ground
    if ground and not _has_tile(outcome, ground):
        yield f"The floor has no {ground}: {outcome.why_none('no room had dry ground for it')}."


def _has(outcome: Outcome, what: str) -> bool:
    floors, things = outcome.floors, outcome.things
    wishes = outcome.asked.wishes
    if what == "water" and wishes.is_frozen and wishes.amounts[what] and _has_tile(outcome, "ice"):
        return True
    if what in _TILES:
        return any(_TILES[what] in row for floor in floors for row in floor.squares)
    if what == "step":
        return any(floor.heights for floor in floors)
    if what == "tall":
        return any(char > "3" for floor in floors for char in set("".join(floor.ceilings)))
    if what in _ROLES:
        is_hidden = what == "secret" and any(thing.type == "cover" for thing in things)
        return is_hidden or any(room.role == what for room in outcome.rooms)
    if what == "light" and wishes.amounts[what] == 0:
        # "Only the chapel is lit" is no contradiction.
        unlit = (room.id for room in outcome.rooms if not outcome.wish_of(room).is_lit)
        things = [thing for id in (None, *unlit) for thing in outcome.contents[id]]
    if what == "lock":
        return any(thing.lock for thing in things)
    return any(thing.type in (DOOR_TYPES if what == "door" else (what,)) for thing in things)


def _counts(outcome: Outcome) -> Sentences:
    wishes, too_few = outcome.asked.wishes, outcome.why_none("there is no place for more")
    for type, (least, most) in wishes.counts.items():
        found = sum(thing.type == type for thing in outcome.things)
        if not least <= found <= most:
            why = too_few if found < least else "some were drawn, or asked for besides"
            yield miscount(found, type, least if least == most else f"{least} to {most}", why)
    territories = Territories(outcome.asked, outcome.maps)
    for wish in (*wishes.things, *(ThingWish("monster", name) for name in wishes.creatures)):
        where = outcome.contents[None] if wish.in_corridors else outcome.things
        found, noun = count_of(wish, where, outcome.monster_names), wish.name or wish.type
        if found >= wish.count or territories.is_elsewhere(wish.name):
            continue
        if wish.in_corridors:
            why = outcome.why_none("they are too few or too short")
            yield f"The corridors have {_so_many(found, noun)}, not {wish.count}: {why}."
        else:
            yield f"The floor has {_so_many(found, noun)}, not {wish.count}: {too_few}."


def _territories(outcome: Outcome) -> Sentences:
    asked, territories = outcome.asked, Territories(outcome.asked, outcome.maps)
    for creature, place in territories.places.items():
        strays = sum(
            creature in territories.barred_at(map, (thing.x, thing.y))
            for map in outcome.maps
            for thing in map.things
            if thing.type == "monster"
            and counts_as(thing.name or "", creature, outcome.monster_names)
        )
        if strays:
            yield (
                f"The floor has {_so_many(strays, creature)} out of its territory: "
                "some were drawn, or asked for besides."
            )
        if isinstance(place, int) and abs(place) > asked.floors == asked.floor:
            yield f"There is no {creature}: it keeps to floor {place}, and this is the last."


def _ice(outcome: Outcome) -> Sentences:
    if outcome.asked.wishes.is_frozen and not _has_tile(outcome, "ice"):
        yield "The floor has no ice: it has no lake or river to freeze."


def _has_tile(outcome: Outcome, name: str) -> bool:
    return any(tile.name == name for floor in outcome.floors for tile in floor.legend.values())


def _in_every_room(outcome: Outcome) -> Sentences:
    wishes = outcome.asked.wishes
    every = [r for r in outcome.rooms if r.role != "entrance" and not outcome.wish_of(r).safe]
    ends = [r for r in every if r.role != "exit" and len(r.doors or ()) == 1]
    asked = [(wish, every) for wish in wishes.in_every_room]
    for wish, rooms in asked + [(wish, ends) for wish in wishes.in_dead_ends]:
        if without := sum(count_of(wish, outcome.contents[room.id]) < wish.count for room in rooms):
            why = outcome.why_none("a room that is drawn, or is full, takes no more")
            yield f"There is no {wish.name or wish.type} in {counted(without, 'room')}: {why}."


CHECKS: tuple[Check, ...] = (
    _amounts,
    _bans,
    _clear_corridors,
    _feature,
    _ground,
    _ice,
    _counts,
    _territories,
    _in_every_room,
)
