"""LDtk entities as things and notes, or as ground where they are named as wall or water."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

from roomwright.formats.legends import Meaning, names
from roomwright.formats.legends.legend import IGNORE, fold, meaning_of, thing_meaning
from roomwright.formats.read.canvas import Canvas
from roomwright.formats.read.fields import TIES, field_named, own_fields, tie
from roomwright.sheet.parts import Fields
from roomwright.sheet.tiles import DOOR_TYPES
from roomwright.sheet.validation import JsonObject, thing_from_dict

_MOST_FIELDS = 1_000
_FURTHEST = 2**31

Offset = tuple[int, int]


class _Entity(NamedTuple):
    item: JsonObject
    label: str
    meaning: Meaning
    columns: range
    rows: range
    thing: Fields
    """The fields of its thing, if it is one."""
    references: Fields


def fields_of(item: JsonObject) -> dict[str, Any]:
    """The custom fields of a level or an entity that have a value."""
    fields = {
        field.take("__identifier", (str,), needed=True): field.rest.get("__value")
        for field in item.objects("fieldInstances", _MOST_FIELDS)
    }
    return {name: value for name, value in fields.items() if value not in (None, "", [])}


def place_entities(
    canvas: Canvas, items: Iterable[tuple[JsonObject, Offset]], size: int, level_id: object
) -> None:
    """Put each entity on the square under its middle. Doors and tiles cover all that they do."""
    entities = [e for item, offset in items if (e := _entity(canvas, item, size, offset))]
    _follow_references(canvas, entities, level_id)
    # Ground goes first, or a wall would cover a door that was placed before it.
    for entity in sorted(entities, key=lambda entity: bool(entity.thing)):
        meaning = entity.meaning
        if entity.thing:
            thing = thing_from_dict(entity.thing, entity.item.where, entity.item.place)
            meaning = meaning._replace(thing=thing)
        canvas.spend(len(entity.columns) * len(entity.rows))
        for y in entity.rows:
            for x in entity.columns:
                canvas.paint(x, y, meaning)


def _entity(canvas: Canvas, item: JsonObject, size: int, offset: Offset) -> _Entity | None:
    name = item.take("__identifier", (str,), needed=True)
    listed, usual = canvas.legend.names.get(fold(name)), names.of_object(name)
    meaning = listed or meaning_of(usual.meaning) or thing_meaning(name.lower() or "prop")
    if meaning == IGNORE:
        return None
    fields = fields_of(item)
    columns, rows = _spans(item, size, offset)
    if meaning.thing is not None and meaning.thing.type not in DOOR_TYPES:
        columns, rows = (span[(len(span) - 1) // 2 :][:1] for span in (columns, rows))
    label = f"The {name} at x {columns.start}, y {rows.start}"
    columns = range(max(columns.start, 0), min(columns.stop, canvas.width))
    rows = range(max(rows.start, 0), min(rows.stop, canvas.height))
    if not columns or not rows:
        canvas.notices.append(f"{label} is off the level, and was left out.")
        return None
    texts = [value for value in fields.values() if isinstance(value, str)]
    if not listed and usual.meaning == names.NOTE and texts:
        canvas.write(columns[0], rows[0], texts[0])
        return None
    if meaning.thing is None:
        if not listed and not usual.is_sure:
            canvas.notices.append(f"{label} is read as {usual.meaning}, by its name.")
        return _Entity(item, label, meaning, columns, rows, {}, {})
    references = {k: v for k, v in fields.items() if field_named(k) in TIES and _referred(v)}
    plain = {key: value for key, value in fields.items() if key not in references}
    own, misfits = own_fields(plain, label, canvas.notices)
    if fold(name) not in (meaning.thing.type, f"{meaning.thing.type}s"):
        own.setdefault("name", meaning.thing.name or name)
    others = {key: value for key, value in fields.items() if not field_named(key)} | misfits
    thing = meaning.thing.to_dict() | own | ({"fields": others} if others else {})
    return _Entity(item, label, meaning, columns, rows, thing, references)


def _referred(value: Any) -> list[Fields]:
    """The references in a field, which may hold one or a list."""
    values = value if isinstance(value, list) else [value]
    return [v for v in values if isinstance(v, dict) and isinstance(v.get("entityIid"), str)]


def _follow_references(canvas: Canvas, entities: list[_Entity], level_id: object) -> None:
    things = [entity for entity in entities if entity.thing]
    by_id = {str(entity.item.rest.get("iid")): entity.thing for entity in things}
    doors = [entity for entity in things if entity.thing["type"] in DOOR_TYPES]
    for number, entity in enumerate((entity for entity in things if entity.references), 1):
        for name, value in entity.references.items():
            field, references = field_named(name) or name, _referred(value)
            targets = [by_id[r["entityIid"]] for r in references if r["entityIid"] in by_id]
            is_here = level_id is None or all(r.get("levelIid") == level_id for r in references)
            # A file that another program wrote or trimmed may have lost the ids of its entities.
            is_lone = len(doors) == 1 and not doors[0].item.rest.get("iid")
            if not targets and is_here and is_lone and field == "opens":
                targets = [doors[0].thing]
                canvas.notices.append(f"{entity.label} is taken to open the level's only door.")
            is_tied = bool(targets) and tie(entity.thing, field, targets, number)
            if not is_tied or len(targets) < len(references):
                entity.thing.setdefault("fields", {})[name] = value
                canvas.notices.append(
                    f"{entity.label}: its {name} points outside the level or at things tied "
                    "to others, and that has no effect. Use a string that both ends share."
                )


def _spans(entity: JsonObject, size: int, offset: Offset) -> tuple[range, range]:
    """The columns and the rows of the squares whose middles the entity covers."""
    anchor, pivot = pair(entity, "px"), pair(entity, "__pivot")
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


def pair(entity: JsonObject, key: str) -> list[float]:
    """A field that is an x and a y."""
    both = entity.items(key, 2) or [0, 0]
    if len(both) != 2 or not all(type(n) in (int, float) and abs(n) < _FURTHEST for n in both):
        entity.refuse(key, "is not a pair of numbers. Save the project again from LDtk.")
    return both
