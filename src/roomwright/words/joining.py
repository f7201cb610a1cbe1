"""From what was said of rooms beside each other to `Join`s: a tree that a floor can follow."""

from dataclasses import replace

from roomwright.generate.wishes import Join, RoomWish
from roomwright.words.drafts import Draft, Drafts

MOST_JOINED = 12
"""The most rooms of one wish that are joined to another, each by a door of its own."""
USUAL_WINGS = 3

_LATE = ("boss", "exit", "secret", "treasure")


def join_rooms(drafts: Drafts) -> list[Draft]:
    """The drafts of all the rooms, with those that are joined made single and given names."""
    _join_to_hubs(drafts)
    _add_locked_rooms(drafts)
    ledger = drafts.ledger
    singles: dict[Draft, list[Draft]] = {}
    nearer: dict[Draft, Draft] = {}
    behind: set[Draft] = set()

    def each(draft: Draft) -> list[Draft]:
        if draft not in singles:
            one = replace(draft.wish, count=1)
            singles[draft] = [replace(draft, wish=one) for _ in range(draft.wish.count)]
        return singles[draft]

    # Those that may go either way come last, and take the way that is still free.
    for near, far, either, quote in sorted(drafts.joins, key=lambda join: join[2]):
        near, far = near.now, far.now
        if near is far or near.dropped or far.dropped:
            continue
        if max(near.wish.count, far.wish.count) > MOST_JOINED:
            ledger.cannot(quote, f"words join {MOST_JOINED} rooms to one at most. Use --plan.")
            continue
        if far.wish.role == "entrance" or (either and (_is_late(near) or each(far)[0] in nearer)):
            near, far = far, near
        for at, room in enumerate(each(far)):
            host = each(near)[at % near.wish.count]
            if nearer.get(room) is host or nearer.get(host) is room:
                continue
            if room in nearer or room.wish.role == "entrance" or _is_beyond(host, room, nearer):
                ledger.cannot(quote, f"{far.quote} has its way in already. For more, use --plan.")
            else:
                nearer[room] = host
                behind.update([room] * (not either and "unasked" not in far.marks))
    rooms = [room for draft in drafts.live for room in singles.get(draft, [draft])]
    _name({*nearer, *nearer.values()}, rooms)
    ledger.wishes.joins = [
        Join(near.wish.name or "", far.wish.name or "", far in behind)
        for far, near in nearer.items()
    ]
    return rooms


def _is_late(draft: Draft) -> bool:
    return draft.wish.role in _LATE or draft.wish.at_end or draft.wish.locked


def _is_beyond(room: Draft, other: Draft, nearer: dict[Draft, Draft]) -> bool:
    while room in nearer and room is not other:
        room = nearer[room]
    return room is other


def _join_to_hubs(drafts: Drafts) -> None:
    """Give wings and side rooms their hub, and a hub or a room in the middle its wings."""
    live = drafts.live
    placed = {far.now for _, far, *_ in drafts.joins}
    hubs = [draft for draft in live if "hub" in draft.marks and draft.wish.count == 1]
    large = [d for d in live if d.wish.count == 1 and d.wish.scale == "large" and not d.wish.at_end]
    for draft in live:
        if draft in placed or draft in hubs or not draft.marks & {"branch", "side"}:
            continue
        if "branch" in draft.marks and draft.wish.count > 1 and not hubs:
            hubs.append(drafts.add(Draft(RoomWish(), draft.quote, marks={"hub"})))
        if host := next((d for d in (*hubs, *large) if d is not draft), None):
            drafts.join(host, draft, draft.quote)
    asked = drafts.ledger.wishes.room_range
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
            branches = (far.now for near, far, *_ in drafts.joins if near.now is hub)
            hub.wish = replace(
                hub.wish, is_hub=wings > 2 and any("branch" in b.marks for b in branches)
            )
        elif many and not (hub.wish.locked or hub.wish.role or many[0].wish.role):
            drafts.join(hub, many[0], hub.quote)
        elif (count := min(USUAL_WINGS, spare)) > 0:
            round_it = Draft(RoomWish(count), hub.quote, marks={"unasked"})
            drafts.join(hub, drafts.add(round_it), hub.quote)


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


def _name(joined: set[Draft], rooms: list[Draft]) -> None:
    taken: dict[str, int] = {}
    for room in rooms:
        if room in joined:
            wish = room.wish
            mark = "hub" if "hub" in room.marks else "wing" if "branch" in room.marks else "room"
            word = (wish.mine or wish.kind or wish.role or mark).lower()
            taken[word] = taken.get(word, 0) + 1
            room.wish = replace(wish, name=word if taken[word] == 1 else f"{word} ({taken[word]})")
