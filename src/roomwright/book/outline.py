"""What a book says, apart from how it is set. All text is plain, and each form escapes it."""

from collections.abc import Sequence
from typing import NamedTuple

from roomwright.grid import XY
from roomwright.sheet import Sheet


class Clause(NamedTuple):
    """Some text after a few words in bold. Either may be empty."""

    lead: str
    text: str
    see: str | None = None
    """The anchor of the entry on another map that it speaks of."""


Paragraph = list[Clause]


class Entry(NamedTuple):
    """A room of the key, or another short section such as the wandering monsters."""

    heading: str
    paragraphs: list[Paragraph]
    number: str = ""
    """What the map calls the room."""
    facts: str = ""
    anchor: str = ""
    at: XY | None = None
    """The middle of the room."""


class Chapter(NamedTuple):
    """One map and its key."""

    sheet: Sheet
    """The sheet to draw, with its rooms listed even if it was a drawing."""
    title: str
    place: str
    """Where it lies in the book, such as "Level 2, part 3"; empty if it is the only one."""
    anchor: str
    square: str
    """The length of a square: "5 feet"."""
    is_keyed: bool = False
    """False in the players' book, which has no key and no numbers on its maps."""
    story: str = ""
    caption: str = ""
    entries: Sequence[Entry] = ()
    summary: str = ""
    """Its line in the table of contents."""

    @property
    def heading(self) -> str:
        """Its place and its title together."""
        return ": ".join(filter(None, (self.place, self.title)))


class Book(NamedTuple):
    """A dungeon. With one chapter, that chapter's title and story are the book's."""

    title: str
    story: str
    chapters: list[Chapter]
