"""Deciding what each phrase is about, and handing it to the part that reads such phrases."""

import re
from itertools import pairwise, takewhile

from roomwright.words import floor, overall
from roomwright.words.attaching import is_housed
from roomwright.words.buildings import rooms_of
from roomwright.words.describing import ALL_FLOORS, describe_room
from roomwright.words.doors import lock_its_room
from roomwright.words.drafts import Draft, Drafts
from roomwright.words.exceptions import spell_out_exceptions
from roomwright.words.features import read_feature
from roomwright.words.guessing import guess_unknown
from roomwright.words.ledger import Ledger
from roomwright.words.lexicon import ENGLISH, is_also_a_prop
from roomwright.words.phrases import Phrase, in_sentences
from roomwright.words.ranks import read_rank
from roomwright.words.recasting import FURNISHINGS, recast
from roomwright.words.references import read_nounless
from roomwright.words.rooms import read_rooms
from roomwright.words.scene import Scene
from roomwright.words.scopes import settle_scopes
from roomwright.words.spelling import looks_like_a_building
from roomwright.words.stuff import read_stuff
from roomwright.words.terms import (
    APART,
    HIDDEN,
    PLACING,
    ROOMS,
    STEALING,
    TAKING,
    THINGS,
    Link,
    Part,
    Place,
)
from roomwright.words.theming import FACILITY
from roomwright.words.things import read_things
from roomwright.words.totals import read_all_rooms
from roomwright.words.ways import WAYS, read_way

_AROUND = (Link.NEXT, Link.BEHIND, Link.OFF, Link.FROM)
_SURROUNDING = (Part.KIND, Part.PROP, Part.FEATURE)
_GOING_ON = (Link.BEHIND, Link.GUARDED, Link.ENDING, Link.NEXT, Link.BEFORE, Link.OFF)
_SEIZING = {
    *("taken over by", "invaded by", "claimed by", "taken by"),
    *("have taken over", "has taken over", "took over", "taken over"),
}
_ONE_ROOM = re.compile(r"\s*(?:just one|only one|(?:just )?a single)\b", re.IGNORECASE)


