"""What a phrase calls its room, its creature or its floor."""

from roomwright.words.lexicon import ENGLISH
from roomwright.words.phrases import ROOMY, Phrase
from roomwright.words.terms import FLOODED, NOUNS, THINGS, Part, Term
from roomwright.words.tokens import words_of
from roomwright.words.vocabulary import Vocabulary

MOST_LETTERS = 60
_GRAVES = (
    *("tomb", "crypt", "barrow", "catacomb", "burial", "mausoleum", "grave", "cemeter"),
    *("sarcophag", "coffin", "sepulch"),
)
_KIT = ("gear", "equipment")


def is_a_grave(name: str) -> bool:
    """Whether whoever a place or a thing is called after lies dead in it."""
    return any(word.startswith(_GRAVES) for word in name.split())


def name_of(phrase: Phrase, leave: tuple[Part, ...] = (), whole: bool = False) -> str:
    """A phrase's nouns and colouring words, the last in the singular unless `whole`."""
    kept = [term for term in phrase.terms if _names(term, phrase) and term.part not in leave]
    words = [_as_modifier(term) for term in kept]
    if kept and not whole:
        words[-1] = kept[-1].name
    if tail := [term for term in phrase.tail if term.name.isprintable()]:
        said = ["the" if term.part is Part.ARTICLE else _as_modifier(term) for term in tail]
        words += said if tail[0].value == "title" else ["of", *said]
    return " ".join(words)[:MOST_LETTERS].strip()


def _names(term: Term, phrase: Phrase) -> bool:
    if term.part is Part.SIZE:
        boss = phrase.value == "boss" and phrase.has(Part.CREATURE)
        return (phrase.head in THINGS or boss) and term.value != "medium"
    if term.value == FLOODED:
        return phrase.head is Part.CREATURE  # "drowned sailors"
    if term.part is Part.PRONOUN:
        return False
    if term.part is Part.SPOT:
        return term.value == "chief" and phrase.head is not Part.ROLE
    return term.part in NOUNS or (term.part is Part.FLAVOUR and term.value != "genre")


def _as_modifier(term: Term) -> str:
    if term.plural:
        return " ".join(term.words) + "'" * term.owner
    return term.name + "'s" * term.owner


def kind_of(phrase: Phrase, vocabulary: Vocabulary) -> str | None:
    """The kind of room that a phrase names: the theme's or the store's, or else as typed."""
    named = [t for t in phrase.terms if _names(t, phrase) and t.part is not Part.SPOT]
    nouns = [term for term in named if term.part in NOUNS and term.part is not Part.ROLE]
    if not nouns:
        return None
    last = nouns[-1]
    named = named[: named.index(last) + 1]
    words = tuple(word for term in named for word in words_of(term.name))[-8:]
    general = last.part in (Part.ROOM, Part.BRANCH)
    # "A vat hall" and "a vat room" are vats, where the theme has no longer name for them.
    typed = tuple(word for term in named for word in term.words)
    tried = [typed, *(words[at:] for at in range(len(words) - 1))][len(typed) == 1 :]
    if general or words[-1] in (*ROOMY, "room", "chamber"):
        tried += [words[at:-1] for at in range(len(words) - 1)]
    if not general or last.value == "hub":
        tried += [last.words, words_of(last.value) if last.part is Part.KIND and last.value else ()]
        tried += [words[-1:]] if words[-1:] not in (("room",), ("chamber",)) else []
    if kind := next(filter(None, map(vocabulary.kind_called, tried)), None):
        return kind
    if last.value == "safe" and {"somewhere", "place"}.intersection(last.words):
        return "SAFE ROOM"
    if not general:
        return (
            ("puzzle room" if last.value == "puzzle room" else last.name).upper().replace("-", " ")
        )
    if named[-2:-1] and named[-2].part in (Part.KIND, Part.PLACE):
        return named[-2].name.upper()
    before = named[-2] if named[1:] else None
    if not before or before.owner:
        return None
    # A word that no list has may be a room by itself, as "tannery" is. "Ice" and "orrery" are not.
    if (
        before.value == "noun"
        and before.words not in ENGLISH
        and last.part is Part.ROOM
        and not before.name.endswith("ing")
    ):
        return before.name.upper()
    if (
        before.part in (*THINGS, Part.FEATURE)
        or before.value in ("noun", "trap", "pit")
        or before.name in _KIT
    ):
        return f"{before.name} {last.name}".upper()
    return None
