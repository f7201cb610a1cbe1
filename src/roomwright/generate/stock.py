"""Stocking: monsters, items and traps within their budgets, and then props, lights and notes."""

from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from roomwright.generate.dice import Dice
from roomwright.generate.fittings import SAFE_STEPS, Part
from roomwright.generate.request import Request
from roomwright.generate.site import Placed
from roomwright.rooms.ground import XY
from roomwright.sheet import Note, Thing
from roomwright.themes.theme import BUDGETED, Entry, Theme

Budgets = dict[str, dict[str, float]]

_DEEPER = 0.25
"""What each floor of depth adds to the monster and trap budgets; items rise half as fast."""
_EMPTY_CHANCE = {"monster": 0.3, "item": 0.45, "trap": 0.65}
_ROLE_SHARES = {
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
_BOSS_SHARE = 0.4
_SQUARES_TO_A_THING = 11


class Table(NamedTuple):
    """Entries from cheapest to dearest, so that those within a cost are a prefix."""

    entries: list[Entry]
    costs: list[int]
    totals: list[float]


@lru_cache(maxsize=4096)
def _table(theme: Theme, kind: str | None, role: str | None, type: str, depth: int) -> Table:
    own = theme.kinds[kind].tables if kind in theme.kinds else {}
    entries: list[Entry] = []
    for tables in (theme.role_tables.get(role or "", {}), own, theme.tables):
        entries = [entry for entry in tables.get(type, ()) if entry.depth <= depth and entry.weight]
        if entries or tables.get(type) == ():
            break
    entries.sort(key=lambda entry: entry.cost)
    return Table(entries, [e.cost for e in entries], list(accumulate(e.weight for e in entries)))


class Room(NamedTuple):
    """A generated room, ready to stock."""

    part: Part
    placed: Placed
    x: int
    y: int
    progress: float
    """From 0 at the entrance to 1 at the far end of the floor."""
    capacity: int
    """How many things of one type it can hold and not look crammed."""


def stock(parts: list[Part], request: Request, depth: int, seed: str) -> Budgets:
    """Stock the generated rooms of all the sheets of a floor from one set of budgets."""
    if request.bare:
        return {}
    rooms = _rooms(parts)
    count = sum(len(part.floor.rooms) for part in parts)
    drawn = [thing for part in parts for thing in part.floor.things if thing.type in BUDGETED]
    budgets: Budgets = {}
    for type in BUDGETED:
        growth = 1 + (depth - 1) * _DEEPER * (0.5 if type == "item" else 1)
        budget = int(request.theme.budgets.get(type, 0) * count * growth * request.amount(type))
        spent = sum(cost_of(thing, request.theme) for thing in drawn if thing.type == type)
        purse = _Purse(type, budget - spent, request.theme, depth, Dice(seed, type), parts[0])
        purse.spend(rooms)
        budgets[type] = {"budget": budget, "spent": spent + purse.spent}
    _dress(rooms, request, depth, Dice(seed, "dressing"))
    return budgets


def cost_of(thing: Thing, theme: Theme) -> float:
    """Its own cost, or else the theme's, or else 1."""
    return (
        thing.cost if thing.cost is not None else theme.costs.get((thing.type, thing.name or ""), 1)
    )


def _rooms(parts: list[Part]) -> list[Room]:
    rooms = []
    for number, part in enumerate(parts):
        deepest = max(room.depth for room in part.site.rooms) or 1
        for room in part.site.rooms:
            if room.plan.shape:
                progress = (number + room.depth / deepest) / len(parts)
                capacity = 1 + len(room.plan.shape.spots) // _SQUARES_TO_A_THING
                rooms.append(Room(part, room, *part.corner_of(room), progress, capacity))
    return sorted(rooms, key=lambda room: room.progress)


def _spot(room: Room, squares: tuple[XY, ...], luck: float, shy_of: XY | None = None) -> XY | None:
    """The first free one of `squares`, starting at a random place."""
    taken, first = room.part.taken, int(luck * len(squares))
    for index in range(first - len(squares), first):
        dx, dy = squares[index]
        spot = room.x + dx, room.y + dy
        if spot not in taken and (
            shy_of is None or abs(spot[0] - shy_of[0]) + abs(spot[1] - shy_of[1]) > SAFE_STEPS
        ):
            return spot
    return None


class _Purse:
    """Spends one budget, from the entrance outward. What a room leaves passes to the next."""

    def __init__(
        self, type: str, left: float, theme: Theme, depth: int, dice: Dice, first: Part
    ) -> None:
        self.type, self.left, self.theme, self.depth, self.dice = type, left, theme, depth, dice
        self.first, self.entrance = first, first.floor.entrance if type == "monster" else None
        self.spent = 0

    def spend(self, rooms: list[Room]) -> None:
        type, roll = self.type, self.dice.roll
        if type == "monster":
            bosses = [room for room in rooms if room.placed.plan.role == "boss"]
            for room in bosses:
                self._put_boss(
                    room, self.left * (_BOSS_SHARE if len(bosses) == 1 else 1 / len(bosses))
                )
        elif type == "item":
            ends = list(filter(_is_bare_dead_end, rooms))
            for index, room in enumerate(ends):
                self._put(room, min(self.left - (len(ends) - index - 1), 3) or 1, fall_back=True)
        shares, empty = _ROLE_SHARES[type], _EMPTY_CHANCE[type]
        weights = []
        for room in rooms:
            share = shares.get(room.placed.plan.role or "", 1)
            weights.append(
                0 if roll() < empty and share <= 1 else share * (0.35 + 1.3 * room.progress)
            )
        each, allowance = self.left / (sum(weights) or 1), 1e-9
        for room, weight in zip(rooms, weights, strict=True):
            allowance += weight * each
            dearest = 1 + self.depth + 3 * room.progress
            for _ in range(room.capacity if weight else 0):
                cost = self._put(room, min(allowance, dearest)) if allowance >= 1 else 0
                if not cost:
                    break
                allowance -= cost

    def _put(self, room: Room, most: float, fall_back: bool = False) -> int:
        """Put in one thing that costs no more than `most`, and say what it cost."""
        plan = room.placed.plan
        role = None if plan.role == "boss" and self.type == "monster" else plan.role
        table = _table(self.theme, plan.kind, role, self.type, self.depth)
        within = bisect_right(table.costs, min(most, self.left))
        if not within and fall_back:
            table = _table(self.theme, None, None, self.type, self.depth)
            within = bisect_right(table.costs, min(max(most, 1), self.left))
        if not within:
            return 0
        index = bisect_right(
            table.totals, self.dice.roll() * table.totals[within - 1], 0, within - 1
        )
        return self._place(room, table.entries[index], self.dice.roll())

    def _put_boss(self, room: Room, most: float) -> None:
        plan = room.placed.plan
        for role in ("boss", None):
            table = _table(self.theme, plan.kind, role, self.type, self.depth)
            within = bisect_right(table.costs, most) or min(bisect_right(table.costs, self.left), 1)
            if within:
                dearest = table.entries[max(within - 3, 0) if role else within - 1 : within]
                self._place(room, self.dice.pick(dearest), 0)
                return

    def _place(self, room: Room, entry: Entry, luck: float) -> int:
        shape = room.placed.plan.shape
        assert shape is not None
        shy_of = self.entrance if room.part is self.first else None
        spot = _spot(room, shape.nooks if entry.solid else shape.spots, luck, shy_of)
        if spot is None or (entry.solid and room.placed.is_threaded):
            return 0
        thing = room.part.put(self.type, spot, entry.name)
        thing.cost, thing.solid = entry.cost, entry.solid or None
        self.left -= entry.cost
        self.spent += entry.cost
        return entry.cost


def _is_bare_dead_end(room: Room) -> bool:
    role = room.placed.plan.role
    return role in ("treasure", "secret") or (len(room.placed.passages) == 1 and not role)


def _dress(rooms: list[Room], request: Request, depth: int, dice: Dice) -> None:
    theme, roll = request.theme, dice.roll
    props, lights = request.amount("prop"), request.amount("light")
    for room in rooms:
        plan = room.placed.plan
        shape = plan.shape
        assert shape is not None
        for type, amount in (("prop", props * len(shape.spots) / 22), ("light", lights * 0.55)):
            count = min(int(amount + roll()), room.capacity)
            table = _table(theme, plan.kind, plan.role, type, depth) if count else None
            for _ in range(count if table and table.entries and not room.placed.is_threaded else 0):
                assert table is not None
                if spot := _spot(room, shape.nooks, roll()):
                    entry = table.entries[dice.weighted(table.totals)]
                    room.part.put(type, spot, entry.name).solid = entry.solid or None
        kind = theme.kinds.get(plan.kind or "")
        words = f" {dice.pick(kind.notes)}" if kind and kind.notes else ""
        x, y = _spot(room, shape.spots, 0) or (
            room.x + shape.spots[0][0],
            room.y + shape.spots[0][1],
        )
        room.part.floor.notes.append(Note(x, y, f"{plan.kind}.{words}"))
