"""Phrases about what a floor holds: "few monsters", "three loops", "behind a locked door"."""

from dataclasses import replace

from roomwright.words.english import ONLY
from roomwright.words.ledger import Draft, Ledger
from roomwright.words.phrases import Phrase
from roomwright.words.rooms import LOCKED, PLACING, SECRET, SOME, WHOLE_FLOOR, RoomReader
from roomwright.words.terms import Link, Part

_COUNTED = {"loop": "loops", "lock": "locks"}
# These come by chance, so whoever names one at all wants better odds than usual.
_CHANCY = ("water", "pit", "trap", "loop", "treasure")
_MOST_FACTOR = 3


def read_stuff(
    rooms: RoomReader, phrase: Phrase, name: str, previous: Draft | None, following: Phrase | None
) -> None:
    """Read a phrase whose noun is the amount `name`, between some rooms and the next phrase."""
    ledger = rooms.ledger
    treasure = name == "treasure"
    quote, name = ledger.quote(phrase.terms), _qualified(ledger, phrase, name)
    if name in ("lock", "secret") and _bar_room(rooms, phrase, name, previous, following):
        return
    within = previous if phrase.link is Link.WITH else None
    amount, number = phrase.amount, phrase.number
    placed = (previous and phrase.link in PLACING) or (following and _houses(following))
    if treasure and within and within.wish.role == "secret" and not phrase.denied:
        within.hoard, rooms.subject = True, within
    elif name == "secret" or (
        treasure and not amount and (number or placed or phrase.has(Part.DEFINITE))
    ):
        rooms.refuse_placing(phrase, previous, name)
        rooms.read(replace(phrase, adjectives=[]), None, {"role": name})
        if treasure and name == "secret" and rooms.subject:
            rooms.subject.hoard = True
    elif name == "water" and within and not phrase.denied:
        rooms.refine(within, None, quote, {"flooded": True})
    elif name in _COUNTED and (count := _count(phrase, name)) is not None:
        ledger.set(_COUNTED[name], count, quote)
    elif number and not phrase.denied and name != "passage":
        ledger.cannot(quote, 'such things are not counted. Say "few", "more" or "lots of".')
    else:
        usual = 1.5 if name in _CHANCY else 1
        set_amount(ledger, name, amount.factor if amount and amount != ONLY else usual, quote)
        local = within or phrase.link is Link.BEHIND or (previous and phrase.link in PLACING)
        if (local or _in_some_rooms(following)) and name not in (*_COUNTED, "passage"):
            ledger.cannot(quote, WHOLE_FLOOR)


def _houses(following: Phrase) -> bool:
    """Whether a phrase gives treasure a room: "in a vault", "guarded by a boss"."""
    role = following.nouns.get(Part.ROLE)
    guard = following.link is Link.WITH and role is not None and role.value == "boss"
    return guard or following.link in (Link.BEHIND, Link.IN)


def _in_some_rooms(following: Phrase | None) -> bool:
    """Whether a phrase narrows an amount: "in the hall", but not "in every room"."""
    if not following or following.opens or following.link not in PLACING:
        return False
    if following.theme or following.has(Part.FLOOR):
        return False
    if list(following.nouns) == [Part.ROOM] and not following.adjectives:
        return following.amount != ONLY and not (following.plural and following.number is None)
    stuff = following.nouns.get(Part.STUFF)
    named = any(map(following.has, (Part.KIND, Part.ROLE, Part.ROOM, Part.THEME)))
    return named or (stuff is not None and stuff.value in ("treasure", "door", "passage"))


def set_amount(ledger: Ledger, name: str, factor: float, quote: str) -> None:
    """Put a factor on the usual amount of something."""
    if name == "passage":
        ledger.cannot(quote, "corridors come from the layout. Try another --algorithm.")
        return
    for key in ("treasure", "item") if name == "treasure" else (name,):
        ledger.set("amounts", min(factor, _MOST_FACTOR), quote, key)


def _qualified(ledger: Ledger, phrase: Phrase, name: str) -> str:
    """The amount meant once the adjectives are heard: a locked door is a lock."""
    for term in phrase.adjectives:
        if name in ("door", "passage") and term.value == LOCKED:
            name = "lock"
        elif name in ("door", "passage", "treasure") and term.value == SECRET:
            name = "secret"
        elif name != "passage":
            ledger.ignore([term])
    return name


def _bar_room(
    rooms: RoomReader, phrase: Phrase, name: str, previous: Draft | None, following: Phrase | None
) -> bool:
    """Put a locked or secret door on the room before or after it. False if it has no room."""
    ledger = rooms.ledger
    quote, behind = ledger.quote(phrase.terms), phrase.link is Link.BEHIND
    trait = LOCKED if name == "lock" else SECRET
    if phrase.denied:
        if behind:
            ledger.cannot(quote, WHOLE_FLOOR)
        return behind
    if previous and (behind or (phrase.link is Link.WITH and not (phrase.plural or phrase.amount))):
        ledger.change(previous, quote, **dict([trait]))
        rooms.subject = previous
    elif (
        following
        and not following.opens
        and (behind or following.link is Link.BEFORE)
        and any(map(following.has, (Part.KIND, Part.ROLE, Part.ROOM)))
    ):
        following.adjectives.append(phrase.terms[-1]._replace(part=Part.TRAIT, value=trait))
    else:
        return False
    if name == "lock" and (phrase.number or 1) > 1:
        ledger.set("locks", phrase.number, quote)
        ledger.cannot(quote, "a room has one lock of its own, so the others go elsewhere.")
    return True


def _count(phrase: Phrase, name: str) -> int | None:
    """How many loops or locks a phrase asks for; None for "more" and its like."""
    amount = phrase.amount
    if phrase.denied or phrase.number is not None:
        return 0 if phrase.denied else phrase.number
    if amount and amount != ONLY:
        return amount.count_meant if amount.factor <= 1 else None
    if not phrase.plural:
        return 1
    # A floor has loops unasked, but a small one may have no lock.
    return SOME if name == "lock" else None
