"""Several words that give one relation: "guard the way to", "share a wall", "separates it from"."""

from roomwright.words.context.neighbours import NOTHING, describes
from roomwright.words.phrases import STRONGROOMS
from roomwright.words.terms import APART, Link, Part, Term, joined

_APPROACHES = ("entrance", "way", "approach", "path", "door", "route")
_ONE_PASSAGE = ("a single passage", "a single corridor")


def as_a_relation(term: Term, settled: list[Term], ahead: list[Term]) -> tuple[Term, int] | None:
    """The term, and how many of those `ahead` went into it. It may rewrite the end of `settled`."""
    *_, earlier, before = NOTHING, NOTHING, *settled[-2:]
    following, used = ahead[0], 0
    if term.part is Part.LINK and term.words[0] == "branches" and describes(before):
        settled.append(term._replace(part=Part.BRANCH, value=None, plural=True, name="branch"))
    elif (
        term.name in _APPROACHES
        and earlier.value is Link.GUARDING
        and _leads_to_a_room(settled, ahead)
    ):
        del settled[-2:]  # "guard the way to the vault"
        term, used = joined([earlier, following], Part.LINK, Link.BEFORE), 1
    elif term.name == "side by side" or (
        term.words[:2] == ("share", "a") and following.value in APART
    ):
        settled.append(term.taken_as(Part.LINK, Link.NEXT))
        term = term._replace(part=Part.PRONOUN, value="mutual", plural=True)
    elif term.words == ("from",) and any(t.name.startswith("separat") for t in _verbs(settled)):
        term = term.taken_as(Part.LINK, Link.AND)
    elif term.name == "one" and before.part is Part.KIND and _is_a_room_before(ahead):
        term, used = joined([term, *ahead[:2]], Part.LINK, Link.BEFORE), 2
    elif term.name in _ONE_PASSAGE and before.value is Link.OFF:
        settled.append(term.taken_as(Part.ARTICLE))
        term = term._replace(part=Part.STUFF, value="passage", name=term.words[-1])
    else:
        return None
    return term, used


def _leads_to_a_room(settled: list[Term], ahead: list[Term]) -> bool:
    """In a crypt, "the entrance to the crypt" is the floor's own."""
    is_the_floor = any(
        term.part is Part.PLACE for term in ahead[1:3] if term.name not in STRONGROOMS
    )
    is_the_floor &= all(term.part is not Part.PLACE for term in settled[:20])
    return ahead[0].value is Link.TO and not is_the_floor


def _is_a_room_before(ahead: list[Term]) -> bool:
    """Whether it ends "a shop one room before the boss"."""
    return ahead[0].words == ("room",) and ahead[1].value is Link.BEFORE


def _verbs(settled: list[Term]) -> list[Term]:
    return [term for term in settled[-5:] if term.value is Link.BETWEEN]
