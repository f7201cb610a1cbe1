"""What carries from one phrase into the next: a name, a quantity, the noun of a pronoun."""

from itertools import pairwise, takewhile

from roomwright.words.buildings import rooms_of
from roomwright.words.compass import SIDES
from roomwright.words.phrases import GODS, Phrase, in_sentences
from roomwright.words.terms import (
    ADJECTIVES,
    APART,
    HAS,
    LISTING,
    MOST,
    ONLY,
    ROOMS,
    ROOMS_AND_PLACES,
    THINGS,
    Link,
    Part,
    Place,
    Term,
)

_ROOMS = Term(Part.ROOM, None, True, None, ("rooms",), 0, 0, "room")
_THE_REST = (("rest",), ("everything", "else"))
_EACH = (("each", "one"), ("theyre",))
_SAYING = (Link.NONE, Link.IS, Link.COLON)
_WAYS_IN = ("well", "cellar", "basement", "shaft")
_HOMES = ("lair", "den", "nest", "cave", "cavern", "warren", "hive")


def name_pronouns(phrases: list[Phrase]) -> None:
    """Put its noun for a pronoun that means what the whole floor has: "12 rooms, half of them"."""
    meant: list[Term] | None = [_ROOMS]
    for phrase in phrases:
        last = phrase.nouns[-1] if phrase.nouns else _ROOMS
        if last.part is not Part.PRONOUN:
            general = phrase.head is Part.STUFF or _are_plain_rooms(phrase)
            if phrase.plural and phrase.value != "key":
                meant = [*phrase.described_by(Part.TRAIT), last] if general else None
        elif meant and _stands_for_many(phrase, last, meant[-1]):
            said = [term._replace(start=last.start, end=last.end) for term in meant]
            if last.words in (*_THE_REST, *_EACH):
                said.insert(0, last.taken_as(Part.AMOUNT, ONLY if last.words in _EACH else MOST))
            said[-1] = said[-1]._replace(plural=last.words != ("one",))
            # "The last one" is only some door, and "Orla's Rest" is a name.
            names = phrase.described_by(Part.FLAVOUR) if last.words in _THE_REST else []
            phrase.drop(last, *(phrase.adjectives if last.words == ("one",) else names))
            for term in said:
                phrase.take(term)


def share_nouns(phrases: list[Phrase]) -> None:
    """Give each its noun in "red, blue and green keys" or "north and south wings"."""
    noun: Term | None = None
    for phrase in reversed(phrases):
        if noun and not phrase.nouns and _tells_from_its_like(phrase, noun):
            phrase.take(noun._replace(start=phrase.terms[-1].start, end=phrase.terms[-1].end))
        elif phrase.nouns and phrase.link in LISTING:
            last = phrase.nouns[-1]
            noun = last._replace(plural=False) if _tells_from_its_like(phrase, last) else None
            if noun and phrase.number is None and _follows_its_like(phrase, phrases):
                phrase.recast(last, noun)
        else:
            noun = None


def name_the_other(phrases: list[Phrase]) -> None:
    """Give its noun to the end of "one key in the hall and the other in the yard"."""
    for at, phrase in enumerate(phrases):
        if [term.name for term in phrase.terms] != ["the", "other"]:
            continue
        earlier = [p for p in phrases[max(at - 8, 0) : at] if p.value == "key"]
        if len(earlier) == 1 and earlier[0].number == 1 and earlier[0].link is phrase.link:
            the, other = phrase.terms
            phrase.drop(the, other)
            phrase.take(the.taken_as(Part.ARTICLE))
            phrase.take(earlier[0].nouns[-1]._replace(start=other.start, end=other.end))


def mark_what_they_are(phrases: list[Phrase]) -> None:
    """Read the comma of "two side rooms, an armoury and a larder" as a colon."""
    for at, rooms in enumerate(phrases):
        is_aside = rooms.head is Part.BRANCH or (rooms.head is Part.ROOM and rooms.says("side"))
        named = phrases[at + 1 : at + 1 + (rooms.number or 0)] if is_aside else []
        links = [Link.COMMA] * (len(named) - 1) + [Link.AND]
        are_rooms = all(p.has(Part.ARTICLE) and p.head in (Part.KIND, Part.PLACE) for p in named)
        if (
            named[1:]
            and len(named) == rooms.number
            and are_rooms
            and [phrase.link for phrase in named] == links
        ):
            named[0].link = Link.COLON


