"""Names that are taken as typed: "my arena", "a boss called Snagtooth"."""

import re
from itertools import takewhile

from roomwright.words.context.neighbours import CLASSES, is_a_noun
from roomwright.words.terms import DETERMINERS, IDLE, THINGS, Link, Part, Term, joined

_NEVER_DRAWN = (
    "game",
    "campaign",
    "dungeon",
    "megadungeon",
    "roguelike",
    "session",
    "world",
    "setting",
    "project",
)
_NO_ROOMS = ("table", "stop", "engine", "code")
"""As in "my table loves puzzles" and "our next stop"."""
_THE_GAME = {"game", "campaign"}
_QUOTES = "\"'`\u201c\u2018"


def as_typed(terms: list[Term], part: Part, value: str | None, text: str) -> Term:
    typed = " ".join(text[terms[0].start : terms[-1].end].split())
    return joined(terms, part, value or typed)._replace(name=typed)


def length_of_name(ahead: list[Term], text: str) -> int:
    """How many terms make the name that starts here: up to its closing quote, or else a link."""
    start = ahead[0].start
    if (
        start
        and text[start - 1] in _QUOTES
        and (close := re.search("[\"`\u201d]|['\u2019]\\B", text[start:]))
    ):
        return sum(0 < term.end <= start + close.start() for term in ahead)
    for used, term in enumerate(ahead):
        glued = used > 0 and term.words and " " not in text[ahead[used - 1].end : term.start]
        ends = term.part in (Part.LINK, Part.BOUND) and term.value is not Link.OF
        idle = term.part in (*IDLE, Part.SPOT) and (
            len(term.words) > 1
            or ahead[used + 1].part is Part.LINK
            or ahead[used + 1].part in DETERMINERS
        )
        # An id is one word, whatever is in it: "crypts.old-den".
        joins = glued and text[term.end - term.words[0].isalnum() : term.end + 1][:1].isalnum()
        joins = joins and term.value is not Link.COMMA
        if (ends or (used and idle)) and not joins:
            return used
        if not text[term.start : term.end].isprintable():
            return used
    return 0


def after_my(my: Term, before: Term, ahead: list[Term], text: str) -> tuple[Term, int]:
    """Tell "my arena" from "my rooms" and "my players". Also says how many more terms it took."""
    used = length_of_name(ahead, text)
    if not used:
        return my, 0
    first, last = ahead[0], ahead[used - 1]
    parts = {term.part for term in ahead[:used]}
    if text[first.start - 1] not in _QUOTES:
        is_the_game = any(_THE_GAME.intersection(term.words) for term in ahead[: used + 1])
        idle = is_the_game or (
            last.part in (*IDLE, Part.FLOOR)
            and (
                before.part in IDLE or before.value is not Link.IN or last.words[-1] in _NEVER_DRAWN
            )
        )
        if first.part is Part.SPOT and ahead[1].name == "table":
            return first, 2  # "my level 6 table"
        if any(term.name in _NO_ROOMS for term in ahead[: used + 1]):
            return my.taken_as(Part.FILLER), next(
                n for n, t in enumerate(ahead, 1) if t.name in _NO_ROOMS
            )
        idle = idle or (last.part is Part.PLACE and my.words == ("our",))  # "our bunker"
        idle = idle or (
            last.part is Part.PLACE
            and (used > 1 or not last.value.also)
            and last.value.also != "indoor"
            and not last.value.weak
        )
        stretch = takewhile(lambda term: term.part is not Part.LINK, ahead)
        parts |= {term.part for term in stretch} if first.part is Part.NUMBER else set()
        if first.value == "person" and not first.owner and not is_a_noun(ahead[1]):
            return my.taken_as(Part.FILLER), 1  # "my nephew"
        if last.part is Part.PARTY and first.part in THINGS and used == 2:
            return my.taken_as(Part.FILLER), 1  # "my Traveller group"
        is_a_hero = first.name in CLASSES and not first.owner
        idle = idle or (last.part is Part.FLAVOUR and ahead[used].words == ("hold",))
        if before.words == ("for",) and last.part is Part.ITEM:
            return my.taken_as(Part.FILLER), used  # "for my prototype"
        if (
            is_a_hero
            or Part.PARTY in parts
            or idle
            or (before.words == ("for",) and last.part is not Part.ROOM)
        ):
            return my.taken_as(Part.FILLER), 0
        plural = last.plural and not any(term.value is Link.OF for term in ahead[:used])
        if plural or last.part is Part.STORE or (used == 1 and last.part is Part.ROOM):
            return my, 0
    # "My room 12" is the stored room of that id.
    skip = used == 2 and first.words == ("room",) and text[first.start - 1] not in _QUOTES
    named = as_typed(ahead[skip:used], Part.DRAWN, None, text)
    return named._replace(value=named.value.lstrip("#"), start=my.start), used
