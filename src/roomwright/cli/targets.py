"""Where floors are to go: the options that `grow` and `export` share, read and checked."""

import os
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

import click

from roomwright.errors import BadInput
from roomwright.formats import writing
from roomwright.formats.overwriting import check_replaceable
from roomwright.formats.writing import Format, Options

Command = TypeVar("Command", bound=Callable[..., Any])

STANDARD_OUTPUT = "-"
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


class Target(NamedTuple):
    """One file to write, or standard output."""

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
    for target in targets_of(**options):
        if target.format and target.path != STANDARD_OUTPUT and (target.is_book or not numbered):
            writing.check_not_reduced(target.path, target.format, target.options, inputs, force)
            check_replaceable(target.path, force=force)


def targets_of(
    outputs: Sequence[str] = (),
    player_copies: Sequence[str] = (),
    books: Sequence[str] = (),
    format: str | None = None,
    **given: Any,
) -> list[Target]:
    """The targets that the values of `output_options` name, each once."""
    if books and format is not None and not outputs and not player_copies:
        raise BadInput("--format is for -o. A book's format goes by the ending of its name.")
    masters = outputs or [STANDARD_OUTPUT] * (not books)
    lines = {path: _format(path, format) for path in (*masters, *player_copies)}
    bindings = {path: writing.book_format(writing.format_for(path)) for path in books}
    options = writing.read_options(given, filter(None, (*lines.values(), *bindings.values())))
    targets: dict[str, Target] = {}
    for target in (
        *(Target(path, lines[path], options) for path in masters),
        *(Target(path, lines[path], options._replace(player=True)) for path in player_copies),
        *(Target(path, line, options, True) for path, line in bindings.items()),
    ):
        if targets.setdefault(os.path.realpath(target.path), target)[1:] != target[1:]:
            raise BadInput(f"{target.path}: two outputs need this name. Rename one of them.")
    return list(targets.values())


def _format(path: str, name: str | None) -> Format | None:
    if path != STANDARD_OUTPUT:
        return writing.format_for(path, name)
    line = None if name is None else writing.format_named(name)
    if line is not None and not line.prints:
        raise BadInput(f"{line.name} cannot be printed. Name a file: -o floor{line.endings[0]}")
    return line
