"""The example sheets. Until somebody draws on one, its rooms give way to the user's own."""

from functools import cache

from roomwright import examples
from roomwright.sheet import Sheet
from roomwright.sheet.codec import load_sheet

EXAMPLE = "waterworks"
"""The one that a first visit opens."""
EXAMPLE_FILE = examples.FOLDER / "sheets" / f"{EXAMPLE}.json"


def is_untouched_example(sheet: Sheet) -> bool:
    """Its name, its id and its words may differ: only what is drawn makes the rooms."""
    return sheet.generator is None and _drawing(sheet) in _shipped()


def _drawing(sheet: Sheet) -> tuple[object, ...]:
    return sheet.squares, sheet.heights, sheet.ceilings, sheet.things, sheet.notes


@cache
def _shipped() -> list[tuple[object, ...]]:
    return [_drawing(load_sheet(path)) for path in EXAMPLE_FILE.parent.glob("*.json")]
