"""The figures that a survey takes of each floor."""

from collections.abc import Sequence

from roomwright.proof.figures import figures
from roomwright.sheet import Sheet
from roomwright.themes.theme import BUDGETED

MEASURES = {
    "rooms": "rooms of every sort",
    "drawn": "rooms that a person drew",
    "loops": "independent circuits",
    "locks": "locks, each with its own key",
    "secrets": "secret rooms",
    "route": "steps from the entrance to the exit, fetching keys",
    "corridor_share": "share of the open squares outside every room",
    "fill": "share of the floor's rectangle that is open",
    "width": "squares across the widest sheet",
    "height": "squares down the tallest sheet",
    "sheets": "sheets that the floor is split over",
    "unmet": "wishes not met",
    **{
        f"{name}_{side}": f"cost {verb} {name}s"
        for name in BUDGETED
        for side, verb in (("budget", "allowed for"), ("spent", "spent on"))
    },
}
"""What each figure counts, by the name that `where` and the report use for it."""


def measure(floor: Sequence[Sheet]) -> dict[str, float]:
    """Each of `MEASURES`, for the sheets of one floor together."""
    walked = figures(floor)
    assert walked["route"] is not None, "only floors that were proved sound get here"
    values: dict[str, float] = {
        "rooms": walked["rooms"],
        "drawn": walked["drawn"],
        "loops": walked["loops"],
        "locks": walked["locks"],
        "secrets": sum(room.role == "secret" for sheet in floor for room in sheet.rooms),
        "route": walked["route"],
        "corridor_share": walked["corridor_share"],
        "fill": walked["fill"],
        "width": max(sheet.width for sheet in floor),
        "height": max(sheet.height for sheet in floor),
        "sheets": len(floor),
        "unmet": len(sentences(floor, "unmet")),
    }
    # Each sheet of a split floor carries the budgets of the whole floor.
    budgets = (floor[0].generator or {}).get("budgets", {})
    for name in BUDGETED:
        for side in ("budget", "spent"):
            values[f"{name}_{side}"] = round(budgets.get(name, {}).get(side, 0), 2)
    return values


def sentences(floor: Sequence[Sheet], field: str) -> list[str]:
    """A list in the `generator` block, with what the sheets of a floor repeat given once."""
    lines = (line for sheet in floor for line in (sheet.generator or {}).get(field, ()))
    return list(dict.fromkeys(lines))
