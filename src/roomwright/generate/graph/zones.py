"""Putting rooms in the order to lay them, zone by zone.

The order is what makes locks sound. A room only ever hangs from one of its own zone or an earlier
one, and each key is in a zone before its lock, so no key can lie behind its own lock or a
later one.
"""

from roomwright.generate.dice import Dice
from roomwright.generate.graph.model import NO_WISH, Edge, Node, RoomGraph
from roomwright.generate.graph.roster import Roster
from roomwright.generate.plan import OPEN, Gate
from roomwright.generate.sizes import MOST_ON_A_SHEET
from roomwright.sheet.parts import LockName


def in_zones(roster: Roster, dice: Dice) -> RoomGraph:
    """A graph with no skeleton: the layout chooses every room's host."""
    groups: dict[str | None, list[Node]] = {}
    annexes, edges = [], []
    boss = next((n for n in roster.nodes if n.role == "boss" and not n.is_optional), None)
    boss_lock = roster.side_locks.get(boss.number) if boss and not boss.wish.hidden else None
    rivals = set() if boss_lock else _rivals(roster)
    for node in roster.nodes:
        gate = side_gate(node, roster) or (OPEN if node.is_optional else None)
        if gate and not node.pinned and not (boss_lock and node is boss):
            annexes.append(node._replace(is_annex=True))
            edges.append(Edge(None, node.number, gate))
        elif node.pinned or node.role in ("entrance", "lift"):
            groups.setdefault("pinned" if node.pinned else node.role, []).append(node)
        elif node is boss and node.wish.name in rivals:
            groups.setdefault("rival", []).append(node)
        elif node.role in ("exit", "boss") or node.is_far or node.wish.at_end:
            groups.setdefault("finale", []).append(node._replace(is_far=True))
        else:
            groups.setdefault(node.role, []).append(node)
    locks = roster.main_locks + ([] if boss_lock is None else [boss_lock])
    zones = _share_out(roster, groups.get(None, []), len(locks), boss_lock is not None, dice)
    zones[0][:0] = groups.get("pinned", []) + groups.get("entrance", [])
    zones[0] += groups.get("rival", [])
    for node in groups.get("treasure", ()):
        dice.pick([zone for zone in zones if zone] or zones[:1]).append(node)
    stage = {lock: index for index, lock in enumerate(locks)}
    for node in groups.get("key", ()):
        zones[stage.get(node.keys[0], 0)].append(node)
    finale = groups.get("finale", [])
    finale.sort(key=lambda node: (node.role == "exit", node.role != "boss", node.wish.at_end))
    zones[-1] += finale
    rooms, gates = _gated(zones, locks, boss_lock is not None)
    sheets, rides = over_sheets(rooms, annexes, groups.get("lift", []), edges)
    return graph_of(roster, sheets, edges + gates + rides)


def _rivals(roster: Roster) -> set[str]:
    """The names of bosses that are to be far from each other, and so cannot share the finale."""
    bosses = {node.wish.name for node in roster.nodes if node.role == "boss"}
    return {name for pair in roster.request.wishes.apart if bosses >= {*pair} for name in pair}


def graph_of(roster: Roster, sheets: list[list[Node]], edges: list[Edge]) -> RoomGraph:
    return RoomGraph(sheets, edges, roster.loops, roster.are_loops_asked, roster.switches)


def side_gate(node: Node, roster: Roster) -> Gate | None:
    """The locked or secret door that a room is to have to itself, if any."""
    lock = roster.side_locks.get(node.number)
    if lock is None and node.wish is NO_WISH and not node.role and not node.pinned:
        return None
    is_needed = node.roles & {"entrance", "exit", "key", "lift"} or node.keys
    is_secret = ("secret" in node.roles or node.wish.hidden) and not is_needed
    is_secret &= node.room_count == 1
    return Gate(lock, is_secret) if is_secret or lock is not None else None


def has_a_set_host(node: Node, roster: Roster) -> bool:
    """Whether a room that the layout could hang anywhere has to have its place in a skeleton."""
    gate = side_gate(node, roster)
    if node.keys and not node.pinned and (gate or node.is_optional or node.is_a_jailer):
        return True
    is_aside = node.is_optional or bool(gate and gate.is_secret)
    return is_aside and not node.pinned and (node.wish.at_end or node.wish.midway)


