"""The layouts. Each gives every room of a plan a place on the site and one way in.

A layout may find rooms on the site already: a pinned drawing, or an entrance with a set place.
"""

from collections.abc import Callable

from roomwright.generate.dice import Dice
from roomwright.generate.layouts import bsp, grow, scatter
from roomwright.generate.plan import RoomPlan
from roomwright.generate.site import Site

Layout = Callable[[Site, list[RoomPlan], Dice], None]

LAYOUTS: dict[str, Layout] = {"grow": grow.lay, "bsp": bsp.lay, "rooms": scatter.lay}
NAMES = tuple(LAYOUTS)
