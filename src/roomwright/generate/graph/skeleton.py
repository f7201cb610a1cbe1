"""A graph in which some rooms are joined for certain: to follow the words, or to reach a set place.

Those rooms are the skeleton. It is a tree from the entrance, with the way to the exit and that
way's locks in it. The other rooms hang from it wherever the layout finds space.
"""

from itertools import pairwise
from math import isqrt

from roomwright.generate.dice import Dice
from roomwright.generate.graph.dead_ends import choose_dead_ends
from roomwright.generate.graph.keys import KeyWalk
from roomwright.generate.graph.model import Edge, RoomGraph
from roomwright.generate.graph.roster import Roster
from roomwright.generate.graph.zones import graph_of, mixed, over_sheets, side_gate
from roomwright.generate.plan import OPEN, UNNAMED, Gate
from roomwright.generate.request import Request
from roomwright.generate.sizes import MOST_IN_A_SKELETON, MOST_ON_A_SHEET
from roomwright.grid import Box

# The squares of distance that one room on the way covers, with its corridor.
_STRIDE = 13


def with_skeleton(request: Request, roster: Roster, dice: Dice) -> RoomGraph:
    tree = _Tree(request, roster, dice)
    tree.join_as_worded()
    tree.join_the_places()
    tree.lead_to_the_exit()
    tree.set_dead_ends_aside()
    tree.lengthen()
    tree.lead_to_the_dead_ends()
    tree.lock_the_way()
    # Between parts that have set places, a ring would have to cross the ways that join them.
    has_rings = tree.has_rings and sum(bool(node.pinned) for node in roster.nodes) < 2
    rings = tree.close_rings() if has_rings else []
    return tree.graph(rings)


