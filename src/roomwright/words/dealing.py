"""Which floor of a dungeon has each room, and which counts are for all its floors together."""

import re
from dataclasses import replace
from itertools import cycle

from roomwright.generate.wishes import Wishes
from roomwright.words.drafts import Draft
from roomwright.words.ledger import Ledger

LAST_FLOOR = -1
_EACH_FLOOR = re.compile(r"(?i)\b(each|every|per|apiece)\b(?! room)")
_ALL_FLOORS = re.compile(
    r"(?i)\b(total|in all|altogether|overall|(over|across|between) \w+[ -](floor|level|stor|deck))"
)


def settle_floors(ledger: Ledger, rooms: list[Draft]) -> None:
    """In a dungeon, what it all leads up to comes once, on the last floor."""
    wishes = ledger.wishes
    named = max((draft.wish.floor or 0 for draft in rooms), default=0)
    if named > 1:
        ledger.suggest("floors", named)
    are_for_all = (wishes.floors or 1) > 1 and not _EACH_FLOOR.search(ledger.text)
    if are_for_all:
        is_a_total = (wishes.rooms or wishes.room_range) and _ALL_FLOORS.search(ledger.text)
        are_counted = wishes.counts or any(thing.type != "prop" for thing in wishes.things)
        wishes.totals = ("rooms",) * bool(is_a_total) + ("things",) * bool(are_counted)
        are_placed = any(draft.wish.locked or draft.wish.holds_a_key for draft in rooms)
        wishes.totals += ("locks",) * ((wishes.locks or 0) > 1 and not are_placed)
    for draft in rooms:
        wish = draft.wish
        if "place" in draft.marks and (wish.floor or wish.at_end) and wish.count > 1:
            ledger.cannot(draft.quote, "a dungeon has one theme, so those are only rooms of it.")
        if wish.floor and wish.floor > (wishes.floors or 1):
            ledger.cannot(draft.quote, f"there is no floor {wish.floor}, so it is on the last.")
            draft.wish = replace(wish, floor=LAST_FLOOR)
        elif not wish.floor and (
            wish.at_end or wish.item or (wish.role == "boss" and wish.monster)
        ):
            draft.wish = replace(wish, floor=LAST_FLOOR)
    if are_for_all:
        _deal_the_rooms(wishes, rooms)


def _deal_the_rooms(wishes: Wishes, rooms: list[Draft]) -> None:
    """A room that is named comes once in a dungeon, on the same floor as those joined to it."""
    groups = {draft: [draft] for draft in rooms}
    named = {str(draft.wish.name): draft for draft in rooms}
    ties = [*wishes.apart, *((tie.a, tie.b) for tie in wishes.joins)]
    ties += ((way.a, way.b) for way in wishes.second_ways)
    locks = ((draft, named.get(str(draft.wish.lock))) for draft in rooms if draft.wish.lock)
    for a, b in (*((named[a], named[b]) for a, b in ties), *locks):
        if b and groups[a] is not groups[b]:
            both = groups[a] + groups[b]
            groups |= dict.fromkeys(both, both)
    turns = cycle(range(1, (wishes.floors or 1) + 1))
    for group in (group for draft, group in groups.items() if draft is group[0]):
        floors = [draft.wish.floor for draft in group if draft.wish.floor]
        roles = {draft.wish.role for draft in group}
        is_one = any((d.wish.kind or d.wish.monster) and "vague" not in d.marks for d in group)
        if floors or is_one:
            is_deep = "exit" in roles or any(d.marks & {"seat", "strong"} for d in group)
            stairs = [1] * ("entrance" in roles) + [LAST_FLOOR] * is_deep
            floor = (floors + stairs or [next(turns)])[0]
            for draft in group:
                draft.wish = replace(draft.wish, floor=draft.wish.floor or floor)
