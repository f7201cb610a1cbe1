"""Words for one room that name the whole floor, where no word for a place does: "an old mint"."""

from collections.abc import Collection
from itertools import pairwise

from roomwright.words.buildings import rooms_of
from roomwright.words.phrases import UNDERGROUND, Phrase, in_sentences
from roomwright.words.spelling import looks_like_a_building
from roomwright.words.terms import (
    HIDDEN,
    LISTING,
    ONLY,
    PLACING,
    ROOMS_AND_PLACES,
    THINGS,
    Link,
    Part,
    Place,
)
from roomwright.words.theming import FACILITY, FANTASY
from roomwright.words.things import LEAST_DWELLERS, is_many

LEAST_FLOOR_SIDE = 15
_SEIZED = ("taken over by", "invaded by", "claimed by", "plagued by", "haunted by", "inhabited by")
_HAVING = (Link.WITH, Link.COLON, Link.NONE, Link.LED, Link.IS)
_HOUSING = (Link.IN, Link.WITH, Link.GUARDING, Link.FROM, Link.IS)
SUNK = ("sunken", "underwater")
_FAR_FLUNG = ("sprawling", "rambling", "extensive")
_PEOPLES = ("dwarven", "dwarvish", "elven", "elvish", "orcish", "gnomish")
_BEFORE_THE_TOPIC = (Part.CREATURE, Part.PARTY, Part.PRONOUN)
_ONLY_ROOMS = ("room", "chamber", "hall", "bay", "cell", "area", "courtyard", "nave", "lobby")
_MOST_OFF_A_ROOM = 6
_LOOKED_AHEAD = 12
_OF_ONE_ROOM = ("tall", "locked", "shape")


def any_building(phrases: list[Phrase], drawn: Collection[str]) -> list[Phrase]:
    """The last resort is a building that is neither listed among rooms nor put by one.

    Such a floor has a room of its name too, so little is lost if only that was meant.
    """
    for before, phrase, after in in_sentences(phrases):
        if _is_the_scene(phrase, drawn):
            return [_made_the_floor(phrase, phrase.nouns[-1].theme != FACILITY)]
        if phrase.head not in (Part.KIND, Part.PLACE) or phrase.plural or phrase.denied:
            continue
        if has_a_room_count(phrase):
            return [_made_the_floor(phrase, phrase.nouns[-1].name == "hall")]
        name = phrase.nouns[-1].name
        if phrase.number or not rooms_of(name) or name.upper() in drawn or phrase.has(Part.MINE):
            continue
        if (phrase.has(Part.DEFINITE) and len(phrase.terms) < 3) or (
            after and after.value == "door"
        ):
            continue
        after = None if phrase.link is Link.IN and after and after.link is Link.AND else after
        is_tied = _ties(before, phrase.link, _HOUSING) or (after and _ties(after, after.link, ()))
        if not (is_tied or is_one_room(phrase, LEAST_FLOOR_SIDE) or phrase.says(HIDDEN)):
            return [_made_the_floor(phrase)]
    return []


def _is_the_scene(phrase: Phrase, drawn: Collection[str]) -> bool:
    """Whether it is the building of a story: "rats have overrun the brewery"."""
    if phrase.head not in (Part.KIND, Part.PLACE, Part.OUTSIDE) or phrase.link is Link.UNDER:
        return False
    last = phrase.nouns[-1]
    is_a_building = bool(rooms_of(last.name)) and not (phrase.plural or phrase.denied)
    return last.is_told and is_a_building and last.name.upper() not in drawn


def has_a_room_count(phrase: Phrase) -> bool:
    """Whether it is "a 12-room hall", which can only be the floor."""
    return any(term.value[0] == "rooms" for term in phrase.described_by(Part.FIELD))


def _ties(neighbour: Phrase | None, link: Link, others: tuple[Link, ...]) -> bool:
    """Whether a link makes a room one of the floor's, among others or with something put in it."""
    if not neighbour or neighbour.denied or _counts_the_rooms(neighbour):
        return False
    is_a_room = neighbour.head in (*ROOMS_AND_PLACES, Part.ROLE, Part.OUTSIDE)
    is_single = neighbour.head in (*THINGS, Part.ROLE) and not is_many(neighbour)
    if link is Link.IS and neighbour.head is Part.ROOM:
        return True
    is_housed = link in others and (is_single or (is_a_room and link is Link.WITH))
    is_placed = link in (*PLACING, Link.THEN) and (
        link is not Link.TO or is_a_room or neighbour.head is Part.PRONOUN
    )
    return is_placed or (is_a_room and link in LISTING) or is_housed


