"""The one check of every wish against the finished floor.

No earlier stage need own up to a failure.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from roomwright.generate.finish.listing import RoomId, Way
from roomwright.generate.fitting import Fitted
from roomwright.generate.layout import STYLES
from roomwright.generate.map import Map
from roomwright.generate.request import Request
from roomwright.generate.wishes import RoomWish, ThingWish
from roomwright.grid import XY, beside
from roomwright.rooms.widths import blocks_over
from roomwright.sheet import Floor, Room, Thing
from roomwright.sheet.tiles import DOOR_TYPES, PIT, ROCK, TALL_CEILING, WALL, WATER

Sentences = Iterator[str]
_PLURALS = {"step": "changes of level", "tall": "tall rooms", "water": "water", "boss": "bosses"}
_ROLES = ("boss", "secret", "treasure")
_LEAST_LARGE_AREA = 40


def unmet_wishes(
    floors: list[Floor],
    maps: list[Map],
    ways: dict[RoomId, list[Way]],
    asked: Request,
    fitted: Fitted,
) -> list[str]:
    check = _Check(floors, maps, ways, asked, fitted)
    checks = [check.options, check.loops_and_locks, check.drawn_rooms]
    checks += [check.rooms, check.amounts, check.things, check.routes] if asked.words else []
    checks += [check.plan] if asked.plan else []
    return [sentence for each in checks for sentence in each()]


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


class _Check:
    def __init__(
        self,
        floors: list[Floor],
        maps: list[Map],
        ways: dict[RoomId, list[Way]],
        asked: Request,
        fitted: Fitted,
    ) -> None:
        self.floors, self.maps, self.ways = floors, maps, ways
        self.asked, self.wishes, self.fitted = asked, asked.wishes, fitted
        self.all_rooms = [room for floor in floors for room in floor.rooms]

    @cached_property
    def all_things(self) -> list[Thing]:
        return [thing for floor in self.floors for thing in floor.things]

    @cached_property
    def _homes(self) -> dict[RoomId, tuple[Floor, Map, int]]:
        """Each room's sheet and map, and its position there."""
        return {
            room.id: (floor, map, index)
            for floor, map in zip(self.floors, self.maps, strict=True)
            for index, room in enumerate(floor.rooms)
        }

    @cached_property
    def _contents(self) -> dict[RoomId | None, list[Thing]]:
        """The things of each room, and under None those of the corridors."""
        contents: dict[RoomId | None, list[Thing]] = {}
        for floor, map in zip(self.floors, self.maps, strict=True):
            for thing in floor.things:
                owner = map.owners[map.at(thing.x, thing.y)]
                contents.setdefault(floor.rooms[owner - 1].id if owner else None, []).append(thing)
        return contents

    def _wish_of(self, room: Room) -> RoomWish:
        _, map, index = self._homes[room.id]
        node = map.rooms[index].choice.node
        # The rooms of one drawing share a node, whose wish is for just one of them.
        is_its_own = (
            node.room_count == 1 or node.wish.is_pinned_as(room) or room.role == node.wish.role
        )
        return node.wish if is_its_own else RoomWish()

    def options(self) -> Sentences:
        asked, used, first = self.asked, self.fitted.request, self.floors[0]
        is_named = "algorithm" not in asked.implied or self.wishes.algorithm == asked.algorithm
        if is_named and used.algorithm != asked.algorithm:
            yield f"The layout is {used.algorithm}: {asked.algorithm} found no way to fit."
        elif is_named and asked.plan and not STYLES[asked.algorithm].follows_plans:
            yield (
                f"The layout {asked.algorithm} cannot follow a plan, "
                "so the rooms lie as grow lays them."
            )
        if (asked.width or first.width, asked.height or first.height) != (
            first.width,
            first.height,
        ):
            yield (
                f"The floor is {first.width} by {first.height}: the size asked for cannot hold it."
            )
        exits = [square for floor in self.floors for square in floor.exits]
        for name, square, found in (
            ("entrance", asked.entrance, [first.entrance]),
            ("exit", asked.exit, exits),
        ):
            if square and square not in found:
                yield f"The {name} is not at x {square[0]}, y {square[1]}: the drawing has its own."
        if self.wishes.floors not in (None, asked.floors):
            yield (
                f"The words ask for {self.wishes.floors} floors, and {asked.floors} "
                f"{'was' if asked.floors == 1 else 'were'} grown. Ask for a dungeon, or a book."
            )
        least, most = self.wishes.room_range or (0, len(self.all_rooms))
        if not least <= len(self.all_rooms) <= most:
            yield f"The floor has {len(self.all_rooms)} rooms, not {least} to {most}."
        if asked.corridor_width > 1 and any(map(self._has_a_narrow_way, self.maps)):
            yield (
                "A way that is cut through a drawing, or that joins its pieces, is narrower than "
                f"{asked.corridor_width} squares. Draw it a wider way, or leave more rock round it."
            )

    def _has_a_narrow_way(self, map: Map) -> bool:
        def is_open(square: XY) -> bool:
            x, y = square
            is_on_it = 0 <= x < map.stride - 1 and 0 <= y < len(map.squares) // map.stride
            return is_on_it and chr(map.squares[map.at(x, y)]) not in (WALL, ROCK, PIT)

        dx, dy = map.shift
        dug = (
            (room.x + x + dx, room.y + y + dy)
            for room in map.site.rooms
            for x, y in room.choice.template.dug
        )
        return not all(
            any(
                all(is_open(s) for s in block.squares())
                for block in blocks_over(square, self.asked.corridor_width)
            )
            for square in dug
            if is_open(square)
        )

    def loops_and_locks(self) -> Sentences:
        asked = self.asked
        loops = 0 if asked.loops is None and self.wishes.amounts.get("loop") == 0 else asked.loops
        if loops is not None:
            from roomwright.proof.figures import count_loops

            found = count_loops(self.floors)
            why = (
                "no other place would save a real detour"
                if found < loops
                else "the drawn rooms or the words force more"
            )
            if found != loops:
                why = "the plan says which rooms join" if asked.plan else why
                yield f"The floor has {_counted(found, 'loop')}, not {loops}: {why}."
        if asked.locks is not None:
            found = len(
                {thing.lock for thing in self.all_things if thing.lock and not thing.shortcut}
            )
            why = (
                "there is no door for another"
                if found < asked.locks
                else "the drawn rooms or the plan have more"
            )
            if found != asked.locks:
                why = "a bare floor has none" if asked.bare and found < asked.locks else why
                yield f"The floor has {_counted(found, 'lock')}, not {asked.locks}: {why}."

    def drawn_rooms(self) -> Sentences:
        asked, laid = self.asked, {room.template for room in self.all_rooms}
        left_out = [
            r for r in asked.prefabs if r.name not in laid and r.name not in self.fitted.passed_over
        ]
        if (
            asked.repeat
            and left_out
            and not any(room.source == "prefab" for room in self.all_rooms)
        ):
            yield "No prefab is laid: every room has a role, was asked for, or needs more doors."
        for prefab in left_out if not asked.repeat and not asked.pick else ():
            why = (
                f"the floor has no {prefab.settings.role} room left for it"
                if prefab.settings.role
                else "it found no place"
            )
            yield f"The prefab {prefab.name!r} is not laid: {why}."
        if asked.templates == "always" and not any(
            room.source == "store" for room in self.all_rooms
        ):
            why = "none of them found a plain room that it could take the place of"
            if asked.shelf is None:
                why = "no store was given. Pass store=roomwright.Store(...)"
            elif not asked.shelf().size:
                why = "the store is empty. Harvest a sheet, or add rooms to it"
            yield f"No stored room is laid: {why}."
        if not asked.pinned:
            return
        floor, (dx, dy) = self.floors[0], self.maps[0].offset
        assert asked.pinned.whole.pin is not None
        for x, y in asked.pinned.whole.pin.ground.doors:
            if sum(self.maps[0].is_open(*square) for square in beside((x + dx, y + dy))) < 2:
                yield f"The door drawn at x {x}, y {y} leads nowhere: no room fits there."
        for room in floor.rooms:
            if (
                room.role == "secret"
                and room.source == "pinned"
                and not self._is_behind(room, "cover")
            ):
                # Else the players' copy would leave out a room that they can walk into.
                room.role = None
                yield (
                    f"Room {room.id} is an ordinary room now: "
                    "no secret door could be put before it."
                )

    def _is_behind(self, room: Room, what: str) -> bool:
        """Whether a secret door, or a lock, stands in some way into a room."""
        gates = [gate for way in self.ways[room.id] for gate in way.gates]
        if what == "cover":
            return any(gate.type == "cover" for gate in gates)
        return not self._is_reached_freely(room.id)

    def _is_reached_freely(self, id: RoomId) -> bool:
        return id in self._unlocked

    @cached_property
    def _unlocked(self) -> set[RoomId]:
        """The rooms that can be reached with no key."""
        found = {
            id
            for id, things in self._contents.items()
            if id is not None and any(t.type == "entrance" for t in things)
        }
        found = found or {room.id for room in self.all_rooms[:1]}
        for id in (todo := list(found)):
            for way in self.ways[id]:
                if way.to not in found and not any(gate.lock for gate in way.gates):
                    found.add(way.to)
                    todo.append(way.to)
        return found

    def rooms(self) -> Sentences:
        """Each wish for rooms is met by that many rooms, and none has a kind that was ruled out."""
        wishes = self.wishes.room_wishes
        by_sort: dict[tuple[str | None, str | None], list[Room]] = {}
        for room in self.all_rooms if wishes else ():
            role = self._wish_of(room).role or room.role
            for sort in {
                (room.kind, role),
                (room.kind, None),
                (None, role),
                (None, room.role),
                (None, None),
            }:
                by_sort.setdefault(sort, []).append(room)
        for wish in wishes:
            yield from self._room_wish(
                wish, by_sort.get((None if wish.mine else wish.kind, wish.role), [])
            )
        # One room may seem to answer two wishes that are alike, as a hub's four wings are.
        alike = Counter((w.kind, w.role) for w in wishes if w.count == 1 and not w.mine)
        for sort, count in alike.items():
            if 0 < (found := len(by_sort.get(sort, ()))) < count:
                called = " ".join(filter(None, (*sort, "room")))
                yield f"The floor has {_counted(found, called)}, not {count}: it has too few rooms."
        for kind, count in _totals((wish.kind, wish.count) for wish in wishes).items():
            is_exact = not self.asked.plan and self.wishes.kind_amounts.get(kind, 1) <= 1
            if (found := len(by_sort.get((kind, None), ()))) > count and is_exact:
                yield (
                    f"The floor has {_counted(found, f'{kind} room')}, "
                    f"not {count}: some were drawn."
                )
        for kind, factor in self.wishes.kind_amounts.items():
            has_some = any(room.kind == kind for room in self.all_rooms)
            if factor == 0 and has_some:
                yield f"There is a {kind} room after all: it was drawn or asked for."
            elif factor > 1 and not has_some:
                yield f"No room came out as a {kind}."

    def _room_wish(self, wish: RoomWish, rooms: list[Room]) -> Sentences:
        called = " ".join(filter(None, (wish.kind, wish.role))) or "asked-for"
        if wish.role == "exit" and wish == RoomWish(wish.count, role="exit"):
            rooms = [
                room for room in rooms for t in self._contents.get(room.id, ()) if t.type == "exit"
            ]
        faults = sorted((list(self._faults(wish, room)) for room in rooms), key=len)[: wish.count]
        if len(faults) < wish.count:
            why = "it has too few rooms"
            why = "a bare floor has no keys" if wish.role == "key" and self.asked.bare else why
            yield (
                f"The floor has {_counted(len(faults), f'{called} room')}, not {wish.count}: {why}."
            )
        for fault in dict.fromkeys(fault for each in faults for fault in each):
            yield f"{'The' if wish.count == 1 else 'A'} {called} room {fault}."

    def _faults(self, wish: RoomWish, room: Room) -> Sentences:
        """How a room falls short of a wish."""
        floor, map, index = self._homes[room.id]
        outline = map.rooms[index].choice.outline
        if wish.mine and room.template not in wish.drawings and not wish.is_pinned_as(room):
            why = "" if wish.drawings else ": no prefab or stored room has that name or kind"
            yield f'is not your "{wish.mine}"{why}'
        if wish.size and (room.width, room.height) != wish.size:
            yield f"is {room.width} by {room.height}, not {wish.size[0]} by {wish.size[1]}"
        if wish.scale == "large" and room.width * room.height < _LEAST_LARGE_AREA:
            yield "is not large: it was made smaller, to fit"
        is_shaped = room.mask or wish.shape in ("rectangle", "pillared")
        if wish.shape and outline and not (outline.name == wish.shape and is_shaped):
            yield (
                f"is not {wish.shape}: at {room.width} by {room.height} there is no space for that"
            )
        squares = list(room.squares()) if wish.tall or wish.flooded else []
        if wish.tall and all(floor.ceiling_at(*square) < TALL_CEILING for square in squares):
            yield "is not tall"
        if wish.flooded and all(floor.tile_at(*square) != WATER for square in squares):
            yield "is dry"
        if wish.locked and not self._is_behind(room, "lock"):
            yield "is not locked" + (
                ": a bare floor has no locks" if self.asked.bare else ": too few locks"
            )
        if (wish.hidden or wish.role == "secret") and not self._is_behind(room, "cover"):
            yield "is not behind a secret door"
        if wish.key and all(t.opens != wish.key for t in self._contents.get(room.id, ())):
            yield f"lacks the {wish.key} key"
        if wish.at_end and not room.main:
            yield "is not on the way to the exit"
        wanted = [
            ThingWish(type, name)
            for type, name in (("monster", wish.monster), ("item", wish.item))
            if name
        ]
        wanted += [ThingWish("monster")] * (wish.role == "boss" and not wish.monster)
        wanted += [ThingWish("item")] * (wish.role == "treasure" and not wish.item)
        held = self._contents.get(room.id, []) if wanted or wish.things or wish.safe else []
        for each in (*wanted, *wish.things):
            if _count_of(each, held) < each.count:
                why = ": a bare floor is not stocked" if self.asked.bare else ""
                yield (
                    f"lacks {'a' if each.count == 1 else each.count} {each.name or each.type}{why}"
                )
        if wish.safe and any(thing.type in ("monster", "trap") for thing in held):
            yield "is not safe"

    def amounts(self) -> Sentences:
        for what, factor in self.wishes.amounts.items():
            noun = _PLURALS.get(what) or (f"{what} rooms" if what in _ROLES else f"{what}s")
            if what == "loop" and factor == 0:
                continue
            if factor == 0 and self._has(what):
                yield f"The floor has {noun} after all: they were drawn, or asked for besides."
            elif factor > 1 and not self._has(what):
                yield f"The floor has no {noun}: " + (
                    "a bare floor has none." if self.asked.bare else "no place suited."
                )

    def _has(self, what: str) -> bool:
        floors = self.floors
        if what in ("water", "pit"):
            return any(
                (WATER if what == "water" else PIT) in row for f in floors for row in f.squares
            )
        if what == "step":
            return any(floor.heights for floor in floors)
        if what == "tall":
            return any(char > "3" for floor in floors for char in set("".join(floor.ceilings)))
        if what == "loop":
            return sum(map(len, self.ways.values())) >= 2 * len(self.all_rooms)
        if what in _ROLES:
            is_hidden = what == "secret" and any(thing.type == "cover" for thing in self.all_things)
            return is_hidden or any(room.role == what for room in self.all_rooms)
        if what == "lock":
            return any(thing.lock for thing in self.all_things)
        return any(
            thing.type in (DOOR_TYPES if what == "door" else (what,)) for thing in self.all_things
        )

    def things(self) -> Sentences:
        wishes, things = self.wishes, self.all_things
        why = "a bare floor is not stocked" if self.asked.bare else "there is no place for them"
        for type, (least, most) in wishes.counts.items():
            where = self._contents.get(None, []) if type == "corridor trap" else things
            found = sum(thing.type == type.split()[-1] for thing in where)
            if not least <= found <= most:
                count = least if least == most else f"{least} to {most}"
                yield f"The floor has {_counted(found, type)}, not {count}: " + (
                    f"{why}." if found < least else "some were drawn, or asked for besides."
                )
        for wish in (*wishes.things, *(ThingWish("monster", name) for name in wishes.creatures)):
            if (found := _count_of(wish, things)) < wish.count:
                yield (
                    f"The floor has {found}, not {wish.count}, of: {wish.name or wish.type}; {why}."
                )

    def routes(self) -> Sentences:
        wishes, near = self.wishes, {id: {way.to for way in ways} for id, ways in self.ways.items()}
        named = {self._wish_of(room).name: room for room in self.all_rooms} if wishes.joins else {}
        for join in wishes.joins:
            a, b = named.get(join.a), named.get(join.b)
            if a and b and b.id not in near[a.id]:
                one, other = (room.kind or room.role for room in (b, a))
                yield f"The {one} room is not next to the {other} room."
        if wishes.linear and any(len(others) > 2 for others in near.values()):
            yield (
                "The floor has a branch after all, "
                "for a side room or a loop that was asked for or drawn."
            )
        if wishes.dead_ends == 0 and (ends := sum(len(others) < 2 for others in near.values())):
            yield (
                f"The floor has {_counted(ends, 'dead end')}: "
                "a loop there would pass a lock, or found no place."
            )
        covers = {
            id(gate): way
            for ways in self.ways.values()
            for way in ways
            for gate in way.gates
            if gate.type == "cover"
        }
        if (
            wishes.secret_doors is not None
            and (found := self._secret_doors()) != wishes.secret_doors
        ):
            yield f"The floor has {_counted(found, 'secret door')}, not {wishes.secret_doors}."
        if wishes.secret_passages is not None:
            closets = sum(
                room.role == "secret" or self._wish_of(room).hidden for room in self.all_rooms
            )
            if (
                found := max(min(len(covers), self._secret_doors()) - closets, 0)
            ) < wishes.secret_passages:
                yield (
                    f"The floor has {_counted(found, 'secret passage')}, "
                    f"not {wishes.secret_passages}: no loop suited."
                )
        if wishes.back_way and not any(thing.shortcut for thing in self.all_things):
            yield (
                "The floor has no back way: no corridor could be led from the far end to the start."
            )

    def _secret_doors(self) -> int:
        """Covers side by side are one door."""
        count = 0
        for floor in self.floors:
            covers: set[XY] = {(t.x, t.y) for t in floor.things if t.type == "cover"}
            count += sum((x - 1, y) not in covers and (x, y - 1) not in covers for x, y in covers)
        return count

    def plan(self) -> Sentences:
        plan = self.asked.plan
        assert plan is not None
        rooms = {room.node: room for room in self.all_rooms if room.node}
        for name, wish, _, _, is_junction in plan.rooms:
            if name not in rooms and not is_junction:
                yield f"The plan's {name} has no room to itself: the drawing stands for it."
            for fault in self._faults(wish, rooms[name]) if name in rooms else ():
                yield f"The plan's {name} {fault}."
        names = {room.id: name for name, room in rooms.items()}
        for a, b, gate, _ in plan.links:
            one, other = plan.rooms[a].name, plan.rooms[b].name
            if one in rooms and other in rooms:
                found = [gates for end, gates in self._onward(rooms[one].id, names) if end == other]
                if not found:
                    yield f"No passage joins {one} and {other}, because of the drawing."
                elif gate.is_secret and not any(
                    g.type == "cover" for gates in found for g in gates
                ):
                    yield f"The way between {one} and {other} is a lift, and so not secret."
        if self.asked.bare and any(link.gate.lock is not None for link in plan.links):
            yield "The floor is bare but for its locks, which the plan asks for."

    def _onward(
        self, start: RoomId, names: dict[RoomId, str]
    ) -> Iterator[tuple[str, tuple[Thing, ...]]]:
        """The rooms of the plan that a room leads to through added ones, with the gates on
        the way."""
        seen = {start}
        todo: list[tuple[RoomId, tuple[Thing, ...]]] = [(start, ())]
        for id, gates in todo:
            for way in self.ways[id]:
                if way.to in names:
                    yield names[way.to], gates + way.gates
                elif way.to not in seen:
                    seen.add(way.to)
                    todo.append((way.to, gates + way.gates))


def _count_of(wish: ThingWish, things: list[Thing]) -> int:
    """A goblin archer is a goblin, and a brazier may be a light or a prop."""
    types = ("prop", "light") if wish.type == "prop" else (wish.type,)
    name = (wish.name or "").lower()
    return sum(thing.type in types and name in (thing.name or "").lower() for thing in things)


def _totals(counts: Iterator[tuple[str | None, int]]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for kind, count in counts:
        if kind:
            totals[kind] += count
    return totals
