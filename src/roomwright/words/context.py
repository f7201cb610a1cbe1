"""Words whose meaning hangs on their neighbours: "a keep" and "keep it small", "my arena"."""

import re

from roomwright.words.lexicon import ENGLISH
from roomwright.words.terms import (
    ADJECTIVES,
    APART,
    DETERMINERS,
    IDLE,
    LISTING,
    LOCKED,
    NONE,
    NOUNS,
    ONLY,
    PLACING,
    ROOMS_AND_PLACES,
    THINGS,
    Amount,
    Count,
    Creature,
    Link,
    Part,
    Place,
    Term,
    joined,
)

_NOTHING = Term(Part.LINK, Link.STOP, False, None, (), 0, 0)
_POINTING = (Part.ARTICLE, Part.DEFINITE, Part.MINE, Part.PRONOUN)
_DANGLING = (Link.OFF, Link.BEHIND, Link.UNDER, Link.NEXT)
_TIMES = ("session", "sessions", "game", "years", "centuries", "days", "minutes", "night", "week")
_NEVER_DRAWN = (
    "game",
    "campaign",
    "dungeon",
    "roguelike",
    "session",
    "world",
    "setting",
    "project",
)
_SPARINGLY = ("sparsely", "lightly", "barely", "poorly", "scarcely", "thinly", "faintly")
_NEARLY = ("nearly", "almost", "mostly", "largely", "practically", "virtually")
_ADVERB = re.compile("[a-z]{4,}ly")
_PUTTING = (*PLACING, Link.IN, Link.GUARDING)
_NEEDING = (("needs",), ("requires",), ("takes",), ("needing",), ("requiring",))
_COUNTING = (Part.ARTICLE, Part.NUMBER)
_DOERS = (Part.PARTY, Part.CREATURE, Part.FEATURE)
_MACHINES = ("lift", "elevator", "teleporter", "teleport", "switch", "lever")
_DONE = ("bound", "held", "run", "stuck", "caught", "left", "led")
_HOSTILE = (
    *("zombie", "mutant", "mutated", "infected", "possessed", "robot"),
    *("evil", "mad", "insane", "crazed", "deranged", "murderous"),
)
_SAID_OF_IT = (Part.MOOD, Part.FLAVOUR, Part.SIZE, Part.FILLER)
_ABLE = ("able to", "can", "could", "may", "might")
_QUOTES = "\"'`\u201c\u2018"
_MOST_IN_A_NAME = 8


def settle_meanings(terms: list[Term], text: str) -> list[Term]:
    """The terms, each with the meaning that it has where it stands."""
    settled: list[Term] = []
    at = 0
    while at < len(terms):
        term, ahead = terms[at], [*terms[at + 1 : at + 1 + _MOST_IN_A_NAME], _NOTHING, _NOTHING]
        before, following, used = settled[-1] if settled else _NOTHING, ahead[0], 0
        if term.words == ("cave",) and re.match(
            r"(?i)-ins?\b| ins\b", text[term.end : term.end + 5]
        ):
            term, used = _as_typed([term, following], Part.KIND, None, text), 1
            term = term._replace(value=None, plural=following.words == ("ins",), name="cave-in")
        elif term.words in _NEEDING and following.part in _COUNTING and ahead[1].value == "key":
            # "A vault that needs two keys" lies behind two locks.
            settled += [term.taken_as(Part.LINK, Link.BEHIND), following]
            term, following, used = ahead[1].taken_as(Part.STUFF, "lock"), ahead[2], 2
        elif term.words == ("something",) and before.value is not Link.STOP and _lurks(ahead):
            term = term._replace(part=Part.CREATURE, value=Creature(), name="unknown horror")
            used = int(following.part in ADJECTIVES)
        elif term.words == ("giant",) and _is_an_animal(following):
            term, used = following._replace(start=term.start, name=f"giant {following.name}"), 1
        elif term.value == LOCKED and following.value is Link.IN and ahead[1].part in _POINTING:
            # What is "locked in the vault" is in the locked vault.
            settled += [following, ahead[1]]
            following, used = ahead[2], 2
        elif term.part is Part.MINE and term.words[0] in ("my", "our"):
            term, used = _after_my(term, before, ahead, text)
        elif term.words in (("called",), ("named",), ("titled",)) and (used := _name(ahead, text)):
            term = _as_typed(ahead[:used], Part.FLAVOUR, "title", text)
        else:
            term = (
                _by_part(term, before, ahead, text)
                or _as_filler(term, before, ahead, text)
                or _as_a_link(term, before, ahead)
                or _as_a_quantity(term, before, following)
                or _as_an_adjective(term, before, following, text)
                or _as_a_noun(term, before, ahead, text)
                or term
            )
        settled += _spelled_out(term, following)
        at += 1 + used
    return settled