def share_verbs(phrases: list[Phrase]) -> None:
    """Give their verbs to the ends of "the tomb is hidden and trapped" and "the hall has rats,
    the cell a trap"."""
    for had, room, thing in zip(phrases, phrases[1:], phrases[2:], strict=False):
        is_another = room.link in LISTING and room.has(Part.DEFINITE) and room.head in ROOMS
        if had.led_by in HAS and is_another and thing.link is Link.NONE and thing.determiners:
            thing.link, thing.led_by = had.link, had.led_by
    for before, phrase in pairwise(phrases):
        are_adjectives = all(p.terms and p.terms == p.adjectives for p in (before, phrase))
        if are_adjectives and before.link is Link.IS and phrase.led_by == ["and"]:
            phrase.link, phrase.parted = Link.IS, False


def share_what_is_owned(phrases: list[Phrase]) -> None:
    """Give its noun to the end of "the queen's tomb is next to the king's"."""
    for before, phrase in pairwise(phrases):
        owned = before.nouns[-1] if any(noun.owner for noun in before.nouns[:-1]) else None
        is_an_owner = phrase.terms[-1].owner and phrase.head is not Part.PRONOUN
        if owned and is_an_owner and owned.part in ROOMS_AND_PLACES:
            end = phrase.terms[-1].end
            phrase.take(owned._replace(start=end, end=end))


def spell_out_keys(phrases: list[Phrase]) -> list[Phrase]:
    """Make a red key and a blue key of "two keys: red and blue"."""
    for at, keys in enumerate(phrases):
        if keys.value != "key":
            continue
        colours = list(takewhile(lambda p: p.says("colour") and not p.nouns, phrases[at + 1 :]))
        if len(colours) == keys.number and colours[1:]:
            for each in colours:
                word = each.terms[-1]
                each.take(keys.nouns[-1]._replace(plural=False, start=word.start, end=word.end))
            colours[0].link, colours[0].opens = keys.link, keys.opens
            return phrases[:at] + phrases[at + 1 :]
    return phrases


def _tells_from_its_like(phrase: Phrase, noun: Term) -> bool:
    if noun.value in ("key", "door"):
        return phrase.says("colour")
    if noun.part in (Part.ROOM, Part.KIND) and [t.value for t in phrase.adjectives] == ["noun"]:
        return not phrase.determiners and (phrase.plural or not phrase.nouns)
    return any(term.value in SIDES and len(term.words) < 3 for term in phrase.adjectives)


def _follows_its_like(phrase: Phrase, phrases: list[Phrase]) -> bool:
    before = phrases[phrases.index(phrase) - 1]
    return not before.nouns and _tells_from_its_like(before, phrase.nouns[-1])


def _are_plain_rooms(phrase: Phrase) -> bool:
    return [term.name for term in phrase.nouns] == ["room"] and not phrase.adjectives


def _stands_for_many(phrase: Phrase, pronoun: Term, noun: Term) -> bool:
    if phrase.number is not None:
        return (
            pronoun.words == ("them",) and noun.value == "route"
        )  # "two ways, one of them secret"
    if pronoun.words == ("one",):
        return noun.value in ("door", "lock")  # "three locked doors, the boss behind the last one"
    if pronoun.words == ("ones",):
        return noun.name in ("monster", "enemy", "foe")  # "few enemies, but nasty ones"
    if pronoun.words == ("it",):
        return bool(phrase.amount) and noun.part is Part.ROOM  # "half of it"
    plain = phrase.link in (*APART, Link.IS, Link.NONE)
    if pronoun.words in _EACH:
        return noun.part is Part.ROOM and (plain or phrase.link is Link.IN)
    return (
        plain
        and pronoun.words in (("them",), *_THE_REST)
        and noun.value in (None, "monster", "door")
    )


def join_names(phrases: list[Phrase]) -> list[Phrase]:
    """Make one phrase of "all rooms are small", and one of "the hall of mirrors"."""
    joined = phrases[:1]
    for phrase in phrases[1:]:
        last = joined[-1]
        others = [term for term in phrase.terms if term.part not in (*ADJECTIVES, Part.BOUND)]
        bare = phrase.adjectives and not others
        every = (last.amount == ONLY or last.plural) and last.number is None
        every |= last.denied and last.head is Part.STUFF and phrase.predicate  # "no door is locked"
        rooms = len(last.nouns) == 1 and last.head is Part.ROOM and not last.has(Part.MINE)
        halls = len(last.nouns) == 1 and last.value in ("passage", "door", "monster")
        ways = last.value in ("route", "passage", "door") and bool(last.number)
        if bare and (ways or (every and (rooms or halls))) and phrase.link in _SAYING:
            for term in phrase.terms:
                last.take(term)
        elif phrase.link is Link.OR and _is_an_alternative(phrase, last):
            phrase.link, phrase.opens, phrase.parted = last.link, last.opens, last.parted
            joined[-1] = phrase
        elif _ends_the_name(phrase, last) or (bare and phrase.terms[0].value == "title"):
            last.tail += [phrase.terms[0]._replace(part=Part.LINK, name="of")] if last.tail else []
            for term in phrase.terms:
                # In "the ghost of the keeper at the top" the name ends at the keeper.
                is_where = term.part is Part.SPOT and len(term.words) > 1
                (last.take if is_where else last.tail.append)(term)
        else:
            joined.append(phrase)
    return joined


