"""The store's file: opening it, transactions on it, and knowing when it has changed."""

from __future__ import annotations

import os
import stat
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from roomwright.errors import BadInput, RoomwrightError
from roomwright.store import schema

if TYPE_CHECKING:
    from sqlite3 import Connection

PATIENCE_SECONDS = 60.0

_Stamp = tuple[int, ...]


class Database:
    """One connection, opened when first needed and shared by threads in turn.

    It keeps SQLite's rollback journal. A write-ahead log would put files beside a store that is
    only being read, and could not be read at all from a read-only folder.
    """

    def __init__(self, path: str) -> None:
        self.path = path
        self.lock = threading.RLock()
        self._connection: Connection | None = None
        self._stamp: _Stamp | None = None
        self._openings = 0
        self._found_whole_at: int | None = None
        _EVERY_DATABASE.add(self)

    def __del__(self) -> None:
        if self._connection:
            self._connection.close()

    def close(self) -> None:
        """Let go of the file until it is next needed."""
        with self.lock:
            if self._connection:
                self._connection.close()
            self._connection = self._stamp = self._found_whole_at = None

    def state(self) -> tuple[int, int, int] | None:
        """A value that differs after any change, by anyone. None if there is no file."""
        with self.lock:
            if (connection := self._connect(create=False)) is None:
                return None
            with self._explained("read"):
                return self._openings, connection.total_changes, _pragma(connection, "data_version")

    @contextmanager
    def reading(self) -> Iterator[Connection | None]:
        """One unchanging view of the store, or None if nothing has ever been stored."""
        with self.lock:
            if (connection := self._connect(create=False)) is None:
                yield None
                return
            with self._explained("read"), _transaction(connection, "DEFERRED"):
                version = self._version(connection)
                if version in (0, len(schema.MIGRATIONS)):
                    yield connection if version else None
                else:
                    with _upgraded_copy(connection, version) as copy:
                        yield copy

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A transaction that lands whole or not at all, on a store that is sound and up to date."""
        with self.lock:
            connection = self._connect(create=True)
            assert connection is not None
            with self._explained("written"), _transaction(connection, "IMMEDIATE"):
                version = self._version(connection)
                self._check_whole(connection)
                _upgrade(connection, version)
                yield connection
            self._stamp = self._look()

    def damaged(self, detail: object) -> BadInput:
        """The error for a store whose content makes no sense."""
        return BadInput(
            f"{self.path}: the store is damaged ({detail}). It was left as it is. Restore it "
            "from a backup, or move it aside and harvest and add your rooms again."
        )

    def _look(self) -> _Stamp | None:
        try:
            status = os.stat(self.path)
        except FileNotFoundError:
            return None
        except (OSError, ValueError) as error:
            raise self._unusable("opened", getattr(error, "strerror", error)) from None
        if not stat.S_ISREG(status.st_mode):
            raise self._not_a_store()
        return (
            status.st_size,
            status.st_dev,
            status.st_ino,
            status.st_mtime_ns,
            status.st_ctime_ns,
        )

    def _connect(self, create: bool) -> Connection | None:
        stamp = self._look()
        # SQLite notices other writers, but not a file that was deleted, replaced or copied over.
        if self._connection and stamp is not None and stamp == self._stamp:
            return self._connection
        self.close()
        if stamp is None and not create:
            return None
        import sqlite3
        from pathlib import Path

        with self._explained("written" if create else "opened"):
            if stamp is None:
                os.makedirs(os.path.dirname(self.path), exist_ok=True)
            # Even a reader asks for "rw", so that it can undo the work of a killed writer.
            self._connection = sqlite3.connect(
                f"{Path(self.path).as_uri()}?mode={'rwc' if create else 'rw'}",
                uri=True,
                timeout=PATIENCE_SECONDS,
                isolation_level=None,
                check_same_thread=False,
            )
        self._stamp = stamp
        self._openings += 1
        return self._connection

    def _version(self, connection: Connection) -> int:
        version = _pragma(connection, "user_version")
        if _pragma(connection, "application_id") != schema.APPLICATION_ID:
            # A file with no bytes is what a first writer leaves when it is killed or still at work.
            if os.path.getsize(self.path) == 0:
                return 0
            raise self._not_a_store()
        if version > len(schema.MIGRATIONS):
            raise BadInput(
                f"{self.path}: the store is version {version}, newer than the version "
                f"{len(schema.MIGRATIONS)} that this Roomwright reads. Upgrade Roomwright."
            )
        if version < 1:
            raise self.damaged(f"its version is {version}")
        return version

    def _check_whole(self, connection: Connection) -> None:
        """Writing into a damaged file could bury what can still be rescued from it."""
        if self._found_whole_at != (now := _pragma(connection, "data_version")):
            [verdict] = connection.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                raise self.damaged(verdict.splitlines()[-1])
            self._found_whole_at = now

    @contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        import sqlite3

        try:
            yield
        except OSError as error:
            raise self._unusable(verb, error.strerror) from None
        except UnicodeDecodeError:
            raise self.damaged("it holds text that is not UTF-8") from None
        except sqlite3.Error as error:
            self.close()
            code = getattr(error, "sqlite_errorname", "SQLITE_?").split("_")[1]
            if code == "NOTADB":
                raise self._not_a_store() from None
            if code in ("BUSY", "LOCKED"):
                raise RoomwrightError(
                    f"{self.path}: another program has held the store for {PATIENCE_SECONDS:g} "
                    "seconds. Nothing was changed. Close that program and try again."
                ) from None
            if code in ("FULL", "IOERR", "READONLY", "CANTOPEN", "PERM", "NOLFS", "TOOBIG"):
                raise self._unusable(verb, error) from None
            raise self.damaged(error) from None

    def _unusable(self, verb: str, reason: object) -> RoomwrightError:
        return RoomwrightError(
            f"{self.path}: the store cannot be {verb} ({reason}). Nothing was changed. "
            "Check the folder, its permissions and the free space."
        )

    def _not_a_store(self) -> BadInput:
        return BadInput(
            f"{self.path}: this is not a Roomwright store, or it is damaged. It was left as it "
            "is. Name another file with --store or ROOMWRIGHT_STORE."
        )


@contextmanager
def _transaction(connection: Connection, mode: str) -> Iterator[None]:
    import sqlite3

    connection.execute(f"BEGIN {mode}")
    try:
        yield
        connection.commit()
    except BaseException:
        # If this fails too, the journal remains and the next opening undoes the work.
        with suppress(sqlite3.Error):
            connection.rollback()
        raise


def _pragma(connection: Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchone()[0])


def _upgrade(connection: Connection, version: int) -> None:
    for reached, statements in enumerate(schema.MIGRATIONS[version:], version + 1):
        for statement in statements:
            connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {reached}")


@contextmanager
def _upgraded_copy(connection: Connection, version: int) -> Iterator[Connection]:
    """An older store brought up to date in memory, since reading must not change the file."""
    import sqlite3

    copy = sqlite3.connect(":memory:", isolation_level=None)
    try:
        connection.backup(copy)
        _upgrade(copy, version)
        yield copy
    finally:
        copy.close()


_EVERY_DATABASE: weakref.WeakSet[Database] = weakref.WeakSet()
_INHERITED: list[object] = []


def _start_afresh() -> None:
    """A forked process may neither use its parent's connections nor close them."""
    for database in _EVERY_DATABASE:
        _INHERITED.append(database._connection)
        database.lock = threading.RLock()
        database._connection = None


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_start_afresh)
