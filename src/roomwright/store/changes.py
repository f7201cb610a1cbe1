"""Every change that is made to a store. Each is one transaction."""

from __future__ import annotations

import json
import os
from typing import TYPE_CHECKING

from roomwright.errors import BadInput, RoomwrightError
from roomwright.rooms.drawn import DrawnRoom
from roomwright.sheet import Sheet
from roomwright.sheet.codec import load_sheet
from roomwright.store import ids
from roomwright.store.database import Database
from roomwright.store.identity import relative_path, sheet_id, source_path
from roomwright.store.matching import Trace, carry_settings
from roomwright.store.records import Harvest, Packer, Record, StoredRoom
from roomwright.store.snapshot import COLUMNS, Snapshot, select
from roomwright.themes.theme import Theme

if TYPE_CHECKING:
    from sqlite3 import Connection


def harvest(database: Database, sheet: Sheet, theme: Theme) -> Harvest:
    """Put a sheet's rooms in place of those that it had."""
    from roomwright.store.harvesting import cut_rooms, reason_to_pass_over

    if reason := reason_to_pass_over(sheet):
        return Harvest(passed_over=reason)
    identity = sheet_id(database.path, sheet)
    if identity is None:
        raise BadInput(
            "The sheet has no id and no file, so the store could not know it again. Give it an id."
        )
    rooms, skipped = cut_rooms(sheet, theme)
    if not rooms and database.state() is None:
        return Harvest(skipped=skipped)
    path = relative_path(database.path, sheet.path) if sheet.path else None
    title = sheet.id or os.path.splitext(os.path.basename(identity))[0]
    names = ids.harvested_ids(identity, title, (room.kind or "" for _, room in rooms))
    packer = Packer()
    records = [
        packer.record(room, room.kind)._replace(id=id, sheet=identity, x=found.x, y=found.y)
        for id, (found, room) in zip(names, rooms, strict=True)
    ]
    with database.writing() as connection:
        path = _claim(database, connection, identity, path, sheet)
        old, records = _replace_sheet(database, connection, identity, path, records, packer)
    removed = sorted({record.id for record in old} - {record.id for record in records})
    return Harvest(_stored(database, records, packer), skipped, None, removed)


def forget(database: Database, identity: str) -> None:
    """Take out a sheet's rooms. Their settings wait, in case the sheet comes back."""
    if database.state() is not None:
        with database.writing() as connection:
            _replace_sheet(database, connection, identity, None, [], Packer())


def add(database: Database, rooms: list[tuple[DrawnRoom, str | None]]) -> list[StoredRoom]:
    """Store rooms, each under a kind. One that is there already keeps its settings."""
    packer = Packer()
    packed = [(room.name, packer.record(room, kind)) for room, kind in rooms]
    records = []
    with database.writing() as connection:
        for name, record in packed:
            full_id = ids.added_id(name, record, 64)
            # The long id is for two drawings of one name whose digests start alike.
            for id in (ids.added_id(name, record), full_id):
                old = select(database, connection, "id = ?", id)
                is_whole = old and old[0].checksum == old[0].sum()
                if not is_whole or ids.added_id(name, old[0], 64) == full_id:
                    break
            records.append(_with_settings(record._replace(id=id), old[0] if old else None))
            _put(connection, records[-1:])
        _put_skins(connection, packer)
    return _stored(database, records, packer)


def replace_starters(database: Database, rooms: list[DrawnRoom]) -> list[StoredRoom]:
    """Make these the starter rooms."""
    packer = Packer()
    records = [
        packer.record(room, room.kind)._replace(id=id, starter=True)
        for id, room in zip(ids.starter_ids(room.name for room in rooms), rooms, strict=True)
    ]
    with database.writing() as connection:
        old = {record.id: record for record in select(database, connection, "starter")}
        records = [_with_settings(record, old.get(record.id)) for record in records]
        connection.execute("DELETE FROM rooms WHERE starter")
        _put(connection, records)
        _put_skins(connection, packer)
        _sweep_skins(connection)
    return _stored(database, records, packer)


def change(database: Database, room_ids: list[str], settings: dict[str, object]) -> None:
    """Give rooms a weight, or leave to be turned, or both."""
    with database.writing() as connection:
        for column, value in settings.items():
            connection.executemany(
                f"UPDATE rooms SET {column} = ? WHERE id = ?", [(value, id) for id in room_ids]
            )


