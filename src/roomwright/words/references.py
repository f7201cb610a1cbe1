"""Phrases with no noun of their own: "one of them flooded", "before it", "at the end", "dark"."""

import re
from dataclasses import replace
from itertools import pairwise

from roomwright.generate.wishes import RoomWish
from roomwright.words import overall
from roomwright.words.attaching import is_housed
from roomwright.words.compass import SIDES
from roomwright.words.describing import ALL_FLOORS, WHOLE_FLOOR, Traits, describe_room
from roomwright.words.drafts import Draft
from roomwright.words.phrases import Phrase
from roomwright.words.pronouns import (
    all_listed,
    has_the_prize,
    is_counted,
    is_where_somebody_is,
    read_as_an_object,
    referent,
    room_to_be_made_so,
    singles_out,
    true_one,
)
from roomwright.words.quantities import read_a_quantity, share_as_a_number
from roomwright.words.rooms import read_rooms
from roomwright.words.scene import Scene
from roomwright.words.terms import (
    APART,
    FLOODED,
    HIDDEN,
    LISTING,
    MOST,
    PLACING,
    Link,
    Part,
)
from roomwright.words.ways import LEAST_GRID

_LOTS = 8
_IN_EACH = re.compile(r"(?: \w+){0,2}? (?:each|every)\b", re.IGNORECASE)
_OBJECT_LINKS = (*PLACING, Link.IN, Link.OF, Link.GUARDING, Link.GUARDED)
_INTRODUCING = (Link.IS, Link.NONE, Link.COLON, Link.WITH, Link.OF)
_AWAITED: dict[str, Traits] = {
    "end": {"at_end": True},
    "middle": {"hub": True},
    "start": {"role": "entrance"},
    "halfway": {"midway": True},
    **{side: {"side": side} for side in SIDES},
}


def read_nounless(scene: Scene, phrase: Phrase, after: Phrase | None, topic: Part | None) -> None:
    """Read words that stand alone, as said of the rooms just named or else of the floor."""
    ledger = scene.ledger
    if not phrase.terms:
        return
    if phrase.led_by == ["where"] and is_where_somebody_is(scene, phrase, after):
        return
    is_an_object = phrase.link in _OBJECT_LINKS or (
        (scene.way or scene.door) and phrase.link is Link.FROM
    )
    if phrase.nouns and is_an_object and not phrase.adjectives:
        read_as_an_object(scene, phrase, after)
        return
    if has_the_prize(scene, phrase) or singles_out(scene, phrase, after):
        return
    share_as_a_number(scene, phrase)
    if room := room_to_be_made_so(scene, phrase):
        scene.subject = scene.head = room.now
        phrase.link, phrase.opens = Link.IS, False
    are_the_others = phrase.nouns and phrase.nouns[-1].words == ("others",) and not scene.rest
    if are_the_others and after and after.link is Link.IS and after.adjectives and not after.nouns:
        # "One cave is huge. The others are small."
        read_rooms(scene, replace(after, nouns=[phrase.nouns[-1].taken_as(Part.ROOM)]), None)
        after.drop(*after.terms)
        return
    is_the_rest = phrase.nouns and phrase.nouns[-1].words == ("rest",) and not scene.rest
    if is_the_rest and after and after.head not in (Part.CREATURE, Part.PLACE, Part.FLOOR):
        # What is said of the other rooms is not said of those just named.
        ledger.cannot(ledger.quote(phrase.terms), WHOLE_FLOOR)
    is_unknown = not phrase.nouns and (phrase.has(Part.ARTICLE) or phrase.has(Part.DEFINITE))
    is_unknown &= not phrase.adjectives or bool(phrase.described_by(Part.FLAVOUR))
    if phrase.parted and (is_unknown or phrase.says("noun")):
        scene.leave()  # "Guards, a ritual on the roof" does not put the guards there.
    is_of_all = topic is Part.ROOM and (not phrase.nouns or (phrase.plural and phrase.number))
    meant = None if is_of_all else referent(scene, phrase, after)
    is_said_of_all = phrase.led_by[-1:] == ["are"] and scene.listed.is_closed and not phrase.nouns
    if is_said_of_all and meant and meant.wish.count == 1 and meant in scene.listed.rooms[-1:]:
        scene.several = scene.listed.rooms  # "The vault and the chapel are locked."
    placing = [term for term in phrase.terms if term.part not in (Part.ARTICLE, Part.DEFINITE)]
    if placing and all(term.part is Part.SPOT for term in placing):
        _spot(scene, phrase, meant, after, topic)
    elif not phrase.adjectives:
        read_a_quantity(scene, phrase, meant, after, topic)
    elif not phrase.denied:
        _adjectives(scene, phrase, meant, after)
        scene.topic = None if phrase.parted and is_housed(after) else topic
    elif meant and phrase.link not in APART:
        ledger.cannot(ledger.quote(phrase.terms), WHOLE_FLOOR)
    else:
        overall.read_denied(ledger, phrase)


