"""Single words with several senses: "keep", "well", "light"."""

from roomwright.words.context.links import keeps_something
from roomwright.words.context.neighbours import (
    COUNTING,
    POINTING,
    describes,
    has_an_apostrophe,
    is_a_list,
    is_a_name,
    is_a_noun,
    is_a_noun_next,
)
from roomwright.words.terms import (
    ADJECTIVES,
    APART,
    DETERMINERS,
    IDLE,
    NONE,
    ONLY,
    PLACING,
    ROOMS_AND_PLACES,
    STOCK,
    Amount,
    Count,
    Link,
    Part,
    Term,
)

_PUTTING = (
    *("place", "post", "station", "stick", "pack", "drop", "slot", "plant", "park", "toss"),
    *("stash", "bury", "tuck", "squeeze", "cram", "unlock", "hit", "spread"),
)
_HOPING = ("great", "nice", "good", "cool", "perfect", "lovely", "like", "it", "wonder", "see")
_SIZED_THINGS = (("pile",), ("heap",), ("pillars",), ("columns",))
_ABLE = ("able to", "can", "could", "may", "might")


def as_filler(term: Term, before: Term, ahead: list[Term], text: str) -> Term | None:
    """Words that ask for nothing where they stand, or for what no floor can show."""
    following = ahead[0]
    creatures = before.part is Part.CREATURE and not before.owner
    match " ".join(term.words):
        case "well" if has_an_apostrophe(term, text) or _is_adverb(before, ahead):
            pass  # "we'll", "a well hidden lab"
        case "keep" if (
            following.value in (Link.WITH, Link.OF, Link.COMMA, Link.UNDER)
            or following.name == "under siege"
            or (before.name in ("size", "sized") and following.part not in POINTING)
        ):
            return None  # "keep with a moat"
        case "keep" if not keeps_something(before, following) and (
            following.part in POINTING
            or before.part is Part.PRONOUN
            or not (describes(before) or is_a_noun(before))
        ):
            pass  # "keep it small"
        case "other" if before.part is Part.AMOUNT and following.part is Part.STUFF:
            pass  # "very few other monsters"
        case "usual" | "normal" | "the usual" if before.part in (Part.AMOUNT, Part.ARTICLE):
            pass  # "twice the usual monsters"
        case "all" if following.name == "round" and ahead[1].part in (*POINTING, Part.LINK):
            pass  # "cells all round it"
        case "style" if before.part is Part.FLAVOUR and is_a_noun_next(ahead):
            pass
        case "nest" | "roost" | "camp" | "perch" if (
            before.plural
            and creatures
            and (following.part is Part.LINK or following.name == "there")
        ):
            pass  # "where harpies nest"
        case "all" | "both" if following.value in PLACING and is_a_noun(before):
            pass
        case "cross" if before.value is Link.COMMA and ahead[1].part is Part.KIND:
            return term.taken_as(Part.LINK, Link.THEN)  # "enter by a gate, cross a yard"
        case "cross" if following.part in POINTING and before.part is not Part.ARTICLE:
            pass
        case "cross" if following.part is Part.LINK and not (
            before.part is Part.ARTICLE or before.value in (Link.STOP, Link.COLON)
        ):
            pass  # "a river to cross", but not "shape: cross"
        case "nests" | "roosts" | "camps" | "lairs" if creatures and following.part is Part.LINK:
            pass  # "a dragon nests in a ruin"
        case "leads" | "runs" | "goes" if following.value in (Link.FROM, Link.BETWEEN):
            pass  # "a passage leads from the hall to the vault"
        case "asleep" if following.value in (*PLACING, Link.IN) or following.part is Part.SPOT:
            pass
        case "big" | "huge" | "large" if following.words[:1] in _SIZED_THINGS:
            pass  # "a big pile of gold"
        case "guards" if before.words == ("as",) and following.value in APART:
            pass  # "driders as guards"
        case "spawn" | "place" if (
            before.part is Part.NO and before.name != "no" and following.part is not Part.LINK
        ):
            pass  # "don't spawn any rats"
        case "way" if before.part is Part.DEFINITE and following.value in APART:
            pass  # "cultists guard the way"
        case "if" if before.name in _HOPING or following.words in (("you",), ("it",)):
            pass  # "it would be great if", "if you can"
        case "concealed" | "hidden" if before.value is Link.IS and following.name == "somewhere":
            return term.taken_as(Part.FILLER) if "secret" in text.lower() else None
        case "far" if following.part is Part.SPOT:
            pass  # "far to the north"
        case "plans" if following.words[:1] == ("to",):
            pass
        case "living" if following.part in (Part.LINK, Part.SPOT):
            pass
        case "finish" if before.name in (*_ABLE, "to"):
            pass
        case word if word in _PUTTING and _is_an_order(before, following):
            pass  # "post two guards there"
        case "mirror" | "gate" | "cap" | "light" | "wall" if not term.is_an_order and _is_an_order(
            before, following
        ):
            return term.taken_as(Part.STORY)
        case "two" if before.value is Link.IN and following.value in APART:
            pass  # "cut in two"
        case "mostly" | "mainly" if before.plural and following.value in APART:
            pass
        case "clone" if before.value in ("genre", "name") and before.theme != "facility":
            pass  # "a Grimrock clone"
        case "half" | "part" if _is_a_half(term, following, text):
            pass  # "half caves, half built rooms"
        case "location" | "genre" | "notes" | "features" if following.value is Link.COLON:
            pass
        case "escaped" if following.part is Part.DEFINITE:
            pass
        case "stored" | "saved" | "drawn" if following.part is Part.LINK:
            pass  # "gold stored in a vault"
        case "only" if following.part is Part.DEFINITE and is_a_list(before):
            pass  # "no guards, only the boss"
        case "only" if following.part in (Part.SPOT, Part.SPAN):
            pass  # "a boss only on the last floor"
        case "to" if before.part is Part.NO or (
            following.part in (*IDLE, Part.UNKNOWN) and not is_a_name(following, term, text)
        ):
            pass  # "to explore"
        case "only" if following.value is Link.IN or following.part is Part.DEFINITE:
            return term.taken_as(Part.STORY)  # "traps only in the halls" keeps none out
        case "out" | "up" | "down" if before.value is Link.IS and following.value in APART:
            return term.taken_as(Part.STORY)  # "the dragon is out"
        case "you" | "us" if before.value in PLACING:
            return term.taken_as(Part.STORY)  # "doors that lock behind you"
        case "skip" | "avoid" | "ignore" if before.name in _ABLE:
            return term.taken_as(Part.STORY)  # "players can skip the boss" wants a boss
        case _:
            return None
    return term.taken_as(Part.FILLER)


