"""The sentence or two of story that a description may open with, before it says what it wants.

The place and whoever is there are read from it as from any other. Its other words set the scene,
so they are not reported one by one: the user is told of the guesses that were made of them.
"""

from collections.abc import Iterator
from itertools import pairwise

from roomwright.words.terms import Link, Part, Term

_LONGEST_CRY = 4
"""In terms. "Session in an hour!" may come first."""
_SHORTEST = 5
_ACTORS = (Part.CREATURE, Part.PARTY)
_PEOPLE = {"they", "theyre", "theyve", "somebody", "someone", "something", "we"}
_ASKING = {"i", "id", "im", "should", "can", "could", "please", "make", "put", "give", "add"}
_OF_THE_MAP = (Part.ROOM, Part.BRANCH, Part.SIDES, Part.FIELD, Part.STYLE, Part.SPAN)
_SCENE_SETTING = (
    *(Part.STORY, Part.FILLER, Part.FLAVOUR, Part.PRONOUN),
    *(Part.ARTICLE, Part.DEFINITE, Part.NO, Part.AMOUNT, Part.AFTERWORD),
)


def sets_the_scene(term: Term) -> bool:
    """Whether it is a word of a hook that names nothing to put on the floor."""
    return term.is_told and term.part in _SCENE_SETTING


def with_its_hook(terms: list[Term]) -> list[Term]:
    """The terms, with those of a hook marked, and its unknown verbs made story."""
    *told, last = [*sentences(terms)] or [[]]
    at = next((at for at, sentence in enumerate(told) if len(sentence) > _LONGEST_CRY), len(told))
    if at > 1 or not (last and told[at:] and _is_a_hook(told[at])):
        return terms
    hook = {term.start for sentence in told[: at + 1] for term in sentence}
    return [
        _as_told(term, before) if term.start in hook else term
        for before, term in zip([terms[-1], *terms], terms, strict=False)
    ]


def sentences(terms: list[Term]) -> Iterator[list[Term]]:
    """The stretches between full stops."""
    sentence: list[Term] = []
    for term in terms:
        if term.value is not Link.STOP:
            sentence.append(term)
        elif sentence:
            yield sentence
            sentence = []
    if sentence:
        yield sentence


def _is_a_hook(sentence: list[Term]) -> bool:
    """Whether it tells what somebody does, and neither asks for anything nor speaks of the map."""
    words = {word for term in sentence for word in term.words}
    if len(sentence) < _SHORTEST or words & _ASKING or any(t.part in _OF_THE_MAP for t in sentence):
        return False
    return any(
        (term.part in _ACTORS or term.value == "person" or term.words[0] in _PEOPLE)
        and not term.owner
        and _is_a_verb(following)
        for term, following in pairwise(sentence)
    )


def _is_a_verb(term: Term) -> bool:
    is_a_helper = term.words[0] in ("is", "are", "was", "were", "has", "have")
    return is_a_helper or term.part in (Part.FILLER, Part.STORY, Part.UNKNOWN)


def _as_told(term: Term, before: Term) -> Term:
    is_a_noun = before.part in (Part.ARTICLE, Part.NUMBER, Part.FLAVOUR) or term.name.endswith("s")
    if term.part is Part.UNKNOWN and not (is_a_noun or term.owner):
        term = term.taken_as(Part.STORY)
    return term._replace(is_told=True)
