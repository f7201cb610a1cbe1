"""Making the site, and putting on it whatever has a set place: a pinned drawing, or stairs."""

from itertools import product
from math import isqrt

from roomwright.generate.choose.choice import Choice, places_over
from roomwright.generate.choose.shapes import Outline
from roomwright.generate.layout.passages import across
from roomwright.generate.layout.site import NoRoom, Placed, Site
from roomwright.generate.request import Request
from roomwright.grid import XY, Box, beside
from roomwright.sheet.tiles import HIGHEST

_MOST_CROWDING = 0.8


def make_site(request: Request, rooms: list[Choice], is_skeletal: bool, attempt: int) -> Site:
    """A side that is not fixed is given far more than the rooms can use, and more with each
    attempt."""
    blocks = [room.template for room in rooms]
    laid = [block for block in blocks if not block.pin]
    _check_area(request, rooms)
    apart = 2 + request.corridor_width
    area = longest = 0
    for block in laid:
        area += (block.width + apart) * (block.height + apart)
        if block.width > longest or block.height > longest:
            longest = max(block.width, block.height)
    drawing = request.pinned.whole.block if request.pinned and len(laid) < len(blocks) else None
    squares = [room.node.square for room in rooms if room.node.square]
    stays = bool(squares or (drawing and request.pinned and request.pinned.stays))
    fixed = request.width or request.height
    side = (4 * area // fixed if fixed else (2 + is_skeletal) * isqrt(area)) + 2 * longest + 50
    if stays and not fixed and not is_skeletal:
        # Floors that lie one above another stay within the same bounds, and so do not wander off.
        side = 2 * isqrt(area) + longest + 10
    side = side * (1 + attempt) + (max(drawing.right, drawing.bottom) + 9 if drawing else 0)
    if drawing and request.pinned and request.pinned.corner:
        side += max(0, *request.pinned.corner)
    beyond = longest + 12 if is_skeletal or attempt or drawing else 2
    width = request.width or max([side, *(x + beyond for x, _ in squares)])
    height = request.height or max([side, *(y + beyond for _, y in squares)])
    # One level for all ports, high enough that no room's lowest square falls below 0.
    level = max([block.door_level for block in blocks])
    level = min([level, HIGHEST, *[HIGHEST - b.top_level + b.door_level for b in laid]])
    site = Site(
        width, height, (bool(request.width), bool(request.height)), level, request.corridor_width
    )
    site.keeps_origin, site.attempt = stays, attempt
    return site


def _check_area(request: Request, rooms: list[Choice]) -> None:
    """Spare the layout a search that cannot succeed."""
    if request.width and request.height:
        blocks = [room.template for room in rooms if not room.template.pin]
        needed = sum((block.width + 1) * (block.height + 1) for block in blocks)
        space = (request.width - 1) * (request.height - 1)
        if needed > space * (1 if len(rooms) < 50 else _MOST_CROWDING):
            raise NoRoom(max(rooms, key=lambda room: room.template.width * room.template.height))


def set_places(site: Site, rooms: list[Choice], request: Request) -> None:
    for room in rooms:
        if room.template.pin:
            _set_drawing(site, room, request)
    if stairs := [(room, room.node.square) for room in rooms if room.node.square]:
        _set_stairs(site, stairs)


def _set_drawing(site: Site, choice: Choice, request: Request) -> None:
    assert request.pinned is not None and choice.template.pin is not None
    block, corner = request.pinned.whole.block, request.pinned.corner
    x, y = (
        (site.width - block.left - block.right) // 2,
        (site.height - block.top - block.bottom) // 2,
    )
    if corner:
        x = corner[0] if site.fixed[0] or site.keeps_origin else x
        y = corner[1] if site.fixed[1] or site.keeps_origin else y
    part = site.sketch(choice, x, y)
    part.level = 0
    site.rooms.append(part)
    for dx, dy in choice.template.pin.taken:
        if 0 <= x + dx < site.width and 0 <= y + dy < site.height:
            site.rows[y + dy] |= 1 << x + dx


def _set_stairs(site: Site, stairs: list[tuple[Choice, XY]]) -> None:
    """Lay the entrance's and the exit's rooms over their squares, as large as they can both be."""
    inside = Box(1, 1, site.width - 2, site.height - 2)
    for longest in (1_000, 5, 3, 2, 1):
        options = []
        for choice, square in stairs:
            if choice.outline:
                # The stairs may be anywhere in it, so it has no pit and no corner cut off.
                outline = Outline(feature=choice.node.wish.hollow)
                size = min(choice.template.width, longest), min(choice.template.height, longest)
                choice = choice.resized(*size, site.corridor_width, outline)
            places = places_over(choice.template, choice.node.role or "", square, inside)
            sketches = (site.sketch(choice, x, y) for x, y in places)
            options.append([room for room in sketches if site.is_clear(*room.block.grown(1))][:12])
        for rooms in product(*options):
            first, last = rooms[0].block, rooms[-1].block
            is_apart = (
                max(
                    first.left - last.right,
                    last.left - first.right,
                    first.top - last.bottom,
                    last.top - first.bottom,
                )
                > 1
            )
            if len(rooms) == 1 or is_apart:
                for room in rooms:
                    site.add(room)
                return
    raise NoRoom(stairs[0][0])


def meet_loose_ends(site: Site, rooms: list[Choice]) -> list[Choice]:
    """Lay a room beyond each door and half corridor of the drawing.

    Returns the rooms still to lay.
    """
    spare = [r for r in rooms if r.outline and not r.node.role and r.node.number not in site.gates]
    spare.sort(key=lambda room: room.node.zone)
    if rooms and rooms[0].node.role == "entrance":
        spare.insert(0, rooms[0])
    laid = set()
    for part in [room for room in site.rooms if room.choice.template.pin]:
        pin = part.choice.template.pin
        assert pin is not None
        used = [passage.port_at(part) for passage in part.passages]
        for port in [port for port in pin.loose_ends if port not in used]:
            is_locked = port in pin.locked_ends
            for choice in [room for room in spare if not (is_locked and room.node.role)][:4]:
                entries = choice.template.sides[port.side ^ 2]
                tries = (
                    across(site, part, port, choice, e, gap)
                    for gap in ((1, 2, 4, 7) if site.is_door_to_door else (2, 1, 4, 7))
                    for e in entries
                )
                if passage := next(filter(None, tries), None):
                    site.hang(passage).zone = -1 if is_locked else part.zone
                    spare.remove(choice)
                    laid.add(choice)
                    break
    return [room for room in rooms if room not in laid]


def used_cuts(part: Placed) -> dict[XY, int]:
    """What is dug through and round a pinned drawing, less the cuts that no corridor came
    to use."""
    template = part.choice.template
    assert template.pin is not None
    ports = [passage.port_at(part) for passage in part.passages]
    used = {(port.x, port.y) for port in ports}
    spurs = {square for port in ports for square in port.spur}
    dug, ground = dict(template.dug), template.pin.ground

    def is_open(square: XY) -> bool:
        return (
            square in dug or square in spurs or (square in ground.open and square not in ground.dug)
        )

    todo = list(dug)
    for square in todo:
        if square in dug and square not in used and sum(map(is_open, beside(square))) < 2:
            del dug[square]
            todo += beside(square)
    return dug
