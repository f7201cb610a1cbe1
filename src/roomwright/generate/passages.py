"""Finding a corridor between two rooms: straight, with one bend or with two."""

from collections.abc import Iterator

from roomwright.generate.site import Passage, Placed, Site
from roomwright.grid import SIDES, XY
from roomwright.rooms.ports import Port


def find_passage(site: Site, a: Placed, b: Placed, bent: bool = False) -> Passage | None:
    """A passage that touches nothing but its two rooms. Straight ones come first unless `bent`."""
    across = 1 if b.left > a.right + 1 else 3 if a.left > b.right + 1 else None
    down = 2 if b.top > a.bottom + 1 else 0 if a.top > b.bottom + 1 else None
    side = down if across is None else across
    if side is None:
        return None
    searches = (_elbows, _zigzags, _straights) if bent else (_straights, _elbows, _zigzags)
    for search in searches:
        for port_a, port_b in search(a, b, side):
            passage = passage_between(a, port_a, b, port_b)
            if passage and is_open_to(site, passage):
                return passage
    return None


def _straights(a: Placed, b: Placed, side: int) -> Iterator[tuple[Port, Port]]:
    lines = b.plan.footprint.lines[side ^ 2]
    shift = a.y - b.y if side % 2 else a.x - b.x
    for line, port in a.plan.footprint.lines[side].items():
        if line + shift in lines:
            yield port, lines[line + shift]


def _elbows(a: Placed, b: Placed, side: int) -> Iterator[tuple[Port, Port]]:
    """Across and then along, or along and then across, from the middles of the sides."""
    if side % 2:
        turn = 2 if b.top + b.bottom > a.top + a.bottom else 0
    else:
        turn = 1 if b.left + b.right > a.left + a.right else 3
    ours, theirs = a.plan.footprint.sides, b.plan.footprint.sides
    for ports, entries in ((ours[side], theirs[turn ^ 2]), (ours[turn], theirs[side ^ 2])):
        if ports and entries:
            yield ports[0], entries[0]


def _zigzags(a: Placed, b: Placed, side: int) -> Iterator[tuple[Port, Port]]:
    for port in a.plan.footprint.sides[side][:2]:
        for entry in b.plan.footprint.sides[side ^ 2][:1]:
            # A jog of one square reads as a mistake.
            jog = a.y + port.y - b.y - entry.y if side % 2 else a.x + port.x - b.x - entry.x
            if abs(jog) > 1:
                yield port, entry


def passage_between(
    a: Placed, port_a: Port, b: Placed, port_b: Port, bend_at: int | None = None
) -> Passage | None:
    """The plainest course between two ports, if there is one and it is long enough for its steps.

    Between ports that face each other it bends at the column or row `bend_at`, or else halfway.
    """
    (dx, dy), (ex, ey) = SIDES[port_a.side], SIDES[port_b.side]
    x0, y0 = a.x + port_a.x + dx, a.y + port_a.y + dy
    x1, y1 = b.x + port_b.x + ex, b.y + port_b.y + ey
    onward = (x1 - x0) * dx + (y1 - y0) * dy
    corners: list[XY]
    if port_a.side ^ 2 != port_b.side:
        if port_a.side == port_b.side or onward < 1 or (x0 - x1) * ex + (y0 - y1) * ey < 1:
            return None
        corners = [(x0, y0), (x1, y0) if dx else (x0, y1), (x1, y1)]
    elif onward >= 0 and (y0 == y1 if dx else x0 == x1):
        corners = [(x0, y0), (x1, y1)]
    elif onward < 2:
        return None
    elif dx:
        middle = (x0 + x1) // 2 if bend_at is None else bend_at
        corners = [(x0, y0), (middle, y0), (middle, y1), (x1, y1)]
    else:
        middle = (y0 + y1) // 2 if bend_at is None else bend_at
        corners = [(x0, y0), (x0, middle), (x1, middle), (x1, y1)]
    passage = Passage(a, port_a, b, port_b, corners, abs(x1 - x0) + abs(y1 - y0) + 1)
    return passage if abs(passage.climb) <= passage.length + 1 else None


def is_open_to(site: Site, passage: Passage) -> bool:
    """Whether the passage, and a wall on either hand, would cross only rock."""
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
