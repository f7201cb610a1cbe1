"""The stored rooms as the generator sees them, with no knowledge of where they are kept."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple

from roomwright.rooms.drawn import DrawnRoom
from roomwright.rooms.settings import NO_SETTINGS, Settings

_settings_of = attrgetter(*Settings._fields)


# It only lends its fields to other classes, and methods of its own would slow every start.
@dataclass(frozen=True, init=False, repr=False, eq=False)
class Listing:
    """What is known of a stored room without its drawing.

    The table's columns, `list --json`, the server and the shelf all take their fields from here.
    """

    id: str
    kind: str | None
    width: int
    height: int
    sheet: str | None
    """The id of the sheet it was harvested from; None for an added room."""
    weight: float
    """How likely it is to be drawn, against others of its kind; 0 is never."""
    turn: bool | None
    """Whether it may be turned and mirrored; None leaves that to each floor."""
    starter: bool
    _: KW_ONLY
    role: str | None = NO_SETTINGS.role
    """It takes rooms of this role, and no plain ones."""
    depths: tuple[int, int] | None = NO_SETTINGS.depths
    """The first and the last floor that it may appear on."""
    chance: float | None = NO_SETTINGS.chance
    """The share of those floors that have it."""
    once: str = NO_SETTINGS.once
    """It appears at most once in a "floor", or in a "dungeon"."""
    dead_end: bool = NO_SETTINGS.dead_end
    """It has one way in, and nothing beyond it."""


class Shelved(Listing):
    """A stored room before it is fetched."""

    name: str | None
    """What an added room or a starter was called, such as its file's name."""

    @cached_property
    def settings(self) -> Settings:
        return Settings._make(_settings_of(self))


class Row(NamedTuple):
    """Rooms in id order, with running totals of their weights for a draw by bisection."""

    rooms: list[Shelved]
    totals: list[float]


class Shelf:
    """An index of a store, built once so that a draw costs the same however large the store."""

    def __init__(self, rooms: Iterable[Shelved], fetch: Callable[[str], DrawnRoom]) -> None:
        self.fetch = fetch
        # Id order makes a floor independent of the order in which rooms were stored.
        usable = sorted((room for room in rooms if room.weight > 0), key=lambda room: room.id)
        self.size = len(usable)
        self.rooms = {room.id: room for room in usable}
        self.by_chance = [room for room in usable if room.settings.chance is not None]
        """Those that come by a chance of their own, and never by a draw."""
        drawn = [room for room in usable if room.settings.chance is None]
        groups: dict[tuple[bool, str | None, str | None], list[Shelved]] = {}
        for room in drawn:
            role = room.settings.role
            groups.setdefault((room.starter, role, None if role else room.kind), []).append(room)
        self.rows = {key: _row(rooms) for key, rooms in groups.items()}
        """By (starter, role, kind). Rooms with a role are not parted by kind."""
        self.own = _row([room for room in drawn if not room.starter and not room.settings.role])
        self.kinds = tuple(sorted({room.kind for room in usable if room.kind}))
        self.own_kinds = tuple(sorted({r.kind for r in usable if r.kind and not r.starter}))


def _row(rooms: list[Shelved]) -> Row:
    return Row(rooms, list(accumulate(room.weight for room in rooms)))
