"""The store: the user's own rooms in one SQLite file, kept for floors to come."""

from roomwright.store.records import Harvest, StoredRoom
from roomwright.store.store import (
    Store,
    add_rooms,
    add_starters,
    forget_sheet,
    remove_starters,
    sheet_identity,
    shelf_of,
    source_of,
)

__all__ = [
    "Harvest",
    "Store",
    "StoredRoom",
    "add_rooms",
    "add_starters",
    "forget_sheet",
    "remove_starters",
    "sheet_identity",
    "shelf_of",
    "source_of",
]
