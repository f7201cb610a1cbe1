"""Terms: the stretches of a description that each mean one thing."""

from enum import Enum, auto
from typing import Any, NamedTuple


class Part(Enum):
    """A term's part of speech. Each comment says what the term's value is."""

    # Determiners.
    NUMBER = auto()  # a Count
    ARTICLE = auto()
    DEFINITE = auto()
    AMOUNT = auto()  # an Amount
    BOUND = auto()  # least, most, over or under
    NO = auto()
    MINE = auto()
    # Adjectives.
    SIZE = auto()  # a name in the size table
    SIDES = auto()  # (width, height)
    SPAN = auto()  # long, short, winding, or a width in squares
    TRAIT = auto()  # (a field of RoomWish, its value)
    MOOD = auto()  # factors on amounts, or fields of Wishes, by name
    STYLE = auto()  # the same, where only a whole floor can be meant
    FIELD = auto()  # (a field of Wishes, its value), said outright: "9-room"
    SPOT = auto()  # a place of grammar.toml, a side of the map, or the number of a floor
    FLAVOUR = auto()  # see nouns.toml
    # Nouns.
    KIND = auto()  # a word for another kind that would serve, or None
    DRAWN = auto()  # the name of a drawn room, as typed
    ROLE = auto()  # the role
    ROOM = auto()  # "hub", "cave" or None
    BRANCH = auto()
    FLOOR = auto()  # "storey" if it can be counted
    PLACE = auto()  # a Place
    OUTSIDE = auto()
    FEATURE = auto()  # Wishes.feature, "bridge" or "lava"
    STUFF = auto()  # what there can be more or less of
    CREATURE = auto()  # a Creature
    ITEM = auto()
    PROP = auto()
    TRAP = auto()
    PARTY = auto()
    STORE = auto()
    PRONOUN = auto()
    BEYOND = auto()  # why words cannot ask for it, and what can
    # The rest.
    LINK = auto()  # a Link
    AFTERWORD = auto()  # the Amount of the noun before it
    FILLER = auto()  # NARRATED or None
    STORY = auto()
    UNKNOWN = auto()  # a hint, or None

    # Enum's own hash is written in Python, and parts are looked up all the time.
    __hash__ = object.__hash__


def _parts(first: Part, last: Part) -> frozenset[Part]:
    return frozenset(part for part in Part if first.value <= part.value <= last.value)


DETERMINERS = _parts(Part.NUMBER, Part.MINE)
ADJECTIVES = _parts(Part.SIZE, Part.FLAVOUR)
NOUNS = _parts(Part.KIND, Part.BEYOND)
THINGS = {Part.CREATURE: "monster", Part.ITEM: "item", Part.PROP: "prop", Part.TRAP: "trap"}
"""The type of thing that each of these parts names."""
ROOMS = (Part.KIND, Part.ROOM, Part.ROLE, Part.DRAWN, Part.BRANCH)
"""The nouns that ask for rooms."""
ROOMS_AND_PLACES = (Part.KIND, Part.ROOM, Part.PLACE)
"""The nouns that may name a room or the whole floor."""
IDLE = (Part.FILLER, Part.STORY)
"""The words that phrases leave out."""

NARRATED = "narrated"
"""The value of a verb that is passed over because it only tells a story."""

# The values of the traits that most rules look for.
HIDDEN = ("hidden", True)
LOCKED = ("locked", True)
FLOODED = ("flooded", True)
DRY = ("flooded", False)
NO_SEARCH = "a floor can always be finished without finding a secret door."
"""Why neither the exit nor a key is hidden."""


class Link(Enum):
    """How a phrase is joined to the one before. grammar.toml has the words for each."""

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
    OF = auto()
    BEHIND = auto()
    UNDER = auto()
    OFF = auto()
    NEXT = auto()
    FAR = auto()
    BEFORE = auto()
    TO = auto()
    FROM = auto()
    BETWEEN = auto()
    THEN = auto()
    GUARDING = auto()
    GUARDED = auto()
    LED = auto()
    ENDING = auto()
    STARTING = auto()


