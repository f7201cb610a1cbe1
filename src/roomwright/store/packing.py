"""A drawn room to and from the JSON text of its record."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from roomwright.errors import BadInput
from roomwright.rooms.drawn import DrawnRoom, WayIn
from roomwright.rooms.settings import NO_SETTINGS, Settings, read_settings
from roomwright.sheet import Note, Square, Thing, Tile
from roomwright.sheet.parts import THING_FIELDS, Fields
from roomwright.sheet.validation import THING_ADDITIONS
from roomwright.store.records import USUAL_WEIGHT, Record, checksum, digest

ANNOTATIONS = ("settings", "stairs", "former_ways")
"""The fields of a drawing that version 1 lacked. They play no part in telling rooms apart, so a
room is the same room to every version."""


class Packer:
    """Turns rooms into records, and gathers their skins so that each is kept once."""

    def __init__(self) -> None:
        self.skins: dict[str, str] = {}
        self._last_skin: Fields = {}
        self._last_digest = ""

    def record(self, room: DrawnRoom, kind: str | None, **place: Any) -> Record:
        """A room's record. `place` gives the fields that say where it came from."""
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
            "settings": room.settings.given(),
            "stairs": [thing.to_dict() for thing in room.stairs],
            "former_ways": room.former_ways,
        }
        text = _json({name: value for name, value in drawing.items() if value}, room)
        if skin and skin != self._last_skin:
            content = _json(skin, room)
            self._last_skin, self._last_digest = skin, digest(content)
            self.skins[self._last_digest] = content
        unplaced: Fields = dict.fromkeys(("sheet", "name", "x", "y")) | {"id": "", "starter": False}
        record = Record(
            kind=kind,
            width=room.width,
            height=room.height,
            weight=USUAL_WEIGHT,
            turn=None,
            skin=self._last_digest if skin else None,
            drawing=text,
            checksum=checksum(kind, room.width, room.height, text),
            **unplaced | place,
        )
        settings = _usual(record, drawing["settings"], room.name)
        return record if settings == NO_SETTINGS else replace(record, **settings._asdict())


def own_settings(record: Record) -> Settings:
    """The settings that a room came with, whatever was set since."""
    return _usual(record, record.content().get("settings", {}), record.id)


def _usual(record: Record, given: Any, where: str) -> Settings:
    # Everybody has the same starter rooms, and one that came back on each floor would soon pall.
    return read_settings(({"once": "dungeon"} if record.starter else {}) | given, where)


def unpack(record: Record, skin: Fields | None) -> DrawnRoom:
    """The room of a record whose checksum holds. It was checked when it was stored."""
    drawing = json.loads(record.drawing)
    if skin is not None and "origin" in drawing:
        skin = {**skin, "origin": drawing["origin"]}
    things = tuple(map(_thing, drawing.get("things", ())))
    notices = tuple(drawing.get("notices", ()))
    return DrawnRoom(
        name=record.id,
        squares=tuple(drawing["squares"]),
        heights=tuple(drawing.get("heights", ())),
        ceilings=tuple(drawing.get("ceilings", ())),
        things=things,
        notes=tuple(
            Note(n.pop("x"), n.pop("y"), n.pop("text"), n) for n in drawing.get("notes", ())
        ),
        legend={char: _tile(tile) for char, tile in drawing.get("legend", {}).items()},
        kind=record.kind,
        doorways=tuple(Square(x, y) for x, y in drawing.get("doorways", ())),
        skin=skin,
        notices=notices,
        settings=record.settings,
        stairs=(*map(_thing, drawing.get("stairs", ())), *_stairs_of_version_1(things, notices)),
        former_ways=tuple(WayIn(*way) for way in drawing.get("former_ways", ())),
    )


def _thing(fields: Fields) -> Thing:
    # Version 1 kept a user's own field of any shape under a name that has a meaning now.
    known = {
        name: fields.pop(name)
        for name in THING_FIELDS
        if name in fields and (name not in THING_ADDITIONS or THING_ADDITIONS[name](fields[name]))
    }
    return Thing(**known, extra=fields)


def _tile(fields: Fields) -> Tile:
    is_flag = isinstance(fields.get("transparent"), bool)
    transparent = fields.pop("transparent") if is_flag else None
    return Tile(fields.pop("name", None), fields.pop("open", None), fields, transparent)


def _stairs_of_version_1(things: tuple[Thing, ...], notices: tuple[str, ...]) -> Iterator[Thing]:
    """Version 1 made a prop of an added room's entrance or exit, and only this notice tells."""
    for notice in notices:
        if told := re.fullmatch(
            r"The (entrance|exit) at x (\d+), y (\d+) becomes a prop: a floor lays its own\.",
            notice,
        ):
            type, square = told[1], (int(told[2]), int(told[3]))
            for prop in [t for t in things if t.type == "prop" and (t.x, t.y) == square][-1:]:
                name = None if prop.name == type else prop.name
                yield replace(prop.moved(*square), type=type, name=name)


def _json(value: Fields, room: DrawnRoom) -> str:
    try:
        return json.dumps(value, separators=(",", ":"), allow_nan=False)
    except (TypeError, ValueError, RecursionError) as error:
        raise BadInput(
            f"{room.name}: the room cannot be stored ({error}). Give it only what JSON can hold."
        ) from None
