"""Variation: rolling the `chance`, `one_of` and "?" of drawn things, to leave only the outcome."""

from collections import Counter
from collections.abc import Callable, Mapping

from roomwright.generate.dice import Dice
from roomwright.generate.furnish.bestiary import bestiary_for
from roomwright.generate.furnish.budget import Budget
from roomwright.generate.furnish.free_squares import FreeSquares, is_mechanism
from roomwright.generate.furnish.tables import Table, table_of
from roomwright.generate.map import Map
from roomwright.generate.territories import Territories
from roomwright.grid import XY
from roomwright.sheet import Room, Thing
from roomwright.sheet.tiles import WATER
from roomwright.themes.theme import STOCKED

ANY = "?"


def vary(maps: list[Map], seed: str) -> list[tuple[Map, Thing]]:
    """Roll every `chance` and `one_of`. Returns the things that are still named "?"."""
    unnamed, dice = [], None
    for map in maps:
        varied = [t for t in map.things if t.chance is not None or t.one_of or t.name == ANY]
        gone, ways = set(), None
        for thing in varied:
            dice = dice or Dice(seed, "variation")
            is_there = thing.chance is None or dice.roll() < thing.chance or is_mechanism(thing)
            thing.name = dice.pick(thing.one_of) if thing.one_of else thing.name
            thing.chance = thing.one_of = None
            if not is_there and thing.solid:
                ways = ways or FreeSquares(map)
                is_there = not ways.open_up((thing.x, thing.y))
            if not is_there:
                gone.add(id(thing))
            elif thing.name == ANY:
                unnamed.append((map, thing))
        if gone:
            map.things[:] = [thing for thing in map.things if id(thing) not in gone]
    return unnamed


def name_from_tables(
    unnamed: list[tuple[Map, Thing]],
    territories: Territories,
    budgets: Mapping[str, Budget],
    roll: Callable[[], float],
) -> None:
    """Each "?" becomes what its room's table gives, and is paid for. "No monsters" takes it out."""
    request = territories.request
    to_come, gone = Counter(thing.type for _, thing in unnamed), set()
    for map, thing in unnamed:
        budget = budgets.get(thing.type)
        if budget and budget.is_barred and not (request.bare or thing.solid or is_mechanism(thing)):
            gone.add(id(thing))
            continue
        # Half of what is left stays for the generated rooms.
        share = budget.left / 2 / to_come[thing.type] if budget else 1
        to_come[thing.type] -= 1
        table = _table(map, thing, territories)
        # Monsters that are drawn together are meant as a group, so they may well be alike.
        table = table.freshest(budget.had) if budget and thing.type != "monster" else table
        entry = table.pick_anyway(min(share, 2 + request.depth), roll())
        thing.name = entry.name if entry else None
        if budget:
            thing.cost = thing.cost if thing.cost is not None else entry.cost if entry else 1
            budget.insist(thing.name, thing.cost)
    for map in {map for map, _ in unnamed} if gone else ():
        map.things[:] = [thing for thing in map.things if id(thing) not in gone]


def _room_at(map: Map, square: XY) -> Room | None:
    owner = map.owners[map.at(*square)]
    return map.rooms[owner - 1].listed if owner else None


def _table(map: Map, thing: Thing, territories: Territories) -> Table:
    request = territories.request
    theme, depth, type = request.theme, request.depth, thing.type
    if type not in STOCKED:
        return Table.of(())
    room = _room_at(map, (thing.x, thing.y))
    kind, role = (room.kind, room.role) if room else (None, None)
    if type == "monster":
        # A boss room may be drawn with many a "?", and they cannot all be the boss.
        role = None if role == "boss" else role
        monsters = bestiary_for(request, territories.barred_at(map, (thing.x, thing.y)))
        is_wet = map.squares[map.at(thing.x, thing.y)] == ord(WATER)
        table = monsters.table(kind, role, is_wet)
        return table if table.entries else monsters.table(None, None, is_wet)
    entries = table_of(theme, type, kind, role, depth).entries
    entries = entries or table_of(theme, type, None, None, depth).entries
    return Table.of([entry for entry in entries if entry.solid == bool(thing.solid)] or entries)
