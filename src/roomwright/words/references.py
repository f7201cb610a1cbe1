"""Phrases with no noun of their own: "one of them flooded", "before it", "at the end", "dark"."""

import re
from dataclasses import replace
from itertools import pairwise

from roomwright.generate.wishes import RoomWish
from roomwright.words import floor
from roomwright.words.compass import SIDES
from roomwright.words.describing import ALL_FLOORS, EACH_ROOM, WHOLE_FLOOR, Traits, describe_room
from roomwright.words.drafts import Draft, Held
from roomwright.words.lexicon import ENGLISH
from roomwright.words.lists import LOOKED_BACK
from roomwright.words.phrases import Phrase
from roomwright.words.rooms import read_rooms
from roomwright.words.scene import Scene, is_housed
from roomwright.words.terms import (
    APART,
    FLOODED,
    HIDDEN,
    LISTING,
    LOCKED,
    MOST,
    ONLY,
    PLACING,
    Count,
    Link,
    Part,
)
from roomwright.words.totals import in_every_room
from roomwright.words.ways import LEAST_GRID

_OTHERS = ("other", "others", "rest")
_LOTS = 8
_MAKE_IT = re.compile(r"\b(?:make|keep) it (?:\w+ ){0,2}$", re.IGNORECASE)
_IN_EACH = re.compile(r"(?: \w+){0,2}? (?:each|every)\b", re.IGNORECASE)
_RANKS = ("second", "third", "largest", "biggest")
_OBJECT_LINKS = (*PLACING, Link.IN, Link.OF, Link.GUARDING, Link.GUARDED)
_INTRODUCING = (Link.IS, Link.NONE, Link.COLON, Link.WITH, Link.OF)
_AWAITED: dict[str, Traits] = {
    "end": {"at_end": True},
    "middle": {"hub": True},
    "start": {"role": "entrance"},
    "halfway": {"midway": True},
    **{side: {"side": side} for side in SIDES},
}


def read_nounless(scene: Scene, phrase: Phrase, after: Phrase | None, topic: Part | None) -> None:
    """Read words that stand alone, as said of the rooms just named or else of the floor."""
    ledger = scene.ledger
    if not phrase.terms:
        return
    if phrase.led_by == ["where"] and _is_where_somebody_is(scene, phrase, after):
        return
    is_an_object = phrase.link in _OBJECT_LINKS or (
        (scene.way or scene.door) and phrase.link is Link.FROM
    )
    if phrase.nouns and is_an_object and not phrase.adjectives:
        _pronoun_as_object(scene, phrase, after)
        return
    if _singles_out(scene, phrase, after):
        return
    _share_as_a_number(scene, phrase)
    if room := _room_to_be_made_so(scene, phrase):
        scene.subject = scene.head = room.now
        phrase.link, phrase.opens = Link.IS, False
    are_the_others = phrase.nouns and phrase.nouns[-1].words == ("others",) and not scene.rest
    if are_the_others and after and after.link is Link.IS and after.adjectives and not after.nouns:
        # "One cave is huge. The others are small."
        read_rooms(scene, replace(after, nouns=[phrase.nouns[-1].taken_as(Part.ROOM)]), None)
        after.drop(*after.terms)
        return
    is_the_rest = phrase.nouns and phrase.nouns[-1].words == ("rest",) and not scene.rest
    if is_the_rest and after and after.head not in (Part.CREATURE, Part.PLACE, Part.FLOOR):
        # What is said of the other rooms is not said of those just named.
        ledger.cannot(ledger.quote(phrase.terms), WHOLE_FLOOR)
    is_unknown = not phrase.nouns and (phrase.has(Part.ARTICLE) or phrase.has(Part.DEFINITE))
    is_unknown &= not phrase.adjectives or bool(phrase.described_by(Part.FLAVOUR))
    if phrase.parted and (is_unknown or phrase.says("noun")):
        scene.leave()  # "Guards, a ritual on the roof" does not put the guards there.
    is_of_all = topic is Part.ROOM and (not phrase.nouns or (phrase.plural and phrase.number))
    meant = None if is_of_all else _meant(scene, phrase, after)
    placing = [term for term in phrase.terms if term.part not in (Part.ARTICLE, Part.DEFINITE)]
    if placing and all(term.part is Part.SPOT for term in placing):
        _spot(scene, phrase, meant, after, topic)
    elif not phrase.adjectives:
        _bare_quantity(scene, phrase, meant, after, topic)
    elif not phrase.denied:
        _adjectives(scene, phrase, meant, after)
        scene.topic = topic
    elif meant and phrase.link not in APART:
        ledger.cannot(ledger.quote(phrase.terms), WHOLE_FLOOR)
    else:
        floor.read_denied(ledger, phrase)


