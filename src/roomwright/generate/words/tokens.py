"""Cutting text into words, numbers and marks."""

import re
import unicodedata
from typing import NamedTuple

from roomwright.generate.words.terms import Words

_DASH = r"\-\u2010-\u2015\u2212"
# Spelled as ranges, since what `\w` matches changes with Python's edition of Unicode.
_LETTER = r"A-Za-z\xc0-\xd6\xd8-\xf6\xf8-\u1fff\u2c00-\u2dff\u3040-\ud7ff\U00020000-\U0003ffff"
_TOKEN = re.compile(
    rf"""
      [0-9]{{1,3}}(?:,[0-9]{{3}})+(?![0-9])          # 1,000
    | (?:(?<![^\s(:=])[{_DASH}])?[0-9]+             # 12, and numbers that count nothing:
      (?:[./][0-9]+)*                               # -3, 2.5, 1/2
      (?:(?![xX](?![{_LETTER}]))[{_LETTER}][{_LETTER}0-9]*)?    # 2nd, 3d6
    | [xX](?=[0-9])
    | [{_LETTER}][{_LETTER}0-9]*(?:['\u2019][{_LETTER}]+)*
    | (?<=[0-9])[{_DASH}](?=[0-9]) | (?<=\s)[{_DASH}]+(?=\s) | \u2014
    | (?<=[0-9])\*(?=[0-9]) | (?<=[0-9]\ )\*(?=\ [0-9])
    | [^ \t\xa0{_DASH}'"`*_\u2018-\u201f\xab\xbb\u2000-\u200f\u202f\u3000\ufe0f\ufeff]
    """,
    re.VERBOSE,
)
# Full-width forms, as East Asian keyboards type them. One for one, so places stay as they are.
_NARROW = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_MARKS = {"\u00d7": "x", "*": "x", "\u2026": ".", "\u3002": ".", "\u3001": ",", "\r": "\n"}
_DASHES = re.compile(f"[{_DASH}]+")


class Token(NamedTuple):
    """A word in small letters with no accents, a number or a mark, and its place in the text."""

    word: str
    start: int
    end: int


def tokens_of(text: str) -> list[Token]:
    """The tokens of a text. Quotes, emphasis marks and the hyphens in words only part them."""
    return [Token(_plain(m[0]), *m.span()) for m in _TOKEN.finditer(text.translate(_NARROW))]


def words_of(name: str) -> Words:
    """A name as a description would have it.

    >>> words_of("King's Guard-Room")
    ('kings', 'guard', 'room')
    """
    return tuple(token.word for token in tokens_of(name))


def _plain(word: str) -> str:
    if word.isascii() and word.isalnum():
        return word.lower()
    if _DASHES.fullmatch(word):
        return "-"
    # Unicode 3.2 is the one edition that every Python carries.
    letters = unicodedata.ucd_3_2_0.normalize("NFD", _MARKS.get(word, word).casefold())
    return re.sub("['\u2019\u0300-\u036f]", "", letters) or word
