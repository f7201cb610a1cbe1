"""What a link makes of the rooms or things on its two sides: "in", "behind", "guarded by"."""

from dataclasses import dataclass, replace

from roomwright.generate.wishes import RoomWish
from roomwright.themes.nouns import plural
from roomwright.words.bosses import LAIRS
from roomwright.words.drafts import Draft, Drafts, Held
from roomwright.words.terms import BEYOND, LIFELESS, Link
from roomwright.words.web import MOST_JOINED

_BY_THE_FEATURE = (Link.NEXT, Link.OFF, Link.UNDER, Link.IN)
_HIDING = ("bookcase", "bookshelf", "tapestry", "painting", "portrait", "mirror", "wardrobe")


@dataclass
class Relation:
    """One link being read, and what it leaves for the next phrase to go on with."""

    drafts: Drafts
    quote: str
    subject: Draft | None = None
    """The room that the two have become, if they have."""
    listing: tuple[Link, Draft] | None = None
    """What more of a list would be related to, and how."""
    is_inside: bool = False
    """Whether the second is within the first: "a hall with a statue"."""

    def relate(self, first: Draft, link: Link, second: Draft) -> None:
        """Read `first`, `link`, `second`."""
        if second.marks & {"seat", "chief", "strong"} and link in (Link.IN, Link.GUARDING):
            self.drafts.ledger.hear(link)  # A boss or a prize would go there unasked.
        if self._opens(first, link, second):
            return
        if link is Link.FAR:
            self.drafts.apart.append((first, second))
        elif link in _BY_THE_FEATURE and (shore := _shore(first, second)):
            self._house(shore, second if shore is first else first)
        elif _puts_within(first, link, second, self.quote):
            self._within(first, second)
        elif link is Link.OF and "branch" in first.marks and second.wish.kind:
            # "three wings of cells"
            name = plural(second.wish.called or second.wish.kind.lower())
            second.wish = replace(second.wish, called=f"wing of {name}", scale="large")
            self._house(second, first)
        elif link is Link.WITH and not first.loose and _is_a_bare_hub(second):
            self._house(second, first)  # "a rotunda for a hub"
        elif link in (Link.WITH, Link.OF) or (link is Link.NONE and _is_a_filling(second)):
            if link is Link.OF and first.wish.kind and second.is_crowd and _is_furniture(second):
                things = plural(second.held[0].name or "thing")  # "a hall of mirrors"
                own = first.wish.called or first.wish.kind.lower()
                first.wish = replace(first.wish, called=f"{own} of {things}")
            self._holding(first, second)
            self.listing = None if link is Link.OF else self.listing
        elif link is Link.NONE and not first.loose and _says_what_it_is(second):
            self._house(second, first)
        elif link is Link.COLON and _names_one_of_them(first, second):
            self.listing = (link, first) if first.wish.count > 1 else None
            self._house(second, self.drafts.split(first, second.wish.count, self.quote))
        elif link in (Link.IS, Link.COLON):
            self._being(first, link, second)
        elif link in (Link.GUARDING, Link.GUARDED):
            self._guard(*((first, second) if link is Link.GUARDING else (second, first)))
        elif link is Link.LED and not first.loose:
            self._house(second, first)
        elif link in (*BEYOND, Link.NEXT, Link.BETWEEN):
            self._beyond(first, link, second)
        elif link is Link.BEFORE or (link in (Link.TO, Link.THEN) and _can_lead_on(first)):
            self._before(first, link, second)

    def _opens(self, first: Draft, link: Link, second: Draft) -> bool:
        """Read a link between a key and its door, or whoever has it. False if it is none."""
        is_a_key = first.wish.role == "key" or "key" in first.marks
        is_a_lock = link is Link.BEHIND or (
            link is Link.WITH and first.quote.lower()[:6] == '"lock '
        )
        if (
            is_a_key
            and link is Link.TO
            and _is_a_thing(second)
            and _is_one(second)
            and first.wish.count == 1
        ):
            self._house(first, second)  # "give the key to an ogre"
        elif is_a_key and (
            link is Link.TO or (link is Link.WITH and _can_be_locked(first, second))
        ):
            self.drafts.unlock(first, second, self.quote)
        elif (
            link is Link.BEFORE
            and first.loose
            and first.wish.role == "key"
            and not first.held
            and (second.loose or first.wish.count > 1)
        ):
            self.drafts.unlock(first, second, self.quote)  # "find two keys before the boss"
        elif (
            (is_a_lock or (link is Link.WITH and "strong" in first.marks and second.wish.count > 1))
            and second.loose
            and second.wish.role == "key"
            and not second.held
        ):
            self.drafts.unlock(second, first, self.quote)  # "locked behind three keycards"
        else:
            return False
        return True

    def _being(self, first: Draft, link: Link, second: Draft) -> None:
        if first.loose and second.loose and _is_the_same(first, second):
            # "The leader is an orc" makes one orc leader.
            who, what = first.held.pop(), second.held[0]
            what.name, what.leader = f"{what.name} {who.name}", who.leader or what.leader
        if link is Link.COLON and _is_a_thing(first) and (first.is_the_owner or not second.loose):
            return  # The list after "for a dragon: ..." is not where the dragon is.
        if link is Link.COLON and first.wish.role == "boss" and first.wish.count > 1:
            return  # "Two bosses: a lich and a troll" are one of each.
        if first.loose and not first.is_crowd:
            self._house(first, second)
        elif first.are_dwellers and second.are_dwellers and link is Link.IS:
            # "The monks have turned into ghouls" leaves no plain monks.
            second.held[0].name = f"{second.held[0].name} {first.held[0].name}"
            first.dropped = not second.held[0].like
        elif first.is_crowd and second.are_dwellers and first.held and first.held[0].is_a_person:
            first.dropped = link is Link.IS  # "the owners are doppelgangers"
        elif link is Link.IS and first.wish.kind and second.wish.kind and second.wish.safe:
            second.wish = replace(second.wish, called=None)
            self._house(second, first)
        elif not (first.wish.kind and second.wish.kind) and not first.is_crowd:
            if second.wish.count > first.wish.count:
                first.wish = replace(first.wish, count=second.wish.count)
            self._house(second, first)

    def _beyond(self, first: Draft, link: Link, second: Draft) -> None:
        drafts, quote = self.drafts, self.quote
        drafts.ledger.hear(link)
        if link is Link.BEHIND and any(held.name in _HIDING for held in second.held):
            # What "a secret bookcase" hides is the room behind it.
            second.wish = replace(second.wish, hidden=second.wish.hidden and not second.loose)
            drafts.change(first, quote, hidden=True)
        hosts = [near.now for near, far, *_ in drafts.joins[-1:] if far.now is first]
        if hosts and _is_furniture(second):
            self._house(second, hosts[0])  # "a chapel with a door behind the altar"
            return
        if link is Link.BETWEEN and second.wish.count == 2 and first.wish.count == 1:
            drafts.join(first, drafts.split(second, 1, quote), quote)
        drafts.join(second, first, quote, either=link is Link.NEXT)
        self.listing = (link, first) if link in (Link.BETWEEN, Link.NEXT) else None

    def _before(self, first: Draft, link: Link, second: Draft) -> None:
        self.drafts.ledger.hear(link)
        are_more = first.wish.count > second.wish.count == 1
        first.marks |= (
            {"in a row"}
            if are_more and link is not Link.TO and "branch" not in first.marks
            else set()
        )
        # "Three bedrooms that open onto a hall" are all off it.
        share_it = are_more and link is Link.TO and not (second.wish.role or first.is_crowd)
        self.drafts.join(*((second, first) if share_it else (first, second)), self.quote)
        self.listing = (link, first) if link is Link.TO else None

    def _house(self, guest: Draft, host: Draft, each: bool = False) -> None:
        if guest.wish.role and not each and not host.loose and guest.wish.count < host.wish.count:
            host = self.drafts.split(host, guest.wish.count, self.quote)
        self.subject = self.drafts.merge(guest, host, self.quote)

    def _within(self, first: Draft, second: Draft) -> None:
        unnamed = not first.wish.kind and not first.wish.mine
        self.drafts.ledger.hear(Link.IN)
        if first.loose and "each" in first.marks and second.wish.count == 1:
            second.wish = replace(second.wish, count=first.wish.count)  # "each in its own room"
            second.marks.add("each")
        if first.loose and "each" not in second.marks:
            _share_out(first, second)
        if "branch" in second.marks and (
            first.loose or second.wish.count == 1 or "each" in second.marks
        ):
            if second.wish.count == 1 and first.wish.count > 1 and not first.is_crowd:
                second.wish = replace(second.wish, count=first.wish.count)  # "each in its own wing"
            first.wish = replace(first.wish, at_end=first.wish.at_end and second.wish.count == 1)
            self._house(first, second, "each" in second.marks)
        elif (
            first.loose
            and not first.wish.role
            and _is_one(first)
            and second.wish.count > 1
            and "each" not in second.marks
        ):
            # "The commander is in the cells" makes no second commander.
            self._house(first, self.drafts.split(second, 1, self.quote))
        elif first.loose or (unnamed and first.wish.role and not first.wish.hidden):
            self._house(first, second, "each" in second.marks)
        elif first.wish.count == 1 and (second.loose or _is_any_room(second)):
            self._house(second, first)
        else:
            self.drafts.join(second, first, self.quote)
            if first is not second and any(_is_put_there(held) for held in first.held):
                # It may be whoever is there that is meant, and not their room.
                self.drafts.ledger.assume(f"{first.quote} is taken to lie off {second.quote}")

    def _holding(self, first: Draft, second: Draft) -> None:
        if second.held and [(held.type, held.name) for held in first.held] == [
            (second.held[0].type, None)
        ]:
            first.held = []  # "a fight with an ogre" is the ogre
            self._house(second, first)
            return
        if first.loose and first.wish.role == "boss" and second.is_alive:
            for held in second.held:
                held.is_a_minion = not held.leader  # "the boss has a pet wolf"
        if first.loose and "each" in first.marks and not second.loose:
            self._within(first, second)  # "three hags, each with her own room"
            return
        if first.is_crowd and not (
            _is_furniture(first) and any(h.is_a_person for h in second.held)
        ):
            return
        if second.wish.role == "exit" and second.wish.count > 1 and not first.loose:
            # The exits of a room are its doors.
            second.wish, second.loose = replace(second.wish, role=None), False
            first.marks.add("hub")
            second.marks.add("branch")
        if first.wish.role == "entrance" and "branch" in second.marks and second.wish.count > 1:
            first.loose = False
            first.marks.add("hub")
        if second.wish.pit and "central" in second.marks and not first.loose:
            # "A hall with a pit in the middle" is one room.
            second.wish, second.loose, second.marks = RoomWish(pit=second.wish.pit), True, set()
        if second.loose and not second.wish.hidden:
            if "vague" in first.marks and "each" not in first.marks:
                _share_out(second, first)
            self._house(second, first, "each" in first.marks)
            self.listing, self.is_inside = (Link.WITH, self.subject or first), True
        elif first.loose and not second.loose and not second.wish.hidden:
            self._house(first, second)
        elif (
            first.wish.is_large
            and second.words & LAIRS
            and second.quote[1:4] in ("its", "his", "her", "the")
        ):
            name = second.quote[1:-1].split()[-1]
            self.drafts.change(
                first,
                self.quote,
                called=None if name.upper() == (first.wish.kind or second.wish.kind) else name,
            )
            self._house(second, first)  # "a huge grotto with its nest"
            self.listing, self.is_inside = (Link.WITH, first), True
        else:
            if "each" in first.marks and 1 < first.wish.count * second.wish.count <= MOST_JOINED:
                # "three hubs, each with two side rooms"
                second.wish = replace(second.wish, count=first.wish.count * second.wish.count)
            self.drafts.join(first, second, self.quote)
            self.listing = (Link.TO, first) if first.marks & {"hub", "branch"} else None

    def _guard(self, guard: Draft, ward: Draft) -> None:
        """Put a guard with what it guards, or its room before that one."""
        prize = ward.loose and ward.wish.role in (None, "treasure")
        if prize or ward.marks & {"seat", "chief", "strong"}:
            self.drafts.ledger.hear(Link.GUARDED)
        if not guard.loose or guard.wish.role:
            if prize and (guard.held or not ward.wish.role):
                self._house(ward, guard)
            else:
                guard.marks |= {"in a row"} if guard.wish.count > ward.wish.count else set()
                self.drafts.join(guard, ward, self.quote)
            return
        for held in guard.held:
            # Whoever stands alone over the prize is the boss.
            held.leader |= prize and held.type == "monster" and held.count == 1 and bool(held.name)
        if "each" not in ward.marks:
            _share_out(guard, ward)
            ward = (
                self.drafts.split(ward, 1, self.quote)
                if _is_one(guard) and "vague" in ward.marks
                else ward
            )
        self._house(guard, ward)
        self.listing = Link.WITH, ward


