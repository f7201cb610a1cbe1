"""A theme in memory."""

from dataclasses import dataclass, field
from typing import NamedTuple

from roomwright.themes.lore import Lore

SHAPES = ("rectangle", "l", "cross", "round", "octagon", "pillared", "cave")
LEAST_SIDES = dict.fromkeys(SHAPES, 5) | {"rectangle": 2}
"""The fewest open squares a side at which each shape is still itself."""
MOST_SIDE = 100
"""The most open squares a side that a theme or a description may ask of a room."""
RARE_WEIGHT = 0.5
"""A kind that suits a role and is rarer than this is there for the role's sake."""
BUDGETED = ("monster", "item", "trap")
STOCKED = (*BUDGETED, "prop", "light")
USUAL_BUDGETS = {"monster": 2.0, "item": 1.2, "trap": 0.4}
LAYOUTS = ("grow", "bsp", "rooms", "cave", "halls", "snap")
FEATURES = ("lake", "river", "chasm", "channel")
"""What may cross a whole floor."""
ARRANGEMENTS = (
    *("head", "dais", "flank", "back", "foot", "sides", "walls", "corners"),
    *("centre", "ring", "table", "around", "seat", "rows", "stacks", "grid", "aisle", "runner"),
    *("heap", "edges", "scatter"),
)
SPREADS = ("patches", "edges", "middle", "all")
"""The ways in which a theme's own tile may lie in a room."""
STATES = ("water", "dry", "pit", "tall", "quiet", "guarded", "first", "deeper")
"""What a note may depend on, besides a room's role and the names of the things and tiles in it."""
ROOM_LIGHT = "light"
"""In furniture, this name stands for one from the room's table of lights."""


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


class Piece(NamedTuple):
    """A prop or a light, as furniture."""

    type: str
    name: str
    solid: bool = False
    alone: bool = False
    """It is never doubled to sit on the middle of a room of even width: a throne, a well."""
    water: bool = False
    """It may stand in water."""
    depth: int = 1


Furniture = tuple[tuple[str, tuple[Piece, ...]], ...]
"""One way to furnish a room: arrangements with their pieces, in the order they are set out."""


class OwnTile(NamedTuple):
    """A tile that a theme lays in generated rooms: grass, rubble, lava."""

    name: str
    char: str
    open: bool = True
    transparent: bool = False
    lies: str = "patches"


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
    notes_if: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """Notes by what the room must have for them to be true."""
    furniture: tuple[Furniture, ...] = ()
    """A room takes one of these."""
    tiles: tuple[tuple[OwnTile, float], ...] = ()
    """Each with its chance."""
    serves_as: tuple[str, ...] = ()
    """Other rooms, in capitals, that keep their own kind but are furnished as this one."""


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
    base: str | None = None
    """The built-in theme that it is, or that it extends."""
    layout: str | None = None
    """One of `LAYOUTS`, used unless the user names another."""
    features: dict[str, float] = field(default_factory=dict)
    """The share of floors that each of `FEATURES` crosses unasked. They add up to 1 at most."""
    starters: tuple[str, ...] | None = None
    """The names of the starter rooms that belong in it. None lets in any that is of its kinds."""
    groups: tuple[tuple[Entry, ...], ...] = ()
    """Monsters that may share a room."""
    loners: frozenset[str] = frozenset()
    """Monsters of which a room holds one at most."""
    swimmers: frozenset[str] = frozenset()
    """Monsters that are found only in water."""
    pieces: dict[str, Piece] = field(default_factory=dict)
    """Every prop and light that it names, by name."""
    furniture: tuple[Furniture, ...] = ()
    """For a kind with neither furniture nor props of its own."""
    role_furniture: dict[str, tuple[Furniture, ...]] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    notes_if: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """These two serve any room whose kind has no note left."""
    lore: Lore = field(default_factory=Lore)
    """The words for its titles, its stories and its book."""
