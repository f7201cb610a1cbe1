"""From what was said of rooms beside each other to which single room leads to which."""

from dataclasses import replace
from itertools import cycle, pairwise

from roomwright.generate.wishes import RoomWish
from roomwright.words.drafts import Draft, Drafts
from roomwright.words.web import MOST_JOINED, Web

USUAL_WINGS = 3

_LATE = ("boss", "exit", "secret", "treasure")


def join_rooms(drafts: Drafts) -> list[Draft]:
    """The drafts of all the rooms, with those that are joined made single and given names."""
    _join_to_hubs(drafts)
    _add_locked_rooms(drafts)
    web = Web(drafts)
    # Those that may go either way come last, and take the way that is still free.
    for near, far, either, quote in sorted(drafts.joins, key=lambda join: join[2]):
        near, far = near.now, far.now
        if near is far or near.dropped or far.dropped:
            continue
        if web.can_pair(near, far):
            _join(web, near, far, either, quote)
        else:
            drafts.ledger.cannot(
                quote, f"words join {MOST_JOINED} rooms to one at most. Use --plan."
            )
    return web.finish()


def _join(web: Web, near: Draft, far: Draft, either: bool, quote: str) -> None:
    nearer = web.nearer
    is_among_them = near.wish.count > far.wish.count == 1 and far.wish.kind
    if far.wish.role == "entrance" or (
        either and (is_among_them or _is_late(near) or web.each(far)[0] in nearer)
    ):
        near, far = far, near
    hosts, rooms = web.each(near), web.each(far)
    if "in a row" in far.marks and not either:
        rooms = rooms[:1]  # "a hall, then three fights, then the boss"
    if "in a row" in near.marks and hosts[-1] not in nearer:
        nearer.update((b, a) for a, b in pairwise(hosts))
        hosts = hosts[-1:]
    gallery = nearer.get(rooms[0]) if rooms[1:] and not either else None
    if gallery and gallery not in hosts:
        rooms = [gallery]  # What is before the cells off a gallery is before the gallery.
    for host, room in zip(cycle(hosts), rooms):
        web.join(host, room, quote, is_the_only_way=not either and "unasked" not in room.marks)
    for host in hosts[len(rooms) :] if either else ():
        web.join(hosts[0], host, quote, False)  # "escape pods near the exit"


def _is_late(draft: Draft) -> bool:
    return draft.wish.role in _LATE or draft.wish.at_end or draft.wish.locked


def _join_to_hubs(drafts: Drafts) -> None:
    """Give wings and side rooms their hub, and a hub or a room in the middle its wings."""
    live = drafts.live
    placed = {far.now for _, far, *_ in drafts.joins}
    hubs = [draft for draft in live if "hub" in draft.marks and draft.wish.count == 1]
    branches = [draft for draft in live if "branch" in draft.marks and draft not in placed]
    if any(draft.wish.role == "key" for draft in branches):
        # The keys cannot lie beyond the door that they open.
        for locked in [hub for hub in hubs if hub.wish.locked]:
            locked.wish = replace(locked.wish, central="central" in locked.marks)
            hubs.remove(locked)
    are_several = sum(draft.wish.count for draft in branches) > 1
    large = [d for d in live if d.wish.count == 1 and d.wish.is_large and not d.wish.at_end]
    for draft in live:
        if draft in placed or draft in hubs or not draft.marks & {"branch", "side"}:
            continue
        is_by_the_large = bool(large) and "side" in draft.marks
        if "branch" in draft.marks and are_several and not (hubs or is_by_the_large):
            hall = next((d for d in live if _is_a_great_hall(d)), None)
            hubs.append(hall or drafts.add(Draft(RoomWish(), draft.quote, marks={"hub"})))
        if host := next((d for d in (*hubs, *large) if d is not draft), None):
            drafts.join(host, draft, draft.quote)
    asked = drafts.ledger.wishes.room_range
    for rooms in (d for d in live if "central" in d.marks and d.wish.count > 1 and not d.loose):
        rooms.wish = replace(rooms.wish, central=True)
    for hub in hubs[:1]:
        hub.wish = replace(hub.wish, central="central" in hub.marks)
    for hub in hubs:
        wings = sum(far.now.wish.count for near, far, *_ in drafts.joins if near.now is hub)
        spare = (
            asked[1] - 2 - sum(draft.wish.count for draft in drafts.live) if asked else USUAL_WINGS
        )
        # "A central hall and six cells": those are its wings.
        many = [d for d in live if d.wish.count > 1 and d.wish.kind and d not in placed]
        if wings:
            off_it = (far.now for near, far, *_ in drafts.joins if near.now is hub)
            hub.wish = replace(
                hub.wish, is_hub=wings > 2 and any("branch" in b.marks for b in off_it)
            )
        elif many and not (hub.wish.locked or hub.wish.role or many[0].wish.role):
            drafts.join(hub, many[0], hub.quote)
        elif (count := min(USUAL_WINGS, spare)) > 0 and "central" not in hub.marks:
            round_it = Draft(RoomWish(count), hub.quote, marks={"unasked"})
            drafts.join(hub, drafts.add(round_it), hub.quote)


def _is_a_great_hall(draft: Draft) -> bool:
    """Whether wings that are given no hub would be looked for off it."""
    wish = draft.wish
    is_free = not (wish.role or wish.locked or wish.hidden or wish.at_end or wish.side)
    is_great = "central" in draft.marks or (wish.called or "").startswith(("great ", "main "))
    return is_free and is_great and wish.count == 1 and not (draft.loose or "branch" in draft.marks)


def _add_locked_rooms(drafts: Drafts) -> None:
    """Give a room behind several locked doors a locked room before it for each but its own."""
    for far in drafts.live:
        for _ in range(far.doors - 1):
            near = drafts.add(Draft(RoomWish(locked=True, floor=far.wish.floor), far.quote))
            drafts.joins = [
                (a, near if b.now is far and not either else b, either, quote)
                for a, b, either, quote in drafts.joins
            ]
            drafts.join(near, far, far.quote)
            far = near
