"""Finding doors in a skeleton for the locks that no room has asked for."""

from roomwright.generate.graph.tree import Tree
from roomwright.generate.plan import Gate


def lock_the_way(tree: Tree, bypassed: set[int]) -> None:
    """Spread the locks along the main way, beyond every key that is in the skeleton.

    The ways into the rooms that are `bypassed` come last, since a second way leads round them.
    """
    way, locks = tree.main_way(), list(tree.roster.main_locks)
    first = 0
    for holder in sorted(number for number in tree.members() if tree.nodes[number].keys):
        visited = _visited_for(tree, holder)
        fork = max(tree.fork_of(number, way) for number in visited)
        is_optional = any(tree.nodes[number].is_optional for number in visited)
        if not is_optional and not any(tree.nodes[number].is_a_jailer for number in visited):
            first = max(first, tree.fork_of(holder, way))
            continue
        # Such a key does not hold the other locks back, or they would all lie beyond the boss.
        for lock in [lock for lock in tree.nodes[holder].keys if lock in locks]:
            doors, sides = _doors_beyond(tree, way, fork), _side_rooms(tree, way)
            for number in (sides + doors if is_optional else doors + sides)[:1]:
                tree.gates[number] = Gate(lock)
            locks.remove(lock)
    every = _doors_beyond(tree, way, first)
    inner = [number for number in every if number not in (*way[1:2], way[-1])]
    if tree.request.wishes.dead_ends == 0 and len(inner) >= len(locks):
        every = inner  # The rooms at the ends of the way need a neighbour to make a ring with.
    every = every[-len(locks) :] if tree.request.wishes.has_two_ways else every
    doors = [number for number in every if number not in bypassed]
    places = [
        doors[len(doors) * (2 * n + 2) // (2 * len(locks) + 1)] for n in range(len(locks)) if doors
    ]
    # A lock that the way has no door for goes on a side room.
    choices = dict.fromkeys([*places, *doors, *_side_rooms(tree, every), *every])
    for lock, number in zip(locks, choices, strict=False):
        tree.gates[number] = Gate(lock)
    _lock_keys_in(tree)


def _lock_keys_in(tree: Tree) -> None:
    """A key that is left with no door opens the room of another, as in a hub with few rooms."""
    holders = {lock: node.number for node in tree.nodes.values() for lock in node.keys}
    used = {gate.lock for gate in tree.gates.values()}
    for lock in (lock for lock in tree.roster.main_locks if lock not in used):
        before = {tree.start, *tree.gates, *_visited_for(tree, holders[lock])}
        rooms = [n for n in sorted(tree.parents) if n not in before and tree.nodes[n].keys]
        for number in rooms[:1]:
            tree.gates[number] = Gate(lock)


def _visited_for(tree: Tree, number: int) -> list[int]:
    """The rooms on the way to one, and on the ways to the keys that that takes."""
    members = tree.members()
    holders = {lock: n for n in members for lock in tree.nodes[n].keys}
    visited = tree.way_to(number)
    for room in visited:
        lock = tree.gates[room].lock if room in tree.gates else None
        if lock is not None and lock in holders:
            visited += [n for n in tree.way_to(holders[lock]) if n not in visited]
    return visited


def _doors_beyond(tree: Tree, way: list[int], fork: int) -> list[int]:
    return [number for number in way[fork + 1 :] if number not in tree.gates]


def _side_rooms(tree: Tree, but: list[int]) -> list[int]:
    """The rooms that could be locked with nothing needed behind the door, the best prize first."""
    members, hosts = tree.members(), set(tree.parents.values())
    rooms = [
        node.number
        for node in tree.nodes.values()
        if node.number not in hosts and node.number not in tree.gates
        if not node.keys and not node.roles & {"entrance", "lift"} and node.number not in but
    ]
    return sorted(rooms, key=lambda number: (number in members, not tree.nodes[number].role))
