"""The store, and the finder that fills it."""

from collections import Counter
from contextlib import suppress
from typing import Annotated

from roomwright.designer import findings
from roomwright.designer.arguments import Within
from roomwright.designer.errors import NotFound
from roomwright.designer.folder import checked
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
from roomwright.store import StoredRoom, shelf_of
from roomwright.themes.loading import BUILT_IN, load_theme
from roomwright.words import theme_in

# Up to this many squares, the finder is done sooner than a worker could be asked.
_QUICK_AREA = 100 * 100


def inspect(studio: Studio, asked: Inspecting) -> Findings:
    """The rooms on a sheet, why any would not be kept or reached, and what its words mean."""
    sheet = checked(asked.sheet, "the sheet")
    kinds: tuple[str, ...] = ()
    own_kinds = kinds
    # An unreadable store is reported on its shelf, and is no reason to stop outlining rooms.
    with suppress(RoomwrightError):
        shelf = shelf_of(studio.store)
        kinds, own_kinds = shelf.kinds, shelf.own_kinds
    name = asked.theme or theme_in(sheet.description or "", own_kinds) or BUILT_IN[0]
    question = (sheet, name, load_theme(studio.workspace.theme(name)), kinds)
    if sheet.width * sheet.height <= _QUICK_AREA:
        return findings.inspect(*question)
    return studio.runner.run(findings.inspect, *question)


def harvest(studio: Studio, theme: str | None = None) -> Harvested:
    """Harvest every sheet that has changed since it was last harvested."""
    return studio.harvester.harvest(studio.workspace.theme(theme))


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
    """Change a stored room's weight, or whether it may be turned."""
    room = studio.store.set(_known(studio, id), **vars(change))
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
