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
from roomwright.sheet.limits import MOST_WORDS_LENGTH
from roomwright.themes.loading import load_theme
from roomwright.themes.theme import Theme
from roomwright.words.floor import read_site
from roomwright.words.labels import label_wishes
from roomwright.words.ledger import Ledger
from roomwright.words.phrases import Phrase, phrases_of
from roomwright.words.reader import Reader
from roomwright.words.sites import with_site
from roomwright.words.summary import conclude
from roomwright.words.terms import Part, Term
from roomwright.words.vocabulary import Vocabulary, vocabulary_of

__all__ = ["read_label", "read_words", "theme_in"]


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


def read_label(text: str, theme: Theme, own_kinds: Sequence[str] = ()) -> Wishes:
    """What a plan's label asks of its one room. It may ask for nothing, as "r7" does.

    >>> [read_label(text, load_theme()).understood for text in ("a tall hall", "shop", "r7")]
    [['1 tall HALL room'], ['1 SHOP room'], []]
    """
    _check(text)
    return label_wishes(text, vocabulary_of(theme, tuple(own_kinds), wide=False))


def theme_in(text: str, own_kinds: Sequence[str] = ()) -> str | None:
    """The built-in theme that a description names, or else that its place or its rooms call for.

    Kinds that the user's rooms have call for no theme.

    >>> theme_in("a small crypt"), theme_in("two chapels"), theme_in("two chapels", ["CHAPEL"])
    ('crypt', 'crypt', None)
    """
    _check(text)
    return _theme_in(text, tuple(own_kinds))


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
    vocabulary, phrases = _parse(text, theme, own_kinds)
    ledger = Ledger(text, vocabulary)
    Reader(ledger).read(phrases)
    site = _site(phrases)
    if not ledger.wishes.theme and theme.name == _theme_in(text, own_kinds):
        ledger.wishes.theme = theme.name
    if site:
        read_site(ledger, site, theme)
    return conclude(ledger)


def _parse(text: str, theme: Theme, own_kinds: tuple[str, ...]) -> tuple[Vocabulary, list[Phrase]]:
    # Parsing the other themes takes milliseconds, so it waits for a word that needs them.
    for wide in (False, True):
        vocabulary = vocabulary_of(theme, own_kinds, wide=wide)
        phrases = phrases_of(with_site(vocabulary.terms(text), text, own_kinds))
        if not any(p.unknown or (p.has(Part.THEME) and not p.theme) for p in phrases):
            break
    return vocabulary, phrases


@lru_cache(maxsize=64)
def _theme_in(text: str, own_kinds: tuple[str, ...]) -> str | None:
    phrases = phrases_of(_english().terms(text))
    if named := next((phrase.theme for phrase in phrases if phrase.theme), None):
        return named
    if not any(p.unknown or p.has(Part.THEME) or p.has(Part.ROOM) for p in phrases):
        return None
    vocabulary, phrases = _parse(text, load_theme(), own_kinds)
    site = _site(phrases)
    wanted: str | None = site.value.theme if site else _lacking(vocabulary, phrases)
    # A theme that is only hinted at must not cost a room that was asked for.
    if wanted and _lacking(*_parse(text, load_theme(wanted), own_kinds)):
        return None
    return wanted


def _site(phrases: list[Phrase]) -> Term | None:
    floors = (phrase.nouns.get(Part.FLOOR) for phrase in phrases)
    return next((term for term in floors if term and term.value), None)


def _lacking(vocabulary: Vocabulary, phrases: list[Phrase]) -> str | None:
    """The other theme that has the first kind asked for that this one has not."""
    for phrase in phrases:
        term = phrase.nouns.get(Part.KIND) or (not phrase.theme and phrase.nouns.get(Part.THEME))
        if term and not phrase.denied:
            kind = vocabulary.kind_called(term.words)
            if other := vocabulary.elsewhere.get(kind or ""):
                return other
    return None


@cache
def _english() -> Vocabulary:
    return Vocabulary()
