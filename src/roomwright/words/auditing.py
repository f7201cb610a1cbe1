"""The last guard against silence: each word must change the wishes, or be reported."""

from bisect import bisect
from collections.abc import Callable, Iterator
from itertools import islice

from roomwright.errors import BadInput
from roomwright.words.ledger import Ledger
from roomwright.words.phrases import ROOMY, Phrase
from roomwright.words.relations import ROOMS
from roomwright.words.terms import (
    ADJECTIVES,
    LISTING,
    PLACING,
    THINGS,
    Amount,
    Count,
    Link,
    Part,
    Term,
)
from roomwright.words.ways import WAYS

_NAMING = (*THINGS, Part.KIND, Part.DRAWN)
_MOST_AUDITED = 200
_MOST_TERMS_REREAD = 3000
"""Bounds the work on a long text, of which only the first words are then tried."""
_MOSTLY = 10
_RELATING = (*PLACING, Link.IN, Link.GUARDING, Link.GUARDED, Link.THEN, Link.ENDING)
_ON_THE_FLOOR = (*ROOMS, *THINGS, Part.STUFF, Part.PRONOUN)


def report_idle(
    ledger: Ledger, terms: list[Term], phrases: list[Phrase], read: Callable[[list[Term]], Ledger]
) -> None:
    """Report the words that should matter, where the text is read the same without them.

    This knows nothing of the rules, so it catches what any of them passes over.
    """
    idle = []
    said = " ".join((*ledger.wishes.ignored, *ledger.wishes.unmet))
    places = {term.start: at for at, term in enumerate(terms)}
    for term, around in islice(_telling(terms, phrases), _MOST_TERMS_REREAD // (len(terms) + 1)):
        at = places[term.start]
        if ledger.quote([term])[1:-1] in said:
            continue
        try:
            other = read([*terms[:at], *_stand_in(term), *terms[at + 1 :]])
        except BadInput:
            continue
        if (other.wishes, other.heard) == (ledger.wishes, ledger.heard):
            where = f" in {ledger.quote(around)}" * (around != [term])
            idle.append(f"{ledger.quote([term])}{where} was not used.")
    ledger.wishes.ignored += dict.fromkeys(idle)


def _stand_in(term: Term) -> list[Term]:
    """What is read in a word's place: a comma for a relation, another quantity, or nothing."""
    if term.part is Part.LINK:
        return [term.taken_as(Part.LINK, Link.COMMA)]
    if term.part is Part.NUMBER:
        return [term.taken_as(Part.NUMBER, Count(*(n + 1 for n in term.value)))]
    if term.part is Part.AMOUNT:
        return [term.taken_as(Part.AMOUNT, Amount(0.5 if term.value.factor > 1 else 2))]
    return []


def _telling(terms: list[Term], phrases: list[Phrase]) -> Iterator[tuple[Term, list[Term]]]:
    """Each word that should make a difference, with the words around it."""
    links = [term for term in terms if term.part is Part.LINK and term.value in _RELATING]
    starts = [term.start for term in links]
    for before, phrase in zip([None, *phrases], phrases, strict=False):
        around = phrase.terms if phrase.nouns or phrase.opens or not before else None
        around = around or [*(before.terms if before else ()), *phrase.terms]
        about = before if before and not phrase.nouns and not phrase.parted else phrase
        yield from ((term, around) for term in phrase.terms if _should_tell(term, phrase, about))
        if (
            before
            and not phrase.opens
            and before.terms
            and phrase.terms
            and _relates(before, phrase)
        ):
            first, last = (
                bisect(starts, before.terms[-1].start),
                bisect(starts, phrase.terms[0].start),
            )
            for link in links[first:last][-1:]:
                yield link, [*before.terms, *phrase.terms]


def _should_tell(term: Term, phrase: Phrase, about: Phrase) -> bool:
    if term.part is Part.NO or (term.part is Part.BOUND and phrase.number is None):
        return True
    if term.part is Part.NUMBER:
        return term.value.most > 1 and about.head is not Part.PARTY
    if term.part is Part.AMOUNT:
        vague = not term.value.count_meant and phrase.number is None
        return vague and term.value.factor != 1 and term.value.factor < _MOSTLY
    if term.part is Part.FLAVOUR:
        if phrase.head is Part.STUFF:
            return term.value == "noun" and phrase.value in ("monster", "pit", "water")
        # It goes into a name. "The myconids are friendly" and "with thick fog" make none.
        said = phrase.link is Link.IS and about.head in (*THINGS, Part.STUFF, Part.ROLE)
        had = term.value == "noun" and phrase.link in (Link.WITH, *LISTING)
        return not phrase.nouns and (said or had or (phrase.has(Part.DEFINITE) and phrase.parted))
    if (
        term.part not in ADJECTIVES
        or term.value == "medium"
        or (term.value == "chief" and phrase.nouns)
    ):
        return False
    # A temple is hidden from the world, and a river crosses the middle unasked.
    whole = about.head in (Part.PLACE, Part.FLOOR, Part.OUTSIDE, Part.FEATURE)
    return not (whole and term.value in (("hidden", True), ("locked", True), "middle", "winding"))


def _relates(first: Phrase, second: Phrase) -> bool:
    """Whether both lie on the floor, so that a link between them should place one."""
    if second.head is Part.PRONOUN and (second.link is Link.IN or first.head is Part.STUFF):
        return False
    if second.link not in _RELATING or (second.parted and second.link is Link.GUARDED):
        return False
    # The rooms at the ends of a way, and the furniture under a thing, are placed by other rules.
    if first.value in WAYS or second.value == "passage" or second.head is Part.PROP:
        return False
    mood = not first.nouns and any(term.part is Part.MOOD for term in first.adjectives)
    return (mood or first.head in _ON_THE_FLOOR) and second.head in _ON_THE_FLOOR


def report_unused(ledger: Ledger, phrases: list[Phrase]) -> None:
    """Report the rooms, creatures and things that no wish and no complaint speaks of."""
    wishes = ledger.wishes
    said = " ".join((*wishes.understood, *wishes.ignored, *wishes.unmet)).lower().replace("-", " ")
    # What a floor lies under is no part of it.
    asked = [phrase for phrase in phrases if phrase.link is not Link.UNDER and not phrase.denied]
    terms = [term for phrase in asked for term in _named(phrase)]
    for term in terms[:_MOST_AUDITED]:
        if not any(name.lower().replace("-", " ") in said for name in _names(ledger, term)):
            wishes.ignored.append(f"{ledger.quote([term])} was not used.")


def _named(phrase: Phrase) -> list[Term]:
    """Its last noun, and the creature that it is called after. The rope of a bridge is no wish."""
    # In "a vat hall" and "an entrance hall" the hall is only a room.
    last = [term for term in phrase.nouns[-1:] if not (phrase.nouns[1:] and term.name in ROOMY)]
    last = [] if phrase.has(Part.ROLE) else last
    creature = phrase.noun(Part.CREATURE)
    named = [term for term in (*last, creature) if term and term.part in _NAMING]
    # A second place is either a room or lost: "sewers that lead to a palace".
    place = phrase.noun(Part.PLACE) if phrase.link in (Link.TO, Link.THEN) else None
    return named + [
        term for term in (place, *phrase.tail) if term and (term is place or term.value == "title")
    ]


def _names(ledger: Ledger, term: Term) -> list[str]:
    """What it may be called once it is understood. A plural and its singular begin alike."""
    words = term.name.split() or [""]
    names = [word[:4] for word in words if word not in ("room", "chamber")]
    names += filter(None, [ledger.vocabulary.kind_called(term.words)])
    if term.part is Part.CREATURE:
        names += term.value.like
    elif isinstance(term.value, str):
        names.append(ledger.vocabulary.kind_called((term.value,)) or term.value)
    return names
