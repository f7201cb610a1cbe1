"""A stored room: as its user sees it, and as a row of the file."""

import json
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from roomwright.errors import BadInput
from roomwright.rooms.drawn import DrawnRoom
from roomwright.sheet import Note, Square, Thing, Tile
from roomwright.sheet.parts import THING_FIELDS, Fields

USUAL_WEIGHT = 1.0


@dataclass(frozen=True)
class StoredRoom:
    """A room as the store held it when it was asked for."""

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
    _fetch: Callable[[str], DrawnRoom] = field(repr=False, compare=False)

    @property
    def drawn(self) -> DrawnRoom:
        """Its squares, heights, things and notes. It can be passed to `grow` as a prefab."""
        return self._fetch(self.id)

    def to_dict(self) -> Fields:
        """The room as `roomwright list --json` gives it."""
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}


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


class Record(NamedTuple):
    """A row of the rooms table."""

    id: str
    kind: str | None
    width: int
    height: int
    sheet: str | None
    weight: float
    turn: bool | None
    starter: bool
    x: int | None
    y: int | None
    skin: str | None
    drawing: str
    checksum: int

    def sum(self) -> int:
        """The checksum that it should have. SQLite itself does not notice a changed letter."""
        return zlib.crc32(f"{self.kind} {self.width} {self.height} {self.drawing}".encode())


class Packer:
    """Turns rooms into records, and gathers their skins so that each is kept once."""

    def __init__(self) -> None:
        self.skins: dict[str, str] = {}
        self._last_skin: Fields = {}
        self._last_digest = ""

    def record(self, room: DrawnRoom, kind: str | None) -> Record:
        """A room's record, with the usual settings and as yet no id."""
        skin = dict(room.skin or {})
        drawing = {
            "squares": room.squares,
            "heights": room.heights,
            "ceilings": room.ceilings,
            "things": [thing.to_dict() for thing in room.things],
            "notes": [note.to_dict() for note in room.notes],
            "legend": {char: tile.to_dict() for char, tile in room.legend.items()},
            "doorways": room.doorways,
            "origin": skin.pop("origin", None),
            "notices": room.notices,
        }
        text = _json({name: value for name, value in drawing.items() if value}, room)
        if skin and skin != self._last_skin:
            content = _json(skin, room)
            self._last_skin, self._last_digest = skin, digest(content)
            self.skins[self._last_digest] = content
        record = Record(
            *("", kind, room.width, room.height, None, USUAL_WEIGHT, None, False, None, None),
            *(self._last_digest if skin else None, text, 0),
        )
        return record._replace(checksum=record.sum())


def unpack(record: Record, skin: Fields | None) -> DrawnRoom:
    """The room of a record whose checksum holds. It was checked when it was stored."""
    drawing = json.loads(record.drawing)
    if skin is not None and "origin" in drawing:
        skin = {**skin, "origin": drawing["origin"]}
    return DrawnRoom(
        record.id,
        tuple(drawing["squares"]),
        tuple(drawing.get("heights", ())),
        tuple(drawing.get("ceilings", ())),
        tuple(map(_thing, drawing.get("things", ()))),
        tuple(Note(n.pop("x"), n.pop("y"), n.pop("text"), n) for n in drawing.get("notes", ())),
        {
            char: Tile(tile.pop("name", None), tile.pop("open", None), tile)
            for char, tile in drawing.get("legend", {}).items()
        },
        record.kind,
        tuple(Square(x, y) for x, y in drawing.get("doorways", ())),
        skin,
        tuple(drawing.get("notices", ())),
    )


def digest(text: str) -> str:
    """Hexadecimal digits that stand for a text."""
    import hashlib

    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()


def _thing(fields: Fields) -> Thing:
    known = {name: fields.pop(name) for name in THING_FIELDS if name in fields}
    return Thing(**known, extra=fields)


def _json(value: Fields, room: DrawnRoom) -> str:
    try:
        return json.dumps(value, separators=(",", ":"), allow_nan=False)
    except (TypeError, ValueError, RecursionError) as error:
        raise BadInput(
            f"{room.name}: the room cannot be stored ({error}). Give it only what JSON can hold."
        ) from None
