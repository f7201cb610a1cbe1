"""Reading a description of a floor, offline and repeatably.

The text is cut into `tokens`, which a `vocabulary` turns into `terms`, which group into
`phrases`. The `reader` hands each to `floor`, `rooms` or `stuff`, which enter what it asks for
in a `ledger`, and `summary` closes that.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache

from roomwright.errors import BadInput
from roomwright.generate.wishes import Wishes
from roomwright.generate.words.ledger import Ledger
from roomwright.generate.words.phrases import phrases_of
from roomwright.generate.words.reader import Reader
from roomwright.generate.words.summary import conclude
from roomwright.generate.words.terms import Part
from roomwright.generate.words.vocabulary import Vocabulary, vocabulary_of
from roomwright.sheet.limits import MOST_WORDS_LENGTH
from roomwright.themes.theme import Theme

__all__ = ["read_words", "theme_in"]


def read_words(text: str, theme: Theme, own_kinds: Sequence[str] = ()) -> Wishes:
    """What a description asks for, under a theme and with the kinds that the user's rooms have.

    >>> from roomwright.themes.loading import load_theme
    >>> wishes = read_words("A large floor, two tall labs, no watter", load_theme())
    >>> wishes.understood
    ['a large floor', '2 tall LAB rooms']
    >>> wishes.ignored
    ['"no watter" was not understood. Did you mean "water"?']
    """
    _check(text)
    if not text:
        return Wishes()
    wishes = _read(text, theme, tuple(own_kinds))
    # A copy, since the caller may change it and the cache must not see that.
    return replace(
        wishes,
        room_wishes=list(wishes.room_wishes),
        amounts=dict(wishes.amounts),
        kind_amounts=dict(wishes.kind_amounts),
        understood=list(wishes.understood),
        ignored=list(wishes.ignored),
        unmet=list(wishes.unmet),
    )


def theme_in(text: str) -> str | None:
    """The built-in theme that a description names, if any.

    >>> theme_in("a small crypt"), theme_in("a floor with two crypts")
    ('crypt', None)
    """
    _check(text)
    return _theme_in(text)


def _check(text: object) -> None:
    if not isinstance(text, str):
        raise BadInput(
            f'The description is of type {type(text).__name__}. Give text, such as "a large floor".'
        )
    if len(text) > MOST_WORDS_LENGTH:
        raise BadInput(
            f"The description is {len(text):,} characters long, over the limit of "
            f"{MOST_WORDS_LENGTH:,}. Shorten it."
        )


@lru_cache(maxsize=64)
def _read(text: str, theme: Theme, own_kinds: tuple[str, ...]) -> Wishes:
    vocabulary = vocabulary_of(theme, own_kinds, wide=False)
    terms = vocabulary.terms(text)
    phrases = phrases_of(terms)
    # Parsing the other themes takes milliseconds, so it waits for a word that needs them.
    if any(phrase.unknown or (phrase.has(Part.THEME) and not phrase.theme) for phrase in phrases):
        vocabulary = vocabulary_of(theme, own_kinds, wide=True)
        phrases = phrases_of(vocabulary.terms(text))
    ledger = Ledger(text, vocabulary)
    Reader(ledger).read(phrases)
    return conclude(ledger)


@lru_cache(maxsize=64)
def _theme_in(text: str) -> str | None:
    return next((p.theme for p in phrases_of(_english().terms(text)) if p.theme), None)


@cache
def _english() -> Vocabulary:
    return Vocabulary()
