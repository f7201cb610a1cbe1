"""Nouns whose part hangs on their whole phrase: a tomb that is no floor, a ship's bridge."""

from roomwright.words.lexicon import is_also_a_prop
from roomwright.words.phrases import Phrase
from roomwright.words.relations import is_housed
from roomwright.words.terms import LISTING, Creature, Link, Part
from roomwright.words.ways import way_named

_FALSE = ("false", "fake", "decoy")
_PARTS = ("area", "zone", "section", "sector")
_PLACES_WITHIN = {"cave": (Part.ROOM, "cave"), "tunnel": (Part.STUFF, "passage")}


def recast(phrase: Phrase, after: Phrase | None, in_a_place: bool, on_a_ship: bool) -> None:
    """Give the last noun of a phrase that does not name the floor the part that it has there."""
    last = phrase.nouns[-1]
    said = {term.value for term in phrase.adjectives if term.part is Part.FLAVOUR}
    match last.part, last.value:
        case Part.PLACE, place if (place.also and not place.maze) or not phrase.denied:
            alike = place.rooms[0] if place.also and len(place.rooms) == 1 else None
            _take(phrase, *_PLACES_WITHIN.get(place.also, (Part.KIND, alike)))
        case Part.FLOOR, _ if in_a_place and _is_a_dungeon_within(phrase):
            _take(phrase, Part.KIND, "cell")
        case Part.FEATURE, "bridge" if on_a_ship and len(phrase.nouns) == 1:
            _take(phrase, Part.KIND, "control")
        case Part.OUTSIDE, _ if (
            phrase.link in (*LISTING, Link.WITH) and phrase.has(Part.ARTICLE) and in_a_place
        ):
            _take(phrase, Part.KIND)  # "caves with a mushroom forest"
        case Part.ROOM, None if last.name in _PARTS and _is_a_few(phrase):
            _take(phrase, Part.BRANCH)
        case Part.ROLE, _ if any(term.name in _FALSE for term in phrase.adjectives):
            phrase.drop(*(term for term in phrase.adjectives if term.name in _FALSE))
            false = last._replace(name=f"false {last.name}", words=("false", *last.words))
            phrase.recast(last, false.taken_as(Part.KIND))
        case ((Part.ITEM | Part.PROP), _) if "alive" in said:
            _take(phrase, Part.CREATURE, Creature())
        case Part.KIND, _ if is_also_a_prop(last) and (is_housed(after) or _is_many(phrase)):
            _take(phrase, Part.PROP)
        case Part.STUFF, "monster" if phrase.nouns[1:] and phrase.nouns[-2].part is Part.CREATURE:
            # "Goblin minions" are goblins.
            phrase.drop(last)
            phrase.recast(phrase.nouns[-1], phrase.nouns[-1]._replace(plural=last.plural))
        case Part.STUFF, "pit" if phrase.has(Part.CREATURE) or (
            "noun" in said
            and phrase.opens
            and phrase.has(Part.ARTICLE)
            and not in_a_place
            and after
        ):
            # "A snake pit" is a room of snakes.
            phrase.recast(last, last.taken_as(Part.ROOM))
        case Part.STUFF, ("trap" | "item") if phrase.nouns[1:] or "noun" in said:
            _take(phrase, Part.TRAP if last.value == "trap" else Part.ITEM)
        case Part.STUFF, ("passage" | "route") if way_named(phrase) == last.value:
            if _are_branches(phrase, after):
                _take(phrase, Part.BRANCH)
            elif last.value == "passage" and _is_a_gallery(phrase, after):
                phrase.drop(*(term for term in phrase.adjectives if term.part is Part.SPAN))
                _take(phrase, Part.KIND, "gallery")


def _take(phrase: Phrase, part: Part, value: object = None) -> None:
    phrase.recast(phrase.nouns[-1], phrase.nouns[-1].taken_as(part, value))


def _is_a_few(phrase: Phrase) -> bool:
    return 1 < (phrase.number or 0) < 5 and len(phrase.nouns) == 1 and not phrase.adjectives


def _is_many(phrase: Phrase) -> bool:
    return phrase.plural and not phrase.number


def _is_a_dungeon_within(phrase: Phrase) -> bool:
    """Whether it is the cells of "a castle with a dungeon"."""
    listed = phrase.link in (Link.WITH, Link.AND) and not phrase.has(Part.DEFINITE)
    return listed and [term.name for term in phrase.nouns] == ["dungeon"]


def _are_branches(phrase: Phrase, after: Phrase | None) -> bool:
    """Whether they are the spokes of "a hub with four tunnels"."""
    radiate = after is not None and after.link is Link.OFF
    had = phrase.link is Link.WITH and not phrase.adjectives
    return phrase.plural and bool(phrase.number) and (radiate or had)


def _is_a_gallery(phrase: Phrase, after: Phrase | None) -> bool:
    """Whether one corridor is told of as a room is: "a long hallway with statues"."""
    if phrase.plural or not phrase.has(Part.ARTICLE) or phrase.denied:
        return False
    if any(term.part is Part.MOOD and "trap" in term.value for term in phrase.adjectives):
        return False
    furnished = after and not after.opens and after.link in (Link.WITH, Link.NONE) and after.nouns
    return bool(phrase.adjectives or furnished or phrase.link is Link.OFF)
