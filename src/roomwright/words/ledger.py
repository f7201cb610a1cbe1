"""The wishes while they are being read: what was set, by which words, and what was not."""

from dataclasses import dataclass, field
from typing import Any

from roomwright.generate.wishes import Wishes
from roomwright.themes.theme import Theme
from roomwright.words.hooks import sets_the_scene
from roomwright.words.naming import is_a_grave
from roomwright.words.terms import Term
from roomwright.words.vocabulary import Vocabulary

MOST_QUOTED = 60
MOST_NEAR_MATCHES = 30
MOST_FACTOR = 3
_GREAT = ("large", "big", "giant")


@dataclass
class Ledger:
    """Wishes so far. Of two that disagree the later holds, and the user is told."""

    text: str
    theme: Theme
    vocabulary: Vocabulary
    wishes: Wishes = field(default_factory=Wishes)
    said: dict[tuple[str, str], tuple[Any, str]] = field(default_factory=dict)
    """Each setting that was said outright: its value, and the words that gave it."""
    deserted: bool = False
    """Whether the place is abandoned."""
    is_inhabited: bool = False
    """Whether somebody has a home in it all the same."""
    is_haunted: bool = False
    is_ruined: bool = False
    has_a_gorge: bool = False
    """Whether a chasm was asked for by that name, and not only as a bed for lava."""
    is_seized: bool = False
    """Whether others have taken it from those whom it is named after."""
    is_a_heist: bool = False
    ring: int = 0
    """How many rooms have been joined in a ring round the one in the middle."""
    manners: dict[str, tuple[Any, str]] = field(default_factory=dict)
    """The styles of grammar.toml that bear on what else is asked, and the words for each."""
    spares_the_named: bool = False
    """Whether it is only "other" monsters that are not wanted."""
    excepted: set[str] = field(default_factory=set)
    """What one room is to have, and no other: "no treasure except in the vault"."""
    banned: dict[str, tuple[str, str]] = field(default_factory=dict)
    """The type and the words of each thing that is not wanted, by name."""
    shares: dict[str, float] = field(default_factory=dict)
    """How many of the rooms are to have monsters, traps or the like, where that set the amount."""
    limits: dict[str, int] = field(default_factory=dict)
    """The least and the most rooms, where either was given alone."""
    heard: list[object] = field(default_factory=list)
    """Every setting, trait and join that words gave, even those that repeat another or gave way."""
    applied: set[int] = field(default_factory=set)
    """Where the words start that were plainly acted on, so that the audit need not try them."""
    implied: dict[str, tuple[float, str]] = field(default_factory=dict)
    """The factor that an adjective put on each amount, and the adjective."""
    searches: int = 0

    @property
    def is_vacant(self) -> bool:
        """Whether whoever the floor is called after has left it."""
        return self.deserted and not self.is_inhabited

    @property
    def is_a_grave(self) -> bool:
        """Whether whoever the floor is called after lies buried in it."""
        return is_a_grave(self.wishes.place or "")

    def quote(self, terms: list[Term]) -> str:
        """The user's own words for some terms, in quotes, short and safe to print."""
        start = terms[0].start
        words = " ".join(self.text[start : min(terms[-1].end, start + 4 * MOST_QUOTED)].split())
        if len(words) > MOST_QUOTED:
            words = f"{words[: MOST_QUOTED - 3]}..."
        return '"' + "".join(ascii(c)[1:-1] if _unsafe(c) else c for c in words) + '"'

    def set(self, name: str, value: Any, quote: str, key: str = "") -> None:
        """Set a field of the wishes, or one key of a field that is a table."""
        self.hear((name, key, value))
        old, old_quote = self.said.get((name, key), (value, ""))
        if name in ("amounts", "dead_ends") and (min(old, value) >= 1 or max(old, value) <= 1):
            # "Flooded, with lots of water" says one thing twice, and the stronger holds.
            value = max(old, value) if min(old, value) >= 1 else min(old, value)
        elif name == "size" and old in _GREAT and value in _GREAT:
            value = max(old, value, key=_GREAT.index)  # "a huge, sprawling cave"
        elif old != value:
            self.disagree(old_quote, quote, "the later holds")
        self.said[name, key] = value, quote
        self._put(name, value, key)

    def suggest(self, name: str, value: Any, key: str = "") -> None:
        """Set what is only implied, so that it gives way to words that say it, in either order."""
        self.hear((name, key, value))
        if (name, key) not in self.said:
            self._put(name, value, key)

    def imply_amount(self, name: str, factor: float, quote: str) -> None:
        """Suggest an amount for an adjective. "Dark" and "well lit" disagree."""
        old, old_quote = self.implied.get(name, (1, ""))
        if min(old, factor) < 1 < max(old, factor) and ("amounts", name) not in self.said:
            self.disagree(old_quote, quote, "the later holds")
        elif max(old, factor) < 1:
            factor = min(old, factor)  # "The power is out, and it is dark" leaves no light.
        self.implied[name] = factor, quote
        self.suggest("amounts", factor, name)

    def hear(self, what: object) -> None:
        """Note that words were acted on, though the wishes may come out the same without them."""
        self.heard.append(what)

    def _put(self, name: str, value: Any, key: str) -> None:
        if key:
            getattr(self.wishes, name)[key] = value
        else:
            setattr(self.wishes, name, value)

    def set_amount(self, name: str, factor: float, quote: str) -> None:
        """Put a factor on the usual amount of something."""
        for key in ("treasure", "item") if name == "treasure" else (name,):
            self.set("amounts", min(factor, MOST_FACTOR), quote, key)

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
        if all(map(sets_the_scene, terms)):
            return
        hints = [term.value for term in unknown or () if term.value]
        matches = [match for term in unknown or () if (match := self.near(term))]
        if matches:
            hints.insert(0, "Did you mean {}?".format(" and ".join(f'"{m}"' for m in matches[:3])))
        if unknown and terms[-1].end - terms[0].start > MOST_QUOTED:
            terms = terms[terms.index(unknown[0]) :]  # The quote is cut, and must show the cause.
        sentence = f"{self.quote(terms)} was not understood."
        self.wishes.ignored.append(" ".join(dict.fromkeys([sentence, *hints])))

    def guess(self, terms: list[Term], what: str) -> None:
        """Record what was made of words that no list has."""
        self.wishes.ignored.append(f"{self.quote(terms)} is not known, so it is taken as {what}.")

    def assume(self, what: str) -> None:
        """Record a choice between two readings that the words leave open."""
        self.wishes.ignored.append(f"{what}, which is a guess.")

    def near(self, term: Term) -> str | None:
        """A near match for an unknown word. A text that is all slips gets only the first few."""
        self.searches += 1
        if term.value or self.searches > MOST_NEAR_MATCHES:
            return None
        return self.vocabulary.near(term.words[0][: -1 if term.owner else None])


def _unsafe(char: str) -> bool:
    """Controls, marks that turn the text's direction, and halves of characters."""
    return (
        char < " "
        or "\x7f" <= char <= "\x9f"
        or "\u202a" <= char <= "\u202e"
        or "\u2066" <= char <= "\u2069"
        or "\ud800" <= char <= "\udfff"
    )