def _spelled_out(term: Term, following: Term) -> list[Term]:
    """A term, or the several that it is short for."""
    if term.words == ("per",) and following.part is Part.ROOM:  # "in every room"
        return [term.taken_as(Part.LINK, Link.IN), term.taken_as(Part.AMOUNT, ONLY)]
    one_room = following.part in (Part.ROOM, Part.KIND) and not following.plural
    if term.part is Part.SPOT and term.words[0] in ("in", "at") and one_room:
        # "In the back room" is "in", "the" and "back".
        spot = term._replace(words=term.words[-1:])
        return [term.taken_as(Part.LINK, Link.IN), term.taken_as(Part.DEFINITE), spot]
    if term.value in _DANGLING and following.value in APART:
        return [term, term.taken_as(Part.PRONOUN)]  # "a chapel with a crypt below" it
    return [term]


def _as_typed(terms: list[Term], part: Part, value: str | None, text: str) -> Term:
    typed = " ".join(text[terms[0].start : terms[-1].end].split())
    return joined(terms, part, value or typed)._replace(name=typed)


def _name(ahead: list[Term], text: str) -> int:
    """How many terms make the name that starts here: up to its closing quote, or else a link."""
    start = ahead[0].start
    if (
        start
        and text[start - 1] in _QUOTES
        and (close := re.search("[\"`\u201d]|['\u2019]\\B", text[start:]))
    ):
        return sum(0 < term.end <= start + close.start() for term in ahead)
    for used, term in enumerate(ahead):
        glued = used > 0 and term.words and " " not in text[ahead[used - 1].end : term.start]
        ends = term.part in (Part.LINK, Part.BOUND) and term.value is not Link.OF
        idle = term.part in (*IDLE, Part.SPOT) and (
            len(term.words) > 1
            or ahead[used + 1].part is Part.LINK
            or ahead[used + 1].part in DETERMINERS
        )
        # An id is one word, whatever is in it: "crypts.old-den".
        joins = glued and text[term.end - term.words[0].isalnum() : term.end + 1][:1].isalnum()
        joins = joins and term.value is not Link.COMMA
        if (ends or (used and idle)) and not joins:
            return used
        if not text[term.start : term.end].isprintable():
            return used
    return 0


def _after_my(my: Term, before: Term, ahead: list[Term], text: str) -> tuple[Term, int]:
    """Tell "my arena" from "my rooms" and "my players". Also says how many more terms it took."""
    used = _name(ahead, text)
    if not used:
        return my, 0
    first, last = ahead[0], ahead[used - 1]
    parts = {term.part for term in ahead[:used]}
    if text[first.start - 1] not in _QUOTES:
        idle = last.part in (*IDLE, Part.FLOOR) and (
            before.part in IDLE or before.value is not Link.IN or last.words[-1] in _NEVER_DRAWN
        )
        if Part.PARTY in parts or idle or (before.words == ("for",) and last.part is not Part.ROOM):
            return my.taken_as(Part.FILLER), 0
        plural = last.plural and not any(term.value is Link.OF for term in ahead[:used])
        if plural or last.part is Part.STORE or (used == 1 and last.part is Part.ROOM):
            return my, 0
    # "My room 12" is the stored room of that id.
    skip = used == 2 and first.words == ("room",) and text[first.start - 1] not in _QUOTES
    named = _as_typed(ahead[skip:used], Part.DRAWN, None, text)
    return named._replace(value=named.value.lstrip("#"), start=my.start), used


