"""Phrases about rooms: "two tall labs", "one of them flooded", "the boss in a vat hall"."""

from dataclasses import replace
from typing import Any

from roomwright.generate.wishes import RoomWish
from roomwright.themes.theme import LEAST_SIDES, MOST_SIDE
from roomwright.words.english import DRAW_IT
from roomwright.words.ledger import Draft, Ledger
from roomwright.words.phrases import Phrase
from roomwright.words.terms import Amount, Link, Part

SOME = 2
"""How many rooms a plural with no number asks for."""
WHOLE_FLOOR = "words set that for the whole floor, not for single rooms."
SECRET = ("role", "secret")
LOCKED = ("locked", True)
PLACING = (Link.IN, Link.BEHIND, Link.BEFORE)

_HOARD = {"treasure", "secret"}
_SCALES = {"small": "small", "large": "large", "big": "large", "giant": "large"}
_ROLES_WITH_AMOUNTS = ("boss", "secret", "treasure")
_TRAIT_AMOUNTS = {"tall": "tall", "flooded": "water", "locked": "lock"}
# A kind is one of many, so it takes a stronger push than monsters do to show.
_KIND_FACTORS = {0.25: 0.1, 0.5: 0.25, 1.5: 3, 2: 4}

Traits = dict[str, Any]
"""Some fields of a `RoomWish`."""


