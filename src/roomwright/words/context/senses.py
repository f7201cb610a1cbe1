"""Single words with several senses: "keep", "well", "hold", "light"."""

from roomwright.words.context.neighbours import (
    COUNTING,
    DANGLING,
    NOTHING,
    POINTING,
    describes,
    is_a_name,
    is_a_noun,
    spelling,
)
from roomwright.words.terms import (
    ADJECTIVES,
    APART,
    DETERMINERS,
    HIDDEN,
    IDLE,
    JOINED_BY,
    LISTING,
    LOCKED,
    NONE,
    NOUNS,
    ONLY,
    PLACING,
    Amount,
    Count,
    Creature,
    Link,
    Part,
    Place,
    Term,
)

_ABLE = ("able to", "can", "could", "may", "might")
_FOUL = ("waste", "drainage", "sewage")
_DUG = (("dug",), ("burrowed",), ("gnawed",), ("carved",), ("bored",))


def as_filler(term: Term, before: Term, ahead: list[Term], text: str) -> Term | None:
    """Words that ask for nothing where they stand, or for what no floor can show."""
    following = ahead[0]
    creatures = before.part is Part.CREATURE and not before.owner
    match " ".join(term.words):
        case "well" if _has_an_apostrophe(term, text) or _is_adverb(before, ahead):
            pass  # "we'll", "a well hidden lab"
        case "keep" if following.value in (Link.WITH, Link.OF, Link.COMMA, Link.UNDER):
            return None  # "keep with a moat"
        case "keep" if not _keeps_something(before, following) and (
            following.part in POINTING
            or before.part is Part.PRONOUN
            or not (describes(before) or is_a_noun(before))
        ):
            pass  # "keep it small"
        case "usual" | "normal" | "the usual" if before.part is Part.AMOUNT:
            pass  # "twice the usual monsters"
        case "all" if following.name == "round" and ahead[1].part in (*POINTING, Part.LINK):
            pass  # "cells all round it"
        case "style" if before.part is Part.FLAVOUR and _is_a_noun_next(ahead):
            pass
        case "nest" | "roost" | "camp" if (
            before.plural and creatures and following.part is Part.LINK
        ):
            pass  # "where harpies nest"
        case "all" | "both" if following.value in PLACING and is_a_noun(before):
            pass
        case "cross" if (
            following.part in (*POINTING, Part.LINK) and before.part is not Part.ARTICLE
        ):
            pass
        case "scattered" if is_a_noun(before) or before.value is Link.IS:
            pass
        case "living" if following.part in (Part.LINK, Part.SPOT):
            pass
        case "finish" if before.name in (*_ABLE, "to"):
            pass
        case "stored" | "saved" | "drawn" if following.part is Part.LINK:
            pass  # "gold stored in a vault"
        case "only" if following.part is Part.DEFINITE and _is_a_list(before):
            pass  # "no guards, only the boss"
        case "only" if following.part is Part.SPOT:
            pass  # "a boss only on the last floor"
        case "to" if before.part is Part.NO or (
            following.part in (*IDLE, Part.UNKNOWN) and not is_a_name(following, term, text)
        ):
            pass  # "to explore"
        case "only" if following.value is Link.IN or following.part is Part.DEFINITE:
            return term.taken_as(Part.STORY)  # "traps only in the halls" keeps none out
        case "needs" | "requires" if ahead[1].value == "key":
            return term.taken_as(Part.STORY)
        case "out" | "up" | "down" if before.value is Link.IS and following.value in APART:
            return term.taken_as(Part.STORY)  # "the dragon is out"
        case "you" | "us" if before.value in PLACING:
            return term.taken_as(Part.STORY)  # "doors that lock behind you"
        case "skip" | "avoid" | "ignore" if before.name in _ABLE:
            return term.taken_as(Part.STORY)  # "players can skip the boss" wants a boss
        case _:
            return None
    return term.taken_as(Part.FILLER)


def as_a_link(term: Term, before: Term, ahead: list[Term]) -> Term | None:
    following = ahead[0]
    match " ".join(term.words):
        case "keep" if _keeps_something(before, following):
            link = Link.WITH
        case "open" | "unlock" if before.value == "key" or following.part is Part.DEFINITE:
            link = Link.TO  # "two levers open the vault"
        case "over" if following.part is not Part.NUMBER:
            link = Link.WITH  # "a bridge over a chasm"
        case "outside" if following.part is Part.PRONOUN or ahead[1].part is Part.ROLE:
            link = Link.BEFORE  # "a fountain outside the boss room"
        case "at the back of" if _noun_ahead(ahead).part in (Part.PLACE, Part.FLOOR):
            return term.taken_as(Part.SPOT, "end")
        case "both" if before.value in PLACING and following.part in POINTING:
            link = Link.BETWEEN  # "next to both the forge and the hall"
        case "needs" if before.part in (Part.ROOM, Part.KIND) and following.part in DETERMINERS:
            link = Link.WITH
        case "outside" if following.value in APART and before.value is not Link.TO:
            link = Link.BEFORE  # "a vault with a trap outside"
        case "next to" | "connected to" if before.name in ("all", "both"):
            link = Link.OFF  # "a lab, a vat and a shop, all next to the hall"
        case "up to" if following.part in POINTING:
            link = Link.TO  # "a ladder up to the hall"
        case "just" if before.value is Link.COMMA:
            link = Link.BUT  # "no monsters, just traps"
        case "guard" | "guards" if following.part in POINTING and not describes(before):
            link = Link.GUARDING  # "orcs guard the exit"
        case "around" | "round" | "all around" if (
            is_a_noun(before) or before.name == "all"
        ) and following.part in POINTING:
            link = Link.OFF  # "cells around a hall"
        case "by" if before.part in NOUNS and following.part is Part.DEFINITE:
            link = Link.NEXT  # "a shop by the entrance"
        case words if words in JOINED_BY and _is_a_way_next(ahead):
            link = Link.COMMA  # "rooms joined by corridors", as all are
        case _:
            return None
    return term.taken_as(Part.LINK, link)