def read_phrases(
    ledger: Ledger, phrases: list[Phrase], floors: list[Phrase], label: bool = False
) -> Drafts:
    """Read a description, in which `floors` name the whole floor, or the `label` of one room."""
    scene = Scene(Drafts(ledger), label, in_a_place=bool(floors))
    whole = set(floors)
    phrases = _with_the_floor_apart(_understood(scene, phrases, whole), whole)
    ledger.is_seized = any(_SEIZING.intersection(phrase.led_by) for phrase in phrases)
    for before, phrase, _ in in_sentences(phrases):
        is_all = phrase.led_by[-1:] == ["just"] and phrase.has(Part.ARTICLE) and not phrase.amount
        is_of_it = before and (before in whole or before.head is Part.FLOOR)
        if (
            is_all
            and phrase.head in ROOMS
            and before
            and is_of_it
            and not before.has(Part.CREATURE)
        ):
            # "A cellar, just a hall and three stores" has no other rooms.
            ledger.manners["complete"] = True, ledger.quote(phrase.terms)
    if phrases and not label and _ONE_ROOM.match(ledger.text) and phrases[0].head is Part.ROOM:
        ledger.manners["one room"] = True, ledger.quote(phrases[0].terms)
    ledger.is_a_heist = any(map(_tells_of_a_theft, phrases))
    # A facility's "bridge" is its control room, unless there is something for one to cross.
    is_afloat = any(term.name.endswith("ship") for phrase in whole for term in phrase.nouns)
    on_a_ship = (ledger.theme.name == FACILITY or is_afloat) and not label
    on_a_ship &= not any(p.head is Part.FEATURE and p.value != "bridge" for p in phrases)
    # Places come first, since what is "in the crypt" hangs on whether that is a room.
    for _, phrase, after in sorted(
        in_sentences(phrases), key=lambda it: it[1].head is not Part.PLACE
    ):
        if not phrase.nouns and phrase.says("noun") and phrase.follows(TAKING):
            phrase.recast(phrase.terms[-1], phrase.terms[-1].taken_as(Part.ITEM))  # "fetch a horn"
        elif label and phrase.head in (Part.FEATURE, Part.OUTSIDE, Part.FLOOR) and phrase.opens:
            phrase.recast(phrase.nouns[-1], phrase.nouns[-1].taken_as(Part.KIND))
        elif phrase.nouns and phrase not in whole:
            recast(phrase, after, scene.in_a_place, on_a_ship)
    phrases = [phrase for phrase in phrases if phrase.terms]
    phrases = phrases if label else settle_scopes(ledger, spell_out_exceptions(ledger, phrases))
    levels = _levels_in_turn(phrases)
    for _, phrase, after in in_sentences(phrases):
        if phrase.trailing and after and after.link is Link.NONE and after.head in ROOMS:
            after.link = Link.IN  # "a trap-filled hall" is traps in a hall
        if phrase.opens:
            scene.start_sentence()
        if phrase in levels:
            ledger.hear(phrase.link)
            scene.level, phrase.link = levels[phrase], Link.COMMA
        if phrase.predicate and scene.head and scene.subject:
            scene.subject = scene.head.now
        level, said = scene.level, len(ledger.said)
        if draft := _read(scene, phrase, after, phrase in whole):
            scene.enter(draft, phrase, after)
        elif level and len(ledger.said) > said and phrase.link not in (Link.STOP, Link.COMMA):
            ledger.cannot(ledger.quote(phrase.terms), ALL_FLOORS)  # "the second is flooded"
    if scene.door:
        ledger.cannot(scene.door_words, "name the room at each of its ends.")
    return scene.drafts


def _understood(scene: Scene, phrases: list[Phrase], floors: set[Phrase]) -> list[Phrase]:
    """The phrases that mean something. One that is taken for the floor's name joins `floors`."""
    understood, named = [], False
    for before, phrase, after in zip([None, *phrases], phrases, [*phrases[1:], None], strict=False):
        placeless = not phrase.has(Part.PLACE)
        # Until something is named, the next unknown word may still be the floor's name.
        if guess_unknown(scene.ledger, phrase, before if named else None, after, scene.label):
            understood.append(phrase)
        elif after and (after.link is Link.NONE or phrase.link is not Link.NONE):
            # What is said of an unknown thing must not be taken as said of the one before.
            after.link = after.link if after.link in (*APART, Link.ENDING) else Link.COMMA
            after.opens |= phrase.opens
            after.predicate = False
        named = named or bool(phrase.nouns or phrase.unknown or phrase.determiners) or scene.label
        if placeless and phrase.has(Part.PLACE):
            floors.add(phrase)
    return understood


def _with_the_floor_apart(phrases: list[Phrase], floors: set[Phrase]) -> list[Phrase]:
    """The floor is read first where it breaks into a clause: "every room in the sewer has ..."."""
    first: list[Phrase] = []
    for before, phrase, after in in_sentences(phrases):
        is_within = phrase.link is Link.OF or (phrase.link is Link.IN and phrase.has(Part.DEFINITE))
        if after and [term.name for term in after.terms] == ["only"]:
            after = next(iter(phrases[phrases.index(after) + 1 :]), None)
        if before and after and before.opens and before.link is Link.BEHIND:
            is_within = (
                phrase.link is Link.IN and after.link is Link.IS
            )  # "Behind a door in a tomb"
        if is_within and phrase in floors and before and before.nouns and before not in floors:
            is_a_verb = after and (after.predicate or after.led_by[-1:] in (["has"], ["have"]))
            goes_on = (
                after and not after.parted and (is_a_verb or after.link in (*_GOING_ON, Link.IS))
            )
            first += [phrase] if goes_on and before.head is not Part.PRONOUN else []
    for phrase in first:
        phrase.link, phrase.opens = Link.STOP, True
    return first + [phrase for phrase in phrases if phrase not in first]


