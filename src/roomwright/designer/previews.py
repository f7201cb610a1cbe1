"""Sheets cut down to what a thumbnail shows."""

from roomwright.sheet import Sheet
from roomwright.sheet.parts import Fields

_MOST_SIDE = 160
_MOST_SIDE_WITH_THINGS = 40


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
