"""The words known under one theme and one store, and the terms that they make of a text."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from roomwright.themes.loading import BUILT_IN, load_theme
from roomwright.themes.near import nearest
from roomwright.themes.theme import Theme
from roomwright.words.english import ENGLISH
from roomwright.words.numbers import MOST_DIGITS, NUMBER_WORDS, join_numbers, number_at
from roomwright.words.terms import Meaning, Part, Term, Words
from roomwright.words.tokens import Token, tokens_of, words_of

MOST_WORDS_IN_A_NAME = 8

_ENDINGS = (("y", "ies"), ("f", "ves"), ("um", "a"), ("us", "i"), ("is", "es"), ("man", "men"))
_NUMERAL_HINT = f"Count in whole numbers from 0, of {MOST_DIGITS} digits at most."
_THING = Meaning(Part.BEYOND, "words do not pick single things. Edit the tables of the theme.")


class Vocabulary:
    """English, and the names that a theme and a store add. Of two meanings the first stays."""

    def __init__(self) -> None:
        self.names: dict[Words, Meaning] = {}
        self.themes: dict[Words, Meaning] = {}
        self.elsewhere: dict[str, str] = {}
        """Kinds that only another theme has, with its name."""
        self._longest: dict[str, int] = {}
        for words in ENGLISH:
            self._measure(words)

    def terms(self, text: str) -> list[Term]:
        """The terms of a text: at each place, the longest that is known."""
        tokens = tokens_of(text)
        shouting = text.isupper()
        terms = []
        at = 0
        while at < len(tokens):
            meaning, after = self._longest_at(tokens, at, "" if shouting else text)
            number = number_at(tokens, at)
            if number and number[1] >= after:
                meaning, after = Meaning(Part.NUMBER, number[0]), number[1]
            words = tuple(token.word for token in tokens[at:after])
            terms.append(Term(*meaning, words, tokens[at].start, tokens[after - 1].end))
            at = after
        return join_numbers(terms)

    def _longest_at(self, tokens: list[Token], at: int, text: str) -> tuple[Meaning, int]:
        ahead = tuple(t.word for t in tokens[at : at + self._longest.get(tokens[at].word, 0)])
        for length in range(len(ahead), 0, -1):
            words, after = ahead[:length], at + length
            english, name = ENGLISH.get(words) or self.themes.get(words), self.names.get(words)
            # Capitals tell a kind called PIT from pits in general.
            capitals = text[tokens[at].start : tokens[after - 1].end].isupper()
            if name and capitals and length + len(words[0]) > 2 and _yields(english):
                return name, after
            if meaning := english or name:
                return meaning, after
        numeral = re.fullmatch(r"\W?[0-9][0-9,./]*", tokens[at].word)
        return Meaning(Part.UNKNOWN, _NUMERAL_HINT if numeral else None), at + 1

    def kind_called(self, words: Words) -> str | None:
        """The kind that some words name, even if they have another meaning first."""
        meaning = self.names.get(words)
        return meaning.value if meaning and meaning.part is Part.KIND else None

    def near(self, word: str) -> str | None:
        """The known word that an unknown one may be a slip for."""
        if len(word) < 3:
            return None
        # A slip seldom spoils both ends of a word, and this spares a search of every kind.
        known = self._by_end.get(word[0], []) + self._by_end.get(f"-{word[-1]}", [])
        # A short word that only rhymes with a known one is another word: "camp" is not "damp".
        return nearest(word, (other for other in known if len(word) > 5 or other[1:] != word[1:]))

    @cached_property
    def _by_end(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        meant = (words for words, meaning in ENGLISH.items() if meaning.part is not Part.FILLER)
        for phrase in (*map(" ".join, (*self.names, *self.themes, *meant)), *NUMBER_WORDS):
            if len(phrase) >= 3:
                index.setdefault(phrase[0], []).append(phrase)
                index.setdefault(f"-{phrase[-1]}", []).append(phrase)
        return index

    def learn_kinds(self, names: Iterable[tuple[str, str]]) -> None:
        """Learn pairs of a name and its kind, then the plurals and other forms of the names."""
        spelled = [(words, kind) for name, kind in names if (words := words_of(name))]
        for words, kind in spelled:
            self.learn(words, Meaning(Part.KIND, kind))
        for words, kind in spelled:
            for form, plural in _forms(words):
                self.learn(form, Meaning(Part.KIND, kind, plural))

    def learn(self, words: Words, meaning: Meaning) -> None:
        """Learn a name, unless it is taken."""
        if 0 < len(words) <= MOST_WORDS_IN_A_NAME:
            (self.themes if meaning.part is Part.THEME else self.names).setdefault(words, meaning)
            self._measure(words)

    def _measure(self, words: Words) -> None:
        self._longest[words[0]] = max(len(words), self._longest.get(words[0], 0))


def _yields(english: Meaning | None) -> bool:
    return english is None or english.part is not Part.THEME


@lru_cache(maxsize=8)
def vocabulary_of(theme: Theme, own_kinds: tuple[str, ...], wide: bool) -> Vocabulary:
    """The words of a theme and a store. A `wide` one also knows what the other themes hold."""
    vocabulary = Vocabulary()
    for name in (theme.name, *theme.synonyms):
        vocabulary.learn(words_of(name), Meaning(Part.THEME, theme.name))
    # Sorted, so that the order of the store decides no tie.
    kinds = [*theme.kinds, *sorted(own_kinds)]
    vocabulary.learn_kinds([*((kind, kind) for kind in kinds), *_synonyms(theme)])
    if wide:
        here = set(kinds)
        for other in map(load_theme, BUILT_IN[:2]):
            vocabulary.learn_kinds([*((kind, kind) for kind in other.kinds), *_synonyms(other)])
            vocabulary.elsewhere |= {kind: other.name for kind in other.kinds if kind not in here}
    for _, name in theme.costs:
        words = words_of(name)
        if words:
            for form in (words, (*words[:-1], f"{words[-1]}s")):
                vocabulary.learn(form, _THING)
    return vocabulary


def _synonyms(theme: Theme) -> Iterator[tuple[str, str]]:
    return ((synonym, kind.name) for kind in theme.kinds.values() for synonym in kind.synonyms)


def _forms(words: Words) -> Iterator[tuple[Words, bool]]:
    """Other ways to write a name, each with whether it is a plural."""
    at = words.index("of", 1) - 1 if "of" in words[1:] else len(words) - 1
    before, noun, after = words[:at], words[at], words[at + 1 :]
    nouns = [(noun + ("es" if noun.endswith(("s", "x", "z", "ch", "sh")) else "s"), True)]
    nouns += [(noun[: -len(one)] + many, True) for one, many in _ENDINGS if noun.endswith(one)]
    if noun.endswith("o"):
        nouns.append((f"{noun}es", True))
    if noun.endswith("s") and not noun.endswith(("ss", "us", "is")):
        nouns.append((noun[:-1], False))
    for form, plural in nouns:
        yield (*before, form, *after), plural
    if len(words) == 2:
        yield (words[0] + noun,), False
        yield (words[0] + nouns[0][0],), True
