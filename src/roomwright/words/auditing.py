"""The guard against silence: each word must change the wishes or show in them, or be reported.

It knows nothing of the rules, so it catches what any of them passes over. There are five checks:

- an adjective, a quantity or a relation must make a difference, so the text is read without it;
- a noun, or a word that colours one, must show in what was understood;
- a `story` word can do neither, and is reported as it stands;
- two nouns with nothing between them may be one name, so reading them apart is reported;
- whatever is taken from a story is reported as a guess.
"""

import re
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, pairwise

from roomwright.errors import BadInput
from roomwright.words.context.neighbours import NOTHING
from roomwright.words.hooks import sentences, sets_the_scene
from roomwright.words.ledger import Ledger
from roomwright.words.phrases import ROOMY, Phrase, in_sentences
from roomwright.words.terms import (
    ADJECTIVES,
    APART,
    HIDDEN,
    LISTING,
    LOCKED,
    MOST,
    NARRATED,
    NOUNS,
    PLACING,
    ROOMS,
    SOMETHING,
    THINGS,
    Amount,
    Count,
    Link,
    Part,
    Term,
)
from roomwright.words.ways import WAYS

Reread = Callable[[list[Term]], Ledger]

# These bound the work on a long text.
_MOST_REPORTED = 200
_MOST_TERMS_REREAD = 3000

_AROUND = 4
"""How many terms on each side of an unused word are quoted with it."""
_RELATING = (*PLACING, Link.IN, Link.GUARDING, Link.GUARDED, Link.THEN, Link.ENDING)
_ON_THE_FLOOR = (*ROOMS, *THINGS, Part.STUFF, Part.PRONOUN)
_ADDING = (*LISTING, Link.WITH, Link.TO, Link.THEN, Link.ENDING)
_NAMED = (*THINGS, Part.KIND, Part.DRAWN)
_ATMOSPHERE = ("atmosphere", "deserted", "genre")
_OWN = ("its", "his", "her")
_CONDITIONS = (("when",), ("while",))


def audit(ledger: Ledger, terms: list[Term], phrases: list[Phrase], reread: Reread) -> None:
    """Add to `ignored` the words that came to nothing, and that no complaint quotes yet."""
    wishes = ledger.wishes
    quoted = " ".join(re.findall('"[^"]*"', " ".join((*wishes.ignored, *wishes.unmet))))

    def is_new(term: Term) -> bool:
        return not _is_in(ledger.quote([term])[1:-1], quoted)

    untried = (term for term in _telling(terms, phrases) if term.start not in ledger.applied)
    doubted = (
        *_making_no_difference(ledger, terms, filter(is_new, untried), reread),
        *islice(_not_shown(ledger, phrases), _MOST_REPORTED),
        *islice(_story(terms), _MOST_REPORTED),
    )
    for first, second in islice(_side_by_side(phrases), _MOST_REPORTED):
        if is_new(first) and is_new(second):
            words = ledger.quote([first, second])
            wishes.ignored.append(f"{words} is not known as one thing, so it is taken as two.")
    wishes.ignored += islice(_guesses_from_stories(ledger, terms), _MOST_REPORTED)
    unused = {term.start for term in doubted if is_new(term) and not sets_the_scene(term)}
    if unused:
        sentences = (each for clause in _clauses(terms) for each in _report(ledger, clause, unused))
        wishes.ignored = list(dict.fromkeys((*wishes.ignored, *sentences)))


def _guesses_from_stories(ledger: Ledger, terms: list[Term]) -> Iterator[str]:
    """Whoever a story names may be dead or far away, and only its verbs would tell."""
    understood = _understood(ledger)
    for sentence in filter(_is_a_story, sentences(terms)):
        around = zip((NOTHING, *sentence), sentence, (*sentence[1:], NOTHING), strict=False)
        named = (term for before, term, after in around if _is_a_guess(before, term, after))
        there = [term for term in named if any(name in understood for name in _names(ledger, term))]
        if guesses := " and ".join(dict.fromkeys(ledger.quote([t]) for t in there[:_AROUND])):
            story = ledger.quote(sentence)
            yield f"{story} is a story, so it is only a guess that the floor has {guesses}."


def _is_a_story(sentence: list[Term]) -> bool:
    return any(t.value == NARRATED or (t.is_told and t.part is Part.STORY) for t in sentence)


def _is_a_guess(before: Term, term: Term, following: Term) -> bool:
    """Monsters are foes in any story, and "a wizard's tower" is only the name of a place."""
    if (
        term.part not in THINGS
        or term.owner
        or following.part in NOUNS
        or before.part is Part.CREATURE
    ):
        return False
    if term.part is not Part.CREATURE or term.value.civil:
        return True
    return not term.plural and term.theme in (None, "stronghold")


def _understood(ledger: Ledger) -> str:
    return " ".join(ledger.wishes.understood).lower().replace("-", " ")


