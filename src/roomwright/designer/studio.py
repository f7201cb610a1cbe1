"""Everything that the routes work with."""

import os
from contextlib import suppress

from roomwright.designer.examples import EXAMPLE, EXAMPLE_FILE
from roomwright.designer.folder import SheetFolder
from roomwright.designer.harvester import Harvester
from roomwright.designer.jobs import InPlace, Runner
from roomwright.designer.workspace import Workspace
from roomwright.errors import RoomwrightError
from roomwright.sheet.files import StrPath, write_atomic
from roomwright.store import Store, shelf_of
from roomwright.store.store import USUAL_FILE
from roomwright.themes.loading import BUILT_IN, load_theme
from roomwright.themes.theme import Theme
from roomwright.words import theme_in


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
            write_atomic(self.folder.place(EXAMPLE), EXAMPLE_FILE.read_bytes())

    def vocabulary(self, words: str, chosen: str | None) -> tuple[str, Theme, tuple[str, ...]]:
        """The theme that words are read under, by name and loaded, and the store's kinds."""
        kinds: tuple[str, ...] = ()
        own_kinds = kinds
        # An unreadable store is reported on its shelf, and is no reason to stop outlining rooms.
        with suppress(RoomwrightError):
            shelf = shelf_of(self.store)
            kinds, own_kinds = shelf.kinds, shelf.own_kinds
        name = chosen or theme_in(words, own_kinds) or BUILT_IN[0]
        return name, load_theme(self.workspace.theme(name)), kinds
