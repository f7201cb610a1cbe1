"""The blind ends of a maze. Each holds something, so that none is walked to for nothing."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from roomwright.generate.dice import Dice
from roomwright.generate.furnish.corridors import corridor_squares
from roomwright.generate.furnish.tables import table_of
from roomwright.generate.layout import ALGORITHMS
from roomwright.generate.map import MOST_TILES, Map
from roomwright.generate.request import Request
from roomwright.grid import XY, Box, beside, clumps
from roomwright.sheet import Tile
from roomwright.themes.theme import OwnTile

_RUBBLE = OwnTile("rubble", ":")


class BlindEnd(NamedTuple):
    map: Map
    squares: list[XY]
    """Its dry floor, from wall to wall."""
    is_false: bool = False
    """Whether it is only the back of a secret door."""

    @property
    def middle(self) -> XY:
        return self.squares[len(self.squares) // 2]


def blind_ends_of(maps: list[Map], request: Request) -> list[BlindEnd]:
    """Those that hold nothing yet. Only a maze has any."""
    if not request.wishes.is_a_maze:
        return []
    ends = []
    for map in maps:
        free = set(corridor_squares(map, {(thing.x, thing.y) for thing in map.things}))
        found = [(tip.squares(), False) for tip in _tips(map)]
        if found:
            map.has_blind_ends = True
            found += [(squares, True) for squares in _behind_covers(map, free)]
        # A chasm may cut a branch short. A cave's walls are all nooks, and none is a way.
        if map.has_terrain and not ALGORITHMS[request.algorithm].erodes:
            found += [([square], False) for square in sorted(free) if _is_a_nook(map, square)]
        for squares, is_false in found:
            if own := [square for square in squares if square in free]:
                free.difference_update(own)
                ends.append(BlindEnd(map, own, is_false))
    return ends


def _tips(map: Map) -> Iterator[Box]:
    """A stretch of branch joins two cells, so a tip is a cell that only one stretch has."""
    (dx, dy), (before, after) = map.shift, map.site.span
    for passage in map.site.passages:
        cells = Counter(
            cell
            for left, top, right, bottom in passage.branches
            for cell in ((left + before, top + before), (right - after, bottom - after))
        )
        cells.update(square for square, _ in passage.track() * 2)
        for x, y in (cell for cell, stretches in cells.items() if stretches == 1):
            yield Box(x + dx - before, y + dy - before, x + dx + after, y + dy + after)


def _behind_covers(map: Map, free: set[XY]) -> list[list[XY]]:
    """The players' copy shows these as blind ends, and a bare one would give the door away."""
    covers = [(thing.x, thing.y) for thing in map.things if thing.type == "cover"]
    return clumps(near for cover in covers for near in beside(cover) if near in free)


def _is_a_nook(map: Map, square: XY) -> bool:
    return sum(map.is_open(*near) for near in beside(square)) < 2


def litter_blind_ends(ends: list[BlindEnd], request: Request, seed: str) -> None:
    """All but those with a find. Traps get it too, as the players' copy leaves them out.

    Where there are to be no props, or few, a passage ends on the theme's rough ground instead.
    """
    if not ends:
        return
    dice, names, tile = Dice(seed, "litter"), _litter_of(request), _ground_of(request)
    maps = {end.map for end in ends}
    finds = {(map, (t.x, t.y)) for map in maps for t in map.things if t.type == "item"}
    for end in (end for end in ends if (end.map, end.middle) not in finds):
        map = end.map
        if names and dice.roll() < request.amount("prop"):
            map.put("prop", end.middle, dice.pick(names))
        elif len(map.legend) < MOST_TILES:
            code = map.code_for(tile.char, Tile(tile.name, True))
            for square in end.squares:
                map.squares[map.at(*square)] = code


def _litter_of(request: Request) -> list[str]:
    """What the theme scatters in its rooms, each as often as it does, and its loose props."""
    theme = request.theme
    ways = [*theme.furniture, *(way for kind in theme.kinds.values() for way in kind.furniture)]
    scattered = [
        piece for way in ways for how, pieces in way if how == "scatter" for piece in pieces
    ]
    common = [
        theme.pieces[e.name] for e in table_of(theme, "prop", None, None, request.depth).entries
    ]
    return [
        piece.name
        for piece in (*scattered, *common)
        if piece.type == "prop" and not piece.solid and piece.depth <= request.depth
        if piece.name not in request.wishes.banned
    ]


def _ground_of(request: Request) -> OwnTile:
    """The ground that the words name, or else the open tile that lies in most of the rooms."""
    if request.wishes.ground:
        return OwnTile(request.wishes.ground, ",")
    tiles = Counter(
        tile
        for kind in request.theme.kinds.values()
        for tile, _ in kind.tiles
        if tile.open and tile.lies == "patches"
    )
    return max(tiles, key=tiles.__getitem__, default=_RUBBLE)
