"""Grouping terms into noun phrases: "two tall labs", "no water", "a large floor"."""

from dataclasses import dataclass, field

from roomwright.words.english import NONE, ONLY, ROOMY
from roomwright.words.terms import (
    ADJECTIVES,
    DETERMINERS,
    NOUNS,
    Amount,
    Link,
    Part,
    Term,
)

_LISTING = (Link.COMMA, Link.AND, Link.OR)
_QUANTITIES = (Part.NUMBER, Part.AMOUNT, Part.NO)
# The nouns that may follow each noun within one phrase: "boss room", "crypt level".
_COMPOUNDS = {
    Part.KIND: (Part.ROOM, Part.FLOOR),
    Part.ROLE: (Part.ROOM, Part.KIND),
    Part.ROOM: (Part.FLOOR, Part.THEME),
    Part.THEME: (Part.ROOM, Part.FLOOR, Part.THEME),
    Part.FLOOR: (Part.FLOOR,),
    Part.STUFF: (Part.ROOM, Part.KIND, Part.FLOOR, Part.THEME),
}


@dataclass
class Phrase:
    """Determiners, then adjectives, then nouns. Any of the three may be missing."""

    link: Link = Link.STOP
    opens: bool = True
    """Whether it is the first of its sentence."""
    determiners: dict[Part, Term] = field(default_factory=dict)
    adjectives: list[Term] = field(default_factory=list)
    nouns: dict[Part, Term] = field(default_factory=dict)
    unknown: list[Term] = field(default_factory=list)
    terms: list[Term] = field(default_factory=list)

    def take(self, term: Term) -> None:
        """Add a term at the end."""
        self.terms.append(term)
        if term.part in DETERMINERS:
            self.determiners[term.part] = term
        elif term.part in ADJECTIVES:
            self.adjectives.append(term)
        elif term.part in NOUNS:
            self.nouns.setdefault(term.part, term)
        elif term.part is Part.UNKNOWN:
            self.unknown.append(term)

    def has(self, part: Part) -> bool:
        """Whether a determiner or a noun is of this part."""
        return part in self.determiners or part in self.nouns

    @property
    def number(self) -> int | None:
        """The number given, after any "more than" or "fewer than"."""
        if not (term := self.determiners.get(Part.NUMBER)):
            return None
        bound = self.determiners.get(Part.BOUND)
        return max(0, int(term.value + (bound.value if bound else 0)))

    @property
    def amount(self) -> Amount | None:
        """The vague quantity given. "Not many" is few, and "no" and "zero" are none."""
        term = self.determiners.get(Part.AMOUNT)
        if self.number == 0:
            return NONE
        if self.has(Part.NO):
            return Amount(0.5) if term and term.value.factor == 2 else NONE
        return term.value if term else None

    @property
    def denied(self) -> bool:
        """Whether it asks for none."""
        return self.amount == NONE

    @property
    def plural(self) -> bool:
        """Whether a noun of it is a plural."""
        return any(term.plural for term in self.terms if term.part in NOUNS)

    @property
    def theme(self) -> str | None:
        """The theme that it names: "a crypt" names one, but "with two crypts" are rooms."""
        term = self.nouns.get(Part.THEME)
        if not term or self.denied or term.plural:
            return None
        if not self.has(Part.FLOOR):
            room = self.nouns.get(Part.ROOM)
            listed = not self.opens and self.link in (Link.WITH, Link.AND, Link.OR, Link.BEHIND)
            sized = any(adjective.part is Part.SIDES for adjective in self.adjectives)
            if room.start > term.start if room else listed or sized or self.number is not None:
                return None
        return str(term.value)


def phrases_of(terms: list[Term]) -> list[Phrase]:
    """The phrases of a description, in order."""
    terms = [term for term in terms if term.part is not Part.FILLER]
    phrases = [Phrase()]
    at = 0
    while at < len(terms):
        term, phrase, ahead = terms[at], phrases[-1], terms[at + 1 : at + 4]
        at += 1
        if _is_adverb(term, phrase, ahead):
            continue
        if term.value is Link.COLON and _is_setting(phrase, ahead):
            phrase.take(ahead[0])
            at += 1
        elif term.part is Part.LINK:
            if not _runs_on(phrase, term.value, ahead):
                _link(phrases, term.value)
            elif term.value is Link.BEHIND:
                phrase.link = Link.BEHIND
        elif term.part is Part.AFTERWORD:
            _afterword(phrases, term)
        else:
            term = _in_context(term, phrase, ahead)
            if not _fits(phrase, term):
                # "Two of them labs" leaves out its "are".
                link = (
                    Link.IS if phrase.has(Part.PRONOUN) and term.part not in _QUANTITIES else None
                )
                phrases.append(Phrase(link or Link.NONE, opens=False))
            phrases[-1].take(term)
    phrases = _join_predicates([phrase for phrase in phrases if phrase.terms])
    _share_quantities(phrases)
    return phrases


def _link(phrases: list[Phrase], link: Link) -> None:
    phrase = phrases[-1]
    if phrase.terms:
        phrases.append(Phrase(link, opens=link is Link.STOP))
    elif link is Link.STOP:
        phrase.link, phrase.opens = link, True
    elif link is not Link.COMMA and not (link is Link.WITH and phrase.link in _LISTING):
        phrase.link = link


def _is_adverb(term: Term, phrase: Phrase, ahead: list[Term]) -> bool:
    """Whether "well" only stresses the next word: "a well hidden lab", not "a well, hidden"."""
    if term.words != ("well",) or not ahead or ahead[0].part not in (*ADJECTIVES, Part.UNKNOWN):
        return False
    if not ahead[0].words[0].endswith(("ed", "en", "built", "kept", "known", "worn")):
        return False
    # In "a well hidden behind a door" no other noun comes.
    ends = len(ahead) == 1 or (ahead[1].part is Part.LINK and ahead[1].value is not Link.COMMA)
    return not (ends and phrase.determiners and not phrase.nouns)


