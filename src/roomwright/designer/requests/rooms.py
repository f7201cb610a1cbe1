"""The store, and the finder that fills it."""

from collections import Counter
from typing import Annotated

from roomwright.designer import findings, jobs
from roomwright.designer.arguments import Within
from roomwright.designer.choices import choices_of
from roomwright.designer.errors import NotFound
from roomwright.designer.files import checked
from roomwright.designer.limits import QUICK_AREA
from roomwright.designer.models import (
    Findings,
    Harvested,
    Inspecting,
    KindCount,
    RoomChange,
    Stored,
    StorePage,
)
from roomwright.designer.studio import Studio
from roomwright.errors import RoomwrightError
from roomwright.rooms.making import sheet_of
from roomwright.sheet import Sheet
from roomwright.store import StoredRoom


def inspect(studio: Studio, asked: Inspecting) -> Findings:
    """The rooms on a sheet, why any would not be kept or reached, and what its words mean."""
    sheet = checked(asked.sheet, "the sheet")
    chosen = asked.theme or choices_of(sheet).theme
    question = (sheet, *studio.vocabulary(sheet.description or "", chosen))
    if sheet.width * sheet.height <= QUICK_AREA:
        return findings.inspect(*question)
    return studio.runner.run(findings.inspect, *question)


def harvest(studio: Studio, theme: str | None = None) -> Harvested:
    """Harvest every sheet that has changed since it was last harvested."""
    return studio.harvester.harvest(studio.runner, studio.workspace.theme(theme))


def room_drawn_at(studio: Studio, file: str, x: int, y: int) -> Stored:
    """Harvest a sheet, and give the stored room that is drawn on one of its squares."""
    sheet = studio.folder.read(file).sheet
    theme = studio.workspace.themes().get(choices_of(sheet).theme or "")
    id = studio.runner.run(jobs.stored_at, sheet, studio.store, theme, x, y)
    return _stored(studio.store.get(id), studio.harvester.files())


def list_rooms(
    studio: Studio,
    kind: Annotated[str | None, "Empty for the rooms with no kind."] = None,
    offset: Annotated[int, Within(0)] = 0,
    limit: Annotated[int, Within(1, 200)] = 48,
) -> StorePage:
    """A page of the store's rooms, with their drawings."""
    rooms = sorted(studio.store.rooms(), key=lambda room: room.starter)
    counts = Counter(room.kind for room in rooms)
    chosen = [room for room in rooms if kind is None or (room.kind or "") == kind.upper()]
    files = studio.harvester.files()
    return StorePage(
        total=len(chosen),
        kinds=[KindCount(kind=name, count=counts[name]) for name in sorted(counts, key=str)],
        rooms=[_stored(room, files) for room in chosen[offset : offset + limit]],
    )


def set_room(studio: Studio, id: str, change: RoomChange) -> Stored:
    """Change where and how often a stored room is laid."""
    given = {name: value for name, value in vars(change).items() if value is not ...}
    room = studio.store.set(_known(studio, id), **given)
    return _stored(room, studio.harvester.files())


def remove_room(studio: Studio, id: str) -> None:
    """Take a room out of the store. Its sheet stays as it is."""
    studio.store.remove(_known(studio, id))


def _known(studio: Studio, id: str) -> str:
    if not any(room.id == id for room in studio.store.rooms()):
        raise NotFound(f"The store has no room {id!r}. It may have been removed.")
    return id


def _stored(room: StoredRoom, files: dict[str, str]) -> Stored:
    try:
        drawing = sheet_of(room.drawn)
        drawing.extra = {}
    except RoomwrightError:
        # A damaged room is still listed, or it could not be removed.
        drawing = Sheet()
    return Stored(**room.to_dict(), file=files.get(room.sheet or ""), drawing=drawing.to_dict())
