"""A legend in memory, and what everything means when there is none."""

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from roomwright.formats.legends.names import NOTE, of_area
from roomwright.sheet import Thing, Tile
from roomwright.sheet.tiles import FLOOR, ROCK, TILE_NAMES, WALL, WATER

OTHER = "other"
"""The key, among glyphs, numbers or colours, for whatever is not listed."""
CLEAR = "transparent"


class Meaning(NamedTuple):
    """What one mark puts on its square. With nothing set, the mark is passed over."""

    tile: str | None = None
    """The sheet's character. None leaves the square as it is, or floor under a thing."""
    thing: Thing | None = None
    """A pattern at 0, 0, to be copied with `moved`."""
    level: int | None = None
    ceiling: int | None = None


IGNORE = Meaning()
UNDRAWN = Meaning(ROCK)


def thing_meaning(type_: str) -> Meaning:
    """The meaning of a mark that is one plain thing."""
    return Meaning(thing=Thing(type_, 0, 0))


GLYPHS = {char: Meaning(char) for char in TILE_NAMES} | {"+": thing_meaning("door")}
NUMBERS = {"0": UNDRAWN, "1": Meaning(FLOOR), "2": Meaning(WALL)}
COLOURS = {
    CLEAR: UNDRAWN,
    "#000000": Meaning(WALL),
    "#ffffff": Meaning(FLOOR),
    "#0000ff": Meaning(WATER),
    "#ff0000": thing_meaning("door"),
}
TILE_CHARS = {name: char for char, name in TILE_NAMES.items()} | {"undrawn": ROCK}


def meaning_of(word: str | None) -> Meaning | None:
    """The meaning for a word of `names`. A note has none, as it needs a text."""
    if word is None or word == NOTE:
        return None
    return Meaning(TILE_CHARS[word]) if word in TILE_CHARS else thing_meaning(word)


@dataclass(frozen=True, eq=False)
class Legend:
    """The tables of a legend file. Each lookup gives None for a mark that has no meaning."""

    name: str = ""
    glyphs: dict[str, Meaning] = field(default_factory=dict)
    numbers: dict[str, Meaning] = field(default_factory=dict)
    colours: dict[str, Meaning] = field(default_factory=dict)
    layers: dict[str, Meaning] = field(default_factory=dict)
    names: dict[str, Meaning] = field(default_factory=dict)
    """`layers` and `names` are keyed by `fold`."""
    tiled: dict[str, Any] = field(default_factory=dict)
    """The `[tiled]` table as written, which the Tiled reader checks."""
    tiles: dict[str, Tile] = field(default_factory=dict)
    """The tiles beyond the built-in five that its meanings use, by character."""

    def glyph(self, char: str) -> Meaning | None:
        """A character of a text or REXPaint map. The legend adds to the sheet's characters."""
        return self.glyphs.get(char) or GLYPHS.get(char) or self.glyphs.get(OTHER)

    def number(self, number: int) -> Meaning | None:
        """A number of a grid. Programs disagree on even 0 and 1, so a table replaces ours."""
        table = self.numbers or NUMBERS
        return table.get(str(number)) or table.get(OTHER)

    def colour(self, colour: str) -> Meaning | None:
        """A colour as `#rrggbb` or `CLEAR`. A table replaces ours, but clear stays undrawn."""
        table = self.colours or COLOURS
        return table.get(colour) or (UNDRAWN if colour == CLEAR else table.get(OTHER))

    def layer(self, name: str) -> Meaning | None:
        """What every filled cell of a layer with this name is: `Walls`, `water`, `Monsters`."""
        return self.layers.get(fold(name)) or meaning_of(of_area(name).meaning)

    def named(self, name: str) -> Meaning | None:
        """A painted value with this name."""
        return self.names.get(fold(name)) or meaning_of(of_area(name).meaning)


PLAIN = Legend()
"""The legend of a reader that was given none."""


def fold(name: str) -> str:
    """A name without its letter case, spaces and underscores, on which editors differ."""
    return re.sub(r"[\s_]+", "", name).casefold()
