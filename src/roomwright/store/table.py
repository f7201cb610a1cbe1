"""Records to and from the rows of the rooms table."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import fields
from functools import lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from roomwright.errors import BadInput
from roomwright.rooms.settings import Settings, read_settings
from roomwright.store.records import MOST_WEIGHT, Record

if TYPE_CHECKING:
    from sqlite3 import Connection

    from roomwright.store.database import Database

# Each field has a column, but the settings share one, so that a new setting needs no migration.
_TYPES: dict[str, Any] = {f.name: f.type for f in fields(Record) if f.name not in Settings._fields}
_COLUMNS = ", ".join([*_TYPES, "settings"])
_values_of = attrgetter(*_TYPES)


def select(
    database: Database, connection: Connection, where: str = "1", *values: object
) -> list[Record]:
    """The records that meet a condition, in id order."""
    records = []
    for *cells, text in connection.execute(f"SELECT {_COLUMNS} FROM rooms WHERE {where}", values):
        row = dict(zip(_TYPES, cells, strict=True))
        # SQLite keeps a flag as a number.
        row["starter"] = bool(row["starter"])
        row["turn"] = None if row["turn"] is None else bool(row["turn"])
        settings = _settings_in(text)
        is_typed = all(map(isinstance, row.values(), _TYPES.values()))
        if settings is None or not is_typed or not 0 <= row["weight"] <= MOST_WEIGHT:
            raise database.damaged(f"the row of {row['id']!r} holds a value of the wrong sort")
        records.append(Record(**row, **settings))
    return sorted(records, key=attrgetter("id"))


def put(connection: Connection, records: Iterable[Record]) -> None:
    """Write records, in place of any with their ids."""
    connection.executemany(
        f"REPLACE INTO rooms ({_COLUMNS}) VALUES ({'?, ' * len(_TYPES)}?)",
        [(*_values_of(record), json.dumps(record.settings.given())) for record in records],
    )


@lru_cache(maxsize=256)
def _settings_in(text: str) -> dict[str, Any] | None:
    try:
        return read_settings(dict(json.loads(text)), "")._asdict()
    except (TypeError, ValueError, RecursionError, BadInput):
        return None
