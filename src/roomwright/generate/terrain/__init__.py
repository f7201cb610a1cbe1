"""Terrain: what water and time do to a floor, once its fittings are in and before it is stocked.

None of it changes which rooms join which, or touches anything drawn. A floor with no terrain
loads none of the modules here.
"""

from roomwright.generate.dice import Dice
from roomwright.generate.graph.model import NO_WISH
from roomwright.generate.layout import ALGORITHMS
from roomwright.generate.map import Map
from roomwright.generate.request import Request

_FLOODS = ((10, 0.6), (3, 0.42), (2, 0.22))
"""For so many times the usual water, the share of the ground that is under it."""


def shape_terrain(maps: list[Map], feature: str | None, request: Request, seed: str) -> None:
    if ALGORITHMS[request.algorithm].erodes:
        from roomwright.generate.terrain.erosion import erode

        dice = Dice(seed, "erosion")
        for map in maps:
            erode(map, request, dice)
    if feature:
        from roomwright.generate.terrain.feature import lay_feature

        dice = Dice(seed, "feature")
        for map in maps:
            lay_feature(map, feature, request, dice)
    if share := next((share for least, share in _FLOODS if request.amount("water") >= least), 0):
        from roomwright.generate.terrain.feature import flood

        dice = Dice(seed, "flood")
        for map in maps:
            flood(map, share, dice)
    if any(request.wishes.is_dry(wish) for wish in (NO_WISH, *request.wishes.room_wishes)):
        from roomwright.generate.terrain.feature import drain

        for map in maps:
            drain(map, request, Dice(seed, "drain"))
    if any(wish.pit == "lava" for wish in request.wishes.room_wishes):
        from roomwright.generate.terrain.feature import fill_with_lava

        for map in maps:
            fill_with_lava(map, Dice(seed, "lava"))
    if request.wishes.is_frozen:
        from roomwright.generate.terrain.feature import freeze

        for map in maps:
            freeze(map, Dice(seed, "ice"))
