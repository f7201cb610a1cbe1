"""The graph of a plan: its rooms and links as written, with keys, stairs and any further rooms."""

from dataclasses import replace

from roomwright.errors import BadInput, CannotGrow
from roomwright.generate.dice import Dice
from roomwright.generate.failures import TooFewRooms
from roomwright.generate.graph.keys import KeyWalk
from roomwright.generate.graph.model import NO_WISH, Edge, Guest, Node, RoomGraph
from roomwright.generate.graph.roster import lock_names, sheets_for
from roomwright.generate.graph.walks import distances, in_slices, neighbours
from roomwright.generate.plan import OPEN, UNNAMED, Gate, Plan
from roomwright.generate.request import Request
from roomwright.generate.sizes import MOST_IN_A_SKELETON, MOST_ON_A_SHEET
from roomwright.rooms.preparing import template_of
from roomwright.rooms.template import Template

_LENGTHEN_CHANCE = 0.35
_SQUARES_TO_A_LIFT = 6


def planned(
    request: Request,
    plan: Plan,
    count: int | None,
    guests: list[Guest],
    parts: tuple[Template, ...],
    split: bool,
    dice: Dice,
) -> RoomGraph:
    graph = _Planned(request, plan, dice)
    graph.find_the_stairs()
    graph.take_in_the_drawing(parts)
    graph.seat(guests)
    graph.add_locks()
    graph.deal_keys(guests)
    graph.grow_to(count)
    graph.part_double_links()
    nodes, edges = list(graph.nodes.values()), graph.edges
    sheets = [nodes]
    if split and (total := sum(node.room_count for node in nodes)) > MOST_ON_A_SHEET:
        sheets, edges = in_slices(graph.nodes, edges, graph.start, sheets_for(total), dice)
    switches = frozenset(lock for node in nodes if node.wish.has_switch for lock in node.keys)
    return RoomGraph(sheets, edges, switches=switches, is_planned=True, unmet=graph.unmet)