def _side_by_side(phrases: list[Phrase]) -> Iterator[tuple[Term, Term]]:
    """Nouns that stand together as a name's do, but were read apart."""
    for first, second, third in in_sentences(phrases):
        # Three in a row are a list with no commas.
        listed = first and Link.NONE in (first.link, third and third.link)
        if first and first.nouns and second.nouns and second.link is Link.NONE and not listed:
            ends, starts = first.terms[-1], second.terms[0]
            named = ends.part in _NAMED and starts.part in _NAMED and not first.trailing
            if named and ends.words[-1] != "room" and starts.start - ends.end == 1:
                yield ends, starts


def _is_in(words: str, text: str) -> bool:
    return words in text and bool(re.search(rf"(?<!\w){re.escape(words)}(?!\w)", text))


def _clauses(terms: list[Term]) -> Iterator[list[Term]]:
    """The stretches between commas, stops and "and"s. "When" belongs to its clause."""
    clause: list[Term] = []
    for term in terms:
        if term.part is Part.LINK and term.value in APART and term.words not in _CONDITIONS:
            yield clause
            clause = []
        else:
            clause.append(term)
    yield clause


def _report(ledger: Ledger, clause: list[Term], unused: set[int]) -> Iterator[str]:
    """A sentence for each run of unused words, with enough of its clause to find it by."""
    runs: list[list[int]] = []
    unbroken = False
    for at, term in enumerate(clause):
        if term.start in unused and unbroken:
            runs[-1][1] = at + 1
        elif term.start in unused:
            runs.append([at, at + 1])
        unbroken = term.start in unused or (unbroken and term.part is Part.FILLER)
    for start, end in runs:
        words = ledger.quote(clause[start:end])
        around = ledger.quote(clause[max(start - _AROUND, 0) : end + _AROUND])
        yield f"{words} was not used." if words == around else f"{words} in {around} was not used."


