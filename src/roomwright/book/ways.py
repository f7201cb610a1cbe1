"""The ways out of each room, read from the squares themselves.

So they are as true of a drawing, an imported map or an edited floor as of one just grown. A room's
`doors` field is too little: the key also tells of dead ends, and of the stairs and traps on a way.
"""

from collections import Counter, defaultdict
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from roomwright.draw.furniture import furniture_of
from roomwright.grid import SIDES, XY, beside, clumps
from roomwright.sheet import Sheet, Thing
from roomwright.sheet.tiles import DOOR_TYPES

MOST_ENDS = 8
"""A passage that branches is followed only to its nearest rooms."""
# Without these, each thing in one vast maze would cost a walk through all of it.
_MOST_WALKED = 10_000
_MOST_WALKED_TO_PLACE = 400


class End(NamedTuple):
    """A room that a passage leads to, by its place in `Sheet.rooms`."""

    room: int
    steps: int
    rise: int
    """How many levels higher it lies."""
    passed: tuple[Thing, ...]
    """The doors and traps on the shortest way there, in order."""


class Way(NamedTuple):
    """One opening in a room's wall. Doors side by side are one."""

    side: int
    squares: list[XY]
    """The room's own squares at the opening."""
    doors: list[Thing]
    ends: list[End]
    """Nearest first."""
    is_dead_end: bool
    blocker: Thing | None
    """Something solid that it comes up against, such as the bars across a channel."""
    frame: Thing | None = None
    """An archway or some steps in the opening itself."""
    stairs: tuple[Thing, ...] = ()
    """The entrances and exits that lie in the passage."""


