"""The loops that a drawing brings with it, before any corridor comes to it."""

from dataclasses import replace
from weakref import WeakKeyDictionary

from roomwright.grid import XY, Box
from roomwright.rooms.template import Template
from roomwright.sheet import Room, Sheet, Thing
from roomwright.sheet.tiles import DIGITS, FLOOR, ROCK

_known: WeakKeyDictionary[Template, int] = WeakKeyDictionary()


def loops_within(template: Template) -> int:
    """A room is one place, so only a drawing of several, or corridors between pieces, can
    have any."""
    if not template.pin and not template.dug:
        return 0
    if template not in _known:
        from roomwright.proof.figures import figures

        _known[template] = figures([_alone(template)])["loops"]
    return _known[template]


def _alone(template: Template) -> Sheet:
    """The template's open squares and its rooms, as a sheet."""
    levels: dict[XY, int]
    if template.pin:
        ground, rooms = template.pin.ground, template.pin.rooms
        levels = {square: ground.open[square] for square in ground.free}
        stops: list[Thing] = []
    else:
        drawn = template.drawing
        assert drawn is not None
        sheet = Sheet(list(drawn.squares), list(drawn.heights), legend=drawn.legend)
        rooms, opens = [Room(0, 0, 0, sheet.width, sheet.height)], sheet.open_tiles
        squares = Box(0, 0, sheet.width - 1, sheet.height - 1).squares()
        levels = {s: sheet.level_at(*s) for s in squares if sheet.tile_at(*s) in opens}
        stops = [thing for thing in drawn.things if thing.solid]
    levels |= template.dug
    for thing in stops:
        levels.pop((thing.x, thing.y), None)
    left, top, right, bottom = template.block
    xs, ys = range(left, right + 1), range(top, bottom + 1)
    return Sheet(
        ["".join(FLOOR if (x, y) in levels else ROCK for x in xs) for y in ys],
        ["".join(DIGITS[levels.get((x, y), 0)] for x in xs) for y in ys],
        rooms=[replace(room, x=room.x - left, y=room.y - top) for room in rooms],
    )
