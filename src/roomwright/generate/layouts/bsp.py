"""`bsp`: binary space partitioning, a room a leaf, siblings joined."""

from functools import reduce
from itertools import groupby, pairwise
from typing import NamedTuple

from roomwright.generate.dice import Dice
from roomwright.generate.layouts.bsp_round import lay_round
from roomwright.generate.layouts.growth import Growth
from roomwright.generate.layouts.partition import MARGIN, Node, leaf, pair, spread, tree_of
from roomwright.generate.passages import passage_between
from roomwright.generate.plan import RoomPlan
from roomwright.generate.site import NoRoom, Passage, Placed, Site
from roomwright.grid import Box

LEAST_ROOM = (4, 3)
_MOST_SWELLING = 3
# Where a box keeps its north, east, south and west edges.
_EDGES = (1, 2, 3, 0)


class Join(NamedTuple):
    """Two leaves that meet along a line; `b` lies on `side` of `a`."""

    a: Node
    b: Node
    side: int


def lay(site: Site, rooms: list[RoomPlan], dice: Dice) -> None:
    if not site.rooms and not all(all(room.footprint.sides) for room in rooms):
        # Siblings may meet on any side, and a tangled drawing can be left with a blind one.
        growth = Growth(site, rooms, dice)
        growth.lay(rooms[:1], growth.alongside)
        rooms = rooms[1:]
    if site.rooms:
        return lay_round(site, rooms, dice)
    leaves = [leaf(room) for room in rooms if not room.is_annex]
    joins = _partition(site, leaves, dice) or _in_rows(site, leaves)
    first = _move_the_entrance(leaves, joins)
    tree = _leading_from(first, joins)
    _settle_roles(tree)
    placed = {first: _place(site, first, None, dice)}
    for join in tree:
        placed[join.b] = _place(site, join.b, placed[join.a], dice)
    by_plan = {room.plan: room for room in placed.values()}
    for room in rooms:
        if not room.is_annex:
            site.add(by_plan[room])
    for join in tree:
        site.hang(_passage(placed[join.a], placed[join.b], join, dice))
    annexes = [room for room in rooms if room.is_annex]
    growth = Growth(site, [], dice)
    return growth.lay(annexes, growth.alongside)


def _room(node: Node) -> RoomPlan:
    assert node.room is not None
    return node.room


def _bounds(site: Site, width: int, height: int) -> Box:
    """The lines round the whole. They need no wall, so on a fixed side they lie off the grid."""
    left = -1 if site.fixed[0] else (site.width - width) // 2
    top = -1 if site.fixed[1] else (site.height - height) // 2
    right = site.width if site.fixed[0] else left + width
    return Box(left, top, right, site.height if site.fixed[1] else top + height)


def _partition(site: Site, leaves: list[Node], dice: Dice) -> list[Join] | None:
    # Each zone is paired with all before it, so the one join between them can carry its lock.
    thorough = any(site.fixed)
    zones = [list(nodes) for _, nodes in groupby(leaves, lambda node: _room(node).zone)]
    trees = [tree_of(nodes, dice, thorough) for nodes in zones]
    root = reduce(lambda before, zone: pair(before, zone, thorough=thorough), trees)
    fits = [fit for fit in root.fits if fit[0] <= site.width + 1 and fit[1] <= site.height + 1]
    if not fits:
        return None
    wide = site.width / site.height if all(site.fixed) else 1.3
    fit = min(fits, key=lambda fit: fit[0] * fit[1] + max(fit[0] / wide, fit[1]) ** 2 * wide)
    nodes = spread(root, fit, _bounds(site, fit[0], fit[1]), dice)
    return [_best_join(node, dice) for node in nodes if node.halves]


def _best_join(node: Node, dice: Dice) -> Join:
    assert node.halves is not None
    near, far = sorted(node.halves, key=lambda half: half.box)
    side, (start, end) = (1, (1, 3)) if node.side_by_side else (2, (0, 2))
    ours, theirs = _along(near, side), _along(far, side ^ 2)
    best = None
    while ours and theirs:
        a, b = ours[-1], theirs[-1]
        shared = min(a.box[end], b.box[end]) - max(a.box[start], b.box[start])
        merit = min(shared, 7) + 3 * dice.roll() - _reluctance(a, side) - _reluctance(b, side ^ 2)
        if shared > 0 and (best is None or merit > best[0]):
            best = merit, Join(a, b, side)
        (ours if a.box[start] > b.box[start] else theirs).pop()
    assert best is not None
    return best[1]


def _along(node: Node, side: int) -> list[Node]:
    """The leaves on one side of a node, from west to east or from north to south."""
    edge = _EDGES[side]
    leaves, todo = [], [node]
    while todo:
        part = todo.pop()
        if part.halves is None:
            leaves.append(part)
        else:
            todo += [half for half in part.halves if half.box[edge] == node.box[edge]]
    return sorted(leaves, key=lambda part: part.box)


def _reluctance(node: Node, side: int) -> int:
    room = _room(node)
    return len(room.footprint.sides[side][0].lane) + 4 * room.is_end


