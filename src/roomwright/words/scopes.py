"""Words that reach beyond their own phrase: "not next to", "every room has".

Read phrase by phrase, each of these would ask for something else, often its opposite.
"""

from dataclasses import replace
from itertools import takewhile

from roomwright.words.commonness import stock_rooms
from roomwright.words.describing import EACH_ROOM, WHOLE_FLOOR
from roomwright.words.ledger import Ledger
from roomwright.words.lexicon import ENGLISH
from roomwright.words.overall import read_denied
from roomwright.words.phrases import Phrase, in_sentences
from roomwright.words.terms import HIDDEN, NONE, ONLY, PLACING, ROOMS, STOCK, THINGS, Link, Part

_WHERE_NOT = "words say where things lie, but not where they do not. A --plan does."
_NO_LIMITS = 'words set no limits on the sides of rooms. Say "small rooms" or "big rooms".'
_RELATING = (*PLACING, Link.IN, Link.GUARDING, Link.GUARDED)
_SAYING = (Link.IS, Link.WITH, Link.NONE)
_COUNTABLE = ("monster", "item", "trap")
_WAYS_OUT = ("exit", "entrance", "door", "route")


def settle_scopes(ledger: Ledger, phrases: list[Phrase]) -> list[Phrase]:
    """The phrases that can be read one by one. What the others ask is granted or refused here."""
    spent: set[Phrase] = set()
    turned: dict[Phrase, Phrase] = {}
    of_ways = False
    for before, phrase, after in in_sentences(phrases):
        after = after if after and not after.parted else None
        of_ways = (of_ways and bool(before)) or (
            phrase.value == "route" and (phrase.number or 0) > 1
        )
        if _is_an_interval(phrase):
            ledger.cannot(ledger.quote(phrase.terms), "words set no intervals. Give a count.")
            spent.add(phrase)
        elif (
            phrase.has(Part.NO) and phrase.head is Part.PRONOUN and after and after.link in _SAYING
        ):
            # "None of them is flooded" must not flood them.
            if after.nouns or after.described_by(Part.TRAIT) != after.adjectives:
                ledger.cannot(ledger.quote([*phrase.terms, *after.terms]), WHOLE_FLOOR)
            else:
                read_denied(ledger, after)
            spent.update((phrase, after))
        elif phrase.terms[0].words == ("neither",) and phrase.has(Part.DEFINITE):
            # "Neither the hall nor the chapel has monsters" forbids neither room.
            ledger.cannot(ledger.quote(phrase.terms), 'say it of each, as in "an empty hall".')
            for room in (phrase, *phrases[phrases.index(phrase) + 1 :][:1]):
                room.determiners.pop(Part.NO, None)
        elif phrase.head is Part.ROOM and after and _is_a_limit(after):
            # "No room smaller than 5x5" must not size the floor.
            ledger.cannot(ledger.quote(phrase.terms + after.terms), _NO_LIMITS)
            spent.update((phrase, after))
        elif phrase.denied and not phrase.nouns and _is_a_limit(phrase):
            ledger.cannot(ledger.quote(phrase.terms), _NO_LIMITS)  # "none bigger than 7x7"
            spent.add(phrase)
        elif before in spent and phrase.link is Link.AND and phrase.described_by(Part.SIDES):
            spent.add(phrase)  # the second half of "rooms between 4x4 and 7x7"
        elif of_ways and _is_one_of_them(phrase):
            # In "two ways to the boss, one with traps" the traps are not the boss's.
            said = [phrase, after] if after and after.link in _SAYING else [phrase]
            words = ledger.quote([term for each in said for term in each.terms])
            ledger.cannot(words, "words do not tell one way from another. A --plan does.")
            spent.update(said)
        elif after and _leads_outside(phrase, after):
            phrase.recast(phrase.nouns[-1], phrase.nouns[-1].taken_as(Part.STUFF, "back way"))
            ledger.applied.update(term.start for term in after.terms)
            spent.add(after)
        elif phrase.head is Part.CREATURE and after and _are_gone(after):
            ledger.applied.update(term.start for term in (*phrase.terms, *after.terms))
            spent.update((phrase, after))
        elif before and _is_a_yardstick(before, phrase):
            spent.add(phrase)  # The audit reports it.
        elif phrase.value == "passage" and after and _has_traps(phrase, after):
            # "Two hallways with traps in them" are trapped.
            phrase.take(after.nouns[-1].taken_as(Part.MOOD, {"trap": 2}))
            spent.update((after, *_in_them(phrases, after)))
        elif phrase.denied and _are_all_alike(phrase) and after and after.says("side"):
            ledger.set("dead_ends", 0, ledger.quote(phrase.terms))  # "no room is a dead end"
            ledger.applied.update(term.start for term in after.terms)
            spent.update((phrase, after))
        elif phrase.denied and _are_all_alike(phrase) and (told := _said_of(phrases, phrase)):
            # "Not a single room should be dry" must not dry the floor.
            ledger.cannot(ledger.quote([*phrase.terms, *told.terms]), "say what is wanted instead.")
            spent.update((phrase, told))
        elif (
            phrase.bound
            and after
            and after.link is Link.IN
            and (_is_any_one_room(after) or (phrase.bound == "most" and _is_every_room(after)))
        ):
            ledger.cannot(ledger.quote([*phrase.terms, *after.terms]), EACH_ROOM)
            spent.update((phrase, after))  # "never more than three monsters in a room"
        elif _keeps_a_room_clear(before, phrase, after):
            # "No undead in the kitchen" is met by no monsters there.
            ledger.applied.update(term.start for term in phrase.terms)
            phrase.drop(*phrase.adjectives, *phrase.nouns[:-1])
            phrase.recast(phrase.nouns[-1], phrase.nouns[-1].taken_as(Part.STUFF, "monster"))
        elif after and _is_a_share_of_the_rooms(phrase, after):
            stock_rooms(ledger, str(phrase.value), 0.5, ledger.quote(phrase.terms))
            ledger.applied.update(term.start for term in phrase.terms)
            spent.update((phrase, after))
        elif after and (type := _kept_from_the_corridors(phrase, after)):
            ledger.wishes.not_in_corridors += (type,)
            ledger.applied.update(term.start for term in (*phrase.terms, *after.terms))
            spent.update((phrase, after))
        elif phrase.has(Part.NO) and phrase.denied:
            spent.update(_denied_relation(ledger, before, phrase, after))
        elif after and (
            _have_doors(phrase, after, Link.WITH) or _have_doors(after, phrase, Link.IN)
        ):
            ledger.set_amount("door", 3, ledger.quote([*phrase.terms, *after.terms]))
            ledger.applied.update(term.start for term in (*phrase.terms, *after.terms))
            spent.update((phrase, after))
        elif after and after.link is Link.WITH and _is_every_room(phrase) and not after.denied:
            if phrase.value != "passage" and (after.head in THINGS or after.value in _COUNTABLE):
                # "Every room has a rat" is read as "a rat in every room".
                turned[phrase] = replace(after, link=phrase.link, opens=phrase.opens)
                turned[after] = replace(phrase, link=Link.IN, opens=False, parted=False)
            else:
                spent.update(_in_every_room(ledger, phrase, after))
        elif after and _is_every_one_of_a_kind(phrase, after):
            ledger.cannot(ledger.quote([*phrase.terms, *after.terms]), EACH_ROOM)
            spent.add(phrase)
        elif after and after.link is Link.IN and phrase.value == "water" and _is_every_room(after):
            ledger.set_amount("water", 3, ledger.quote(phrase.terms))
            spent.update((phrase, after))
        elif after and after.link is Link.IN and _is_stock(phrase) and _are_most_rooms(after):
            factor = 3 if phrase.value == "water" else 2
            ledger.set_amount(str(phrase.value), factor, ledger.quote(phrase.terms))
            spent.update((phrase, after))
        elif (
            after
            and after.link is Link.IN
            and _is_stock(phrase)
            and (share := _share_of_the_rooms(after))
        ):
            stock_rooms(ledger, str(phrase.value), share, ledger.quote(phrase.terms))
            spent.update((phrase, after))
        elif after and after.value in _COUNTABLE and (share := _share_of_the_rooms(phrase)):
            share = 1 - share if after.denied else share
            stock_rooms(ledger, str(after.value), share, ledger.quote(phrase.terms))
            spent.update((phrase, after))
    return [turned.get(phrase, phrase) for phrase in phrases if phrase not in spent]


