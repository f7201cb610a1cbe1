"""Readying the sheet that a floor is to grow round."""

from dataclasses import replace
from functools import partial

from roomwright.errors import CannotGrow
from roomwright.generate.request import Request
from roomwright.grid import XY
from roomwright.rooms.pinned import Pinned, pin
from roomwright.sheet import Room, Sheet, Thing


def pinned_for(request: Request, sheet: Sheet, rooms: list[Room]) -> Pinned:
    """The drawing ready to lay, with the roles that are asked of its rooms, and their stairs."""
    resized = partial(_for_size, request, sheet, rooms)
    wishes = [
        *request.wishes.room_wishes,
        *(r.wish for r in (request.plan.rooms if request.plan else ())),
    ]
    roles = {wish.pinned_room: wish.role for wish in wishes if wish.role}
    rooms = [replace(room, role=room.role or roles.get(room.id)) for room in rooms]
    width, height = request.width, request.height

    def pinned(sheet: Sheet) -> Pinned:
        place, how = _place(request, sheet), (bool(request.keep), request.corridor_width)
        try:
            return pin(sheet, rooms, resized, width, height, place, *how)
        except CannotGrow:
            if place is None:
                raise
        # If this fails too, the stairs are not to blame.
        pin(sheet, rooms, resized, width, height, None, *how)
        raise CannotGrow(
            "The squares set for the stairs hold the drawing against the edge of the floor, where "
            "no way can be dug round it. Leave --entrance and --exit out, or move the drawing in."
        )

    try:
        first = pinned(sheet)
    except CannotGrow:
        if not request.implied & {"width", "height"}:
            raise
        # Only the words set that size, and so it gives way.
        width = height = None
        first = pinned(sheet)
    added = [
        Thing(type, *square, by="generator")
        for type, wanted in (("entrance", request.entrance), ("exit", request.exit))
        if not any(thing.type == type for thing in sheet.things)
        if (square := _stairs_in(first, type, wanted))
    ]
    for thing in added:
        for room in rooms:
            room.role = thing.type if (thing.x, thing.y) in set(room.squares()) else room.role
    return pinned(replace(sheet, things=sheet.things + added)) if added else first


def _for_size(
    request: Request,
    sheet: Sheet,
    rooms: list[Room],
    width: int | None,
    height: int | None,
    corridor_width: int,
) -> Pinned:
    """From the start, since the size decides where the drawing lies and which stairs are in it."""
    request = replace(request, width=width, height=height, corridor_width=corridor_width)
    return pinned_for(request, sheet, rooms)


def _place(request: Request, sheet: Sheet) -> XY | None:
    """Where the sheet must lie, for the stairs to have the squares that were set."""
    for wanted, drawn in ((request.entrance, [sheet.entrance]), (request.exit, sheet.exits)):
        if wanted and drawn and drawn[0]:
            return wanted[0] - drawn[0].x, wanted[1] - drawn[0].y
    is_free = not (request.width and request.height) or request.keep
    return (0, 0) if (request.entrance or request.exit) and is_free else None


def _stairs_in(pinned: Pinned, type: str, wanted: XY | None) -> XY | None:
    """The square of the drawing that is to have the entrance or the exit, if any is."""
    template, (dx, dy) = pinned.whole, pinned.corner or (0, 0)
    assert template.pin is not None
    if wanted:
        square = wanted[0] - dx, wanted[1] - dy
        return square if square in template.spots else None
    for room in pinned.rooms:
        if room.role == type:
            own = set(room.squares())
            spots = [spot for spot in template.spots if spot in own]
            x, y = room.x + room.width // 2, room.y + room.height // 2
            return min(spots, key=lambda s: abs(s[0] - x) + abs(s[1] - y), default=None)
    return None
