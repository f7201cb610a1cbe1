"""Variation: rolling the `chance`, `one_of` and "?" of drawn things, to leave only the outcome."""

from collections import Counter
from collections.abc import Callable, Mapping

from roomwright.generate.dice import Dice
from roomwright.generate.furnish.bestiary import bestiary_for
from roomwright.generate.furnish.budget import Budget
from roomwright.generate.furnish.tables import Table, table_of
from roomwright.generate.map import Map
from roomwright.generate.request import Request
from roomwright.grid import XY, beside
from roomwright.sheet import Room, Square, Thing
from roomwright.sheet.tiles import DOOR_TYPES, WATER
from roomwright.themes.theme import STOCKED

ANY = "?"
_NEEDED_BY_THE_WALK = ("entrance", "exit", "key", "switch", "lift")


def vary(maps: list[Map], seed: str) -> list[tuple[Map, Thing]]:
    """Roll every `chance` and `one_of`. Returns the things that are still named "?"."""
    unnamed, dice = [], None
    for map in maps:
        varied = [t for t in map.things if t.chance is not None or t.one_of or t.name == ANY]
        gone, ways = set(), None
        for thing in varied:
            dice = dice or Dice(seed, "variation")
            is_there = thing.chance is None or dice.roll() < thing.chance or _is_mechanism(thing)
            thing.name = dice.pick(thing.one_of) if thing.one_of else thing.name
            thing.chance = thing.one_of = None
            if not is_there and thing.solid:
                ways = ways or _FreeSquares(map)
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
    request: Request,
    budgets: Mapping[str, Budget],
    roll: Callable[[], float],
) -> None:
    """Each "?" becomes what its room's table gives, and is paid for. "No monsters" takes it out."""
    to_come, gone = Counter(thing.type for _, thing in unnamed), set()
    for map, thing in unnamed:
        budget = budgets.get(thing.type)
        if (
            budget
            and budget.is_barred
            and not (request.bare or thing.solid or _is_mechanism(thing))
        ):
            gone.add(id(thing))
            continue
        # Half of what is left stays for the generated rooms.
        share = budget.left / 2 / to_come[thing.type] if budget else 1
        to_come[thing.type] -= 1
        entry = _table(map, thing, request).pick_anyway(min(share, 2 + request.depth), roll())
        thing.name = entry.name if entry else None
        if budget:
            thing.cost = thing.cost if thing.cost is not None else entry.cost if entry else 1
            budget.insist(thing.cost)
    for map in {map for map, _ in unnamed} if gone else ():
        map.things[:] = [thing for thing in map.things if id(thing) not in gone]


def _room_at(map: Map, square: XY) -> Room | None:
    owner = map.owners[map.at(*square)]
    return map.rooms[owner - 1].listed if owner else None


def _table(map: Map, thing: Thing, request: Request) -> Table:
    theme, depth, type = request.theme, request.depth, thing.type
    if type not in STOCKED:
        return Table.of(())
    room = _room_at(map, (thing.x, thing.y))
    kind, role = (room.kind, room.role) if room else (None, None)
    if type == "monster":
        # A boss room may be drawn with many a "?", and they cannot all be the boss.
        role, monsters = None if role == "boss" else role, bestiary_for(request)
        is_wet = map.squares[map.at(thing.x, thing.y)] == ord(WATER)
        table = monsters.table(kind, role, is_wet)
        return table if table.entries else monsters.table(None, None, is_wet)
    entries = table_of(theme, type, kind, role, depth).entries
    entries = entries or table_of(theme, type, None, None, depth).entries
    return Table.of([entry for entry in entries if entry.solid == bool(thing.solid)] or entries)


def _is_mechanism(thing: Thing) -> bool:
    has_part = any(field is not None for field in (thing.lock, thing.opens, thing.link))
    return has_part or thing.type in _NEEDED_BY_THE_WALK


class _FreeSquares:
    """A map's free squares, kept up to date as solid things are taken off it.

    The floor was laid out with every drawn thing in place, so only taking one away can do harm.
    """

    def __init__(self, map: Map) -> None:
        self.map = map
        self.blocked = Counter((thing.x, thing.y) for thing in map.things if thing.solid)
        self.doors = {(thing.x, thing.y) for thing in map.things if thing.type in DOOR_TYPES}
        self.mechanisms = {(thing.x, thing.y) for thing in map.things if _is_mechanism(thing)}
        self.sealed: set[XY] = set(map.sealed)

    def open_up(self, square: XY) -> bool:
        """Free a square, unless that would make a new way: a loop, or a way round a lock."""
        if self.blocked[square] == 1 and self.map.is_open(*square):
            opened, met = self._beyond(square)
            if not met:
                self.sealed.add(square)
                self.map.sealed.append(Square(*square))
            elif self._brings_a_mechanism(opened) or not self._are_joined(square, met):
                return False
            elif len(opened) > 1:
                self.sealed -= opened
                self.map.sealed[:] = [each for each in self.map.sealed if each in self.sealed]
        self.blocked[square] -= 1
        return True

    def _beyond(self, square: XY) -> tuple[set[XY], list[XY]]:
        """The square with the sealed ones that it leads to, and the others that those touch."""
        opened, met, todo = {square}, [], [square]
        for here in todo:
            for step in self._steps(here):
                if step not in self.sealed:
                    met.append(step)
                elif step not in opened:
                    opened.add(step)
                    todo.append(step)
        return opened, met

    def _brings_a_mechanism(self, opened: set[XY]) -> bool:
        """A switch is worked from the square beside it, which may lie on either side of a lock."""
        near = {step for square in opened for step in beside(square)} & self.mechanisms
        is_out_of_reach = any(self.blocked[each] or not self.map.is_open(*each) for each in near)
        return is_out_of_reach or not self.mechanisms.isdisjoint(opened)

    def _level(self, square: XY) -> int:
        return int(chr(self.map.heights[self.map.at(*square)]).strip() or "0", 36)

    def _steps(self, square: XY) -> list[XY]:
        level = self._level(square)
        steps = (step for step in beside(square) if self.map.is_open(*step))
        return [s for s in steps if not self.blocked[s] and abs(self._level(s) - level) <= 1]

    def _are_joined(self, square: XY, squares: list[XY]) -> bool:
        """Whether one can already walk between these within the room, through no door."""
        owners, at = self.map.owners, self.map.at
        owner, (x, y) = owners[at(*square)], square
        seen, todo, sought = {squares[0]}, [squares[0]], set(squares[1:]) - {squares[0]}
        for here in todo:
            # Outside a room, the way round must be the shortest that there can be.
            is_near = owner or max(abs(here[0] - x), abs(here[1] - y)) == 1
            if not sought:
                break
            if is_near and owners[at(*here)] == owner and here not in self.doors:
                fresh = [step for step in self._steps(here) if step not in seen]
                seen.update(fresh)
                sought.difference_update(s for s in fresh if owners[at(*s)] == owner)
                todo += fresh
        return not sought and (len(set(squares)) == 1 or self.doors.isdisjoint(squares))
