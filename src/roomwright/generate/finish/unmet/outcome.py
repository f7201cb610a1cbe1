"""What was asked for beside what came of it, with the facts that the checks share."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING

from roomwright.generate.creatures import monsters_named
from roomwright.generate.finish.listing import Leg, RoomId
from roomwright.generate.fitting import Fitted
from roomwright.generate.map import Map, MapRoom
from roomwright.generate.request import Request
from roomwright.generate.wishes import RoomWish
from roomwright.grid import Box
from roomwright.sheet import Floor, Room, Thing
from roomwright.sheet.parts import LockName
from roomwright.themes.nouns import counted

if TYPE_CHECKING:
    from roomwright.generate.bearings import Bearings


@dataclass(frozen=True, eq=False, repr=False)
class Outcome:
    asked: Request
    fitted: Fitted
    floors: list[Floor]
    maps: list[Map]
    ways: dict[RoomId, list[Leg]]

    @cached_property
    def rooms(self) -> list[Room]:
        return [room for floor in self.floors for room in floor.rooms]

    @cached_property
    def things(self) -> list[Thing]:
        return [thing for floor in self.floors for thing in floor.things]

    @cached_property
    def homes(self) -> dict[RoomId, tuple[Floor, MapRoom]]:
        """Each room's sheet, and how it was laid."""
        sheets = zip(self.floors, self.maps, strict=True)
        return {room.listed.id: (floor, room) for floor, map in sheets for room in map.rooms}

    @cached_property
    def contents(self) -> dict[RoomId | None, list[Thing]]:
        """The things of each room, and under None those of the corridors."""
        contents: dict[RoomId | None, list[Thing]] = {id: [] for id in (None, *self.ways)}
        for floor, map in zip(self.floors, self.maps, strict=True):
            for thing in floor.things:
                owner = map.owners[map.at(thing.x, thing.y)]
                contents[floor.rooms[owner - 1].id if owner else None].append(thing)
        return contents

    @cached_property
    def exits(self) -> list[Room]:
        """The room of each exit, whatever its role. A drawn room may hold two."""
        return [room for room in self.rooms for t in self.contents[room.id] if t.type == "exit"]

    @cached_property
    def areas(self) -> dict[RoomId, int]:
        return {room.id: sum(1 for _ in room.squares()) for room in self.rooms}

    @cached_property
    def rooms_by_area(self) -> list[Room]:
        """The largest first."""
        return sorted(self.rooms, key=lambda room: -self.areas[room.id])

    @cached_property
    def monster_names(self) -> frozenset[str]:
        return monsters_named(self.asked)

    def wish_of(self, room: Room) -> RoomWish:
        node = self.homes[room.id][1].choice.node
        return node.wish if node.room_count == 1 or node.wish.is_meant_for(room) else RoomWish()

    @cached_property
    def named(self) -> dict[str, Room]:
        """The rooms whose wishes have names."""
        is_any = any(wish.name for wish in self.asked.wishes.room_wishes)
        rooms = self.rooms if is_any else ()
        return {name: room for room in rooms if (name := self.wish_of(room).name)}

    @cached_property
    def bearings(self) -> "dict[RoomId, Bearings[RoomId]]":
        """For each room, those of its sheet."""
        from roomwright.generate.bearings import Bearings

        def next_to(id: RoomId) -> list[RoomId]:
            return [way.to for way in self.ways[id] if not any(g.shortcut for g in way.gates)]

        found: dict[RoomId, Bearings[RoomId]] = {}
        for floor, map in zip(self.floors, self.maps, strict=True):
            dx, dy = map.shift
            whole = Box.round((x + dx, y + dy) for x, y in map.site.in_view().corners())
            rooms = {room.id: (Box.of(room), self.wish_of(room)) for room in floor.rooms}
            found |= dict.fromkeys(rooms, Bearings(rooms, next_to, whole))
        return found

    def reached_without(
        self, is_barred: Callable[[Thing], object], last: RoomId | None = None
    ) -> set[RoomId]:
        """The rooms that can be walked to from the entrance without passing a certain sort
        of gate, or going on from a certain room."""
        held = ((room.id, self.contents[room.id]) for room in self.rooms)
        todo = [id for id, things in held if any(thing.type == "entrance" for thing in things)]
        todo = todo or [room.id for room in self.rooms[:1]]
        found = set(todo)
        for id in todo:
            for way in self.ways[id] if id != last else ():
                if way.to not in found and not any(map(is_barred, way.gates)):
                    found.add(way.to)
                    todo.append(way.to)
        return found

    def locks_before(self, id: RoomId) -> int:
        """How many locks bar every way to a room, shortcuts aside."""
        names = {thing.lock for thing in self.things if thing.lock and not thing.shortcut}

        def bars(name: LockName, gate: Thing) -> bool:
            return gate.lock == name or bool(gate.shortcut)

        return sum(id not in self.reached_without(partial(bars, name)) for name in names)

    @cached_property
    def unlocked(self) -> set[RoomId]:
        return self.reached_without(lambda gate: gate.lock)

    @cached_property
    def unhidden(self) -> set[RoomId]:
        return self.reached_without(lambda gate: gate.type == "cover")

    def why_none(self, otherwise: str) -> str:
        return "a bare floor has none" if self.asked.bare else otherwise


Sentences = Iterator[str]
Check = Callable[[Outcome], Sentences]


def miscount(found: int, noun: str, wanted: object, why: str) -> str:
    return f"The floor has {counted(found, noun)}, not {wanted}: {why}."
