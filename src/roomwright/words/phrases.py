"""Noun phrases: "two tall labs", "no water", "a small goblin cave"."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from roomwright.words.terms import (
    ADJECTIVES,
    DETERMINERS,
    NONE,
    NOUNS,
    ONLY,
    Amount,
    Count,
    Link,
    Part,
    Term,
)

FALSE = ("false", "fake", "decoy", "dummy", "sham", "bogus")
STRONGROOMS = ("vault", "treasury", "strongroom")
UNDERGROUND = ("cellar", "basement", "cistern", "undercroft", "vault")
ROOMY = frozenset(("hall", "bay", "vault", "closet", "block"))
"""After another kind these add nothing: "a vat hall" is one VAT."""
GODS = ("god", "goddess", "deity", "gods")
_GROUPS = ("rows", "packs", "groups", "bands", "gangs", "swarms")


@dataclass(eq=False)
class Phrase:
    """Determiners, then adjectives, then nouns. Any of the three may be missing."""

    link: Link = Link.STOP
    opens: bool = True
    """Whether it is the first of its sentence."""
    parted: bool = False
    """Whether a comma or an "and" stands before its link, or is its link."""
    predicate: bool = False
    """Whether it follows a plain "is", and so is said of the first room of its clause."""
    follows_a_verb: bool = False
    """Whether a word that was passed over stands where its link would."""
    led_by: list[str] = field(default_factory=list)
    """The links before it, as typed: "except", "to steal"."""
    determiners: dict[Part, Term] = field(default_factory=dict)
    adjectives: list[Term] = field(default_factory=list)
    nouns: list[Term] = field(default_factory=list)
    unknown: list[Term] = field(default_factory=list)
    terms: list[Term] = field(default_factory=list)
    tail: list[Term] = field(default_factory=list)
    """The rest of its name: "of mirrors"."""
    trailing: bool = False
    """Whether its amount came after the noun: "trap-filled"."""

    def take(self, term: Term) -> None:
        """Add a term at the end."""
        self.terms.append(term)
        if term.part in DETERMINERS:
            self.determiners[term.part] = term
        elif term.part in ADJECTIVES:
            self.adjectives.append(term)
        elif term.part in NOUNS:
            self.nouns.append(term)
        elif term.part is Part.UNKNOWN:
            self.unknown.append(term)

    def recast(self, term: Term, new: Term) -> None:
        """Give one of its terms another meaning."""
        self._retake([new if old is term else old for old in self.terms])

    def drop(self, *terms: Term) -> None:
        """Leave out some of its terms."""
        self._retake([term for term in self.terms if term not in terms])

    def _retake(self, terms: list[Term]) -> None:
        self.adjectives, self.nouns, self.unknown, self.terms = [], [], [], []
        determiners = dict(self.determiners)
        for each in terms:
            self.take(each)
        self.determiners = determiners

    def has(self, part: Part) -> bool:
        """Whether a determiner or a noun is of this part."""
        return part in self.determiners or self.noun(part) is not None

    def noun(self, part: Part) -> Term | None:
        """Its last noun of a part."""
        return next((term for term in reversed(self.nouns) if term.part is part), None)

    def says(self, value: object) -> bool:
        """Whether one of its adjectives has this value."""
        return any(term.value == value for term in self.adjectives)

    def follows(self, verbs: tuple[str, ...]) -> bool:
        """Whether one of the links before it ends in one of some verbs."""
        return any(words.endswith(verbs) for words in self.led_by)

    def described_by(self, *parts: Part) -> list[Term]:
        """Its adjectives of some parts."""
        return [term for term in self.adjectives if term.part in parts]

    @property
    def head(self) -> Part | None:
        """The part of its last noun, which is what it is about."""
        return self.nouns[-1].part if self.nouns else None

    @property
    def value(self) -> object:
        """The value of its last noun."""
        return self.nouns[-1].value if self.nouns else None

    @property
    def bound(self) -> str | None:
        """Where its number is only a limit, which one: "least" or "most"."""
        term = self.determiners.get(Part.BOUND)
        return term and ("least" if term.value in ("least", "over") else "most")

    @property
    def count(self) -> Count | None:
        """The number or range given, after any "more than" or "fewer than"."""
        if not (term := self.determiners.get(Part.NUMBER)):
            return None
        bound = self.determiners.get(Part.BOUND)
        step = {"over": 1, "under": -1}.get(bound.value, 0) if bound else 0
        # "Three packs of wolves" are more than three.
        group = self.determiners.get(Part.AMOUNT)
        is_group = group and group.start > term.start and group.name in _GROUPS
        each = group.value.count_meant if group and is_group else 1
        return Count(*(max(0, n + step) * each for n in term.value))

    @property
    def number(self) -> int | None:
        """One number that meets its count."""
        return self.count and self.count.middle

    @property
    def amount(self) -> Amount | None:
        """The vague quantity given. "Not many" is few, and "no" and "zero" are none."""
        term = self.determiners.get(Part.AMOUNT)
        if self.number == 0:
            return NONE
        if no := self.determiners.get(Part.NO):
            # "Not all" leaves some, but "remove all" none.
            is_partial = no.words[-1] == "not" or no.words[-1].endswith("nt")
            fewer = (2, ONLY.factor) if is_partial else (2,)
            return Amount(0.5) if term and term.value.factor in fewer else NONE
        return term.value if term else None

    @property
    def denied(self) -> bool:
        """Whether it asks for none."""
        return self.amount == NONE

    @property
    def is_ringed(self) -> bool:
        """Whether the rooms before it lie "in a ring around" it."""
        return any(words.startswith("in a ring") for words in self.led_by)

    @property
    def plural(self) -> bool:
        """Whether its last noun is a plural."""
        return bool(self.nouns) and self.nouns[-1].plural


def in_sentences(phrases: list[Phrase]) -> Iterator[tuple[Phrase | None, Phrase, Phrase | None]]:
    """Each phrase between its neighbours in the same sentence."""
    for before, phrase, after in zip([None, *phrases], phrases, [*phrases[1:], None], strict=False):
        yield None if phrase.opens else before, phrase, after if after and not after.opens else None