def _is_put_there(held: Held) -> bool:
    return held.type != "prop" and not held.names_its_room


def _is_a_filling(draft: Draft) -> bool:
    return draft.loose and bool(draft.held or draft.wish.flooded)


def _is_a_thing(draft: Draft) -> bool:
    return draft.loose and not draft.wish.role


def _is_furniture(draft: Draft) -> bool:
    return _is_a_thing(draft) and {held.type for held in draft.held} == {"prop"}


def _can_lead_on(draft: Draft) -> bool:
    return not draft.is_crowd or _is_furniture(draft)


def _puts_within(first: Draft, link: Link, second: Draft, quote: str) -> bool:
    """Whether a link means "in", as most do of a thing: "a chest behind the altar"."""
    if link is Link.IN or (link is Link.OF and not (second.loose or "branch" in first.marks)):
        return True
    if not _is_a_thing(first):
        is_a_key = first.loose and first.wish.role == "key"
        return is_a_key and (
            (link is Link.FROM and not second.loose)
            or (link in (Link.FROM, Link.OFF) and second.is_alive)
        )
    if link is Link.TO:
        return first.is_alive and _is_one(first) and not second.loose
    if link is Link.NEXT:
        people = [held.name or "" for held in first.held if held.is_a_person]
        is_kept = any(not name.startswith(LIFELESS) for name in people)
        is_a_room = second.wish.role and quote.lower().endswith(' room"')
        return not (is_a_room or (second.wish.kind and (is_kept or first.is_alive)))
    if link in BEYOND:
        return _is_furniture(second) or (
            _is_furniture(first) and (second.loose or link is not Link.BEHIND)
        )
    return link is Link.FROM and not second.is_crowd


