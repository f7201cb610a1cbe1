"""A floor's file read square by square, with no code of the product's, to hold the product to."""

from collections import Counter, defaultdict
from functools import cached_property
from itertools import combinations


def spread(starts, onward):
    """Everything that can be got to from the starts, with the steps that it takes."""
    found = dict.fromkeys(starts, 0)
    for here in (todo := list(found)):
        for there in onward(here):
            if there not in found:
                found[there] = found[here] + 1
                todo.append(there)
    return found


def groups(members, onward):
    members = set(members)
    left = set(members)
    while left:
        group = set(spread([left.pop()], lambda here: members.intersection(onward(here))))
        left -= group
        yield group


class ReadFloor:
    """The sheets of one floor. A square is (sheet, x, y)."""

    def __init__(self, *sheets):
        self.files = [sheet.to_dict() for sheet in sheets]
        self.tiles, self.levels, self.free, self.owner = {}, {}, set(), {}
        self.things, self.rooms = [], {}
        for page, file in enumerate(self.files):
            opens = {
                ".",
                "~",
                *(c for c, tile in file.get("legend", {}).items() if tile.get("open")),
            }
            self.tiles |= _marks(page, file["squares"])
            self.levels |= {s: int(c, 36) for s, c in _marks(page, file.get("heights", [])).items()}
            self.free |= {s for s, c in self.tiles.items() if s[0] == page and c in opens}
            self.things += [t | {"at": (page, t["x"], t["y"])} for t in file["things"]]
            for room in file["rooms"]:
                mask = room.get("mask") or ["." * room["width"]] * room["height"]
                own = {(page, room["x"] + x, room["y"] + y) for _, x, y in _marks(page, mask)}
                self.rooms[room["id"]] = room | {"own": own}
                self.rooms[room["id"]]["kind"] = (room["kind"] or "").removesuffix(" ROOM")
                self.owner |= dict.fromkeys(own, room["id"])
        self.free -= {thing["at"] for thing in self.things if thing.get("solid")}

    def of(self, *types):
        return [thing for thing in self.things if thing["type"] in types]

    def inside(self, room, *types):
        return [thing for thing in self.of(*types) if thing["at"] in room["own"]]

    def having(self, **fields):
        return [r for r in self.rooms.values() if all(r.get(k) == v for k, v in fields.items())]

    def steps(self, square):
        return self._steps[square]

    @cached_property
    def _steps(self):
        levels = {square: self.levels.get(square, 0) for square in self.free}
        steps = {square: [] for square in levels}
        for square, level in levels.items():
            page, x, y = square
            for near in ((page, x + 1, y), (page, x, y + 1)):
                if -2 < levels.get(near, -9) - level < 2:
                    steps[square].append(near)
                    steps[near].append(square)
        return steps

    @cached_property
    def shafts(self):
        stops = defaultdict(list)
        for lift in self.of("lift"):
            stops[lift.get("link")].append(lift["at"])
        return list(stops.values())

    def _moves(self, square):
        return self._steps[square] + self._rides.get(square, [])

    @cached_property
    def _rides(self):
        return {stop: stops for stops in self.shafts for stop in stops}

    def walk(self, shut=()):
        """The steps from the entrance to each square, through any lock but none of `shut`."""
        [entrance], shut = self.of("entrance"), set(shut)
        return spread(
            [entrance["at"]], lambda here: [n for n in self._moves(here) if n not in shut]
        )

    def walk_with_keys(self):
        """The squares that can be got to, passing each lock only once its key has been found."""
        held = set()
        while True:
            locks = [t["at"] for t in self.things if t.get("lock") not in (None, *held)]
            walked = self.walk(shut=locks).keys()
            keys = [thing for thing in self.things if thing.get("opens") is not None]
            found = {key["opens"] for key in keys if walked & self._stands_for(key["at"])}
            if found == held:
                return set(walked)
            held = found

    def _stands_for(self, square):
        page, x, y = square
        beside = {(page, x + 1, y), (page, x - 1, y), (page, x, y + 1), (page, x, y - 1)}
        return {square} if square in self.free else beside

    @cached_property
    def passages(self):
        """Each corridor, and each pair of rooms that touch, as (the rooms' ids, its squares)."""
        doors = {thing["at"] for thing in self.of("door", "cover")}
        owner = {s: id for s, id in self.owner.items() if s in self.free and s not in doors}
        found = [
            ({owner[n] for square in corridor for n in self.steps(square) if n in owner}, corridor)
            for corridor in groups(self.free - owner.keys(), self.steps)
        ]
        touching = {
            frozenset((owner[s], owner[n])) for s in owner for n in self.steps(s) if n in owner
        }
        found += [(set(pair), set()) for pair in touching]
        return [(ends, squares) for ends, squares in found if len(ends) > 1]

    @cached_property
    def rides(self):
        """The rooms that each shaft joins. A lift in a corridor serves all that it opens on."""

        def onward(square):
            return [] if square in self.owner else self.steps(square)

        ends = (
            {self.owner[square] for square in spread(stops, onward) if square in self.owner}
            for stops in self.shafts
        )
        return [each for each in ends if len(each) > 1]

    @cached_property
    def pairs(self):
        """The pairs of rooms that a passage or a lift joins."""
        every = [ends for ends, _ in self.passages] + self.rides
        return {frozenset(pair) for ends in every for pair in combinations(ends, 2)}

    def next_to(self, room):
        return {id for pair in self.pairs if room["id"] in pair for id in pair} - {room["id"]}

    @cached_property
    def loops(self):
        """The holes in the floor that do not lie within a single room's box."""
        place = {}
        for id, room in self.rooms.items():
            if self.files[0]["generator"]["algorithm"] != "cave":
                page = min(room["own"])[0]
                xs, ys = (
                    range(room[a], room[a] + room[b]) for a, b in (("x", "width"), ("y", "height"))
                )
                place |= {(page, x, y): id for x in xs for y in ys}
        place |= self.owner

        def within(square):
            return [
                n for n in self.steps(square) if square in place and place.get(n) == place[square]
            ]

        return _holes(self.free, self.steps) - _holes(self.free, within)

    @property
    def locks(self):
        return {t["lock"] for t in self.things if t.get("lock") and not t.get("shortcut")}

    def count(self, field):
        return Counter(room[field] for room in self.rooms.values())


def _marks(page, rows):
    return {(page, x, y): c for y, row in enumerate(rows) for x, c in enumerate(row) if c != " "}


def _holes(squares, steps):
    onward = {square: steps(square) for square in squares}
    blocks = 0
    for page, x, y in squares:
        ring = [(page, x, y), (page, x + 1, y), (page, x + 1, y + 1), (page, x, y + 1)]
        blocks += all(ring[i] in onward.get(ring[i - 1], ()) for i in range(4))
    pieces = sum(1 for _ in groups(squares, onward.__getitem__))
    return sum(map(len, onward.values())) // 2 - len(squares) + pieces - blocks