def _is_setting(phrase: Phrase, ahead: list[Term]) -> bool:
    """Whether a colon gives the quantity of the noun before it, as in "rooms: 12 loops: 2"."""
    if not phrase.nouns or phrase.determiners or not ahead or ahead[0].part not in _QUANTITIES:
        return False
    if len(ahead) == 1 or ahead[1].part is Part.LINK:
        return True
    return len(ahead) == 3 and ahead[2].value is Link.COLON


def _runs_on(phrase: Phrase, link: Link, ahead: list[Term]) -> bool:
    """Whether a link lies within a phrase, as in "a tall, round lab" and "don't want to use"."""
    if phrase.nouns or not phrase.terms:
        return False
    if phrase.terms[-1].part is Part.NO:
        return link in (Link.BEFORE, Link.IS, Link.BEHIND)
    if link not in (Link.COMMA, Link.AND, Link.BUT) or not ahead:
        return False
    if phrase.has(Part.NO) or not (phrase.has(Part.ARTICLE) or phrase.has(Part.NUMBER)):
        return False
    described = phrase.adjectives or phrase.unknown
    return bool(described) and (ahead[0].part in ADJECTIVES or ahead[0].part is Part.UNKNOWN)


def _afterword(phrases: list[Phrase], term: Term) -> None:
    """End a phrase at "trap-free" or "monsters galore", even within "a small trap-free crypt"."""
    phrase = phrases[-1]
    if not phrase.nouns or phrase.number is not None:
        phrase.take(term._replace(part=Part.UNKNOWN, value=None))
        return
    phrase.take(term._replace(part=Part.AMOUNT))
    phrases.append(Phrase(Link.NONE, opens=False))
    phrases[-1].adjectives, phrase.adjectives = phrase.adjectives, []
    phrases[-1].terms = phrases[-1].adjectives[:1]


def _in_context(term: Term, phrase: Phrase, ahead: list[Term]) -> Term:
    """Settle the few words whose meaning hangs on their neighbours."""
    following = ahead[0].part if ahead else Part.LINK
    if term.words == ("one",) and phrase.adjectives and not phrase.nouns and following is Part.LINK:
        return term._replace(part=Part.PRONOUN, value=None)
    if term.words == ("little",) and following is Part.STUFF:
        return term._replace(part=Part.AMOUNT, value=Amount(0.5))
    if term.words == ("other",) and (following in NOUNS or following in ADJECTIVES):
        return term._replace(part=Part.AMOUNT, value=Amount(1.5))
    if term.part is Part.ROOM and term.value and following is Part.KIND and not term.plural:
        return term._replace(part=Part.TRAIT, value=("shape", term.value))
    return term


def _fits(phrase: Phrase, term: Term) -> bool:
    if not phrase.terms:
        return True
    if term.part in DETERMINERS:
        if phrase.nouns or phrase.adjectives or phrase.unknown:
            return False
        return term.part is not Part.NUMBER or not phrase.has(Part.NUMBER)
    if not phrase.nouns:
        return True
    last = phrase.terms[-1]
    if term.part is Part.UNKNOWN or last.part not in NOUNS or last.plural:
        return False
    if term.part is Part.KIND and phrase.has(Part.KIND):
        return term.words[0] in ROOMY or term.value == phrase.nouns[Part.KIND].value
    if last.part is Part.STUFF and term.part is Part.KIND:
        return last.value == "treasure" or term.words[0] in ROOMY
    return term.part in _COMPOUNDS.get(last.part, ())


def _join_predicates(phrases: list[Phrase]) -> list[Phrase]:
    """Make "all rooms are small" one phrase, lest its "small" be taken to size the floor."""
    joined = phrases[:1]
    for phrase in phrases[1:]:
        last = joined[-1]
        bare = phrase.adjectives and len(phrase.adjectives) == len(phrase.terms)
        every = last.amount == ONLY or last.nouns.get(Part.ROOM, phrase.terms[0]).plural
        rooms = list(last.nouns) == [Part.ROOM] and last.number is None and not last.has(Part.MINE)
        if bare and every and rooms and phrase.link in (Link.NONE, Link.IS):
            for term in phrase.terms:
                last.take(term)
        else:
            joined.append(phrase)
    return joined


def _share_quantities(phrases: list[Phrase]) -> None:
    """Carry "no" or "lots of" along a list: "no water, pits or traps"."""
    giver: Phrase | None = None
    waiting: list[Phrase] = []
    for phrase in phrases:
        if giver and not phrase.opens and not phrase.determiners and phrase.link in _LISTING:
            waiting.append(phrase)
            # After "and", a lone room is a new wish: "no water and boss behind a locked door".
            general = phrase.has(Part.STUFF) or phrase.plural or not phrase.nouns
            if phrase.link is Link.OR or (phrase.link is Link.AND and general and phrase.nouns):
                for taker in waiting:
                    for part in (Part.NO, Part.AMOUNT):
                        if part in giver.determiners:
                            taker.determiners[part] = giver.determiners[part]
                waiting = []
            elif not general:
                giver = giver if phrase.link is Link.COMMA else None
        elif giver and giver.denied and phrase.link is Link.OR and not phrase.amount:
            phrase.determiners |= {p: t for p, t in giver.determiners.items() if p is Part.NO}
        else:
            giver, waiting = phrase if phrase.amount and phrase.number is None else None, []
