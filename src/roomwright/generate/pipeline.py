"""The stages of growing a floor, in order."""

from roomwright.errors import RoomwrightError
from roomwright.generate.collector import collector_paused
from roomwright.generate.dice import Dice
from roomwright.generate.finish import finish
from roomwright.generate.fitting import fit
from roomwright.generate.furnish.fittings import fit_out
from roomwright.generate.furnish.stock import stock
from roomwright.generate.paint import Names, paint
from roomwright.generate.request import Request
from roomwright.generate.terrain import shape_terrain
from roomwright.proof import prove
from roomwright.sheet import Floor


@collector_paused()
def grow_floor(asked: Request, seed: str, split: bool = False) -> list[Floor]:
    """The sheets of one floor, proved sound."""
    stream = seed if asked.floor == 1 else f"{seed}/{asked.floor}"

    # A graph of rooms, a template for each, and a place for each template.
    fitted = fit(asked, stream, split)
    request, graph, layout = fitted.request, fitted.graph, fitted.layout

    # Squares, and then what the walk depends on.
    names = Names(graph, request)
    maps = paint(layout.sites, graph, request, names)
    fit_out(maps, graph, layout.lifts, request, names, Dice(stream, "doors"))

    # Caverns, rivers and chasms, none of which changes what joins what.
    shape_terrain(maps, layout.feature, request, stream)

    # What the rooms hold. Nothing from here on moves a wall.
    budgets = stock(maps, request, stream)

    sheets = finish(maps, fitted, asked, seed, budgets)
    for site in layout.sites:
        site.clear_away()

    verdict = prove(sheets)
    if not verdict.sound:
        raise RoomwrightError(
            f"The floor of seed {seed!r} failed its proof, which is a bug in Roomwright. "
            f"Please report it, and try another seed meanwhile.\n{verdict}"
        )
    return sheets
