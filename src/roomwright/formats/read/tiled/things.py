"""A map's objects as things and notes, or as ground where they are shapes of wall or water."""

import math

from roomwright.errors import BadInput
from roomwright.formats.gids import OURS
from roomwright.formats.legends.names import NOTE, of_object
from roomwright.formats.notices import quoted
from roomwright.formats.read.fields import TIES, field_named, own_fields, tie
from roomwright.formats.read.tiled.ground import MapSquares
from roomwright.formats.read.tiled.meanings import IGNORE
from roomwright.formats.read.tiled.model import Layer, MapObject
from roomwright.formats.read.tiled.objects import centre, covered
from roomwright.grid import XY
from roomwright.sheet import limits
from roomwright.sheet.parsing import parse_json
from roomwright.sheet.parts import Fields
from roomwright.sheet.tiles import DOOR_TYPES

_MOST_SHAPE_WORK = 2 * limits.MOST_SQUARES
_MOST_OF_A_SQUARE = 0.75

# What is said of a layer's objects, once for each way in which some were not read as they stand.
_BLANK = "shapes with no name or class ({count}), which are left out."
_OFF = "objects that lie off the map ({names}), which are left out."
_THIN = (
    "shapes that cover the middle of no square ({names}), which are left out. "
    "Draw them a square thick, or paint them as tiles."
)
_PROPS = (
    "objects with names of their own ({names}), which are read as props. "
    "Give each a class, such as monster, item or wall."
)
_AS_GROUND = (
    "named shapes ({names}) that are read as {meaning}. Give a class to any that is a thing."
)


