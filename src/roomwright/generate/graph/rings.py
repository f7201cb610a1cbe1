"""Rings: the loops of a skeleton that give it two ways to the far end, or leave it no dead end.

A ring is a chain of spare rooms that hangs from the tree, and a second way from the last of them.
So it repeats any gate that it leads round, though it keeps behind the same gates where it can.
"""

from itertools import pairwise

from roomwright.generate.graph.model import Edge
from roomwright.generate.graph.planarity import blocks_of, graph_of, is_planar
from roomwright.generate.graph.tree import Tree
from roomwright.generate.plan import OPEN, Gate

_USUAL_DOORS_APART = 3
_MOST_DOORS_APART = 8
"""Between the ends of a ring. A longer one is slow to lay, and leaves a void in the map."""
_MOST_ROOMS_IN_A_WEB = 50
"""On a larger floor each ring comes back to the room that it left, which is far quicker to lay."""
_FEWEST_ON_A_RING = 2
_MOST_TARGETS_TRIED = 12
_ROOMS_TIMES_RINGS = 550
"""One ring that finds no place fails the whole try, so a larger floor has fewer and longer ones.
The layout digs the rest of its loops."""


def ring_to_the_far_end(tree: Tree) -> list[Edge]:
    """It stops short of the first lock, and at the boss, who is not to be slipped past."""
    way = tree.main_way()
    way = way[: next((at for at, n in enumerate(way) if n in tree.gates), len(way))]
    way = way[: next((at for at, n in enumerate(way, 1) if "boss" in tree.nodes[n].roles), None)]
    ring = [way[-1], *tree.spare()[::-1][: max(len(way) - 2, 1)]]
    if len(way) + len(ring) < 4:
        return []
    tree.parents |= {room: host for host, room in pairwise(ring)}
    return [Edge(ring[-1], way[0])]


