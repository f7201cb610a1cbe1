"""Everything that the routes work with."""

import os

from roomwright import examples
from roomwright.designer.folder import SheetFolder
from roomwright.designer.harvester import Harvester
from roomwright.designer.jobs import InPlace, Runner
from roomwright.designer.workspace import Workspace
from roomwright.sheet.files import StrPath, write_atomic
from roomwright.store import Store
from roomwright.store.store import USUAL_FILE

EXAMPLE = "waterworks"


class Studio:
    """A workspace with its sheets and its store, and the adapter's way of running long jobs."""

    def __init__(
        self, folder: StrPath, store: str | None = None, runner: Runner | None = None
    ) -> None:
        self.workspace = Workspace(folder)
        self.store = Store(
            store or os.environ.get("ROOMWRIGHT_STORE") or self.workspace.root / USUAL_FILE
        )
        self.runner = runner or InPlace()
        self.folder = SheetFolder(self.workspace)
        self.harvester = Harvester(self.workspace, self.folder, self.store)

    def lay_out_example(self) -> None:
        """Give a first visit something to open. An example once deleted stays deleted."""
        if not self.workspace.path(".roomwright", "trash").exists() and not self.folder.entries():
            example = examples.FOLDER / "sheets" / f"{EXAMPLE}.json"
            write_atomic(self.folder.place(EXAMPLE), example.read_bytes())
