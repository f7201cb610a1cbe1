"""Nouns whose part hangs on their whole phrase: a tomb that is no floor, a ship's bridge."""

from roomwright.words.attaching import is_housed
from roomwright.words.context.neighbours import CLASSES
from roomwright.words.doors import way_named
from roomwright.words.lexicon import is_also_a_prop
from roomwright.words.phrases import FALSE, Phrase
from roomwright.words.terms import (
    FREEING,
    HIDDEN,
    LIFELESS,
    LISTING,
    LOCKED,
    ONLY,
    PLACING,
    ROOMS_AND_PLACES,
    TAKING,
    THINGS,
    Count,
    Creature,
    Link,
    Part,
)

FURNISHINGS = ("well", "summoning circle", "puzzle", "riddle")
"""Rooms that are things, where another room is said to have them."""

_TRADES = ("smith", "apothecary")
"""Words for a person that are words for a room too."""
_PAST_HELP = (*LIFELESS, "lost", "captured", "missing", "wounded")
_FILLED_BY = (Link.OF, Link.WITH, Link.NONE)
_TRAPDOORS = ("trapdoor", "trap door")
_FITTINGS = ("portcullis", "hatch", *_TRAPDOORS)
_KIT = ("gear", "equipment")
_GROUPS = ("party", "group", "team")
_PARTS = ("area", "zone", "section", "sector")
_PLACES_WITHIN = {"cave": (Part.ROOM, "cave"), "tunnel": (Part.STUFF, "passage")}


