"""Stocking: monsters, items and traps within their budgets, and then props, lights and notes."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from roomwright.generate.dice import Dice
from roomwright.generate.furnish.fittings import SAFE_STEPS
from roomwright.generate.map import Map, MapRoom
from roomwright.generate.request import Request
from roomwright.grid import XY
from roomwright.rooms.template import Shape
from roomwright.sheet import Note, Thing
from roomwright.themes.theme import BUDGETED, Entry, Theme

Budgets = dict[str, dict[str, float]]

_DEEPER = 0.25
"""What each floor of depth adds to the monster and trap budgets; items rise half as fast."""
_EMPTY_CHANCE = {"monster": 0.3, "item": 0.45, "trap": 0.65}
_ROLE_SHARES: dict[str, dict[str | None, float]] = {
    "monster": {
        "entrance": 0,
        "lift": 0.5,
        "secret": 0.4,
        "key": 1.4,
        "treasure": 1.4,
        "boss": 0.6,
    },
    "item": {"entrance": 0.3, "exit": 0.3, "treasure": 5, "secret": 4, "boss": 2},
    "trap": {"entrance": 0, "lift": 0, "treasure": 3, "key": 1.5},
}
_DEAREST_REWARD = 3
_PROPS_A_SQUARE = 1 / 24
_LIGHTS_A_ROOM = 0.55
_BOSS_SHARE = 0.4
_SQUARES_TO_A_THING = 11


class Table(NamedTuple):
    """Entries from cheapest to dearest, so that those within a cost are a prefix."""

    entries: list[Entry]
    costs: list[int]
    totals: list[float]


class _Tables(dict[tuple[str | None, str | None], Table]):
    """The tables of one type of thing, by kind and role, each made when first wanted."""

    def __init__(self, theme: Theme, type: str, depth: int) -> None:
        self.theme, self.type, self.depth = theme, type, depth

    def __missing__(self, key: tuple[str | None, str | None]) -> Table:
        (kind, role), theme = key, self.theme
        own = theme.kinds[kind].tables if kind in theme.kinds else {}
        entries: list[Entry] = []
        for tables in (theme.role_tables.get(role or "", {}), own, theme.tables):
            entries = [e for e in tables.get(self.type, ()) if e.depth <= self.depth and e.weight]
            if entries or tables.get(self.type) == ():
                break
        entries.sort(key=lambda entry: entry.cost)
        totals = list(accumulate(entry.weight for entry in entries))
        table = self[key] = Table(entries, [entry.cost for entry in entries], totals)
        return table


_tables = lru_cache(maxsize=256)(_Tables)


@dataclass(slots=True)
class Room:
    """A generated room, ready to stock."""

    part: Map
    placed: MapRoom
    shape: Shape
    x: int
    y: int
    progress: float
    """From 0 at the entrance to 1 at the far end of the floor."""
    capacity: int
    """How many things of one type it can hold and not look crammed."""

    def spot(self, squares: tuple[XY, ...], luck: float, shy_of: XY | None = None) -> XY | None:
        """The first free one of `squares`, starting at a random place."""
        count, taken = len(squares), self.part.keep_clear
        index = int(luck * count)
        while count:
            dx, dy = squares[index]
            x, y = spot = self.x + dx, self.y + dy
            if spot not in taken and (
                shy_of is None or abs(x - shy_of[0]) + abs(y - shy_of[1]) > SAFE_STEPS
            ):
                return spot
            index, count = index - 1, count - 1
        return None


def stock(parts: list[Map], request: Request, seed: str) -> Budgets:
    """Stock the generated rooms of all the sheets of a floor from one set of budgets."""
    if request.bare:
        return {}
    rooms, depth = _rooms(parts), request.depth
    count = sum(len(part.rooms) for part in parts)
    drawn = [thing for part in parts for thing in part.things if thing.type in BUDGETED]
    budgets: Budgets = {}
    for type in BUDGETED:
        growth = 1 + (depth - 1) * _DEEPER * (0.5 if type == "item" else 1)
        budget = int(request.theme.budgets.get(type, 0) * count * growth * request.amount(type))
        spent = sum(cost_of(thing, request.theme) for thing in drawn if thing.type == type)
        purse = _Purse(
            _tables(request.theme, type, depth), budget - spent, Dice(seed, type), parts[0]
        )
        purse.spend(rooms)
        budgets[type] = {"budget": budget, "spent": spent + purse.spent}
    _dress(rooms, request, depth, Dice(seed, "dressing"))
    return budgets


def cost_of(thing: Thing, theme: Theme) -> float:
    """Its own cost, or else the theme's, or else 1."""
    return (
        thing.cost if thing.cost is not None else theme.costs.get((thing.type, thing.name or ""), 1)
    )


def _rooms(parts: list[Map]) -> list[Room]:
    return [
        Room(
            part, room, shape, room.x, room.y, room.progress, 1 + len(spots) // _SQUARES_TO_A_THING
        )
        for part in parts
        for room in sorted(part.rooms, key=lambda room: room.progress)
        if (shape := room.choice.template.shape) and (spots := room.choice.template.spots)
    ]


