"""What a map's layers, tiles and objects mean: the usual names, and a legend's own."""

import re
from typing import Any, NoReturn

from roomwright.errors import BadInput
from roomwright.formats.legends.legend import Legend, Meaning, fold
from roomwright.formats.read.tiled.model import Layer, MapObject, TileRef
from roomwright.formats.read.tiled.nodes import is_true
from roomwright.sheet.parts import Fields
from roomwright.sheet.tiles import ROCK, THING_TYPES, TILE_NAMES

GROUNDS = ("wall", "floor", "water", "pit", "door")
IGNORE = "ignore"
"""Seen, but with no say in what the square is."""

_WORDS = {
    **{name: name for name in GROUNDS},
    **dict.fromkeys(("collision", "collider", "collide", "blocked", "solid", "obstacle"), "wall"),
    **dict.fromkeys(("chasm", "hole"), "pit"),
    "ground": "floor",
}
_FILLER = ("layer", "tile")
_PROPERTIES = {
    **dict.fromkeys(("wall", "blocked", "solid", "collides", "collision", "collidable"), "wall"),
    **{name: name for name in ("water", "pit", "door")},
}
_PASSABLE = ("walkable", "passable")
# Keys are as `_plain` leaves them, with the last s gone.
_OBJECTS = {
    **{name: name for name in (*THING_TYPES, "note", "doorway")},
    **dict.fromkeys(("player", "start", "player start"), "entrance"),
    **dict.fromkeys(("enemy", "enemie"), "monster"),
    **dict.fromkeys(("button", "lever", "switche"), "switch"),
    **dict.fromkeys(("secret door", "secret wall"), "cover"),
    "stair": "stairs",
}


class Meanings:
    """The `[tiled]` table of a legend, over the defaults."""

    def __init__(self, legend: Legend) -> None:
        self._where, table = f"The legend {legend.name!r}", legend.tiled
        for key in table:
            if key not in ("empty", "layers", "properties", "tiles", "objects"):
                self._refuse(key, "is unknown. Use empty, layers, properties, tiles or objects.")
        self.empty: str | None = table.get("empty")
        if self.empty not in (None, "floor", "rock"):
            self._refuse("empty", f'is {self.empty!r}. Use "floor" or "rock".')
        layers, names = (_in_words(marks, legend) for marks in (legend.layers, legend.names))
        self._layers = _grounds(layers) | self._table(table, "layers")
        self._properties = self._table(table, "properties")
        self._tiles = _grounds(names) | self._table(table, "tiles")
        self._objects = layers | names | self._table(table, "objects")

    def _table(self, table: Fields, name: str) -> dict[str, str]:
        given = table.get(name, {})
        if not isinstance(given, dict):
            self._refuse(name, f"must be a table. Write it under [tiled.{name}].")
        for key, meaning in given.items():
            if name == "objects":
                if not isinstance(meaning, str) or not meaning:
                    self._refuse(f"objects.{key}", 'must be a type of thing, such as "monster".')
            elif meaning not in (*GROUNDS, IGNORE):
                choices = ", ".join((*GROUNDS, IGNORE))
                self._refuse(f"{name}.{key}", f"is {meaning!r}. Use one of {choices}.")
        return {fold(str(key)): meaning for key, meaning in given.items()}

    def _refuse(self, key: str, problem: str) -> NoReturn:
        raise BadInput(f"{self._where}: tiled.{key} {problem}")

    def of_layer(self, layer: Layer) -> str | None:
        """What a layer makes of its tiles and shapes, if it says."""
        listed = [self._layers.get(fold(name)) for name in layer.names]
        usual = [_WORDS.get(_plain(name)) for name in layer.names]
        meaning = _first(*listed, self._of_properties(layer.properties), *usual)
        # A hidden layer is a draft, unless it is the collision layer or the legend asks for it.
        return meaning if layer.visible or meaning == "wall" or any(listed) else IGNORE

    def of_tile(self, tile: TileRef) -> str | None:
        """What a tile is, if it says."""
        info = tile.info
        names = f"{tile.tileset.name}:{tile.id}", str(tile.id), info.type
        return _first(
            *(self._tiles.get(fold(name)) for name in names if name),
            self._of_properties(info.properties),
            _WORDS.get(_plain(info.type)),
            "wall" if info.collides and not _said_passable(info.properties) else None,
        )

    def of_object(self, item: MapObject, layer: Layer) -> str | None:
        """A type of thing, a ground, `note` or `ignore`; None for an object that does not say."""
        own_type = item.type or _text(item.properties.get("type"))
        listed = _first(*(self._objects.get(fold(n)) for n in (item.name, own_type) if n))
        if listed or item.text is not None:
            return listed or "note"
        if own_type:
            word = _plain(own_type)
            return _OBJECTS.get(word) or _WORDS.get(word) or own_type
        return _first(
            *(self._objects.get(fold(name)) for name in layer.names),
            _OBJECTS.get(_plain(item.name)),
            *(_OBJECTS.get(_plain(name)) for name in layer.names),
        )

    def _of_properties(self, properties: Fields) -> str | None:
        said = {fold(name): is_true(value) for name, value in properties.items()}
        # The most telling comes first: deep water and shut doors are often blocked as well.
        order = [*self._properties.items(), *reversed(_PROPERTIES.items())]
        found = _first(*(meaning for name, meaning in order if said.get(name)))
        return found or ("wall" if any(said.get(name) is False for name in _PASSABLE) else None)


def _in_words(marks: dict[str, Meaning], legend: Legend) -> dict[str, str]:
    """A legend's tables for editors in general, which hold for Tiled too."""
    words = {}
    for name, meaning in marks.items():
        if meaning.thing:
            words[name] = meaning.thing.type
        elif meaning.tile in legend.tiles:
            words[name] = "floor" if legend.tiles[meaning.tile].open else "wall"
        else:
            word = TILE_NAMES.get(meaning.tile or ROCK, IGNORE)
            words[name] = word if word in GROUNDS else IGNORE
    return words


def _grounds(words: dict[str, str]) -> dict[str, str]:
    return {name: word for name, word in words.items() if word in (*GROUNDS, IGNORE)}


def _said_passable(properties: Fields) -> bool:
    said = {fold(name): is_true(value) for name, value in properties.items()}
    denied = (said.get(name) is False for name, ground in _PROPERTIES.items() if ground == "wall")
    return any(denied) or any(said.get(name) for name in _PASSABLE)


def _plain(name: str) -> str:
    """A name without its case, numbers, plurals and filler: `WallTiles_2` is `wall`."""
    words = re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())
    return " ".join(w for word in words if (w := word.removesuffix("s")) not in _FILLER)


def _text(value: Any) -> str:
    return value if isinstance(value, str) else ""


def _first(*meanings: str | None) -> str | None:
    return next(filter(None, meanings), None)
