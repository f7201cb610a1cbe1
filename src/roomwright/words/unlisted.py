"""Things that no list has, known by where they stand: "the jade seal is in the chapel"."""

from itertools import takewhile

from roomwright.words.context.neighbours import NOTHING
from roomwright.words.spelling import looks_like_a_doer
from roomwright.words.terms import (
    APART,
    IDLE,
    LISTING,
    POINTERS,
    RANKS,
    ROOMS_AND_PLACES,
    Link,
    Part,
    Term,
    joined,
    spelled,
)

_LONGEST_NAME, _LOOKED_AHEAD = 3, 12
_NAMELESS = (Part.FLAVOUR, Part.UNKNOWN, *IDLE)
_HOMES = (*ROOMS_AND_PLACES, Part.PROP, Part.ROLE)


def with_unlisted_things(terms: list[Term], text: str) -> list[Term]:
    """The terms, with each run of words that must name a thing made one."""
    told: list[Term] = []
    at = 0
    while at < len(terms):
        link, pointer = [NOTHING, NOTHING, *told[-2:]][-2:]
        ahead = terms[at : at + _LOOKED_AHEAD] if " ".join(pointer.words) in POINTERS else []
        name = list(takewhile(lambda term: term.part in _NAMELESS, ahead))
        if name and (part := _part(link, pointer, name, ahead[len(name) :])):
            typed = spelled(name, text)
            is_somebody = part is Part.ITEM and looks_like_a_doer(name[-1].words[-1])
            thing = joined(name, *((Part.PROP, "person") if is_somebody else (part,)))
            told.append(thing._replace(name=typed, words=(typed,)))
            at += len(name)
            continue
        told.append(terms[at])
        at += 1
    return told


def _part(link: Term, pointer: Term, name: list[Term], rest: list[Term]) -> Part | None:
    if len(name) > _LONGEST_NAME:
        return None
    last = name[-1]
    if last.value not in (None, "noun") or last.name in RANKS or last.words[1:]:
        return None
    if link.value in APART and _is_put_somewhere(rest):
        return Part.ITEM if pointer.part is Part.DEFINITE else Part.PROP
    is_listed = link.value in LISTING or link.words == ("with",)
    is_listed &= last.value == "noun"
    is_listed &= pointer.part is Part.ARTICLE and all(term.value in APART for term in rest[:1])
    return Part.PROP if is_listed and all(term.part is Part.FLAVOUR for term in name) else None


def _is_put_somewhere(rest: list[Term]) -> bool:
    """Whether they are "is in the chapel", or "is locked in the attic"."""
    links = list(takewhile(lambda term: term.part in (Part.LINK, Part.TRAIT, Part.FILLER), rest))
    if not links or links[0].value is not Link.IS or links[-1].value is not Link.IN:
        return False
    home = takewhile(lambda term: term.part is not Part.LINK, rest[len(links) :])
    # "The session is in a temple" names the floor.
    return any(term.part in _HOMES for term in home) and rest[len(links)].part is Part.DEFINITE