def _making_no_difference(
    ledger: Ledger, terms: list[Term], doubtful: Iterable[Term], reread: Reread
) -> Iterator[Term]:
    places = {term.start: at for at, term in enumerate(terms)}
    for term in islice(doubtful, _MOST_TERMS_REREAD // (len(terms) + 1)):
        at = places[term.start]
        try:
            other = reread([*terms[:at], *_stand_in(term), *terms[at + 1 :]])
        except BadInput:
            continue
        if (other.wishes, other.heard) == (ledger.wishes, ledger.heard):
            yield term


def _stand_in(term: Term) -> list[Term]:
    """What is read in a word's place: a comma for a relation, another quantity, or nothing."""
    if term.part is Part.LINK:
        return [term._replace(value=Link.COMMA, words=(",",))]
    if term.part is Part.NUMBER:
        return [term.taken_as(Part.NUMBER, Count(*(n + 1 for n in term.value)))]
    if term.part is Part.AMOUNT:
        return [term.taken_as(Part.AMOUNT, Amount(0.5 if term.value.factor > 1 else 2))]
    return []


def _subjects(phrases: list[Phrase]) -> Iterator[tuple[Phrase, Phrase]]:
    """Each phrase, and the one that it is about: the one before it, if it has no noun."""
    for before, phrase, _ in in_sentences(phrases):
        yield phrase, before if before and not (phrase.nouns or phrase.parted) else phrase


def _telling(terms: list[Term], phrases: list[Phrase]) -> Iterator[Term]:
    """Each word that should make a difference."""
    for phrase, about in _subjects(phrases):
        yield from (term for term in phrase.terms if _should_tell(term, phrase, about))
    for before, phrase, _ in in_sentences(phrases):
        # In "no water and no traps" the first would do for both.
        if not (before and before.denied and phrase.head is Part.STUFF and phrase.link in LISTING):
            yield from (
                term
                for term in phrase.terms
                if term.part is Part.NO and not term.name.endswith("less")
            )
    links = [term for term in terms if term.part is Part.LINK and term.value in _RELATING]
    starts = [term.start for term in links]
    for before, phrase in pairwise(phrases):
        if before.terms and phrase.terms and _relates(before, phrase):
            first = bisect(starts, before.terms[-1].start)
            yield from links[first : bisect(starts, phrase.terms[0].start)][-1:]


def _should_tell(term: Term, phrase: Phrase, about: Phrase) -> bool:
    if term.part is Part.BOUND:
        # An exact size is within any limit that names it.
        return phrase.number is None and not phrase.described_by(Part.SIDES, Part.SPAN)
    if term.part is Part.NUMBER:
        return term.value.most > 1 and about.head is not Part.PARTY
    if term.part is Part.AMOUNT:
        vague = not term.value.count_meant and phrase.number is None and term.words != ("other",)
        return vague and term.value.factor != 1 and term.value.factor < MOST.factor
    if term.part not in ADJECTIVES or term.part is Part.FLAVOUR:
        return False
    if term.value == "medium" or (term.value == "chief" and phrase.nouns):
        return False
    # A temple is hidden from the world, and a river crosses the middle unasked.
    whole = about.head in (Part.PLACE, Part.FLOOR, Part.OUTSIDE, Part.FEATURE)
    return not (whole and term.value in (HIDDEN, LOCKED, "middle", "winding"))


def _relates(first: Phrase, second: Phrase) -> bool:
    """Whether both lie on the floor, so that a link between them should place one."""
    if second.opens or second.link not in _RELATING or (second.parted and second.trailing):
        return False
    if second.head is Part.PRONOUN and (second.link is Link.IN or first.head is Part.STUFF):
        return False
    if first.denied and second.link is Link.IN and second.terms[0].words[0] in _OWN:
        return False  # "a boss with no minions in its room"
    if second.parted and second.link is Link.GUARDED:
        return False
    if second.terms[0].is_told and first.head not in ROOMS and second.head not in ROOMS:
        return False  # "they go after the vampire"
    # The rooms at the ends of a way, and the furniture under a thing, are placed by other rules.
    if first.value in WAYS or second.value == "passage" or second.head is Part.PROP:
        return False
    if (
        first.head is Part.FEATURE
        and first.value != "bridge"
        and second.link in (Link.BEFORE, Link.BETWEEN)
    ):
        return second.head in _ON_THE_FLOOR
    mood = not first.nouns and any(term.part is Part.MOOD for term in first.adjectives)
    return (mood or first.head in _ON_THE_FLOOR) and second.head in _ON_THE_FLOOR


def _not_shown(ledger: Ledger, phrases: list[Phrase]) -> Iterator[Term]:
    understood = _understood(ledger)
    for phrase, about in _subjects(phrases):
        if phrase.denied:
            continue
        for term in (*_colours(phrase, about), *_nouns(phrase)):
            names = _names(ledger, term)
            if term.start not in ledger.applied and not any(name in understood for name in names):
                yield term


def _colours(phrase: Phrase, about: Phrase) -> list[Term]:
    """The words that only go into a name, but for those that set the scene or pick the theme."""
    around = about.head is Part.PLACE and about.link in (Link.IN, Link.OF, Link.UNDER)
    around |= about.head in (Part.PLACE, Part.FLOOR) and phrase.link in (Link.IN, Link.UNDER)
    # The cultists of "a plague cult" are cultists like any other.
    a_group = about.head is Part.CREATURE and about.nouns[-1].name == "cult"
    if around or a_group or about.head in (Part.OUTSIDE, Part.PARTY):
        return []
    # "A haunted crypt" is atmosphere, but "the loot is cursed" and "the orcs are dead" are facts.
    fact = about is not phrase and phrase.link is Link.IS
    fact = fact and about.head in (*THINGS, Part.STUFF, Part.ROLE)
    # Nor does "cursed loot" say only what the theme is.
    stocked = phrase.value in THINGS.values() or phrase.value == "treasure"
    return [
        term
        for term in phrase.adjectives
        if term.part is Part.FLAVOUR
        and (
            fact or not (term.value in _ATMOSPHERE or (term.theme and not (term.value or stocked)))
        )
    ]


def _nouns(phrase: Phrase) -> list[Term]:
    """Its last noun, and the creature that it is called after. The rope of a bridge is no wish."""
    # In "a vat hall" and "an entrance hall" the hall is only a room.
    last = [term for term in phrase.nouns[-1:] if not (phrase.nouns[1:] and term.name in ROOMY)]
    # "Something" may be named further on.
    last = [] if phrase.has(Part.ROLE) else [term for term in last if term.name != SOMETHING]
    if phrase.head is Part.STUFF:
        last = [term for term in phrase.nouns if term.part in THINGS]  # "a bone door"
    named = [term for term in (*last, phrase.noun(Part.CREATURE)) if term and term.part in _NAMED]
    # The floor may lie in another place, but one that is listed or led to is a room or is lost.
    if phrase.head in (Part.PLACE, Part.OUTSIDE) and phrase.link in _ADDING and not phrase.opens:
        named.append(phrase.nouns[-1])
    return named + [term for term in phrase.tail if term.value == "title"]


def _names(ledger: Ledger, term: Term) -> list[str]:
    """What it may be called once it is understood. A plural and its singular begin alike."""
    names = [word[:4] for word in term.name.split() or [""] if word not in ("room", "chamber")]
    names += filter(None, [ledger.vocabulary.kind_called(term.words)])
    if term.part is Part.CREATURE:
        names += term.value.like
    elif term.part is not Part.FLAVOUR and isinstance(term.value, str):
        names.append(ledger.vocabulary.kind_called((term.value,)) or term.value)
    return [name.lower().replace("-", " ") for name in names]


def _story(terms: list[Term]) -> Iterator[Term]:
    """The story words, and those that set a condition."""
    return (term for term in terms if term.words in _CONDITIONS or term.part is Part.STORY)
