"""Finding a corridor between two rooms: straight, with one bend or with two."""

from collections.abc import Iterator

from roomwright.generate.choose.choice import Choice
from roomwright.generate.layout.site import NARROW, Passage, Placed, Site
from roomwright.generate.plan import OPEN, Gate
from roomwright.grid import SIDES, XY
from roomwright.rooms.ports import Port
from roomwright.rooms.template import Template


def across(
    site: Site, host: Placed, port: Port, choice: Choice, entry: Port, gap: int, gate: Gate = OPEN
) -> Passage | None:
    """The passage to a new room laid `gap` squares across from a port, if the rock is free."""
    template = choice.template
    level = site.door_level - template.door_level
    climb = level + entry.level - host.level - port.level
    is_plain = not (climb or port.in_wall or entry.in_wall) and gate is OPEN
    if not is_plain or port.span != entry.span:
        gap = _long_enough(site, port, entry, gap, climb, gate)
    dx, dy = SIDES[port.side]
    x0, y0 = host.x + port.x + dx, host.y + port.y + dy
    x1, y1 = x0 + dx * (gap - 1), y0 + dy * (gap - 1)
    x, y = x1 + dx - entry.x, y1 + dy - entry.y
    left, top, right, bottom = template.block
    if not site.is_clear(x + left - 1, y + top - 1, x + right + 1, y + bottom + 1):
        return None
    room = Placed(choice, x, y, x + left, y + top, x + right, y + bottom, level, [])
    passage = Passage(host, port, room, entry, [(x0, y0), (x1, y1)], gap, site.span, gate)
    if gap == 1 and gate is OPEN and not climb:
        return passage
    if is_plain and passage.is_narrow:
        return passage if _is_clear_for_one(site, passage) else None
    return passage if can_dig(site, passage) else None


def _long_enough(site: Site, port: Port, entry: Port, gap: int, climb: int, gate: Gate) -> int:
    """The length of a straight corridor, raised to make space for its steps and its doors."""
    gap = max(gap, abs(climb) - 1, 1 + (port.span != entry.span))
    if gate is not OPEN:
        # In a wide corridor, doors need a row between them.
        doors = 1 + port.has_door + entry.has_door
        gap = max(gap, doors if site.span == NARROW else 2 * doors - 1)
    if (port.in_wall or entry.in_wall) and (gap == 2 or port.has_door or entry.has_door):
        return max(gap, 3)
    return gap


def squarely(host: Template, port: Port, room: Template) -> list[Port]:
    """The ways into a room from a port. Rooms of one size must stand in line, as in a lattice."""
    entries = room.sides[port.side ^ 2]
    if (host.width, host.height) != (room.width, room.height):
        return entries
    shift = room.block.top - host.block.top if port.side % 2 else room.block.left - host.block.left
    if any(entry.line - shift in host.lines[port.side] for entry in entries):
        return [entry for entry in entries if entry.line - shift == port.line]
    return entries


def find_passage(
    site: Site, a: Placed, b: Placed, gate: Gate = OPEN, bent: bool = False
) -> Passage | None:
    """A passage that touches nothing but its two rooms. Straight ones come first unless `bent`."""
    sideways = 1 if b.left > a.right + 1 else 3 if a.left > b.right + 1 else None
    down = 2 if b.top > a.bottom + 1 else 0 if a.top > b.bottom + 1 else None
    side = down if sideways is None else sideways
    if side is None:
        return None
    searches = (_elbows, _zigzags, _straights) if bent else (_straights, _elbows, _zigzags)
    for search in searches:
        for port_a, port_b in search(a, b, side):
            passage = passage_between(site, a, port_a, b, port_b, gate)
            if passage and can_dig(site, passage):
                return passage
    return None


def _straights(a: Placed, b: Placed, side: int) -> Iterator[tuple[Port, Port]]:
    lines = b.choice.template.lines[side ^ 2]
    shift = a.y - b.y if side % 2 else a.x - b.x
    for line, port in a.choice.template.lines[side].items():
        if line + shift in lines:
            yield port, lines[line + shift]


def _elbows(a: Placed, b: Placed, side: int) -> Iterator[tuple[Port, Port]]:
    """Across and then along, or along and then across, from the middles of the sides."""
    if side % 2:
        turn = 2 if b.top + b.bottom > a.top + a.bottom else 0
    else:
        turn = 1 if b.left + b.right > a.left + a.right else 3
    ours, theirs = a.choice.template.sides, b.choice.template.sides
    for ports, entries in ((ours[side], theirs[turn ^ 2]), (ours[turn], theirs[side ^ 2])):
        if ports and entries:
            yield ports[0], entries[0]


def _zigzags(a: Placed, b: Placed, side: int) -> Iterator[tuple[Port, Port]]:
    for port in a.choice.template.sides[side][:2]:
        for entry in b.choice.template.sides[side ^ 2][:1]:
            # A jog of one square reads as a mistake.
            jog = a.y + port.y - b.y - entry.y if side % 2 else a.x + port.x - b.x - entry.x
            if abs(jog) > 1 + sum(port.span):
                yield port, entry


