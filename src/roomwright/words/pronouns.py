"""What "it", "there", "the other" and "the last one" stand for."""

import re
from dataclasses import replace
from itertools import pairwise

from roomwright.generate.wishes import RoomWish
from roomwright.words.attaching import is_housed
from roomwright.words.compass import SIDES
from roomwright.words.describing import EACH_ROOM, describe_room
from roomwright.words.drafts import Draft
from roomwright.words.lexicon import ENGLISH
from roomwright.words.lists import LOOKED_BACK
from roomwright.words.phrases import FALSE, Phrase
from roomwright.words.ranks import read_rank
from roomwright.words.scene import Scene
from roomwright.words.terms import (
    APART,
    FACING,
    HAS,
    HIDDEN,
    LOCKED,
    ONLY,
    PLACING,
    RANKS,
    Link,
    Part,
)
from roomwright.words.totals import in_every_room

OTHERS = ("other", "others", "rest")
_MAKE_IT = re.compile(r"\b(?:make|keep) it (?:\w+ ){0,2}$", re.IGNORECASE)
_SOMEBODY = ("he", "she", "hes", "shes")
_RANKS = (*RANKS[1:], "largest", "biggest")


def referent(scene: Scene, phrase: Phrase, after: Phrase | None) -> Draft | None:
    """The rooms that a phrase speaks of."""
    word = phrase.nouns[-1].words[0] if phrase.nouns else None
    is_a_side = phrase.link is Link.COMMA and any(term.value in SIDES for term in phrase.adjectives)
    is_a_side &= not (scene.current and "branch" in scene.current.marks)
    if (
        not word
        and (phrase.link is Link.BUT or phrase.says("optional") or is_a_side)
        and scene.head
    ):
        return scene.head.now  # "a vault by the entrance, but locked"
    if (
        not word
        and phrase.predicate
        and not phrase.number
        and scene.current
        and scene.current.is_crowd
    ):
        return scene.current  # "the miners are all infected"
    is_one_of_them = bool(phrase.number) and not phrase.adjectives and not phrase.bound
    if not word and ((phrase.opens and not is_one_of_them) or not is_counted(phrase)):
        return scene.current
    if scene.rest and (phrase.number or word in OTHERS):
        if word in OTHERS and after and after.link is Link.WITH and not after.number:
            scene.rest.now.marks.add("each")  # "The others have treasure."
        return scene.rest.now
    if word == "ones" and (crowd := last_crowd(scene)):
        return crowd  # "zombies, but weak ones"
    if word == "rest":
        return None
    if word in ("former", "latter") and scene.listed.rooms[1:]:
        return scene.listed.rooms[-2 if word == "former" else -1].now
    if word == "one" and (key := _key_of_that_colour(scene, phrase)):
        return key
    if word in _SOMEBODY and is_housed(after) and (who := scene.somebody_to_place(word)):
        return who
    if word in (*_SOMEBODY, "him", "her") and (who := scene.somebody(word not in _SOMEBODY, word)):
        return who
    if word == "each" and (crowd := last_crowd(scene)) and crowd.held[0].count:
        # In "four chests, each with a trap" each has a room.
        crowd.wish = replace(crowd.wish, count=crowd.held[0].count)
        crowd.held[0].count = 1
        crowd.marks.add("each")
        return crowd
    if word in ("it", "its") and phrase.link is Link.AND and scene.just_placed:
        return scene.just_placed
    many = phrase.plural or is_counted(phrase)
    meant = scene.current if scene.current and not many else scene.pronoun(many)
    is_peopled = after is not None and after.head is Part.CREATURE and after.plural
    is_the_floor = meant and (meant.is_the_owner or (is_peopled and "namesake" in meant.marks))
    if word == "one" and meant and meant.loose and phrase.described_by(Part.SIZE):
        return None  # "A minotaur's maze. It is a large one."
    if meant and phrase.opens and scene.in_a_place:
        # After "a hive with a farm and a nursery" it is the hive.
        is_the_floor = is_the_floor or (scene.listed.is_closed and meant in scene.listed.rooms[1:])
        has_rooms = after is not None and after.link is Link.WITH and after.head is Part.KIND
        is_the_floor = is_the_floor or "namesake" in meant.marks or (meant.loose and has_rooms)
    if meant and meant.loose and after and after.link is Link.IS and not after.nouns:
        is_a_prize = any(held.is_sought and held.type == "item" for held in meant.held)
        is_the_floor = is_the_floor or (
            is_a_prize and bool(after.described_by(Part.MOOD, Part.SIZE))
        )
    if word == "it" and is_the_floor:
        return None  # "A lich's tomb. It is deadly."
    if meant and word == "each":
        meant.marks.add("each")
    return meant


