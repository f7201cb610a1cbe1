"""What each phrase of a description asks for."""

from itertools import groupby
from typing import Any

from roomwright.generate.words.english import ENGLISH, NONE, ONLY
from roomwright.generate.words.ledger import Draft, Ledger
from roomwright.generate.words.phrases import Phrase
from roomwright.generate.words.rooms import SOME, WHOLE_FLOOR, RoomReader
from roomwright.generate.words.terms import Amount, Link, Part, Term

_COUNTED = {"loop": "loops", "lock": "locks"}
# These come by chance, so whoever names one at all wants better odds than usual.
_CHANCY = ("water", "pit", "trap", "loop", "treasure")
_FLOOR_TRAITS = {"tall": "tall", "flooded": "water", "locked": "lock", "role": "secret"}
_APART = (Link.COMMA, Link.AND, Link.BUT, Link.STOP)


class Reader:
    """Reads phrases, in order, into a ledger."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.rooms = RoomReader(ledger)

    def read(self, phrases: list[Phrase]) -> None:
        """Read a whole description."""
        for phrase, following in zip(phrases, [*phrases[1:], None], strict=False):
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
        if phrase.nouns:
            plain = list(phrase.nouns) == [Part.ROOM] and not phrase.has(Part.MINE)
            return not plain or phrase.amount is None
        if not phrase.adjectives or phrase.number is not None or phrase.amount:
            return False
        if phrase.terms[-1].part is not Part.UNKNOWN:
            return True
        # "A large castle with..." and "a large dungoen" do size the floor.
        if phrase.opens and following and following.link is Link.WITH and not self.rooms.last:
            return True
        meant = ENGLISH.get((self.ledger.near(phrase.unknown[-1]) or "",))
        return meant is not None and meant.part in (Part.FLOOR, Part.THEME)

    def _phrase(self, phrase: Phrase, previous: Draft | None, following: Phrase | None) -> None:
        nouns, quote = phrase.nouns, self.ledger.quote(phrase.terms)
        if beyond := nouns.get(Part.BEYOND):
            self.ledger.cannot(quote, beyond.value)
        elif phrase.theme or Part.FLOOR in nouns:
            self._floor(phrase, quote)
        elif Part.STORE in nouns or (phrase.has(Part.MINE) and list(nouns) == [Part.ROOM]):
            self._templates(phrase, quote)
        elif list(nouns) == [Part.STUFF]:
            self._stuff(phrase, nouns[Part.STUFF].value, quote, previous, following)
        elif not nouns or Part.PRONOUN in nouns:
            self._nounless(phrase, quote, previous)
        elif self._means_locks(phrase, previous, following):
            self._stuff(phrase, "lock", quote, None, None)
        elif (traits := self._named_traits(phrase, quote)) is not None:
            self._rooms(phrase, traits, quote, previous)

    @staticmethod
    def _means_locks(phrase: Phrase, previous: Draft | None, following: Phrase | None) -> bool:
        """ "Two keys" are two locks, but "the key in a lab" speaks of a room."""
        if list(phrase.nouns) != [Part.ROLE] or phrase.nouns[Part.ROLE].value != "key":
            return False
        housed = following is not None and following.link in (Link.IN, Link.IS)
        return not housed and not (previous and phrase.link is Link.WITH)

    def _floor(self, phrase: Phrase, quote: str) -> None:
        ledger, nouns = self.ledger, phrase.nouns
        if phrase.denied:
            ledger.cannot(quote, "say what is wanted instead.")
            return
        # The theme is chosen before the words are read, by the first that they name.
        if (theme := phrase.theme) and ledger.wishes.theme not in (None, theme):
            ledger.disagree(ledger.said["theme", ""][1], quote, "the first holds")
        elif theme:
            ledger.set("theme", theme, quote)
        if Part.ROOM in nouns and phrase.number:
            ledger.set("rooms", phrase.number, quote)
        elif Part.ROOM in nouns and (shape := nouns[Part.ROOM].value):
            ledger.cannot(quote, f'give such rooms a number, as in "six {shape} rooms".')
        elif (phrase.number or 1) > 1 or (phrase.plural and Part.ROOM not in nouns):
            ledger.cannot(quote, f"words describe one floor. Use --floors {phrase.number or SOME}.")
        if (kind := nouns.get(Part.KIND)) and self._is_here(kind.value, quote):
            ledger.set("kind_amounts", 10, quote, kind.value)
        if stuff := nouns.get(Part.STUFF):
            self._set_amount(stuff.value, 2, quote)
        self._floor_adjectives(phrase.adjectives, quote)

    def _floor_adjectives(self, adjectives: list[Term], quote: str) -> None:
        ledger = self.ledger
        for term in adjectives:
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
            elif term.value[0] in _FLOOR_TRAITS:
                ledger.set(
                    "amounts", 3 if term.value[1] else 0, quote, _FLOOR_TRAITS[term.value[0]]
                )
            else:
                ledger.cannot(quote, 'shapes are for rooms, as in "three round rooms".')

    def _templates(self, phrase: Phrase, quote: str) -> None:
        amount = phrase.amount
        mode = "rules" if phrase.denied else "store" if amount and amount.factor <= 1 else "always"
        self.ledger.set("templates", mode, quote)
        if phrase.number or phrase.adjectives:
            self.ledger.cannot(quote, 'words pick stored rooms only by kind, as in "my two labs".')

    def _stuff(
        self, phrase: Phrase, name: str, quote: str, previous: Draft | None, after: Phrase | None
    ) -> None:
        """Read "few monsters", "three loops" or "behind a locked door"."""
        ledger = self.ledger
        for term in phrase.adjectives:
            if name in ("door", "passage") and term.value == ("locked", True):
                name = "lock"
            elif name in ("door", "passage", "treasure") and term.value == ("role", "secret"):
                name = "secret"
            elif name != "passage":
                ledger.ignore([term])
        if name in ("lock", "secret") and self._bars(phrase, name, quote, previous, after):
            return
        within = previous if phrase.link in (Link.WITH, Link.NONE) else None
        amount, number = phrase.amount, phrase.number
        placed = after is not None and after.link in (Link.BEHIND, Link.IN)
        if name == "passage":
            ledger.cannot(quote, "corridors come from the layout. Try another --algorithm.")
        elif name == "secret" or (name == "treasure" and not amount and (number or placed)):
            phrase.adjectives = []
            self.rooms.read(phrase, None, role=name)
        elif name == "water" and within and not phrase.denied and phrase.link is Link.WITH:
            self.rooms.refine(within, None, quote, {"flooded": True})
        elif name in _COUNTED and (count := _count(phrase)) is not None:
            ledger.set(_COUNTED[name], count, quote)
            if not count:
                ledger.wishes.amounts[name] = 0
        elif name == "door" and phrase.link is Link.BEHIND:
            self.rooms.subject = previous
        else:
            if number and not phrase.denied:
                ledger.cannot(quote, f'{name}s are not counted. Say "few", "more" or "lots of".')
                return
            usual = Amount(1.5 if name in _CHANCY else 1)
            self._set_amount(name, (amount if amount and amount != ONLY else usual).factor, quote)
            if within and phrase.link is Link.WITH and name not in _COUNTED:
                ledger.cannot(quote, WHOLE_FLOOR)

    def _set_amount(self, name: str, factor: float, quote: str) -> None:
        if name == "passage":
            self.ledger.cannot(quote, "corridors come from the layout. Try another --algorithm.")
            return
        for key in ("treasure", "item") if name == "treasure" else (name,):
            self.ledger.set("amounts", min(factor, 3), quote, key)

    def _bars(
        self, phrase: Phrase, name: str, quote: str, previous: Draft | None, after: Phrase | None
    ) -> bool:
        """Put a locked or secret door on the room before or after it. False if it has none."""
        trait = ("locked", True) if name == "lock" else ("role", "secret")
        one = not phrase.plural and not phrase.amount
        if phrase.denied:
            return False
        if previous and (phrase.link is Link.BEHIND or (phrase.link is Link.WITH and one)):
            if name == "secret" and previous.wish.role not in (None, "secret", "treasure"):
                self.ledger.cannot(quote, "a secret room can have no other role.")
            elif name == "secret":
                previous.wish = type(previous.wish)(**{**vars(previous.wish), "role": "secret"})
            else:
                self.rooms.refine(previous, None, quote, {"locked": True})
            self.rooms.subject = previous
        elif (
            after
            and not after.opens
            and (after.link is Link.BEFORE or phrase.link is Link.BEHIND)
            and any(map(after.has, (Part.KIND, Part.ROLE, Part.ROOM)))
        ):
            after.adjectives.append(phrase.terms[-1]._replace(part=Part.TRAIT, value=trait))
        else:
            return False
        if name == "lock" and (phrase.number or 1) > 1:
            self.ledger.set("locks", phrase.number, quote)
        return True

    def _nounless(self, phrase: Phrase, quote: str, previous: Draft | None) -> None:
        """Read adjectives that stand alone, of the rooms just named or else of the floor."""
        rooms, adjectives = self.rooms, phrase.adjectives
        counted = phrase.number is not None or phrase.amount == ONLY
        if Part.PRONOUN in phrase.nouns or (counted and not phrase.opens):
            previous = rooms.last if phrase.plural or counted else previous or rooms.last
        if not adjectives:
            rooms.subject = previous
            if phrase.number and phrase.nouns and previous and phrase.number < previous.wish.count:
                rooms.refine(previous, phrase.number, quote, {"count": phrase.number})
            elif not phrase.nouns and set(phrase.determiners) - {Part.ARTICLE, Part.DEFINITE}:
                self.ledger.ignore(phrase.terms)
            return
        secret = adjectives[-1].value == ("role", "secret")
        if secret and phrase.link is not Link.IS and not (previous and counted):
            rooms.read(phrase, None)
        elif phrase.denied:
            self._denied_adjectives(phrase, quote, previous)
        elif previous and (counted or phrase.nouns or self._describes_rooms(phrase)):
            rooms.refine(previous, phrase.number, quote, rooms.traits(phrase))
        elif phrase.number and not phrase.nouns:
            rooms.read(phrase, None)
        else:
            self._floor_adjectives(adjectives, quote)

    @staticmethod
    def _describes_rooms(phrase: Phrase) -> bool:
        """ "A lab, flooded" does. "Two labs, large" and "a lab, dark" speak of the floor."""
        if phrase.link in (Link.IS, Link.WITH):
            return True
        parts = {term.part for term in phrase.adjectives}
        return Part.MOOD not in parts and (phrase.link not in _APART or parts != {Part.SIZE})

    def _denied_adjectives(self, phrase: Phrase, quote: str, previous: Draft | None) -> None:
        for term in phrase.adjectives:
            if term.part is Part.TRAIT and term.value[0] in _FLOOR_TRAITS and term.value[1]:
                self.ledger.set("amounts", 0, quote, _FLOOR_TRAITS[term.value[0]])
                if previous and phrase.link not in _APART:
                    self.ledger.cannot(quote, WHOLE_FLOOR)
            else:
                self.ledger.cannot(quote, "say what is wanted instead.")

    def _named_traits(self, phrase: Phrase, quote: str) -> dict[str, Any] | None:
        """What the nouns of a phrase say of its rooms; None if no such rooms can be had."""
        nouns, vocabulary = phrase.nouns, self.ledger.vocabulary
        traits: dict[str, Any] = {}
        if kind := nouns.get(Part.KIND):
            traits["kind"] = kind.value
        if role := nouns.get(Part.ROLE):
            traits["role"] = role.value
        if (room := nouns.get(Part.ROOM)) and room.value:
            traits["shape"] = room.value
        if theme := nouns.get(Part.THEME):
            traits["kind"] = vocabulary.kind_called(theme.words)
            if not traits["kind"]:
                self.ledger.cannot(quote, f'that is a theme. Start with "a {theme.value}".')
                return None
        if stuff := nouns.get(Part.STUFF):
            if not kind and (own := vocabulary.kind_called(stuff.words)):
                traits["kind"] = own
            elif stuff.value in ("treasure", "item"):
                traits["role"] = "treasure"
            elif stuff.value == "water":
                traits["flooded"] = True
            else:
                self.ledger.cannot(quote, WHOLE_FLOOR)
                return traits if kind else None
        return traits if self._is_here(traits.get("kind"), quote) else None

    def _is_here(self, kind: str | None, quote: str) -> bool:
        if other := self.ledger.vocabulary.elsewhere.get(kind or ""):
            self.ledger.cannot(
                quote,
                f"this theme has no {kind}, but the {other} theme has. "
                f'Start with "a {other}" or use --theme {other}.',
            )
        return not other

    def _rooms(
        self, phrase: Phrase, traits: dict[str, Any], quote: str, previous: Draft | None
    ) -> None:
        ledger, amount = self.ledger, phrase.amount
        if phrase.has(Part.MINE) and phrase.denied:
            ledger.cannot(quote, 'words turn off all stored rooms or none: "don\'t use my rooms".')
            return
        if phrase.has(Part.MINE):
            ledger.set("templates", "always", quote)
        if traits or phrase.adjectives or phrase.unknown or not _is_total(phrase, previous):
            self.rooms.read(phrase, previous, **traits)
        elif phrase.denied:
            ledger.cannot(quote, "a floor needs rooms.")
        elif phrase.number:
            ledger.set("rooms", phrase.number, quote)
        elif amount and amount.factor not in (1, ONLY.factor):
            ledger.set("size", "small" if amount.factor < 1 else "large", quote)
        elif amount and amount.count_meant:
            ledger.set("size", "small", quote)
        else:
            ledger.ignore(phrase.terms)


def _is_total(phrase: Phrase, previous: Draft | None) -> bool:
    """Whether plain "rooms" are all of the floor's, unlike "a room" or "three more rooms"."""
    if phrase.number:
        housing = previous and phrase.link is Link.IN and phrase.number == 1
        return not housing and phrase.amount in (None, ONLY, NONE)
    return phrase.plural or phrase.denied


def _count(phrase: Phrase) -> int | None:
    """How many loops or locks a phrase asks for; None for "more" and its like."""
    amount = phrase.amount
    if phrase.denied or phrase.number is not None:
        return 0 if phrase.denied else phrase.number
    if amount and amount != ONLY:
        return amount.count_meant if amount.factor <= 1 else None
    if not phrase.plural:
        return 1
    # Floors have loops unasked, but perhaps no locks.
    return None if phrase.terms[-1].value == "loop" else SOME
