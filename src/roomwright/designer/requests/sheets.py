"""Listing, opening, saving, uploading, deleting and restoring sheets."""

from pathlib import PurePosixPath
from typing import Annotated

from roomwright.designer import jobs
from roomwright.designer.arguments import Within
from roomwright.designer.folder import Entry, Filed, checked
from roomwright.designer.messages import Answer
from roomwright.designer.models import Listed, Opened, Saved, Saving, Trashed
from roomwright.designer.studio import Studio
from roomwright.errors import BadInput
from roomwright.formats.legends.loading import BUILT_IN as LEGENDS
from roomwright.formats.read.canvas import NOTICES


def saved(filed: Filed) -> Saved:
    """The answer for a sheet that was written."""
    return Saved(file=filed.file, revision=filed.revision, id=filed.sheet.id, name=filed.sheet.name)


def list_sheets(studio: Studio) -> list[Listed]:
    """The files in sheets/, the last changed first."""
    return list(map(_listed, studio.folder.entries()))


def upload(
    studio: Studio,
    data: bytes,
    filename: Annotated[str, Within(most=255)],
    legend: str | None = None,
) -> list[Saved]:
    """Make sheets of a file in any format that Roomwright reads. The body is the file."""
    if legend is not None and legend not in LEGENDS:
        raise BadInput(f"There is no legend called {legend!r}. Use {' or '.join(LEGENDS)}.")
    name = PurePosixPath(filename.replace("\\", "/"))
    sheets = studio.runner.run(jobs.read, data, name.name or "upload", legend)
    notices = [sheet.extra.get(NOTICES) for sheet in sheets]
    answers = list(map(saved, studio.folder.add(sheets, name.stem)))
    for answer, lines in zip(answers, notices, strict=True):
        answer.notices = list(map(str, lines)) if isinstance(lines, list) else []
    return answers


def open_sheet(studio: Studio, file: str, if_none_match: str | None = None) -> Opened | Answer:
    """A sheet and its revision. With that revision in If-None-Match, 304 until it changes."""
    entry = studio.folder.entry(file)
    if not entry.problem and if_none_match == f'"{entry.revision}"':
        return Answer(304)
    _, revision, sheet = studio.folder.read(file)
    origin = (sheet.generator or {}).get("sheet")
    return Opened(
        file=file,
        revision=revision,
        sheet=sheet.to_dict(),
        pages=studio.folder.pages(file),
        source=studio.harvester.files().get(str(origin)) if origin else None,
    )


def save_sheet(studio: Studio, file: str, saving: Saving) -> Saved:
    """Save a sheet. If the file is no longer at `base`, it is kept and this is saved beside it."""
    sheet = checked(saving.sheet, f"sheets/{file}.json")
    return saved(studio.folder.save(file, sheet, saving.base))


def delete_sheet(studio: Studio, file: str) -> Trashed:
    """Move a sheet to the trash, and take its rooms out of the store."""
    trashed, rooms = studio.harvester.discard(file)
    return Trashed(trashed=trashed, rooms=rooms)


def restore_sheet(studio: Studio, trashed: str) -> Listed:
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
