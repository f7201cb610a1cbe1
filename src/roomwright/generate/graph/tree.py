"""The tree of a skeleton while it is being made: each room's ordinary way in, and its gate."""

from roomwright.generate.dice import Dice
from roomwright.generate.graph.roster import Roster
from roomwright.generate.graph.zones import mixed, side_gate
from roomwright.generate.plan import OPEN
from roomwright.generate.request import Request
from roomwright.generate.sizes import MOST_IN_A_SKELETON, MOST_ON_A_SHEET


class Tree:
    def __init__(self, request: Request, roster: Roster, dice: Dice) -> None:
        self.request, self.roster, self.dice = request, roster, dice
        self.nodes = {node.number: node for node in roster.nodes}
        self.start = next(node.number for node in roster.nodes if "entrance" in node.roles)
        self.goal = next(node.number for node in roster.nodes if "exit" in node.roles)
        self.parents: dict[int, int] = {}
        self.spans: dict[int, int] = {}
        """For each node whose way in may pass through other rooms, how many would suit."""
        self.gates = {n.number: gate for n in roster.nodes if (gate := side_gate(n, roster))}
        self.enlisted: set[int] = set()
        """The rooms that must be in it, though the words give them no neighbour."""
        self.dead_ends: list[int] = []
        """The rooms that are to have one door, where the words count those."""
        self.has_rings = request.wishes.dead_ends == 0 or request.wishes.has_two_ways
        self.most = MOST_IN_A_SKELETON if roster.sheets == 1 else MOST_ON_A_SHEET - 1

    def way_to(self, number: int) -> list[int]:
        way = [number]
        while way[-1] in self.parents:
            way.append(self.parents[way[-1]])
        return way[::-1]

    def main_way(self) -> list[int]:
        """It ends at the exit, or at a prize if a drawing holds the whole way to the exit."""
        return self.way_to(next((n.number for n in self.nodes.values() if n.is_far), self.goal))

    def fork_of(self, number: int, way: list[int]) -> int:
        """How far along a way one turns off for a room."""
        return max((way.index(n) for n in self.way_to(number) if n in way), default=0)

    def hang(self, number: int, host: int, span: int | None) -> bool:
        """Hang the whole group that a node is in from a host, unless they are joined already."""
        root = self.way_to(number)[0]
        if root in (self.start, self.way_to(host)[0]):
            return False
        self.parents[root] = host
        if span is not None:
            self.spans[root] = span
        return True

    def put_before(self, number: int, room: int) -> None:
        self.parents[room], self.parents[number] = self.parents[number], room

    def members(self) -> set[int]:
        return {self.start, *self.parents, *self.parents.values(), *self.enlisted}

    def space(self) -> int:
        return self.most - sum(self.nodes[number].room_count for number in self.members())

    def is_aside(self, number: int) -> bool:
        """Whether the way to the exit must keep out of a room."""
        return self.nodes[number].is_optional or self.gates.get(number, OPEN).is_secret

    def spare(self) -> list[int]:
        """The rooms that may be put on the way to others, those that nothing is asked of last."""
        members = self.members()
        is_whole = self.request.wishes.linear or self.request.wishes.dead_ends == 0
        is_whole |= self.request.wishes.dead_end_count is not None
        rooms = [
            node
            for node in self.nodes.values()
            if node.number not in members and node.number not in self.gates and node.role != "lift"
            if (is_whole or not node.role) and not node.is_optional
            if node.number not in self.dead_ends
        ]
        rooms = mixed(rooms, self.dice)[::-1]
        rooms.sort(key=lambda n: bool(n.keys) if is_whole else (not n.is_end, n.is_filler))
        return [node.number for node in rooms[max(len(rooms) - self.space(), 0) :]]
