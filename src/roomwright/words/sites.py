"""The place that a description may open with: "a small tomb" is a floor, not a room."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from roomwright.words.terms import Link, Part, Term


class Site(NamedTuple):
    """A word for a whole place."""

    theme: str
    """The built-in theme that suits it best."""
    room: str = ""
    """A word for the rooms that it has many of."""
    factor: float = 3


_CAVES = "cave cavern grotto mine mines"
_BUILDINGS = "castle fortress fort citadel stronghold palace tower ruin ruins monastery abbey"
SITES = {
    **dict.fromkeys(("tomb", "mausoleum", "sepulchre", "sepulcher"), Site("crypt", "tomb")),
    **dict.fromkeys(("temple", "church", "cathedral"), Site("crypt", "temple")),
    **dict.fromkeys(_CAVES.split(), Site("crypt", "cave", 10)),
    **dict.fromkeys(_BUILDINGS.split(), Site("crypt")),
    **dict.fromkeys(("factory", "outpost", "spaceship", "starship"), Site("facility")),
}

_DESCRIBING = (Part.SIZE, Part.MOOD, Part.THEME, Part.UNKNOWN)
_ROOM_NOUNS = (Part.KIND, Part.ROLE, Part.ROOM)


def with_site(terms: list[Term], text: str, own_kinds: Sequence[str]) -> list[Term]:
    """The terms, with an opening place made a word for the floor whose value is its `Site`."""
    terms = [term for term in terms if term.part is not Part.FILLER]
    for at, term in enumerate(terms):
        if site := SITES.get(" ".join(term.words)):
            capitals = text[term.start : term.end].isupper() and not text.isupper()
            own = term.part is Part.KIND and (capitals or term.words[0].upper() in own_kinds)
            after = terms[at + 1 :]
            if own or term.part is Part.THEME or _is_a_room(term, after):
                break
            if after and after[0].words in (("system",), ("network",)):
                after = after[1:]
            return [*terms[:at], term._replace(part=Part.FLOOR, value=site, plural=False), *after]
        if not _leads_up(terms, at):
            break
    return terms


def _leads_up(terms: list[Term], at: int) -> bool:
    """Whether a term may stand before the place, as in "a small, flooded 9-room tomb"."""
    term = terms[at]
    if term.part in (Part.ARTICLE, Part.DEFINITE):
        return at == 0
    if term.part is Part.LINK:
        listing = term.value in (Link.COMMA, Link.AND) and terms[0].part is Part.ARTICLE
        return listing and terms[at - 1].part is not Part.THEME
    if term.part is Part.TRAIT:
        return term.value in (("flooded", True), ("flooded", False), ("shape", "cave"))
    if term.part is Part.NUMBER:
        return at + 1 < len(terms) and terms[at + 1].words == ("room",)
    if term.words == ("room",):
        return at > 0 and terms[at - 1].part is Part.NUMBER
    return term.part in _DESCRIBING


def _is_a_room(term: Term, after: list[Term]) -> bool:
    """Whether what follows shows a room to be meant: "a cave lab", "a tomb and a chapel"."""
    if not after:
        return False
    if after[0].part in _ROOM_NOUNS and not after[0].plural:
        return True
    if term.part is Part.UNKNOWN or after[0].value not in (Link.AND, Link.OR, Link.IN, Link.BEHIND):
        return False
    return after[0].value is Link.BEHIND or any(
        other.part in (Part.KIND, Part.THEME, Part.FLOOR) or other.value == "cave"
        for other in takewhile(lambda other: other.part is not Part.LINK, after[1:])
    )
