"""Which of the people that a description asks for are there to be rescued."""

import re

from roomwright.generate.wishes import Wishes
from roomwright.themes.theme import Theme
from roomwright.words.terms import FREEING
from roomwright.words.vocabulary import vocabulary_of

_HELD = re.compile(
    r"\b(?:captive|captured|prisoner|hostage|slave|enslaved|kidnapped|abducted|missing|trapped"
    r"|imprisoned|caged?|chained|cocooned)\b"
)


def captives_in(words: str, wishes: Wishes, theme: Theme) -> list[str]:
    """Those whose names say so, who share a room with a cage, or who are named beside a rescue."""
    rooms = [room.things for room in wishes.room_wishes] + [(each,) for each in wishes.things]
    vocabulary, found = vocabulary_of(theme, ()), []
    for things in rooms:
        names = [thing.name for thing in things if thing.type == "prop" and thing.name]
        is_a_prison = any(map(_HELD.search, names))
        for name in names:
            terms = vocabulary.terms(name)
            is_a_person = any(term.value == "person" and not term.owner for term in terms)
            # Whoever is rescued is a person, even by a name that is also a room's: the blacksmith.
            is_rescued = re.search(rf"\brescu\w+ (?:\w+ )?{re.escape(name)}", words.lower())
            if is_rescued or (is_a_person and (is_a_prison or _is_freed(name, words))):
                found.append(name)
    return list(dict.fromkeys(found))


def _is_freed(name: str, words: str) -> bool:
    clauses = (each for each in re.split(r"[,.;]", words.lower()) if name in each)
    return any(set(FREEING).intersection(clause.split()) for clause in clauses)
