"""A whole layer as one integer with a byte for each square.

One shift or `&` then treats every square at once, at the speed of C. Shifting right by `BYTE`
shows each square its eastern neighbour; shifting by a row of them, its southern one.
"""

from itertools import accumulate

BYTE = 8


def pack(layer: bytes | bytearray) -> int:
    """A layer as one integer."""
    return int.from_bytes(layer, "little")


def unpack(packed: int, size: int) -> bytes:
    """A packed layer as the bytes of `size` squares."""
    return packed.to_bytes(size, "little")


def widened(packed: int, stride: int) -> int:
    """Each square with the bits of its eight neighbours too, where a row has `stride` squares."""
    packed |= packed << BYTE | packed >> BYTE
    return packed | packed << BYTE * stride | packed >> BYTE * stride


def marked(layer: bytes | bytearray) -> list[int]:
    """The indices at which a layer of zeros and ones holds a one.

    >>> marked(bytes([0, 1, 1, 0, 1, 0]))
    [1, 2, 4]
    """
    # With a zero put after each one, every gap but the first is as long as the step across it.
    gaps = layer.replace(b"\1", b"\1\0").split(b"\1")
    return list(accumulate(map(len, gaps[:-1])))
