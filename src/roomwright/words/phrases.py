"""Grouping terms into noun phrases: "two tall labs", "no water", "a small goblin cave"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from roomwright.words.spelling import looks_describing
from roomwright.words.terms import (
    ADJECTIVES,
    APART,
    DETERMINERS,
    IDLE,
    LISTING,
    MOST,
    NONE,
    NOUNS,
    ONLY,
    ROOMS_AND_PLACES,
    THINGS,
    Amount,
    Count,
    Link,
    Part,
    Term,
)

ROOMY = frozenset(("hall", "bay", "vault", "closet", "block"))
"""After another kind these add nothing: "a vat hall" is one VAT."""

_GODS = ("god", "goddess", "deity", "gods")
_ROOMS = Term(Part.ROOM, None, True, None, ("rooms",), 0, 0, "room")
_GROUPS = ("rows", "packs", "groups", "bands", "gangs", "swarms")
_THE_REST = (("rest",), ("everything", "else"))
_HOMES = ("lair", "den", "nest", "cave", "cavern", "warren", "hive", "camp", "colony")
_QUANTITIES = (Part.NUMBER, Part.AMOUNT, Part.NO)
_NAMING = (
    *ROOMS_AND_PLACES,
    *THINGS,
    Part.FLOOR,
    Part.ROLE,
    Part.STUFF,
    Part.FEATURE,
    Part.BRANCH,
)
# The nouns that may follow each noun within one phrase: "boss room", "crypt level".
_COMPOUNDS = {
    **dict.fromkeys((*THINGS, Part.OUTSIDE, Part.PLACE, Part.FEATURE), _NAMING),
    **dict.fromkeys((Part.CREATURE, Part.PROP), (*_NAMING, Part.OUTSIDE)),
    Part.KIND: (Part.ROOM, Part.FLOOR, Part.PLACE, Part.CREATURE, Part.BRANCH, Part.OUTSIDE),
    Part.ROLE: (*ROOMS_AND_PLACES, Part.CREATURE, Part.FLOOR),
    Part.ROOM: (Part.ROOM, Part.FLOOR, Part.PLACE),
    Part.FLOOR: (Part.FLOOR,),
    Part.STUFF: (*ROOMS_AND_PLACES, Part.FLOOR, Part.CREATURE, Part.FEATURE),
    Part.PARTY: (Part.PARTY,),
}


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
        if Part.NO in self.determiners:
            return Amount(0.5) if term and term.value.factor in (2, ONLY.factor) else NONE
        return term.value if term else None

    @property
    def denied(self) -> bool:
        """Whether it asks for none."""
        return self.amount == NONE

    @property
    def plural(self) -> bool:
        """Whether its last noun is a plural."""
        return bool(self.nouns) and self.nouns[-1].plural


def phrases_of(terms: list[Term]) -> list[Phrase]:
    """The phrases of a description, in order."""
    # Filler is dropped, but the nouns on either side of it make no compound.
    gaps = {b.start for a, b in pairwise(terms) if a.part in IDLE}
    terms = [term for term in terms if term.part not in IDLE]
    phrases = [Phrase()]
    at = 0
    while at < len(terms):
        term, phrase, ahead = terms[at], phrases[-1], terms[at + 1 : at + 4]
        at += 1
        if term.value is Link.COLON and _is_setting(phrase, ahead):
            phrase.take(ahead[0])
            at += 1
        elif term.part is Part.LINK:
            if term.words[0] in ("there", "theres") and phrase.parted and not phrase.terms:
                phrase.led_by.append(
                    "there"
                )  # "and there are rats" says nothing of what came before
            elif not _runs_on(phrase, term.value, ahead):
                _link(phrases, term.value)
                phrases[-1].predicate |= term.words in (("is",), ("are",), ("be",))
                phrases[-1].led_by.append(" ".join(term.words))
            elif term.value is Link.BEHIND or (
                term.value is Link.WITH and phrase.link is Link.NONE
            ):
                phrase.link = term.value
        elif term.part is Part.AFTERWORD:
            _afterword(phrases, term)
        else:
            if not _fits(phrase, term, ahead, term.start in gaps):
                # "Two of them labs" leaves out its "are".
                said = phrase.has(Part.PRONOUN) and term.part not in _QUANTITIES
                link = Link.IS if said else Link.COMMA if _starts_anew(term) else Link.NONE
                phrases.append(Phrase(link, opens=False))
            phrases[-1].take(term)
    phrases = [phrase for phrase in phrases if phrase.terms]
    _name_pronouns(phrases)
    phrases = _join(phrases)
    _share_quantities(phrases)
    return phrases


def in_sentences(phrases: list[Phrase]) -> Iterator[tuple[Phrase | None, Phrase, Phrase | None]]:
    """Each phrase between its neighbours in the same sentence."""
    for before, phrase, after in zip([None, *phrases], phrases, [*phrases[1:], None], strict=False):
        yield None if phrase.opens else before, phrase, after if after and not after.opens else None


def _link(phrases: list[Phrase], link: Link) -> None:
    phrase = phrases[-1]
    if phrase.terms:
        phrases.append(Phrase(link, opens=link is Link.STOP, parted=link in APART))
    elif link is Link.STOP:
        phrase.link, phrase.opens = link, True
    elif link in APART:
        phrase.parted = True
        if link is not Link.COMMA or phrase.link not in (*APART, Link.COLON):
            phrase.link = link
    elif not (link is Link.WITH and phrase.link in (Link.AND, Link.OR)):
        phrase.link = link


def _starts_anew(term: Term) -> bool:
    """Whether a comma is missing before it: "two labs lots of rats", not "a lab full of rats"."""
    return term.part is Part.AMOUNT and term.words[0] in ("lots", "tons", "loads", "many", "few")


def _is_setting(phrase: Phrase, ahead: list[Term]) -> bool:
    """Whether a colon gives the quantity of the noun before it, as in "rooms: 12 loops: 2"."""
    if not phrase.nouns or phrase.determiners or not ahead or ahead[0].part not in _QUANTITIES:
        return False
    if len(ahead) == 1 or ahead[1].part is Part.LINK:
        return True
    return len(ahead) == 3 and ahead[2].value is Link.COLON


def _runs_on(phrase: Phrase, link: Link, ahead: list[Term]) -> bool:
    """Whether a link lies within a phrase, as in "a tall, round lab" and "lots of labs"."""
    if phrase.nouns or not phrase.terms:
        return False
    last = phrase.terms[-1]
    if link is Link.OF:
        return last.part in DETERMINERS
    if last.part is Part.NO:
        return link in (Link.TO, Link.IS, Link.BEHIND, Link.WITH)
    if link not in (Link.COMMA, Link.AND, Link.BUT) or not ahead:
        return False
    if [term.part for term in ahead[:2]] == [last.part, Part.ROOM] and last.part in ADJECTIVES:
        return link is Link.AND  # "small and large rooms"
    if phrase.has(Part.NO) or not (phrase.has(Part.ARTICLE) or phrase.has(Part.NUMBER)):
        return False
    if last.value == "noun" or (last.part is Part.UNKNOWN and not looks_describing(last.words[0])):
        return False  # "a dovecote and small chapel", "an ice moon, old labs"
    described = phrase.adjectives or phrase.unknown
    return bool(described) and (ahead[0].part in ADJECTIVES or ahead[0].part is Part.UNKNOWN)


def _afterword(phrases: list[Phrase], term: Term) -> None:
    """End a phrase at "trap-free" or "monsters galore", even within "a small trap-free crypt"."""
    phrase = phrases[-1]
    if not (phrase.nouns or phrase.unknown) or phrase.number is not None:
        phrase.take(term.taken_as(Part.UNKNOWN))
        return
    phrase.take(term._replace(part=Part.AMOUNT))
    phrase.trailing = True
    phrases.append(Phrase(Link.NONE, opens=False))
    if not phrase.plural:
        phrases[-1].adjectives, phrase.adjectives = phrase.adjectives, []
        phrases[-1].terms = phrases[-1].adjectives[:]
        phrase.terms = [term for term in phrase.terms if term.part not in ADJECTIVES]


def _fits(phrase: Phrase, term: Term, ahead: list[Term], gap: bool) -> bool:
    """Whether a term goes on with a phrase. `gap` says that filler lay between them."""
    if not phrase.terms:
        return True
    last = phrase.terms[-1]
    ends = not ahead or ahead[0].part is Part.LINK
    if term.part is Part.BOUND and phrase.has(Part.NUMBER) and (ends or not phrase.nouns):
        return True
    if term.part is Part.NUMBER and phrase.nouns and ends and not phrase.has(Part.NUMBER):
        return phrase.head in (Part.ROOM, Part.STUFF) and not phrase.has(Part.ARTICLE)
    if term.part is Part.NUMBER and last.value in ("start", "end") and len(last.words) == 1:
        return not phrase.nouns and phrase.has(Part.DEFINITE)  # "the last three rooms"
    if term.part in DETERMINERS:
        if phrase.nouns or phrase.adjectives or phrase.unknown:
            return False
        return term.part is not Part.NUMBER or not phrase.has(Part.NUMBER)
    if not phrase.nouns:
        # "At the end" stands apart from the room that follows it, but "final" does not.
        return not (last.part is Part.SPOT and len(last.words) > 2)
    if term.part is Part.SPOT:
        return ends or len(term.words) > 1 or ahead[0].part in DETERMINERS
    if gap or _ends_its_phrase(last, term):
        return False
    owned = any(noun.owner for noun in phrase.nouns[-1:])
    if term.part in ADJECTIVES:
        # "The lich's hidden vault", "a goblin war camp", "Castle Zorg".
        before_noun = not ends and (ahead[0].part in NOUNS or owned)
        named = (
            term.value == "name"
            or term.name in _GODS
            or (term.part is Part.FLAVOUR and phrase.link is Link.OF)
        )
        return named or (before_noun and (owned or term.part is Part.FLAVOUR))
    if term.part is Part.UNKNOWN:
        verb = term.words[0].endswith(("ing", "ed", "ly") if ends else ("s", "ing", "ed", "ly"))
        return term.words[0].isalpha() and (
            owned or (last.part is Part.CREATURE and (term.owner or not verb))
        )
    noun = phrase.nouns[-1]
    indoor = noun.part is Part.PLACE and noun.value.also == "indoor"
    if (noun.part is Part.KIND or indoor) and term.part is Part.KIND:
        # "Containment cells" after a comma are one kind, but "lab vat storage" is a list.
        listed = ends and phrase.link is Link.COMMA and not phrase.nouns[1:]
        listed |= phrase.has(Part.NUMBER) and term.plural
        return listed or term.name in ROOMY or phrase.has(Part.ARTICLE) or phrase.has(Part.DEFINITE)
    if noun.part in (Part.KIND, Part.ROLE, Part.ROOM) and term.value in ("key", "door"):
        return not term.plural  # "the vault key", "the boss door"
    if noun.part is Part.STUFF and term.part is Part.STUFF:
        return noun.value in ("water", "pit", "door") and term.value == "trap"
    if noun.part is Part.STUFF and term.part is Part.KIND:
        return (
            noun.value in ("treasure", "dead end") or term.name in ROOMY or phrase.has(Part.ARTICLE)
        )
    return term.part in _COMPOUNDS.get(noun.part, ())


def _ends_its_phrase(noun: Term, following: Term) -> bool:
    """Whether a plural can be no part of the next noun's name, as it is in "thieves guild"."""
    uncounted = noun.part is Part.PROP and not re.search("[^u]s$", noun.words[-1])  # "ore mine"
    theirs = noun.owner or (
        noun.part in (Part.CREATURE, Part.ITEM) and following.part in ROOMS_AND_PLACES
    )
    theirs |= following.part is Part.OUTSIDE  # "the docks district"
    theirs |= noun.part is following.part is Part.CREATURE and noun.words[-1].endswith("men")
    return noun.plural and not (uncounted or theirs)