def _levels_in_turn(phrases: list[Phrase]) -> dict[Phrase, int]:
    """Where each floor's part starts, in "three levels: goblins, then orcs, then a dragon"."""
    for at, (floors, first) in enumerate(pairwise(phrases)):
        if floors.value == "storey" and floors.plural and first.link in (Link.COLON, Link.COMMA):
            sentence = takewhile(lambda phrase: not phrase.opens, phrases[at + 2 :])
            starts = [first, *(phrase for phrase in sentence if phrase.link is Link.THEN)]
            if len(starts) == floors.number:
                return {phrase: level for level, phrase in enumerate(starts, 1)}
    return {}


def _tells_of_a_theft(phrase: Phrase) -> bool:
    return phrase.follows(STEALING) or any(term.name == "heist" for term in phrase.nouns)


def _read(scene: Scene, phrase: Phrase, after: Phrase | None, is_floor: bool) -> Draft | None:
    """Read one phrase. Gives the draft of its rooms or things, if it has one."""
    ledger, head = scene.ledger, phrase.head
    topic, scene.topic = scene.topic, None
    if head is Part.OUTSIDE and _is_joined_to_a_room(scene, phrase):
        head = Part.KIND
        phrase.recast(phrase.nouns[-1], phrase.nouns[-1].taken_as(head))
    if phrase.has(Part.BEYOND):
        _refuse(ledger, phrase, after)
    elif head is Part.PARTY or (topic is Part.PARTY and _goes_on_about_the_party(phrase)):
        overall.read_party(ledger, phrase)
        scene.topic = Part.PARTY
        if phrase.link not in (Link.WITH, Link.NONE):
            scene.leave()
    elif is_floor or head in (Part.FLOOR, Part.PLACE) or _is_open_air(scene, phrase):
        floor.read_floor(scene, phrase, after)
    elif head is Part.OUTSIDE or _is_outside(scene, phrase, after, topic):
        floor.read_surroundings(ledger, phrase)
        is_by_it = phrase.link in (Link.IN, Link.NEXT, Link.BEHIND)
        room = scene.current if scene.in_a_place and is_by_it else None
        if room and not (room.loose or phrase.parted or "namesake" in room.marks):
            ledger.cannot(ledger.quote(phrase.terms), "that is no part of a floor.")
        scene.topic = topic
        if scene.way and phrase.link is Link.TO:
            scene.way.leads_out = True  # "a tunnel from the cellar to the street"
            ledger.applied.update(term.start for term in phrase.terms)
    elif head is Part.STORE or (phrase.has(Part.MINE) and _is_only(phrase, Part.ROOM)):
        overall.read_templates(ledger, phrase)
        scene.leave()
    elif head is Part.FEATURE:
        return read_feature(scene, phrase, after)
    elif head in THINGS or _furnishes(scene, phrase):
        is_given_a_room = is_housed(after) or phrase.led_by == ["where"]
        if draft := read_things(scene, phrase, topic is Part.FLOOR, is_given_a_room):
            # "A secret altar in the cellar" does not hide the cellar.
            is_put = phrase.head is Part.PROP and is_housed(after)
            describe_room(
                scene, draft, [a for a in phrase.adjectives if not (is_put and a.value == HIDDEN)]
            )
        scene.topic = topic if phrase.link is Link.OF else None
        return draft
    elif head is Part.STUFF and phrase.value in WAYS:
        return read_way(scene, phrase, after)
    elif head is Part.STUFF or head in ROOMS:
        draft = (read_stuff if head is Part.STUFF else _rooms)(scene, phrase, after)
        if not draft:
            scene.leave()
            scene.topic = head
        return draft
    else:
        read_nounless(scene, phrase, after, topic)
    return None


