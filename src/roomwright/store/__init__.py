"""The store: the user's own rooms in one SQLite file, kept for floors to come."""

from typing import TYPE_CHECKING

from roomwright.store.store import (
    Store,
    add_rooms,
    add_starters,
    forget_sheet,
    harvest_as_starters,
    harvested_sheets,
    set_rooms,
    sheet_identity,
    shelf_of,
)

if TYPE_CHECKING:
    from roomwright.store.answers import Harvest, StoredRoom
else:

    def __getattr__(name: str) -> object:
        """Growing a floor needs neither class, so they are imported when first asked for."""
        if name not in ("Harvest", "StoredRoom"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from roomwright.store import answers

        return getattr(answers, name)


__all__ = [
    "Harvest",
    "Store",
    "StoredRoom",
    "add_rooms",
    "add_starters",
    "forget_sheet",
    "harvest_as_starters",
    "harvested_sheets",
    "set_rooms",
    "sheet_identity",
    "shelf_of",
]
