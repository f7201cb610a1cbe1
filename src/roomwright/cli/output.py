"""Where floors go: the options that `grow` and `export` share, and the writing itself."""

import glob
import os
import re
import shutil
import sys
import warnings
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

import click

from roomwright.cli.speech import tell
from roomwright.draw.terminal import key_text, map_text
from roomwright.errors import BadInput
from roomwright.formats import writing
from roomwright.formats.overwriting import check_not_read, check_replaceable
from roomwright.formats.writing import Format, Options
from roomwright.sheet import Sheet

Command = TypeVar("Command", bound=Callable[..., Any])

_STANDARD_OUTPUT = "-"
_OPTIONS = (
    click.option(
        "-o",
        "--output",
        "outputs",
        multiple=True,
        metavar="FILE",
        help="Write a file, in the format that its ending names. May be repeated.",
    ),
    click.option(
        "--book",
        "books",
        multiple=True,
        metavar="FILE",
        help="Write every floor, with its key, as one .pdf, .html or .md. May be repeated.",
    ),
    click.option(
        "--format",
        metavar="NAME",
        help=f"The format, whatever the ending: {', '.join(writing.FORMATS)}.",
    ),
    click.option(
        "--player", is_flag=True, help="Leave out secret rooms, traps, monsters, notes and amber."
    ),
    click.option(
        "--player-copy",
        "player_copies",
        multiple=True,
        metavar="FILE",
        help="Also write this file, as --player would. May be repeated.",
    ),
    click.option("--pixels", type=int, metavar="N", help="Pixels a square, in pictures."),
    click.option(
        "--map-only", is_flag=True, help="Draw the grid edge to edge: no title, key or labels."
    ),
    click.option("--scenery", is_flag=True, help="Draw the place alone, for a tabletop."),
    click.option("--tile-pages", is_flag=True, help="Spread a PDF over pages, an inch a square."),
    click.option(
        "--paper",
        type=click.Choice(writing.PAPERS, case_sensitive=False),
        help="The page size of a PDF.  [default: a4]",
    ),
    click.option("--tileset", metavar="FILE", help="Paint a Tiled map with this tileset."),
    click.option(
        "--terrain",
        multiple=True,
        metavar="KIND=NAME",
        help="Its terrain for wall, floor, water or pit, if not named so. May be repeated.",
    ),
    click.option(
        "--embed-tileset/--link-tileset",
        default=None,
        help="Hold the tileset in the map, or link to it.  [default: .tmj holds, .tmx links]",
    ),
    click.option("--floor-tile", metavar="[SET:]ID", help="Your tile for floor, in a Tiled map."),
    click.option("--wall-tile", metavar="[SET:]ID", help="Your tile for wall, in a Tiled map."),
    click.option("--force", is_flag=True, help="Replace a file even if it may be your work."),
)


class _Target(NamedTuple):
    path: str
    format: Format | None
    """None is the map for the terminal."""
    options: Options
    is_book: bool = False


def output_options(command: Command) -> Command:
    """Add the options whose values `check_targets` and `deliver` take as keywords."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def take_output_options(given: dict[str, Any]) -> dict[str, Any]:
    """Remove the values of `output_options` from a command's keywords, and return them."""
    probe = click.command()(output_options(lambda: None))
    return {name: given.pop(name) for option in probe.params if (name := option.name) in given}


def check_targets(
    *, numbered: bool = False, force: bool = False, inputs: Sequence[str] = (), **options: Any
) -> None:
    """Refuse a bad target before any work is done. `inputs` are the files that the command reads.

    With `numbered`, the files' names are not known yet, and `deliver` checks them when they are.
    """
    for target in _targets(**options):
        if target.path != _STANDARD_OUTPUT and (target.is_book or not numbered):
            check_not_read(target.path, () if force else inputs)
            check_replaceable(target.path, force=force)


