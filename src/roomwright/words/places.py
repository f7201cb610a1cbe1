"""Which words name the whole floor."""

from collections.abc import Collection
from itertools import islice, pairwise

from roomwright.words.buildings import rooms_of
from roomwright.words.phrases import UNDERGROUND, Phrase, in_sentences
from roomwright.words.room_or_floor import is_no_room, is_put_round_it, means_a_room, place_in
from roomwright.words.terms import (
    BUILT_ROUND,
    FLOODED,
    LISTING,
    LOCKED,
    PLACING,
    ROOMS_AND_PLACES,
    Link,
    Part,
    Term,
)
from roomwright.words.topics import (
    any_building,
    has_a_room_count,
    topic_as_the_floor,
)

_MOST_HEADINGS = 4
_ADDING = (Link.WITH, Link.AND, *PLACING, Link.THEN, Link.ENDING, Link.STARTING)
_NOT_PLACING = (Link.WITH, Link.AND, Link.OF, Link.STOP)


def floor_phrases(phrases: list[Phrase], drawn: Collection[str] = ()) -> list[Phrase]:
    """The phrases whose place is the floor. `drawn` holds words that mean the user's rooms."""
    found = _at_the_head(phrases, drawn) or _heading_further_on(phrases, drawn)
    return found or _spoken_of_as_the_floor(phrases, drawn) or any_building(phrases, drawn)


def _at_the_head(phrases: list[Phrase], drawn: Collection[str]) -> list[Phrase]:
    if phrases and phrases[0].nouns and is_put_round_it(phrases[0], phrases[1:3]):
        return _named_floors(phrases, drawn)
    return _named_floors(phrases, drawn) or topic_as_the_floor(phrases, drawn)


def _heading_further_on(phrases: list[Phrase], drawn: Collection[str]) -> list[Phrase]:
    """The floor of "ten rooms, no traps, gnoll den": what would name it, if it came first."""
    starts = (at for at in range(1, len(phrases)) if _may_be_a_heading(phrases, at))
    for at in islice(starts, _MOST_HEADINGS):
        first, heading = phrases[0], phrases[at]
        links = [(phrase, phrase.link, phrase.opens) for phrase in (first, heading)]
        heading.link, heading.opens = Link.STOP, True
        first.link, first.opens = Link.COMMA if first.link is Link.STOP else first.link, False
        found = _at_the_head(phrases[at:] + phrases[:at], drawn)
        for phrase, link, opens in links[: 1 if found else 2]:
            phrase.link, phrase.opens = link, opens
        if found:
            return found
    return []


def _may_be_a_heading(phrases: list[Phrase], at: int) -> bool:
    """Whether a place follows a comma, and is neither one of a list of rooms nor put by one."""
    before, start = phrases[at - 1 : at + 1]
    phrase, *rest = phrases[at + start.trailing :][:2] or [start]
    after = rest[0] if rest and not rest[0].opens else None
    is_apart = start.link in (Link.COMMA, Link.STOP) or start.led_by == [",", "in"]
    if not is_apart or phrase.head not in (Part.PLACE, Part.KIND):
        return False
    if phrase.determiners.keys() - {Part.ARTICLE} or (after and _goes_on_about_a_room(after)):
        return False
    if any(isinstance(spot.value, str) for spot in phrase.described_by(Part.SPOT)):
        return False
    is_a_room = phrase.head is Part.KIND or phrase.nouns[-1].value.also == "indoor"
    is_told_of = after is not None and not after.parted
    is_theirs = start.trailing or phrase.has(Part.CREATURE)
    if before.head in ROOMS_AND_PLACES and before.link in (Link.COMMA, Link.STOP, Link.COLON):
        return not is_a_room and (is_theirs or (is_told_of and not phrase.determiners))
    is_described = is_theirs or is_told_of or len(phrase.terms) > 1 + len(phrase.determiners)
    if not is_a_room:
        return is_described or not phrase.determiners
    is_a_building = phrase.head is Part.PLACE or is_theirs or bool(rooms_of(phrase.nouns[-1].name))
    return (
        is_described
        and is_a_building
        and not (after and after.parted and after.head in ROOMS_AND_PLACES)
    )


def _goes_on_about_a_room(after: Phrase) -> bool:
    is_outside = after.link is Link.UNDER and after.head is not Part.PRONOUN
    return (after.link in (Link.AND, *PLACING) and not is_outside) or after.says(LOCKED)


