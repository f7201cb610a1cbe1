"""Our own tileset, drawn when it is needed: flagstones, walls, shadows, things and numbers.

Tiles that depend on their neighbours come in sixteen: bit 0 is north, then clockwise.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PIL import Image, ImageDraw

from roomwright.draw.looks import tile_colour
from roomwright.formats.write.sprites import NUMERALS, PALETTE, SPRITES
from roomwright.sheet import Sheet
from roomwright.sheet.parts import Fields
from roomwright.sheet.tiles import DIGITS, FLOOR, PIT, WALL, WATER

Colour = tuple[int, int, int]
SIDE = 16
COLUMNS = 16
BACKGROUND = "#14121c"
NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
FLOORS, WATERS = 4, 2
BLOCKING = "blocking "
"""Starts the key of a thing's second tile, for when it is solid or locked."""

_STONE = (176, 166, 146)
_TOP, _RIM, _BRICK = (58, 58, 80), (124, 126, 154), (88, 86, 112)


class Art(NamedTuple):
    """One tile."""

    key: str
    type: str
    properties: Fields
    draw: Callable[[], Image.Image]

    @property
    def blocks(self) -> bool:
        """Whether it collides."""
        return bool(self.properties.get("blocked")) or self.key.startswith(BLOCKING)


class OwnTiles:
    """The tileset of one sheet: the same tiles as ever, its legend's, and some that collide."""

    def __init__(self, sheet: Sheet) -> None:
        self.tiles = _usual_tiles()
        things = [tile for tile in self.tiles if tile.type and not tile.properties]
        for char, tile in sheet.legend.items():
            said = _ground(char, not tile.open) | ({"title": tile.name} if tile.name else {})
            said |= {"transparent": True} if tile.transparent else {}
            is_bridge = tile.open and tile.name == "bridge"
            draw = _bridge if is_bridge else partial(_own, tile.name or char, bool(tile.open))
            self.tiles.append(Art(f"own {char}", "floor" if tile.open else "wall", said, draw))
        self.tiles += [tile._replace(key=BLOCKING + tile.key) for tile in things]
        self.tiles.append(Art("blocker", "wall", {"blocked": True}, lambda: _blank()[0]))
        self.ids = {tile.key: id for id, tile in enumerate(self.tiles)}
        self.rows = -(-len(self.tiles) // COLUMNS)

    def image(self, width: int, height: int) -> Image.Image:
        """The whole tileset, with tiles of this size."""
        atlas = Image.new("RGBA", (COLUMNS * SIDE, self.rows * SIDE))
        for id, tile in enumerate(self.tiles):
            atlas.paste(tile.draw(), (id % COLUMNS * SIDE, id // COLUMNS * SIDE))
        whole = width >= SIDE and height >= SIDE
        sampling = Image.Resampling.NEAREST if whole else Image.Resampling.BOX
        return atlas.resize((COLUMNS * width, self.rows * height), sampling)


def _usual_tiles() -> list[Art]:
    """Maps that users have edited refer to these by number, so new ones go at the end."""
    floor, water, wall = _ground(FLOOR, False), _ground(WATER, False), _ground(WALL, True)
    tiles = [Art(f"floor {n}", "floor", floor, partial(_floor, n)) for n in range(FLOORS)]
    tiles += [Art(f"water {n}", "water", water, partial(_water, n)) for n in range(WATERS)]
    tiles.append(Art("pit", "pit", _ground(PIT, True), _pit))
    tiles += [Art(f"wall {n}", "wall", wall, partial(_wall, n)) for n in range(16)]
    tiles += [Art(f"shade {n}", "", {}, partial(_shade, n)) for n in range(1, 16)]
    for name in SPRITES:
        kind = name.removeprefix("locked ").replace("thing", "prop")
        tiles.append(Art(name, kind, {}, partial(_sprite, name)))
        if kind == "door":
            tiles.append(Art(f"{name} upright", kind, {}, partial(_upright, name)))
    tiles.append(Art("cover", "cover", {}, _cover))
    return tiles + [
        Art(f"number {digit}", "", {"value": n}, partial(_number, n))
        for n, digit in enumerate(DIGITS)
    ]


def _ground(char: str, blocked: bool) -> Fields:
    return {"square": char, "blocked": blocked}


def _blank(colour: tuple[int, ...] = (0, 0, 0, 0)) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGBA", (SIDE, SIDE), colour)
    return image, ImageDraw.Draw(image)


def _lit(colour: Colour, by: int) -> Colour:
    return colour[0] + by, colour[1] + by, colour[2] + by


def _floor(variant: int, colour: Colour = _STONE) -> Image.Image:
    colour = _lit(colour, (0, -5, 4, -2)[variant])
    image, pen = _blank(colour)
    pen.line([(0, 14), (0, 0), (14, 0)], _lit(colour, 10))
    pen.line([(0, 15), (15, 15), (15, 0)], _lit(colour, -26))
    for n in range(5):
        speck = 2 + (n * 7 + variant * 5) % 12, 2 + (n * n * 3 + variant * 7 + n) % 12
        pen.point(speck, _lit(colour, -10 if n % 2 else 8))
    if variant == 3:
        pen.line([(10, 1), (9, 4), (11, 6), (10, 8)], _lit(colour, -24))
    return image


def _water(variant: int) -> Image.Image:
    image, pen = _blank((58, 122, 176))
    for x, y in (((2, 3), (9, 9), (3, 13)), ((8, 2), (1, 8), (9, 13)))[variant]:
        pen.line([(x, y + 1), (x + 1, y), (x + 3, y), (x + 4, y + 1)], (128, 188, 224))
    return image


def _pit() -> Image.Image:
    image, pen = _blank((30, 24, 34))
    pen.point([(3, 5), (11, 3), (7, 11), (13, 13)], (48, 40, 52))
    return image


def _wall(exposed: int) -> Image.Image:
    image, pen = _blank(_TOP)
    pen.point([(4, 3), (11, 5), (6, 11), (13, 12)], _lit(_TOP, 9))
    bottom = 7 if exposed & SOUTH else 15
    if exposed & SOUTH:
        pen.rectangle((0, 8, 15, 15), _BRICK)
        for y, joints in ((8, (3, 11)), (12, (7, 15))):
            pen.line([(0, y + 3), (15, y + 3)], _lit(_BRICK, -36))
            for x in joints:
                pen.line([(x, y), (x, y + 3)], _lit(_BRICK, -36))
    rims = {
        NORTH: (0, 0, 15, 0),
        EAST: (15, 0, 15, bottom),
        SOUTH: (0, bottom, 15, bottom),
        WEST: (0, 0, 0, bottom),
    }
    for side, line in rims.items():
        if exposed & side:
            pen.line(line, _RIM)
    return image


def _shade(higher: int) -> Image.Image:
    """The shadow of whatever is higher on each side. The light is from the north-west."""
    image, pen = _blank()
    for depth, alpha in ((2, 34), (1, 62), (0, 104)):
        far = 15 - depth
        lines = {NORTH: (0, depth, 15, depth), WEST: (depth, 0, depth, 15)}
        if depth == 0:
            lines |= {EAST: (far, 0, far, 15), SOUTH: (0, far, 15, far)}
        for side, line in lines.items():
            if higher & side:
                pen.line(line, (20, 16, 36, alpha))
    return image


def _sprite(name: str) -> Image.Image:
    image, pen = _blank()
    rows = SPRITES[name].split()
    left, top = (SIDE - len(rows[0])) // 2, (SIDE - len(rows)) // 2
    for y, row in enumerate(rows, top):
        for x, char in enumerate(row, left):
            if char in PALETTE:
                pen.point((x, y), PALETTE[char])
    return image


def _upright(name: str) -> Image.Image:
    return _sprite(name).transpose(Image.Transpose.TRANSPOSE)


def _cover() -> Image.Image:
    image = _wall(0)
    ImageDraw.Draw(image).line([(9, 2), (6, 6), (9, 9), (6, 13)], _RIM)
    return image


def _bridge() -> Image.Image:
    image, pen = _blank(PALETTE["B"])
    for y in range(0, SIDE, 4):
        pen.line([(0, y), (15, y)], PALETTE["t"])
        pen.line([(0, y + 3), (15, y + 3)], PALETTE["b"])
        pen.point([(2, y + 1), (13, y + 1)], PALETTE["b"])
    return image


def _own(name: str, is_open: bool) -> Image.Image:
    # The table's colours are for paper, and this tileset is darker.
    red, green, blue = (part * 4 // 5 for part in bytes.fromhex(tile_colour(name)[1:]))
    colour = red, green, blue
    image = _floor(0, colour if is_open else _lit(colour, -44))
    ImageDraw.Draw(image).rectangle((4, 4, 11, 11), outline=_lit(colour, -22))
    return image


def _number(value: int) -> Image.Image:
    image, pen = _blank((20, 16, 36, 130))
    text = str(value)
    for place, numeral in enumerate(text):
        left = 9 - 4 * len(text) + 8 * place
        for index, bit in enumerate(NUMERALS[int(numeral)]):
            if bit == "1":
                x, y = left + index % 3 * 2, 3 + index // 3 * 2
                pen.rectangle((x, y, x + 1, y + 1), PALETTE["w"])
    return image