def _names_one_of_them(first: Draft, second: Draft) -> bool:
    """Whether they are the first two of "four wings: a lab, a vat, a ward and a garden"."""
    are_several = first.wish.count > 1 or "branch" in first.marks
    return are_several and bool(second.wish.kind) and not (first.loose or first.wish.kind)


def _is_any_room(draft: Draft) -> bool:
    """Whether it is only "the last room" or "the largest room", which may be of any kind."""
    wish = draft.wish
    is_shaped = wish.shape and not (wish.shape == "cave" and (wish.scale or wish.at_end))
    is_named = wish.kind or wish.mine or wish.role or draft.marks - {"last", "huge", "place"}
    return wish.count == 1 and not (is_named or is_shaped)


def _says_what_it_is(draft: Draft) -> bool:
    """Whether it ends "make the library the biggest room", or "make it a hub"."""
    return _is_a_bare_hub(draft) or (_is_any_room(draft) and bool(draft.wish.scale))


def _is_a_bare_hub(draft: Draft) -> bool:
    return draft.wish == RoomWish() and draft.marks == {"hub"}


def _is_one(draft: Draft) -> bool:
    ones = [
        held.count == 1 and (held.type in ("monster", "item") or held.is_a_person)
        for held in draft.held
    ]
    return ones == [True]