def _is_only(phrase: Phrase, part: Part) -> bool:
    return [term.part for term in phrase.nouns] == [part]


def _refuse(ledger: Ledger, phrase: Phrase, after: Phrase | None) -> None:
    """Say why words cannot ask for something, and let the rest of "two hexagonal labs" stand."""
    beyond = next(term for term in phrase.nouns if term.part is Part.BEYOND)
    ledger.cannot(ledger.quote([beyond]), beyond.value)
    if after and after.link is Link.NONE and len(phrase.nouns) == 1 and not after.determiners:
        after.link, after.determiners = phrase.link, phrase.determiners
        after.adjectives = phrase.adjectives + after.adjectives


def _goes_on_about_the_party(phrase: Phrase) -> bool:
    """Whether it is the "of four" or the "at level 3" after "a party"."""
    if phrase.number and phrase.head is Part.PRONOUN and phrase.link is Link.COMMA:
        return not phrase.adjectives  # "adventurers, six of them"
    return not phrase.nouns and not phrase.parted and bool(phrase.number or phrase.adjectives)


def _is_joined_to_a_room(scene: Scene, phrase: Phrase) -> bool:
    """Whether it ends "a market with a gambling den next to the tavern"."""
    room = scene.current
    is_a_room = room and not (room.loose or "namesake" in room.marks or phrase.parted)
    is_joined = phrase.link in (Link.NEXT, Link.OFF, Link.BEHIND) and phrase.has(Part.DEFINITE)
    is_built = not phrase.plural and rooms_of(phrase.nouns[-1].name)
    return bool(is_a_room and is_joined and is_built and scene.in_a_place)


def _is_open_air(scene: Scene, phrase: Phrase) -> bool:
    """Whether what might lie round a floor is the floor: "a goblin village"."""
    if phrase.head is not Part.OUTSIDE:
        return False
    is_a_sort = phrase.link is Link.OF and bool(phrase.described_by(Part.FLAVOUR))
    is_a_sort |= phrase.link is Link.OF and bool(rooms_of(phrase.nouns[-1].name))
    if is_a_sort or (phrase.link in (Link.IN, Link.OF) and phrase.has(Part.ARTICLE)):
        return not scene.in_a_place  # "bandits in an old mill"
    first = phrase.link in (Link.STOP, Link.NONE, Link.IS, Link.COLON)
    if not scene.in_a_place:
        return first or phrase.link is Link.COMMA
    return first and phrase.has(Part.CREATURE)


def _is_outside(scene: Scene, phrase: Phrase, after: Phrase | None, topic: Part | None) -> bool:
    """Whether a phrase says where the floor itself lies: "under the chapel"."""
    subject = scene.current
    if subject and subject.is_crowd and not scene.in_a_place and phrase.head is Part.KIND:
        return phrase.link is Link.UNDER and not phrase.parted  # "wererats under the docks"
    if phrase.opens and phrase.link in (Link.UNDER, Link.IN) and after and after.head is Part.PLACE:
        # "Under the inn is a mine", "in the roots of a tree, a maze".
        return phrase.link is Link.UNDER or phrase.head is Part.PROP
    if phrase.opens and phrase.link is Link.UNDER and scene.in_a_place and not scene.history:
        return bool(after and after.parted and after.head is Part.CREATURE)  # "Under the inn, rats"
    if phrase.link is Link.UNDER and not scene.in_a_place and _is_a_building(phrase):
        return not phrase.parted  # "pits under the colosseum"
    if topic is Part.FLOOR and phrase.link is Link.BETWEEN and phrase.plural and not subject:
        return True  # "a quiet floor between bosses"
    if topic is not Part.FLOOR or (subject and not (subject.is_crowd or subject.is_the_owner)):
        return False
    if phrase.parted or not (phrase.head in _SURROUNDING or phrase.value == "hub"):
        return False
    is_a_front = phrase.has(Part.ARTICLE) and phrase.led_by == ["behind"]
    if is_a_front or (phrase.link in _AROUND and is_also_a_prop(phrase.nouns[-1])):
        phrase.link = Link.UNDER  # "a den behind a bakery", "a cave by the waterfall"
    # "Inside a hollow tree", "on the docks". But "the tomb of a king in the chapel" is his room.
    is_within = phrase.head is Part.PROP or not (subject or phrase.head is Part.FEATURE)
    is_within &= phrase.link is Link.IN and not (after and after.link in (Link.IS, *PLACING))
    return is_within or phrase.link is Link.UNDER or phrase.led_by == ["after"]


