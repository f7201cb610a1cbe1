"""Listing, opening, saving, uploading, deleting and restoring sheets."""

from pathlib import PurePosixPath
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Query, Request, Response

from roomwright.errors import BadInput
from roomwright.formats.legends.loading import BUILT_IN as LEGENDS
from roomwright.formats.read.canvas import NOTICES
from roomwright.web import jobs
from roomwright.web.folder import Entry, Filed, checked
from roomwright.web.models import Listed, Opened, Saved, Saving, Trashed
from roomwright.web.studio import TheStudio

router = APIRouter()

_ANY_FILE = {"requestBody": {"required": True, "content": {"application/octet-stream": {}}}}


def saved(filed: Filed) -> Saved:
    """The answer for a sheet that was written."""
    return Saved(file=filed.file, revision=filed.revision, id=filed.sheet.id, name=filed.sheet.name)


@router.get("/sheets")
def list_sheets(studio: TheStudio) -> list[Listed]:
    """The files in sheets/, the last changed first."""
    return list(map(_listed, studio.folder.entries()))


async def _body(request: Request) -> bytes:
    return await request.body()


@router.post("/sheets", status_code=201, openapi_extra=_ANY_FILE)
def upload(
    studio: TheStudio,
    data: Annotated[bytes, Depends(_body)],
    filename: Annotated[str, Query(max_length=255)],
    legend: str | None = None,
) -> list[Saved]:
    """Make sheets of a file in any format that Roomwright reads. The body is the file."""
    if legend is not None and legend not in LEGENDS:
        raise BadInput(f"There is no legend called {legend!r}. Use {' or '.join(LEGENDS)}.")
    name = PurePosixPath(filename.replace("\\", "/"))
    sheets = studio.workers.run(jobs.read, data, name.name or "upload", legend)
    notices = [sheet.extra.get(NOTICES) for sheet in sheets]
    answers = list(map(saved, studio.folder.add(sheets, name.stem)))
    for answer, lines in zip(answers, notices, strict=True):
        answer.notices = list(map(str, lines)) if isinstance(lines, list) else []
    return answers


@router.get("/sheets/{file}", response_model=Opened, responses={304: {"description": "Unchanged"}})
def open_sheet(
    studio: TheStudio,
    file: str,
    if_none_match: Annotated[str | None, Header()] = None,
) -> Opened | Response:
    """A sheet and its revision. With that revision in If-None-Match, 304 until it changes."""
    entry = studio.folder.entry(file)
    if not entry.problem and if_none_match == f'"{entry.revision}"':
        return Response(status_code=304)
    _, revision, sheet = studio.folder.read(file)
    origin = (sheet.generator or {}).get("sheet")
    return Opened(
        file=file,
        revision=revision,
        sheet=sheet.to_dict(),
        pages=studio.folder.pages(file),
        source=studio.harvester.files().get(str(origin)) if origin else None,
    )


@router.put("/sheets/{file}")
def save_sheet(studio: TheStudio, file: str, saving: Saving) -> Saved:
    """Save a sheet. If the file is no longer at `base`, it is kept and this is saved beside it."""
    sheet = checked(saving.sheet, f"sheets/{file}.json")
    return saved(studio.folder.save(file, sheet, saving.base))


@router.delete("/sheets/{file}")
def delete_sheet(studio: TheStudio, file: str) -> Trashed:
    """Move a sheet to the trash, and take its rooms out of the store."""
    trashed, rooms = studio.harvester.discard(file)
    return Trashed(trashed=trashed, rooms=rooms)


@router.post("/trash/{trashed}/restore")
def restore_sheet(studio: TheStudio, trashed: str) -> Listed:
    """Undo a delete. The next harvest brings its rooms back, with their settings."""
    return _listed(studio.folder.entry(studio.folder.restore(trashed)))


def _listed(entry: Entry) -> Listed:
    width, height = entry.size
    listed = Listed(
        file=entry.file, width=width, height=height, preview=entry.preview, problem=entry.problem
    )
    if head := entry.head:
        listed.name, listed.description = head.name, head.description
        listed.floor = head.generator is not None
    return listed