def _kept_from_the_corridors(things: Phrase, where: Phrase) -> str | None:
    """The type of things in "no traps in the corridors"."""
    if not (things.denied and where.link is Link.IN and where.value == "passage"):
        return None
    if things.head is Part.STUFF and things.value in STOCK:
        return "item" if things.value == "treasure" else str(things.value)
    return THINGS[things.head] if things.head in THINGS and things.head is not Part.PROP else None


def _have_doors(rooms: Phrase, doors: Phrase, link: Link) -> bool:
    """Whether they are "a door on every room" or "every room has a door"."""
    is_plain = doors.value == "door" and doors.determiners.keys() <= {Part.ARTICLE}
    is_plain &= not doors.adjectives and len(doors.nouns) == 1
    return is_plain and _is_every_room(rooms) and link in (rooms.link, doors.link)


def _keeps_a_room_clear(before: Phrase | None, phrase: Phrase, after: Phrase | None) -> bool:
    if not (phrase.denied and phrase.head is Part.CREATURE and phrase.link not in PLACING):
        return False
    is_had = before and before.head is Part.KIND and phrase.led_by[-1:] in (["has"], ["have"])
    is_put = after and after.link is Link.IN and after.head is Part.KIND and not after.denied
    return bool(is_had or is_put) and not phrase.has(Part.DEFINITE)