LISTING = (Link.COMMA, Link.AND, Link.OR)
APART = (*LISTING, Link.BUT, Link.STOP)
"""The links that relate nothing."""
PLACING = (
    *(Link.BEHIND, Link.UNDER, Link.OFF, Link.NEXT),
    *(Link.FAR, Link.BEFORE, Link.TO, Link.BETWEEN),
)
"""The links that put one room by another."""
BEYOND = (Link.BEHIND, Link.UNDER, Link.OFF)
"""Those of them by which the first is entered from the second."""
STOCK = ("monster", "item", "trap", "treasure")
"""The stuff that rooms are stocked with."""
HOSTILE = (
    *("zombie", "mutant", "mutated", "infected", "possessed", "robot", "corrupt", "corrupted"),
    *("evil", "mad", "insane", "crazed", "deranged", "murderous", "drowned", "fallen", "cult"),
)
# What the party may have come to do. A link that ends in one of these leads to the prize.
STEALING = ("steal", "stealing")
TAKING = (*STEALING, "stole", "retrieve", "recover", "fetch", "reclaim", "bring back")
LOOKING = ("looking for", "searching for", "hunting for", "seeking", "tracking")
SEEKING = (*TAKING, *LOOKING, "destroy", " after")
FREEING = ("free", "frees", "save", "rescue", "rescues", "rescuing")
SOMETHING = "unknown horror"
"""The name of a monster that the words leave nameless."""
RANKS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
HAS = (["has"], ["holds"], ["keeps"], ["carries"])
SCHOLARS = ("wizard", "mage", "archmage", "sorcerer", "sorceress", "warlock", "alchemist", "sage")
FACING = (["opposite"], ["across from"], ["facing"])
POINTERS = ("a", "an", "the", "his", "her", "their")
RING = {"dead_ends": 0, "ring": True}
"""The value of a style that makes one ring of the floor."""
HEAPS = ("pile", "heap")
LIFELESS = ("dead", "petrified")
JOINED_BY = ("connected by", "linked by", "joined by")
BUILT_ROUND = ("built around", "built round", "centred on", "centered on", "arranged around")


class Count(NamedTuple):
    """A number, or a range of them."""

    least: int
    most: int

    @property
    def middle(self) -> int:
        """Rounded up, so that "one or two" differs from "one"."""
        return -(-(self.least + self.most) // 2)


class Amount(NamedTuple):
    """A vague quantity: a factor for what is not counted, and perhaps a count for what is."""

    factor: float
    count_meant: int | None = None
    share: float | None = None
    """The part of the whole that it is: "a third of"."""


NONE = Amount(0)
MOST = Amount(10)
ONLY = Amount(1000)


class Place(NamedTuple):
    """What a word for a whole place says of it. nouns.toml explains the fields."""

    rooms: tuple[str, ...] = ()
    layout: str | None = None
    weak: bool = False
    built: bool = False
    maze: bool = False
    also: str | None = None


class Creature(NamedTuple):
    """What a word for a creature says of it. nouns.toml explains the fields."""

    leader: bool = False
    timeless: bool = False
    civil: bool = False
    social: bool = False
    covers: tuple[str, ...] = ()
    like: tuple[str, ...] = ()


class Meaning(NamedTuple):
    """An entry of a vocabulary."""

    part: Part
    value: Any = None
    plural: bool = False
    theme: str | None = None
    """The built-in theme that it calls for, or "fantasy"."""


Words = tuple[str, ...]


class Term(NamedTuple):
    """Some words, what they mean and where they stand in the description."""

    part: Part
    value: Any
    plural: bool
    theme: str | None
    words: Words
    start: int
    end: int
    name: str = ""
    """As typed, but in the singular."""
    owner: bool = False
    """Whether it ends in an apostrophe and an s."""
    is_told: bool = False
    """Whether it stands in the story that the description opens with."""
    is_an_order: bool = False
    """Whether it is a verb that is taken for an adjective: the "lock" of "lock the vault"."""

    @property
    def makes_a_foe(self) -> bool:
        """Whether it makes one of the person whom it stands before: "zombie", "mad"."""
        is_wild = self.theme == "crypt" and self.part in (Part.CREATURE, Part.FLAVOUR)
        is_wild |= self.part is Part.CREATURE and self.theme == "cave" and not self.value.civil
        return not (self.owner or self.plural) and (is_wild or self.name in HOSTILE)

    def taken_as(self, part: Part, value: Any = None) -> "Term":
        """The same words with another meaning."""
        return self._replace(part=part, value=value)


def implied_link(link: Link, word: str, at: int) -> Term:
    """A link that the words leave out, and so takes up none of the description."""
    return Term(Part.LINK, link, False, None, (word,), at, at, word)


def joined(terms: list[Term], part: Part, value: Any = None) -> Term:
    """One term for several that stand side by side."""
    words = tuple(word for term in terms for word in term.words)
    return Term(part, value, False, None, words, terms[0].start, terms[-1].end, " ".join(words))


def spelled(terms: list[Term], text: str) -> str:
    """Terms that stand side by side, as they were typed but in small letters."""
    return " ".join(text[terms[0].start : terms[-1].end].lower().split())
