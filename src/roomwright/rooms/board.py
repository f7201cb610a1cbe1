"""A small box whose squares are the bits of one integer, for quick work on a room's shape."""

from functools import lru_cache
from typing import NamedTuple

from roomwright.grid import XY, Box
from roomwright.rooms.ports import Port


class Board(NamedTuple):
    """A blank column follows each row, so that a shift by one never wraps round."""

    box: Box
    stride: int
    squares: list[tuple[int, XY]]
    """Each square with its bit, the most central first."""
    ports: list[tuple[int, Port]]

    def ports_of(self, floor: int) -> list[Port]:
        """A port wherever the floor touches a side of the box."""
        return [port for bit, port in self.ports if bit & floor]

    def is_one_piece(self, floor: int) -> bool:
        seen, before, stride = floor & -floor, 0, self.stride
        while seen != before:
            before = seen
            seen = floor & (seen | seen << 1 | seen >> 1 | seen << stride | seen >> stride)
        return seen == floor


@lru_cache(maxsize=1024)
def board_of(width: int, height: int) -> Board:
    box, stride = Box(0, 0, width - 1, height - 1), width + 1
    order = sorted(
        box.squares(), key=lambda s: abs(2 * s[0] - box.right) + abs(2 * s[1] - box.bottom)
    )
    squares = [(1 << y * stride + x, (x, y)) for x, y in order]
    ports = [
        (bit, Port(x, y, side))
        for bit, (x, y) in squares
        if x in (0, box.right) or y in (0, box.bottom)
        for side in range(4)
        if box.steps_to_edge((x, y), side) == 0
    ]
    return Board(box, stride, squares, ports)
