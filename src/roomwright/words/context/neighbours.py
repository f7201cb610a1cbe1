"""What the rules ask about the words on either side."""

from roomwright.words.terms import ADJECTIVES, DETERMINERS, LISTING, NOUNS, Link, Part, Term

NOTHING = Term(Part.LINK, Link.STOP, False, None, (), 0, 0)
POINTING = (Part.ARTICLE, Part.DEFINITE, Part.MINE, Part.PRONOUN)
DANGLING = (Link.OFF, Link.BEHIND, Link.UNDER, Link.NEXT, Link.BEFORE)
COUNTING = (Part.ARTICLE, Part.NUMBER)
CLASSES = (
    *("barbarian", "bard", "cleric", "druid", "fighter", "monk", "paladin", "ranger", "rogue"),
    *("sorcerer", "thief", "warlock", "wizard"),
)


def spelling(term: Term, text: str) -> str:
    return text[term.start : term.end]


def is_a_noun(term: Term) -> bool:
    return term.part in NOUNS or term.part is Part.UNKNOWN


def describes(term: Term) -> bool:
    return term.part in DETERMINERS or term.part in ADJECTIVES


def is_a_name(term: Term, before: Term, text: str) -> bool:
    """Whether an unknown word has a capital that the start of a sentence does not explain."""
    letters = spelling(term, text).replace("'", "").replace("\u2019", "")
    capital = letters[:1].isupper() and letters[1:2].islower() and letters.isalpha()
    strange = term.part is Part.UNKNOWN or (term.part is Part.STORY and before.value is Link.OF)
    return strange and capital and (before.value is not Link.STOP or term.owner)


def has_an_apostrophe(term: Term, text: str) -> bool:
    return any(mark in spelling(term, text) for mark in "'\u2019")


def is_a_noun_next(ahead: list[Term]) -> bool:
    return is_a_noun(next((term for term in ahead if term.part not in ADJECTIVES), NOTHING))


def is_a_list(link: Term) -> bool:
    return link.value in LISTING or link.words == ("with",)