def recast(phrase: Phrase, after: Phrase | None, in_a_place: bool, on_a_ship: bool) -> None:
    """Give the last noun of a phrase that does not name the floor the part that it has there."""
    last = phrase.nouns[-1]
    match last.part, last.value:
        case Part.PLACE, place if place.maze and _is_of_all_the_floor(phrase, after):
            pass  # "make it a maze"
        case Part.PLACE, _ if (
            last.name.endswith(("ship", "boat")) and in_a_place and is_housed(after)
        ):
            _take(phrase, Part.PROP)  # "a barrow with a longship in the main chamber"
        case Part.PLACE, place if (place.also and not place.maze) or not phrase.denied:
            if place.also == "cave" and _is_many(phrase) and _are_ways(phrase):
                _take(phrase, Part.STUFF, "passage")  # "long, winding caves"
                return
            if place.also == "tunnel" and phrase.says("noun") and _is_listed(phrase, after):
                _take(phrase, Part.KIND, "gallery")  # "platforms and service tunnels"
                return
            alike = place.rooms[0] if place.also and len(place.rooms) == 1 else None
            _take(phrase, *_PLACES_WITHIN.get(place.also, (Part.KIND, alike)))
        case Part.FLOOR, _ if in_a_place and _is_a_dungeon_within(phrase, after):
            _take(phrase, Part.KIND, "cell")
        case Part.FLOOR, "storey" if in_a_place and _is_a_deck(phrase, after):
            _take(phrase, Part.ROOM)
        case Part.BEYOND, _ if last.name in ("lift", "elevator") and not phrase.plural:
            _take(phrase, Part.KIND)
        case Part.KIND, _ if last.words == ("halls",) and _are_the_halls(phrase):
            _take(phrase, Part.STUFF, "passage")
        case Part.FLOOR, _ if last.name == "map" and _is_carried_off(phrase, after):
            _take(phrase, Part.ITEM)
        case Part.FLOOR, _ if last.name == "stage" and _is_one_of_its_things(phrase):
            _take(phrase, Part.PROP)
        case Part.PARTY, _ if last.name not in _GROUPS and (
            _is_one_of_its_things(phrase) or any(t.name in _PAST_HELP for t in phrase.adjectives)
        ):
            _take(phrase, Part.PROP, "person")  # "rats and a lost kid"
        case Part.CREATURE, _ if last.name in CLASSES and _has_a_level(phrase) and phrase.plural:
            _take(phrase, Part.PARTY)
        case Part.OUTSIDE, _ if last.name == "abyss" and phrase.has(Part.ARTICLE):
            _take(phrase, Part.FEATURE, "chasm")
        case Part.STUFF, "passage" if phrase.number and after and _are_only_wings(after):
            _take(phrase, Part.BRANCH)  # "three corridors that lead to separate wings"
            after.drop(*after.terms)
        case Part.FEATURE, "lake" if phrase.says("small") and last.name == "pond":
            _take(phrase, Part.KIND, "pool")
        case Part.FEATURE, "bridge" if on_a_ship and _is_a_ships_bridge(phrase, in_a_place):
            _take(phrase, Part.KIND, "control")
        case Part.OUTSIDE, _ if (
            phrase.link in (*LISTING, Link.WITH)
            and (phrase.has(Part.ARTICLE) or phrase.number == 1)
            and in_a_place
        ):
            _take(phrase, Part.KIND)  # "caves with a mushroom forest"
        case Part.OUTSIDE, _ if (
            in_a_place and phrase.link is Link.COMMA and _is_among_rooms(phrase, after)
        ):
            _take(phrase, Part.KIND)  # "a guild: training room, tavern, vault"
        case Part.OUTSIDE, _ if in_a_place and phrase.link in LISTING and _is_put_somewhere(after):
            _take(phrase, Part.KIND)  # "an inn next to the stables"
        case Part.ROOM, None if last.name in _PARTS and _is_a_few(phrase):
            _take(phrase, Part.BRANCH)
        case _, ("exit" | "step") if "stair" in last.name and _leads_to_a_room(after):
            _take(phrase, Part.STUFF, "passage")  # "stairs down to the crypt" are no exit
        case Part.ROLE, _ if any(term.name in FALSE for term in phrase.adjectives):
            phrase.drop(*(term for term in phrase.adjectives if term.name in FALSE))
            false = last._replace(name=f"false {last.name}", words=("false", *last.words))
            phrase.recast(last, false.taken_as(Part.KIND))
        case Part.PROP, _ if phrase.follows(TAKING) and not phrase.plural:
            _take(phrase, Part.ITEM)  # "to steal a painting" makes it the prize
        case Part.ITEM, _ if _stays_put(phrase) and not phrase.follows(TAKING):
            _take(phrase, Part.PROP)
        case Part.ITEM, _ if phrase.follows(TAKING) and _is_one_haul(phrase):
            # "Steal the documents" has one prize, and not three lying about.
            phrase.recast(last, last._replace(plural=False, name=" ".join(last.words)))
            phrase.determiners[Part.NUMBER] = last.taken_as(Part.NUMBER, Count(1, 1))
        case Part.CREATURE, _ if phrase.link is not Link.OF and _is_a_corpse(phrase):
            _take(phrase, Part.PROP)
        case ((Part.CREATURE | Part.KIND), _) if _is_to_be_freed(phrase):
            _take(phrase, Part.PROP, "person")  # "to free a spy"
        case (Part.CREATURE, _) | (Part.PROP, "person") if "for" in phrase.led_by and _has_a_level(
            phrase
        ):
            _take(phrase, Part.PARTY)  # "for two level 5 paladins"
        case ((Part.ITEM | Part.PROP), _) if phrase.says("alive"):
            _take(phrase, Part.CREATURE, Creature())
        case Part.ROLE, "entrance" if phrase.says(HIDDEN) and phrase.link is Link.BEHIND:
            _take(phrase, Part.STUFF, "door")
        case Part.FEATURE, "lake" if any(t.value == "lava" for t in (*phrase.nouns, *phrase.tail)):
            phrase.recast(last, last._replace(part=Part.KIND, value=None, name="lake"))
        case Part.ITEM, _ if last.name == "torch" and phrase.denied:
            _take(phrase, Part.STUFF, "light")
        case Part.STUFF, "pit" if (
            not phrase.plural and after and after.value == "bridge" and not after.parted
        ):
            _take(phrase, Part.FEATURE, "chasm")  # "a pit with a plank bridge"
        case Part.ITEM, _ if last.name == "helm" and on_a_ship:
            _take(phrase, Part.KIND, "control")
        case Part.PROP, _ if last.name == "bulkhead" and phrase.says(LOCKED):
            _take(phrase, Part.STUFF, "door")
        case Part.ROLE, ("exit" | "entrance") if _is_a_secret_way(phrase):
            _take(phrase, Part.STUFF, "back way")  # "a secret way out"
        case Part.STUFF, "item" if last.name == "loot" and (
            phrase.has(Part.DEFINITE) or _is_put_somewhere(after)
        ):
            _take(phrase, Part.STUFF, "treasure" if not phrase.amount else "item")
        case Part.ROLE, "key" if phrase.says("small"):
            phrase.drop(*phrase.described_by(Part.SIZE))  # Zelda's "small keys" size no room.
        case Part.STUFF, "dead end" if phrase.has(Part.ARTICLE) and not (
            phrase.denied or phrase.amount
        ):
            phrase.recast(last, last._replace(part=Part.SPOT, value="side"))
            phrase.take(last._replace(part=Part.ROOM, value=None, name="room"))
        case Part.KIND, _ if last.name == "hall" and _is_many(phrase) and _are_ways(phrase):
            _take(phrase, Part.STUFF, "passage")  # "wide halls"
        case Part.PROP, _ if last.name == "pool" and _is_among_rooms(phrase, after):
            _take(phrase, Part.KIND)
        case Part.KIND, _ if last.name in FURNISHINGS and (
            is_housed(after) or _is_amid(phrase, after)
        ):
            _take(phrase, Part.PROP)
        case Part.KIND, _ if is_also_a_prop(last) and (
            is_housed(after) or _is_many(phrase) or _is_amid(phrase, after)
        ):
            _take(phrase, Part.PROP)
        case Part.STUFF, "monster" if phrase.nouns[1:] and phrase.nouns[-2].part is Part.CREATURE:
            # "Goblin minions" are goblins, and so is "a goblin ambush".
            are_many = last.plural or (last.name == "ambush" and not phrase.nouns[-2].value.leader)
            phrase.drop(last)
            phrase.recast(phrase.nouns[-1], phrase.nouns[-1]._replace(plural=are_many))
        case Part.STUFF, "monster" if not phrase.denied and (
            phrase.nouns[1:] or _is_of_a_sort(phrase)
        ):
            _take(phrase, Part.CREATURE, Creature())  # "plant monsters"
        case Part.FLOOR, _ if last.name == "map" and phrase.link is Link.WITH:
            _take(phrase, Part.ITEM)
        case Part.STUFF, "pit" if _are_lava_pits(phrase):
            _take(phrase, Part.KIND)
        case Part.STUFF, ("water" | "pit") if any(term.value == "lava" for term in phrase.nouns):
            _take(phrase, Part.FEATURE, "lava")
        case Part.STUFF, "pit" if last.name == "bottomless pit" and not (
            last.plural or phrase.denied
        ):
            _take(phrase, Part.FEATURE, "chasm")
        case Part.STUFF, "pit" if phrase.has(Part.CREATURE) or phrase.has(Part.PROP):
            _take(phrase, Part.ROOM)  # "a snake pit"
        case Part.STUFF, "pit" if not (phrase.plural or phrase.denied) and _is_named(phrase, after):
            _take(phrase, Part.KIND)
        case Part.STUFF, "pit" if last.name == "pit" and _is_one_of_the_floors(phrase, after):
            _take(phrase, Part.KIND)
        case Part.STUFF, ("passage" | "route") if (
            after and after.link is Link.ENDING and phrase.amount == ONLY
        ):
            _take(phrase, Part.BRANCH)  # "every path ends in a key"
        case Part.STUFF, "door" if phrase.says("end") and not (
            phrase.plural or phrase.link is Link.BEHIND
        ):
            phrase.drop(*phrase.described_by(Part.SPOT))
            _take(phrase, Part.ROLE, "exit")  # "the final door"
        case Part.STUFF, "item" if last.name in _KIT and _is_someones(phrase):
            _take(phrase, Part.ITEM)  # "their gear"
        case Part.STUFF, "door" if (
            last.name in _TRAPDOORS and phrase.plural and not phrase.adjectives
        ):
            _take(phrase, Part.TRAP)
        case Part.STUFF, "door" if _is_only_scenery(phrase, after):
            _take(phrase, Part.PROP)
        case Part.STUFF, "water" if last.name == "pools" and (phrase.says("noun") or phrase.number):
            phrase.recast(last, last._replace(part=Part.PROP, name="pool"))  # "acid pools"
        case Part.STUFF, ("trap" | "item") if phrase.nouns[1:] or _is_of_a_sort(phrase):
            _take(phrase, Part.TRAP if last.value == "trap" else Part.ITEM)
        case Part.STUFF, ("passage" | "route") if way_named(phrase) == last.value:
            if _are_branches(phrase, after):
                _take(phrase, Part.BRANCH)
            elif last.value == "passage" and _is_a_gallery(phrase, after):
                phrase.drop(*phrase.described_by(Part.SPAN))
                _take(phrase, Part.KIND, "gallery")


