"""Sheets and rooms from files of any format."""

import dataclasses
import importlib
import os
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from roomwright.errors import BadInput, RoomwrightError
from roomwright.formats.legends import PLAIN, Legend
from roomwright.formats.legends.loading import LegendLike, load_legend
from roomwright.formats.read import rows, text
from roomwright.formats.read.canvas import NOTICES
from roomwright.formats.read.detection import format_of, is_tileset
from roomwright.formats.read.folders import maps_among, maps_in
from roomwright.formats.read.levels import Level, Unread
from roomwright.formats.source import Source
from roomwright.rooms.drawn import DrawnRoom
from roomwright.sheet import Sheet
from roomwright.sheet.files import StrPath
from roomwright.sheet.limits import MOST_FILE_BYTES
from roomwright.themes.theme import Theme

Reader = Callable[[Source, Legend | None], Sequence[Level]]
ThemeLike = Theme | StrPath | None
RoomsOfFiles = Iterator[tuple[str, list[DrawnRoom] | RoomwrightError]]

_MOST_LISTED = 12


def read_sheets(path: StrPath, legend: LegendLike = None) -> list[Sheet]:
    """Every sheet in a file. A map of it that cannot be read is a notice on the first that can."""
    return _sheets_in(Source.open(path), load_legend(legend))


def read_upload(data: bytes, filename: str, legend: LegendLike = None) -> list[Sheet]:
    """Every sheet in a file that came from elsewhere, and so may name no other file."""
    return _sheets_in(Source(data, filename), load_legend(legend))


def read_uploads(
    files: Mapping[str, bytes], legend: LegendLike = None
) -> Iterator[tuple[str, list[Sheet] | RoomwrightError]]:
    """The sheets of each map among some uploaded files, which may name only each other."""
    loaded = load_legend(legend)
    for source in _uploaded(files):
        try:
            if len(files) == 1 or not is_tileset(source):
                yield source.name, _sheets_in(source, loaded)
        except RoomwrightError as error:
            yield source.name, error


def read_sheet(path: StrPath, legend: LegendLike = None) -> Sheet:
    """The one sheet in a file. `FILE#NAME` picks one of several."""
    file, _, wanted = os.fspath(path).rpartition("#")
    if os.path.exists(path) or not os.path.isfile(file):
        file, wanted = os.fspath(path), ""
    source = Source.open(file)
    levels = _read(source, load_legend(legend))
    labels = [_label(source, level) for level in levels]
    sound = [_label(source, level) for level in levels if isinstance(level, Sheet)]
    if wanted and wanted in labels:
        levels = [levels[labels.index(wanted)]]
    elif sound and (len(levels) > 1 or wanted):
        more = " and more" if len(labels) > _MOST_LISTED else ""
        problem = f"it has no map {wanted!r}" if wanted else f"it holds {len(levels)} maps"
        source.refuse(
            f"{problem}. Pick one as {file}#{sound[0]}. "
            f"They are: {', '.join(labels[:_MOST_LISTED])}{more}."
        )
    if isinstance(levels[0], Unread):
        raise levels[0].error
    return levels[0]


def read_rooms(
    paths: Iterable[StrPath],
    legend: LegendLike = None,
    theme: ThemeLike = None,
    kind: str | None = None,
    each_error: bool = False,
) -> RoomsOfFiles:
    """The rooms of each file, or why it has none, so that one bad file stops no other.

    A bad map among good ones is a notice on its file's first room or, with `each_error`, an
    error that follows the file's rooms.
    """
    loaded = load_legend(legend)
    for path in [os.fspath(path) for path in paths]:
        is_folder = os.path.isdir(path)
        try:
            files = maps_in(path) if is_folder else [path]
            if not files:
                raise BadInput(f"{path}: the folder holds no rooms. Check its name.")
        except RoomwrightError as error:
            yield path, error
            continue
        for file in files:
            try:
                source = Source.open(file)
                if not (is_folder and is_tileset(source)):
                    yield from _rooms_in(source, loaded, theme, kind, each_error)
            except RoomwrightError as error:
                yield file, error


def read_uploaded_rooms(
    files: Mapping[str, bytes],
    legend: LegendLike = None,
    theme: ThemeLike = None,
    kind: str | None = None,
) -> RoomsOfFiles:
    """The rooms of some uploaded files, as if they were a folder, and an error a bad map."""
    loaded = load_legend(legend)
    for source in _uploaded(files):
        try:
            if len(files) == 1 or not is_tileset(source):
                yield from _rooms_in(source, loaded, theme, kind, each_error=True)
        except RoomwrightError as error:
            yield source.name, error


def _uploaded(files: Mapping[str, bytes]) -> Iterator[Source]:
    names = maps_among(files)
    if not names:
        raise BadInput("None of the files is a map. Send the map along with its tilesets and art.")
    return (Source(files[name], name, uploaded=files) for name in names)


