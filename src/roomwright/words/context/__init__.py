"""Words whose meaning hangs on their neighbours: "a keep" and "keep it small", "my arena"."""

from roomwright.words.context.counts import as_a_count
from roomwright.words.context.idioms import as_an_idiom
from roomwright.words.context.links import as_a_link
from roomwright.words.context.neighbours import DANGLING, NOTHING, is_a_noun
from roomwright.words.context.nouns import as_a_noun
from roomwright.words.context.orders import carried_out
from roomwright.words.context.parts import by_part
from roomwright.words.context.pointing import as_a_pointer
from roomwright.words.context.punctuation import punctuated
from roomwright.words.context.relating import as_a_relation
from roomwright.words.context.senses import as_a_quantity, as_an_adjective, as_filler
from roomwright.words.terms import APART, ONLY, Link, Part, Term

_BEFORE_A_SPOT = {"in": Link.IN, "at": Link.IN, "to": Link.TO}
_ROOMS = (Part.ROOM, Part.KIND, Part.BRANCH)
_MOST_IN_A_NAME = 8


def settle_meanings(terms: list[Term], text: str) -> list[Term]:
    """The terms, each with the meaning that it has where it stands."""
    terms = carried_out(punctuated(terms, text))
    settled: list[Term] = []
    at = 0
    while at < len(terms):
        term, ahead = terms[at], [*terms[at + 1 : at + 1 + _MOST_IN_A_NAME], NOTHING, NOTHING]
        before, following = settled[-1] if settled else NOTHING, ahead[0]
        several = (
            as_an_idiom(term, settled, ahead, text)
            or as_a_pointer(term, settled, ahead)
            or as_a_count(term, settled, ahead)
            or as_a_relation(term, settled, ahead)
        )
        term, used = several or (
            by_part(term, before, ahead, text)
            or as_filler(term, before, ahead, text)
            or as_a_link(term, before, ahead)
            or as_a_quantity(term, before, following)
            or as_an_adjective(term, before, following, text)
            or as_a_noun(term, before, ahead, text)
            or term,
            0,
        )
        settled += _spelled_out(term, ahead[used])
        at += 1 + used
    return settled


def _spelled_out(term: Term, following: Term) -> list[Term]:
    """A term, or the several that it is short for."""
    if term.words == ("per",) and following.part in _ROOMS:  # "in every room"
        return [term.taken_as(Part.LINK, Link.IN), term.taken_as(Part.AMOUNT, ONLY)]
    is_indoor = following.part is Part.PLACE and following.value.also == "indoor"
    is_a_room = is_indoor or following.part in _ROOMS
    one_room = is_a_room and not following.plural
    link = _BEFORE_A_SPOT.get(term.words[0]) if term.part is Part.SPOT and one_room else None
    if link:
        # "In the back room" is "in", "the" and "back".
        spot = term._replace(words=term.words[-1:])
        return [term.taken_as(Part.LINK, link), term.taken_as(Part.DEFINITE), spot]
    if term.part is Part.SPOT and term.words[-1] == "of":
        spot = term._replace(end=term.end - len(" of"))
        return [
            spot,
            term._replace(part=Part.LINK, value=Link.OF, start=spot.end + 1),
        ]  # "at the back of the cave"
    if term.part is Part.STYLE and term.words[-1] in ("around", "round"):
        # "A ring of rooms around a pit" has the pit in the middle.
        return [
            term,
            term.taken_as(Part.LINK, Link.STOP),
            term._replace(part=Part.SPOT, value="middle", words=("in", "the", "middle")),
        ]
    if term.value == "exit" and term.words[0] == "leave" and following.part is Part.DEFINITE:
        return [term, term.taken_as(Part.LINK, Link.IN)]  # "leave by the airlock"
    if term.words == ("gauntlet",) and not is_a_noun(following):
        return [term, term._replace(part=Part.FLOOR, value=None)]
    if term.value in DANGLING and following.value in APART:
        return [term, term.taken_as(Part.PRONOUN)]  # "a chapel with a crypt below" it
    return [term]
