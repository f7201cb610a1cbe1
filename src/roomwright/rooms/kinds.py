"""Kinds of room, as notes and users name them."""

import re
from typing import NamedTuple

from roomwright.errors import BadInput
from roomwright.themes.section import as_kind
from roomwright.themes.theme import Theme

MOST_WORDS = 3
MOST_LETTERS = 60

_HEADING = re.compile(r"[^.:\n]*")
_WORD = re.compile(r"[^\W_]+(?:['\u2019_-][^\W_]+)*")
_MORE_WORDS = re.compile(r"[^\S\n]+\w")


class Naming(NamedTuple):
    """A kind at the start of a note."""

    kind: str
    firm: bool
    """False when a sentence runs on from it, as in "Lab coats hang here"."""


def kind_in_note(text: str, theme: Theme) -> str | None:
    """The kind that a note names first, in capitals, if it names one.

    >>> from roomwright.themes.theme import Kind
    >>> theme = Theme("tiny", {"LAB": Kind("LAB")})
    >>> [kind_in_note(text, theme) for text in ("lab: cold", "GUARD ROOM. Dice.", "Cold.")]
    ['LAB', 'GUARD ROOM', None]
    """
    naming = naming_in(text, theme)
    return naming.kind if naming else None


def naming_in(text: str, theme: Theme) -> Naming | None:
    """The kind that a note names first, and how firmly."""
    start = text.lstrip()[: 4 * MOST_LETTERS]
    # Capitals go first, so that "VAT HALL." is a kind of its own and not a VAT.
    words = _HEADING.findall(start)[0].split()
    if _is_own_kind(words):
        return Naming(" ".join(words), True)
    naming = None
    for word in _WORD.finditer(start):
        kind = as_kind(start[: word.end()])
        if kind in theme.kinds:
            naming = Naming(kind, not _MORE_WORDS.match(start, word.end()))
    return naming


def kind_named(text: str) -> str:
    """A kind given by itself, in any letter case, as the store spells it.

    >>> kind_named(" guard  room ")
    'GUARD ROOM'
    """
    kind = as_kind(text) if isinstance(text, str) else ""
    if not (kind.isprintable() and _WORD.search(kind) and len(kind) <= MOST_LETTERS):
        raise BadInput(
            f"{repr(text)[:MOST_LETTERS]} cannot be a kind. Use a name such as LAB or "
            f"GUARD ROOM, of at most {MOST_LETTERS} characters."
        )
    return kind


def _is_own_kind(words: list[str]) -> bool:
    name = " ".join(words)
    return (
        len(words) <= MOST_WORDS
        and len(name) <= MOST_LETTERS
        # A single letter is a label on a map, not a kind.
        and sum(map(str.isalpha, name)) > 1
        and all(_WORD.fullmatch(word) and word.isupper() for word in words)
    )
