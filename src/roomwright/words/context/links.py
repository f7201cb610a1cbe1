"""Words that relate two phrases only where they stand: "open", "outside", "guard"."""

from itertools import dropwhile, takewhile

from roomwright.words.context.neighbours import (
    NOTHING,
    POINTING,
    describes,
    is_a_noun,
)
from roomwright.words.phrases import UNDERGROUND
from roomwright.words.terms import (
    APART,
    DETERMINERS,
    JOINED_BY,
    NOUNS,
    PLACING,
    STOCK,
    THINGS,
    Link,
    Part,
    Term,
)

_WAYS = ("passage", "route")
_OBLIGED = ("has to", "have to", "must")


def as_a_link(term: Term, before: Term, ahead: list[Term]) -> Term | None:
    following = ahead[0]
    match " ".join(term.words):
        case "keep" if keeps_something(before, following):
            link = Link.WITH
        case "open" | "unlock" if before.value == "key" or following.part is Part.DEFINITE:
            link = Link.TO  # "two levers open the vault"
        case "hides" | "hiding" | "conceals" | "concealing" if before.value in (
            "secret door",
            "door",
        ):
            link = Link.TO
        case "leave" if before.plural and (before.value in _WAYS or before.part is Part.BRANCH):
            link = Link.OFF  # "three paths leave a rotunda"
        case "needs" if (before.part is Part.CREATURE or before.value == "boss") and _noun_ahead(
            ahead
        ).part is Part.ROOM:
            link = Link.IN
        case "now" if before.value is Link.COMMA and _noun_ahead(ahead).part is Part.CREATURE:
            return term.taken_as(Part.LINK, Link.IS) if following.part is Part.ARTICLE else None
        case "while" if before.value is Link.COMMA:
            return term._replace(words=("and",), value=Link.AND)
        case "when" if before.value is Link.STOP and ahead[1].part is Part.PARTY:
            return term._replace(words=(",",))  # "When the party gets there, ..."
        case "through" if _noun_ahead(ahead).value == "passage" and before.part is Part.STUFF:
            link = Link.IN
        case "with" if before.value is Link.IS and following.part in (Part.DEFINITE, Part.PRONOUN):
            link = Link.IN  # "the key is with the boss"
        case "through" | "across" if before.part is Part.FEATURE and before.value != "bridge":
            link = Link.IN  # "a chasm through the hall"
        case "of" if before.name in UNDERGROUND[:3] and following.part is Part.ARTICLE:
            link = Link.UNDER  # "the cellar of an inn"
        case "around" | "round" if before.value is Link.STOP and following.part is Part.PRONOUN:
            link = Link.OFF  # "Around it lie the cells."
        case "opening" if following.part is Part.DEFINITE:
            link = Link.TO
        case "over" if before.part is following.part is Part.STUFF and following.value in STOCK:
            return term._replace(
                part=Part.LINK, value=Link.BUT, words=("than",)
            )  # "traps over combat"
        case "made of" | "made up of" | "consisting of" | "consists of" if (
            before.part is Part.PLACE and following.part in DETERMINERS
        ):
            link = Link.WITH
        case "over" if following.part is not Part.NUMBER:
            link = Link.WITH  # "a bridge over a chasm"
        case "outside" if following.part is Part.PRONOUN or ahead[1].part is Part.ROLE:
            link = Link.BEFORE  # "a fountain outside the boss room"
        case "outside" if before.part not in (Part.PLACE, Part.FLOOR) and _is_a_room_next(ahead):
            link = Link.BEFORE  # "guards outside the throne room"
        case "shaped like" | "in the shape of" if ahead[1].value == "hub":
            link = Link.COMMA
        case "down" if following.name in ("each", "every"):
            link = Link.IN  # "three arms, with a key down each"
        case "at the back of" if _noun_ahead(ahead).part in (Part.PLACE, Part.FLOOR):
            return term.taken_as(Part.SPOT, "end")
        case "both" if before.value in PLACING and following.part in POINTING:
            link = Link.BETWEEN  # "next to both the forge and the hall"
        case "needs" if before.part in (Part.ROOM, Part.KIND) and following.part in DETERMINERS:
            link = Link.WITH
        case "outside" if (
            following.value in APART
            and before.value is not Link.TO
            and before.part is not Part.DEFINITE
        ):
            link = Link.BEFORE  # "a vault with a trap outside"
        case "flanked by" | "surrounded by" if _noun_ahead(ahead).part in THINGS:
            link = Link.GUARDED
        case "serve" | "obey" | "worship" if before.plural and _is_one_creature_next(ahead):
            link = Link.LED
        case "from" if before.value == "boss" and following.part is Part.DEFINITE:
            link = Link.IN  # "an orc commands them from the hall"
        case "the only way into" | "the only way to" if before.value is Link.IS:
            link = Link.TO
        case "forms" | "serves as" | "acts as" if is_a_noun(before):
            link = Link.IS
        case "alongside" if following.part is Part.DEFINITE or following.value in APART:
            link = Link.NEXT
        case "next to" | "connected to" | "open onto" | "open into" if (
            before.name in ("all", "both") and not following.plural
        ):
            link = Link.OFF  # "a lab, a vat and a shop, all next to the hall"
        case "wandering" | "wanders" | "wander" | "prowling" | "prowls" if (
            following.part is Part.DEFINITE
        ):
            link = Link.IN
        case "reach" if before.name in _OBLIGED and following.part is Part.DEFINITE:
            link = Link.ENDING  # "they must reach the altar"
        case "dug into" if before.part is Part.CREATURE and following.part is Part.ARTICLE:
            link = Link.ENDING  # "the miners dug into a tomb"
        case "up to" if following.part in POINTING:
            link = Link.TO  # "a ladder up to the hall"
        case "just" if before.value is Link.COMMA:
            link = Link.BUT  # "no monsters, just traps"
        case "guard" | "guards" if (
            following.part in POINTING or following.name.startswith("the ")
        ) and not describes(before):
            link = Link.GUARDING  # "orcs guard the exit"
        case "around" | "round" | "all around" if (is_a_noun(before) or before.name == "all") and (
            following.part in POINTING or following.words == ("one",)
        ):
            link = Link.OFF  # "cells around a hall"
        case "by" if (
            before.part in NOUNS
            or before.value in (Link.STOP, Link.IS)
            or ahead[1].value in ("entrance", "exit")
        ) and following.part is Part.DEFINITE:
            link = Link.NEXT  # "a shop by the entrance"
        case words if words in JOINED_BY and _is_a_way_next(ahead):
            link = Link.COMMA  # "rooms joined by corridors", as all are
        case _:
            return None
    return term.taken_as(Part.LINK, link)


