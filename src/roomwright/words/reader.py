"""Deciding what each phrase is about, and handing it to the part that reads such phrases."""

from itertools import groupby, zip_longest

from roomwright.words import floor
from roomwright.words.english import ENGLISH, NONE, ONLY
from roomwright.words.ledger import Draft, Ledger
from roomwright.words.phrases import Phrase
from roomwright.words.rooms import SECRET, WHOLE_FLOOR, RoomReader
from roomwright.words.stuff import read_stuff
from roomwright.words.terms import Link, Part

_APART = (Link.COMMA, Link.AND, Link.BUT, Link.STOP)


class Reader:
    """Reads phrases, in order, into a ledger."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.rooms = RoomReader(ledger)

    def read(self, phrases: list[Phrase]) -> None:
        """Read a whole description."""
        for phrase, following in zip_longest(phrases, phrases[1:]):
            previous = None if phrase.opens else self.rooms.subject
            self.rooms.subject = None
            if phrase.unknown and not self._survives_unknown(phrase, following):
                self.ledger.ignore(phrase.terms, phrase.unknown)
                continue
            for unknown, stretch in groupby(phrase.terms, lambda term: term.part is Part.UNKNOWN):
                if unknown:
                    terms = list(stretch)
                    self.ledger.ignore(terms, terms)
            self._phrase(phrase, previous, following)

    def _survives_unknown(self, phrase: Phrase, following: Phrase | None) -> bool:
        """Whether the known words of a phrase still mean something.

        "Two spooky labs" do. But "a small kitchenette" must not size the floor, nor "no dragon
        rooms" forbid all rooms.
        """
        if list(phrase.nouns) == [Part.ROOM] and not phrase.has(Part.MINE):
            return bool(phrase.number or phrase.adjectives) and not phrase.denied
        if phrase.nouns:
            return True
        if not phrase.adjectives or phrase.number is not None or phrase.amount:
            return False
        if phrase.terms[-1].part is not Part.UNKNOWN:
            return True
        # "A large hideout with..." and "a large dungoen" do size the floor.
        if phrase.opens and following and following.link is Link.WITH and not self.ledger.drafts:
            return True
        meant = ENGLISH.get((self.ledger.near(phrase.unknown[-1]) or "",))
        return meant is not None and meant.part in (Part.FLOOR, Part.THEME)

    def _phrase(self, phrase: Phrase, previous: Draft | None, following: Phrase | None) -> None:
        ledger, nouns = self.ledger, phrase.nouns
        if beyond := nouns.get(Part.BEYOND):
            ledger.cannot(ledger.quote(phrase.terms), beyond.value)
        elif phrase.theme or Part.FLOOR in nouns:
            floor.read_floor(ledger, phrase)
        elif Part.STORE in nouns or (phrase.has(Part.MINE) and list(nouns) == [Part.ROOM]):
            floor.read_templates(ledger, phrase)
        elif list(nouns) == [Part.STUFF]:
            read_stuff(self.rooms, phrase, nouns[Part.STUFF].value, previous, following)
        elif not nouns or Part.PRONOUN in nouns:
            self._nounless(phrase, previous, following)
        elif _means_locks(phrase, previous, following):
            self.rooms.refuse_placing(phrase, previous, "key")
            read_stuff(self.rooms, phrase, "lock", None, None)
        else:
            self._rooms(phrase, previous)

    def _rooms(self, phrase: Phrase, previous: Draft | None) -> None:
        ledger, quote = self.ledger, self.ledger.quote(phrase.terms)
        named = self.rooms.named(phrase)
        if named is None:
            return
        if phrase.has(Part.MINE) and phrase.denied:
            ledger.cannot(quote, 'words turn off all stored rooms or none: "don\'t use my rooms".')
            return
        if phrase.has(Part.MINE):
            ledger.set("templates", "always", quote)
        if named or phrase.adjectives or phrase.unknown or not _is_total(phrase, previous):
            self.rooms.read(phrase, previous, named)
        else:
            floor.read_total(ledger, phrase)
            self.rooms.last = None

    def _nounless(self, phrase: Phrase, previous: Draft | None, following: Phrase | None) -> None:
        """Read words that stand alone, as said of the rooms just named or else of the floor."""
        ledger, rooms, adjectives = self.ledger, self.rooms, phrase.adjectives
        quote = ledger.quote(phrase.terms)
        counted = phrase.number is not None or phrase.amount == ONLY
        if phrase.nouns or (counted and not phrase.opens):
            previous = rooms.last if phrase.plural or counted else previous or rooms.last
        said_of_it = phrase.nouns or phrase.link is Link.IS
        if phrase.denied and adjectives:
            self._denied(phrase, previous)
        elif not adjectives:
            rooms.subject = previous
            if not (phrase.number and following and following.link is Link.IS):
                if (
                    set(phrase.determiners) - {Part.ARTICLE, Part.DEFINITE}
                    and phrase.amount != ONLY
                ):
                    ledger.ignore(phrase.terms)
            elif previous:
                rooms.refine(previous, phrase.number, quote, {})
            else:
                rooms.read(phrase, None, {})
        elif adjectives[-1].value == SECRET and not (previous and said_of_it):
            rooms.read(phrase, None, {})
        elif previous and (counted or phrase.nouns or _describes_rooms(phrase)):
            rooms.refine(previous, phrase.number, quote, rooms.described(phrase))
        elif phrase.number or phrase.plural:
            rooms.read(phrase, None, {})
        else:
            floor.read_floor_adjectives(ledger, phrase)

    def _denied(self, phrase: Phrase, previous: Draft | None) -> None:
        """Read "not flooded" or "no high ceilings"."""
        ledger, quote = self.ledger, self.ledger.quote(phrase.terms)
        for term in phrase.adjectives:
            if not (
                term.part is Part.TRAIT and term.value[0] in floor.TRAIT_AMOUNTS and term.value[1]
            ):
                ledger.cannot(quote, floor.ONLY_DENIED)
            elif previous and phrase.link not in _APART:
                ledger.cannot(quote, WHOLE_FLOOR)
            else:
                ledger.set("amounts", 0, quote, floor.TRAIT_AMOUNTS[term.value[0]])


def _means_locks(phrase: Phrase, previous: Draft | None, following: Phrase | None) -> bool:
    """Whether keys stand for their locks, as in "two keys" but not "the key in a lab"."""
    if list(phrase.nouns) != [Part.ROLE] or phrase.nouns[Part.ROLE].value != "key":
        return False
    housed = following is not None and following.link in (Link.IN, Link.IS)
    return not housed and not (previous and phrase.link is Link.WITH)


def _is_total(phrase: Phrase, previous: Draft | None) -> bool:
    """Whether plain "rooms" are all of the floor's, unlike "a room" or "three more rooms"."""
    if phrase.number:
        housing = previous and phrase.link is Link.IN and phrase.number == 1
        return not housing and phrase.amount in (None, ONLY, NONE)
    return phrase.plural or phrase.denied


def _describes_rooms(phrase: Phrase) -> bool:
    """Whether adjectives go with the rooms before: "a lab, flooded" but not "two labs, large"."""
    if phrase.link in (Link.IS, Link.WITH):
        return True
    parts = {term.part for term in phrase.adjectives}
    return Part.MOOD not in parts and (phrase.link not in _APART or parts != {Part.SIZE})
