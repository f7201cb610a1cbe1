"""What a store gives its user: a stored room, and the account of a harvest."""

from collections.abc import Callable
from dataclasses import dataclass, field

from roomwright.rooms.drawn import DrawnRoom
from roomwright.rooms.shelf import Listing
from roomwright.sheet.parts import Fields
from roomwright.store.records import LISTED


@dataclass(frozen=True)
class StoredRoom(Listing):
    """A room as the store held it when it was asked for."""

    _fetch: Callable[[str], DrawnRoom] = field(repr=False, compare=False)

    @property
    def drawn(self) -> DrawnRoom:
        """Its squares, heights, things and notes. It can be passed to `grow` as a prefab."""
        return self._fetch(self.id)

    def to_dict(self) -> Fields:
        """The room as `roomwright list --json` gives it."""
        listed = {name: getattr(self, name) for name in LISTED}
        return listed | {"depths": self.depths and list(self.depths)}


@dataclass(frozen=True)
class Harvest:
    """What became of a sheet's rooms."""

    kept: list[StoredRoom] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    """A sentence, with the cure, for each room or kind note that was not kept."""
    passed_over: str | None = None
    """Why the whole sheet was left alone, if it was."""
    removed: list[str] = field(default_factory=list)
    """The ids that the sheet had in the store before and has no longer."""