def _is_a_building(phrase: Phrase) -> bool:
    place = _place_meant(phrase) if phrase.head is Part.KIND else None
    if phrase.head is Part.KIND and looks_like_a_building(phrase.nouns[-1].name):
        return phrase.has(Part.ARTICLE)
    return place is not None and place.also == "room" and phrase.nouns[-1].theme != "crypt"


def _furnishes(scene: Scene, phrase: Phrase) -> bool:
    """Whether a word for a room means a thing in the room before: "a hall with a fountain"."""
    if phrase.head is not Part.KIND or not scene.current or scene.current.loose:
        return False
    last = phrase.nouns[-1]
    had = phrase.link is Link.WITH or (scene.inside and phrase.link is Link.AND)
    if had and (is_also_a_prop(last) or last.name in FURNISHINGS):
        phrase.recast(last, last.taken_as(Part.PROP))
    return phrase.head in THINGS


def _rooms(scene: Scene, phrase: Phrase, after: Phrase | None) -> Draft | None:
    ledger = scene.ledger
    quote = ledger.quote(phrase.terms)
    if phrase.denied and (phrase.has(Part.MINE) or phrase.head is Part.DRAWN):
        ledger.cannot(quote, "words turn off all stored rooms or none. Use --exclude for one.")
        return None
    if phrase.has(Part.MINE):
        ledger.set("templates", "always", quote)
    if not scene.label and phrase.head is Part.KIND and _is_a_whole_place(ledger, phrase):
        ledger.cannot(quote, "a floor is one place, so that is only a room of it.")
    if phrase.head is Part.ROLE and phrase.value == "key":
        lock_its_room(scene, phrase)
    if _is_only(phrase, Part.ROOM) and not scene.label and (ranked := read_rank(scene, phrase)):
        room = read_rooms(scene, phrase, after)
        return room and scene.drafts.merge(ranked, room, quote)
    draft = None if read_all_rooms(scene, phrase, after) else read_rooms(scene, phrase, after)
    room = scene.first_room if phrase.value == "key" and phrase.terms[0].name == "its" else None
    if draft and room and scene.current is not room and not room.marks & {"hub", "branch"}:
        scene.drafts.unlock(draft, room, quote)  # "The vault is dark and an orc has its key."
    if draft and (place := _place_meant(phrase)) and place.also != "indoor":
        draft.marks.add("place")
    return draft


def _place_meant(phrase: Phrase) -> Place | None:
    """The whole place that a word for a room could also be."""
    meaning = ENGLISH.get(tuple(phrase.nouns[-1].name.split())) if phrase.nouns else None
    return meaning.value if meaning and meaning.part is Part.PLACE else None


def _is_a_whole_place(ledger: Ledger, phrase: Phrase) -> bool:
    if ledger.vocabulary.kind_called(phrase.nouns[-1].words):
        return False
    place = _place_meant(phrase)
    # In "caves that lead into a crypt" it is the other half of the floor.
    is_next = phrase.link in (Link.TO, Link.THEN) and phrase.nouns[-1].theme != ledger.theme.name
    is_next &= not phrase.has(Part.DEFINITE)
    return (
        place is not None
        and not place.weak
        and phrase.nouns[-1].theme != ledger.theme.name
        and (not place.also or (is_next and place.also != "indoor"))
    )
