"""Terms: the stretches of a description that each mean one thing."""

from enum import Enum, auto
from typing import Any, NamedTuple


class Part(Enum):
    """A term's part of speech. Each comment says what the term's value is."""

    # Determiners.
    NUMBER = auto()  # an int
    ARTICLE = auto()
    DEFINITE = auto()
    AMOUNT = auto()  # an Amount
    BOUND = auto()  # what it adds to the number after it
    NO = auto()
    MINE = auto()
    # Adjectives.
    SIZE = auto()  # a name in the size table
    SIDES = auto()  # (width, height)
    TRAIT = auto()  # (a field of RoomWish, its value)
    MOOD = auto()  # factors on amounts, by name
    # Nouns.
    KIND = auto()  # its name in capitals
    ROLE = auto()  # the role
    ROOM = auto()  # a shape, or None
    FLOOR = auto()
    THEME = auto()  # the theme's name
    STUFF = auto()  # a key of Wishes.amounts
    STORE = auto()
    PRONOUN = auto()
    BEYOND = auto()  # why words cannot ask for it, and what can
    # The rest.
    LINK = auto()  # a Link
    AFTERWORD = auto()  # the Amount of the noun before it
    FILLER = auto()
    UNKNOWN = auto()  # a hint, or None


DETERMINERS = frozenset(
    (Part.NUMBER, Part.ARTICLE, Part.DEFINITE, Part.AMOUNT, Part.BOUND, Part.NO, Part.MINE)
)
ADJECTIVES = frozenset((Part.SIZE, Part.SIDES, Part.TRAIT, Part.MOOD))
NOUNS = frozenset((Part.KIND, Part.ROLE, Part.ROOM, Part.FLOOR, Part.THEME, Part.STUFF)) | {
    Part.STORE,
    Part.PRONOUN,
    Part.BEYOND,
}


class Link(Enum):
    """How a phrase is joined to the one before."""

    NONE = auto()
    STOP = auto()
    COMMA = auto()
    COLON = auto()
    AND = auto()
    OR = auto()
    BUT = auto()
    WITH = auto()
    IN = auto()
    IS = auto()
    BEHIND = auto()
    BEFORE = auto()


class Amount(NamedTuple):
    """A vague quantity: a factor for what is not counted, and perhaps a count for what is."""

    factor: float
    count_meant: int | None = None


class Meaning(NamedTuple):
    """An entry of a vocabulary."""

    part: Part
    value: Any = None
    plural: bool = False


Words = tuple[str, ...]


class Term(NamedTuple):
    """Some words, what they mean and where they stand in the description."""

    part: Part
    value: Any
    plural: bool
    words: Words
    start: int
    end: int
