"""A small box whose squares are the bits of one integer, for quick work on a room's shape."""

from functools import lru_cache
from typing import NamedTuple

from roomwright.grid import XY, Box
from roomwright.rooms.ports import Port, span_of


class Board(NamedTuple):
    """A blank column follows each row, so that a shift by one never wraps round."""

    box: Box
    stride: int
    squares: list[tuple[int, XY]]
    """Each square with its bit, the most central first."""
    rim: int
    """The squares along its four sides."""

    def ports_of(self, floor: int, corridor_width: int = 1) -> list[Port]:
        """A port wherever the floor touches a side of the box for the width of a corridor."""
        ports = _ports(self.box.width, self.box.height, corridor_width)
        return [port for bits, port in ports if bits & floor == bits]


@lru_cache(maxsize=1024)
def board_of(width: int, height: int) -> Board:
    box, stride = Box(0, 0, width - 1, height - 1), width + 1
    order = sorted(
        box.squares(), key=lambda s: abs(2 * s[0] - box.right) + abs(2 * s[1] - box.bottom)
    )
    squares = [(1 << y * stride + x, (x, y)) for x, y in order]
    rim = sum(bit for bit, (x, y) in squares if x in (0, box.right) or y in (0, box.bottom))
    return Board(box, stride, squares, rim)


@lru_cache(maxsize=1024)
def _ports(width: int, height: int, corridor_width: int) -> list[tuple[int, Port]]:
    """The ports of a full box, each with the squares that it opens, the most central first."""
    board, span = board_of(width, height), span_of(corridor_width)
    ports = []
    for side in range(4):
        length, step = (height, board.stride) if side % 2 else (width, 1)
        # A door in the very corner looks like a mistake, so only a short wall has one there.
        inset = length >= corridor_width + 4
        lines = range(span[0] + inset, length - span[1] - inset)
        for line in sorted(lines, key=lambda line: abs(2 * line + span[1] - span[0] - length + 1)):
            x, y = ((line, 0), (width - 1, line), (line, height - 1), (0, line))[side]
            opened = range(-span[0], span[1] + 1)
            bits = sum(1 << y * board.stride + x + along * step for along in opened)
            ports.append((bits, Port(x, y, side, span=span)))
    return ports
