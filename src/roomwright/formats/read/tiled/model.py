"""A Tiled map in memory, the same whichever way it was saved."""

from array import array
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, NoReturn

from roomwright.errors import BadInput
from roomwright.formats.gids import NUMBER
from roomwright.formats.source import Source
from roomwright.sheet.parts import Fields


class ImageFile(NamedTuple):
    """An image that a tileset names."""

    path: str
    width: int
    height: int


@dataclass
class TileInfo:
    """What a tileset says about one of its tiles."""

    type: str = ""
    properties: Fields = field(default_factory=dict)
    collides: bool = False
    picture: ImageFile | None = None
    animation: list[tuple[int, int]] = field(default_factory=list)
    """Frames, as a tile's id and milliseconds."""
    shapes: list[Fields] = field(default_factory=list)
    """Its collision shapes, as objects of a JSON map."""
    pixels: str = ""
    """In a skin, the tile's picture: a QOI file in base64."""
    region: tuple[int, int, int, int] | None = None
    """The x, y, width and height of the part of its picture that it shows, if not the whole."""


@dataclass(eq=False)
class Tileset:
    """Tiles cut from one picture, or a collection with a picture each."""

    name: str
    source: Source
    """The file that describes it, which its pictures' paths start from."""
    tile_width: int
    tile_height: int
    margin: int
    spacing: int
    offset: tuple[int, int]
    alignment: str
    picture: ImageFile | None
    transparent: str
    properties: Fields
    tiles: dict[int, TileInfo]
    tile_count: int = 0
    pixels: str = ""
    """In a skin, the whole picture if it is small: its PNG file in base64."""

    @property
    def columns(self) -> int:
        """How many tiles fit across its picture; 0 for a collection."""
        return self._fitting(self.picture.width, self.tile_width) if self.picture else 0

    @property
    def count(self) -> int:
        """How many tiles it has."""
        if not self.picture:
            return len(self.tiles)
        return (
            self.columns * self._fitting(self.picture.height, self.tile_height) or self.tile_count
        )

    def corner(self, id: int) -> tuple[int, int]:
        """Where a tile starts in the picture."""
        row, column = divmod(id, self.columns or 1)
        across, down = self.tile_width + self.spacing, self.tile_height + self.spacing
        return self.margin + column * across, self.margin + row * down

    def _fitting(self, length: int, tile: int) -> int:
        return max(0, (length - self.margin + self.spacing) // max(1, tile + self.spacing))


class TileRef(NamedTuple):
    """One tile of one tileset."""

    tileset: Tileset
    id: int

    @property
    def info(self) -> TileInfo:
        """What its tileset says about it, which is often nothing."""
        return self.tileset.tiles.get(self.id) or TileInfo()


class Tilesets:
    """A file's tilesets, found by global tile number."""

    def __init__(self, numbered: list[tuple[int, Tileset]]) -> None:
        self.numbered = sorted(numbered, key=lambda pair: pair[0])
        self._firsts = [first for first, _ in self.numbered]

    def find(self, gid: int) -> TileRef | None:
        """The tile with this number, whatever its flips."""
        index = bisect_right(self._firsts, gid & NUMBER) - 1
        if index < 0:
            return None
        first, tileset = self.numbered[index]
        return TileRef(tileset, (gid & NUMBER) - first)


class Chunk(NamedTuple):
    """A rectangle of a layer's tiles, row by row."""

    x: int
    y: int
    width: int
    gids: "array[int]"


@dataclass
class MapObject:
    """An object, with its template applied."""

    label: str
    """How a message names it."""
    name: str
    type: str
    text: str | None
    properties: Fields
    box: tuple[float, float, float, float]
    """Its left, top, right and bottom, in squares."""
    outline: list[tuple[float, float]]
    """The corners of its area, in squares; none for a point or a line."""
    point: bool
    tile: TileRef | None
    flips: int
    id: int = 0
    references: dict[str, int] = field(default_factory=dict)
    """The properties that point at another object, with its id."""

    @property
    def size(self) -> tuple[float, float]:
        """The width and the height of its box, in squares."""
        return self.box[2] - self.box[0], self.box[3] - self.box[1]

    @property
    def is_large(self) -> bool:
        """Whether it takes up more than one square."""
        return max(self.size) >= 1.5


@dataclass
class Layer:
    """A layer of tiles or of objects, with what its groups pass down to it."""

    names: tuple[str, ...]
    """Its own name, then those of the groups round it."""
    properties: Fields
    visible: bool
    opacity: float
    tint: str
    chunks: list[Chunk] = field(default_factory=list)
    objects: list[MapObject] = field(default_factory=list)

    def cells(self) -> Iterator[tuple[int, int, int]]:
        """The x, y and gid of every square that has a tile."""
        for left, top, width, gids in self.chunks:
            for index, gid in enumerate(gids):
                if gid & NUMBER:
                    yield left + index % width, top + index // width, gid


@dataclass
class TiledMap:
    """An orthogonal map whose top left square is 0, 0, with its groups flattened."""

    name: str
    width: int
    height: int
    tile_width: int
    tile_height: int
    properties: Fields
    tilesets: Tilesets
    layers: list[Layer]
    notices: list[str] = field(default_factory=list)
    """Sentences on what was assumed or passed over in reading it."""

    def holds(self, x: int, y: int) -> bool:
        """Whether a square is on the map."""
        return 0 <= x < self.width and 0 <= y < self.height

    def refuse(self, problem: str) -> NoReturn:
        """Stop with a message that names the file."""
        raise BadInput(f"{self.name}: {problem}")
