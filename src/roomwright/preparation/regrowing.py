"""The one way to regrow a floor: what the new floor takes over from the old one's record."""

from typing import Any

from roomwright.generate.options import ABOUT, DEFAULTS, Options
from roomwright.sheet import Sheet

_COUNTS = ("rooms", "loops", "locks")
_SIZE = ("width", "height")
_STAIRS = ("entrance", "exit")


def inherited(floor: Sheet, given: Options, has_new_words: bool = False) -> dict[str, Any]:
    """The options that hold from a floor that is grown again, where none is given in their
    place."""
    record = floor.generator or {}
    values = {name: record.get(name) for name, about in ABOUT.items() if about.is_inherited}
    is_whole = record.get("parts", 1) == 1
    if place_in_dungeon(floor)[1] > 1:
        # The floors above and below have their stairs on these squares.
        values |= {"entrance": floor.entrance, "exit": next(iter(floor.exits), None)}
    lapsed: list[str] = []
    if has_new_words or given.plan or not is_whole:
        lapsed += _COUNTS
    if given.width is not None or given.height is not None:
        lapsed += _SIZE + _STAIRS
    if not is_whole:
        lapsed += _STAIRS
    return {
        name: value
        for name, value in values.items()
        if value is not None and name not in lapsed
        if getattr(given, name) is DEFAULTS[name]
    }


def place_in_dungeon(floor: Sheet) -> tuple[int, int]:
    """Which floor of how many it is. Release 1 did not record how many."""
    record = floor.generator or {}
    number, count = record.get("floor", 1), record.get("floors", 0)
    if record.get("parts", 1) != 1 or type(number) is not int or type(count) is not int:
        return 1, 1
    return number, count or number + (number > 1)


def not_regrown(floor: Sheet, has_prefabs: bool) -> list[str]:
    """What a floor had that regrowing it cannot bring back."""
    record, lost = floor.generator or {}, []
    if record.get("prefabs") and not has_prefabs:
        lost.append("The floor was grown with prefabs. To have more of them, give them again.")
    if record.get("parts", 1) != 1:
        lost.append("This sheet is regrown as a floor of its own, not joined to the others.")
    return lost