def _name_pronouns(phrases: list[Phrase]) -> None:
    """Put its noun for a pronoun that means what the whole floor has: "12 rooms, half of them"."""
    meant: list[Term] | None = [_ROOMS]
    for phrase in phrases:
        last = phrase.nouns[-1] if phrase.nouns else _ROOMS
        if last.part is not Part.PRONOUN:
            general = phrase.head is Part.STUFF or _are_plain_rooms(phrase)
            if phrase.plural:
                meant = [*phrase.described_by(Part.TRAIT), last] if general else None
        elif meant and phrase.number is None and _stands_for_many(phrase, last, meant[-1]):
            said = [term._replace(start=last.start, end=last.end) for term in meant]
            if last.words in _THE_REST:
                said.insert(0, last.taken_as(Part.AMOUNT, MOST))
            said[-1] = said[-1]._replace(plural=last.words != ("one",))
            phrase.drop(last, *phrase.adjectives)
            for term in said:
                phrase.take(term)


def _are_plain_rooms(phrase: Phrase) -> bool:
    return [term.name for term in phrase.nouns] == ["room"] and not phrase.adjectives


def _stands_for_many(phrase: Phrase, pronoun: Term, noun: Term) -> bool:
    if pronoun.words == ("one",):
        return noun.value in ("door", "lock")  # "three locked doors, the boss behind the last one"
    if pronoun.words == ("it",):
        return bool(phrase.amount) and noun.part is Part.ROOM  # "half of it"
    plain = phrase.link in (*APART, Link.IS, Link.NONE)
    return (
        plain
        and pronoun.words in (("them",), *_THE_REST)
        and noun.value in (None, "monster", "door")
    )


