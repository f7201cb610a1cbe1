"""Taking typed values out of a Tiled file, with the place named when one is wrong."""

import math
from collections.abc import Iterator
from typing import Any, NoReturn

from roomwright.errors import BadInput
from roomwright.formats.read.tiled.tmx import parse_tmx
from roomwright.formats.source import Source
from roomwright.sheet.parts import Fields
from roomwright.sheet.validation import brief

AGAIN = "Save the map again from Tiled."
_LARGEST = 2**32


class Node:
    """One object of a map, a tileset or a template. Numbers may be written as text."""

    def __init__(self, fields: Any, place: str) -> None:
        self.place = place
        if not isinstance(fields, dict):
            self.refuse(f"{brief(fields)} stands where an object in {{ }} belongs. {AGAIN}")
        self.fields: Fields = fields

    def refuse(self, problem: str) -> NoReturn:
        """Stop with a message that starts with this place."""
        raise BadInput(f"{self.place}: {problem}") from None

    def has(self, name: str) -> bool:
        """Whether the field is given."""
        return self.fields.get(name) is not None

    def text(self, name: str, default: str = "") -> str:
        """A field that is text."""
        value = self.fields.get(name)
        if value is not None and not isinstance(value, str):
            self._wrong(name, "text")
        return default if value is None else value

    def number(self, name: str, default: float | None = 0) -> float:
        """A field that is a number. With no default it must be there."""
        if not self.has(name):
            return self.refuse(f"{name} is missing. {AGAIN}") if default is None else default
        try:
            value = float(self.fields[name])
        except (TypeError, ValueError, OverflowError):
            self._wrong(name, "a number")
        if not abs(value) < _LARGEST:
            self._wrong(name, "a number of ordinary size")
        return value

    def whole(self, name: str, default: int | None = 0, least: int = -_LARGEST) -> int:
        """A field that is a whole number."""
        value = self.number(name, default)
        if value != int(value):
            self._wrong(name, "a whole number")
        if value < least:
            self._wrong(name, f"at least {least}")
        return int(value)

    def flag(self, name: str, default: bool = False) -> bool:
        """A field that is true or false."""
        return is_true(self.fields[name]) if self.has(name) else default

    def child(self, name: str) -> "Node":
        """A field that is an object; an empty one if it is missing."""
        return Node(self.fields.get(name) or {}, self.place)

    def children(self, name: str) -> Iterator["Node"]:
        """A field that is a list of objects."""
        items = self.fields.get(name) or []
        if not isinstance(items, list):
            self._wrong(name, "a list")
        return (Node(item, self.place) for item in items)

    def within(self, part: str) -> "Node":
        """The same object, under a more exact place."""
        return Node(self.fields, f"{self.place}, {part}")

    def class_name(self) -> str:
        """Its type, which Tiled 1.9 alone saved as `class`."""
        return self.text("type") or self.text("class")

    def properties(self, name: str = "properties") -> Fields:
        """Its custom properties, from a list or, as before Tiled 1.2, from an object."""
        given = self.fields.get(name)
        if isinstance(given, dict):
            return dict(given)
        return {entry.text("name"): entry._value() for entry in self.children(name)}

    def references(self) -> dict[str, int]:
        """Those of its properties that point at an object, with its id, or 0 if they are unset."""
        if not isinstance(self.fields.get("properties"), list):
            return {}
        entries = [entry for entry in self.children("properties") if entry.text("type") == "object"]
        ids = ((entry.text("name"), entry._value()) for entry in entries)
        return {name: id for name, id in ids if type(id) is int}

    def _value(self) -> Any:
        kind, value = self.text("type"), self.fields.get("value")
        if kind == "class":
            return self.properties("value")
        if kind == "list":
            return [item._value() for item in self.children("value")]
        if not isinstance(value, str) or kind not in ("bool", "int", "object", "float"):
            return value
        if kind == "bool":
            return is_true(value)
        try:
            number = float(value or 0) if kind == "float" else int(value or 0)
            usable = math.isfinite(number)
        except (ValueError, OverflowError):
            usable = False
        if not usable:
            self.refuse(f"the {kind} property {self.text('name')!r} is {brief(value)}. Mend it.")
        return number

    def _wrong(self, name: str, wanted: str) -> NoReturn:
        self.refuse(f"{name} is {brief(self.fields.get(name))}, but must be {wanted}. {AGAIN}")


def parse(source: Source) -> Node:
    """The top of a Tiled file of either syntax."""
    is_xml = source.text.lstrip().startswith("<")
    return Node(parse_tmx(source.text, source.name) if is_xml else source.json, source.name)


def is_true(value: Any) -> bool:
    """Whether a value says yes. Properties from before Tiled 0.16 are all text."""
    if isinstance(value, str):
        return value.strip().lower() in ("true", "1", "yes")
    return bool(value)
