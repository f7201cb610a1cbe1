"""Keeping the store in step with the sheets."""

import json
import os
import threading
import time
from collections.abc import Sequence
from pathlib import Path

from roomwright.designer import jobs
from roomwright.designer.choices import choices_of
from roomwright.designer.errors import Busy, TooLong
from roomwright.designer.files import Entry
from roomwright.designer.folder import SheetFolder
from roomwright.designer.limits import QUICK_AREA
from roomwright.designer.models import Harvested
from roomwright.designer.workspace import Workspace
from roomwright.errors import RoomwrightError
from roomwright.sheet.files import write_atomic
from roomwright.store import Store, forget_sheet, harvested_sheets, sheet_identity
from roomwright.store.identity import relative_path

# How long one request goes on harvesting, and waits for sheets that another request has begun.
_MOST_SECONDS = 20
_MOST_SECONDS_WAITING = 3
_STILL_GOING = "The rooms of some sheets are still being stored. They will be in later floors."


class Harvester:
    """Remembers, across restarts, which revision of each sheet the store has seen.

    Harvesting everything each time would be slow, and would bring back every removed room.
    """

    def __init__(self, workspace: Workspace, folder: SheetFolder, store: Store) -> None:
        self._workspace, self._folder, self._store = workspace, folder, store
        self._changed = threading.Condition()
        self._under_way: set[str] = set()
        self._roomless: set[str] = set()
        """Revisions that gave no room, of which the store therefore has no record."""
        self._too_long: dict[str, str] = {}
        """Revisions that met the time limit, and would meet it again, with the reason."""

    def harvest(self, runner: jobs.Runner, theme: str | None, also: str | None = None) -> Harvested:
        """Harvest each sheet that has changed, and the file `also` even if it has not."""
        result = Harvested(sheets=[], kept=0, problems=[])
        deadline = time.monotonic() + _MOST_SECONDS
        drawings = [e for e in self._folder.entries() if e.head and e.head.generator is None]
        is_done = True
        try:
            seen, known = self.seen(), harvested_sheets(self._store)
            due = [e for e in drawings if e.file == also or self._is_due(e, seen, known)]
            self._demote([entry for entry in drawings if entry.is_example and entry not in due])
            for entry in sorted(due, key=lambda entry: entry.size[0] * entry.size[1]):
                if time.monotonic() > deadline:
                    is_done = False
                elif self._begin(entry.file):
                    self._harvest_one(runner, entry, theme, result)
            # After the harvests, since a renamed sheet takes its rooms' settings from the old.
            self._drop_orphans()
        except Busy:
            is_done = False
        except RoomwrightError as error:
            result.problems.append(self._workspace.shortened(str(error)))
        with self._changed:
            is_done &= self._changed.wait_for(lambda: not self._under_way, _MOST_SECONDS_WAITING)
        result.problems += [] if is_done else [_STILL_GOING]
        return result

    def discard(self, files: Sequence[str]) -> tuple[list[str], int]:
        """Trash sheets and take their rooms out of the store: their names there, and how many."""
        identities = [self._identity(self._folder.entry(file)) for file in files]
        rooms = [room.sheet for room in self._store.rooms()] if any(identities) else []
        names = self._folder.discard(files)
        gone = set(filter(None, identities)).intersection(rooms) - self.files().keys()
        for identity in gone:
            forget_sheet(self._store, identity)
        self.remember(dict.fromkeys(files))
        return names, sum(identity in gone for identity in rooms)

    def files(self) -> dict[str, str]:
        """The file of each drawing, by what the store and floors call it."""
        entries = self._folder.entries()
        return {identity: e.file for e in entries if (identity := self._identity(e))}

    def _identity(self, entry: Entry) -> str | None:
        head = entry.head
        return sheet_identity(self._store, head) if head and head.generator is None else None

    def _is_due(self, entry: Entry, seen: dict[str, str], known: dict[str, str]) -> bool:
        if seen.get(entry.file) != entry.revision:
            return True
        # The record may have outlived the store that it was made for.
        return entry.revision not in self._roomless and self._identity(entry) not in known

    def _demote(self, examples: list[Entry]) -> None:
        """Release 1 stored an example's rooms as the user's own. Those removed since stay out."""
        for entry in examples:
            identity = self._identity(entry)
            before = [room for room in self._store.rooms() if room.sheet == identity]
            if not all(room.starter for room in before):
                jobs.harvest(self._folder.read(entry.file).sheet, self._store, None)
                after = {room.id for room in self._store.rooms() if room.sheet == identity}
                self._store.remove(*after - {room.id for room in before})

    def _begin(self, file: str) -> bool:
        with self._changed:
            is_free = file not in self._under_way
            self._under_way.add(file)
        return is_free

    def _harvest_one(
        self, runner: jobs.Runner, entry: Entry, theme: str | None, result: Harvested
    ) -> None:
        try:
            if reason := self._too_long.get(entry.revision):
                raise TooLong(reason)
            file, revision, sheet = self._folder.read(entry.file)
            theme = theme or self._workspace.themes().get(choices_of(sheet).theme or "")
            if sheet.width * sheet.height <= QUICK_AREA:
                kept = jobs.harvest(sheet, self._store, theme)
            else:
                kept = runner.run(jobs.harvest, sheet, self._store, theme)
            result.kept += kept
            result.sheets.append(file)
            if not kept:
                self._roomless.add(revision)
            self.remember({file: revision})
        except Busy:
            raise
        except TooLong as error:
            self._too_long[entry.revision] = str(error)
            result.problems.append(f"sheets/{entry.file}.json: {error}")
        except RoomwrightError as error:
            result.problems.append(self._workspace.shortened(str(error)))
        finally:
            with self._changed:
                self._under_way.discard(entry.file)
                self._changed.notify_all()

    def _drop_orphans(self) -> None:
        """Take out the rooms of sheets that were removed, or given another id, outside the page."""
        entries, present = self._folder.entries(), self.files()
        readable = {os.path.realpath(e.head.path) for e in entries if e.head and e.head.path}
        for identity, source in harvested_sheets(self._store).items():
            if identity not in present:
                path = Path(source)
                is_ours = path.parent == self._workspace.path("sheets").resolve()
                # A file that is there but broken may be half edited, and keeps its rooms.
                is_gone = source in readable or not path.exists()
                if is_ours and is_gone and path.suffix.lower() == ".json":
                    forget_sheet(self._store, identity)
        self.remember(dict.fromkeys(self.seen().keys() - {entry.file for entry in entries}))

    def _store_name(self) -> str:
        """From the workspace, so that it holds when the two are moved together."""
        return relative_path(str(self._workspace.root / "sheets"), self._store.path)

    def seen(self) -> dict[str, str]:
        """The revision at which each file was last harvested."""
        try:
            record = json.loads(self._workspace.path(".roomwright", "harvested.json").read_bytes())
            # Release 1 wrote the whole path.
            if f"/{record['store']}".replace("\\", "/").endswith(f"/{self._store_name()}") or (
                record["store"] == self._store.path
            ):
                return dict(record["sheets"])
        except (OSError, ValueError, LookupError, TypeError):
            # The record only saves work. Without it, every sheet is harvested again.
            pass
        return {}

    def remember(self, changes: dict[str, str | None]) -> None:
        """Note files as harvested at these revisions, or with None as never harvested."""
        with self._changed:
            seen = self.seen()
            sheets = {file: revision for file, revision in (seen | changes).items() if revision}
            if sheets != seen:
                record = json.dumps({"store": self._store_name(), "sheets": sheets})
                write_atomic(self._workspace.private("harvested.json"), record.encode())