def _join(phrases: list[Phrase]) -> list[Phrase]:
    """Make one phrase of "all rooms are small", and one of "the hall of mirrors"."""
    joined = phrases[:1]
    for phrase in phrases[1:]:
        last = joined[-1]
        others = [term for term in phrase.terms if term.part not in (*ADJECTIVES, Part.BOUND)]
        bare = phrase.adjectives and not others
        every = (last.amount == ONLY or last.plural) and last.number is None
        rooms = len(last.nouns) == 1 and last.head is Part.ROOM and not last.has(Part.MINE)
        halls = len(last.nouns) == 1 and last.value in ("passage", "door", "monster")
        if bare and every and (rooms or halls) and phrase.link in (Link.NONE, Link.IS):
            for term in phrase.terms:
                last.take(term)
        elif phrase.link is Link.OR and _is_an_alternative(phrase, last):
            phrase.link, phrase.opens, phrase.parted = last.link, last.opens, last.parted
            joined[-1] = phrase
        elif _ends_the_name(phrase, last) or (bare and phrase.terms[0].value == "title"):
            for term in phrase.terms:
                # In "the ghost of the keeper at the top" the name ends at the keeper.
                is_where = term.part is Part.SPOT and len(term.words) > 1
                (last.take if is_where else last.tail.append)(term)
        else:
            joined.append(phrase)
    return joined


