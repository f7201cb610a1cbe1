"""Carrying kept rooms from the other parts of a split floor, which cannot be pinned with it."""

from collections.abc import Iterable
from dataclasses import replace

from roomwright.errors import BadInput
from roomwright.rooms.drawn import DrawnRoom
from roomwright.rooms.making import make_room
from roomwright.sheet import Room, Sheet
from roomwright.sheet.document import char_at
from roomwright.sheet.tiles import ROCK

_NAME = "kept room "
# These things belong to the way through the old floor, and the new floor lays its own.
_TIES = ("entrance", "exit", "lift", "key", "switch")


def as_prefabs(marked: Iterable[tuple[Sheet, list[str | int]]]) -> list[DrawnRoom]:
    """The marked rooms of some sheets, each cut out as it stands."""
    prefabs = []
    for sheet, ids in marked:
        rooms = {str(room.id): room for room in sheet.rooms}
        for id in dict.fromkeys(map(str, ids)):
            if id not in rooms:
                raise BadInput(f"{sheet.name}: there is no room {id!r} to keep. Choose another.")
            prefabs.append(make_room(_cut(sheet, rooms[id]), _NAME + id, rooms[id].kind))
    return prefabs


def is_carried(name: object) -> bool:
    """Whether a prefab's name is that of such a room."""
    return isinstance(name, str) and name.startswith(_NAME)


def mark_kept(parts: list[Sheet]) -> None:
    """List those rooms as kept in the new floor, so that they can be kept again."""
    for sheet in parts:
        carried = [str(room.id) for room in sheet.rooms if is_carried(room.template)]
        if carried and sheet.generator:
            sheet.generator["carried"] = carried


def _cut(sheet: Sheet, room: Room) -> Sheet:
    own = set(room.squares())

    def layer(rows: list[str]) -> list[str]:
        xs, ys = range(room.x + room.width), range(room.y + room.height if rows else 0)
        return ["".join(char_at(rows, x, y) if (x, y) in own else ROCK for x in xs) for y in ys]

    things = [thing for thing in sheet.things if (thing.x, thing.y) in own]
    return Sheet(
        squares=layer(sheet.squares),
        heights=layer(sheet.heights),
        ceilings=layer(sheet.ceilings),
        things=[replace(thing) for thing in things if thing.type not in _TIES],
        notes=[note for note in sheet.notes if (note.x, note.y) in own],
        legend=sheet.legend,
    )