def _is_a_share_of_the_rooms(things: Phrase, rooms: Phrase) -> bool:
    """Whether they are "half as many traps as rooms"."""
    is_half = things.terms[0].name == "half as many" and things.value in _COUNTABLE
    return is_half and rooms.led_by == ["as"] and _are_all_alike(rooms)


def _has_traps(corridors: Phrase, had: Phrase) -> bool:
    is_plain = had.value == "trap" and not (had.adjectives or had.amount or had.number)
    return bool(corridors.number) and had.link is Link.WITH and is_plain


def _in_them(phrases: list[Phrase], things: Phrase) -> list[Phrase]:
    following = phrases[phrases.index(things) + 1 :][:1]
    return [p for p in following if p.link is Link.IN and p.head in (Part.PRONOUN, Part.STUFF)]


def _said_of(phrases: list[Phrase], subject: Phrase) -> Phrase | None:
    """The adjectives after its "is", which may come after "in the sewers"."""
    clause = takewhile(lambda p: not (p.parted or p.opens), phrases[phrases.index(subject) + 1 :])
    said = (
        p
        for p in clause
        if (p.link is Link.IS and not p.nouns) or (p.link is Link.WITH and p.bound)
    )
    return next(said, None)


def _is_any_one_room(phrase: Phrase) -> bool:
    return _are_all_alike(phrase) and phrase.has(Part.ARTICLE)


def _leads_outside(way: Phrase, end: Phrase) -> bool:
    """Whether it is "a secret passage to the sewers", which are no part of the floor."""
    is_a_way = way.value in ("passage", "route", "back way")
    is_a_way |= way.head is Part.KIND and way.says(HIDDEN)  # "a secret shaft to the surface"
    if not is_a_way or way.denied or end.link is not Link.TO:
        return False
    meaning = (
        ENGLISH.get(tuple(end.nouns[-1].name.removesuffix("s").split())) if end.nouns else None
    )
    is_elsewhere = meaning and meaning.part is Part.PLACE and not meaning.value.also
    is_outside = end.head is Part.OUTSIDE or (end.plural and end.nouns[-1].name == "dock")
    return bool(is_elsewhere or is_outside) and not (way.plural and way.opens)


def _is_one_of_them(phrase: Phrase) -> bool:
    is_described = phrase.has(Part.ARTICLE) and [term.name for term in phrase.nouns] == ["one"]
    return is_described or (phrase.number == 1 and bool(phrase.amount or not phrase.nouns))


def _are_gone(said: Phrase) -> bool:
    """Whether it ends "the crew are missing"."""
    return said.link in _SAYING[::2] and [
        term.name for term in said.terms if term.name != "all"
    ] in (
        ["missing"],
        ["dead"],
    )


def _is_a_limit(phrase: Phrase) -> bool:
    return bool((phrase.bound or phrase.link is Link.BETWEEN) and phrase.described_by(Part.SIDES))


def _is_an_interval(phrase: Phrase) -> bool:
    """Whether it is "every 3 floors" or "every ten feet"."""
    every = bool(phrase.terms) and phrase.terms[0].words == ("every",)
    every &= phrase.head is not Part.BRANCH  # "every one of the three wings"
    is_vague = [term.part for term in phrase.terms[1:2]] == [Part.AMOUNT]
    return every and ((phrase.number or 0) > 1 or is_vague or not phrase.nouns)


def _is_a_yardstick(before: Phrase, phrase: Phrase) -> bool:
    """Whether a thing is named only to measure by: "too small for humans"."""
    sized = any(term.part in (Part.SIZE, Part.SPAN) for term in before.terms[-1:])
    return sized and phrase.led_by == ["for"] and phrase.head in THINGS