def _is_an_alternative(phrase: Phrase, last: Phrase) -> bool:
    """Whether one will do for both: "an ogre or a troll"."""
    single = all(each.has(Part.ARTICLE) and not each.amount for each in (phrase, last))
    alike = {phrase.head, last.head} <= {Part.KIND, Part.PLACE} or phrase.head is last.head
    return single and alike and bool(phrase.nouns) and not last.unknown


def _ends_the_name(phrase: Phrase, last: Phrase) -> bool:
    sacred = bool(last.nouns) and last.nouns[-1].name in ("shrine", "temple", "altar")
    if sacred and phrase.led_by == ["to"] and phrase.head is Part.CREATURE:
        return True  # "A shrine to a dragon" holds none.
    return (phrase.link is Link.OF or _is_a_god(phrase)) and _is_a_name(phrase, last)


def _is_a_god(phrase: Phrase) -> bool:
    """Whether it ends "a temple to the rat god" or "a shrine to Zorg"."""
    last = phrase.terms[-1]
    named = last.value == "name" and phrase.link is Link.TO
    return phrase.link in (Link.TO, Link.WITH) and (last.name in GODS or named)


def _is_a_name(phrase: Phrase, last: Phrase) -> bool:
    """Whether what follows an "of" only names what came before it."""
    if last.head not in (Part.PLACE, Part.FLOOR, Part.KIND, Part.ROOM, Part.FEATURE, *THINGS):
        return False
    if phrase.head is Part.OUTSIDE and rooms_of(phrase.nouns[-1].name) and last.head not in THINGS:
        return False  # "two floors of an inn"
    are_rulers = phrase.head is Part.CREATURE and phrase.nouns[-1].value.leader
    is_a_title = phrase.has(Part.DEFINITE) and (are_rulers or not phrase.nouns)
    is_counted = phrase.number and not is_a_title  # "the crypt of the three kings"
    if last.terms[-1].part is Part.SPOT or is_counted or phrase.amount:
        return False
    if last.head is Part.FEATURE and phrase.value in ("lava", "water"):
        return True
    # "The hall of kings" is called after them, where "a hall of goblins" has them.
    creature = phrase.nouns[-1].value if phrase.head is Part.CREATURE and phrase.plural else None
    leaders = creature and creature.leader and not creature.social
    leaders = leaders and not (last.head is Part.PLACE and phrase.nouns[-1].theme == "cave")
    if leaders and (last.head is Part.KIND or phrase.has(Part.DEFINITE)) and not is_a_home(last):
        return True
    if last.head is Part.KIND and phrase.plural and phrase.value == "person":
        return not phrase.adjectives  # "the hall of ancestors"
    if last.head is Part.CREATURE and last.tail and phrase.head is Part.PLACE:
        return True  # "the ghost of the lady of the house"
    if last.head in THINGS and phrase.head in (*THINGS, Part.OUTSIDE, None):
        return True
    # "Of the snake god" ends in a word that is no noun of ours, so its snake is no creature.
    ending = phrase.terms[-1]
    if ending.part in (Part.FLAVOUR, Part.UNKNOWN):
        return not ending.value or ending.part is Part.FLAVOUR
    return phrase.head in (Part.OUTSIDE, Part.ITEM) and last.head is not Part.ROOM


def is_a_home(phrase: Phrase) -> bool:
    """Whether its place is where one creature, or one family, lives."""
    return phrase.nouns[-1].name in _HOMES


def _is_general(phrase: Phrase) -> bool:
    return phrase.head is Part.STUFF or (phrase.plural and phrase.link is not Link.COMMA)


def enter_by_the_first_room(phrases: list[Phrase]) -> None:
    """Make the entrance of the well in "a well leads down to a cave", and the floor of the cave."""
    first, second = [*phrases, Phrase(), Phrase()][:2]
    is_a_way_in = first.head in ROOMS_AND_PLACES and first.nouns[-1].name.endswith(_WAYS_IN)
    leads_on = second.link is Link.TO or second.follows(("connects to", "into"))
    if is_a_way_in and leads_on and second.value == "passage" and second.has(Part.CREATURE):
        tunnel = second.nouns[-1]._replace(theme="cave")  # "a smugglers' tunnel"
        second.recast(second.nouns[-1], tunnel.taken_as(Part.PLACE, Place(built=True, weak=True)))
    if not (is_a_way_in and leads_on and second.head is Part.PLACE) or second.has(Part.DEFINITE):
        return
    if second.nouns[-1].value.also != "indoor" and not second.number:
        room = first.nouns[-1]
        first.recast(room, room._replace(part=Part.KIND, value=None, plural=False))
        first.take(room._replace(part=Part.SPOT, value="start", words=("at", "the", "start")))
        second.link, second.opens, second.parted = Link.STOP, True, True


