"""The fourth stage: painting a layout's rooms and corridors, with what was drawn in them."""

import itertools
from dataclasses import replace
from functools import cache, lru_cache
from operator import itemgetter

from roomwright.errors import CannotGrow
from roomwright.generate.graph.model import RoomGraph
from roomwright.generate.layout.places import used_cuts
from roomwright.generate.layout.site import NARROW, Passage, Placed, Site, row_across
from roomwright.generate.map import DIGIT_BYTES, LEVEL_BYTES, Map, MapRoom
from roomwright.generate.request import Request
from roomwright.grid import XY, Box, ahead, beside
from roomwright.rooms.drawn import DrawnRoom
from roomwright.rooms.template import DAIS, Template
from roomwright.sheet import Room, Sheet, Square, Thing
from roomwright.sheet.document import char_at
from roomwright.sheet.limits import MOST_SIDE, MOST_SQUARES
from roomwright.sheet.parts import LockName
from roomwright.sheet.tiles import DOOR_TYPES, FLOOR, PIT, ROCK, WALL, WATER

_DAIS_AS_FLOOR = bytes.maketrans(DAIS.encode(), FLOOR.encode())
_FLOOR = ord(FLOOR)
_OPEN = (FLOOR + WATER + PIT).encode()


class Names:
    """The names of a floor's locks and lifts. Nothing is given a name that another already has."""

    def __init__(self, graph: RoomGraph, request: Request) -> None:
        self.used: set[LockName | None] = {edge.gate.lock for edge in graph.edges}
        self.used.update(lock for node in graph.nodes for lock in node.keys)
        for thing in request.pinned.sheet.things if request.pinned else ():
            self.used.update((thing.lock, thing.opens, thing.link))
        self._counts: dict[LockName, int] = {}

    def like(self, name: LockName) -> LockName:
        """The name itself if it is free, or else the name with a number."""
        return self._take(name) if name not in self.used else self.numbered(name, 2)

    def numbered(self, name: LockName, first: int = 1) -> LockName:
        numbers = itertools.count(self._counts.get(name, first))
        self._counts[name] = next(n for n in numbers if f"{name} {n}" not in self.used)
        return self._take(f"{name} {self._counts[name]}")

    def _take(self, name: LockName) -> LockName:
        self.used.add(name)
        return name


def paint(sites: list[Site], graph: RoomGraph, request: Request, names: Names) -> list[Map]:
    """A map for each site.

    Rooms are numbered in the order of the graph; pinned ones keep theirs.
    """
    pinned = request.pinned.rooms if request.pinned else []
    first = {str(room.id): place for place, room in enumerate(pinned)}
    free = (id for id in itertools.count() if str(id) not in first) if first else itertools.count()
    unnumbered = [node.number for node in graph.nodes if not (node.pinned or node.is_junction)]
    ids = dict(zip(unnumbered, free, strict=False))
    maps = []
    for index, site in enumerate(sites):
        map = Map(site, _frame(site))
        _paint_site(map, site, names)
        deepest = max([room.depth for room in site.rooms]) or 1
        laid = [
            (ids.get(r.choice.node.number, -1), r) for r in site.rooms if not r.choice.is_junction
        ]
        for id, room in sorted(laid, key=itemgetter(0)):
            _list(map, room, id, (index + room.depth / deepest) / len(sites))
        if first:
            map.rooms.sort(key=lambda room: first.get(str(room.listed.id), len(first)))
        maps.append(map)
    return maps


def _frame(site: Site) -> Box:
    """The part of the site that becomes the floor: all of a fixed side, or else what is used."""
    box = site.extent().grown(site.margin)
    for room in site.rooms:
        if (sheet := room.choice.template.drawing) and isinstance(sheet, Sheet):
            notes = [(room.x + note.x, room.y + note.y) for note in sheet.notes]
            box = Box.round([*box.corners(), *notes])
    left, right = (0, site.width - 1) if site.fixed[0] else (box.left, box.right)
    top, bottom = (0, site.height - 1) if site.fixed[1] else (box.top, box.bottom)
    frame = Box(0, 0, right, bottom) if site.keeps_origin else Box(left, top, right, bottom)
    if max(frame.width, frame.height) > MOST_SIDE or frame.width * frame.height > MOST_SQUARES:
        raise CannotGrow(
            f"The floor would be {frame.width:,} by {frame.height:,}, more than a sheet can hold. "
            "Use --split to spread it over several."
        )
    return frame


