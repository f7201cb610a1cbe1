"""The sheets of a workspace, as plain files in `sheets/`. No save and no delete loses one."""

import hashlib
import json
import os
import re
import secrets
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from roomwright.designer.errors import NotFound
from roomwright.designer.limits import check_size
from roomwright.designer.previews import preview
from roomwright.designer.workspace import Workspace
from roomwright.errors import BadInput, RoomwrightError
from roomwright.sheet import Sheet
from roomwright.sheet.codec import sheet_text
from roomwright.sheet.files import decode_text, read_bytes, write_atomic
from roomwright.sheet.parsing import parse_json
from roomwright.sheet.parts import Fields
from roomwright.sheet.validation import sheet_from_dict
from roomwright.store.ids import slug

# What some system forbids in a name, or would read as a step to another folder.
_FILE = re.compile(r'(?!\.)[^\x00-\x1f\ud800-\udfff/\\:*?"<>|]+')
_MOST_NAME_BYTES = 200
_MOST_PARTS = 1_000
_PART = re.compile(r"(.+)-[1-9][0-9]*")


class Filed(NamedTuple):
    """A sheet with its file's name, less `.json`, and the digest of that file's bytes."""

    file: str
    revision: str
    sheet: Sheet


@dataclass(frozen=True)
class Entry:
    """What is remembered of a file, so that listing the folder reads only what has changed."""

    file: str
    stamp: tuple[int, ...]
    revision: str = ""
    head: Sheet | None = None
    """The sheet's id, name, description, generator block and path, with nothing drawn."""
    size: tuple[int, int] = (0, 0)
    preview: Fields | None = None
    problem: str | None = None


def checked(content: Fields, where: str) -> Sheet:
    """The sheet in a request, held to all that a file is held to."""
    return _parse(json.dumps(content), where)


def _parse(text: str, where: str) -> Sheet:
    return check_size(sheet_from_dict(parse_json(text, where), where), where)


def _revision(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]


def _checked_name(file: str) -> str:
    if not _FILE.fullmatch(file) or len(file.encode()) > _MOST_NAME_BYTES:
        raise BadInput(f"{file!r} cannot name a sheet. Use up to 200 letters, digits and hyphens.")
    return f"{file}.json"


class SheetFolder:
    """Threads may share one."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._lock = threading.RLock()
        self._entries: dict[str, Entry] = {}

    def path(self, file: str) -> Path:
        """Where a sheet's file is, or would be."""
        return self._workspace.path("sheets", _checked_name(file))

    def read(self, file: str) -> Filed:
        """A sheet as it is on disk now."""
        path, where = self._existing(file), f"sheets/{file}.json"
        data = read_bytes(path)
        sheet = _parse(decode_text(data, where), where)
        sheet.path = str(path)
        return Filed(file, _revision(data), sheet)

    def entry(self, file: str) -> Entry:
        """What is known of a file. One that cannot be used has a `problem`."""
        status = self._existing(file).stat()
        stamp = (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)
        entry = self._entries.get(file)
        if entry is None or entry.stamp != stamp:
            try:
                _, revision, sheet = self.read(file)
                head = Sheet(id=sheet.id, name=sheet.name, path=sheet.path)
                head.description, head.generator = sheet.description, sheet.generator
                size = (sheet.width, sheet.height)
                entry = Entry(file, stamp, revision, head, size, preview(sheet))
            except RoomwrightError as error:
                entry = Entry(file, stamp, problem=str(error))
            self._entries[file] = entry
        return entry

    def entries(self) -> list[Entry]:
        """Every file that can be served, the last changed first."""
        entries = []
        for path in self._workspace.path("sheets").glob("*.json"):
            try:
                entries.append(self.entry(path.stem))
            except (BadInput, OSError):
                # A hidden file, a folder, a link to elsewhere, or one removed this instant.
                continue
        return sorted(entries, key=lambda entry: (-entry.stamp[0], entry.file))

    def pages(self, file: str) -> list[str]:
        """The files of the split floor that this one is a part of, in order; else itself."""
        match = _PART.fullmatch(file)
        seed, _, parts = self._place(file)
        if not (match and isinstance(parts, int) and 1 < parts <= _MOST_PARTS):
            return [file]
        # With the parts named as `grow --split` names them, and all of them still there.
        pages = [f"{match[1]}-{number}" for number in range(1, parts + 1)]
        is_whole = all(self._place(page) == (seed, n, parts) for n, page in enumerate(pages, 1))
        return pages if is_whole and file in pages else [file]

    def save(self, file: str, sheet: Sheet, base: str | None) -> Filed:
        """Write a sheet over the revision `base`, or beside any other that is there.

        Saving the same again changes nothing, so a save whose answer was lost can be repeated.
        """
        data = sheet_text(sheet).encode()
        with self._lock:
            path = self.path(file)
            now = _revision(read_bytes(path)) if path.exists() else None
            if now in (None, base, _revision(data)):
                return self._write(file, sheet)
            other = f"{slug(file)}-{_revision(data)[:6]}"
            if base is not None:
                sheet = replace(sheet, id=other, name=f"{sheet.name or file} (other version)")
            return self.save(other, sheet, None)

    def add(self, sheets: Sequence[Sheet], title: str, with_id: bool = True) -> list[Filed]:
        """Write sheets under names that are free: `TITLE-tag`, then `-1`, `-2` if several."""
        with self._lock:
            while True:
                stem = f"{slug(title)}-{secrets.choice('abcdef')}{secrets.token_hex(2)[1:]}"
                numbered = [f"{stem}-{number}" for number in range(1, len(sheets) + 1)]
                files = numbered if len(sheets) > 1 else [stem]
                if not any(self.path(file).exists() for file in files):
                    break
            return [
                self._write(file, replace(sheet, id=file if with_id else None))
                for file, sheet in zip(files, sheets, strict=True)
            ]

    def trash(self, file: str) -> str:
        """Move a file to `.roomwright/trash/`, and give its name there."""
        with self._lock:
            path, name = self._existing(file), f"{file}.{secrets.token_hex(4)}"
            self._workspace.private("trash").mkdir(exist_ok=True)
            os.replace(path, self._workspace.private("trash", f"{name}.json"))
        return name

    def restore(self, name: str) -> str:
        """Bring a file back from the trash, under its old name if that is still free."""
        file = name.rpartition(".")[0]
        _checked_name(file)
        with self._lock:
            tagged = re.fullmatch(r".+\.[0-9a-f]{8}", name)
            if (
                not tagged
                or not (path := self._workspace.private("trash", f"{name}.json")).exists()
            ):
                raise NotFound(f"The trash has no {name!r}. It may have been restored already.")
            if self.path(file).exists():
                file = slug(name[-40:])
            self.path(file).parent.mkdir(exist_ok=True)
            os.replace(path, self.path(file))
        return file

    def _existing(self, file: str) -> Path:
        if not (path := self.path(file)).is_file():
            raise NotFound(f"There is no sheets/{file}.json. It may have been deleted or moved.")
        return path

    def _write(self, file: str, sheet: Sheet) -> Filed:
        data = sheet_text(sheet).encode()
        write_atomic(self.path(file), data)
        return Filed(file, _revision(data), sheet)

    def _place(self, file: str) -> tuple[object, ...]:
        head = self.entry(file).head if self.path(file).is_file() else None
        return tuple(map(((head.generator if head else None) or {}).get, ("seed", "part", "parts")))
