"""Several words that are read as one, or in another order: "a bone pile", "hide a shrine"."""

import re
from itertools import takewhile

from roomwright.words.context.names import after_my, as_typed, length_of_name
from roomwright.words.context.neighbours import (
    CLASSES,
    COUNTING,
    NOTHING,
    POINTING,
    is_a_noun,
    is_a_noun_next,
)
from roomwright.words.context.pointing import ENDS
from roomwright.words.lexicon import ENGLISH
from roomwright.words.terms import (
    ADJECTIVES,
    APART,
    HEAPS,
    IDLE,
    LOCKED,
    PLACING,
    RING,
    ROOMS_AND_PLACES,
    SOMETHING,
    STOCK,
    THINGS,
    Amount,
    Creature,
    Link,
    Meaning,
    Part,
    Term,
)

_PUTTING = (*PLACING, Link.IN, Link.GUARDING)
_OUT_AT = (Link.IN, Link.UNDER, Link.NEXT)
_NEEDING = (("needs",), ("requires",), ("takes",), ("needing",), ("requiring",))
_SAID_OF_IT = (Part.MOOD, Part.FLAVOUR, Part.SIZE, Part.FILLER)
_PLAYED = ("game", "campaign", "one shot", "one-shot", "scenario")
_PLENTY = (
    *("rare", "scarce", "sparse", "limited", "plentiful", "abundant", "frequent", "almost gone"),
    *("nearly gone", "running low", "twice as common", "twice as common as usual", "halved"),
    *("doubled", "cut in half"),
)
_ROUSING = {(word,) for word in ("into", "woke", "woken", "awakened", "unleashed", "let")}
_PLAYING = (("playing",), ("plays",), ("play",))
_FOR_A_PARTY = ["for", "a", "party", "of"]
_LEFT = ("left", "abandoned", "fled", "deserted")
_OUTNUMBERING = ("outnumber", "outnumbers", "outnumbering")
_SHAPED_LIKE = ("shaped like", "in the shape of")


