"""Checking a sheet file's content, field by field, and building the sheet from it."""

import json
import unicodedata
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

from roomwright.errors import BadInput
from roomwright.sheet import limits
from roomwright.sheet.document import FORMAT, VERSION, Floor, Sheet
from roomwright.sheet.parts import Fields, Link, Note, Room, Square, Thing, Tile
from roomwright.sheet.tiles import DIGITS, FACINGS, SOURCES, THING_TYPES, TILE_NAMES

_TEXT = (str,)
_WHOLE = (int,)
_LABEL = (str, int)
_WANTED: dict[tuple[type, ...], str] = {
    _TEXT: "text in quotes",
    _WHOLE: "a whole number",
    _LABEL: "text or a whole number",
    (bool,): "true or false",
    (int, float): "a number",
    (list,): "a list in [ ]",
    (dict,): "an object in { }",
}


class JsonObject:
    """One JSON object being read. The fields that nobody takes stay in `rest`."""

    def __init__(self, value: Any, where: str, place: str = "") -> None:
        self.where, self.place = where, place
        if not isinstance(value, dict):
            self.refuse("", f"is {brief(value)}. It must be {_WANTED[dict,]}.")
        self.rest: Fields = dict(value)

    def _at(self, name: str) -> str:
        return ".".join(filter(None, (self.place, name)))

    def refuse(self, name: str, problem: str) -> NoReturn:
        raise BadInput(f"{self.where}: {self._at(name) or 'the content'} {problem}")

    def take(self, name: str, types: tuple[type, ...], needed: bool = False) -> Any:
        value = self.rest.pop(name, None)
        if value is None:
            if needed:
                self.refuse(name, f"is missing. Add it, as {_WANTED[types]}.")
        elif type(value) is float and int in types and float not in types and value.is_integer():
            return int(value)
        elif type(value) not in types:
            self.refuse(name, f"is {brief(value)}. It must be {_WANTED[types]}.")
        return value

    def addition(self, name: str, fits: Callable[[Any], bool]) -> Any:
        """A field that release 1 left to its users. A value of another shape is still theirs."""
        return self.rest.pop(name) if fits(self.rest.get(name)) else None

    def choice(self, name: str, choices: tuple[str, ...]) -> Any:
        value = self.take(name, _TEXT)
        value = value and _keyword(value, choices)
        if value is not None and value not in choices:
            self.refuse(name, f"is {brief(value)}. Use one of {', '.join(choices)}.")
        return value

    def items(self, name: str, most: int, needed: bool = False) -> list[Any]:
        items: list[Any] = self.take(name, (list,), needed) or []
        if len(items) > most:
            self.refuse(name, f"has {len(items):,} entries. Cut it to the limit of {most:,}.")
        return items

    def objects(self, name: str, most: int) -> Iterator["JsonObject"]:
        for index, item in enumerate(self.items(name, most)):
            yield JsonObject(item, self.where, f"{self._at(name)}[{index}]")

    def rows(
        self, name: str, allowed: str | None = None, cure: str = "", needed: bool = False
    ) -> list[str]:
        rows = self.items(name, limits.MOST_SIDE, needed)
        known = frozenset(allowed or "")
        for y, row in enumerate(rows):
            if not isinstance(row, str):
                self.refuse(f"{name}[{y}]", f"is {brief(row)}. Each row must be text in quotes.")
            if len(row) > limits.MOST_SIDE:
                self.refuse(f"{name}[{y}]", f"is over {limits.MOST_SIDE:,} long. Shorten it.")
            if allowed and not known.issuperset(row):
                x = next(x for x, char in enumerate(row) if char not in known)
                self.refuse(name, f"has {row[x]!r} at x {x}, y {y}. {cure}")
        if len(rows) * max(map(len, rows), default=0) > limits.MOST_SQUARES:
            self.refuse(name, f"has over {limits.MOST_SQUARES:,} squares. Split the sheet.")
        return list(rows)

    def square(self, size: Square) -> Square:
        x, y = self.take("x", _WHOLE, True), self.take("y", _WHOLE, True)
        if not (0 <= x < size.x and 0 <= y < size.y):
            self.refuse(
                "",
                f"at x {brief(x)}, y {brief(y)} is off the sheet, which is {size.x} by "
                f"{size.y}. Move it onto the sheet; x and y count from 0.",
            )
        return Square(x, y)


