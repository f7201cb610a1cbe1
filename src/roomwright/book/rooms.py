"""The key to one map: an entry for each room, and one for whatever lies between them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from roomwright.book import stock
from roomwright.book.atlas import Atlas, BookMap, Spot
from roomwright.book.bearings import from_nearest_room, is_a_blind_end
from roomwright.book.dealing import Dealer
from roomwright.book.exits import Exits
from roomwright.book.outline import Clause, Entry, Paragraph
from roomwright.book.wording import measured, name_of, stopped
from roomwright.draw.furniture import furniture_of
from roomwright.draw.shaping import is_drawn
from roomwright.generate.story import boss_in
from roomwright.grid import XY, Box, beside, clumps
from roomwright.sheet import Note, Room, Thing
from roomwright.sheet.tiles import PIT, TALL_CEILING, THING_TYPES, WALL, WATER
from roomwright.themes.nouns import capitalised, listed, some

_ROLES = {"secret": "secret", "treasure": "treasure room", "boss": "boss's lair"}
_STAIRS = ("entrance", "exit", "stairs")
_STAKES = "Solved, it uncovers a plan of this floor. A wrong answer makes a loud noise."
_FLOODED = 0.6
_LONG_NOTE = 200
"""A note longer than this is for the game master, and no part of what is seen from the door."""


class RoomKey:
    """Writes the entries of one map. `story` is all that the book has told of it."""

    def __init__(self, atlas: Atlas, here: BookMap, dealer: Dealer, story: str) -> None:
        self.here, self.lore, self.dealer, self.story = here, here.lore, dealer, story
        self.exits = Exits(atlas, here, dealer)
        self.things: dict[int | None, list[Thing]] = defaultdict(list)
        self.notes: dict[int | None, list[Note]] = defaultdict(list)
        for thing in stock.as_drawn(here.sheet):
            index = here.room_of((thing.x, thing.y))
            if index is not None or not stock.is_litter(thing):
                self.things[index].append(thing)
        for note in here.sheet.notes:
            self.notes[here.room_of((note.x, note.y))].append(note)
        self.bosses = {
            index: boss
            for index, room in enumerate(here.sheet.rooms)
            if room.role == "boss" and (boss := boss_in(room, self.things[index]))
        }
        said = Counter(
            line for each in self.things.values() for line in stock.remarks(each, self.lore)
        )
        self.common_remarks = [line for line, rooms in said.items() if rooms > 1]
        """Those on furniture that several rooms have, which are made once for the whole map."""

    def entries(self) -> Iterator[Entry]:
        """The rooms in the order of their numbers, and then the passages."""
        rooms = self.here.sheet.rooms
        numbered = [i for i, room in enumerate(rooms) if isinstance(room.id, int)]
        named = [i for i, room in enumerate(rooms) if isinstance(room.id, str)]
        yield from map(self._room, sorted(numbered, key=lambda i: rooms[i].id) + named)
        if paragraphs := list(self._passages()):
            yield Entry("In the passages" if rooms else "On the map", paragraphs)

    def _room(self, index: int) -> Entry:
        room, things = self.here.sheet.rooms[index], self.things[index]
        notes = [_without_kind(note.text, room.kind) for note in self.notes[index]]
        notes = [note for note in notes if not _is_the_name(note, room)]
        seen = stopped(
            self.dealer.deal_once(self.lore.seen.get((room.kind or "").upper(), ())),
            *(note for note in notes if len(note) <= _LONG_NOTE),
            self._furniture(things, self._ground(index)),
        )
        paragraphs = [
            [Clause("", seen)] if seen else [],
            *([Clause("Note.", stopped(note))] for note in notes if len(note) > _LONG_NOTE),
            self._puzzle(room),
            *self._contents(things, notes, self.bosses.get(index)),
            *self.exits.of_room(index),
        ]
        number, anchor = self.here.number(index), self.here.anchor(index)
        heading = (room.label or "ROOM").replace("_", " ")
        middle = room.x + room.width // 2, room.y + room.height // 2
        return Entry(
            heading, [*filter(None, paragraphs)], number, self._facts(index), anchor, middle
        )

    def _puzzle(self, room: Room) -> Paragraph:
        """A drawn room has its maker's own. The stakes touch no door, so the map stays true."""
        if room.kind != "PUZZLE ROOM" or is_drawn(room):
            return []
        return [Clause("Puzzle.", stopped(self.dealer.deal(self.lore.puzzles), _STAKES))]

    def _furniture(self, things: list[Thing], ground: Iterable[str] = ()) -> str:
        return stock.furniture([t for t in things if not self._stands_out(t)], self.lore, ground)

    def _stands_out(self, thing: Thing) -> bool:
        """Whether the description asks for a prop that is no known furniture, such as a captive."""
        is_strange = thing.type == "prop" and thing.by == "generator" and not furniture_of(thing)
        return (
            is_strange
            and name_of(thing).casefold() in (self.here.sheet.description or "").casefold()
        )

    def _contents(
        self, things: list[Thing], notes: list[str], boss: Thing | None = None
    ) -> Iterator[Paragraph]:
        told, is_drawing = " ".join(notes).casefold(), self.here.sheet.generator is None

        def is_noted(thing: Thing) -> bool:
            if thing.cost is not None:
                return False
            name, at = name_of(thing).casefold(), (thing.x, thing.y)
            # A trap on a door lies in the passage, and its note in the room beside it.
            is_between = thing.name and self.here.room_of(at) is None
            near = self.here.ways.rooms_near(at) if is_between else []
            is_named = name in told or any(name in self.here.told[room] for room in near)
            return is_named or (is_drawing and len(told) > _LONG_NOTE)

        yield from stock.monsters(things, boss, self.lore, self.dealer)
        yield from stock.traps(things, self.lore, is_noted)
        yield stock.treasure(things, self.lore, self.story, is_noted)
        yield [each for each in stock.remarks(things, self.lore) if each not in self.common_remarks]
        strange = [t for t in things if t.type not in THING_TYPES or self._stands_out(t)]
        others = [
            some(self.lore, type, name_of(thing), count)
            for type in dict.fromkeys(thing.type for thing in strange)
            for thing, count in stock.grouped(strange, type)
            if type != "doorway"
        ]
        yield [Clause("Also here:", f"{listed(others)}.")] if others else []
        yield from self.exits.of_things(things)

    def _facts(self, index: int) -> str:
        sheet, ways = self.here.sheet, self.here.ways
        room = sheet.rooms[index]
        # A drawn room's squares take in its walls and its doorways, which are no part of its size.
        floor = [at for at in ways.squares[index] if at in ways.open or sheet.tile_at(*at) == PIT]
        walls = set(ways.squares[index]).difference(floor)
        doorways = {
            at
            for way in self.exits.ways[index]
            if any(near in walls for at in way.squares for near in beside(at))
            for at in way.squares
        }
        stairs = ((t.x, t.y) for t in self.things[index] if t.type in _STAIRS)
        doorways.update(at for at in stairs if len(ways.open.intersection(beside(at))) == 1)
        floor = [at for at in floor if at not in doorways] or floor
        if not floor:
            return ""
        box = Box.round(floor)
        facts = [measured(self.lore, box.width, box.height)]
        if any(sheet.ceiling_at(*at) >= TALL_CEILING for at in floor):
            facts.append("high ceiling")
        if room.role in _ROLES:
            facts.append(_ROLES[room.role])
        return ", ".join(facts)

    def _ground(self, index: int) -> list[str]:
        """What the room's own squares show: water, pits, pillars and the sheet's own tiles."""
        sheet, ways = self.here.sheet, self.here.ways
        tiles: dict[str, list[XY]] = defaultdict(list)
        for at in ways.squares[index]:
            tiles[sheet.tile_at(*at)].append(at)
        floor = sum(at in ways.open for at in ways.squares[index])
        pillars = sum(all(near in ways.open for near in beside(at)) for at in tiles.get(WALL, ()))
        found = [some(self.lore, "prop", "pillar", pillars)] if pillars else []
        found += self._relief(index)
        if WATER in tiles:
            is_flooded = len(tiles[WATER]) > _FLOODED * floor
            water = "open water" if self._runs_on(tiles[WATER], index) else "standing water"
            found.append("water from wall to wall" if is_flooded else water)
        if PIT in tiles:
            pits = some(self.lore, "prop", "open pit", len(list(clumps(tiles[PIT]))))
            found.append("a chasm" if self._runs_on(tiles[PIT], index) else pits)
        names = (sheet.legend[char].name for char in tiles if char in sheet.legend)
        found += ("a bridge" if name == "bridge" else name for name in names if name)
        return list(dict.fromkeys(name.replace("_", " ") for name in found))

    def _runs_on(self, squares: list[XY], index: int) -> bool:
        """Whether the same ground goes on outside the room, as a river does."""
        sheet, owner = self.here.sheet, self.here.ways.owner
        outside = (near for at in squares for near in beside(at) if owner.get(near) != index)
        return any(sheet.tile_at(*near) == sheet.tile_at(*squares[0]) for near in outside)

    def _relief(self, index: int) -> list[str]:
        """Whether some of the dry floor lies above or below all the ways in."""
        sheet, squares = self.here.sheet, self.here.ways.squares[index]
        doorways = [sheet.level_at(*way.squares[0]) for way in self.exits.ways[index]]
        dry = (at for at in squares if at in self.here.ways.open and sheet.tile_at(*at) != WATER)
        levels = {sheet.level_at(*at) for at in dry}
        if not doorways or not levels:
            return []
        is_raised, is_sunken = max(levels) > max(doorways), min(levels) < min(doorways)
        raised = "a ledge" if self.here.is_cave else "a raised platform"
        return [raised] * is_raised + ["a sunken floor"] * is_sunken

    def _passages(self) -> Iterator[Paragraph]:
        things: dict[str, list[Thing]] = defaultdict(list)
        notes: dict[str, list[str]] = defaultdict(list)
        for thing in self.things[None]:
            is_exit = id(thing) in self.exits.doorways
            if not is_exit and (thing.type != "door" or thing.lock is not None):
                things[self._place_of(thing)].append(thing)
        for note in self.notes[None]:
            notes[self._place_of(Thing("note", note.x, note.y))].append(note.text)
        for place in things | notes:
            seen = stopped(*notes[place], self._furniture(things[place]))
            clauses = [
                clause for each in self._contents(things[place], notes[place]) for clause in each
            ]
            is_furnished = any(stock.was_asked_for(t, self.here.sheet) for t in things[place])
            if notes[place] or clauses or is_furnished:
                yield [Clause(f"{place}." if self.here.sheet.rooms else "", seen), *clauses]

    def _place_of(self, thing: Thing) -> str:
        """In a maze, to name the rooms that a passage joins is no help in finding it."""
        here, at = self.here, (thing.x, thing.y)
        if here.has_blind_ends and here.sheet.rooms:
            what = "Blind end" if is_a_blind_end(here, at) else "Passage"
            return f"{what}, {from_nearest_room(here, at)}"
        place = Spot(here, thing).where(here)
        return capitalised(place.removeprefix("the passage ").replace("the passages", "apart"))


def _is_the_name(note: str, room: Room) -> bool:
    """Whether it only repeats the heading, perhaps with a number, and so is nothing to be seen."""
    name = (room.name or "").casefold()
    return bool(name) and note.strip().casefold().removeprefix(name).strip(". 0123456789") == ""


def _without_kind(text: str, kind: str | None) -> str:
    """A note with its opening `LAB.` left off, since the heading has just said so."""
    rest = text[len(kind or "") :]
    if kind and text.upper().startswith(kind.upper()) and rest[:1] in ("", ".", ":"):
        return rest[1:]
    return text
