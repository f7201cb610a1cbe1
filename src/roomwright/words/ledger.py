"""The wishes while they are being read: what was set, by which words, and what was not."""

from dataclasses import dataclass, field, replace
from typing import Any

from roomwright.generate.wishes import RoomWish, Wishes
from roomwright.words.terms import Term
from roomwright.words.vocabulary import Vocabulary

MOST_QUOTED = 60
MOST_NEAR_MATCHES = 30


@dataclass(eq=False)
class Draft:
    """A wish for rooms that later words may still add to."""

    wish: RoomWish
    quote: str
    hoard: bool = False
    """Whether it is a secret room that was asked to hold the treasure."""


@dataclass
class Ledger:
    """Wishes so far. Of two that disagree the later holds, and the user is told."""

    text: str
    vocabulary: Vocabulary
    wishes: Wishes = field(default_factory=Wishes)
    drafts: list[Draft] = field(default_factory=list)
    said: dict[tuple[str, str], tuple[Any, str]] = field(default_factory=dict)
    """Each setting's value and the words that gave it."""
    searches: int = 0

    def quote(self, terms: list[Term]) -> str:
        """The user's own words for some terms, in quotes, short and safe to print."""
        start = terms[0].start
        words = " ".join(self.text[start : min(terms[-1].end, start + 4 * MOST_QUOTED)].split())
        if len(words) > MOST_QUOTED:
            words = f"{words[: MOST_QUOTED - 3]}..."
        return '"' + "".join(ascii(c)[1:-1] if _unsafe(c) else c for c in words) + '"'

    def set(self, name: str, value: Any, quote: str, key: str = "") -> None:
        """Set a field of the wishes, or one key of a field that is a table."""
        old, old_quote = self.said.get((name, key), (value, ""))
        if old != value:
            self.disagree(old_quote, quote, "the later holds")
        self.said[name, key] = value, quote
        if key:
            getattr(self.wishes, name)[key] = value
        else:
            setattr(self.wishes, name, value)

    def change(self, draft: Draft, quote: str, **traits: Any) -> None:
        """Give a draft more traits."""
        if (role := draft.wish.role) and traits.get("role", role) != role:
            # What is hidden is worth finding, so a treasure room loses nothing by being secret.
            if {role, traits["role"]} == {"treasure", "secret"}:
                traits["role"], draft.hoard = "secret", True
            else:
                self.cannot(quote, f"a room has one role, and this is the {role} room.")
                del traits["role"]
        for name, value in traits.items():
            if name != "role" and getattr(draft.wish, name) not in (None, False, value):
                self.cannot(quote, f"a room has one {name}, so the later holds.")
        draft.wish = replace(draft.wish, **traits)

    def has_kind(self, kind: str | None, quote: str) -> bool:
        """False, and the user is told, for a kind that only another theme has."""
        if other := self.vocabulary.elsewhere.get(kind or ""):
            self.cannot(
                quote,
                f"this theme has no {kind}, but the {other} theme has. "
                f'Start with "a {other}" or use --theme {other}.',
            )
        return not other

    def disagree(self, first: str, second: str, outcome: str) -> None:
        """Record a contradiction."""
        if first == second:
            self.cannot(first, f"the words disagree, so {outcome}.")
        else:
            self.wishes.unmet.append(f"{first} and {second} disagree, so {outcome}.")

    def cannot(self, quote: str, reason: str) -> None:
        """Record words that were understood and cannot be granted."""
        self.wishes.unmet.append(f"{quote}: {reason}")

    def ignore(self, terms: list[Term], unknown: list[Term] | None = None) -> None:
        """Record a stretch of terms that meant nothing, with hints for its `unknown` words."""
        hints = [term.value for term in unknown or () if term.value]
        matches = [match for term in unknown or () if (match := self.near(term))]
        if matches:
            hints.insert(0, "Did you mean {}?".format(" and ".join(f'"{m}"' for m in matches[:3])))
        sentence = f"{self.quote(terms)} was not understood."
        self.wishes.ignored.append(" ".join(dict.fromkeys([sentence, *hints])))

    def near(self, term: Term) -> str | None:
        """A near match for an unknown word. A text that is all slips gets only the first few."""
        self.searches += 1
        if term.value or self.searches > MOST_NEAR_MATCHES:
            return None
        return self.vocabulary.near(term.words[0])


def _unsafe(char: str) -> bool:
    """Controls, marks that turn the text's direction, and halves of characters."""
    return (
        char < " "
        or "\x7f" <= char <= "\x9f"
        or "\u202a" <= char <= "\u202e"
        or "\u2066" <= char <= "\u2069"
        or "\ud800" <= char <= "\udfff"
    )
