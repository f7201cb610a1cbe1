"""The options that shape a floor, which `grow` and `survey` share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from roomwright.generate.options import ABOUT, DEFAULTS
from roomwright.generate.request import Request
from roomwright.preparation import prepare
from roomwright.store import Store

Command = TypeVar("Command", bound=Callable[..., Any])


def grow_options(command: Command) -> Command:
    """Add the options whose values `request_from` takes."""
    for name, about in reversed(ABOUT.items()):
        flags = filter(None, (about.short, f"--{name.replace('_', '-')}"))
        if DEFAULTS[name] is False:
            option = click.option(*flags, is_flag=True, help=about.help)
        else:
            type = click.Choice(about.choices) if about.choices else int if about.within else str
            option = click.option(
                *flags, type=type, metavar=about.metavar, multiple=about.repeats, help=about.help
            )
        command = option(command)
    words = click.argument("words", nargs=-1, callback=lambda _, __, words: " ".join(words) or None)
    return words(command)


def request_from(store: str | None, **options: Any) -> Request:
    """The command line, unlike Python, uses the store unless it is told not to."""
    return prepare(store=Store(store), usual_templates="store", **options)
