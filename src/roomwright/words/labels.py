"""A plan's label, read as one room: "a tall hall", "my arena", "the red key in a library"."""

import re
from dataclasses import replace
from typing import Any

from roomwright.generate.wishes import RoomWish, Wishes
from roomwright.words.ledger import Ledger
from roomwright.words.summary import describe
from roomwright.words.terms import Link, Part, Term
from roomwright.words.vocabulary import Vocabulary

_MINE = re.compile(r"\b(?:my|our)\s+(?:own\s+)?(.+?)(?=\s+(?:with|behind)\s|[,;]|$)", re.I)


def label_wishes(text: str, vocabulary: Vocabulary) -> Wishes:
    """The one room that a label asks for."""
    traits: dict[str, Any] = {}
    if mine := _MINE.search(text):
        traits["mine"], text = mine[1].strip(), text[: mine.start()] + text[mine.end() :]
    text = re.sub(r"(?<=[a-zA-Z])_?\d+$", "", text.strip())
    ledger = Ledger(text, vocabulary)
    terms = vocabulary.terms(text) if len(text) > 2 else []
    unknown: list[Term] = []
    for term in terms:
        if kind := vocabulary.kind_called(term.words):
            traits["kind"] = kind
        elif term.part is Part.ROLE or term.value == "treasure":
            traits["role"] = term.value
            if term.value == "key" and unknown:
                traits["key"] = unknown.pop().words[0]
        elif term.part is Part.TRAIT:
            traits[term.value[0]] = term.value[1]
        elif term.part is Part.SIDES:
            traits["size"] = term.value
        elif term.part is Part.SIZE and term.value != "medium":
            traits["scale"] = "small" if term.value == "small" else "large"
        elif term.part is Part.UNKNOWN:
            unknown.append(term)
        elif term.part in (Part.STUFF, Part.MOOD, Part.BEYOND) or term.value is Link.BEHIND:
            ledger.ignore([term])
    if unknown and "kind" not in traits:
        traits["kind"] = " ".join(word for term in unknown for word in term.words).upper()
    elif unknown:
        ledger.ignore(unknown, unknown)
    rooms = [RoomWish(**traits)] if traits else []
    return replace(ledger.wishes, room_wishes=rooms, understood=list(map(describe, rooms)))