def _is_an_alternative(phrase: Phrase, last: Phrase) -> bool:
    """Whether one will do for both: "an ogre or a troll"."""
    single = all(each.has(Part.ARTICLE) and not each.amount for each in (phrase, last))
    alike = {phrase.head, last.head} <= {Part.KIND, Part.PLACE} or phrase.head is last.head
    return single and alike and bool(phrase.nouns) and not last.unknown


def _ends_the_name(phrase: Phrase, last: Phrase) -> bool:
    sacred = bool(last.nouns) and last.nouns[-1].name in ("shrine", "temple", "altar")
    if sacred and phrase.led_by == ["to"] and phrase.head is Part.CREATURE:
        return True  # "A shrine to a dragon" holds none.
    return (phrase.link is Link.OF or _is_a_god(phrase)) and _is_a_name(phrase, last)


def _is_a_god(phrase: Phrase) -> bool:
    """Whether it ends "a temple to the rat god" or "a shrine to Zorg"."""
    last = phrase.terms[-1]
    named = last.value == "name" and phrase.link is Link.TO
    return phrase.link in (Link.TO, Link.WITH) and (last.name in _GODS or named)


def _is_a_name(phrase: Phrase, last: Phrase) -> bool:
    """Whether what follows an "of" only names what came before it."""
    if last.head not in (Part.PLACE, Part.FLOOR, Part.KIND, Part.ROOM, Part.FEATURE, *THINGS):
        return False
    if last.terms[-1].part is Part.SPOT or phrase.number or phrase.amount:
        return False
    if last.head is Part.FEATURE and phrase.value in ("lava", "water"):
        return True
    # "The hall of kings" is called after them, where "a hall of goblins" has them.
    leaders = phrase.head is Part.CREATURE and phrase.plural and phrase.nouns[-1].value.leader
    if leaders and (last.head is Part.KIND or phrase.has(Part.DEFINITE)) and not _is_a_home(last):
        return True
    if last.head in THINGS and phrase.head in (*THINGS, Part.OUTSIDE, None):
        return True
    # "Of the snake god" ends in a word that is no noun of ours, so its snake is no creature.
    ending = phrase.terms[-1]
    if ending.part in (Part.FLAVOUR, Part.UNKNOWN):
        return not ending.value or ending.part is Part.FLAVOUR
    return phrase.head in (Part.OUTSIDE, Part.ITEM) and last.head is not Part.ROOM


def _is_a_home(phrase: Phrase) -> bool:
    return phrase.nouns[-1].name in _HOMES


def _share_quantities(phrases: list[Phrase]) -> None:
    """Carry "no" or "lots of" along a list: "no water, pits or traps"."""
    giver: Phrase | None = None
    waiting: list[Phrase] = []
    for phrase in phrases:
        if giver and not phrase.opens and not phrase.determiners and phrase.link in LISTING:
            waiting.append(phrase)
            # After "and", a lone room is a new wish: "no water and boss behind a locked door".
            general = phrase.head is Part.STUFF or phrase.plural or not phrase.nouns
            if phrase.link is Link.OR or (phrase.link is Link.AND and general and phrase.nouns):
                # In "no doors, goblins and wolves" the goblins are wanted.
                alike = all(taker.head in (giver.head, None) for taker in waiting)
                for taker in waiting if alike or phrase.link is Link.OR or not giver.denied else ():
                    for part in (Part.NO, Part.AMOUNT):
                        if part in giver.determiners:
                            taker.determiners[part] = giver.determiners[part]
                waiting = []
            elif not general:
                giver = giver if phrase.link is Link.COMMA else None
        elif giver and giver.denied and phrase.link is Link.OR and not phrase.amount:
            phrase.determiners |= {p: t for p, t in giver.determiners.items() if p is Part.NO}
        else:
            gives = phrase.amount and phrase.number is None and not phrase.trailing
            giver, waiting = phrase if gives and phrase.nouns + phrase.unknown else None, []
