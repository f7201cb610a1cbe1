"""Everything that the routes work with."""

import os
from typing import Annotated

from fastapi import Depends, Request

from roomwright import examples
from roomwright.sheet.files import write_atomic
from roomwright.store import Store
from roomwright.store.store import USUAL_FILE
from roomwright.web.folder import SheetFolder
from roomwright.web.harvester import Harvester
from roomwright.web.workers import Workers
from roomwright.web.workspace import Workspace

EXAMPLE = "waterworks"


class Studio:
    """A workspace with its sheets, its store and its workers."""

    def __init__(self, workspace: Workspace, store: str | None = None) -> None:
        self.workspace = workspace
        self.store = Store(
            store or os.environ.get("ROOMWRIGHT_STORE") or workspace.root / USUAL_FILE
        )
        self.folder = SheetFolder(workspace)
        self.harvester = Harvester(workspace, self.folder, self.store)
        self.workers = Workers()

    def lay_out_example(self) -> None:
        """Give a first visit something to open. An example once deleted stays deleted."""
        if not self.workspace.path(".roomwright", "trash").exists() and not self.folder.entries():
            example = examples.FOLDER / "sheets" / f"{EXAMPLE}.json"
            write_atomic(self.folder.path(EXAMPLE), example.read_bytes())

    def close(self) -> None:
        """End the workers and let go of the store."""
        self.workers.close()
        self.store.close()


async def _studio_of(request: Request) -> Studio:
    studio: Studio = request.app.state.studio
    return studio


TheStudio = Annotated[Studio, Depends(_studio_of)]
