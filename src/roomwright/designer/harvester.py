"""Keeping the store in step with the sheets."""

import json
import os
import threading

from roomwright.designer.folder import SheetFolder
from roomwright.designer.models import Harvested
from roomwright.designer.workspace import Workspace
from roomwright.errors import RoomwrightError
from roomwright.sheet import Sheet
from roomwright.sheet.files import write_atomic
from roomwright.store import Store, forget_sheet, sheet_identity
from roomwright.themes.loading import load_theme
from roomwright.themes.theme import Theme
from roomwright.words import theme_in


def theme_for(sheet: Sheet, chosen: str | None) -> Theme:
    """The chosen theme, else the one that the sheet's words name, else the usual one."""
    return load_theme(chosen or theme_in(sheet.description or ""))


class Harvester:
    """Remembers, across restarts, which revision of each sheet the store has seen.

    Harvesting everything each time would be slow, and would bring back every removed room.
    """

    def __init__(self, workspace: Workspace, folder: SheetFolder, store: Store) -> None:
        self._workspace, self._folder, self._store = workspace, folder, store
        self._lock = threading.Lock()

    def harvest(self, theme: str | None, also: str | None = None) -> Harvested:
        """Harvest each sheet that has changed, and the file `also` even if it has not."""
        result = Harvested(sheets=[], kept=0, problems=[])
        with self._lock:
            seen = self._seen()
            for entry in self._folder.entries():
                is_drawing = entry.head is not None and entry.head.generator is None
                if not is_drawing or (
                    seen.get(entry.file) == entry.revision and entry.file != also
                ):
                    continue
                try:
                    file, revision, sheet = self._folder.read(entry.file)
                    result.kept += len(self._store.harvest(sheet, theme_for(sheet, theme)).kept)
                    result.sheets.append(file)
                    seen[file] = revision
                except RoomwrightError as error:
                    result.problems.append(
                        str(error).replace(f"{self._workspace.root}{os.sep}", "")
                    )
            if result.sheets:
                self._remember(seen)
        return result

    def discard(self, file: str) -> tuple[str, int]:
        """Trash a sheet and take its rooms out of the store: its name there, and how many."""
        with self._lock:
            head = self._folder.entry(file).head
            identity = sheet_identity(self._store, head) if head and not head.generator else None
            twins = [other for other, named in self._identities() if named == identity]
            rooms = []
            if identity and len(twins) == 1:
                rooms = [room for room in self._store.rooms() if room.sheet == identity]
            self._remember({name: rev for name, rev in self._seen().items() if name != file})
            if identity and rooms:
                forget_sheet(self._store, identity)
            return self._folder.trash(file), len(rooms)

    def files(self) -> dict[str, str]:
        """The file of each sheet, by what the store and floors call it."""
        return {identity: file for file, identity in self._identities() if identity}

    def _identities(self) -> list[tuple[str, str | None]]:
        entries = self._folder.entries()
        return [(e.file, sheet_identity(self._store, e.head)) for e in entries if e.head]

    def _seen(self) -> dict[str, str]:
        try:
            record = json.loads(self._workspace.private("harvested.json").read_bytes())
            if record["store"] == self._store.path and os.path.exists(self._store.path):
                return dict(record["sheets"])
        except (OSError, ValueError, LookupError, TypeError):
            # The record only saves work. Without it, every sheet is harvested again.
            pass
        return {}

    def _remember(self, seen: dict[str, str]) -> None:
        record = {"store": self._store.path, "sheets": seen}
        write_atomic(self._workspace.private("harvested.json"), json.dumps(record).encode())
