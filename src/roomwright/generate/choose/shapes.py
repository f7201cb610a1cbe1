"""The shapes of generated rooms."""

from functools import lru_cache
from typing import NamedTuple

from roomwright.generate.choose.outlines import OUTLINES, pillars
from roomwright.grid.bits import broad, is_one_piece
from roomwright.rooms.board import Board, board_of
from roomwright.rooms.template import DAIS, Shape, Template
from roomwright.sheet.tiles import FLOOR, PIT, ROCK, WALL, WATER
from roomwright.themes.theme import LEAST_SIDES

VARIANTS = 4


class Outline(NamedTuple):
    """What a generated room looks like, at any size."""

    name: str = "rectangle"
    variant: int = 0
    feature: str = ""
    """The character of a pool, a pit or a dais to put in the middle."""


@lru_cache(maxsize=8192)
def generated_template(
    outline: Outline, width: int, height: int, corridor_width: int = 1
) -> Template:
    """A room in one piece that touches every side of its box, and has ports there."""
    name, variant, feature = outline
    name = name if min(width, height) >= LEAST_SIDES[name] else "rectangle"
    board, insets = board_of(width, height), OUTLINES[name](width, height, variant)
    stride = board.stride
    mask = tuple(ROCK * west + FLOOR * (width - west - east) + ROCK * east for west, east in insets)
    tiles = bytearray(ROCK.join(mask).encode())
    floor = sum(
        (1 << width - east) - (1 << west) << y * stride for y, (west, east) in enumerate(insets)
    )
    whole = floor
    for x, y in pillars(width, height) if name == "pillared" else ():
        tiles[y * stride + x] = ord(WALL)
        floor &= ~(1 << y * stride + x)
    # Pillars may stand in a pool or on a dais, but a pit keeps between them.
    ground = floor if feature == PIT else whole
    middle = floor & _middle(ground, board, feature, variant) if feature else 0
    for bit, (x, y) in board.squares if middle else ():
        if bit & middle:
            tiles[y * stride + x] = ord(feature)
    dry = floor if feature == DAIS else floor & ~middle
    ports = board.ports_of(floor, corridor_width)
    if len({port.side for port in ports}) < 4:
        # Its walls have no stretch that is straight for long enough.
        if name != "rectangle":
            return generated_template(Outline(feature=feature), width, height, corridor_width)
        ports = board.ports_of(floor, min(width, height))
    rows = tuple(bytes(tiles[start : start + width]) for start in range(0, len(tiles), stride))
    return Template(
        board.box,
        ports,
        tuple([square for bit, square in board.squares if bit & dry]),
        Shape(rows, mask if any(map(any, insets)) else None),
        top_level=int(feature == DAIS and middle != 0),
    )


def _unbroken(bits: int, stride: int) -> int:
    """The parts that are two squares wide or, with none, a straight line. The rest looks spilt."""
    has_a_bend = bits & bits >> 1 and bits & bits >> stride
    return broad(bits, stride) or (bits if is_one_piece(bits, stride) and not has_a_bend else 0)


def _middle(floor: int, board: Board, feature: str, variant: int) -> int:
    """Squares with floor all round them, so that a walk by the wall always remains."""
    stride, width = board.stride, board.box.width
    inner = floor & floor << 1 & floor >> 1
    inner &= inner << stride & inner >> stride
    core = inner & inner << 1 & inner >> 1 & inner << stride & inner >> stride
    core, inner = _unbroken(core, stride), _unbroken(inner, stride)
    middle = core if core.bit_count() >= (6 if feature == WATER else 2) else inner
    if feature != PIT:
        # A room too small for a pool has a puddle in its first corner.
        return middle or (floor & -floor) * (feature == WATER)
    if variant % 2 and width % 2:
        bridge = sum(1 << y * stride + width // 2 for y in range(board.box.height))
        middle = middle & ~bridge or middle
    return middle if is_one_piece(floor & ~middle, stride) else 0
