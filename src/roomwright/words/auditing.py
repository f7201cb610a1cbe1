"""The last guard against silence: whatever a description names must show in what is said back."""

from roomwright.words.ledger import Ledger
from roomwright.words.phrases import ROOMY, Phrase
from roomwright.words.terms import THINGS, Link, Part, Term

_NAMING = (*THINGS, Part.KIND, Part.DRAWN)
_MOST_AUDITED = 200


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
    return [term for term in (*last, creature) if term and term.part in _NAMING]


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
