"""Cutting a sheet into parts that can each be drawn alone and still meet their neighbours."""

from collections import defaultdict
from dataclasses import replace

from roomwright.draw.scene import PERIOD
from roomwright.draw.shaping import Shaping, SheetPart, shaping_of
from roomwright.sheet import Room, Sheet, Square, Thing

# Hatching and ripples depend on where a square is, so a part starts where their patterns do.
_BLOCK = PERIOD
# The bends of walls and their hatching reach this far over from the squares next door.
_REACH = 5


class Cutter:
    """Gives parts of one sheet, each in a time that does not depend on the size of the whole."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.shaping = sheet, shaping_of(sheet)
        self.things: dict[tuple[int, int], list[Thing]] = defaultdict(list)
        self.rooms: dict[tuple[int, int], list[tuple[Square, str]]] = defaultdict(list)
        for thing in sheet.things:
            self.things[thing.x // _BLOCK, thing.y // _BLOCK].append(thing)
        for room in sheet.rooms:
            for at in room.squares() if room.source != "rules" else ():
                self.rooms[at.x // _BLOCK, at.y // _BLOCK].append((at, room.source))

    def part(self, x: int, y: int, width: int, height: int) -> tuple[Sheet, Square]:
        """A sheet that holds this box and what is round it, and where its corner lies."""
        columns = range(max(0, x - _REACH) // _BLOCK, (x + width + _REACH) // _BLOCK + 1)
        rows = range(max(0, y - _REACH) // _BLOCK, (y + height + _REACH) // _BLOCK + 1)
        left, top = columns.start * _BLOCK, rows.start * _BLOCK
        across, down = len(columns) * _BLOCK, len(rows) * _BLOCK
        blocks = [(column, row) for row in rows for column in columns]

        def cut(layer: list[str]) -> list[str]:
            return [row[left : left + across].ljust(across) for row in layer[top : top + down]]

        part = replace(
            self.sheet,
            squares=cut(self.sheet.squares),
            heights=cut(self.sheet.heights),
            pinned=cut(self.sheet.pinned),
            things=[t.moved(t.x - left, t.y - top) for at in blocks for t in self.things[at]],
            rooms=[
                Room(0, at.x - left, at.y - top, 1, 1, source=source)
                for block in blocks
                for at, source in self.rooms[block]
            ],
            notes=[],
        )
        rough, winding, octagons = (
            [row >> left & (1 << across) - 1 for row in region[top : top + down]]
            for region in (self.shaping.rough, self.shaping.winding, self.shaping.octagons)
        )
        rounds = {
            (x, y): curve._replace(x=curve.x - left, y=curve.y - top)
            for x in range(across)
            for y in range(down)
            if (curve := self.shaping.rounds.get((x + left, y + top)))
        }
        shaping = Shaping(rough, winding, octagons, rounds)
        return SheetPart(**vars(part), shaping=shaping), Square(left, top)
