"""Numbers, in digits or in words."""

import re

from roomwright.words.tokens import Token

MOST_DIGITS = 9

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_VALUES = {word: n for n, word in enumerate(_SMALL)}
_VALUES |= {word: 10 * n for n, word in enumerate(_TENS, 2)}
_GROUPS = {"couple": 2, "pair": 2, "pairs": 2, "trio": 3, "dozen": 12, "score": 20}
_SCALES = {"hundred": 100, "thousand": 1000, "million": 1_000_000}
NUMBER_WORDS = (*_VALUES, *_GROUPS, *_SCALES)
_DIGITS = re.compile(r"[0-9][0-9,]*")


def number_at(tokens: list[Token], at: int) -> tuple[int, int] | None:
    """The number that starts at a token, and the index of the token after it."""
    first = tokens[at].word
    if at and tokens[at - 1].word in ("level", "lvl") and re.fullmatch(r"[0-9]{1,2}s", first):
        return int(first[:-1]), at + 1  # "four level 3s"
    if not (first in ("a", "half") or first in NUMBER_WORDS or _DIGITS.fullmatch(first)):
        return None
    # No number in words is longer than this, and a fixed window keeps the reading linear.
    words = [token.word for token in tokens[at : at + 16]] + ["", ""]
    for half in (["half", "a", "dozen"], ["a", "half", "dozen"], ["half", "dozen"]):
        if words[: len(half)] == half:
            return 6, at + len(half)
    if _DIGITS.fullmatch(first):
        digits = first.replace(",", "")
        if len(digits) > MOST_DIGITS:
            return None
        value, used = int(digits), 1
    elif first in _VALUES:
        value, used = _below_hundred(words, 0)
    else:
        value, used = 1, int(first == "a")
        if words[used] not in _GROUPS and words[used] not in _SCALES:
            return None
    value, used = _scaled(words, value, used)
    if words[used] in _GROUPS:
        value, used = _scaled(words, value * _GROUPS[words[used]], used + 1)
    return value, at + used


def dice_in(word: str) -> tuple[int, int] | None:
    """The least and the most that a roll gives.

    >>> dice_in("2d6"), dice_in("d4"), dice_in("2d")
    ((2, 12), (1, 4), None)
    """
    roll = re.fullmatch(r"([1-9][0-9]?)?d(4|6|8|10|12|20)", word)
    return (int(roll[1] or 1), int(roll[1] or 1) * int(roll[2])) if roll else None


def _below_hundred(words: list[str], at: int) -> tuple[int, int]:
    if words[at] in _TENS and words[at + 1] in _SMALL[1:10]:
        return _VALUES[words[at]] + _VALUES[words[at + 1]], at + 2
    return _VALUES[words[at]], at + 1


def _scaled(words: list[str], value: int, at: int) -> tuple[int, int]:
    """Read on from a number through "hundred and six" or "thousand two hundred"."""
    total = 0
    for scale in ("million", "hundred", "thousand", "hundred"):
        if words[at] != scale:
            continue
        value, at = value * _SCALES[scale], at + 1
        if scale != "hundred":
            total, value = total + value, 0
        rest = at + (words[at] == "and")
        if words[rest] in _VALUES:
            more, at = _below_hundred(words, rest)
            value += more
    return total + value, at
