"""Stamping: painting the site's rooms and corridors, and setting out what was drawn in them."""

from functools import cache
from itertools import pairwise

from roomwright.generate.canvas import DIGIT_BYTES, LEVEL_BYTES, Canvas
from roomwright.generate.shapes import DAIS, Shape
from roomwright.generate.site import Passage, Placed, Site
from roomwright.grid import XY, Box, beside
from roomwright.rooms.anchor import Anchor
from roomwright.rooms.drawn import DrawnRoom
from roomwright.sheet import Floor, Sheet, Square
from roomwright.sheet.document import char_at
from roomwright.sheet.tiles import DOOR_TYPES, FLOOR, PIT, ROCK, WALL, WATER

_DAIS_AS_FLOOR = bytes.maketrans(DAIS.encode(), FLOOR.encode())
_OPEN = (FLOOR + WATER + PIT).encode()


def frame_of(site: Site, anchor: Anchor | None) -> Box:
    """The part of the site that becomes the floor: all of a fixed side, or else what is used."""
    box = site.extent().grown(1)
    if anchor and site.hub:
        notes = [(site.hub.x + note.x, site.hub.y + note.y) for note in anchor.sheet.notes]
        box = Box.round([*box.corners(), *notes])
    left, right = (0, site.width - 1) if site.fixed[0] else (box.left, box.right)
    top, bottom = (0, site.height - 1) if site.fixed[1] else (box.top, box.bottom)
    return Box(left, top, right, bottom)


def stamp(site: Site, anchor: Anchor | None, frame: Box) -> Floor:
    """The floor's layers, with the things and notes of its drawn rooms."""
    canvas, floor = Canvas(frame), Floor()
    if anchor and site.hub:
        _paint_drawing(canvas, site.hub, anchor.sheet)
    for room in site.rooms:
        if room.plan.shape:
            _paint_shape(canvas, room, room.plan.shape)
        elif room.plan.drawn:
            _paint_drawing(canvas, room, room.plan.drawn)
    for passage in site.passages:
        _paint_passage(canvas, passage)
    for room in site.rooms:
        if drawing := anchor.sheet if anchor and room is site.hub else room.plan.drawn:
            _set_out(canvas, floor, room, drawing)
    canvas.build_walls()
    floor.squares, floor.legend = canvas.rows(canvas.squares), canvas.legend
    floor.heights, floor.ceilings = canvas.rows(canvas.heights), canvas.rows(canvas.ceilings)
    floor.pinned = canvas.rows(canvas.pinned)
    return floor


@cache
def _painter(flat: int, dais: int) -> bytes:
    """Turns a row of a shape into a row of heights or ceilings."""
    table = bytearray(b" " * 256)
    for code in _OPEN:
        table[code] = flat
    table[ord(DAIS)] = dais
    return bytes(table)


def _paint_shape(canvas: Canvas, room: Placed, shape: Shape) -> None:
    level, ceiling, top = room.level, room.plan.ceiling, shape.footprint.top
    layers = [(canvas.squares, _DAIS_AS_FLOOR)]
    if level or top:
        layers.append((canvas.heights, _painter(LEVEL_BYTES[level], LEVEL_BYTES[level + top])))
    if ceiling:
        layers.append((canvas.ceilings, _painter(DIGIT_BYTES[ceiling], DIGIT_BYTES[ceiling])))
    width, stride = shape.footprint.width, canvas.stride
    for layer, table in layers:
        start = canvas.at(room.x, room.y)
        for row in shape.rows:
            layer[start : start + width] = row.translate(table)
            start += stride


def _paint_drawing(canvas: Canvas, room: Placed, drawing: Sheet | DrawnRoom) -> None:
    codes = canvas.codes_for(drawing.legend)
    is_pinned = isinstance(drawing, Sheet)
    for y, row in enumerate(drawing.squares):
        start = canvas.at(room.x, room.y + y)
        for x, char in enumerate(row):
            if char == ROCK:
                continue
            canvas.squares[start + x] = codes[char]
            level = char_at(drawing.heights, x, y) if drawing.heights else " "
            if is_pinned:
                canvas.heights[start + x], canvas.pinned[start + x] = ord(level), ord(WALL)
            elif room.level or level != " ":
                raised = room.level + (0 if level == " " else int(level, 36))
                canvas.heights[start + x] = LEVEL_BYTES[min(raised, len(LEVEL_BYTES) - 1)]
            if drawing.ceilings:
                canvas.ceilings[start + x] = ord(char_at(drawing.ceilings, x, y))
    for (x, y), dug_level in room.plan.footprint.dug.items():
        canvas.dig(room.x + x, room.y + y, room.level + dug_level)


def _paint_passage(canvas: Canvas, passage: Passage) -> None:
    for room, port in ((passage.a, passage.port_a), (passage.b, passage.port_b)):
        for x, y in port.lane:
            canvas.dig(room.x + x, room.y + y, room.level + port.level)
    level, climb = passage.a.level + passage.port_a.level, passage.climb
    if climb:
        # The steps sit together in the middle, which leaves the doors level where there is space.
        before = (passage.length + 1 - abs(climb)) // 2
        for index, (x, y) in enumerate(_squares_of(passage), 1):
            rise = min(max(index - before, 0), abs(climb))
            canvas.dig(x, y, level + (rise if climb > 0 else -rise))
        return
    for (x0, y0), (x1, y1) in pairwise(passage.corners):
        first, last = sorted((canvas.at(x0, y0), canvas.at(x1, y1)))
        step = 1 if y0 == y1 else canvas.stride
        count = (last - first) // step + 1
        canvas.squares[first : last + 1 : step] = b"." * count
        if level:
            canvas.heights[first : last + 1 : step] = LEVEL_BYTES[level : level + 1] * count


def _squares_of(passage: Passage) -> list[XY]:
    squares = passage.corners[:1]
    for x1, y1 in passage.corners[1:]:
        x, y = squares[-1]
        dx, dy = (x1 > x) - (x1 < x), (y1 > y) - (y1 < y)
        squares += [(x + dx * n, y + dy * n) for n in range(1, abs(x1 - x) + abs(y1 - y) + 1)]
    return squares


def _set_out(canvas: Canvas, floor: Floor, room: Placed, drawing: Sheet | DrawnRoom) -> None:
    footprint = room.plan.footprint
    walled = set(footprint.lone_doors)
    if footprint.blind_doors:
        ports = [passage.port_at(room) for passage in room.passages]
        lanes = {square for port in ports for square in port.lane}
        used = {(port.x, port.y) for port in ports}
        for doors in footprint.blind_doors:
            if used.isdisjoint(doors) and all(lanes.isdisjoint(beside(door)) for door in doors):
                walled.update(doors)
    for x, y in walled:
        canvas.squares[canvas.at(room.x + x, room.y + y)] = ord(WALL)
    dx, dy = room.x - canvas.frame.left, room.y - canvas.frame.top
    floor.things += [
        thing.moved(thing.x + dx, thing.y + dy)
        for thing in drawing.things
        if not (thing.type in DOOR_TYPES and (thing.x, thing.y) in walled)
    ]
    floor.notes += [note.moved(note.x + dx, note.y + dy) for note in drawing.notes]
    floor.sealed += [Square(x + dx, y + dy) for x, y in footprint.sealed if (x, y) not in walled]
