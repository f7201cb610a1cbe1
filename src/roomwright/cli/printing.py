"""Printing. Results go to standard output and all else to standard error."""

import os
import re
from contextlib import suppress
from typing import TextIO

import click

_USUAL_COLUMNS = 80
# Names and notes come from files, and must not be able to drive the terminal.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Text with its control characters spelled out."""
    return _CONTROLS.sub(lambda match: f"\\x{ord(match[0]):02x}", text)


def say(text: str) -> None:
    """Print a result."""
    click.echo(printable(text))


def tell(text: str) -> None:
    """Print a remark, a warning or an error."""
    click.echo(printable(text), err=True)


def takes_colour(stream: TextIO) -> bool:
    """Whether a stream is a terminal that can show colour, and whose user has not declined it."""
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def columns_of(stream: TextIO) -> int:
    """How wide a stream's terminal is. `shutil` can tell too, but is slow to import."""
    with suppress(KeyError, ValueError):
        return max(1, int(os.environ["COLUMNS"]))
    with suppress(OSError, ValueError):
        return os.get_terminal_size(stream.fileno()).columns or _USUAL_COLUMNS
    return _USUAL_COLUMNS
