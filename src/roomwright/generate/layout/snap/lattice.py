"""Where most rooms are of one size, giving the generated ones that size and those doors too."""

from collections import Counter
from dataclasses import replace

from roomwright.generate.choose.choice import Choice
from roomwright.generate.choose.shapes import Outline, generated_template
from roomwright.generate.layout.site import row_across
from roomwright.grid import Box
from roomwright.rooms.ports import Port
from roomwright.rooms.preparing import template_of
from roomwright.rooms.template import Template
from roomwright.sheet.tiles import PIT, ROCK, WALL

Size = tuple[int, int]
_LEAST_SIDE = 2


def size_of(room: Choice) -> Size:
    return room.template.width, room.template.height


def cell_of(rooms: list[Choice]) -> Size | None:
    """The size that most of the rooms with no role cannot be changed from, if there is one."""
    plain = [room for room in rooms if not (room.node.role or room.node.pinned)]
    plain = [room for room in plain if not room.node.is_junction]
    sizes = Counter(size_of(room) for room in plain if not room.is_pliable)
    size, count = sizes.most_common(1)[0] if sizes else ((0, 0), 0)
    return size if 2 * count > len(plain) and min(size) >= _LEAST_SIDE else None


def turned_alike(rooms: list[Choice], corridor_width: int) -> list[Choice]:
    """Rooms that may be turned lie the same way as most of their size, or they would not tile."""
    sizes = Counter(size_of(room) for room in rooms if room.drawn)

    def turned(room: Choice) -> Choice:
        guest, size = room.node.guest, size_of(room)
        is_free = room.drawn and guest and guest.may_turn and not room.node.role
        if not (guest and is_free and (sizes[size[::-1]], size[::-1]) > (sizes[size], size)):
            return room
        turn = (room.turn + 1) % 4
        template = template_of(guest.drawn, room.flip, turn, corridor_width)
        return replace(room, template=template, turn=turn)

    return [turned(room) if size_of(room)[::-1] in sizes else room for room in rooms]


def in_a_lattice(rooms: list[Choice], corridor_width: int) -> list[Choice]:
    cell = cell_of(rooms)
    if cell is None:
        return rooms
    doors = _door_lines([r.template for r in rooms if r.drawn and size_of(r) == cell])
    fitted = [r for r in rooms if r.outline and (r.is_pliable or size_of(r) == cell)]
    outlines = dict.fromkeys(room.outline for room in fitted if room.outline)
    built = {outline: _with_doors(outline, cell, doors, corridor_width) for outline in outlines}
    new = {room: replace(room, template=built[room.outline]) for room in fitted if room.outline}
    return [new.get(room, room) for room in rooms]


def _door_lines(templates: list[Template]) -> list[Port]:
    """The drawn rooms' ports, counted from the block's corner, each with one across from it."""
    doors: dict[tuple[int, int], Port] = {}
    for template in dict.fromkeys(templates):
        left, top = template.block.left, template.block.top
        for port in template.ports:
            for side in (port.side, port.side ^ 2):
                x, y = port.x - left, port.y - top
                x, y = ((x, 0), (template.width - 1, y), (x, template.height - 1), (0, y))[side]
                door = Port(x, y, side, span=port.span)
                doors.setdefault((side, door.line), door)
    return list(doors.values())


def _with_doors(outline: Outline, cell: Size, doors: list[Port], corridor_width: int) -> Template:
    """A generated room that has all these doors: in its own shape if that has space for them."""
    template = generated_template(outline, *cell, corridor_width)
    if not all(_opens_on_floor(template, door) for door in doors):
        template = generated_template(Outline(feature=outline.feature), *cell, corridor_width)
    doors = [door for door in doors if _opens_on_floor(template, door)]
    lines = {(door.side, door.line) for door in doors}
    others = [port for port in template.ports if (port.side, port.line) not in lines]
    return replace(template, ports=doors + others)


def _opens_on_floor(template: Template, door: Port) -> bool:
    assert template.shape is not None
    rows, box = template.shape.rows, Box(0, 0, template.width - 1, template.height - 1)
    return all(
        box.holds((x, y)) and chr(rows[y][x]) not in (ROCK, WALL, PIT)
        for x, y in row_across((door.x, door.y), door.side, door.span).squares()
    )
