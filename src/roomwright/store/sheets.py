"""The sheets that a store has harvested: knowing one again, and replacing its rooms."""

import json
import os
from collections import Counter
from sqlite3 import Connection

from roomwright.errors import BadInput, RoomwrightError
from roomwright.sheet import Sheet
from roomwright.sheet.codec import load_sheet
from roomwright.store.database import Database
from roomwright.store.identity import is_gone, relative_path, source_path
from roomwright.store.matching import Trace, carry_settings
from roomwright.store.records import Record
from roomwright.store.table import put, select


def claim(
    database: Database, connection: Connection, identity: str, sheet: Sheet, rooms: list[Record]
) -> str | None:
    """The path to remember for a sheet, unless its id is another file's.

    A sheet that the store knew by another name brings along the rooms that it had.
    """
    path = relative_path(database.path, sheet.path) if sheet.path else None
    row = connection.execute("SELECT path FROM sheets WHERE id = ?", (identity,)).fetchone()
    known = row[0] if row and isinstance(row[0], str) else None
    if known and sheet.path and known != path:
        original = source_path(database.path, known)
        if _is_another_file_with_id(original, sheet.path, identity):
            raise BadInput(
                f'{sheet.path}: its id, "{identity}", belongs to {original}, whose rooms it would '
                'replace. Give the copy an "id" of its own, or delete that line from it.'
            )
    if row is None and path:
        had_no_id = connection.execute("SELECT 1 FROM sheets WHERE id = ?", (path,)).fetchone()
        if former := path if had_no_id else _path_before_moving(database, connection, rooms):
            connection.execute("UPDATE sheets SET id = ? WHERE id = ?", (identity, former))
            connection.execute("UPDATE rooms SET sheet = ? WHERE sheet = ?", (identity, former))
    return path or known


def _is_another_file_with_id(original: str, path: str, identity: str) -> bool:
    if not os.path.isfile(original) or (os.path.exists(path) and os.path.samefile(original, path)):
        return False
    try:
        return load_sheet(original).id == identity
    except RoomwrightError:
        # It may be half edited, and the store may hold the only whole copy of its rooms.
        return True


def _path_before_moving(
    database: Database, connection: Connection, rooms: list[Record]
) -> str | None:
    """A sheet with no id whose file is gone, and most of whose rooms are most of these."""
    places = {(room.kind, room.x, room.y) for room in rooms}
    query = (
        "SELECT sheet, kind, x, y FROM rooms WHERE sheet IN (SELECT id FROM sheets WHERE id = path)"
    )
    alike = Counter(sheet for sheet, *place in connection.execute(query) if tuple(place) in places)
    for path, count in alike.most_common():
        if 2 * count > len(rooms) and is_gone(source_path(database.path, path)):
            old = select(database, connection, "sheet = ?", path)
            if 2 * len(_looks(old) & _looks(rooms)) > max(len(old), len(rooms)):
                return str(path)
    return None


def _looks(rooms: list[Record]) -> set[str]:
    return {
        json.dumps([room.kind, room.x, room.y, *map(room.content().get, ("squares", "notes"))])
        for room in rooms
    }


def replace_rooms(
    database: Database,
    connection: Connection,
    identity: str,
    path: str | None,
    records: list[Record],
) -> tuple[list[Record], list[Record]]:
    """Put records in place of a sheet's rooms. Returns the old ones, and the new as stored."""
    old = select(database, connection, "sheet = ?", identity)
    old.sort(key=lambda record: (record.y or 0, record.x or 0))
    row = connection.execute("SELECT path, strays FROM sheets WHERE id = ?", (identity,)).fetchone()
    try:
        strays = list(map(Trace.from_json, json.loads(row[1]))) if row else []
        records, strays = carry_settings(old, strays, records)
    except (TypeError, ValueError, LookupError, AttributeError, BadInput):
        raise database.damaged(f"the settings of the sheet {identity!r} are garbled") from None
    entry = (path, json.dumps([stray.to_json() for stray in strays]))
    # The designer harvests often, and any write makes each process read the whole store again.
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
        put(connection, records)
    return old, records
