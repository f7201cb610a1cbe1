"""`halls`: a place that somebody built, about axes, with mirrored wings and rows of cells.

Each zone is one range of rooms along an axis, or several if it is large. A room that suits no
place in a range is laid as `grow` would lay it.
"""

from itertools import groupby

from roomwright.generate.choose.choice import Choice
from roomwright.generate.dice import Dice
from roomwright.generate.graph.model import Edge
from roomwright.generate.layout.growth import Growth
from roomwright.generate.layout.halls.building import Building
from roomwright.generate.layout.halls.rings import rings
from roomwright.generate.layout.halls.suite import (
    Patterns,
    Suite,
    as_built,
    number_in_order,
    with_centre_lines,
)
from roomwright.generate.layout.site import NoRoom, Site
from roomwright.generate.request import Request

_FEWEST_IN_A_RANGE, _MOST_IN_A_RANGE = 4, 22
# From this try on, a floor with no fixed size is laid in the way that cannot fail.
_SAFE_ATTEMPT = 3


def resize(rooms: list[Choice], request: Request, attempt: int) -> list[Choice]:
    is_tight = bool(request.width and request.height)
    if request.wants_symmetry and not (request.wishes.plain and request.wishes.plain.shape):
        rooms = [as_built(room, request.corridor_width) for room in rooms]
    return [with_centre_lines(room, request.corridor_width, is_tight) for room in rooms]


def lay(site: Site, rooms: list[Choice], dice: Dice) -> None:
    if site.aims_come_first or (site.attempt >= _SAFE_ATTEMPT and not all(site.fixed)):
        site.has_its_style = False
        return _grow(site, rooms, dice)
    building, patterns = Building(site, rooms, dice), Patterns(rooms)
    strays = [room for room in rooms if _is_a_stray(site, room)] if site.aims else []
    rooms = [room for room in rooms if room not in strays] if strays else rooms
    main = [room for room in rooms if not room.node.is_annex]
    for _, group in groupby(main, lambda room: room.node.zone):
        _lay_a_zone(building, list(group), patterns)
    _grow(site, [room for room in rooms if room.node.is_annex and not building.add(room)], dice)
    _grow(site, strays, dice)
    number_in_order(site, rooms)
    site.offers = rings(site, building.mirrors, building.cells, dice)
    return None


def lay_with_a_skeleton(site: Site, rooms: list[Choice], edges: list[Edge], dice: Dice) -> bool:
    """Lay all the rooms in symmetry, or none. The entrance's is the first."""
    from roomwright.generate.layout.halls.tree import TreeBuilding

    is_a_tree = len({end for edge in edges for end in edge[:2]}) == len(edges) + 1
    is_too_late = site.aims_come_first or (site.attempt >= _SAFE_ATTEMPT and not all(site.fixed))
    if site.rooms or is_too_late or not is_a_tree:
        return False
    building = TreeBuilding(site, rooms, edges, dice)
    try:
        building.lay_the_skeleton(rooms[0])
        building.lay_pairs()
        _grow(site, [room for room in building.loose if not building.add(room)], dice)
    except NoRoom:
        site.take_back(0, 0)
        return False
    site.offers = rings(site, building.mirrors, building.cells, dice)
    return True


def _is_a_stray(site: Site, room: Choice) -> bool:
    """Whether it is wished on a side, where no axis may lead, and cannot trade places later."""
    node = room.node
    is_last = node.role == "exit" and node.number not in site.gates
    is_fixed = site.can_wait(room) and not room.is_pliable
    return bool(node.wish.side) and (node.is_annex or is_fixed or is_last)


def _lay_a_zone(building: Building, zone: list[Choice], patterns: Patterns) -> None:
    site, dice = building.site, building.dice
    ranges = -(-len(zone) // _MOST_IN_A_RANGE)
    left: list[Choice] = []
    odd: list[Choice] = []
    for number in range(ranges):
        own = zone[number * len(zone) // ranges : (number + 1) * len(zone) // ranges]
        # What the last range had no space for is tried once more in this one.
        suite = Suite(left + own, patterns, site, dice)
        if (head := suite.head) and not building.begin(suite, head):
            _grow(site, [suite.spend(head)], dice)
        building.build(suite)
        left = list(suite.left.values())
        is_final = number == ranges - 1 or len(left) < _FEWEST_IN_A_RANGE
        alone = len(left) if is_final else max(len(left) - _MOST_IN_A_RANGE, 0)
        odd += [room for room in left[:alone] if not building.add(room)]
        del left[:alone]
    _grow(site, odd, dice)


def _grow(site: Site, rooms: list[Choice], dice: Dice) -> None:
    if rooms:
        growth = Growth(site, rooms, dice)
        growth.lay(rooms, growth.alongside)
