"""Rules for whole parts of speech: a noun that is used as a verb, a verb that names a room."""

import re

from roomwright.words.compass import SIDES
from roomwright.words.context.neighbours import (
    CLASSES,
    COUNTING,
    NOTHING,
    describes,
    is_a_name,
    is_a_noun,
    spelling,
)
from roomwright.words.lexicon import ENGLISH
from roomwright.words.terms import (
    ADJECTIVES,
    APART,
    DETERMINERS,
    FREEING,
    IDLE,
    LISTING,
    LOOKING,
    NOUNS,
    PLACING,
    ROOMS_AND_PLACES,
    THINGS,
    Amount,
    Creature,
    Link,
    Part,
    Term,
)

_TIMES = (
    *("session", "sessions", "game", "sitting", "evening", "evenings", "afternoon", "night"),
    *("minutes", "days", "week", "years", "centuries"),
)
_SPARINGLY = ("sparsely", "lightly", "barely", "poorly", "scarcely", "thinly", "faintly")
_NEARLY = ("nearly", "almost", "mostly", "largely", "practically", "virtually")
_ADVERB = re.compile("[a-z]{4,}ly")
_OBJECTS = {(word,) for word in ("a", "an", "the", "his", "her", "their", "it", "them")}
_DOERS = (Part.PARTY, Part.CREATURE, Part.FEATURE)
_MACHINES = ("lift", "elevator", "teleporter", "teleport", "switch", "lever")
_DONE = ("bound", "held", "run", "stuck", "caught", "left", "led")
_HELD = ("captive", "captured", "kidnapped", "abducted", "hostage", "trapped", "enslaved")
_ROOMS_ALONE = (
    *("security", "maintenance", "research", "medical", "admin", "administration", "processing"),
    *("command", "customs", "navigation", "observation", "detention", "isolation", "trial"),
    "interrogation",
)
_USED_FOR = ("room", "chamber", "cave", "pit")
_PLAYED = ("wants", "wants to", "player")


