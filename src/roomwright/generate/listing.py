"""Listing a floor's rooms and the links between them."""

from collections.abc import Iterator
from dataclasses import replace

from roomwright.generate.fittings import Part
from roomwright.generate.site import Placed
from roomwright.grid import XY, beside
from roomwright.rooms.anchor import Anchor
from roomwright.rooms.ports import Port
from roomwright.sheet import Link, Room
from roomwright.sheet.parts import LockName
from roomwright.sheet.tiles import FLOOR, ROCK

RoomId = int | str


def list_rooms(part: Part, anchor: Anchor | None, ids: Iterator[int]) -> None:
    floor, hub = part.floor, part.site.hub
    pinned = anchor.rooms if anchor else []
    if anchor and hub:
        x, y = part.corner_of(hub)
        floor.rooms += [replace(room, x=room.x + x, y=room.y + y) for room in pinned]
    listed = {room: _room(part, room, next(ids)) for room in part.site.rooms if room is not hub}
    floor.rooms += listed.values()

    owners = _link_the_drawing(part, anchor, listed) if anchor else {}

    def id_at(room: Placed, port: Port) -> RoomId | None:
        if room is not hub:
            return listed[room].id
        squares = beside(port.lane[0]) if port.lane else [(port.x, port.y)]
        return next((owners[square] for square in squares if square in owners), None)

    junction = None
    for passage in part.site.passages:
        a, b = id_at(passage.a, passage.port_a), id_at(passage.b, passage.port_b)
        if a is None:
            # A drawing of corridors alone joins the rooms round it to each other.
            a, junction = junction, b if junction is None else junction
        if a is not None and b is not None:
            lock = passage.b.plan.lock if passage is passage.b.way_in else None
            floor.links.append(Link(a, b, lock))


def _link_the_drawing(part: Part, anchor: Anchor, listed: dict[Placed, Room]) -> dict[XY, RoomId]:
    """Spread out from every room at once; where two spreads meet, a passage joins their rooms.

    Returns the nearest room to each square of the drawing and of the corridors that join it up.
    """
    assert part.site.hub is not None
    ground, (dx, dy) = anchor.ground, part.corner_of(part.site.hub)
    rooms = part.floor.rooms[: len(anchor.rooms)] + [listed[r] for r in listed if r.is_threaded]
    owners = {(x - dx, y - dy): room.id for room in rooms for x, y in room.squares()}
    todo = [square for square in owners if square in ground.free]
    locks: dict[XY, LockName] = {}
    links: dict[frozenset[RoomId], Link] = {}
    for square in todo:
        if square in ground.locks:
            locks[square] = min(ground.locks[square], key=str)
        for step in ground.steps(square):
            if step not in owners:
                owners[step] = owners[square]
                todo.append(step)
                if square in locks:
                    locks[step] = locks[square]
            elif owners[step] != owners[square]:
                ends = owners[square], owners[step]
                link = links.setdefault(frozenset(ends), Link(*ends))
                link.lock = link.lock or locks.get(square)
    part.floor.links += links.values()
    return owners


def _room(part: Part, placed: Placed, id: int) -> Room:
    plan = placed.plan
    x, y = part.corner_of(placed)
    room = Room(
        id, x, y, plan.footprint.width, plan.footprint.height, plan.kind, plan.role, plan.plain
    )
    if plan.shape and plan.shape.mask:
        room.mask = list(plan.shape.mask)
    elif drawn := plan.drawn:
        room.width, room.height, room.source = drawn.width, drawn.height, plan.source
        room.template, room.flip, room.turn = drawn.name, plan.flip, plan.turn
        if any(ROCK in row for row in drawn.squares):
            room.mask = [
                "".join(ROCK if c == ROCK else FLOOR for c in row) for row in drawn.squares
            ]
        if drawn.skin:
            part.floor.extra.setdefault("skins", {})[drawn.name] = drawn.skin
    return room
