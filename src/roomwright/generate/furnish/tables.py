"""Stocking tables, ready to roll on."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import accumulate
from math import ceil, inf
from typing import NamedTuple

from roomwright.themes.theme import Entry, Theme


class Table(NamedTuple):
    """Entries from cheapest to dearest, so that those within a cost are a prefix."""

    entries: tuple[Entry, ...]
    costs: tuple[int, ...]
    totals: tuple[float, ...]

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "Table":
        ordered = tuple(sorted(entries, key=lambda entry: entry.cost))
        totals = tuple(accumulate(entry.weight for entry in ordered))
        return cls(ordered, tuple(entry.cost for entry in ordered), totals)

    def pick(self, most: float, luck: float, least: float = 0) -> Entry | None:
        """One that costs no more than `most` and, if there is such, more than `least`."""
        entries, costs, totals = self
        last = bisect_right(costs, most) - 1
        if last < 0:
            return None
        first = bisect_right(costs, least if least < costs[last] else costs[last] - 1)
        skipped = totals[first - 1] if first else 0
        return entries[bisect_right(totals, skipped + luck * (totals[last] - skipped), first, last)]

    def pick_anyway(self, most: float, luck: float) -> Entry | None:
        """One that costs no more than `most`, or else one of the cheapest."""
        return self.pick(max(most, self.costs[0]), luck) if self.costs else None

    def freshest(self, had: Mapping[str, int], most: float = inf) -> "Table":
        """Of those that cost no more than `most`, the ones that a floor has had least.

        So a table is dealt in rounds, and after the first an entry comes as often as its weight.
        """
        entries = self.entries[: bisect_right(self.costs, most)]
        rounds = [ceil(had.get(entry.name, 0) / entry.weight) for entry in entries]
        # A round does not wait for a rare entry, or every floor would have it.
        usual = [round for round, entry in zip(rounds, entries, strict=True) if entry.weight >= 1]
        now = min(usual or rounds or [0])
        return Table.of(e for round, e in zip(rounds, entries, strict=True) if round <= now)

    def dearer_half(self) -> "Table":
        """Those that cost at least as much as the middle one."""
        return Table.of(e for e in self.entries if e.cost >= self.costs[len(self.costs) // 2])


@lru_cache(maxsize=8192)
def table_of(theme: Theme, type: str, kind: str | None, role: str | None, depth: int) -> Table:
    """The role's table, else the kind's, else the theme's. An empty one means "none here"."""
    own = theme.kinds[kind].tables if kind in theme.kinds else {}
    entries: list[Entry] = []
    for tables in (theme.role_tables.get(role or "", {}), own, theme.tables):
        entries = [entry for entry in tables.get(type, ()) if entry.depth <= depth]
        if entries or tables.get(type) == ():
            break
    return Table.of(entries)
