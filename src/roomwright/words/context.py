"""Words whose meaning hangs on their neighbours: "a keep" and "keep it small", "my arena"."""

import re

from roomwright.words.terms import (
    ADJECTIVES,
    APART,
    DETERMINERS,
    NOUNS,
    ONLY,
    Amount,
    Count,
    Creature,
    Link,
    Part,
    Place,
    Term,
)

_NOTHING = Term(Part.LINK, Link.STOP, False, None, (), 0, 0)
_POINTING = (Part.ARTICLE, Part.DEFINITE, Part.MINE, Part.PRONOUN)
_DANGLING = (Link.OFF, Link.BEHIND, Link.UNDER, Link.NEXT)
_IDLE_PLURALS = (
    "session",
    "sessions",
    "factions",
    "years",
    "centuries",
    "days",
    "minutes",
    "night",
)
_NO_ROOMS = ("game", "campaign", "dungeon", "roguelike", "session", "world", "setting", "project")
_SPARINGLY = ("sparsely", "lightly", "barely", "poorly", "scarcely", "thinly", "faintly")
_BEFORE_TUNNELS = (Part.CREATURE, Part.FLAVOUR, Part.AFTERWORD)
_QUOTES = "\"'`\u201c\u2018"
_MOST_IN_A_NAME = 8


def settle_meanings(terms: list[Term], text: str) -> list[Term]:
    """The terms, each with the meaning that it has where it stands."""
    settled: list[Term] = []
    at = 0
    while at < len(terms):
        term, ahead = terms[at], [*terms[at + 1 : at + 1 + _MOST_IN_A_NAME], _NOTHING, _NOTHING]
        before = settled[-1] if settled else _NOTHING
        if term.words == ("cave",) and re.match(r"(?i)-ins?\b", text[term.end : term.end + 5]):
            many = ahead[0].words == ("ins",)
            term = _joined([term, ahead[0]], Part.KIND, None, text)
            term, at = term._replace(value=None, plural=many, name="cave-in"), at + 1
        elif term.words == ("per",) and ahead[0].part is Part.ROOM:
            settled.append(term.taken_as(Part.LINK, Link.IN))
            term = term.taken_as(Part.AMOUNT, ONLY)
        elif term.part is Part.MINE and term.words[0] in ("my", "our"):
            term, used = _after_my(term, before, ahead, text)
            at += used
        elif term.words in (("called",), ("named",), ("titled",)) and (used := _name(ahead, text)):
            term = _joined(ahead[:used], Part.FLAVOUR, "title", text)
            at += used
        else:
            term = _settled(term, before, ahead, text)
        if (
            term.part is Part.SPOT
            and term.words[0] in ("in", "at")
            and ahead[0].part in (Part.ROOM, Part.KIND)
            and not ahead[0].plural
        ):
            # "In the back room" is "in" and then "the back room".
            settled += [term.taken_as(Part.LINK, Link.IN), term.taken_as(Part.DEFINITE)]
            term = term._replace(words=term.words[-1:])
        settled.append(term)
        if (
            term.part is Part.LINK
            and term.value in _DANGLING
            and ahead[0].part is Part.LINK
            and ahead[0].value in APART
        ):
            # "A chapel with a crypt below" leaves out its "it".
            settled.append(term.taken_as(Part.PRONOUN))
        at += 1
    return settled