@contextmanager
def warnings_told() -> Iterator[None]:
    """Show what the writers warn of as plain sentences, each one once."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        yield
    for text in dict.fromkeys(str(warning.message) for warning in caught):
        tell(f"Warning: {text}")


@warnings_told()
def deliver(
    dungeon: Sequence[Sequence[Sheet]],
    numbered_floors: bool = False,
    numbered_parts: bool = False,
    *,
    force: bool = False,
    inputs: Sequence[str] = (),
    **options: Any,
) -> None:
    """Write every sheet of `dungeon[floor][part]` to every target, or print it if there is none."""
    targets = _targets(**options)
    sheets = list(_numbered(dungeon, numbered_floors, numbered_parts))
    files: dict[str, bytes] = {}
    for target in targets:
        for name, data in _files_of(target, sheets):
            if files.setdefault(name, data) != data:
                raise BadInput(f"{name}: two outputs need this name. Rename one of them.")
            check_not_read(name, () if force else inputs)
    writing.write_files(files, force)
    for target in targets:
        if target.path == _STANDARD_OUTPUT:
            for _, heading, sheet in sheets:
                _print(sheet, heading, target)
    if files:
        tell(f"Wrote {', '.join(files)}")
    if (numbered_floors or numbered_parts) and (old := _left_over(targets, files, inputs)):
        tell(f"Note: left as they were, and no part of this dungeon: {', '.join(old)}")


def _files_of(target: _Target, sheets: list[tuple[str, str, Sheet]]) -> Iterator[tuple[str, bytes]]:
    path, line, how, is_book = target
    if line is None or path == _STANDARD_OUTPUT:
        return
    if is_book:
        yield path, writing.bound([sheet for _, _, sheet in sheets], line, how)
        return
    stem, ending = os.path.splitext(path)
    for suffix, _, sheet in sheets:
        yield from writing.files_at(sheet, stem + suffix + ending, line, how).items()


def _left_over(
    targets: list[_Target], written: Collection[str], inputs: Sequence[str]
) -> list[str]:
    """Files that are numbered like this run's, and so may be taken for more of its floors."""
    old = set()
    for target in targets:
        if target.path != _STANDARD_OUTPUT and not target.is_book:
            stem, ending = os.path.splitext(target.path)
            for path in glob.glob(f"{glob.escape(stem)}-*{glob.escape(ending)}"):
                if re.fullmatch(r"(-\d+){1,2}", path[len(stem) :].removesuffix(ending)):
                    old.add(path)
    return sorted(old.difference(written, inputs), key=lambda path: (len(path), path))


def _targets(
    outputs: Sequence[str] = (),
    player_copies: Sequence[str] = (),
    books: Sequence[str] = (),
    format: str | None = None,
    **given: Any,
) -> list[_Target]:
    if books and format is not None and not outputs and not player_copies:
        raise BadInput("--format is for -o. A book's format goes by the ending of its name.")
    masters = outputs or [_STANDARD_OUTPUT] * (not books)
    lines = {path: _format(path, format) for path in (*masters, *player_copies)}
    bindings = {path: writing.book_format(writing.format_for(path)) for path in books}
    options = writing.read_options(given, filter(None, (*lines.values(), *bindings.values())))
    targets: dict[str, _Target] = {}
    for target in (
        *(_Target(path, lines[path], options) for path in masters),
        *(_Target(path, lines[path], replace(options, player=True)) for path in player_copies),
        *(_Target(path, line, options, True) for path, line in bindings.items()),
    ):
        if targets.setdefault(os.path.realpath(target.path), target)[1:] != target[1:]:
            raise BadInput(f"{target.path}: two outputs need this name. Rename one of them.")
    return list(targets.values())


def _format(path: str, name: str | None) -> Format | None:
    if path != _STANDARD_OUTPUT:
        return writing.format_for(path, name)
    line = None if name is None else writing.format_named(name)
    if line is not None and not line.prints:
        raise BadInput(f"{line.name} cannot be printed. Name a file: -o floor{line.endings[0]}")
    return line


def _numbered(
    dungeon: Sequence[Sequence[Sheet]], floors: bool, parts: bool
) -> Iterator[tuple[str, str, Sheet]]:
    """Each sheet, with the end of its file's name and its heading in the terminal."""
    for floor, sheets in enumerate(dungeon, 1):
        for part, sheet in enumerate(sheets, 1):
            places = [("floor", floor)] * floors + [("part", part)] * parts
            heading = ", ".join(f"{word} {number}" for word, number in places).capitalize()
            yield "".join(f"-{number}" for _, number in places), heading, sheet


def _print(sheet: Sheet, heading: str, target: _Target) -> None:
    if heading:
        tell(heading)
    if target.format is not None:
        (data,) = writing.files_at(sheet, "floor", target.format, target.options).values()
        click.echo(data, nl=False)
        return
    if target.options.player:
        from roomwright.formats.player import players_copy

        sheet = players_copy(sheet)
    click.echo(map_text(sheet, _takes_colour(sys.stdout)))
    columns = shutil.get_terminal_size().columns
    if key := key_text(sheet, _takes_colour(sys.stderr), columns):
        click.echo(key, err=True)


def _takes_colour(stream: Any) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
