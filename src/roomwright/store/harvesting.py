"""Cutting the rooms out of a drawn sheet."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from roomwright.errors import BadInput
from roomwright.grid import SIDES
from roomwright.rooms.drawn import DrawnRoom
from roomwright.rooms.finder import FoundRoom, find_rooms
from roomwright.rooms.making import make_room
from roomwright.sheet import Note, Sheet, Thing
from roomwright.sheet.document import char_at
from roomwright.sheet.limits import MOST_DRAWN_ROOM_SIDE
from roomwright.sheet.tiles import DOOR_TYPES, ROCK
from roomwright.themes.theme import Theme

TIES = (*DOOR_TYPES, "key", "entrance", "lift", "exit")
DRAFTERS = ("claude", "generator")

_Part = TypeVar("_Part", Thing, Note)
_XY = tuple[int, int]


def reason_to_pass_over(sheet: Sheet) -> str | None:
    """Why a sheet is not a person's own drawing, or None if it is."""
    if sheet.generator is not None:
        return "It is a floor that the generator drafted, and only your own drawings are harvested."
    if (sheet.description or "").strip():
        return None
    if sheet.draft_note is not None:
        return 'It has a "draftNote", so a program drafted it. Remove that to make the sheet yours.'
    for thing in sheet.things:
        if thing.by in DRAFTERS:
            return (
                f'The {thing.type} at x {thing.x}, y {thing.y} is "by": "{thing.by}", so a program '
                'drafted the sheet. Remove each such "by" to make the sheet yours.'
            )
    return None


def cut_rooms(sheet: Sheet, theme: Theme) -> tuple[list[tuple[FoundRoom, DrawnRoom]], list[str]]:
    """Each room that has a kind, in reading order, and a sentence for each that is skipped."""
    reading = find_rooms(sheet, theme)
    things, notes = _by_square(sheet.things), _by_square(sheet.notes)
    rooms, skipped = [], []
    for found in reading.rooms:
        name = f"The {found.kind or 'room'} at x {found.x}, y {found.y}"
        if found.problem:
            continue
        if found.kind is None:
            skipped.append(
                f"{name} ({found.width} by {found.height}) has no kind. To name it, put a note in "
                f'it that starts with one, such as "{next(iter(theme.kinds), "GUARD ROOM")}."'
            )
        elif max(found.width, found.height) > MOST_DRAWN_ROOM_SIDE:
            skipped.append(
                f"{name} is {found.width} by {found.height}, over the limit of "
                f"{MOST_DRAWN_ROOM_SIDE} a side. Part it with walls or doors."
            )
        else:
            try:
                rooms.append((found, _cut(sheet, found, name, things, notes)))
            except BadInput as error:
                skipped.append(str(error))
    return rooms, skipped + reading.problems


def _cut(
    sheet: Sheet,
    found: FoundRoom,
    name: str,
    things: dict[_XY, list[tuple[int, Thing]]],
    notes: dict[_XY, list[tuple[int, Note]]],
) -> DrawnRoom:
    def layer(rows: list[str]) -> list[str]:
        cut = [[ROCK] * found.width for _ in range(found.height if rows else 0)]
        for x, y in found.squares if rows else ():
            cut[y - found.y][x - found.x] = char_at(rows, x, y)
        return list(map("".join, cut))

    inside = _on(found, things)
    piece = Sheet(
        squares=layer(sheet.squares),
        heights=layer(sheet.heights),
        ceilings=layer(sheet.ceilings),
        things=[thing for thing in inside if not _is_tied(thing)],
        # The kind note goes first, as the room's own note.
        notes=sorted(_on(found, notes), key=lambda note: _is_other(note, found)),
        legend=sheet.legend,
    )
    if isinstance(skin := sheet.extra.get("skin"), dict):
        x, y = skin.get("origin") or (0, 0)
        piece.extra["skin"] = {**skin, "origin": [x + found.x, y + found.y]}
    room = make_room(piece, name, found.kind)
    notices = (*_left_out(inside), *_on_outer_wall(sheet, found, things), *room.notices)
    return replace(room, notices=notices)


def _is_other(note: Note, found: FoundRoom) -> bool:
    return note.moved(note.x + found.x, note.y + found.y) != found.note


def _is_tied(thing: Thing) -> bool:
    return thing.type in TIES or thing.lock is not None or thing.opens is not None


def _left_out(inside: list[Thing]) -> Iterator[str]:
    if tied := Counter(thing.type for thing in inside if _is_tied(thing)):
        listed = (name if count == 1 else f"{name} ({count})" for name, count in tied.items())
        yield f"Left out, as ties to the rest of the sheet: {', '.join(listed)}."
    if any(thing.type in DOOR_TYPES for thing in inside):
        yield (
            "What a door within the room shut now stands open. To keep such a door, draw the room "
            "by itself and add it."
        )


def _on_outer_wall(
    sheet: Sheet, found: FoundRoom, things: dict[_XY, list[tuple[int, Thing]]]
) -> Iterator[str]:
    rim = {(x + dx, y + dy) for x, y in found.squares for dx, dy in SIDES} - found.squares
    hung = {
        thing.name or thing.type
        for square in things.keys() & rim
        for _, thing in things[square]
        if not _is_tied(thing) and sheet.tile_at(*square) not in sheet.open_tiles
    }
    if hung:
        yield f"Left out with the outer wall: {', '.join(sorted(hung))}. Move it inside."


def _by_square(parts: list[_Part]) -> dict[_XY, list[tuple[int, _Part]]]:
    index: dict[_XY, list[tuple[int, _Part]]] = {}
    for order, part in enumerate(parts):
        index.setdefault((part.x, part.y), []).append((order, part))
    return index


def _on(found: FoundRoom, index: dict[_XY, list[tuple[int, _Part]]]) -> list[_Part]:
    """Copies of what lies in a room, in the sheet's order, placed from the corner of its box."""
    parts = sorted(entry for square in found.squares for entry in index.get(square, ()))
    return [part.moved(part.x - found.x, part.y - found.y) for _, part in parts]