def _spot(
    scene: Scene, phrase: Phrase, meant: Draft | None, after: Phrase | None, topic: Part | None
) -> None:
    """Read "at the end" or "on level 2", for the room before it or those after."""
    ledger, spot = scene.ledger, phrase.adjectives[0]
    introduces = after is not None and after.link in _INTRODUCING
    if after and after.link is Link.OF and after.head in (Part.PLACE, Part.FLOOR):
        introduces = phrase.link is not Link.IS  # "a shrine, which is at the end of the barrow"
    if phrase.link is Link.STARTING and spot.value in ("middle", "end", *SIDES):
        start = scene.drafts.with_role("entrance", ledger.quote(phrase.terms))
        describe_room(scene, start, phrase.adjectives)
        scene.enter(start, phrase, after)
    elif spot.value == "in order":
        ledger.hear(spot.value)
        for near, far in pairwise(scene.listed.rooms):
            scene.drafts.join(near, far, ledger.quote(phrase.terms))
    elif isinstance(spot.value, int) and phrase.link is Link.TO:
        overall.set_field(ledger, "floors", spot.value, ledger.quote(phrase.terms))
    elif isinstance(spot.value, int) and not (meant and phrase.link is Link.IN):
        heads = introduces and after and after.head not in (Part.PARTY, Part.FLOOR, None)
        apart = phrase.link is Link.IN or phrase.opens or phrase.parted
        if heads and apart and (spot.value <= (ledger.wishes.floors or 1) or scene.level):
            scene.leave()
            scene.level = spot.value
        elif (ledger.wishes.floors or 1) > 1 and phrase.link is Link.IN and not phrase.parted:
            ledger.cannot(ledger.quote(phrase.terms), ALL_FLOORS)
        else:
            overall.read_floor_adjective(ledger, spot)
            scene.topic = topic
    elif meant and meant.wish.side and spot.value in SIDES and _is_another(meant, phrase):
        # "Exits in the north and south."
        is_counted = meant.wish.count > 1
        other = (
            scene.drafts.split(meant, 1, meant.quote)
            if is_counted
            else scene.drafts.add(replace(meant))
        )
        other.wish = replace(other.wish, side=spot.value)
    elif meant and not (phrase.parted and introduces):
        # A statue in the middle of a hall does not put the hall in the middle of the floor.
        if not (scene.inside and spot.value in ("middle", "corners", "ends")):
            several, scene.several = scene.several or [meant], []
            for each in several:
                describe_room(scene, each.now, phrase.adjectives, said_of_it=True)
    elif after and (topic is not Part.FLOOR or phrase.parted or after.link is not Link.OF):
        scene.leave()
        scene.awaited |= _AWAITED.get(spot.value, {})


def _is_another(rooms: Draft, spot: Phrase) -> bool:
    return spot.link is Link.AND or (spot.link in LISTING and rooms.wish.count > 1)


def _is_in_each(text: str, one: Phrase) -> bool:
    """Whether it is all of them: "five keys, one at the end of each wing"."""
    return one.number == 1 and bool(_IN_EACH.match(text, one.terms[-1].end))


