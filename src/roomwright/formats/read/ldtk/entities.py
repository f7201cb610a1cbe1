"""LDtk entities as things and notes."""

import math
from typing import Any

from roomwright.formats.legends.legend import IGNORE, fold, thing_meaning
from roomwright.formats.read.canvas import Canvas
from roomwright.sheet.tiles import DOOR_TYPES
from roomwright.sheet.validation import JsonObject, thing_from_dict

_NOTES = ("note", "notes", "label", "labels")
_OWN_FIELDS = ("name", "facing", "solid", "cost", "lock", "opens", "link")
_MOST_FIELDS = 1_000
_FURTHEST = 2**31


def fields_of(item: JsonObject) -> dict[str, Any]:
    """The custom fields of a level or an entity that have a value."""
    fields = {
        field.take("__identifier", (str,), needed=True): field.rest.get("__value")
        for field in item.objects("fieldInstances", _MOST_FIELDS)
    }
    return {name: value for name, value in fields.items() if value not in (None, "", [])}


def place_entity(canvas: Canvas, entity: JsonObject, size: int, offset: tuple[int, int]) -> None:
    """Put an entity on the square under its middle. Doors and tiles cover all that it does."""
    name = entity.take("__identifier", (str,), needed=True)
    meaning = canvas.legend.named(name) or thing_meaning(name.lower() or "prop")
    if meaning == IGNORE:
        return
    fields = fields_of(entity)
    columns, rows = _spans(entity, size, offset)
    if meaning.thing is not None and meaning.thing.type not in DOOR_TYPES:
        columns, rows = (span[(len(span) - 1) // 2 :][:1] for span in (columns, rows))
    on_columns = range(max(columns.start, 0), min(columns.stop, canvas.width))
    on_rows = range(max(rows.start, 0), min(rows.stop, canvas.height))
    if not on_columns or not on_rows:
        canvas.notices.append(
            f"The {name} at x {columns.start}, y {rows.start} is off the level, and was left out."
        )
        return
    texts = [value for value in fields.values() if isinstance(value, str)]
    if fold(name) in _NOTES and fold(name) not in canvas.legend.names and texts:
        canvas.write(on_columns[0], on_rows[0], texts[0])
        return
    if meaning.thing is not None:
        own = {fold(key): value for key, value in fields.items() if fold(key) in _OWN_FIELDS}
        if isinstance(own.get("facing"), str):
            own["facing"] = own["facing"].lower()
        others = {key: value for key, value in fields.items() if fold(key) not in _OWN_FIELDS}
        if fold(name) not in (meaning.thing.type, f"{meaning.thing.type}s"):
            own.setdefault("name", meaning.thing.name or name)
        merged = meaning.thing.to_dict() | own | ({"fields": others} if others else {})
        meaning = meaning._replace(thing=thing_from_dict(merged, entity.where, entity.place))
    canvas.spend(len(on_columns) * len(on_rows))
    for y in on_rows:
        for x in on_columns:
            canvas.paint(x, y, meaning)


def _spans(entity: JsonObject, size: int, offset: tuple[int, int]) -> tuple[range, range]:
    """The columns and the rows of the squares whose middles the entity covers."""
    anchor, pivot = _pair(entity, "px"), _pair(entity, "__pivot")
    spans = []
    for axis, key in enumerate(("width", "height")):
        length = entity.take(key, (int,)) or size
        if not 0 < length < _FURTHEST or abs(offset[axis]) > _FURTHEST:
            entity.refuse(key, "is not a size. Save the project again from LDtk.")
        start = (anchor[axis] + offset[axis] - pivot[axis] * length) / size
        end = start + length / size
        middle = math.floor((start + end) / 2)
        span = range(math.ceil(start - 0.5), math.ceil(end - 0.5))
        spans.append(span or range(middle, middle + 1))
    return spans[0], spans[1]


def _pair(entity: JsonObject, key: str) -> list[float]:
    pair = entity.items(key, 2) or [0, 0]
    if len(pair) != 2 or not all(type(n) in (int, float) and abs(n) < _FURTHEST for n in pair):
        entity.refuse(key, "is not a pair of numbers. Save the project again from LDtk.")
    return pair