def rings_for_every_room(tree: Tree, second_ways: list[Edge]) -> list[Edge]:
    """A ring from each dead end, then others to hold the spare rooms, and any secret passages."""
    rings, usual = _Rings(tree, second_ways), tree.roster.loops - len(second_ways)
    most = max(usual, 1) if tree.roster.are_loops_asked else len(tree.nodes)
    rings.close_the_dead_ends(most)
    secret, rooms = rings.secrets_lacking(), min(len(tree.nodes), tree.most)
    rings.deal_the_spare_rooms(min(usual - secret, _ROOMS_TIMES_RINGS // rooms))
    for _ in range(min(secret, most - len(rings.closings))):
        rings.add_a_secret_passage()
    return rings.closings


class _Rings:
    def __init__(self, tree: Tree, second_ways: list[Edge]) -> None:
        self.tree, self.second_ways, self.way = tree, second_ways, tree.main_way()
        self.closings: list[Edge] = []
        """For each ring, the passage from its last room."""
        self.guards = [n for n in self.way[1:-1] if self._is_a_guard(n)]
        """The rooms that the way to the exit must pass through."""
        self.finale = {n for n in self.guards if not tree.nodes[n].wish.midway}
        self._hang_the_side_rooms()
        spare = tree.spare()
        self.rooms = [number for number in spare if not tree.nodes[number].keys]
        self.keys = sorted((n for n in spare if tree.nodes[n].keys), key=self._door_for)

    def _is_a_guard(self, number: int) -> bool:
        node = self.tree.nodes[number]
        is_placed = node.wish.at_end or node.wish.midway
        return "boss" in node.roles or (is_placed and not self.tree.request.wishes.has_two_ways)

    def _hang_the_side_rooms(self) -> None:
        """The layout would give each of these one door."""
        tree, members = self.tree, self.tree.members()
        hosts = [n for n in self.way[:-1] if self.finale.isdisjoint(tree.way_to(n))]
        hosts = [n for n in hosts if not (tree.nodes[n].wish.is_hub or tree.nodes[n].pinned)]
        rooms = [n for n, node in tree.nodes.items() if n in tree.gates or node.is_optional]
        hosts = tree.dice.shuffled(hosts or self.way[:1])
        for turn, number in enumerate([n for n in rooms if n not in members][: tree.space() // 2]):
            tree.parents[number] = hosts[turn % len(hosts)]

    def _door_for(self, holder: int) -> int:
        """How far along the main way a key is first needed. One for a side room counts as 0."""
        gates, keys = self.tree.gates, self.tree.nodes[holder].keys
        return next((at for at, n in enumerate(self.way) if gates.get(n, OPEN).lock in keys), 0)

    def _pairs(self) -> list[tuple[int, int]]:
        others = [(a, b) for a, b, _ in (*self.second_ways, *self.closings) if a is not None]
        pairs = (*self.tree.parents.items(), *others)
        return list(dict.fromkeys((min(pair), max(pair)) for pair in pairs))

    def close_the_dead_ends(self, most: int) -> None:
        tree = self.tree
        for number in dict.fromkeys((tree.start, self.way[-1], *sorted(tree.members()))):
            is_a_dead_end = len(graph_of(self._pairs()).get(number, ())) < 2
            # The entrance's ring is the one that any key may lie on.
            is_needed = number == tree.start and bool(self.keys or self.rooms)
            if (is_a_dead_end or is_needed) and len(self.closings) < most:
                self._close(number)

    def deal_the_spare_rooms(self, most: int) -> None:
        """Any left over lengthen the entrance's ring."""
        roomy = [at for at, ring in enumerate(self.closings) if at == 0 or self._may_grow(ring)]
        spare = len(self.keys) + len(self.rooms)
        more = max(min(most - len(self.closings), spare // _FEWEST_ON_A_RING - len(roomy)), 0)
        for turn in range(len(roomy) + more):
            share = (len(self.keys) + len(self.rooms)) // (len(roomy) + more - turn)
            if turn < len(roomy):
                self._lengthen(roomy[turn], share)
            elif self._close(self._least_served(), is_needed=False):
                self._lengthen(-1, share - (spare - len(self.keys) - len(self.rooms)))
            spare = len(self.keys) + len(self.rooms)
        if self.closings:
            self._lengthen(0, spare)

    def secrets_lacking(self) -> int:
        """How many more secret doors the words ask for than the rooms and rings have."""
        tree, wishes = self.tree, self.tree.request.wishes
        hidden = {number for number, gate in tree.gates.items() if gate.is_secret}
        doors = len(hidden) + sum(
            gate.is_secret or not hidden.isdisjoint(self._between(a or 0, b))
            for a, b, gate in (*self.second_ways, *self.closings)
        )
        return max(wishes.unplaced_passages, (wishes.secret_doors or 0) - doors)

    def add_a_secret_passage(self) -> None:
        """The layout would seldom find a place for one, where the rings have taken the best."""
        pairs = self._pairs()
        graph = graph_of(pairs)
        rooms = [n for n in graph if self._is_in_the_open(n) and not self._is_shy(n)]
        for start in self.tree.dice.shuffled(rooms)[:_MOST_TARGETS_TRIED]:
            ends = [end for end in rooms if end != start and end not in graph[start]]
            costs = {end: self._cost(start, end, 0, len(graph[end])) for end in ends}
            for end in sorted(ends, key=costs.__getitem__)[:_MOST_TARGETS_TRIED]:
                if not costs[end][0] and is_planar([*pairs, (start, end)]):
                    self.closings.append(Edge(start, end, Gate(is_secret=True)))
                    return

    def _between(self, a: int, b: int) -> set[int]:
        """The rooms whose ways in lie on the tree's way from one room to another."""
        return set(self.tree.way_to(a)) ^ set(self.tree.way_to(b))

    def _may_grow(self, ring: Edge) -> bool:
        assert ring.a is not None
        return ring.gate == OPEN and self._is_in_the_open(ring.a)

    def _is_in_the_open(self, number: int) -> bool:
        """Whether it lies before the finale, and behind no gate but those of the main way."""
        tree, way = self.tree, self.tree.way_to(number)
        is_aside = any(n in tree.gates or tree.is_aside(n) for n in way if n not in self.way)
        return not is_aside and self.finale.isdisjoint(way)

    def _least_served(self) -> int:
        """A room to start another ring from: one that is on none yet, or else has few doors."""
        tree, graph = self.tree, graph_of(self._pairs())
        ringed = {n for block in blocks_of(graph) if len(block) > 1 for n in graph_of(block)}
        rooms = [n for n in graph if self._is_in_the_open(n) and not self._is_shy(n)]
        return min(
            rooms, key=lambda n: (n in ringed, len(graph[n]), tree.dice.roll()), default=tree.start
        )

    def _is_shy(self, number: int) -> bool:
        """Whether its doors are counted or drawn."""
        node = self.tree.nodes[number]
        return bool(node.wish.is_hub or node.guest or node.pinned)

    def _keys_for(self, number: int) -> list[int]:
        """The spare keys that may lie beyond a room, the first to be needed first."""
        tree, way = self.tree, self.tree.way_to(number)
        if not any(n in tree.gates or tree.is_aside(n) for n in way):
            return list(self.keys)
        fork = tree.fork_of(number, self.way) if self._is_in_the_open(number) else len(self.way)
        return [key for key in self.keys if self._door_for(key) > fork]

    def _lengthen(self, index: int, count: int) -> None:
        """With one key at most, while there are other rooms."""
        tip, end, gate = self.closings[index]
        assert tip is not None
        keys = self._keys_for(tip)
        rooms = [*keys[:1], *self.rooms[::-1], *keys[1:]][: max(count, 0)]
        for room in self.tree.dice.shuffled(rooms):
            (self.keys if room in keys else self.rooms).remove(room)
            self.tree.parents[room], tip = tip, room
        self.closings[index] = Edge(tip, end, gate)

    def _close(self, start: int, is_needed: bool = True) -> bool:
        """Add the best ring from a room, with only the rooms that it takes to make one."""
        pairs = self._pairs()
        graph, spare = graph_of(pairs), len(self.rooms) + len(self._keys_for(start))
        offers = []
        for end in sorted(self.tree.members()):
            rooms = 2 if end == start else int(end in graph.get(start, ()))
            harm, *merit = self._cost(start, end, rooms, len(graph.get(end, ())))
            if rooms <= spare and (is_needed or not harm):
                offers.append((harm, merit, end, rooms))
        for _, _, end, rooms in sorted(offers)[:_MOST_TARGETS_TRIED]:
            gate = Gate(is_shortcut=self._slips_past_a_guard(start, end))
            if gate.is_shortcut and (rooms or not self._may_be_a_shortcut(start, end)):
                continue
            if rooms or is_planar([*pairs, (start, end)]):
                self.closings.append(Edge(start, end, gate))
                self._lengthen(-1, rooms)
                return True
        return False

    def _cost(self, start: int, end: int, rooms: int, doors: int) -> tuple[float, ...]:
        """First what a ring would spoil, and then how well it suits. `doors` are those of `end`."""
        tree = self.tree
        between = self._between(start, end)
        gates = sum(number in tree.gates for number in between)
        harm = gates + 2.5 * self._slips_past_a_guard(start, end)
        # A side room had better have two doors than rooms beyond it.
        harm += 1.5 * (rooms > 0 and start not in self.way and not self._is_in_the_open(start))
        is_optional = any(tree.nodes[number].is_optional for number in between)
        harm += 2 * (is_optional and not between.isdisjoint(self.way))  # It might be the short way.
        harm += 2 * (tree.nodes[end].wish.is_hub and end != start)
        if start == tree.start and tree.request.wishes.has_two_ways:
            return harm, end not in self.way, -len(between)
        if len(tree.nodes) > _MOST_ROOMS_IN_A_WEB and end == start:
            return harm, False, 0
        mends_two = doors < 2 and end != start and len(between) <= _MOST_DOORS_APART
        misfit = abs(len(between) - _USUAL_DOORS_APART) + doors + 2 * self._is_shy(end)
        return harm, not mends_two, misfit + tree.dice.roll()

    def _slips_past_a_guard(self, a: int, b: int) -> bool:
        return not (self._between(a, b) - {a, b}).isdisjoint(self.guards)

    def _may_be_a_shortcut(self, far: int, near: int) -> bool:
        """It opens from beyond the guard, so it is no way round. It needs a door and a switch."""
        request, node = self.tree.request, self.tree.nodes[far]
        has_locks = request.amount("door") and request.amount("lock") and request.locks != 0
        is_back = near in self.tree.way_to(far)
        return bool(has_locks and is_back and not (request.bare or node.guest or node.pinned))
