"""Sheets and rooms from files of any format."""

import dataclasses
import importlib
import os
import textwrap
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from roomwright.errors import BadInput, RoomwrightError
from roomwright.formats.legends import PLAIN, Legend
from roomwright.formats.legends.loading import LegendLike, load_legend
from roomwright.formats.read import rows, text
from roomwright.formats.read.canvas import NOTICES
from roomwright.formats.read.detection import format_of, is_tileset
from roomwright.formats.read.folders import maps_in
from roomwright.formats.source import Source
from roomwright.rooms.drawn import DrawnRoom
from roomwright.sheet import Sheet
from roomwright.sheet.files import StrPath
from roomwright.sheet.limits import MOST_FILE_BYTES
from roomwright.themes.theme import Theme

Reader = Callable[[Source, Legend | None], list[Sheet]]
ThemeLike = Theme | StrPath | None


def read_sheets(path: StrPath, legend: LegendLike = None) -> list[Sheet]:
    """Every sheet in a file: one, or for an LDtk project one a level."""
    return _read(Source.open(path), load_legend(legend))


def read_upload(data: bytes, filename: str, legend: LegendLike = None) -> list[Sheet]:
    """Every sheet in a file that came from elsewhere, and so may name no other file."""
    source = Source(data, filename)
    if len(data) > MOST_FILE_BYTES:
        source.refuse(f"the file is over the limit of {MOST_FILE_BYTES // 2**20} MB. Split it.")
    return _read(source, load_legend(legend))


def read_sheet(path: StrPath, legend: LegendLike = None) -> Sheet:
    """The one sheet in a file. `FILE#NAME` picks one of several."""
    file, _, wanted = os.fspath(path).rpartition("#")
    if os.path.exists(path) or not os.path.isfile(file):
        file, wanted = os.fspath(path), ""
    source = Source.open(file)
    sheets = _read(source, load_legend(legend))
    labels = [_label(source, sheet) for sheet in sheets]
    if wanted in labels and wanted:
        return sheets[labels.index(wanted)]
    if len(sheets) > 1 or wanted:
        listed = ", ".join(labels[:12]) + (" and more" if len(labels) > 12 else "")
        problem = f"it has no map {wanted!r}" if wanted else f"it holds {len(sheets)} maps"
        source.refuse(f"{problem}. Pick one as {file}#{labels[0]}. They are: {listed}.")
    return sheets[0]


def read_rooms(
    paths: Iterable[StrPath],
    legend: LegendLike = None,
    theme: ThemeLike = None,
    kind: str | None = None,
) -> Iterator[tuple[str, list[DrawnRoom] | RoomwrightError]]:
    """The rooms of each file, or why it has none, so that one bad file stops no other."""
    loaded = load_legend(legend)
    for path in [os.fspath(path) for path in paths]:
        is_folder = os.path.isdir(path)
        try:
            files = list(maps_in(path)) if is_folder else [path]
            if not files:
                raise BadInput(f"{path}: the folder holds no rooms. Check its name.")
        except RoomwrightError as error:
            yield path, error
            continue
        for file in files:
            try:
                source = Source.open(file)
                if not (is_folder and is_tileset(source)):
                    yield file, _rooms_in(source, loaded, theme, kind)
            except RoomwrightError as error:
                yield file, error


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


def _read(source: Source, legend: Legend | None, apart: bool = False) -> list[Sheet]:
    name = format_of(source)
    reader: Reader = importlib.import_module(f"roomwright.formats.read.{name}").read
    sheets = (text.read_apart if apart and name == "text" else reader)(source, legend)
    if source.folder is not None:
        for sheet in sheets:
            # The store knows a sheet by its path, so the maps of one file must not share one.
            sheet.path = source.name + (f"#{_label(source, sheet)}" if len(sheets) > 1 else "")
    return sheets


def _label(source: Source, sheet: Sheet) -> str:
    return (sheet.name or "").removeprefix(f"{source.stem}-")


def _rooms_in(
    source: Source, legend: Legend | None, theme: ThemeLike, kind: str | None
) -> list[DrawnRoom]:
    sheets = _read(source, legend, apart=True)
    rooms = []
    for sheet in sheets:
        name = source.stem if len(sheets) == 1 else sheet.name or source.stem
        try:
            rooms.append(_room(sheet, name, theme, kind))
        except BadInput as error:
            if source.name in str(error):
                raise
            source.refuse(str(error).removeprefix(f"{source.stem}: "))
    return rooms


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
