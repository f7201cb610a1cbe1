"""Gathering a contact sheet. It grows floors, so it stands above the other formats."""

from collections import Counter

from roomwright.api import grow_prepared
from roomwright.draw.contact import Panel, contact_picture
from roomwright.draw.inked import title_of
from roomwright.draw.png import png_bytes
from roomwright.preparation import prepare
from roomwright.rooms.making import sheet_of
from roomwright.sheet import Floor, Room, Sheet
from roomwright.sheet.files import StrPath
from roomwright.store import Store, StoredRoom, sheet_identity
from roomwright.themes.nouns import counted
from roomwright.themes.theme import Theme

_FLOORS = 6
_MOST_ROOMS = 24
_USUAL_PIXELS = 40


def contact_sheet(
    sheet: Sheet, store: Store, theme: Theme | StrPath | None = None, pixels: int | None = None
) -> bytes:
    """A PNG of a drawing, the store's rooms, and floors grown with them. The store is only read.

    The floors follow the sheet's words but not its squares: a floor grown round a sheet never
    gets that sheet's own rooms, and those are the ones that its author wants to see.
    """
    record = sheet.generator or {}
    words = sheet.description or str(record.get("words") or "") or None
    request = prepare(words, store=store, templates="always", theme=theme)
    floors = [grow_prepared(request, seed)[0][0] for seed in range(1, _FLOORS + 1)]
    laid = Counter(room.template for floor in floors for room in _stored_in(floor))
    own = sheet_identity(store, sheet)
    stored = sorted(
        store.rooms(), key=lambda room: (own is None or room.sheet != own, -laid[room.id], room.id)
    )
    caption = f"{counted(len(stored), 'room')} in the store"
    if len(stored) > _MOST_ROOMS:
        caption += f", of which {_MOST_ROOMS} are shown"
    title = title_of(sheet)
    scale = pixels or _USUAL_PIXELS
    picture = contact_picture(
        title,
        caption + f" · “{words}”" * bool(words),
        Panel(sheet, title, f"{sheet.width} by {sheet.height}" if sheet.width else "In words only"),
        [_room_panel(room, laid[room.id]) for room in stored[:_MOST_ROOMS]],
        [_floor_panel(floor, seed) for seed, floor in enumerate(floors, 1)],
        scale,
    )
    return png_bytes(picture, scale)


def _stored_in(floor: Floor) -> list[Room]:
    return [room for room in floor.rooms if room.source == "store"]


def _room_panel(room: StoredRoom, times: int) -> Panel:
    sheet = sheet_of(room.drawn)
    sheet.rooms, sheet.notes = [Room(0, 0, 0, sheet.width, sheet.height, source="store")], []
    laid = f"in {counted(times, 'floor')}" if times else "not laid"
    return Panel(sheet, room.kind or room.id, f"{room.width} by {room.height} · {laid}")


def _floor_panel(floor: Floor, seed: int) -> Panel:
    remark = f"{len(floor.rooms)} rooms, {len(_stored_in(floor))} from the store"
    return Panel(floor, f"Seed {seed}", remark)