def _is_where_somebody_is(scene: Scene, phrase: Phrase, after: Phrase | None) -> bool:
    """Read "the crypt where she sleeps", or "a cell where he keeps the mayor"."""
    room, somebody = scene.host, scene.somebody(False)
    if not (room and somebody and [term.name for term in phrase.terms] in (["he"], ["she"])):
        return False
    if somebody.loose and not room.loose and not (after and after.link is Link.WITH):
        scene.drafts.merge(somebody, room, room.quote)
    return True


def _room_to_be_made_so(scene: Scene, phrase: Phrase) -> Draft | None:
    """What "it" is in "Their chapel is at the end. Make it large." Often it is the floor."""
    start = phrase.terms[0].start
    if phrase.nouns or not phrase.opens:
        return None
    if not (order := _MAKE_IT.search(scene.ledger.text, max(start - 30, 0), start)):
        return None
    if phrase.says(LOCKED) or phrase.says(HIDDEN):
        return scene.last_room
    return scene.told_of if order[0].lower().startswith("make") else None


def _is_counted(phrase: Phrase) -> bool:
    return phrase.number is not None or phrase.amount == ONLY


def _meant(scene: Scene, phrase: Phrase, after: Phrase | None) -> Draft | None:
    """The rooms that a phrase speaks of."""
    word = phrase.nouns[-1].words[0] if phrase.nouns else None
    is_a_side = phrase.link is Link.COMMA and any(term.value in SIDES for term in phrase.adjectives)
    if (
        not word
        and (phrase.link is Link.BUT or phrase.says("optional") or is_a_side)
        and scene.head
    ):
        return scene.head.now  # "a vault by the entrance, but locked"
    is_one_of_them = bool(phrase.number) and not phrase.adjectives and not phrase.bound
    if not word and ((phrase.opens and not is_one_of_them) or not _is_counted(phrase)):
        return scene.current
    if scene.rest and (phrase.number or word in _OTHERS):
        return scene.rest.now
    if word == "rest":
        return None
    if word in ("former", "latter") and scene.listed.rooms[1:]:
        return scene.listed.rooms[-2 if word == "former" else -1].now
    if word == "one" and (key := _key_of_that_colour(scene, phrase)):
        return key
    if word in ("he", "she", "hes", "shes", "him", "her") and (
        somebody := scene.somebody(word in ("him", "her"))
    ):
        return somebody
    if word == "each" and (crowd := _last_crowd(scene)) and crowd.held[0].count:
        # In "four chests, each with a trap" each has a room.
        crowd.wish = replace(crowd.wish, count=crowd.held[0].count)
        crowd.held[0].count = 1
        crowd.marks.add("each")
        return crowd
    many = phrase.plural or _is_counted(phrase)
    meant = scene.current if scene.current and not many else scene.pronoun(many)
    is_peopled = after is not None and after.head is Part.CREATURE and after.plural
    is_the_floor = meant and (meant.is_the_owner or (is_peopled and "namesake" in meant.marks))
    if word == "one" and meant and meant.loose and phrase.described_by(Part.SIZE):
        return None  # "A minotaur's maze. It is a large one."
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


def _share_as_a_number(scene: Scene, phrase: Phrase) -> None:
    """Read "half of them" after "four chapels" or "eight goblins" as "two" or "four"."""
    term, last = (
        phrase.determiners.get(Part.AMOUNT),
        scene.history[-1].now if scene.history else None,
    )
    if term and term.value.share and last and not phrase.adjectives:
        whole = (last.held[0].count or 0) if last.is_crowd and last.held else last.wish.count
        if whole > 1:
            del phrase.determiners[Part.AMOUNT]
            count = max(round(whole * term.value.share), 1)
            phrase.recast(term, number := term.taken_as(Part.NUMBER, Count(count, count)))
            phrase.determiners[Part.NUMBER] = number


