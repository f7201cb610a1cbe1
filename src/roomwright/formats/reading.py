"""Sheets and rooms from files of any format.

Wherever a file is named, `FILE#NAME` picks one of the maps that it holds.
"""

import dataclasses
import importlib
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NoReturn

from roomwright.errors import BadInput, RoomwrightError
from roomwright.formats.legends import Legend
from roomwright.formats.legends.loading import LegendLike, load_legend
from roomwright.formats.notices import NOTICES, notices_of
from roomwright.formats.read import text
from roomwright.formats.read.detection import format_of, is_tileset
from roomwright.formats.read.folders import maps_among, maps_in
from roomwright.formats.read.levels import Level, Unread
from roomwright.formats.read.literals import sheet_of_literal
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
    source, wanted = _opened(path)
    return _sheets_in(source, load_legend(legend), wanted)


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
    """The one sheet in a file."""
    source, wanted = _opened(path)
    levels = _picked(source, _read(source, load_legend(legend)), wanted)
    if len(levels) > 1 and any(isinstance(level, Sheet) for level in levels):
        _ask_for_one(source, levels, f"it holds {len(levels)} maps")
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
                source, wanted = _opened(file)
                if not (is_folder and is_tileset(source)):
                    yield from _rooms_in(source, loaded, theme, kind, each_error, wanted)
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
    return _room(sheet_of_literal(rows_or_text, name, load_legend(legend)), name, theme, None)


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


def _opened(path: StrPath) -> tuple[Source, str]:
    """A file, and the name after any # that is no part of its own name."""
    file, _, wanted = os.fspath(path).rpartition("#")
    if os.path.exists(path) or not os.path.isfile(file):
        return Source.open(path), ""
    return Source.open(file), wanted


def _picked(source: Source, levels: Sequence[Level], wanted: str) -> Sequence[Level]:
    """The map of that name, or all of them if none is wanted."""
    named = [level for level in levels if wanted and _label(source, level) == wanted]
    if wanted and not named and any(isinstance(level, Sheet) for level in levels):
        _ask_for_one(source, levels, f"it has no map {wanted!r}")
    return named[:1] or levels


def _ask_for_one(source: Source, levels: Sequence[Level], problem: str) -> NoReturn:
    labels = [_label(source, level) for level in levels]
    example = next(_label(source, level) for level in levels if isinstance(level, Sheet))
    more = " and more" if len(labels) > _MOST_LISTED else ""
    source.refuse(
        f"{problem}. Pick one as {source.name}#{example}. "
        f"They are: {', '.join(labels[:_MOST_LISTED])}{more}."
    )


def _sheets_in(source: Source, legend: Legend | None, wanted: str = "") -> list[Sheet]:
    levels = _picked(source, _read(source, legend), wanted)
    sheets = [level for level in levels if isinstance(level, Sheet)]
    errors = [level.error for level in levels if isinstance(level, Unread)]
    if not sheets:
        raise errors[0]
    if errors:
        sheets[0].extra[NOTICES] = [*_as_notices(errors), *notices_of(sheets[0])]
    return sheets


def _as_notices(errors: list[BadInput]) -> list[str]:
    notices = [f"A map was left out. {error}" for error in errors[:_MOST_LISTED]]
    if len(errors) > _MOST_LISTED:
        notices.append(f"So were {len(errors) - _MOST_LISTED:,} more.")
    return notices


def _rooms_in(
    source: Source,
    legend: Legend | None,
    theme: ThemeLike,
    kind: str | None,
    each_error: bool,
    wanted: str = "",
) -> RoomsOfFiles:
    levels = _read(source, legend, apart=True)
    # A sheet's name is a title, but a vault's is what its author knows it by.
    is_named = len(levels) > 1 or format_of(source) == "vaults"
    rooms, errors = [], []
    for level in _picked(source, levels, wanted):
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
    notices = notices_of(sheet)
    return dataclasses.replace(room, notices=(*notices, *room.notices)) if notices else room
