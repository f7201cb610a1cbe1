"""What to pin: the rooms of a drawing, or the rooms of a floor that are to be kept."""

from collections.abc import Sequence
from dataclasses import replace

from roomwright.errors import BadInput
from roomwright.grid import XY
from roomwright.rooms.finder import find_rooms
from roomwright.sheet import Room, Sheet
from roomwright.sheet.document import char_at
from roomwright.themes.theme import Theme

_ROLES = ("entrance", "exit", "key", "lift")


def rooms_to_pin(sheet: Sheet, keep: Sequence[str], theme: Theme) -> tuple[Sheet, list[Room]]:
    """The drawing to pin, and its rooms. A grown floor with nothing to `keep` is pinned whole."""
    if keep:
        return _kept_rooms(sheet, keep)
    if sheet.generator is None:
        return sheet, _drawn_rooms(sheet, theme)
    things = [replace(t, by="kept") if t.by == "generator" else t for t in sheet.things]
    return replace(sheet, things=things), [replace(room, source="pinned") for room in sheet.rooms]


def _drawn_rooms(sheet: Sheet, theme: Theme) -> list[Room]:
    """The rooms that the finder sees, as rooms of a floor."""
    roles: dict[XY, str] = {(t.x, t.y): t.type for t in sheet.things if t.type in _ROLES}
    rooms = []
    for number, found in enumerate(find_rooms(sheet, theme).rooms):
        room = Room(
            number, found.x, found.y, found.width, found.height, found.kind, source="pinned"
        )
        held = {role for square, role in roles.items() if square in found.squares}
        room.role = next((role for role in _ROLES if role in held), None)
        if len(found.squares) < room.width * room.height:
            xs = range(room.x, room.x + room.width)
            room.mask = [
                "".join("." if (x, y) in found.squares else " " for x in xs)
                for y in range(room.y, room.y + room.height)
            ]
        rooms.append(room)
    return rooms


def _kept_rooms(floor: Sheet, ids: Sequence[str]) -> tuple[Sheet, list[Room]]:
    """A drawing of just these rooms of a floor, and the rooms, which keep their ids."""
    where = floor.path or "the sheet"
    if not floor.rooms:
        raise BadInput(f"{where}: --keep needs a grown floor, and this sheet lists no rooms.")
    by_id = {str(room.id): room for room in floor.rooms}
    for unknown in (label for label in ids if label not in by_id):
        raise BadInput(
            f"{where}: there is no room {unknown!r} to keep. Its rooms run from "
            f"{floor.rooms[0].id} to {floor.rooms[-1].id}; a picture of it shows their numbers."
        )
    rooms = [room for label, room in by_id.items() if label in ids]
    squares: set[XY] = {square for room in rooms for square in room.squares()}

    def layer(rows: list[str]) -> list[str]:
        cut = [[" "] * floor.width for _ in floor.squares] if rows else []
        for x, y in squares if rows else ():
            cut[y][x] = char_at(rows, x, y)
        return ["".join(row) for row in cut]

    things = [replace(thing, by="kept") for thing in floor.things if (thing.x, thing.y) in squares]
    shortcuts = {thing.lock for thing in floor.things if thing.shortcut}
    things = [thing for thing in things if not thing.opens or thing.opens not in shortcuts]
    for thing in things:
        if thing.type == "lift" and sum(other.link == thing.link for other in things) < 2:
            thing.type, thing.name, thing.link = "prop", thing.name or "lift", None
    drawing = Sheet(
        layer(floor.squares),
        layer(floor.heights),
        layer(floor.ceilings),
        things=things,
        notes=[note for note in floor.notes if (note.x, note.y) in squares],
        legend=floor.legend,
        name=floor.name,
        extra={name: floor.extra[name] for name in ("skins",) if name in floor.extra},
        path=floor.path,
    )
    return drawing, [
        replace(room, source="pinned", role=None if room.role == "lift" else room.role)
        for room in rooms
    ]
