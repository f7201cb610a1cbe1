"""`bsp`: binary space partitioning, a room a leaf, siblings joined."""

from functools import reduce
from itertools import groupby, pairwise
from typing import NamedTuple

from roomwright.generate.choose.choice import Choice
from roomwright.generate.dice import Dice
from roomwright.generate.layout.bsp_round import lay_round
from roomwright.generate.layout.growth import Growth
from roomwright.generate.layout.hosts import WIDTH_TO_HEIGHT
from roomwright.generate.layout.partition import MARGIN, Cell, leaf, pair, spread, tree_of
from roomwright.generate.layout.passages import can_dig, passage_between
from roomwright.generate.layout.site import NoRoom, Passage, Placed, Site
from roomwright.generate.plan import OPEN, Gate
from roomwright.grid import Box

LEAST_ROOM = (4, 3)
_MOST_SWELLING = 3
# Where a box keeps its north, east, south and west edges.
_EDGES = (1, 2, 3, 0)


class Border(NamedTuple):
    """Two leaves that meet along a line, and are to be joined; `b` lies on `side` of `a`."""

    a: Cell
    b: Cell
    side: int


def lay(site: Site, rooms: list[Choice], dice: Dice) -> None:
    # Siblings may meet on any side, so a room without a door on each goes in the rock left over.
    later = [room for room in rooms if room.node.is_annex or not _suits_a_leaf(site, room)]
    drawn = [room for room in later if not room.node.is_annex]
    is_needed = any(room is rooms[0] or room.node.number in site.gates for room in drawn)
    is_tight = any(site.fixed) or site.attempt or 3 * len(drawn) > len(rooms)
    if (
        site.rooms
        or site.aims_come_first
        or is_needed
        or (drawn and is_tight)
        or (site.attempt > 1 and not any(site.fixed))
    ):
        return lay_round(site, rooms, dice)
    leaves = [leaf(room, _margin(site)) for room in rooms if room not in later]
    borders = _partition(site, leaves, dice) or _in_rows(site, leaves)
    first = _move_the_entrance(leaves, borders)
    tree = _leading_from(first, borders)
    _settle_roles(tree, site)
    gates = {
        r.node.zone: site.gates[n]
        for r in rooms
        if (n := r.node.number) in site.gates and r not in later
    }
    placed = {first: site.add(_place(site, first, None, dice))}
    for border in tree:
        host = placed[border.a]
        room = placed[border.b] = _place(site, border.b, host, dice)
        gate = OPEN if room.zone == host.zone else gates[room.zone]
        site.hang(_passage(site, host, room, border, gate, dice))
    growth = Growth(site, [], dice, junction_chance=0)
    return growth.lay(later, growth.alongside)


def _suits_a_leaf(site: Site, room: Choice) -> bool:
    sides = room.template.sides
    return room.outline is not None or (
        room.most_ways >= 4
        and all(ports and sum(ports[0].span) <= sum(site.span) for ports in sides)
    )


def _margin(site: Site) -> int:
    return MARGIN + site.span[1]


def _room(node: Cell) -> Choice:
    assert node.room is not None
    return node.room


def _bounds(site: Site, width: int, height: int) -> Box:
    """The lines round the whole. They need no wall, so on a fixed side they lie off the grid."""
    left = -1 if site.fixed[0] else (site.width - width) // 2
    top = -1 if site.fixed[1] else (site.height - height) // 2
    right = site.width if site.fixed[0] else left + width
    return Box(left, top, right, site.height if site.fixed[1] else top + height)


def _partition(site: Site, leaves: list[Cell], dice: Dice) -> list[Border] | None:
    # Each zone is paired with all before it, so the one passage between them can carry its lock.
    thorough = any(site.fixed)
    zones = [list(nodes) for _, nodes in groupby(leaves, lambda node: _room(node).node.zone)]
    trees = [tree_of(nodes, dice, thorough) for nodes in zones]
    root = reduce(lambda before, zone: pair(before, zone, thorough=thorough), trees)
    fits = [fit for fit in root.fits if fit[0] <= site.width + 1 and fit[1] <= site.height + 1]
    if not fits:
        return None
    wide = site.width / site.height if all(site.fixed) else WIDTH_TO_HEIGHT
    fit = min(fits, key=lambda fit: fit[0] * fit[1] + max(fit[0] / wide, fit[1]) ** 2 * wide)
    nodes = spread(root, fit, _bounds(site, fit[0], fit[1]), dice)
    return [_best_border(node, dice) for node in nodes if node.halves]


def _best_border(node: Cell, dice: Dice) -> Border:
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
            best = merit, Border(a, b, side)
        (ours if a.box[start] > b.box[start] else theirs).pop()
    assert best is not None
    return best[1]


def _along(node: Cell, side: int) -> list[Cell]:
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


def _reluctance(node: Cell, side: int) -> int:
    room = _room(node)
    return len(room.template.sides[side][0].spur) + 4 * room.node.is_end


