"""Phrases about rooms: "two tall labs", "one of them flooded", "the boss in a vat hall"."""

from dataclasses import replace
from typing import Any

from roomwright.generate.wishes import RoomWish
from roomwright.generate.words.english import ONLY
from roomwright.generate.words.ledger import Draft, Ledger
from roomwright.generate.words.phrases import Phrase
from roomwright.generate.words.terms import Link, Part
from roomwright.themes.theme import LEAST_SIDES, MOST_SIDE

SOME = 2
"""How many rooms a plural with no number asks for."""
WHOLE_FLOOR = "words set that for the whole floor, not for single rooms."

_SCALES = {"small": "small", "large": "large", "big": "large", "giant": "large"}
_ROLES_WITH_AMOUNTS = ("boss", "secret", "treasure")
# A kind is one of many, so it takes a stronger push than monsters do to show.
_KIND_FACTORS = {0.25: 0.1, 0.5: 0.25, 1.5: 3, 2: 4}


class RoomReader:
    """Turns phrases into drafts, and remembers enough of them to follow references."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.subject: Draft | None = None
        """The rooms that the phrase just before spoke of."""
        self.last: Draft | None = None
        self._named: dict[tuple[str, str], Draft] = {}

    def read(self, phrase: Phrase, previous: Draft | None, **traits: Any) -> None:
        """Read a phrase that names rooms. `traits` are what its nouns say of them."""
        quote = self.ledger.quote(phrase.terms)
        if (role := traits.get("role")) and (other := self._role_trait(phrase)) and other != role:
            # What is hidden is worth finding, so a secret treasure room loses nothing.
            if role == "treasure":
                del traits["role"]
            else:
                self.ledger.cannot(quote, f"a room has one role, so it is the {role} room.")
        traits = self.traits(phrase) | traits
        count, amount = phrase.number, phrase.amount
        if amount and (count is None or phrase.denied):
            self._weigh(amount.factor, traits, quote, counted=amount.count_meant is not None)
            if amount.count_meant is None:
                return
            count = amount.count_meant
        bound = phrase.determiners.get(Part.BOUND)
        if count and "kind" in traits and (amount == ONLY or (bound and bound.value.cap)):
            self.ledger.wishes.kind_amounts[traits["kind"]] = 0
        draft = self._meant(phrase, previous, traits)
        if draft:
            singular = phrase.nouns and not phrase.plural and draft.wish.count > 1
            self.refine(draft, 1 if singular and count is None else count, quote, traits)
        else:
            self._add(RoomWish(count or (SOME if phrase.plural else 1), **traits), quote)

    def refine(self, draft: Draft, count: int | None, quote: str, traits: dict[str, Any]) -> None:
        """Give traits to `count` of a draft's rooms, or to all."""
        if count and count < draft.wish.count and traits:
            part = self._add(replace(draft.wish, count=count), quote, named=False)
            draft.wish = replace(draft.wish, count=draft.wish.count - count)
            self.ledger.change(part, quote, **traits)
            # In "two labs, one large and one small" the second "one" is of the same labs.
            self.last = draft
            draft = part
        else:
            draft.wish = replace(draft.wish, count=max(count or 0, draft.wish.count))
            self.ledger.change(draft, quote, **traits)
            self.last = draft
        self.subject = draft
        if draft.wish.role:
            self._named["role", draft.wish.role] = draft

    def traits(self, phrase: Phrase) -> dict[str, Any]:
        """What a phrase's adjectives say of a room, as fields of `RoomWish`."""
        traits: dict[str, Any] = {}
        for term in phrase.adjectives:
            quote = self.ledger.quote([term])
            if term.part is Part.MOOD or term.value in (("tall", False), ("flooded", False)):
                self.ledger.cannot(quote, WHOLE_FLOOR)
                continue
            if term.part is Part.SIZE:
                name, value = "scale", _SCALES.get(term.value)
            elif term.part is Part.SIDES:
                name, value = "size", term.value
                least = LEAST_SIDES["rectangle"]
                if not least <= min(value) <= max(value) <= MOST_SIDE:
                    self.ledger.cannot(quote, f"a room is {least} to {MOST_SIDE} squares a side.")
                    continue
            else:
                name, value = term.value
            if traits.get(name, value) != value:
                self.ledger.cannot(quote, f"a room has one {name}, so the later holds.")
            traits[name] = value
        return {name: value for name, value in traits.items() if value}

    @staticmethod
    def _role_trait(phrase: Phrase) -> str | None:
        return "secret" if any(t.value == ("role", "secret") for t in phrase.adjectives) else None

    def _meant(self, phrase: Phrase, before: Draft | None, traits: dict[str, Any]) -> Draft | None:
        """The earlier draft that a phrase speaks of, if it does not ask for new rooms."""
        kind, role = traits.get("kind"), traits.get("role")
        if before and phrase.link in (Link.IN, Link.IS, Link.WITH):
            wish = before.wish
            housed = wish.role and not wish.kind and not role and phrase.link is not Link.WITH
            if housed or (role and role != "secret" and not wish.role and not kind):
                return before
        if role and not phrase.has(Part.ARTICLE) and phrase.number is None:
            known = self._named.get(("role", role))
            if known and kind in (None, known.wish.kind):
                return known
        if kind and phrase.has(Part.DEFINITE):
            return self._named.get(("kind", kind))
        return None

    def _add(self, wish: RoomWish, quote: str, named: bool = True) -> Draft:
        draft = self.subject = self.last = Draft(wish, quote)
        self.ledger.drafts.append(draft)
        for name, value in (("kind", wish.kind), ("role", wish.role)):
            if value and named:
                self._named[name, value] = draft
        return draft

    def _weigh(self, factor: float, traits: dict[str, Any], quote: str, counted: bool) -> None:
        """Read "no labs", "fewer tall rooms" or "lots of secrets"."""
        if counted and factor <= 1:
            return
        ledger, role = self.ledger, traits.get("role")
        amounts = {"tall": "tall", "flooded": "water", "locked": "lock"}
        (name, *others) = traits or [""]
        if name == "kind" and not others:
            ledger.set("kind_amounts", _KIND_FACTORS.get(factor, factor), quote, traits["kind"])
        elif role in _ROLES_WITH_AMOUNTS and not others:
            ledger.set("amounts", min(factor, 3), quote, role)
        elif name in amounts and not others:
            ledger.set("amounts", min(factor, 10), quote, amounts[name])
        elif role in ("entrance", "exit") and not factor and not others:
            ledger.cannot(quote, f"every floor has an {role}.")
        elif not counted:
            ledger.cannot(quote, "give such rooms a number, or edit the kinds of the theme.")
