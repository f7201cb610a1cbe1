"""Moving a whole store: its file out, and another's rooms in."""

import json
import sqlite3
from collections.abc import Collection
from contextlib import closing
from typing import NamedTuple

from roomwright.errors import BadInput, RoomwrightError
from roomwright.rooms.making import sheet_of
from roomwright.sheet.validation import sheet_from_dict
from roomwright.store.matching import Trace, carry_settings
from roomwright.store.records import Record
from roomwright.store.snapshot import Snapshot
from roomwright.store.store import Store
from roomwright.store.table import put, select
from roomwright.store.tuning import UNTUNED, Tuning

# What a drawing or a setting of the wrong shape raises. Elsewhere, stored ones are trusted.
_MISSHAPEN = (
    *(RoomwrightError, ValueError, TypeError, LookupError, AttributeError),
    *(ArithmeticError, RecursionError),
)


class Contents(NamedTuple):
    """What another store holds, checked."""

    rooms: list[Record]
    sheets: list[tuple[str, str | None, str]]
    """The id, the path and the strays of each."""
    skins: dict[str, str]
    damaged: list[str]
    """The ids of the rooms that were left out."""


def file_of(store: Store) -> bytes | None:
    """The store's file between two changes, or None if nothing has been stored."""
    with store._database.reading() as connection:
        return connection.serialize() if connection else None


def contents_of(path: str) -> Contents:
    """Read a store that anybody may have made."""
    with Store(path) as store:
        # A view can stand in for a table, and never finish answering.
        try:
            with closing(sqlite3.connect(path)) as file:
                query = "SELECT 1 FROM sqlite_master WHERE coalesce(rootpage, 0) = 0"
                if file.execute(query).fetchone():
                    raise store._database.damaged("it holds more than tables")
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise store._database.damaged(error) from None
        with store._database.reading() as connection:
            if connection is None:
                return Contents([], [], {}, [])
            records = select(store._database, connection)
            skins = dict(connection.execute("SELECT digest, content FROM skins"))
            sheets = connection.execute("SELECT id, path, strays FROM sheets").fetchall()
        try:
            for identity, source, strays in sheets:
                if not (isinstance(identity, str) and isinstance(source, str | None)):
                    raise BadInput(identity)
                if "\0" in (source or ""):
                    raise BadInput(identity)
                carry_settings([], list(map(Trace.from_json, json.loads(strays))), [])
        except _MISSHAPEN:
            raise store._database.damaged("its list of sheets is garbled") from None
    snapshot = Snapshot(path, records, skins)
    rooms, damaged = [], []
    for record in records:
        try:
            drawing = sheet_of(snapshot.fetch(record.id))
            sheet_from_dict(drawing.to_dict(), record.id)
            Tuning.of(record)
            rooms.append(record)
        except _MISSHAPEN:
            damaged.append(record.id)
    used = {record.skin: skins[record.skin] for record in rooms if record.skin is not None}
    return Contents(rooms, sheets, used, damaged)


def take_in(store: Store, other: Contents, replaced: Collection[str]) -> tuple[int, list[str]]:
    """Add another store's rooms, with their settings, in one transaction.

    A sheet that both have harvested keeps the rooms that it has here, unless it is `replaced`.
    Returns how many rooms came, and the ids of those that are set one way here and another there.
    """
    if not (other.rooms or other.sheets):
        return 0, []
    with store._database.writing() as connection:
        before = {record.id for record in select(store._database, connection)}
        for identity in {identity for identity, _, _ in other.sheets}.intersection(replaced):
            for record in select(store._database, connection, "sheet = ?", identity):
                if Tuning.of(record) == UNTUNED:
                    connection.execute("DELETE FROM rooms WHERE id = ?", (record.id,))
        ours = {record.id: record for record in select(store._database, connection)}
        held = {record.sheet for record in ours.values() if record.sheet} - set(replaced)
        fresh = [room for room in other.rooms if room.id not in ours and room.sheet not in held]
        tuned, disputed = [], []
        for theirs in other.rooms:
            if (own := ours.get(theirs.id)) and Tuning.of(theirs) not in (UNTUNED, Tuning.of(own)):
                if Tuning.of(own) == UNTUNED:
                    tuned.append(Tuning.of(theirs).applied_to(own))
                else:
                    disputed.append(own.id)
        connection.executemany(
            "INSERT OR IGNORE INTO sheets (id, path, strays) VALUES (?, ?, ?)", other.sheets
        )
        connection.executemany(
            "REPLACE INTO skins (digest, content) VALUES (?, ?)",
            {room.skin: other.skins[room.skin] for room in fresh if room.skin}.items(),
        )
        put(connection, fresh + tuned)
    return sum(room.id not in before for room in fresh), disputed
