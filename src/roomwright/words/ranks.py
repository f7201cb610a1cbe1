"""Rooms that are counted along from the entrance: "the third room", "the next room"."""

from dataclasses import replace
from itertools import pairwise

from roomwright.generate.wishes import RoomWish
from roomwright.words.drafts import Draft, Drafts
from roomwright.words.phrases import Phrase
from roomwright.words.scene import Scene
from roomwright.words.terms import RANKS, Part
from roomwright.words.web import MOST_JOINED


def read_rank(scene: Scene, phrase: Phrase) -> Draft | None:
    """The room that a phrase's rank stands for, if it has one. The rank is taken out of it."""
    rank = next((term for term in phrase.adjectives if term.name in ("next", *RANKS[1:])), None)
    if not (rank and phrase.has(Part.DEFINITE)) or phrase.plural:
        return None
    drafts, quote = scene.drafts, scene.ledger.quote(phrase.terms)
    phrase.drop(rank, phrase.determiners.pop(Part.DEFINITE))
    total = scene.ledger.wishes.room_range
    if total and rank.name in RANKS[total[1] - 1 :][:1]:
        return drafts.add(Draft(RoomWish(at_end=True), quote, marks={"last"}))
    row = scene.row = (
        scene.row or string_out_the_first(drafts) or [drafts.with_role("entrance", quote)]
    )
    if rank.name == "next":
        room = drafts.add(Draft(RoomWish(), quote))
        drafts.join(scene.last_room or row[0], room, quote)
        return room
    while len(row) <= RANKS.index(rank.name):
        row.append(drafts.add(Draft(RoomWish(), quote)))
        drafts.join(row[-2], row[-1], quote)
    return row[RANKS.index(rank.name)].now


def string_out_the_first(drafts: Drafts) -> list[Draft]:
    """Make a chain from the entrance of "the first three rooms". Gives its rooms, if any."""
    several = (d for d in drafts.live if "first" in d.marks and 1 < d.wish.count <= MOST_JOINED)
    if not (first := next(several, None)):
        return []
    rest = replace(first.wish, count=1, role=None)
    row = [first, *(drafts.add(Draft(rest, first.quote)) for _ in range(first.wish.count - 1))]
    first.wish = replace(first.wish, count=1)
    for near, far in pairwise(row):
        drafts.join(near, far, first.quote)
    return row
