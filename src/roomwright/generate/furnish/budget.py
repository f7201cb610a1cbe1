"""What a floor may spend on monsters, on items or on traps."""

import sys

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
        # "Few traps" are not none.
        asked = request.wishes.amounts.get(type, 0) if self.amount else 0
        at_all = max(int(asked > 0), round(_MORE_TO_A_ROOM[type] * (asked - 1) * rooms))
        self.fewest, self.most = request.wishes.counts.get(type, (at_all, sys.maxsize))
        self.left: float = self.total if self.most > 0 else 0

    def pay(self, cost: float) -> None:
        """For a drawn thing, which is there whatever is left."""
        self.spent += cost
        self.count += 1
        self.left = self.total - self.spent if self.count < self.most else 0

    def insist(self, cost: float) -> None:
        self.spent += cost
        self.count += 1
        if self.spent > self.total:
            self.total = self.spent
        self.left = self.total - self.spent if self.count < self.most else 0

    def refund(self, cost: float) -> None:
        """For a thing that is taken off the floor again."""
        self.spent -= cost
        self.count -= 1
        self.left = self.total - self.spent if self.count < self.most else 0

    def buy(self, room: Contents, entry: Entry, bit: int) -> Thing:
        self.insist(entry.cost)
        return room.put(self.type, bit, entry.name, entry.cost)

    def table(self, room: Contents) -> Table:
        return table_of(self.theme, self.type, room.kind, room.role, self.depth)

    def any_table(self, room: Contents) -> Table:
        """For a thing that was asked for, even where the room's own table says "none here"."""
        table = self.table(room)
        return table if table.entries else table_of(self.theme, self.type, None, None, self.depth)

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
