"""A stored room as the file holds it."""

import json
import zlib
from dataclasses import KW_ONLY, dataclass, fields
from operator import attrgetter
from typing import Any

from roomwright.rooms.settings import NO_SETTINGS, Settings

USUAL_WEIGHT = 1.0
MOST_WEIGHT = 1_000_000


# It only lends its fields to other classes, and methods of its own would slow every start.
@dataclass(frozen=True, init=False, repr=False, eq=False)
class Listing:
    """What is known of a stored room without its drawing.

    The table's columns, `list --json` and the generator's shelf all take their fields from here.
    """

    id: str
    kind: str | None
    width: int
    height: int
    sheet: str | None
    """The id of the sheet it was harvested from; None for an added room."""
    weight: float
    """How likely it is to be drawn, against others of its kind; 0 is never."""
    turn: bool | None
    """Whether it may be turned and mirrored; None leaves that to each floor."""
    starter: bool
    _: KW_ONLY
    role: str | None = NO_SETTINGS.role
    """It takes rooms of this role, and no plain ones."""
    depths: tuple[int, int] | None = NO_SETTINGS.depths
    """The first and the last floor that it may appear on."""
    chance: float | None = NO_SETTINGS.chance
    """The share of those floors that have it."""
    once: str = NO_SETTINGS.once
    """It appears at most once in a "floor", or in a "dungeon"."""
    dead_end: bool = NO_SETTINGS.dead_end
    """It has one way in, and nothing beyond it."""


LISTED = tuple(field.name for field in fields(Listing))
_settings_of = attrgetter(*Settings._fields)


@dataclass(frozen=True, kw_only=True)
class Record(Listing):
    """A row of the rooms table."""

    name: str | None
    """What an added room or a starter was called."""
    x: int | None
    y: int | None
    """Where a harvested room lay on its sheet."""
    skin: str | None
    drawing: str
    checksum: int

    @property
    def settings(self) -> Settings:
        return Settings._make(_settings_of(self))

    @property
    def is_whole(self) -> bool:
        """Whether its checksum holds. SQLite itself does not notice a changed letter."""
        return self.checksum == checksum(self.kind, self.width, self.height, self.drawing)

    def content(self) -> dict[str, Any]:
        """The fields of its drawing; none if it is damaged."""
        return dict(json.loads(self.drawing)) if self.is_whole else {}


def checksum(kind: str | None, width: int, height: int, drawing: str) -> int:
    return zlib.crc32(f"{kind} {width} {height} {drawing}".encode())


def digest(text: str) -> str:
    """Hexadecimal digits that stand for a text."""
    import hashlib

    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()
