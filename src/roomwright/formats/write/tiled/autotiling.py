"""Painting a floor with a terrain set, so that each tile matches its neighbours.

A tile of an edge or a mixed set stands on a square, and shares each side and corner with the
squares round it. A corner set cannot show a wall or a corridor one square thick in that way, so its
layer lies half a square down and to the right, where each corner of a tile is a square's middle.
"""

import math
import random
import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, product
from typing import NamedTuple

from roomwright.formats.write.tiled.terrains import Terrains
from roomwright.formats.write.tiled.wang_sets import POINTS, Pattern, Terrain, TerrainSet
from roomwright.sheet.tiles import FLOOR, PIT, ROCK, WALL, WATER

# A window is the squares that decide one tile, row by row: nine, or four for a corner set.
_MIDDLE = 4
_SHARING = (
    *((4, 1), (4, 1, 2, 5), (4, 5), (4, 5, 7, 8)),
    *((4, 7), (4, 3, 6, 7), (4, 3), (4, 0, 1, 3)),
)
_CORNERS = {7: 0, 1: 1, 5: 2, 3: 3}

# A set is tried on this sample map, not on the floor at hand, so all floors come out in one style.
_TRIAL = (
    "                     ",
    " ########   ######## ",
    " #......#   #......# ",
    " #.~~~..#####..__..# ",
    " #.~~~.........__..# ",
    " #.~~...#####......# ",
    " #......#   #......# ",
    " ###.####   ###.#### ",
    "   #.#        #.#    ",
    "   #.##########.#    ",
    "   #............#    ",
    "   ##############    ",
    "                     ",
)
# A usual style is kept unless another lacks fewer tiles by this share of all the borders.
_TOLERANCE = 0.2


class Painted(NamedTuple):
    """A layer of one set's tiles."""

    name: str
    tiles: list[int | None]
    """For each square, a tile's id with its flips."""
    shifted: bool
    """Whether it lies half a square down and to the right."""


@dataclass
class _Style:
    """One way to turn squares into patterns."""

    type: str
    colours: dict[str, int]
    """What each character counts as."""
    own: set[int]
    """The colours that were chosen for some character. The rest only stand in."""
    rank: list[int]
    """Where squares differ, the side or corner between them takes the colour that comes first."""

    def pattern(self, window: str) -> Pattern | None:
        """What a tile should show there, if the set has anything to show."""
        seen = [self.colours[char] for char in window]
        if self.type == "corner":
            pattern = tuple(seen[_CORNERS[n]] if n in _CORNERS else 0 for n in range(8))
            # Floor that runs on under a wall must not come out on the far side.
            is_under = self.colours[WALL] == self.colours[FLOOR] and ROCK in window
            shown = window.replace(WALL, "") if is_under else window
            return pattern if any(map(self.paints, shown)) else None
        pattern = tuple(
            min((seen[at] for at in sharing), key=self.rank.index) if n in POINTS[self.type] else 0
            for n, sharing in enumerate(_SHARING)
        )
        spills = any(colour in self.own and colour != seen[_MIDDLE] for colour in pattern)
        return pattern if spills or self.paints(window[_MIDDLE]) else None

    def distance(self, shown: Pattern, wanted: Pattern) -> tuple[int, int, int]:
        """Worst is a wall in the wrong place, and next a colour that does not belong there at all.

        A side shows more than a corner does.
        """
        wall, floor = self.colours[WALL], self.colours[FLOOR]
        wrong = [(2 - n % 2, {shown[n], wanted[n]}) for n in range(8) if shown[n] != wanted[n]]
        return (
            sum(weight for weight, both in wrong if wall != floor and wall in both - {0}),
            len(set(shown) - {0, floor, *wanted}),
            sum(weight for weight, _ in wrong),
        )

    def paints(self, char: str) -> bool:
        """Whether such a square gets a tile. Rock does only where it is painted as more wall."""
        colour = self.colours[char]
        return colour in self.own and (char != ROCK or colour != self.colours[FLOOR])