def sheet_from_dict(content: Any, where: str = "the sheet") -> Sheet:
    """Build a sheet from a sheet file's content, or say what is wrong and where."""
    top = JsonObject(content, where)
    _check_format(top)
    legend = _legend(top)
    tiles = "".join([*TILE_NAMES, *legend])
    squares = top.rows(
        "squares", tiles, 'Use a space or one of # . ~ _, or add it to "legend".', needed=True
    )
    size = Square(max(map(len, squares), default=0), len(squares))
    digits, cure = f" {DIGITS}{DIGITS.upper()}", "Use a space, 0 to 9, or a to z for 10 to 35."
    generator = _generator(top)
    _check_skins(top)
    return (Sheet if generator is None else Floor)(
        squares=squares,
        legend=legend,
        generator=generator,
        heights=top.rows("heights", digits, cure),
        ceilings=top.rows("ceilings", digits, cure),
        pinned=top.rows("pinned"),
        things=[_thing(item, size) for item in top.objects("things", limits.MOST_THINGS)],
        notes=[_note(item, size) for item in top.objects("notes", limits.MOST_NOTES)],
        rooms=_rooms(top, size),
        links=[_link(item) for item in top.objects("links", limits.MOST_THINGS)],
        sealed=_sealed(top, size),
        id=None if (label := top.take("id", _LABEL)) is None else str(label),
        name=top.take("name", _TEXT),
        description=top.take("description", _TEXT),
        seed=top.take("seed", _LABEL),
        draft_note=top.take("draftNote", _TEXT),
        plan=top.addition("plan", _is_text),
        story=top.addition("story", _is_text),
        extra=top.rest,
    )


def thing_from_dict(fields: Fields, where: str, place: str) -> Thing:
    """A thing at 0, 0 from its other fields, held to the rules of the sheet file."""
    return _thing(JsonObject(fields | {"x": 0, "y": 0}, where, place), Square(1, 1))


def _check_format(top: JsonObject) -> None:
    if top.rest.pop("format", None) != FORMAT:
        raise BadInput(f'{top.where}: this is not a sheet. A sheet has "format": "{FORMAT}".')
    version = top.take("version", _WHOLE, needed=True)
    if version > VERSION:
        raise BadInput(
            f"{top.where}: the sheet is version {brief(version)}, newer than the version "
            f"{VERSION} that this Roomwright reads. Upgrade Roomwright to open it."
        )
    if version < 1:
        top.refuse("version", f"is {brief(version)}. Set it to {VERSION}.")


def _legend(top: JsonObject) -> dict[str, Tile]:
    legend = {}
    for char, value in (top.take("legend", (dict,)) or {}).items():
        if not isinstance(char, str) or len(char) != 1 or not char.isprintable():
            top.refuse("legend", f"has the key {brief(char)}. Use one visible character.")
        if char in TILE_NAMES:
            top.refuse("legend", f"renames {char!r}, which is {TILE_NAMES[char]}. Use another.")
        tile = JsonObject(value, top.where, f"legend[{char!r}]")
        name, is_open = tile.take("name", _TEXT), tile.take("open", (bool,))
        legend[char] = Tile(name, is_open, tile.rest, tile.addition("transparent", _is_flag))
    return legend


def _generator(top: JsonObject) -> Fields | None:
    record: Fields | None = top.take("generator", (dict,))
    if record is not None:
        unmet = record.get("unmet", [])
        if not isinstance(unmet, list) or not all(isinstance(line, str) for line in unmet):
            top.refuse("generator.unmet", f"is {brief(unmet)}. It must be a list of sentences.")
        _check_shift(top, "generator.offset", record.get("offset"))
    return record


def _check_skins(top: JsonObject) -> None:
    """Only what the generator and the store touch. The Tiled writer checks the rest."""
    if not isinstance(skins := top.rest.get("skins", {}), dict):
        top.refuse("skins", f"is {brief(skins)}. It must be {_WANTED[dict,]}.")
    if isinstance(skin := top.rest.get("skin"), dict):
        _check_shift(top, "skin.origin", skin.get("origin"))


def _check_shift(top: JsonObject, place: str, shift: Any) -> None:
    is_pair = isinstance(shift, list | tuple) and list(map(type, shift)) == [int, int]
    if shift is not None and not is_pair:
        top.refuse(place, f"is {brief(shift)}. It must be a pair of whole numbers, [x, y].")


def _thing(item: JsonObject, size: Square) -> Thing:
    return Thing(
        _keyword(item.take("type", _TEXT, needed=True), THING_TYPES),
        *item.square(size),
        name=item.take("name", _TEXT),
        facing=item.choice("facing", FACINGS),
        solid=item.take("solid", (bool,)),
        cost=_cost(item),
        lock=item.take("lock", _LABEL),
        opens=item.take("opens", _LABEL),
        link=item.take("link", _LABEL),
        by=item.take("by", _TEXT),
        **{name: item.addition(name, fits) for name, fits in THING_ADDITIONS.items()},
        extra=item.rest,
    )