def _singles_out(scene: Scene, phrase: Phrase, after: Phrase | None) -> bool:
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
    if not many or (many.wish.count == 1 and not scene.rest):
        many = scene.drafts.add(Draft(_true_one(many, phrase), quote))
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


def _true_one(other: Draft | None, phrase: Phrase) -> RoomWish:
    """What "the real one" is, after "a false tomb" or "a fake treasure room"."""
    if not (other and other.wish.kind and phrase.says("chief")):
        return RoomWish()
    kind = other.wish.kind.removeprefix("FALSE ")
    meaning = ENGLISH.get(tuple(kind.lower().split()))
    is_role = meaning and meaning.part is Part.ROLE
    return RoomWish(role=meaning.value) if meaning and is_role else RoomWish(kind=kind)


def _pronoun_as_object(scene: Scene, phrase: Phrase, after: Phrase | None) -> None:
    """Read "before it", "in each" or "next to each other"."""
    drafts, subject = scene.drafts, scene.current
    if phrase.value == "mutual":
        if subject and subject.wish.count > 1:
            others = drafts.split(subject, subject.wish.count - 1, subject.quote)
            drafts.join(subject, others, subject.quote)
        elif subject and (other := scene.pronoun(False, subject)):
            drafts.join(other, subject, drafts.ledger.quote(phrase.terms), either=True)
        return
    if phrase.link is Link.BETWEEN and scene.way and not scene.way.ends and phrase.plural:
        scene.way.ends += scene.listed.rooms[-2:]  # "A secret passage joins them."
        return
    if phrase.link is Link.BETWEEN and subject:
        _between_them(scene, phrase, subject)
        return
    if phrase.nouns[-1].words == ("other",) and not scene.rest:
        drafts.ledger.ignore(phrase.terms)  # "a guild on one side and a cult on the other"
        return
    if phrase.nouns[-1].words == ("rest",) and not scene.rest and subject and subject.is_crowd:
        return  # "Imps wander the rest of the place."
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
    if phrase.nouns[-1].words == ("there",):
        meant = scene.last_room
    if meant and subject and subject.are_dwellers and scene.in_a_place and scene.is_anew(subject):
        # "Ghouls roam it" may be said of the room or of the floor, so both have them.
        drafts.add(replace(subject, held=[replace(subject.held[0])], marks=set(), words=set()))
    if fronted and phrase.nouns[-1].words == ("that",) and drafts.all:
        meant = drafts.all[-1].now  # the last room that was new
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


def _spot(
    scene: Scene, phrase: Phrase, meant: Draft | None, after: Phrase | None, topic: Part | None
) -> None:
    """Read "at the end" or "on level 2", for the room before it or those after."""
    ledger, spot = scene.ledger, phrase.adjectives[0]
    introduces = after is not None and after.link in _INTRODUCING
    if after and after.link is Link.OF and after.head in (Part.PLACE, Part.FLOOR):
        introduces = phrase.link is not Link.IS  # "a shrine, which is at the end of the barrow"
    if phrase.link is Link.STARTING and spot.value in ("middle", "end", *SIDES):
        start = scene.drafts.with_role("entrance", ledger.quote(phrase.terms))
        describe_room(scene, start, phrase.adjectives)
        scene.enter(start, phrase, after)
    elif spot.value == "in order":
        ledger.hear(spot.value)
        for near, far in pairwise(scene.listed.rooms):
            scene.drafts.join(near, far, ledger.quote(phrase.terms))
    elif isinstance(spot.value, int) and phrase.link is Link.TO:
        floor.set_field(ledger, "floors", spot.value, ledger.quote(phrase.terms))
    elif isinstance(spot.value, int) and not (meant and phrase.link is Link.IN):
        heads = introduces and after and after.head not in (Part.PARTY, Part.FLOOR, None)
        apart = phrase.link is Link.IN or phrase.opens or phrase.parted
        if heads and apart and (spot.value <= (ledger.wishes.floors or 1) or scene.level):
            scene.leave()
            scene.level = spot.value
        elif (ledger.wishes.floors or 1) > 1 and phrase.link is Link.IN and not phrase.parted:
            ledger.cannot(ledger.quote(phrase.terms), ALL_FLOORS)
        else:
            floor.read_floor_adjective(ledger, spot)
            scene.topic = topic
    elif meant and meant.wish.side and spot.value in SIDES and _is_another(meant, phrase):
        # "Exits in the north and south."
        is_counted = meant.wish.count > 1
        other = (
            scene.drafts.split(meant, 1, meant.quote)
            if is_counted
            else scene.drafts.add(replace(meant))
        )
        other.wish = replace(other.wish, side=spot.value)
    elif meant and not (phrase.parted and introduces):
        # A statue in the middle of a hall does not put the hall in the middle of the floor.
        if not (scene.inside and spot.value in ("middle", "corners", "ends")):
            describe_room(scene, meant, phrase.adjectives, said_of_it=True)
    elif after and (topic is not Part.FLOOR or phrase.parted or after.link is not Link.OF):
        scene.leave()
        scene.awaited |= _AWAITED.get(spot.value, {})


