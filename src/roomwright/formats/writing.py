"""The table of formats that a sheet can be written in, and the way from a sheet to its files.

A writer is `write(sheet, stem, options) -> {file name: content}`. Its first entry is the main
file; any others are companions that go beside it, such as a tileset image. The writer
of a format that binds many sheets into a book is `write(sheets, options) -> content`.
"""

import importlib
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from roomwright.errors import BadInput
from roomwright.formats.digests import with_digest
from roomwright.formats.overwriting import (
    CURE,
    check_replaceable,
    edited_sheet_file,
    holds_sheet,
    is_same_file,
    keep_copies,
    write_signed,
)
from roomwright.sheet import Sheet
from roomwright.sheet.files import StrPath, write_atomic

MOST_PIXELS_A_SQUARE = 512
PAPERS = ("a4", "letter")


class Options(NamedTuple):
    """How to write. Each format uses the fields that its line in `FORMATS` names."""

    player: bool = False
    """Leave out whatever the players should not see. The writer gets the sheet already stripped."""
    pixels: int | None = None
    """Pixels a square. None lets the picture choose."""
    map_only: bool = False
    """Draw the grid alone, edge to edge: no margin, title, key or room labels."""
    scenery: bool = False
    """Draw the place alone, edge to edge: nothing that moves, and secret doors as wall."""
    tile_pages: bool = False
    """Spread a PDF map over pages at one inch a square."""
    paper: str | None = None
    """One of `PAPERS`. None is A4."""
    theme: StrPath | None = None
    """Whose lore a book's key is written from, in place of the floor's own. A file is read."""
    title: str | None = None
    """A book's title."""
    tileset: StrPath | None = None
    """A Tiled tileset file for the map to use. It is read, so a server must not pass it on."""
    floor_tile: str | int | None = None
    wall_tile: str | int | None = None
    """The tiles for generated floor and wall in a Tiled map, each as `ID` or `TILESET:ID`."""
    terrain: Mapping[str, str] | Sequence[str] = ()
    """Which of the tileset's terrains paints what: `{"wall": "Brick"}` or `["wall=Brick"]`."""
    embed_tileset: bool | None = None
    """Whether the map holds the tileset or links to it. None embeds it in JSON only."""
    folder: str = ""
    """Where the files are going. `files_at` sets it; it is not the caller's to give."""


class Format(NamedTuple):
    """A line of the table."""

    name: str
    endings: tuple[str, ...]
    """The first is the usual one. Where formats share an ending, it picks the one listed first."""
    media_type: str
    title: str
    writer: str
    """`module:function`, under `roomwright.formats.write`."""
    options: tuple[str, ...] = ()
    """The fields of `Options` that it heeds, besides `player`."""
    prints: bool = False
    """Whether it is a single text file, and so can go to standard output."""
    binds: bool = False
    """Whether one file can hold the book of many sheets."""


_JSON = "application/json"
_PICTURE = ("pixels", "map_only", "scenery")
_VTT = ("pixels", "scenery")
_TILED = ("pixels", "tileset", "floor_tile", "wall_tile", "terrain", "embed_tileset")
_BOOK = ("theme", "title")
_PAGES = ("tile_pages", "paper", *_BOOK)
_VTT_ENDINGS = (".dd2vtt", ".uvtt", ".df2vtt")
_TABLE = (
    Format("sheet", (".json",), _JSON, "Roomwright sheet", "grids:sheet_file", prints=True),
    Format("png", (".png",), "image/png", "PNG picture", "pictures:png", _PICTURE),
    Format("svg", (".svg",), "image/svg+xml", "SVG picture", "pictures:svg", _PICTURE, True),
    Format("pdf", (".pdf",), "application/pdf", "PDF to print", "books:pdf", _PAGES, binds=True),
    Format("html", (".html",), "text/html", "Book as a web page", "books:html", _BOOK, True, True),
    Format(
        "md",
        (".md", ".markdown"),
        "text/markdown",
        "Key as Markdown",
        "books:markdown",
        _BOOK,
        True,
        True,
    ),
    Format("dd2vtt", _VTT_ENDINGS, _JSON, "Universal VTT", "vtt:write", _VTT, prints=True),
    Format("txt", (".txt",), "text/plain", "Text map", "grids:txt", prints=True),
    Format("csv", (".csv",), "text/csv", "CSV grid", "grids:csv", prints=True),
    Format("digits", (".txt",), "text/plain", "Digits", "grids:digits", prints=True),
    Format("plan", (".mmd",), "text/plain", "Plan, as a Mermaid chart", "plan:write", prints=True),
    Format("glb", (".glb",), "model/gltf-binary", "glTF 3D model", "glb:write"),
    Format("board", (".json",), _JSON, "Board JSON", "grids:board", prints=True),
    Format("tmx", (".tmx",), "application/xml", "Tiled map", "tiled:tmx", _TILED),
    Format("tmj", (".tmj",), _JSON, "Tiled map as JSON", "tiled:tmj", _TILED),
    Format("godot", (".tscn",), "text/plain", "Godot 4 scene", "godot:write", ("pixels",), True),
)
FORMATS = {line.name: line for line in _TABLE}


