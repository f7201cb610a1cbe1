"""Stretches that say why, or like what: "so that they can flee", "Doom style"."""

import re
from itertools import takewhile

from roomwright.words.terms import (
    ADJECTIVES,
    APART,
    NOUNS,
    THINGS,
    Link,
    Part,
    Term,
    implied_link,
    joined,
)

_REASONS = {("so",), ("so", "that"), ("since",), ("because",), ("in", "case")}
_MODALS = {"can", "could", "cant", "cannot", "wont", "dont", "doesnt", "able"}
_LIKENING = {"style", "like", "esque", "inspired", "ish"}
_VAGUE = (Part.STORY, Part.FLAVOUR)
_WISHED = (Part.KIND, Part.ITEM, Part.PROP, Part.TRAP, Part.FEATURE)
_GAMES = ("game", "prototype", "clone", "demo")
_HARDER = ("harder", "tougher", "nastier", "worse", "deadlier", "stronger")
_FURTHER_IN = re.compile(
    r"(as (you|they|we)|the (deeper|further|farther|lower)|towards? the)( \w+){1,6}"
)
_LONGEST = 24


def without_asides(terms: list[Term]) -> list[Term]:
    """The terms, with each aside made idle so that none of its words is taken for a wish."""
    kept: list[Term] = []
    at = 0
    while at < len(terms):
        term, ahead = terms[at], terms[at + 1 : at + _LONGEST]
        if term.words in _REASONS and (reason := _reason(term, ahead)):
            kept += reason
            at += 1 + len(_clause(ahead))
        elif term.part in (Part.UNKNOWN, Part.FLAVOUR) and not term.theme and _likens(ahead):
            kept.append(joined([term, ahead[0]], Part.STORY))
            at += 2
        elif term.words == ("for",) and (game := _game_in(ahead)):
            kept += game
            at += 1 + len(game)
        elif term.words[-1] in _HARDER and _leads_further_in(clause := _clause(ahead)):
            rising = joined([term, *clause], Part.STYLE, {"rising": True})
            kept += implied_link(Link.COMMA, ",", term.start), rising
            at += 1 + len(clause)
        elif kept and _is_a_simile(kept[-1], term, ahead):
            kept.append(joined([term, *ahead[:2]], Part.FILLER))
            at += 3
        else:
            kept.append(term)
            at += 1
    return kept


def _clause(terms: list[Term]) -> list[Term]:
    return list(takewhile(lambda term: not (term.part is Part.LINK and term.value in APART), terms))


def _reason(start: Term, ahead: list[Term]) -> list[Term]:
    """What is read in place of a clause that gives a reason. Nothing if it is no such clause."""
    clause, comma = _clause(ahead), start.taken_as(Part.LINK, Link.COMMA)
    if start.words[0] in ("since", "because"):
        # "Since my party is level 5" still gives the level.
        return [comma, *(t.taken_as(Part.FILLER) if t.part in _VAGUE else t for t in clause)]
    # "So give me a crypt" and "so I can run a crypt tonight" are the wish itself.
    modal = next((at for at, term in enumerate(clause) if _is_a_modal(term)), None)
    if not modal or clause[0].words[0] in ("i", "we"):
        return []
    if any(term.part in (Part.PLACE, Part.NUMBER, Part.FIELD) for term in clause[:modal]):
        return []
    # A purpose that names a room or a thing may be a wish, so it is reported.
    part = Part.STORY if any(term.part in _WISHED for term in clause[modal:]) else Part.FILLER
    return [comma, joined([start, *clause], part)]


def _is_a_modal(term: Term) -> bool:
    return term.words[0] in _MODALS or term.words in (("have", "to"), ("has", "to"))


def _game_in(ahead: list[Term]) -> list[Term]:
    """What is read of "a puzzle game" or "a Doom clone", which asks for no puzzle and no clone."""
    words = list(takewhile(lambda term: term.part is not Part.LINK, ahead))
    if not (2 < len(words) < 6 and words[0].part is Part.ARTICLE and words[-1].name in _GAMES):
        return []
    if words[-1].name == "game" and any(term.part is Part.CREATURE for term in words):
        return []  # "A zombie game" has its zombies.
    return [t.taken_as(Part.FILLER) if t.part in (*NOUNS, Part.ARTICLE) else t for t in words]


def _leads_further_in(clause: list[Term]) -> bool:
    """Whether it ends "harder the deeper you go", as every floor is."""
    return bool(_FURTHER_IN.fullmatch(" ".join(word for each in clause for word in each.words)))


def _likens(ahead: list[Term]) -> bool:
    """Whether the word before is another game's name, as in "a Wizardry-like floor"."""
    return bool(ahead) and ahead[0].name in _LIKENING and not _is_compared(ahead[1:])


def _is_a_simile(before: Term, like: Term, ahead: list[Term]) -> bool:
    """Whether it is "branching like a tree", which asks for no tree."""
    is_a_thing = [term.part for term in ahead[:2]] in (
        [Part.ARTICLE, part] for part in (*THINGS, Part.KIND)
    )
    return (
        like.words == ("like",)
        and (before.part in ADJECTIVES or before.value is Link.COMMA)
        and is_a_thing
    )


def _is_compared(ahead: list[Term]) -> bool:
    return bool(ahead) and ahead[0].part in (Part.ARTICLE, Part.DEFINITE)