def as_a_quantity(term: Term, before: Term, following: Term) -> Term | None:
    of_stuff = following.part is Part.STUFF
    of_something = is_a_noun(following) or following.part in ADJECTIVES
    match " ".join(term.words):
        case "another" if following.part is Part.LINK and following.value not in APART:
            return term.taken_as(Part.NUMBER, Count(1, 1))  # "another has a rat"
        case "half the" | "half of the" | "little" | "light" if of_stuff:
            return term.taken_as(Part.AMOUNT, Amount(0.5))  # "half the loot", "light combat"
        case "heavy" | "high" if of_stuff and not describes(before):
            return term.taken_as(Part.AMOUNT, Amount(2, 3))  # "heavy combat"
        case "love" | "loves" if of_stuff and following.value in ("monster", "trap", "item"):
            return term.taken_as(Part.AMOUNT, Amount(2))
        case "a single" if following.name == "room":
            return term.taken_as(Part.NUMBER, Count(1, 1))
        case "other" if of_something:
            return term.taken_as(Part.AMOUNT, Amount(1.5))  # "three other rooms"
        case "both" if following.plural and following.part is not Part.PRONOUN:
            return term.taken_as(Part.DEFINITE)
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
        case "heavy" | "packed" if not is_a_noun(before):
            return term.taken_as(Part.FLAVOUR)  # "a heavy door"
        case "trapped" if following.part is Part.CREATURE or following.value == "person":
            return term.taken_as(Part.FLAVOUR)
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


