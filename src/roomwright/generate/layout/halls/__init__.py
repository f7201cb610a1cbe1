"""`halls`: a place that somebody built, about axes, with mirrored wings and rows of cells.

Each zone is one range of rooms along an axis, or several if it is large. A room that suits no
place in a range is laid as `grow` would lay it.
"""

from itertools import groupby

from roomwright.generate.choose.choice import Choice
from roomwright.generate.dice import Dice
from roomwright.generate.layout.growth import Growth
from roomwright.generate.layout.halls.building import Building
from roomwright.generate.layout.halls.rings import rings
from roomwright.generate.layout.halls.suite import Patterns, Suite, with_centre_lines
from roomwright.generate.layout.site import Site
from roomwright.generate.request import Request

_MOST_IN_A_RANGE = 22
# From this try on, a floor with no fixed size is laid in the way that cannot fail.
_SAFE_ATTEMPT = 3


def resize(rooms: list[Choice], request: Request, attempt: int) -> list[Choice]:
    is_tight = bool(request.width and request.height)
    return [with_centre_lines(room, request.corridor_width, is_tight) for room in rooms]


def lay(site: Site, rooms: list[Choice], dice: Dice) -> None:
    if site.attempt >= _SAFE_ATTEMPT and not all(site.fixed):
        return _grow(site, rooms, dice)
    building, patterns = Building(site, rooms, dice), Patterns(rooms)
    main = [room for room in rooms if not room.node.is_annex]
    for _, group in groupby(main, lambda room: room.node.zone):
        zone = list(group)
        left: list[Choice] = []
        ranges = -(-len(zone) // _MOST_IN_A_RANGE)
        for number in range(ranges):
            own = zone[number * len(zone) // ranges : (number + 1) * len(zone) // ranges]
            suite = Suite(own, patterns, site, dice)
            if (head := suite.head) and not building.begin(suite, head):
                _grow(site, [suite.spend(head)], dice)
            building.build(suite)
            left += suite.left.values()
        _grow(site, [room for room in left if not building.add(room)], dice)
    _grow(site, [room for room in rooms if room.node.is_annex and not building.add(room)], dice)
    site.offers = rings(site, building.mirrors, building.cells, dice)
    return None


def _grow(site: Site, rooms: list[Choice], dice: Dice) -> None:
    if rooms:
        growth = Growth(site, rooms, dice)
        growth.lay(rooms, growth.alongside)