def _paint_site(map: Map, site: Site, names: Names) -> None:
    dx, dy = map.shift
    drawn = [room for room in site.rooms if room.choice.template.drawing]
    drawn.sort(key=lambda room: not room.choice.template.pin)
    for room in drawn:
        _paint_drawing(map, room)
    for room in site.rooms:
        template = room.choice.template
        if template.shape:
            _paint_shape(map, room)
            continue
        dug = used_cuts(room) if template.pin else template.dug
        for (x, y), level in dug.items():
            map.dig(room.x + x + dx, room.y + y + dy, room.level + level)
        if template.pin:
            spurs = [square for way in room.passages for square in way.port_at(room).spur]
            map.offset, map.cuts = (room.x + dx, room.y + dy), [*map.cuts, *dug, *spurs]
            map.sealed += [Square(room.x + x + dx, room.y + y + dy) for x, y in template.sealed]
    for passage in site.passages:
        _paint_passage(map, passage)
    for room in drawn:
        _set_out(map, room, names)
    if site.is_door_to_door:
        _share_doors(map)
    map.build_walls()


@cache
def _painter(flat: int, dais: int) -> bytes:
    """Turns a row of a shape into a row of heights or ceilings."""
    table = bytearray(b" " * 256)
    for code in _OPEN:
        table[code] = flat
    table[ord(DAIS)] = dais
    return bytes(table)


@lru_cache(maxsize=8192)
def _rows_of(template: Template) -> list[bytearray]:
    """A layer takes bytearrays as they are, where it would first copy bytes."""
    assert template.shape is not None
    return list(map(bytearray, template.shape.rows))


def _paint_shape(map: Map, room: Placed) -> None:
    template = room.choice.template
    level, ceiling, top = room.level, room.choice.ceiling, template.top_level
    rows, (dx, dy) = _rows_of(template), map.shift
    first = (room.y + dy) * map.stride + room.x + dx
    _stamp(map.squares, first, map.stride, rows, _DAIS_AS_FLOOR if top else None)
    if level or top:
        as_heights = _painter(LEVEL_BYTES[level], LEVEL_BYTES[level + top])
        _stamp(map.heights, first, map.stride, rows, as_heights)
    if ceiling:
        as_ceilings = _painter(DIGIT_BYTES[ceiling], DIGIT_BYTES[ceiling])
        _stamp(map.ceilings, first, map.stride, rows, as_ceilings)


def _stamp(
    layer: bytearray, start: int, stride: int, rows: list[bytearray], table: bytes | None
) -> None:
    width = len(rows[0])
    for row in rows:
        layer[start : start + width] = row.translate(table) if table else row
        start += stride


def _paint_drawing(map: Map, room: Placed) -> None:
    drawing = room.choice.template.drawing
    assert drawing is not None
    codes = map.codes_for(drawing.legend)
    is_pinned = isinstance(drawing, Sheet)
    for y, row in enumerate(drawing.squares):
        start = map.at(room.x + map.shift[0], room.y + map.shift[1] + y)
        for x, char in enumerate(row):
            if char == ROCK:
                continue
            map.squares[start + x] = codes[char]
            level = char_at(drawing.heights, x, y) if drawing.heights else " "
            if is_pinned:
                map.heights[start + x], map.pinned[start + x] = ord(level), ord(WALL)
            elif room.level or level != " ":
                raised = room.level + (0 if level == " " else int(level, 36))
                map.heights[start + x] = LEVEL_BYTES[min(raised, len(LEVEL_BYTES) - 1)]
            if drawing.ceilings:
                map.ceilings[start + x] = ord(char_at(drawing.ceilings, x, y))


def _paint_passage(map: Map, passage: Passage) -> None:
    dx, dy = map.shift
    for room, port in ((passage.a, passage.port_a), (passage.b, passage.port_b)):
        for x, y in port.spur:
            map.dig(room.x + x + dx, room.y + y + dy, room.level + port.level)
        square = room.x + port.x + dx, room.y + port.y + dy
        if port.span == NARROW:
            map.keep_clear.add(square)
        else:
            map.keep_clear.update(row_across(square, port.side, port.span).squares())
    level, climb = passage.a.level + passage.port_a.level, passage.climb
    if passage.branches:
        for box in (*passage.boxes(), *passage.branches):
            _fill(map, box, LEVEL_BYTES[level + int(climb / 2)])
    elif passage.is_narrow:
        _dig_along(map, passage.corners, _slope(level, climb, passage.length))
    elif climb and passage.most_climb > passage.length:
        spans = [passage.port_a.span, *[passage.span] * (passage.length - 1)]
        spans[-1] = passage.port_b.span
        slope = _slope(level, climb, passage.length)
        for (square, side), span, height in zip(passage.track(), spans, slope, strict=False):
            _fill(map, row_across(square, side, span), height)
    else:
        for box in passage.boxes():
            _fill(map, box, LEVEL_BYTES[level + int(climb / 2)])


