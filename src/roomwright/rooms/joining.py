"""Corridors round a drawing that join its separate pieces into one."""

from dataclasses import dataclass, field
from functools import partial
from math import inf

from roomwright.grid import XY, Box, ahead, beside
from roomwright.rooms.dig_map import DigMap
from roomwright.rooms.digging import Course, branches, find_course
from roomwright.rooms.doorways import open_other_leaves
from roomwright.rooms.entries import Lobby
from roomwright.rooms.ways import Rank, Way
from roomwright.rooms.widths import blocks_over
from roomwright.sheet.tiles import ROCK, WALL

_ATTEMPTS = 4
_MARGIN = 6
# How far out from a drawing its approach goes.
_APPROACH = 8
# The squares that all the searches together may try: far more than any real drawing needs.
_EFFORT, _EFFORT_A_SQUARE = 40_000, 6


@dataclass(eq=False)
class _Group:
    """Lobbies that are already joined, with the corridors between them."""

    squares: list[XY]
    ways: list[Way]
    boxes: list[Box]
    corridor: dict[XY, str] = field(default_factory=dict)
    """What each dug square was before."""

    def ways_in(self, ground: DigMap) -> list[Way]:
        unused = [way for way in self.ways if ground.is_outside(way.mouth)]
        return unused + branches(ground, self.corridor)


def join_lobbies(ground: DigMap, lobbies: list[Lobby], corridor_width: int = 1) -> list[Way]:
    """Join the lobbies by corridors, and return the ways into the whole.

    A lobby that no corridor can reach, such as a ledge in a slot one square wide, is left out.
    """
    if len(lobbies) == 1:
        return lobbies[0].ways
    ground.effort = _EFFORT + _EFFORT_A_SQUARE * ground.box.width * ground.box.height
    first: list[Lobby] = []
    for attempt in range(1, _ATTEMPTS + 1):
        joiner = _Joiner(ground, lobbies)
        main = joiner.join_all(first)
        left_out = [lobby for lobby in lobbies if joiner.owners[lobby.squares[0]] is not main]
        is_done = not left_out or attempt == _ATTEMPTS or ground.effort < _EFFORT // 2
        for group in joiner.groups:
            for square, tile in group.corridor.items() if group is not main or not is_done else ():
                ground.fill(square, tile)
        if is_done:
            break
        # An earlier corridor may have crowded them out, so next time they go first.
        first = left_out + [lobby for lobby in first if lobby not in left_out]
    ground.effort = inf
    _finish(ground, main, corridor_width)
    return main.ways_in(ground)


def lead_out(ground: DigMap, ways: list[Way], corridor_width: int) -> list[Way]:
    """Dig a corridor from a drawing out into open rock, where several others can branch off it.

    Returns the ways into the whole.
    """
    near = Box.round(ground.tiles).grown(_APPROACH)

    def arrival(square: XY, level: int, length: int) -> Way | None:
        return None if near.holds(square) else Way(square, 0, rank=Rank.DRAWN)

    course = find_course(ground, ways, arrival, near.grown(1), near.grown(1))
    if course is None:
        return ways
    start, group = course.start, _Group([], ways, [])
    for square in course.squares:
        group.corridor[square] = WALL if square in ground.tiles else ROCK
        ground.dig(square, ground.open[start.square])
    _finish(ground, group, corridor_width)
    return group.ways_in(ground)


def _finish(ground: DigMap, group: _Group, corridor_width: int) -> None:
    """Give the corridors their width, and open the whole of each wide door that they come to."""
    for way in group.ways:
        if way.square in ground.doors and ahead(way.square, way.side) in group.corridor:
            group.corridor |= dict.fromkeys(open_other_leaves(ground, way.square, way.side), ROCK)
    _widen(ground, group, corridor_width)


def _widen(ground: DigMap, group: _Group, width: int) -> None:
    """Dig beside the corridors, wherever that opens nothing but the edges that they come to."""
    edges = {way.square for way in group.ways if way.square not in ground.doors and not way.drawn}

    def is_harmless(rock: XY) -> bool:
        touched = (near for near in beside(rock) if near in ground.open)
        return ground.is_outside(rock) and all(n in group.corridor or n in edges for n in touched)

    for square in list(group.corridor) if width > 1 else ():
        fresh = (
            [each for each in block.squares() if each not in ground.free]
            for block in blocks_over(square, width)
        )
        possible = [rocks for rocks in fresh if all(map(is_harmless, rocks))]
        rocks = min(possible, key=len, default=[])
        # Outward from the corridor, each at the level of the square that it is dug from.
        while step := next(
            ((rock, near) for rock in rocks for near in beside(rock) if near in group.corridor),
            None,
        ):
            rock, near = step
            rocks.remove(rock)
            ground.dig(rock, ground.open[near])
            group.corridor[rock] = ROCK


