"""The store: the user's own rooms in one SQLite file, kept for floors to come."""

from roomwright.store.records import Harvest, StoredRoom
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