def _by_part(term: Term, before: Term, ahead: list[Term], text: str) -> Term | None:
    """The rules for whole parts of speech. None if none of them applies."""
    following = ahead[0]
    match term.part:
        case Part.NUMBER | Part.SPOT if following.part in IDLE and following.words[-1] in _TIMES:
            return term.taken_as(Part.FILLER)  # "for two sessions", "our first game"
        case Part.AMOUNT if (
            following.part is Part.FLAVOUR
            and ahead[1].part is Part.LINK
            and term.words[0].endswith("ly")
        ):
            return term.taken_as(Part.FILLER)  # "mostly abandoned"
        case Part.AMOUNT if (
            term.value.factor == 1 and following.part is Part.FILLER and (ahead[1].value in APART)
        ):
            return term.taken_as(Part.FILLER)  # "some backtracking"
        case Part.NUMBER | Part.AMOUNT if following.part is Part.STORY and not (
            _is_a_noun(ahead[1]) or ahead[1].part in ADJECTIVES
        ):
            return term.taken_as(Part.STORY)  # "two factions" must not count something else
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
        case Part.STORY if before.value is Link.OF and following.part is Part.LINK:
            return term.taken_as(Part.FLAVOUR, "noun")  # "the hall of judgement"
        case Part.STORY if _is_a_noun(following) and _is_a_participle(term, before):
            return term.taken_as(Part.FLAVOUR)  # "a kidnapped mayor"
        case Part.AMOUNT if before.part is Part.CREATURE and _is_a_group(term, before, following):
            return term.taken_as(Part.AFTERWORD, term.value)  # "scarab swarms"
        case Part.LINK if term.name.isalpha() and _stands_alone(term, before, following):
            return term.taken_as(Part.STORY)  # "alarms, patrols, traps"
        case Part.KIND | Part.PROP | Part.ITEM if _is_a_verb(term, before, following):
            return term.taken_as(Part.STORY)  # "the party tracks the thieves"
        case Part.PROP if term.value == "person" and _makes_a_foe(before):
            foe = Creature(leader=not term.plural)
            return term.taken_as(Part.CREATURE, foe)  # "zombie villagers", "a mad surgeon"
        case Part.NUMBER if before.value is Link.OR and following.part is Part.LINK:
            return term.taken_as(Part.FILLER) if term.words == ("two",) else None  # "a lab or two"
        case Part.OUTSIDE | Part.KIND | Part.PROP if term.name.endswith("ing") and _is_doing(
            before
        ):
            return term.taken_as(Part.FILLER)  # "they're clearing bandits out"
        case Part.AFTERWORD if not _is_a_noun(before) and following.value is Link.OF:
            return term.taken_as(Part.AMOUNT, Amount(1.5, 3))  # "coven of hags"
        case Part.STORY | Part.FILLER | Part.BEYOND if _names_a_room(term, before, following):
            return term.taken_as(Part.FLAVOUR, "noun")  # "a robing room", "a teleporter lab"
        case Part.KIND | Part.STUFF if term.owner:
            return _as_a_name(term, text)  # "the blacksmith's daughter" asks for no smithy
        case Part.FLAVOUR if term.value == "noun" and (room := _room_for(term, before, following)):
            return term._replace(part=Part.KIND, value=room, plural=False)
        case Part.FLAVOUR if term.value == "noun" and (term.plural or term.owner):
            return term._replace(name=_typed(term, text).lower(), plural=False, owner=False)
        case _ if before.part is Part.CREATURE and _is_a_hold(term, before, following, text):
            return term.taken_as(Part.AFTERWORD, Amount(1))  # "an orc-held citadel"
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
    if done and _is_somewhere(before, following):
        return term.taken_as(Part.FILLER)  # "a prisoner chained in the cellar"
    if term.owner or _is_a_name(term, before, text):
        # An unknown owner may still be guessed at: "a zorb's lair".
        is_guessed = term.part is Part.UNKNOWN and not _is_a_name(term, before, text)
        return None if is_guessed else _as_a_name(term, text)  # "the Tomb of Zorg"
    return None


