"""Writing floors to their files, or printing them."""

import os
import re
import sys
import warnings
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

from roomwright.cli.printing import columns_of, takes_colour, tell
from roomwright.cli.targets import STANDARD_OUTPUT, Target, targets_of
from roomwright.draw.terminal import key_text, map_text
from roomwright.errors import BadInput
from roomwright.formats import writing
from roomwright.sheet import Sheet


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
    targets = targets_of(**options)
    sheets = list(_numbered(dungeon, numbered_floors, numbered_parts))
    files: dict[str, bytes] = {}
    for target in targets:
        for name, data in _files_of(target, sheets):
            if files.setdefault(name, data) != data:
                raise BadInput(f"{name}: two outputs need this name. Rename one of them.")
            if target.format:
                writing.check_not_reduced(name, target.format, target.options, inputs, force)
    writing.write_files(files, force)
    for target in targets:
        if target.path == STANDARD_OUTPUT:
            for _, heading, sheet in sheets:
                _print(sheet, heading, target)
    if files:
        tell(f"Wrote {', '.join(files)}")
    if (numbered_floors or numbered_parts) and (old := _left_over(targets, files, inputs)):
        tell(f"Note: left as they were, and no part of this dungeon: {', '.join(old)}")


def _files_of(target: Target, sheets: list[tuple[str, str, Sheet]]) -> Iterator[tuple[str, bytes]]:
    path, line, how, is_book = target
    if line is None or path == STANDARD_OUTPUT:
        return
    if is_book:
        yield path, writing.bound([sheet for _, _, sheet in sheets], line, how)
        return
    stem, ending = os.path.splitext(path)
    for suffix, _, sheet in sheets:
        yield from writing.files_at(sheet, stem + suffix + ending, line, how).items()


def _left_over(targets: list[Target], written: Collection[str], inputs: Sequence[str]) -> list[str]:
    """Files that are numbered like this run's, and so may be taken for more of its floors."""
    import glob

    old = set()
    for target in targets:
        if target.path != STANDARD_OUTPUT and not target.is_book:
            stem, ending = os.path.splitext(target.path)
            for path in glob.glob(f"{glob.escape(stem)}-*{glob.escape(ending)}"):
                if re.fullmatch(r"(-\d+){1,2}", path[len(stem) :].removesuffix(ending)):
                    old.add(path)
    return sorted(old.difference(written, inputs), key=lambda path: (len(path), path))


def _numbered(
    dungeon: Sequence[Sequence[Sheet]], floors: bool, parts: bool
) -> Iterator[tuple[str, str, Sheet]]:
    """Each sheet, with the end of its file's name and its heading in the terminal."""
    for floor, sheets in enumerate(dungeon, 1):
        for part, sheet in enumerate(sheets, 1):
            places = [("floor", floor)] * floors + [("part", part)] * parts
            heading = ", ".join(f"{word} {number}" for word, number in places).capitalize()
            yield "".join(f"-{number}" for _, number in places), heading, sheet


def _print(sheet: Sheet, heading: str, target: Target) -> None:
    if heading:
        tell(heading)
    if target.format is not None:
        (data,) = writing.files_at(sheet, "floor", target.format, target.options).values()
        click.echo(data, nl=False)
        return
    if target.options.player:
        from roomwright.formats.player import players_copy

        sheet = players_copy(sheet)
    click.echo(map_text(sheet, takes_colour(sys.stdout)))
    if key := key_text(sheet, takes_colour(sys.stderr), columns_of(sys.stderr)):
        click.echo(key, err=True)
