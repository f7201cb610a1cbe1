"""The geometry of a grid, with no knowledge of what its squares hold."""

from roomwright.grid.squares import AROUND, CORNERS, SIDES, XY, Box, ahead, beside, clumps

__all__ = ["AROUND", "CORNERS", "SIDES", "XY", "Box", "ahead", "beside", "clumps"]
