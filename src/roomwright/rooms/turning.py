"""The eight orientations of a drawn room."""

from dataclasses import replace

from roomwright.rooms.drawn import DrawnRoom, WayIn
from roomwright.sheet import Square, Thing
from roomwright.sheet.tiles import FACINGS


def turned(room: DrawnRoom, flip: bool, turn: int) -> DrawnRoom:
    """The room mirrored left to right if `flip`, and then given quarter turns clockwise."""
    if not flip and not turn:
        return room

    def layer(rows: tuple[str, ...]) -> tuple[str, ...]:
        if flip:
            rows = tuple(row[::-1] for row in rows)
        for _ in range(turn):
            rows = tuple("".join(column) for column in zip(*reversed(rows), strict=True))
        return rows

    def place(x: int, y: int) -> Square:
        width, height = room.width, room.height
        if flip:
            x = width - 1 - x
        for _ in range(turn):
            x, y, width, height = height - 1 - y, x, height, width
        return Square(x, y)

    def side(drawn: int) -> int:
        return ((-drawn if flip else drawn) + turn) % 4

    def thing(drawn: Thing) -> Thing:
        copy = drawn.moved(*place(drawn.x, drawn.y))
        if drawn.facing:
            copy.facing = FACINGS[side(FACINGS.index(drawn.facing))]
        return copy

    return replace(
        room,
        squares=layer(room.squares),
        heights=layer(room.heights),
        ceilings=layer(room.ceilings),
        things=tuple(map(thing, room.things)),
        notes=tuple(note.moved(*place(note.x, note.y)) for note in room.notes),
        doorways=tuple(place(*square) for square in room.doorways),
        stairs=tuple(map(thing, room.stairs)),
        former_ways=tuple(WayIn(*place(x, y), side(way)) for x, y, way in room.former_ways),
    )