def format_named(name: str) -> Format:
    """The format with this name, or with this ending as its name: `json`, `uvtt`."""
    found = FORMATS.get(str(name).lower()) or _with_ending(f".{name}")
    if found is None:
        raise BadInput(f"There is no format called {name!r}. Use one of {', '.join(FORMATS)}.")
    return found


def format_for(path: StrPath, name: str | None = None) -> Format:
    """The format that `name` asks for, or else the one that the file's ending names."""
    found = _with_ending(os.path.splitext(path)[1]) if name is None else format_named(name)
    if found is None:
        endings = dict.fromkeys(line.endings[0] for line in FORMATS.values())
        raise BadInput(
            f"{path}: the ending names no format. End it in one of {' '.join(endings)}, "
            "or give --format."
        )
    return found


def _with_ending(ending: str) -> Format | None:
    return next((line for line in FORMATS.values() if ending.lower() in line.endings), None)


def read_options(given: Mapping[str, Any], formats: Iterable[Format]) -> Options:
    """Options from keywords. One that none of these formats would heed is refused."""
    known = {name: usual for name, usual in Options._field_defaults.items() if name != "folder"}
    heeded = {"player"}.union(*(line.options for line in formats))
    for name, value in given.items():
        if name not in known:
            raise BadInput(f"There is no option called {name!r}. Use {', '.join(known)}.")
        if name not in heeded and value != known[name]:
            takers = ", ".join(line.name for line in FORMATS.values() if name in line.options)
            flag = name.replace("_", "-")
            raise BadInput(
                f"--{flag} works only with {takers}. Write one of those or leave it out."
            )
    options = Options(**given)
    pixels, most = options.pixels, MOST_PIXELS_A_SQUARE
    if pixels is not None and not (type(pixels) is int and 1 <= pixels <= most):
        raise BadInput(f"pixels is {pixels!r}. Use a whole number from 1 to {most}.")
    if options.paper not in (None, *PAPERS):
        raise BadInput(f"paper is {options.paper!r}. Use {' or '.join(PAPERS)}.")
    return options


def render(sheet: Sheet, format: str, stem: str = "floor", **options: Any) -> dict[str, bytes]:
    """The files of a sheet in one format, by name, with the main file first."""
    line = format_named(format)
    return _render(sheet, line, stem, read_options(options, [line]))


def render_book(sheets: Sequence[Sheet], format: str, **options: Any) -> bytes:
    """One file with all these sheets in it, such as every floor of a dungeon."""
    line = book_format(format_named(format))
    return bound(sheets, line, read_options(options, [line]))


def book_format(line: Format) -> Format:
    """The format itself, if it can hold a book."""
    if not line.binds:
        endings = ", ".join(each.endings[0] for each in FORMATS.values() if each.binds)
        raise BadInput(f"A book cannot be {line.name}. End its name in one of {endings}.")
    return line


