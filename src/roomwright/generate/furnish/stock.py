"""Filling a floor's rooms. Each step has its own dice, so a change to one spares the others."""

from operator import attrgetter

from roomwright.generate.dice import Dice
from roomwright.generate.furnish.budget import Budget, cost_of
from roomwright.generate.furnish.contents import contents_of
from roomwright.generate.furnish.dressing import furnish_corridors, furnish_rooms, lay_tiles
from roomwright.generate.furnish.loot import stock_items, stock_traps
from roomwright.generate.furnish.monsters import Monsters
from roomwright.generate.furnish.notes import write_notes
from roomwright.generate.furnish.variation import ANY, name_from_tables, vary
from roomwright.generate.map import Map
from roomwright.generate.request import Request
from roomwright.generate.territories import Territories
from roomwright.themes.theme import BUDGETED

Budgets = dict[str, dict[str, float]]


def stock(maps: list[Map], request: Request, seed: str) -> Budgets:
    """All the sheets of a floor are stocked from one set of budgets, which is returned."""
    unnamed = vary(maps, seed)
    if request.bare and not unnamed:
        return {}
    count = sum(len(map.rooms) for map in maps)
    budgets = {type: Budget(request, type, count, seed) for type in BUDGETED}
    _pay_for_drawn_things(maps, budgets)
    territories = Territories(request, maps)
    if unnamed:
        name_from_tables(unnamed, territories, budgets, Dice(seed, "unnamed").roll)
    if request.bare:
        return {}
    rooms = [room for map in maps for room in contents_of(map)]
    rooms.sort(key=attrgetter("progress"))
    generated = [room for room in rooms if not room.is_drawn]
    monsters = Monsters(budgets["monster"], territories, rooms)
    lay_tiles(generated, request, seed)
    furnish_rooms(generated, request, seed)
    furnish_corridors(maps, request, seed)
    monsters.stock()
    stock_items(budgets["item"], rooms, maps)
    stock_traps(budgets["trap"], generated, maps)
    drawn_notes = [note for map in maps for note in map.notes]
    write_notes(generated, request.theme, request.depth, drawn_notes, Dice(seed, "notes").roll)
    return {type: {"budget": each.total, "spent": each.spent} for type, each in budgets.items()}


def _pay_for_drawn_things(maps: list[Map], budgets: dict[str, Budget]) -> None:
    for map in maps:
        for thing in map.things:
            if thing.type in budgets and thing.name != ANY:
                budget = budgets[thing.type]
                budget.pay(cost_of(thing, budget.theme))
