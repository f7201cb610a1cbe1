"""Checking the values of the options, each by itself."""

import operator
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from roomwright.errors import BadInput
from roomwright.generate.options import ABOUT, Options
from roomwright.grid import XY
from roomwright.sheet.limits import MOST_SIDE, MOST_SQUARES

MOST_TITLE_LENGTH = 200


def options_for(function: str, keywords: dict[str, Any]) -> Options:
    """A wrong keyword is told as Python would tell it, in the name of the function called."""
    for name in keywords.keys() - ABOUT.keys():
        raise TypeError(f"{function}() got an unexpected keyword argument {name!r}")
    return Options(**keywords)


def checked(options: Options) -> Options:
    """The options with each number, choice, square and list of ids in its one form."""
    values: dict[str, Any] = {}
    for name, about in ABOUT.items():
        value = getattr(options, name)
        if value is not None and about.within:
            values[name] = whole_number(name, value, *about.within)
        elif value is not None and about.choices and value not in about.choices:
            raise BadInput(f"{name} is {value!r}. Use one of {', '.join(about.choices)}.")
    width, height = values.get("width"), values.get("height")
    if width and height and width * height > MOST_SQUARES:
        raise BadInput(f"{width} by {height} is over {MOST_SQUARES:,} squares. Make it smaller.")
    for name in ("entrance", "exit"):
        values[name] = _square(name, getattr(options, name), width, height)
    if values["entrance"] and values["exit"]:
        (x0, y0), (x1, y1) = values["entrance"], values["exit"]
        if max(abs(x0 - x1), abs(y0 - y1)) < 2:
            raise BadInput(
                "The entrance and the exit each take a room. Set them two squares apart."
            )
    values |= {name: bool(getattr(options, name)) for name in ("bare", "repeat", "turn")}
    return replace(options, **values, exclude=ids_in(options.exclude), title=_title(options.title))


def whole_number(name: str, value: Any, least: int, most: int) -> int:
    """`value` as an int, if it is a whole number in range. numpy's integers are."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise BadInput(f"{name} is {value!r}. It must be a whole number.")
    number = operator.index(value)
    if not least <= number <= most:
        raise BadInput(f"{name} is out of range. It must be from {least:,} to {most:,}.")
    return number


def ids_in(value: Any) -> tuple[str, ...]:
    """Ids from a list of them, or from text with commas between."""
    if isinstance(value, str | int):
        value = str(value).split(",")
    if value is not None and not isinstance(value, Iterable):
        raise BadInput(f"{value!r} is not a list of ids. Give a list, or text such as '1,2'.")
    return tuple(
        dict.fromkeys(filter(None, (str(id).strip() for id in value or () if id is not None)))
    )


def _square(name: str, value: Any, width: int | None, height: int | None) -> XY | None:
    if value is None:
        return None
    pair = value
    if isinstance(value, str):
        found = re.fullmatch(r"[\s(\[]*(-?\d{1,9})\s*[,\s]\s*(-?\d{1,9})[\s)\]]*", value)
        pair = found and (int(found[1]), int(found[2]))
    if not isinstance(pair, Iterable) or len(pair := tuple(pair)) != 2:
        raise BadInput(f"{name} is {value!r}. Give its square as X,Y, such as 12,7.")
    # The outermost squares are wall.
    x = whole_number(f"The {name}'s x", pair[0], 1, (width or MOST_SIDE // 2) - 2)
    return x, whole_number(f"The {name}'s y", pair[1], 1, (height or MOST_SIDE // 2) - 2)


def _title(title: Any) -> str | None:
    if title is not None and not (isinstance(title, str) and len(title) <= MOST_TITLE_LENGTH):
        raise BadInput(
            f"The title must be text of at most {MOST_TITLE_LENGTH} characters. Shorten it."
        )
    return title.encode(errors="replace").decode().strip() or None if title else None