def lead_doors_on(phrases: list[Phrase]) -> list[Phrase]:
    """Make "a secret door to the lab" of "a secret door in the manor, and behind it is the lab"."""
    for at, (it, room) in enumerate(pairwise(phrases)):
        is_behind_it = it.link is Link.BEHIND and it.parted and it.head is Part.PRONOUN
        earlier = [p for p in phrases[max(at - 2, 0) : at] if p.head is not Part.PLACE]
        door = earlier[-1] if earlier else Phrase()
        if is_behind_it and room.link is Link.IS and door.value == "door" and not door.plural:
            others = [phrase for phrase in phrases[:at] if phrase is not door]
            for first in others[:1]:
                first.link, first.opens = Link.STOP, True
            door.link, door.opens, room.link, room.predicate = Link.STOP, True, Link.TO, False
            return [*others, door, *phrases[at + 1 :]]
    return phrases


def share_quantities(phrases: list[Phrase]) -> None:
    """Carry "no" or "lots of" along a list: "no water, pits or traps"."""
    giver: Phrase | None = None
    waiting: list[Phrase] = []
    for before, phrase, _ in in_sentences(phrases):
        # "Leave out the creatures and the loot"
        shared = {Part.DEFINITE} if giver and giver.denied and giver.has(Part.DEFINITE) else set()
        if giver and giver.denied and phrase.amount == ONLY and giver.has(Part.AMOUNT):
            shared.add(Part.AMOUNT)  # "without all the monsters and all the loot"
        is_bare = phrase.determiners.keys() <= (shared if _is_general(phrase) else set())
        if giver and not phrase.opens and is_bare and phrase.link in LISTING:
            waiting.append(phrase)
            # After "and", a lone room is a new wish: "no water and boss behind a locked door".
            general = phrase.head is Part.STUFF or phrase.plural or not phrase.nouns
            if phrase.link is Link.OR or (phrase.link is Link.AND and general and phrase.nouns):
                # In "no doors, goblins and wolves" the goblins are wanted.
                alike = all(t.head in (giver.head, None) or t.has(Part.DEFINITE) for t in waiting)
                if not giver.denied and phrase.head is Part.STUFF and phrase.adjectives:
                    waiting = []  # "lots of loot and weak enemies"
                if giver.amount == ONLY and phrase.value == "passage":
                    waiting = []  # "Only square rooms and hallways" is no floor of hallways.
                for taker in waiting if alike or phrase.link is Link.OR or not giver.denied else ():
                    for part in (Part.NO, Part.AMOUNT):
                        if part in giver.determiners:
                            taker.determiners[part] = giver.determiners[part]
                waiting = []
            elif not general:
                giver = giver if phrase.link is Link.COMMA else None
        elif giver and giver.denied and phrase.link is Link.OR and not phrase.amount:
            phrase.determiners |= {p: t for p, t in giver.determiners.items() if p is Part.NO}
        else:
            is_another = phrase.link is Link.OR and bool(phrase.nouns)
            if is_another and before and before.terms[0].words[0] in ("no", "nothing"):
                # "Nothing living or undead"
                phrase.determiners.setdefault(Part.NO, before.terms[0].taken_as(Part.NO))
            gives = phrase.amount and phrase.number is None and not phrase.trailing
            giver, waiting = phrase if gives and phrase.nouns + phrase.unknown else None, []


def with_the_place_first(phrases: list[Phrase]) -> list[Phrase]:
    """Make a floor and a room of "the manor's study", where no other words name a place."""
    placed = [phrase for phrase in phrases if phrase.has(Part.PLACE)]
    owner = placed[0].nouns[0] if placed else None
    if not owner or not (owner.part is Part.PLACE and owner.owner and placed[0].nouns[1:]):
        return phrases
    last = placed[0].nouns[-1]
    is_a_room = last.part in (Part.KIND, Part.ROOM) or (last.part is Part.PLACE and last.value.also)
    if not is_a_room or last.plural or owner.value.also == "indoor" or placed[0] is phrases[0]:
        return phrases
    place = Phrase()
    place.take(owner._replace(owner=False))
    placed[0].drop(owner)
    return [place, *phrases]