def _take(phrase: Phrase, part: Part, value: object = None) -> None:
    phrase.recast(phrase.nouns[-1], phrase.nouns[-1].taken_as(part, value))


def _is_of_all_the_floor(phrase: Phrase, after: Phrase | None) -> bool:
    is_placed = bool(after and after.link in PLACING)
    is_placed |= any(term.value != "chief" for term in phrase.described_by(Part.SPOT))
    return (
        (phrase.opens or phrase.link is Link.IS or not phrase.determiners)
        and len(phrase.nouns) == 1
        and not is_placed
    )


def _is_one_of_the_floors(phrase: Phrase, after: Phrase | None) -> bool:
    """Whether it is "a pit" that the floor has, and no trap in one of its rooms."""
    is_listed = phrase.link in (*LISTING, Link.STOP) or bool(phrase.adjectives)
    return phrase.has(Part.ARTICLE) and is_listed and not (phrase.denied or is_housed(after))


def _is_only_scenery(door: Phrase, after: Phrase | None) -> bool:
    """Whether it is "a false door", or "a portcullis" that leads nowhere in particular."""
    is_a_fitting = door.nouns[-1].name in _FITTINGS and not door.described_by(Part.TRAIT)
    is_a_fitting &= (
        not door.denied and door.link in (*LISTING, Link.WITH) and (not after or after.parted)
    )
    return is_a_fitting or any(term.name in FALSE for term in door.adjectives)


