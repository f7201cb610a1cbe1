"""Whether a phrase is said of the one before it, as its link suggests, or of something else."""

from roomwright.words.drafts import Draft, Held, Way
from roomwright.words.phrases import Phrase
from roomwright.words.terms import APART, HAS, ROOMS, Link, Part

_MOST_IN_A_ROOM = 8
HELD_BY = (["held by"], ["captured by"], ["carried by"], ["dropped by"])
_WOMEN = ("witch", "hag", "queen", "lady", "mother", "daughter", "sister", "wife", "girl", "medusa")
_MEN = ("king", "lord", "prince", "baron", "duke", "father", "son", "brother", "husband", "boy")


def is_housed(after: Phrase | None) -> bool:
    """Whether the next phrase gives a room to what is being read: "a ghost in the chapel"."""
    if not after or after.link is not Link.IN or after.parted:
        return False
    is_one_of_them = after.head is Part.PRONOUN and (after.plural or bool(after.adjectives))
    is_one_of_them |= not after.nouns and after.has(Part.DEFINITE) and after.says("end")
    return after.head in ROOMS or is_one_of_them


def is_followed_by_it(after: Phrase | None, link: Link) -> bool:
    """Whether the next phrase is "in it", "behind it" or the like."""
    return bool(after and after.link is link and [t.name for t in after.terms] == ["it"])


def is_of_the_floor(
    phrase: Phrase, previous: Draft, draft: Draft, after: Phrase | None, ends_a_list: bool
) -> bool:
    """Whether a phrase goes on about the floor, though its link seems to tie it to the last."""
    if phrase.trailing and after and after.head in (Part.PLACE, Part.FLOOR):
        return True  # "a hangar, on an alien-infested freighter"
    if phrase.link in (Link.WITH, Link.NONE) and draft.loose and is_housed(after):
        # "A merchant held by rats in a cell" is in the cell too.
        is_carried = phrase.led_by[-1:] in HAS and any(map(is_somebody, previous.held))
        is_carried &= all(held.type == "item" or _is_a_captive(held) for held in draft.held)
        is_carried &= bool(after and after.has(Part.DEFINITE))
        return not (previous.loose and (is_carried or phrase.led_by[-1:] in HELD_BY))
    if phrase.link is Link.WITH and after and after.terms[0].name in ("each", "every"):
        return after.link in (Link.OF, Link.IN)  # "three wings with a key at the end of each"
    if phrase.link is Link.WITH and after and after.link is Link.BEFORE:
        return after.head is Part.PRONOUN  # "an arena with a shop before it"
    if phrase.link is Link.WITH and after and _lies_beyond_it(previous, draft, after):
        return True
    if phrase.link is Link.WITH and after and after.led_by == ["off"] and draft.loose:
        return after.head is Part.PRONOUN  # "a kitchen with the cages off it"
    if phrase.link is Link.WITH and draft.wish.role == "key" and not previous.loose:
        return draft.wish.count > previous.wish.count and not previous.marks & {"each", "strong"}
    if phrase.link is Link.LED and phrase.parted:
        return True  # "an outpost with slave pens, led by a priestess"
    if phrase.link is Link.GUARDED:
        is_patrolled = "patrolled by" in phrase.led_by and "and" in phrase.led_by
        is_plain = ends_a_list and not (previous.wish.role or previous.marks) and draft.is_crowd
        return is_patrolled or (phrase.parted and (previous.is_the_owner or is_plain))
    if phrase.link is not Link.WITH or "pair" in draft.marks:
        return False
    if phrase.led_by[-1:] == ["where"] and not (previous.loose or "namesake" in previous.marks):
        return False  # "a crypt, where the ghouls live"
    if phrase.parted and phrase.follows((" by",)):
        return True  # "a ship with a hold, crewed by ghouls"
    # "Led by a warlord, with barracks" and "the tomb of a king with a chapel".
    is_an_army = any(h.type == "monster" and (h.count or 0) > _MOST_IN_A_ROOM for h in draft.held)
    general = not draft.loose or draft.are_dwellers or is_an_army
    return (phrase.parted and (general or previous.loose)) or (general and previous.is_the_owner)


def _lies_beyond_it(previous: Draft, draft: Draft, after: Phrase) -> bool:
    """Whether it is "a boss with a treasure room behind it", which are two rooms."""
    is_a_room = bool(draft.wish.role) or not draft.loose
    is_by_it = after.link in (Link.BEHIND, Link.NEXT) and after.head is Part.PRONOUN
    return is_a_room and is_by_it and (previous.loose or draft.loose)


def is_another_home(phrase: Phrase, room: Draft, after: Phrase | None) -> bool:
    is_bare = not phrase.has(Part.ARTICLE) and not phrase.number and "," not in phrase.led_by
    return is_bare and not room.loose and (after is None or after.link in APART or after.parted)


def is_relative(phrase: Phrase) -> bool:
    return "where" in phrase.led_by or "whose" in phrase.led_by


def is_its(phrase: Phrase, owner: Draft, draft: Draft) -> bool:
    """Whether a prize is that of the creature before it: "a wight and its hoard"."""
    its = phrase.terms[0].words in (("its",), ("his",), ("her",))
    prize = draft.wish.role == "treasure" or [held.type for held in draft.held] == ["item"]
    return its and prize and draft.loose and owner.loose and not owner.is_crowd


def is_hidden_by(way: Way, phrase: Phrase, room: Draft) -> bool:
    """Whether it is the only way into a new room: "a secret passage from the hall to a vault"."""
    is_new = phrase.has(Part.ARTICLE) and room.wish.role in (None, "treasure", "secret")
    return way.is_secret and len(way.ends) == 1 and is_new and not room.wish.at_end


def _is_a_captive(held: Held) -> bool:
    return held.is_a_person and held.count == 1


def is_somebody(held: Held) -> bool:
    return held.count == 1 and held.is_a_being


def may_be(pronoun: str, held: Held) -> bool:
    """Whether "he" or "she" can stand for it."""
    name = (held.name or "").rpartition(" ")[2]
    if pronoun in ("he", "hes", "him", "his"):
        return not (name in _WOMEN or name.endswith("ess"))
    return name not in _MEN or pronoun not in ("she", "shes", "her")