def as_an_idiom(
    term: Term, settled: list[Term], ahead: list[Term], text: str
) -> tuple[Term, int] | None:
    """The term, and how many of those `ahead` went into it. It may rewrite the end of `settled`."""
    before, following, used = settled[-1] if settled else NOTHING, ahead[0], 0
    if term.words == ("cave",) and _is_a_cave_in(term, ahead, text):
        term, used = as_typed([term, following], Part.KIND, None, text), 1
        term = term._replace(value=None, plural=following.words == ("ins",), name="cave-in")
    elif term.part in THINGS and _is_half_of_an_adjective(term, ahead, text):
        term, used = as_typed([term, following], Part.FLAVOUR, "name", text), 1
    elif term.words == ("docks",) and settled[1:] and settled[-2].value in _OUT_AT:
        term = term.taken_as(Part.OUTSIDE)  # "a den by the docks"
    elif term.part is Part.CREATURE and _shares_a_place(term, ahead):
        term = term._replace(plural=True)  # "an orc and goblin fort"
    elif term.words in _NEEDING and following.part in COUNTING and ahead[1].value == "key":
        # "A vault that needs two keys" lies behind two locks.
        settled.extend((term.taken_as(Part.LINK, Link.BEHIND), following))
        term, used = ahead[1].taken_as(Part.STUFF, "lock"), 2
    elif term.words == ("something",) and before.words[-1:] in _ROUSING:
        # What "they dug into" is the boss.
        settled[-1] = before.taken_as(Part.LINK, Link.COMMA)
        term = term._replace(part=Part.CREATURE, value=Creature(leader=True), name=SOMETHING)
        used = len(list(takewhile(lambda each: each.part is not Part.LINK, ahead[:2])))
    elif (
        term.words == ("something",)
        and before.value is not Link.STOP
        and before.part is not Part.NO
        and _lurks(ahead)
    ):
        term = term._replace(part=Part.CREATURE, value=Creature(), name=SOMETHING)
        used = int(following.part in ADJECTIVES)
    elif term.part is Part.CREATURE and following.name in _PLAYED and not term.owner:
        are_foes = term.theme or term.name == "zombie"  # "A spy game" has no spies to fight.
        term = term._replace(plural=True) if are_foes else term.taken_as(Part.FILLER)
    elif term.part is Part.CREATURE and following.owner and _is_a_band(following):
        term, used = term._replace(plural=True, owner=True), 1  # "a mercenary company's base"
    elif term.words == ("where",) and (used := _length_of_resting(ahead, "can")):
        settled.append(term.taken_as(Part.LINK, Link.IS))  # "a shrine where the party can rest"
        term = term._replace(
            part=Part.MOOD, value={"monster": 0, "trap": 0}, end=ahead[used - 1].end
        )
    elif term.words in _PLAYING and following.part is Part.ARTICLE and ahead[1].name in CLASSES:
        term, used = ahead[1]._replace(part=Part.PARTY, value=None, theme="fantasy"), 2
    elif (
        term.words == ("for",)
        and is_a_noun(before)
        and (used := _length_of_resting(ahead[:5], "to"))
    ):
        term = term._replace(part=Part.FILLER, end=ahead[used - 1].end)  # "for the party to rest"
    elif term.words == ("only",) and before.value in STOCK and following.words == ("in",):
        term, used = following._replace(start=term.start, words=("only", "in")), 1
    elif term.part is Part.CREATURE and [t.name for t in settled[-4:]] == _FOR_A_PARTY:
        term = term.taken_as(Part.PARTY)
    elif term.name.startswith("in a ring") and _are_all_the_rooms(settled):
        term = term.taken_as(Part.STYLE, RING)
    elif term.part is Part.CREATURE and following.name in _LEFT and _is_a_place_next(ahead[1:]):
        term, used = term.taken_as(Part.FLAVOUR, "deserted"), 1  # "the elves left this tower"
    elif term.name in _OUTNUMBERING and is_a_noun(before):
        more = before._replace(part=Part.AMOUNT, value=Amount(1.5), words=("more",), name="more")
        settled.insert(-1, more._replace(end=before.start))
        term = term._replace(part=Part.LINK, value=Link.BUT, words=("than",))
        used = int(following.part is Part.DEFINITE)
    elif term.name in _SHAPED_LIKE and following.part is Part.ARTICLE and ahead[1].part in THINGS:
        term, used = term._replace(end=ahead[1].end), 2  # "shaped like a wheel" has no wheel.
    elif term.part is Part.AMOUNT and term.value.share and _is_one_place(following):
        term = term.taken_as(Part.DEFINITE)  # "half of the temple is flooded"
    elif is_a_noun(term) and _can_only_be_a_verb(settled, term, following):
        is_on_guard = term.name in ("guard", "watch")
        term = (
            term.taken_as(Part.LINK, Link.GUARDING) if is_on_guard else term.taken_as(Part.FILLER)
        )
    elif term.owner and term.part is Part.CREATURE and following.words == ("the",):
        settled.append(term._replace(owner=False, end=term.end - 2))  # "Captain's the boss."
        term = Term(Part.LINK, Link.IS, False, None, ("is",), term.end - 2, term.end, "is")
    elif term.part is Part.AMOUNT and term.words[:-1] == ("a",) and _is_one_of_its_own(following):
        settled.append(term.taken_as(Part.ARTICLE))  # "a pack leader", "a brood chamber"
        term = term._replace(part=Part.FLAVOUR, value="noun", name=term.words[-1])
    elif term.words == ("giant",) and _is_an_animal(following):
        term, used = following._replace(start=term.start, name=f"giant {following.name}"), 1
    elif term.value == LOCKED and _is_shut_in(settled, ahead):
        # What is "locked in the vault" is in the locked vault.
        settled.extend((following, ahead[1]))
        used = 2
    elif term.part is Part.PROP and following.name in HEAPS and _is_one(before):
        term, used = as_typed([term, following], Part.PROP, None, text), 1  # "a bone pile"
        term = term._replace(value=None)
    elif term.value is Link.BEFORE and (used := _length_of_arriving(ahead)):
        term = term._replace(end=ahead[used - 1].end)
    elif term.value == "over" and (no := _no_before(settled)) is not None:
        # "It shouldn't have more than five" is five at most.
        settled[no] = settled[no].taken_as(Part.FILLER)
        term = term.taken_as(Part.BOUND, "most")
    elif term.name in _PLENTY and _ends_its_clause(ahead) and (end := _measured(settled)):
        del settled[end:]  # "potions are very rare", "keep the loot scarce"
        term = term.taken_as(Part.AFTERWORD, term.value)
    elif (
        term.name in ("under", "below")
        and _is_the_stock(settled)
        and following.part is Part.NUMBER
        and _ends_its_clause(ahead[1:])
    ):
        # "Keep the monsters below ten" wants fewer than ten of them.
        noun = settled.pop()
        settled[-1:] = term.taken_as(Part.BOUND, "under"), following
        term, used = noun, 1
    elif term.words in (("whole",), ("entire",)) and before.part is Part.DEFINITE:
        settled[-1] = before._replace(words=("this",))
    elif term.name in ("just", "only") and _is_a_head_count(before, ahead):
        settled.append(term.taken_as(Part.STYLE, {"monster": 0, "alone": True}))
        term = term.taken_as(Part.LINK, Link.COMMA)
    elif (
        term.words == ("a", "single")
        and _is_all_alone(before, following)
        and ahead[1].value != "boss"
    ):
        settled.append(term.taken_as(Part.STYLE, {"monster": 0, "alone": True}))
        settled.append(term.taken_as(Part.LINK, Link.COMMA))
    elif term.words == ("wide",) and following.words == ("open",):
        settled.append(term.taken_as(Part.SIZE, "large"))
        term, used = following._replace(part=Part.ROOM, value=None, plural=True, name="room"), 1
        term = settled.pop() if is_a_noun(ahead[1]) else term
    elif stem := _lacking(term):
        noun = term._replace(part=stem.part, value=stem.value, name=term.name[:-4])
        settled.extend((term.taken_as(Part.NO), noun))
        term = term.taken_as(Part.LINK, Link.COMMA)
    elif term.part is Part.NUMBER and _is_said_again(term, ahead):
        used = 3  # "four (4)"
    elif term.part is Part.MINE and term.words[0] in ("my", "our"):
        term, used = after_my(term, before, ahead, text)
    elif term.words in (("called",), ("named",), ("titled",)) and (
        used := length_of_name(ahead, text)
    ):
        term = as_typed(ahead[:used], Part.FLAVOUR, "title", text)
    else:
        return None
    return term, used


