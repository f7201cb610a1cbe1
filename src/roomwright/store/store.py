"""The store as programs see it. The code that reads and writes is imported when it is needed."""

from __future__ import annotations

import os
from collections.abc import Iterable
from types import EllipsisType
from typing import TYPE_CHECKING, Any, Self

from roomwright.errors import BadInput
from roomwright.rooms.drawn import DrawnRoom
from roomwright.rooms.settings import read_settings
from roomwright.rooms.shelf import Shelf
from roomwright.sheet import Sheet
from roomwright.sheet.files import StrPath
from roomwright.store.database import Database
from roomwright.store.identity import sheet_id, source_path
from roomwright.themes.theme import Theme

if TYPE_CHECKING:
    from roomwright.store.answers import Harvest, StoredRoom
    from roomwright.store.snapshot import Snapshot

USUAL_FILE = "roomwright.db"
_MOST_IDS_LISTED = 5
_EMPTY_SHELF = Shelf((), dict[str, DrawnRoom]().__getitem__)


class Store:
    """Your own rooms, in one file, for `grow` to lay.

    `path` defaults to `ROOMWRIGHT_STORE`, else `roomwright.db` in the current folder. The file is
    made when the first room is stored, never by reading. Threads may share a store, any number
    of processes may use its file at once, and it can be pickled.

    >>> import tempfile, roomwright as rw
    >>> with tempfile.TemporaryDirectory() as folder, rw.Store(f"{folder}/rooms.db") as store:
    ...     den = store.add(rw.room([[1, 1, 1], [1, 1, 1]], name="den"), kind="lair")
    ...     store.set(den.id, weight=3).weight
    ...     [(room.kind, room.width, room.height) for room in store.rooms()]
    ...     store.get(den.id).drawn.squares
    ...     store.remove(den.id)
    ...     store.rooms()
    3.0
    [('LAIR', 3, 2)]
    ('...', '...')
    []
    """

    def __init__(self, path: StrPath | None = None) -> None:
        if path is None:
            path = os.environ.get("ROOMWRIGHT_STORE") or USUAL_FILE
        if not isinstance(path, str | os.PathLike) or not os.fspath(path):
            raise BadInput(f"{path!r} cannot be a store. Name a file, such as {USUAL_FILE}.")
        self._database = Database(os.path.abspath(os.fsdecode(path)))
        self._state: object = None
        self._snapshot: Snapshot | None = None

    def __repr__(self) -> str:
        return f"Store({self.path!r})"

    def __reduce__(self) -> tuple[type[Store], tuple[str]]:
        return type(self), (self.path,)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def path(self) -> str:
        """The absolute path of its file."""
        return self._database.path

    def harvest(self, sheet: Sheet, theme: Theme | StrPath | None = None) -> Harvest:
        """Keep each room of a drawn sheet that has a kind, in place of those the sheet had.

        Rooms keep their settings. A sheet that is not a person's own drawing is passed over.

        >>> import tempfile
        >>> from roomwright.sheet import Note
        >>> sheet = Sheet(id="cellar", squares=["...", "..."], notes=[Note(0, 0, "lab: cold")])
        >>> with tempfile.TemporaryDirectory() as folder, Store(f"{folder}/rooms.db") as store:
        ...     [room.id for room in store.harvest(sheet).kept]
        ['cellar.lab']
        """
        return _harvest(self, sheet, theme, starter=False)

    def add(self, room: DrawnRoom, kind: str | None = None) -> StoredRoom:
        """Store a room under `kind`, else under its own. With neither it suits any kind.

        Adding the same room again leaves one room, with what was set on it.
        """
        return add_rooms(self, [room], kind)[0]

    def rooms(self, kind: str | None = None) -> list[StoredRoom]:
        """The stored rooms in order of id: all of them, or those of one kind."""
        from roomwright.rooms.kinds import kind_named

        snapshot, wanted = self._now(), None if kind is None else kind_named(kind)
        records = snapshot.records.values()
        return [snapshot.room(record.id) for record in records if wanted in (None, record.kind)]

    def get(self, id: str) -> StoredRoom:
        """One room. Here and below, an added room also answers to its name, if no other has it."""
        snapshot = self._now()
        return snapshot.room(self._full_id(snapshot, id))

    def set(
        self,
        id: str,
        *,
        weight: float | None = None,
        turn: bool | EllipsisType | None = ...,
        role: str | EllipsisType | None = ...,
        depths: tuple[int, int] | int | str | EllipsisType | None = ...,
        chance: float | str | EllipsisType | None = ...,
        once: str | EllipsisType | None = ...,
        dead_end: bool | EllipsisType | None = ...,
    ) -> StoredRoom:
        """Change a room's settings; one that is left out stays as it is.

        None clears any of them but `weight`.

        Args:
            weight: Its chance against others of its kind: 1 as usual, 0 never.
            turn: Whether it may be turned and mirrored. None leaves that to each floor.
            role: "entrance", "exit", "boss", "key", "treasure" or "secret". It then takes rooms
                of that role, and no plain ones.
            depths: The floors that it may appear on: `(2, 5)`, `10`, or text such as "3+".
            chance: The share of those floors that have it, from 0 to 1.
            once: It appears at most once in a "floor", or in a "dungeon".
            dead_end: It has one way in, and nothing beyond it.
        """
        given = {name: value for name, value in locals().items() if value is not ...}
        del given["self"], given["id"]
        return set_rooms(self, [id], given)[0]

    def remove(self, *ids: str) -> None:
        """Take rooms out of the store. If any id is unknown, all of them stay."""
        from roomwright.store import changes

        snapshot = self._now()
        if ids:
            changes.remove(self._database, [self._full_id(snapshot, id) for id in ids])

    def close(self) -> None:
        """Let go of the file. It is opened again if the store is used again."""
        self._database.close()

    def _now(self) -> Snapshot:
        from roomwright.store.snapshot import Snapshot

        with self._database.lock:
            # The state is taken first: a change that slips in after it costs only a second reading.
            if (state := self._database.state()) != self._state or not self._snapshot:
                snapshot = Snapshot.of(self._database)
                if self._snapshot:
                    snapshot.inherit(self._snapshot)
                self._state, self._snapshot = state, snapshot
            return self._snapshot

    def _full_id(self, snapshot: Snapshot, id: str) -> str:
        from roomwright.store.ids import name_in, slug
        from roomwright.themes.near import nearest

        if not isinstance(id, str):
            raise BadInput(f"A stored room is named by its id, not by {_sort(id)}.")
        if id in snapshot.records:
            return id
        name = slug(id) if id.strip() else ""
        named = [known for known in snapshot.records if name_in(known) == name]
        if len(named) == 1:
            return named[0]
        if named:
            listed = ", ".join(named[:_MOST_IDS_LISTED])
            raise BadInput(f"{len(named)} rooms are called {id}. Give a whole id: {listed}.")
        near = nearest(id[:100], snapshot.records)
        cure = f"Did you mean {near}?" if near else "`roomwright list` shows the ids."
        raise BadInput(f"{self.path}: the store has no room {id!r}. {cure}")