def _denied_relation(
    ledger: Ledger, before: Phrase | None, phrase: Phrase, after: Phrase | None
) -> list[Phrase]:
    """Part two things whose relation is denied. Gives the phrases that then ask for nothing."""
    named = phrase.has(Part.DEFINITE) and phrase.head in (*ROOMS, Part.PLACE, *THINGS)
    if before and named and phrase.link in PLACING:
        first, second = before, phrase  # "the vault is not behind the chapel"
    elif (
        after
        and phrase.value == "monster"
        and (after.value == "entrance" or after.link is Link.GUARDING)
    ):
        after.link = Link.IN  # Nothing starts within a few steps of the entrance anyway.
        return []
    elif after and after.link in _RELATING and not _is_plain_denial(phrase, after):
        first, second = phrase if phrase.nouns or not before else before, after
    else:
        return []
    is_next = second.link is Link.NEXT or second.led_by[-2:] == ["connect", "to"]
    if is_next and (named or not phrase.nouns) and second.head is not Part.STUFF:
        second.link, second.parted = Link.FAR, False
        del phrase.determiners[Part.NO]
        ledger.applied.update(term.start for term in phrase.terms if term.part is Part.NO)
        return [] if phrase.nouns else [phrase]
    ledger.cannot(ledger.quote([*first.terms, *second.terms]), _WHERE_NOT)
    second.link, second.parted, second.predicate = Link.COMMA, True, False
    if named:
        del phrase.determiners[Part.NO]
    spent = [] if named else [phrase]
    return spent + [second] * (second.head in (Part.STUFF, Part.PRONOUN))


def _is_plain_denial(phrase: Phrase, after: Phrase) -> bool:
    """Whether it is "no boss on this floor" or "no traps in the hall", which can be granted."""
    if not phrase.nouns:
        return after.link is Link.IN and after.head in (Part.PLACE, Part.FLOOR)
    if after.link is Link.IN:
        return phrase.head is Part.STUFF or after.head not in ROOMS or _is_every_room(after)
    whole = after.head is Part.ROOM and after.plural  # "no doors between rooms"
    return whole or after.head not in (*ROOMS, Part.PLACE, Part.STUFF, Part.PRONOUN, *THINGS)


def _is_every_room(phrase: Phrase) -> bool:
    return _are_all_alike(phrase) and phrase.amount == ONLY


def _is_every_one_of_a_kind(phrase: Phrase, had: Phrase) -> bool:
    """Whether it is "every cell has a secret door", which does not make every room a cell."""
    every = phrase.head is Part.KIND and phrase.amount == ONLY and not phrase.plural
    return every and had.link is Link.WITH and had.head is Part.STUFF


def _is_stock(phrase: Phrase) -> bool:
    stocked = phrase.value in (*THINGS.values(), "treasure", "water", "light", "pit")
    return phrase.head is Part.STUFF and stocked and not phrase.determiners


def _are_most_rooms(phrase: Phrase) -> bool:
    amount = phrase.amount or NONE
    return _are_all_alike(phrase) and not amount.share and 2 <= amount.factor < ONLY.factor


def _share_of_the_rooms(phrase: Phrase) -> float | None:
    return phrase.amount.share if phrase.amount and _are_all_alike(phrase) else None


def _are_all_alike(phrase: Phrase) -> bool:
    plain = phrase.head is Part.ROOM or phrase.value in ("dead end", "passage")
    return plain and len(phrase.nouns) == 1 and not phrase.adjectives and phrase.number is None


def _in_every_room(ledger: Ledger, rooms: Phrase, had: Phrase) -> list[Phrase]:
    """Read "every room has ...". Gives the phrases that this uses up."""
    quote = ledger.quote([*rooms.terms, *had.terms])
    if had.value in _WAYS_OUT and (had.plural or (had.number or 0) > 1):
        ledger.set("dead_ends", 0, quote)
        if (had.number or 0) > 2 or not (had.bound == "least" or had.amount):
            ledger.cannot(quote, "every room lies on a loop, but its doors are not counted.")
        return [rooms, had]
    if had.nouns:
        ledger.cannot(quote, EACH_ROOM)
    if had.head is Part.STUFF and had.value in (*THINGS.values(), "treasure", "light"):
        ledger.set_amount(str(had.value), 3, quote)
        return [rooms, had]
    return []
