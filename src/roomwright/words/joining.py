"""From what was said of rooms beside each other to `Join`s: a tree that a floor can follow."""

from dataclasses import replace
from itertools import pairwise, product

from roomwright.generate.wishes import Join, RoomWish, SecondWay
from roomwright.words.drafts import Draft, Drafts, Way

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
    ways: list[tuple[Draft, Draft, Way]] = []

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
        if not _are_few(near, far):
            ledger.cannot(quote, f"words join {MOST_JOINED} rooms to one at most. Use --plan.")
            continue
        if far.wish.role == "entrance" or (either and (_is_late(near) or each(far)[0] in nearer)):
            near, far = far, near
        if "in a row" in near.marks and each(near)[-1] not in nearer:
            nearer.update((b, a) for a, b in pairwise(each(near)))
            near = each(near)[-1]
            singles[near] = [near]
        gallery = nearer.get(each(far)[0]) if far.wish.count > 1 and not either else None
        if gallery and gallery not in each(near):
            # What is before the cells off a gallery is before the gallery.
            far, singles[gallery] = gallery, [gallery]
        for at, room in enumerate(each(far)):
            host = each(near)[at % near.wish.count]
            if nearer.get(room) is host or nearer.get(host) is room:
                continue
            if room in nearer or room.wish.role == "entrance" or _is_beyond(host, room, nearer):
                ways.append((host, room, Way(quote)))
                behind.discard(room)
            else:
                nearer[room] = host
                behind.update([room] * (not either and "unasked" not in far.marks))
    for way in drafts.ways:
        if ends := _ends_of(drafts, way):
            ways.append((each(ends[0])[0], each(ends[1])[-1], way))
    pairs = [(a.now, b.now) for a, b in drafts.apart if _are_few(a.now, b.now)]
    apart = [pair for a, b in pairs for pair in product(each(a), each(b)) if pair[0] is not pair[1]]
    keys = [(key.now, door.now) for key, door in drafts.keys]
    keys = [(each(k)[0], each(d)[0]) for k, d in keys if _is_the_one_key(k, d) and k is not d]
    rooms = [room for draft in drafts.live for room in singles.get(draft, [draft])]
    paired = (*nearer.items(), *apart, *((a, b) for a, b, _ in ways))
    unnamed = (key for key, _ in keys if not key.wish.key)
    _name({*unnamed, *(room for pair in paired for room in pair)}, rooms)
    for key, door in keys:
        door.wish = replace(door.wish, lock=key.wish.key or key.wish.name)
    names = {room: room.wish.name or "" for room in rooms}
    ledger.wishes.apart = sorted({(min(n := (names[a], names[b])), max(n)) for a, b in apart})
    for a, b, way in ways:
        a, b = (b, a) if a.wish.role == "entrance" else (a, b)
        is_shortcut = way.leads_out and b.wish.role == "entrance" and not way.is_open
        ledger.wishes.second_ways.append(SecondWay(names[a], names[b], way.is_secret, is_shortcut))
    ledger.wishes.joins = [
        Join(near.wish.name or "", far.wish.name or "", far in behind)
        for far, near in nearer.items()
    ]
    return rooms


def _are_few(*drafts: Draft) -> bool:
    return all(draft.wish.count <= MOST_JOINED and not draft.dropped for draft in drafts)


def _is_the_one_key(key: Draft, door: Draft) -> bool:
    is_kept = not (key.dropped or door.dropped) and door.wish.locked
    return is_kept and key.wish.count == door.wish.count == 1 and key.wish.role in ("key", "boss")


def _ends_of(drafts: Drafts, way: Way) -> list[Draft]:
    """The rooms at the ends of a second way, or none, if the words do not give two."""
    ends = [end.now for end in way.ends]
    if len(ends) == 1 and way.leads_out:
        ends.append(drafts.with_role("entrance", way.quote))
    roles = {end.wish.role for end in ends}
    if way.is_open and roles in ({"entrance", "boss"}, {"entrance", "exit"}):
        drafts.ledger.wishes.has_two_ways = True
        return []
    if len(ends) == 2 and _are_few(*ends) and (ends[0] is not ends[1] or ends[0].wish.count > 1):
        return ends
    if way.is_open:
        return []
    if way.leads_out:
        drafts.ledger.suggest("back_way", True)
        drafts.ledger.wishes.is_back_way_secret |= way.is_secret
    else:
        drafts.ledger.suggest("secret_passages" if way.is_secret else "loops", 1)
        drafts.ledger.cannot(way.quote, "name the room at each of its ends.")
    return []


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
    large = [d for d in live if d.wish.count == 1 and d.wish.is_large and not d.wish.at_end]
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
        elif (count := min(USUAL_WINGS, spare)) > 0 and "central" not in hub.marks:
            round_it = Draft(RoomWish(count), hub.quote, marks={"unasked"})
            drafts.join(hub, drafts.add(round_it), hub.quote)


def string_out_the_first(drafts: Drafts) -> None:
    """Make a chain from the entrance of "the first three rooms"."""
    for first in drafts.live:
        if "first" in first.marks and 1 < first.wish.count <= MOST_JOINED:
            rest = replace(first.wish, count=1, role=None)
            others = [drafts.add(Draft(rest, first.quote)) for _ in range(first.wish.count - 1)]
            first.wish = replace(first.wish, count=1)
            for near, far in pairwise((first, *others)):
                drafts.join(near, far, first.quote)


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
