"""Floors that are one ring of rooms, with or without another in the middle."""

from dataclasses import replace
from itertools import pairwise

from roomwright.generate.wishes import RoomWish, Wishes
from roomwright.words.drafts import Draft, Drafts, Way

_USUAL, _FEWEST, _MOST = 8, 4, 20
_SPOKES = 4
"""With so many ways into the middle, the ring cannot be laid to one side of it."""


def may_be_one_ring(wishes: Wishes, rooms: list[Draft]) -> bool:
    """A room that bars the way, or that lies off it, needs a ring of its own."""
    is_plain = not (wishes.locks or wishes.joins or wishes.has_second_ways or wishes.secret_doors)
    is_plain &= not (wishes.secret_passages or "loop" in wishes.amounts or "boss" in wishes.amounts)
    asked = (draft.wish for draft in rooms)
    return is_plain and not any(
        wish.bars_the_way or wish.is_off_the_way or wish.locked or wish.place or wish.holds_a_key
        for wish in asked
    )


def ring_the_middle(drafts: Drafts) -> None:
    """Join all the other rooms in a ring, and some of them to the one in the middle."""
    ledger, wishes = drafts.ledger, drafts.ledger.wishes
    hosts = {near.now for near, *_ in drafts.joins}
    middle = next((d for d in drafts.live if "central" in d.marks), None)
    if "ring" not in ledger.manners or not middle:
        return
    quote = ledger.manners["ring"][1]
    others = [d for d in drafts.live if d is not middle and d.wish.role not in ("entrance", "exit")]
    asked = 2 + sum(draft.wish.count for draft in others)
    # Of "eight rooms in a ring", two have the stairs.
    plain = [d for d in others if d.wish == RoomWish(d.wish.count) and d.wish.count >= _FEWEST][:1]
    asked -= 2 * len(plain)
    usual = asked if plain else max(asked, _USUAL)
    count = wishes.room_range[1] - 1 if wishes.room_range else usual
    is_free = hosts <= {middle} and not (drafts.ways or drafts.apart or wishes.floors)
    is_free &= wishes.loops is None and may_be_one_ring(wishes, others)
    if not (is_free and _may_be_ringed(middle.wish) and max(asked, _FEWEST) <= count <= _MOST):
        if middle not in hosts:  # Otherwise the rooms lie round it all the same.
            ledger.cannot(quote, "with the other wishes, the rooms lie on several loops, not one.")
        return
    for draft in plain:
        draft.wish = RoomWish(draft.wish.count - 2)
    rooms = [drafts.split(d, 1, d.quote) for d in others for _ in range(d.wish.count)]
    rooms += [drafts.add(Draft(RoomWish(), quote, marks={"unasked"})) for _ in range(count - asked)]
    _join_in_a_ring(drafts, rooms, middle, quote)
    scale = middle.wish.scale or (None if middle.wish.size else "large")
    middle.wish = replace(middle.wish, central=True, scale=scale)
    middle.marks -= {"hub", "central"}
    wishes.room_range, wishes.dead_ends = (count + 1, count + 1), None
    wishes.loops, wishes.locks, ledger.ring = _SPOKES, 0, count


def _may_be_ringed(wish: RoomWish) -> bool:
    is_shut = wish.locked or wish.hidden or wish.holds_a_key or wish.at_end
    return wish.count == 1 and wish.role in (None, "boss", "treasure") and not is_shut


def _join_in_a_ring(drafts: Drafts, rooms: list[Draft], middle: Draft, quote: str) -> None:
    """The exit lies opposite the entrance."""
    named = set(drafts.live)
    entrance, exit = (drafts.with_role(role, quote) for role in ("entrance", "exit"))
    for stairs in {entrance, exit} - named:
        stairs.marks.add("unasked")
    drafts.joins.clear()
    one_way, other_way = [entrance, *rooms[::2], exit], [entrance, *rooms[1::2]]
    ring = [*one_way, *other_way[:0:-1]]
    spokes = [ring[(2 * n + 1) * len(ring) // (2 * _SPOKES)] for n in range(_SPOKES)]
    for near, far in (*pairwise(one_way), *pairwise(other_way), (spokes[0], middle)):
        drafts.join(near, far, quote, either=True)
    drafts.ways.append(Way(quote, ends=[other_way[-1], exit]))
    drafts.ways += [Way(quote, ends=[room, middle]) for room in spokes[1:]]
