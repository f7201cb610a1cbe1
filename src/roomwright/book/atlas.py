"""The sheets of a book in order, and what on one of them belongs with what on another."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from roomwright.book.ways import Ways
from roomwright.grid import XY, beside
from roomwright.rooms.finder import find_rooms
from roomwright.sheet import Room, Sheet, Thing
from roomwright.themes.carrying import lore_of
from roomwright.themes.loading import load_theme
from roomwright.themes.lore import Lore
from roomwright.themes.nouns import listed
from roomwright.themes.theme import Theme

THROUGHOUT, WANDERING = "Throughout", "Wandering monsters"
_SECTIONS = (f"{THROUGHOUT}. ", f"{WANDERING}. ")
_MOST_MATCHES = 16


@dataclass(eq=False)
class BookMap:
    """A sheet in its place in the book."""

    given: Sheet
    theme: Theme | None
    lore: Lore
    index: int
    level: int
    part: int
    place: str = ""
    """What others call it: "level 2, part 3"."""
    floor: list["BookMap"] = field(default_factory=list)
    """All the parts of its level."""

    @cached_property
    def sheet(self) -> Sheet:
        """The sheet with its rooms listed, and without the notes that are for the whole map."""
        notes = [note for note in self.given.notes if not note.text.startswith(_SECTIONS)]
        given = self.given if notes == self.given.notes else replace(self.given, notes=notes)
        return _with_rooms(given, self.theme)

    def notes_under(self, heading: str) -> list[str]:
        """What the sheet's own notes have for one of the key's sections."""
        texts = (note.text.partition(". ") for note in self.given.notes)
        return [rest for first, _, rest in texts if first == heading]

    @cached_property
    def told(self) -> dict[int | None, str]:
        """The notes of each room, in small letters."""
        told: dict[int | None, str] = defaultdict(str)
        for note in self.sheet.notes:
            told[self.room_of((note.x, note.y))] += f"{note.text.casefold()} "
        return told

    @cached_property
    def ways(self) -> Ways:
        return Ways(self.sheet)

    @property
    def is_cave(self) -> bool:
        """Whether its ground is natural, with slopes and ledges for steps and platforms."""
        return (self.given.generator or {}).get("algorithm") == "cave"

    @property
    def has_blind_ends(self) -> bool:
        """Whether it was grown as a maze with false ways."""
        return bool((self.given.generator or {}).get("blind_ends"))

    def is_ice(self, at: XY) -> bool:
        tile = self.sheet.legend.get(self.sheet.tile_at(*at))
        return tile is not None and tile.name == "ice"

    def room_of(self, at: XY) -> int | None:
        """The room that a square is in. A square of a wall goes with the room that it faces."""
        owner = self.ways.owner
        if at in owner or at in self.ways.open:
            return owner.get(at)
        return next((owner[near] for near in beside(at) if near in owner), None)

    def number(self, room: int) -> str:
        """What the map calls a room."""
        return str(self.sheet.rooms[room].id)

    def anchor(self, room: int | None = None) -> str:
        """A name for the map, or for one of its rooms, that is safe in any file."""
        return f"map-{self.index + 1}" + ("" if room is None else f"-room-{room}")


class Spot(NamedTuple):
    """A thing, and the map that it is on."""

    map: BookMap
    thing: Thing

    @property
    def room(self) -> int | None:
        return self.map.room_of((self.thing.x, self.thing.y))

    def where(self, seen_from: BookMap) -> str:
        """As in "room 4", "the passage between rooms 1 and 3" or "room 0 of level 2"."""
        here, room = self.map, self.room
        if room is not None:
            text = f"room {here.number(room)}"
        elif near := sorted(here.ways.rooms_near((self.thing.x, self.thing.y))[:2]):
            numbers = listed([here.number(each) for each in near])
            text = f"the passage {'between rooms' if near[1:] else 'off room'} {numbers}"
        else:
            text = "the passages"
        return text if here is seen_from else f"{text} of {here.place}"


class Atlas:
    """Finds the key for a lock, the other end of a lift and the foot of a stair."""

    def __init__(self, sheets: Sequence[Sheet], theme: Theme | None) -> None:
        self.maps: list[BookMap] = []
        self.levels: dict[int, list[BookMap]] = {}
        for level, parts in _levels(sheets):
            floor = self.levels[level] = []
            for position, sheet in enumerate(parts, 1):
                lore = theme.lore if theme else lore_of(sheet)
                if isinstance(square := sheet.extra.get("square"), str) and square.strip():
                    lore = replace(lore, square=square)
                part = recorded(sheet, "part") if len(parts) > 1 else position
                floor.append(BookMap(sheet, theme, lore, len(self.maps), level, part))
                self.maps.append(floor[-1])
        self._spots: dict[tuple[str, Hashable], list[Spot]] = defaultdict(list)
        for each in self.maps:
            each.floor = self.levels[each.level]
            places = [f"level {each.level}"] * (len(self.levels) > 1)
            each.place = ", ".join(places + [f"part {each.part}"] * (len(each.floor) > 1))
            for thing in each.given.things:
                for name in ("lock", "opens", "link"):
                    if (value := getattr(thing, name)) not in (None, ""):
                        self._spots[name, (each.level, value)].append(Spot(each, thing))
                        self._spots[name, value].append(Spot(each, thing))
                if thing.type in ("entrance", "exit"):
                    self._spots[thing.type, each.level].append(Spot(each, thing))

    def matching(self, name: str, value: Hashable, to: Spot) -> list[Spot]:
        """The first few other things with this `lock`, `opens` or `link`.

        Grown floors each use the same few names, so only a drawing looks beyond its own level.
        """
        keys = [(to.map.level, value), *[value] * (to.map.sheet.generator is None)]
        for key in keys:
            spots = self._spots.get((name, key), ())
            if others := [spot for spot in spots[:_MOST_MATCHES] if spot.thing is not to.thing]:
                return others
        return []

    def stairs(self, type: str, level: int) -> Spot | None:
        """The first entrance or exit of a level, if that level is in the book."""
        return next(iter(self._spots.get((type, level), ())), None)


def recorded(sheet: Sheet, name: str) -> int:
    """A floor's `floor`, `part`, `depth` or the like, which is 1 unless it says otherwise."""
    value = (sheet.generator or {}).get(name)
    return value if type(value) is int and value > 0 else 1


