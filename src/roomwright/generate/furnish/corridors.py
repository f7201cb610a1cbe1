"""Where things go that are asked for in the corridors."""

from collections.abc import Iterator
from typing import NamedTuple

from roomwright.generate.map import Map
from roomwright.generate.wishes import ThingWish, Wishes
from roomwright.grid import XY, Box, ahead, beside, clumps
from roomwright.sheet.tiles import FACINGS, FLOOR, ROCK, WALL
from roomwright.themes.theme import STOCKED

_WIDEST = 3


class Place(NamedTuple):
    map: Map
    square: XY

    @property
    def is_a_doorway(self) -> bool:
        """Whether it is only the gap in a wall between two rooms."""
        north, east, south, west = (self.map.owners[self.map.at(*s)] for s in beside(self.square))
        return bool((north and south) or (east and west))


def asked_in_corridors(wishes: Wishes, *types: str) -> list[ThingWish]:
    return [wish for wish in wishes.things if wish.in_corridors and wish.type in types]


def places_in_corridors(maps: list[Map]) -> Iterator[Place]:
    """The middle of each corridor, the emptiest and then the longest first, and then round again.
    Last come the squares off their centre lines."""
    used = {map: {(thing.x, thing.y) for thing in map.things} for map in maps}
    lines = []
    for map in maps:
        (dx, dy), held = map.shift, used[map]
        stocked = {(t.x, t.y) for t in map.things if t.type in STOCKED and not t.solid}
        for passage in map.site.passages:
            track = [(x + dx, y + dy) for (x, y), _ in passage.track()]
            track = [s for s in track if not map.owners[map.at(*s)] and map.is_open(*s)]
            free = [square for square in track if square not in held]
            held.update(free)
            lines.append((map, free, len(stocked.intersection(track))))
    yield from _in_turn(lines)
    rest = [
        (map, sorted(each), 0) for map in maps for each in clumps(corridor_squares(map, used[map]))
    ]
    yield from _in_turn(rest)


def places_by_doors(maps: list[Map]) -> Iterator[Place]:
    """One square before each door that has a corridor, and then any others."""
    doors = {(map, (t.x, t.y)) for map in maps for t in map.things if t.type == "door"}
    others = []
    for place in places_in_corridors(maps):
        if own := doors.intersection((place.map, near) for near in beside(place.square)):
            doors -= own
            yield place
        else:
            others.append(place)
    yield from others


def _in_turn(corridors: list[tuple[Map, list[XY], int]]) -> Iterator[Place]:
    """Each corridor has its free squares, and the number of turns that it has had already."""
    places = []
    for map, squares, had in corridors:
        turns = enumerate(squares[len(squares) // 2 :] + squares[: len(squares) // 2], had)
        places += [(turn, -len(squares), Place(map, square)) for turn, square in turns]
    return (place for _, _, place in sorted(places, key=lambda place: place[:2]))


def corridor_squares(map: Map, used: set[XY]) -> list[XY]:
    """The dry floor that is in no room and no drawing, but for what is `used`."""
    drawn = {s for room in map.rooms if not room.shape for s in Box.of(room.listed).squares()}
    squares = [
        (at % map.stride, at // map.stride)
        for at, code in enumerate(map.squares)
        if code == ord(FLOOR) and not map.owners[at] and map.pinned[at] == ord(ROCK)
    ]
    return [square for square in squares if square not in used and square not in drawn]


def places_by_walls(maps: list[Map]) -> Iterator[tuple[Place, str]]:
    """For furniture: each on dry floor, with the facing that puts its back to a wall. They stand
    apart for as long as they can."""
    used = {(map, (thing.x, thing.y)) for map in maps for thing in map.things}
    crowded = []
    for place in places_in_corridors(maps):
        found = None if place.is_a_doorway else _at_the_wall(place)
        if found and found[0] not in used:
            (map, square), _ = found
            if any((map, near) in used for near in beside(square)):
                crowded.append(found)
            else:
                used.add(found[0])
                yield found
    for found in crowded:
        if found[0] not in used:
            used.add(found[0])
            yield found


def _at_the_wall(place: Place) -> tuple[Place, str] | None:
    """The nearest square of its corridor that has a wall beside it."""
    map, start = place
    sides = [0, 1, 2, 3] if sum(start) % 2 else [2, 3, 0, 1]
    for steps in range(_WIDEST):
        for side in list(sides):
            square = ahead(start, side, steps)
            if map.squares[map.at(*square)] != ord(FLOOR) or map.owners[map.at(*square)]:
                sides.remove(side)
            elif map.squares[map.at(*ahead(square, side))] == ord(WALL):
                return Place(map, square), FACINGS[side ^ 2]
    return None
