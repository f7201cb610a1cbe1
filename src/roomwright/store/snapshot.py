"""Stored rooms as they were at one moment."""

from __future__ import annotations

import json
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from roomwright.errors import BadInput
from roomwright.rooms.drawn import DrawnRoom
from roomwright.rooms.shelf import Shelf, Shelved
from roomwright.sheet.parts import Fields
from roomwright.store.records import Record, StoredRoom, digest, unpack

if TYPE_CHECKING:
    from sqlite3 import Connection

    from roomwright.store.database import Database

COLUMNS = ", ".join(Record._fields)
MOST_WEIGHT = 1_000_000

_TEXT_OR_NONE = {str, type(None)}
_WHOLE_OR_NONE = {int, type(None)}


class Snapshot:
    """Records held in memory, so that a floor in the making outlives any change to the file."""

    def __init__(self, path: str, records: Iterable[Record], skins: dict[str, str]) -> None:
        self._path = path
        self.records = {record.id: record for record in records}
        self._skin_texts = skins
        self._skins: dict[str, Fields] = {}
        self._drawn: dict[str, DrawnRoom] = {}

    @classmethod
    def of(cls, database: Database) -> Snapshot:
        """All that a store holds."""
        with database.reading() as connection:
            if connection is None:
                return cls(database.path, (), {})
            skins = dict(connection.execute("SELECT digest, content FROM skins"))
            return cls(database.path, select(database, connection), skins)

    def inherit(self, older: Snapshot) -> None:
        """Keep the objects of unchanged rooms, and with them all that was worked out for each."""
        for id, drawn in older._drawn.copy().items():
            was, now = older.records[id], self.records.get(id)
            if now and (now.kind, now.skin, now.drawing) == (was.kind, was.skin, was.drawing):
                self._drawn[id] = drawn

    @cached_property
    def shelf(self) -> Shelf:
        """The rooms as the generator sees them."""
        return Shelf((Shelved(*record[:8]) for record in self.records.values()), self.fetch)

    def room(self, id: str) -> StoredRoom:
        """A room as its user sees it."""
        return StoredRoom(*self.records[id][:8], self.fetch)

    def fetch(self, id: str) -> DrawnRoom:
        """A room's drawing: the same object each time."""
        if (drawn := self._drawn.get(id)) is None:
            record = self.records[id]
            if record.checksum != record.sum():
                raise self._damaged(id)
            drawn = self._drawn.setdefault(id, unpack(record, self._skin(record)))
        return drawn

    def _skin(self, record: Record) -> Fields | None:
        if record.skin is None:
            return None
        if record.skin not in self._skins:
            text = self._skin_texts.get(record.skin)
            if not isinstance(text, str) or digest(text) != record.skin:
                raise self._damaged(record.id)
            self._skins[record.skin] = json.loads(text)
        return self._skins[record.skin]

    def _damaged(self, id: str) -> BadInput:
        return BadInput(
            f"{self._path}: the stored room {id} is damaged. Take it out with "
            f"`roomwright remove {id}`, then harvest or add it again."
        )


def select(
    database: Database, connection: Connection, where: str = "1", *values: object
) -> list[Record]:
    """The records that meet a condition, in id order."""
    records = []
    for row in connection.execute(f"SELECT {COLUMNS} FROM rooms WHERE {where}", values):
        id, kind, width, height, sheet, weight, turn, starter, x, y, skin, drawing, _ = row
        if not (
            type(id) is type(drawing) is str
            and type(width) is type(height) is int
            and {type(kind), type(sheet), type(skin)} <= _TEXT_OR_NONE
            and {type(x), type(y)} <= _WHOLE_OR_NONE
            and type(weight) is float
            and 0 <= weight <= MOST_WEIGHT
        ):
            raise database.damaged(f"the row of {id!r} holds a value of the wrong sort")
        turn = None if turn is None else bool(turn)
        records.append(
            Record(id, kind, width, height, sheet, weight, turn, bool(starter), *row[8:])
        )
    return sorted(records, key=lambda record: record.id)
