"""Where a river, a channel or a chasm might run, or a lake lie. None of it is dug yet."""

from bisect import bisect_left
from collections.abc import Iterator
from heapq import nsmallest
from itertools import pairwise
from math import isqrt

from roomwright.generate.map import MapRoom
from roomwright.generate.terrain.land import Land
from roomwright.generate.wishes import Wishes
from roomwright.grid import XY, Box

_SET = ord("1")
_TAIL = 6
"""How far it runs on into the rock, past the last room."""
_NEAR_THE_MIDDLE = 4
_LAKE_SHARE = 0.21
"""Of the floor's ground."""
_LARGEST_LAKE = 2500
_LAKE_STRAY = 9
"""How far its middle may lie from a room that is to be on its shore."""


class Crossing:
    """The ways across a floor from west to east, or from north to south, that pass all that is
    fixed. A place on one is so far `along` it and so far `across`."""

    def __init__(
        self, land: Land, is_eastward: bool, calls: list[MapRoom], is_a_maze: bool
    ) -> None:
        map, plane = land.map, land.plane
        self.land, self.is_eastward = land, is_eastward
        (dx, dy), (left, top, right, bottom) = map.shift, map.site.extent()
        box = Box(left + dx, top + dy, right + dx, bottom + dy)
        self.first, self.last = (box.left, box.right) if is_eastward else (box.top, box.bottom)
        self.sides = (box.top, box.bottom) if is_eastward else (box.left, box.right)
        self.forward, self.sideways = (1, map.stride) if is_eastward else (map.stride, 1)
        clear = plane.of_boxes([box]) & plane.inner & ~plane.grown(land.lasting & plane.inner)
        far_side = Box(box.right, 0, box.right, map.height)
        if not is_eastward:
            far_side = Box(0, box.bottom, map.width, box.bottom)
        wave = leads_on = plane.of_boxes([far_side]) & clear
        while wave:
            wave >>= self.forward
            wave = (wave | wave << self.sideways | wave >> self.sideways) & clear
            leads_on |= wave
        self._leads_on = plane.text(leads_on)
        # In a maze the rooms are few, and it is the passages that are to be crossed.
        self._by_a_room = plane.text(plane.grown(land.open if is_a_maze else land.rooms))
        middles = (room.middle for room in land.changing)
        self.rooms = sorted(middle if is_eastward else middle[::-1] for middle in middles)
        self.calls = [Box.of(room.listed) for room in calls]
        """The rooms that it is to run through."""

    def stops(self, spacing: int, sway: int, by_rooms: bool) -> list[XY]:
        """Places to make for, about `spacing` apart, each within `sway` of the one before."""
        dice, (low, high) = self.land.plane.dice, self.sides
        along, across = self.first, dice.pick(self.rooms)[1]
        stops = [(along, across)]
        while along < self.last:
            along += dice.between(spacing * 2 // 3, spacing * 4 // 3)
            first = bisect_left(self.rooms, (along - spacing // 2,))
            last = bisect_left(self.rooms, (along + spacing // 2 + 1,)) if by_rooms else first
            near = [at for _, at in self.rooms[first:last] if 1 < abs(at - across) <= sway]
            across = (
                dice.pick(near) if near else across + dice.pick((-1, 1)) * dice.between(2, sway)
            )
            across = min(max(across, low + 2), high - 2)
            stops.append((along, across))
        return self._by_way_of_calls(stops, sway) if self.calls else stops

    def _by_way_of_calls(self, stops: list[XY], sway: int) -> list[XY]:
        """It runs straight through each such room, and the other stops are drawn in toward them."""
        dice, fixed = self.land.plane.dice, dict[int, int]()
        spans = []
        for box in self.calls:
            first, low, last, high = (
                box if self.is_eastward else (box.top, box.left, box.bottom, box.right)
            )
            across = (low + high) // 2 + dice.between(-1, 1)
            first, last = max(first - dice.between(-1, 1), self.first), last + dice.between(-1, 1)
            fixed |= {first: across, last: across}
            spans.append((first, last))
        drawn_in = {}
        for along, across in stops:
            if along == self.first or all(not a - 3 <= along <= b + 3 for a, b in spans):
                for at, place in sorted(fixed.items(), key=lambda stop: -abs(stop[0] - along)):
                    most = abs(at - along) * sway // 9
                    across = min(max(across, place - most), place + most)
                drawn_in[along] = across
        return sorted((drawn_in | fixed).items())

    def line(self, wanted: list[int], most_turn: int) -> tuple[int, int]:
        """The way that keeps nearest to the `wanted` place at each step along.

        Returns its squares from the first room to the last, and those of its two short tails.
        """
        forward, sideways, leads_on = self.forward, self.sideways, self._leads_on
        at = None
        line: list[int] = []
        for along, goal in zip(range(self.first, self.last + 1), wanted, strict=False):
            start = along * forward
            if at == goal and leads_on[start + goal * sideways] == _SET:
                line.append(start + goal * sideways)
                continue
            here = self._nearest(start, goal, at)
            if here is None:
                continue
            if at is not None and at != here:
                line.append(start + at * sideways)
            line.append(start + here * sideways)
            step, turned = 1 if goal > here else -1, 1
            while here != goal and turned < most_turn:
                if leads_on[start + (here + step) * sideways] != _SET:
                    break
                here, turned = here + step, turned + 1
                line.append(start + here * sideways)
            at = here
        met = [n for n, index in enumerate(line) if self._by_a_room[index] == _SET] or [0]
        tails = line[max(met[0] - _TAIL, 0) : met[0]] + line[met[-1] : met[-1] + _TAIL]
        return self.land.plane.at(line[met[0] : met[-1]]), self.land.plane.at(tails)

    def _nearest(self, start: int, goal: int, at: int | None) -> int | None:
        """The place nearest the goal from which the way leads on, within a step of `at`."""
        low, high = self.sides
        if at is None:
            places = sorted(range(low, high + 1), key=lambda place: abs(place - goal))
        else:
            step = 1 if goal > at else -1
            places = [at, at - 1, at + 1] if goal == at else [at + step, at, at - step]
        for place in places:
            if low <= place <= high and self._leads_on[start + place * self.sideways] == _SET:
                return place
        return None


def _eased(stops: list[XY]) -> list[int]:
    """A curve through the stops that is level at each."""
    places = []
    for (start, a), (end, b) in pairwise(stops):
        steps = (n / (end - start) for n in range(end - start))
        places += [round(a + (b - a) * t * t * (3 - 2 * t)) for t in steps]
    return places


def _jagged(stops: list[XY]) -> list[int]:
    return [
        a + (b - a) * n // (end - start)
        for (start, a), (end, b) in pairwise(stops)
        for n in range(end - start)
    ]


def _square(stops: list[XY]) -> list[int]:
    return [b for (start, _), (end, b) in pairwise(stops) for _ in range(end - start)]


def courses(
    land: Land, feature: str, count: int, wishes: Wishes, calls: list[MapRoom]
) -> Iterator[int]:
    """Sets of squares, each one piece but for what is fixed. They make for the rooms of `calls`."""
    is_central, is_a_maze = wishes.is_feature_central, wishes.is_a_maze
    if feature == "lake" and calls:
        yield from (_lake_beside(land, calls, is_central) for _ in range(count))
        return
    if feature == "lake":
        middles = (
            _middle(land.changing) if is_central else _amid_rooms(land) for _ in range(count)
        )
        yield from (_lake(land, middle) for middle in middles)
        return
    bands = list(
        _bands(land, feature, count * (3 if is_central or is_a_maze else 1), calls, is_a_maze)
    )
    if is_central and not calls:
        x, y = _middle(land.changing)
        middle = land.plane.of_boxes([Box(x, y, x, y).grown(_NEAR_THE_MIDDLE)])
        bands = [band for band in bands if band & middle] or bands
    elif is_a_maze and not calls:
        bands = _inmost(land, bands, count)
    yield from bands


def _inmost(land: Land, bands: list[int], count: int) -> list[int]:
    """A course along the edge of a maze cuts the fewest walls, so left alone it would be chosen."""
    plane, (dx, dy), (left, top, right, bottom) = land.plane, land.map.shift, land.map.site.extent()
    across, down = (right - left) // 4, (bottom - top) // 4
    inside = Box(left + dx + across, top + dy + down, right + dx - across, bottom + dy - down)
    middle = plane.of_boxes([inside])
    bands = [band for band in bands if band & land.rooms & ~land.lasting] or bands
    return nsmallest(count // 2, bands, lambda band: -(band & middle).bit_count())


def _bands(
    land: Land, feature: str, count: int, calls: list[MapRoom], is_a_maze: bool
) -> Iterator[int]:
    plane = land.plane
    crossings = Crossing(land, True, calls, is_a_maze), Crossing(land, False, calls, is_a_maze)
    for number in range(count):
        way = crossings[number % 2]
        # A larger floor has a broader river.
        is_broad = land.open.bit_count() > 26 * (way.last - way.first)
        if feature == "channel":
            line, tails = way.line(_square(way.stops(45, 16, True)), 99)
            yield plane.grown(line | tails)
        elif feature == "river":
            line, tails = way.line(_eased(way.stops(9, 7, True)), 2)
            broad = plane.all if is_broad else plane.blots()
            yield plane.spread(line | tails | plane.moved(line, 1 + way.is_eastward) & broad)
        else:
            line, tails = way.line(_jagged(way.stops(7, 6, number % 4 < 2)), 2)
            # It gapes in the rock, is more of a crack in a room, and closes up at each end.
            band = plane.spread(line)
            band |= plane.spread(band) & (plane.blots() | land.rock)
            if is_broad:
                band |= plane.spread(band) & plane.blots() & land.rock
            tails |= plane.moved(tails, 1 + way.is_eastward)
            yield plane.broad(band) | tails


def _middle(rooms: list[MapRoom]) -> XY:
    xs, ys = zip(*(room.middle for room in rooms), strict=True)
    return (min(xs) + max(xs)) // 2, (min(ys) + max(ys)) // 2


def _amid_rooms(land: Land) -> XY:
    """A square between a room and its neighbours, so that they all have a shore."""
    x, y = land.plane.dice.pick(land.changing).middle
    middles = (room.middle for room in land.changing)
    xs, ys = zip(*nsmallest(4, middles, lambda m: abs(m[0] - x) + abs(m[1] - y)), strict=True)
    return sum(xs) // len(xs), sum(ys) // len(ys)


def _lake_beside(land: Land, rooms: list[MapRoom], is_central: bool) -> int:
    """A lake among these rooms, with an arm out to each that it would not reach."""
    plane = land.plane
    x, y = _middle(land.changing) if is_central else _astray(land, _middle(rooms), _LAKE_STRAY)
    lake = _lake(land, (x, y))
    for room in rooms:
        if not lake & plane.of_boxes([Box.of(room.listed).grown(-2)]):
            # It bends, so that some of the tries get round whatever is in the way.
            bend = _astray(land, room.middle, _LAKE_STRAY)
            line = [*_line((x, y), bend), *_line(bend, room.middle)]
            arm = plane.of_boxes(Box(*square, *square).grown(2) for square in line)
            lake |= plane.smoothed(plane.warped(arm))
    return lake


def _astray(land: Land, square: XY, most: int) -> XY:
    x, y = (at + land.plane.dice.between(-most, most) for at in square)
    return x, y


def _line(start: XY, end: XY) -> list[XY]:
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    steps = max(abs(across), abs(down))
    return [(x + across * n // steps, y + down * n // steps) for n in range(steps)]


def _lake(land: Land, middle: XY) -> int:
    """A few round pools that overlap."""
    plane, dice = land.plane, land.plane.dice
    area = min(int(land.open.bit_count() * _LAKE_SHARE), _LARGEST_LAKE)
    radius, rows = max(isqrt(area * 2 // 9), 3), []
    for reach in (0, radius, radius, radius):
        x, y = (at + dice.between(-reach, reach) for at in middle)
        own = radius * dice.between(6, 8) // 10 if reach else radius
        for dy in range(-own, own + 1):
            half = isqrt(own * own + own - dy * dy)
            rows.append(Box(x - half, y + dy, x + half, y + dy))
    return plane.smoothed(plane.smoothed(plane.warped(plane.of_boxes(rows))))