def by_part(term: Term, before: Term, ahead: list[Term], text: str) -> Term | None:
    """The rules for whole parts of speech. None if none of them applies."""
    following = ahead[0]
    match term.part:
        case Part.NUMBER | Part.SPOT if following.part in IDLE and following.words[-1] in _TIMES:
            return term.taken_as(Part.FILLER)  # "for two sessions", "our first game"
        case Part.SPOT if term.value in SIDES and _is_of_the_world(term, before, following):
            return term.taken_as(Part.FLAVOUR, "atmosphere")
        case Part.NUMBER if before.part is Part.DEFINITE and following.part is Part.STORY:
            return None  # "the temple of the four elements"
        case Part.STORY if before.part is Part.NUMBER and following.part is Part.LINK:
            return term.taken_as(Part.FLAVOUR, "noun")
        case Part.NUMBER if following.part is Part.STORY and ahead[1].part is Part.DEFINITE:
            return None  # "Two watch the gate."
        case Part.STORY if before.part is Part.NUMBER and following.part is Part.DEFINITE:
            return term.taken_as(Part.LINK, Link.IN)
        case Part.NUMBER | Part.AMOUNT if following.part is Part.STORY and not (
            is_a_noun(ahead[1]) or ahead[1].part in ADJECTIVES
        ):
            return term.taken_as(Part.STORY)  # "two factions" must not count something else
        case Part.SIZE | Part.SPAN | Part.MOOD if _describes_a_notion(before, ahead):
            return term.taken_as(Part.STORY)  # "a long approach" does not size the floor
        case Part.MOOD if following.words[:1] == ("to",):
            return term.taken_as(Part.STORY)  # "hard to reach" sets no difficulty
        case Part.MOOD if before.name in _SPARINGLY and "depth" not in term.value:
            halves = {name: min(factor, 0.5) or 0.5 for name, factor in term.value.items()}
            return term.taken_as(Part.MOOD, halves)  # "sparsely furnished"
        case Part.MOOD if before.name in _NEARLY:
            return term.taken_as(Part.MOOD, {n: f or 0.25 for n, f in term.value.items()})
        case _ if term.name in (*_SPARINGLY, *_NEARLY) and following.part in (
            Part.MOOD,
            Part.STYLE,
        ):
            return term.taken_as(Part.FILLER)
        case Part.STORY if before.part is Part.NO and is_a_noun(following):
            if term.name == "straight":
                return term.taken_as(Part.SPAN, "straight")
            return term.taken_as(Part.FLAVOUR)  # "no slippery corridors" forbids only some
        case Part.STORY if before.value is Link.OF and following.part is Part.LINK:
            return term.taken_as(Part.FLAVOUR, "noun")  # "the hall of judgement"
        case Part.STORY if is_a_noun(following) and _is_a_participle(term, before):
            return term.taken_as(Part.FLAVOUR)  # "a kidnapped mayor"
        case Part.AMOUNT if before.part is Part.CREATURE and _is_a_group(term, before, following):
            return term.taken_as(Part.AFTERWORD, term.value)  # "scarab swarms"
        case Part.BEYOND if term.name == "lift" and following.part in (Part.ARTICLE, Part.DEFINITE):
            return term._replace(part=Part.LINK, value=Link.COMMA, words=("steal",))
        case Part.ITEM if term.name == "bounty" and following.words == ("on",):
            return term.taken_as(Part.FILLER)
        case Part.KIND | Part.PROP | Part.ITEM | Part.FLAVOUR if _is_a_verb(
            term, before, following
        ):
            is_bidden = before.value in (Link.STOP, Link.COLON) or before.part is Part.FILLER
            is_bidden &= term.part in THINGS and not term.plural
            return term.taken_as(Part.FILLER if is_bidden else Part.STORY)
        case Part.PROP if term.value == "person" and before.makes_a_foe:
            foe = Creature(leader=not term.plural and before.part is not Part.CREATURE)
            return term.taken_as(Part.CREATURE, foe)  # "zombie villagers", "a mad surgeon"
        case Part.MOOD if term.name == "dark" and following.part is Part.CREATURE:
            return term.taken_as(Part.FLAVOUR, "noun") if _is_a_title(following, ahead[1]) else None
        case Part.CREATURE if term.words == ("swarm",) and before.plural:
            return term.taken_as(Part.FILLER)  # "where scorpions swarm"
        case Part.CREATURE if _is_a_hero(term, before, ahead):
            return term._replace(part=Part.PARTY, value=None, theme="fantasy")
        case Part.SPOT if term.words == ("first",) and following.part is Part.CREATURE:
            return term.taken_as(Part.FLAVOUR)  # "the first emperor"
        case Part.CREATURE if before.name == "friendly" and not term.plural:
            return term.taken_as(Part.PROP, "person")
        case Part.ITEM | Part.PROP if following.name == "game":
            return term.taken_as(Part.FILLER)  # "for a phone game"
        case Part.CREATURE | Part.KIND if _is_a_captive(term, before, following):
            return term.taken_as(Part.PROP, "person")  # "a captive druid" is no foe
        case Part.NUMBER if before.value is Link.OR and following.part is Part.LINK:
            return term.taken_as(Part.FILLER) if term.words == ("two",) else None  # "a lab or two"
        case Part.AFTERWORD if (
            before.part in (Part.ARTICLE, Part.DEFINITE) and following.value in APART
        ):
            return term.taken_as(Part.STORY)  # "after an outbreak"
        case Part.AFTERWORD if not is_a_noun(before) and following.value is Link.OF:
            return term.taken_as(Part.AMOUNT, Amount(1.5, 3))  # "coven of hags"
        case Part.STORY | Part.FILLER | Part.BEYOND if _names_a_room(term, before, following):
            return term.taken_as(Part.FLAVOUR, "noun")  # "a robing room", "a teleporter lab"
        case Part.KIND if term.owner and following.part in (Part.LINK, Part.SPOT):
            return term._replace(owner=False)  # "the gallery's in the middle"
        case Part.KIND | Part.STUFF if term.owner:
            return _as_a_name(term, text)  # "the blacksmith's daughter" asks for no smithy
        case Part.FLAVOUR if term.value == "noun" and (room := _room_for(term, before, following)):
            return term._replace(part=Part.KIND, value=room, plural=False)
        case Part.FLAVOUR if term.name in _ROOMS_ALONE and _stands_for_a_room(before, following):
            return term.taken_as(Part.KIND)  # "through security", "three trials"
        case Part.FLAVOUR if term.value == "noun" and (term.plural or term.owner):
            return term._replace(name=spelling(term, text).lower(), plural=False, owner=False)
        case _ if before.part is Part.CREATURE and _is_a_hold(term, before, following, text):
            return term.taken_as(Part.AFTERWORD, Amount(1))  # "an orc-held citadel"
        case Part.FLAVOUR if term.name.endswith("ed") and _dwellers_follow(ahead):
            return term.taken_as(Part.LINK, Link.WITH)  # "a temple defiled by harpies"
        case Part.UNKNOWN | Part.STORY:
            return _by_its_look(term, before, ahead, text)
    return None


