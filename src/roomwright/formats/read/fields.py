"""An editor's custom properties as the fields of a thing, for Tiled and LDtk alike."""

import re
from collections.abc import Callable
from typing import Any

from roomwright.errors import BadInput
from roomwright.rooms.settings import read_settings
from roomwright.sheet.limits import MOST_COST
from roomwright.sheet.parts import Fields
from roomwright.sheet.tiles import FACINGS
from roomwright.sheet.validation import brief

TIES = ("opens", "lock", "link")
"""The fields that may point at another object."""

_FACINGS = dict(zip((*FACINGS, "up", "right", "down", "left"), FACINGS * 2, strict=True))
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def field_named(name: str) -> str | None:
    """The field that a property stands for, however it is spelled.

    >>> field_named("OneOf"), field_named("hp")
    ('one_of', None)
    """
    return _NAMES.get(re.sub(r"[\s_-]", "", name).casefold())


def own_fields(properties: Fields, what: str, notices: list[str]) -> tuple[Fields, Fields]:
    """The fields that some properties set, and the properties whose values do not fit them.

    A game may have its own use for a word such as `facing`, so a misfit is only a notice.
    """
    own, misfits = {}, {}
    for name, value in properties.items():
        # Tiled shows a class's unset members as empty strings.
        if (field := field_named(name)) and value not in (None, ""):
            read, wanted = _READERS[field]
            if (fitted := read(value)) is not None:
                own[field] = fitted
            else:
                misfits[name] = value
                notices.append(
                    f"{what}: its {name} is {brief(value)}, which has no effect. Make it {wanted}."
                )
    return own, misfits


def tie(thing: Fields, field: str, targets: list[Fields], number: int) -> bool:
    """Make a reference to other things work, by a name that they share, numbered if it is new.

    False if they already have names that differ.
    """
    answer = {"opens": "lock", "lock": "opens", "link": "link"}[field]
    names = {target[answer] for target in targets if answer in target}
    names.update([thing[field]] if field in thing else [])
    if len(names) > 1:
        return False
    thing[field] = names.pop() if names else f"{'link' if field == 'link' else 'lock'} {number}"
    for target in targets:
        target[answer] = thing[field]
    return True


# Each reader gives None for a value that it cannot use.


def _text(value: Any) -> str | None:
    return str(value) if type(value) in (str, int) else None


def _label(value: Any) -> str | int | None:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if type(value) in (str, int) else None


def _flag(value: Any) -> bool | None:
    return _FLAGS.get(str(value).strip().lower())


def _facing(value: Any) -> str | None:
    return _FACINGS.get(str(value).strip().casefold())


def _cost(value: Any) -> float | None:
    if isinstance(value, str) and re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9})?", value):
        value = float(value) if "." in value else int(value)
    return value if type(value) in (int, float) and 0 <= value <= MOST_COST else None


def _chance(value: Any) -> float | None:
    try:
        return read_settings({"chance": value}, "").chance
    except BadInput:
        return None


def _names(value: Any) -> list[str] | None:
    names = re.split(r"[,;|\n]", value) if isinstance(value, str) else value
    if not isinstance(names, list) or not all(isinstance(name, str | None) for name in names):
        return None
    return [name.strip() for name in names if name and name.strip()] or None


_READERS: dict[str, tuple[Callable[[Any], object], str]] = {
    **dict.fromkeys(TIES, (_label, "a string, an int or a reference to another object")),
    "name": (_text, "a string"),
    "facing": (_facing, f"one of {', '.join(FACINGS)}"),
    "solid": (_flag, "true or false"),
    "cost": (_cost, f"a number from 0 to {MOST_COST:,}"),
    "chance": (_chance, "a share from 0 to 1, such as 0.25 or 25%"),
    "one_of": (_names, "names with commas between"),
}
_NAMES = {name.replace("_", ""): name for name in _READERS}
