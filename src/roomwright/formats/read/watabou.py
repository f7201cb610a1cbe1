"""The JSON that Watabou's One Page Dungeon exports: rectangles, and what is in them."""

import math

from roomwright.formats.legends import Legend
from roomwright.formats.read.canvas import check_size
from roomwright.formats.read.dungeons import MOST_OPEN_SQUARES, Dungeon, side_of
from roomwright.formats.source import Source
from roomwright.grid import AROUND, XY, Box, ahead, beside, clumps
from roomwright.sheet import Sheet
from roomwright.sheet.limits import MOST_NOTES
from roomwright.sheet.tiles import FLOOR, WATER
from roomwright.sheet.validation import JsonObject

_OPEN, _WAY_IN = 0, 3
_DOORS: dict[int, tuple[str, str | None]] = {
    1: ("door", None),
    2: ("prop", "archway"),
    _WAY_IN: ("entrance", None),
    4: ("door", "portcullis"),
    5: ("door", "double door"),
    6: ("cover", None),
    7: ("door", "barred door"),
    8: ("exit", "stairs down"),
    9: ("prop", "steps"),
}
_FURTHEST = 1_000_000


def read(source: Source, legend: Legend | None) -> list[Sheet]:
    """The dungeon. The format says what everything is, so a legend has nothing to add."""
    top = JsonObject(source.json, source.name)
    dungeon = Dungeon(source)
    rects = [(_box(rect), rect) for rect in top.objects("rects", MOST_OPEN_SQUARES)]
    for box, _ in rects:
        check_size(source, box.width, box.height)
    dungeon.check_area(sum(box.width * box.height for box, _ in rects))
    doors = [(_square(door), door) for door in top.objects("doors", MOST_OPEN_SQUARES)]
    doorways = dict.fromkeys(square for square, _ in doors)
    dungeon.squares = dict.fromkeys(doorways, FLOOR)
    for note in top.objects("notes", MOST_NOTES):
        place = JsonObject(note.take("pos", (dict,), needed=True), note.where, f"{note.place}.pos")
        ref = note.take("ref", (str, int))
        dungeon.write(_square(place), note.take("text", (str,)) or "", {"ref": ref} if ref else {})
    box_at: dict[XY, Box] = {}
    goal = None
    for box, rect in rects:
        is_round = bool(rect.rest.get("rotunda"))
        squares = _squares(box, is_round, doorways)
        dungeon.squares |= dict.fromkeys(squares, FLOOR)
        box_at |= dict.fromkeys(squares, box)
        room = dungeon.add_room(squares, is_round=is_round)
        goal = room if rect.rest.get("ending") else goal
    for pool in top.objects("water", MOST_OPEN_SQUARES):
        if (square := _square(pool)) in dungeon.squares:
            dungeon.squares[square] = WATER
    _add_doors(dungeon, doors)
    for column in top.objects("columns", MOST_OPEN_SQUARES):
        _add_column(dungeon, *_point(column), box_at, doorways)
    return [dungeon.sheet(top.take("title", (str,)), top.take("story", (str,)), goal)]


def _point(item: JsonObject) -> tuple[float, float]:
    x, y = (item.take(key, (int, float), needed=True) for key in "xy")
    if max(abs(x), abs(y)) > _FURTHEST:
        item.refuse("", "lies too far from the rest. Export the dungeon again.")
    return x, y


def _square(item: JsonObject) -> XY:
    x, y = _point(item)
    return math.floor(x), math.floor(y)


def _box(rect: JsonObject) -> Box:
    x, y = _square(rect)
    width, height = (rect.take(key, (int,), needed=True) for key in "wh")
    if not 0 < min(width, height) <= max(width, height) <= _FURTHEST:
        rect.refuse("", "has a size that no room has. Export the dungeon again.")
    return Box(x, y, x + width - 1, y + height - 1)


def _squares(box: Box, is_round: bool, doorways: dict[XY, None]) -> list[XY]:
    """A rotunda is the squares whose middles are in its circle, and a way to each of its doors."""
    every = [(x, y) for y in range(box.top, box.bottom + 1) for x in range(box.left, box.right + 1)]
    if not is_round:
        return every
    across, down = box.left + box.right, box.top + box.bottom
    whole = set(every)
    kept = {
        (x, y)
        for x, y in every
        if ((2 * x - across) * box.height) ** 2 + ((2 * y - down) * box.width) ** 2
        <= (box.width * box.height) ** 2
    }
    for square in every:
        for side, neighbour in enumerate(beside(square)):
            step = square
            while neighbour in doorways and step in whole and step not in kept:
                kept.add(step)
                step = ahead(step, side ^ 2)
    return [square for square in every if square in kept]


def _add_doors(dungeon: Dungeon, doors: list[tuple[XY, JsonObject]]) -> None:
    has_entrance = False
    # The main way in is at 0, 0. Any other is a back door.
    for square, door in sorted(doors, key=lambda door: door[0] != (0, 0)):
        number = door.take("type", (int,))
        step = door.take("dir", (dict,)) or {}
        side = side_of(step.get("x"), step.get("y"))
        if number == _OPEN:
            continue
        if number is not None and number not in _DOORS:
            dungeon.notices.append(f"Doors of type {number} are unknown, and read as plain doors.")
        type_, name = _DOORS.get(number, ("door", None))
        if number == _WAY_IN and has_entrance:
            type_, name = "stairs", "rear entrance"
        has_entrance |= number == _WAY_IN
        # Stairs face into the dungeon, and the file gives the way that they are walked.
        dungeon.put(square, type_, name, side ^ 2 if type_ == "exit" and side is not None else side)


def _add_column(
    dungeon: Dungeon, x: float, y: float, box_at: dict[XY, Box], doorways: dict[XY, None]
) -> None:
    """A column stands where four squares meet. It takes the one farthest from the room's middle."""
    near = [(math.floor(x + dx), math.floor(y + dy)) for dy in (-0.1, 0.1) for dx in (-0.1, 0.1)]
    free = [square for square in near if square in box_at and dungeon.is_free(square)]
    if not free:
        dungeon.notices.append("A column has no square to stand on, and was left out.")
        return
    box = box_at[free[0]]
    across, down = box.left + box.right, box.top + box.bottom
    square = max(free, key=lambda s: abs(2 * s[0] - across) + abs(2 * s[1] - down))
    # It took up no square in the original, so it is solid only where that bars no way.
    around = [(square[0] + dx, square[1] + dy) for dx, dy in AROUND]
    is_harmless = doorways.keys().isdisjoint(beside(square)) and (
        len(clumps(s for s in around if s in dungeon.squares and s not in dungeon.solid)) == 1
    )
    dungeon.put(square, "prop", "column", solid=is_harmless)
