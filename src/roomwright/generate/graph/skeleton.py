"""A graph in which some rooms are joined for certain: to follow the words, or to reach a set place.

Those rooms are the skeleton. It is a tree from the entrance, with the way to the exit and that
way's locks in it, and then any second ways and rings. The other rooms hang from it wherever the
layout finds space.
"""

from itertools import takewhile
from math import isqrt

from roomwright.generate.dice import Dice
from roomwright.generate.graph.dead_ends import lead_to_the_dead_ends, set_dead_ends_aside
from roomwright.generate.graph.keys import KeyWalk
from roomwright.generate.graph.main_locks import lock_the_way
from roomwright.generate.graph.model import Edge, RoomGraph
from roomwright.generate.graph.planarity import crossing
from roomwright.generate.graph.rings import ring_to_the_far_end, rings_for_every_room
from roomwright.generate.graph.roster import Roster
from roomwright.generate.graph.second_ways import (
    back_way,
    bypassed_by,
    edges_for,
    enlist_second_ways,
    set_apart,
)
from roomwright.generate.graph.tree import Tree
from roomwright.generate.graph.zones import graph_of, has_a_set_host, mixed, over_sheets
from roomwright.generate.plan import OPEN, UNNAMED, Gate
from roomwright.generate.request import Request
from roomwright.grid import Box

# The squares of distance that one room on the way covers, with its corridor.
_STRIDE = 13


def with_skeleton(request: Request, roster: Roster, dice: Dice) -> RoomGraph:
    tree = _Skeleton(request, roster, dice)
    tree.join_as_worded()
    tree.enlist_side_rooms()
    ways = enlist_second_ways(tree)
    tree.join_the_places()
    tree.lead_to_the_exit()
    set_dead_ends_aside(tree, ways)
    tree.lengthen()
    tree.hang_the_side_groups(ways)
    lead_to_the_dead_ends(tree)
    ways += back_way(tree, ways)
    for way in ways:
        set_apart(tree, way)
    lock_the_way(tree, bypassed_by(tree, ways))
    # Between parts that have set places, a ring would have to cross the ways that join them.
    if not tree.has_rings or sum(bool(node.pinned) for node in roster.nodes) > 1:
        return tree.graph(ways)
    if request.wishes.dead_ends != 0:
        return tree.graph(ways + ring_to_the_far_end(tree))
    return tree.graph(ways + rings_for_every_room(tree, ways))


def _ends(edge: Edge) -> tuple[int, int]:
    assert edge.a is not None
    return min(edge.a, edge.b), max(edge.a, edge.b)


