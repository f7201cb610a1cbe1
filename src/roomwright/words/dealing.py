"""Which floor of a dungeon has each room, and which counts are for all its floors together."""

import re
from dataclasses import replace
from itertools import cycle

from roomwright.words.drafts import Draft
from roomwright.words.ledger import Ledger

LAST_FLOOR = -1
_HIGHEST = {"belfry", "attic", "loft", "roof", "rooftop", "observatory", "battlements", "garret"}
_LOWEST = {"cellar", "basement", "undercroft", "oubliette"}
_STOREY = "(floor|level|stor|deck)"
_EACH_FLOOR = re.compile(rf"\b((each|every|per) {_STOREY}|on each\b(?! \w)|(each|apiece)\s*$)")
_IN_ALL = re.compile(r"\b(total|in all|altogether|overall)")
_OVER_THE_FLOORS = re.compile(rf"\b(over|across|between) \w+[ -]{_STOREY}")


def settle_floors(ledger: Ledger, rooms: list[Draft]) -> None:
    """In a dungeon, what it all leads up to comes once, on the last floor."""
    wishes = ledger.wishes
    held = (part for part in wishes.territories.values() if isinstance(part, int))
    named = max((*held, *(draft.wish.floor or 0 for draft in rooms)), default=0)
    if named > 1:
        ledger.suggest("floors", named)
    is_a_dungeon = (wishes.floors or 1) > 1
    of_rooms, of_the_rest = _clauses(ledger)
    are_for_all = is_a_dungeon and not any(map(_EACH_FLOOR.search, of_the_rest))
    if is_a_dungeon and of_rooms and not _EACH_FLOOR.search(of_rooms):
        is_a_total = _IN_ALL.search(of_rooms) or _OVER_THE_FLOORS.search(ledger.text.lower())
        wishes.totals += ("rooms",) * bool(is_a_total)
    if are_for_all:
        are_counted = wishes.counts or any(thing.type != "prop" for thing in wishes.things)
        are_placed = any(draft.wish.locked or draft.wish.holds_a_key for draft in rooms)
        wishes.totals += ("things",) * bool(are_counted)
        wishes.totals += ("locks",) * ((wishes.locks or 0) > 1 and not are_placed)
    for draft in rooms:
        wish = draft.wish
        if (
            "place" in draft.marks
            and (wish.floor or wish.at_end)
            and wish.count > 1
            and is_a_dungeon
        ):
            ledger.cannot(draft.quote, "a dungeon has one theme, so those are only rooms of it.")
        if wish.floor and wish.floor > (wishes.floors or 1):
            ledger.cannot(draft.quote, f"there is no floor {wish.floor}, so it is on the last.")
            draft.wish = replace(wish, floor=LAST_FLOOR)
        elif not wish.floor and (
            wish.at_end or wish.item or (wish.role == "boss" and wish.monster)
        ):
            draft.wish = replace(wish, floor=LAST_FLOOR)
    if are_for_all and "complete" not in ledger.manners:
        _deal_the_fights(wishes.floors or 1, rooms)
        _deal_the_rooms(ledger, rooms)


def _clauses(ledger: Ledger) -> tuple[str, list[str]]:
    """The clause that counts the rooms, and those that may count something else."""
    clauses = re.split("[,.;!?]", " ".join(ledger.text.lower().split()))
    count = ledger.said.get(("room_range", ""), (None, ""))[1].strip('"').lower()
    own = next((clause for clause in clauses if count and count in clause), "")
    return own, [clause for clause in clauses if clause is not own or " and " in clause]


def _deal_the_fights(floors: int, rooms: list[Draft]) -> None:
    for fights in [draft for draft in rooms if "fights" in draft.marks]:
        rooms.remove(fights)
        for floor in range(1, floors + 1):
            if count := (fights.wish.count + floor - 1) // floors:
                rooms.append(replace(fights, wish=replace(fights.wish, count=count, floor=floor)))


def _deal_the_rooms(ledger: Ledger, rooms: list[Draft]) -> None:
    """A room that is named comes once in a dungeon, on the same floor as those joined to it."""
    wishes, groups = ledger.wishes, {draft: [draft] for draft in rooms}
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
        if len({floor % ((wishes.floors or 1) + 1) for floor in floors}) > 1:
            ledger.cannot(
                group[0].quote, "rooms on different floors are joined only by the stairs."
            )
        if floors or is_one:
            is_deep = bool({"exit", "boss"} & roles) or any(
                d.marks & {"seat", "strong"} for d in group
            )
            names = {(d.wish.called or d.wish.kind or "room").lower().split()[-1] for d in group}
            first, last = (_LOWEST, _HIGHEST) if wishes.climbs else (_HIGHEST, _LOWEST)
            stairs = [1] * ("entrance" in roles) + [LAST_FLOOR] * (is_deep or bool(names & last))
            stairs += [1] * bool(names & first)
            floor = (floors + stairs or [next(turns)])[0]
            for draft in group:
                draft.wish = replace(draft.wish, floor=draft.wish.floor or floor)
