"""Reading a description of a floor, offline and repeatably.

1. `tokens` cuts the text up. A `vocabulary` of the `lexicon`, the theme and the store makes `terms`
   of the tokens, with `numbers`, `compass`, `measures`, `asides`, `storeys`, `quests`, `context`,
   `unlisted` and `narration`. By `grouping` and `carrying`, the terms become `phrases`.
2. `places` and `topics` find the phrase that names the floor, and `theming` the theme.
3. The `reader` has `guessing` settle unknown words, and `recasting`, `exceptions` and `scopes`
   doubtful ones. It hands each phrase to `floor`, `rooms`, `totals`, `things`, `stuff`, `ways`,
   `doors` or `features`, and one with no noun to `references`, with its `pronouns` and
   `quantities`. `overall` puts wishes about the floor in the `ledger`. Rooms and things are
   `drafts`: by `attaching`, the `scene` knows which one a phrase bears on, and `relations` merges
   and joins them.
4. `closing` makes wishes of them, by `settling`, `customs`, `regions`, `rings`, `joining`, the
   `web` and `dealing`, and `summary` says them back.
5. `auditing` reports every word that came to nothing.
"""

from collections.abc import Sequence
from copy import copy
from functools import lru_cache, partial

from roomwright.errors import BadInput
from roomwright.generate.wishes import Wishes
from roomwright.sheet.limits import MOST_WORDS_LENGTH
from roomwright.themes.loading import BUILT_IN, load_theme
from roomwright.themes.theme import Theme
from roomwright.words.auditing import audit
from roomwright.words.closing import close
from roomwright.words.grouping import phrases_of
from roomwright.words.labels import label_wishes, unnumbered
from roomwright.words.ledger import Ledger
from roomwright.words.phrases import Phrase
from roomwright.words.places import floor_phrases
from roomwright.words.reader import read_phrases
from roomwright.words.room_or_floor import place_in
from roomwright.words.storeys import is_climbed
from roomwright.words.terms import Term
from roomwright.words.theming import theme_of
from roomwright.words.vocabulary import vocabulary_of

__all__ = ["read_label", "read_words", "theme_in"]


def read_words(text: str, theme: Theme, own_kinds: Sequence[str] = ()) -> Wishes:
    """What a description asks for, under a theme and with the kinds that the user's rooms have.

    >>> wishes = read_words("A large floor, two tall labs, no watter", load_theme())
    >>> wishes.understood
    ['a large floor', 'the facility theme', '2 tall LAB rooms']
    >>> wishes.ignored
    ['"no watter" was not understood. Did you mean "water"?']
    """
    _check(text)
    if not text.strip():
        return Wishes()
    # A copy, since the caller may change it and the cache must not see that.
    wishes = _read(text, theme, tuple(own_kinds))
    return Wishes(**{name: copy(value) for name, value in vars(wishes).items()})


def read_label(text: str, theme: Theme, own_kinds: Sequence[str] = ()) -> Wishes:
    """What a plan's label asks of its one room. It may ask for nothing, as "r7" does.

    >>> [read_label(text, load_theme()).understood for text in ("a tall hall", "shop", "r7")]
    [['1 tall HALL room'], ['1 SHOP room'], []]
    """
    _check(text)
    return label_wishes(Ledger(unnumbered(text), theme, vocabulary_of(theme, tuple(own_kinds))))


def theme_in(text: str, own_kinds: Sequence[str] = ()) -> str | None:
    """The built-in theme that a description's place calls for, or else its creatures and rooms.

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
    terms = vocabulary_of(theme, own_kinds).terms(text)
    read = partial(_read_terms, text, theme, own_kinds)
    ledger, phrases = read(terms)
    audit(ledger, terms, phrases, lambda others: read(others)[0])
    return ledger.wishes


def _read_terms(
    text: str, theme: Theme, own_kinds: tuple[str, ...], terms: list[Term]
) -> tuple[Ledger, list[Phrase]]:
    ledger = Ledger(text, theme, vocabulary_of(theme, own_kinds))
    phrases = phrases_of(terms)
    # A kind that chose this theme can only be a starter room's, and those have no say.
    implied = _theme_in(text, ())
    floors = floor_phrases(phrases, () if implied == theme.name else own_kinds)
    places = [term for term in map(place_in, floors) if term and not term.value.weak]
    if implied == theme.name or any(term.theme == theme.name for term in places):
        ledger.wishes.theme = theme.name
    elif places and theme.name in BUILT_IN:
        ledger.wishes.theme = implied
    ledger.wishes.climbs = is_climbed(terms)
    close(read_phrases(ledger, phrases, floors))
    return ledger, phrases


@lru_cache(maxsize=64)
def _theme_in(text: str, own_kinds: tuple[str, ...]) -> str | None:
    phrases = phrases_of(vocabulary_of(None, own_kinds).terms(text))
    if theme := theme_of(phrases, floor_phrases(phrases, own_kinds), own_kinds):
        return theme
    # Parsing a theme takes milliseconds, so that waits for a room that only a theme may know.
    asked = (phrase for phrase in phrases if phrase.determiners and not phrase.denied)
    if names := [tuple(t.words[0] for t in p.unknown) for p in asked if p.unknown and not p.nouns]:
        for name in BUILT_IN:
            if any(map(vocabulary_of(load_theme(name), ()).kind_called, names)):
                return None if name == BUILT_IN[0] else name
    return None
