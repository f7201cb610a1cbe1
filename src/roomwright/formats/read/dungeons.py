"""Making a sheet of a dungeon from a game master's generator, which draws only what is open."""

from roomwright.formats.legends import PLAIN
from roomwright.formats.read.canvas import Canvas
from roomwright.formats.source import Source
from roomwright.grid import AROUND, SIDES, XY, Box, beside, clumps
from roomwright.sheet import Note, Sheet, Square, Thing
from roomwright.sheet.limits import MOST_NOTES, MOST_THINGS
from roomwright.sheet.parts import Fields
from roomwright.sheet.tiles import FACINGS, WALL

MOST_OPEN_SQUARES = 250_000
_SMALLEST_ROOM = 2


class Dungeon:
    """Open squares and what is on them, in the file's own coordinates, which may be negative."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.squares: dict[XY, str] = {}
        self.things: list[Thing] = []
        self.notes: list[Note] = []
        self.notices: list[str] = []
        self.rooms: list[list[XY]] = []
        """The squares of each, the nearest to its middle first."""
        self.solid: set[XY] = set()
        self._taken: set[XY] = set()
        self._noted: set[XY] = set()

    def check_area(self, squares: int) -> None:
        """Refuse a dungeon that is far past any that these generators make."""
        if squares > MOST_OPEN_SQUARES:
            self.source.refuse(f"it has over {MOST_OPEN_SQUARES:,} squares, the limit. Split it.")

    def add_room(self, squares: list[XY], words: str = "", is_round: bool = False) -> list[XY]:
        """Note a room, with a kind by its shape, as only a room with a kind is harvested."""
        box = Box.round(squares)
        across, down = box.left + box.right, box.top + box.bottom
        squares = sorted(squares, key=lambda s: (2 * s[0] - across) ** 2 + (2 * s[1] - down) ** 2)
        if min(box.width, box.height) >= _SMALLEST_ROOM:
            self.rooms.append(squares)
            is_large = min(box.width, box.height) >= 5 and len(squares) >= 35
            kind = "ROTUNDA" if is_round else "HALL" if is_large else "CHAMBER"
            words = f"{kind}. {words}" if words else kind
        # On a picture, two labels in one row would cover each other.
        labelled = {y for x, y in squares if (x, y) in self._noted}
        self.write(next((s for s in squares if s[1] not in labelled), squares[0]), words)
        return squares

    def put(
        self,
        square: XY,
        type_: str,
        name: str | None = None,
        side: int | None = None,
        solid: bool = False,
    ) -> None:
        """Add a thing, if its square is open. `side` is the way that it faces."""
        if square not in self.squares:
            self.notices.append(f"A {name or type_} lies outside the dungeon, and was left out.")
            return
        if len(self.things) >= MOST_THINGS:
            self.source.refuse(f"the map has over {MOST_THINGS:,} things, the limit. Split it.")
        facing = None if side is None else FACINGS[side]
        self.things.append(Thing(type_, *square, name, facing, solid or None))
        self._taken.add(square)
        if solid:
            self.solid.add(square)

    def is_free(self, square: XY) -> bool:
        """Whether a square is open and has no thing on it."""
        return square in self.squares and square not in self._taken

    def free_in(self, squares: list[XY]) -> XY:
        """The first of some squares that has no thing and no note, or else the first."""
        return next((s for s in squares if self.is_free(s) and s not in self._noted), squares[0])

    def near_entrance(self) -> list[XY]:
        """The open squares, the nearest to the way in first."""
        start = self._entrance() or next(iter(self.rooms), list(self.squares))[0]
        return list(_by_distance(start, dict.fromkeys(self.squares)))

    def _entrance(self) -> XY | None:
        return next(((t.x, t.y) for t in self.things if t.type == "entrance"), None)

    def write(self, square: XY, text: str, extra: Fields | None = None) -> None:
        """Add a note, unless it has no words."""
        if len(self.notes) >= MOST_NOTES:
            self.source.refuse(f"the map has over {MOST_NOTES:,} notes, the limit. Split it.")
        if text.strip():
            self.notes.append(Note(*square, " ".join(text.split()), extra or {}))
            self._noted.add(square)

    def sheet(self, title: str | None, story: str | None, goal: list[XY] | None = None) -> Sheet:
        """The dungeon, walled round. If it has no exit, one is put in `goal` or far away."""
        if not self.squares:
            self.source.refuse("the dungeon has no rooms or corridors. Export it again.")
        box = Box.round(list(self.squares))
        left, top = box.left - 1, box.top - 1
        canvas = Canvas(self.source, box.width + 2, box.height + 2, PLAIN)
        sealed = self._add_ends(goal, left, top)
        for x, y in self.squares:
            for dx, dy in AROUND:
                canvas.rows[y + dy - top][x + dx - left] = WALL
        for (x, y), tile in self.squares.items():
            canvas.rows[y - top][x - left] = tile
        canvas.things = [thing.moved(thing.x - left, thing.y - top) for thing in self.things]
        for note in self.notes:
            x, y = min(max(note.x, box.left), box.right), min(max(note.y, box.top), box.bottom)
            canvas.notes.append(note.moved(x - left, y - top))
        canvas.notices = list(dict.fromkeys(self.notices))
        sheet = canvas.sheet(title or self.source.stem)
        sheet.story = " ".join((story or "").split()) or None
        sheet.sealed = [Square(x - left, y - top) for x, y in sealed]
        return sheet

    def _add_ends(self, goal: list[XY] | None, left: int, top: int) -> list[XY]:
        """Add the entrance and exit that a walk needs, and give the squares out of its reach."""

        def add(type_: str, among: list[XY], lack: str) -> XY:
            x, y = square = self.free_in(among)
            self.put(square, type_)
            self.notices.append(
                f"It has no {lack}, so the {type_} is put at x {x - left}, y {y - top}."
            )
            return square

        ground = dict.fromkeys(square for square in self.squares if square not in self.solid)
        start = self._entrance()
        if start is None:
            largest = max(clumps(ground), key=len)
            within = set(largest)
            parts = filter(None, ([s for s in room if s in within] for room in self.rooms))
            start = add("entrance", next(parts, largest), "way in")
        reached = _by_distance(start, ground)
        for thing in self.things:
            if thing.type == "exit" and (thing.x, thing.y) not in reached:
                thing.type = "stairs"
        if not any(thing.type == "exit" for thing in self.things):
            last, *rooms = ([s for s in room if s in reached] for room in (goal or [], *self.rooms))
            far = max(filter(None, rooms), key=lambda room: reached[room[0]], default=None)
            add("exit", last or far or list(reversed(reached)), "way down")
        sealed = [square for square in ground if square not in reached]
        if sealed:
            x, y = sealed[0]
            self.notices.append(
                f"{len(sealed):,} of its squares cannot be walked to, as at x {x - left}, "
                f"y {y - top}. They are marked as sealed."
            )
        return sealed


def side_of(dx: object, dy: object) -> int | None:
    """The side that a step of one square leads to."""
    return next((side for side, step in enumerate(SIDES) if step == (dx, dy)), None)


def _by_distance(start: XY, ground: dict[XY, None]) -> dict[XY, int]:
    steps = {start: 0}
    queue = [start]
    for square in queue:
        for neighbour in beside(square):
            if neighbour in ground and neighbour not in steps:
                steps[neighbour] = steps[square] + 1
                queue.append(neighbour)
    return steps
