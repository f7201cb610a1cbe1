"""The terrain sets of a Tiled tileset, which its files call Wang sets."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from roomwright.formats.read.tiled.nodes import Node
from roomwright.sheet.parts import Fields

Pattern = tuple[int, ...]
"""The colour at a tile's top, top right, right and so on round. 0 is no terrain."""
POINTS = {"edge": range(0, 8, 2), "corner": range(1, 8, 2), "mixed": range(8)}
"""The places of a pattern that each type of set uses."""


class Colour(NamedTuple):
    """What Tiled's panel calls a terrain."""

    name: str
    probability: float
    swatch: str
    tile: int


@dataclass(eq=False)
class TerrainSet:
    """Colours, and the pattern of them on each tile."""

    name: str
    type: str
    colours: list[Colour]
    patterns: dict[int, Pattern]
    """By tile id."""

    def borders(self, colour: int) -> list[int]:
        """The colours that share tiles with this one, commonest first; 0 may be among them."""
        shown = [{pattern[n] for n in POINTS[self.type]} for pattern in self.patterns.values()]
        shared = Counter(c for both in shown if colour in both for c in sorted(both - {colour}))
        return [other for other, _ in shared.most_common()]

    def to_dict(self) -> Fields:
        """The set as Tiled's JSON holds it."""
        names = "name", "probability", "color", "tile"
        return {
            "name": self.name,
            "type": self.type,
            "tile": -1,
            "colors": [dict(zip(names, colour, strict=True)) for colour in self.colours],
            "wangtiles": [{"tileid": id, "wangid": list(p)} for id, p in self.patterns.items()],
        }


class Terrain(NamedTuple):
    """One colour of one set. Colours count from 1."""

    set: TerrainSet
    colour: int

    @property
    def name(self) -> str:
        """Its own name, which may be empty."""
        return self.set.colours[self.colour - 1].name

    def __str__(self) -> str:
        return f"{self.set.name}:{self.name or self.colour}"


def wang_set(node: Node) -> TerrainSet:
    """One set, as Tiled has saved them since 1.5."""
    name = node.text("name")
    node = node.within(f"terrain set {name[:60]!r}")
    colours = [_colour(colour) for colour in node.children("colors")]
    if not colours and node.fields.get("wangtiles"):
        node.refuse("it is in an old form. Save the tileset from Tiled 1.5 or later.")
    kind = node.text("type") if node.text("type") in POINTS else "mixed"
    patterns = {}
    for tile in node.children("wangtiles"):
        marks = _numbers(tile, "wangid", 8, range(len(colours) + 1))
        pattern = tuple(mark if n in POINTS[kind] else 0 for n, mark in enumerate(marks))
        patterns[tile.whole("tileid", None, 0)] = pattern
    return TerrainSet(name, kind, colours, patterns)


def old_set(top: Node, tiles: list[Node]) -> TerrainSet:
    """Before Tiled 1.5 a tileset had one list of terrains, which marked corners and began at 0."""
    colours = [_colour(colour) for colour in top.children("terrains")]
    patterns: dict[int, Pattern] = {}
    for tile in tiles if colours else ():
        if tile.has("terrain"):
            nw, ne, sw, se = (n + 1 for n in _numbers(tile, "terrain", 4, range(-1, len(colours))))
            patterns[tile.whole("id")] = (0, ne, 0, se, 0, sw, 0, nw)
    return TerrainSet("Terrains", "corner", colours, patterns)


def _colour(node: Node) -> Colour:
    swatch, tile = node.text("color", "#ff0000"), node.whole("tile", -1)
    return Colour(node.text("name"), max(0, node.number("probability", 1)), swatch, tile)


def _numbers(tile: Node, name: str, count: int, allowed: range) -> list[int]:
    """A list of colours, which XML gives as text with commas, and with gaps for none."""
    given = tile.fields.get(name)
    parts = given if isinstance(given, list) else str(given).split(",")
    known = {str(number): number for number in allowed} | {"": allowed[0]}
    numbers = [known.get(str(part).strip()) for part in parts]
    if len(numbers) != count or None in numbers:
        tile.refuse(
            f"a tile's {name} is {given!r:.60}, not {count} of the terrains' numbers. "
            "Save the tileset again from Tiled."
        )
    return [number for number in numbers if number is not None]
