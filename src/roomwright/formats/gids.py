"""Tiled's numbers for tiles: a tile's place among the tilesets, and how it is flipped."""

ACROSS = 0x8000_0000
DOWN = 0x4000_0000
DIAGONAL = 0x2000_0000
FLIPS = ACROSS | DOWN | DIAGONAL
# The bit between these two masks turns hexagons, and Tiled leaves it set on other maps.
NUMBER = 0x0FFF_FFFF

OURS = "roomwright"
"""The property that marks the layers, tilesets and exact values of an exported map."""


def oriented(gid: int, flip: bool, turn: int) -> int:
    """The same tile mirrored left to right, and then turned clockwise by quarters.

    >>> oriented(7, False, 1) == 7 | DIAGONAL | ACROSS
    True
    """
    diagonal, across, down = bool(gid & DIAGONAL), bool(gid & ACROSS) != flip, bool(gid & DOWN)
    for _ in range(turn % 4):
        # A quarter turn swaps the axes and then mirrors. Tiled swaps first, so the flips trade.
        diagonal, across, down = not diagonal, not down, across
    return gid & NUMBER | DIAGONAL * diagonal | ACROSS * across | DOWN * down
