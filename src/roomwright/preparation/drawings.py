"""The drawings that a request names: the rooms meant by "my arena", and the sheet to pin."""

import re
from dataclasses import replace

from roomwright.errors import BadInput, CannotGrow
from roomwright.generate.plan import Plan
from roomwright.generate.request import Request
from roomwright.generate.wishes import RoomWish, Wishes
from roomwright.grid import XY
from roomwright.rooms.drawn import DrawnRoom
from roomwright.rooms.pinned import Pinned, pin
from roomwright.rooms.shelf import Shelf
from roomwright.sheet import Room, Sheet, Thing
from roomwright.themes.nouns import plural
from roomwright.themes.theme import Theme

_MOST_NAMES_SHOWN = 8


def drawing_to_pin(
    sheet: Sheet | None, keep: tuple[str, ...], theme: Theme
) -> tuple[Sheet, list[Room]] | None:
    if sheet is None or not (keep or any(row.strip() for row in sheet.squares)):
        return None
    from roomwright.rooms.pinning import rooms_to_pin

    return rooms_to_pin(sheet, keep, theme)


def _plain(name: str | None) -> str:
    """A name without its case and its punctuation: "Old_Den" and "old-den" are one."""
    return re.sub(r"[\W_]+", "", name or "").casefold()


def looked_up(
    wishes: Wishes,
    plan: Plan | None,
    prefabs: tuple[DrawnRoom, ...],
    shelf: Shelf | None,
    pinned: list[Room],
) -> tuple[Wishes, Plan | None]:
    """The wishes and the plan, with the drawn rooms that each "my ..." means."""
    stored = list(shelf.rooms.values()) if shelf else []
    claimed: set[int | str] = set()

    def look_up(wish: RoomWish) -> RoomWish:
        if not wish.mine:
            return wish
        said = _plain(wish.mine)

        def is_called(*names: str | None) -> bool:
            return any(
                said in (_plain(name), _plain(plural(name.lower()))) for name in names if name
            )

        for room in pinned:
            if room.id not in claimed and is_called(room.kind, room.template):
                claimed.add(room.id)
                return replace(wish, pinned_room=room.id)
        # A name is surer than a kind, and the user's own rooms come before the starters.
        own = [room for room in stored if not room.starter]
        for names in (
            [room.name for room in prefabs if is_called(room.name)],
            [room.id for room in own if is_called(room.id, room.name)],
            [room.name for room in prefabs if is_called(room.kind)],
            [
                room.id
                for room in own
                if is_called(room.kind) or (room.kind and room.kind == wish.kind)
            ],
            [room.id for room in stored if is_called(room.id, room.name, room.kind)],
        ):
            if names:
                return replace(wish, drawings=tuple(names))
        return wish

    if any(wish.mine for wish in wishes.room_wishes):
        wishes = replace(wishes, room_wishes=list(map(look_up, wishes.room_wishes)))
    if plan is None:
        return wishes, None
    rooms = tuple(room._replace(wish=look_up(room.wish)) for room in plan.rooms)
    for _, wish, line, _, _ in rooms:
        if wish.mine and not wish.drawings and wish.pinned_room is None:
            known = [room.name for room in prefabs] + [
                room.name or room.id for room in stored if not room.starter
            ]
            cure = (
                f"Use one of {', '.join(known[:_MOST_NAMES_SHOWN])}, or"
                if known
                else "Give it as a prefab, or"
            )
            raise BadInput(
                f'{plan.where}, line {line}: no prefab or stored room is called "{wish.mine}". '
                f"{cure} add it to the store."
            )
    return replace(wishes, ignored=[*wishes.ignored, *plan.ignored]), replace(plan, rooms=rooms)


def pinned_for(request: Request, sheet: Sheet, rooms: list[Room]) -> Pinned:
    """The drawing ready to lay, with the roles that are asked of its rooms, and their stairs."""
    wishes = [
        *request.wishes.room_wishes,
        *(r.wish for r in (request.plan.rooms if request.plan else ())),
    ]
    roles = {wish.pinned_room: wish.role for wish in wishes if wish.role}
    rooms = [replace(room, role=room.role or roles.get(room.id)) for room in rooms]
    width, height = request.width, request.height

    def pinned(sheet: Sheet) -> Pinned:
        place = _place(request, sheet)
        return pin(sheet, rooms, width, height, place, bool(request.keep), request.corridor_width)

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