def _shares_a_place(creature: Term, ahead: list[Term]) -> bool:
    joins, other, place, *_ = *ahead, NOTHING
    is_a_pair = joins.value is Link.AND and other.part is Part.CREATURE and place.part is Part.PLACE
    return is_a_pair and not (creature.plural or other.plural or other.owner)


def _is_half_of_an_adjective(term: Term, ahead: list[Term], text: str) -> bool:
    """Whether it starts "demon-worshipping" or "pumpkin-headed", which ask for neither."""
    verb = ahead[0]
    is_a_verb = verb.name.endswith("ing") or (
        verb.name.endswith("ed") and term.part is not Part.CREATURE
    )
    is_joined = text[term.end : verb.start] == "-" and verb.part is not Part.AFTERWORD
    return is_a_verb and is_joined and is_a_noun_next(ahead[1:])


def _are_all_the_rooms(settled: list[Term]) -> bool:
    """Whether they are plain "rooms", with no count."""
    *_, before, rooms = NOTHING, NOTHING, *(term for term in settled[-4:] if term.part not in IDLE)
    return rooms.words == ("rooms",) and before.part in (Part.LINK, Part.DEFINITE)


def _is_shut_in(settled: list[Term], ahead: list[Term]) -> bool:
    is_a_room = len(settled) > 1 and settled[-2].part is Part.KIND and settled[-1].value is Link.IS
    return ahead[0].value is Link.IN and ahead[1].part in POINTING and not is_a_room


def _is_one_place(term: Term) -> bool:
    return term.part is Part.PLACE and not term.plural


def _ends_its_clause(ahead: list[Term]) -> bool:
    return next(term for term in ahead if term.part is not Part.FILLER).part is Part.LINK


def _length_of_resting(ahead: list[Term], verb: str) -> int:
    words = [" ".join(term.words) for term in ahead]
    start = words.index(verb) if verb in words else len(words)
    return next((at + 1 for at in range(start, len(words))[:4] if words[at].endswith("rest")), 0)


def _is_one_of_its_own(term: Term) -> bool:
    is_a_leader = term.part is Part.CREATURE and term.value.leader
    return (is_a_leader or term.part in ROOMS_AND_PLACES) and not term.plural


def _is_a_band(term: Term) -> bool:
    meaning = ENGLISH.get((term.name,))
    return meaning is not None and meaning.part is Part.AFTERWORD


def _is_said_again(number: Term, ahead: list[Term]) -> bool:
    brackets = [term.words for term in ahead[:3:2]] == [("(",), (")",)]
    return brackets and ahead[1].value == number.value


def _is_a_cave_in(cave: Term, ahead: list[Term], text: str) -> bool:
    is_last = ahead[0].words == ("in",) and ahead[1].value in APART
    return is_last or bool(re.match(r"(?i)-ins?\b| ins\b", text[cave.end : cave.end + 5]))


def _lacking(word: Term) -> Meaning | None:
    """What a "doorless" floor has none of."""
    is_unknown = word.part is Part.UNKNOWN or word.value == "atmosphere"
    stem = ENGLISH.get((word.name[:-4],)) if is_unknown and word.name.endswith("less") else None
    return stem if stem and stem.part in (Part.STUFF, Part.ROLE) else None


