"""What a reader passed over or had to decide, kept with the sheet until its user is told."""

from collections.abc import Iterable

from roomwright.sheet import Sheet

NOTICES = "notices"
"""The field of an imported sheet that lists them."""


def notices_of(sheet: Sheet) -> list[str]:
    """A sheet's notices. Someone may have a field of their own by that name, which is not one."""
    notices = sheet.extra.get(NOTICES)
    return list(map(str, notices)) if isinstance(notices, list) else []


def quoted(names: Iterable[str], most: int = 12) -> str:
    """Some names for a message, each once and in quotes.

    >>> quoted(["a", "b", "a", "c"], 2)
    "'a', 'b' and 1 more"
    """
    unique = list(dict.fromkeys(names))
    shown = ", ".join(repr(name[:60]) for name in unique[:most]) or "none"
    return f"{shown} and {len(unique) - most:,} more" if len(unique) > most else shown