def _key_of_that_colour(scene: Scene, phrase: Phrase) -> Draft | None:
    """Read "the red one", after "a red key and a blue key"."""
    for colour in [term for term in phrase.adjectives if term.value == "colour"]:
        for key in (d.now for d in scene.history[-LOOKED_BACK:] if d.now.wish.key == colour.name):
            phrase.drop(colour)
            return key
    return None


def is_counted(phrase: Phrase) -> bool:
    return phrase.number is not None or phrase.amount == ONLY


def last_crowd(scene: Scene) -> Draft | None:
    last = scene.history[-1].now if scene.history else None
    return last if last and last.is_crowd and len(last.held) == 1 else None


def all_listed(scene: Scene, phrase: Phrase, meant: Draft | None) -> list[Draft]:
    """The rooms that "both" or "all" means in "a lab and a vat, both locked"."""
    word = phrase.terms[0].words[0]
    if word not in ("both", "all", "they") or not meant or meant.wish.count > 1:
        return []
    return scene.listed.rooms[-2 if word == "both" else 0 :] if meant in scene.listed.rooms else []


def room_to_be_made_so(scene: Scene, phrase: Phrase) -> Draft | None:
    """What "it" is in "Their chapel is at the end. Make it large." Often it is the floor."""
    start = phrase.terms[0].start
    if phrase.nouns or not phrase.opens:
        return None
    if not (order := _MAKE_IT.search(scene.ledger.text, max(start - 30, 0), start)):
        return None
    if phrase.says(LOCKED) or phrase.says(HIDDEN):
        return scene.last_room
    return scene.told_of if order[0].lower().startswith("make") else None


def is_where_somebody_is(scene: Scene, phrase: Phrase, after: Phrase | None) -> bool:
    """Read "the crypt where she sleeps", or "a cell where he keeps the mayor"."""
    room, somebody = scene.host, scene.somebody(False)
    if not (room and somebody and [term.name for term in phrase.terms] in (["he"], ["she"])):
        return False
    if somebody.loose and not room.loose and not (after and after.link is Link.WITH):
        scene.drafts.merge(somebody, room, room.quote)
    return True


def has_the_prize(scene: Scene, phrase: Phrase) -> bool:
    """Read the end of "They want a sword. A wight has it"."""
    keeper = scene.current
    if not (keeper and keeper.is_alive and phrase.led_by in HAS and phrase.terms[0].name == "it"):
        return False
    things = (d for d in scene.recent if d.loose and [held.type for held in d.held] == ["item"])
    keys = (d.now for d in scene.history[-4:] if d.now.loose and d.now.wish.role == "key")
    if prize := next(things, None) or next(keys, None):
        scene.drafts.merge(prize, keeper, prize.quote)
    return prize is not None


