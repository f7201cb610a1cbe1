"""The stored rooms as the generator sees them, with no knowledge of where they are kept."""

from collections.abc import Callable, Iterable
from itertools import accumulate
from typing import NamedTuple

from roomwright.rooms.drawn import DrawnRoom
from roomwright.rooms.settings import NO_SETTINGS, Settings


class Shelved(NamedTuple):
    """What is known of a stored room before it is fetched."""

    id: str
    kind: str | None
    width: int
    height: int
    sheet: str | None
    weight: float
    turn: bool | None
    """Whether it may be turned; None leaves that to the floor's own setting."""
    starter: bool
    settings: Settings = NO_SETTINGS
    name: str | None = None
    """What it was called when it was added, such as its file's name."""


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