def _is_text(value: Any) -> bool:
    return isinstance(value, str)


def _is_flag(value: Any) -> bool:
    return isinstance(value, bool)


def _is_share(value: Any) -> bool:
    return type(value) in (int, float) and 0 <= value <= 1


def _is_names(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(map(_is_text, value))


THING_ADDITIONS = {"shortcut": _is_flag, "chance": _is_share, "one_of": _is_names}
"""The fields of a thing that are its user's own unless they pass these tests."""


def _is_doors(value: Any) -> bool:
    return isinstance(value, list) and all(
        isinstance(door, dict)
        and type(door.get("x")) is type(door.get("y")) is int
        and door.get("facing") in FACINGS
        and isinstance(door.get("to"), list)
        and all(type(id) in _LABEL for id in door["to"])
        for door in value
    )


def _keyword(text: str, keywords: tuple[str, ...]) -> str:
    """A keyword however it was typed. Kept as a type of the user's own, "Door" would not open."""
    if text in keywords:
        return text
    plain = unicodedata.normalize("NFKC", text).strip(" .").lower()
    return plain if plain in keywords else text


def _cost(item: JsonObject) -> float | None:
    cost: float | None = item.take("cost", (int, float))
    if cost is not None and not 0 <= cost <= limits.MOST_COST:
        item.refuse("cost", f"is {brief(cost)}. Use a number from 0 to {limits.MOST_COST:,}.")
    return cost


def _note(item: JsonObject, size: Square) -> Note:
    return Note(*item.square(size), item.take("text", _TEXT, needed=True), item.rest)


def _room(item: JsonObject, size: Square) -> Room:
    x, y = item.square(size)
    width, height = item.take("width", _WHOLE, True), item.take("height", _WHOLE, True)
    if not (0 < width <= size.x - x and 0 < height <= size.y - y):
        item.refuse("", "has a box that is empty or runs off the sheet. Mend its size.")
    return Room(
        item.take("id", _LABEL, needed=True),
        *(x, y, width, height),
        kind=item.take("kind", _TEXT),
        role=item.take("role", _TEXT),
        plain=item.take("plain", (bool,)) or False,
        source=item.choice("source", SOURCES) or "rules",
        mask=item.rows("mask") or None,
        template=item.take("template", _TEXT),
        flip=item.take("flip", (bool,)),
        turn=_turn(item),
        doors=item.addition("doors", _is_doors),
        main=item.addition("main", _is_flag),
        node=item.addition("node", _is_text),
        name=item.addition("name", _is_text),
        extra=item.rest,
    )


def _turn(item: JsonObject) -> int | None:
    turn: int | None = item.take("turn", _WHOLE)
    if turn is not None and not 0 <= turn <= 3:
        item.refuse("turn", f"is {brief(turn)}. Use 0, 1, 2 or 3 quarter turns.")
    return turn


def _rooms(top: JsonObject, size: Square) -> list[Room]:
    rooms: dict[int | str, Room] = {}
    for item in top.objects("rooms", limits.MOST_ROOMS_ON_A_SHEET):
        room = _room(item, size)
        if rooms.setdefault(room.id, room) is not room:
            item.refuse("id", f"is {brief(room.id)}, as another room's is. Give each its own.")
    return list(rooms.values())


def _link(item: JsonObject) -> Link:
    ends = item.take("a", _LABEL, needed=True), item.take("b", _LABEL, needed=True)
    return Link(*ends, item.take("lock", _LABEL), item.rest)


def _sealed(top: JsonObject, size: Square) -> list[Square]:
    squares = []
    for index, pair in enumerate(top.items("sealed", limits.MOST_SEALED)):
        place = f"sealed[{index}]"
        if not isinstance(pair, list | tuple) or len(pair) != 2:
            top.refuse(place, f"is {brief(pair)}. It must be a pair, [x, y].")
        squares.append(JsonObject({"x": pair[0], "y": pair[1]}, top.where, place).square(size))
    return squares


def brief(value: Any) -> str:
    """A value as JSON spells it, cut short enough for a message."""
    text = ""
    try:
        # Piece by piece, since the value may be huge.
        for piece in json.JSONEncoder(ensure_ascii=False, default=repr).iterencode(value):
            text += piece[:80]
            if len(text) > 40:
                return f"{text[:37]}..."
    except (TypeError, ValueError):
        return f"{text}..."
    return text