def _is_amid(phrase: Phrase, after: Phrase | None) -> bool:
    """Whether it is "in the middle of the hall"."""
    is_of_a_room = after is not None and after.link is Link.OF and after.head is Part.KIND
    return phrase.says("middle") and is_of_a_room


def _is_a_ships_bridge(phrase: Phrase, in_a_place: bool) -> bool:
    """With no ship named, "a collapsing bridge" is one to walk over."""
    is_plain = in_a_place or not phrase.described_by(Part.FLAVOUR)
    return is_plain and not phrase.plural and [term.name for term in phrase.nouns] == ["bridge"]


def _is_listed(phrase: Phrase, after: Phrase | None) -> bool:
    return phrase.link in LISTING and not (phrase.amount or (after and not after.parted))


def _are_lava_pits(phrase: Phrase) -> bool:
    return not (phrase.denied or phrase.amount) and any(
        term.value == "lava" for term in phrase.nouns
    )


def _is_named(phrase: Phrase, after: Phrase | None) -> bool:
    """Whether it is one pit in particular: "a sacrificial pit", "a pit of snakes"."""
    filled = after is not None and after.link in _FILLED_BY and after.head in THINGS
    is_placed = bool(phrase.described_by(Part.TRAIT, Part.SPOT)) or phrase.link in PLACING
    is_placed |= phrase.link is Link.IN and bool(phrase.determiners)
    return (
        filled
        or (phrase.has(Part.ARTICLE) and any(noun.part in THINGS for noun in phrase.nouns))
        or is_placed
        or _is_of_a_sort(phrase)
        or any(noun.part is Part.PLACE for noun in phrase.nouns)
    )


