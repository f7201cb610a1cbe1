"""Stored rooms as they were at one moment."""

from __future__ import annotations

import json
from collections.abc import Iterable
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING

from roomwright.errors import BadInput
from roomwright.rooms.drawn import DrawnRoom
from roomwright.rooms.shelf import Shelf
from roomwright.sheet.parts import Fields
from roomwright.store.packing import unpack
from roomwright.store.records import LISTED, Record, digest
from roomwright.store.table import select

if TYPE_CHECKING:
    from roomwright.store.answers import StoredRoom
    from roomwright.store.database import Database

_made_from = attrgetter("kind", "skin", "drawing", "settings")


class Snapshot:
    """Records held in memory, so that a change to the file cannot upset a floor being grown."""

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
            if now and _made_from(now) == _made_from(was):
                self._drawn[id] = drawn

    @cached_property
    def shelf(self) -> Shelf:
        """The rooms as the generator sees them."""
        return Shelf(self.records.values(), self.fetch)

    def room(self, id: str) -> StoredRoom:
        """A room as its user sees it."""
        from roomwright.store.answers import StoredRoom

        record = self.records[id]
        return StoredRoom(**{name: getattr(record, name) for name in LISTED}, _fetch=self.fetch)

    def fetch(self, id: str) -> DrawnRoom:
        """A room's drawing: the same object each time."""
        if (drawn := self._drawn.get(id)) is None:
            record = self.records[id]
            if not record.is_whole:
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
