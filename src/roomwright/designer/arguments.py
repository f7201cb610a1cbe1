"""Holding the values in a request to the annotations of the function that takes them."""

import dataclasses
import math
from contextlib import suppress
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, NoReturn, Union, get_args, get_origin

from roomwright.errors import BadInput

_TRUTHS = dict.fromkeys(("true", "1", "yes", "on", "t", "y"), True)
_TRUTHS |= dict.fromkeys(("false", "0", "no", "off", "f", "n"), False)
_CALLED = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text",
    list: "a list",
    tuple: "a list",
    NoneType: "null",
}


class Within(NamedTuple):
    """In an annotation: the bounds of a number, or of the length of a text or a list."""

    least: float = 0
    most: float = math.inf


def refuse(place: str, problem: str) -> NoReturn:
    """Only a program makes these mistakes, so the cure is one for programmers."""
    raise BadInput(f"{place}: {problem}. /api/openapi.json describes each request.")


def read(shape: Any, value: Any, place: str) -> Any:
    """A value from JSON or from a query, as `shape` has it.

    >>> read(list[int | None], ["7", None], "query.seeds")
    [7, None]
    """
    sort, parts = get_origin(shape) or shape, get_args(shape)
    if sort is Annotated:
        return _bounded(read(parts[0], value, place), parts[1:], place)
    if sort in (Union, UnionType):
        # The text "7" stays text wherever text will do.
        chosen = next((part for part in parts if _sort_of(part) is type(value)), parts[0])
        return read(chosen, value, place)
    if isinstance(sort, type) and dataclasses.is_dataclass(sort):
        return _model(sort, read(dict, value, place), place)
    if sort in (list, tuple) and isinstance(value, list):
        shapes = parts if sort is tuple else parts * len(value)
        if len(shapes) != len(value):
            refuse(place, f"it must have {len(shapes)} items")
        return sort(read(shapes[n], item, f"{place}.{n}") for n, item in enumerate(value))
    if type(value) is sort:
        return value
    with suppress(LookupError, ValueError, OverflowError):
        if sort is bool:
            return _TRUTHS[str(value).lower()]
        if sort in (int, float) and type(value) in (str, int):
            return sort(value)
    refuse(place, f"it must be {_CALLED.get(sort, 'an object')}")


def _sort_of(shape: Any) -> Any:
    sort = get_origin(shape) or shape
    return _sort_of(get_args(shape)[0]) if sort is Annotated else sort


def _bounded(value: Any, marks: tuple[object, ...], place: str) -> Any:
    for mark in marks:
        if isinstance(mark, Within) and value is not None:
            has_length = isinstance(value, str | list)
            if not mark.least <= (len(value) if has_length else value) <= mark.most:
                top = f" to {mark.most}" if mark.most < math.inf else " up"
                refuse(place, f"{'its length' if has_length else 'it'} runs from {mark.least}{top}")
    return value


@cache
def _fields(model: type) -> dict[str, dataclasses.Field[Any]]:
    return {field.name: field for field in dataclasses.fields(model)}


def _model(model: type, given: dict[str, Any], place: str) -> Any:
    fields = _fields(model)
    for name in sorted(given.keys() - fields):
        refuse(f"{place}.{name[:40]}", "there is no such field")
    for name, field in fields.items():
        if name not in given and field.default is field.default_factory is dataclasses.MISSING:
            refuse(f"{place}.{name}", "it must be given")
    return model(**{n: read(fields[n].type, value, f"{place}.{n}") for n, value in given.items()})