def _is_of_a_sort(phrase: Phrase) -> bool:
    """Whether an adjective makes a name of it: "fire traps" or "cursed loot", not "old traps"."""
    return any(
        term.value in ("noun", "alive") or (term.theme and not term.value)
        for term in phrase.adjectives
    )


def _leads_to_a_room(after: Phrase | None) -> bool:
    return bool(after and after.link is Link.TO and after.head in ROOMS_AND_PLACES)


def _are_only_wings(phrase: Phrase) -> bool:
    return (
        phrase.head is Part.BRANCH
        and phrase.plural
        and len(phrase.terms) == 1
        and not phrase.parted
    )


def _stays_put(phrase: Phrase) -> bool:
    """Whether it is "eggs" or "a giant idol", though one egg or a small idol is loot."""
    last = phrase.nouns[-1]
    return last.words == ("eggs",) or (last.name == "idol" and phrase.says("giant"))


def _is_one_haul(phrase: Phrase) -> bool:
    return phrase.plural and not (phrase.number or phrase.amount)


def _is_carried_off(phrase: Phrase, after: Phrase | None) -> bool:
    """Whether it is "an old map" or "a map from the library", and not the map that is asked for."""
    is_fetched = after and after.link is Link.FROM and after.head in ROOMS_AND_PLACES
    is_worn = any(term.name in ("old", "ancient", "stolen", "lost") for term in phrase.adjectives)
    return (
        phrase.has(Part.ARTICLE)
        and not (phrase.opens or phrase.nouns[1:])
        and bool(is_fetched or is_worn)
    )


def _is_one_of_its_things(phrase: Phrase) -> bool:
    """Whether it is listed as what the floor has, and not as whom it is for."""
    listed = phrase.link in (Link.WITH, Link.AND) and "for" not in phrase.led_by
    listed |= phrase.link is Link.NONE and phrase.amount is not None
    one_or_described = (
        phrase.has(Part.ARTICLE)
        or (phrase.number == 1 and phrase.head is Part.FLOOR)
        or phrase.described_by(Part.FLAVOUR)
    )
    return listed and bool(one_or_described) and not _has_a_level(phrase)


def _is_to_be_freed(phrase: Phrase) -> bool:
    is_somebody = phrase.head is Part.CREATURE or phrase.nouns[-1].name.endswith(_TRADES)
    return is_somebody and phrase.follows(FREEING)


def _is_a_corpse(phrase: Phrase) -> bool:
    walks = phrase.has(Part.ROLE) or "haunted by" in phrase.led_by
    return any(term.name == "dead" for term in phrase.adjectives) and not walks


def _has_a_level(phrase: Phrase) -> bool:
    return any(term.part is Part.SPOT and isinstance(term.value, int) for term in phrase.adjectives)


def _is_put_somewhere(after: Phrase | None) -> bool:
    if after is None or after.parted:
        return False
    return after.link is Link.GUARDED or (after.link in PLACING and after.head in ROOMS_AND_PLACES)


def _is_among_rooms(phrase: Phrase, after: Phrase | None) -> bool:
    listed = after is not None and after.link in LISTING and after.head in ROOMS_AND_PLACES
    return not phrase.plural and (listed or phrase.link in PLACING)


