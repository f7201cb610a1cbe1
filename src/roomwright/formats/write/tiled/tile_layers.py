"""The tile layers of an exported map.

`floor` and `walls` say what each square is, to a game and to our own reader. The user's terrains
and the looks of drawn rooms lie over them, and have no say.
"""

from collections.abc import Iterator

from roomwright.errors import BadInput
from roomwright.formats.gids import FLIPS, NUMBER, OURS
from roomwright.formats.read.tiled.model import TileRef
from roomwright.formats.read.tiled.sheets import fingerprint
from roomwright.formats.tmj import property_list
from roomwright.formats.write.tiled.autotiling import TerrainPainter
from roomwright.formats.write.tiled.objects import Size
from roomwright.formats.write.tiled.skins import LaidSkins
from roomwright.formats.write.tiled.tilesets import Palette
from roomwright.formats.write.tiling import Layer, Tiling
from roomwright.sheet import limits
from roomwright.sheet.parts import Fields
from roomwright.sheet.tiles import FLOOR, ROCK, WALL

_MOST_DRAWN_CELLS = 4 * limits.MOST_SQUARES


class TileLayers:
    """A sheet's squares in our tiles, the user's tiles and terrains, and its drawn rooms' looks."""

    def __init__(
        self,
        tiling: Tiling,
        skins: LaidSkins,
        palette: Palette,
        named: dict[str, TileRef],
        painter: TerrainPainter | None,
    ) -> None:
        """`named` has the user's one tile for floor or for wall."""
        self.tiling, self.palette, self.named, self.painter = tiling, palette, named, painter
        self.squares = "".join(tiling.squares)
        self.drawn = [layer for layer in skins.layers if layer.tiles]
        if len(self.drawn) * len(self.squares) > _MOST_DRAWN_CELLS:
            raise BadInput(
                f"The rooms have {len(self.drawn):,} different tile layers, too many for a floor "
                "of this size. Give their layers the same names, or use --split."
            )
        self._taken = {layer.look["name"] for layer in self.drawn}
        self.floor = self._with_named(tiling.floor(), FLOOR)
        self.walls = self._with_named(tiling.walls(), WALL)

    def upwards(self, size: Size) -> Iterator[Fields]:
        """Every layer, from the bottom."""
        tiling, sheet = self.tiling, self.tiling.sheet
        # Clear and not hidden, since SuperTiled2Unity would drop their colliders with them.
        opacity = 0 if self.painter else 1
        is_all_ours = not (self.named or self.drawn or self.painter)
        yield self._ours("floor", self.floor, "floor", opacity=opacity)
        yield self._ours("shade", tiling.shade(), visible=is_all_ours)
        yield self._ours("walls", self.walls, "walls", opacity=opacity)
        if self.painter:
            yield from self._painted(self.painter, size)
        yield from self._drawn()
        if WALL in self.named and not self.named[WALL].info.shapes:
            blocker = tiling.gid("blocker")
            yield self._ours("collision", [blocker * (char == WALL) for char in self.squares])
        yield self._ours("heights", tiling.numbers(sheet.heights), "heights", visible=False)
        yield self._ours("ceilings", tiling.numbers(sheet.ceilings), "ceilings", visible=False)

    def _with_named(self, layer: Layer, char: str) -> Layer:
        if char not in self.named:
            return layer
        gid = self.palette.gid(self.named[char])
        return [gid if c == char else old for c, old in zip(self.squares, layer, strict=True)]

    def _painted(self, painter: TerrainPainter, size: Size) -> Iterator[Fields]:
        """The terrains, with plain tiles under and over them for squares that have none."""
        if FLOOR not in painter.chosen:
            plain = self._plain_floor()
            pairs = zip(self.squares, self.floor, strict=True)
            yield self._terrain(
                "ground", [g if c == FLOOR else plain * (c != ROCK) for c, g in pairs]
            )
        for name, tiles, shifted in painter.layers(
            self.tiling.squares, fingerprint(self.tiling.squares)
        ):
            gids = {tile: self._terrain_gid(tile) for tile in set(tiles)}
            offset = {"offsetx": size[0] // 2, "offsety": size[1] // 2} if shifted else {}
            yield self._terrain(f"terrain {name}".strip(), [gids[tile] for tile in tiles], **offset)
        covered = {FLOOR, *painter.chosen}
        found = zip(self.squares, self.walls, self.floor, strict=True)
        rest = [0 if char in covered else wall or floor for char, wall, floor in found]
        if any(rest):
            yield self._terrain("unpainted", rest)

    def _terrain(self, name: str, data: Layer, /, **look: int) -> Fields:
        """By the fingerprint the reader can tell someone who paints here that no square changes."""
        return self._ours(name, data, f"terrain {fingerprint(list(map(str, data)))}", **look)

    def _terrain_gid(self, tile: int | None) -> int:
        if tile is None or self.palette.supplied is None:
            return 0
        return (
            self.palette.gid(TileRef(self.palette.supplied.tileset, tile & NUMBER)) | tile & FLIPS
        )

    def _plain_floor(self) -> int:
        if FLOOR in self.named:
            return self.palette.gid(self.named[FLOOR])
        painted = self.painter.plain_floor() if self.painter else None
        return self._terrain_gid(painted) or self.tiling.gid("floor 0")

    def _drawn(self) -> Iterator[Fields]:
        # Where a room has its own picture of a wall, which may be a table with a clear
        # background, ours is covered with floor first.
        width, plain = self.tiling.width, self._plain_floor()
        underlay = [0] * len(self.squares)
        for x, y in (at for layer in self.drawn if layer.look["visible"] for at in layer.tiles):
            if self.walls[y * width + x]:
                underlay[y * width + x] = plain
        if any(underlay):
            yield self._ours("underlay", underlay)
        for own in self.drawn:
            data = [0] * len(self.squares)
            for (x, y), (tile, flips) in own.tiles.items():
                data[y * width + x] = self.palette.gid(tile) | flips
            yield self._layer(own.look, data, "looks")

    def _ours(self, name: str, data: Layer, role: str = "looks", /, **look: int) -> Fields:
        while name in self._taken:
            name = f"{OURS} {name}"
        self._taken.add(name)
        return self._layer({"name": name, "visible": True} | look, data, role)

    def _layer(self, look: Fields, data: Layer, role: str) -> Fields:
        box = {"x": 0, "y": 0, "width": self.tiling.width, "height": self.tiling.height}
        properties = [*look.get("properties", ()), *property_list({OURS: role})]
        content = {"properties": properties, "data": data}
        return {"type": "tilelayer", "opacity": 1} | look | box | content