def _is_another(rooms: Draft, spot: Phrase) -> bool:
    return spot.link is Link.AND or (spot.link in LISTING and rooms.wish.count > 1)


def _follow_rooms(scene: Scene, topic: Part | None) -> bool:
    """Whether the last thing named is rooms with no number, for a bare one to count them all."""
    last = scene.current
    return topic is Part.ROOM or bool(last and "vague" in last.marks and not last.wish.kind)


def _bare_quantity(
    scene: Scene, phrase: Phrase, meant: Draft | None, after: Phrase | None, topic: Part | None
) -> None:
    """Read "one of them" in "one of them is flooded", "each", or a number that counts nothing."""
    drafts, ledger, number = scene.drafts, scene.ledger, phrase.number
    quote, told = ledger.quote(phrase.terms), after and after.link not in APART
    subject, is_placed = scene.current, told and after and not after.parted
    if phrase.plural and phrase.amount and not told and subject and subject.is_crowd:
        for held in subject.held:
            held.factor = min(phrase.amount.factor, 2) or held.factor  # "kobolds, lots of them"
    elif told and (some := _some_of_the_crowd(scene, phrase)):
        ledger.applied.update(term.start for term in phrase.terms)
        scene.leave()
        scene.subject = scene.head = some
        scene.history.append(some)
    elif number and phrase.terms[0].words[-1] == "more" and (like := _last_counted(scene)):
        more = Draft(RoomWish(), quote, [replace(like, count=number)], loose=True)
        scene.enter(drafts.add(more), phrase, after)  # "The armoury has two more."
    elif number and phrase.link in (Link.NONE, Link.IS) and subject and subject.are_dwellers:
        subject.held[0].count = number  # "the bandits number ten"
    elif number and phrase.plural and not is_placed and (crowd := _last_crowd(scene)):
        crowd.held[0].count = number  # "trolls in a fort, three of them"
    elif (
        number
        and phrase.plural
        and not told
        and scene.history
        and "vague" in scene.history[-1].now.marks
    ):
        rooms = scene.history[-1].now  # "It joins the cells. There are three of those."
        rooms.wish = replace(rooms.wish, count=number)
        rooms.marks.remove("vague")
    elif phrase.count and phrase.plural and not (told or scene.history or ledger.wishes.room_range):
        floor.set_rooms(ledger, phrase.count, phrase.bound, quote)  # "There are fifteen of them."
    elif number and phrase.link is Link.OF and subject and (many := scene.pronoun(True, subject)):
        # "A boss at the end of one."
        drafts.joins = [join for join in drafts.joins if join[1].now is not subject]
        scene.enter(drafts.split(many, number, quote), replace(phrase, link=Link.IN), after)
    elif told and phrase.terms[0].words == ("another",) and not scene.rest:
        is_a_key = any(draft.wish.role == "key" for draft in scene.history[-2:])
        another = Draft(RoomWish(role="key" if is_a_key else None), quote, loose=is_a_key)
        scene.single_out(drafts.add(another), 1, quote)
    elif number and told and phrase.link in LISTING and _is_spent(scene, meant, number):
        scene.single_out(drafts.add(Draft(RoomWish(number), quote)), number, quote)
    elif number and told and meant and phrase.link not in (Link.WITH, Link.OF):
        scene.history.append(scene.single_out(meant, number, quote))
    elif phrase.count and not (told or ledger.wishes.room_range) and _follow_rooms(scene, topic):
        floor.set_rooms(ledger, phrase.count, phrase.bound, quote)  # "round rooms, about a dozen"
    elif phrase.count and phrase.bound and ledger.limits and not told:
        floor.set_rooms(ledger, phrase.count, phrase.bound, quote)  # "10 rooms or more, 14 at most"
    elif phrase.amount == ONLY and not number and after and after.link in (Link.UNDER, Link.IN):
        scene.leave()
        scene.topic = Part.FLOOR  # "a den and a shop, all under the docks"
    elif number and told and (phrase.nouns or ledger.wishes.room_range):
        scene.single_out(drafts.add(Draft(RoomWish(number), quote)), number, quote)
    elif set(phrase.determiners) - {Part.ARTICLE, Part.DEFINITE} and phrase.amount != ONLY:
        if phrase.terms[0].words != ("nothing",) and not (phrase.denied and phrase.plural):
            ledger.ignore(phrase.terms)
    elif phrase.led_by == ["for"] and phrase.terms[0].words == ("each",) and not told:
        if subject and not subject.loose and subject.wish.count == 1:
            ledger.cannot(subject.quote, 'words do not work out "for each". Give the number.')
    elif phrase.nouns:
        scene.leave()
        scene.subject = scene.head = meant
        scene.several = _all_listed(scene, phrase, meant)


