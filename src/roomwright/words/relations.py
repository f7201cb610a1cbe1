"""How each room or thing bears on the one before: "in", "with", "behind", "guarded by"."""

from dataclasses import dataclass, field, replace
from typing import Any

from roomwright.words.drafts import Draft, Drafts, Held, Way
from roomwright.words.ledger import Ledger
from roomwright.words.phrases import Phrase
from roomwright.words.terms import APART, LISTING, PLACING, ROOMS, Link, Part

_BEYOND = (Link.BEHIND, Link.UNDER, Link.OFF)
_FRONTED = (*_BEYOND, Link.NEXT, Link.BEFORE, Link.IN, Link.GUARDING, Link.FROM)
_BY_THE_FEATURE = (Link.NEXT, Link.OFF, Link.UNDER, Link.IN)
_HIDING = ("bookcase", "bookshelf", "tapestry", "painting", "portrait", "mirror", "wardrobe")
_LOOKED_BACK = 30
_RETURNING = ((Link.BEHIND, Link.THEN), (Link.TO, Link.IN))
"""Links of which the second goes back to the start of the clause: "a lab after the entrance, then
a hall", "the key to the vault in the library"."""


def is_housed(after: Phrase | None) -> bool:
    """Whether the next phrase gives a room to what is being read: "a ghost in the chapel"."""
    if not after or after.link is not Link.IN or after.parted:
        return False
    return after.head in ROOMS or (after.head is Part.PRONOUN and after.plural)


def _is_its(phrase: Phrase, owner: Draft, draft: Draft) -> bool:
    """Whether a prize is that of the creature before it: "a wight and its hoard"."""
    its = phrase.terms[0].words in (("its",), ("his",), ("her",))
    prize = draft.wish.role == "treasure" or [held.type for held in draft.held] == ["item"]
    return its and prize and draft.loose and owner.loose and not owner.is_crowd


def _is_alive(draft: Draft) -> bool:
    return any(held.type == "monster" for held in draft.held)


def _is_somebody(held: Held) -> bool:
    return held.count == 1 and (held.type == "monster" or held.is_a_person)


def _is_any_room(draft: Draft) -> bool:
    """Whether it is only "the last room" or "the largest room", which may be of any kind."""
    wish = draft.wish
    return wish.count == 1 and not (
        wish.kind or wish.mine or wish.role or wish.shape or draft.marks
    )


def _has_an_article(draft: Draft) -> bool:
    return draft.quote.lower().startswith(('"a ', '"an ', '"the ', '"one ', '"1 '))


def _is_one(draft: Draft) -> bool:
    return [(held.type, held.count) for held in draft.held] in ([("monster", 1)], [("item", 1)])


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


def _is_of_the_floor(phrase: Phrase, previous: Draft, draft: Draft, after: Phrase | None) -> bool:
    """Whether a phrase goes on about the floor, though its link seems to tie it to the last."""
    if phrase.link in (Link.WITH, Link.NONE) and draft.loose and is_housed(after):
        # "A merchant held by rats in a cell" is in the cell too.
        return not (previous.loose and phrase.led_by[-1:] in (["held by"], ["captured by"]))
    if phrase.link is Link.WITH and after and after.link is Link.BEFORE:
        return after.head is Part.PRONOUN  # "an arena with a shop before it"
    if phrase.link is Link.GUARDED:
        return phrase.parted and any(held.owner for held in previous.held)
    if phrase.link is not Link.WITH or "pair" in draft.marks:
        return False
    if phrase.parted and any(words.endswith(" by") for words in phrase.led_by):
        return True  # "a ship with a hold, crewed by ghouls"
    # "Led by a warlord, with barracks" and "the tomb of a king with a chapel".
    general = not draft.loose or _are_dwellers(draft)
    return (phrase.parted and (general or previous.loose)) or (general and previous.is_the_owner)


def _are_dwellers(draft: Draft) -> bool:
    return [(held.type, held.count) for held in draft.held] == [("monster", None)]