def _adjectives(scene: Scene, phrase: Phrase, meant: Draft | None, after: Phrase | None) -> None:
    ledger, adjectives = scene.ledger, phrase.adjectives
    quote = ledger.quote(phrase.terms)
    is_most = phrase.amount and phrase.amount.factor >= MOST.factor
    is_wet = phrase.parted and phrase.says(FLOODED)
    is_of_the_place = (
        is_most and phrase.parted and scene.in_a_place and meant and meant.wish.count == 1
    )
    if (is_most or is_wet) and meant and (meant.loose or is_of_the_place) and not phrase.nouns:
        meant = None  # In "an aboleth, mostly underwater" it is the floor that is.
    said_of_it = phrase.nouns or phrase.link in (Link.IS, Link.NONE) or not phrase.determiners
    alone = phrase.determiners or (phrase.link in APART and (not after or after.link in APART))
    if adjectives[-1].value == HIDDEN and alone and not (meant and (said_of_it or scene.rest)):
        secret = Draft(RoomWish(phrase.number or 1, hidden=True), quote)
        scene.enter(scene.drafts.add(secret), phrase, after)
    elif meant and (is_counted(phrase) or phrase.nouns or _describes_rooms(scene, phrase)):
        if phrase.says(HIDDEN) and not _hides_its_room(phrase, meant, after):
            ledger.hear(HIDDEN)
            adjectives = [term for term in adjectives if term.value != HIDDEN]
        if (
            phrase.link is Link.WITH
            and not phrase.nouns
            and (phrase.number or 0) > meant.wish.count
        ):
            ledger.ignore(phrase.terms)  # "A hall with four round" must not make four halls.
            return
        count = phrase.number or (phrase.amount and phrase.amount.count_meant)
        count = count or int(phrase.has(Part.ARTICLE))
        if count and _are_more_of(meant, phrase) and not scene.rest:
            # "A big cave and six small ones" are seven.
            count = _LOTS if phrase.amount and phrase.amount.factor >= 2 else count
            more = true_one(meant, phrase)
            if more == RoomWish():
                more = RoomWish(kind=meant.wish.kind, shape=meant.wish.shape)
            meant = scene.drafts.add(Draft(replace(more, count=count), quote))
            scene.enter(meant, phrase, after)
        elif phrase.number and not (meant.loose and _is_in_each(ledger.text, phrase)):
            meant = scene.single_out(meant, phrase.number, quote)
        several, scene.several = scene.several or all_listed(scene, phrase, meant), []
        for each in several or [meant]:
            describe_room(scene, each.now, adjectives, said_of_it=True)
        scene.subject = meant
        if phrase.link is Link.WITH and not (phrase.determiners or meant.loose):
            scene.go_on_listing(meant)  # "a hall with pillars and an altar"
    elif phrase.says(("shape", "pillared")) and is_housed(after) and after and not after.amount:
        scene.awaited["shape"] = "pillared"  # "pillars in the great hall"
    elif is_most and not meant:
        read_rooms(scene, replace(phrase, nouns=[phrase.terms[0].taken_as(Part.ROOM)]), None)
    elif phrase.number or scene.label or (phrase.plural and phrase.nouns[-1].words == ("ones",)):
        if draft := read_rooms(scene, phrase, after):
            scene.enter(draft, phrase, after)
    elif all(term.words == ("sealed",) for term in adjectives) and not scene.in_a_place:
        ledger.ignore(phrase.terms)
    else:
        overall.read_floor_adjectives(ledger, phrase)


def _hides_its_room(phrase: Phrase, meant: Draft, after: Phrase | None) -> bool:
    """Whether "hidden" asks for a secret door.

    "A grove hidden in a cave" is hidden from the world, and "the key is hidden in the kitchen"
    makes no secret of the kitchen.
    """
    link = after and after.link
    in_a_place = after and link is Link.IN and after.head in (Part.PLACE, Part.OUTSIDE)
    if in_a_place and phrase.link is not Link.IS:
        return False
    a_key = meant.wish.role == "key" and link is not Link.BEHIND
    return not (meant.loose and (is_housed(after) or a_key))


def _are_more_of(room: Draft, phrase: Phrase) -> bool:
    ones = [term.name for term in phrase.nouns] in (["one"], ["ones"])
    listed = phrase.link in (Link.AND, Link.WITH) or (
        phrase.link in LISTING and (room.wish.count == 1 or phrase.says("chief"))
    )
    return ones and listed and not room.loose


def _describes_rooms(scene: Scene, phrase: Phrase) -> bool:
    """Whether adjectives go with the rooms before: "a lab, flooded" but not "two labs, large"."""
    parts = {term.part for term in phrase.adjectives}
    sides = [term.value for term in phrase.adjectives if term.part is Part.SIDES]
    if phrase.link in APART and sides and min(sides[0]) >= LEAST_GRID:
        return False
    is_had = scene.inside and phrase.led_by == ["and"] and "loot" in phrase.terms[-1].words
    if phrase.link in (Link.IS, Link.WITH, Link.NONE) or is_had:
        return True
    return Part.MOOD not in parts and not (phrase.link in APART and parts <= {Part.SIZE, Part.SPAN})