def shelf_of(store: Store) -> Shelf:
    """The store as the generator sees it: the same object until anyone changes the store."""
    if store._snapshot is None and store._database.state() is None:
        return _EMPTY_SHELF
    return store._now().shelf


def sheet_identity(store: Store, sheet: Sheet) -> str | None:
    """What the store calls a sheet, whether or not it has harvested it."""
    return sheet_id(store.path, sheet)


def harvested_sheets(store: Store) -> dict[str, str]:
    """The file that each sheet was last harvested from, by what the store calls the sheet."""
    with store._database.reading() as connection:
        query = "SELECT id, path FROM sheets WHERE typeof(path) = 'text'"
        rows = connection.execute(query).fetchall() if connection else []
    return {identity: source_path(store.path, path) for identity, path in rows}


def harvest_as_starters(store: Store, sheet: Sheet, theme: Theme | StrPath | None) -> Harvest:
    """`Store.harvest` for an example, whose rooms give way to the user's own.

    An ordinary harvest of the same sheet makes them the user's.
    """
    return _harvest(store, sheet, theme, starter=True)


def _harvest(store: Store, sheet: Sheet, theme: Theme | StrPath | None, starter: bool) -> Harvest:
    from roomwright.store import changes
    from roomwright.themes.loading import load_theme

    if not isinstance(sheet, Sheet):
        raise BadInput(f"harvest takes a sheet, not {_sort(sheet)}. Get one from load().")
    return changes.harvest(store._database, sheet, load_theme(theme), starter)


def set_rooms(store: Store, ids: Iterable[str], given: dict[str, Any]) -> list[StoredRoom]:
    """`Store.set` for many rooms, in one transaction. `given` holds its keywords."""
    from roomwright.store import changes
    from roomwright.store.records import MOST_WEIGHT

    ids = [store.get(id).id for id in ids]
    where = ids[0] if len(ids) == 1 else f"{len(ids)} rooms"
    ruled = {name: value for name, value in given.items() if name not in ("weight", "turn")}
    settings = read_settings(ruled, where)
    values = {name: getattr(settings, name) for name in ruled}
    if (weight := given.get("weight")) is not None:
        is_number = isinstance(weight, int | float) and not isinstance(weight, bool)
        if not (is_number and 0 <= weight <= MOST_WEIGHT):
            raise BadInput(f"{where}: the weight must be a number from 0 to {MOST_WEIGHT:,}.")
        values["weight"] = float(weight)
    if "turn" in given:
        if not isinstance(turn := given["turn"], bool | None):
            raise BadInput(f"{where}: turn is {_sort(turn)}. Use True, False or None.")
        values["turn"] = turn
    if values:
        changes.change(store._database, ids, values)
    return list(map(store.get, ids))


def add_rooms(
    store: Store, rooms: Iterable[DrawnRoom], kind: str | None = None
) -> list[StoredRoom]:
    """`Store.add` for many rooms, in one transaction."""
    from roomwright.rooms.kinds import kind_named
    from roomwright.store import changes

    kinded = []
    for room in rooms:
        if not isinstance(room, DrawnRoom):
            raise BadInput(f"add takes a room, not {_sort(room)}. Make one with room().")
        named = room.kind if kind is None else kind
        kinded.append((room, None if named is None else kind_named(named)))
    return changes.add(store._database, kinded) if kinded else []


def add_starters(store: Store, rooms: Iterable[DrawnRoom]) -> list[StoredRoom]:
    """Make these the starter rooms. One that was a starter before keeps its settings."""
    from roomwright.store import changes

    return changes.replace_starters(store._database, list(rooms))


def forget_sheet(store: Store, sheet_id: str) -> None:
    """Take out a sheet's rooms. Harvesting it again brings them back with their settings."""
    from roomwright.store import changes

    changes.forget(store._database, sheet_id)


def _sort(value: object) -> str:
    return f"a value of type {type(value).__name__}"
