"""The terrains (Wang sets) of a user's tileset, and which of them paints each kind of square."""

import math
import re
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from roomwright.errors import BadInput
from roomwright.formats.gids import oriented
from roomwright.formats.read.tiled.model import Tileset
from roomwright.formats.read.tiled.nodes import Node
from roomwright.sheet import Sheet
from roomwright.sheet.parts import Fields
from roomwright.sheet.tiles import FLOOR, PIT, TILE_NAMES, WALL, WATER

Pattern = tuple[int, ...]
"""The colour at a tile's top, top right, right and so on round. 0 is no terrain."""
Wishes = Mapping[str, str] | Sequence[str] | str

POINTS = {"edge": range(0, 8, 2), "corner": range(1, 8, 2), "mixed": range(8)}
"""The places of a pattern that each type of set uses."""
_WORDS = {
    **dict.fromkeys(("floor", "ground"), FLOOR),
    **dict.fromkeys(("water", "lake", "river", "pool", "sea"), WATER),
    **dict.fromkeys(("pit", "chasm", "hole", "abyss", "void"), PIT),
    "wall": WALL,
}
_NONE = "none"
_TRANSFORMATIONS = ("hflip", "vflip", "rotate", "preferuntransformed")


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


class Terrains:
    """All that a tileset file says about painting with it."""

    def __init__(self, top: Node, tileset: Tileset) -> None:
        self.where = top.place
        listed = top.fields.get("tiles")
        if isinstance(listed, dict):  # Before Tiled 1.2, JSON had them by id.
            tiles = [
                Node(top.child("tiles").child(id).fields | {"id": id}, top.place) for id in listed
            ]
        else:
            tiles = list(top.children("tiles"))
        self.probabilities = {
            tile.whole("id"): tile.number("probability")
            for tile in tiles
            if tile.has("probability")
        }
        allowed = top.child("transformations")
        self.transformations = {name: allowed.flag(name) for name in _TRANSFORMATIONS}
        self.sets: list[TerrainSet] = []
        readers = [partial(_wang_set, node) for node in top.children("wangsets")]
        for read in (*readers, partial(_old_set, top, tiles)):
            try:
                found = read()
            except BadInput as error:
                # The rest of the tileset is still of use.
                warnings.warn(f"{error} Until then these terrains are not used.", stacklevel=1)
                continue
            # Tiled keeps the marks of tiles that were cut off when the picture was made smaller.
            count, ids = tileset.count or math.inf, tileset.tiles
            found.patterns = {
                id: pattern
                for id, pattern in found.patterns.items()
                if any(pattern) and (id < count if tileset.picture else id in ids)
            }
            if found.colours:
                self.sets.append(found)
        # Those with most tiles come first, since a set's main terrain has more than its trimmings.
        counts = Counter(
            Terrain(found, colour)
            for found in self.sets
            for pattern in found.patterns.values()
            for colour in sorted(set(pattern) - {0})
        )
        self.all = sorted(counts, key=lambda t: (self.sets.index(t.set), -counts[t], t.colour))

    def tiles(self, among: TerrainSet) -> dict[Pattern, dict[int, float]]:
        """For each pattern the tiles that show it, flipped as the tileset allows, and how often."""
        across, down, rotate, prefer_plain = self.transformations.values()
        if rotate:
            ways = [(flip, turn) for flip in {False, across or down} for turn in range(4)]
        else:
            flips = {(False, 0): True, (True, 0): across, (True, 2): down}
            ways = [way for way, ok in (flips | {(False, 2): across and down}).items() if ok]
        plain = set(among.patterns.values())
        found: dict[Pattern, dict[int, float]] = {}
        for flip, turn in sorted(ways):
            for id, drawn in among.patterns.items():
                pattern = tuple(
                    drawn[(2 * turn - n if flip else n - 2 * turn) % 8] for n in range(8)
                )
                if not (prefer_plain and (flip or turn) and pattern in plain):
                    weight = max(0, self.probabilities.get(id, 1))
                    found.setdefault(pattern, {})[oriented(id, flip, turn)] = weight
        return found

    def choose(self, sheet: Sheet, wishes: Wishes, taken: set[str]) -> dict[str, Terrain]:
        """The terrain for each character: as wished, or else by name. `taken` ones have a tile."""
        kinds = {char: TILE_NAMES[char] for char in (FLOOR, WATER, PIT, WALL)}
        kinds |= {char: tile.name for char, tile in sheet.legend.items() if tile.name}
        chosen = {char: self._by_name(char, kind) for char, kind in kinds.items()}
        settled = set(taken)
        for kind, name in _pairs(wishes):
            chars = [char for char in kinds if _words(kinds[char]) == _words(kind)]
            terrain = None if name.casefold() == _NONE else self._named(kind, name)
            if not chars:
                known = ", ".join(dict.fromkeys(kinds.values()))
                warnings.warn(f"--terrain {kind}: this floor has only {known}.", stacklevel=1)
            if taken.intersection(chars):
                raise BadInput(f"--terrain {kind} and --{kind}-tile disagree. Give one of them.")
            chosen |= dict.fromkeys(chars, terrain)
            settled.update(chars)
        found = {char: t for char, t in chosen.items() if t and char not in taken}
        if FLOOR not in found and FLOOR not in settled:
            # Walls that are drawn against grass stand on grass, whatever it is called.
            for terrain in reversed(list(found.values())):
                ground = Terrain(terrain.set, next(iter(terrain.set.borders(terrain.colour)), 0))
                if ground.colour and ground not in found.values():
                    found[FLOOR] = ground
                    break
        squares = "".join(sheet.squares)
        lacking = [c for c in (WALL, FLOOR, WATER, PIT) if c in squares]
        lacking = [kinds[char] for char in lacking if char not in {*found, *settled}]
        if lacking and self.all:
            warnings.warn(
                f"{self.where}: no terrain is named for {' or '.join(lacking)}, so Roomwright's "
                f"tiles stand in. Choose one with --terrain {lacking[0]}=NAME. {self._listed()}",
                stacklevel=1,
            )
        return found

    def _by_name(self, char: str, kind: str) -> Terrain | None:
        """A terrain called just that, or with the word in its name, or else in its set's."""
        found = [t for t in self.all if _words(t.name) == _words(kind)]
        found += [t for t in self.all if _meanings(t.name)[-1:] == [char]]
        nameless = [t for t in self.all if not _meanings(t.name)]
        found += [t for t in nameless if _words(t.set.name) == _words(kind)]
        found += [t for t in nameless if _meanings(t.set.name) == [char]]
        return next(iter(found), None)

    def _named(self, kind: str, name: str) -> Terrain:
        labelled = [(label, t) for t in self.all for label in (t.name, str(t))]
        for label, terrain in (*labelled, *((t.set.name, t) for t in self.all)):
            if label.strip().casefold() == name.casefold():
                return terrain
        cure = self._listed() if self.all else "It has none. Mark some in Tiled's Terrain Sets."
        raise BadInput(f"--terrain {kind}={name}: {self.where} has no such terrain. {cure}")

    def _listed(self) -> str:
        more = f" and {len(self.all) - 20} more" if len(self.all) > 20 else ""
        return f"It has {', '.join(map(str, self.all[:20]))}{more}."


def _pairs(wishes: Wishes) -> Iterator[tuple[str, str]]:
    if isinstance(wishes, Mapping):
        wishes = [f"{kind}={name}" for kind, name in wishes.items()]
    for wish in [wishes] if isinstance(wishes, str) else wishes:
        kind, _, name = map(str.strip, str(wish).partition("="))
        if not kind or not name:
            raise BadInput(f"--terrain is {wish!r}. Write KIND=NAME, such as wall=Brick.")
        yield kind, name


def _words(name: str) -> list[str]:
    words = re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())
    return [word.removesuffix("s") if word not in _WORDS else word for word in words] or [name]


def _meanings(name: str) -> list[str]:
    return [_WORDS[word] for word in _words(name) if word in _WORDS]


def _wang_set(node: Node) -> TerrainSet:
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


def _old_set(top: Node, tiles: list[Node]) -> TerrainSet:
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
