"""Sheets cut down to what a thumbnail shows."""

from roomwright.sheet import Sheet, Thing
from roomwright.sheet.parts import Fields
from roomwright.sheet.tiles import ROCK, WALL

_MOST_SIDE = 160
_MOST_SIDE_WITH_THINGS = 40
_CLOSE_UP = (9, 7)


def preview(sheet: Sheet) -> Fields:
    """A sheet small enough to send for every file of a folder at once."""
    side = max(sheet.width, sheet.height)
    if side > _MOST_SIDE:
        step = -(-side // _MOST_SIDE)
        squares = [row[::step] for row in sheet.squares[::step]]
        return Sheet(squares=squares, legend=sheet.legend).to_dict()
    return Sheet(
        squares=sheet.squares,
        legend=sheet.legend,
        things=sheet.things[: side * side] if side <= _MOST_SIDE_WITH_THINGS else [],
        rooms=[room for room in sheet.rooms if room.source != "rules"],
    ).to_dict()


def close_up(floor: Sheet) -> Fields:
    """The room that has the most sorts of furniture, which says most of its place."""
    width, height = _CLOSE_UP

    def within(left: int, top: int) -> list[Thing]:
        props = (thing for thing in floor.things if thing.type in ("prop", "light"))
        return [t for t in props if 0 <= t.x - left < width and 0 <= t.y - top < height]

    def interest(corner: tuple[int, int]) -> tuple[int, int]:
        things = within(*corner)
        return len({thing.name for thing in things}), len(things)

    corners = [(room.x + (room.width - width) // 2, room.y - 1) for room in floor.rooms]
    left, top = max(corners, key=interest)
    return Sheet(
        squares=[
            "".join(floor.tile_at(left + x, top + y).replace(ROCK, WALL) for x in range(width))
            for y in range(height)
        ],
        legend=floor.legend,
        things=[thing.moved(thing.x - left, thing.y - top) for thing in within(left, top)],
    ).to_dict()
