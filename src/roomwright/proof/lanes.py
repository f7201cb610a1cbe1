"""A whole layer as one integer with a byte, or lane, for each square.

One shift or `&` then treats every square at once, at the speed of C. Shifting right by `LANE`
shows each square its eastern neighbour; shifting by a row of lanes, its southern one.
"""

from itertools import accumulate

LANE = 8


def pack(layer: bytes | bytearray) -> int:
    """A layer as lanes."""
    return int.from_bytes(layer, "little")


def unpack(lanes: int, size: int) -> bytes:
    """Lanes as a layer of `size` squares."""
    return lanes.to_bytes(size, "little")


def widened(lanes: int, stride: int) -> int:
    """Each lane with the bits of its eight neighbours too, where a row has `stride` lanes."""
    lanes |= lanes << LANE | lanes >> LANE
    return lanes | lanes << LANE * stride | lanes >> LANE * stride


def marked(layer: bytes | bytearray) -> list[int]:
    """The indices at which a layer of zeros and ones holds a one.

    >>> marked(bytes([0, 1, 1, 0, 1, 0]))
    [1, 2, 4]
    """
    gaps = layer.split(b"\1")
    return list(accumulate([len(gap) + 1 for gap in gaps], initial=-1))[1:-1]
