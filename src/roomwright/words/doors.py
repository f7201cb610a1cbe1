"""Doors and locks that belong to one room: "the vault door", "behind a secret door"."""

from roomwright.generate.wishes import RoomWish
from roomwright.words.describing import WHOLE_FLOOR, Traits
from roomwright.words.drafts import Draft
from roomwright.words.phrases import Phrase
from roomwright.words.rooms import read_rooms
from roomwright.words.scene import Scene
from roomwright.words.terms import (
    APART,
    HIDDEN,
    JOINED_BY,
    LOCKED,
    ONLY,
    ROOMS,
    THINGS,
    Link,
    Part,
)

_FEWEST_WINGS = 3
_MAGIC = ("magic", "magical")


def way_named(phrase: Phrase) -> str:
    """What a phrase is about once its adjectives are heard: a locked door is a lock."""
    name = str(phrase.value)
    puzzled = any(term.value == "puzzle room" for term in phrase.nouns)
    coloured = any(term.value == "colour" or term.name in _MAGIC for term in phrase.adjectives)
    is_the_last = phrase.says("end") or phrase.nouns[-1].name == "portcullis"
    is_the_last &= phrase.link is Link.BEHIND  # "behind the final door"
    if name == "door" and (puzzled or coloured or is_the_last):
        return "lock"
    if name in ("door", "passage", "route") and phrase.says(LOCKED):
        return "lock"
    if phrase.says(HIDDEN) and name in ("passage", "route", "loop"):
        return "secret passage"
    return "secret door" if phrase.says(HIDDEN) and name == "door" else name


def need_no_key(doors: Phrase, after: Phrase | None) -> bool:
    """Whether it is "all the doors open", or "none of the doors needs a key"."""
    if doors.denied:
        return bool(after and after.value == "key" and not after.parted and not after.denied)
    return doors.amount == ONLY and [term.name for term in doors.adjectives] == ["open"]


def is_its_door(scene: Scene, phrase: Phrase, name: str, after: Phrase | None) -> bool:
    """Read "its door is locked", "lock the door" or "the door to it", as said of the last room."""
    room, is_one = scene.last_room, phrase.value == "door" and not phrase.plural
    leads_to_it = after and after.link is Link.TO and after.head is Part.PRONOUN
    is_known = phrase.has(Part.DEFINITE) or (leads_to_it and name != "door" and phrase.opens)
    if not (room and is_one and is_known and phrase.link in APART):
        return False
    if after and leads_to_it:
        after.drop(*after.terms)
    elif after and not after.parted:
        if after.link is not Link.IS or after.nouns:
            return False
    elif name == "door":
        return False
    scene.leave()
    scene.subject = room
    if name != "door":
        trait = "locked" if name == "lock" else "hidden"
        scene.drafts.change(room, scene.ledger.quote(phrase.terms), **{trait: True})
    return True


def lock_its_room(scene: Scene, phrase: Phrase) -> bool:
    """Lock the room that a key or a door is called after: "the boss key", "the vault door"."""
    whose = [term for term in phrase.nouns[:-1] if term.part in (Part.ROLE, Part.KIND, Part.PLACE)]
    if not whose or whose[-1].value == "puzzle room":
        return False
    room = Phrase(Link.COMMA)
    room.take(whose[-1].taken_as(Part.DEFINITE))
    room.take(whose[-1] if whose[-1].part is Part.ROLE else whose[-1].taken_as(Part.KIND))
    if draft := read_rooms(scene, room, None):
        hidden = way_named(phrase) == "secret door"
        scene.drafts.change(draft, draft.quote, **{"hidden" if hidden else "locked": True})
        draft.marks |= {"theirs"} if draft.loose and draft not in scene.history else set()
        scene.history.append(draft)
        if phrase.value == "door":
            scene.subject, scene.head = draft, draft if phrase.link in APART else scene.head
    phrase.drop(whose[-1])
    return True


def has_doors(scene: Scene) -> bool:
    room = scene.current
    return room is not None and not room.loose and room.wish.count == 1


def count_its_doors(scene: Scene, count: int, quote: str) -> None:
    """Read "the hall has four doors": its way in, and three rooms off it."""
    room = scene.current
    assert room is not None
    wings = count - (room.wish.role != "entrance")
    if not wings:
        scene.drafts.change(room, quote, ends_a_wing=True)
    elif wings < _FEWEST_WINGS:
        scene.ledger.cannot(quote, "words give a room one door, or four or more.")
    else:
        room.marks.add("hub")
        scene.drafts.join(
            room, scene.drafts.add(Draft(RoomWish(wings), quote, marks={"branch"})), quote
        )


