"""`snap`: no corridors. Rooms meet door to door, and rooms of one size form a lattice.

A room that can meet no other is laid as `grow` would lay it, and the floor's `unmet` says so.
"""

from roomwright.generate.choose.choice import Choice
from roomwright.generate.dice import Dice
from roomwright.generate.layout.growth import Growth
from roomwright.generate.layout.site import NoRoom, Site
from roomwright.generate.layout.snap.lattice import in_a_lattice, turned_alike
from roomwright.generate.layout.snap.packing import Packing
from roomwright.generate.layout.snap.party_walls import with_party_walls
from roomwright.generate.request import Request

_TRIES_WITHOUT_CORRIDORS = 2
# From this try on, a floor with no fixed size is laid in the way that cannot fail.
_SAFE_ATTEMPT = 4


def resize(rooms: list[Choice], request: Request, attempt: int) -> list[Choice]:
    if attempt >= _SAFE_ATTEMPT and not request.is_fixed:
        return rooms
    for step in (turned_alike, with_party_walls, in_a_lattice):
        rooms = step(rooms, request.corridor_width)
    return rooms


def lay(site: Site, rooms: list[Choice], dice: Dice) -> None:
    if site.attempt >= _SAFE_ATTEMPT and not any(site.fixed):
        return _grow(site, rooms, dice)
    packing, later = Packing(site, rooms, dice), []
    for room in rooms:
        node = room.node
        is_urgent = not site.rooms or node.is_far
        # A room with one door would use up a side that another needs to grow from.
        is_early = is_urgent or not (node.is_annex or room.most_ways < 2 or site.can_wait(room))
        if is_early and site.rooms and packing.add(room):
            continue
        if not site.rooms:
            _grow(site, [room], dice)
        elif is_urgent:
            _by_corridors(site, [room], dice)
        else:
            later.append(room)
    return _by_corridors(site, [room for room in later if not packing.add(room)], dice)


def _by_corridors(site: Site, rooms: list[Choice], dice: Dice) -> None:
    """Only once another try has shown that it was not bad luck."""
    if rooms and site.attempt < (1 if any(site.fixed) else _TRIES_WITHOUT_CORRIDORS):
        raise NoRoom(rooms[0])
    _grow(site, rooms, dice)


def _grow(site: Site, rooms: list[Choice], dice: Dice) -> None:
    if rooms:
        growth = Growth(site, rooms, dice, junction_chance=0)
        growth.lay(rooms, growth.alongside)
