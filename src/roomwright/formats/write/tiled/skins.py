"""Laying the skins of a sheet and of its drawn rooms over the floor."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from roomwright.errors import BadInput
from roomwright.formats.gids import FLIPS, oriented
from roomwright.formats.read.tiled.loading import map_of
from roomwright.formats.read.tiled.model import TiledMap, TileRef, Tileset
from roomwright.formats.read.tiled.nodes import Node
from roomwright.formats.source import Source
from roomwright.formats.tmj import layer_look
from roomwright.grid import XY
from roomwright.sheet import Room, Sheet
from roomwright.sheet.document import char_at
from roomwright.sheet.parts import Fields
from roomwright.sheet.tiles import PIT, ROCK, WATER


class Shown(NamedTuple):
    """A tile and its flips."""

    tile: TileRef
    flips: int


@dataclass
class DrawnLayer:
    """One tile layer of the export, shared by all the rooms that have a layer like it."""

    look: Fields
    tiles: dict[XY, Shown] = field(default_factory=dict)


class _Skin:
    def __init__(self, fields: Any, where: str) -> None:
        top = Node(fields, where)
        # With no folder, nothing in a skin can make the loader open a file.
        self.map: TiledMap = map_of(top, Source(b"", where, None))
        self.origin = _pair(top.fields.get("origin"), top)
        squares = top.fields.get("squares")
        if not isinstance(squares, list) or not all(isinstance(row, str) for row in squares):
            top.refuse("its squares are not rows of text. Add the room again from its Tiled map.")
        self.squares: list[str] = squares
        self.layers = [
            (layer_look(layer), {(x, y): gid for x, y, gid in layer.cells()})
            for layer in self.map.layers
        ]
        self.sprites = {
            (sprite.whole("x"), sprite.whole("y")): sprite.whole("gid", None, 1)
            for sprite in top.children("sprites")
        }


class LaidSkins:
    """The drawn layers and sprites of a whole sheet."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.layers: list[DrawnLayer] = []
        self.sprites: dict[XY, Shown] = {}
        self.grids: dict[Tileset, XY] = {}
        """The size of a square in the map that each tileset came from."""
        self._open = sheet.open_tiles
        self._lay_sheet()
        self._lay_rooms()

    def _lay_sheet(self) -> None:
        if self.sheet.extra.get("skin") is not None:
            skin = _Skin(self.sheet.extra["skin"], "The sheet's skin")
            record = Node(self.sheet.generator or {}, "The sheet's generator")
            dx, dy = _pair(record.fields.get("offset"), record)
            dx, dy = dx - skin.origin[0], dy - skin.origin[1]
            drawn = {place for _, tiles in skin.layers for place in tiles} | set(skin.sprites)
            pairs = [((x, y), (x + dx, y + dy)) for x, y in sorted(drawn)]
            if self.sheet.pinned:
                pairs = [pair for pair in pairs if char_at(self.sheet.pinned, *pair[1]) != " "]
            self._lay(skin, pairs, False, 0)

    def _lay_rooms(self) -> None:
        given = Node(self.sheet.extra.get("skins") or {}, "The sheet's skins").fields
        loaded: dict[str, _Skin] = {}
        for room in self.sheet.rooms:
            if room.template is not None and room.template in given:
                if room.template not in loaded:
                    where = f"The skin of room {room.template!r}"
                    loaded[room.template] = _Skin(given[room.template], where)
                skin = loaded[room.template]
                self._lay(skin, list(_pairs(room, skin.origin)), bool(room.flip), room.turn or 0)

    def _lay(self, skin: _Skin, pairs: list[tuple[XY, XY]], flip: bool, turn: int) -> None:
        """Copy each square of the skin to its square of the sheet, unless that has changed."""
        pairs = [
            (source, target)
            for source, target in pairs
            if self._alike(char_at(skin.squares, *source), self.sheet.tile_at(*target))
        ]
        for _, tileset in skin.map.tilesets.numbered:
            self.grids[tileset] = skin.map.tile_width, skin.map.tile_height
        above = 0
        for look, tiles in skin.layers:
            # Layers keep their order within a room, whatever the other rooms call theirs.
            same = (n for n in range(above, len(self.layers)) if self.layers[n].look == look)
            above = next(same, len(self.layers)) + 1
            if above > len(self.layers):
                self.layers.append(DrawnLayer(look))
            for source, target in pairs:
                if (gid := tiles.get(source)) and (tile := skin.map.tilesets.find(gid)):
                    flips = oriented(gid, flip, turn) & FLIPS
                    self.layers[above - 1].tiles[target] = Shown(tile, flips)
        for source, target in pairs:
            # A sprite stands upright however its room is turned.
            if (gid := skin.sprites.get(source)) and (tile := skin.map.tilesets.find(gid)):
                self.sprites[target] = Shown(tile, oriented(gid, flip, 0) & FLIPS)

    def _alike(self, drawn: str, laid: str) -> bool:
        if ROCK in (drawn, laid):
            return False
        # A legend's characters may have been remapped, so only their openness can be compared.
        return drawn == laid or (
            not {drawn, laid} & {PIT, WATER} and (drawn != "#") == (laid in self._open)
        )


def _pairs(room: Room, origin: XY) -> Iterator[tuple[XY, XY]]:
    """Each square of a laid room's box, as it is in the skin and as it is on the floor."""
    turn = (room.turn or 0) % 4
    for square in room.squares():
        x, y, width, height = square.x - room.x, square.y - room.y, room.width, room.height
        for _ in range(turn):
            x, y, width, height = y, width - 1 - x, height, width
        yield (origin[0] + (width - 1 - x if room.flip else x), origin[1] + y), square


def _pair(value: Any, owner: Node) -> XY:
    match value:
        case None:
            return 0, 0
        case [int(x), int(y)]:
            return x, y
    raise BadInput(f"{owner.place}: {value!r:.40} is not a pair, [x, y]. Mend or remove it.")
