"""The graph of a floor's rooms, before any of them has squares."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from roomwright.generate.plan import OPEN, Gate
from roomwright.generate.wishes import RoomWish
from roomwright.grid import XY
from roomwright.rooms.drawn import DrawnRoom
from roomwright.rooms.template import Template
from roomwright.sheet.parts import LockName

NO_WISH = RoomWish()


class Guest(NamedTuple):
    """A drawn room that is to be laid."""

    drawn: DrawnRoom
    source: str
    may_turn: bool
    role: str | None = None
    is_dead_end: bool = False
    is_repeated: bool = False
    """Whether it was picked at random from the repeated prefabs, so that another would do."""


class Node(NamedTuple):
    """A room to lay, a part of a pinned drawing, or a junction of corridors."""

    number: int
    role: str | None = None
    wish: RoomWish = NO_WISH
    zone: int = 0
    """Rooms of one zone lie behind the same locks. Zones are numbered as they can be opened."""
    keys: tuple[LockName, ...] = ()
    """The locks whose keys it holds."""
    guest: Guest | None = None
    pinned: Template | None = None
    name: str | None = None
    """Its name in the plan."""
    square: XY | None = None
    """The square that was set for its entrance or exit."""
    is_junction: bool = False
    is_far: bool = False
    """Whether it belongs at the end of a long walk."""
    is_annex: bool = False
    """Whether it lies off the main way behind a lock or a secret door, or is optional, so that
    nothing may be added beyond it."""
    is_leaf: bool = False
    """Whether it is a dead end because the words ask for many."""
    opens_a_shortcut: bool = False
    """Whether it is to hold the switch of a second way, and so takes no drawing unasked."""
    fork_of: int | None = None
    """Of a junction that stands in for the doors that a room lacks, that room."""
    has_one_door: bool = False
    """Whether it is one of the dead ends that the words count, which nothing may be added to."""

    def in_zone(self, zone: int) -> "Node":
        """As `_replace`, which is slow for something that most rooms need."""
        return Node._make((self.number, self.role, self.wish, zone, *self[4:]))

    @property
    def is_end(self) -> bool:
        """Whether it is better with nothing beyond it."""
        if self.is_annex or self.is_leaf or self.wish.ends_a_wing or self.role in _END_ROLES:
            return True
        if self.wish.item and not self.role:
            return not (self.wish.at_end or self.wish.midway)  # Nobody passes through a vault.
        return self.role == "lift" and self.is_far

    @property
    def is_optional(self) -> bool:
        return self.wish.is_optional and not self.roles & {"entrance", "exit"}

    @property
    def is_a_jailer(self) -> bool:
        """Whether it is a boss's room with a key in it."""
        return self.role == "boss" and bool(self.keys)

    @property
    def may_be_in_any_zone(self) -> bool:
        """Whether it may lie behind whichever locks bring it nearest to its aim."""
        is_bound = self.is_far or self.keys or self.role in ("entrance", "exit", "boss", "lift")
        return self.is_annex or bool(self.wish.place and not is_bound)

    @property
    def lateness(self) -> float:
        """More than any walk is long for a room of the finale, so that the exit hangs from it."""
        return 2e6 * self.wish.at_end + 1e6 * (self.role == "boss")

    @property
    def is_filler(self) -> bool:
        """Whether nothing is asked of it."""
        return self.wish is NO_WISH and not (
            self.role or self.guest or self.pinned or self.is_junction
        )

    @property
    def roles(self) -> set[str]:
        if self.pinned and self.pinned.pin:
            return self.pinned.pin.roles
        roles = {self.role} if self.role else set()
        return roles | {self.wish.role} if self.wish.role else roles

    @property
    def room_count(self) -> int:
        return (
            len(self.pinned.pin.rooms) if self.pinned and self.pinned.pin else 1 - self.is_junction
        )


_END_ROLES = ("exit", "key", "treasure", "secret")


class Edge(NamedTuple):
    """A passage between two nodes, by number. With no `a`, any room before `b`'s gate will do."""

    a: int | None
    b: int
    gate: Gate = OPEN

    def as_lift(self) -> "Edge":
        return self._replace(gate=self.gate._replace(is_lift=True))


@dataclass(frozen=True, eq=False, repr=False)
class RoomGraph:
    """A node that no edge leads to may hang from any room of its zone.

    The edges that name both their ends are the skeleton, which is laid first. A plan is all
    skeleton, and most other floors have none.
    """

    sheets: list[list[Node]]
    """The nodes of each sheet, in the order to lay them."""
    edges: list[Edge]
    loops: int = 0
    """How many the floor should have, those of the skeleton among them."""
    are_loops_asked: bool = False
    switches: frozenset[LockName] = frozenset()
    """The locks that are opened by a switch, not a key."""
    is_planned: bool = False
    unmet: list[str] = field(default_factory=list)

    @cached_property
    def nodes(self) -> list[Node]:
        return [node for nodes in self.sheets for node in nodes]

    @cached_property
    def ways(self) -> Counter[int]:
        """How many corridors of the skeleton come to each node."""
        dug = [edge for edge in self.edges if edge.a is not None and not edge.gate.is_lift]
        return Counter(end for edge in dug for end in (edge.a, edge.b) if end is not None)

    @property
    def is_a_tree(self) -> bool:
        """Whether it has a skeleton, and no loop in that."""
        return self.ways.total() < 2 * len(self.ways)

    @property
    def secret_passages(self) -> int:
        """How many of the skeleton's second ways are secret."""
        return sum(edge.gate.is_secret and edge.gate.is_second_way for edge in self.edges)

    @cached_property
    def rides(self) -> Counter[int]:
        """How many lifts each node has."""
        lifts = [edge for edge in self.edges if edge.gate.is_lift]
        return Counter(end for edge in lifts for end in (edge.a, edge.b) if end is not None)
