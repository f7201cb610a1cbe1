"""Words that may name one room or the whole floor: "a tomb", "a cave", "a lab"."""

from roomwright.words.buildings import rooms_of
from roomwright.words.lexicon import is_also_a_prop
from roomwright.words.phrases import Phrase
from roomwright.words.spelling import looks_like_a_building
from roomwright.words.terms import (
    LISTING,
    PLACING,
    ROOMS_AND_PLACES,
    Link,
    Part,
    Term,
)
from roomwright.words.theming import FACILITY
from roomwright.words.topics import (
    LEAST_FLOOR_SIDE,
    SUNK,
    are_dwellers,
    is_one_room,
)

_LARGEST_ROOM_SIDE = 20


def place_in(phrase: Phrase) -> Term | None:
    """The word for a place that a phrase ends in: "a goblin cave", "a crypt level"."""
    nouns = [noun for noun in phrase.nouns if noun.part is not Part.FLOOR]
    tunnels = nouns[1:] and nouns[-1].value == "passage" and nouns[-1].plural
    if tunnels or (nouns[1:] and phrase.opens and nouns[-1].name in ("section", "zone")):
        nouns.pop()
    return nouns[-1] if nouns and nouns[-1].part is Part.PLACE else None


def is_no_room(phrase: Phrase) -> bool:
    place = place_in(phrase)
    return place is not None and place.value.also != "indoor"


def means_a_room(phrase: Phrase, term: Term, before: Phrase | None, after: list[Phrase]) -> bool:
    """Whether a word that may be either means a room: "two tombs", "a tomb and a chapel"."""
    if before and after and after[0].head is Part.PRONOUN and after[0].link is Link.OFF:
        return True
    if phrase.number is not None or phrase.amount or phrase.has(Part.MINE) or phrase.has(Part.ROLE):
        is_listed = phrase.terms[0].name != "some" or (before and phrase.link is not Link.IN)
        a_few = not phrase.amount or (
            phrase.amount.count_meant == 2 and bool(is_listed)
        )  # "some caves"
        return a_few or term.value.also != "cave" or phrase.number is not None
    if is_one_room(phrase, LEAST_FLOOR_SIDE if before is None else _LARGEST_ROOM_SIDE):
        return True
    if _is_somebodys_cavern(phrase, term, before) or (phrase.opens and phrase.link is Link.BEFORE):
        return True
    if before and before.head is Part.FLOOR and phrase.link is Link.OF:
        return False  # "four levels of crypts"
    if before and not phrase.opens:
        roomy = before.head in (*ROOMS_AND_PLACES, Part.ROLE) and not before.plural
        if phrase.link in (Link.WITH, Link.THEN) and before.head is not Part.PARTY:
            return True
        if phrase.link in (*PLACING, *LISTING[1:], Link.THEN) and before.head in (
            *ROOMS_AND_PLACES,
            Part.ROLE,
            Part.STUFF,
            Part.PRONOUN,
        ):
            return True
        is_above = before.head is Part.OUTSIDE or (before.link is Link.UNDER and is_no_room(before))
        if phrase.link is Link.IS and before.link in PLACING and not is_above:
            return True  # "behind the chapel is the crypt"
        if phrase.link is Link.COMMA and roomy and before.head is not Part.ROLE:
            return True
    following = after[0] if after and not after[0].opens else None
    following = (
        None if following and following.denied and following.link is Link.NONE else following
    )
    if following and following.nouns and is_also_a_prop(following.nouns[-1]):
        following = None  # "a cave behind a waterfall"
    if following and not before and term.value.weak and _is_a_front(following):
        following = None
    if following and following.head is Part.PRONOUN and following.link in PLACING and before:
        return True
    if following and following.link is Link.WITH and is_put_round_it(phrase, after):
        return True
    if following and following.head in (*ROOMS_AND_PLACES, Part.STUFF, Part.ROLE, Part.FLOOR):
        outer = place_in(following)
        weak = term.value.weak and term.value.also != "indoor"
        if following.link is Link.IN and following.head is Part.KIND and before:
            return True  # "a nest in the mess hall"
        is_in_a_floor = following.head is Part.FLOOR and not following.described_by(Part.SIDES)
        is_in_a_floor &= not following.plural  # "caves on two levels"
        weak |= not before and following.follows(("into",))  # "a temple carved into a quarry"
        if following.link is Link.IN and not weak and (outer or is_in_a_floor):
            return True
        if (
            following.link in (Link.AND, Link.OR, Link.NONE)
            and following.head in ROOMS_AND_PLACES
            and not following.number
            and not (term.plural and following.plural and term.value.also in ("cave", "tunnel"))
        ):
            return True
        if (
            following.link in PLACING
            and following.link is not Link.UNDER
            and following.value != "storey"
            and not (following.head is Part.ROOM and (following.number or 0) > 4)
            and not (phrase.opens and following.link is Link.TO and phrase.has(Part.CREATURE))
            and not (outer and not outer.value.also)
        ):
            return True
    if term.value.also == "indoor":
        infested = (
            before
            and before.trailing
            and before.opens
            and before.head in (Part.CREATURE, Part.STUFF)
        )
        is_a_title = not (before or phrase.determiners) and bool(after) and after[0].opens
        is_a_title &= term.theme != FACILITY
        return not (infested or is_a_title or _is_called_as_a_place(phrase, following))
    # "Royal tombs for a level 6 party" are the floor, and "tombs, a chapel" are rooms.
    listed = following and following.head in (Part.KIND, Part.PLACE) and following.link in LISTING
    is_told_of = phrase.adjectives or (following and following.link in (Link.WITH, Link.COLON))
    is_the_floor = phrase.opens and is_told_of and not (listed and not after[0].adjectives)
    return term.plural and term.value.also == "room" and not is_the_floor