def as_a_noun(term: Term, before: Term, ahead: list[Term], text: str) -> Term | None:
    following, creature = ahead[0], before.part is Part.CREATURE
    named = before.part in (Part.ARTICLE, Part.FLAVOUR)
    match " ".join(term.words):
        case "outside" if before.value is Link.TO or before.part is Part.DEFINITE:
            return term.taken_as(Part.OUTSIDE) if following.part is Part.LINK else None
        case "crawlers" if before.name != "dungeon":
            return term._replace(part=Part.CREATURE, value=Creature(), theme=None)
        case "pack" if before.owner:
            return term.taken_as(Part.ITEM)
        case "couple" if creature:
            return term.taken_as(Part.AFTERWORD, Amount(1, 2))  # "an ogre couple"
        case "home" if before.owner:
            return term._replace(part=Part.PLACE, value=Place(weak=True), theme=None)
        case "reward" if before.part in (*POINTING, Part.SIZE):
            return term.taken_as(Part.STUFF, "treasure")
        case "everything" if Part.SIZE in (
            following.part,
            following.value is Link.IS and ahead[1].part,
        ):
            return term._replace(part=Part.ROOM, value=None, plural=True, name="room")
        case "ring" | "loop" if following.value is Link.OF and ahead[1].part is Part.NUMBER:
            return term.taken_as(Part.STYLE, {"dead_ends": 0})  # "a ring of 8 rooms"
        case "one" if before.part in ADJECTIVES and not _is_a_noun_next(ahead):
            return term.taken_as(Part.PRONOUN)  # "the last one"
        case "that" if before.value in DANGLING:
            return term.taken_as(Part.PRONOUN)  # "and behind that a crypt"
        case "her" if following.part in (Part.LINK, Part.SPOT):
            return term.taken_as(Part.PRONOUN)
        case "dungeon" if following.part is Part.KIND and following.name == "cell":
            return term.taken_as(Part.FILLER)
        case "its" if _has_an_apostrophe(term, text):
            return term.taken_as(Part.PRONOUN)
        case "grate" | "bars" if before.value == LOCKED:
            return term.taken_as(Part.STUFF, "door")
        case "safe" if before.part is Part.ARTICLE and following.part is Part.LINK:
            return term.taken_as(Part.PROP)
        case "staff" if following.words == ("are",):
            return term._replace(part=Part.CREATURE, value=Creature(), plural=True, theme=None)
        case "crew" if not is_a_noun(following) and following.value is not Link.OF:
            return term._replace(part=Part.CREATURE, value=Creature(), plural=True, name="crewman")
        case "people" | "folk" | "men" if creature or before.value == "noun" or term.name == "man":
            return term._replace(part=Part.CREATURE, value=Creature(), plural=True, theme=None)
        case "pillars" | "columns" if before.part is Part.NUMBER:
            return term._replace(part=Part.PROP, value=None, plural=True, name=term.name[:-1])
        case "module" | "modules" if term.plural or before.part in (Part.KIND, Part.FLAVOUR):
            return term.taken_as(Part.ROOM)  # "a dome with five modules"
        case "stage" if (
            _is_a_list(before) or before.value is Link.COLON or before.part is Part.DEFINITE
        ):
            if following.value not in APART and following.part is not Part.SPOT:
                return None
            return term.taken_as(Part.KIND)  # "dressing rooms behind the stage"
        case "stairs" if before.part is Part.DEFINITE or following.value in (*PLACING, "apart"):
            if following.value is not Link.TO:
                return term._replace(part=Part.ROLE, value="exit", plural=False)
        case "gate" if before.part is Part.DEFINITE and not is_a_noun(following):
            if following.value not in (Link.IS, Link.TO):
                return term.taken_as(Part.ROLE, "entrance")  # "kennels by the gate"
        case "colony" | "mound" if creature and not before.theme and before.value == Creature():
            return term._replace(value=Place(layout="cave"), theme="cave")  # "an ant colony"
        case "stair" | "stairs" | "staircase" | "stairway" if before.value == HIDDEN:
            return term.taken_as(Part.STUFF, "passage")
        case "hole" if creature:
            return term._replace(part=Part.PLACE, value=Place(weak=True, also="room"), theme="cave")
        case "gold" | "silver" | "coins" if following.part in (
            Part.LINK,
            Part.SPOT,
            Part.TRAIT,
            Part.FILLER,
            Part.AFTERWORD,
        ):
            return term.taken_as(Part.STUFF, "treasure")
        case "space" if before.value is Link.IN:
            return term._replace(part=Part.OUTSIDE, theme="facility")
        case "hold" | "holds" if (
            before.part in (*COUNTING, Part.DEFINITE, Part.LINK, Part.TRAIT, Part.SIZE)
            or before.owner
        ):
            if following.value in (*APART, *PLACING) or (
                following.part is Part.LINK and before.part is not Part.LINK
            ):
                many = term.words == ("holds",)
                return term._replace(part=Part.KIND, value="cargo hold", plural=many, name="hold")
        case "hold" if following.part in (*POINTING, Part.SPOT) and creature and not named:
            return (
                term.taken_as(Part.LINK, Link.IN)
                if following.part in POINTING
                else term.taken_as(Part.FILLER)
            )
        case "hold" if named or (creature and not before.plural):  # "a dwarven hold"
            return term._replace(part=Part.PLACE, value=Place(weak=True), theme="stronghold")
        case "tunnels" if following.words[:1] in _DUG:
            return term._replace(
                part=Part.PLACE, value=Place(weak=True, also="tunnel"), theme="cave"
            )
        case "tunnels" if (
            creature
            or before.part in (Part.FLAVOUR, Part.AFTERWORD)
            or following.value is Link.UNDER
        ):
            tunnels = term.taken_as(Part.PLACE, Place(weak=True, also="tunnel"))
            drains = "sewer" if before.name in _FOUL else None
            return tunnels._replace(theme="cave" if creature else drains)
        case "spawn" if creature or (before.part is Part.NUMBER and not is_a_noun(following)):
            return term._replace(part=Part.CREATURE, value=Creature(), plural=True)
        case "giant" if named and following.part is Part.LINK:
            return term._replace(part=Part.CREATURE, value=Creature(leader=True), theme="cave")
        case "giants" if term.owner:
            return term._replace(value=Creature(leader=True), name="giant")
    return None


def _has_an_apostrophe(term: Term, text: str) -> bool:
    return any(mark in spelling(term, text) for mark in "'\u2019")


def _is_a_noun_next(ahead: list[Term]) -> bool:
    return is_a_noun(next((term for term in ahead if term.part not in ADJECTIVES), NOTHING))


def _keeps_something(before: Term, following: Term) -> bool:
    """Whether "keep" is the verb of "goblins keep wolves"."""
    keepers = before.part is Part.CREATURE and before.plural and not before.owner
    return keepers and following.part not in (Part.LINK, Part.FIELD)


def _noun_ahead(ahead: list[Term]) -> Term:
    return next((term for term in ahead if term.part in NOUNS), NOTHING)


def _is_a_way_next(ahead: list[Term]) -> bool:
    """Whether the next noun is a corridor or a door."""
    noun = _noun_ahead(ahead)
    return noun.value in ("passage", "door", "route", "loop") or noun.name.startswith("stair")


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


def _is_a_list(link: Term) -> bool:
    return link.value in LISTING or link.words == ("with",)