class Ways:
    """Who owns each square of a sheet, and where one can walk from it."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        opens = sheet.open_tiles
        self.open = {
            (x, y) for y, row in enumerate(sheet.squares) for x, c in enumerate(row) if c in opens
        }
        self.squares: list[list[XY]] = [list(room.squares()) for room in sheet.rooms]
        self.owner: dict[XY, int] = {
            at: index for index, squares in enumerate(self.squares) for at in squares
        }
        self._solid = {(thing.x, thing.y): thing for thing in sheet.things if thing.solid}
        self._met: dict[XY, list[Thing]] = defaultdict(list)
        self._stairs: dict[XY, Thing] = {}
        self._frames: dict[XY, Thing] = {}
        for thing in sheet.things:
            at = thing.x, thing.y
            if thing.type in (*DOOR_TYPES, "trap"):
                self._met[at].append(thing)
            elif thing.type in ("entrance", "exit") and at not in self.owner:
                self._stairs[at] = thing
            elif furniture_of(thing) in ("arch", "steps"):
                self._frames[at] = thing

    def out_of(self, room: int) -> list[Way]:
        """A room's ways out, clockwise from the north."""
        edge: list[list[XY]] = [[] for _ in SIDES]
        for at in self.squares[room]:
            if at in self.open and at not in self._solid and self.owner[at] == room:
                for side, near in enumerate(beside(at)):
                    is_barred = near in self._solid and self._is_barred(near, side)
                    if self.owner.get(near) != room and (is_barred or self._can_step(at, near)):
                        edge[side].append(at)
        # A ragged mouth opens on more than one side, and is still one way out.
        outside: dict[XY, list[tuple[int, XY]]] = defaultdict(list)
        for side, squares in enumerate(edge):
            for at in squares:
                outside[beside(at)[side]].append((side, at))
        alike: dict[tuple[int | None, bool], list[XY]] = defaultdict(list)
        for at, steps in outside.items():
            alike[self.owner.get(at), bool(self._doors_on([at, steps[0][1]]))].append(at)
        ways = [
            self._way(room, mouth, [step for at in mouth for step in outside[at]])
            for squares in alike.values()
            for mouth in self._mouths(squares)
        ]
        return sorted(filter(None, ways), key=lambda way: (way.side, way.squares[0][way.side % 2]))

    def rooms_near(self, at: XY) -> list[int]:
        """The rooms nearest to a square of a passage, or to one in the wall beside it."""
        starts = [at] if at in self.open else [near for near in beside(at) if near in self.open]
        return [end.room for end in self._follow(None, starts, at, _MOST_WALKED_TO_PLACE)[0]]

    def _mouths(self, squares: list[XY]) -> list[list[XY]]:
        """Squares that touch at a corner are one mouth, unless rock parts them."""
        own, whose = set(squares), self.owner.get(squares[0])
        between = [
            at
            for at, touches in Counter(near for at in squares for near in beside(at)).items()
            if touches > 1 and at in self.open and self.owner.get(at) == whose
        ]
        return [[at for at in clump if at in own] for clump in clumps([*squares, *between])]

    def _doors_on(self, squares: list[XY]) -> list[Thing]:
        things = (thing for at in dict.fromkeys(squares) for thing in self._met.get(at, ()))
        return [thing for thing in things if thing.type in DOOR_TYPES]

    def _side_of(self, room: int, steps: list[tuple[int, XY]]) -> int:
        """The way that an opening faces. A ragged one also goes by where in the room it lies."""
        box, sides = self.sheet.rooms[room], [side for side, _ in steps]
        across = (fmean(x + 0.5 for _, (x, _) in steps) - box.x) / box.width - 0.5
        down = (fmean(y + 0.5 for _, (_, y) in steps) - box.y) / box.height - 0.5

        def fitness(side: int) -> float:
            return sides.count(side) / len(sides) + across * SIDES[side][0] + down * SIDES[side][1]

        return max(sorted(set(sides)), key=fitness)

    def _can_step(self, at: XY, to: XY) -> bool:
        is_free = to in self.open and to not in self._solid
        return is_free and abs(self.sheet.level_at(*at) - self.sheet.level_at(*to)) <= 1

    def _is_barred(self, at: XY, side: int) -> bool:
        """Whether a solid thing stands across a passage, and not merely in a niche."""
        return at in self.open and at not in self.owner and beside(at)[side] in self.open

    def _way(self, room: int, mouth: list[XY], steps: list[tuple[int, XY]]) -> Way | None:
        inside = [at for _, at in steps]
        doors = self._doors_on([*inside, *mouth])
        side, free = self._side_of(room, steps), [at for at in mouth if at not in self._solid]
        if not free:
            return Way(side, inside, doors, [], True, self._solid[mouth[0]])
        ends, walked = self._follow(room, free, inside[0], _MOST_WALKED)
        stairs = tuple(filter(None, map(self._stairs.get, walked)))
        own = set(map(id, doors))
        ahead = (near for at in walked for near in beside(at) if near not in self.owner)
        blocker = None if ends else next(filter(None, map(self._solid.get, ahead)), None)
        if not (ends or doors or stairs) and len(walked) < 2 * len(mouth):
            return None  # It is a niche in the wall.
        ends = [
            end._replace(passed=tuple(t for t in end.passed if id(t) not in own)) for end in ends
        ]
        is_dead_end = not ends and len(walked) < _MOST_WALKED
        frame = next(filter(None, map(self._frames.get, (*inside, *mouth))), None)
        return Way(side, inside, doors, ends, is_dead_end, blocker, frame, stairs)

    def _follow(
        self, room: int | None, starts: list[XY], origin: XY, most: int
    ) -> tuple[list[End], list[XY]]:
        """The rooms that a passage leads to, and the squares that were walked."""
        ends: dict[int, End] = {}
        todo: list[tuple[XY, int, tuple[Thing, ...]]] = [(at, 0, ()) for at in starts]
        seen = set(starts)
        for at, steps, passed in islice(todo, most):
            passed += tuple(self._met.get(at, ()))
            if (owner := self.owner.get(at)) is not None:
                rise = self.sheet.level_at(*at) - self.sheet.level_at(*origin)
                ends.setdefault(owner, End(owner, steps, rise, passed))
                if len(ends) > MOST_ENDS:
                    break
                continue
            for near in beside(at):
                is_back = room is not None and self.owner.get(near) == room
                if near not in seen and not is_back and self._can_step(at, near):
                    seen.add(near)
                    todo.append((near, steps + 1, passed))
        return list(ends.values()), [at for at, _, _ in todo]
