"""Reading files that were uploaded together. It is done as a job, and names no file on disk."""

from collections.abc import Iterable, Iterator

from roomwright.designer.limits import MOST_UPLOADED_SHEETS, check_size
from roomwright.designer.zips import unzipped
from roomwright.errors import BadInput, RoomwrightError
from roomwright.formats.legends import Legend
from roomwright.formats.legends.loading import read_legend
from roomwright.formats.reading import read_uploaded_rooms, read_uploads
from roomwright.formats.source import Source
from roomwright.rooms.drawn import DrawnRoom
from roomwright.sheet import Sheet
from roomwright.sheet.limits import MOST_FILE_BYTES

Files = dict[str, bytes]
_PNG = b"\x89PNG"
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
    skins = (sheet.extra.get("skin") for sheets in maps.values() for sheet in sheets)
    return maps, [*problems, *_lost_art(files, skins)]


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
    skins = (room.skin for rooms in maps.values() for room in rooms)
    return maps, [*problems, *_lost_art(files, skins)]


def _lost_art(files: Files, skins: Iterable[object]) -> Iterator[str]:
    """A sentence for each picture that a map's tiles come from, and that cannot be read.

    In a browser that is any but a PNG.
    """
    named = {name for skin in skins for name in _pictures_in(skin)}
    for path, data in files.items():
        if path.rpartition("/")[2] in named and not data.startswith(_PNG):
            from roomwright.formats.read.tiled.pictures import open_image

            if open_image(data) is None:
                yield (
                    f"{path} cannot be read here, so the map is kept without that art. "
                    "Save it as a PNG, give that to the tileset in Tiled, and upload them again."
                )


def _pictures_in(part: object) -> Iterator[str]:
    """The file names in a skin. One in an uploaded sheet file may have any shape."""
    if isinstance(part, dict):
        if isinstance(name := part.get("image"), str):
            yield name
        for inner in (part.get("tilesets"), part.get("tiles")):
            for each in inner if isinstance(inner, list) else ():
                yield from _pictures_in(each)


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
        for path, content in unzipped(name, data, room, _ONLY_MAPS) if is_zip else [(name, data)]:
            if unpacked.setdefault(path, content) != content:
                raise BadInput(f"Two different files are called {path}. Upload them apart.")
    return unpacked