def as_a_quantity(term: Term, before: Term, following: Term) -> Term | None:
    of_stuff = following.part is Part.STUFF
    of_something = is_a_noun(following) or following.part in ADJECTIVES
    match " ".join(term.words):
        case "another" if following.part is Part.LINK and following.value not in APART:
            return term.taken_as(Part.NUMBER, Count(1, 1))  # "another has a rat"
        case "low" | "high" if before.name == "count" and following.value in APART:
            return term.taken_as(Part.AFTERWORD, Amount(0.5 if term.name == "low" else 2))
        case "up" | "down" | "way up" | "way down" if (
            before.value in STOCK and following.value in APART
        ):
            factor = {"up": 1.5, "down": 0.5, "way up": 3, "way down": 0.25}[term.name]
            return term.taken_as(Part.AFTERWORD, Amount(factor))  # "traps up, combat down"
        case "an army" if following.part in ROOMS_AND_PLACES:
            return term.taken_as(Part.ARTICLE)  # "an army barracks"
        case "half" | "half the" | "half of the" | "little" | "light" | "poor" if of_stuff and not (
            term.name == "little" and following.value in ("passage", "door")
        ):
            return term.taken_as(Part.AMOUNT, Amount(0.5))  # "half the loot", "light combat"
        case "heavy" | "high" if of_stuff and not describes(before):
            return term.taken_as(Part.AMOUNT, Amount(2, 3))  # "heavy combat"
        case "high" | "heavy" if before.value is Link.COLON and following.part is Part.LINK:
            return term.taken_as(Part.AMOUNT, Amount(2, 3))  # "loot: high"
        case "rather than" if of_stuff:
            return term.taken_as(Part.AMOUNT, Amount(0.25))
        case "love" | "loves" if of_stuff and following.value in ("monster", "trap", "item"):
            return term.taken_as(Part.AMOUNT, Amount(2))
        case "other" if of_something and not (
            before.part is Part.DEFINITE and following.name == "guard"
        ):
            return term.taken_as(Part.AMOUNT, Amount(1.5))  # "three other rooms"
        case "half" if before.value in APART and following.value in (Link.IS, Link.IN):
            return term.taken_as(Part.AMOUNT, Amount(1.5, 0, 0.5))  # "Half are in the kitchen."
        case "that" if before.part is Part.LINK and following.part in (
            *ROOMS_AND_PLACES,
            Part.ROLE,
        ):
            return term.taken_as(Part.DEFINITE)  # "off that shrine"
        case "each" if of_something:
            return term.taken_as(Part.AMOUNT, ONLY)
        case "light" if before.part is Part.STUFF and not before.plural:
            return term.taken_as(Part.AFTERWORD, Amount(0.5))  # "combat-light"
        case "only" if before.plural and following.part is Part.LINK:
            return term.taken_as(Part.AFTERWORD, ONLY)  # "goblins only"
        case "off" if before.part is Part.STUFF and following.part is Part.LINK:
            return term.taken_as(Part.AFTERWORD, NONE)  # "traps off"
        case "off" if before.value is Link.COLON or before.words == ("turn",):
            return term.taken_as(Part.NO)  # "traps: off"
        case "under" if following.part in (Part.NUMBER, Part.SIDES):
            return term.taken_as(Part.BOUND, "under")
    return None