def singles_out(scene: Scene, phrase: Phrase, after: Phrase | None) -> bool:
    """Read "the last one" or "the second", of the rooms just named or of all the floor's."""
    holder = scene.current if phrase.link is Link.IN and scene.host and scene.host.loose else None
    is_a_landmark = phrase.link in PLACING and scene.host and not phrase.opens
    told = (
        holder
        or is_a_landmark
        or (after and after.link not in (*APART, Link.NONE) and phrase.link is not Link.IS)
    )
    told = told or any(term.is_an_order for term in phrase.adjectives)  # "hide the real one"
    ranks = all(t.part is Part.SPOT or t.name in _RANKS or t.is_an_order for t in phrase.adjectives)
    if any(isinstance(term.value, int) for term in phrase.adjectives):
        return False
    if not (phrase.has(Part.DEFINITE) and phrase.adjectives and ranks and told) or phrase.plural:
        return False
    if holder and scene.ledger.wishes.floors:
        return False
    if (floors := scene.ledger.wishes.floors) and (scene.level or not scene.history):
        # "Two levels: the first has rats and the second has ghouls."
        rank = phrase.adjectives[0]
        scene.ledger.applied.add(rank.start)
        scene.leave()
        scene.level = {"first": 1, "second": 2, "third": 3}.get(rank.name, floors)
        return True
    quote, many = scene.ledger.quote(phrase.terms), scene.rest or scene.pronoun(True, holder)
    is_along = not many or "first" in many.marks
    if is_along and holder and (ranked := read_rank(scene, phrase)):
        scene.subject = scene.drafts.merge(holder, ranked, quote)  # "an ogre in the third"
        return True
    is_false = many and phrase.says("chief") and any(word in many.quote.lower() for word in FALSE)
    if not many or is_false or (many.wish.count == 1 and not scene.rest):
        many = scene.drafts.add(Draft(true_one(many, phrase), quote))
    subject = scene.subject
    scene.ledger.applied.update(term.start for term in phrase.adjectives if term.name in _RANKS)
    if many.wish.kind and (first := [term for term in phrase.adjectives if term.name == "first"]):
        scene.ledger.applied.add(first[0].start)
        phrase.drop(*first)  # The first of two shrines is not the first room.
    describe_room(scene, one := scene.single_out(many.now, 1, quote), phrase.adjectives)
    if is_a_landmark:
        scene.subject = scene.head = subject  # "a false tomb before the real one"
        scene.enter(one, phrase, after)
    elif holder:
        scene.drafts.merge(holder, one, quote)  # "six halls, the crown is in the last one"
    return True


def true_one(other: Draft | None, phrase: Phrase) -> RoomWish:
    """What "the real one" is, after "a false tomb" or "a fake treasure room"."""
    if not (other and other.wish.kind and phrase.says("chief")):
        return RoomWish()
    kind = other.wish.kind.removeprefix("FALSE ")
    meaning = ENGLISH.get(tuple(kind.lower().split()))
    is_role = meaning and meaning.part is Part.ROLE
    return RoomWish(role=meaning.value) if meaning and is_role else RoomWish(kind=kind)


