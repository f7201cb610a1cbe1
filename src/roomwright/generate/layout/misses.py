"""How far the rooms of a site are from where they were wished, and trading places to mend it."""

from dataclasses import replace
from functools import partial

from roomwright.generate.bearings import Bearings, unmirrored
from roomwright.generate.choose.choice import Choice
from roomwright.generate.choose.shapes import generated_template
from roomwright.generate.layout.site import Placed, Site
from roomwright.generate.wishes import RoomWish, Wishes
from roomwright.grid import Box
from roomwright.rooms.template import DAIS, Template
from roomwright.sheet.tiles import FLOOR, PIT, WATER

_WITHOUT_FEATURES = bytes.maketrans((WATER + PIT + DAIS).encode(), 3 * FLOOR.encode())
_TRADING_ROLES = (None, "key", "treasure")
_COST_OF_TWICE_THE_SIZE = 0.3
_MOST_COMPARED = 12
_MISS_OF_A_SKIPPED_BOSS = 0.89
"""It fails no wish, but nearly any floor that meets them all is better."""


def misses_on(site: Site, wishes: Wishes) -> list[float]:
    """One for each wish about where rooms lie, and one if the boss has been left aside."""
    bearings = _bearings(site)
    misses = [bearings.miss(room, place) for room in site.rooms if (place := _wish(room).place)]
    misses += [bearings.nearness(a, b) for a, b in _pairs(site, wishes)]
    return misses + [_MISS_OF_A_SKIPPED_BOSS] * (bool(misses) and skips_the_boss(site))


def lopsidedness(site: Site) -> float:
    """A miss that gives way to the wished places. A secret room does not show, and so is free."""
    rooms = [room for room in site.rooms if not room.is_junction]
    rooms = [r for r in rooms if not (_wish(r).hidden or "secret" in r.choice.node.roles)]
    share = len(unmirrored([_box(room) for room in rooms])) / len(rooms)
    return share and _MISS_OF_A_SKIPPED_BOSS - (1 - share) / 10


def skips_the_boss(site: Site) -> bool:
    """Whether the exit has left its place behind the boss, other than for both to have sides."""
    lairs = [room for room in site.rooms if room.choice.node.role == "boss"]
    lairs = [room for room in lairs if not (room.choice.node.is_annex or _wish(room).is_optional)]
    for end in (room for room in site.rooms if lairs and room.choice.node.role == "exit"):
        here = end
        while here.way_in and here not in lairs:
            here = here.way_in.other(here)
        return here not in lairs and not (_wish(end).place and _wish(lairs[0]).place)
    return False


def _wish(room: Placed) -> RoomWish:
    return room.choice.node.wish


def _pairs(site: Site, wishes: Wishes) -> list[tuple[Placed, Placed]]:
    named = {_wish(room).name: room for room in site.rooms}
    return [(named[a], named[b]) for a, b in wishes.apart if a in named and b in named]


def _bearings(site: Site) -> Bearings[Placed]:
    rooms = {room: (_box(room), _wish(room)) for room in site.rooms if not room.is_junction}
    return Bearings(rooms, _next_to, site.in_view())


def _box(room: Placed) -> Box:
    """Of the rooms of a pinned drawing, the one that its wish is for."""
    pin = room.choice.template.pin
    for drawn in filter(_wish(room).is_meant_for, pin.rooms if pin else ()):
        return Box.of(replace(drawn, x=drawn.x + room.x, y=drawn.y + room.y))
    return room.block


def _next_to(room: Placed) -> list[Placed]:
    """The rooms that one corridor leads to, through any junctions. A shortcut starts shut."""
    found = [room]
    for here in found:
        for way in here.passages if here is room or here.is_junction else ():
            if not way.gate.is_shortcut and way.other(here) not in found:
                found.append(way.other(here))
    return found[1:]


def trade_places(site: Site, wishes: Wishes) -> None:
    """Let each wished room change places with an ordinary one that lies better. No wall moves."""
    joined = {name for join in wishes.joins for name in (join.a, join.b)}
    joined |= {name for way in wishes.second_ways for name in (way.a, way.b)}
    apart = {name for pair in wishes.apart for name in pair}
    free = [room for room in site.rooms if _may_trade(room) and _wish(room).name not in joined]
    wished = [room for room in free if _wish(room).place or _wish(room).name in apart]
    others = [room for room in free if room not in wished]
    bearings = _bearings(site)
    for room in wished:
        cost = partial(_cost, bearings, room, _pairs(site, wishes))
        offers = [other for other in others if _suits(room, other) and _suits(other, room)]
        for other in sorted([room, *offers], key=cost)[:_MOST_COMPARED]:
            if other is room:
                break
            ours, theirs = _moved(room, other, site), _moved(other, room, site)
            if ours and theirs:
                room.choice, other.choice = theirs, ours
                others[others.index(other)] = room
                break


def _cost(
    bearings: Bearings[Placed], room: Placed, pairs: list[tuple[Placed, Placed]], to: Placed
) -> float:
    place = _wish(room).place
    misses = [bearings.miss(to, place) if place else 0]
    misses += [bearings.nearness(b if a is room else a, to) for a, b in pairs if room in (a, b)]
    smaller, larger = sorted(each.block.width * each.block.height for each in (room, to))
    return max(misses) + _COST_OF_TWICE_THE_SIZE * (larger / smaller - 1)


def _may_trade(room: Placed) -> bool:
    """Whether neither its squares nor its place on the walk were asked for."""
    node = room.choice.node
    is_on_the_way = node.wish.at_end or node.wish.midway or node.wish.is_hub or node.name
    is_free = room.choice.is_pliable and not (node.wish.shape or is_on_the_way or node.is_annex)
    return is_free and room.zone >= 0 and node.roles <= {*_TRADING_ROLES}


def _suits(room: Placed, to: Placed) -> bool:
    """A key stays behind the same locks, and a dead end stays one."""
    if room.choice.node.keys and to.zone != room.zone:
        return False
    is_end = room.choice.is_end or room.choice.node.has_one_door
    return not is_end or len(to.passages) <= len(room.passages)


def _moved(room: Placed, to: Placed, site: Site) -> Choice | None:
    """A room within the walls of another, but with its own pool, pit or dais."""
    choice, old = room.choice, to.choice.template
    assert choice.outline and to.choice.outline
    outline = to.choice.outline._replace(feature=choice.outline.feature)
    template = generated_template(outline, old.width, old.height, site.corridor_width)
    if _walls(template) != _walls(old):
        return None
    template = replace(template, ports=old.ports)
    return replace(choice, template=template, outline=outline, is_chamber=to.choice.is_chamber)


def _walls(template: Template) -> list[bytes]:
    assert template.shape is not None
    return [row.translate(_WITHOUT_FEATURES) for row in template.shape.rows]