class _Planned:
    def __init__(self, request: Request, plan: Plan, dice: Dice) -> None:
        self.request, self.plan, self.dice = request, plan, dice
        self.unmet: list[str] = []
        self.nodes: dict[int, Node] = {}
        for number, (name, wish, _, keys, is_junction) in enumerate(plan.rooms):
            wish = NO_WISH if wish == NO_WISH else wish
            node = Node(number, wish.role, wish, keys=keys, is_junction=is_junction)
            self.nodes[number] = node if is_junction else node._replace(name=name)
        self.edges = [Edge(link.a, link.b, link.gate) for link in plan.links]
        self.lines = [link.line for link in plan.links]
        self.start = 0

    def _refuse(self, line: int, problem: str) -> BadInput:
        return BadInput(f"{self.plan.where}, line {line}: {problem}")

    def _add(self, node: Node, host: int | None = None) -> int:
        number = max(self.nodes) + 1
        self.nodes[number] = node._replace(number=number)
        if host is not None:
            self.edges.append(Edge(host, number))
        return number

    def _with_role(self, role: str) -> list[int]:
        return [number for number, node in self.nodes.items() if role in node.roles]

    def find_the_stairs(self) -> None:
        nodes, rooms = self.nodes, self.plan.rooms
        entrances = self._with_role("entrance")
        if len(entrances) > 1:
            one, other = (rooms[number] for number in entrances[:2])
            problem = f"{one.name} and {other.name} are both the entrance. Give one another label."
            raise self._refuse(other.line, problem)
        first = next((n for n in nodes if nodes[n].role != "exit" and nodes[n].name), 0)
        self.start = entrances[0] if entrances else first
        nodes[self.start] = nodes[self.start]._replace(role="entrance")
        steps = distances(self.start, self.edges)
        for number in (number for number in nodes if number not in steps):
            name, start = rooms[number].name, rooms[self.start].name
            problem = f"nothing joins {name} to {start}. Add a link, such as {start} --> {name}."
            raise self._refuse(rooms[number].line, problem)
        for index, (a, b, gate) in enumerate(self.edges):
            assert a is not None
            # Doors hang by the room that is come to first, unless a switch says which side.
            a, b = (b, a) if steps[b] < steps[a] and not gate.is_shortcut else (a, b)
            if nodes[b].wish.locked and gate.lock is None and steps[a] < steps[b]:
                gate = gate if gate.is_shortcut else gate._replace(lock=UNNAMED)
            if (nodes[b].wish.hidden or nodes[b].role == "secret") and steps[a] < steps[b]:
                gate = gate if gate.is_lift or gate.is_shortcut else gate._replace(is_secret=True)
            self.edges[index] = Edge(a, b, gate)
        if not any(node.role == "exit" for node in nodes.values()):
            self._choose_the_exit()

    def _choose_the_exit(self) -> None:
        nodes = self.nodes
        steps = distances(self.start, [edge for edge in self.edges if not edge.gate.is_secret])
        choices = [n for n in steps if n != self.start and nodes[n].name]
        if not choices:
            problem = "the exit needs a room that no secret door hides. Add one: "
            raise self._refuse(1, f"{problem}{nodes[self.start].name} --> exit.")
        last = max(choices, key=lambda n: (steps[n], not nodes[n].role, n))
        nodes[last] = nodes[last]._replace(role="exit")

    def take_in_the_drawing(self, parts: tuple[Template, ...]) -> None:
        """A pinned drawing stands for the rooms of the plan that it holds, or hangs from
        the first."""
        pinned = self.request.pinned
        if not pinned:
            return
        for part in parts:
            assert part.pin is not None
            rooms, stairs = part.pin.rooms, part.pin.roles & {"entrance", "exit"}
            held = [
                node
                for node in self.nodes.values()
                if node.role in stairs
                or any(node.wish.is_pinned_as(r) or node.name == (r.node or "") for r in rooms)
            ]
            keys = tuple(pinned.spare_keys(part))
            node = Node(0, keys=keys, pinned=part, name=held[0].name if len(held) == 1 else None)
            number = self._add(node, None if held else self.start)
            self._merge(held, number)
            self._give_an_anteroom(number, part)
        for lock in pinned.keyless_locks:
            self._add(Node(0, "key", keys=(lock,)), self.start)

    def _merge(self, nodes: list[Node], into: int) -> None:
        gone = {node.number for node in nodes}
        for number in gone:
            del self.nodes[number]
        self.start = into if self.start in gone else self.start
        self.edges = [
            Edge(into if a in gone else a, into if b in gone else b, gate)
            for a, b, gate in self.edges
        ]

    def _give_an_anteroom(self, number: int, part: Template) -> None:
        """A drawing with no door, and no square for a lift, for each link gets a room before it."""
        own = [edge for edge in self.edges if (edge.a == number) != (edge.b == number)]
        if len(own) <= max(part.most_ways + len(part.spots) // _SQUARES_TO_A_LIFT, 1):
            return
        anteroom = self._add(Node(0), number)
        self.edges = [
            Edge(anteroom if a == number else a, anteroom if b == number else b, gate)
            if (a, b, gate) in own
            else Edge(a, b, gate)
            for a, b, gate in self.edges
        ]
        self.unmet.append(
            "The drawing has too few ways in for the plan's links, so a room before it has them."
        )

    def _side_room(self, node: Node) -> int:
        ways = neighbours(self.edges)
        hosts = [n for n in self.nodes.values() if not (n.is_junction or n.guest or n.wish.mine)]
        hosts = (
            [n for n in hosts if not n.is_end and not n.pinned] or hosts or [self.nodes[self.start]]
        )
        host = min((self.dice.pick(hosts) for _ in range(3)), key=lambda n: len(ways[n.number]))
        number = self._add(node, host.number)
        if node.role == "secret" or node.wish.hidden or node.wish.locked:
            is_secret = node.role == "secret" or node.wish.hidden
            gate = Gate(UNNAMED if node.wish.locked else None, is_secret)
            self.edges[-1] = self.edges[-1]._replace(gate=gate)
            self.nodes[number] = self.nodes[number]._replace(is_annex=True)
        return number

    def _free_room(self, role: str | None, most_ways: int = 99) -> int | None:
        """A room of the plan that nothing else is asked of, by preference one with few links."""
        ways = neighbours(self.edges)
        rooms = [
            number
            for number, node in self.nodes.items()
            if node.role == role and not (node.guest or node.pinned or node.is_junction)
            if replace(node.wish, role=None) == NO_WISH
            if role or len(ways[number]) <= most_ways
        ]
        return self.dice.pick(rooms) if rooms else None

    def seat(self, guests: list[Guest]) -> None:
        """Find rooms for what the words ask for, and for the drawn rooms."""
        for wish in self.request.wishes.room_wishes:
            is_general = bool(wish.kind or wish.role) and wish.takes_any_drawing
            sorts = [(node.wish.kind, node.role) for node in self.nodes.values()]
            have = is_general * sum(
                wish.kind in (None, kind) and wish.role in (None, role) for kind, role in sorts
            )
            # The rooms that have the role already are counted, and so cannot be taken again.
            is_counted = wish.role and (have or replace(wish, role=None, count=1) == NO_WISH)
            for _ in range(wish.count - have):
                is_new = wish.locked or wish.hidden or wish.is_optional or is_counted
                number = None if is_new else self._free_room(wish.role)
                if number is not None:
                    self.nodes[number] = self.nodes[number]._replace(wish=replace(wish, count=1))
                elif wish.role not in ("entrance", "key", "lift"):
                    self._side_room(Node(0, wish.role, replace(wish, count=1)))
        for guest in guests:
            asking = (n for n in self.nodes.values() if n.wish.is_answered_by(guest.drawn))
            number = next((node.number for node in asking if not node.guest), None)
            if number is None:
                ways = 1 if guest.is_dead_end else template_of(guest.drawn, may_cut=True).most_ways
                number = self._free_room(guest.role, ways)
            may_add = guest.source == "prefab" and guest.role not in (
                "entrance",
                "exit",
                "key",
                "lift",
            )
            if number is None and may_add:
                number = self._side_room(Node(0, guest.role))
            if number is not None:
                node = self.nodes[number]
                self.nodes[number] = node._replace(guest=guest._replace(role=node.role))

    def add_locks(self) -> None:
        """A greater `--locks` locks passages that cannot be walked round."""
        edges = self.edges
        locks = [edge.gate.lock for edge in edges if edge.gate.lock is not None]
        lacking = (self.request.locks or 0) - locks.count(UNNAMED) - len(set(locks) - {UNNAMED})
        for index in self.dice.shuffled(range(len(edges))) if lacking > 0 else ():
            is_between_rooms = not any(self.nodes[n].is_junction for n in edges[index][:2])  # type: ignore[index]
            if lacking and edges[index].gate == OPEN and is_between_rooms and not self.request.bare:
                others = edges[:index] + edges[index + 1 :]
                if len(distances(self.start, others)) < len(self.nodes):
                    edges[index] = edges[index]._replace(gate=Gate(UNNAMED))
                    lacking -= 1

    def deal_keys(self, guests: list[Guest]) -> None:
        names = lock_names(self.request, guests)
        walk = KeyWalk(self.nodes, self.edges, names, self.dice)
        walk.enter(self.start)
        walk.go_on(finds_secrets=False)
        is_exit_found = any(number in walk.reached for number in self._with_role("exit"))
        secrets = [index for index in walk.waiting if self.edges[index].gate.is_secret]
        walk.go_on(finds_secrets=True)
        if walk.waiting:
            raise self._stuck(walk)
        if not is_exit_found:
            raise self._refuse(
                self._line_of(secrets[0]),
                "the exit cannot be reached without a secret door, which players may never find. "
                "Write --> for one, or add another way.",
            )
        locks = {edge.gate.lock for edge in self.edges}
        locks |= set(self.request.pinned.locks if self.request.pinned else ())
        for node in walk.blank_keys():
            self.nodes[node.number] = node._replace(keys=(next(names),))
        for node in self.nodes.values():
            if not node.pinned and not locks.issuperset(node.keys):
                self.unmet.append(
                    f"The key in {node.name} opens nothing: write |locked| on a link."
                )
        self.edges = [edge for edge in self.edges if edge.a != edge.b]

    def _line_of(self, index: int) -> int:
        return self.lines[min(index, len(self.lines) - 1)]

    def _stuck(self, walk: KeyWalk) -> BadInput:
        index = min(walk.waiting, key=lambda index: self.edges[index].gate.is_shortcut)
        a, b, gate = self.edges[index]
        assert a is not None
        one, other = self.nodes[a].name, self.nodes[b].name
        if gate.is_shortcut:
            problem = (
                f"the shortcut opens from {one}, which can be reached only through it. "
                f"Add another way to {one}, or write {other} -->|shortcut| {one}."
            )
        else:
            blank = [node for node in walk.blank_keys() if node.number not in walk.reached]
            holder = walk.holder_of(gate.lock) or blank[0]
            key = " ".join(filter(None, ("the", str(gate.lock), "key")))
            problem = (
                f"{key} is in {holder.name}, which cannot be reached before the lock between {one} "
                f"and {other}. Move the key to the near side, or leave it out and one is added."
            )
        return self._refuse(self._line_of(index), problem)

    def grow_to(self, count: int | None) -> None:
        """A greater count adds side rooms and lengthens passages."""
        have = sum(node.room_count for node in self.nodes.values())
        if count is not None and count < have and self.request.rooms is not None:
            raise TooFewRooms(count, f"the plan, which needs {have}", have)
        if (count or 0) > 2 * MOST_IN_A_SKELETON:
            raise CannotGrow(
                f"A plan can be grown to {2 * MOST_IN_A_SKELETON} rooms, not {count:,}. "
                f"Ask for {2 * MOST_IN_A_SKELETON} at most, or leave the plan out."
            )
        for _ in range((count or 0) - have):
            plain = [index for index, edge in enumerate(self.edges) if edge.gate == OPEN]
            if plain and self.dice.roll() < _LENGTHEN_CHANCE:
                a, b, _gate = self.edges.pop(self.dice.pick(plain))
                self.edges.append(Edge(self._add(Node(0), a), b))
            else:
                self._side_room(Node(0))

    def part_double_links(self) -> None:
        """A second passage between the same two rooms gets a bend, which makes it a way of
        its own."""
        seen = set()
        for index, (a, b, gate) in enumerate(list(self.edges)):
            if frozenset((a, b)) in seen and not gate.is_lift:
                bend = self._add(Node(0, is_junction=True))
                self.edges[index] = Edge(a, bend, gate)
                self.edges.append(Edge(bend, b))
            seen.add(frozenset((a, b)))