def _joined(terms: list[Term], part: Part, value: str | None, text: str) -> Term:
    start, end = terms[0].start, terms[-1].end
    words = tuple(word for term in terms for word in term.words)
    typed = " ".join(text[start:end].split())
    return Term(part, value or typed, False, None, words, start, end, typed)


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
        idle = term.part in (Part.FILLER, Part.SPOT) and (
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
        idle = last.part in (Part.FILLER, Part.FLOOR) and (
            before.part is Part.FILLER or before.value is not Link.IN or last.words[-1] in _NO_ROOMS
        )
        if Part.PARTY in parts or idle or (before.words == ("for",) and last.part is not Part.ROOM):
            return my.taken_as(Part.FILLER), 0
        plural = last.plural and not any(term.value is Link.OF for term in ahead[:used])
        if plural or last.part is Part.STORE or (used == 1 and last.part is Part.ROOM):
            return my, 0
    # "My room 12" is the stored room of that id.
    skip = used == 2 and first.words == ("room",) and text[first.start - 1] not in _QUOTES
    named = _joined(ahead[skip:used], Part.DRAWN, None, text)
    return named._replace(value=named.value.lstrip("#"), start=my.start), used


def _settled(term: Term, before: Term, ahead: list[Term], text: str) -> Term:
    following = ahead[0]
    noun_before = before.part in NOUNS or before.part is Part.UNKNOWN
    noun_next = following.part in NOUNS or following.part is Part.UNKNOWN
    described = before.part in DETERMINERS or before.part in ADJECTIVES
    if term.part is Part.NUMBER and following.words and following.words[-1] in _IDLE_PLURALS:
        return term.taken_as(Part.FILLER)  # "for two sessions"
    if (
        term.part is Part.MOOD
        and " ".join(before.words) in _SPARINGLY
        and "depth" not in term.value
    ):
        return term.taken_as(Part.MOOD, {k: min(v, 0.5) or 0.5 for k, v in term.value.items()})
    adverb = term.part is Part.UNKNOWN and re.fullmatch("[a-z]{4,}ly", term.words[0])
    if following.part in ADJECTIVES and (adverb or " ".join(term.words) in _SPARINGLY):
        return (
            term.taken_as(Part.FILLER)
            if term.part is Part.UNKNOWN or following.part is Part.MOOD
            else term
        )
    apostrophe = any(mark in text[term.start : term.end] for mark in "'\u2019")
    match " ".join(term.words):
        case "one" if before.part in ADJECTIVES and following.part is Part.LINK:
            return term.taken_as(Part.PRONOUN)
        case "another" if following.part is Part.LINK and following.value not in APART:
            return term.taken_as(Part.NUMBER, Count(1, 1))
        case "away" | "gone" | "out" if before.value is Link.IS and following.value in APART:
            return term.taken_as(Part.UNKNOWN)  # "the dragon is away" is more than filler
        case "its" if apostrophe:
            return term.taken_as(Part.PRONOUN)
        case "well" if apostrophe or _is_adverb(before, ahead):
            return term.taken_as(Part.FILLER)
        case "keep" if (
            before.part is Part.CREATURE
            and before.plural
            and not before.owner
            and following.part not in (Part.LINK, Part.FIELD)
        ):
            return term.taken_as(Part.LINK, Link.WITH)
        case "half the" | "half of the" if following.part is Part.STUFF:
            return term.taken_as(Part.AMOUNT, Amount(0.5))
        case "usual" | "normal" | "the usual" if before.part is Part.AMOUNT:
            return term.taken_as(Part.FILLER)  # "twice the usual monsters"
        case "keep" if following.part in _POINTING or not (described or noun_before):
            return term.taken_as(Part.FILLER)
        case "little" | "light" if following.part is Part.STUFF:
            return term.taken_as(Part.AMOUNT, Amount(0.5))
        case "heavy" | "high" if following.part is Part.STUFF and not described:
            return term.taken_as(Part.AMOUNT, Amount(2, 3))
        case "heavy" | "packed" if not noun_before:
            return term.taken_as(Part.FLAVOUR)
        case "light" if before.part is Part.STUFF and not before.plural:
            return term.taken_as(Part.AFTERWORD, Amount(0.5))
        case "only" if before.plural and following.part is Part.LINK:
            return term.taken_as(Part.AFTERWORD, term.value)
        case "stored" | "saved" | "drawn" if following.part is Part.LINK:
            return term.taken_as(Part.FILLER)
        case "only" if following.part is Part.DEFINITE:
            return term.taken_as(Part.FILLER)
        case "grate" | "bars" if before.value == ("locked", True):
            return term.taken_as(Part.STUFF, "door")
        case "hold" if before.part in (Part.FLAVOUR, Part.ARTICLE) or (
            before.part is Part.CREATURE and not before.plural
        ):
            return term._replace(part=Part.PLACE, value=Place(weak=True), theme="stronghold")
        case "spawn" if before.part is Part.CREATURE or (
            before.part is Part.NUMBER and not noun_next
        ):
            return term._replace(part=Part.CREATURE, value=Creature(), plural=True)
        case "second" | "third" if _is_a_floor(before, following, text):
            return term.taken_as(Part.SPOT, 2 if term.words == ("second",) else 3)
        case "just" if before.value is Link.COMMA:
            return term.taken_as(Part.LINK, Link.BUT)
        case "other" if noun_next or following.part in ADJECTIVES:
            return term.taken_as(Part.AMOUNT, Amount(1.5))
        case "each" if noun_next or following.part in ADJECTIVES:
            return term.taken_as(Part.AMOUNT, ONLY)
        case "giant" if following.part is Part.LINK and before.part in (Part.ARTICLE, Part.FLAVOUR):
            return term._replace(part=Part.CREATURE, value=Creature(leader=True), theme="cave")
        case "giants" if term.owner:
            return term._replace(value=Creature(leader=True), name="giant")
        case "guard" | "guards" if following.part in _POINTING and not described:
            return term.taken_as(Part.LINK, Link.GUARDING)
        case "guarded" | "defended":
            return term.taken_as(Part.MOOD, {"monster": 1.5})
        case "under" if following.part in (Part.NUMBER, Part.SIDES):
            return term.taken_as(Part.BOUND, "under")
        case "over" if following.part is not Part.NUMBER:
            return term.taken_as(Part.LINK, Link.WITH)
        case "around" if noun_before and following.part in _POINTING:
            return term.taken_as(Part.LINK, Link.OFF)
        case "by" if before.part in NOUNS and following.part is Part.DEFINITE:
            return term.taken_as(Part.LINK, Link.NEXT)
        case "to" if following.part in (Part.FILLER, Part.UNKNOWN) or before.part is Part.NO:
            return term.taken_as(Part.FILLER)
        case "off" if before.part is Part.STUFF and following.part is Part.LINK:
            return term.taken_as(Part.AFTERWORD, Amount(0))
        case "off" if before.value is Link.COLON or before.words == ("turn",):
            return term.taken_as(Part.NO)
        case "space" if noun_next:
            return term._replace(part=Part.FLAVOUR, value="genre", theme="facility")
        case "space" if before.value is Link.IN:
            return term._replace(part=Part.OUTSIDE, theme="facility")
        case "gold" | "coins" if not noun_next:
            return term.taken_as(Part.STUFF, "treasure")
        case "tunnels" if before.part in _BEFORE_TUNNELS and (before.owner or not before.plural):
            return term._replace(part=Part.PLACE, value=Place(weak=True, also="tunnel"), theme=None)
        case "cave" | "cavern" if following.part is Part.KIND or _is_indoor(following):
            return term._replace(part=Part.TRAIT, value=("shape", "cave"), theme=None)
    if term.part is Part.FLAVOUR and term.value == "noun" and (term.plural or term.owner):
        return term._replace(name=text[term.start : term.end].lower(), plural=False, owner=False)
    typed = text[term.start : term.end]
    # A capital within a sentence makes a name: "the Tomb of Zorg".
    if term.part is Part.UNKNOWN and typed[:1].isupper() and typed[1:2].islower():
        inside = before.value is not Link.STOP or term.owner
        if inside and typed.replace("'", "").replace("\u2019", "").isalpha():
            return term._replace(part=Part.FLAVOUR, value="name", name=typed, owner=False)
    return term


def _is_a_floor(before: Term, following: Term, text: str) -> bool:
    """Whether an ordinal stands for a floor: "rats on the first level and ghouls on the second"."""
    alone = before.part is Part.DEFINITE and following.part is Part.LINK
    return alone and bool(re.search(r"(?i)first (level|floor)", text[: before.start]))


def _is_indoor(term: Term) -> bool:
    return term.part is Part.PLACE and term.value.also == "indoor"


def _is_adverb(before: Term, ahead: list[Term]) -> bool:
    """Whether "well" only stresses the next word: "a well hidden lab", not "a well, hidden"."""
    if ahead[0].part not in (*ADJECTIVES, Part.UNKNOWN):
        return False
    if not ahead[0].words[0].endswith(("ed", "en", "built", "kept", "known", "worn")):
        return False
    # In "a well hidden behind a door" no other noun comes.
    ends = ahead[1].part is Part.LINK and ahead[1].value is not Link.COMMA
    return not (ends and before.part in DETERMINERS)
