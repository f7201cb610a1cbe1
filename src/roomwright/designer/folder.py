"""The sheets of a workspace, as plain files in `sheets/`. No save and no delete loses one."""

import os
import re
import secrets
import threading
from collections.abc import Sequence
from dataclasses import replace

from roomwright.designer.dungeons import dungeons_in, name_sheets
from roomwright.designer.errors import NotFound
from roomwright.designer.files import Filed, SheetFiles, is_portable, revision_of
from roomwright.designer.workspace import Workspace
from roomwright.formats.overwriting import edited_sheet_file
from roomwright.sheet import Sheet
from roomwright.sheet.files import read_bytes, write_atomic
from roomwright.store.ids import slug

# In the trash a file has a tag after its name, which it shares with those deleted along with it.
_TRASHED = re.compile(r"(.+)\.([0-9a-f]{8})")


class SheetFolder(SheetFiles):
    """Threads may share one."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "sheets")
        self.trash = SheetFiles(workspace, ".roomwright", "trash")
        self._lock = threading.RLock()

    def dungeon(self, file: str) -> list[list[str]]:
        """The files that are one thing with this one, as `[floor][part]`."""
        head = self.entry(file).head
        return dungeons_in(self.entries() if head and head.generator else ()).get(file, [[file]])

    def read_dungeon(self, file: str) -> list[list[Filed]]:
        """Their sheets."""
        return [list(map(self.read, parts)) for parts in self.dungeon(file)]

    def save(self, file: str, sheet: Sheet, base: str | None) -> Filed:
        """Write a sheet over the revision `base`, or beside any other that is there.

        Saving the same again changes nothing, so a save whose answer was lost can be repeated.
        """
        revision = revision_of(edited_sheet_file(sheet))
        with self._lock:
            path = self.find(file)
            if revision_of(read_bytes(path)) in (base, revision) if path else is_portable(file):
                return self._write(file, sheet)
            other = f"{slug(file)}-{revision[:6]}"
            if path and base is not None:
                sheet = replace(sheet, id=other, name=f"{sheet.name or file} (other version)")
            return self.save(other, sheet, None)

    def add(self, sheets: Sequence[Sheet], title: str, with_id: bool = True) -> list[Filed]:
        """Write sheets under names that are free: `TITLE-tag`, then `-1`, `-2` if several."""
        with self._lock:
            while True:
                tag = f"{secrets.token_hex(2)[1:]}{secrets.choice('abcdef')}"
                numbered = [f"{slug(title)}-{tag}-{n}" for n in range(1, len(sheets) + 1)]
                files = numbered if len(sheets) > 1 else [f"{slug(title)}-{tag}"]
                if not any(self.place(file).exists() for file in files):
                    break
            return [
                self._write(file, replace(sheet, id=file if with_id else None))
                for file, sheet in zip(files, sheets, strict=True)
            ]

    def rename(self, file: str, title: str) -> list[Filed]:
        """Give every sheet of a dungeon a new title. The files keep their names."""
        with self._lock:
            dungeon = self.read_dungeon(file)
            name_sheets([[filed.sheet for filed in parts] for parts in dungeon], title)
            return [self._write(filed.file, filed.sheet) for parts in dungeon for filed in parts]

    def discard(self, files: Sequence[str]) -> list[str]:
        """Move files to the trash together, and give their names there."""
        tag = secrets.token_hex(4)
        names = [f"{file if is_portable(f'{file}.{tag}') else slug(file)}.{tag}" for file in files]
        with self._lock:
            self._workspace.private("trash").mkdir(exist_ok=True)
            for path, name in zip(list(map(self.existing, files)), names, strict=True):
                os.replace(path, self.trash.place(name))
                # The trash is listed by when things were put in it.
                os.utime(self.trash.place(name))
        return names

    def discarded(self) -> list[list[str]]:
        """The names in the trash, those deleted together in one list, the last deleted first."""
        together: dict[str, list[str]] = {}
        for name in sorted(self.trash.names(), key=lambda name: (len(name), name)):
            if match := _TRASHED.fullmatch(name):
                together.setdefault(match[2], []).append(name)
        return sorted(
            together.values(), key=lambda names: -self.trash.existing(names[0]).stat().st_mtime_ns
        )

    def restore(self, name: str) -> str:
        """Bring back all that was deleted with a file, under the old names if they are free."""
        with self._lock:
            files = {other: other[:-9] for other in self._deleted_with(name)}
            if any(map(self.find, files.values())):
                files = {other: f"{name[-8:]}-{slug(file[-40:])}" for other, file in files.items()}
            self._workspace.path("sheets").mkdir(exist_ok=True)
            for other, file in files.items():
                os.replace(self.trash.existing(other), self.place(file))
        return files[name]

    def destroy(self, name: str) -> None:
        """Remove a file from the trash for good, with all that was deleted with it."""
        with self._lock:
            for other in self._deleted_with(name):
                self.trash.existing(other).unlink()

    def _deleted_with(self, name: str) -> list[str]:
        for names in self.discarded():
            if name in names:
                return names
        raise NotFound("That is no longer in the trash. It may have been brought back already.")

    def _write(self, file: str, sheet: Sheet) -> Filed:
        data = edited_sheet_file(sheet)
        write_atomic(self.find(file) or self.place(file), data)
        return Filed(file, revision_of(data), sheet)
