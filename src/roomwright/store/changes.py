"""Every change that is made to a store. Each is one transaction."""

from __future__ import annotations

import os
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from roomwright.errors import BadInput
from roomwright.rooms.drawn import DrawnRoom
from roomwright.sheet import Sheet
from roomwright.store import ids
from roomwright.store.answers import Harvest, StoredRoom
from roomwright.store.database import Database
from roomwright.store.identity import sheet_id, storable
from roomwright.store.packing import Packer
from roomwright.store.records import Record
from roomwright.store.sheets import claim, replace_rooms
from roomwright.store.snapshot import Snapshot
from roomwright.store.table import put, select
from roomwright.store.tuning import Tuning
from roomwright.themes.theme import Theme

if TYPE_CHECKING:
    from sqlite3 import Connection


def harvest(database: Database, sheet: Sheet, theme: Theme, starter: bool) -> Harvest:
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
    title = sheet.id or os.path.splitext(os.path.basename(identity))[0]
    names = ids.harvested_ids(identity, title, (room.kind or "" for _, room in rooms))
    packer = Packer()
    records = [
        packer.record(room, room.kind, id=id, sheet=identity, x=found.x, y=found.y, starter=starter)
        for id, (found, room) in zip(names, rooms, strict=True)
    ]
    with database.writing() as connection:
        path = claim(database, connection, identity, sheet, records)
        old, records = replace_rooms(database, connection, identity, path, records)
        if set(old) != set(records):
            _keep_skins(connection, packer, sweep=any(record.skin for record in old))
    removed = sorted({record.id for record in old} - {record.id for record in records})
    return Harvest(_stored(database, records, packer), skipped, None, removed)


def forget(database: Database, identity: str) -> None:
    """Take out a sheet's rooms. Their settings wait, in case the sheet comes back."""
    if database.state() is not None:
        with database.writing() as connection:
            replace_rooms(database, connection, identity, None, [])
            _sweep_skins(connection)


def add(database: Database, rooms: list[tuple[DrawnRoom, str | None]]) -> list[StoredRoom]:
    """Store rooms, each under a kind. One that is there already keeps its settings."""
    packer = Packer()
    packed = [(room.name, packer.record(room, kind, name=_name(room))) for room, kind in rooms]
    records = []
    with database.writing() as connection:
        for name, record in packed:
            full_id = ids.added_id(name, record, 64)
            # The long id is for two drawings of one name whose digests start alike.
            for id in (ids.added_id(name, record), full_id):
                old = select(database, connection, "id = ?", id)
                if not (old and old[0].is_whole) or ids.added_id(name, old[0], 64) == full_id:
                    break
            records.append(_tuned_as(old[0] if old else None, replace(record, id=id)))
            put(connection, records[-1:])
        _keep_skins(connection, packer, sweep=False)
    return _stored(database, records, packer)


def replace_starters(database: Database, rooms: list[DrawnRoom]) -> list[StoredRoom]:
    """Make these the starter rooms. Those harvested from an example sheet are left alone."""
    packer = Packer()
    records = [
        packer.record(room, room.kind, id=id, name=_name(room), starter=True)
        for id, room in zip(ids.starter_ids(room.name for room in rooms), rooms, strict=True)
    ]
    with database.writing() as connection:
        old = {record.id: record for record in select(database, connection, "starter")}
        records = [_tuned_as(old.get(record.id), record) for record in records]
        connection.execute("DELETE FROM rooms WHERE starter AND sheet IS NULL")
        put(connection, records)
        _keep_skins(connection, packer, sweep=True)
    return _stored(database, records, packer)


def change(database: Database, room_ids: list[str], values: dict[str, Any]) -> None:
    """Give rooms new values for some of their fields."""
    with database.writing() as connection:
        for id in room_ids:
            found = select(database, connection, "id = ?", id)
            put(connection, [replace(record, **values) for record in found])


def remove(database: Database, room_ids: list[str]) -> None:
    """Take rooms out, with their settings."""
    with database.writing() as connection:
        connection.executemany("DELETE FROM rooms WHERE id = ?", [(id,) for id in room_ids])
        _sweep_skins(connection)


def _name(room: DrawnRoom) -> str:
    return storable(room.name)


def _tuned_as(old: Record | None, fresh: Record) -> Record:
    return Tuning.of(old).applied_to(fresh) if old else fresh


def _keep_skins(connection: Connection, packer: Packer, sweep: bool) -> None:
    connection.executemany(
        "REPLACE INTO skins (digest, content) VALUES (?, ?)", packer.skins.items()
    )
    if sweep:
        _sweep_skins(connection)


def _sweep_skins(connection: Connection) -> None:
    connection.execute(
        "DELETE FROM skins WHERE digest NOT IN (SELECT skin FROM rooms WHERE skin IS NOT NULL)"
    )


def _stored(database: Database, records: list[Record], packer: Packer) -> list[StoredRoom]:
    snapshot = Snapshot(database.path, records, packer.skins)
    return [snapshot.room(record.id) for record in records]
