"""What is chosen for a sheet by a control and not in words. It is kept in its `choices` field."""

from typing import NamedTuple

from roomwright.sheet import Sheet


class Choices(NamedTuple):
    """None leaves a choice to the words."""

    theme: str | None = None
    algorithm: str | None = None
    floors: int | None = None


def choices_of(sheet: Sheet) -> Choices:
    """Release 1 passed unknown fields through, so a `choices` of another shape is the user's."""
    given = sheet.extra.get("choices")
    if not isinstance(given, dict):
        return Choices()
    theme, algorithm, floors = map(given.get, Choices._fields)
    return Choices(
        theme if isinstance(theme, str) else None,
        algorithm if isinstance(algorithm, str) else None,
        floors if type(floors) is int else None,
    )
