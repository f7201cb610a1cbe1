"""What a user set on a stored room, which outlasts a new drawing of it."""

from dataclasses import replace
from typing import Any, NamedTuple

from roomwright.rooms.settings import Settings, read_settings
from roomwright.store.packing import own_settings
from roomwright.store.records import USUAL_WEIGHT, Record


class Tuning(NamedTuple):
    """The work of `set` on one room. It is saved as a JSON list, so fields are only ever added."""

    weight: float = USUAL_WEIGHT
    turn: bool | None = None
    settings: dict[str, Any] | None = None
    """For each setting that was changed: what the room came with, and what it was changed to."""

    @classmethod
    def of(cls, record: Record) -> "Tuning":
        pairs = zip(Settings._fields, own_settings(record), record.settings, strict=True)
        changed = {name: (own, now) for name, own, now in pairs if own != now}
        return cls(record.weight, record.turn, changed or None)

    def applied_to(self, fresh: Record) -> Record:
        """A newly packed record with this tuning.

        Where the room's own file has changed a setting since `set` did, the file's value holds.
        """
        if self == UNTUNED:
            return fresh
        changed = self.settings or {}
        own, now = (read_settings({k: v[n] for k, v in changed.items()}, fresh.id) for n in (0, 1))
        kept = {k: getattr(now, k) for k in changed if getattr(own, k) == getattr(fresh, k)}
        return replace(fresh, weight=self.weight, turn=self.turn, **kept)


UNTUNED = Tuning()