class _Purse:
    """Spends one budget, from the entrance outward. What a room leaves passes to the next."""

    def __init__(self, tables: _Tables, left: float, dice: Dice, first: Map) -> None:
        self.tables, self.type, self.left, self.roll = tables, tables.type, left, dice.roll
        self.first, self.entrance = (
            first,
            next(
                (
                    (t.x, t.y)
                    for t in first.things
                    if t.type == "entrance" and self.type == "monster"
                ),
                None,
            ),
        )
        self.spent = 0

    def spend(self, rooms: list[Room]) -> None:
        type, roll, tables = self.type, self.roll, self.tables
        if type == "monster":
            self._put_bosses([room for room in rooms if room.placed.listed.role == "boss"])
        elif type == "item":
            self._reward([room for room in rooms if _is_bare_dead_end(room.placed)])
        shares, empty = _ROLE_SHARES[type], _EMPTY_CHANCE[type]
        chosen = [
            (room, share * (0.35 + 1.3 * room.progress))
            for room in rooms
            if (share := shares.get(room.placed.listed.role, 1)) > 1 or (share and roll() > empty)
        ]
        each, allowance = self.left / (sum([weight for _, weight in chosen]) or 1), 1e-9
        for room, weight in chosen:
            allowance += weight * each
            plan, space = room.placed.listed, room.capacity
            table = tables[
                plan.kind, None if plan.role == "boss" and type == "monster" else plan.role
            ]
            dearest = 1 + tables.depth + 3 * room.progress
            while space and allowance >= 1:
                cost = self._put(room, table, allowance if allowance < dearest else dearest)
                allowance, space = allowance - cost, space - 1 if cost else 0

    def _reward(self, ends: list[Room]) -> None:
        """One item in each dead end first, the treasure and secret rooms before the rest."""
        ends.sort(key=lambda room: room.placed.listed.role is None)
        for index, room in enumerate(ends):
            most = min(max(self.left - (len(ends) - index - 1), 1), _DEAREST_REWARD)
            plan = room.placed.listed
            if not self._put(room, self.tables[plan.kind, plan.role], most):
                self._put(room, self.tables[None, None], most)

    def _put_bosses(self, lairs: list[Room]) -> None:
        for index, room in enumerate(lairs):
            most = self.left * min(_BOSS_SHARE, 1 / (len(lairs) - index))
            for role in ("boss", None):
                entries, costs, _ = self.tables[room.placed.listed.kind, role]
                if within := bisect_right(costs, most) or min(bisect_right(costs, self.left), 1):
                    dearest = entries[max(within - 3, 0) if role else within - 1 : within]
                    self._place(room, dearest[int(self.roll() * len(dearest))], 0)
                    break

    def _put(self, room: Room, table: Table, most: float) -> int:
        """Put in one thing that costs no more than `most`, and say what it cost."""
        entries, costs, totals = table
        last = bisect_right(costs, most if most < self.left else self.left) - 1
        if last < 0:
            return 0
        index = bisect_right(totals, self.roll() * totals[last], 0, last)
        return self._place(room, entries[index], self.roll())

    def _place(self, room: Room, entry: Entry, luck: float) -> int:
        name, cost, _, _, solid = entry
        squares = room.shape.nooks if solid else room.placed.choice.template.spots
        spot = room.spot(squares, luck, self.entrance if room.part is self.first else None)
        if spot is None:
            return 0
        room.part.put(self.type, spot, name, solid, cost)
        self.left -= cost
        self.spent += cost
        return cost


def _is_bare_dead_end(room: MapRoom) -> bool:
    role = room.listed.role
    return role in ("treasure", "secret") if role else len(room.ways) == 1


def _dress(rooms: list[Room], request: Request, depth: int, dice: Dice) -> None:
    theme, roll = request.theme, dice.roll
    for type, each_room, each_square in (
        ("prop", 0, _PROPS_A_SQUARE),
        ("light", _LIGHTS_A_ROOM, 0),
    ):
        tables, amount = _tables(theme, type, depth), request.amount(type)
        for room in rooms:
            count = int(
                amount * (each_room + each_square * len(room.placed.choice.template.spots)) + roll()
            )
            if not count:
                continue
            entries, _, totals = tables[room.placed.listed.kind, room.placed.listed.role]
            while count and entries and (spot := room.spot(room.shape.nooks, roll())):
                entry = entries[dice.weighted(totals)]
                room.part.put(type, spot, entry.name, entry.solid)
                count -= 1
    for room in rooms:
        name, spots = room.placed.listed.kind, room.placed.choice.template.spots
        notes = theme.kinds[name].notes if name in theme.kinds else ()
        text = f"{name}. {notes[int(roll() * len(notes))]}" if notes else f"{name}."
        x, y = room.spot(spots, 0) or (room.x + spots[0][0], room.y + spots[0][1])
        room.part.notes.append(Note(x, y, text, {}))
