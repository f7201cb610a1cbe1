"""A theme in memory."""

from dataclasses import dataclass, field
from typing import NamedTuple

from roomwright.themes.lore import Lore

SHAPES = ("rectangle", "l", "cross", "round", "octagon", "pillared", "cave")
LEAST_SIDES = dict.fromkeys(SHAPES, 5) | {"rectangle": 2}
"""The fewest open squares a side at which each shape is still itself."""
MOST_SIDE = 100
"""The most open squares a side that a theme or a description may ask of a room."""
BUDGETED = ("monster", "item", "trap")
STOCKED = (*BUDGETED, "prop", "light")
USUAL_BUDGETS = {"monster": 2.0, "item": 1.2, "trap": 0.4}


class Entry(NamedTuple):
    """A line of a stocking table."""

    name: str
    cost: int = 1
    weight: float = 1
    depth: int = 1
    """The shallowest floor that it appears on."""
    solid: bool = False


Tables = dict[str, tuple[Entry, ...]]
"""Stocking tables by type of thing: monster, item, trap, prop and light.

An empty table means "none here", where a missing one leaves the choice to the next in line.
"""


@dataclass(frozen=True, eq=False)
class Kind:
    """A kind of room, and how the rules build and stock one."""

    name: str
    synonyms: tuple[str, ...] = ()
    weight: float = 1
    """How often it is picked for a room that nobody asked for; 0 is never."""
    roles: tuple[str, ...] = ()
    """The roles that it suits."""
    shapes: tuple[str, ...] = ("rectangle",)
    """Picked evenly, so a shape listed twice is twice as likely."""
    width: tuple[int, int] = (4, 8)
    height: tuple[int, int] = (4, 7)
    tall: float = 0
    water: float = 0
    pit: float = 0
    """`tall`, `water` and `pit` are chances, from 0 to 1."""
    notes: tuple[str, ...] = ()
    tables: Tables = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Theme:
    """The kinds, tables and names that give floors their character."""

    name: str
    kinds: dict[str, Kind]
    """By name in capitals, in the order of the file."""
    synonyms: tuple[str, ...] = ()
    tables: Tables = field(default_factory=dict)
    """Used where neither a room's role nor its kind has a table of that type."""
    role_tables: dict[str, Tables] = field(default_factory=dict)
    budgets: dict[str, float] = field(default_factory=dict)
    """Cost per room at depth 1, for each of `BUDGETED`."""
    locks: tuple[str, ...] = ("red", "blue", "green", "yellow")
    key: str = "key"
    """What a key is called, after its lock's name: a red key, a red keycard."""
    costs: dict[tuple[str, str], int] = field(default_factory=dict)
    """The cost of everything in any table, by (type, name)."""
    lore: Lore = field(default_factory=Lore)
    """The words for its titles, its stories and its book."""
