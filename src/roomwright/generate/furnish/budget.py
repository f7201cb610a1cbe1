"""What a floor may spend on monsters, on items or on traps."""

import sys
from collections import Counter
from math import inf

from roomwright.generate.dice import Dice
from roomwright.generate.furnish.contents import Contents
from roomwright.generate.furnish.tables import Table, table_of
from roomwright.generate.request import Request
from roomwright.sheet import Thing
from roomwright.themes.theme import Entry, Theme

_DEEPER = 0.25
"""What each floor of depth adds to the monster and trap budgets; items rise half as fast."""
_MORE_TO_A_ROOM = {"monster": 1.4, "item": 1.1, "trap": 0.7}
"""The fewest to a room that "lots of" gives. A doubled budget alone might buy a few dear ones."""


def cost_of(thing: Thing, theme: Theme) -> float:
    """Its own cost, or else the theme's, or else 1."""
    return (
        thing.cost if thing.cost is not None else theme.costs.get((thing.type, thing.name or ""), 1)
    )


class Budget:
    """It is never overspent: what the words or a role insist on raises it, if it must."""

    def __init__(self, request: Request, type: str, rooms: int, seed: str) -> None:
        self.request, self.theme, self.type = request, request.theme, type
        self.depth = depth = request.depth
        self.roll = Dice(seed, type).roll
        self.amount = request.amount(type)
        growth = 1 + (depth - 1) * _DEEPER * (0.5 if type == "item" else 1)
        self.total: float = int(self.theme.budgets.get(type, 0) * rooms * growth * self.amount)
        self.spent: float = 0
        self.count = 0
        self.had = Counter[str]()
        """How many of each name the floor has."""
        if type == "item" and request.floor < request.floors:
            # The last boss's best is the dungeon's prize, so there must be no other on the way.
            hoard = table_of(self.theme, type, None, "boss", depth + request.floors - request.floor)
            best = (e.name for e in hoard.entries if e.cost == hoard.costs[-1] > hoard.costs[0])
            self.had.update(dict.fromkeys(best, sys.maxsize))
        # "Few traps" are not none.
        asked = request.wishes.amounts.get(type, 0) if self.amount else 0
        at_all = max(int(asked > 0), round(_MORE_TO_A_ROOM[type] * (asked - 1) * rooms))
        self.fewest, self.most = request.wishes.counts.get(type, (at_all, sys.maxsize))
        self.left: float = self.total if self.most > 0 else 0

    def pay(self, name: str | None, cost: float) -> None:
        """For a drawn thing, which is there whatever is left."""
        self.had[name or ""] += 1
        self.spent += cost
        self.count += 1
        self.left = self.total - self.spent if self.count < self.most else 0

    def insist(self, name: str | None, cost: float) -> None:
        self.total = max(self.total, self.spent + cost)
        self.pay(name, cost)

    def refund(self, cost: float) -> None:
        """For a thing that is taken off the floor again."""
        self.spent -= cost
        self.count -= 1
        self.left = self.total - self.spent if self.count < self.most else 0

    def buy(self, room: Contents, entry: Entry, bit: int) -> Thing:
        self.insist(entry.name, entry.cost)
        return room.put(self.type, bit, entry.name, entry.cost)

    def table(self, room: Contents | None = None, most: float = inf) -> Table:
        """What a room, or else a corridor, may have next for no more than `most`."""
        general = table_of(self.theme, self.type, None, None, self.depth)
        own = table_of(self.theme, self.type, room.kind, room.role, self.depth) if room else general
        fresh = own.freshest(self.had, most)
        if self.type == "trap" and fresh.entries:
            # A trap surprises a party only once, so a newer one beats the room's own again.
            least = min(self.had[entry.name] for entry in fresh.entries)
            newer = [e for e in general.entries if e.cost <= most and self.had[e.name] < least]
            return Table.of(newer).freshest(self.had) if newer else fresh
        return fresh

    def any_entry(self, room: Contents | None, most: float) -> Entry | None:
        """For a thing that was asked for, even where the room's own table says "none here"."""
        table = self.table(room)
        return (table if table.entries else self.table()).pick_anyway(most, self.roll())

    def named(self, name: str, cost: int = 1) -> Entry:
        """A thing as typed. It costs what the theme says, if the theme knows it."""
        return Entry(name, self.theme.costs.get((self.type, name), cost))

    @property
    def is_barred(self) -> bool:
        """Whether the words allow no more."""
        return not self.amount or self.count >= self.most

    def is_owed(self, room: Contents) -> bool:
        """Whether a room lacks what its role is for. A room asked for outranks "no items"."""
        return self.type not in room.has and (room.wish.role == room.role or not self.is_barred)
