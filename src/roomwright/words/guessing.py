"""Words that no list has: kept as names where their neighbours say what they are."""

from itertools import groupby

from roomwright.words.ledger import Ledger
from roomwright.words.lexicon import ENGLISH
from roomwright.words.phrases import Phrase
from roomwright.words.spelling import (
    guess_singular,
    looks_describing,
    looks_like_a_creature,
    looks_like_a_doer,
    looks_like_a_room,
)
from roomwright.words.terms import LISTING, PLACING, THINGS, Creature, Link, Part, Place, Term

_MOST_IN_A_PHRASE = 2
_LONGEST_WORD = 30
# "Two dovecotes" are likelier rooms, and "nine zorbs" creatures.
_MOST_ROOMS_GUESSED = 4
# What an unknown word before these is part of the name of, with nothing more to say about it.
_NAMED_FREELY = (*THINGS, Part.ROOM, Part.KIND, Part.PLACE)
_NAMED = (Part.FLOOR, Part.FEATURE, Part.ROLE, Part.OUTSIDE)
_NESTS = ("nest", "hive", "warren", "den", "lair")
_GUESSES = {
    Part.KIND: "a kind of room",
    Part.CREATURE: "a creature",
    Part.PLACE: "the floor's name",
}


def guess_unknown(
    ledger: Ledger, phrase: Phrase, before: Phrase | None, after: Phrase | None, label: bool
) -> bool:
    """Give a phrase's unknown words a part, or report them. False if the phrase means nothing."""
    unknown = phrase.unknown
    if not unknown:
        return True
    names = len(unknown) <= _MOST_IN_A_PHRASE and all(_can_name(ledger, term) for term in unknown)
    if names and phrase.terms[-1] is unknown[-1]:
        names = _take_as_noun(ledger, phrase, before, after, label)
    if names and _take_as_flavour(ledger, phrase, label):
        return True
    if not _survives(ledger, phrase):
        ledger.ignore(phrase.terms, phrase.unknown)
        return False
    for strange, stretch in groupby(phrase.terms, lambda term: term.part is Part.UNKNOWN):
        if strange:
            terms = list(stretch)
            ledger.ignore(terms, terms)
    return True


def _can_name(ledger: Ledger, term: Term) -> bool:
    word = term.words[0]
    plain = word.isalpha() and term.name.isprintable() and len(word) <= _LONGEST_WORD
    return plain and not term.value and not ledger.near(term)


def _take_as_noun(
    ledger: Ledger, phrase: Phrase, before: Phrase | None, after: Phrase | None, label: bool
) -> bool:
    term = phrase.unknown[-1]
    singular = term.name if term.owner else guess_singular(term.name)
    plural = singular != term.name
    part, sure = (
        (Part.KIND, True) if label and phrase.opens else _part(phrase, before, after, plural)
    )
    if part is None:
        return False
    if not sure:
        ledger.guess([term], _GUESSES[part])
    value = {Part.CREATURE: Creature(), Part.PLACE: Place(weak=True)}.get(part)
    if label and part is Part.KIND and phrase.number is None:
        singular, plural = term.name, False
    phrase.recast(term, term._replace(part=part, value=value, plural=plural, name=singular))
    return True


def _part(
    phrase: Phrase, before: Phrase | None, after: Phrase | None, plural: bool
) -> tuple[Part | None, bool]:
    """What a phrase's last word names, if anything shows it, and whether that is beyond doubt."""
    word, link = phrase.unknown[-1].words[0], phrase.link
    neighbour = before if before and not phrase.opens else None
    following = after if after and not after.opens else None
    is_boss = neighbour and neighbour.value == "boss" and link in (Link.IS, Link.COLON)
    as_boss = following and following.value == "boss" and following.link is Link.IS
    if link is Link.LED or is_boss or as_boss or looks_like_a_creature(word):
        return Part.CREATURE, not (is_boss and phrase.has(Part.DEFINITE))
    if link is Link.GUARDED or (following and following.link is Link.GUARDING):
        return Part.CREATURE, True
    if phrase.denied:
        return None, False
    if phrase.says("alive"):
        return Part.CREATURE, False
    roomy = bool(phrase.described_by(Part.SIDES, Part.TRAIT))
    one = phrase.has(Part.ARTICLE) or phrase.has(Part.DEFINITE)
    described = phrase.adjectives or phrase.nouns
    leads = not following or following.link in (Link.WITH, Link.COLON, Link.COMMA, Link.NONE)
    if before is None and leads and not phrase.number and (phrase.nouns or (one and following)):
        return Part.PLACE, False
    if looks_like_a_room(word) and (one or phrase.number or link in LISTING):
        return Part.KIND, True
    if phrase.head is Part.CREATURE:
        return (Part.KIND if phrase.nouns[-1].owner else Part.CREATURE), False
    listed = neighbour.head if neighbour and link in LISTING else None
    is_a_doer = bool(phrase.number) and looks_like_a_doer(word)
    if plural and (phrase.trailing or listed is Part.CREATURE or is_a_doer):
        return Part.CREATURE, False
    if (
        plural
        and 1 < (phrase.number or 0) <= _MOST_ROOMS_GUESSED
        and not _suggests_creatures(following)
    ):
        return Part.KIND, False
    if link is Link.WITH and following and following.link in LISTING:
        listed = following.head
    placed = link in PLACING or link is Link.IN or (following and following.link in PLACING)
    if (one or (phrase.number and plural)) and (
        roomy or placed or listed is Part.KIND or (described and phrase.opens)
    ):
        return Part.KIND, False
    if phrase.has(Part.ARTICLE) and neighbour:
        if link is Link.WITH and neighbour.head is Part.PLACE:
            return Part.KIND, False  # "a fort with a ropewalk"
        if listed is Part.CREATURE and link is Link.AND:
            return Part.CREATURE, False  # "goblins and a zorb"
        if listed in (Part.CREATURE, Part.PLACE):
            return Part.KIND, False  # "smugglers, a ropewalk and a stash"
    if phrase.trailing or (plural and link is Link.WITH and not looks_describing(word)):
        return Part.CREATURE, False
    if plural and (phrase.number or 0) > _MOST_ROOMS_GUESSED and link is Link.COMMA:
        return Part.CREATURE, False
    return None, False