class _Joiner:
    def __init__(self, ground: DigMap, lobbies: list[Lobby]) -> None:
        self.ground, self.main = ground, lobbies[0].squares[0]
        self.groups = [
            _Group(list(f.squares), list(f.ways), [Box.round(f.squares)]) for f in lobbies
        ]
        self.owners: dict[XY, _Group] = {}
        for group in self.groups:
            self.owners.update(dict.fromkeys(group.squares, group))
        self.mouths: dict[XY, list[Way]] = {}
        for lobby in lobbies:
            for way in lobby.ways:
                self.mouths.setdefault(way.mouth, []).append(way)
        levels = [ground.open[way.square] for lobby in lobbies for way in lobby.ways]
        self.climb = max(levels) - min(levels)

    def join_all(self, first: list[Lobby]) -> _Group:
        """Join all that can be joined, and return the group of the main lobby."""
        for lobby in first:
            if len(self.groups) > 1 and len(self.owners[lobby.squares[0]].boxes) == 1:
                self.join(self.owners[lobby.squares[0]])
        stuck: list[_Group] = []
        while len(self.groups) > 1 and (waiting := [g for g in self.groups if g not in stuck]):
            # The smallest goes looking, so that no search has to start from very many ways.
            group = min(waiting, key=lambda group: (len(group.boxes), len(group.ways)))
            if not self.join(group):
                stuck.append(group)
        return self.owners[self.main]

    def join(self, group: _Group) -> bool:
        """Dig from this group to the nearest other."""
        if self.ground.effort <= 0:
            return False
        others = [box for other in self.groups if other is not group for box in other.boxes]
        aim = min(others, key=group.boxes[0].steps_to)
        course = self._search(group, group.ways_in(self.ground), aim, 0)
        if course is None and self.climb > 1:
            course = self._long_way_round(group, aim)
        if course is None:
            return False
        ground = self.ground
        level, goal = ground.open[course.start.square], ground.open[course.end.square]
        for square in course.squares:
            level += (goal > level) - (goal < level)
            group.corridor[square] = WALL if square in ground.tiles else ROCK
            ground.dig(square, level)
            self.owners[square] = group
        for square in course.squares:
            for step in ground.steps(square):
                self._merge(self.owners[square], self.owners.get(step))
        return True

    def _search(self, group: _Group, starts: list[Way], aim: Box, lead: int) -> Course | None:
        ground = self.ground

        def arrival(square: XY, level: int, length: int) -> Way | None:
            corridors = (n for n in beside(square) if n in ground.dug and n in self.owners)
            for way in (*self.mouths.get(square, ()), *(Way(n, 0) for n in corridors)):
                climb = abs(ground.open[way.square] - level)
                if self.owners[way.square] is not group and climb <= lead + length + 1:
                    return way
            return None

        dug = Box.round([*ground.box.corners(), *ground.dug])
        return find_course(ground, starts, arrival, dug.grown(_MARGIN), aim)

    def _long_way_round(self, group: _Group, aim: Box) -> Course | None:
        """Where the heights differ by more than the distance, go out and come back on a stair."""
        ground = self.ground
        near = ground.box.grown(self.climb // 2 + 1)

        def far_enough(square: XY, level: int, length: int) -> Way | None:
            return None if near.holds(square) else Way(square, 0, rank=Rank.DRAWN)

        # Straight for the nearest side, and not through all the rock round about.
        side = min(range(4), key=partial(near.steps_to_edge, group.squares[0]))
        beyond = ahead(group.squares[0], side, near.steps_to_edge(group.squares[0], side) + 1)
        edge = Box(*beyond, *beyond)
        out = find_course(ground, group.ways_in(ground), far_enough, near.grown(1), edge)
        if out is None:
            return None
        for square in out.squares:
            ground.dig(square, ground.open[out.start.square])
        back = self._search(group, branches(ground, out.squares[-1:]), aim, len(out.squares))
        for square in out.squares:
            ground.fill(square, WALL if square in out.start.cut else ROCK)
        return back and Course(out.start, out.squares + back.squares, back.end)

    def _merge(self, group: _Group, other: _Group | None) -> None:
        if other is None or other is group:
            return
        if len(other.squares) > len(group.squares):
            group, other = other, group
        self.owners.update(dict.fromkeys([*other.squares, *other.corridor], group))
        group.squares += other.squares
        group.ways += other.ways
        group.boxes += other.boxes
        group.corridor |= other.corridor
        self.groups.remove(other)