def _as_filler(term: Term, before: Term, ahead: list[Term], text: str) -> Term | None:
    """Words that ask for nothing where they stand, or for what no floor can show."""
    following = ahead[0]
    match " ".join(term.words):
        case "well" if _has_an_apostrophe(term, text) or _is_adverb(before, ahead):
            pass  # "we'll", "a well hidden lab"
        case "keep" if not _keeps_something(before, following) and (
            following.part in _POINTING
            or before.part is Part.PRONOUN
            or not (_describes(before) or _is_a_noun(before))
        ):
            pass  # "keep it small"
        case "usual" | "normal" | "the usual" if before.part is Part.AMOUNT:
            pass  # "twice the usual monsters"
        case "living" if following.part in (Part.LINK, Part.SPOT):
            pass
        case "finish" if before.name in (*_ABLE, "to"):
            pass
        case "stored" | "saved" | "drawn" if following.part is Part.LINK:
            pass  # "gold stored in a vault"
        case "only" if following.part is Part.DEFINITE and before.value in (*LISTING, Link.WITH):
            pass  # "no guards, only the boss"
        case "only" if following.part is Part.SPOT:
            pass  # "a boss only on the last floor"
        case "to" if before.part is Part.NO or (
            following.part in (*IDLE, Part.UNKNOWN) and not _is_a_name(following, term, text)
        ):
            pass  # "to explore"
        case "only" if following.value is Link.IN or following.part is Part.DEFINITE:
            return term.taken_as(Part.STORY)  # "traps only in the halls" keeps none out
        case "needs" | "requires" if ahead[1].value == "key":
            return term.taken_as(Part.STORY)
        case "out" | "up" | "down" if before.value is Link.IS and following.value in APART:
            return term.taken_as(Part.STORY)  # "the dragon is out"
        case "you" | "us" if before.value in PLACING:
            return term.taken_as(Part.STORY)  # "doors that lock behind you"
        case "skip" | "avoid" | "ignore" if before.name in _ABLE:
            return term.taken_as(Part.STORY)  # "players can skip the boss" wants a boss
        case _:
            return None
    return term.taken_as(Part.FILLER)


def _as_a_link(term: Term, before: Term, ahead: list[Term]) -> Term | None:
    following = ahead[0]
    match " ".join(term.words):
        case "keep" if _keeps_something(before, following):
            link = Link.WITH
        case "over" if following.part is not Part.NUMBER:
            link = Link.WITH  # "a bridge over a chasm"
        case "up to" if following.part in _POINTING:
            link = Link.TO  # "a ladder up to the hall"
        case "just" if before.value is Link.COMMA:
            link = Link.BUT  # "no monsters, just traps"
        case "guard" | "guards" if following.part in _POINTING and not _describes(before):
            link = Link.GUARDING  # "orcs guard the exit"
        case "around" | "round" | "all round" | "all around" if (
            _is_a_noun(before) and following.part in _POINTING
        ):
            link = Link.OFF  # "cells around a hall"
        case "by" if before.part in NOUNS and following.part is Part.DEFINITE:
            link = Link.NEXT  # "a shop by the entrance"
        case "connected by" | "linked by" | "joined by" if _is_a_way_next(ahead):
            link = Link.COMMA  # "rooms joined by corridors", as all are
        case _:
            return None
    return term.taken_as(Part.LINK, link)


