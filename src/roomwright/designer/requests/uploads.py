"""Taking in maps from other programs."""

import base64
from pathlib import PurePosixPath
from typing import Annotated

from roomwright.designer import jobs
from roomwright.designer.arguments import Within, refuse
from roomwright.designer.models import Saved, Uploaded, UploadedMap, Uploading
from roomwright.designer.requests.sheets import saved
from roomwright.designer.studio import Studio
from roomwright.errors import BadInput
from roomwright.sheet import Sheet
from roomwright.store import add_rooms


def upload(
    studio: Studio,
    data: bytes,
    filename: Annotated[str, Within(most=255)],
    legend: str | None = None,
) -> list[Saved]:
    """Make sheets of a file in any format that Roomwright reads. The body is the file."""
    name = _path(filename)
    sheets = studio.runner.run(jobs.read, data, name.name or "upload", _built_in(legend))
    return _filed(studio, sheets, name.stem)


def upload_several(studio: Studio, asked: Uploading) -> Uploaded:
    """Take in files that may name each other, or zips of them, as sheets or as stored rooms."""
    from roomwright.designer import uploads
    from roomwright.rooms.kinds import kind_named

    files: uploads.Files = {}
    for number, file in enumerate(asked.files):
        try:
            data = base64.b64decode(file.base64, validate=True)
        except ValueError:
            refuse(f"body.files.{number}.base64", "it is not base64")
        name = str(_path(file.name.encode(errors="replace").decode()))
        if files.setdefault(name, data) != data:
            raise BadInput(f"Two different files are called {name}. Upload them apart.")
    legend, maps = _built_in(asked.legend), []
    if asked.rooms:
        kind = None if asked.kind is None else kind_named(asked.kind)
        drawn, problems = studio.runner.run(uploads.rooms_in, files, legend, kind)
        stored = iter(add_rooms(studio.store, [room for rooms in drawn.values() for room in rooms]))
        for name, rooms in drawn.items():
            notices = list(dict.fromkeys(notice for room in rooms for notice in room.notices))
            ids = [next(stored).id for _ in rooms]
            maps.append(UploadedMap(name=name, rooms=ids, notices=notices))
    else:
        read, problems = studio.runner.run(uploads.sheets_in, files, legend)
        for name, sheets in read.items():
            filed = _filed(studio, sheets, _path(name).stem)
            notices = list(dict.fromkeys(notice for sheet in filed for notice in sheet.notices))
            maps.append(UploadedMap(name=name, sheets=filed, notices=notices))
    return Uploaded(maps=maps, problems=problems)


def _path(name: str) -> PurePosixPath:
    return PurePosixPath(name.replace("\\", "/"))


def _built_in(legend: str | None) -> str | None:
    """A request's legend is only ever a name, never a path."""
    from roomwright.formats.legends.loading import BUILT_IN

    if legend is not None and legend not in BUILT_IN:
        raise BadInput(f"There is no legend called {legend!r}. Use {' or '.join(BUILT_IN)}.")
    return legend


def _filed(studio: Studio, sheets: list[Sheet], title: str) -> list[Saved]:
    from roomwright.formats.notices import notices_of

    answers = list(map(saved, studio.folder.add(sheets, title)))
    for answer, sheet in zip(answers, sheets, strict=True):
        answer.notices = notices_of(sheet)
    return answers
