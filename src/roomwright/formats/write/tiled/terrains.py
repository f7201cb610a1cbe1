"""Which terrain of a user's tileset paints each kind of square."""

import math
import re
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from roomwright.errors import BadInput
from roomwright.formats.gids import oriented
from roomwright.formats.read.tiled.model import Tileset
from roomwright.formats.read.tiled.nodes import Node
from roomwright.formats.read.tiled.tilesets import tile_nodes
from roomwright.formats.write.tiled.wang_sets import Pattern, Terrain, TerrainSet, old_set, wang_set
from roomwright.sheet import Sheet
from roomwright.sheet.tiles import FLOOR, PIT, TILE_NAMES, WALL, WATER

Wishes = Mapping[str, str] | Sequence[str] | str

_WORDS = {
    **dict.fromkeys(("floor", "ground"), FLOOR),
    **dict.fromkeys(("water", "lake", "river", "pool", "sea"), WATER),
    **dict.fromkeys(("pit", "chasm", "hole", "abyss", "void"), PIT),
    "wall": WALL,
}
_NONE = "none"
_TRANSFORMATIONS = ("hflip", "vflip", "rotate", "preferuntransformed")


class Terrains:
    """All that a tileset file says about painting with it."""

    def __init__(self, top: Node, tileset: Tileset) -> None:
        self.where = top.place
        tiles = tile_nodes(top)
        self.probabilities = {
            tile.whole("id"): tile.number("probability")
            for tile in tiles
            if tile.has("probability")
        }
        allowed = top.child("transformations")
        self.transformations = {name: allowed.flag(name) for name in _TRANSFORMATIONS}
        self.sets: list[TerrainSet] = []
        readers = [partial(wang_set, node) for node in top.children("wangsets")]
        for read in (*readers, partial(old_set, top, tiles)):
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
            # No terrain is named like a floor, so take the one that the others border on.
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
