"""Giving every lock of a skeleton a key that can be reached before it."""

from collections.abc import Iterator

from roomwright.generate.dice import Dice
from roomwright.generate.graph.model import Edge, Node
from roomwright.generate.plan import UNNAMED
from roomwright.sheet.parts import LockName


class KeyWalk:
    """Walks the graph as a player would, and puts each missing key in a room already reached.

    It changes the `nodes` and `edges` that it is given: locks get names, and rooms keys and zones.
    """

    def __init__(
        self, nodes: dict[int, Node], edges: list[Edge], names: Iterator[str], dice: Dice
    ) -> None:
        self.nodes, self.edges, self.names, self.dice = nodes, edges, names, dice
        self.at: dict[int, list[int]] = {}
        """The positions of the edges at each node."""
        for index, edge in enumerate(edges):
            for end in (edge.a, edge.b) if edge.a is not None else ():
                self.at.setdefault(end, []).append(index)
        self.reached: dict[int, None] = {}
        self.held: set[LockName] = set()
        self.waiting: list[int] = []
        """The edges with a gate that the walk has come to, and not yet passed."""
        self._met: set[int] = set()
        self._zones = 0

    def enter(self, number: int, zone: int = 0) -> None:
        """Reach a room, and all that lies open from it."""
        todo = [number]
        for number in todo:
            if number in self.reached:
                continue
            self.reached[number] = None
            node = self.nodes[number] = self.nodes[number]._replace(zone=zone)
            self.held.update(node.keys)
            for index in self.at.get(number, ()):
                a, b, gate = self.edges[index]
                if gate.lock is None and not gate.is_secret and not gate.is_shortcut:
                    todo.append(b if a is None or a == number else a)
                elif index not in self._met:
                    self._met.add(index)
                    self.waiting.append(index)

    def go_on(self, finds_secrets: bool) -> None:
        """Pass every gate that can be passed. Those that cannot are left `waiting`."""
        while True:
            choices = [i for i in self.waiting if finds_secrets or not self.edges[i].gate.is_secret]
            choices = [i for i in choices if self._can_open(i)]
            if not choices:
                return
            index = min(choices, key=self._needs_a_key)
            self.waiting.remove(index)
            if self._needs_a_key(index):
                self._put_key(index)
            a, b, gate = self.edges[index]
            assert a is not None
            near, far = (a, b) if a in self.reached else (b, a)
            self._zones += gate.lock is not None
            self.enter(far, self._zones if gate.lock is not None else self.nodes[near].zone)

    def holder_of(self, lock: LockName | None) -> Node | None:
        """The room of the skeleton that holds a lock's key."""
        rooms = (self.nodes[number] for number in self.at)
        return next((node for node in rooms if lock in node.keys), None)

    def blank_keys(self) -> list[Node]:
        """The rooms that are to hold a key, though no lock has been named for it yet."""
        return [node for node in self.nodes.values() if node.role == "key" and not node.keys]

    def _needs_a_key(self, index: int) -> bool:
        lock = self.edges[index].gate.lock
        return lock is not None and lock not in self.held

    def _can_open(self, index: int) -> bool:
        a, _, gate = self.edges[index]
        if gate.is_shortcut:
            return a in self.reached
        if not self._needs_a_key(index):
            return True
        if gate.lock != UNNAMED and self.holder_of(gate.lock):
            return False
        # Where the plan has written a key for every lock, none is added.
        blank = self.blank_keys()
        written = {lock for node in self.nodes.values() for lock in node.keys}
        locks = [edge.gate.lock for edge in self.edges if edge.gate.lock is not None]
        keyless = locks.count(UNNAMED) + len(set(locks) - written - {UNNAMED})
        is_one_at_hand = any(node.number in self.reached for node in blank)
        return is_one_at_hand or gate.lock in written or len(blank) < keyless

    def _put_key(self, index: int) -> None:
        a, b, gate = self.edges[index]
        assert gate.lock is not None
        lock = next(self.names) if gate.lock == UNNAMED else gate.lock
        self.edges[index] = Edge(a, b, gate._replace(lock=lock))
        self.held.add(lock)
        near = self.nodes[a if a in self.reached else b]
        for node in self.nodes.values():
            if lock in node.keys:
                # It has a room of its own outside the skeleton, which only needs the right zone.
                self.nodes[node.number] = node._replace(zone=0 if near.is_annex else near.zone)
                return
        rooms = [self.nodes[number] for number in self.reached]
        node = max(rooms, key=lambda node: self._merit(node, near))
        role = node.role if node.pinned else node.role or "key"
        self.nodes[node.number] = node._replace(role=role, keys=(*node.keys, lock))

    def _merit(self, node: Node, near: Node) -> tuple[bool, bool, bool, bool, float]:
        """A key is best in a dead end of the newest zone, away from its door."""
        drawn = node.pinned or node.guest or node.wish.mine
        luck = self.dice.roll() + (len(self.at.get(node.number, ())) == 1) - (node is near)
        return (
            not node.is_junction and not node.pinned,
            node.role == "key" and not node.keys,
            not node.role and not node.keys,
            not drawn,
            luck + 1.5 * (node.zone == self._zones) - 0.5 * bool(node.wish.kind),
        )
