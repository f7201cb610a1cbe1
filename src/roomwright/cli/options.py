"""The options that shape a floor, which `grow` and `survey` share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from roomwright.generate.layouts import NAMES
from roomwright.generate.request import TEMPLATES, Request
from roomwright.preparation import prepare
from roomwright.store import Store

Command = TypeVar("Command", bound=Callable[..., Any])


def _number(*names: str, help: str, metavar: str = "N") -> Callable[[Command], Command]:
    return click.option(*names, type=int, metavar=metavar, help=help)


_OPTIONS: tuple[Callable[[Any], Any], ...] = (
    click.argument("words", nargs=-1, callback=lambda _, __, words: " ".join(words) or None),
    click.option("--sheet", metavar="FILE", help="A drawing to grow round, or a sheet of words."),
    click.option("--keep", metavar="ID,...", help="Pin these rooms of --sheet; regrow the rest."),
    _number("--rooms", help="The exact number of rooms."),
    _number("--loops", help="The exact number of loops.  [default: one for every five rooms]"),
    _number("--locks", help="The number of locked doors, each with its key."),
    click.option(
        "-a",
        "--algorithm",
        type=click.Choice(NAMES),
        help="Attach rooms by short corridors (the default), partition, or scatter.",
    ),
    _number("-x", "--width", metavar="W", help="The exact width, walls included."),
    _number("-y", "--height", metavar="H", help="The exact height, walls included."),
    click.option("--bare", is_flag=True, help="Leave out locks, heights and stocking."),
    click.option(
        "--templates",
        type=click.Choice(TEMPLATES),
        help="Use stored rooms never, half the time or always.  [default: store]",
    ),
    click.option(
        "--store", metavar="FILE", help="The store.  [default: $ROOMWRIGHT_STORE or roomwright.db]"
    ),
    click.option(
        "--prefabs",
        multiple=True,
        metavar="PATH",
        help="A file or folder of rooms, each laid once. May be repeated.",
    ),
    _number("--pick", help="Lay only this many of the prefabs, chosen by the seed."),
    click.option("--repeat", is_flag=True, help="Use prefabs for every room that has no role."),
    click.option("--turn", is_flag=True, help="Let drawn rooms be turned and mirrored."),
    click.option(
        "--legend", metavar="NAME|FILE", help="How to read drawings: crawl, angband or your own."
    ),
    click.option("--theme", metavar="NAME|FILE", help="facility (the default), crypt or your own."),
    click.option("--depth", type=int, metavar="N", help="Deeper floors are harder.  [default: 1]"),
)


def grow_options(command: Command) -> Command:
    """Add the options whose values `request_from` takes."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def request_from(store: str | None, **options: Any) -> Request:
    """The command line, unlike Python, uses the store unless it is told not to."""
    return prepare(store=Store(store), usual_templates="store", **options)
