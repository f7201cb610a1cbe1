"""The apostrophes and commas that people leave out, as they do on a phone."""

import re

from roomwright.words.context.neighbours import NOTHING
from roomwright.words.lexicon import ENGLISH
from roomwright.words.phrases import ROOMY, UNDERGROUND
from roomwright.words.terms import (
    ADJECTIVES,
    NOUNS,
    ROOMS_AND_PLACES,
    THINGS,
    Link,
    Part,
    Term,
    implied_link,
)

_HOME = re.compile("([a-z]+)(hive|hill|nest|hole|den|cave)")
_ARTICLES = (Part.ARTICLE, Part.DEFINITE)
_VERBS = ("nest", "roost", "camp")
_FILLING = ("with", "by")
_MODIFYING = (*ADJECTIVES, *THINGS, Part.OUTSIDE, Part.FEATURE)
_STARTING = (*THINGS, Part.STUFF, Part.FLAVOUR)


def punctuated(terms: list[Term], text: str) -> list[Term]:
    """The terms, as if "kings barrow ghouls everywhere" were "king's barrow, ghouls everywhere"."""
    has_apostrophes = "'" in text or "\u2019" in text
    has_commas = any(mark in text for mark in ",;:.")
    are_keywords = not has_commas and len(terms) > 3 and not any(t.part in _ARTICLES for t in terms)
    done: list[Term] = []
    terms = [half for term in terms for half in _spaced(term)]
    for term, following in zip(terms, [*terms[1:], NOTHING], strict=False):
        if not has_apostrophes and _is_an_owner(term, following, done[-1] if done else NOTHING):
            term = term._replace(plural=False, owner=True)
        is_next = are_keywords and done and _is_the_next_keyword(done, term, following)
        is_next = is_next or (done and term.value == done[-1].value == "colour")
        if is_next or (not has_commas and done and _starts_another_phrase(done, term)):
            at = done[-1].end
            done.append(implied_link(Link.COMMA, ",", at))
        done.append(term)
    return done


def _spaced(term: Term) -> list[Term]:
    """Make "bee hive" of "beehive", where the word is not known whole."""
    home = _HOME.fullmatch(term.name) if term.part is Part.UNKNOWN else None
    if not home or ENGLISH.get((home[1],), NOTHING).part is not Part.CREATURE:
        return [term]
    spans = ((home[n], term.start + home.start(n), term.start + home.end(n)) for n in (1, 2))
    return [Term(*ENGLISH[word,], (word,), start, end, word) for word, start, end in spans]


def _is_an_owner(term: Term, following: Term, before: Term) -> bool:
    """Those who come one to a place own it. "Goblins cave" has many."""
    is_a_leader = term.part is Part.CREATURE and term.value.leader and not term.value.social
    is_somebody = is_a_leader or (term.value == "person" and not following.plural)
    is_owned = following.part in ROOMS_AND_PLACES or following.value == "person"
    is_counted = before.part in (Part.NUMBER, Part.AMOUNT)
    is_a_list = following.plural and following.words != ("quarters",)
    is_regular = term.plural and term.words[-1] == f"{term.name.split()[-1]}s"
    return is_regular and is_somebody and is_owned and not (is_counted or is_a_list)


def _is_the_next_keyword(done: list[Term], term: Term, following: Term) -> bool:
    """Whether it starts another wish of "mine kobolds 10 rooms storeroom lots of traps"."""
    last, before = done[-1], done[-2] if done[1:] else NOTHING
    if last.owner or (before.plural and last.name == "keep") or term.name in _VERBS:
        return False
    if last.part is Part.SIZE:  # In "sewer small rats" it is the sewer that is.
        return before.part is Part.PLACE and term.part is Part.CREATURE
    if term.part is Part.NUMBER:
        return last.part in NOUNS and following.part in (*NOUNS, *ADJECTIVES)
    if term.part is Part.AMOUNT:
        return last.part in NOUNS and term.words[0] != "full" and term.words[-1] not in _FILLING
    if term.part is Part.SPOT and isinstance(term.value, int):
        return last.value == "genre" or last.part in (Part.PLACE, Part.KIND, Part.CREATURE)
    if last.part is Part.PLACE and all(each.part in _MODIFYING for each in done[:-1]):
        is_a_wish = term.part in (Part.TRAIT, Part.FEATURE, *THINGS) or term.name == "giant"
        return is_a_wish or (_is_a_room(term) and term.name not in UNDERGROUND)
    if term.part is Part.MOOD:
        return last.part in (*NOUNS, Part.TRAIT) and following.part not in NOUNS
    ends_a_name = _is_a_room(last) or last.part is Part.ROOM or last.value in ("entrance", "exit")
    if last.value in ("entrance", "exit") and term.part is not Part.CREATURE:
        return False
    if ends_a_name and (_is_a_room(term) or term.part in (Part.CREATURE, Part.FLAVOUR)):
        return term.name not in ROOMY
    is_many = last.plural and last.part in NOUNS
    if term.part is Part.PLACE:  # "Thieves guild" is one place, unless another has been named.
        return is_many and any(each.part is Part.PLACE for each in done)
    is_a_boss = last.value == "boss" and before.part is Part.CREATURE
    return term.part in (Part.KIND, *THINGS) and (is_many or is_a_boss)


def _is_a_room(term: Term) -> bool:
    return term.part is Part.KIND or (term.part is Part.PLACE and term.value.also == "indoor")


def _starts_another_phrase(done: list[Term], term: Term) -> bool:
    """Whether it follows a place that is whole by itself: "sunken abbey", but not "a cave"."""
    place, modifiers = done[-1], 0
    if place.part not in (Part.PLACE, Part.KIND) or place.owner or term.part not in _STARTING:
        return False
    if place.name == "keep" or (term.part is Part.FLAVOUR and term.words[1:]):
        return False  # "Orcs keep slaves", "a fort under siege".
    while done[: -1 - modifiers] and done[-2 - modifiers].part in _MODIFYING:
        modifiers += 1
    before = done[-2 - modifiers] if done[: -1 - modifiers] else NOTHING
    is_named = modifiers > 0 and before.part not in (Part.ARTICLE, Part.DEFINITE, Part.NUMBER)
    is_named &= modifiers != 1 or done[-2].name != "giant"  # "giant sewer rats"
    return (is_named or place.plural or term.owner) and term.value not in ("passage", "door")
