"""Reading a folder of sheet files, whatever people have called them."""

import hashlib
import json
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from roomwright.designer.errors import NotFound
from roomwright.designer.examples import is_untouched_example
from roomwright.designer.limits import check_size
from roomwright.designer.previews import preview
from roomwright.designer.workspace import Workspace
from roomwright.errors import BadInput, RoomwrightError
from roomwright.sheet import Sheet
from roomwright.sheet.files import decode_text, read_bytes
from roomwright.sheet.parsing import parse_json
from roomwright.sheet.parts import Fields
from roomwright.sheet.validation import sheet_from_dict

# Anything but what would be hidden, or read as a step to another folder on some system.
_NAME = re.compile(r"(?!\.)[^\x00-\x1f\ud800-\udfff/\\]+")
_WINDOWS_FORBIDS = re.compile(r'(?i).*[:*?"<>|].*|(con|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\..*)?')
_MOST_NAME_BYTES = 200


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
    """The sheet's id, name, description, plan, generator block and path, with nothing drawn."""
    size: tuple[int, int] = (0, 0)
    preview: Fields | None = None
    problem: str | None = None
    is_example: bool = False


def checked(content: Fields, where: str) -> Sheet:
    """The sheet in a request, held to all that a file is held to."""
    return _parse(json.dumps(content), where)


def _parse(text: str, where: str) -> Sheet:
    return check_size(sheet_from_dict(parse_json(text, where), where), where)


def revision_of(data: bytes) -> str:
    """What tells one content of a file from another."""
    return hashlib.sha256(data).hexdigest()[:20]


def is_portable(file: str) -> bool:
    """Whether a new file of this name could be copied to any system."""
    return _is_name(file) and not _WINDOWS_FORBIDS.fullmatch(file)


def _is_name(file: str) -> bool:
    return bool(_NAME.fullmatch(file)) and len(file.encode()) <= _MOST_NAME_BYTES


class SheetFiles:
    """The sheet files in one folder of a workspace. Threads may share one."""

    def __init__(self, workspace: Workspace, *folder: str) -> None:
        self._workspace, self._folder = workspace, folder
        self._entries: dict[str, Entry] = {}
        self._names: dict[str, str] = {}

    def names(self) -> dict[str, str]:
        """The name on disk of each file, by what requests call it."""
        folder = self._workspace.path(*self._folder)
        names: dict[str, str] = {}
        # In this order `a.json` is called "a", even if there is an `a.JSON` too.
        for name in sorted(os.listdir(folder) if folder.is_dir() else (), reverse=True):
            if name.lower().endswith(".json") and not name.startswith("."):
                # A name that is not UTF-8 could not be put in an address.
                whole = name.encode(errors="backslashreplace").decode()
                names[whole if whole[:-5] in names else whole[:-5]] = name
        self._names = names
        return names

    def find(self, file: str) -> Path | None:
        """The file that a request means, if it is there."""
        if name := self._names.get(file):
            path = self._workspace.path(*self._folder, name)
            if path.is_file():
                return path
        if name := self.names().get(file):
            path = self._workspace.path(*self._folder, name)
            return path if path.is_file() else None
        if not _is_name(file):
            raise BadInput(
                f"{file!r} cannot name a sheet. Use up to 200 letters, digits and hyphens."
            )
        # A disk that ignores capitals may have it under another spelling.
        return self.place(file) if is_portable(file) and self.place(file).is_file() else None

    def place(self, file: str) -> Path:
        """Where a new file of a portable name goes."""
        return self._workspace.path(*self._folder, f"{file}.json")

    def existing(self, file: str) -> Path:
        """The file that a request means."""
        if path := self.find(file):
            return path
        raise NotFound(f"There is no {self._called(file)}. It may have been deleted or moved.")

    def read(self, file: str) -> Filed:
        """A sheet as it is on disk now."""
        path, where = self.existing(file), self._called(file)
        data = read_bytes(path)
        sheet = _parse(decode_text(data, where), where)
        sheet.path = str(path)
        return Filed(file, revision_of(data), sheet)

    def entry(self, file: str) -> Entry:
        """What is known of a file. One that cannot be used has a `problem`."""
        status = self.existing(file).stat()
        stamp = (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)
        entry = self._entries.get(file)
        if entry is None or entry.stamp != stamp:
            try:
                _, revision, sheet = self.read(file)
                head = Sheet(id=sheet.id, name=sheet.name, path=sheet.path, plan=sheet.plan)
                head.description, head.generator = sheet.description, sheet.generator
                size = (sheet.width, sheet.height)
                is_example = is_untouched_example(sheet)
                entry = Entry(file, stamp, revision, head, size, preview(sheet), None, is_example)
            except RoomwrightError as error:
                entry = Entry(file, stamp, problem=str(error))
            self._entries[file] = entry
        return entry

    def entries(self) -> list[Entry]:
        """Every file that can be served, the last changed first."""
        entries = []
        for file in self.names():
            try:
                entries.append(self.entry(file))
            except (BadInput, OSError):
                # A folder, a link to elsewhere, or a file removed this instant.
                continue
        return sorted(entries, key=lambda entry: (-entry.stamp[0], entry.file))

    def _called(self, file: str) -> str:
        return "/".join([*self._folder, f"{file}.json"])