def as_an_adjective(term: Term, before: Term, following: Term, text: str) -> Term | None:
    match " ".join(term.words):
        case "secret" if following.part is Part.ITEM:
            return term.taken_as(Part.FLAVOUR, "noun")  # "secret plans" need no secret room
        case "heavy" | "packed" if not is_a_noun(before):
            return term.taken_as(Part.FLAVOUR)  # "a heavy door"
        case "trapped" if Part.CREATURE in (before.part, following.part) or "person" in (
            before.value,
            following.value,
        ):
            return term.taken_as(Part.FLAVOUR)
        case "just" if before.value is Link.COLON and following.part is Part.ARTICLE:
            return term.taken_as(Part.STYLE, {"complete": True})
        case "rare" if before.part is Part.ARTICLE and not following.plural:
            return term.taken_as(Part.FLAVOUR, "noun")  # "a rare sword"
        case "next" if following.part is Part.ROOM or following.words == ("one",):
            return term.taken_as(Part.FLAVOUR)
        case "in between" | "on the way" if following.value in APART and (
            before.part in ROOMS_AND_PLACES or (term.name == "in between" and is_a_noun(before))
        ):
            return term.taken_as(Part.SPOT, "halfway")
        case "trap" if following.name == "gauntlet" and not is_a_noun(before):
            return term.taken_as(Part.MOOD, {"trap": 3})
        case "killer" if following.part in (Part.PLACE, Part.FLOOR) and following.name not in (
            "lair",
            "den",
        ):
            return term.taken_as(Part.MOOD, {"monster": 2, "trap": 2})
        case "dry" if following.name == "well":
            return term.taken_as(Part.FLAVOUR)
        case "mid" if following.part is Part.STORY:
            return term.taken_as(Part.STORY)  # "mid riot"
        case "guarded" | "defended":
            return term.taken_as(Part.MOOD, {"monster": 1.5})
        case "rest" if following.part is Part.FLOOR:
            return term.taken_as(Part.MOOD, {"monster": 0, "trap": 0})
        case "open" if following.part is Part.ROOM:
            return term.taken_as(Part.SIZE, "large")
        case "built" | "worked" | "constructed" | "carved" if following.part is Part.ROOM:
            return term.taken_as(Part.TRAIT, ("shape", "rectangle"))  # "caves and built rooms"
        case "space" if is_a_noun(following):
            return term._replace(part=Part.FLAVOUR, value="genre", theme="facility")
        case "cave" | "cavern" if following.part is Part.KIND or _is_indoor(following):
            return term._replace(part=Part.TRAIT, value=("shape", "cave"), theme=None)
    return None


def _is_a_half(term: Term, following: Term, text: str) -> bool:
    is_a_sort = following.name in ("cave", "cavern", "natural", "built", "worked", "worked stone")
    return is_a_sort and text.lower().count(term.name) > 1


def _is_an_order(before: Term, following: Term) -> bool:
    """Whether a word stands where only a verb can: first in its clause, and before "a" or "the"."""
    starts = before.value in APART or before.part is Part.FILLER
    return starts and following.part in (*COUNTING, Part.DEFINITE)


def _is_indoor(term: Term) -> bool:
    return term.part is Part.PLACE and term.value.also == "indoor"


def _is_adverb(before: Term, ahead: list[Term]) -> bool:
    """Whether "well" only stresses the next word: "a well hidden lab", not "a well, hidden"."""
    if ahead[0].part not in (*ADJECTIVES, Part.UNKNOWN, Part.STORY):
        return False
    if not ahead[0].words[0].endswith(("ed", "en", "built", "kept", "known", "worn")):
        return False
    # In "a well hidden behind a door" no other noun comes.
    ends = ahead[1].part is Part.LINK and ahead[1].value is not Link.COMMA
    return not (ends and before.part in DETERMINERS)