def _is_a_front(phrase: Phrase) -> bool:
    """Whether it ends "a den behind a bathhouse"."""
    is_built = phrase.head is Part.KIND and looks_like_a_building(phrase.nouns[-1].name)
    return is_built and phrase.led_by == ["behind"] and phrase.has(Part.ARTICLE)


def is_put_round_it(phrase: Phrase, after: list[Phrase]) -> bool:
    """Whether it is "a big cavern with small caves off it"."""
    is_round_it = bool(after[1:]) and after[1].head is Part.PRONOUN and after[1].link is Link.OFF
    is_one = (
        phrase.nouns[-1].name in ("cave", "cavern") and len(phrase.nouns) == 1 and not phrase.plural
    )
    return is_round_it and is_one and after[0].head in ROOMS_AND_PLACES and after[0].plural


def _is_somebodys_cavern(phrase: Phrase, term: Term, before: Phrase | None) -> bool:
    """Whether it is the one room of "a hydra in a huge cavern", and no floor of forty."""
    is_one = term.name in ("cave", "cavern", "grotto") and phrase.has(Part.ARTICLE)
    is_alone = (
        before and before.head in (Part.CREATURE, Part.STUFF, Part.ROLE) and not before.plural
    )
    return bool(is_one and is_alone and phrase.link is Link.IN and phrase.says("giant"))


def _is_called_as_a_place(phrase: Phrase, following: Phrase | None) -> bool:
    """Whether it is a floor: "an abandoned lab" or "a lab with 12 rooms", not "a small lab"."""
    coloured = bool(phrase.described_by(Part.FLAVOUR, Part.FIELD, Part.STYLE))
    coloured |= any(term.name in SUNK for term in phrase.adjectives)
    if (
        len(phrase.nouns) > 1
        or phrase.tail
        or coloured
        or any(not term.value for term in phrase.unknown)
    ):
        return (
            phrase.opens or phrase.link in (Link.IN, Link.FROM, Link.IS) or phrase.led_by == ["to"]
        )
    if not following or not (phrase.opens or phrase.link is Link.COMMA):
        return False
    counted = following.head is Part.ROOM and (following.number or 0) > 2 and not following.amount
    listed = following.link is Link.COLON and following.head in ROOMS_AND_PLACES
    # One room does not have several others, as "a lab with three test chambers" does.
    listed |= following.link is Link.WITH and following.head is Part.KIND and following.plural
    # "Small shrine, no monsters" is a heading, and no list of rooms.
    is_bare = not phrase.determiners and phrase.nouns[-1].theme != FACILITY
    heads = following.link is Link.COMMA and following.denied and not phrase.determiners
    heads |= following.link is Link.WITH and following.head is Part.CREATURE and is_bare
    heads |= (
        following.denied and following.value == "monster" and phrase.nouns[-1].theme != FACILITY
    )
    is_peopled = following.head is Part.CREATURE and following.link is Link.WITH
    is_a_building = bool(rooms_of(phrase.nouns[-1].name)) and phrase.nouns[-1].name != "library"
    return counted or listed or heads or are_dwellers(following) or (is_peopled and is_a_building)
