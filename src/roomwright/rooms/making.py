"""Making a drawn room of a sheet, and back."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from roomwright.errors import BadInput
from roomwright.grid import CORNERS, XY, Box, beside, clumps
from roomwright.rooms.dig_map import DigMap
from roomwright.rooms.doorways import idle_marks
from roomwright.rooms.drawn import DrawnRoom
from roomwright.rooms.preparing import open_up, template_of
from roomwright.rooms.settings import Settings, read_settings, setting_named
from roomwright.sheet import Note, Sheet, Square, Thing
from roomwright.sheet.document import char_at
from roomwright.sheet.limits import MOST_DRAWN_ROOM_SIDE
from roomwright.sheet.parts import LockName
from roomwright.sheet.tiles import DIGITS, PIT, ROCK, USUAL_CEILING, WALL
from roomwright.sheet.validation import brief

STAIRS = ("entrance", "exit")
_SHAPES = {"chance": "a number from 0 to 1", "one_of": 'a list of names, as in ["rat", "bat"]'}
_MOST_POCKETS_NAMED = 5


def make_room(sheet: Sheet, name: str, kind: str | None = None) -> DrawnRoom:
    """All that is drawn on a sheet, as one room that any floor can hold."""
    box = _box(sheet, name)
    squares = [list(_cropped(row, box)) for row in sheet.squares[box.top : box.bottom + 1]]
    squares += [[ROCK] * box.width for _ in range(box.height - len(squares))]
    notices: list[str] = []
    things = [thing.moved(thing.x - box.left, thing.y - box.top) for thing in sheet.things]
    for thing in things:
        if squares[thing.y][thing.x] == ROCK:
            squares[thing.y][thing.x] = WALL
            notices.append(f"The {thing.type} at {_at(thing)} is on undrawn rock, now wall.")
    rows = tuple(map("".join, squares))
    notices += _misshapen_fields(things)
    stairs = [
        (thing, thing.type, thing.name)
        for thing in things
        if thing.type in STAIRS and rows[thing.y][thing.x] in sheet.open_tiles
    ]
    lifts = working_lifts(t for t in things if rows[t.y][t.x] in sheet.open_tiles)
    skin = sheet.extra.get("skin")
    if isinstance(skin, dict):
        x, y = skin.get("origin") or (0, 0)
        skin = {**skin, "origin": [x + box.left, y + box.top]}
    room = DrawnRoom(
        name,
        rows,
        _heights(sheet, box, rows),
        _layer(rows, _read(sheet.ceiling_at, box, rows), USUAL_CEILING) if sheet.ceilings else (),
        tuple(_untied(thing, lifts, notices) for thing in things if thing.type != "doorway"),
        tuple(_within(note, box) for note in sheet.notes),
        {char: tile for char, tile in sheet.legend.items() if any(char in row for row in rows)},
        kind,
        tuple(Square(thing.x, thing.y) for thing in things if thing.type == "doorway"),
        skin if isinstance(skin, dict) else None,
        settings=settings_of(sheet, name, notices),
    )
    _drop_hopeless_locks(room, notices)
    notices += _idle_marks(room)
    notices += _pocket_notices(room)
    _settle_notes(room)
    if not notices:
        return room
    # Copied last, so that a lock which the prop has lost is lost here too.
    kept = (
        replace(prop.moved(prop.x, prop.y), type=type, name=name) for prop, type, name in stairs
    )
    return replace(room, notices=tuple(notices), stairs=tuple(kept))


def sheet_of(room: DrawnRoom) -> Sheet:
    """The room as a sheet, from which `make_room` gives the same room."""
    things = [thing.moved(thing.x, thing.y) for thing in room.things]
    for stair in room.stairs:
        if (prop := _as_prop(stair.moved(stair.x, stair.y))) in things:
            things[things.index(prop)] = stair.moved(stair.x, stair.y)
    extra = {"settings": room.settings.given(), "skin": room.skin}
    return Sheet(
        squares=list(room.squares),
        heights=list(room.heights),
        ceilings=list(room.ceilings),
        things=things + [Thing("doorway", x, y) for x, y in room.doorways],
        notes=[note.moved(note.x, note.y) for note in room.notes],
        legend=dict(room.legend),
        name=room.name,
        extra={name: value for name, value in extra.items() if value},
    )


def settings_of(sheet: Sheet, where: str, notices: list[str]) -> Settings:
    """The settings that a sheet gives its rooms.

    A game may keep a "settings" field of its own in a sheet, so another name there is no error.
    """
    values = sheet.extra.get("settings", {})
    if not isinstance(values, dict):
        notices.append('"settings" is passed over. Write it as in {"role": "boss"}.')
        values = {}
    if others := [name for name in values if not setting_named(name)]:
        notices.append(
            f'Passed over in "settings": {brief(others)}. '
            f"A room's settings are {', '.join(Settings._fields)}."
        )
    return read_settings({k: v for k, v in values.items() if setting_named(k)}, where)


def _box(sheet: Sheet, name: str) -> Box:
    ends = [(thing.x, thing.y) for thing in sheet.things]
    for y, row in enumerate(sheet.squares):
        if row.strip(ROCK):
            ends += [(len(row) - len(row.lstrip(ROCK)), y), (len(row.rstrip(ROCK)) - 1, y)]
    if not ends:
        raise BadInput(f"{name}: the room has nothing to walk on. Draw some floor in it.")
    box = Box.round(ends)
    if max(box.width, box.height) > MOST_DRAWN_ROOM_SIDE:
        raise BadInput(
            f"{name}: the room is {box.width} by {box.height}, over the limit of "
            f"{MOST_DRAWN_ROOM_SIDE} a side. Split it, or grow round it as a sheet."
        )
    return box


def _cropped(row: str, box: Box) -> str:
    return row[box.left : box.right + 1].ljust(box.width)


def _heights(sheet: Sheet, box: Box, rows: tuple[str, ...]) -> tuple[str, ...]:
    if not sheet.heights:
        return ()
    levels, opens = _read(sheet.level_at, box, rows), sheet.open_tiles
    # Walls and pits are often left at 0 round a raised floor, and must not hold it up there.
    lowest = min((level for (x, y), level in levels.items() if rows[y][x] in opens), default=0)
    return _layer(rows, {square: max(level - lowest, 0) for square, level in levels.items()}, 0)


def _read(value_at: Callable[[int, int], int], box: Box, rows: tuple[str, ...]) -> dict[XY, int]:
    return {
        (x, y): value_at(x + box.left, y + box.top)
        for y, row in enumerate(rows)
        for x, char in enumerate(row)
        if char != ROCK
    }


def _layer(rows: tuple[str, ...], values: dict[XY, int], usual: int) -> tuple[str, ...]:
    if all(value == usual for value in values.values()):
        return ()
    return tuple(
        "".join(
            " " if values.get((x, y), usual) == usual else DIGITS[values[x, y]]
            for x in range(len(row))
        )
        for y, row in enumerate(rows)
    )


def _within(note: Note, box: Box) -> Note:
    x = min(max(note.x, box.left), box.right)
    y = min(max(note.y, box.top), box.bottom)
    return note.moved(x - box.left, y - box.top)


def _at(thing: Thing) -> str:
    return f"x {thing.x}, y {thing.y}"


def working_lifts(things: Iterable[Thing]) -> set[LockName]:
    """The links that have a lift on two squares or more."""
    stops: dict[LockName, set[XY]] = {}
    for thing in things:
        if thing.type == "lift" and thing.link:
            stops.setdefault(thing.link, set()).add((thing.x, thing.y))
    return {link for link, squares in stops.items() if len(squares) > 1}


def _misshapen_fields(things: list[Thing]) -> Iterator[str]:
    """These are no error, since a game may have fields of its own under the same names."""
    for name, shape in _SHAPES.items():
        if wrong := [thing for thing in things if thing.extra.get(name) is not None]:
            first, more = wrong[0], f" and {len(wrong) - 1:,} more" if wrong[1:] else ""
            yield (
                f'The "{name}" of the {first.type} at {_at(first)}{more} has no effect: it is '
                f"{brief(first.extra[name])}. Make it {shape}."
            )


def _as_prop(thing: Thing) -> Thing:
    thing.type, thing.name, thing.link = "prop", thing.name or thing.type, None
    return thing


def _untied(thing: Thing, lifts: set[LockName], notices: list[str]) -> Thing:
    """The thing, changed so that it leads nowhere outside the room."""
    if thing.type in STAIRS:
        notices.append(
            f"The {thing.type} at {_at(thing)} becomes a prop, unless the room is a floor's "
            f"{thing.type}."
        )
        _as_prop(thing)
    elif thing.type == "stairs" or (thing.type == "lift" and thing.link not in lifts):
        notices.append(f"The {thing.type} at {_at(thing)} becomes a prop: a floor lays its own.")
        _as_prop(thing)
    if thing.by == "generator":
        # A floor uses that mark for what it added itself.
        thing.by = "kept"
    return thing


def _drop_hopeless_locks(room: DrawnRoom, notices: list[str]) -> None:
    def drop(thing: Thing, reason: str) -> None:
        notices.append(f"The lock {thing.lock!r} at {_at(thing)} is left off: {reason}.")
        thing.lock = None

    keys = {thing.opens for thing in room.things}
    for thing in room.things:
        if thing.lock and thing.lock not in keys:
            drop(thing, "its key is not in the room")
    while locked := [thing for thing in room.things if thing.lock]:
        ground, lobbies, _ = open_up(room)
        start = lobbies[0].squares[:1]
        reached = ground.walk(start)
        barred = ground.walk(start, ground.lock_names()) - reached
        ways = {way.square for lobby in lobbies for way in lobby.ways}
        first = [
            thing
            for thing in locked
            if (square := (thing.x, thing.y)) in ways
            or (square in barred and not reached.isdisjoint(ground.steps(square)))
        ]
        if not first:
            return
        for thing in first:
            is_way = (thing.x, thing.y) in ways
            drop(thing, "it is the only way in" if is_way else "its key cannot be reached first")


def _settle_notes(room: DrawnRoom) -> None:
    """Move each note that could not be walked up to onto the nearest square that can."""
    if room.notes:
        ground = DigMap(sheet_of(room))
        free = ground.free.difference(template_of(room).sealed, ground.doors)
        for note in room.notes:
            if free and (note.x, note.y) not in free:
                _, note.y, note.x = min((abs(x - note.x) + abs(y - note.y), y, x) for x, y in free)


def _idle_marks(room: DrawnRoom) -> Iterator[str]:
    if room.doorways:
        yield from idle_marks(DigMap(sheet_of(room)))[:_MOST_POCKETS_NAMED]


def _pocket_notices(room: DrawnRoom) -> list[str]:
    template = template_of(room)
    notices = []
    cuts = [(x, y) for x, y in template.dug if char_at(room.squares, x, y) != ROCK]
    if cuts:
        x, y = cuts[0]
        how = (
            "bridged over the pit" if any(char_at(room.squares, *s) == PIT for s in cuts) else "cut"
        )
        notices.append(f"A way in is {how} at x {x}, y {y}.")
    elif template.dug:
        x, y = next(iter(template.dug))
        notices.append(
            f"Its floor is in pieces, so a corridor round the outside joins them, by x {x}, y {y}."
        )
    if not template.sealed:
        return notices
    reached = DigMap(sheet_of(room)).free.difference(template.sealed)
    pockets = clumps(template.sealed)
    for pocket in pockets[:_MOST_POCKETS_NAMED]:
        x, y = pocket[0]
        size = "1 square" if len(pocket) == 1 else f"{len(pocket)} squares"
        notice = f"A pocket of {size} at x {x}, y {y} is shut off, and stays sealed."
        if any(n in reached for square in pocket for n in beside(square)):
            notice += " A step of more than one level separates it: draw a stair to join it."
        elif any((x + dx, y + dy) in reached for x, y in pocket for dx, dy in CORNERS):
            notice += " Only a corner separates it: open a square beside the corner to join it."
        notices.append(notice)
    if len(pockets) > _MOST_POCKETS_NAMED:
        notices.append(f"So do {len(pockets) - _MOST_POCKETS_NAMED} more pockets.")
    return notices