class _Skeleton(Tree):
    def __init__(self, request: Request, roster: Roster, dice: Dice) -> None:
        super().__init__(request, roster, dice)
        self.side_groups: list[int] = []
        """The first rooms of the groups that the words join up, and that lie off the main way."""

    def join_as_worded(self) -> None:
        named = {node.wish.name: node.number for node in self.nodes.values() if node.wish.name}
        for join in self.request.wishes.joins:
            a, b = named.get(join.a), named.get(join.b)
            if a is not None and b is not None and b not in self.parents and self.space() > 4:
                self.hang(b, a, None)

    def enlist_side_rooms(self) -> None:
        for node in self.nodes.values():
            # A key that is left out could be hung behind its own lock.
            if has_a_set_host(node, self.roster) and (node.keys or self.space() > 4):
                self.enlisted.add(node.number)

    def join_the_places(self) -> None:
        """Join all that has a set place by the shortest ways, which therefore never cross."""
        boxes = self._places()
        if not boxes:
            return
        last = [n for n in boxes if self.nodes[n].roles & {"exit", "boss"}]
        aim = boxes[last[0]] if last else next(iter(boxes.values()))
        hosts = [n for n in boxes if n not in self.gates] or list(boxes)
        first = (
            self.start if self.start in boxes else max(hosts, key=lambda n: aim.steps_to(boxes[n]))
        )
        self.hang(first, self.start, 0)
        joined, apart = [first], [number for number in boxes if number != first]

        def reluctance(pair: tuple[int, int]) -> int:
            host, other = pair
            is_dead_end = host == self.goal != self.start or host in self.gates
            return boxes[host].steps_to(boxes[other]) + 1000 * is_dead_end

        while apart:
            host, number = min(((a, b) for a in joined for b in apart), key=reluctance)
            self.hang(number, host, boxes[host].steps_to(boxes[number]) // _STRIDE)
            joined.append(number)
            apart.remove(number)

    def _places(self) -> dict[int, Box]:
        request = self.request
        dx, dy = request.pinned.corner or (0, 0) if request.pinned else (0, 0)
        boxes = {node.number: node.pinned.block for node in self.nodes.values() if node.pinned}
        for number, square in ((self.start, request.entrance), (self.goal, request.exit)):
            if square and number not in boxes:
                x, y = square[0] - dx, square[1] - dy
                boxes[number] = Box(x, y, x, y).grown(3)
        return boxes

    def lead_to_the_exit(self) -> None:
        """Through any hub that the words name, then what is "at the end", the boss and the exit."""
        nodes = self.nodes.values()
        finale = [node for node in nodes if node.wish.at_end or "boss" in node.roles]
        finale = [node for node in finale if not self.is_aside(node.number)]
        finale.sort(key=lambda node: ("boss" not in node.roles, not node.pinned, node.wish.at_end))
        stops = [node.number for node in finale[:4] if node.number != self.goal] + [self.goal]
        stops += [node.number for node in nodes if node.is_far and node.number not in stops]
        roots = {self.way_to(number)[0] for number in stops} | {self.start}
        groups = [n for n in sorted(self.members()) if n not in self.parents and n not in roots]
        branches = list(self.parents.values())
        is_linear = self.request.wishes.linear
        hubs = [n for n in groups if (branches.count(n) > 2 or is_linear) and n not in self.gates]
        has_an_axis = self.request.wants_an_axis
        midway = [n.number for n in nodes if n.wish.midway or (n.wish.central and has_an_axis)]
        midway += self._great_rooms() if has_an_axis else []
        hubs += [
            number for number in dict.fromkeys(midway) if number not in (self.start, *hubs, *stops)
        ]
        if finale and not hubs and not self._has_a_spare_room():
            # The finale must not lie just inside the door, so the way goes through a group.
            hubs = [n for n in groups if n not in self.gates and not self.nodes[n].is_end][:1]
        hubs = [number for number in hubs if not self.is_aside(number)]
        here, span = self._way_on(self.start), 0
        if self.goal in self.spans and not self.nodes[stops[0]].pinned:
            # The exit has a set place, so the finale goes in on the way to it.
            here = self.parents.pop(self.goal)
            span = self.spans.pop(self.goal) - len(stops) + 1
        # A hub is the heart of a floor, so it does not lie just inside the door.
        span = max(span, bool(hubs) and not (is_linear or has_an_axis))
        for number in hubs + stops:
            own = span if number in (*hubs, stops[0]) else self._span_to(number)
            if self.hang(number, here, own):
                span = 0
            here = self._way_on(number)
            while is_linear and number in hubs and here in branches:
                child = next(child for child, host in self.parents.items() if host == here)
                if self.nodes[child].is_optional:
                    break
                here = child
        if has_an_axis:
            # In the skeleton, a locked side room is given a twin.
            locked = [n for n, gate in self.gates.items() if not gate.is_secret]
            groups += [n for n in locked if n not in self.members()][: max(self.space() - 4, 0)]
        self.side_groups = [number for number in groups if number not in self.parents]
        for number in self.side_groups:
            self.hang(number, self.start, self._span_to(number))

    def _great_rooms(self) -> list[int]:
        """Those that belong on an axis, since no wing could match them."""
        rooms = [n for n in self.nodes.values() if n.wish.is_stately and not n.wish.side]
        rooms = [n for n in rooms if not (n.is_end or n.number in self.gates)]
        asked = [node.wish for node in rooms]
        return [
            n.number for n in rooms if asked.count(n.wish) == 1 and n.number not in self.parents
        ]

    def _has_a_spare_room(self) -> bool:
        rooms = self.nodes.keys() - self.members() - self.gates.keys()
        return any(not (self.nodes[n].role or self.nodes[n].wish.at_end) for n in rooms)

    def _span_to(self, number: int) -> int:
        """How many rooms may lead out to a group that is wished on a side of the map."""
        group = (n for n in (number, *self.parents) if number in self.way_to(n))
        if not any(self.nodes[n].wish.side for n in group):
            return 0
        return self.dice.between(0, isqrt(len(self.nodes)) // 2)

    def _way_on(self, number: int) -> int:
        """The room to go on from. A hub's doors are counted, so it is one of its wings."""
        is_even = list(self.parents.values()).count(number) % 2 == 0
        if not self.nodes[number].wish.is_hub or (is_even and self.request.wants_an_axis):
            return number  # In symmetry the wings come in pairs, and the way goes on between them.
        wings = (n for n, host in self.parents.items() if host == number and n not in self.gates)
        wings = (n for n in wings if not (self.nodes[n].wish.ends_a_wing or self.is_aside(n)))
        return next((n for n in wings if not self.nodes[n].role), number)

    def lengthen(self) -> None:
        """Put rooms along the long ways, and enough before the finale to hold the locks."""
        spare, way = self.spare(), self.main_way()
        if self.request.wishes.dead_ends == 0 and not self.request.wishes.linear:
            # Keys are better on the rings, and the exit's ring may need a room.
            spare.sort(key=lambda number: not self.nodes[number].keys)
            spare = spare[:-1] if spare and not self.nodes[spare[-1]].keys else spare
        finale = [n for n in way if self.nodes[n].wish.at_end or "boss" in self.nodes[n].roles]
        before = way[: way.index(finale[0]) + 1] if finale else way
        approach = next((number for number in before[::-1] if number in self.spans), None)
        if approach is not None:
            count = sum(node.room_count for node in self.nodes.values())
            # About as many rooms as the walk through a floor with no skeleton has.
            long_walk = min(count // (2 + self.request.wishes.has_two_ways), isqrt(7 * count)) + 1
            if self.request.wants_an_axis:
                long_walk = isqrt(count) + 1  # It is laid in one line, which must fit a page.
                long_walk += self._span_to(finale[0]) if finale else 0
            long_walk -= len(way) + sum(self.spans.get(number, 0) for number in way)
            if any(self.nodes[n].wish.central for n in (self.start, *finale)):
                long_walk //= 2  # It leads only from the edge to the middle, or back.
            least = len(self.roster.main_locks) + bool(self.roster.main_locks)
            least -= (len(way) - 1) * self.request.wants_an_axis
            least = max(least, self.request.wishes.has_two_ways, bool(finale) and len(before) == 2)
            self.spans[approach] = max(self.spans[approach] + max(long_walk, 0), least)
            if self.request.wishes.linear:
                self.spans[approach] = len(spare)
            elif self.request.wants_an_axis:
                # The wings take rooms in pairs, so an odd one goes on the axis.
                loose = self.nodes.keys() - self.members() - self.gates.keys()
                aside = [n for n in self.members() if n not in way and not self.is_aside(n)]
                self.spans[approach] += (len(loose) + len(aside) - sum(self.spans.values())) % 2
            wishes = {n: self.nodes[n].wish for n in way[1:] if n != approach}
            hubs = [n for n, wish in wishes.items() if wish.is_hub and self.request.wants_an_axis]
            if middle := [n for n, wish in wishes.items() if wish.midway or wish.central] + hubs:
                # Half of the rooms that lengthen the way come before the one that is halfway.
                first = next((n for n in way[way.index(middle[0]) :: -1] if n in self.spans), None)
                if first not in (None, approach):
                    whole = self.spans[first] + self.spans[approach]
                    self.spans |= {first: (whole + 1) // 2, approach: whole // 2}
        # No more than half go to shorten side corridors, or the floor would have no side rooms.
        others = sum(self.spans.values()) - self.spans.get(approach or 0, 0)
        share = min((len(spare) + 1) // 2 / (others or 1), 1)
        for number in sorted(self.spans, key=lambda number: number != approach):
            count = round(self.spans[number] * (1 if number == approach else share))
            rooms = [spare.pop() for _ in range(min(count, len(spare)))]
            for room in sorted(rooms, key=lambda room: not self.nodes[room].keys):
                self.put_before(number, room)

    def hang_the_side_groups(self, ways: list[Edge]) -> None:
        waiting = list(self.side_groups)
        while waiting:
            first = waiting.pop(0)
            root = next(n for n in self.way_to(first) if n != self.start)
            group = {n for n in self.members() if first in self.way_to(n)}
            # The other ends of its second ways, where they have their places already.
            partners = [
                end
                for way in ways
                if not way.gate.is_shortcut
                for own, end in (way[:2], way[1::-1])
                if own in group and end is not None
                if {first, *waiting}.isdisjoint(self.way_to(end))
            ]
            is_deep = any(way.gate.is_shortcut and way.a in group for way in ways)
            self.parents[root] = self.dice.pick(self._hosts_for(group, partners, is_deep))

    def _hosts_for(self, group: set[int], partners: list[int], is_deep: bool) -> list[int]:
        """The rooms of the main way that a group may hang from. Most lie in its first half."""
        way, nodes = self.main_way(), [self.nodes[number] for number in group]
        half = max(len(way) // 2, 1)
        if group.isdisjoint(self.enlisted):
            return [n for n in way[:half] if not self.nodes[n].pinned] or way[:1]
        last, aside = max(len(way) - 1, 1), [n.wish for n in nodes if self.is_aside(n.number)]
        first, end, taken = 0, half, None
        if any(node.keys and not node.is_optional for node in nodes):
            # Its key may be for any door of the way.
            end = next((at for at, n in enumerate(way[:half]) if n in self.gates), half)
        elif any(wish.at_end for wish in aside):
            first, end = last - 1, last
        elif any(wish.midway for wish in aside):
            first, end = half - 1, half
        elif is_deep or any(node.role == "boss" for node in nodes):
            first, end = min(half, last - 1), last
        elif partners:
            # A short ring leaves the way free for locks, but one round a single host saves no walk.
            fork = min(self.fork_of(partners[0], way), last - 1)
            first, end, taken = max(fork - 2, 0), min(fork + 3, last), way[fork]
        fit = [n for n in way[:end] if not (self.nodes[n].pinned or self.nodes[n].wish.is_hub)]
        return [n for n in fit if n in way[first:] and n != taken] or fit[-1:] or way[:1]

    def graph(self, ways: list[Edge]) -> RoomGraph:
        nodes, members, way = self.nodes, self.members(), self.main_way()
        for number, node in nodes.items():
            sides = (n for n in self.way_to(number) if n not in way)
            if any(n in self.gates or nodes[n].is_optional for n in sides):
                nodes[number] = node._replace(is_annex=True)
        edges = [Edge(a, b, self.gates.get(b, OPEN)) for b, a in self.parents.items()]
        walk = KeyWalk(nodes, edges, self.roster.names, self.dice)
        walk.enter(self.start)
        for finds_secrets in (False, True):
            walk.go_on(finds_secrets)
            while stuck := [i for i in walk.waiting if finds_secrets or self._bars(edges[i], walk)]:
                # The words or the drawing put a key behind its own door, which gets another.
                lock = None if edges[stuck[0]].gate.is_secret and not finds_secrets else UNNAMED
                edges[stuck[0]] = edges[stuck[0]]._replace(gate=Gate(lock))
                walk.go_on(finds_secrets)
        loose = [node for number, node in nodes.items() if number not in members]
        edges = self._with_second_ways(edges, ways)
        edges += [Edge(None, b, gate) for b, gate in self.gates.items() if b not in members]
        skeleton = [nodes[number] for number in walk.reached]
        skeleton += [node for node in nodes.values() if node.is_junction]
        annexes = [node for node in loose if node.is_annex]
        lifts = [node for node in loose if node.role == "lift"]
        rooms = mixed(
            [node for node in loose if not node.is_annex and node.role != "lift"], self.dice
        )
        before = takewhile(lambda number: not nodes[number].wish.is_a_climax, way)
        zones = [0] if lifts else [0, *(nodes[number].zone for number in before)]
        rooms = [node if node.keys else node._replace(zone=self.dice.pick(zones)) for node in rooms]
        rooms = [node._replace(zone=0) for node in rooms] if lifts else rooms
        # The later zones go first, before the earlier ones have grown round them.
        rooms.sort(key=lambda node: (-node.zone, node.is_end))
        sheets, rides = over_sheets(skeleton + rooms, annexes, lifts, edges, len(skeleton))
        return graph_of(self.roster, sheets, edges + rides)

    def _with_second_ways(self, tree: list[Edge], ways: list[Edge]) -> list[Edge]:
        """The tree's edges and the second ways, less any that would cross an earlier one."""
        self.gates |= {b: gate for _, b, gate in tree if b in self.gates}
        pairs = dict.fromkeys(map(_ends, (*tree, *ways)))
        left_out = set(crossing(tuple(pairs)) if ways else ())
        for way in ways:
            tree = tree + (edges_for(self, way) if _ends(way) not in left_out else [])
            left_out.add(_ends(way))
        return tree

    def _bars(self, edge: Edge, walk: KeyWalk) -> bool:
        """Whether a gate stands on the way to the exit, or to a key, that is not reached yet."""
        needed = [self.goal, *(n for n in self.members() if self.nodes[n].keys)]
        return any(edge.b in self.way_to(n) for n in needed if n not in walk.reached)