def read_as_an_object(scene: Scene, phrase: Phrase, after: Phrase | None) -> None:
    """Read "before it", "in each" or "next to each other"."""
    drafts, subject = scene.drafts, scene.current
    if phrase.value == "mutual":
        if subject and subject.wish.count == 2 and phrase.led_by[-1:] in FACING:
            drafts.join(drafts.add(Draft(RoomWish(), subject.quote)), subject, subject.quote)
        elif subject and subject.wish.count > 1:
            others = drafts.split(subject, subject.wish.count - 1, subject.quote)
            drafts.join(subject, others, subject.quote)
        elif scene.listed.rooms[2:]:
            first = -2 if phrase.nouns[-1].name == "side by side" else 0
            for near, far in pairwise(scene.listed.rooms[first:]):
                drafts.join(near, far, drafts.ledger.quote(phrase.terms), either=True)
        elif subject and (other := scene.pronoun(False, subject)):
            drafts.join(other, subject, drafts.ledger.quote(phrase.terms), either=True)
        return
    if phrase.link is Link.BETWEEN and scene.way and not scene.way.ends and phrase.plural:
        scene.way.ends += scene.last_two_rooms()  # "A secret passage joins them."
        return
    if phrase.link is Link.BETWEEN and subject:
        _between_them(scene, phrase, subject)
        return
    if phrase.nouns[-1].words == ("other",) and not scene.rest:
        drafts.ledger.ignore(phrase.terms)  # "a guild on one side and a cult on the other"
        return
    if phrase.nouns[-1].words == ("rest",) and not scene.rest and subject and subject.is_crowd:
        return  # "Imps wander the rest of the place."
    if phrase.nouns[-1].words == ("each",) and _is_in_each_of_a_list(scene, phrase):
        return
    introduces = after and after.nouns and after.link in (Link.IS, Link.NONE)
    fronted = phrase.opens or (phrase.parted and introduces)
    if phrase.number and phrase.link is Link.IN and subject and subject.loose:
        # "A key in two of them" is two keys.
        subject.wish = replace(subject.wish, count=max(subject.wish.count, phrase.number))
    is_inside = phrase.link is Link.IN and subject and (scene.inside or not subject.loose)
    is_inside = is_inside and not phrase.number
    if not (fronted or scene.way or scene.door) and (not subject or is_inside):
        return
    meant = scene.pronoun(phrase.plural, None if fronted else subject)
    if phrase.nouns[-1].words == ("him",) and phrase.link in PLACING:
        meant = scene.recall("boss") or meant
    if phrase.link is Link.GUARDING and meant and "namesake" in meant.marks:
        meant = next(
            (d.now for d in scene.history[-4:] if any(h.is_sought for h in d.now.held)), meant
        )
    if phrase.nouns[-1].words == ("there",):
        meant = scene.last_room
    if meant and subject and subject.are_dwellers and scene.in_a_place and scene.is_anew(subject):
        # "Ghouls roam it" may be said of the room or of the floor, so both have them.
        drafts.add(replace(subject, held=[replace(subject.held[0])], marks=set(), words=set()))
    if phrase.nouns[-1].words == ("that",) and fronted and drafts.all:
        meant = drafts.all[-1].now  # the last room that was new
    elif phrase.nouns[-1].words == ("that",):
        placed = (far.now for _, far, *_ in reversed(drafts.joins[-4:]))
        meant = next((d for d in placed if d not in (subject, *scene.listed.rooms[1:])), meant)
    if meant and meant.wish.role in ("entrance", "exit") and phrase.link is Link.IN:
        meant = scene.listed.rooms[-1].now if scene.listed.rooms else meant  # It was a landmark.
    if meant and (phrase.link is not Link.IN or _can_hold(meant)):
        if phrase.nouns[-1].words == ("each",):
            meant.marks.add("each")
        if phrase.number:
            meant = drafts.split(meant, phrase.number, meant.quote)
        scene.enter(meant, phrase, after)
    elif phrase.nouns[-1].words == ("each",) and subject and phrase.link is Link.IN:
        in_every_room(
            scene,
            replace(
                phrase, determiners={Part.AMOUNT: phrase.nouns[-1].taken_as(Part.AMOUNT, ONLY)}
            ),
            subject,
        )
    elif phrase.nouns[-1].words == ("each",):
        drafts.ledger.cannot(drafts.ledger.quote(phrase.terms), EACH_ROOM)
    elif subject and phrase.link in PLACING and not subject.loose:
        drafts.ledger.hear(phrase.link)
        subject.marks |= {"side", "near"}


def _is_in_each_of_a_list(scene: Scene, phrase: Phrase) -> bool:
    """Read the end of "a hall, a kitchen and a yard, with rats in each"."""
    things, rooms = scene.history[-1:], scene.listed.rooms
    if phrase.link is not Link.IN or not rooms[1:] or any(room.wish.count > 1 for room in rooms):
        return False
    for thing in (thing for thing in things if thing.held and (thing.loose or thing.merged)):
        for room in (room.now for room in rooms if room.now is not thing.now):
            room.held += map(replace, thing.held)
        scene.ledger.hear(phrase.link)
        thing.dropped = not thing.merged
        return True
    return False


def _can_hold(draft: Draft) -> bool:
    """A room can, and so can the sarcophagus that "a mummy lies in"."""
    is_a_piece = [(held.type, held.count) for held in draft.held] == [("prop", 1)]
    return not draft.loose or draft.wish.is_at_the_feature or is_a_piece


def _between_them(scene: Scene, phrase: Phrase, subject: Draft) -> None:
    """Join a room to both of the two that were named before it."""
    drafts, quote = scene.drafts, scene.ledger.quote(phrase.terms)
    before = list(dict.fromkeys(d.now for d in scene.history[-3:-1] if d.now is not subject))
    counts = [0 if draft.is_crowd else draft.wish.count for draft in before]
    if counts[-1:] == [2]:
        before = [before[-1], drafts.split(before[-1], 1, quote)]
    elif counts != [1, 1]:
        return  # The audit reports it.
    for end in before:
        drafts.join(end, subject, subject.quote, either=True)
