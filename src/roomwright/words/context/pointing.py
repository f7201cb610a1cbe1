"""Words that point at others: "there", "whose", "the other two", "each of the wings"."""

from itertools import takewhile

from roomwright.words.context.neighbours import NOTHING, POINTING, is_a_noun
from roomwright.words.terms import (
    APART,
    HIDDEN,
    IDLE,
    ONLY,
    ROOMS_AND_PLACES,
    THINGS,
    Creature,
    Link,
    Part,
    Term,
    implied_link,
)

_KEEPING = (("keeps",), ("guards",), ("holds",), ("has",), ("hides",), ("protects",))
_RULING = (("leads",), ("rules",), ("commands",), ("leading",), ("runs",))
ENDS = (Part.LINK, *IDLE)


def as_a_pointer(term: Term, settled: list[Term], ahead: list[Term]) -> tuple[Term, int] | None:
    """The term, and how many of those `ahead` went into it. It may rewrite the end of `settled`."""
    before, following, used = settled[-1] if settled else NOTHING, ahead[0], 0
    if term.words in (("there",), ("inside",)) and _is_put_there(term, settled, ahead):
        if before.value is not Link.IN:
            settled.append(term.taken_as(Part.LINK, Link.IN))
        term = term._replace(part=Part.PRONOUN, value=None, words=("there",))
        used = 2 * (following.words == ("with",))
    elif (
        term.words in _RULING
        and following.words in (("them",), ("it",))
        and (before.part is Part.CREATURE or before.value == "person")
    ):
        settled[-1] = (
            before if before.part is Part.CREATURE else before.taken_as(Part.CREATURE, Creature())
        )
        settled.append(term.taken_as(Part.LINK, Link.IS))  # "a sorcerer leads them"
        term, used = following._replace(part=Part.ROLE, value="boss", plural=False, name="boss"), 1
    elif term.name in ("each", "every") and (used := _length_before_the_wings(ahead)):
        term = term.taken_as(Part.AMOUNT, ONLY)  # "each of the four wings"
    elif term.words == ("each",) and [t.words for t in ahead[:2]] == [("of",), ("them",)]:
        term, used = term._replace(end=ahead[1].end), 2
    elif term.words == ("rules",) and before.part is Part.CREATURE and following.part in POINTING:
        settled.append(term.taken_as(Part.LINK, Link.IS)._replace(end=term.start))
        settled.append(
            term._replace(part=Part.ROLE, value="boss", name="boss", start=term.start + 1)
        )
        term = implied_link(Link.IN, "in", term.end)
    elif term.words == ("whose",) and _is_whose_room(settled, ahead):
        if before.value is Link.COMMA:
            settled.pop()
        term = term.taken_as(Part.LINK, Link.IN)  # "the boss, whose hall is huge"
        if following.part is Part.PLACE:
            settled.append(term)
            term, used = following._replace(part=Part.ROOM, value=None, theme=None), 1
    elif (
        term.words in (("thats",), ("that", "is"))
        and before.value is Link.STOP
        and ahead[1].value == "boss"
    ):
        settled.append(term._replace(part=Part.PRONOUN, value=None, words=("it",), end=term.start))
        term = term._replace(start=term.start + 1)  # "That's the boss."
    elif term.name in ("other", "remaining") and _is_only_a_number(ahead):
        term, used = term._replace(part=Part.PRONOUN, value=None, plural=True, words=("others",)), 1
    elif term.part is Part.NUMBER and following.words == ("more",) and ahead[1].part in ENDS:
        term, used = term._replace(words=(*term.words, "more"), end=following.end), 1
    elif term.words == ("other",) and _is_the_other_half(settled, following):
        term = term._replace(part=Part.SPOT, value="end", start=settled.pop().start)
    elif term.words in (("which",), ("that",)) and (used := _length_of_keeping(ahead)):
        # "A crown, which a ghost keeps" is guarded by one.
        *keeper, creature = takewhile(lambda each: each.part is not Part.LINK, ahead[: used - 1])
        settled.extend((term.taken_as(Part.LINK, Link.GUARDED), *keeper))
        term = creature
    elif term.words == ("every",) and following.words == ("one",):
        each = term._replace(part=Part.PRONOUN, value=None, plural=True, words=("each",))
        term, used = each._replace(end=following.end), 1
    else:
        return None
    return term, used


def _is_put_there(word: Term, settled: list[Term], ahead: list[Term]) -> bool:
    """Whether it ends "a sword lies there", after words for a room."""
    clause = list(takewhile(lambda term: term.value not in APART, reversed(settled[-8:])))
    nouns = [term for term in clause if is_a_noun(term)]
    earlier = settled[-len(clause) - 20 : -len(clause)] if clause else []
    is_with_somebody = ahead[0].words == ("with",) and ahead[1].part is Part.PRONOUN
    ends = is_with_somebody or next(t for t in ahead if t.part not in IDLE).value in (
        *APART,
        Link.IN,
    )
    is_a_thing = bool(nouns) and all(t.part in (*THINGS, Part.STUFF, Part.ROLE) for t in nouns)
    has_a_verb = any(term.value is Link.IS or term.part in IDLE for term in clause)
    ends &= has_a_verb or word.name == "there"  # "Zombies inside" are in the whole building.
    return ends and is_a_thing and any(term.part in ROOMS_AND_PLACES for term in earlier)


def _is_only_a_number(ahead: list[Term]) -> bool:
    return ahead[0].part is Part.NUMBER and ahead[1].part in ENDS and ahead[1].value is not Link.OF


def _is_whose_room(settled: list[Term], ahead: list[Term]) -> bool:
    owner = next((term for term in settled[:-3:-1] if term.value is not Link.COMMA), NOTHING)
    is_one = (owner.part is Part.CREATURE or owner.value == "boss") and not owner.plural
    is_secret = any(term.value == HIDDEN for term in ahead)
    is_a_room = ahead[0].part in (Part.KIND, Part.ROOM) or ahead[0].name in ("lair", "den")
    return is_one and is_a_room and not is_secret


def _length_before_the_wings(ahead: list[Term]) -> int:
    at = int(ahead[0].words == ("one",))
    noun = next((term for term in ahead[at + 2 :] if is_a_noun(term)), NOTHING)
    is_of_the = ahead[at].value is Link.OF and ahead[at + 1].part is Part.DEFINITE
    are_rooms = noun.part in (Part.KIND, Part.PLACE) and ahead[at + 2].part is Part.NUMBER
    are_wings = noun.part is Part.BRANCH or noun.value == "passage"
    if ahead[at].value is Link.OF and ahead[at + 1].part is Part.NUMBER:
        return at + 1 if are_wings or noun.part is Part.KIND else 0  # "each of four wings"
    return at + 2 if is_of_the and (are_wings or are_rooms) else 0


def _length_of_keeping(ahead: list[Term]) -> int:
    """How many terms are "a ghost keeps" or "the old warden guards"."""
    for at, term in enumerate(ahead[2:-1][:3], 2):
        is_at_it = term.value is Link.IS and ahead[at + 1].value is Link.GUARDING
        if (is_at_it or term.words[:1] in _KEEPING) and ahead[at - 1].part is Part.CREATURE:
            return at + 1 + is_at_it if ahead[0].part in POINTING else 0
    return 0


def _is_the_other_half(settled: list[Term], following: Term) -> bool:
    """Whether it ends "goblins hold one half, and orcs the other"."""
    parts = [term.part for term in settled[-2:]]
    return parts == [Part.CREATURE, Part.DEFINITE] and following.part is Part.LINK
