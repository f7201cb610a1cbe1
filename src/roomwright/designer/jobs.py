"""The work that may take long, which an adapter can run apart.

A job may be ended at any moment, so none writes a file but the store, by one transaction.
"""

import json
from collections.abc import Callable
from functools import cache
from typing import Any, ParamSpec, Protocol, TypeVar

from roomwright.designer.errors import NotFound
from roomwright.designer.examples import is_untouched_example
from roomwright.designer.limits import (
    MOST_FLOORS,
    MOST_ROOMS,
    MOST_UPLOADED_SHEETS,
    check_size,
)
from roomwright.designer.previews import close_up
from roomwright.errors import BadInput
from roomwright.sheet import Floor, Sheet
from roomwright.sheet.parts import Fields
from roomwright.store import Harvest, Store, forget_sheet, harvest_as_starters, sheet_identity
from roomwright.themes.loading import load_theme
from roomwright.themes.theme import Theme

CONTACT = "contact"
_ROOMS_IN_A_PREVIEW = 12

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class Runner(Protocol):
    """An adapter's way to run a job. A job is a module's function, and all of it can be pickled."""

    def run(
        self,
        job: Callable[_Arguments, _Result],
        *args: _Arguments.args,
        **kwargs: _Arguments.kwargs,
    ) -> _Result:
        """Call a job, and wait for it."""


class InPlace:
    """Runs each job at once, for an adapter that is itself apart from the page."""

    def run(
        self,
        job: Callable[_Arguments, _Result],
        *args: _Arguments.args,
        **kwargs: _Arguments.kwargs,
    ) -> _Result:
        """Call a job."""
        return job(*args, **kwargs)


@cache
def _held(path: str) -> Store:
    """A store keeps its rooms in memory until its file changes, so a process holds on to one."""
    return Store(path)


def grow(
    options: dict[str, Any], store: Store, seed: str | int | None, floors: int | None
) -> list[list[Floor]]:
    """The parts of each floor. With no number of floors, the words decide."""
    from roomwright.api import grow_prepared
    from roomwright.preparation import prepare

    request = prepare(**options, store=_held(store.path), usual_templates="store")
    floors = floors or request.wishes.floors or 1
    if not 1 <= floors <= MOST_FLOORS:
        raise BadInput(f"The designer grows from 1 to {MOST_FLOORS} floors. Ask for fewer.")
    wished = sum(wish.count for wish in request.wishes.room_wishes)
    asked = max(request.rooms or 0, wished, *request.wishes.room_range or ())
    if asked > MOST_ROOMS:
        raise BadInput(
            f"That is {asked:,} rooms, and the designer grows at most {MOST_ROOMS}. Ask for fewer."
        )
    dungeon = grow_prepared(request, seed, floors, split=not (request.width or request.height))
    for part in (part for parts in dungeon for part in parts):
        check_size(part, "The floor")
    return dungeon


def harvest(sheet: Sheet, store: Store, theme: str | None) -> int:
    """Put a sheet's rooms in the store in place of those that it had, and say how many."""
    return len(_harvest(sheet, _held(store.path), _theme_for(sheet, theme)).kept)


def stored_at(sheet: Sheet, store: Store, theme: str | None, x: int, y: int) -> str:
    """The id that the room on a square has in the store, where it is put if it is not there."""
    from roomwright.store.harvesting import cut_rooms

    loaded = _theme_for(sheet, theme)
    harvested = _harvest(sheet, _held(store.path), loaded)
    for (found, _), stored in zip(cut_rooms(sheet, loaded)[0], harvested.kept, strict=False):
        if (x, y) in found.squares:
            return stored.id
    raise NotFound("Only a room that is kept has rules. To give it a kind, press Note and tap it.")


def _theme_for(sheet: Sheet, chosen: str | None) -> Theme:
    """The chosen theme, else the one that the sheet's words name, else the usual one."""
    from roomwright.words import theme_in

    return load_theme(chosen or theme_in(sheet.description or ""))


def _harvest(sheet: Sheet, store: Store, theme: Theme) -> Harvest:
    if is_untouched_example(sheet):
        return harvest_as_starters(store, sheet, theme)
    harvested = store.harvest(sheet, theme)
    if harvested.passed_over and (identity := sheet_identity(store, sheet)):
        forget_sheet(store, identity)
    return harvested


def theme_preview(theme: str | None) -> Fields:
    """A room of a theme, the same each time."""
    from roomwright.api import grow

    return close_up(grow(rooms=_ROOMS_IN_A_PREVIEW, theme=theme, seed=1))


def read(data: bytes, filename: str, legend: str | None) -> list[Sheet]:
    """The sheets in an upload."""
    from roomwright.formats.reading import read_upload

    sheets = read_upload(data, filename, legend)
    if len(sheets) > MOST_UPLOADED_SHEETS:
        raise BadInput(
            f"{filename}: it holds {len(sheets):,} maps, and the designer takes "
            f"{MOST_UPLOADED_SHEETS} at once. Split it."
        )
    return [check_size(sheet, filename) for sheet in sheets]


def mesh(sheet: Sheet) -> bytes:
    """The JSON of a sheet's mesh, which is too large to encode in the server's own process."""
    from roomwright.draw.mesh import build_mesh

    return json.dumps(build_mesh(sheet).to_dict(), separators=(",", ":")).encode()


def export(
    sheets: dict[str, Sheet], format: str, stem: str, options: dict[str, Any]
) -> tuple[str, str, bytes]:
    """The name, media type and content of a download of sheets, given by the stems of their files.

    Several files come as a zip.
    """
    from roomwright.designer.zips import zipped
    from roomwright.formats.writing import format_for, format_named, render

    line = format_named(format)
    # Where two formats share an ending, their downloads must not share a name.
    is_usual = format_for(f"a{line.endings[0]}") == line
    files: dict[str, bytes] = {}
    for own_stem, sheet in sheets.items():
        files |= render(sheet, format, own_stem if is_usual else f"{own_stem}-{format}", **options)
    if len(files) == 1:
        ((name, data),) = files.items()
        return name, line.media_type, data
    return f"{stem}-{format}.zip", "application/zip", zipped(files.items())


def book(sheets: list[Sheet], format: str, options: dict[str, Any]) -> bytes:
    """One file with every floor in it."""
    from roomwright.formats.writing import render_book

    return render_book(sheets, format, **options)


def contact(sheet: Sheet, store: Store, theme: str | None, pixels: int | None) -> bytes:
    """The contact sheet's PNG."""
    from roomwright.contact import contact_sheet

    return contact_sheet(sheet, _held(store.path), theme, pixels)