def remove(database: Database, room_ids: list[str]) -> None:
    """Take rooms out, with their settings."""
    with database.writing() as connection:
        connection.executemany("DELETE FROM rooms WHERE id = ?", [(id,) for id in room_ids])
        _sweep_skins(connection)


def _claim(
    database: Database, connection: Connection, identity: str, path: str | None, sheet: Sheet
) -> str | None:
    """The path to remember for a sheet, unless its id is another file's."""
    row = connection.execute("SELECT path FROM sheets WHERE id = ?", (identity,)).fetchone()
    known = row[0] if row and isinstance(row[0], str) else None
    if known and sheet.path and known != path:
        original = source_path(database.path, known)
        if _is_another_file_with_id(original, sheet.path, identity):
            raise BadInput(
                f'{sheet.path}: its id, "{identity}", belongs to {original}, whose rooms it would '
                'replace. Give the copy an "id" of its own, or delete that line from it.'
            )
    if row is None and path and path != identity:
        # A file that has just been given an id brings along the rooms it had under its path.
        connection.execute("UPDATE sheets SET id = ? WHERE id = ?", (identity, path))
        connection.execute("UPDATE rooms SET sheet = ? WHERE sheet = ?", (identity, path))
    return path or known


def _is_another_file_with_id(original: str, path: str, identity: str) -> bool:
    if not os.path.isfile(original) or (os.path.exists(path) and os.path.samefile(original, path)):
        return False
    try:
        return load_sheet(original).id == identity
    except RoomwrightError:
        # It may be half edited, and the store may hold the only whole copy of its rooms.
        return True


def _replace_sheet(
    database: Database,
    connection: Connection,
    identity: str,
    path: str | None,
    records: list[Record],
    packer: Packer,
) -> tuple[list[Record], list[Record]]:
    old = select(database, connection, "sheet = ?", identity)
    old.sort(key=lambda record: (record.y or 0, record.x or 0))
    row = connection.execute("SELECT path, strays FROM sheets WHERE id = ?", (identity,)).fetchone()
    try:
        strays = [Trace(*fields) for fields in json.loads(row[1])] if row else []
        records, strays = carry_settings(old, strays, records)
    except (TypeError, ValueError):
        raise database.damaged(f"the settings of the sheet {identity!r} are garbled") from None
    entry = (path, json.dumps(strays))
    # The designer harvests at every turn, and an untouched file keeps every reader's shelf good.
    if set(records) != set(old) or entry != (row or (path, "[]")):
        connection.execute(
            "REPLACE INTO sheets (id, path, strays) VALUES (?, ?, ?)", (identity, *entry)
        )
        connection.execute("DELETE FROM rooms WHERE sheet = ?", (identity,))
        for record in records:
            if taken := select(database, connection, "id = ?", record.id):
                raise BadInput(
                    f'The sheets "{identity}" and "{taken[0].sheet}" would both have a room '
                    f'called {record.id}. Give one of them another "id".'
                )
        _put(connection, records)
        _put_skins(connection, packer)
        if any(record.skin for record in old):
            _sweep_skins(connection)
    return old, records


def _with_settings(record: Record, old: Record | None) -> Record:
    return record._replace(weight=old.weight, turn=old.turn) if old else record


def _put(connection: Connection, records: list[Record]) -> None:
    marks = ", ".join("?" * len(Record._fields))
    connection.executemany(f"REPLACE INTO rooms ({COLUMNS}) VALUES ({marks})", records)


def _put_skins(connection: Connection, packer: Packer) -> None:
    connection.executemany(
        "REPLACE INTO skins (digest, content) VALUES (?, ?)", packer.skins.items()
    )


def _sweep_skins(connection: Connection) -> None:
    connection.execute(
        "DELETE FROM skins WHERE digest NOT IN (SELECT skin FROM rooms WHERE skin IS NOT NULL)"
    )


def _stored(database: Database, records: list[Record], packer: Packer) -> list[StoredRoom]:
    snapshot = Snapshot(database.path, records, packer.skins)
    return [snapshot.room(record.id) for record in records]
