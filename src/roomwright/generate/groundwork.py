"""Making the site, and putting on it whatever has a place before the layout begins."""

from dataclasses import replace
from math import isqrt

from roomwright.generate.dice import Dice
from roomwright.generate.layouts.growth import Growth
from roomwright.generate.plan import RoomPlan
from roomwright.generate.request import Request
from roomwright.generate.site import NoRoom, Placed, Site
from roomwright.grid import XY, Box, ahead, beside
from roomwright.rooms.anchor import Anchor
from roomwright.sheet.tiles import HIGHEST

_LEAST_RUN_FOR_A_ROOM = 11


def make_site(request: Request, rooms: list[RoomPlan], anchor: Anchor | None, slack: int) -> Site:
    """A side that is not fixed is given far more than the rooms can use; `slack` multiplies it."""
    blocks = [room.footprint for room in rooms] + ([anchor.footprint] if anchor else [])
    area = sum((block.width + 3) * (block.height + 3) for block in blocks)
    longest = max(max(block.width, block.height) for block in blocks)
    fixed = request.width or request.height
    side = (4 * area // fixed if fixed else 2 * isqrt(area)) + 2 * longest + 50
    datum = max(block.sill for block in blocks)
    # One level for all ports, high enough that no room's lowest square falls below 0.
    datum = min(datum, *(HIGHEST - b.top + b.sill for b in blocks[: len(rooms)]), HIGHEST)
    width, height = request.width or side * slack, request.height or side * slack
    return Site(width, height, datum, (bool(request.width), bool(request.height)))


def set_entrance(site: Site, rooms: list[RoomPlan], square: XY) -> tuple[list[RoomPlan], XY]:
    """Lay the first room over the square that lies under the exit of the floor above."""
    plan = rooms[0]
    plan.outline = ("rectangle", 0, "")
    plan.resize(plan.footprint.width, plan.footprint.height)
    width, height = plan.footprint.width, plan.footprint.height
    if width + 2 > site.width or height + 2 > site.height:
        raise NoRoom(plan)
    x = square[0] if site.fixed[0] else site.width // 2
    y = square[1] if site.fixed[1] else site.height // 2
    left = min(max(x - width // 2, 1), site.width - 1 - width)
    top = min(max(y - height // 2, 1), site.height - 1 - height)
    site.add(site.sketch(plan, left, top))
    return rooms[1:], (x, y)


def set_anchor(site: Site, anchor: Anchor, rooms: list[RoomPlan], dice: Dice) -> list[RoomPlan]:
    """Put the drawing on the site, with rooms at its loose ends and along its long corridors.

    Returns the rooms that are still to lay.
    """
    plan = RoomPlan(source="pinned")
    plan.footprint = anchor.footprint
    block = anchor.footprint.block
    x, y = (
        (site.width - block.left - block.right) // 2,
        (site.height - block.top - block.bottom) // 2,
    )
    if anchor.corner:
        x, y = anchor.corner[0] if site.fixed[0] else x, anchor.corner[1] if site.fixed[1] else y
    hub = site.hub = site.sketch(plan, x, y)
    hub.level = 0
    site.rooms.append(hub)
    for dx, dy in anchor.taken:
        if 0 <= x + dx < site.width and 0 <= y + dy < site.height:
            site.rows[y + dy] |= 1 << x + dx
    spare = [room for room in rooms if not room.role and not room.drawn and not room.lock]
    if (
        rooms
        and rooms[0].role == "entrance"
        and not anchor.locked_ends.issuperset(anchor.loose_ends)
    ):
        spare.insert(0, rooms[0])
    _meet_loose_ends(site, hub, anchor, spare, dice)
    _thread_corridors(
        site, hub, anchor, [room for room in spare if room.is_pliable and not room.role]
    )
    laid = {room.plan for room in site.rooms}
    return [room for room in rooms if room not in laid]


def fill_in_stubs(hub: Placed, anchor: Anchor) -> None:
    """Undo the cuts through the drawing that no corridor came to use."""
    ports = [passage.port_at(hub) for passage in hub.passages]
    used = {(port.x, port.y) for port in ports}
    lanes = {square for port in ports for square in port.lane}
    dug, ground = dict(anchor.footprint.dug), anchor.ground

    def is_open(square: XY) -> bool:
        return (
            square in dug or square in lanes or (square in ground.open and square not in ground.dug)
        )

    todo = list(dug)
    for square in todo:
        if square in dug and square not in used and sum(map(is_open, beside(square))) < 2:
            del dug[square]
            todo += beside(square)
    hub.plan.footprint = replace(anchor.footprint, dug=dug)


def _meet_loose_ends(
    site: Site, hub: Placed, anchor: Anchor, spare: list[RoomPlan], dice: Dice
) -> None:
    growth = Growth(site, [], dice)
    for port in anchor.loose_ends:
        is_locked = port in anchor.locked_ends
        for plan in [room for room in spare if not (is_locked and room.role)][:4]:
            entries = plan.footprint.sides[port.side ^ 2]
            tries = (
                growth.across(plan, hub, port, e, gap) for gap in (2, 1, 4, 7) for e in entries
            )
            if passage := next(filter(None, tries), None):
                site.add(passage.b)
                site.hang(passage)
                passage.b.zone = -1 if is_locked else 0
                spare.remove(plan)
                break


def _thread_corridors(site: Site, hub: Placed, anchor: Anchor, spare: list[RoomPlan]) -> None:
    """A long corridor between two drawn rooms is dull, so it passes through generated ones."""
    for run, level in _straight_runs(anchor):
        run = Box(run.left + hub.x, run.top + hub.y, run.right + hub.x, run.bottom + hub.y)
        length = max(run.width, run.height)
        count = (length + 3) // (_LEAST_RUN_FOR_A_ROOM + 3)
        for index in range(count):
            if spare and _thread(
                site, run, length * (2 * index + 1) // (2 * count), spare[-1], level
            ):
                spare.pop()


def _straight_runs(anchor: Anchor) -> list[tuple[Box, int]]:
    """The long, level stretches of the corridors that join the drawing, with their levels."""
    dug = anchor.footprint.dug
    runs = []
    for first, level in dug.items():
        for side in (1, 2):
            if dug.get(ahead(first, side, -1)) != level:
                last = first
                while dug.get(ahead(last, side)) == level:
                    last = ahead(last, side)
                runs.append((Box(*first, *last), level))
    return runs


def _thread(site: Site, run: Box, middle: int, plan: RoomPlan, level: int) -> bool:
    width, height = min(plan.footprint.width, 7), min(plan.footprint.height, 7)
    across = run.width > 1
    x, y = (run.left + middle, run.top) if across else (run.left, run.top + middle)
    box = Box(x - width // 2, y - height // 2, x + (width - 1) // 2, y + (height - 1) // 2)
    left, top, right, bottom = box.grown(1)
    if across:
        halves = Box(left, top, right, y - 1), Box(left, y + 1, right, bottom)
    else:
        halves = Box(left, top, x - 1, bottom), Box(x + 1, top, right, bottom)
    if plan.wish.shape or plan.wish.flooded or not all(site.is_clear(*half) for half in halves):
        return False
    plan.outline = ("rectangle", 0, "")
    plan.resize(width, height)
    room = site.add(site.sketch(plan, box.left, box.top))
    room.level, room.zone, room.is_threaded = level, 0, True
    return True
