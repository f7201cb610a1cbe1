"""Numbers with no noun: "one of them", "half", "two more", "about a dozen"."""

import re
from dataclasses import replace

from roomwright.generate.wishes import RoomWish
from roomwright.words import overall
from roomwright.words.attaching import is_housed
from roomwright.words.drafts import Draft, Held
from roomwright.words.phrases import Phrase
from roomwright.words.pronouns import OTHERS, all_listed, last_crowd
from roomwright.words.scene import Scene
from roomwright.words.terms import (
    APART,
    LISTING,
    ONLY,
    Count,
    Link,
    Part,
)

_ROOMS = re.compile("rooms|chambers|caves")


def read_a_quantity(
    scene: Scene, phrase: Phrase, meant: Draft | None, after: Phrase | None, topic: Part | None
) -> None:
    """Read "one of them" in "one of them is flooded", "each", or a number that counts nothing."""
    drafts, ledger, number = scene.drafts, scene.ledger, phrase.number
    quote, told = ledger.quote(phrase.terms), after and after.link not in APART
    subject, is_placed = scene.current, told and after and not after.parted
    is_a_limit = phrase.bound and ledger.limits and not is_placed
    if phrase.count and is_a_limit:
        overall.set_rooms(
            ledger, phrase.count, phrase.bound, quote
        )  # "10 rooms or more, 14 at most"
    elif phrase.plural and phrase.amount and not told and subject and subject.is_crowd:
        for held in subject.held:
            held.factor = min(phrase.amount.factor, 2) or held.factor  # "kobolds, lots of them"
    elif told and (some := _some_of_the_crowd(scene, phrase)):
        ledger.applied.update(term.start for term in phrase.terms)
        scene.leave()
        scene.subject = scene.head = some
        scene.history.append(some)
    elif number and _are_more(scene, phrase, after) and (like := _last_counted(scene)):
        more = Draft(RoomWish(), quote, [replace(like, count=number)], loose=True)
        scene.enter(drafts.add(more), phrase, after)  # "The armoury has two more."
    elif number and phrase.link in (Link.NONE, Link.IS) and subject and subject.are_dwellers:
        subject.held[0].count = number  # "the bandits number ten"
    elif number and phrase.plural and not is_placed and (crowd := last_crowd(scene)):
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
    elif phrase.count and phrase.plural and not told and _are_the_rooms(scene, phrase):
        overall.set_rooms(ledger, phrase.count, phrase.bound, quote)  # "There are fifteen of them."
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
    elif number == 1 and meant and meant.wish.count > 1 and after and _is_each_wing(after):
        after.take(after.terms[0].taken_as(Part.NUMBER, Count(*(meant.wish.count,) * 2)))
        scene.subject = scene.head = meant  # "four shrines, one in each wing"
    elif number == 1 and meant and meant.doors > 1 and after and _is_each_wing(after):
        # "The vault needs two keys, one in each wing."
        after.take(after.terms[0].taken_as(Part.NUMBER, Count(meant.doors, meant.doors)))
        keys = Draft(RoomWish(meant.doors, role="key"), quote, loose=True)
        scene.subject = scene.head = drafts.add(keys)
    elif number and told and meant and phrase.link not in (Link.WITH, Link.OF):
        scene.history.append(scene.single_out(meant, number, quote))
    elif phrase.count and not (told or ledger.wishes.room_range) and _follow_rooms(scene, topic):
        overall.set_rooms(ledger, phrase.count, phrase.bound, quote)  # "round rooms, about a dozen"
    elif phrase.amount == ONLY and not number and after and after.link in (Link.UNDER, Link.IN):
        scene.leave()
        scene.topic = Part.FLOOR  # "a den and a shop, all under the docks"
    elif number and told and (phrase.nouns or ledger.wishes.room_range):
        scene.single_out(drafts.add(Draft(RoomWish(number), quote)), number, quote)
    elif set(phrase.determiners) - {Part.ARTICLE, Part.DEFINITE} and phrase.amount != ONLY:
        if phrase.terms[0].words != ("nothing",) and not (phrase.denied and phrase.plural):
            ledger.ignore(phrase.terms)
    elif phrase.led_by in (["for"], []) and phrase.terms[0].words == ("each",) and not told:
        if subject and not subject.loose and subject.wish.count == 1:
            ledger.cannot(subject.quote, 'words do not work out "for each". Give the number.')
    elif phrase.nouns:
        scene.leave()
        scene.subject = scene.head = meant
        scene.several = all_listed(scene, phrase, meant)


def share_as_a_number(scene: Scene, phrase: Phrase) -> None:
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


def _are_the_rooms(scene: Scene, them: Phrase) -> bool:
    """Whether the only plural that "them" can stand for is the floor's rooms, not yet counted."""
    earlier = scene.ledger.text[: them.terms[0].start].lower()
    return not (scene.history or scene.ledger.wishes.room_range) and bool(_ROOMS.search(earlier))


def _are_more(scene: Scene, phrase: Phrase, after: Phrase | None) -> bool:
    """Whether it is "two more", or ends "four guards in the hall and two in the yard"."""
    is_housed_too = (
        phrase.link is Link.AND and not phrase.nouns and is_housed(after) and not scene.rest
    )
    return phrase.terms[0].words[-1] == "more" or is_housed_too


def _is_each_wing(phrase: Phrase) -> bool:
    return phrase.head is Part.BRANCH and phrase.amount == ONLY and not phrase.number


def _follow_rooms(scene: Scene, topic: Part | None) -> bool:
    """Whether the last thing named is rooms with no number, for a bare one to count them all."""
    last = scene.current
    return topic is Part.ROOM or bool(last and "vague" in last.marks and not last.wish.kind)


def _is_spent(scene: Scene, meant: Draft | None, number: int) -> bool:
    """Whether it is the second of "four rooms, one with a cauldron, one with cages"."""
    is_plain = meant is not None and not meant.wish.kind and meant.wish.count <= number
    return is_plain and bool(scene.ledger.wishes.room_range) and not scene.rest


def _some_of_the_crowd(scene: Scene, phrase: Phrase) -> Draft | None:
    """Read "two of them" after "six goblins", and then "the others"."""
    crowd = scene.rest if scene.rest and scene.rest.loose else last_crowd(scene)
    is_the_rest = crowd is scene.rest and phrase.nouns and phrase.nouns[-1].words[0] in OTHERS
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