def topic_as_the_floor(phrases: list[Phrase], drawn: Collection[str]) -> list[Phrase]:
    """With no other place, the first room named is the floor if it is told of as one."""
    at = 0
    # It may come after who is there: "a rat-infested granary", "rats and bats in a granary".
    while at < len(phrases) - 1 and _is_before_the_topic(phrases[at]):
        at += 1
    if not phrases or phrases[at].head not in (Part.KIND, Part.PLACE):
        return []
    topic, last = phrases[at], phrases[at].nouns[-1]
    is_a_realm = last.words == ("halls",) and bool(
        topic.tail or any(t.theme for t in topic.terms[:-1])
    )
    is_theirs = topic.has(Part.CREATURE) or any(t.name in _PEOPLES for t in topic.adjectives)
    is_a_realm |= last.words == ("hall",) and is_theirs and not _is_put(phrases, at)
    # "Flooded wine cellars" are the floor, but "cellars" may be listed among its rooms.
    are_cellars = last.name.endswith(UNDERGROUND[:-1]) and bool(topic.adjectives) and at == 0
    if topic.plural and are_cellars and not (topic.determiners or _is_listed(phrases[1:2])):
        return [_made_the_floor(topic)]
    if (topic.plural and not is_a_realm) or topic.number or topic.denied:
        return []
    if last.name.upper() in drawn or topic.link is Link.STARTING:
        return []
    if is_one_room(topic, LEAST_FLOOR_SIDE):
        return []
    if at and phrases[at - 1].head is Part.FLOOR and topic.link not in (Link.OF, Link.IN):
        return []
    if at and phrases[at - 1].head is Part.CREATURE and topic.link is not Link.AND:
        # "Rats in the cellar" are in one room, but not those that "infest" it.
        inside = topic.link is Link.IN and (topic.has(Part.ARTICLE) or len(topic.led_by[-1]) > 2)
        is_a_building = looks_like_a_building(last.name) or topic.says("deserted")
        inside &= is_a_building or all(map(are_dwellers, phrases[at - 1 : at]))
        is_whole = inside or phrases[at - 1].trailing
    else:
        is_whole = is_a_realm or _is_told_of_as_a_place(topic, phrases[at + 1 : at + 4])
        is_whole = is_whole or _has_rooms_of_its_own(topic, phrases[at + 1 : at + _LOOKED_AHEAD])
    return [_made_the_floor(topic, is_a_realm)] if is_whole else []


def _made_the_floor(phrase: Phrase, is_a_realm: bool = False) -> Phrase:
    last = phrase.nouns[-1]
    rooms = last.value.rooms if last.part is Part.PLACE and last.value.also == "indoor" else ()
    built = last.value.built if last.part is Part.PLACE else last.theme == "stronghold"
    also = None if last.part is Part.OUTSIDE else "indoor"
    whole = Place(rooms, weak=True, built=built or is_a_realm, also=also)
    is_a_house = last.theme == FANTASY and looks_like_a_building(last.name)
    theme = "stronghold" if is_a_house or is_a_realm else last.theme
    phrase.recast(last, last._replace(part=Part.PLACE, value=whole, theme=theme))
    return phrase


def _is_listed(following: list[Phrase]) -> bool:
    return any(p.head in ROOMS_AND_PLACES and p.link in (*LISTING, *PLACING) for p in following)


def _is_put(phrases: list[Phrase], at: int) -> bool:
    return any(phrase.link in PLACING for phrase in phrases[at : at + 2])


def _is_before_the_topic(phrase: Phrase) -> bool:
    is_a_remark = not (phrase.nouns or phrase.unknown) or phrase.value == "passage"
    is_a_remark |= phrase.head is Part.FLOOR and len(phrase.nouns) == 1 and not phrase.adjectives
    return phrase.head in _BEFORE_THE_TOPIC or is_a_remark


def are_dwellers(phrase: Phrase) -> bool:
    many = phrase.head is Part.CREATURE and (
        phrase.trailing or is_many(phrase) or bool(phrase.nouns[-1].value.like)
    )
    return many and not phrase.denied and (phrase.number or LEAST_DWELLERS) >= LEAST_DWELLERS


