"""Putting the plan in the order it is laid, zone by zone.

The order is what makes locks sound. A room only ever hangs from one laid before it, and each key
is laid before its lock, so no key can lie behind its own lock or a later one.
"""

from roomwright.generate.dice import Dice
from roomwright.generate.plan import NO_WISH, Plan, RoomPlan
from roomwright.generate.sizes import MOST_ON_A_SHEET
from roomwright.sheet.parts import LockName


def arrange(plan: Plan, pinned: int, dice: Dice) -> list[list[RoomPlan]]:
    """The rooms of each sheet, in the order to lay them."""
    by_role: dict[str | None, list[RoomPlan]] = {}
    annexes = []
    boss = next((room for room in plan.rooms if room.role == "boss"), None)
    for room in plan.rooms:
        room.is_end = room.role in ("exit", "key", "treasure", "secret")
        room.is_far |= room.role in ("exit", "boss")
        if room.role == "secret" or (room.lock and room is not boss):
            room.is_annex = room.is_end = True
            annexes.append(room)
        else:
            by_role.setdefault(room.role, []).append(room)
    locks = list(plan.locks)
    finale = by_role.get("boss", []) + by_role.get("exit", [])
    finale += [room for room in by_role.get("treasure", ()) if room.is_far]
    if boss and boss.lock:
        locks.append(boss.lock)
    zones = _share_out(plan, by_role.get(None, []), locks, bool(boss and boss.lock), dice)
    zones[0][:0] = by_role.get("entrance", [])
    for room in by_role.get("treasure", ()):
        if not room.is_far:
            zone = dice.pick([zone for zone in zones if zone] or zones[:1])
            zone.append(room)
    stage = {lock: index for index, lock in enumerate(locks)}
    for room in by_role.get("key", ()):
        zones[stage.get(room.key or "", 0)].append(room)
    zones[-1] += finale
    rooms = _gated(zones, locks)
    return _in_parts(rooms, annexes, by_role.get("lift", []), pinned)


def _share_out(
    plan: Plan, rooms: list[RoomPlan], locks: list[LockName], ends_bare: bool, dice: Dice
) -> list[list[RoomPlan]]:
    """The rooms with no role, by zone. Loops cannot cross a lock, so they need large zones."""
    # Rooms asked for in words are mixed in; the rest, prefabs among them, keep their order.
    others = [room for room in rooms if room.wish is NO_WISH]
    for room in rooms:
        if room.wish is not NO_WISH:
            others.insert(dice.between(0, len(others)), room)
    weights = [1.0, *(0.7 + 0.6 * dice.roll() for _ in locks)]
    if locks:
        weights[-1] *= 0 if ends_bare else 0.6
    sizes = [int(len(others) * weight / sum(weights)) for weight in weights]
    sizes[0] += len(others) - sum(sizes)
    rooms_to_a_loop = 2.5 if plan.loops_were_asked else 2
    while any(sizes[1:]) and _loop_room(sizes) < plan.loops * rooms_to_a_loop:
        smallest = min((z for z in range(1, len(sizes)) if sizes[z]), key=sizes.__getitem__)
        sizes[smallest] -= 1
        sizes[0] += 1
    zones, start = [], 0
    for size in sizes:
        zones.append(others[start : start + size])
        start += size
    return zones


def _loop_room(sizes: list[int]) -> int:
    """The rooms that count toward loops: a zone's first three only make a way to go round."""
    return max(sizes[0] - 1, 0) + sum(max(size - 3, 0) for size in sizes[1:])


def _gated(zones: list[list[RoomPlan]], locks: list[LockName]) -> list[RoomPlan]:
    rooms = list(zones[0])
    for number, (zone, lock) in enumerate(zip(zones[1:], locks, strict=True), 1):
        if not zone:
            # Only a lock whose key was drawn can be left with no room of its own.
            zone.append(rooms.pop())
        # A generated room has doors to spare for the rest of its zone to hang from.
        gate = next((room for room in zone if not room.drawn and not room.role), zone[0])
        zone.remove(gate)
        gate.lock, gate.is_far = lock, True
        for room in (gate, *zone):
            room.zone = number
            rooms.append(room)
    return rooms


def _in_parts(
    rooms: list[RoomPlan], annexes: list[RoomPlan], lifts: list[RoomPlan], pinned: int
) -> list[list[RoomPlan]]:
    count = len(lifts) // 2 + 1
    left = len(rooms) + len(annexes) + len(lifts) + pinned
    parts: list[list[RoomPlan]] = []
    start = 0
    for number in range(count):
        to_come = count - 1 - number
        arrival = lifts[2 * number - 1 : 2 * number] if number else []
        departure = lifts[2 * number : 2 * number + 1]
        fixed = len(arrival) + len(departure) + (0 if number else pinned)
        size = max(-(-left // (to_come + 1)), min(fixed + 1, MOST_ON_A_SHEET), fixed)
        places = size - fixed if to_come else len(rooms) + len(annexes)
        # A locked annex waits for the last sheet, by when its key has surely been laid.
        secrets = [room for room in annexes if not room.lock or not to_come]
        share = max(len(secrets) // (to_come + 1), places - (len(rooms) - start - 1))
        own = secrets[: min(share, places)] if to_come else secrets
        annexes = [room for room in annexes if room not in own]
        main = rooms[start : start + places - len(own)]
        for lift in arrival:
            lift.zone = rooms[start - 1].zone if start else 0
        start += len(main)
        for lift in departure:
            lift.zone, lift.is_far, lift.is_end = rooms[start - 1].zone if start else 0, True, True
        parts.append(arrival + main + departure + own)
        left -= len(parts[-1]) + (0 if number else pinned)
    return parts