def _in_rows(site: Site, leaves: list[Node]) -> list[Join]:
    """The tightest partition: rows of leaves, walked to and fro."""
    rows: list[list[Node]] = [[]]
    width = 0
    for node in leaves:
        width += node.fits[0][0]
        if width > site.width + 1:
            width = node.fits[0][0]
            rows.append([])
        rows[-1].append(node)
    if not all(rows) or any(node.fits[0][0] > site.width + 1 for node in leaves):
        raise NoRoom(_room(max(leaves, key=lambda node: node.fits[0][0])))
    strips = [
        reduce(lambda a, b: pair(a, b, True), row[::-1] if number % 2 else row)
        for number, row in enumerate(rows)
    ]
    root = reduce(lambda a, b: pair(a, b, False), strips)
    fit = root.fits[0]
    if fit[1] > site.height + 1:
        raise NoRoom(laid=len(leaves) * (site.height + 1) // fit[1])
    spread(root, fit, _bounds(site, fit[0], fit[1]), None)
    return [
        Join(a, b, 2 if a.box.top < b.box.top else 1 if a.box.left < b.box.left else 3)
        for a, b in pairwise(leaves)
    ]


def _move_the_entrance(leaves: list[Node], joins: list[Join]) -> Node:
    """Put the first room in the leaf of its zone that lies farthest from the last room's."""
    first, zone = leaves[0], _room(leaves[0]).zone
    if _room(first).is_pliable:
        for _, node, _ in reversed(_leading_from(leaves[-1], joins)):
            if _room(node).zone == zone and _room(node).is_pliable:
                first.room, node.room = node.room, first.room
                return node
    return first


def _leading_from(first: Node, joins: list[Join]) -> list[Join]:
    """The joins turned to lead away from a leaf, nearest first."""
    ways: dict[Node, list[Join]] = {}
    for join in joins:
        ways.setdefault(join.a, []).append(join)
        ways.setdefault(join.b, []).append(Join(join.b, join.a, join.side ^ 2))
    tree = list(ways.get(first, ()))
    for join in tree:
        tree += [onward for onward in ways[join.b] if onward.b is not join.a]
    return tree


def _settle_roles(tree: list[Join]) -> None:
    """With the ways known: the exit to the far end, keys to dead ends, locks to the gates."""
    locks = {}
    zones: dict[int, list[Node]] = {}
    for join in tree:
        room = _room(join.b)
        if room.lock:
            locks[room.zone], room.lock = room.lock, None
        if room.is_pliable:
            zones.setdefault(room.zone, []).append(join.b)
    hosts = {join.a for join in tree}
    parents = {join.b: join.a for join in tree}
    for nodes in zones.values():
        special = [room for node in nodes if (room := _room(node)).is_end or room.role == "boss"]
        special.sort(key=lambda room: (not room.is_far, not room.is_end, room.role != "key"))
        free = sorted(nodes, key=lambda node: node not in hosts)
        last: Node | None = None
        for room in special:
            before_the_exit = parents.get(last) if last and room.role == "boss" else None
            last = before_the_exit if before_the_exit in free else free[-1]
            assert last is not None
            free.remove(last)
            old = next(node for node in nodes if node.room is room)
            old.room, last.room = last.room, room
    for join in tree:
        if _room(join.a).zone != _room(join.b).zone:
            _room(join.b).lock = locks[_room(join.b).zone]


def _place(site: Site, node: Node, before: Placed | None, dice: Dice) -> Placed:
    room, inner = _room(node), node.box.grown(-MARGIN)
    if room.is_pliable:
        sides = room.footprint.width, room.footprint.height
        # A room swells into a leaf with space to spare, or long corridors would cross it.
        width, height = (
            min(max(side + min(max(space - side - 2, 0), _MOST_SWELLING), least), space)
            for side, space, least in zip(
                sides, (inner.width, inner.height), LEAST_ROOM, strict=True
            )
        )
        if room.outline[0] == "round":
            width = height = min(width, height)
        if (width, height) != sides:
            room.resize(width, height)
    footprint = room.footprint
    most_left, most_top = inner.right + 1 - footprint.width, inner.bottom + 1 - footprint.height
    if before is None:
        left, top = dice.between(inner.left, most_left), dice.between(inner.top, most_top)
    else:
        # Leaning toward the room before it keeps corridors short.
        left = (before.left + before.right - footprint.width) // 2 + dice.between(-3, 4)
        top = (before.top + before.bottom - footprint.height) // 2 + dice.between(-3, 4)
        left, top = min(max(left, inner.left), most_left), min(max(top, inner.top), most_top)
    return site.sketch(room, left - footprint.block.left, top - footprint.block.top)


def _passage(a: Placed, b: Placed, join: Join, dice: Dice) -> Passage:
    """Out to the line between the leaves, along it and in. No other join uses that line."""
    side = join.side
    ports, entries = a.plan.footprint.sides[side], b.plan.footprint.sides[side ^ 2]
    lines, shift = b.plan.footprint.lines[side ^ 2], a.y - b.y if side % 2 else a.x - b.x
    facing = [(p, q) for p in ports if (q := lines.get((p.y if side % 2 else p.x) + shift))]
    port, entry = dice.early(facing) if facing else (ports[0], entries[0])
    passage = passage_between(a, port, b, entry, join.a.box[_EDGES[side]])
    assert passage is not None
    return passage