def _spoken_of_as_the_floor(phrases: list[Phrase], drawn: Collection[str]) -> list[Phrase]:
    """Where nothing else names it, "the temple" that is not put by some room is the floor."""
    for before, phrase, after in in_sentences(phrases):
        place = place_in(phrase)
        if not place or place.value.also != "room" or place.value.weak or len(phrase.terms) != 2:
            continue
        is_placed = phrase.link not in _NOT_PLACING or (after and after.link in PLACING)
        if phrase.link is Link.TO and before and before.head in (Part.PARTY, Part.PRONOUN):
            is_placed = False  # "they broke into the tomb"
        is_placed = is_placed or (before and before.head in ROOMS_AND_PLACES)
        if phrase.has(Part.DEFINITE) and not (is_placed or place.name.upper() in drawn):
            return [phrase]
    return []


def _named_floors(phrases: list[Phrase], drawn: Collection[str]) -> list[Phrase]:
    found: list[Phrase] = []
    for at, phrase in enumerate(phrases):
        counted = (
            (phrase.number or 0) > 1 and not phrase.has(Part.ROOM) and phrase.head is Part.PLACE
        )
        if not (term := place_in(phrase)) or phrase.denied or counted:
            continue
        before, after = phrases[at - 1] if at else None, phrases[at + 1 : at + 3]
        if not found and (
            _was_a_room(phrase, phrases[:at]) or _is_one_more_home(phrase, phrases[:at])
        ):
            continue
        if before and before.head is Part.ROOM and phrase.link is Link.IS and not before.plural:
            continue  # "The last room is a temple."
        if found and before is found[-1] and phrase.link is Link.UNDER:
            continue
        if phrase.opens and phrase.link is Link.UNDER and any(map(is_no_room, after[:1])):
            continue  # "under the graveyard is a warren"
        if found and before is found[-1] and _follows_a_spot(before, phrases[at - 2]):
            continue  # "at the heart of the mine, a cavern"
        if found and before is found[-1] and phrase.link in (Link.IN, Link.OF, Link.IS, Link.NONE):
            found.append(phrase)  # "a hideout in the sewers", "a maze of caves"
        elif found and _houses_it(phrase, phrases[max(at - 2, 0) : at], found[-1]):
            found.append(phrase)
        elif found and phrase.link in (*PLACING, Link.FROM) and before is found[-1]:
            continue
        elif _again(phrase, term, found) if found else _is_plainly_the_floor(phrase, before, after):
            found.append(phrase)
        elif _lies_in_the_floor(phrase, term, before, after, phrases, bool(found)):
            continue
        elif phrase.head is Part.FLOOR or not term.value.also:
            listed = phrase.link in _ADDING or phrase.number or phrase.amount
            listed = listed or (
                phrase.link is Link.COMMA and term.value.weak and phrase.head is Part.PLACE
            )
            # What a room or a place is said to have is never the floor itself.
            had = phrase.link in (Link.WITH, Link.AND) and phrases[0].head is Part.KIND
            had &= "for" not in phrase.led_by
            goes_on = phrase.link is Link.COMMA and bool(after) and after[0].link is Link.AND
            is_a_room = bool(before and before.head is Part.KIND and before.link is not Link.STOP)
            is_a_room &= goes_on or (phrase.says(LOCKED) and bool(listed))
            heads_a_list = phrase.link is Link.WITH and bool(after) and after[0].link in LISTING
            is_a_room |= (
                heads_a_list
                and after[0].head in ROOMS_AND_PLACES
                and "for" not in phrase.led_by
                and phrase.head is Part.PLACE
            )
            is_placed = (
                bool(after) and after[0].link in PLACING and after[0].head is not Part.OUTSIDE
            )
            is_a_room |= (
                bool(found) and is_placed and phrase.terms[0].name in ("his", "her", "their")
            )
            if not (is_a_room or (listed and (found or (had and term.value.weak)))):
                found.append(phrase)
        elif not found and phrase.opens and _lies_under_something(phrase, term, after):
            found.append(phrase)
        elif not found and not means_a_room(phrase, term, before, after):
            bare = len(phrase.nouns) == 1 and term.name.upper() in drawn
            if not bare:
                found.append(phrase)
    # "A shrine, in a big mine": the mine is the floor, wherever it stands.
    sure = [p for p in found if p.head is Part.FLOOR or not getattr(p.value, "also", None)]
    return [p for p in found if p in sure or not sure or not _gives_way(p)]


def _houses_it(phrase: Phrase, earlier: list[Phrase], floor: Phrase) -> bool:
    """Whether it ends "a hive of wasps in an old tower"."""
    is_theirs = earlier[0] is floor and earlier[-1].link is Link.OF
    return is_theirs and phrase.link is Link.IN and phrase.has(Part.ARTICLE)


def _was_a_room(phrase: Phrase, earlier: list[Phrase]) -> bool:
    """Whether it is "the crypt" after "a chapel and a crypt"."""
    named = (p.nouns[-1].name for p in earlier[-20:] if p.nouns and p.has(Part.ARTICLE))
    return phrase.has(Part.DEFINITE) and phrase.nouns[-1].name in named