def _by_its_look(term: Term, before: Term, ahead: list[Term], text: str) -> Term | None:
    """The rules for words that mean nothing by themselves."""
    following, done = ahead[0], term.name.endswith("ed") or term.name in _DONE
    if following.part in ADJECTIVES and _ADVERB.fullmatch(term.words[0]):
        return term.taken_as(Part.FILLER)  # "eerily quiet"
    if done and _dwellers_follow(ahead):
        return term.taken_as(Part.LINK, Link.WITH)  # "a farm tended by goblins"
    if term.owner or is_a_name(term, before, text):
        # An unknown owner may still be guessed at: "a zorb's lair".
        is_guessed = term.part is Part.UNKNOWN and not is_a_name(term, before, text)
        return None if is_guessed else _as_a_name(term, text)  # "the Tomb of Zorg"
    return None


def _as_a_name(term: Term, text: str) -> Term:
    return term._replace(part=Part.FLAVOUR, value="name", name=spelling(term, text), owner=False)


def _dwellers_follow(ahead: list[Term]) -> bool:
    noun = next((term for term in ahead if term.part in NOUNS or term.part is Part.LINK), NOTHING)
    return ahead[0].words == ("by",) and noun.part is Part.CREATURE


def _describes_a_notion(before: Term, ahead: list[Term]) -> bool:
    """Whether an adjective's noun is one that no floor can show."""
    noun, ends = ahead[0], ahead[1].value in APART or ahead[1].part is Part.SPOT
    is_a_notion = noun.part is Part.STORY
    is_had = before.part is Part.ARTICLE or before.value is Link.WITH
    return is_had and is_a_notion and ends and not noun.name.endswith(("ed", "ly"))


def _is_a_verb(term: Term, before: Term, following: Term) -> bool:
    """Whether a noun stands where only a verb can: "track the ooze", "built to study a portal"."""
    has_an_object = following.words in _OBJECTS and not (term.owner or term.words[1:])
    if not has_an_object or (term.part is Part.FLAVOUR and term.value != "noun"):
        return False
    if before.part in _DOERS:
        return not before.owner and (before.part is Part.PARTY or term.plural != before.plural)
    if before.value in (Link.STOP, Link.COLON):
        return term.part in THINGS
    is_joined = before.words in (("to",), ("and",), ("never",)) and following.words[0] not in (
        "a",
        "an",
    )
    return before.part in (Part.FILLER, Part.PRONOUN) or is_joined or before.words == ("to",)