def dungeon_of(sheet: Sheet) -> dict[str, Any]:
    """The `title`, `story` and `floors` of the dungeon that a floor was grown in, if any."""
    whole = (sheet.generator or {}).get("dungeon")
    return whole if isinstance(whole, dict) else {}


def _levels(sheets: Sequence[Sheet]) -> list[tuple[int, list[Sheet]]]:
    """The floors of one dungeon keep their numbers. Other sheets are levels in the order given."""
    floors: dict[tuple[Hashable, int], list[Sheet]] = defaultdict(list)
    for position, sheet in enumerate(sheets):
        record = sheet.generator or {}
        origin = repr([record.get(name) for name in ("seed", "words", "algorithm", "theme")])
        key: tuple[Hashable, int] = (origin, recorded(sheet, "floor"))
        part = recorded(sheet, "part")
        is_taken = any(recorded(other, "part") == part for other in floors.get(key, ()))
        floors[key if "seed" in record and not is_taken else (position, 1)].append(sheet)
    for parts in floors.values():
        parts.sort(key=lambda sheet: recorded(sheet, "part"))
    if len({origin for origin, _ in floors}) == 1:
        return sorted((level, parts) for (_, level), parts in floors.items())
    return list(enumerate(floors.values(), 1))


def _with_rooms(sheet: Sheet, theme: Theme | None) -> Sheet:
    """A drawing lists no rooms, so they are found and numbered here."""
    if sheet.rooms:
        return sheet
    rooms = []
    for number, found in enumerate(find_rooms(sheet, theme or load_theme()).rooms, 1):
        columns = range(found.x, found.x + found.width)
        mask = [
            "".join(" ."[(x, y) in found.squares] for x in columns)
            for y in range(found.y, found.y + found.height)
        ]
        rooms.append(
            Room(number, found.x, found.y, found.width, found.height, found.kind, mask=mask)
        )
    return replace(sheet, rooms=rooms)
