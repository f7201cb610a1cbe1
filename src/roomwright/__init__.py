"""Draw dungeon rooms once and meet them again in generated floors, each proved finishable.

The names in `__all__` are the whole public surface. Every module below is private.

>>> import roomwright as rw
>>> floor = rw.grow("a large floor, no traps", seed=7)
>>> len(floor.rooms) == rw.size_in("large", 7)
True
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from roomwright.api import check, grow, grow_dungeon, load, room
    from roomwright.errors import RoomwrightError
    from roomwright.formats.writing import save_book
    from roomwright.generate.sizes import size_in
    from roomwright.proof import Verdict
    from roomwright.rooms.drawn import DrawnRoom
    from roomwright.sheet import Floor, Note, Room, Sheet, Thing
    from roomwright.store import Harvest, Store, StoredRoom
    from roomwright.surveying import Survey, survey

__all__ = [
    "DrawnRoom",
    "Floor",
    "Harvest",
    "Note",
    "Room",
    "RoomwrightError",
    "Sheet",
    "Store",
    "StoredRoom",
    "Survey",
    "Thing",
    "Verdict",
    "check",
    "grow",
    "grow_dungeon",
    "load",
    "room",
    "save_book",
    "size_in",
    "survey",
]

# Each name is imported when first used, so that `roomwright list` does not pay for the generator.
_HOMES = {
    "api": ("check", "grow", "grow_dungeon", "load", "room"),
    "errors": ("RoomwrightError",),
    "formats.writing": ("save_book",),
    "generate.sizes": ("size_in",),
    "rooms.drawn": ("DrawnRoom",),
    "sheet": ("Floor", "Note", "Room", "Sheet", "Thing"),
    "proof": ("Verdict",),
    "store": ("Harvest", "Store", "StoredRoom"),
    "surveying": ("Survey", "survey"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(importlib.import_module(f"{__name__}.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return list(__all__)
