"""A stored room as the file holds it."""

import json
import zlib
from dataclasses import dataclass, fields
from typing import Any

from roomwright.rooms.shelf import Listing, Shelved

USUAL_WEIGHT = 1.0
MOST_WEIGHT = 1_000_000
LISTED = tuple(field.name for field in fields(Listing))


@dataclass(frozen=True, kw_only=True)
class Record(Shelved):
    """A row of the rooms table."""

    name: str | None
    x: int | None
    y: int | None
    """Where a harvested room lay on its sheet."""
    skin: str | None
    drawing: str
    checksum: int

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