@dataclass
class Scene:
    """What has been spoken of, as far as later words may refer to it."""

    drafts: Drafts
    label: bool = False
    """Whether the words are about one room of a plan."""
    in_a_place: bool = False
    """Whether some phrase names the floor as a place."""
    topic: Part | None = None
    """FLOOR, PARTY or ROOM (all of them), while the phrases go on about one of those."""
    subject: Draft | None = None
    """The rooms or things that the phrase just read spoke of."""
    head: Draft | None = None
    """The first of its clause: the key, in "the key to the vault is in the hall"."""
    listed: list[Draft] = field(default_factory=list)
    """The rooms of the list just read, for "both" or "all" to mean."""
    several: list[Draft] = field(default_factory=list)
    """Those of them that the next adjectives are said of."""
    with_doors: Draft | None = None
    """The room whose doors are being listed."""
    rest: Draft | None = None
    """What is left of some rooms after "one of them", for "the other" to mean."""
    inside: bool = False
    """Whether that phrase named something within the subject: "a hall with a statue"."""
    level: int | None = None
    """The floor that this part of the description is about."""
    awaited: dict[str, Any] = field(default_factory=dict)
    """Traits for the next room named: "at the end, a ...", "a locked door to ..."."""
    door: dict[str, Any] = field(default_factory=dict)
    """Traits for the room after that: "a secret passage from ... to ..."."""
    door_words: str = ""
    """The words that asked for that door."""
    way: Way | None = None
    """The second way whose ends are being named: "a shortcut from ... to ..."."""
    history: list[Draft] = field(default_factory=list)
    _ends_a_list: bool = False
    _list_is_had: bool = False
    """Whether the list is of what a room has: "a hall with a kitchen and a pantry"."""
    _list_is_bare: bool = False
    """Whether its last room has an article that the others lack, and so stands apart."""
    _is_a_pair: bool = False
    """Whether the last two rooms share an article: "a kitchen and larder"."""
    _last_link: Link = Link.STOP
    _is_a_landmark: bool = False
    _way_link: Link = Link.STOP
    _listed_apart: bool = False
    _company: Draft | None = None
    _fronted: tuple[Link, Draft] | None = None
    _listing: tuple[Link, Draft] | None = None

    @property
    def ledger(self) -> Ledger:
        """Where wishes about the whole floor go."""
        return self.drafts.ledger

    @property
    def current(self) -> Draft | None:
        """The subject, or the draft that it has become part of."""
        return self.subject and self.subject.now

    @property
    def host(self) -> Draft | None:
        """The subject if it is somewhere in particular, as "goblins" are not."""
        return self.current if self.current and not self.current.is_crowd else None

    @property
    def _fellows(self) -> list[Draft]:
        """The rooms of the list that a link after its last one is said of."""
        pair = self.listed[-2:]
        shares_an_article = self._is_a_pair and any(map(_has_an_article, pair[:1]))
        return pair if shares_an_article and not self._list_is_had else self.listed

    def recall(self, word: str) -> Draft | None:
        """The latest draft that goes by a word."""
        recent = (draft.now for draft in reversed(self.history[-_LOOKED_BACK:]))
        return next((d for d in recent if word in d.words or word == d.wish.role), None)

    def somebody(self, is_done_to: bool) -> Draft | None:
        """Who "he" or "her" means. Things are done to a captive sooner than to a monster."""
        recent = (draft.now for draft in reversed(self.history[-_LOOKED_BACK:]))
        named = [draft for draft in recent if any(map(_is_somebody, draft.held))]
        people = [d for d in named if is_done_to and any(held.is_a_person for held in d.held)]
        return next(iter(people or named), None)

    def pronoun(self, plural: bool, besides: Draft | None = None) -> Draft | None:
        """What "it" or "they" stands for."""
        recent = [draft.now for draft in reversed(self.history[-_LOOKED_BACK:])]
        recent = [draft for draft in recent if draft is not besides and not draft.is_crowd]
        # In "a central hall with a kitchen and a pantry off it", "it" is neither of the two.
        fellows = [draft.now for draft in self._fellows] if besides and self._ends_a_list else []
        if hub := next((draft for draft in fellows[:-1] if "hub" in draft.marks), None):
            return hub
        outer = next((draft for draft in recent if draft not in fellows), None)
        # Nor is it the cells of "a hall with cells and pens round it".
        is_not_one = (
            fellows[2:] or self._is_a_pair or (fellows and not plural and fellows[0].wish.count > 1)
        )
        is_not_one = is_not_one or (fellows and self._list_is_had)
        if fellows and outer and ("hub" in outer.marks or (is_not_one and not outer.loose)):
            return outer
        many = [draft for draft in recent[:2] if draft.wish.count > 1] if plural else []
        return next(iter(many or recent), None)

    def single_out(self, many: Draft, count: int, quote: str) -> Draft:
        """Make some of a draft's rooms the subject."""
        self.leave()
        self.subject = self.head = some = self.drafts.split(many, count, quote)
        self.rest = many if some is not many else None
        return some

    def start_sentence(self) -> None:
        """Forget what only the same sentence could have gone on with."""
        self.leave()
        self.topic = self._fronted = self.with_doors = self.way = None
        self.awaited = {}

    def leave(self) -> None:
        """Turn to the floor as a whole."""
        self.subject = self.head = self._listing = None
        self.inside, self.several = False, []

    def come_through(self, link: Link) -> None:
        """Make the subject the room that a door opens from, by the link before the door."""
        if link is Link.WITH:
            self.with_doors = self.host
        elif link is Link.AND and self.with_doors:
            self.subject = self.with_doors
        elif link in APART:
            self.leave()

    def enter(self, draft: Draft, phrase: Phrase, after: Phrase | None) -> None:
        """Relate what a phrase names to what came before, and make it the subject."""
        quote, previous = self.ledger.quote(phrase.terms), self.current
        if self.head and (self._last_link, phrase.link) in _RETURNING:
            returns = phrase.link is Link.THEN or self.head.now.wish.role == "key"
            previous = self.head.now if returns else previous
        if phrase.parted and phrase.link is Link.GUARDED and self._last_link in PLACING:
            previous = self.head and self.head.now  # "a vault behind the hall, guarded by orcs"
        if phrase.link is Link.WITH and self._last_link in PLACING and self._is_a_landmark:
            previous = self.head and self.head.now  # "a vault by the exit with a statue"
        self._is_a_landmark = draft.loose and draft.wish.role in ("entrance", "exit")
        self._last_link = phrase.link
        listing, self._listing = self._listing, None
        partners = self._partners(phrase, previous)
        company = self._company if phrase.link is Link.IN and not draft.loose else None
        self._note_company(previous, phrase.link, draft)
        self._give_awaited(draft, phrase.link, quote)
        link = self._link_meant(phrase, previous, draft)
        self.history.append(draft)
        if draft.is_crowd and link is Link.COMMA:
            self.listed = []
        elif not draft.loose:
            if link not in LISTING:
                self._list_is_had = link is Link.WITH and bool(previous) and not phrase.parted
            self.listed = (
                [*self.listed[-_LOOKED_BACK:], draft] if link in LISTING and previous else [draft]
            )
        if draft.wish.count > 1:
            self.rest = None
        if link in APART or not previous:
            self.head = draft
        self.subject, self.inside = draft, False
        says = after and after.link in (Link.IS, Link.NONE) and after.nouns
        if link is Link.BETWEEN and not previous:
            self._listing = Link.BETWEEN, draft
        elif link in _FRONTED and not draft.is_crowd and (not previous or (phrase.parted and says)):
            self._fronted = link, draft
        elif (fronted := self._take_fronted()) and link not in (Link.BEFORE, Link.THEN, Link.TO):
            placing = Link.BEHIND if fronted[0] is Link.FROM else fronted[0]
            self._relate(draft, placing, fronted[1].now, quote)
            self.subject = draft
        elif link in LISTING and listing and self._goes_on(listing, draft, phrase, after):
            self._relate(listing[1].now, listing[0], draft, quote)
        elif link is Link.AND and previous and _is_its(phrase, previous, draft):
            self._guard(previous, draft, quote)
        elif link in (Link.ENDING, Link.STARTING):
            self._bookend(previous, link, draft, quote)
        elif previous and previous is not draft and link not in APART:
            if not _is_of_the_floor(phrase, previous, draft, after):
                self._relate(previous, link, draft, quote)
            if company and not phrase.parted and not company.now.wish.at_end:
                self._house(company.now, draft.now, quote)
            for partner in partners:
                if partner.now is not draft and partner.now.wish.role != "entrance":
                    self.drafts.join(draft, partner, quote)
        self.subject = self.subject.now

    def _take_fronted(self) -> tuple[Link, Draft] | None:
        """The "behind the hall" of "behind the hall is a vault", once."""
        fronted, self._fronted = self._fronted, None
        return fronted

    def _partners(self, phrase: Phrase, previous: Draft | None) -> list[Draft]:
        """Those that share the subject's link: in "a kitchen and a pantry off the hall" both do."""
        link = phrase.link
        shares = link is Link.OFF or (self._is_a_pair and link in (*_BEYOND, Link.NEXT))
        shares &= not self._list_is_bare or phrase.head is Part.PRONOUN
        partners = self._fellows[:-1] if self._ends_a_list and shares else []
        is_bare = bool(previous and previous.wish.count == 1 and not _has_an_article(previous))
        self._list_is_bare = is_bare and phrase.has(Part.ARTICLE) and len(self.listed) > 1
        self._ends_a_list = link is Link.AND and previous is not None
        self._is_a_pair = self._ends_a_list and not phrase.determiners and not phrase.plural
        return partners

    def _link_meant(self, phrase: Phrase, previous: Draft | None, draft: Draft) -> Link:
        link = phrase.link
        if phrase.led_by == ["for"] and previous and "branch" in previous.marks:
            return Link.COLON  # "wings for a lab and a ward"
        if phrase.led_by == ["as"] and draft.is_crowd and previous and previous.is_crowd:
            self.ledger.cannot(previous.quote, "creatures come in even shares. Count each sort.")
            return Link.AND
        is_one = draft.wish.count == 1 and not draft.is_crowd
        if not previous and is_one and "leading to" in phrase.led_by:
            return Link.ENDING  # "a cave full of traps leading to a dragon"
        if link is Link.TO and self.head and "door" in self.head.now.marks and not draft.loose:
            # "A secret door in the library, leading to a vault": the vault is what it hides.
            self.head.now.marks.remove("door")
            self.drafts.merge(self.head.now, draft, draft.quote)
        if self.way and self._is_an_end(self.way, link):
            self.ledger.hear(link)
            self.way.ends.append(draft)
            self._way_link = link
            return Link.COMMA
        self.way = None if link in APART else self.way
        return link

    def _is_an_end(self, way: Way, link: Link) -> bool:
        if not way.ends:
            return link not in APART
        paired = (self._way_link, link) in ((Link.BETWEEN, Link.AND), (Link.TO, Link.FROM))
        return len(way.ends) == 1 and (paired or link is Link.TO)

    def _note_company(self, previous: Draft | None, link: Link, draft: Draft) -> None:
        """Remember the priest of "a priest and two acolytes in the nave", who is there too."""
        first = previous if previous is self.head and self._listed_apart else None
        homeless = first and first.loose and first.held and not first.is_crowd
        together = link is Link.AND and homeless and draft.loose and draft.held
        self._company = first if together else None
        self._listed_apart = link in (Link.STOP, Link.COMMA, Link.COLON)

    def _give_awaited(self, draft: Draft, link: Link, quote: str) -> None:
        traits, self.awaited = self.awaited, {}
        if link in (Link.TO, Link.AND):
            traits, self.door = traits | self.door, {}
        if self.level:
            traits.setdefault("floor", self.level)
        self.give(draft, quote, traits)

    def give(self, draft: Draft, quote: str, traits: dict[str, Any]) -> None:
        """Give a draft some fields of its wish, its mark as a `hub`, or a number of `locks`."""
        traits = dict(traits)
        if traits.pop("hub", False):
            draft.marks |= {"hub", "central"}
        if count := traits.pop("locks", 0):
            self.drafts.lock(draft, count, quote)
        self.drafts.change(draft, quote, **traits)

    def _goes_on(
        self, listing: tuple[Link, Draft], draft: Draft, phrase: Phrase, after: Phrase | None
    ) -> bool:
        """Whether a phrase is one more in a list: "a hall with a throne and two guards"."""
        placed = after and after.link in (*PLACING, Link.GUARDING, Link.GUARDED)
        if placed or is_housed(after) or draft.wish.at_end or phrase.trailing:
            return False
        if listing[0] is Link.BETWEEN:
            self._relate(listing[1].now, Link.TO, draft, draft.quote)
            return False
        if listing[0] in (Link.TO, Link.COLON):
            return not draft.loose
        props = all(held.type == "prop" for held in draft.held)
        hoard = draft.wish.role == "treasure" and phrase.has(Part.DEFINITE)
        return draft.loose and (not draft.wish.role or hoard) and (phrase.link is Link.AND or props)

    def _bookend(self, previous: Draft | None, link: Link, draft: Draft, quote: str) -> None:
        if link is Link.ENDING and previous and "branch" in previous.marks:
            self.subject = self.drafts.merge(draft, previous, quote)
        elif link is Link.ENDING and previous and previous.wish.size and not draft.loose:
            self.drafts.join(previous, draft, quote)
        elif link is Link.ENDING:
            self.drafts.change(draft, quote, at_end=True)
        else:
            self.drafts.change(self.drafts.split(draft, 1, quote), quote, role="entrance")

    def _relate(self, first: Draft, link: Link, second: Draft, quote: str) -> None:
        drafts = self.drafts
        thing = first.loose and not first.wish.role
        furniture = thing and {held.type for held in first.held} == {"prop"}
        if second.marks & {"seat", "chief", "strong"} and link in (Link.IN, Link.GUARDING):
            self.ledger.hear(link)  # A boss or a prize would go there unasked, but it was asked.
        a_key = first.wish.role == "key" or "key" in first.marks
        if a_key and link is Link.TO and second.loose and not second.wish.role and _is_one(second):
            self._house(first, second, quote)  # "give the key to an ogre"
        elif a_key and (link is Link.TO or (link is Link.WITH and _can_be_locked(first, second))):
            self.unlock(first, second, quote)
        elif link is Link.BEHIND and second.loose and second.wish.role == "key" and not second.held:
            self.unlock(second, first, quote)  # "locked behind three keycards"
        elif (
            link is Link.COLON
            and first.wish.count > 1
            and second.wish.kind
            and not (first.loose or first.wish.kind)
        ):
            # "Four wings: a lab, a vat, a ward and a garden."
            self._listing = link, first
            self._house(second, drafts.split(first, second.wish.count, quote), quote)
        elif (
            link is Link.COLON
            and "branch" in first.marks
            and second.wish.kind
            and not first.wish.kind
        ):
            self._house(second, first, quote)
        elif link is Link.FAR:
            drafts.apart.append((first, second))
        elif link in _BY_THE_FEATURE and (shore := _shore(first, second)):
            self._house(shore, second if shore is first else first, quote)
        elif (
            link is Link.IN
            or (link is Link.OF and not second.loose)
            or (link is Link.FROM and thing and not second.is_crowd)
            or (
                link is Link.TO
                and thing
                and _is_alive(first)
                and not second.loose
                and _is_one(first)
            )
            or (link is Link.NEXT and thing and not (second.wish.kind and _is_alive(first)))
            or (link in _BEYOND and furniture and (second.loose or link is Link.UNDER))
        ):
            self._within(first, second, quote)
        elif link in (Link.WITH, Link.OF) or (link is Link.NONE and second.loose and second.held):
            self._holding(first, second, quote)
            self._listing = None if link is Link.OF else self._listing
        elif link is Link.NONE and not first.loose and _is_any_room(second) and second.wish.scale:
            self._house(second, first, quote)  # "make the library the biggest room"
        elif link in (Link.IS, Link.COLON):
            if first.loose and second.loose and _is_the_same(first, second):
                # "The leader is an orc" makes one orc leader.
                who, what = first.held.pop(), second.held[0]
                what.name, what.leader = f"{what.name} {who.name}", who.leader or what.leader
            if link is Link.COLON and thing and not second.loose:
                pass  # The list after "a dragon's gift: ..." is not where the dragon is.
            elif first.loose and not first.is_crowd:
                self._house(first, second, quote)
            elif _are_dwellers(first) and _are_dwellers(second) and link is Link.IS:
                # "The monks have turned into ghouls" leaves no plain monks.
                second.held[0].name = f"{second.held[0].name} {first.held[0].name}"
                first.dropped = not second.held[0].like
            elif not (first.wish.kind and second.wish.kind) and not first.is_crowd:
                if second.wish.count > first.wish.count:
                    first.wish = replace(first.wish, count=second.wish.count)
                self._house(second, first, quote)
        elif link in (Link.GUARDING, Link.GUARDED):
            self._guard(*((first, second) if link is Link.GUARDING else (second, first)), quote)
        elif link is Link.LED and not first.loose:
            self._house(second, first, quote)
        elif link in (*_BEYOND, Link.NEXT, Link.BETWEEN):
            self.ledger.hear(link)
            if link is Link.BEHIND and any(held.name in _HIDING for held in second.held):
                drafts.change(first, quote, hidden=True)
            if link is Link.BETWEEN and second.wish.count == 2 and first.wish.count == 1:
                drafts.join(first, drafts.split(second, 1, quote), quote)
            drafts.join(second, first, quote, either=link is Link.NEXT)
            self._listing = (link, first) if link is Link.BETWEEN else None
        elif link in (Link.BEFORE, Link.TO, Link.THEN) and not (
            first.is_crowd and link is not Link.BEFORE and not furniture
        ):
            self.ledger.hear(link)
            if link is Link.BEFORE and first.wish.count > second.wish.count == 1:
                first.marks.add("in a row")
            # "Three bedrooms that open onto a hall" are all off it.
            share_it = link is Link.TO and first.wish.count > second.wish.count == 1
            share_it &= not (second.wish.role or first.is_crowd)
            drafts.join(*((second, first) if share_it else (first, second)), quote)
            self._listing = (link, first) if link is Link.TO else None

    def unlock(self, key: Draft, room: Draft, quote: str) -> None:
        """Have a key, or several, open a room."""
        self.drafts.lock(room, key.wish.count if room.wish.count == 1 else 1, quote)
        self.drafts.keys.append((key, room))

    def _house(self, guest: Draft, host: Draft, quote: str, each: bool = False) -> None:
        if guest.wish.role and not each and not host.loose and guest.wish.count < host.wish.count:
            host = self.drafts.split(host, guest.wish.count, quote)
        self.subject = self.drafts.merge(guest, host, quote)

    def _within(self, first: Draft, second: Draft, quote: str) -> None:
        unnamed = not first.wish.kind and not first.wish.mine
        if first.loose and "each" in first.marks and second.wish.count == 1:
            second.wish = replace(second.wish, count=first.wish.count)  # "each in its own room"
            second.marks.add("each")
        if first.loose and "each" not in second.marks:
            _share_out(first, second)
        if "branch" in second.marks and (
            first.loose or second.wish.count == 1 or "each" in second.marks
        ):
            if second.wish.count == 1 and first.wish.role and first.wish.count > 1:
                second.wish = replace(second.wish, count=first.wish.count)  # "each in its own wing"
            first.wish = replace(first.wish, at_end=first.wish.at_end and second.wish.count == 1)
            self._house(first, second, quote, "each" in second.marks)
        elif (
            first.loose
            and not first.wish.role
            and _is_one(first)
            and second.wish.count > 1
            and "each" not in second.marks
        ):
            # "The commander is in the cells" makes no second commander.
            self._house(first, self.drafts.split(second, 1, quote), quote)
        elif first.loose or (unnamed and first.wish.role and not first.wish.hidden):
            self._house(first, second, quote, "each" in second.marks)
        elif first.wish.count == 1 and (second.loose or _is_any_room(second)):
            self._house(second, first, quote)
        else:
            self.drafts.join(second, first, quote)

    def _holding(self, first: Draft, second: Draft, quote: str) -> None:
        if second.held and [(held.type, held.name) for held in first.held] == [
            (second.held[0].type, None)
        ]:
            first.held = []  # "a fight with an ogre" is the ogre
            self._house(second, first, quote)
            return
        if first.loose and "each" in first.marks and not second.loose:
            self._within(first, second, quote)  # "three hags, each with her own room"
            return
        if first.is_crowd:
            return
        if second.wish.role == "exit" and second.wish.count > 1 and not first.loose:
            # The exits of a room are its doors.
            second.wish, second.loose = replace(second.wish, role=None), False
        if second.loose and not second.wish.hidden:
            self._house(second, first, quote, "each" in first.marks)
            self._listing, self.inside = (Link.WITH, self.subject or first), True
        elif first.loose and not second.loose and not second.wish.hidden:
            self._house(first, second, quote)
        else:
            self.drafts.join(first, second, quote)
            self._listing = (Link.TO, first) if "hub" in first.marks else None

    def _guard(self, guard: Draft, ward: Draft, quote: str) -> None:
        prize = ward.loose and ward.wish.role in (None, "treasure")
        if not guard.loose or guard.wish.role:
            if prize and (guard.held or not ward.wish.role):
                self._house(ward, guard, quote)
            else:
                self.drafts.join(guard, ward, quote)
            return
        for held in guard.held:
            # Whoever stands alone over the prize is the boss.
            held.leader |= prize and held.type == "monster" and held.count == 1 and bool(held.name)
        if "each" not in ward.marks:
            _share_out(guard, ward)
        self._house(guard, ward, quote)
        self._listing = Link.WITH, ward