def _is_one_creature_next(ahead: list[Term]) -> bool:
    return ahead[0].part is Part.ARTICLE and any(t.part is Part.CREATURE for t in ahead[1:3])


def _is_a_room_next(ahead: list[Term]) -> bool:
    noun = _noun_ahead(ahead)
    is_somebodys = noun.part is Part.PLACE and noun.value.also and ahead[1].owner
    return ahead[0].part is Part.DEFINITE and (
        noun.part in (Part.KIND, Part.ROOM) or bool(is_somebodys)
    )


def keeps_something(before: Term, following: Term) -> bool:
    """Whether "keep" is the verb of "goblins keep wolves"."""
    keepers = before.part is Part.CREATURE and before.plural and not before.owner
    return keepers and following.part not in (Part.LINK, Part.FIELD)


def _noun_ahead(ahead: list[Term]) -> Term:
    """The last of the next run of nouns: the lair of "a bugbear lair"."""
    nouns = takewhile(is_a_noun, dropwhile(lambda term: term.part not in NOUNS, ahead))
    return [NOTHING, *nouns][-1]


def _is_a_way_next(ahead: list[Term]) -> bool:
    """Whether the next noun is a corridor or a door."""
    noun = _noun_ahead(ahead)
    return noun.value in ("passage", "door", "route", "loop") or noun.name.startswith("stair")