class TerrainPainter:
    """The terrains chosen for a floor."""

    def __init__(self, terrains: Terrains, chosen: dict[str, Terrain], clear_walls: bool) -> None:
        """With `clear_walls` one can see past a wall's tile, so the floor runs on beneath it."""
        self.terrains, self.chosen, self.clear_walls = terrains, chosen, clear_walls

    def layers(self, squares: list[str], seed: int) -> Iterator[Painted]:
        """A layer for each set, with the floor's at the bottom and the walls' on top."""
        for among in dict.fromkeys(self.chosen[char].set for char in self._upwards()):
            painted = self._paint(among, squares, random.Random(seed))
            if any(tile is not None for tile in painted.tiles):
                yield painted

    def plain_floor(self) -> int | None:
        """The likeliest tile that is all floor."""
        if FLOOR not in self.chosen:
            return None
        among, colour = self.chosen[FLOOR]
        style = next(self._styles(among, set()))
        tiles, _ = _nearest(among, self.terrains.tiles(among), style, _plain(among, colour), colour)
        return max(tiles, key=tiles.__getitem__)

    def _upwards(self) -> list[str]:
        return sorted(self.chosen, key=lambda char: (char != FLOOR, char == WALL, char == PIT))

    def _paint(self, among: TerrainSet, squares: list[str], dice: random.Random) -> Painted:
        tiles = self.terrains.tiles(among)
        style = self._style(among, tiles, set("".join(squares)))
        shifted = among.type == "corner"
        windows = _windows(squares, shifted)
        wanted = {window: style.pattern(window) for window in set(windows) - {""}}
        has_borders = any(pattern != _plain(among, max(pattern)) for pattern in tiles)
        if shifted and (not has_borders or len(set(wanted.values()) - {None}) == 1):
            # Nothing but plain tiles, which may as well stand on their squares.
            shifted, windows = False, [char * 4 for row in squares for char in row]
            wanted = {window: style.pattern(window) for window in set(windows)}
        choices, lacking = {}, set()
        for window, pattern in wanted.items():
            if pattern is not None:
                needed = 0
                if among.type != "corner" and style.paints(window[_MIDDLE]):
                    needed = style.colours[window[_MIDDLE]]
                found, is_exact = _nearest(among, tiles, style, pattern, needed)
                choices[window] = list(found), list(accumulate(found.values()))
                if not is_exact:
                    lacking.add(window)
        if lacking:
            places = [at for at, window in enumerate(windows) if window in lacking]
            y, x = divmod(places[0], len(squares[0]))
            warnings.warn(
                f"{self.terrains.where}: the terrain set {among.name!r} has no tile that fits "
                f"{len(places):,} of the squares, so the nearest is used. The first is at x {x}, "
                f"y {y}, and wants {_described(among, wanted[windows[places[0]]] or ())}.",
                stacklevel=1,
            )
        picks = [
            dice.choices(choice[0], cum_weights=choice[1])[0]
            if (choice := choices.get(window))
            else None
            for window in windows
        ]
        return Painted(among.name, picks, shifted)

    def _style(
        self, among: TerrainSet, tiles: dict[Pattern, dict[int, float]], chars: set[str]
    ) -> _Style:
        """The style that the set was drawn for, going by the tiles that it has."""
        windows = Counter(filter(None, _windows(list(_TRIAL), among.type == "corner")))

        def share_lacking(style: _Style) -> float:
            wanted = [(style.pattern(window), count) for window, count in windows.items()]
            borders = [(p, n) for p, n in wanted if p and p != _plain(among, max(p))]
            return sum(n for p, n in borders if p not in tiles) / (sum(n for _, n in borders) or 1)

        scored = [(style, share_lacking(style)) for style in self._styles(among, chars)]
        least = min(share for _, share in scored)
        return next(style for style, share in scored if share <= least + _TOLERANCE)

    def _styles(self, among: TerrainSet, chars: set[str]) -> Iterator[_Style]:
        """Every likely style, with the most usual first."""
        own = {c: self.chosen[c].colour for c in self._upwards() if self.chosen[c].set is among}
        bordered = [c for colour in own.values() for c in among.borders(colour)[:2]]
        grounds = [0, *(colour for colour in bordered if colour not in own.values())]
        chars = chars | {FLOOR, WATER, PIT}
        for order in range(len(own) + 3):
            for ground in dict.fromkeys([own[FLOOR]] if FLOOR in own else grounds):
                walls = [ground, 0] if self.clear_walls or FLOOR not in own else [0, ground]
                for wall in dict.fromkeys([own[WALL]] if WALL in own else walls):
                    # An edge set draws walls as lines, which must not branch into the rock.
                    solid = [wall] if WALL in own and among.type != "edge" else []
                    # Where borders are drawn outside the wall's squares, they have floor in them.
                    for rock in dict.fromkeys([*(solid if order else []), 0, *solid, ground]):
                        colours = dict.fromkeys(chars, ground) | {WALL: wall, ROCK: rock} | own
                        rank = list(dict.fromkeys([0, ground, *own.values()]))
                        if order > len(rank) or (order and among.type == "corner"):
                            continue
                        if order == len(rank):
                            rank.reverse()
                        elif order:
                            rank.append(rank.pop(order - 1))
                        yield _Style(among.type, colours, set(own.values()), rank)


def _windows(squares: list[str], shifted: bool) -> list[str]:
    """The window of each tile; an empty one where a shifted tile would hang over the edge."""
    width = len(squares[0])
    if shifted:
        below = [*squares[1:], ""]
        return [
            row[x : x + 2] + under[x : x + 2] if under and x + 1 < width else ""
            for row, under in zip(squares, below, strict=True)
            for x in range(width)
        ]
    rows = [ROCK + row + ROCK for row in (ROCK * width, *squares, ROCK * width)]
    return [
        rows[y][x : x + 3] + rows[y + 1][x : x + 3] + rows[y + 2][x : x + 3]
        for y, x in product(range(len(squares)), range(width))
    ]


def _plain(among: TerrainSet, colour: int) -> Pattern:
    return tuple(colour if n in POINTS[among.type] else 0 for n in range(8))


def _nearest(
    among: TerrainSet,
    tiles: dict[Pattern, dict[int, float]],
    style: _Style,
    wanted: Pattern,
    needed: int,
) -> tuple[dict[int, float], bool]:
    """The tiles to pick from with their weights, and whether they fit exactly.

    They all show the `needed` colour, so that a lone pillar does not vanish into the floor.
    """
    best = wanted
    if wanted not in tiles or (needed and needed not in wanted):
        # Ties are settled by likelihood and not by chance, so that a wall does not come out ragged.
        def rarity(pattern: Pattern) -> float:
            colours = (among.colours[colour - 1].probability for colour in pattern if colour)
            return -sum(tiles[pattern].values()) * math.prod(colours)

        showing = (pattern for pattern in tiles if not needed or needed in pattern)
        best = min(showing, key=lambda pattern: (style.distance(pattern, wanted), rarity(pattern)))
    # A probability of 0 keeps a tile out unless no other will do.
    likely = {tile: weight for tile, weight in tiles[best].items() if weight}
    return likely or dict.fromkeys(tiles[best], 1.0), best == wanted


def _described(among: TerrainSet, pattern: Pattern) -> str:
    names = ["none", *(c.name or str(n) for n, c in enumerate(among.colours, 1))]
    start = "top right" if among.type == "corner" else "top"
    return f"{', '.join(names[pattern[n]] for n in POINTS[among.type])} clockwise from the {start}"
