"""Filling a floor's rooms. Each step has its own dice, so a change to one spares the others."""

from dataclasses import replace
from operator import attrgetter

from roomwright.generate.dice import Dice
from roomwright.generate.furnish.blind_ends import blind_ends_of, litter_blind_ends
from roomwright.generate.furnish.budget import Budget, cost_of
from roomwright.generate.furnish.contents import contents_of
from roomwright.generate.furnish.dressing import furnish_corridors, furnish_rooms, lay_tiles
from roomwright.generate.furnish.loot import put_in_corridors, stock_items, stock_traps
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
    if request.bare:
        litter_blind_ends(blind_ends_of(maps, request), request, seed)
        if not unnamed:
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
    furniture = [wish for wish in request.wishes.in_every_room if wish.type == "prop"]
    for room in generated if furniture or request.wishes.in_dead_ends else ():
        is_an_end = room.is_dead_end and room.role not in ("entrance", "exit")
        more = furniture * (room.role != "entrance") + request.wishes.in_dead_ends * is_an_end
        room.wish = replace(room.wish, things=(*room.wish.things, *more))
    monsters = Monsters(budgets["monster"], territories, rooms)
    lay_tiles(generated, request, seed)
    furnish_rooms(generated, request, seed)
    furnish_corridors(maps, request, seed)
    monsters.stock()
    put_in_corridors(budgets["item"], maps)
    ends = blind_ends_of(maps, request)
    stock_items(budgets["item"], rooms, ends)
    put_in_corridors(budgets["trap"], maps)
    stock_traps(budgets["trap"], generated, ends)
    litter_blind_ends(ends, request, seed)
    drawn_notes = [note for map in maps for note in map.notes]
    write_notes(generated, request, drawn_notes, Dice(seed, "notes").roll)
    return {type: {"budget": each.total, "spent": each.spent} for type, each in budgets.items()}


def _pay_for_drawn_things(maps: list[Map], budgets: dict[str, Budget]) -> None:
    for map in maps:
        for thing in map.things:
            if thing.type in budgets and thing.name != ANY:
                budget = budgets[thing.type]
                budget.pay(thing.name, cost_of(thing, budget.theme))