def opened_by(scene: Scene, key: Draft, phrase: Phrase, name: str) -> None:
    """Read "a key opens the door". A shortcut has a lever of its own."""
    scene.ledger.hear(phrase.link)
    key.dropped = name in ("loop", "back way") and key.loose and key.wish.has_switch


def hides_a_room(phrase: Phrase, after: Phrase | None) -> bool:
    """Whether a secret door is placed by something: "a secret door behind the throne"."""
    if not after or phrase.denied or phrase.link is Link.BEHIND or after.parted:
        return False
    placed = after.link in (Link.IN, Link.BEHIND, Link.UNDER, Link.OFF, Link.NEXT)
    return placed and after.head in (*ROOMS, Part.PROP) and after.amount != ONLY


def shut_room(scene: Scene, phrase: Phrase, name: str, after: Phrase | None) -> bool:
    """Put a locked or secret door on the room before or after it. False if it has no room."""
    ledger = scene.ledger
    quote, behind = ledger.quote(phrase.terms), phrase.link is Link.BEHIND
    count = phrase.number or 1
    trait: Traits = {"locks": count} if name == "lock" else {"hidden": True}
    colour = next((term.name for term in phrase.adjectives if term.value == "colour"), None)
    if colour and name == "lock" and count == 1 and not phrase.plural:
        trait["lock"] = colour
    previous = scene.host or (scene.current if behind else None)
    if (
        phrase.led_by[-3:] == ["and", ",", "behind"]
        and after
        and after.link is Link.COMMA
        and after.nouns
    ):
        previous = None  # "a hall and, behind a locked door, a vault"
    elif behind and phrase.parted:
        previous = scene.just_placed or previous  # "a crypt past the chapel, behind a locked door"
    if phrase.denied:
        if behind:
            ledger.cannot(quote, WHOLE_FLOOR)
        return behind
    is_between = after and after.link is Link.BETWEEN and after.head is Part.PRONOUN
    is_between = is_between and after and after.plural
    is_joining = phrase.follows(JOINED_BY) and scene.listed.rooms[1:]
    if (is_between or is_joining) and len(ends := scene.last_two_rooms()) == 2:
        if after and is_between:
            ledger.hear(after.link)
            after.drop(*after.terms)
        scene.give(ends[1], quote, trait)
        scene.drafts.joins = [j for j in scene.drafts.joins if {j[0].now, j[1].now} != {*ends}]
        scene.drafts.join(ends[0], ends[1], quote)
        return True
    link = after.link if after and after.head in (*ROOMS, Part.STUFF, *THINGS) else None
    counted_locks = name == "lock" and phrase.number and phrase.value == "door"
    is_its_own = counted_locks or not (phrase.plural or phrase.amount)
    is_its_guard = phrase.link is Link.GUARDED or (phrase.link is Link.AND and scene.is_guarded)
    onward = link in (Link.TO, Link.BEFORE, Link.IN, Link.GUARDING) and not (behind and previous)
    if (
        after
        and onward
        and after.head is not Part.PROP
        and after.value not in ("passage", "entrance")
    ):
        scene.awaited |= trait
        after.link = Link.TO
        scene.come_through(phrase.link)
    elif behind and previous and after and link is Link.FROM:
        scene.give(previous, quote, trait)
        after.link = Link.OFF  # "a nursery, reached by a secret door from the bedroom"
    elif link in (Link.FROM, Link.BETWEEN) or (
        link is Link.TO and after and after.value != "entrance"
    ):
        scene.door |= trait
        scene.door_words = quote
        scene.leave()
    elif previous and (behind or (is_its_own and (phrase.link is Link.WITH or is_its_guard))):
        scene.give(previous, quote, trait)
        if behind and name != "lock" and after and link is Link.IN and after.head in ROOMS:
            after.link = Link.OFF  # "gold behind a secret door in the study" is not in the study
    elif behind and link and after:
        scene.awaited |= trait
    else:
        return False
    if count > 1 and name != "lock":
        ledger.set("secret_doors", count, quote)
        ledger.cannot(quote, "a room has one such door of its own, so the others go elsewhere.")
    return True
