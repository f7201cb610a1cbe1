"""Phrases about the whole floor: "a large crypt", "12 rooms", "use my rooms"."""

from roomwright.themes.theme import Theme
from roomwright.words.english import ONLY
from roomwright.words.ledger import Ledger
from roomwright.words.phrases import Phrase
from roomwright.words.rooms import SOME
from roomwright.words.stuff import set_amount
from roomwright.words.terms import Part, Term

ONLY_DENIED = "say what is wanted instead."
# The amount that each trait of a room stands for when it is said of a floor: "a flooded crypt".
TRAIT_AMOUNTS = {"tall": "tall", "flooded": "water", "locked": "lock", "role": "secret"}


def read_floor(ledger: Ledger, phrase: Phrase) -> None:
    """Read a phrase whose noun is the floor or its theme."""
    nouns, quote = phrase.nouns, ledger.quote(phrase.terms)
    if phrase.denied:
        ledger.cannot(quote, ONLY_DENIED)
        return
    # The theme is chosen before the words are read, by the first that they name.
    if (theme := phrase.theme) and ledger.wishes.theme not in (None, theme):
        ledger.disagree(ledger.said["theme", ""][1], quote, "the first holds")
    elif theme:
        ledger.set("theme", theme, quote)
    if Part.ROOM in nouns and phrase.number:
        ledger.set("rooms", phrase.number, quote)
    elif Part.ROOM in nouns and nouns[Part.ROOM].value:
        ledger.cannot(quote, 'give such rooms a number, as in "six caves".')
    elif (phrase.number or 1) > 1 or (phrase.plural and Part.ROOM not in nouns):
        ledger.cannot(quote, f"words describe one floor. Use --floors {phrase.number or SOME}.")
    if (kind := nouns.get(Part.KIND)) and ledger.has_kind(kind.value, quote):
        ledger.set("kind_amounts", 10, quote, kind.value)
    if stuff := nouns.get(Part.STUFF):
        set_amount(ledger, stuff.value, 2, quote)
    read_floor_adjectives(ledger, phrase)


def read_site(ledger: Ledger, term: Term, theme: Theme) -> None:
    """Give a floor the rooms of the place that it is called, once all else has been read."""
    site = term.value
    kind = ledger.vocabulary.kind_called((site.room,))
    if kind in theme.kinds:
        ledger.wishes.kind_amounts.setdefault(kind, site.factor)
    elif theme.name != site.theme:
        reason = f"the floor has the {theme.name} theme. The {site.theme} theme is nearer to that."
        ledger.cannot(ledger.quote([term]), reason)


def read_floor_adjectives(ledger: Ledger, phrase: Phrase) -> None:
    """Read a phrase's adjectives as said of the floor."""
    for term in phrase.adjectives:
        quote = ledger.quote([term])
        if term.part is Part.SIZE:
            ledger.set("size", term.value, quote)
        elif term.part is Part.SIDES:
            options = "--width {} --height {}".format(*term.value)
            ledger.cannot(quote, f"words size rooms, not the grid. Use {options}.")
        elif term.part is Part.MOOD:
            for name, factor in term.value.items():
                # A mood is vaguer than "no traps", and gives way to it in either order.
                if ("amounts", name) not in ledger.said:
                    ledger.wishes.amounts[name] = factor
        elif term.value[0] in TRAIT_AMOUNTS:
            ledger.set("amounts", 3 if term.value[1] else 0, quote, TRAIT_AMOUNTS[term.value[0]])
        else:
            ledger.cannot(quote, 'shapes are for rooms, as in "three round rooms".')


def read_total(ledger: Ledger, phrase: Phrase) -> None:
    """Read "12 rooms" or "lots of rooms"."""
    amount, quote = phrase.amount, ledger.quote(phrase.terms)
    if phrase.denied:
        ledger.cannot(quote, "a floor needs rooms.")
    elif phrase.number:
        ledger.set("rooms", phrase.number, quote)
    elif amount and amount != ONLY and (amount.factor != 1 or amount.count_meant):
        ledger.set("size", "small" if amount.factor <= 1 else "large", quote)
    else:
        ledger.ignore(phrase.terms)


def read_templates(ledger: Ledger, phrase: Phrase) -> None:
    """Read "use my rooms", "some of my rooms" or "no stored rooms"."""
    amount, quote = phrase.amount, ledger.quote(phrase.terms)
    mode = "rules" if phrase.denied else "store" if amount and amount.factor <= 1 else "always"
    ledger.set("templates", mode, quote)
    if phrase.number or phrase.adjectives:
        ledger.cannot(quote, 'words pick stored rooms only by kind, as in "my two labs".')