def _as_a_quantity(term: Term, before: Term, following: Term) -> Term | None:
    of_stuff = following.part is Part.STUFF
    of_something = _is_a_noun(following) or following.part in ADJECTIVES
    match " ".join(term.words):
        case "another" if following.part is Part.LINK and following.value not in APART:
            return term.taken_as(Part.NUMBER, Count(1, 1))  # "another has a rat"
        case "half the" | "half of the" | "little" | "light" if of_stuff:
            return term.taken_as(Part.AMOUNT, Amount(0.5))  # "half the loot", "light combat"
        case "heavy" | "high" if of_stuff and not _describes(before):
            return term.taken_as(Part.AMOUNT, Amount(2, 3))  # "heavy combat"
        case "a single" if following.name == "room":
            return term.taken_as(Part.NUMBER, Count(1, 1))
        case "other" if of_something:
            return term.taken_as(Part.AMOUNT, Amount(1.5))  # "three other rooms"
        case "both" if following.plural and following.part is not Part.PRONOUN:
            return term.taken_as(Part.DEFINITE)
        case "each" if of_something:
            return term.taken_as(Part.AMOUNT, ONLY)
        case "light" if before.part is Part.STUFF and not before.plural:
            return term.taken_as(Part.AFTERWORD, Amount(0.5))  # "combat-light"
        case "only" if before.plural and following.part is Part.LINK:
            return term.taken_as(Part.AFTERWORD, ONLY)  # "goblins only"
        case "off" if before.part is Part.STUFF and following.part is Part.LINK:
            return term.taken_as(Part.AFTERWORD, NONE)  # "traps off"
        case "off" if before.value is Link.COLON or before.words == ("turn",):
            return term.taken_as(Part.NO)  # "traps: off"
        case "under" if following.part in (Part.NUMBER, Part.SIDES):
            return term.taken_as(Part.BOUND, "under")
    return None


def _as_an_adjective(term: Term, before: Term, following: Term, text: str) -> Term | None:
    match " ".join(term.words):
        case "heavy" | "packed" if not _is_a_noun(before):
            return term.taken_as(Part.FLAVOUR)  # "a heavy door"
        case "guarded" | "defended":
            return term.taken_as(Part.MOOD, {"monster": 1.5})
        case "rest" if following.part is Part.FLOOR:
            return term.taken_as(Part.MOOD, {"monster": 0, "trap": 0})
        case "built" | "worked" | "constructed" if following.part is Part.ROOM:
            return term.taken_as(Part.TRAIT, ("shape", "rectangle"))  # "caves and built rooms"
        case "space" if _is_a_noun(following):
            return term._replace(part=Part.FLAVOUR, value="genre", theme="facility")
        case "cave" | "cavern" if following.part is Part.KIND or _is_indoor(following):
            return term._replace(part=Part.TRAIT, value=("shape", "cave"), theme=None)
    return None


def _as_a_noun(term: Term, before: Term, ahead: list[Term], text: str) -> Term | None:
    following, creature = ahead[0], before.part is Part.CREATURE
    named = before.part in (Part.ARTICLE, Part.FLAVOUR)
    match " ".join(term.words):
        case "one" if before.part in ADJECTIVES and not _is_a_noun_next(ahead):
            return term.taken_as(Part.PRONOUN)  # "the last one"
        case "that" if before.value in _DANGLING:
            return term.taken_as(Part.PRONOUN)  # "and behind that a crypt"
        case "its" if _has_an_apostrophe(term, text):
            return term.taken_as(Part.PRONOUN)
        case "grate" | "bars" if before.value == LOCKED:
            return term.taken_as(Part.STUFF, "door")
        case "safe" if before.part is Part.ARTICLE and following.part is Part.LINK:
            return term.taken_as(Part.PROP)
        case "staff" | "crew" if following.value is Link.IS and following.words == ("are",):
            return term._replace(part=Part.CREATURE, value=Creature(), plural=True, theme=None)
        case "crew" if (creature or before.part is Part.FLAVOUR) and following.part is Part.LINK:
            return term._replace(part=Part.CREATURE, value=Creature(), plural=True, name="crewman")
        case "people" | "folk" | "men" if creature or before.value == "noun":
            return term._replace(part=Part.CREATURE, value=Creature(), plural=True, theme=None)
        case "pillars" | "columns" if before.part is Part.NUMBER:
            return term._replace(part=Part.PROP, value=None, plural=True, name=term.name[:-1])
        case "module" | "modules" if term.plural or before.part in (Part.KIND, Part.FLAVOUR):
            return term.taken_as(Part.ROOM)  # "a dome with five modules"
        case "stairs" if before.part is Part.DEFINITE or following.value in PLACING:
            if following.value is not Link.TO:
                return term._replace(part=Part.ROLE, value="exit", plural=False)
        case "gate" if before.part is Part.DEFINITE and not _is_a_noun(following):
            if following.value not in (Link.IS, Link.TO):
                return term.taken_as(Part.ROLE, "entrance")  # "kennels by the gate"
        case "hole" if creature:
            return term._replace(part=Part.PLACE, value=Place(weak=True, also="room"), theme="cave")
        case "gold" | "coins" if not _is_a_noun(following):
            return term.taken_as(Part.STUFF, "treasure")
        case "space" if before.value is Link.IN:
            return term._replace(part=Part.OUTSIDE, theme="facility")
        case "hold" | "holds" if before.part in (*_COUNTING, Part.DEFINITE) or before.owner:
            if following.part is Part.LINK:
                many = term.words == ("holds",)
                return term._replace(part=Part.KIND, value="cargo hold", plural=many, name="hold")
        case "hold" if named or (creature and not before.plural):  # "a dwarven hold"
            return term._replace(part=Part.PLACE, value=Place(weak=True), theme="stronghold")
        case "tunnels" if (
            creature
            or before.part in (Part.FLAVOUR, Part.AFTERWORD)
            or following.value is Link.UNDER
        ):
            tunnels = term.taken_as(Part.PLACE, Place(weak=True, also="tunnel"))
            return tunnels._replace(theme="cave" if creature else None)
        case "spawn" if creature or (before.part is Part.NUMBER and not _is_a_noun(following)):
            return term._replace(part=Part.CREATURE, value=Creature(), plural=True)
        case "giant" if named and following.part is Part.LINK:
            return term._replace(part=Part.CREATURE, value=Creature(leader=True), theme="cave")
        case "giants" if term.owner:
            return term._replace(value=Creature(leader=True), name="giant")
    return None


