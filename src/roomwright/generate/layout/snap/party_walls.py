"""Walled rooms that share their walls, and the doors in them, with their neighbours.

The block of such a room is only what lies inside its walls. The one square that any layout leaves
between two blocks is then the wall of both, and the passage across it is their common door.
"""

from dataclasses import replace
from weakref import WeakKeyDictionary

from roomwright.generate.choose.choice import Choice
from roomwright.generate.layout.site import row_across
from roomwright.grid import XY, Box, ahead
from roomwright.rooms.drawn import DrawnRoom
from roomwright.rooms.preparing import template_of
from roomwright.rooms.template import Template
from roomwright.sheet.document import char_at
from roomwright.sheet.tiles import DOOR_TYPES, FLOOR, ROCK, WALL

_inner: WeakKeyDictionary[Template, Template | None] = WeakKeyDictionary()


def with_party_walls(rooms: list[Choice], corridor_width: int) -> list[Choice]:
    """Rooms of one size share their walls only if all of them can, or they would not line up."""
    rooms = [_cut_where_needed(room, corridor_width) for room in rooms]
    templates = {room.template for room in rooms if room.drawn}
    for template in templates:
        if template not in _inner:
            _inner[template] = _inside_its_walls(template)
    apart = {(t.width, t.height) for t in templates if _inner[t] is None}
    inner = {t: _inner[t] for t in templates if (t.width, t.height) not in apart}
    return [
        replace(room, template=own) if (own := inner.get(room.template)) else room for room in rooms
    ]


def _cut_where_needed(room: Choice, corridor_width: int) -> Choice:
    """A room that is walled all round may be entered on any side."""
    if not (room.drawn and room.node.guest):
        return room
    template = template_of(room.node.guest.drawn, room.flip, room.turn, corridor_width, True)
    return replace(room, template=template) if template.most_ways > room.most_ways else room


def _inside_its_walls(template: Template) -> Template | None:
    drawn = template.drawing
    assert isinstance(drawn, DrawnRoom)
    box = Box(0, 0, drawn.width - 1, drawn.height - 1)
    inside = box.grown(-1)
    if template.block != box or not _has_a_plain_rim(template, drawn, inside):
        return None
    doors = {(thing.x, thing.y) for thing in drawn.things if thing.type in DOOR_TYPES}
    ports = []
    for port in template.ports:
        x, y = ahead((port.x, port.y), port.side ^ 2)
        in_the_wall = row_across((port.x, port.y), port.side, port.span).squares()
        within = row_across((x, y), port.side, port.span).squares()
        drawn_open = [square for square in (*in_the_wall, *within) if square not in port.spur]
        is_level = all(_level_at(drawn, square) == template.door_level for square in drawn_open)
        is_walled = all(char_at(drawn.squares, *square) != ROCK for square in in_the_wall)
        if port.level != template.door_level or not (is_level and is_walled):
            return None
        if doors.intersection(within) or not all(map(inside.holds, within)):
            return None
        spur = tuple(filter(inside.holds, port.spur))
        ports.append(replace(port, x=x, y=y, spur=spur, has_door=False, in_wall=True))
    spots = tuple(filter(inside.holds, template.spots))
    return replace(template, block=inside, ports=ports, spots=spots)


def _has_a_plain_rim(template: Template, drawn: DrawnRoom, inside: Box) -> bool:
    """Whether it is all wall, and doors that become wall unless used. A gap could not be shut."""
    doors = {square for doors in template.blind_doors for square in doors}
    rim = [square for square in template.block.squares() if not inside.holds(square)]
    things = [thing for thing in drawn.things if not inside.holds((thing.x, thing.y))]
    return (
        all(map(inside.holds, template.dug))
        and all(char_at(drawn.squares, *s) in (FLOOR if s in doors else WALL + ROCK) for s in rim)
        and all(t.type in ("door", "light") and not (t.lock or t.chance) for t in things)
    )


def _level_at(drawn: DrawnRoom, square: XY) -> int:
    return int(char_at(drawn.heights, *square).strip() or "0", 36)
