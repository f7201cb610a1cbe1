"""A dungeon: floors that deepen, each entrance on the square of the exit above."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from roomwright.generate.failures import Misfit, TooFewRooms
from roomwright.generate.pipeline import grow_floor
from roomwright.generate.request import Request
from roomwright.generate.shares import with_its_share
from roomwright.generate.story import tell_story
from roomwright.grid import XY, Box
from roomwright.sheet import Floor, Note, Room, Square, Thing

# The floors may spread to this many times the largest one's side, before they are held in.
_MOST_SPREAD = 1.8


def grow_dungeon(request: Request, seed: str, floors: int, split: bool) -> list[list[Floor]]:
    """The sheets of each floor. A drawing is pinned on the first floor only."""
    grow = partial(_grow_floors, seed=seed, floors=floors, split=split)
    try:
        dungeon = grow(request)
    except (Misfit, TooFewRooms) as failure:
        from roomwright.generate.advice import refusal

        raise refusal(request, failure, grow) from None
    tell_story(dungeon, request.theme, request.wishes, seed, request.title)
    return dungeon


def _grow_floors(request: Request, seed: str, floors: int, split: bool) -> list[list[Floor]]:
    """A floor is best grown freely and then moved under the one above. That is done for as long as
    the floors stay close; from then on each is grown from the square that its entrance must have.
    """
    if floors == 1:
        return [grow_floor(_regrown(request), seed, split)]
    dungeon: list[list[Floor]] = []
    stack = _Stack()
    is_held = bool(request.is_fixed or request.entrance or request.exit)
    used: frozenset[str] = frozenset()
    met: frozenset[object] = frozenset()
    for number in range(1, floors + 1):
        each = replace(_floor_of(request, number, floors, used), met=met)
        if is_held and dungeon:
            below = _exit_of(dungeon[-1])[1]
            each = replace(each, entrance=below, implied=each.implied | {"entrance"})
        dungeon.append(grow_floor(each, seed, split))
        used |= {room.template for s in dungeon[-1] for room in s.rooms if room.template}
        met |= {each for sheet in dungeon[-1] for each in _met_on(sheet)}
        if not is_held:
            stack.add(dungeon[-1])
            is_held = stack.has_spread()
            if is_held or number == floors:
                stack.line_up()
    return dungeon


def _met_on(sheet: Floor) -> Iterator[object]:
    yield from (thing.name if thing.type == "monster" else thing.lock for thing in sheet.things)
    yield from (note.text.partition(". ")[2] for note in sheet.notes)


def _floor_of(request: Request, number: int, floors: int, used: frozenset[str]) -> Request:
    request = replace(
        with_its_share(replace(request, floor=number, floors=floors)),
        depth=request.depth + number - 1,
        exit=request.exit if number == floors else None,
        used=used,
    )
    return request if number == 1 else replace(request, pinned=None, keep=())


def _regrown(request: Request) -> Request:
    """One floor of a dungeon may be grown again. The depth in its words is the first floor's."""
    deeper = (request.floor - 1) * ("depth" in request.implied)
    return replace(with_its_share(request), depth=request.depth + deeper)


def _exit_of(sheets: list[Floor]) -> tuple[Floor, Square]:
    return next((sheet, sheet.exits[0]) for sheet in sheets if sheet.exits)


class _Stack:
    """Sheets that lie one above another, each with where it lies."""

    def __init__(self) -> None:
        self.sheets: list[tuple[Floor, XY]] = []

    def add(self, sheets: list[Floor]) -> None:
        first, last = sheets[0], _exit_of(sheets)[0]
        place = (0, 0)
        if self.sheets:
            above, (x, y) = self.sheets[-1]
            assert first.entrance is not None
            place = x + above.exits[0].x - first.entrance.x, y + above.exits[0].y - first.entrance.y
        self.sheets.append((first, place))
        if last is not first:
            # A lift leads to the sheet with the exit, so that one starts a stack of its own.
            self.line_up()
            self.sheets = [(last, (0, 0))]

    def _bounds(self) -> Box:
        ends = [(x + sheet.width, y + sheet.height) for sheet, (x, y) in self.sheets]
        return Box.round([*ends, *(place for _, place in self.sheets)])

    def has_spread(self) -> bool:
        longest = max(max(sheet.width, sheet.height) for sheet, _ in self.sheets)
        return max(self._bounds().width, self._bounds().height) > _MOST_SPREAD * longest

    def line_up(self) -> None:
        """Pad the sheets with rock, so that squares one above another have the same numbers."""
        left, top, _, _ = self._bounds()
        for sheet, (x, y) in self.sheets:
            _pad(sheet, x - left, y - top)


def _pad(floor: Floor, dx: int, dy: int) -> None:
    width = floor.width + dx
    for layer in (floor.squares, floor.heights, floor.ceilings, floor.pinned):
        if layer:
            layer[:] = [" " * width] * dy + [row.rjust(width) for row in layer]
    parts: list[Thing | Note | Room] = [*floor.things, *floor.notes, *floor.rooms]
    for part in parts:
        part.x += dx
        part.y += dy
    for door in (door for room in floor.rooms for door in room.doors or ()):
        door["x"] += dx
        door["y"] += dy
    floor.sealed = [Square(x + dx, y + dy) for x, y in floor.sealed]
    if floor.generator and floor.pinned:
        x, y = floor.generator["offset"]
        floor.generator["offset"] = [x + dx, y + dy]