def _is_one_more_home(phrase: Phrase, earlier: list[Phrase]) -> bool:
    """Whether it ends "a ghost in the chapel and a chest in the crypt"."""
    if len(earlier) < 3 or phrase.head is not Part.PLACE or not phrase.nouns[-1].value.also:
        return False
    homes = (earlier[-2], phrase)
    are_alike = all(each.link is Link.IN and each.has(Part.DEFINITE) for each in homes)
    return are_alike and earlier[-1].link in LISTING and earlier[-2].head in ROOMS_AND_PLACES


def _is_plainly_the_floor(phrase: Phrase, before: Phrase | None, after: list[Phrase]) -> bool:
    """Whether it is "this jail", or "a temple built around a courtyard"."""
    is_this = phrase.terms[0].words in (("this",), ("these",))
    is_this |= bool(before and before.opens and _follows_a_spot(phrase, before))
    is_built_round = bool(after) and after[0].follows(BUILT_ROUND)
    is_this |= has_a_room_count(phrase)
    return phrase.head is Part.PLACE and (is_this or (is_built_round and not phrase.plural))


def _follows_a_spot(place: Phrase, before: Phrase) -> bool:
    return place.link is Link.OF and not before.nouns and bool(before.described_by(Part.SPOT))


def _lies_in_the_floor(
    phrase: Phrase,
    place: Term,
    before: Phrase | None,
    after: list[Phrase],
    phrases: list[Phrase],
    is_named: bool,
) -> bool:
    """Whether a place is put somewhere, or listed among rooms, in a floor that others name."""
    if phrase.head is not Part.PLACE:
        return False
    earlier = phrases[: phrases.index(phrase)]
    headed = any(p.link is Link.COLON for p in earlier)
    wings = (a for a, b in pairwise([*earlier, phrase]) if b.link is Link.COLON)
    if phrase.link in (Link.COLON, *LISTING) and any(p.head is Part.BRANCH for p in wings):
        return True  # "three wings: a prison, a library and a temple"
    if before and before.head is Part.KIND and phrase.link in LISTING and (is_named or headed):
        return True  # "a police station: cells, parking garage"
    following = after[0] if after and not after[0].parted and not after[0].opens else None
    landmarks = (Part.ROLE,) if phrase.opens else (Part.ROLE, Part.KIND, Part.PLACE)
    is_put = any(isinstance(spot.value, str) for spot in phrase.described_by(Part.SPOT))
    is_put |= bool(following and following.link in PLACING and following.head in landmarks)
    is_put |= bool(following and following.link is Link.IN and following.head is Part.ROLE)
    is_put |= bool(is_named and following and following.link is Link.IN and _is_a_storey(following))
    others = (place_in(other) for other in phrases if other is not phrase)
    follows_rooms = bool(before and before.head is Part.KIND and phrase.link in LISTING)
    return is_put and (is_named or place.value.weak) and (follows_rooms or any(others))


def _is_a_storey(phrase: Phrase) -> bool:
    return not phrase.nouns and any(
        isinstance(t.value, int) for t in phrase.described_by(Part.SPOT)
    )


def _lies_under_something(phrase: Phrase, place: Term, after: list[Phrase]) -> bool:
    """Whether it is "the cellars under a brewery" or "a cistern under the palace"."""
    traits = [term for term in phrase.described_by(Part.TRAIT) if term.value != FLOODED]
    is_plain = not (phrase.number or phrase.amount or traits)
    is_below = bool(after) and after[0].link is Link.UNDER and after[0].head is not Part.PRONOUN
    is_any = bool(after) and after[0].has(Part.ARTICLE) and after[0].head is Part.PLACE
    return is_plain and is_below and (place.name in UNDERGROUND or (is_any and not phrase.plural))


def _gives_way(phrase: Phrase) -> bool:
    place = phrase.nouns[-1].value
    is_a_part = place.also == "room" and phrase.link is Link.IN
    return place.also == "indoor" or (phrase.has(Part.DEFINITE) and (place.weak or is_a_part))


def _again(phrase: Phrase, term: Term, found: list[Phrase]) -> bool:
    """Whether it speaks of the floor once more: "the cave is dark"."""
    same = any(noun.name == term.name for earlier in found[:3] for noun in earlier.nouns)
    same &= not any(noun.owner for noun in phrase.nouns) or phrase.opens  # "the king's tomb"
    if term.value.also == "cave" and term.plural and phrase.opens and not phrase.number:
        return any(noun.theme == "cave" for noun in found[0].nouns)
    if phrase.opens and not phrase.determiners and phrase.adjectives and not term.plural:
        # "It's a jailbreak. Big prison."
        same |= term.value.also == "room" and any(n.theme == term.theme for n in found[0].nouns)
        return same
    same &= term.value.also != "indoor" or phrase.opens
    return same and phrase.has(Part.DEFINITE) and not phrase.adjectives and not phrase.number