class RoomReader:
    """Turns phrases into drafts, and remembers enough of them to follow references."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.subject: Draft | None = None
        """The rooms that the phrase just read spoke of."""
        self.last: Draft | None = None
        """The rooms that "they" would mean."""
        self._named: dict[tuple[str, str], Draft] = {}

    def read(self, phrase: Phrase, previous: Draft | None, named: Traits) -> None:
        """Read a phrase that asks for rooms. `named` is what its nouns say of them."""
        quote = self.ledger.quote(phrase.terms)
        traits = self.described(phrase)
        hoard = {traits.get("role"), named.get("role")} == _HOARD
        if "role" in traits and "role" in named:
            both = Draft(RoomWish(role=named["role"]), quote)
            self.ledger.change(both, quote, role=traits["role"])
            named = named | {"role": both.wish.role}
        traits |= named
        count, amount = phrase.number, phrase.amount
        if (
            phrase.plural
            and not amount
            and len(traits) == 1
            and traits.keys() <= {"tall", "flooded"}
        ):
            amount = Amount(3)
        if amount and (count is None or phrase.denied):
            count = self._count_for(amount, phrase, traits)
            if not count:
                return
        if draft := self._meant(phrase, previous, traits):
            if count is None and phrase.nouns and not phrase.plural:
                count = 1
            self.refine(draft, count, quote, traits)
            draft.hoard |= hoard
            return
        self.refuse_placing(phrase, previous, traits.get("role"))
        if count is None:
            count = SOME if phrase.plural else 1
            if phrase.plural and not traits.keys() & {"kind", "role"}:
                self.ledger.cannot(
                    quote, f"not every room can be so, but {SOME} are. Give a number."
                )
        draft = self._add(RoomWish(count, **traits), quote)
        draft.hoard = hoard
        self._remember(draft)

    def refuse_placing(self, phrase: Phrase, previous: Draft | None, role: str | None) -> None:
        """Say so if a phrase puts its room by the one before: "a boss guarding the treasure"."""
        if not previous:
            return
        guarded = phrase.link is Link.WITH and previous.wish.role and role == "boss"
        if guarded or phrase.link in PLACING:
            reason = f"words cannot place it by {previous.quote}. {DRAW_IT}"
            self.ledger.cannot(self.ledger.quote(phrase.terms), reason)

    def refine(self, draft: Draft, count: int | None, quote: str, traits: Traits) -> None:
        """Give traits to `count` of a draft's rooms, or to all."""
        # In "two labs, one large and one small" both halves speak of the same labs.
        last = draft
        if count and count < draft.wish.count:
            draft.wish = replace(draft.wish, count=draft.wish.count - count)
            draft = self._add(replace(draft.wish, count=count), quote)
        elif count:
            draft.wish = replace(draft.wish, count=count)
        self.ledger.change(draft, quote, **traits)
        self.subject, self.last = draft, last
        if draft.wish.role:
            self._named["role", draft.wish.role] = draft

    def described(self, phrase: Phrase) -> Traits:
        """What a phrase's adjectives say of its rooms."""
        traits: Traits = {}
        for term in phrase.adjectives:
            quote = self.ledger.quote([term])
            if term.part is Part.MOOD or (term.part is Part.TRAIT and term.value[1] is False):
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

    def named(self, phrase: Phrase) -> Traits | None:
        """What a phrase's nouns say of its rooms; None if no such rooms can be had."""
        ledger, nouns = self.ledger, phrase.nouns
        quote = ledger.quote(phrase.terms)
        traits: Traits = {}
        for part, name in ((Part.KIND, "kind"), (Part.ROLE, "role"), (Part.ROOM, "shape")):
            if part in nouns and nouns[part].value:
                traits[name] = nouns[part].value
        if theme := nouns.get(Part.THEME):
            traits["kind"] = ledger.vocabulary.kind_called(theme.words)
            if not traits["kind"]:
                ledger.cannot(
                    quote, 'that is a theme. Start with the one wanted: "a crypt with...".'
                )
                return None
        if stuff := nouns.get(Part.STUFF):
            if "kind" not in traits and (own := ledger.vocabulary.kind_called(stuff.words)):
                traits["kind"] = own
            elif stuff.value in ("treasure", "item"):
                traits["role"] = "treasure"
            elif stuff.value == "water":
                traits["flooded"] = True
            else:
                ledger.cannot(quote, WHOLE_FLOOR)
                if "kind" not in traits:
                    return None
        return traits if ledger.has_kind(traits.get("kind"), quote) else None

    def _meant(self, phrase: Phrase, previous: Draft | None, traits: Traits) -> Draft | None:
        """The earlier draft that a phrase speaks of, if it does not ask for new rooms."""
        kind, role = traits.get("kind"), traits.get("role")
        if previous and phrase.link in (Link.IN, Link.IS, Link.WITH):
            wish = previous.wish
            housing = phrase.link is Link.IS or (phrase.link is Link.IN and wish.role)
            if housing and not wish.kind and not role:
                return previous
            if housing and {wish.role, role} == _HOARD:
                return previous
            # "A lab with a secret room" is two rooms.
            if role and not wish.role and not kind and (role != "secret" or phrase.link is Link.IS):
                return previous
        if role and not phrase.has(Part.ARTICLE) and phrase.number is None:
            known = self._named.get(("role", role))
            if known and kind in (None, known.wish.kind):
                return known
        if kind and phrase.has(Part.DEFINITE):
            return self._named.get(("kind", kind))
        return None

    def _add(self, wish: RoomWish, quote: str) -> Draft:
        self.ledger.drafts.append(Draft(wish, quote))
        return self.ledger.drafts[-1]

    def _remember(self, draft: Draft) -> None:
        self.subject = self.last = draft
        for name, value in (("kind", draft.wish.kind), ("role", draft.wish.role)):
            if value:
                self._named[name, value] = draft

    def _count_for(self, amount: Amount, phrase: Phrase, traits: Traits) -> int | None:
        """Read "no labs" or "lots of secrets", and say how many rooms it asks for outright."""
        ledger, (factor, count) = self.ledger, amount
        quote = ledger.quote(phrase.terms)
        if (count and factor <= 1) or (factor > 1 and phrase.has(Part.ARTICLE) and not count):
            return count or 1
        name, value = next(iter(traits.items())) if len(traits) == 1 else ("", "")
        if name == "kind":
            ledger.set("kind_amounts", _KIND_FACTORS.get(factor, factor), quote, value)
        elif name in _TRAIT_AMOUNTS:
            ledger.set("amounts", min(factor, 10), quote, _TRAIT_AMOUNTS[name])
        elif count:
            return count
        elif name == "role" and value in _ROLES_WITH_AMOUNTS:
            ledger.set("amounts", min(factor, 3), quote, value)
        elif name == "role" and value in ("entrance", "exit") and not factor:
            ledger.cannot(quote, f"every floor has an {value}.")
        else:
            ledger.cannot(quote, "give such rooms a number, or edit the kinds of the theme.")
        return count