def _is_in_each(text: str, one: Phrase) -> bool:
    """Whether it is all of them: "five keys, one at the end of each wing"."""
    return one.number == 1 and bool(_IN_EACH.match(text, one.terms[-1].end))


def _is_spent(scene: Scene, meant: Draft | None, number: int) -> bool:
    """Whether it is the second of "four rooms, one with a cauldron, one with cages"."""
    is_plain = meant is not None and not meant.wish.kind and meant.wish.count <= number
    return is_plain and bool(scene.ledger.wishes.room_range) and not scene.rest


def _some_of_the_crowd(scene: Scene, phrase: Phrase) -> Draft | None:
    """Read "two of them" after "six goblins", and then "the others"."""
    crowd = scene.rest if scene.rest and scene.rest.loose else _last_crowd(scene)
    is_the_rest = crowd is scene.rest and phrase.nouns and phrase.nouns[-1].words[0] in _OTHERS
    if not crowd or not crowd.loose or crowd.wish.role or len(crowd.held) != 1:
        return None
    held = crowd.held[0]
    if is_the_rest or (phrase.number and phrase.number == held.count):
        return crowd
    if (
        not phrase.number
        or phrase.link in (Link.WITH, Link.OF)
        or (held.count or 0) < phrase.number
    ):
        return None
    held.count, scene.rest = (held.count or 0) - phrase.number, crowd
    some = [replace(held, count=phrase.number)]
    return scene.drafts.add(Draft(RoomWish(), scene.ledger.quote(phrase.terms), some, loose=True))


def _last_counted(scene: Scene) -> Held | None:
    recent = (held for draft in scene.history[:-4:-1] for held in draft.now.held)
    return next((held for held in recent if (held.count or 0) > 1), None)


def _last_crowd(scene: Scene) -> Draft | None:
    last = scene.history[-1].now if scene.history else None
    return last if last and last.is_crowd and len(last.held) == 1 else None


def _all_listed(scene: Scene, phrase: Phrase, meant: Draft | None) -> list[Draft]:
    """The rooms that "both" or "all" means in "a lab and a vat, both locked"."""
    word = phrase.terms[0].words[0]
    if word not in ("both", "all", "they") or not meant or meant.wish.count > 1:
        return []
    return scene.listed.rooms[-2 if word == "both" else 0 :] if meant in scene.listed.rooms else []