def _typed(term: Term, text: str) -> str:
    return text[term.start : term.end]


def _has_an_apostrophe(term: Term, text: str) -> bool:
    return any(mark in _typed(term, text) for mark in "'\u2019")


def _is_a_noun(term: Term) -> bool:
    return term.part in NOUNS or term.part is Part.UNKNOWN


def _is_a_noun_next(ahead: list[Term]) -> bool:
    return _is_a_noun(next((term for term in ahead if term.part not in ADJECTIVES), _NOTHING))


def _describes(term: Term) -> bool:
    return term.part in DETERMINERS or term.part in ADJECTIVES


def _is_a_name(term: Term, before: Term, text: str) -> bool:
    """Whether an unknown word has a capital that the start of a sentence does not explain."""
    letters = _typed(term, text).replace("'", "").replace("\u2019", "")
    capital = letters[:1].isupper() and letters[1:2].islower() and letters.isalpha()
    strange = term.part is Part.UNKNOWN or (term.part is Part.STORY and before.value is Link.OF)
    return strange and capital and (before.value is not Link.STOP or term.owner)


def _as_a_name(term: Term, text: str) -> Term:
    return term._replace(part=Part.FLAVOUR, value="name", name=_typed(term, text), owner=False)


def _dwellers_follow(ahead: list[Term]) -> bool:
    noun = next((term for term in ahead if term.part in NOUNS or term.part is Part.LINK), _NOTHING)
    return ahead[0].words == ("by",) and noun.part is Part.CREATURE


def _is_somewhere(before: Term, following: Term) -> bool:
    return following.value is Link.IN and (before.part in THINGS or before.part is Part.AFTERWORD)


def _lurks(ahead: list[Term]) -> bool:
    """Whether "something" is a monster: "something in the vents", "something nasty in the lab"."""
    told = (term for term in ahead if term.part not in _SAID_OF_IT and term.value is not Link.IS)
    where, what = next(told), next(told)
    return where.value in _PUTTING and what.part is Part.DEFINITE


def _is_a_verb(term: Term, before: Term, following: Term) -> bool:
    one_doer = before.part in _DOERS and not (before.plural or before.owner)
    return term.plural and one_doer and following.part in (Part.ARTICLE, Part.DEFINITE)


