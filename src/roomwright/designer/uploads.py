"""Reading files that were uploaded together. It is done as a job, and names no file on disk."""

import io
import zipfile
import zlib
from collections.abc import Iterable

from roomwright.designer.limits import MOST_UPLOADED_FILES, MOST_UPLOADED_SHEETS, check_size
from roomwright.errors import BadInput, RoomwrightError
from roomwright.formats.legends import Legend
from roomwright.formats.legends.loading import read_legend
from roomwright.formats.reading import read_uploaded_rooms, read_uploads
from roomwright.formats.source import Source
from roomwright.rooms.drawn import DrawnRoom
from roomwright.sheet import Sheet
from roomwright.sheet.limits import MOST_FILE_BYTES

Files = dict[str, bytes]
_ONLY_MAPS = "Zip only the maps and their tilesets."


def sheets_in(files: Files, legend: str | None) -> tuple[dict[str, list[Sheet]], list[str]]:
    """The sheets of each map, and a sentence for each map that cannot be read."""
    files = _unpacked(files)
    maps, problems = {}, []
    for name, found in read_uploads(files, legend or _legend_among(files)):
        try:
            if isinstance(found, RoomwrightError):
                raise found
            maps[name] = [check_size(sheet, name) for sheet in found]
        except RoomwrightError as error:
            problems.append(str(error))
    if (count := sum(map(len, maps.values()))) > MOST_UPLOADED_SHEETS:
        raise BadInput(
            f"That is {count:,} maps, and the designer takes {MOST_UPLOADED_SHEETS} as sheets at "
            "once. Upload fewer, or upload them as rooms."
        )
    return maps, problems


def rooms_in(
    files: Files, legend: str | None, kind: str | None
) -> tuple[dict[str, list[DrawnRoom]], list[str]]:
    """The same, with each map as one room."""
    files = _unpacked(files)
    maps, problems = {}, []
    for name, found in read_uploaded_rooms(files, legend or _legend_among(files), None, kind):
        if isinstance(found, RoomwrightError):
            problems.append(str(found))
        else:
            maps[name] = found
    return maps, problems


def _legend_among(files: Files) -> Legend | None:
    names = [
        name
        for name in files
        if name.lower().endswith(".toml") and not name.rpartition("/")[2].startswith(".")
    ]
    if len(names) > 1:
        raise BadInput(f"{names[0]} and {names[1]} could both be the legend. Upload only one.")
    return read_legend(Source(files[names[0]], names[0])) if names and len(files) > 1 else None


def _unpacked(files: Files) -> Files:
    """With each zip's files in the zip's place."""
    unpacked: Files = {}
    for name, data in files.items():
        is_zip = data.startswith(b"PK\x03\x04")
        room = MOST_FILE_BYTES - sum(map(len, unpacked.values()))
        for path, content in members_of(name, data, room, _ONLY_MAPS) if is_zip else [(name, data)]:
            if unpacked.setdefault(path, content) != content:
                raise BadInput(f"Two different files are called {path}. Upload them apart.")
    return unpacked


def members_of(name: str, data: bytes, room: int, cure: str) -> Iterable[tuple[str, bytes]]:
    """The files of a zip, if they come to no more than `room` bytes."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            if len(members) > MOST_UPLOADED_FILES or sum(m.file_size for m in members) > room:
                raise BadInput(
                    f"{name} holds over {MOST_UPLOADED_FILES:,} files or "
                    f"{MOST_FILE_BYTES // 2**20} MB. {cure}"
                )
            # The other methods unpack a whole block before its size can be looked at.
            if {m.compress_type for m in members} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
                raise ValueError("it is compressed in an unusual way")
            return [(m.filename.replace("\\", "/"), archive.read(m)) for m in members]
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OSError) as error:
        raise BadInput(f"{name} cannot be unpacked ({error}). Zip it again, plainly.") from None
