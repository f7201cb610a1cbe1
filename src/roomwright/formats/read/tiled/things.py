"""A map's objects as things and notes, or as ground where they are shapes of wall or water."""

import math
from typing import Any

from roomwright.errors import BadInput
from roomwright.formats.gids import OURS
from roomwright.formats.read.tiled.ground import Ground
from roomwright.formats.read.tiled.meanings import GROUNDS, IGNORE
from roomwright.formats.read.tiled.model import Layer, MapObject
from roomwright.formats.read.tiled.nodes import is_true
from roomwright.formats.read.tiled.objects import centre, covered
from roomwright.sheet import limits
from roomwright.sheet.parsing import parse_json
from roomwright.sheet.parts import Fields
from roomwright.sheet.tiles import DOOR_TYPES, FACINGS

_FACINGS = dict(zip((*FACINGS, "up", "right", "down", "left"), FACINGS * 2, strict=True))
_WANTED: dict[str, tuple[tuple[type, ...], str]] = {
    **dict.fromkeys(("lock", "opens", "link"), ((str, int), "a string or an int")),
    **dict.fromkeys(("name", "by"), ((str,), "a string")),
    "cost": ((int, float), "an int or a float"),
}
_MOST_SHAPE_WORK = 2 * limits.MOST_SQUARES


class Contents:
    """Things and notes as the sheet file holds them, and the sprites that showed the things."""

    def __init__(self, ground: Ground) -> None:
        self.ground, self.tiled = ground, ground.tiled
        self.things: list[Fields] = []
        self.notes: list[Fields] = []
        self.sprites: list[tuple[int, int, MapObject]] = []
        self.door_squares: set[tuple[int, int]] = set()
        self._work = self._unused = 0

    def add_objects(self, layer: Layer) -> None:
        """Take in an object layer."""
        role = layer.properties.get(OURS)
        said = self.ground.meanings.of_layer(layer)
        self._unused = 0
        for item in layer.objects:
            if role == "things":
                self._add_thing(item, item.type or "prop", [self._square(item)])
            elif role == "notes":
                self._add_note(item)
            elif role is None and said != IGNORE:
                self._add(item, layer, said)
        if self._unused:
            self.tiled.notices.append(
                f"Layer {layer.names[0]!r} has shapes with no name or class ({self._unused}), "
                "which are left out."
            )

    def _add(self, item: MapObject, layer: Layer, of_layer: str | None) -> None:
        meaning = self.ground.meanings.of_object(item, layer) or of_layer
        if meaning is None and (item.tile or item.point):
            meaning = "prop"
        if meaning == "note" or (meaning is None and item.name):
            self._add_note(item)
        elif meaning in DOOR_TYPES:
            squares = self._area(item) if not item.tile else []
            squares = squares or [self._square(item)]
            self._add_thing(item, meaning, squares)
            self.ground.doors.update(squares)
            for x, y in squares:
                self.ground.paint(x, y, None)
        elif meaning in GROUNDS:
            for x, y in self._area(item):
                self.ground.paint(x, y, meaning)
        elif meaning is None:
            self._unused += 1
        elif meaning != IGNORE:
            self._add_thing(item, meaning, [self._square(item)])

    def _area(self, item: MapObject) -> list[tuple[int, int]]:
        left, top, right, bottom = item.box
        rows = min(self.tiled.height, math.ceil(bottom - top))
        self._work += rows * (min(self.tiled.width, math.ceil(right - left)) + len(item.outline))
        if self._work > _MOST_SHAPE_WORK:
            self.tiled.refuse("its shapes cover it many times over. Paint them as tiles instead.")
        runs = covered(item, self.tiled.width, self.tiled.height)
        return [(x, y) for y, run in runs for x in run]

    def _square(self, item: MapObject) -> tuple[int, int]:
        left, top, right, bottom = item.box
        width, height = self.tiled.width, self.tiled.height
        if right < 0 or bottom < 0 or left > width or top > height:
            raise BadInput(f"{item.label}: it lies off the map. Move it onto the map or delete it.")
        x, y = centre(item)
        return min(max(x, 0), width - 1), min(max(y, 0), height - 1)

    def _add_note(self, item: MapObject) -> None:
        fields = dict(item.properties)
        exact = _exact(fields, item)
        text = next((t for t in (item.text, fields.pop("text", None)) if t is not None), item.name)
        x, y = self._square(item)
        self.notes.append(fields | {"text": str(text)} | exact | {"x": x, "y": y})

    def _add_thing(self, item: MapObject, kind: str, squares: list[tuple[int, int]]) -> None:
        fields = dict(item.properties)
        exact = _exact(fields, item)
        if item.name:
            fields["name"] = item.name
        elif item.type and item.type.casefold() != kind.casefold():
            fields.setdefault("name", item.type)
        fields = {name: _checked(name, value, item) for name, value in fields.items()}
        if len(self.things) + len(squares) > limits.MOST_THINGS:
            self.tiled.refuse(f"it has over {limits.MOST_THINGS:,} things. Split it.")
        for x, y in squares:
            self.things.append(fields | {"type": kind} | exact | {"x": x, "y": y})
            if kind in DOOR_TYPES:
                self.door_squares.add((x, y))
            if item.tile:
                self.sprites.append((x, y, item))


def _exact(properties: Fields, item: MapObject) -> Fields:
    """Take out the values that an export had to keep as JSON, since Tiled cannot hold them."""
    exact = parse_json(str(properties.pop(OURS, "{}")), f"{item.label}, property {OURS}")
    if not isinstance(exact, dict):
        raise BadInput(f"{item.label}: its property {OURS} is not a JSON object. Remove it.")
    return exact


def _checked(name: str, value: Any, item: MapObject) -> Any:
    if name == "solid":
        return is_true(value)
    if value == "" and (name in _WANTED or name == "facing"):
        # Tiled shows a class's unset members as empty strings.
        return None
    if name == "facing":
        if (facing := _FACINGS.get(str(value).casefold())) is None:
            choices = ", ".join(FACINGS)
            raise BadInput(f"{item.label}: its facing is {value!r:.40}. Use one of {choices}.")
        return facing
    if name == "cost" and isinstance(value, str) and value.isdecimal() and len(value) < 10:
        return int(value)
    if name in _WANTED and type(value) not in _WANTED[name][0]:
        wanted = _WANTED[name][1]
        raise BadInput(f"{item.label}: its property {name} is {value!r:.40}. Make it {wanted}.")
    return value
