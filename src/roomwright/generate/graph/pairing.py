"""Which key opens which of the rooms that are asked to be locked."""

from roomwright.generate.graph.model import Node
from roomwright.generate.wishes import Join, RoomWish
from roomwright.sheet.parts import LockName


def named_locks(wishes: list[RoomWish]) -> list[str]:
    """The names that the wishes give to locks, by their keys or by their doors."""
    holders = {wish.name for wish in wishes if wish.holds_a_key}
    names = [wish.key for wish in wishes if wish.holds_a_key]
    names += [wish.lock for wish in wishes if wish.locked and wish.lock not in holders]
    return list(dict.fromkeys(filter(None, names)))


def locks_needed(wishes: list[RoomWish]) -> int:
    """Rooms that name one key share a lock, and any other room or key has its own."""
    doors = [wish.lock for wish in wishes if wish.locked and wish.role != "entrance"]
    keys = [wish.key for wish in wishes if wish.holds_a_key]
    return max(
        len(set(filter(None, doors))) + sum(not lock for lock in doors),
        len(named_locks(wishes)) + sum(not key for key in keys),
        len(keys),
    )


def may_be_locked(node: Node) -> bool:
    """An exit that names no key is behind the locks of the main way."""
    if node.pinned:
        return node.wish.locked and not node.roles & {"entrance", "exit", "key"}
    is_left_open = node.role == "entrance" or (node.role == "exit" and not node.wish.lock)
    return node.wish.locked and not is_left_open


def lock_for(
    room: Node,
    nodes: list[Node],
    free: list[LockName],
    doors: dict[int, LockName],
    joins: list[Join],
) -> LockName | None:
    """The lock that a room names, or else one that is `free`, but never one whose key it shuts in.

    `doors` has the locks that rooms have so far.
    """
    holders = {lock: node for node in nodes for lock in node.keys}
    named = {node.wish.name: node for node in nodes if node.wish.name}
    hosts = {join.b: named[join.a] for join in joins if join.a in named}

    def is_shut_in(lock: LockName) -> bool:
        for node in (passed := [holders[lock]]):
            before = [hosts.get(node.wish.name or "")]
            before += [holders[doors[node.number]]] if node.number in doors else []
            if node.role == "boss" and not node.is_optional:
                before += [other for other in nodes if other.wish.midway]
            passed += [other for other in before if other and other not in passed]
        return room in passed

    def is_asked_for(lock: LockName) -> bool:
        return bool(room.wish.lock) and room.wish.lock in (lock, holders[lock].wish.name)

    def merit(lock: LockName) -> tuple[bool, bool]:
        """A boss's key, a lever or an optional key is for a room, and not for the way out."""
        holder = holders[lock]
        is_a_prize = holder.role == "boss" or holder.wish.has_switch or holder.is_optional
        return is_asked_for(lock), is_a_prize

    locks = [*free[::-1], *filter(is_asked_for, doors.values())]
    return max((lock for lock in locks if not is_shut_in(lock)), key=merit, default=None)
