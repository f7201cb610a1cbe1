"""The options that shape a floor.

The flags, the keywords and a floor's record all come from here.
"""

from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from roomwright.rooms.ports import MOST_CORRIDOR_WIDTH
from roomwright.sheet.limits import MOST_SIDE

LAYOUT_NAMES = ("grow", "bsp", "rooms", "cave", "halls", "snap")
TEMPLATES = ("rules", "store", "always")
MOST_ROOMS = 1_000_000
MOST_LOCKS = 500
MOST_DEPTH = 1_000
LEAST_SIDE = 5


class About(NamedTuple):
    """What is known of an option besides its name and its default."""

    help: str
    metavar: str | None = None
    short: str | None = None
    within: tuple[int, int] | None = None
    """The range of an option that is a whole number."""
    choices: tuple[str, ...] = ()
    repeats: bool = False
    is_recorded: bool = True
    """Whether it is a field of a floor's `generator`."""
    is_inherited: bool = False
    """Whether a floor that is regrown takes it from the floor before."""


def _option(help: str, metavar: str | None = None, default: Any = None, **about: Any) -> Any:
    return field(default=default, metadata={"about": About(help, metavar, **about)})


def _number(help: str, least: int, most: int, metavar: str = "N", **about: Any) -> Any:
    return _option(help, metavar, within=(least, most), **{"is_inherited": True} | about)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Options:
    """As a caller gives them, so that most may be of several types. None is "not said"."""

    sheet: Any = _option("A drawing to grow round, or a sheet of words.", "FILE", is_recorded=False)
    keep: Any = _option("Pin these rooms of --sheet; regrow the rest.", "ID,...")
    plan: Any = _option(
        'Which rooms join which: "start --> hub --> exit; hub --> shop".',
        "TEXT|FILE",
        is_recorded=False,
    )
    rooms: int | None = _number("The exact number of rooms.", 1, MOST_ROOMS)
    loops: int | None = _number(
        "The exact number of loops.  [default: one for every five rooms]", 0, MOST_ROOMS
    )
    locks: int | None = _number("The number of locked doors, each with its key.", 0, MOST_LOCKS)
    algorithm: str | None = _option(
        "The layout.  [default: the theme's, or grow]",
        short="-a",
        choices=LAYOUT_NAMES,
        is_inherited=True,
    )
    corridor_width: int | None = _number(
        "The width of corridors and doors, from 1 to 3.", 1, MOST_CORRIDOR_WIDTH
    )
    width: int | None = _number(
        "The exact width, walls included.", LEAST_SIDE, MOST_SIDE, "W", short="-x"
    )
    height: int | None = _number(
        "The exact height, walls included.", LEAST_SIDE, MOST_SIDE, "H", short="-y"
    )
    entrance: Any = _option("The square that the entrance must have.", "X,Y", is_inherited=True)
    exit: Any = _option("The square that the exit must have.", "X,Y", is_inherited=True)
    bare: bool = _option("Leave out locks, heights and stocking.", None, False, is_inherited=True)
    templates: str | None = _option(
        "Use stored rooms never, half the time or always.  [default: store]",
        choices=TEMPLATES,
        is_inherited=True,
    )
    store: Any = _option(
        "The store.  [default: $ROOMWRIGHT_STORE or roomwright.db]", "FILE", is_recorded=False
    )
    exclude: Any = _option("Stored rooms not to lay.", "ID,...", is_inherited=True)
    prefabs: Any = _option(
        "A file or folder of rooms, each laid once. May be repeated.", "PATH", repeats=True
    )
    pick: int | None = _number(
        "Lay only this many of the prefabs, chosen by the seed.", 1, MOST_ROOMS, is_inherited=False
    )
    repeat: bool = _option("Use prefabs for every room that has no role.", None, False)
    turn: bool = _option("Let drawn rooms be turned and mirrored.", None, False, is_inherited=True)
    legend: Any = _option("How to read drawings: crawl, angband or your own.", "NAME|FILE")
    theme: Any = _option(
        "facility (the default), crypt, cave, stronghold, sewer or your own.", "NAME|FILE"
    )
    depth: int | None = _number("Deeper floors are harder.  [default: 1]", 1, MOST_DEPTH)
    title: str | None = _option("The floor's name.", "TEXT", is_inherited=True)


ABOUT: dict[str, About] = {each.name: each.metadata["about"] for each in fields(Options)}
DEFAULTS: dict[str, Any] = {each.name: each.default for each in fields(Options)}
