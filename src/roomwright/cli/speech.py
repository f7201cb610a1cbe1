"""Printing. Results go to standard output and all else to standard error."""

import re

import click

# Names and notes come from files, and must not be able to drive the terminal.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def tame(text: str) -> str:
    """Text with its control characters spelled out."""
    return _CONTROLS.sub(lambda match: f"\\x{ord(match[0]):02x}", text)


def say(text: str) -> None:
    """Print a result."""
    click.echo(tame(text))


def tell(text: str) -> None:
    """Print a remark, a warning or an error."""
    click.echo(tame(text), err=True)


def counted(count: int, noun: str) -> str:
    """A number with its noun: 1 room, 2 rooms."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
