"""Files that hold several maps, of which a bad one must not sink the rest."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from roomwright.errors import BadInput
from roomwright.formats.source import Source
from roomwright.sheet import Sheet
from roomwright.sheet.limits import MOST_ROOMS_ON_A_SHEET, MOST_SQUARES, MOST_THINGS

_MOST = {"maps": MOST_ROOMS_ON_A_SHEET, "squares": MOST_SQUARES, "things": MOST_THINGS}


class Unread(NamedTuple):
    """A map that could not be read: the name that its sheet would have had, and why."""

    name: str
    error: BadInput


Level = Sheet | Unread


class _TooMuch(BadInput):
    """The fault of the file as a whole, so no further map of it is tried."""


def spend(source: Source, count: int, what: str) -> None:
    """Hold the maps of one file together, sound or not, to the limits of a single sheet."""
    source.spent[what] += count
    if source.spent[what] > _MOST[what]:
        raise _TooMuch(
            f"{source.name}: it holds over {_MOST[what]:,} {what}, the limit. Split the file."
        )


def gather(source: Source, makers: Iterable[tuple[str, Callable[[], Sheet]]]) -> list[Level]:
    """Make each map and give it its name."""
    levels: list[Level] = []
    for name, make in makers:
        spend(source, 1, "maps")
        try:
            sheet = make()
        except _TooMuch:
            raise
        except BadInput as error:
            # A new error, since the first one's traceback keeps the half-painted map in memory.
            levels.append(Unread(name, BadInput(str(error))))
        else:
            sheet.name = name
            levels.append(sheet)
    return levels
