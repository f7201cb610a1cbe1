"""`roomwright export`: a sheet or a floor in another format."""

from typing import Any

import click

from roomwright.cli.output import check_targets, deliver, output_options
from roomwright.formats.reading import read_sheets


@click.command("export")
@click.argument("file")
@click.option("--legend", metavar="NAME|FILE", help="What the glyphs or numbers in FILE mean.")
@output_options
def export_command(file: str, legend: str | None, **output: Any) -> None:
    """Write a sheet or a floor in another format, or show it in the terminal.

    \b
    roomwright export floor.json -o floor.png
    roomwright export floor.json -o master.pdf --player-copy players.pdf
    """
    sheets = read_sheets(file, legend)
    check_targets(numbered=len(sheets) > 1, **output)
    deliver([sheets], numbered_parts=len(sheets) > 1, **output)
