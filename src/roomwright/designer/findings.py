"""What the page shows while one draws: the rooms, and why one is not kept or not reached."""

from collections.abc import Sequence

from roomwright.designer.choices import choices_of
from roomwright.designer.models import Checked, Findings, Meaning, Point, Problem, SeenRoom
from roomwright.generate.wishes import Wishes
from roomwright.proof import prove
from roomwright.proof.reach import unreached
from roomwright.rooms.finder import FoundRoom, find_rooms
from roomwright.sheet import Sheet
from roomwright.sheet.tiles import DOOR_TYPES, PIT
from roomwright.store.harvesting import cut_rooms, reason_to_pass_over
from roomwright.themes.theme import Theme
from roomwright.words import read_words, theme_in

_MOST_UNREACHED = 20_000
_NEVER_IN_WALLS = (*DOOR_TYPES, "monster", "lift")
_NO_KIND = "A room with no kind is not kept. Press Note, then tap the room."
_APART = "It is not joined to the first room. Grow will dig a way to it."
_OUT_OF_REACH = "It cannot be reached from the entrance."


def inspect(sheet: Sheet, theme_name: str, theme: Theme, own_kinds: Sequence[str]) -> Findings:
    """Read a sheet as a harvest and the proof would, and change nothing."""
    reading = find_rooms(sheet, theme)
    passed_over = reason_to_pass_over(sheet)
    cut, skipped = cut_rooms(sheet, theme)
    notices = {found.squares: room.notices for found, room in cut}
    reasons = iter(skipped)

    missed = {(x, y) for _, x, y in unreached([sheet])}
    free = sheet.walkable
    # With no entrance, rooms that lie apart are an ordinary sheet of rooms and no fault.
    faults = [fault for fault in prove([sheet]).faults if fault.squares] if sheet.entrance else []
    causes = {(x, y): fault.text for fault in reversed(faults) for _, x, y in fault.squares}

    rooms = []
    for found in reading.rooms:
        floor = sorted((x, y) for x, y in found.squares if free[y][x])
        room = _seen(found, floor, kept=found.squares in notices and not passed_over)
        room.notices = list(notices.get(found.squares, ()))
        if found.squares not in notices:
            # The harvest gives its reasons in reading order, and the finder's own after them.
            reason = found.problem or next(reasons)
            room.remarks.append(reason if found.kind or found.problem else _NO_KIND)
        elif passed_over:
            room.remarks.append(passed_over)
        if floor and missed.issuperset(floor):
            room.reached = False
            if sheet.entrance:
                room.remarks.append(causes.get(floor[0], _OUT_OF_REACH))
            else:
                room.notices.append(_APART)
        rooms.append(room)

    # Each is said once: with its room if it has one. Causes come before their effects.
    said = {remark for room in rooms for remark in room.remarks}
    problems = [Problem(text=text, at=None) for text in reading.problems]
    problems += [Problem(text=f.text, at=_point(*f.squares[0][1:])) for f in faults]
    problems += _walled_in(sheet)
    kinds = sorted({*own_kinds, *(room.kind for room in rooms if room.kind)})
    wishes = read_words(sheet.description or "", theme, kinds)
    _overrule(wishes, sheet, theme, kinds)
    return Findings(
        theme=theme_name,
        drafted=passed_over is not None,
        rooms=rooms,
        problems=[problem for problem in problems if problem.text not in said],
        unreached=sorted(missed)[:_MOST_UNREACHED] if sheet.entrance else [],
        words=Meaning(understood=wishes.understood, ignored=wishes.ignored, unmet=wishes.unmet),
    )


def _overrule(wishes: Wishes, sheet: Sheet, theme: Theme, kinds: Sequence[str]) -> None:
    """A choice made by a control beats the words, which must then not seem to hold."""
    chosen = choices_of(sheet)
    named = chosen.theme and theme_in(sheet.description or "", kinds)
    if named and named not in (theme.name, theme.base):
        wishes.understood = [line for line in wishes.understood if named not in line.lower()]
        wishes.unmet.append(f"The words suggest the {named}, but the {theme.name} is chosen.")
    if chosen.algorithm and wishes.algorithm not in (None, chosen.algorithm):
        wishes.unmet.append(
            f"The words suggest the {wishes.algorithm} layout, but {chosen.algorithm} is chosen."
        )
    if chosen.floors and wishes.floors not in (None, chosen.floors):
        wishes.unmet.append(
            f"The words ask for {wishes.floors} floors, but {chosen.floors} is chosen."
        )


def check(parts: list[Sheet], page: int) -> Checked:
    """The faults of a floor, with the places of those that lie on one of its parts."""
    problems = []
    for fault in prove(parts).faults:
        at = next((_point(x, y) for on, x, y in fault.squares if on == page), None)
        problems.append(Problem(text=fault.text, at=at))
    problems += _walled_in(parts[page])
    missed = [(x, y) for on, x, y in unreached(parts) if on == page] if problems else []
    sealed = set(parts[page].sealed)
    lost = [square for square in missed if square not in sealed]
    return Checked(problems=problems, unreached=lost[:_MOST_UNREACHED])


def _walled_in(sheet: Sheet) -> list[Problem]:
    """The proof lets these pass, since a thing in a wall is in nobody's way."""
    opens = sheet.open_tiles | {PIT, *sheet.legend}
    return [
        Problem(
            text=f"The {thing.name or thing.type} at x {thing.x}, y {thing.y} is inside a wall. "
            "Move it, or paint floor under it.",
            at=_point(thing.x, thing.y),
        )
        for thing in sheet.things
        if thing.type in _NEVER_IN_WALLS and sheet.tile_at(thing.x, thing.y) not in opens
    ]


def _seen(found: FoundRoom, floor: list[tuple[int, int]], kept: bool) -> SeenRoom:
    mask = None
    if len(found.squares) < found.width * found.height:
        grid = [[" "] * found.width for _ in range(found.height)]
        for x, y in found.squares:
            grid[y - found.y][x - found.x] = "#"
        mask = list(map("".join, grid))
    middle_x, middle_y = found.x + (found.width - 1) / 2, found.y + (found.height - 1) / 2
    inside = min(floor or found.squares, key=lambda s: abs(s[0] - middle_x) + abs(s[1] - middle_y))
    return SeenRoom(
        x=found.x,
        y=found.y,
        width=found.width,
        height=found.height,
        mask=mask,
        kind=found.kind,
        note=_point(found.note.x, found.note.y) if found.note else None,
        inside=_point(*inside),
        kept=kept,
    )


def _point(x: int, y: int) -> Point:
    return Point(x=x, y=y)
