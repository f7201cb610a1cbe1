"""Terrain: what water and time do to a floor, once its fittings are in and before it is stocked.

None of it changes which rooms join which, or touches anything drawn.
"""

from roomwright.generate.dice import Dice
from roomwright.generate.layout import STYLES
from roomwright.generate.map import Map
from roomwright.generate.request import Request


def shape_terrain(maps: list[Map], request: Request, seed: str) -> None:
    if STYLES[request.algorithm].erodes:
        from roomwright.generate.terrain.erosion import erode

        dice = Dice(seed, "erosion")
        for map in maps:
            erode(map, request, dice)
