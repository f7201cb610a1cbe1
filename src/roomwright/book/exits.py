"""What the key says of getting about: exits, secret doors, locks, keys, stairs and lifts."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from zlib import crc32

from roomwright.book.atlas import Atlas, BookMap, Spot, dungeon_of, recorded
from roomwright.book.dealing import Dealer
from roomwright.book.outline import Clause, Paragraph
from roomwright.book.ways import MOST_ENDS, End, Way
from roomwright.book.wording import AS_NOTED, measured, name_of, sentence
from roomwright.grid import beside, clumps
from roomwright.sheet import Thing
from roomwright.sheet.tiles import DOOR_TYPES, FACINGS, WATER, along_wall
from roomwright.themes.nouns import capitalised, listed, some, the

_LONG_PASSAGE = 8
_MOST_NAMED = 4
_SECRET_DOOR = re.compile(r"\bsecret door|\bdoor [^.:]{1,40}: secret\b")
_STAIRS = {"entrance": "the way in", "exit": "the way out"}


class Exits:
    """Words for the ways about one map."""

    def __init__(self, atlas: Atlas, here: BookMap, dealer: Dealer) -> None:
        self.atlas, self.here, self.dealer = atlas, here, dealer
        self.ways = [here.ways.out_of(room) for room in range(len(here.sheet.rooms))]
        self.doorways: dict[int, list[tuple[int, Way]]] = {}
        """By the `id()` of a door, the rooms in whose walls it hangs."""
        for room, ways in enumerate(self.ways):
            for way in ways:
                for door in way.doors:
                    self.doorways.setdefault(id(door), []).append((room, way))
        self._clues: dict[int, str] = {}

    def of_room(self, room: int) -> Iterator[Paragraph]:
        """The plain exits together, and then each secret one with its clue."""
        plain = []
        secret = []
        for way, direction in zip(self.ways[room], _directions(self.ways[room]), strict=True):
            cover = next((door for door in way.doors if door.type == "cover"), None)
            if cover is None:
                plain.append(Clause(f"{capitalised(direction)}:", self._exit(way)))
            else:
                text = sentence(
                    f"{_steps(way, self.here)} {self._leads(way)}{self._locked(cover)}",
                    self._clue(way, room),
                )
                secret.append([Clause(f"Secret door, {direction}.", text)])
        yield from filter(None, (plain, *secret))

    def of_things(self, things: Sequence[Thing]) -> Iterator[Paragraph]:
        """A paragraph for each thing that locks, opens or carries, and is not an exit's door."""
        # The leaves of a wide door are one door, and the squares of a wide stair one stair.
        doors = {(t.x, t.y): t for t in things if t.type in DOOR_TYPES}
        chosen = [t for t in things if t.type not in DOOR_TYPES]
        chosen += (doors[leaves[0]] for leaves in clumps(doors))
        clauses = (clause for t in chosen for clause in self._clauses(Spot(self.here, t)))
        return ([clause] for clause in dict.fromkeys(clauses))

    def _clauses(self, spot: Spot) -> Iterator[Clause]:
        thing = spot.thing
        if thing.type in ("entrance", "exit"):
            yield self._stairs(spot)
        elif thing.type == "lift":
            yield from self._lift(spot)
        elif thing.type == "cover" and id(thing) not in self.doorways:
            clue = self.dealer.deal(self.here.lore.secret_doors)
            yield Clause("Secret door.", sentence(clue, self._locked(thing).strip(", ")))
        elif thing.lock is not None and id(thing) not in self.doorways:
            yield Clause(sentence(name_of(thing)), sentence(self._locked(thing).strip(", ")))
        if thing.opens is not None or thing.type in ("key", "switch"):
            yield self._opener(spot)

    def _exit(self, way: Way) -> str:
        steps = _steps(way, self.here)
        if not way.doors:
            return f"{steps or self._opening_name(way)} {self._leads(way)}."
        door = next((door for door in way.doors if door.lock is not None), way.doors[0])
        what = self._door_name(door, way)
        if door.lock not in (None, ""):
            what = f"{_state(door)} {what} ({self._means(door)})"
        return f"{' and '.join(filter(None, (what, steps)))} {self._leads(way)}."

    def _opening_name(self, way: Way) -> str:
        if way.frame:
            return name_of(way.frame)
        if self._is_frozen(way):
            return "over the ice"
        wet = [self.here.sheet.tile_at(*at) == WATER for at in way.squares]
        if any(wet):
            return "waterway" if all(wet) else "partly flooded passage"
        return "opening" if way.ends and not way.ends[0].steps else "passage"

    def _is_frozen(self, way: Way) -> bool:
        """By the ground beyond it, since a patch of ice in the room is no lake."""
        ways = self.here.ways
        room = ways.owner[way.squares[0]]
        near = {each for at in way.squares for each in beside(at)} & ways.open
        beyond = [at for at in near if ways.owner.get(at) != room]
        return 2 * sum(map(self.here.is_ice, beyond)) > len(beyond)

    def _door_name(self, door: Thing, way: Way) -> str:
        """Both rooms of a doorway give it the same name, which depends on its square alone."""
        names, square = self.here.lore.doors, min((each.x, each.y) for each in way.doors)
        if door.name:
            return name_of(door)
        # The theme's names include curtains and the like, so a door with a lock takes none of them.
        name = "door" if door.lock is not None else names[crc32(b"%d %d" % square) % len(names)]
        return f"wide {name}" if len(way.doors) >= len(way.squares) > 1 else name

    def _leads(self, way: Way) -> str:
        stairs = list(dict.fromkeys(_STAIRS[thing.type] for thing in way.stairs))
        if not way.ends and not stairs:
            if way.blocker:
                return f"shut off by {some(self.here.lore, 'prop', name_of(way.blocker))}"
            return "to a dead end" if way.is_dead_end else "into the distance"
        forks = len(way.ends) + len(stairs) > 1
        plain, remarked = [], []
        for end in sorted(way.ends[:MOST_ENDS], key=lambda end: end.room):
            remark = self._remark(end, briefly=forks, has_door=forks or bool(way.doors))
            if remark:
                remarked.append(f"{self.here.number(end.room)} ({remark})")
            else:
                plain.append(self.here.number(end.room))
        plain += stairs + ["beyond"] * (len(way.ends) > MOST_ENDS)
        # After "6, 7 or 8", a lock would seem to stand before all three.
        places = ", or to ".join(filter(None, (listed(plain, "or"), *remarked)))
        return "to a passage, and on " * bool(forks and way.doors) + f"to {places}"

    def _remark(self, end: End, briefly: bool, has_door: bool) -> str:
        remarks = []
        if end.steps >= _LONG_PASSAGE and not briefly:
            remarks.append(measured(self.here.lore, end.steps))
        for thing in end.passed:
            if thing.type == "trap":
                remarks.append("trapped")
            elif thing.type == "cover":
                remarks.append("by a secret door")
            elif thing.lock is not None:
                remarks.append(f"by a {_state(thing)} door: {self._means(thing)}")
            elif not has_door:
                remarks.append("by a door")
        return ", ".join(dict.fromkeys(remarks))

    def _clue(self, way: Way, room: int) -> str:
        """How it is found. Two rooms that share the door share the clue."""
        cover = next(door for door in way.doors if door.type == "cover")
        is_shared = len(self.doorways[id(cover)]) > 1
        if is_shared and self.here.sheet.rooms[room].role == "secret":
            return "Plain to see from this side"
        notes = (self.here.told[each] for each, _ in self.doorways[id(cover)])
        if cover.by != "generator" and any(map(_SECRET_DOOR.search, notes)):
            return AS_NOTED
        if id(cover) not in self._clues:
            self._clues[id(cover)] = self.dealer.deal(self.here.lore.secret_doors)
        return self._clues[id(cover)]

    def _locked(self, thing: Thing) -> str:
        """As in ", locked (the silver key, in room 2)"; nothing for a thing with no lock."""
        if thing.lock in (None, ""):
            return ""
        return f", {_state(thing)} ({self._means(thing)})"

    def _means(self, thing: Thing) -> str:
        """What opens a lock, and where that is."""
        openers = self.atlas.matching("opens", thing.lock, Spot(self.here, thing))
        means = dict.fromkeys(
            f"{the(self._opener_name(spot.thing))}, in {spot.where(self.here)}"
            for spot in openers[:_MOST_NAMED]
        )
        return "; or ".join(means) or "nothing here opens it"

    def _opener_name(self, thing: Thing) -> str:
        is_called = thing.type == "key" and isinstance(thing.opens, str) and thing.opens.isalpha()
        return f"{thing.opens} key" if is_called and not thing.name else name_of(thing)

    def _opener(self, spot: Spot) -> Clause:
        thing = spot.thing
        locks = self.atlas.matching("lock", thing.opens, spot)
        places = list(dict.fromkeys(self._lock_place(lock) for lock in locks))
        places[_MOST_NAMED:] = ["others like them"] * (len(places) > _MOST_NAMED)
        text = f"{the(self._opener_name(thing))} opens {listed(places) or 'nothing here'}"
        away = next((lock for lock in locks if lock.map is not self.here), None)
        lead = "Switch." if thing.type == "switch" else "Key."
        return Clause(lead, sentence(text), away and away.map.anchor(away.room))

    def _lock_place(self, lock: Spot) -> str:
        thing = lock.thing
        what = "secret door" if thing.type == "cover" else name_of(thing)
        what = "shortcut" if thing.shortcut else what
        doorways = self.doorways.get(id(thing)) if lock.map is self.here else None
        if not doorways:
            return f"{the(what)} in {lock.where(self.here)}"
        room, way = doorways[0]
        if len(way.ends) != 1:
            return f"the {FACINGS[way.side]} {what} of room {self.here.number(room)}"
        rooms = [self.here.number(each) for each in sorted((room, way.ends[0].room))]
        return f"{the(what)} between rooms {listed(rooms)}"

    def _stairs(self, spot: Spot) -> Clause:
        here, is_entrance = self.here, spot.thing.type == "entrance"
        level = here.level + (-1 if is_entrance else 1)
        climbs = dungeon_of(here.sheet).get("climbs") is True
        lead = "Stairs down" if is_entrance == climbs else "Stairs up"
        if other := self.atlas.stairs("exit" if is_entrance else "entrance", level):
            return Clause(lead, f"to {other.where(here)}.", other.map.anchor(other.room))
        floors = dungeon_of(here.sheet).get("floors")
        is_grown_there = here.level == recorded(here.sheet, "floor")
        if is_grown_there and 1 <= level <= (floors if type(floors) is int else here.level):
            return Clause(lead, f"to level {level}.")
        what = sentence(name_of(spot.thing)) + " " if spot.thing.name else ""
        if is_entrance:
            return Clause("Way in.", f"{what}The party starts here.")
        # Stairs down, as an imported map has them, cannot lead to the open air.
        onward = f"{what}On" if what else "To the open air, or on"
        return Clause("Way out.", f"{onward} to a level of your own.")

    def _lift(self, spot: Spot) -> Iterator[Clause]:
        stops = self.atlas.matching("link", spot.thing.link, spot)
        for stop in stops[:_MOST_NAMED]:
            see = None if stop.map is self.here else stop.map.anchor(stop.room)
            yield Clause("Lift", f"to {stop.where(self.here)}.", see)
        if len(stops) > _MOST_NAMED:
            yield Clause("Lift", "to more stops besides.")
        if not stops:
            yield Clause("Lift.", "Its other end is not on this map.")


def _state(door: Thing) -> str:
    return "barred" if door.shortcut else "locked"


def _steps(way: Way, here: BookMap) -> str:
    rise = way.ends[0].rise if len(way.ends) == 1 else 0
    return f"{'slope' if here.is_cave else 'steps'} {'up' if rise > 0 else 'down'}" if rise else ""


def _directions(ways: list[Way]) -> Iterator[str]:
    """Where each way is."""
    totals, passed = Counter(way.side for way in ways), Counter[int]()
    for way in ways:
        yield along_wall(way.side, passed[way.side], totals[way.side])
        passed[way.side] += 1
