"""Grouping terms into phrases, and finding the link before each."""

import re
from itertools import pairwise

from roomwright.words.carrying import (
    enter_by_the_first_room,
    join_names,
    lead_doors_on,
    mark_what_they_are,
    name_pronouns,
    name_the_other,
    share_nouns,
    share_quantities,
    share_verbs,
    share_what_is_owned,
    spell_out_keys,
    with_the_place_first,
)
from roomwright.words.compass import SIDES
from roomwright.words.phrases import GODS, ROOMY, Phrase
from roomwright.words.spelling import looks_describing
from roomwright.words.terms import (
    ADJECTIVES,
    APART,
    DETERMINERS,
    FREEING,
    HIDDEN,
    IDLE,
    LISTING,
    NOUNS,
    ROOMS_AND_PLACES,
    TAKING,
    THINGS,
    Link,
    Part,
    Term,
)

_QUANTITIES = (Part.NUMBER, Part.AMOUNT, Part.NO)
_HAVING = ("has", "have", "holds", "carries", "drops", "keeps", "contains")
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
    **dict.fromkeys((Part.CREATURE, Part.PROP, Part.ITEM), (*_NAMING, Part.OUTSIDE)),
    Part.KIND: (Part.ROOM, Part.FLOOR, Part.PLACE, Part.CREATURE, Part.BRANCH, Part.OUTSIDE),
    Part.ROLE: (*ROOMS_AND_PLACES, Part.CREATURE, Part.FLOOR),
    Part.ROOM: (Part.ROOM, Part.FLOOR, Part.PLACE),
    Part.FLOOR: (Part.FLOOR,),
    Part.STUFF: (*ROOMS_AND_PLACES, Part.FLOOR, Part.CREATURE, Part.FEATURE),
    Part.PARTY: (Part.PARTY,),
}


def phrases_of(terms: list[Term]) -> list[Phrase]:
    """The phrases of a description, in order."""
    # Filler is dropped, but the nouns on either side of it make no compound.
    gaps = {b.start for a, b in pairwise(terms) if a.part in IDLE}
    relative = _in_relative_clauses(terms)
    terms = [term for term in terms if term.part not in IDLE]
    phrases = [Phrase()]
    at = 0
    while at < len(terms):
        term, phrase, ahead = terms[at], phrases[-1], terms[at + 1 : at + 4]
        at += 1
        if _is_setting(phrase, term, ahead):
            phrase.take(ahead[0])
            at += 1
        elif _is_done_to_it(phrase, term, ahead):
            phrase.led_by.append(term.name)  # "a bell to steal"
        elif term.part is Part.LINK:
            if term.words[0] in ("there", "theres") and phrase.parted and not phrase.terms:
                phrase.led_by.append(
                    "there"
                )  # "and there are rats" says nothing of what came before
            elif term.name in _HAVING and phrase.led_by[-1:] == ["and"] and not phrase.terms:
                # "The warden is the boss and carries the key" goes on about the warden.
                phrase.link, phrase.parted, phrase.predicate = Link.WITH, False, True
            elif not _runs_on(phrase, term.value, ahead):
                _link(phrases, term.value)
                phrases[-1].predicate |= (
                    term.words in (("is",), ("are",), ("be",)) and term.start not in relative
                )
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
                phrases.append(Phrase(link, opens=False, follows_a_verb=term.start in gaps))
            phrases[-1].take(term)
    phrases = [phrase for phrase in phrases if phrase.terms]
    phrases = lead_doors_on(spell_out_keys(with_the_place_first(phrases)))
    enter_by_the_first_room(phrases)
    name_pronouns(phrases)
    share_nouns(phrases)
    share_verbs(phrases)
    name_the_other(phrases)
    mark_what_they_are(phrases)
    share_what_is_owned(phrases)
    phrases = join_names(phrases)
    share_quantities(phrases)
    return phrases


def _is_done_to_it(phrase: Phrase, verb: Term, ahead: list[Term]) -> bool:
    is_last = all(term.value in APART for term in ahead[:1])
    return (
        is_last
        and bool(phrase.nouns)
        and verb.part is Part.LINK
        and verb.name.endswith((*TAKING, *FREEING))
    )


def _in_relative_clauses(terms: list[Term]) -> set[int]:
    """Where the "be" of "which should be" starts."""
    ahead = zip(terms, terms[1:], terms[2:], strict=False)
    return {verb.start for which, _, verb in ahead if which.words == ("which",)}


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
    elif "and finally" in phrase.led_by and link in (Link.IN, Link.TO):
        pass  # "and finally arrive at"
    elif not (link is Link.WITH and phrase.link in (Link.AND, Link.OR)):
        phrase.link = link


def _starts_anew(term: Term) -> bool:
    """Whether a comma is missing before it: "two labs lots of rats", not "a lab full of rats"."""
    return term.part is Part.AMOUNT and term.words[0] in ("lots", "tons", "loads", "many", "few")


