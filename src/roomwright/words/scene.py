"""What has been spoken of, and which of it the next phrase bears on."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from roomwright.generate.wishes import RoomWish
from roomwright.words.attaching import (
    HELD_BY,
    is_another_home,
    is_followed_by_it,
    is_hidden_by,
    is_housed,
    is_its,
    is_of_the_floor,
    is_relative,
    is_somebody,
    may_be,
)
from roomwright.words.drafts import Draft, Drafts, Held, Way
from roomwright.words.ledger import Ledger
from roomwright.words.lists import LOOKED_BACK, RoomList
from roomwright.words.phrases import Phrase
from roomwright.words.relations import Relation
from roomwright.words.terms import APART, BEYOND, FACING, HAS, LISTING, PLACING, Link, Part

_FRONTED = (*BEYOND, Link.NEXT, Link.BEFORE, Link.IN, Link.GUARDING, Link.FROM)
_REACHING = re.compile(r"\b(?:reach|enter|get to|get into) the\b", re.IGNORECASE)
_PUTTING = (*BEYOND, Link.NEXT, Link.BEFORE, Link.FAR)
_GOING_ON = (Link.WITH, Link.BEHIND)
_IN_ORDER_TO = (["to reach"], ["to get to"], ["to get into"], ["to enter"])
_PAIRED = ((Link.BETWEEN, Link.AND), (Link.BETWEEN, Link.WITH), (Link.TO, Link.FROM))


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
    listed: RoomList = field(default_factory=RoomList)
    several: list[Draft] = field(default_factory=list)
    """Those of the list that the next adjectives are said of."""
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
    thing: Held | None = None
    """What the last phrase named, if that was no room."""
    row: list[Draft] = field(default_factory=list)
    """The rooms that have been counted along, from the entrance on."""
    told_of: Draft | None = None
    """The room that the last sentence was about, if it was about one."""
    history: list[Draft] = field(default_factory=list)
    _last_link: Link = Link.STOP
    _listed_first: bool = False
    """Whether the last phrase was the first of what a room has."""
    _was_led_to: bool = False
    _opener: Draft | None = None
    _way_link: Link = Link.STOP
    _listed_apart: bool = False
    _spread: list[Held] = field(default_factory=list)
    """The many things that the last phrase gave a room to."""
    _company: Draft | None = None
    _ends: list[Draft] = field(default_factory=list)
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
    def recent(self) -> list[Draft]:
        """What later words may still refer to, the latest first."""
        return [draft.now for draft in reversed(self.history[-LOOKED_BACK:])]

    @property
    def last_room(self) -> Draft | None:
        """What "there" means: the latest draft that is a room, and not a loose thing."""
        return next((draft for draft in self.recent if not draft.loose), None)

    @property
    def just_placed(self) -> Draft | None:
        """The vault, after "the vault is behind the chapel"."""
        head = self.head and self.head.now
        return head if head and self._last_link in _PUTTING and not head.loose else None

    @property
    def is_guarded(self) -> bool:
        """Whether the last phrase said what the subject is guarded by."""
        return self._last_link is Link.GUARDED

    @property
    def first_room(self) -> Draft | None:
        """The room that this sentence opened with, if it did."""
        return self._opener.now if self._opener and not self._opener.now.loose else None

    def is_anew(self, draft: Draft) -> bool:
        """Whether it is the first thing that its sentence names."""
        return draft is self._opener

    def recall(self, word: str) -> Draft | None:
        """The latest draft that goes by a word."""
        return next((d for d in self.recent if word in d.words or word == d.wish.role), None)

    def somebody(self, is_done_to: bool, pronoun: str = "") -> Draft | None:
        """Who "he" or "her" means. Things are done to a captive sooner than to a monster."""
        named = [draft for draft in self.recent if any(map(is_somebody, draft.held))]
        named = [d for d in named if any(may_be(pronoun, held) for held in d.held)] or named
        people = [d for d in named if is_done_to and any(held.is_a_person for held in d.held)]
        return next(iter(people or named), None)

    def somebody_to_place(self, pronoun: str) -> Draft | None:
        """Who "she waits in the garden" means: sooner somebody who was given no room."""
        named = [(held, d) for d in self.recent for held in d.held if is_somebody(held)]
        named = [(held, draft) for held, draft in named if may_be(pronoun, held)]
        found = min(named, key=lambda it: not (it[1].loose or it[0].owner), default=None)
        return found and self.drafts.lift(*found)

    def pronoun(self, plural: bool, besides: Draft | None = None) -> Draft | None:
        """What "it" or "they" stands for."""
        recent = [draft for draft in self.recent if draft is not besides and not draft.is_crowd]
        many = [draft for draft in recent[:2] if draft.wish.count > 1] if plural else []
        if besides and not many and (outer := self.listed.lies_round(recent, plural)):
            return outer
        return next(iter(many or recent), None)

    def single_out(self, many: Draft, count: int, quote: str) -> Draft:
        """Make some of a draft's rooms the subject."""
        self.leave()
        self.subject = self.head = some = self.drafts.split(many, count, quote)
        self.rest = many if some is not many else None
        return some

    def start_sentence(self) -> None:
        """Forget what only the same sentence could have gone on with."""
        if self._opener and self._last_link in _PUTTING and not self._opener.now.loose:
            # After "the vault is behind the chapel", "it" is the vault.
            self.history.append(self._opener)
        opener = self._opener and self._opener.now
        self.told_of = opener if opener and opener is self.last_room else None
        self._opener = None
        self.leave()
        self.topic = self._fronted = self.with_doors = self.way = None
        self.awaited, self._ends = {}, []

    def leave(self) -> None:
        """Turn to the floor as a whole."""
        self.subject = self.head = self._listing = None
        self.inside, self.several = False, []

    def go_on_listing(self, room: Draft) -> None:
        """Have an "and" add to what a room has."""
        self._listing = Link.WITH, room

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
        if phrase.led_by[-1:] in HELD_BY and self.head and self.head.now.wish.role == "key":
            phrase.link = Link.IN  # "The key to the vault is carried by the boss."
        is_door_named = any("door" in d.now.marks for d in self.history[-3:])
        if after and is_door_named and is_followed_by_it(after, Link.BEHIND) and not draft.loose:
            phrase.link = Link.TO  # "a secret door in the hall, with a vault behind it"
            self.ledger.hear(after.link)
            after.drop(*after.terms)
        quote, previous = self.ledger.quote(phrase.terms), self._said_of(phrase, after)
        previous = self._to_be_moved(previous, phrase, draft)
        is_by_it = phrase.link in (Link.OFF, Link.NEXT) and not (phrase.parted or phrase.opens)
        if is_by_it and not (previous or draft.loose):
            # "A cursed chapel off the graveyard" has a chapel, though it names the floor too.
            previous = next((d for d in self.history[-1:] if "namesake" in d.marks), None)
        is_a_landmark = draft.loose and draft.wish.role in ("entrance", "exit")
        self._was_led_to = self._last_link is Link.THEN
        self._listed_first, self._last_link = self._last_link is Link.WITH, phrase.link
        listing, self._listing = self._listing, None
        spread = self._spread
        is_spread = previous and previous.is_crowd and phrase.link is Link.IN and not draft.loose
        self._spread = [h for h in previous.held if not h.count] if previous and is_spread else []
        self._spread *= phrase.has(Part.DEFINITE)
        partners = self.listed.sharing(phrase)
        ends_a_list = (
            self.in_a_place and self.listed.is_closed and previous in self.listed.rooms[1:]
        )
        company = self._company if phrase.link is Link.IN and not draft.loose else None
        self._note_company(previous, phrase.link, draft)
        self._give_awaited(draft, phrase.link, quote)
        link = self._link_meant(phrase, previous, draft)
        if link is Link.OFF and phrase.is_ringed:
            self.ledger.manners["ring"] = True, quote
            draft.marks.add("central")
        if phrase.opens:
            self._opener = draft
        self.history.append(draft)
        self.listed.add(draft, phrase, link, previous)
        if draft.wish.count > 1:
            self.rest = None
        is_another = link is Link.NONE and previous and not (previous.loose or draft.loose)
        if link in APART or not previous or is_another or is_relative(phrase):
            self.head = draft
        self.subject, self.inside = draft, False
        says = after and after.link in (Link.IS, Link.NONE) and after.nouns
        is_inset = after and after.led_by == [","] and phrase.led_by[:2] == ["and", ","]
        if phrase.opens and phrase.led_by[-1:] in (["between"], ["in between"]):
            self._ends = [draft]
        elif link is Link.BETWEEN and not previous:
            self._listing = Link.NEXT, draft  # "join the hall and the chapel"
        elif self._ends:
            self._put_between(draft, link, quote)
        elif phrase.opens and (link is Link.GUARDED or phrase.led_by[-1:] in _IN_ORDER_TO):
            # "Guarded by wights, the tomb ...", "To reach the vault, you cross ...".
            self._fronted = link if link is Link.GUARDED else Link.BEFORE, draft
        elif (
            link in _FRONTED
            and not (draft.is_crowd or (link is Link.OFF and "ring" in self.ledger.manners))
            and (not previous or (phrase.parted and (says or is_inset)))
        ):
            self._fronted = link, draft
        elif (fronted := self._take_fronted()) and link not in (Link.BEFORE, Link.THEN, Link.TO):
            placing = Link.BEHIND if fronted[0] is Link.FROM else fronted[0]
            self._relate(draft, placing, fronted[1].now, quote)
            self.subject = draft
            self._listing = (Link.TO, fronted[1]) if placing in BEYOND else None
            if link is Link.AND and placing is Link.BEHIND:
                self._fronted = placing, draft  # "past the hall and the kitchen lies ..."
        elif link is Link.AND and spread and is_another_home(phrase, draft, after):
            draft.held += map(replace, spread)  # "rats in the cellar and the kitchen"
        elif link in LISTING and listing and self._goes_on(listing, draft, phrase, after):
            self._relate(listing[1].now, listing[0], draft, quote)
        elif link is Link.AND and previous and is_its(phrase, previous, draft):
            self._relate(previous, Link.GUARDING, draft, quote)
        elif link in (Link.ENDING, Link.STARTING):
            self._bookend(previous, link, draft, quote)
        elif previous and previous is not draft and link not in APART:
            if not is_of_the_floor(phrase, previous, draft, after, ends_a_list):
                self._relate(previous, link, draft, quote)
            if company and not phrase.parted and not company.now.wish.at_end:
                self._relate(company.now, Link.IN, draft.now, quote)
            for partner in (
                () if draft in partners and phrase.head is not Part.PRONOUN else partners
            ):
                if partner.now is not draft and partner.now.wish.role != "entrance":
                    self.drafts.join(draft, partner, quote)
        if is_a_landmark and link in PLACING and previous and after and after.link in _GOING_ON:
            self.subject = previous  # "a vault by the exit, with a statue"
        self.subject = self.subject.now

    def _to_be_moved(self, previous: Draft | None, phrase: Phrase, draft: Draft) -> Draft | None:
        """What goes "in the pool" is the thing just named, and not the room that it was given."""
        spoken, self.thing = self.thing, draft.held[0] if draft.loose and draft.held else None
        is_put = phrase.link is Link.IN and bool(draft.wish.kind) and not phrase.parted
        if is_put and spoken and previous and previous.wish.kind and previous is not draft:
            is_there = any(held is spoken for held in previous.held)
            return self.drafts.lift(spoken, previous) if is_there else previous
        return previous

    def last_two_rooms(self) -> list[Draft]:
        """Those that "between them" speaks of."""
        named = dict.fromkeys(d.now for d in self.history[-6:] if not d.now.is_crowd)
        if named and (pair := [*named][-1]).wish.count == 2 and not self.listed.rooms[1:]:
            return [pair, self.drafts.split(pair, 1, pair.quote)]
        return self.listed.rooms[-2:] if self.listed.rooms[1:] else list(named)[-2:]

    def _put_between(self, draft: Draft, link: Link, quote: str) -> None:
        """Read the rest of "between the hall and the vault is a guard room"."""
        if link is Link.AND and len(self._ends) == 1:
            self._ends.append(draft)
            return
        ends, self._ends = self._ends, []
        if ends[1:] and not draft.is_crowd:
            self.ledger.hear(Link.BETWEEN)
            self.drafts.join(ends[0].now, draft, quote)
            self.drafts.join(draft, ends[1].now, quote)

    def _take_fronted(self) -> tuple[Link, Draft] | None:
        """The "behind the hall" of "behind the hall is a vault", once."""
        fronted, self._fronted = self._fronted, None
        return fronted

    def _said_of(self, phrase: Phrase, after: Phrase | None) -> Draft | None:
        """The last thing named, or the first of the clause where a link goes back to that."""
        head, last, link = self.head and self.head.now, self._last_link, phrase.link
        if last is Link.BEHIND and phrase.led_by[-1:] == ["where"] and self.drafts.joins:
            beyond = self.drafts.joins[-1][1].now  # "a crypt behind the chapel, where ghouls wait"
            return self.current if beyond.loose else beyond
        returns = (
            (last, link) == (Link.BEHIND, Link.THEN)  # "a lab after the entrance, then a hall"
            # "the key to the vault in the library"
            or ((last, link) == (Link.TO, Link.IN) and head and head.wish.role == "key")
            # "three wings off the hall end in a key"
            or ((last, link) == (Link.OFF, Link.ENDING) and head and "branch" in head.marks)
            # "a vault behind the hall, guarded by orcs"
            or (last in PLACING and link is Link.GUARDED and phrase.parted)
            # "a map room after the archive and before the boss"
            or (last in PLACING and link in PLACING and phrase.led_by[:1] == ["and"])
            # "a study behind the library with a ghost in it"
            or (last in _PUTTING and link is Link.WITH and is_followed_by_it(after, Link.IN))
        )
        return head if returns and head else self.current

    def _relate(self, first: Draft, link: Link, second: Draft, quote: str) -> None:
        relation = Relation(self.drafts, quote)
        relation.relate(first, link, second)
        self.subject = relation.subject or self.subject
        self._listing, self.inside = relation.listing, relation.is_inside

    def _link_meant(self, phrase: Phrase, previous: Draft | None, draft: Draft) -> Link:
        link = phrase.link
        if phrase.led_by == ["for"] and previous and "branch" in previous.marks:
            return Link.COLON  # "wings for a lab and a ward"
        if phrase.led_by == ["as"] and draft.is_crowd and previous and previous.is_crowd:
            self.ledger.cannot(previous.quote, "creatures come in even shares. Count each sort.")
            return Link.AND
        is_a_key = previous and previous.wish.role == "key"
        if is_a_key and link is Link.BETWEEN and "both" in " ".join(phrase.led_by):
            self.ledger.cannot(draft.quote, "a key opens one door. Give the other its own.")
            return Link.TO
        is_won = link is Link.NONE and phrase.follows_a_verb and draft.wish.role == "key"
        if is_won and previous and previous.is_alive and not previous.is_crowd:
            return Link.WITH  # "Kill the ogre to get the key."
        if link is Link.TO and previous and previous.marks >= {"branch", "each"} and not is_a_key:
            return Link.ENDING  # "three wings, each leading to an ogre"
        is_at_work = link is Link.NONE and phrase.follows_a_verb
        is_at_work |= phrase.led_by[-1:] == ["into"] and phrase.has(Part.DEFINITE)
        if is_at_work and previous and previous.is_alive and not draft.loose:
            return Link.IN  # "a giant works the forge", "rats have got into the vault"
        is_a_room = bool(previous and not previous.loose and not draft.loose)
        if link is Link.NONE and is_a_room and phrase.terms[0].name == "lined with":
            return Link.WITH
        is_free = link is Link.FROM and is_a_room and not (self.way or self.door)
        if is_free and _REACHING.search(self.ledger.text):
            return Link.BEHIND  # "You reach the crypt from the chapel."
        if link is Link.FROM and previous and "branch" in previous.marks:
            return Link.OFF  # "three spokes from a lobby"
        roles = {previous.wish.role, draft.wish.role} if previous else set()
        if roles in ({"entrance", "exit"}, {"entrance", "boss"}) and phrase.led_by[-1:] in FACING:
            return Link.FAR
        if previous and phrase.led_by[-1:] in FACING and self._face(previous, draft):
            return Link.COMMA
        is_one = draft.wish.count == 1 and not draft.is_crowd
        if not previous and is_one and "leading to" in phrase.led_by:
            return Link.ENDING  # "a cave full of traps leading to a dragon"
        hidden = next((d.now for d in self.history[-3:] if "door" in d.now.marks), None)
        if link is Link.TO and hidden and not draft.loose and not phrase.opens:
            # "A secret door in the library, leading to a vault": the vault is what it hides.
            hidden.marks.remove("door")
            self.drafts.merge(hidden, draft, draft.quote)
        if link is Link.FROM and previous and previous.wish.hidden and not self.way:
            return Link.OFF  # "a secret passage to the vault from the chapel"
        if self.way and link is Link.TO and is_hidden_by(self.way, phrase, draft):
            self.drafts.ways.remove(self.way)
            self.drafts.change(draft, self.way.quote, hidden=True)
            self.drafts.join(self.way.ends[0].now, draft, self.way.quote)
            self.ledger.hear(link)
            link = Link.COMMA
        elif self.way and self._is_an_end(self.way, link):
            self.ledger.hear(link)
            self.way.ends.append(draft)
            self._way_link = link
            return Link.COMMA
        self.way = None if link in APART else self.way
        if link is Link.BEHIND and previous and previous.loose and previous.wish.role == "entrance":
            self.ledger.hear(link)
            return Link.COMMA  # In "back to the start after the boss" it is the way that is.
        return link

    def _face(self, one: Draft, other: Draft) -> bool:
        """Put two rooms that are "opposite" off the same one."""
        hosts = [near for near, far, *_ in self.drafts.joins if far.now in (one, other)]
        if any(each.loose or each.wish.role == "entrance" for each in (one, other)) or hosts[1:]:
            return False
        between = hosts[0] if hosts else self.drafts.add(Draft(RoomWish(), other.quote))
        for room in (one, other):
            self.drafts.join(between, room, other.quote)
        return True

    def _is_an_end(self, way: Way, link: Link) -> bool:
        if not way.ends:
            return link not in APART
        paired = (self._way_link, link) in _PAIRED
        return len(way.ends) == 1 and (paired or link is Link.TO)

    def _note_company(self, previous: Draft | None, link: Link, draft: Draft) -> None:
        """Remember the priest of "a priest and two acolytes in the nave", who is there too."""
        first = previous if previous is self.head and self._listed_apart else None
        is_led = draft.quote.lower().startswith('"their ')  # "five cultists and their priest"
        homeless = first and first.loose and first.held and (is_led or not first.is_crowd)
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
        placed = placed and not (after and after.parted and listing[0] is Link.WITH)
        is_a_subject = after and after.led_by in HAS and phrase.has(Part.DEFINITE)
        if placed or is_a_subject or is_housed(after) or draft.wish.at_end or phrase.trailing:
            return False
        if listing[0] is Link.BETWEEN:
            self._relate(listing[1].now, Link.BEFORE, draft, draft.quote)
            return False
        if phrase.led_by == [",", "and"] and self._listed_first and self.listed.rooms[1:]:
            return False  # "a hall, kennels with wolves, and a jarl" ends the outer list
        if listing[0] is Link.NEXT and listing[1].now is not self.history[-2].now:
            # "next to the hall and the pantry", but not "next to the hall, and a pantry"
            is_its_like = (
                phrase.has(Part.DEFINITE) and self.history[-2].quote[1:5].lower() == "the "
            )
            return is_its_like and is_another_home(phrase, draft, after)
        if listing[0] in (Link.TO, Link.COLON, Link.NEXT):
            return not (draft.loose or "branch" in draft.marks & listing[1].now.marks)
        props = all(held.type == "prop" for held in draft.held)
        hoard = draft.wish.role == "treasure" and phrase.has(Part.DEFINITE)
        return draft.loose and (not draft.wish.role or hoard) and (phrase.link is Link.AND or props)

    def _bookend(self, previous: Draft | None, link: Link, draft: Draft, quote: str) -> None:
        if link is Link.ENDING and previous and "branch" in previous.marks:
            self.subject = self.drafts.merge(draft, previous, quote)
            self.drafts.change(previous, quote, ends_a_wing=not previous.wish.role)
        elif link is Link.ENDING and previous and previous.wish.size and not draft.loose:
            self.drafts.join(previous, draft, quote)
        elif link is Link.ENDING:
            self.drafts.change(draft, quote, at_end=True)
            if previous and not previous.loose and self._was_led_to:
                self.drafts.join(previous, draft, quote)  # "..., then a hall, ending in a vault"
        else:
            self.drafts.change(self.drafts.split(draft, 1, quote), quote, role="entrance")