def _is_told_of_as_a_place(topic: Phrase, rest: list[Phrase]) -> bool:
    """Whether a word for one room means a floor: "an abandoned mint", "a brewery run by orcs"."""
    theirs = any(term.part is Part.CREATURE and not term.owner for term in topic.nouns)
    stands_alone = looks_like_a_building(topic.nouns[-1].name)
    if rest and rest[0].link is Link.IS and rest[0].value == "hub":
        return False  # "a library as the hub"
    if _heads_the_rest(topic, rest) or any(term.name in _FAR_FLUNG for term in topic.adjectives):
        return True
    if stands_alone and topic.described_by(Part.FLAVOUR) and rest and rest[0].link is Link.COMMA:
        return rest[0].head is not Part.KIND or len(topic.terms) > 2
    if not rest:
        return (
            theirs
            or topic.says("deserted")
            or (stands_alone and bool(topic.described_by(Part.FLAVOUR)))
        )
    following = rest[0]
    has_more = following.head not in (Part.PROP, Part.ITEM, None) or len(topic.terms) > 2
    has_more = has_more and following.amount != ONLY
    if stands_alone and has_more and following.link in _HAVING and not _is_placed(rest[1:]):
        return True
    if following.link is Link.IN and following.head is Part.ROOM:
        return False  # "a demon shrine in the last room"
    rooms = [phrase for phrase in rest if phrase.head in ROOMS_AND_PLACES and not phrase.denied]
    if following in rooms and following.link is not Link.WITH and not following.opens:
        # It heads the list in "a clinic: a ward and a morgue", and is one of it with a comma.
        return theirs or following.link is Link.COLON or _counts_the_rooms(following)
    has_rooms = following in rooms and (following.plural or len(rooms) > 1)
    coloured = bool(topic.described_by(Part.FLAVOUR) or topic.nouns[1:])
    coloured |= any(term.name in SUNK for term in topic.adjectives)
    # A heading has no article, and "a collapsed shaft, a forge" is a list.
    heads = following.link in (Link.COMMA, Link.STOP) and not topic.determiners
    owned = following.link is Link.OF and following.head is Part.CREATURE
    peopled = are_dwellers(following) and (coloured or _is_done_by(following))
    return (
        theirs
        or peopled
        or owned
        or (coloured and heads and following not in rooms)
        or (has_rooms and (coloured or topic.head is Part.PLACE))
        or topic.says("deserted")
        or (coloured and any(map(_counts_the_rooms, rest)))
        or (
            following.link is Link.WITH
            and (following.number or 0) > _MOST_OFF_A_ROOM
            and _counts_the_rooms(following)
            and not _is_placed(rest[1:])
        )
    )


def _has_rooms_of_its_own(topic: Phrase, rest: list[Phrase]) -> bool:
    """Whether it is "a morgue with an office and a cold room", which are not put by it."""
    if not rest or topic.terms[0].name == "the" or topic.nouns[-1].name.split()[-1] in _ONLY_ROOMS:
        return False
    rooms = [
        p for p in rest if p.head in ROOMS_AND_PLACES and not (p.denied or _is_called(p, topic))
    ]
    is_put = any(
        p.link in PLACING and (p.head is Part.PRONOUN or _is_called(p, topic)) for p in rest[:3]
    )
    is_put |= rest[0].link in PLACING and rest[0].head is not Part.FEATURE
    has_them = rest[0].link is Link.WITH or any(
        it.opens and it.head is Part.PRONOUN and had.link is Link.WITH
        for it, had in pairwise(rest[:4])
    )
    return has_them and len(rooms) > 1 and not is_put


def _is_called(phrase: Phrase, other: Phrase) -> bool:
    return bool(phrase.nouns) and phrase.nouns[-1].name == other.nouns[-1].name


def _heads_the_rest(topic: Phrase, rest: list[Phrase]) -> bool:
    """Whether a building stands as a heading does: "warehouse, 2 keys", "a cellar of six rooms"."""
    name, following = topic.nouns[-1].name, rest[0] if rest else None
    is_a_building = (looks_like_a_building(name) and name != "shop") or name in UNDERGROUND[:-1]
    if not is_a_building or (following and following.link in (*PLACING, Link.AND, Link.IN)):
        return False
    if topic.link in (Link.OF, Link.IN) or (following and _counts_the_rooms(following)):
        return True
    is_listed = following and following.link is Link.COMMA and following.has(Part.ARTICLE)
    return topic.opens and not (topic.determiners or is_listed) and bool(following)


def _is_placed(rest: list[Phrase]) -> bool:
    """Whether what a room has is put by it: "a tannery with a shed behind it"."""
    return any(p.link in PLACING and p.head is Part.PRONOUN for p in rest[:2])


def _is_done_by(phrase: Phrase) -> bool:
    """Whether they are those that a place is "led by" or "taken over by"."""
    return phrase.link is Link.LED or phrase.follows(_SEIZED)


def _counts_the_rooms(phrase: Phrase) -> bool:
    plain = phrase.head is Part.ROOM and len(phrase.nouns) == 1 and not phrase.adjectives
    return plain and (phrase.number or 0) > 2 and not phrase.amount and phrase.link not in PLACING


def is_one_room(phrase: Phrase, least_floor_side: int) -> bool:
    """Whether its adjectives are those of a room: "a round tomb", "a 9 by 7 cave at the end"."""
    traits = (a.value for a in phrase.described_by(Part.TRAIT) if a.words != ("sealed",))
    return (
        any(name in _OF_ONE_ROOM and value != "cave" for name, value in traits)
        or any(max(sides.value) < least_floor_side for sides in phrase.described_by(Part.SIDES))
        or any(term.name in ("biggest", "largest") for term in phrase.adjectives)
        or any(isinstance(spot.value, str) for spot in phrase.described_by(Part.SPOT))
    )