def _names_a_room(term: Term, before: Term, following: Term) -> bool:
    a_modifier = before.part is Part.CREATURE and not before.plural and term.part is Part.STORY
    a_modifier |= before.part in (Part.ITEM, Part.PROP) and not before.plural
    if not (before.part is Part.LINK or describes(before) or a_modifier) or term.words[1:]:
        return False
    if term.part is Part.BEYOND:
        return term.name in _MACHINES and following.part in ROOMS_AND_PLACES
    if term.part is Part.STORY:
        a_verb = bool(re.search("[^s]s$", term.name)) and before.part is Part.CREATURE
        a_verb |= following.plural and not describes(before)
        is_roomy = following.part in (*ROOMS_AND_PLACES, Part.FLOOR) or following.value == "pit"
        return is_roomy and not a_verb
    a_use = term.name.endswith("ing") and before.value is not Link.IS
    return a_use and following.name in _USED_FOR and not following.plural


def _is_a_hold(term: Term, creature: Term, following: Term, text: str) -> bool:
    done = term.name.endswith("ed") or term.name in _DONE
    idle = term.part in (*IDLE, Part.UNKNOWN) or term.name == "haunted"
    hyphened = text[creature.end : term.start] == "-" or term.name == "haunted"
    return done and idle and hyphened and following.part is not Part.LINK


def _is_a_hero(term: Term, before: Term, ahead: list[Term]) -> bool:
    """Whether a player plays it: "my ranger", "the paladin is looking for a sword"."""
    is_played = before.words in (("my",), ("our",)) or ahead[0].name in _PLAYED
    is_played |= before.words == ("their",) and term.value.civil and ahead[0].part is Part.STORY
    is_questing = ahead[0].value is Link.IS and ahead[1].name in LOOKING
    return is_questing or (is_played and term.name in CLASSES)


def _is_a_title(creature: Term, after: Term) -> bool:
    """Whether "dark" is part of its name: "a dark knight's keep", but not "a dark goblin cave"."""
    return creature.owner or creature.plural or creature.value.leader or after.value == "boss"


def _room_for(term: Term, before: Term, following: Term) -> str | None:
    """The room that a word in a list is short for: "bridge, engines, cargo"."""
    if before.value not in (*LISTING, Link.COLON) or following.part not in (Part.LINK, Part.SPOT):
        return None
    rooms = ((term.name, noun) for noun in ("room", "bay"))
    meanings = ((" ".join(words), ENGLISH.get(words)) for words in rooms)
    return next(
        (name for name, meaning in meanings if meaning and meaning.theme == "facility"), None
    )


def _is_a_captive(term: Term, before: Term, following: Term) -> bool:
    """Whether it is somebody who is held. A "kidnapped blacksmith" is, but no "trapped hall"."""
    if term.part is Part.KIND:
        is_held = before.name in (*_HELD, "missing") and before.name != "trapped"
        return is_held and following.part is not Part.ROOM
    return before.name in (*_HELD, "missing") or (
        following.name.startswith("to ") and following.name.endswith(FREEING)
    )


def _stands_for_a_room(before: Term, following: Term) -> bool:
    starts = before.value in (*LISTING, *PLACING, Link.COLON, Link.IN) or before.part in COUNTING
    return (
        starts
        and following.part in (Part.LINK, Part.SPOT)
        and (following.value is not Link.OF or before.part is Part.ARTICLE)
    )


def _is_of_the_world(side: Term, before: Term, following: Term) -> bool:
    """Whether it says where the floor lies: "a northern fort", "a fort in the north"."""
    if following.part in (Part.OUTSIDE, Part.PLACE) and len(side.words) == 1:
        return following.part is Part.OUTSIDE or not following.value.also
    return before.part is Part.OUTSIDE or (before.part is Part.PLACE and not before.value.also)


def _is_a_group(term: Term, creature: Term, following: Term) -> bool:
    return not creature.plural and term.name.endswith("s") and following.part is Part.LINK


def _is_a_participle(term: Term, before: Term) -> bool:
    """Whether a verb describes the noun after it, and is not done to it."""
    starts = before.part is Part.LINK and before.value not in (Link.IS, Link.AND)
    described = before.part in DETERMINERS or before.part in ADJECTIVES
    return (starts or described) and term.words[-1].endswith(("ed", "ing"))
