"""Choosing the rooms that are to have one door, where the words count them."""

from collections.abc import Collection

from roomwright.generate.graph.model import Edge, Node
from roomwright.generate.graph.tree import Tree
from roomwright.generate.sizes import MOST_IN_A_SKELETON
from roomwright.rooms.preparing import template_of


def set_dead_ends_aside(tree: Tree, second_ways: list[Edge]) -> None:
    if (count := tree.request.wishes.dead_end_count) is None:
        return
    members, hosts = tree.members(), {tree.start, *tree.parents.values()}
    hosts.update(end for way in second_ways for end in way[:2] if end is not None)
    rooms = [n for n in tree.nodes.values() if n.number not in hosts and n.role != "lift"]
    tips = [node for node in rooms if node.number in members]
    if tree.has_rings and _ring_takes_in_the_far_end(tree):
        tips = [node for node in tips if node.number != tree.main_way()[-1]]
    loose = [node for node in rooms if node.number not in members]
    on_the_way = [tree.nodes[number] for number in hosts - {tree.start}]
    closed = {*tree.gates, *(node.number for node in rooms if node.is_optional)}
    tree.dead_ends = _choose(tips, on_the_way, loose, closed, min(count, MOST_IN_A_SKELETON))
    for node in map(tree.nodes.__getitem__, tree.dead_ends):
        tree.nodes[node.number] = node._replace(has_one_door=node.room_count == 1)


def _ring_takes_in_the_far_end(tree: Tree) -> bool:
    """A ring stops short of a lock, and at the boss."""
    stops = (n in tree.gates or "boss" in tree.nodes[n].roles for n in tree.main_way())
    return not (tree.roster.main_locks or any(stops))


def lead_to_the_dead_ends(tree: Tree) -> None:
    """Put each room that is left on the way to a dead end, or it would be another itself."""
    if tree.request.wishes.dead_end_count is None:
        return
    way, most = tree.main_way(), max(min((len(tree.spare()) + 1) // 2, tree.space() // 3), 0)
    hosts = [n for n in way[:-1] if not (tree.nodes[n].wish.is_hub or tree.nodes[n].guest)]
    hosts = [number for number in hosts if number not in tree.gates]
    early = hosts[: (len(hosts) + 1) // 2] or way[:1]
    loose = [number for number in tree.dead_ends if number not in tree.members()]
    # A dead end with nothing before it is left to the layout, which finds space more easily.
    ends = [n for n in loose if not tree.nodes[n].keys][:most]
    for number in ends:
        tree.parents[number] = tree.dice.pick(early)
    ends = ends or [n for n in way if n in tree.spans][:1] or way[1:2]
    for room in tree.spare()[::-1] if ends else ():
        number = ends[0] if tree.nodes[room].keys else tree.dice.pick(ends)
        tree.put_before(number, room)


def _choose(
    tips: list[Node], on_the_way: list[Node], loose: list[Node], closed: Collection[int], count: int
) -> list[int]:
    """`tips` end the branches of the skeleton, and `loose` rooms are not in it yet.

    A room that can lead nowhere is chosen even if that makes too many.
    """
    count -= sum(map(_has_one_way_in, on_the_way))
    chosen = [node for node in (*tips, *loose) if node.number in closed or _has_one_way_in(node)]
    # A prize or a key is worth the walk there and back, so those come before empty rooms.
    others = [*tips, *sorted(loose, key=lambda node: (not node.is_end, not node.is_filler))]
    others = [node for node in others if node not in chosen]
    return [node.number for node in chosen + others[: max(count - len(chosen), 0)]]


def _has_one_way_in(node: Node) -> bool:
    """Such a room hangs from a junction wherever it lies on the way to another."""
    guest = node.guest
    return guest is not None and (guest.is_dead_end or template_of(guest.drawn).most_ways < 2)
