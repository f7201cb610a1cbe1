"""The finder: a drawn sheet read as rooms, corridors and doors.

The generator, the store and the designer all read drawings through it, so they always agree.
"""

from dataclasses import dataclass, field

from roomwright.rooms.finder.areas import Area, Areas, KindNote, deciding
from roomwright.rooms.finder.bodies import find_bodies
from roomwright.rooms.finder.edges import take_edges, take_inner_walls
from roomwright.rooms.finder.flat import FlatSheet
from roomwright.rooms.finder.necks import split_at_necks
from roomwright.rooms.finder.within import take_bays, take_holes
from roomwright.rooms.kinds import naming_in
from roomwright.sheet import Note, Sheet, Thing
from roomwright.sheet.tiles import DOOR_TYPES
from roomwright.themes.theme import Theme

_MOST_NOTES_LISTED = 4


@dataclass(frozen=True)
class FoundRoom:
    """A room on a sheet, and its box."""

    squares: frozenset[tuple[int, int]] = field(repr=False)
    """Its open squares, pits, pillars and inner walls, but not its outer wall."""
    x: int
    y: int
    width: int
    height: int
    kind: str | None
    note: Note | None
    """The note that gives it its kind."""
    problem: str | None = None
    """Why it has no kind though it has kind notes."""


@dataclass(frozen=True)
class Reading:
    """What a sheet holds. Each open square is in one room or corridor, or has a door."""

    rooms: list[FoundRoom]
    """In reading order."""
    corridors: list[frozenset[tuple[int, int]]]
    doors: list[Thing]
    """The doors and covers."""
    problems: list[str]
    """A sentence, with the cure, for each kind note that could not be followed."""


def find_rooms(sheet: Sheet, theme: Theme) -> Reading:
    """Read a sheet as rooms, corridors and doors, in time proportional to its area.

    >>> sheet = Sheet(squares=["...   ..", "........"], notes=[Note(0, 0, "DEN. Warm.")])
    >>> reading = find_rooms(sheet, Theme("bare", {}))
    >>> [(room.kind, room.width, room.height) for room in reading.rooms]
    [('DEN', 3, 2), (None, 2, 2)]
    >>> sorted(reading.corridors[0])
    [(3, 1), (4, 1), (5, 1)]
    """
    flat = FlatSheet(sheet)
    notes = [
        KindNote(flat.at(note.x, note.y), *naming, note)
        for note in sheet.notes
        if (naming := naming_in(note.text, theme))
    ]
    areas = Areas(flat, notes)
    find_bodies(areas)
    if areas.owner:
        take_edges(areas)
        split_at_necks(areas)
    if not all(area.is_full for area in areas):
        take_bays(areas)
        take_inner_walls(areas)
        take_holes(areas)

    rooms = [_found(flat, area) for area in sorted(areas, key=lambda s: min(s.squares))]
    problems = [room.problem for room in rooms if room.problem]
    problems += [
        f"The note {_mention(note)} lies in no room. Move it onto the floor of a room that is "
        "at least 2 by 2."
        for note in notes
        if note.firm and note.square not in areas.owner
    ]
    corridors = [flat.places(patch) for patch in flat.patches(areas.free(flat.floor))]
    return Reading(rooms, corridors, [t for t in sheet.things if t.type in DOOR_TYPES], problems)


def _found(flat: FlatSheet, area: Area) -> FoundRoom:
    left, top, right, bottom = area.box
    place = (flat.places(area.squares), left, top, right - left + 1, bottom - top + 1)
    notes = deciding(area.notes)
    # "DEEP." on a pit describes the pit, so long as the floor names the room.
    notes = [note for note in notes if note.square in flat.floor] or notes
    if not notes:
        return FoundRoom(*place, None, None)
    if len({note.kind for note in notes}) == 1:
        return FoundRoom(*place, notes[0].kind, notes[0].note)
    listed = "; ".join(map(_mention, notes[:_MOST_NOTES_LISTED]))
    if len(notes) > _MOST_NOTES_LISTED:
        listed += f"; and {len(notes) - _MOST_NOTES_LISTED:,} more"
    problem = (
        f"The room at x {left}, y {top} has {len(notes):,} kind notes with no neck between them "
        f"({listed}). Part them with a wall or a door, or reword all but one."
    )
    return FoundRoom(*place, None, None, problem)


def _mention(note: KindNote) -> str:
    return f"{note.kind} at x {note.note.x}, y {note.note.y}"