def _can_be_locked(key: Draft, room: Draft) -> bool:
    """Whether they are the two of "a key for the vault"."""
    return key.loose and bool(room.wish.role in ("boss", "exit", "treasure") or room.wish.kind)


def _shore(*drafts: Draft) -> Draft | None:
    """The one that is only a lake, a river or a chasm so far."""
    return next((d for d in drafts if d.loose and d.wish.is_at_the_feature and not d.held), None)


def _share_out(things: Draft, rooms: Draft) -> None:
    """Have "six guards in the cells" be six in all, and not six in each."""
    total = things.held[0].count if len(things.held) == 1 else None
    if not total and things.held and things.held[0].type == "item" and "vague" not in rooms.marks:
        total = rooms.wish.count
    if total and total > 1 and rooms.wish.count > 1:
        if "vague" in rooms.marks:
            even = (n for n in range(rooms.wish.count, 0, -1) if total % n == 0)
            rooms.wish = replace(rooms.wish, count=next(even))
        things.held[0].count = -(-total // rooms.wish.count)
        rooms.marks.add("each")


def _is_the_same(first: Draft, second: Draft) -> bool:
    """Whether one creature is named to say what another, or a person or a statue, is."""
    named = all(len(each.held) == 1 and each.held[0].name for each in (first, second))
    if not named or first.held[0].type not in ("monster", "prop"):
        return False
    return second.held[0].type == "monster" and first.held[0].count == second.held[0].count == 1