@lru_cache(maxsize=4096)
def _slope(level: int, climb: int, length: int) -> bytes:
    """The heights along a corridor.

    Its steps sit together in the middle, which leaves the doors level where there is space.
    """
    steps = range(1, climb + 1) if climb > 0 else range(-1, climb - 1, -1)
    rises = [0] * ((length + 1 - len(steps)) // 2) + [*steps] + [climb] * length
    return bytes(LEVEL_BYTES[level + rise] for rise in rises[:length])


def _dig_along(map: Map, corners: list[XY], slope: bytes) -> None:
    """Dig a line of the site that bends at some corners."""
    squares, heights, stride = map.squares, map.heights, map.stride
    x, y = corners[0]
    spot, done = map.at(x + map.shift[0], y + map.shift[1]), 0
    # Even at level 0, since the wall of a drawn room may have been given a height.
    squares[spot], heights[spot] = _FLOOR, slope[0]
    for to_x, to_y in corners[1:]:
        step = 1 if to_x > x else -1 if to_x < x else stride if to_y > y else -stride
        end = spot + (to_y - y) * stride + to_x - x
        while spot != end:
            spot, done = spot + step, done + 1
            squares[spot], heights[spot] = _FLOOR, slope[done]
        x, y = to_x, to_y


def _fill(map: Map, box: Box, height: int) -> None:
    """Dig a box of the site."""
    first, width = map.at(box.left + map.shift[0], box.top + map.shift[1]), box.width
    floor, heights = bytearray([_FLOOR] * width), bytearray([height] * width)
    for start in range(first, first + box.height * map.stride, map.stride):
        map.squares[start : start + width] = floor
        map.heights[start : start + width] = heights


def _set_out(map: Map, room: Placed, names: Names) -> None:
    """A drawing's things and notes. A door that no corridor has come to becomes wall."""
    template = room.choice.template
    drawing, dx, dy = template.drawing, room.x + map.shift[0], room.y + map.shift[1]
    assert drawing is not None
    walled = set(template.lone_doors)
    if template.blind_doors:
        ports = [passage.port_at(room) for passage in room.passages]
        spurs = {square for port in ports for square in port.spur}
        used = {ahead((port.x, port.y), port.side, port.in_wall) for port in ports}
        for doors in template.blind_doors:
            if used.isdisjoint(doors) and all(spurs.isdisjoint(beside(door)) for door in doors):
                walled.update(doors)
    for x, y in walled:
        map.squares[map.at(x + dx, y + dy)] = ord(WALL)
    things = [
        thing.moved(thing.x + dx, thing.y + dy)
        for thing in drawing.things
        if not (thing.type in DOOR_TYPES and (thing.x, thing.y) in walled)
    ]
    map.things += things
    map.notes += [note.moved(note.x + dx, note.y + dy) for note in drawing.notes]
    if isinstance(drawing, DrawnRoom):
        _give_own_names(things, names)
        map.sealed += [Square(x + dx, y + dy) for x, y in template.sealed if (x, y) not in walled]
        if drawing.skin:
            map.extra.setdefault("skins", {})[drawing.name] = drawing.skin


def _share_doors(map: Map) -> None:
    """Rooms that share a wall have each drawn the door in it. One is enough."""
    first = {(t.x, t.y): t for t in reversed(map.things) if t.type in DOOR_TYPES}
    map.things[:] = [t for t in map.things if t.type not in DOOR_TYPES or first[t.x, t.y] is t]


def _give_own_names(things: list[Thing], names: Names) -> None:
    """Each copy of a room has locks and lifts of its own, or one switch would open them all."""
    own: dict[LockName, LockName] = {}
    for thing in things:
        for field in ("lock", "opens", "link") if thing.lock or thing.opens or thing.link else ():
            if name := getattr(thing, field):
                own[name] = own.get(name) or names.like(name)
                setattr(thing, field, own[name])


def _list(map: Map, placed: Placed, id: int, progress: float) -> None:
    choice, x, y = placed.choice, placed.x + map.shift[0], placed.y + map.shift[1]
    node, template = choice.node, choice.template
    passages = placed.passages
    if placed.way_in and passages[0] is not placed.way_in:
        passages = sorted(passages, key=lambda passage: passage is not placed.way_in)
    ways = [way.port_a if way.a is placed else way.port_b for way in passages]
    if template.pin:
        for drawn in template.pin.rooms:
            room = replace(drawn, x=drawn.x + x, y=drawn.y + y, node=node.name or drawn.node)
            map.rooms.append(MapRoom(room, choice, x, y, ways, progress))
        return
    room = Room(id, x, y, template.width, template.height, choice.kind, node.role, choice.is_plain)
    room.node, room.name = node.name, node.wish.called
    if template.shape and template.shape.mask:
        room.mask = list(template.shape.mask)
    elif not template.shape and (drawing := choice.drawn):
        room.width, room.height, room.source = drawing.width, drawing.height, choice.source
        room.template, room.flip, room.turn = drawing.name, choice.flip, choice.turn
        if any(ROCK in row for row in drawing.squares):
            room.mask = [
                "".join(ROCK if c == ROCK else FLOOR for c in row) for row in drawing.squares
            ]
    map.rooms.append(MapRoom(room, choice, x, y, ways, progress))
