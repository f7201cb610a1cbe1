"""The JSON that donjon's dungeon generators export: a set of bits a square, and a key."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from roomwright.formats.legends import Legend
from roomwright.formats.read.canvas import check_size
from roomwright.formats.read.cells import number_in
from roomwright.formats.read.dungeons import Dungeon
from roomwright.formats.source import Source
from roomwright.grid import XY, ahead, beside
from roomwright.sheet import Sheet
from roomwright.sheet.limits import MOST_NOTES, MOST_SIDE
from roomwright.sheet.tiles import FACINGS, FLOOR, along_wall
from roomwright.sheet.validation import JsonObject, brief

# What the bits are in a file that does not list them under `cell_bit`.
_BITS = {
    "room": 0x2,
    "corridor": 0x4,
    "room_id": 0xFFC0,
    "arch": 0x1_0000,
    "door": 0x2_0000,
    "locked": 0x4_0000,
    "trapped": 0x8_0000,
    "secret": 0x10_0000,
    "portcullis": 0x20_0000,
    "stair_down": 0x40_0000,
    "stair_up": 0x80_0000,
}
# A locked door gets no lock, as the dungeon holds no key for it: it is picked or broken.
_DOORS: dict[str, tuple[str, str | None]] = {
    "secret": ("cover", None),
    "portcullis": ("door", "portcullis"),
    "locked": ("door", "locked door"),
    "trapped": ("door", None),
    "door": ("door", None),
    "arch": ("prop", "archway"),
}
_AGAIN = "Download the JSON from donjon again."


def read(source: Source, legend: Legend | None) -> list[Sheet]:
    """The dungeon. The format says what everything is, so a legend has nothing to add."""
    top = JsonObject(source.json, source.name)
    settings = _table(top.rest.get("settings"))
    listed = _table(top.rest.get("cell_bit"))
    bits = {name: number_in(listed.get(name)) or usual for name, usual in _BITS.items()}
    dungeon = Dungeon(source)
    bleed = number_in(settings.get("bleed")) or 0
    cells = _open_cells(top, dungeon, bits, bleed)
    dungeon.squares = dict.fromkeys(cells, FLOOR)
    rooms = [room for room in _entries(top, "rooms") if room]
    _add_doors(dungeon, cells, bits, rooms)
    _add_ways(dungeon, cells, bits, _entries(top, "egress"))
    squares: dict[int, list[XY]] = {}
    lowest_bit = bits["room_id"] & -bits["room_id"]
    for square, cell in cells.items():
        if cell & bits["room"]:
            squares.setdefault((cell & bits["room_id"]) // lowest_bit, []).append(square)
    described = {number_in(room.get("id")): room for room in rooms}
    for id in sorted(squares):
        _add_room(dungeon, squares[id], described.get(id, {}))
    for feature in map(_table, _table(top.rest.get("corridor_features")).values()):
        _add_feature(dungeon, feature, bleed)
    details = _table(top.rest.get("details"))
    _add_general_notes(dungeon, details, _table(top.rest.get("wandering_monsters")))
    sheet = dungeon.sheet(_words(settings.get("name")), _words(details.get("history")))
    sheet.extra["square"] = "10 feet"
    return [sheet]


def _open_cells(
    top: JsonObject, dungeon: Dungeon, bits: dict[str, int], bleed: int
) -> dict[XY, int]:
    """`cells` has a margin of `bleed` all round, which the places of rooms and doors leave out."""
    rows = top.items("cells", MOST_SIDE, needed=True)
    if not all(isinstance(row, list) for row in rows):
        top.refuse("cells", f"is not a list of rows. {_AGAIN}")
    check_size(dungeon.source, max(map(len, rows), default=0), len(rows))
    dungeon.check_area(sum(map(len, rows)))
    is_open = 0
    for name, bit in bits.items():
        is_open |= 0 if name == "room_id" else bit
    cells = {}
    for y, row in enumerate(rows):
        for x, value in enumerate(row):
            cell = 0 if value is None else number_in(value)
            if cell is None:
                top.refuse(f"cells[{y}][{x}]", f"is {brief(value)}, not a whole number. {_AGAIN}")
            if cell & is_open:
                cells[x - bleed, y - bleed] = cell
    return cells


def _add_doors(
    dungeon: Dungeon, cells: dict[XY, int], bits: dict[str, int], rooms: list[dict[str, Any]]
) -> None:
    described = {
        _square(door): door
        for room in rooms
        for doors in _table(room.get("doors")).values()
        for door in _tables(doors)
    }
    for square, cell in cells.items():
        kind = next((kind for kind in _DOORS if cell & bits[kind]), None)
        if kind is None:
            continue
        is_upright = ahead(square, 0) in cells and ahead(square, 2) in cells
        dungeon.put(square, *_DOORS[kind], 0 if is_upright else 1)
        door = described.get(square, {})
        if cell & bits["trapped"] or door.get("trap"):
            dungeon.put(square, "trap", _heading(door.get("trap")))


def _add_ways(
    dungeon: Dungeon, cells: dict[XY, int], bits: dict[str, int], egress: list[dict[str, Any]]
) -> None:
    """The first stairs up are the entrance, or failing them the first way out to the edge."""

    def inward(square: XY) -> int | None:
        return next((side for side, s in enumerate(beside(square)) if s in cells), None)

    ups, downs = (
        [square for square, cell in cells.items() if cell & bits[key]]
        for key in ("stair_up", "stair_down")
    )
    ways_in = [(square, "stairs up") for square in ups]
    for way in egress:
        square = _square(way)
        if square and square in cells and way.get("dir") in FACINGS:
            # The file gives only the square where the way out begins, so follow it to its end.
            while (further := ahead(square, FACINGS.index(way["dir"]))) in cells:
                square = further
            ways_in.append((square, "way out"))
    for number, (square, name) in enumerate(dict(ways_in).items()):
        type_ = "entrance" if number == 0 else "stairs" if downs or name != "way out" else "exit"
        dungeon.put(square, type_, name, inward(square))
    for square in downs:
        dungeon.put(square, "exit", "stairs down", inward(square))


def _add_room(dungeon: Dungeon, squares: list[XY], room: dict[str, Any]) -> None:
    contents = _table(room.get("contents"))
    detail = _table(contents.get("detail"))
    # Its cells fill a square even where donjon's picture shows another shape.
    sides = number_in(room.get("polygon"))
    shape = "Round" if room.get("shape") == "circle" else f"{sides}-sided" if sides else None
    said = [detail[key] for key in sorted(detail)] or [contents.get("summary")]
    squares = dungeon.add_room(squares, _sentences([shape, *said, *_door_lines(room)]))
    spare = (square for square in squares if dungeon.is_free(square) and square != squares[0])
    names = _creatures(_words(contents.get("inhabited")) or _heading(detail.get("monster")) or "")
    # The note still has the count of any that the room has no squares for.
    for name, square in zip(names, spare, strict=False):
        dungeon.put(square, "monster", name)
    if detail.get("trap"):
        dungeon.put(dungeon.free_in(squares[len(squares) // 2 :]), "trap", _heading(detail["trap"]))
    if detail.get("hidden_treasure"):
        dungeon.put(dungeon.free_in(squares[::-1]), "item", "hidden treasure")


def _door_lines(room: dict[str, Any]) -> Iterator[str]:
    """Each door under the name that the book's key gives to its place."""
    for side, facing in enumerate(FACINGS):
        doors = _tables(_table(room.get("doors")).get(facing))
        for place, door in enumerate(sorted(doors, key=lambda door: _square(door) or (0, 0))):
            if door.get("trap") or (door.get("desc") and door.get("type") != "arch"):
                text = _sentences(door.get(key) for key in ("desc", "secret", "trap"))
                yield f"Door {along_wall(side, place, len(doors))}: {text}"


