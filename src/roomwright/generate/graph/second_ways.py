"""Second ways: passages between rooms of a skeleton that each have their own way in.

A second way repeats every gate that it would lead round. So it opens nothing sooner than the tree
does, and keys that are sound for the tree are sound for the floor.
"""

from itertools import pairwise

from roomwright.generate.graph.model import Edge, Node
from roomwright.generate.graph.tree import Tree
from roomwright.generate.plan import OPEN, Gate

# Between rooms that are fewer doors apart than this, a second way saves no walk.
_LEAST_DOORS_APART = 3


def enlist_second_ways(tree: Tree) -> list[Edge]:
    """Those that the words ask for between rooms of this floor, as far as there are loops."""
    wishes = tree.request.wishes
    stairs = {"entrance": tree.start, "exit": tree.goal}
    # A drawing may stand for the entrance or the exit, and then no node has that wish.
    named = {w.name: stairs[w.role] for w in wishes.room_wishes if w.role in stairs}
    named |= {node.wish.name: node.number for node in tree.nodes.values()}
    ways: list[Edge] = []
    for way in wishes.second_ways:
        a, b = named.get(way.a), named.get(way.b)
        is_new = a != b and all({a, b} != {other.a, other.b} for other in ways)
        has_space = len(ways) < tree.roster.loops and tree.space() > 4
        if a is not None and b is not None and is_new and has_space:
            tree.enlisted |= {a, b}
            ways.append(Edge(a, b, Gate(is_secret=way.is_secret, is_shortcut=way.is_shortcut)))
    return ways


def back_way(tree: Tree, others: list[Edge]) -> list[Edge]:
    """The shortcut to the entrance from the boss, or else from the end of the main way."""
    wishes, way = tree.request.wishes, tree.main_way()
    if not wishes.back_way or len(others) >= tree.roster.loops:
        return []
    # It needs a switch, which a drawn room is not to be given unasked.
    rooms = [tree.nodes[number] for number in way[:0:-1]]
    rooms = [node for node in rooms if not (node.guest or node.pinned)]
    rooms = [node for node in rooms if not (node.wish.is_hub or node.has_one_door)]
    ends = [node.number for node in sorted(rooms, key=lambda node: node.role != "boss")]
    if not ends and (ends := [n for n in tree.spare() if not tree.nodes[n].guest][-1:]):
        tree.hang(ends[0], way[-1], 0)
    gate = Gate(is_secret=wishes.is_back_way_secret, is_shortcut=True)
    free = [end for end in ends if all({end, tree.start} != {w.a, w.b} for w in others)]
    return [Edge(end, tree.start, gate) for end in free[:1]]


def set_apart(tree: Tree, way: Edge) -> None:
    """Lengthen the ordinary walk between the ends of a second way, with any rooms to spare."""
    one, other = _approaches(tree, way)
    links = [number for number in (*one[::-1], *other[::-1]) if number in tree.spans]
    lacking = _LEAST_DOORS_APART - len(one) - len(other)
    for turn, room in enumerate(tree.spare()[: -lacking - 1 : -1] if links and lacking > 0 else ()):
        tree.put_before(links[turn % len(links)], room)


def _approaches(tree: Tree, way: Edge) -> tuple[list[int], list[int]]:
    """For each end, the rooms from where the ways to the two ends part."""
    assert way.a is not None
    one, other = tree.way_to(way.a), tree.way_to(way.b)
    return [n for n in one if n not in other], [n for n in other if n not in one]


def bypassed_by(tree: Tree, ways: list[Edge]) -> set[int]:
    """The rooms whose doors they lead round. A shortcut leads only out of its first room."""
    rooms: set[int] = set()
    for way in ways:
        one, other = _approaches(tree, way)
        rooms.update(other if way.gate.is_shortcut else one + other)
    return rooms


def edges_for(tree: Tree, way: Edge) -> list[Edge]:
    """A second way with its gates, once those of the tree are settled.

    A corridor has one gate, so junctions are added to the tree's nodes to part several. One also
    tells a second way from a door that joins the same two rooms.
    """
    assert way.a is not None
    one, other = _approaches(tree, way)
    is_secret = any(tree.gates.get(number, OPEN).is_secret for number in one + other)
    before_a, before_b = (
        [tree.gates[n].lock for n in tree.way_to(end) if n in tree.gates] for end in (way.a, way.b)
    )
    locks = [] if way.gate.is_shortcut else [lock for lock in before_a if lock not in before_b]
    locks += [lock for lock in before_b if lock not in before_a]
    gates = [Gate(lock) for lock in dict.fromkeys(locks) if lock is not None]
    if way.gate.is_shortcut or not gates:
        gates.insert(0, way.gate)
    gates[0] = gates[0]._replace(is_secret=is_secret or way.gate.is_secret)
    gates = [OPEN if gate == OPEN else gate._replace(is_second_way=True) for gate in gates]
    gates += [OPEN] * (len(gates) == 1 == len(one) + len(other))
    first = max(tree.nodes) + 1
    bends = range(first, first + len(gates) - 1)
    for number in bends:
        zone = tree.nodes[way.b].zone
        tree.nodes[number] = Node(number, zone=zone, is_junction=True, is_annex=True)
    if way.gate.is_shortcut:
        tree.nodes[way.a] = tree.nodes[way.a]._replace(opens_a_shortcut=True)
    stretches = pairwise([way.a, *bends, way.b])
    return [Edge(a, b, gate) for (a, b), gate in zip(stretches, gates, strict=True)]
