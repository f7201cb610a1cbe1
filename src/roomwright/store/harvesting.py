"""Cutting the rooms out of a drawn sheet."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from roomwright.errors import BadInput
from roomwright.grid import XY, Box, beside
from roomwright.rooms.drawn import DrawnRoom, WayIn
from roomwright.rooms.finder import FoundRoom, find_rooms
from roomwright.rooms.making import STAIRS, make_room, settings_of, working_lifts
from roomwright.rooms.settings import Settings
from roomwright.sheet import Note, Sheet, Thing
from roomwright.sheet.document import char_at
from roomwright.sheet.limits import MOST_DRAWN_ROOM_SIDE
from roomwright.sheet.parts import LockName
from roomwright.sheet.tiles import DOOR_TYPES, ROCK
from roomwright.themes.theme import Theme

TIES = (*DOOR_TYPES, "key", "entrance", "lift", "exit")
DRAFTERS = ("claude", "generator")

_Part = TypeVar("_Part", Thing, Note)
_Index = dict[XY, list[tuple[int, _Part]]]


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
    rooms: list[tuple[FoundRoom, DrawnRoom]] = []
    skipped: list[str] = []
    settings = settings_of(sheet, sheet.path or "the sheet", skipped)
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
                rooms.append((found, _cut(sheet, found, name, settings, things, notes)))
            except BadInput as error:
                skipped.append(str(error))
    return rooms, skipped + reading.problems


def _cut(
    sheet: Sheet,
    found: FoundRoom,
    name: str,
    settings: Settings,
    things: _Index[Thing],
    notes: _Index[Note],
) -> DrawnRoom:
    """One room without its outer wall, or anything that ties it to the rest of the sheet."""
    opens = sheet.open_tiles
    rim = {near for square in found.squares for near in beside(square)} - found.squares
    wall = {square for square in rim if sheet.tile_at(*square) not in opens}
    inside, hung = _on(found.squares, things), _on(wall, things)
    gates = _locks(inside) & {thing.opens for thing in inside + hung}
    lifts = working_lifts(inside)
    # A switch keeps the square of outer wall that it hangs on.
    switches = [thing for thing in hung if thing.opens in gates]
    squares = found.squares.union((switch.x, switch.y) for switch in switches)
    box = Box.round(squares)

    def layer(rows: list[str]) -> list[str]:
        cut = [[ROCK] * box.width for _ in range(box.height if rows else 0)]
        for x, y in squares if rows else ():
            cut[y - box.top][x - box.left] = char_at(rows, x, y)
        return list(map("".join, cut))

    def placed(parts: Iterable[_Part]) -> list[_Part]:
        return [part.moved(part.x - box.left, part.y - box.top) for part in parts]

    tied = [thing for thing in inside if _is_tied(thing, gates, lifts)]
    piece = Sheet(
        squares=layer(sheet.squares),
        heights=layer(sheet.heights),
        ceilings=layer(sheet.ceilings),
        things=placed(t for t in inside + switches if not _is_tied(t, gates, lifts)),
        # The kind note goes first, as the room's own note.
        notes=placed(sorted(_on(found.squares, notes), key=lambda note: note != found.note)),
        legend=sheet.legend,
    )
    if isinstance(skin := sheet.extra.get("skin"), dict):
        x, y = skin.get("origin") or (0, 0)
        piece.extra["skin"] = {**skin, "origin": [x + box.left, y + box.top]}
    room = make_room(piece, name, found.kind)
    stairs = [t for t in tied if t.type in STAIRS and sheet.tile_at(t.x, t.y) in opens]
    ways = _ways_in(sheet, found.squares, rim - wall)
    return replace(
        room,
        notices=(*_left_out(tied, stairs, hung), *room.notices),
        settings=settings,
        stairs=tuple(replace(stair, lock=None, opens=None, link=None) for stair in placed(stairs)),
        former_ways=tuple(WayIn(x - box.left, y - box.top, side) for x, y, side in ways),
    )


def _locks(things: list[Thing]) -> set[LockName]:
    return {thing.lock for thing in things if thing.lock and thing.type not in STAIRS}


def _is_tied(thing: Thing, gates: Container[object] = (), lifts: Container[object] = ()) -> bool:
    """Whether it needs the rest of the sheet. The room's own `gates` and `lifts` do not."""
    names = [name for name in (thing.lock, thing.opens) if name is not None]
    if thing.type in STAIRS or any(name not in gates for name in names):
        return True
    return thing.link not in lifts if thing.type == "lift" else thing.type in TIES and not names


def _ways_in(sheet: Sheet, room: frozenset[XY], outside: set[XY]) -> list[WayIn]:
    """Where one can step into a room from the open squares round it."""
    opens = sheet.open_tiles
    return sorted(
        WayIn(*square, side ^ 2)
        for start in outside
        for side, square in enumerate(beside(start))
        if square in room
        and sheet.tile_at(*square) in opens
        and abs(sheet.level_at(*square) - sheet.level_at(*start)) <= 1
    )


def _left_out(tied: list[Thing], stairs: list[Thing], hung: list[Thing]) -> Iterator[str]:
    if types := Counter(thing.type for thing in tied) - Counter(stair.type for stair in stairs):
        listed = (name if count == 1 else f"{name} ({count})" for name, count in types.items())
        yield f"Left out, as ties to the rest of the sheet: {', '.join(listed)}."
    if any(thing.type in DOOR_TYPES for thing in tied):
        yield (
            "What a door within the room shut now stands open. To keep such a door, draw the room "
            "by itself and add it."
        )
    if names := {thing.name or thing.type for thing in hung if not _is_tied(thing)}:
        yield f"Left out with the outer wall: {', '.join(sorted(names))}. Move it inside."
    for type in dict.fromkeys(stair.type for stair in stairs):
        yield f"Its {type} is laid only when the room is a floor's {type}."


def _by_square(parts: list[_Part]) -> _Index[_Part]:
    index: _Index[_Part] = {}
    for order, part in enumerate(parts):
        index.setdefault((part.x, part.y), []).append((order, part))
    return index


def _on(squares: Iterable[XY], index: _Index[_Part]) -> list[_Part]:
    """What lies on some squares, in the sheet's order."""
    return [part for _, part in sorted(e for square in squares for e in index.get(square, ()))]