def _suggests_creatures(following: Phrase | None) -> bool:
    """Whether the next phrase is their room, or more creatures in the same list."""
    if not following:
        return False
    return following.link is Link.IN or (
        following.link in LISTING and following.head is Part.CREATURE
    )


def _take_as_flavour(ledger: Ledger, phrase: Phrase, label: bool) -> bool:
    """Make the unknown words before a noun part of its name."""
    if not phrase.unknown:
        return True
    # With nothing before it, such a word after a noun is a verb: "goblins hoard idols".
    verb = phrase.link is Link.NONE and phrase.terms[0] is phrase.unknown[0]
    free = phrase.head in _NAMED_FREELY or phrase.value in ("boss", "key", "trap")
    free |= phrase.value == "passage" and all(t.name.endswith("ed") for t in phrase.unknown)
    if phrase.head is Part.CREATURE and phrase.nouns[-1].value.like:
        return False
    if verb or not (free or phrase.head in _NAMED) or phrase.denied:
        return False
    if phrase.head is Part.ROOM and phrase.plural and not (phrase.number or phrase.amount):
        return False
    for term in list(phrase.unknown):
        is_ordinary = looks_like_a_doer(term.words[0]) or (term.name,) in ENGLISH
        if term.owner and phrase.head is Part.PLACE and not (term.plural or is_ordinary):
            # Whoever a lair belongs to is at home, but not so a toymaker.
            phrase.recast(term, term.taken_as(Part.CREATURE, Creature(leader=True)))
            continue
        describing = looks_describing(term.words[0])
        is_next = phrase.head is Part.PLACE and phrase.terms[-2:-1] == [term]
        if is_next and phrase.nouns[-1].name in _NESTS and not describing:
            phrase.recast(term, term.taken_as(Part.CREATURE, Creature()))  # "a zorb nest"
            continue
        # A creature or a thing is whatever it is called, but "identical labs" may be a wish.
        plain = phrase.head in THINGS if describing else free or phrase.head is Part.FLOOR
        plain |= free and (term.name.endswith(("ed", "ing")) or not phrase.plural)
        if not (plain or label or term.owner):
            ledger.guess([term], "part of a name")
        name = f"{term.name}'s" if term.owner else term.name
        value = None if describing else "noun"
        phrase.recast(term, term._replace(part=Part.FLAVOUR, value=value, name=name, owner=False))
    return True


def _survives(ledger: Ledger, phrase: Phrase) -> bool:
    """Whether the known words of a phrase still mean something.

    "Two lockd labs" do. But "a small kitchne" must not size the floor, nor "no zorb rooms" forbid
    all rooms.
    """
    if len(phrase.nouns) == 1 and phrase.head is Part.ROOM and not phrase.has(Part.MINE):
        return bool(phrase.number or phrase.adjectives) and not phrase.denied
    if phrase.nouns:
        return True
    if not phrase.adjectives or phrase.number is not None or phrase.amount:
        return False
    if phrase.terms[-1].part is not Part.UNKNOWN:
        return True
    # "A large dungoen" does size the floor.
    meant = ledger.vocabulary.terms(ledger.near(phrase.unknown[-1]) or "")
    return bool(meant) and meant[0].part in (Part.FLOOR, Part.PLACE)
