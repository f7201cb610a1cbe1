"""Aims: a square of the site for each room to be laid toward, so that wished places are reached.

The rooms that are wished somewhere aim there, and the others at the way between them. An aim is
only a leaning. `misses.py` says what came of it.
"""

from math import isqrt, sqrt

from roomwright.generate.bearings import HEADINGS, centre_of
from roomwright.generate.choose.choice import Choice
from roomwright.generate.dice import Dice
from roomwright.generate.graph.model import Edge, Node
from roomwright.generate.graph.walks import neighbours
from roomwright.generate.layout.hosts import WIDTH_TO_HEIGHT
from roomwright.generate.layout.site import Site
from roomwright.generate.wishes import Wishes
from roomwright.grid import Box

Point = tuple[float, float]
"""A place on the map, from -1 at its west or north edge to 1 at its east or south."""

_RIM = [heading for heading in HEADINGS.values() if any(heading)]
_CORNERS = [heading for heading in _RIM if all(heading)]
_ROCK_ROUND_A_ROOM = 5
_USUAL_PITCH = 11
_SLACK_IN_ALL = 50
_EVENINGS = 40
_SCATTER = 0.7
_ESCORT_CHANCE = 0.3
"""That an ordinary room goes out toward a wished one, which needs something to hang from."""


def take_aim(
    site: Site, rooms: list[Choice], skeleton: list[Edge], wishes: Wishes, dice: Dice
) -> None:
    nodes = [room.node for room in rooms]
    points = _wished(nodes, wishes, dice)
    site.wished, sides = frozenset(points), [point for point in points.values() if any(point)]
    if site.aims_come_first and not site.is_door_to_door:
        site.slack = dice.between(0, _most_slack(site, len(rooms)))
    frame = _frame(site, rooms, points)
    (x, y), reach_x, reach_y = centre_of(frame), frame.width / 2, frame.height / 2
    for room in site.rooms:
        at_x, at_y = centre_of(room.block)
        points[room.choice.node.number] = (at_x - x) / reach_x, (at_y - y) / reach_y
    start, end = _ends_of_the_way(nodes, points, dice)
    points |= _evenly_between(points, skeleton)
    zones = max(node.zone for node in nodes) + 1
    exits = [points.get(node.number, end) for node in nodes if "exit" in node.roles]
    for node in (node for node in nodes if node.number not in points):
        if sides and not node.is_far and dice.roll() < _ESCORT_CHANCE:
            points[node.number] = _strayed(dice.pick(sides), _SCATTER / 2, dice)
        elif skeleton or zones == 1 or node.is_annex:
            points[node.number] = _strayed((0, 0), 1, dice)
        elif node.is_far:
            points[node.number] = _between(start, end, node.zone / zones)
        else:
            # Each zone has its own stretch of the way, and so leaves space for the next.
            goal = dice.pick([end, *exits]) if node.zone == zones - 1 else end
            point = _between(start, goal, (node.zone + dice.roll()) / zones)
            points[node.number] = _strayed(point, _SCATTER, dice)
    site.aims = {n: (x + u * reach_x, y + v * reach_y) for n, (u, v) in points.items()}


def _wished(nodes: list[Node], wishes: Wishes, dice: Dice) -> dict[int, Point]:
    """Rooms that are to be apart go to opposite corners, unless they have places of their own."""
    points: dict[int, Point] = {n.number: HEADINGS[n.wish.place] for n in nodes if n.wish.place}
    named = {node.wish.name: node.number for node in nodes}
    for a, b in ((named[a], named[b]) for a, b in wishes.apart if a in named and b in named):
        a, b = (b, a) if b in points else (a, b)
        points.setdefault(b, _opposite(points.setdefault(a, dice.pick(_CORNERS)), dice))
    return points


def _between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def _strayed(point: Point, most: float, dice: Dice) -> Point:
    across, down = (min(max(at + most * (2 * dice.roll() - 1), -1), 1) for at in point)
    return across, down


def _opposite(point: Point, dice: Dice) -> Point:
    across, down = (-1 if way > 0 else 1 if way else dice.pick((-1, 1)) for way in point)
    return across, down


def _ends_of_the_way(
    nodes: list[Node], points: dict[int, Point], dice: Dice
) -> tuple[Point, Point]:
    """Where the entrance and the finale aim. Those that have no point yet are given these."""
    first = [node.number for node in nodes if "entrance" in node.roles] or [nodes[0].number]
    last = [n.number for n in nodes if not n.is_annex and n.roles & {"boss", "exit"}]
    start, end = (next((points[n] for n in own if n in points), None) for own in (first, last))
    start = start or (_opposite(end, dice) if end else dice.pick(_RIM))
    end = end or _opposite(start, dice)
    # What follows a wished room keeps further in, or it would become the map's edge itself.
    is_wished = any(number in points for number in last)
    for number in last:
        points.setdefault(
            number, _strayed(_between(end, (0, 0), 0.4), 0.5, dice) if is_wished else end
        )
    points.setdefault(first[0], start)
    return start, end


def _evenly_between(points: dict[int, Point], skeleton: list[Edge]) -> dict[int, Point]:
    """The skeleton's other rooms, each midway between those that it is joined to."""
    near = neighbours(skeleton)
    found = {number: points.get(number, (0, 0)) for number in near}
    for number in [number for number in near if number not in points] * _EVENINGS:
        x = y = 0.0
        for other in near[number]:
            x, y = x + found[other][0], y + found[other][1]
        found[number] = x / len(near[number]), y / len(near[number])
    return found


def _most_slack(site: Site, rooms: int) -> int:
    """A small floor is too tight a knot to have sides, and a few rooms do not fill a large grid."""
    if all(site.fixed):
        return max(isqrt(site.width * site.height // rooms) - _USUAL_PITCH, 0)
    return _SLACK_IN_ALL // rooms


def _frame(site: Site, rooms: list[Choice], points: dict[int, Point]) -> Box:
    """The part of the site that the floor is expected to cover."""
    rock = _ROCK_ROUND_A_ROOM + site.slack
    area = sum((room.template.width + rock) * (room.template.height + rock) for room in rooms)
    fixed_width, fixed_height = site.fixed
    width = site.width if fixed_width else int(sqrt(area * WIDTH_TO_HEIGHT))
    height = site.height if fixed_height else min(area // width + 1, site.height)
    width = width if fixed_width else min(area // height + 1, site.width)
    x, y = site.width / 2, site.height / 2
    for room in site.rooms[:1]:
        # What has a set place cannot go to its side of the map, so the map is built round it.
        (x, y), (across, down) = centre_of(room.block), points.get(room.choice.node.number, (0, 0))
        x, y = (
            x - across * (width - room.block.width) / 2,
            y - down * (height - room.block.height) / 2,
        )
    left = min(max(int(x - width / 2), 0), site.width - width)
    top = min(max(int(y - height / 2), 0), site.height - height)
    return Box(left, top, left + width - 1, top + height - 1)
