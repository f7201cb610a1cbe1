"""The work that may take long, which an adapter can run apart. Nothing here writes a file."""

import io
import json
import zipfile
from collections.abc import Callable
from functools import cache
from typing import Any, ParamSpec, Protocol, TypeVar

from roomwright.designer.limits import MOST_ROOMS, MOST_UPLOADED_SHEETS, check_size
from roomwright.errors import BadInput
from roomwright.sheet import Floor, Sheet
from roomwright.store import Store

CONTACT = "contact"

# A store keeps its rooms in memory until the file changes, so each worker holds on to one.
_store = cache(Store)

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


def grow(options: dict[str, Any], store: str, seed: str | int | None) -> list[Floor]:
    """The parts of a floor."""
    from roomwright.api import grow_prepared
    from roomwright.preparation import prepare

    request = prepare(**options, store=_store(store), usual_templates="store")
    asked = max(request.rooms or 0, sum(wish.count for wish in request.wishes.room_wishes))
    if asked > MOST_ROOMS:
        raise BadInput(
            f"That is {asked:,} rooms, and the designer grows at most {MOST_ROOMS}. "
            "Ask for fewer, or use `roomwright grow`."
        )
    (parts,) = grow_prepared(request, seed, split=not (request.width or request.height))
    for part in parts:
        check_size(part, "The floor")
    return parts


def read(data: bytes, filename: str, legend: str | None) -> list[Sheet]:
    """The sheets in an upload."""
    from roomwright.formats.reading import read_upload

    sheets = read_upload(data, filename, legend)
    if len(sheets) > MOST_UPLOADED_SHEETS:
        raise BadInput(
            f"{filename}: it holds {len(sheets):,} maps, and the designer takes "
            f"{MOST_UPLOADED_SHEETS} at once. Use `roomwright add` for it."
        )
    return [check_size(sheet, filename) for sheet in sheets]


def mesh(sheet: Sheet) -> bytes:
    """The JSON of a sheet's mesh, which is too large to encode in the server's own process."""
    from roomwright.draw.mesh import build_mesh

    return json.dumps(build_mesh(sheet).to_dict(), separators=(",", ":")).encode()


def export(sheet: Sheet, format: str, stem: str, options: dict[str, Any]) -> tuple[str, str, bytes]:
    """The name, media type and content of a download. A file with companions comes as a zip."""
    from roomwright.formats.writing import format_named, render

    files = render(sheet, format, stem, **options)
    if len(files) == 1:
        ((name, data),) = files.items()
        return name, format_named(format).media_type, data
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return f"{stem}-{format}.zip", "application/zip", packed.getvalue()


def contact(sheet: Sheet, store: str, theme: str | None, pixels: int | None) -> bytes:
    """The contact sheet's PNG."""
    from roomwright.contact import contact_sheet

    return contact_sheet(sheet, _store(store), theme, pixels)
