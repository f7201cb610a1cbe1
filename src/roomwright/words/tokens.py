"""Cutting text into words, numbers and marks."""

import re
import unicodedata
from typing import NamedTuple

from roomwright.words.terms import Words

# It runs on a skeleton of the text, in ASCII alone: a pattern with all of Unicode's letters in it
# takes longer to compile than a floor takes to grow.
_TOKEN = re.compile(
    r"""
      \d{1,3}(?:,\d{3})+(?!\d)              # 1,000
    | (?:(?<![^\s(:=])-)?\d+(?:[./]\d+)*    # 12, and what counts nothing: -3, 2.5, 1/2,
      (?:(?!x(?![a-z])|(?:ft|m|ish)\b)[a-z][a-z\d]*)?  # 2nd, 3d6
    | (?:x|lvl|lv)(?=\d)
    | [a-z][a-z\d]*(?:'[a-z]+)*
    | (?<=\d)[-*](?=\d) | (?<=\d\ )\*(?=\ \d) | (?<=\s)-+(?=\s)
    | [^-\ \t'"`*_]
    """,
    re.VERBOSE | re.ASCII | re.IGNORECASE,
)
# The "2)" of a numbered list, outside brackets, or a lone star that does not mean "times".
_BULLET = re.compile(r"\([^()]*\)|(?P<bullet>(?<!\S)(?:\d\)|\*(?! \d))(?= ))", re.ASCII)
# Spelled as ranges, since what counts as a letter changes with Python's edition of Unicode.
_SKELETON = (
    ("\xc0", "\xd6", "a"),
    ("\xd8", "\xf6", "a"),
    ("\xf8", "\u1fff", "a"),
    ("\u2000", "\u200f", " "),
    ("\u2010", "\u2013", "-"),
    ("\u2018", "\u201f", "'"),
    ("\u2600", "\u27bf", "|"),
    ("\u2c00", "\u2dff", "a"),
    ("\u3040", "\ud7ff", "a"),
    ("\U0001f000", "\U0001faff", "|"),
    ("\U00020000", "\U0003ffff", "a"),
)
# Each stands for one character, so that places in the text stay as they are.
_LOOKALIKES: dict[int, str | int] = {
    **{code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)},
    **dict.fromkeys(map(ord, "\xa0\xab\xbb\u202f\u3000\ufe0f\ufeff"), " "),
    **str.maketrans("\xd7\u2212\u2014\u2026\u3002\u3001\r", "x-|..,\n"),
}


class Token(NamedTuple):
    """A word in small letters with no accents, a number or a mark, and its place in the text."""

    word: str
    start: int
    end: int


def tokens_of(text: str) -> list[Token]:
    """The tokens of a text. Quotes, emphasis marks and the hyphens in words only part them."""
    text = text.translate(_LOOKALIKES)
    skeleton = text if text.isascii() else "".join(map(_bone, text))
    skeleton = _BULLET.sub(
        lambda found: "|".ljust(len(found[0])) if found["bullet"] else found[0], skeleton
    )
    spans = (match.span() for match in _TOKEN.finditer(skeleton))
    return [Token(_plain(text[a:b], skeleton[a:b]), a, b) for a, b in spans]


def words_of(name: str) -> Words:
    """A name as a description would have it.

    >>> words_of("King's Guard-Room")
    ('kings', 'guard', 'room')
    """
    if name.isascii() and name.replace(" ", "").isalpha():
        return tuple(name.lower().split())
    return tuple(token.word for token in tokens_of(name))


def _bone(char: str) -> str:
    if char.isascii():
        return char
    return next((bone for first, last, bone in _SKELETON if first <= char <= last), "#")


def _plain(word: str, bones: str) -> str:
    if bones == "|":
        return bones  # An emoji or a bullet only parts what is on either side of it.
    if word.isascii() and word.isalnum():
        return word.lower()
    if bones == "*":
        return "x"
    if not bones.strip("-"):
        return "-"
    # Unicode 3.2 is the one edition that every Python carries.
    letters = unicodedata.ucd_3_2_0.normalize("NFD", word.casefold())
    return (
        "".join(c for c in letters if c not in "'\u2019" and not "\u0300" <= c <= "\u036f") or word
    )
