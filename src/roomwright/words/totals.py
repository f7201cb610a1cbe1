"""Plain "rooms" that are all of the floor's: "12 rooms", but not "three more rooms"."""

from dataclasses import replace

from roomwright.generate.wishes import ThingWish
from roomwright.words import overall
from roomwright.words.describing import EACH_ROOM
from roomwright.words.drafts import Draft
from roomwright.words.ledger import Ledger
from roomwright.words.phrases import Phrase
from roomwright.words.rooms import read_rooms
from roomwright.words.scene import Scene
from roomwright.words.terms import APART, ONLY, PLACING, Link, Part, Term

_LEAST_TOTAL = 5
"""So many rooms are all that there are, even if they are described: "8 small rooms"."""
_LEAST_CAVES = 3
_MOST_IN_EVERY_ROOM = 6
_RECTANGULAR = ("shape", "rectangle")
_OF_ALL_ROOMS = (Part.SIZE, Part.FLAVOUR, Part.STYLE, Part.MOOD)


def read_all_rooms(scene: Scene, phrase: Phrase, after: Phrase | None) -> bool:
    """Read a phrase that is about all the rooms. False if it is about some."""
    ledger, subject = scene.ledger, scene.current
    if len(phrase.nouns) > 1 or phrase.head is not Part.ROOM or phrase.value == "hub":
        return False
    if scene.label or phrase.unknown or phrase.tail or not _is_general(scene, phrase):
        return False
    if after and after.link is Link.OFF and not (phrase.number or after.parted):
        return False
    every = not phrase.number and (phrase.plural or phrase.amount == ONLY)
    if subject and phrase.link is Link.IN and every:
        in_every_room(scene, phrase, subject)
    elif _is_the_total(scene, phrase, after) if phrase.number else every or phrase.denied:
        overall.read_total(ledger, phrase)
        if after and after.link is Link.OFF and phrase.number and _is_a_ring(ledger, after):
            # The room in the middle of "a ring of eight" is a ninth.
            ledger.wishes.room_range = (phrase.number + (after.head is not Part.FEATURE),) * 2
            scene.awaited["hub"] = True
        for term in phrase.adjectives:
            if term.part is Part.SIZE or term.value == _RECTANGULAR:
                read_rooms(scene, replace(phrase, determiners={}, adjectives=[term]), None)
            else:
                overall.read_floor_adjective(ledger, term)
    else:
        return False
    scene.leave()
    return True


def _is_a_ring(ledger: Ledger, middle: Phrase) -> bool:
    return "ring" in ledger.manners or middle.is_ringed


def _is_general(scene: Scene, phrase: Phrase) -> bool:
    """Whether nothing in a phrase tells its rooms from the others."""
    if not phrase.value and all(_is_of_the_floor(term, phrase) for term in phrase.adjectives):
        return True
    if phrase.led_by[-1:] == ["just"] and phrase.amount and phrase.amount.count_meant:
        return all(
            term.part in _OF_ALL_ROOMS for term in phrase.adjectives
        )  # "just a few big rooms"
    goes_on = scene.subject and not (scene.subject.loose and phrase.link in APART)
    if goes_on or scene.ledger.wishes.room_range:
        return False
    all_caves = scene.ledger.theme.layout == "cave" and not phrase.adjectives
    all_caves &= phrase.link is not Link.WITH
    if all_caves and phrase.amount and phrase.amount.factor < 1 and phrase.amount.count_meant:
        return True  # "just a few caves"
    least = _LEAST_CAVES if phrase.value == "cave" and all_caves else _LEAST_TOTAL
    looks = all(
        (term.part in _OF_ALL_ROOMS and term.value != "noun") or term.value == _RECTANGULAR
        for term in phrase.adjectives
    )
    return looks and (phrase.number or 0) >= least


def _is_of_the_floor(term: Term, rooms: Phrase) -> bool:
    lighting = term.part is Part.MOOD and set(term.value) == {"light"}
    # In "12 rooms lvl 5" it is the party's level.
    is_level = term.part is Part.SPOT and isinstance(term.value, int)
    if is_level and term.start > rooms.nouns[-1].start:
        return True
    return term.part is Part.STYLE or (
        lighting and rooms.amount in (None, ONLY) and not rooms.number
    )


def _is_the_total(scene: Scene, phrase: Phrase, after: Phrase | None) -> bool:
    subject, link = scene.current, phrase.link
    is_all = phrase.terms[0].name == "only" or phrase.led_by[-1:] == ["just"]
    if (
        is_all
        and (phrase.number or 0) > 1
        and link in (Link.WITH, Link.BUT)
        and not (after and not after.parted)
    ):
        return True  # "a cellar with only two rooms"
    if subject and (link is Link.IN or (link in (Link.WITH, *PLACING) and not subject.loose)):
        return False
    if phrase.has(Part.DEFINITE) or phrase.amount not in (None, ONLY):
        return False
    if after and after.link is Link.OFF and after.head is Part.PRONOUN and scene.last_room:
        return _is_a_ring(scene.ledger, after)  # "a hall, and six rooms around it"
    number = phrase.number or 0
    is_of_each_floor = scene.ledger.wishes.floors and after and after.terms[0].name == "each"
    if number >= _LEAST_TOTAL or phrase.bound == "most" or is_of_each_floor:
        return True
    # "Two rooms off the hall" and "one room with a statue" are told of apart from the rest.
    following = after and after.link
    told = following in (Link.WITH, Link.IS) or (
        following is Link.NONE and after and not after.nouns
    )
    apart = following in PLACING or (told and number <= 2) or (number == 1 and not phrase.opens)
    return not apart and bool(phrase.bound or not scene.ledger.wishes.room_range)


def in_every_room(scene: Scene, phrase: Phrase, subject: Draft) -> None:
    """Read what follows the things of "a trap in every room"."""
    ledger = scene.ledger
    if phrase.amount == ONLY and subject.loose and subject.held:
        for held in subject.held:
            name = held.like[0] if held.like else held.name
            count = min(held.count or 1, _MOST_IN_EVERY_ROOM)
            ledger.wishes.in_every_room.append(ThingWish(held.type, name, count))
            if count < (held.count or 1):
                ledger.cannot(subject.quote, f"every room takes {count} of a thing at most.")
        # Many that are named fill the floor as well.
        subject.held = [h for h in subject.held if h.type == "monster" and h.name and not h.count]
        return
    for held in subject.held:
        held.count = None
    if phrase.amount == ONLY:
        ledger.cannot(ledger.quote(phrase.terms), EACH_ROOM)
