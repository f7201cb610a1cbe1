"""A folder in memory, and what must pass between it and the browser's storage."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TypedDict

# SQLite changes its file in place, perhaps twice within one tick of a browser's coarse clock.
# It counts each change in the file's first bytes. Every other file is replaced whole.
_STORE_HEADER = 100


class Kept(TypedDict):
    """A file as the browser keeps it."""

    data: bytes
    changed: float
    """When, in seconds. The shelves are in that order."""


Files = Mapping[str, Kept | None]
"""By path within the folder. None is a file that is gone."""


class Mirror:
    """Knows which files have changed since it was last asked."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._known: dict[str, object] = {}

    def put(self, files: Files) -> None:
        """Write what the browser has kept. That is no change."""
        for name, kept in files.items():
            path = self._root / name
            # A new file, and not the old one refilled, so that whatever has it open can tell.
            path.unlink(missing_ok=True)
            self._known.pop(name, None)
            if kept:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(kept["data"])
                os.utime(path, (kept["changed"], kept["changed"]))
                self._known[name] = _state(str(path))

    def changes(self) -> Files:
        """The files that have been written or removed."""
        before, self._known = self._known, dict(self._states())
        changes: dict[str, Kept | None] = dict.fromkeys(before.keys() - self._known.keys())
        for name, state in self._known.items():
            if state != before.get(name):
                path = self._root / name
                changes[name] = {"data": path.read_bytes(), "changed": path.stat().st_mtime}
        return changes

    def _states(self) -> Iterator[tuple[str, object]]:
        start = len(str(self._root)) + 1
        for folder, _, names in os.walk(self._root):
            for name in names:
                path = os.path.join(folder, name)
                yield path[start:].replace(os.sep, "/"), _state(path)


def _state(path: str) -> object:
    status, header = os.stat(path), b""
    if path.endswith(".db"):
        with open(path, "rb") as file:
            header = file.read(_STORE_HEADER)
    return status.st_ino, status.st_size, status.st_mtime_ns, header
