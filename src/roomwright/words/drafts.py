"""Wishes for rooms that later words may still add to, merge or join."""

from dataclasses import dataclass, field, replace
from typing import Any

from roomwright.generate.wishes import RoomWish
from roomwright.words.ledger import Ledger

_MOST_LOCKS_IN_A_ROW = 6
_WITHIN_A_ROOM = {"pair", "central", "corners", "ends"}


@dataclass
class Held:
    """Things that are asked for, before it is known whether they have a room."""

    type: str
    name: str | None = None
    count: int | None = 1
    """None for a plural with no number."""
    factor: float = 1
    """How many such a plural is, against the usual."""
    is_a_few: bool = False
    """Whether such a plural is "a few", which is a count wherever they are spread."""
    leader: bool = False
    """Whether it would do for the boss."""
    owner: bool = False
    """Whether it was only named as whose room or floor this is."""
    implied: bool = False
    """Whether it was only named as what sort of floor this is: "a goblin cave"."""
    may_be_away: bool = False
    """Whether it is somebody who, for all that the words say, only lends a place a name."""
    civil: bool = False
    """Whether such folk are gone from a floor that is deserted, or that has any other monster."""
    like: tuple[str, ...] = ()
    in_corridors: bool = False
    is_a_person: bool = False
    is_sought: bool = False
    """Whether the heroes have come for it: to free it, to find it or to destroy it."""
    is_a_captive: bool = False
    is_wild: bool = False
    is_a_minion: bool = False
    names_its_room: bool = False
    """Whether it was only named as what sort of room this is: "the wolf pen"."""

    @property
    def is_a_being(self) -> bool:
        return self.type == "monster" or self.is_a_person


@dataclass(eq=False)
class Draft:
    """Some rooms, or some things that have no room yet."""

    wish: RoomWish
    quote: str
    held: list[Held] = field(default_factory=list)
    loose: bool = False
    """No room was named for it: "a dragon", "the boss"."""
    marks: set[str] = field(default_factory=set)
    """What else was said of it:

    - where it lies: hub, branch, side, near (by something that has no room),
      central (in the middle), pair (one on each side), first (the entrance and those after it),
      last (of all), in a row, ends (one at each);
    - what it is: chief ("the main hall"), seat (fit for a boss), strong (built for riches),
      theirs (it only says what sort of floor this is), place (it could have been the floor),
      namesake (the floor is called after it), door (only its door was named), unasked (it only
      surrounds a room in the middle), fights (it stands for "three fights"), huge;
    - what it holds besides its role: hoard, key;
    - how it was counted: each ("in each"), vague (not at all).
    """
    words: set[str] = field(default_factory=set)
    """The nouns by which it may be spoken of again."""
    doors: int = 1
    """How many locked doors lie before it, if it is locked."""
    merged: "Draft | None" = None
    dropped: bool = False
    """Whether it turned out to need no room."""

    @property
    def now(self) -> "Draft":
        """The draft that it has become part of, or itself."""
        draft = self
        while draft.merged:
            draft = draft.merged
        return draft

    @property
    def is_the_owner(self) -> bool:
        """Whether it is only whoever the floor is called after."""
        return self.loose and any(held.owner for held in self.held)

    @property
    def is_to_one_side(self) -> bool:
        return self.marks & {"side", "near"} == {"side"}

    @property
    def is_alive(self) -> bool:
        """Whether it is creatures with no room yet."""
        return self.loose and any(held.type == "monster" for held in self.held)

    @property
    def are_dwellers(self) -> bool:
        """Whether it is creatures of one sort, and not counted."""
        return [(held.type, held.count) for held in self.held] == [("monster", None)]

    @property
    def is_crowd(self) -> bool:
        """Whether it is many things with no room, which are about the whole floor."""
        is_somewhere = self.wish.role or self.wish.is_at_the_feature
        return self.loose and not is_somewhere and all(held.count != 1 for held in self.held)


@dataclass
class Way:
    """A second way, while its ends are being read."""

    quote: str
    is_secret: bool = False
    leads_out: bool = False
    """Whether it leads back to the entrance, unless it is given another end."""
    is_open: bool = False
    """Whether it is walked both ways from the first, even where it leads to the entrance."""
    ends: list[Draft] = field(default_factory=list)