def _adjectives(scene: Scene, phrase: Phrase, meant: Draft | None, after: Phrase | None) -> None:
    ledger, adjectives = scene.ledger, phrase.adjectives
    quote = ledger.quote(phrase.terms)
    is_most = phrase.amount and phrase.amount.factor >= MOST.factor
    is_wet = phrase.parted and phrase.says(FLOODED)
    if (is_most or is_wet) and meant and meant.loose and not phrase.nouns:
        meant = None  # In "an aboleth, mostly underwater" it is the floor that is.
    said_of_it = phrase.nouns or phrase.link in (Link.IS, Link.NONE) or not phrase.determiners
    alone = phrase.determiners or (phrase.link in APART and (not after or after.link in APART))
    if adjectives[-1].value == HIDDEN and alone and not (meant and (said_of_it or scene.rest)):
        secret = Draft(RoomWish(phrase.number or 1, hidden=True), quote)
        scene.enter(scene.drafts.add(secret), phrase, after)
    elif meant and (_is_counted(phrase) or phrase.nouns or _describes_rooms(phrase)):
        if phrase.says(HIDDEN) and not _hides_its_room(phrase, meant, after):
            ledger.hear(HIDDEN)
            adjectives = [term for term in adjectives if term.value != HIDDEN]
        if (
            phrase.link is Link.WITH
            and not phrase.nouns
            and (phrase.number or 0) > meant.wish.count
        ):
            ledger.ignore(phrase.terms)  # "A hall with four round" must not make four halls.
            return
        count = phrase.number or (phrase.amount and phrase.amount.count_meant)
        if count and _are_more_of(meant, phrase) and not scene.rest:
            # "A big cave and six small ones" are seven.
            count = _LOTS if phrase.amount and phrase.amount.factor >= 2 else count
            more = _true_one(meant, phrase)
            if more == RoomWish():
                more = RoomWish(kind=meant.wish.kind, shape=meant.wish.shape)
            meant = scene.drafts.add(Draft(replace(more, count=count), quote))
            scene.enter(meant, phrase, after)
        elif phrase.number and not (meant.loose and _is_in_each(ledger.text, phrase)):
            meant = scene.single_out(meant, phrase.number, quote)
        several, scene.several = scene.several or _all_listed(scene, phrase, meant), []
        for each in several or [meant]:
            describe_room(scene, each.now, adjectives, said_of_it=True)
        scene.subject = meant
    elif is_most and not meant:
        read_rooms(scene, replace(phrase, nouns=[phrase.terms[0].taken_as(Part.ROOM)]), None)
    elif phrase.number or scene.label or (phrase.plural and phrase.nouns[-1].words == ("ones",)):
        if draft := read_rooms(scene, phrase, after):
            scene.enter(draft, phrase, after)
    elif all(term.words == ("sealed",) for term in adjectives) and not scene.in_a_place:
        ledger.ignore(phrase.terms)
    else:
        floor.read_floor_adjectives(ledger, phrase)


def _hides_its_room(phrase: Phrase, meant: Draft, after: Phrase | None) -> bool:
    """Whether "hidden" asks for a secret door.

    "A grove hidden in a cave" is hidden from the world, and "the key is hidden in the kitchen"
    makes no secret of the kitchen.
    """
    link = after and after.link
    in_a_place = after and link is Link.IN and after.head in (Part.PLACE, Part.OUTSIDE)
    if in_a_place and phrase.link is not Link.IS:
        return False
    a_key = meant.wish.role == "key" and link is not Link.BEHIND
    return not (meant.loose and (is_housed(after) or a_key))


def _are_more_of(room: Draft, phrase: Phrase) -> bool:
    ones = [term.name for term in phrase.nouns] in (["one"], ["ones"])
    listed = phrase.link in (Link.AND, Link.WITH) or (
        phrase.link in LISTING and room.wish.count == 1
    )
    return ones and listed and not room.loose


def _describes_rooms(phrase: Phrase) -> bool:
    """Whether adjectives go with the rooms before: "a lab, flooded" but not "two labs, large"."""
    parts = {term.part for term in phrase.adjectives}
    sides = [term.value for term in phrase.adjectives if term.part is Part.SIDES]
    if phrase.link in APART and sides and min(sides[0]) >= LEAST_GRID:
        return False
    if phrase.link in (Link.IS, Link.WITH, Link.NONE):
        return True
    return Part.MOOD not in parts and not (phrase.link in APART and parts <= {Part.SIZE, Part.SPAN})
