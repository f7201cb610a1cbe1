"""What a map's layers, tiles and objects mean: the usual names, and a legend's own."""

from typing import NoReturn

from roomwright.errors import BadInput
from roomwright.formats.legends import names
from roomwright.formats.legends.legend import Legend, Meaning, fold
from roomwright.formats.read.tiled.model import Layer, MapObject, TileRef
from roomwright.formats.read.tiled.nodes import is_true
from roomwright.sheet.parts import Fields
from roomwright.sheet.tiles import ROCK, TILE_NAMES

GROUNDS = ("wall", "floor", "water", "pit", "door")
IGNORE = "ignore"
"""Seen, but with no say in what the square is."""

_PROPERTIES = {
    **dict.fromkeys(("wall", "blocked", "solid", "collides", "collision", "collidable"), "wall"),
    **{name: name for name in ("water", "pit", "door")},
}
_PASSABLE = ("walkable", "passable")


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
        self.legend = legend
        layers, named = (_in_words(marks, legend) for marks in (legend.layers, legend.names))
        self._layers = _grounds(layers, legend) | self._table(table, "layers")
        self._properties = self._table(table, "properties")
        self._tiles = _grounds(named, legend) | self._table(table, "tiles")
        self._objects = layers | named | self._table(table, "objects")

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
        listed = _first(*(self._layers.get(fold(name)) for name in layer.names))
        meaning = listed or self._of_layer_surely(layer)
        if layer.visible:
            return meaning or _first(*map(_ground, layer.names))
        # A hidden layer is a draft, unless it is the collision layer or the legend asks for it.
        return meaning if meaning == "wall" or listed else IGNORE

    def is_guess(self, layer: Layer) -> bool:
        """Whether all that tells of a layer is one word of a longer name."""
        listed = any(fold(name) in self._layers for name in layer.names)
        return not listed and not self._of_layer_surely(layer)

    def _of_layer_surely(self, layer: Layer) -> str | None:
        sure = (_ground(name) for name in layer.names if names.of_area(name).is_sure)
        return _first(self._of_properties(layer.properties), *sure)

    def of_tile(self, tile: TileRef) -> str | None:
        """What a tile is, if it says."""
        info = tile.info
        known_as = f"{tile.tileset.name}:{tile.id}", str(tile.id), info.type
        return _first(
            *(self._tiles.get(fold(name)) for name in known_as if name),
            self._of_properties(info.properties),
            _ground(info.type) if names.of_area(info.type).is_sure else None,
            "wall" if info.collides and not _said_passable(info.properties) else None,
            _ground(info.type) if names.of_object(info.type).meaning else None,
        )

    def of_object(self, item: MapObject, layer: Layer) -> str | None:
        """A type of thing, a ground, `note` or `ignore`; None for an object that does not say."""
        own_type = _own_type(item)
        listed = _first(*(self._objects.get(fold(n)) for n in (item.name, own_type) if n))
        if listed or item.text is not None:
            return listed or names.NOTE
        if own_type:
            return _drawn(names.of_object(own_type).meaning) or own_type
        by_name, is_sure = names.of_object(item.name)
        is_region = item.is_large and not item.tile
        if is_region and (
            (item.name.isupper() and by_name in ("floor", "water", "pit"))
            or not (is_sure or by_name in ("wall", "door"))
        ):
            by_name = None  # It names a room, as PIT and "Main entrance" do.
        of_layers = [names.of_area(name).meaning for name in layer.names]
        return _first(
            _drawn(by_name) if is_sure else None,
            *(self._objects.get(fold(name)) for name in layer.names),
            _drawn(by_name),
            *(_drawn(meaning) for meaning in of_layers if meaning not in names.TILES),
            None if item.tile else self._of_properties(item.properties),
        )

    def pattern(self, item: MapObject, layer: Layer, kind: str) -> Fields:
        """The fields that the legend gives to such a thing."""
        marks = self.legend.names, self.legend.layers
        for name in filter(None, (item.name, _own_type(item), *layer.names)):
            meaning = marks[0].get(fold(name)) or marks[1].get(fold(name))
            if meaning and meaning.thing and meaning.thing.type == kind:
                return meaning.thing.to_dict()
        return {}

    def is_ground(self, meaning: str | None) -> bool:
        """Whether a meaning is of squares rather than of a thing."""
        return meaning in GROUNDS or meaning in self.legend.tiles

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
            tile = legend.tiles[meaning.tile]
            words[name] = meaning.tile if tile.transparent else "floor" if tile.open else "wall"
        else:
            word = TILE_NAMES.get(meaning.tile or ROCK, IGNORE)
            words[name] = word if word in GROUNDS else IGNORE
    return words


def _grounds(words: dict[str, str], legend: Legend) -> dict[str, str]:
    """Those that are of squares. A tile of the legend's own is known by its character."""
    kept = (*GROUNDS, IGNORE, *legend.tiles)
    return {name: word for name, word in words.items() if word in kept}


def _said_passable(properties: Fields) -> bool:
    said = {fold(name): is_true(value) for name, value in properties.items()}
    denied = (said.get(name) is False for name, ground in _PROPERTIES.items() if ground == "wall")
    return any(denied) or any(said.get(name) for name in _PASSABLE)


def _ground(name: str) -> str | None:
    meaning = names.of_area(name).meaning
    return meaning if meaning in GROUNDS else None


def _drawn(meaning: str | None) -> str | None:
    return None if meaning == "undrawn" else meaning


def _own_type(item: MapObject) -> str:
    said = item.properties.get("type")
    return item.type or (said if isinstance(said, str) else "")


def _first(*meanings: str | None) -> str | None:
    return next(filter(None, meanings), None)
