"""The rows that a program gives to `roomwright.room`: a string, lists or an array."""

import textwrap
from typing import Any

from roomwright.formats.legends import PLAIN, Legend
from roomwright.formats.read import rows, text
from roomwright.formats.source import Source
from roomwright.sheet import Sheet


def sheet_of_literal(value: Any, name: str, legend: Legend | None) -> Sheet:
    """Rows of numbers or glyphs, or a string that is indented as the code round it is."""
    if isinstance(value, str):
        [sheet] = text.read(Source(_unindented(value).encode(errors="replace"), name), legend)
        return sheet
    return rows.paint_rows(Source(b"", name), _as_lists(value), legend or PLAIN).sheet(name)


def _unindented(string: str) -> str:
    """A string without the indent of the code round it, even if it starts beside its quotes."""
    first, _, rest = string.partition("\n")
    below = [line for line in rest.split("\n") if line.strip()]
    indent = min((len(line) - len(line.lstrip()) for line in below), default=0)
    # Lower rows that are merely narrower, as in a T, are not indented.
    is_beside = indent >= len(first) or {len(line) - indent for line in below} == {len(first)}
    if is_beside and indent >= 4:
        return f"{first}\n{textwrap.dedent(rest)}"
    return textwrap.dedent(string)


def _as_lists(value: Any, depth: int = 2) -> Any:
    """Tuples and numpy's arrays and scalars as plain Python, without importing numpy."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if depth and isinstance(value, list | tuple | range):
        return [_as_lists(item, depth - 1) for item in value]
    return value