@dataclass
class Drafts:
    """All the drafts of a description, and the joins between them."""

    ledger: Ledger
    all: list[Draft] = field(default_factory=list)
    joins: list[tuple[Draft, Draft, bool, str]] = field(default_factory=list)
    """The nearer room, the farther, whether they may change places, and the words."""
    apart: list[tuple[Draft, Draft]] = field(default_factory=list)
    keys: list[tuple[Draft, Draft]] = field(default_factory=list)
    """A key or a lever, and the room that it opens."""
    ways: list[Way] = field(default_factory=list)

    @property
    def joined(self) -> set[Draft]:
        """Those that are placed by another, and so need a room."""
        pairs = (*(join[:2] for join in self.joins), *self.apart, *(way.ends for way in self.ways))
        return {draft.now for pair in pairs for draft in pair}

    @property
    def live(self) -> list[Draft]:
        """Those that are not part of another."""
        return [draft for draft in self.all if not draft.merged and not draft.dropped]

    def add(self, draft: Draft) -> Draft:
        """Enter a new draft."""
        self.all.append(draft)
        return draft

    def join(self, near: Draft, far: Draft, quote: str, either: bool = False) -> None:
        """Put one room directly beyond another."""
        self.joins.append((near, far, either, quote))

    def with_role(self, role: str, quote: str) -> Draft:
        """The entrance or the exit, which every floor has though no words name it."""
        named = next((draft for draft in self.live if draft.wish.role == role), None)
        return named or self.add(Draft(RoomWish(role=role), quote))

    def lock(self, draft: Draft, count: int, quote: str) -> None:
        """Put a room behind so many locked doors, with a plain room between each two."""
        self.change(draft, quote, locked=True)
        if count > _MOST_LOCKS_IN_A_ROW or (count > 1 and draft.wish.count > 1):
            self.ledger.set("locks", count, quote)
            self.ledger.cannot(quote, "a room has one such door, so the others go elsewhere.")
        else:
            draft.doors = count

    def unlock(self, key: Draft, room: Draft, quote: str) -> None:
        """Have a key, or several, open a room."""
        self.lock(room, key.wish.count if room.wish.count == 1 else 1, quote)
        self.keys.append((key, room))

    def change(self, draft: Draft, quote: str, /, **traits: Any) -> None:
        """Give a draft more traits."""
        self.ledger.heard += traits.items()
        if (role := draft.wish.role) and traits.get("role", role) != role:
            self._second_role(draft, traits.pop("role"), quote)
        if "without" in traits:
            traits["without"] = tuple(sorted({*draft.wish.without, *traits["without"]}))
        for name, value in traits.items():
            if (
                name not in ("role", "called", "without")
                and (getattr(draft.wish, name) or value) != value
            ):
                self.ledger.cannot(quote, f"a room has one {name}, so the later holds.")
        draft.wish = replace(draft.wish, **traits)

    def _second_role(self, draft: Draft, role: str, quote: str) -> None:
        roles = {draft.wish.role, role}
        first = draft.wish.role
        if "treasure" in roles:
            # Any room can hold the treasure, whatever else it is.
            draft.wish = replace(draft.wish, role=role if first == "treasure" else first)
            draft.marks.add("hoard")
        elif "secret" in roles:
            draft.wish = replace(draft.wish, role=role if first == "secret" else first, hidden=True)
        elif roles == {"boss", "exit"}:
            draft.wish = replace(draft.wish, role="boss", at_end=True)
            self.ledger.cannot(quote, "a room has one role, so the exit lies just beyond the boss.")
        elif roles == {"boss", "key"}:
            draft.wish = replace(draft.wish, role="boss", key=draft.wish.key or "")
            draft.marks.add("key")
        else:
            self.ledger.cannot(quote, f"a room has one role, and this is the {first} room.")

    def split(self, draft: Draft, count: int, quote: str) -> Draft:
        """A draft for `count` of a draft's rooms: "one of them"."""
        if count >= draft.wish.count:
            draft.wish = replace(draft.wish, count=count)
            return draft
        draft.wish = replace(draft.wish, count=draft.wish.count - count)
        some = replace(draft, wish=replace(draft.wish, count=count), quote=quote)
        some.held, some.marks, some.words = list(draft.held), set(draft.marks), set()
        self.joins += [(a, some, *rest) for a, b, *rest in self.joins[-8:] if b.now is draft]  # type: ignore[misc]
        return self.add(some)

    def lift(self, who: Held, room: Draft) -> Draft:
        """A draft for what later words put in another room. A boss takes its role along."""
        if room.loose:
            return room
        room.held = [held for held in room.held if held is not who]
        role = "boss" if room.wish.role == "boss" and who.leader else None
        room.wish = replace(room.wish, role=None if role else room.wish.role)
        who.names_its_room = False
        return self.add(Draft(RoomWish(role=role), room.quote, [who], loose=True))

    def merge(self, guest: Draft, host: Draft, quote: str) -> Draft:
        """Make one room of two drafts. It has as many rooms as the host had."""
        if guest is host:
            return host
        wish = guest.wish
        if host.loose and wish.count > host.wish.count:
            host.wish = replace(host.wish, count=wish.count)
        elif wish.role and wish.count > host.wish.count:
            rest = replace(wish, count=wish.count - host.wish.count)
            self.add(Draft(rest, guest.quote))
            self.ledger.cannot(guest.quote, "each has a room of its own.")
        unsaid = vars(RoomWish(wish.count))
        traits = {name: value for name, value in vars(wish).items() if value != unsaid[name]}
        if host.wish.kind and traits.get("kind"):
            del traits["kind"]
        if "role" in traits:
            self.change(host, quote, role=traits.pop("role"))
        if host.wish.role not in ("key", "boss") or (host.wish.key and not wish.key):
            traits.pop("key", None)
        self.change(host, quote, **traits)
        host.held += guest.held
        # Statues in the middle or the corners of a chapel say nothing of where the chapel is.
        is_furnished = not host.loose and "hub" not in guest.marks
        host.marks |= guest.marks - (_WITHIN_A_ROOM if is_furnished else set())
        host.doors = max(host.doors, guest.doors)
        host.words |= guest.words
        host.loose &= guest.loose
        guest.merged = host
        return host