def passage_between(
    site: Site,
    a: Placed,
    port_a: Port,
    b: Placed,
    port_b: Port,
    gate: Gate = OPEN,
    bend_at: int | None = None,
) -> Passage | None:
    """The plainest course between two ports, if there is one.

    Between ports that face each other it bends at the column or row `bend_at`, or else halfway.
    """
    (dx, dy), (ex, ey) = SIDES[port_a.side], SIDES[port_b.side]
    x0, y0 = a.x + port_a.x + dx, a.y + port_a.y + dy
    x1, y1 = b.x + port_b.x + ex, b.y + port_b.y + ey
    onward = (x1 - x0) * dx + (y1 - y0) * dy
    corners: list[XY]
    if port_a.side ^ 2 != port_b.side:
        if (
            port_a.side == port_b.side
            or onward < lead_of(site, port_a)
            or (x0 - x1) * ex + (y0 - y1) * ey < lead_of(site, port_b)
        ):
            return None
        corners = [(x0, y0), (x1, y0) if dx else (x0, y1), (x1, y1)]
    elif onward >= (port_a.span != port_b.span) and (y0 == y1 if dx else x0 == x1):
        corners = [(x0, y0), (x1, y1)]
    elif onward < 2 * max(lead_of(site, port_a), lead_of(site, port_b)):
        return None
    elif dx:
        middle = (x0 + x1) // 2 if bend_at is None else bend_at
        corners = [(x0, y0), (middle, y0), (middle, y1), (x1, y1)]
    else:
        middle = (y0 + y1) // 2 if bend_at is None else bend_at
        corners = [(x0, y0), (x0, middle), (x1, middle), (x1, y1)]
    return Passage(a, port_a, b, port_b, corners, abs(x1 - x0) + abs(y1 - y0) + 1, site.span, gate)


def lead_of(site: Site, port: Port) -> int:
    """How many squares a corridor must run straight out of a port before it may bend."""
    span = site.span
    return 1 + span[1] + (port.span[0] > span[0] or port.span[1] > span[1])


def can_dig(site: Site, passage: Passage) -> bool:
    """Whether the passage crosses only rock, and has space for its steps and for its gate."""
    # Most are stopped by what is in their way, so that is asked first.
    if not (_is_clear_for_one if passage.is_narrow else _is_clear_for_more)(site, passage):
        return False
    if (climb := passage.climb) and abs(climb) > passage.most_climb:
        return False
    if (passage.port_a.in_wall or passage.port_b.in_wall) and _crowds_a_door(passage):
        return False
    return passage.gate is OPEN or passage.gate == OPEN or passage.doorway(True) is not None


def _is_clear_for_more(site: Site, passage: Passage) -> bool:
    """Whether a wide corridor, and a wall on either hand, would cross only rock."""
    first, last, *stretches = passage.boxes()
    for (left, top, right, bottom), port in ((first, passage.port_a), (last, passage.port_b)):
        dx, dy = (0, 1) if port.side % 2 else (1, 0)
        if not site.is_clear(left - dx, top - dy, right + dx, bottom + dy):
            return False
    return all(site.is_clear(*box.grown(1)) for box in stretches)


def _crowds_a_door(passage: Passage) -> bool:
    """Whether a door in a room's own wall might come to stand against another."""
    if passage.length == 1:
        return passage.port_a.has_door or passage.port_b.has_door
    return passage.length == 2 or (passage.gate != OPEN and not passage.is_narrow)


def _is_clear_for_one(site: Site, passage: Passage) -> bool:
    """Whether a corridor one square wide, and a wall on either hand, would cross only rock."""
    corners = passage.corners
    if len(corners) == 2:
        (x0, y0), (x1, y1) = corners
        if passage.port_a.side % 2:
            x0, x1 = (x0, x1) if x0 < x1 else (x1, x0)
            return site.is_clear(x0, y0 - 1, x1, y0 + 1)
        y0, y1 = (y0, y1) if y0 < y1 else (y1, y0)
        return site.is_clear(x0 - 1, y0, x0 + 1, y1)
    # From the second square to the last but one, a margin all round covers the end squares too.
    (dx, dy), (ex, ey) = SIDES[passage.port_a.side], SIDES[passage.port_b.side]
    x0, y0 = corners[0][0] + dx, corners[0][1] + dy
    for x1, y1 in (*corners[1:-1], (corners[-1][0] + ex, corners[-1][1] + ey)):
        left, top, right, bottom = (x1, y1, x0, y0) if x0 > x1 or y0 > y1 else (x0, y0, x1, y1)
        if not site.is_clear(left - 1, top - 1, right + 1, bottom + 1):
            return False
        x0, y0 = x1, y1
    return True
