"""A plan's label, read as one room: "a tall hall", "my arena", "the red key in a library"."""

import re
from dataclasses import replace

from roomwright.generate.wishes import RoomWish, Wishes
from roomwright.words.grouping import phrases_of
from roomwright.words.ledger import Ledger
from roomwright.words.reader import read_phrases
from roomwright.words.settling import settle_room
from roomwright.words.summary import describe
from roomwright.words.terms import Part

# "lab2" is a lab, and "r7" or "node_3" is only a name.
_NUMBERED = re.compile(r"([^\W\d_][^\d]*?)[ _-]?\d+")
_NAMELESS = ("node", "")
_SHORT_FOR = {"end": "exit", "begin": "start", "goal": "exit"}


def unnumbered(label: str) -> str:
    """A label without the number that tells it from its like; empty if it is only a name."""
    label = label.strip()
    if (match := _NUMBERED.fullmatch(label)) and not re.search(r"\b(my|our|by)\b", label, re.I):
        label = match[1]
    short = len(label) <= 2 or label.isdigit()
    return "" if short or label.lower() in _NAMELESS else _SHORT_FOR.get(label.lower(), label)


def label_wishes(ledger: Ledger) -> Wishes:
    """The one room that a label asks for."""
    # A label tells no story, so such a word names the room, or is reported, as unknown ones are.
    terms = ledger.vocabulary.terms(ledger.text)
    terms = [term.taken_as(Part.UNKNOWN) if term.part is Part.STORY else term for term in terms]
    drafts = read_phrases(ledger, phrases_of(terms), [], label=True)
    read = ledger.wishes
    quote = next((draft.quote for draft in drafts.all), '"the label"')
    if replace(read, ignored=[], unmet=[]) != Wishes():
        said = next((words for _, words in ledger.said.values()), quote)
        ledger.cannot(said, "a label is about one room. Say that in the floor's description.")
    rooms = drafts.live
    for other in rooms[1:]:
        if other.wish.kind and rooms[0].wish.kind:
            ledger.cannot(other.quote, "a label is one room. Give that one a node of its own.")
        else:
            drafts.merge(other, rooms[0], other.quote)
    wishes = []
    for room in rooms[:1]:
        if room.wish.count > 1:
            ledger.cannot(room.quote, "a label is one room. Give each a node of its own.")
        if room.loose and not room.wish.role and any(held.leader for held in room.held):
            drafts.change(room, room.quote, role="boss")
        settle_room(ledger, room)
        wishes = [wish for wish in (replace(room.wish, count=1),) if wish != RoomWish()]
    return Wishes(
        room_wishes=wishes,
        understood=list(map(describe, wishes)),
        ignored=read.ignored,
        unmet=read.unmet,
    )