def room_from_rows(
    rows_or_text: Any, name: str, legend: LegendLike = None, theme: ThemeLike = None
) -> DrawnRoom:
    """One room from rows of numbers or glyphs, or from a string indented as source code is."""
    loaded = load_legend(legend)
    if isinstance(rows_or_text, str):
        source = Source(_unindented(rows_or_text).encode(errors="replace"), name)
        [sheet] = text.read(source, loaded)
    else:
        source = Source(b"", name)
        sheet = rows.paint_rows(source, _as_lists(rows_or_text), loaded or PLAIN).sheet(name)
    return _room(sheet, name, theme, None)


def _unindented(text: str) -> str:
    """A string without the indent of the code round it, even if it starts beside its quotes."""
    first, _, rest = text.partition("\n")
    below = [line for line in rest.split("\n") if line.strip()]
    indent = min((len(line) - len(line.lstrip()) for line in below), default=0)
    # Lower rows that are merely narrower, as in a T, are not indented.
    is_beside = indent >= len(first) or {len(line) - indent for line in below} == {len(first)}
    if is_beside and indent >= 4:
        return f"{first}\n{textwrap.dedent(rest)}"
    return textwrap.dedent(text)


def _as_lists(value: Any, depth: int = 2) -> Any:
    """Tuples and numpy's arrays and scalars as plain Python, without importing numpy."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if depth and isinstance(value, list | tuple | range):
        return [_as_lists(item, depth - 1) for item in value]
    return value


def _read(source: Source, legend: Legend | None, apart: bool = False) -> Sequence[Level]:
    if len(source.data) > MOST_FILE_BYTES:
        source.refuse(f"the file is over the limit of {MOST_FILE_BYTES // 2**20} MB. Split it.")
    name = format_of(source)
    reader: Reader = importlib.import_module(f"roomwright.formats.read.{name}").read
    levels = (text.read_apart if apart and name == "text" else reader)(source, legend)
    for level in levels:
        if source.folder is not None and isinstance(level, Sheet):
            # The store knows a sheet by its path, so the maps of one file must not share one.
            level.path = source.name + (f"#{_label(source, level)}" if len(levels) > 1 else "")
    return levels


def _label(source: Source, level: Level) -> str:
    return (level.name or "").removeprefix(f"{source.stem}-")


def _sheets_in(source: Source, legend: Legend | None) -> list[Sheet]:
    levels = _read(source, legend)
    sheets = [level for level in levels if isinstance(level, Sheet)]
    errors = [level.error for level in levels if isinstance(level, Unread)]
    if not sheets:
        raise errors[0]
    if errors:
        sheets[0].extra[NOTICES] = [*_as_notices(errors), *sheets[0].extra.get(NOTICES, ())]
    return sheets


def _as_notices(errors: list[BadInput]) -> list[str]:
    notices = [f"A map was left out. {error}" for error in errors[:_MOST_LISTED]]
    if len(errors) > _MOST_LISTED:
        notices.append(f"So were {len(errors) - _MOST_LISTED:,} more.")
    return notices


def _rooms_in(
    source: Source, legend: Legend | None, theme: ThemeLike, kind: str | None, each_error: bool
) -> RoomsOfFiles:
    levels = _read(source, legend, apart=True)
    # A sheet's name is a title, but a vault's is what its author knows it by.
    is_named = len(levels) > 1 or format_of(source) == "vaults"
    rooms, errors = [], []
    for level in levels:
        if isinstance(level, Unread):
            errors.append(level.error)
            continue
        try:
            rooms.append(_room(level, (is_named and level.name) or source.stem, theme, kind))
        except BadInput as error:
            problem = str(error).removeprefix(f"{source.stem}: ")
            errors.append(error if source.name in str(error) else source.error(problem))
    if not rooms:
        raise errors[0]
    if errors and not each_error:
        rooms[0] = dataclasses.replace(rooms[0], notices=(*_as_notices(errors), *rooms[0].notices))
    yield source.name, rooms
    if each_error:
        yield from ((source.name, error) for error in errors)


def _room(sheet: Sheet, name: str, theme: ThemeLike, kind: str | None) -> DrawnRoom:
    from roomwright.rooms.making import make_room

    if kind is None and sheet.notes:
        from roomwright.rooms.kinds import kind_in_note
        from roomwright.themes.loading import load_theme

        loaded = load_theme(theme)
        kind = next(filter(None, (kind_in_note(note.text, loaded) for note in sheet.notes)), None)
    room = make_room(sheet, name, kind)
    notices = sheet.extra.get(NOTICES)
    if not isinstance(notices, list):
        return room
    return dataclasses.replace(room, notices=(*map(str, notices), *room.notices))