class PlacedObjects:
    """Things and notes as the sheet file holds them, and the sprites that showed the things."""

    def __init__(self, ground: MapSquares) -> None:
        self.ground, self.tiled, self.meanings = ground, ground.tiled, ground.meanings
        self.things: list[Fields] = []
        self.notes: list[Fields] = []
        self.sprites: list[tuple[int, int, MapObject]] = []
        self.door_squares: set[XY] = set()
        self._made: list[tuple[MapObject, list[Fields]]] = []
        self._remarks: dict[tuple[str, str | None], list[str]] = {}
        self._work = 0

    def add_objects(self, layer: Layer) -> None:
        """Take in an object layer."""
        role = layer.properties.get(OURS)
        said = self.meanings.of_layer(layer)
        self._remarks = {}
        for item in layer.objects:
            if role == "things":
                self._add_thing(item, item.type or "prop", self._square(item), {})
            elif role == "notes":
                self._add_note(item)
            elif role is None and said != IGNORE:
                self._add(item, layer, said)
        for (remark, meaning), names in self._remarks.items():
            what = remark.format(count=len(names), names=quoted(names), meaning=meaning)
            self.tiled.notices.append(f"Layer {layer.names[0]!r} has {what}")

    def follow_references(self) -> None:
        """Tie each switch, key and lift to the object that it points at."""
        by_id = {item.id: things for item, things in self._made}
        for item, things in self._made:
            for name, id in item.references.items():
                if id and (field := field_named(name)) in TIES:
                    targets = by_id.get(id)
                    if not (targets and all(tie(t, field, targets, id) for t in things)):
                        self.tiled.notices.append(
                            f"{self._place(item)}: its {name} points at no thing, or at one tied "
                            "to another, and has no effect. Use a string that both ends share."
                        )

    def _add(self, item: MapObject, layer: Layer, of_layer: str | None) -> None:
        meaning = self.meanings.of_object(item, layer)
        fields: Fields = {}
        is_named_on_ground = not meaning and item.name and of_layer not in (None, *DOOR_TYPES)
        if is_named_on_ground and (item.tile or not item.is_large):
            # Games keep their spawns on the layer of obstacles, where a ghoul is still no wall.
            self._remark(_PROPS, item)
            meaning = "prop"
            if of_layer == "wall" and min(item.size) >= _MOST_OF_A_SQUARE:
                fields["solid"] = True
        elif is_named_on_ground:
            self._remark(_AS_GROUND, item, of_layer)
        elif meaning == "wall" and _is_guessed_wall(item):
            self._remark(_AS_GROUND, item, meaning)
        meaning = meaning or of_layer or ("prop" if item.tile or item.point else None)
        if meaning == NOTE or (meaning is None and item.name):
            self._add_note(item)
        elif meaning is None:
            self._remark(_BLANK, item)
        elif meaning in DOOR_TYPES:
            squares = ([] if item.tile else self._area(item)) or self._square(item)
            self._add_thing(item, meaning, squares, self.meanings.pattern(item, layer, meaning))
            self.ground.doors.update(squares)
            for x, y in squares:
                self.ground.paint(x, y, None)
        elif self.meanings.is_ground(meaning):
            self._add_ground(item, meaning)
        elif meaning != IGNORE:
            fields |= self.meanings.pattern(item, layer, meaning)
            self._add_thing(item, meaning, self._square(item), fields)

    def _remark(self, remark: str, item: MapObject, meaning: str | None = None) -> None:
        name = item.name or item.type or f"object {item.id or ''}".strip()
        self._remarks.setdefault((remark, meaning), []).append(name)

    def _place(self, item: MapObject) -> str:
        return f"In {item.label.removeprefix(f'{self.tiled.name}, ')}"

    def _add_ground(self, item: MapObject, meaning: str) -> None:
        squares = self._square(item) if item.point else self._area(item)
        if not squares and not item.point and self._square(item):
            self._remark(_THIN, item)
        for x, y in squares:
            self.ground.paint(x, y, meaning)

    def _area(self, item: MapObject) -> list[XY]:
        across, down = map(math.ceil, item.size)
        rows = min(self.tiled.height, down)
        self._work += rows * (min(self.tiled.width, across) + len(item.outline))
        if self._work > _MOST_SHAPE_WORK:
            self.tiled.refuse("its shapes cover it many times over. Paint them as tiles instead.")
        runs = covered(item, self.tiled.width, self.tiled.height)
        return [(x, y) for y, run in runs for x in run]

    def _square(self, item: MapObject) -> list[XY]:
        """The one square that an object stands on, or none if it is off the map."""
        left, top, right, bottom = item.box
        width, height = self.tiled.width, self.tiled.height
        if right < 0 or bottom < 0 or left > width or top > height:
            self._remark(_OFF, item)
            return []
        x, y = centre(item)
        return [(min(max(x, 0), width - 1), min(max(y, 0), height - 1))]

    def _add_note(self, item: MapObject) -> None:
        fields = dict(item.properties)
        exact = _exact(fields, item)
        text = next((t for t in (item.text, fields.pop("text", None)) if t is not None), item.name)
        for x, y in self._square(item):
            self.notes.append(fields | {"text": str(text)} | exact | {"x": x, "y": y})

    def _add_thing(self, item: MapObject, kind: str, squares: list[XY], usual: Fields) -> None:
        properties = {
            name: value
            for name, value in item.properties.items()
            if name not in item.references or field_named(name) not in TIES
        }
        exact = _exact(properties, item)
        own, misfits = own_fields(properties, self._place(item), self.tiled.notices)
        if not isinstance(properties.get("by", ""), str):
            misfits["by"] = properties.pop("by")
        others = {name: value for name, value in properties.items() if not field_named(name)}
        fields = usual | others | own | ({"fields": misfits} if misfits else {})
        if item.name and "name" not in usual:
            fields["name"] = item.name
        elif item.type and item.type.casefold() != kind.casefold():
            fields.setdefault("name", item.type)
        if len(self.things) + len(squares) > limits.MOST_THINGS:
            self.tiled.refuse(f"it has over {limits.MOST_THINGS:,} things. Split it.")
        things = [fields | {"type": kind} | exact | {"x": x, "y": y} for x, y in squares]
        self.things += things
        self._made.append((item, things))
        if kind in DOOR_TYPES:
            self.door_squares.update(squares)
        if item.tile:
            self.sprites += [(x, y, item) for x, y in squares]


def _is_guessed_wall(item: MapObject) -> bool:
    return of_object(item.type or item.name) == ("wall", False)


def _exact(properties: Fields, item: MapObject) -> Fields:
    """Take out the values that an export had to keep as JSON, since Tiled cannot hold them."""
    exact = parse_json(str(properties.pop(OURS, "{}")), f"{item.label}, property {OURS}")
    if not isinstance(exact, dict):
        raise BadInput(f"{item.label}: its property {OURS} is not a JSON object. Remove it.")
    return exact