def _in_rows(site: Site, leaves: list[Cell]) -> list[Border]:
    """The tightest partition: rows of leaves, walked to and fro."""
    rows: list[list[Cell]] = [[]]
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
        raise NoRoom
    spread(root, fit, _bounds(site, fit[0], fit[1]), None)
    return [
        Border(a, b, 2 if a.box.top < b.box.top else 1 if a.box.left < b.box.left else 3)
        for a, b in pairwise(leaves)
    ]


def _move_the_entrance(leaves: list[Cell], borders: list[Border]) -> Cell:
    """Put the first room in the leaf of its zone that lies farthest from the last room's."""
    first, zone = leaves[0], _room(leaves[0]).node.zone
    if _room(first).is_pliable:
        for _, node, _ in reversed(_leading_from(leaves[-1], borders)):
            if _room(node).node.zone == zone and _room(node).is_pliable:
                first.room, node.room = node.room, first.room
                return node
    return first


def _leading_from(first: Cell, borders: list[Border]) -> list[Border]:
    """The borders turned to lead away from a leaf, nearest first."""
    ways: dict[Cell, list[Border]] = {}
    for border in borders:
        ways.setdefault(border.a, []).append(border)
        ways.setdefault(border.b, []).append(Border(border.b, border.a, border.side ^ 2))
    tree = list(ways.get(first, ()))
    for border in tree:
        tree += [onward for onward in ways[border.b] if onward.b is not border.a]
    return tree


def _settle_roles(tree: list[Border], site: Site) -> None:
    """With the ways known: the exit to the far end, the boss before it, and keys to dead ends."""
    hosts = {border.a for border in tree}
    parents = {border.b: border.a for border in tree}
    zones: dict[int, list[Cell]] = {}
    for border in tree:
        if _room(border.b).is_pliable:
            zones.setdefault(_room(border.b).node.zone, []).append(border.b)
    for cells in zones.values():
        free = sorted(cells, key=lambda cell: cell not in hosts)
        rooms = [_room(cell) for cell in cells]
        for room in rooms:
            if room.node.role == "boss" and room.node.number in site.gates:
                # Its lock is on the way into the zone, so it must be the zone's first room.
                _swap(room, cells[0], cells, free)
        special = [r for r in rooms if r.node.is_end or r.node.role == "boss" or r.node.wish.at_end]
        special.sort(key=lambda r: (not r.node.is_far, not r.node.is_end, r.node.role != "key"))
        last: Cell | None = None
        for room in [room for room in special if any(cell.room is room for cell in free)]:
            before_the_exit = parents.get(last) if last and not room.node.is_end else None
            last = before_the_exit if before_the_exit and before_the_exit in free else free[-1]
            _swap(room, last, cells, free)


def _swap(room: Choice, into: Cell, cells: list[Cell], free: list[Cell]) -> None:
    old = next(cell for cell in cells if cell.room is room)
    old.room, into.room = into.room, room
    free.remove(into)


def _place(site: Site, node: Cell, before: Placed | None, dice: Dice) -> Placed:
    room, inner = _room(node), node.box.grown(-_margin(site))
    if room.is_pliable:
        sides = room.template.width, room.template.height
        # A room swells into a leaf with space to spare, or long corridors would cross it.
        width, height = (
            min(max(side + min(max(space - side - 2, 0), _MOST_SWELLING), least), space)
            for side, space, least in zip(
                sides, (inner.width, inner.height), LEAST_ROOM, strict=True
            )
        )
        if room.outline and room.outline.name == "round":
            width = height = min(width, height)
        if (width, height) != sides:
            room = room.resized(width, height, site.corridor_width)
    template = room.template
    most_left, most_top = inner.right + 1 - template.width, inner.bottom + 1 - template.height
    if before is None:
        left, top = dice.between(inner.left, most_left), dice.between(inner.top, most_top)
    else:
        # Leaning toward the room before it keeps corridors short.
        left = (before.left + before.right - template.width) // 2 + dice.between(-3, 4)
        top = (before.top + before.bottom - template.height) // 2 + dice.between(-3, 4)
        left, top = min(max(left, inner.left), most_left), min(max(top, inner.top), most_top)
    return site.sketch(room, left - template.block.left, top - template.block.top)


def _passage(site: Site, a: Placed, b: Placed, border: Border, gate: Gate, dice: Dice) -> Passage:
    """Out to the line between the leaves, along it and in. No other passage uses that line."""
    side = border.side
    ports, entries = a.choice.template.sides[side], b.choice.template.sides[side ^ 2]
    lines, shift = b.choice.template.lines[side ^ 2], a.y - b.y if side % 2 else a.x - b.x
    facing = [(p, q) for p in ports if (q := lines.get((p.y if side % 2 else p.x) + shift))]
    port, entry = dice.early(facing) if facing else (ports[0], entries[0])
    passage = passage_between(site, a, port, b, entry, gate, border.a.box[_EDGES[side]])
    if passage is None or not can_dig(site, passage):
        raise NoRoom(b.choice)
    return passage