def _is_setting(phrase: Phrase, link: Term, ahead: list[Term]) -> bool:
    """Whether a link gives the quantity of the noun before it: "loops: 2", "keep traps to two"."""
    if not phrase.nouns or not ahead or ahead[0].part not in _QUANTITIES:
        return False
    if link.words == ("to",) and phrase.plural and phrase.determiners.keys() <= {Part.DEFINITE}:
        return ahead[0].part is Part.NUMBER and all(term.value in APART for term in ahead[1:2])
    if link.value is not Link.COLON or phrase.determiners:
        return False
    if len(ahead) == 1 or ahead[1].part is Part.LINK:
        return len(ahead) == 1 or ahead[1].value is not Link.OF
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
        return link is Link.AND and last.value != "noun"  # "small and large rooms"
    if last.value in SIDES:
        return False  # "an east and west wing"
    if phrase.has(Part.NO) or not (phrase.has(Part.ARTICLE) or phrase.has(Part.NUMBER)):
        return False
    if last.value == "noun" or (last.part is Part.UNKNOWN and not looks_describing(last.words[0])):
        return False  # "a dovecote and small chapel", "an ice moon, old labs"
    described = phrase.adjectives or phrase.unknown
    return bool(described) and (ahead[0].part in ADJECTIVES or ahead[0].part is Part.UNKNOWN)


def _afterword(phrases: list[Phrase], term: Term) -> None:
    """End a phrase at "trap-free" or "monsters galore", even within "a small trap-free crypt"."""
    phrase = phrases[-1]
    if (
        not (phrase.nouns or phrase.unknown)
        or phrase.number is not None
        or phrase.head is Part.PRONOUN
    ):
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
    is_last = ends or ahead[0].part in (Part.NO, Part.ARTICLE, Part.AMOUNT, Part.CREATURE)
    if term.part is Part.BOUND and phrase.has(Part.NUMBER) and (is_last or not phrase.nouns):
        return True
    if term.part is Part.BOUND and last.part is Part.SIDES and ends:
        return True
    if term.part is Part.NUMBER and phrase.nouns and ends and not phrase.has(Part.NUMBER):
        is_bare = not (phrase.has(Part.ARTICLE) or phrase.has(Part.AMOUNT))
        return phrase.head in (Part.ROOM, Part.STUFF) and is_bare
    if term.part is Part.NUMBER and last.value in ("start", "end") and len(last.words) == 1:
        return not phrase.nouns and phrase.has(Part.DEFINITE)  # "the last three rooms"
    if term.value == "in order":
        return False
    if term.words[0] in ("full", "filled") and last.words == ("one",):
        return False  # "two wings, one full of rats"
    if term.part in DETERMINERS:
        if phrase.nouns or phrase.unknown or not all(a.is_an_order for a in phrase.adjectives):
            return False
        return term.part is not Part.NUMBER or not phrase.has(Part.NUMBER)
    if not phrase.nouns:
        # "At the end" stands apart from the room that follows it, but "final" does not.
        return not (last.part is Part.SPOT and len(last.words) > 2)
    if term.part is Part.SPOT:
        return last.owner or ends or len(term.words) > 1 or ahead[0].part in DETERMINERS
    if gap or _ends_its_phrase(last, term):
        return False
    owned = any(noun.owner for noun in phrase.nouns[-1:])
    if term.part in ADJECTIVES:
        # "The lich's hidden vault", "a goblin war camp", "Castle Zorg".
        before_noun = not ends and (ahead[0].part in NOUNS or owned)
        named = (
            term.value == "name"
            or (term.value == HIDDEN and len(term.words) > 2)  # "a tunnel nobody knows about"
            or term.name in GODS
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
        heads = phrase.opens and bool(ahead) and ahead[0].value in (Link.COMMA, Link.COLON)
        listed = ends and (phrase.link is Link.COMMA or heads) and not phrase.nouns[1:]
        listed |= phrase.has(Part.NUMBER) and term.plural
        ends = ends or ahead[0].part in (Part.TRAIT, Part.SPOT)
        listed |= phrase.link in LISTING and ends and not (phrase.nouns[1:] or term.plural)
        return listed or term.name in ROOMY or phrase.has(Part.ARTICLE) or phrase.has(Part.DEFINITE)
    if noun.part is Part.KIND and term.value in ("entrance", "exit"):
        is_listed = phrase.link in (*LISTING, Link.WITH) or term.name == "start"
        return ends and is_listed  # "an airlock entrance"
    if noun.part in (Part.KIND, Part.ROLE, Part.ROOM) and term.value in ("key", "door"):
        return not term.plural  # "the vault key", "the boss door"
    if noun.value in ("item", "treasure") and term.value == "treasure":
        return term.part is Part.ROLE  # "a loot stash"
    if noun.value == "dead end" and term.part is Part.BRANCH:
        return not noun.plural  # "five dead-end branches"
    if noun.part is Part.STUFF and term.part is Part.STUFF:
        return noun.value in ("water", "pit", "door") and term.value == "trap"
    if noun.part is Part.STUFF and term.part is Part.KIND:
        return (
            noun.value in ("treasure", "dead end")
            or term.name in ROOMY
            or phrase.has(Part.ARTICLE)
            or phrase.number == 1
            or (phrase.number is not None and term.plural and not noun.plural)  # "3 combat arenas"
        )
    return term.part in _COMPOUNDS.get(noun.part, ())


def _ends_its_phrase(noun: Term, following: Term) -> bool:
    """Whether a plural can be no part of the next noun's name, as it is in "thieves guild"."""
    uncounted = noun.part is Part.PROP and not re.search("[^u]s$", noun.words[-1])  # "ore mine"
    theirs = noun.owner or (
        noun.part in (Part.CREATURE, Part.ITEM) and following.part in ROOMS_AND_PLACES
    )
    theirs |= noun.part is Part.ITEM and following.part is Part.PROP and not following.plural
    theirs |= following.part is Part.OUTSIDE  # "the docks district"
    theirs |= noun.part is following.part is Part.CREATURE and noun.words[-1].endswith("men")
    return noun.plural and not (uncounted or theirs)
