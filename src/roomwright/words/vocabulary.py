"""The words known under one theme and one store, and the terms that they make of a text."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from roomwright.themes.loading import BUILT_IN_NAMES
from roomwright.themes.nouns import plural
from roomwright.themes.theme import Theme
from roomwright.words.asides import without_asides
from roomwright.words.casting import with_its_cast
from roomwright.words.compass import side_at
from roomwright.words.context import settle_meanings
from roomwright.words.hooks import with_its_hook
from roomwright.words.lexicon import ENGLISH
from roomwright.words.measures import join_measures
from roomwright.words.narration import without_narration
from roomwright.words.numbers import MOST_DIGITS, NUMBER_WORDS, dice_in, number_at
from roomwright.words.quests import with_its_quest
from roomwright.words.spelling import singulars, slip_for, verb_stems
from roomwright.words.storeys import settle_storeys
from roomwright.words.terms import (
    IDLE,
    NOUNS,
    THINGS,
    Count,
    Creature,
    Meaning,
    Part,
    Place,
    Term,
    Words,
)
from roomwright.words.tokens import Token, tokens_of, words_of
from roomwright.words.unlisted import with_unlisted_things

MOST_WORDS_IN_A_NAME = 8

_NUMERAL_HINT = f"Count in whole numbers from 0, of {MOST_DIGITS} digits at most."
# The English that gives way to a theme's kind of the same name, and that gives way to a user's.
_YIELDS = (Part.KIND, Part.PROP, Part.ITEM, Part.FLAVOUR, Part.OUTSIDE)
_YIELDS_TO_OWN = (Part.CREATURE, Part.TRAP, Part.BRANCH, Part.PARTY, Part.BEYOND, *IDLE)
_PARTS = {type: part for part, type in THINGS.items()}

_LONGEST = {words[0]: len(words) for words in sorted(ENGLISH, key=len) if len(words) > 1}
"""The length of the longest entry that starts with each word, where that is more than one."""


class Vocabulary:
    """English, and the names that a theme and a store add. Of two meanings the first stays."""

    def __init__(self, theme: Theme | None = None, own_kinds: Iterable[str] = ()) -> None:
        self.kinds: dict[Words, str] = {}
        self.own = {kind for kind in own_kinds if not theme or kind not in theme.kinds}
        self._others: dict[Words, Meaning] = {}
        self._longest = dict(_LONGEST)
        themes = BUILT_IN_NAMES | ({theme.name: (theme.name, *theme.synonyms)} if theme else {})
        for name, synonyms in themes.items():
            for words in map(words_of, synonyms):
                # "A cave system" is read word by word, as "a cave network" is.
                if ENGLISH.get(words[:1], Meaning(Part.UNKNOWN)).part is not Part.PLACE:
                    self._learn(words, Meaning(Part.PLACE, Place(), False, name))
        # The names of a user's theme mean that theme, whatever else they are.
        names = themes[theme.name] if theme and theme.name not in BUILT_IN_NAMES else ()
        own_place = Meaning(Part.PLACE, Place(), False, theme.name if theme else None)
        self._own_places = {
            words: own_place
            for words in map(words_of, names)
            if words in ENGLISH and ENGLISH[words].part is Part.PLACE
        }
        kinds = list(theme.kinds.values()) if theme else []
        # Sorted, so that the order of the store decides no tie.
        self._learn_kinds([(kind, kind) for kind in (*sorted(self.own), *(k.name for k in kinds))])
        self._learn_kinds([(synonym, kind.name) for kind in kinds for synonym in kind.synonyms])
        for type, name in theme.costs if theme else ():
            if (part := _PARTS.get(type)) and (words := words_of(name))[:1] != ("the",):
                self._learn(words, Meaning(part, Creature() if type == "monster" else None))

    def _learn_kinds(self, names: list[tuple[str, str]]) -> None:
        spelled = [(words, kind) for name, kind in names if (words := words_of(name))]
        for words, kind in (*spelled, *((f, kind) for w, kind in spelled for f in _forms(w))):
            if len(words) <= MOST_WORDS_IN_A_NAME:
                self.kinds.setdefault(words, kind)
                self._measure(words)

    def _learn(self, words: Words, meaning: Meaning) -> None:
        if 0 < len(words) <= MOST_WORDS_IN_A_NAME:
            self._others.setdefault(words, meaning)
            self._measure(words)

    def _measure(self, words: Words) -> None:
        self._longest[words[0]] = max(len(words), self._longest.get(words[0], 1))

    def terms(self, text: str) -> list[Term]:
        """The terms of a text: at each place, the longest that is known."""
        tokens = tokens_of(text)
        shouting = text.isupper()
        terms = []
        at = 0
        while at < len(tokens):
            meaning, singular = self._longest_at(tokens, at, text, shouting)
            after = at + len(singular)
            number = number_at(tokens, at)
            if number and number[1] >= after:
                meaning, after = Meaning(Part.NUMBER, Count(number[0], number[0])), number[1]
            elif (side := side_at(tokens, at)) and side[1] >= after:
                meaning, after = Meaning(Part.SPOT, side[0]), side[1]
            words = tuple(token.word for token in tokens[at:after])
            start, end = tokens[at].start, tokens[after - 1].end
            typed = text[start:end].lower().replace("_", " ")
            owner = typed.endswith(("'s", "\u2019s"))
            name = " ".join(singular) if meaning.plural else typed[: -2 if owner else None]
            are_many = typed[:-2].endswith("men")
            meaning = meaning._replace(plural=False) if owner and not are_many else meaning
            # "The thieves' den" is theirs too, but they are still many.
            owner |= meaning.plural and text[end : end + 2] in ("' ", "\u2019 ")
            terms.append(Term(*meaning, words, start, end, " ".join(name.split()), owner))
            at = after
        terms = settle_storeys(without_asides(join_measures(terms, text)))
        terms = with_its_quest(terms, text)
        terms = with_unlisted_things(settle_meanings(terms, text), text)
        return with_its_hook(without_narration(with_its_cast(terms)))

    def _longest_at(
        self, tokens: list[Token], at: int, text: str, shouting: bool
    ) -> tuple[Meaning, Words]:
        """The meaning of the longest stretch from a token, and its words in the singular."""
        first = tokens[at].word
        longest = max(self._longest.get(form[0], 1) for form in ((first,), *singulars((first,))))
        ahead = tuple(token.word for token in tokens[at : at + longest])
        for length in range(len(ahead), 0, -1):
            typed = text[tokens[at].start : tokens[at + length - 1].end]
            words = ahead[:length]
            # Capitals tell a kind called PIT from pits in general.
            capitals = typed.isupper() and len(typed) > 1 and not shouting
            if meaning := self._meaning(words, capitals, "-" in typed):
                return meaning, words
            for form in singulars(words):
                meaning = self._meaning(form, capitals, "-" in typed)
                owner = meaning and meaning.theme and typed[-2:-1] in "'\u2019"  # "a noble's house"
                if meaning and (meaning.part in NOUNS or meaning.value == "noun" or owner):
                    return meaning._replace(plural=True), form
        stems = (self._meaning((stem,), False, False) for stem in verb_stems(first))
        if idle := next((m for m in stems if m and m.part in IDLE), None):
            return idle, (first,)
        if roll := dice_in(first):
            return Meaning(Part.NUMBER, Count(*roll)), (first,)
        numeral = re.fullmatch(r"\W?[0-9][0-9,./]*", first)
        return Meaning(Part.UNKNOWN, _NUMERAL_HINT if numeral else None), (first,)

    def _meaning(self, words: Words, capitals: bool, hyphened: bool) -> Meaning | None:
        english = self._own_places.get(words) or ENGLISH.get(words) or self._others.get(words)
        if not (kind := self.kinds.get(words)):
            return english
        own = kind in self.own
        last = ENGLISH.get(words[-1:]) if len(words) > 1 and not own else None
        # "A goblin den" may be the floor, and "a cave in a hill" is no cave-in.
        if last and (
            last.value.also if last.part is Part.PLACE else last.part is Part.LINK and not hyphened
        ):
            return english
        # "An entrance hall" is the entrance, whatever kind the theme makes of it.
        ends = (ENGLISH.get(words[:1]), last) if len(words) > 1 and not own else ()
        if any(end and end.part is Part.ROLE for end in ends):
            return english
        named = english and english.part is Part.PLACE and english.theme == words[0]
        if english and (named or not capitals):
            yields = english.part in _YIELDS or (own and english.part in _YIELDS_TO_OWN)
            if not yields:
                return english
        alike = english.value if english and english.part is Part.KIND else None
        return Meaning(Part.KIND, alike, False, english.theme if english and not own else None)

    def kind_called(self, words: Words) -> str | None:
        """The kind that some words name, even if they have another meaning first."""
        forms = (words, *singulars(words)) if words else ()
        return next((self.kinds[form] for form in forms if form in self.kinds), None)

    def near(self, word: str) -> str | None:
        """The known word that an unknown one may be a slip for."""
        known = self._by_initial.get(word[0], ())
        if match := slip_for(word, known):
            return match
        # The plural of a short noun is near too many words, unless two letters are swapped.
        nouns = (plural(n) for n in known if n in self._nouns and (len(n) > 5 or {*n} <= {*word}))
        return slip_for(word, nouns) if len(word) > 3 and "s" in word[-2:] else None

    @cached_property
    def _nouns(self) -> set[str]:
        nouns = (words for words, meaning in ENGLISH.items() if meaning.part in NOUNS)
        return {words[0] for words in (*self.kinds, *nouns) if len(words) == 1}

    @cached_property
    def _by_initial(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        idle = (*IDLE, Part.FLAVOUR, Part.LINK)
        meant = (words for words, meaning in ENGLISH.items() if meaning.part not in idle)
        for word in (
            *(words[0] for words in (*self.kinds, *meant) if len(words) == 1),
            *NUMBER_WORDS,
        ):
            index.setdefault(word[0], []).append(word)
        return index


@lru_cache(maxsize=8)
def vocabulary_of(theme: Theme | None, own_kinds: tuple[str, ...]) -> Vocabulary:
    """The words of a theme and a store. With no theme, those that can choose one."""
    return Vocabulary(theme, own_kinds)


def _forms(words: Words) -> Iterator[Words]:
    """Other ways to write a kind's name: "stable" for STABLES, "guardroom" for GUARD ROOM."""
    if words[-1].endswith("s") and not words[-1].endswith(("ss", "us", "is")):
        yield (*words[:-1], words[-1][:-1])
    if len(words) == 2:
        yield ("".join(words),)