def _names_a_room(term: Term, before: Term, following: Term) -> bool:
    a_modifier = before.part is Part.CREATURE and not before.plural and term.part is Part.STORY
    if not (before.part is Part.LINK or _describes(before) or a_modifier) or term.words[1:]:
        return False
    if term.part is Part.BEYOND:
        return term.name in _MACHINES and following.part in ROOMS_AND_PLACES
    if term.part is Part.STORY:
        a_verb = bool(re.search("[^s]s$", term.name)) and before.part is Part.CREATURE
        a_verb |= following.plural and not _describes(before)
        return following.part in ROOMS_AND_PLACES and not a_verb
    a_use = term.name.endswith("ing") and before.value is not Link.IS
    return a_use and following.name in ("room", "chamber") and not following.plural


def _is_a_hold(term: Term, creature: Term, following: Term, text: str) -> bool:
    done = term.name.endswith("ed") or term.name in _DONE
    idle = term.part in (*IDLE, Part.UNKNOWN) or term.name == "haunted"
    hyphened = text[creature.end : term.start] == "-"
    return done and idle and hyphened and following.part is not Part.LINK


def _makes_a_foe(term: Term) -> bool:
    undead = term.theme == "crypt" and term.part in (Part.CREATURE, Part.FLAVOUR)
    return not (term.owner or term.plural) and (undead or term.name in _HOSTILE)


def _is_an_animal(term: Term) -> bool:
    """Whether "giant" before it makes one name, as in "a giant bee hive"."""
    return term.part is Part.CREATURE and term.value == Creature() and not term.theme


def _is_doing(before: Term) -> bool:
    return before.words[-1:] in (("theyre",), ("were",), ("are",), ("im",), ("be",))


def _room_for(term: Term, before: Term, following: Term) -> str | None:
    """The room that a word in a list is short for: "bridge, engines, cargo"."""
    if before.value not in (*LISTING, Link.COLON) or following.part not in (Part.LINK, Part.SPOT):
        return None
    rooms = ((term.name, noun) for noun in ("room", "bay"))
    meanings = ((" ".join(words), ENGLISH.get(words)) for words in rooms)
    return next(
        (name for name, meaning in meanings if meaning and meaning.theme == "facility"), None
    )


def _is_a_group(term: Term, creature: Term, following: Term) -> bool:
    return not creature.plural and term.name.endswith("s") and following.part is Part.LINK


def _stands_alone(link: Term, before: Term, following: Term) -> bool:
    """Whether a word that should relate two things has nothing on either side."""
    relates = link.value in (Link.IN, Link.WITH, Link.GUARDING, Link.BETWEEN, Link.TO)
    return (
        relates and link.name.endswith("s") and before.value in APART and following.value in APART
    )


def _keeps_something(before: Term, following: Term) -> bool:
    """Whether "keep" is the verb of "goblins keep wolves"."""
    keepers = before.part is Part.CREATURE and before.plural and not before.owner
    return keepers and following.part not in (Part.LINK, Part.FIELD)


def _is_a_participle(term: Term, before: Term) -> bool:
    """Whether a verb describes the noun after it, and is not done to it."""
    starts = before.part is Part.LINK and before.value not in (Link.IS, Link.AND)
    described = before.part in DETERMINERS or before.part in ADJECTIVES
    return (starts or described) and term.words[-1].endswith(("ed", "ing"))


def _is_a_way_next(ahead: list[Term]) -> bool:
    """Whether the next noun is a corridor or a door."""
    noun = next((term for term in ahead if term.part in NOUNS), _NOTHING)
    return noun.value in ("passage", "door", "route")


def _is_indoor(term: Term) -> bool:
    return term.part is Part.PLACE and term.value.also == "indoor"


def _is_adverb(before: Term, ahead: list[Term]) -> bool:
    """Whether "well" only stresses the next word: "a well hidden lab", not "a well, hidden"."""
    if ahead[0].part not in (*ADJECTIVES, Part.UNKNOWN, Part.STORY):
        return False
    if not ahead[0].words[0].endswith(("ed", "en", "built", "kept", "known", "worn")):
        return False
    # In "a well hidden behind a door" no other noun comes.
    ends = ahead[1].part is Part.LINK and ahead[1].value is not Link.COMMA
    return not (ends and before.part in DETERMINERS)
