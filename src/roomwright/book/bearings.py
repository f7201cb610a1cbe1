"""Where a square of a winding passage is, for someone who has the map before them."""

from roomwright.book.atlas import BookMap, recorded
from roomwright.book.wording import measured
from roomwright.grid import XY, ahead


def is_a_blind_end(here: BookMap, at: XY) -> bool:
    """Whether only one way leads from it for more than the passage's own width."""
    reach, ground = range(1, recorded(here.sheet, "corridor_width") + 1), here.ways.open
    ways_on = (all(ahead(at, side, steps) in ground for steps in reach) for side in range(4))
    return sum(ways_on) <= 1


def from_nearest_room(here: BookMap, at: XY) -> str:
    """As in "20 feet north and 5 feet east of room 4": from its wall, through any rock."""
    x, y = at
    offsets = [
        (
            y - min(max(y, room.y), room.y + room.height - 1),
            x - min(max(x, room.x), room.x + room.width - 1),
        )
        for room in here.sheet.rooms
    ]
    room = min(range(len(offsets)), key=lambda index: sum(map(abs, offsets[index])))
    legs = [
        f"{measured(here.lore, abs(steps))} {sides[steps > 0]}"
        for steps, sides in zip(offsets[room], (("north", "south"), ("west", "east")), strict=True)
        if steps
    ]
    return f"{' and '.join(legs) or 'by a corner'} of room {here.number(room)}"