def _share_out(
    roster: Roster, rooms: list[Node], locks: int, is_last_empty: bool, dice: Dice
) -> list[list[Node]]:
    """The rooms with no role, by zone. Loops cannot cross a lock, so they need large zones."""
    others = mixed(rooms, dice)
    weights = [1.0, *(0.7 + 0.6 * dice.roll() for _ in range(locks))]
    if locks:
        weights[-1] *= 0 if is_last_empty else 0.6
    sizes = [int(len(others) * weight / sum(weights)) for weight in weights]
    sizes[0] += len(others) - sum(sizes)
    rooms_to_a_loop = 2.5 if roster.are_loops_asked else 2
    while any(sizes[1:]) and _loop_room(sizes) < roster.loops * rooms_to_a_loop:
        smallest = min((z for z in range(1, len(sizes)) if sizes[z]), key=sizes.__getitem__)
        sizes[smallest] -= 1
        sizes[0] += 1
    zones, start = [], 0
    for size in sizes:
        zones.append(others[start : start + size])
        start += size
    return zones


def mixed(rooms: list[Node], dice: Dice) -> list[Node]:
    """The rooms that were asked for, spread among the fillers. Prefabs keep their order."""
    asked = [node for node in rooms if node.wish is not NO_WISH]
    guests = [node for node in rooms if node.guest and node.wish is NO_WISH]
    others = [node for node in rooms if not node.guest and node.wish is NO_WISH]
    places = sorted(dice.between(0, len(others)) for _ in guests)
    for place, node in zip(places[::-1], guests[::-1], strict=True):
        others.insert(place, node)
    for node in asked:
        others.insert(dice.between(0, len(others)), node)
    return others


def _loop_room(sizes: list[int]) -> int:
    """The rooms that count toward loops: a zone's first three only make a way to go round."""
    return max(sizes[0] - 1, 0) + sum(max(size - 3, 0) for size in sizes[1:])


def _gated(
    zones: list[list[Node]], locks: list[LockName], is_boss_locked: bool
) -> tuple[list[Node], list[Edge]]:
    """The rooms in order, and the locked way into the first of each zone."""
    rooms, gates = list(zones[0]), []
    for number, (zone, lock) in enumerate(zip(zones[1:], locks, strict=True), 1):
        if not zone:
            # The next lock's key was kept from an older floor, so this zone has no key's room.
            spare = [node for node in rooms[1:] if not node.role and not node.zone]
            spare += [node for node in zones[-1][:-1] if not is_boss_locked]
            if not spare:
                continue
            (rooms if spare[0] in rooms else zones[-1]).remove(spare[0])
            zone.append(spare[0])
        # A generated room has doors to spare for the rest of its zone to hang from.
        plain = [node for node in zone if not (node.guest or node.role or node.wish.at_end)]
        first = next((node for node in plain if not node.is_end), (plain or zone)[0])
        first = zone[0] if is_boss_locked and number == len(locks) else first
        gates.append(Edge(None, first.number, Gate(lock)))
        rooms.append(first._replace(zone=number, is_far=True))
        rooms += [node.in_zone(number) for node in zone if node is not first]
    return rooms, gates


def over_sheets(
    rooms: list[Node], annexes: list[Node], lifts: list[Node], gates: list[Edge], first: int = 1
) -> tuple[list[list[Node]], list[Edge]]:
    """The rooms of each sheet, and the rides between them. The `first` few stay together."""
    count = len(lifts) // 2 + 1
    if count == 1:
        return [rooms + annexes], []
    locked = {edge.b for edge in gates if edge.gate.lock is not None}
    head, rooms = rooms[:first], rooms[first:]
    zone = 0
    left = sum(node.room_count for node in head) + len(rooms) + len(annexes) + len(lifts)
    sheets: list[list[Node]] = []
    for number in range(count):
        to_come = count - 1 - number
        own = [lifts[2 * number - 1]._replace(zone=zone)] if number else head
        size = sum(node.room_count for node in own) + bool(to_come)
        places = max(min(-(-left // (to_come + 1)), MOST_ON_A_SHEET) - size, 0)
        # A locked annex waits for the last sheet, by when its key has surely been laid.
        secrets = [node for node in annexes if node.number not in locked or not to_come]
        share = max(len(secrets) // (to_come + 1), places - (len(rooms) - 1))
        hidden = secrets[: min(share, places)] if to_come else secrets
        annexes = [node for node in annexes if node not in hidden]
        cut = places - len(hidden) if to_come else len(rooms)
        main, rooms = rooms[:cut], rooms[cut:]
        zone = main[-1].zone if main else zone
        departure = [lifts[2 * number]._replace(zone=zone, is_far=True)] if to_come else []
        sheets.append(own + main + departure + hidden)
        left -= size + len(main) + len(hidden)
    ends = zip(lifts[::2], lifts[1::2], strict=True)
    return sheets, [Edge(a.number, b.number, Gate(is_lift=True)) for a, b in ends]
