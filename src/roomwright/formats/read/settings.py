"""A room's settings, as its own file gives them: lines of text, properties or fields."""

import re
from collections.abc import Iterable

from roomwright.errors import BadInput
from roomwright.rooms.settings import read_settings, setting_named
from roomwright.sheet.parts import Fields

SETTINGS = "settings"
"""The field of a sheet that holds them."""

# The line may be marked as a comment, or be a spreadsheet's row with its quotes and empty cells.
_LINE = re.compile(r'[\s"#;/*-]*+([A-Za-z][A-Za-z _-]{2,9})[:=\uff1a]["\s,;]*+(.*)')
_CELLS = re.compile(r'[\s"]*+([A-Za-z][A-Za-z _-]{2,9})"?[,;\t]"?+(\S.*)')
_LONGEST_LINE = 200


def setting_in(line: str) -> tuple[str, str] | None:
    """The name and the value on a line that looks like a setting.

    >>> setting_in("# Dead end: yes"), setting_in("LAB: cold")
    (('Dead end', 'yes'), None)
    """
    match = len(line) <= _LONGEST_LINE and (_LINE.fullmatch(line) or _CELLS.fullmatch(line))
    if not match or not (setting_named(match[1]) or setting_named(f"{match[1].strip()}s")):
        return None
    value = match[2].rstrip('",; \t')
    return (match[1].strip(), value) if value else None


def take_setting(settings: Fields, name: str, value: object, where: str) -> str | None:
    """Add one setting, or say why not.

    That is no error, since a note or a game's own property may have the same name.
    """
    try:
        one = read_settings({name: value}, where).given()
        read_settings({f"{key} ": settings[key] for key in one if key in settings} | one, where)
    except BadInput as error:
        return str(error)
    settings |= one
    return None


def settings_among(fields: Iterable[tuple[str, object]], what: str, notices: list[str]) -> Fields:
    """The settings among a map's properties. Any other property is passed over."""
    settings: Fields = {}
    for name, value in fields:
        if setting_named(name) and (problem := take_setting(settings, name, value, what)):
            notices.append(f"{problem} It was passed over.")
    return settings