def _is_a_deck(phrase: Phrase, after: Phrase | None) -> bool:
    """Whether it is listed among the rooms: "a liner with a casino and a pool deck"."""
    listed = phrase.link in (Link.WITH, *LISTING) and phrase.has(Part.ARTICLE)
    listed |= phrase.link in (Link.OFF, Link.NEXT, Link.COLON) and not phrase.plural
    goes_on = bool(after and after.link is Link.AND and after.head is Part.KIND)
    listed |= phrase.link is Link.COMMA and goes_on and not phrase.plural
    return listed and bool(phrase.nouns[1:] or phrase.described_by(Part.FLAVOUR))


def _are_the_halls(phrase: Phrase) -> bool:
    """Whether they are those that "ghouls roam"."""
    return phrase.link is Link.IN and phrase.has(Part.DEFINITE) and len(phrase.terms) == 2


def _is_a_few(phrase: Phrase) -> bool:
    """Whether they are "three zones", which are wings and not single rooms."""
    return 1 < (phrase.number or 0) < 5 and len(phrase.nouns) == 1 and not phrase.adjectives


def _is_someones(phrase: Phrase) -> bool:
    return phrase.has(Part.DEFINITE) and not (phrase.amount or phrase.denied)


def _is_a_secret_way(phrase: Phrase) -> bool:
    """Whether it is a way besides the usual one. "A hidden entrance" is hidden from outside."""
    besides = phrase.value == "exit" or phrase.nouns[-1].name == "way in"
    return besides and phrase.says(HIDDEN) and not phrase.has(Part.DEFINITE)


def _are_ways(phrase: Phrase) -> bool:
    return bool(phrase.described_by(Part.SPAN)) and len(phrase.nouns) == 1


def _is_many(phrase: Phrase) -> bool:
    return phrase.plural and not phrase.number


def _is_a_dungeon_within(phrase: Phrase, after: Phrase | None) -> bool:
    """Whether it is the cells of "a castle with a dungeon"."""
    in_a_list = after is not None and after.link in LISTING
    listed = phrase.link in (Link.WITH, Link.AND) and not phrase.has(Part.DEFINITE)
    # "The key to the dungeon is in the kitchen."
    listed |= phrase.link is Link.TO and bool(after and after.link in (Link.IN, Link.IS))
    listed |= phrase.link is Link.COMMA and (in_a_list or not after) and not phrase.adjectives
    return listed and [term.name for term in phrase.nouns] == ["dungeon"]


def _are_branches(phrase: Phrase, after: Phrase | None) -> bool:
    """Whether they are the spokes of "a hub with four tunnels"."""
    radiate = after is not None and after.link is Link.OFF
    is_its_hub = after is not None and (
        after.value == "hub" or after.head is Part.PRONOUN or after.says("middle")
    )
    radiate |= after is not None and after.link is Link.FROM and is_its_hub
    had = phrase.link is Link.WITH and not phrase.adjectives
    had &= after is None or (after.link is not Link.TO and after.value != "trap")
    radiate &= (
        bool(phrase.number) or any("radiat" in words for words in after.led_by) if after else False
    )
    return phrase.plural and (radiate or (had and bool(phrase.number)))


def _is_a_gallery(phrase: Phrase, after: Phrase | None) -> bool:
    """Whether one corridor is told of as a room is: "a long hallway with statues"."""
    one = phrase.has(Part.ARTICLE) or (phrase.number == 1 and phrase.described_by(Part.SPAN))
    is_lined = phrase.link is Link.OFF or phrase.led_by == ["along"]
    one = one or (is_lined and bool(phrase.determiners))
    if phrase.plural or not one or phrase.denied:
        return False
    if phrase.follows((" by",)):
        return False  # "two rooms joined by a long corridor"
    if any(term.part is Part.MOOD and "trap" in term.value for term in phrase.adjectives):
        return bool(after and after.link in (Link.TO, Link.BEFORE) and not after.parted)
    furnished = after and after.link in (Link.WITH, Link.NONE) and after.nouns
    return bool(phrase.adjectives or furnished or is_lined)
