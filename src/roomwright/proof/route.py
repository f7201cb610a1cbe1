"""A way from the entrance to an exit, square by square."""

from collections.abc import Callable, Container, Iterable
from itertools import pairwise

from roomwright.proof.ground import FREE, FREE_BIT, Ground, Label
from roomwright.proof.packed import BYTE, unpack
from roomwright.proof.walker import NOWHERE, Walker

# Beside the four bits for a square's steps: the search must stop there and look.
_HEED = 16


def find_route(ground: Ground) -> list[int] | None:
    """The spots from the entrance to an exit, or None where there is no such way.

    It goes by the shortest way to the nearest key that it still needs, and at last to the nearest
    exit. It passes a generated cover only if no exit can be reached without.
    """
    if len(ground.entrances) != 1:
        return None
    walker = Walker(ground)
    walker.set_out(ground.entrances[0])
    use_covers = not any(map(walker.has_been, ground.exits))
    if use_covers:
        walker.find_covers()
    exits = {spot for spot in ground.exits if walker.has_been(spot)}
    if not exits:
        return None

    needed = _needed_keys(walker, exits)
    keys = ground.keys_by_stand()
    search = _Search(ground, frozenset() if use_covers else ground.covers)

    def is_goal(spot: int) -> bool:
        return spot in exits or any(key.label in needed for key in keys.get(spot, ()))

    search.heed([*keys, *exits])
    route: list[int] = []
    leg = ground.entrances[:1]
    while True:
        route += leg
        found = [key.label for spot in leg for key in keys.get(spot, ())]
        search.held.update(found)
        needed.difference_update(found)
        if route[-1] in exits:
            return route
        leg = search.way(route[-1], is_goal)


def _needed_keys(walker: Walker, exits: set[int]) -> set[Label]:
    """The keys to the locks on the way to the first exit found, and to the locks before those."""
    ends = set(map(walker.pieces.at, exits))
    todo = [next(piece for piece in walker.came_from if piece in ends)]
    needed: set[Label] = set()
    traced = {NOWHERE}
    while todo:
        piece = todo.pop()
        if piece not in traced:
            traced.add(piece)
            labels = walker.ground.locks.get(walker.pieces.first_spot(piece), ())
            needed.update(labels)
            todo += [walker.came_from[piece], *(walker.held[label] for label in labels)]
    return needed


class _Search:
    """Breadth-first searches that stop at the first goal, so each costs only what it covers."""

    def __init__(self, ground: Ground, shut: Container[int]) -> None:
        self.ground, self.shut = ground, shut
        self.held: set[Label] = set()
        east, south = ground.steps_within(ground.having(FREE_BIT))
        north, west = south << BYTE * ground.stride, east << BYTE
        self.ways = bytearray(unpack(north | east << 1 | south << 2 | west << 3, ground.size))
        self.steps = [
            [side for bit, side in enumerate(ground.sides) if ways >> bit & 1] for ways in range(32)
        ]
        self.links: dict[int, list[Label]] = {}
        for link, stops in ground.lifts.items():
            for stop in stops:
                self.links.setdefault(stop, []).append(link)
        self.heed([*self.links, *ground.locks, *ground.covers])

    def heed(self, spots: Iterable[int]) -> None:
        """Name spots that may be goals. All others are hurried over."""
        for spot in spots:
            self.ways[spot] |= _HEED

    def way(self, start: int, is_goal: Callable[[int], bool]) -> list[int]:
        """The spots after `start` on a shortest way to a goal, which must exist."""
        ways, steps = self.ways, self.steps
        before = {start: start}
        ridden: set[Label] = set()
        queue = [start]
        for spot in queue:
            if ways[spot] & _HEED:
                if spot in self.shut or not self.held.issuperset(self.ground.locks.get(spot, ())):
                    continue
                if is_goal(spot):
                    return _traced(before, spot)
                for stop in self._rides(spot, ridden):
                    if stop not in before:
                        before[stop] = spot
                        queue.append(stop)
            for side in steps[ways[spot]]:
                if (near := spot + side) not in before:
                    before[near] = spot
                    queue.append(near)
        raise AssertionError("the walker reached a goal that the search did not")

    def _rides(self, spot: int, ridden: set[Label]) -> list[int]:
        links = [link for link in self.links.get(spot, ()) if link not in ridden]
        ridden.update(links)
        ground = self.ground
        return [stop for link in links for stop in ground.lifts[link] if ground.tiles[stop] & FREE]


def _traced(before: dict[int, int], spot: int) -> list[int]:
    way = []
    while before[spot] != spot:
        way.append(spot)
        spot = before[spot]
    return way[::-1]


def rides(ground: Ground, route: list[int]) -> set[int]:
    """The positions in a route from which it goes on by lift."""
    stops = {stop for stops in ground.lifts.values() for stop in stops}
    return {
        position
        for position, (spot, onward) in enumerate(pairwise(route))
        if spot in stops and onward not in ground.steps_from(spot)
    }