def _is_a_head_count(before: Term, ahead: list[Term]) -> bool:
    """Whether "only" leaves out all others: "only three rats", "just a couple of rats"."""
    count, *rest = ahead
    creature = rest[rest[0].value is Link.OF]
    is_counted = count.part is Part.NUMBER or "couple" in count.words or "pair" in count.words
    is_free = not is_a_noun(before) and before.value is not Link.GUARDED
    are_foes = creature.part is Part.CREATURE or creature.value == "monster"
    return (
        is_free
        and is_counted
        and are_foes
        and (creature.part is Part.CREATURE or not creature.plural)
    )


def _is_all_alone(before: Term, following: Term) -> bool:
    """Whether it is "a shrine with a single guardian"."""
    return before.value in (*APART, Link.WITH) and following.part is Part.CREATURE


def _no_before(settled: list[Term]) -> int | None:
    """Where the "not" stands that only verbs such as "be" and "have" have followed."""
    for at in range(len(settled) - 1, max(len(settled) - 5, -1), -1):
        if settled[at].part is Part.NO:
            return None if settled[at].words == ("none",) else at
        if settled[at].part is not Part.FILLER and settled[at].value not in (Link.IS, Link.WITH):
            break
    return None


def _length_of_arriving(ahead: list[Term]) -> int:
    """How many terms are the "the party can reach" of "before the party can reach the vault"."""
    start = int(ahead[0].part in (Part.DEFINITE, Part.MINE))
    if ahead[start].part is not Part.PARTY and ahead[start].words not in (("they",), ("you",)):
        return 0
    verbs = list(takewhile(lambda t: t.part in IDLE or t.value is Link.TO, ahead[start + 1 :]))
    used = start + 1 + len(verbs)
    return used if verbs and ahead[used].part in POINTING else 0


def _is_one(before: Term) -> bool:
    return before.part in (Part.ARTICLE, Part.SIZE) or before.value is Link.COMMA


def _lurks(ahead: list[Term]) -> bool:
    """Whether "something" is a monster: "something in the vents", "something nasty in the lab"."""
    told = (term for term in ahead if term.part not in _SAID_OF_IT and term.value is not Link.IS)
    where, what = next(told), next(told)
    if any(term.words[-1:] in (("loose",), ("escaped",)) for term in ahead[:2]):
        return True
    return where.value == "end" or (where.value in _PUTTING and what.part is Part.DEFINITE)


def _is_an_animal(term: Term) -> bool:
    """Whether "giant" before it makes one name, as in "a giant bee hive"."""
    return term.part is Part.CREATURE and term.value == Creature() and not term.theme


def _can_only_be_a_verb(settled: list[Term], term: Term, following: Term) -> bool:
    """Whether its number is at odds with its phrase: "a wraith guards", "five nest in the mine"."""
    first, before = [NOTHING, NOTHING, *settled][-2:]
    if (
        term.plural
        and before.part in (Part.CREATURE, Part.PLACE)
        and not (before.plural or before.owner)
    ):
        first = next((t for t in settled[-2:-6:-1] if t.part not in ADJECTIVES), NOTHING)
        is_one = first.words in (("a",), ("an",)) and term.words[-1].endswith("s")
        return is_one and (following.part in (*ENDS, *POINTING)) and following.value not in APART
    if before.part is Part.CREATURE and before.plural and term.part in (Part.ITEM, Part.PROP):
        return (
            not (term.plural or before.owner) and following.value is Link.IN
        )  # "pirates drink in"
    are_some = before.part is Part.NUMBER and before.value.least > 1 and first.value in APART
    is_a_doing = term.name in ("nest", "swarm", "camp", "roost", "guard", "perch")
    return are_some and is_a_doing and not term.plural and following.part in (Part.LINK, *POINTING)


def _is_a_place_next(ahead: list[Term]) -> bool:
    noun = next((term for term in ahead[1:] if term.part not in ADJECTIVES), NOTHING)
    is_theirs = ahead[0].words in (("this",), ("their",))
    return ahead[0].part in POINTING and (
        noun.part is Part.PLACE or (is_theirs and noun.part is Part.KIND)
    )


def _is_the_stock(settled: list[Term]) -> bool:
    """Whether the last two words are "the monsters", "the loot" or the like."""
    return bool(settled[1:]) and settled[-2].words == ("the",) and settled[-1].value in STOCK


def _measured(settled: list[Term]) -> int:
    """Where the noun ends that a word such as "rare" is said of. 0 if there is none."""
    end = len(settled) - any(term.words == ("very",) for term in settled[-1:])
    if end and settled[end - 1].value is Link.IS:
        return end - 1
    return end if _is_the_stock(settled[:end]) else 0
