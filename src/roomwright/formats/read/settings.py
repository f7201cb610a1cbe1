"""A room's settings, as its own file gives them: lines of text, properties or fields."""

import re
from collections.abc import Iterable

from roomwright.errors import BadInput
from roomwright.rooms.settings import Settings, read_settings, setting_named
from roomwright.sheet.parts import Fields
from roomwright.themes.near import nearest

SETTINGS = "settings"
"""The field of a sheet that holds them."""

# The line may be marked as a comment, or be a spreadsheet's row with its quotes and empty cells.
_LINE = re.compile(r'[\s"#;/*-]*+([A-Za-z][A-Za-z _-]{2,9})[:=\uff1a]["\s,;]*+(.*)')
_CELLS = re.compile(r'[\s"]*+([A-Za-z][A-Za-z _-]{2,9})"?[,;\t] ?"?+(\S.*)')
_LONGEST_LINE = 200


def setting_in(line: str) -> tuple[str, str] | None:
    """The name and the value on a line that looks like a setting, even a misspelt one.

    >>> setting_in("# Dead end: yes"), setting_in("rol: boss"), setting_in("HOLE: deep")
    (('Dead end', 'yes'), ('rol', 'boss'), None)
    """
    match = len(line) <= _LONGEST_LINE and (_LINE.fullmatch(line) or _CELLS.fullmatch(line))
    if not match or not (value := match[2].rstrip('",; \t')):
        return None
    name = match[1].strip()
    # "Once, a chapel" and "HOLE: deep" are notes, so there the value has to fit the setting too.
    is_like_prose = match.re is _CELLS and line[match.start(2) - 1] == " "
    if (setting_named(name) or setting_named(f"{name}s")) and not is_like_prose:
        return name, value
    meant = nearest(name, Settings._fields)
    return (name, value) if meant and not take_setting({}, meant, value, "") else None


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
