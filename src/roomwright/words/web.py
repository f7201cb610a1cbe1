"""Single rooms and the ties between them, until each has a name by which wishes can speak of it."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import product

from roomwright.generate.wishes import Join, SecondWay
from roomwright.words.drafts import Draft, Drafts, Way

MOST_JOINED = 12
"""The most rooms of one wish that are joined to another, each by a door of its own."""

Pair = tuple[Draft, Draft]


@dataclass
class Web:
    """A tree of ways in, and the second ways that cross it."""

    drafts: Drafts
    nearer: dict[Draft, Draft] = field(default_factory=dict)
    """The room that each is entered from."""
    _singles: dict[Draft, list[Draft]] = field(default_factory=dict)
    _behind: set[Draft] = field(default_factory=set)
    _ways: list[tuple[Draft, Draft, Way]] = field(default_factory=list)

    def each(self, draft: Draft) -> list[Draft]:
        """A draft for each room of one."""
        if draft not in self._singles:
            one = replace(draft.wish, count=1)
            self._singles[draft] = [replace(draft, wish=one) for _ in range(draft.wish.count)]
        return self._singles[draft]

    def can_pair(self, *drafts: Draft) -> bool:
        """Whether all of them came to be rooms, and few enough."""
        return all(
            d.wish.count <= MOST_JOINED and d in self.drafts.all and not d.dropped for d in drafts
        )

    def join(self, host: Draft, room: Draft, quote: str, is_the_only_way: bool) -> None:
        """Give a room its way in, or a second way if it has one."""
        if self.nearer.get(room) is host or self.nearer.get(host) is room:
            return
        if room in self.nearer or room.wish.role == "entrance" or self._is_beyond(host, room):
            self._ways.append((host, room, Way(quote)))
            self._behind.discard(room)
        else:
            self.nearer[room] = host
            self._behind.update([room] * is_the_only_way)

    def finish(self) -> list[Draft]:
        """Write the ties into the wishes. Gives the drafts of all the rooms."""
        for way in self.drafts.ways:
            if ends := self._ends_of(way):
                self._ways.append((self.each(ends[0])[0], self.each(ends[1])[-1], way))
        apart, keys = self._apart(), self._keys()
        rooms = [room for draft in self.drafts.live for room in self._singles.get(draft, [draft])]
        pairs = (*self.nearer.items(), *apart, *((a, b) for a, b, _ in self._ways))
        unnamed_keys = (key for key, _ in keys if not key.wish.key)
        _name({*unnamed_keys, *(room for pair in pairs for room in pair)}, rooms)
        for key, door in keys:
            door.wish = replace(door.wish, lock=key.wish.key or key.wish.name)
        wishes, names = self.drafts.ledger.wishes, {room: room.wish.name or "" for room in rooms}
        wishes.joins = [Join(names[a], names[b], b in self._behind) for b, a in self.nearer.items()]
        wishes.apart = sorted({(names[a], names[b]) for a, b in apart})
        ways: dict[frozenset[Draft], SecondWay] = {}
        for a, b, way in self._ways:
            a, b = (b, a) if a.wish.role == "entrance" else (a, b)
            is_shortcut = way.leads_out and b.wish.role == "entrance" and not way.is_open
            ways[frozenset((a, b))] = SecondWay(names[a], names[b], way.is_secret, is_shortcut)
        wishes.second_ways = list(ways.values())
        return rooms

    def _is_beyond(self, room: Draft, other: Draft) -> bool:
        while room in self.nearer and room is not other:
            room = self.nearer[room]
        return room is other

    def _apart(self) -> list[Pair]:
        pairs = [(a.now, b.now) for a, b in self.drafts.apart if self.can_pair(a.now, b.now)]
        found: dict[frozenset[Draft], Pair] = {}
        for one, other in pairs:
            for a, b in product(self.each(one), self.each(other)):
                found.setdefault(frozenset((a, b)), (a, b))
        return [(a, b) for a, b in found.values() if a is not b]

    def _keys(self) -> list[Pair]:
        """Each single key, with each room that it opens."""
        pairs = [(key.now, door.now) for key, door in self.drafts.keys]
        return [
            (self.each(key)[0], room)
            for key, door in pairs
            if key is not door and self.can_pair(key, door) and key.wish.count == 1
            if door.wish.locked and key.wish.role in ("key", "boss")
            for room in self.each(door)
        ]

    def _ends_of(self, way: Way) -> list[Draft]:
        """The rooms at the ends of a second way. With none, it becomes a wish about the floor."""
        ledger, ends = self.drafts.ledger, [end.now for end in way.ends]
        if len(ends) == 1 and way.leads_out:
            ends.append(self.drafts.with_role("entrance", way.quote))
        roles = {end.wish.role for end in ends}
        are_two = len(ends) == 2 and (ends[0] is not ends[1] or ends[0].wish.count > 1)
        if (
            way.is_open
            and not way.is_secret
            and roles in ({"entrance", "boss"}, {"entrance", "exit"})
        ):
            ledger.wishes.has_two_ways = True
        elif are_two and self.can_pair(*ends):
            return ends
        elif not way.leads_out:
            ledger.suggest("secret_passages" if way.is_secret else "loops", 1)
            ledger.cannot(way.quote, "name the room at each of its ends.")
        elif not way.is_open:
            ledger.suggest("back_way", True)
            ledger.wishes.is_back_way_secret |= way.is_secret
        return []


def _name(joined: set[Draft], rooms: list[Draft]) -> None:
    taken: dict[str, int] = {}
    names = defaultdict(set)
    for room in rooms:
        names[room.wish.kind].add(room.wish.called)
    for room in rooms:
        if room in joined:
            wish = room.wish
            mark = "hub" if "hub" in room.marks else "wing" if "branch" in room.marks else "room"
            # With two halls, "hall" would not say which is meant.
            is_unclear = wish.kind and len(names[wish.kind]) > 1
            called = wish.called if is_unclear else None
            word = (wish.mine or called or wish.kind or wish.role or mark).lower()
            taken[word] = taken.get(word, 0) + 1
            room.wish = replace(wish, name=word if taken[word] == 1 else f"{word} ({taken[word]})")