def _creatures(group: str) -> Iterator[str]:
    """A name for each, from words such as "Goblin Boss and 2 x Goblin"."""
    for kind in re.split(r" and |, ", group.lower()):
        counted = re.fullmatch(r"([0-9]{1,3}) x (.+)", kind)
        yield from [counted[2]] * int(counted[1]) if counted else filter(None, [kind])


def _add_feature(dungeon: Dungeon, feature: dict[str, Any], bleed: int) -> None:
    text = _sentences([feature.get("detail") or feature.get("summary")])
    for x, y in filter(None, map(_square, _tables(feature.get("marks")))):
        square = x - bleed, y - bleed  # Marks alone count the margin.
        dungeon.write(square, text)
        if re.search(r"\bto (?:find|disable)\b|\bdisable DC\b", text, re.IGNORECASE):
            dungeon.put(square, "trap", _heading(text))


def _add_general_notes(
    dungeon: Dungeon, details: dict[str, Any], wandering: dict[str, Any]
) -> None:
    """What holds for the whole dungeon is noted where the party comes in."""
    general = {name.capitalize(): text for name, text in details.items() if name != "history"}
    for title, table in (("Throughout", general), ("Wandering monsters", wandering)):
        names = sorted(table, key=lambda name: (number_in(name) or 0, name))
        entries = [f"{name}: {words}" for name in names if (words := _words(table[name]))]
        if entries and dungeon.squares:
            dungeon.write(dungeon.free_in(dungeon.near_entrance()), _sentences([title, *entries]))


def _entries(top: JsonObject, name: str) -> list[dict[str, Any]]:
    return _tables(top.items(name, MOST_NOTES))


def _table(value: Any) -> dict[str, Any]:
    """The key varies with the game that the dungeon is for, so its shape is not insisted on."""
    return value if isinstance(value, dict) else {}


def _tables(value: Any) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _square(entry: dict[str, Any]) -> XY | None:
    x, y = number_in(entry.get("col")), number_in(entry.get("row"))
    return None if x is None or y is None else (x, y)


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        if value.strip(" -\n"):
            yield " ".join(value.split())
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)


def _words(value: Any) -> str | None:
    return " ".join(_texts(value)) or None


def _sentences(values: Iterable[Any]) -> str:
    return " ".join(f"{text.rstrip('.')}." for text in _texts(list(values)))


def _heading(value: Any) -> str | None:
    """The name that a description starts with, as in "Fire Spray: DC 10 to find"."""
    return re.split(r"[:;(]", _words(value) or "")[0].strip() or None
