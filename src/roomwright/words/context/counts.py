"""Several words that give one count or amount: "three times as many", "one room in four"."""

from itertools import pairwise

from roomwright.words.context.neighbours import is_a_noun
from roomwright.words.measures import ordinal
from roomwright.words.terms import APART, Amount, Count, Link, Part, Term, joined

_MULTIPLIED = ("as many", "as much", "more", "the", "the usual")
_MONEY = ("gold", "silver", "gp", "gold piece", "coin", "credit")
_LEAST_SUM = 20
"""Fewer are "three gold rooms" or "two silver doors" as likely as a sum."""


def as_a_count(term: Term, settled: list[Term], ahead: list[Term]) -> tuple[Term, int] | None:
    """The term, and how many of those `ahead` went into it. It may add to `settled`."""
    first, second, third, *_ = *ahead, ahead[-1]
    if term.words == ("twin",) and first.plural and first.part is not Part.CREATURE:
        return term.taken_as(Part.NUMBER, Count(2, 2)), 0
    if term.words == ("solo",) and (first.part is Part.PARTY or second.part is Part.PARTY):
        return term.taken_as(Part.NUMBER, Count(1, 1)), 0
    if first.value in APART and _is_the_last(term, settled):
        return term._replace(part=Part.SPOT, value="end", words=("last",)), 0
    if term.part is not Part.NUMBER:
        return None
    if first.words == ("times",) and second.name in _MULTIPLIED:
        return joined([term, first, second], Part.AMOUNT, Amount(term.value.middle)), 2
    if first.name in _MONEY and term.value.least >= _LEAST_SUM and not is_a_noun(second):
        return joined([term, first], Part.ITEM), 1
    is_a_share = term.value.most == 1 and second.words == ("in",) and third.part is Part.NUMBER
    if is_a_share and first.part is Part.ROOM and third.value.least > 1:
        settled.append(term.taken_as(Part.AMOUNT, Amount(1.5, share=1 / third.value.middle)))
        return first._replace(plural=True, end=third.end), 3
    is_listed = bool(settled) and settled[-1].value in (*APART, Link.COLON)
    if term.value.most == 1 and first.words == ("for",) and is_listed and _follows_wings(settled):
        # "two wings: one for the cells, one for labs"
        used = 1 + (second.part is Part.DEFINITE)
        return joined([term, *ahead[:used]], Part.NUMBER, term.value), used
    return None


def _is_the_last(term: Term, settled: list[Term]) -> bool:
    """Whether it ends "eight rooms, with an ogre in the eighth"."""
    rank = ordinal(term)
    if not rank or [each.name for each in settled[-2:]] != ["in", "the"]:
        return False
    counted = pairwise(settled[-20:])
    return any(n.value == Count(rank, rank) and noun.part is Part.ROOM for n, noun in counted)


def _follows_wings(settled: list[Term]) -> bool:
    return any(term.part is Part.BRANCH and term.plural for term in settled[-20:])