class _Tree:
    def __init__(self, request: Request, roster: Roster, dice: Dice) -> None:
        self.request, self.roster, self.dice = request, roster, dice
        self.nodes = {node.number: node for node in roster.nodes}
        self.start = next(node.number for node in roster.nodes if "entrance" in node.roles)
        self.goal = next(node.number for node in roster.nodes if "exit" in node.roles)
        self.parents: dict[int, int] = {}
        self.spans: dict[int, int] = {}
        """For each node whose way in may pass through other rooms, how many would suit."""
        self.gates = {n.number: gate for n in roster.nodes if (gate := side_gate(n, roster))}
        self.side_groups: list[int] = []
        """The first rooms of the groups that the words join up, and that lie off the main way."""
        self.dead_ends: list[int] = []
        """The rooms that are to have one door, where the words count those."""
        self.has_rings = request.wishes.dead_ends == 0 or request.wishes.has_two_ways
        self.most = MOST_IN_A_SKELETON if roster.sheets == 1 else MOST_ON_A_SHEET - 1

    def _way_to(self, number: int) -> list[int]:
        way = [number]
        while way[-1] in self.parents:
            way.append(self.parents[way[-1]])
        return way[::-1]

    def _hang(self, number: int, host: int, span: int | None) -> bool:
        """Hang the whole group that a node is in from a host, unless they are joined already."""
        root = self._way_to(number)[0]
        if root in (self.start, self._way_to(host)[0]):
            return False
        self.parents[root] = host
        if span is not None:
            self.spans[root] = span
        return True

    def _members(self) -> set[int]:
        return {self.start, *self.parents, *self.parents.values()}

    def _space(self) -> int:
        return self.most - sum(self.nodes[number].room_count for number in self._members())

    def join_as_worded(self) -> None:
        named = {node.wish.name: node.number for node in self.nodes.values() if node.wish.name}
        for join in self.request.wishes.joins:
            a, b = named.get(join.a), named.get(join.b)
            if a is not None and b is not None and b not in self.parents and self._space() > 4:
                self._hang(b, a, None)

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
        self._hang(first, self.start, 0)
        joined, apart = [first], [number for number in boxes if number != first]

        def reluctance(pair: tuple[int, int]) -> int:
            host, other = pair
            is_dead_end = host == self.goal != self.start or host in self.gates
            return boxes[host].steps_to(boxes[other]) + 1000 * is_dead_end

        while apart:
            host, number = min(((a, b) for a in joined for b in apart), key=reluctance)
            self._hang(number, host, boxes[host].steps_to(boxes[number]) // _STRIDE)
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
        finale = [node for node in finale if not self.gates.get(node.number, OPEN).is_secret]
        finale.sort(key=lambda node: ("boss" not in node.roles, not node.pinned, node.wish.at_end))
        stops = [node.number for node in finale[:4] if node.number != self.goal] + [self.goal]
        stops += [node.number for node in nodes if node.is_far and node.number not in stops]
        roots = {self._way_to(number)[0] for number in stops} | {self.start}
        groups = [n for n in sorted(self._members()) if n not in self.parents and n not in roots]
        branches = list(self.parents.values())
        is_linear = self.request.wishes.linear
        hubs = [n for n in groups if (branches.count(n) > 2 or is_linear) and n not in self.gates]
        hubs += [n.number for n in nodes if n.wish.midway and n.number not in (*hubs, *stops)]
        here, span = self.start, 0
        if self.goal in self.spans and not self.nodes[stops[0]].pinned:
            # The exit has a set place, so the finale goes in on the way to it.
            here = self.parents.pop(self.goal)
            span = self.spans.pop(self.goal) - len(stops) + 1
        # A hub is the heart of a floor, so it does not lie just inside the door.
        span = max(span, bool(hubs) and not is_linear)
        for number in hubs + stops:
            if self._hang(number, here, span if number in (*hubs, stops[0]) else 0):
                span = 0
            here = self._way_on(number)
            while is_linear and number in hubs and here in branches:
                here = next(child for child, host in self.parents.items() if host == here)
        self.side_groups = [number for number in groups if number not in self.parents]
        for number in self.side_groups:
            self._hang(number, self.start, 0)

    def _way_on(self, number: int) -> int:
        """The room to go on from. A hub's doors are counted, so it is one of its wings."""
        if not self.nodes[number].wish.is_hub:
            return number
        wings = (n for n, host in self.parents.items() if host == number and n not in self.gates)
        return next((n for n in wings if not self.nodes[n].role), number)

    def _far_end(self) -> int:
        """Where the main way ends: at the exit, or at a prize if the drawing holds that way."""
        return next((n.number for n in self.nodes.values() if n.is_far), self.goal)

    def _spare(self) -> list[int]:
        """The rooms that may be put on the way to others, those that nothing is asked of last."""
        members = self._members()
        is_whole = self.request.wishes.linear or self.request.wishes.dead_ends == 0
        is_whole |= self.request.wishes.dead_end_count is not None
        rooms = [
            node
            for node in self.nodes.values()
            if node.number not in members and node.number not in self.gates and node.role != "lift"
            if is_whole or not node.role
            if node.number not in self.dead_ends
        ]
        rooms = mixed(rooms, self.dice)[::-1]
        rooms.sort(key=lambda n: bool(n.keys) if is_whole else (not n.is_end, n.is_filler))
        return [node.number for node in rooms[max(len(rooms) - self._space(), 0) :]]

    def set_dead_ends_aside(self) -> None:
        if (count := self.request.wishes.dead_end_count) is None:
            return
        members, hosts = self._members(), {self.start, *self.parents.values()}
        rooms = [n for n in self.nodes.values() if n.number not in hosts and n.role != "lift"]
        tips = [node for node in rooms if node.number in members]
        loose = [node for node in rooms if node.number not in members]
        on_the_way = [self.nodes[number] for number in hosts - {self.start}]
        self.dead_ends = choose_dead_ends(tips, on_the_way, loose, self.gates, count)
        for node in map(self.nodes.__getitem__, self.dead_ends):
            self.nodes[node.number] = node._replace(has_one_door=node.room_count == 1)

    def lead_to_the_dead_ends(self) -> None:
        """Put each room that is left on the way to a dead end, or it would be another itself."""
        if self.request.wishes.dead_end_count is None:
            return
        spare, way = self._spare(), self._way_to(self._far_end())
        hosts = [n for n in way[:-1] if not (self.nodes[n].wish.is_hub or self.nodes[n].guest)]
        hosts = [number for number in hosts if number not in self.gates]
        early = hosts[: (len(hosts) + 1) // 2] or way[:1]
        loose = [number for number in self.dead_ends if number not in self._members()]
        # A dead end with nothing before it is left to the layout, which finds space more easily.
        ends = [n for n in loose if not self.nodes[n].keys][: (len(spare) + 1) // 2]
        for number in ends:
            self.parents[number] = self.dice.pick(early)
        ends = ends or [n for n in way if n in self.spans][:1] or way[1:2]
        for room in spare[::-1] if ends else ():
            number = ends[0] if self.nodes[room].keys else self.dice.pick(ends)
            self.parents[room], self.parents[number] = self.parents[number], room

    def lengthen(self) -> None:
        """Put rooms along the long ways, and enough before the finale to hold the locks."""
        spare, way = self._spare(), self._way_to(self._far_end())
        finale = [n for n in way if self.nodes[n].wish.at_end or "boss" in self.nodes[n].roles]
        before = way[: way.index(finale[0]) + 1] if finale else way
        approach = next((number for number in before[::-1] if number in self.spans), None)
        if approach is not None:
            count = sum(node.room_count for node in self.nodes.values())
            # About as many rooms as the walk through a floor with no skeleton has.
            long_walk = min(count // (2 + self.request.wishes.has_two_ways), isqrt(7 * count)) + 1
            long_walk -= len(way) + sum(self.spans.get(number, 0) for number in way)
            if any(self.nodes[n].wish.central for n in (self.start, *finale)):
                long_walk = 0  # It would lead from the middle to the edge, or from the edge.
            least = len(self.roster.main_locks) + bool(self.roster.main_locks)
            least = max(least, self.request.wishes.has_two_ways)
            self.spans[approach] = max(self.spans[approach] + max(long_walk, 0), least)
            if self.request.wishes.linear:
                self.spans[approach] = len(spare)
            wishes = {n: self.nodes[n].wish for n in way[1:] if n != approach}
            if middle := [n for n, wish in wishes.items() if wish.midway or wish.central]:
                # Half of the rooms that lengthen the way come before the one that is halfway.
                first = next((n for n in way[way.index(middle[0]) :: -1] if n in self.spans), None)
                if first not in (None, approach):
                    whole = self.spans[first] + self.spans[approach]
                    self.spans |= {first: (whole + 1) // 2, approach: whole // 2}
        # No more than half go to shorten side corridors, or the floor would have no side rooms.
        others = sum(self.spans.values()) - self.spans.get(approach or 0, 0)
        share = min((len(spare) + 1) // 2 / (others or 1), 1)
        for number in sorted(self.spans, key=lambda number: number != approach):
            for _ in range(round(self.spans[number] * (1 if number == approach else share))):
                if spare:
                    room = spare.pop()
                    self.parents[room], self.parents[number] = self.parents[number], room
        way = self._way_to(self._far_end())
        hosts = [n for n in way[: max(len(way) // 2, 1)] if not self.nodes[n].pinned] or way[:1]
        for number in self.side_groups:
            root = next(n for n in self._way_to(number) if n != self.start)
            self.parents[root] = self.dice.pick(hosts)

    def lock_the_way(self) -> None:
        """Spread the locks along the main way, beyond every key that is in the skeleton."""
        way, locks = self._way_to(self._far_end()), self.roster.main_locks
        holders = [number for number in self._members() if self.nodes[number].keys]
        forks = [way.index(n) for number in holders for n in self._way_to(number) if n in way]
        doors = [number for number in way[max(forks, default=0) + 1 :] if number not in self.gates]
        if self.has_rings:
            doors = doors[-len(locks) :]
        places = [
            doors[len(doors) * (2 * n + 2) // (2 * len(locks) + 1)]
            for n in range(len(locks))
            if doors
        ]
        members, hosts = self._members(), set(self.parents.values())
        # A lock that the way has no door for goes on a side room.
        others = [
            node.number
            for node in self.nodes.values()
            if node.number not in hosts and node.number not in self.gates
            if not node.keys and not node.roles & {"entrance", "lift"} and node.number not in doors
        ]
        others.sort(key=lambda number: (number in members, not self.nodes[number].role))
        for lock, number in zip(locks, dict.fromkeys([*places, *doors, *others]), strict=False):
            self.gates[number] = Gate(lock)

    def close_rings(self) -> list[Edge]:
        """Put other rooms on loops, each laid round the outside of those before."""
        way = self._way_to(self._far_end())
        rim = way[: next((i for i, n in enumerate(way) if n in self.gates), len(way))]
        spare = self._spare()
        closings: list[Edge] = []
        count = max(min(self.roster.loops, len(spare) // 2), 1)
        if self.request.wishes.dead_ends != 0:
            # One ring makes the second way. It ends at the boss, who is not to be slipped past.
            bosses = (at for at, n in enumerate(rim, 1) if "boss" in self.nodes[n].roles)
            rim = rim[: next(bosses, len(rim))]
            count, spare = 1, spare[-max(len(rim) - 2, 1) :]
        for left in range(count, 0, -1):
            size = len(spare) if left == 1 else len(spare) // left
            if closings:
                turn = self.dice.between(0, len(rim) - 1)
                rim = rim[turn:] + rim[:turn]
                rim = rim[: len(rim) - (len(rim) > 4 and self.dice.roll() < 0.6)]
            ring = [rim[-1], *(spare.pop() for _ in range(size))]
            if len(rim) + size > 2:
                self.parents |= {room: host for host, room in pairwise(ring)}
                closings.append(Edge(ring[-1], rim[0]))
                rim += ring[1:]
        return closings

    def graph(self, rings: list[Edge]) -> RoomGraph:
        nodes, members, way = self.nodes, self._members(), self._way_to(self._far_end())
        for number, node in nodes.items():
            if any(n in self.gates and n not in way for n in self._way_to(number)):
                nodes[number] = node._replace(is_annex=True)
        edges = [Edge(a, b, self.gates.get(b, OPEN)) for b, a in self.parents.items()] + rings
        walk = KeyWalk(nodes, edges, self.roster.names, self.dice)
        walk.enter(self.start)
        for finds_secrets in (False, True):
            walk.go_on(finds_secrets)
            while stuck := [i for i in walk.waiting if finds_secrets or self._bars(edges[i], walk)]:
                # The words or the drawing put a key behind its own door, which gets another.
                lock = None if edges[stuck[0]].gate.is_secret and not finds_secrets else UNNAMED
                edges[stuck[0]] = edges[stuck[0]]._replace(gate=Gate(lock))
                walk.go_on(finds_secrets)
        edges += [Edge(None, b, gate) for b, gate in self.gates.items() if b not in members]
        skeleton = [nodes[number] for number in walk.reached]
        loose = [node for number, node in nodes.items() if number not in members]
        annexes = [node for node in loose if node.is_annex]
        lifts = [node for node in loose if node.role == "lift"]
        rooms = mixed(
            [node for node in loose if not node.is_annex and node.role != "lift"], self.dice
        )
        zones = [0] if lifts else [0, *(nodes[number].zone for number in way)]
        rooms = [node if node.keys else node._replace(zone=self.dice.pick(zones)) for node in rooms]
        rooms = [node._replace(zone=0) for node in rooms] if lifts else rooms
        # The later zones go first, before the earlier ones have grown round them.
        rooms.sort(key=lambda node: (-node.zone, node.is_end))
        sheets, rides = over_sheets(skeleton + rooms, annexes, lifts, edges, len(skeleton))
        return graph_of(self.roster, sheets, edges + rides)

    def _bars(self, edge: Edge, walk: KeyWalk) -> bool:
        """Whether a gate stands on the way to the exit, or to a key, that is not reached yet."""
        needed = [self.goal, *(n for n in self._members() if self.nodes[n].keys)]
        return any(edge.b in self._way_to(n) for n in needed if n not in walk.reached)