def bound(sheets: Sequence[Sheet], line: Format, options: Options) -> bytes:
    """The book of these sheets."""
    if not sheets:
        raise BadInput("A book needs one sheet or more.")
    return with_digest(_writer(line)(sheets, options), line.endings[0])


def _render(sheet: Sheet, line: Format, stem: str, options: Options) -> dict[str, bytes]:
    if line.binds:
        return {stem + line.endings[0]: bound([sheet], line, options)}
    if options.player:
        from roomwright.formats.player import players_copy

        sheet = players_copy(sheet)
    files: dict[str, bytes] = _writer(line)(sheet, stem, options)
    # A copy of a drawing is still a drawing, and may be the only one.
    if line.name == "sheet" and sheet.generator is None and not options.player:
        return files
    for index, (name, data) in enumerate(files.items()):
        # A picture beside a map may be the user's own art, which stays as it is.
        if not (index and name.endswith(".png")):
            files[name] = with_digest(data, os.path.splitext(name)[1])
    return files


def _writer(line: Format) -> Any:
    module, function = line.writer.split(":")
    return getattr(importlib.import_module(f"roomwright.formats.write.{module}"), function)


def files_at(sheet: Sheet, path: StrPath, line: Format, options: Options) -> dict[str, bytes]:
    """What saving would write, by path: the main file at `path`, and its companions beside it."""
    folder, name = os.path.split(path)
    options = options._replace(folder=folder)
    (_, main), *companions = _render(sheet, line, os.path.splitext(name)[0], options).items()
    return {os.fspath(path): main} | {os.path.join(folder, n): data for n, data in companions}


def check_not_reduced(
    path: str, line: Format, options: Options, inputs: Iterable[StrPath], force: bool
) -> None:
    """Refuse to replace a file that was read with a lesser copy, whoever wrote the file.

    A floor may give way to the next one grown from it, but not to its players' copy or a picture.
    """
    if force or not any(is_same_file(path, each) for each in inputs):
        return
    if options.player or (line.name != "sheet" and holds_sheet(path)):
        lesser = "the players' copy" if options.player else f"a {line.name} file"
        raise BadInput(f"{path}: this is also the input, and {lesser} would hold less. {CURE}")


def write_files(files: Mapping[str, bytes], force: bool = False) -> None:
    """Write each file atomically, and none at all if any one would replace a drawing."""
    in_doubt = {path: check_replaceable(path, data, force) for path, data in files.items()}
    keep_copies({path: old for path, old in in_doubt.items() if old})
    # Companions first, so that a main file never names one that is not there yet.
    for path, data in reversed(list(files.items())):
        write_signed(path, data)


def save(
    sheet: Sheet, path: StrPath, format: str | None = None, *, force: bool = False, **options: Any
) -> None:
    """Write a sheet in `format`, or in the format that the file's ending names."""
    line = format_for(path, format)
    how = read_options(options, [line])
    if sheet.path is not None and is_same_file(path, sheet.path):
        check_not_reduced(os.fspath(path), line, how, [sheet.path], force)
        if line.name == "sheet" and not how.player and sheet.generator is not None:
            # A floor that is loaded, changed and saved back is somebody's work.
            write_atomic(path, edited_sheet_file(sheet))
            return
    write_files(files_at(sheet, path, line, how), force)


def save_book(
    dungeon: Iterable[Sheet | Iterable[Sheet]],
    path: StrPath,
    *,
    force: bool = False,
    **options: Any,
) -> None:
    """Write sheets, or what `grow_dungeon` returns, as one `.pdf`, `.html` or `.md` file.

    `options` are those of `roomwright export`, such as `paper="letter"` and `player=True`.
    """
    floors = [dungeon] if isinstance(dungeon, Sheet) else dungeon
    sheets = [s for floor in floors for s in ([floor] if isinstance(floor, Sheet) else floor)]
    if not all(isinstance(sheet, Sheet) for sheet in sheets):
        raise BadInput("save_book takes sheets. Read a file with roomwright.load first.")
    write_files({os.fspath(path): render_book(sheets, format_for(path).name, **options)}, force)
