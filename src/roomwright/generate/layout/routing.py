"""Corridors that wind round whatever is in the way. The searches run on all the squares at once."""

from collections.abc import Iterable, Iterator

from roomwright.generate.choose.choice import Choice
from roomwright.generate.layout.passages import can_dig, lead_of
from roomwright.generate.layout.site import Passage, Placed, Site
from roomwright.generate.plan import OPEN, Gate
from roomwright.grid import XY, Box, ahead
from roomwright.grid.bits import BitGrid
from roomwright.rooms.ports import Port

Mouths = dict[XY, tuple[Placed, Port]]
"""For each square where a corridor can first bend after leaving a port, that port."""

_PLACES_TRIED = 10


class Window:
    """A part of the site as sets of bits.

    It may reach beyond the site, where nothing can be dug.
    """

    def __init__(self, site: Site, box: Box) -> None:
        self.site, self.grid = site, BitGrid(box)
        self.taken = self.grid.of_rows(site.rows)
        before, after = site.span
        inner = Box(box.left + 2, box.top + 2, box.right - 2, box.bottom - 2)
        self.inside = self.grid.of(Box(1, 1, site.width - 2, site.height - 2)) & self.grid.of(inner)
        """Where there may be floor."""
        centres = Box(1 + before, 1 + before, site.width - 2 - after, site.height - 2 - after)
        self.centres = self.grid.of(centres) & self.inside
        """Where the centre line of a corridor may run."""
        self._mouths: dict[Placed, tuple[Mouths, int]] = {}

    def clear_of(self, obstacles: int) -> int:
        """Where a corridor's centre line leaves a wall between it and the obstacles."""
        before, after = self.site.span
        return self.grid.all ^ self.grid.grown(obstacles, after + 1, before + 1)

    def squares_of(self, passage: Passage) -> int:
        bits = 0
        for box in passage.boxes():
            bits |= self.grid.of(box)
        return bits

    def mouths(self, rooms: Iterable[Placed]) -> tuple[Mouths, int]:
        """The mouths of the rooms' ports, and the set of their squares."""
        mouths: Mouths = {}
        bits = 0
        for room in rooms:
            if room not in self._mouths:
                own = {
                    self.mouth(room, port): (room, port)
                    for port in room.choice.template.ports[::-1]
                }
                squares = sum(map(self.grid.bit, own))
                self._mouths[room] = own, squares
            mouths |= self._mouths[room][0]
            bits |= self._mouths[room][1]
        return mouths, bits

    def mouth(self, room: Placed, port: Port) -> XY:
        return ahead((room.x + port.x, room.y + port.y), port.side, 1 + lead_of(self.site, port))

    def back(self, waves: list[int], square: XY, side: int) -> list[XY]:
        """From a square of the last wave to the first wave, going straight on wherever it can."""
        path, index, stride = [square], self.grid.index(square), self.grid.stride
        steps = (-stride, 1, stride, -1)
        for wave in waves[-2::-1]:
            for turn in (side, (side + 1) % 4, (side + 3) % 4, side ^ 2):
                if index + steps[turn] >= 0 and wave >> index + steps[turn] & 1:
                    square, side, index = ahead(square, turn), turn, index + steps[turn]
                    break
            path.append(square)
        return path

    def routes(
        self,
        room: Placed,
        others: Iterable[Placed],
        longest: int,
        avoid: int = 0,
        gate: Gate = OPEN,
    ) -> Iterator[Passage]:
        """Passages from a room to some others, shortest first, that keep a wall from `avoid`."""
        site, grid = self.site, self.grid
        (starts, first_wave), (ends, goals) = self.mouths([room]), self.mouths(others)
        waves = []
        free = self.centres & self.clear_of(self.taken | avoid)
        for wave in grid.waves(first_wave, free if goals & free else 0):
            waves.append(wave)
            if len(waves) + 2 > longest:
                return
            for square in grid.squares(wave & goals):
                other, entry = ends[square]
                path = self.back(waves, square, entry.side)
                port = starts[path[-1]][1]
                first, last = (
                    ahead(room.square_of(port), port.side),
                    ahead(other.square_of(entry), entry.side),
                )
                corners = _corners([first, *reversed(path), last])
                length = len(path) + lead_of(site, port) + lead_of(site, entry)
                passage = Passage(room, port, other, entry, corners, length, site.span, gate)
                if not _doubles_back(passage) and can_dig(site, passage):
                    yield passage

    def place(
        self, hosts: list[Placed], choice: Choice, gate: Gate = OPEN, avoid: int = 0, shun: int = 0
    ) -> Iterator[Passage]:
        """Passages to a new room, at places nearest by corridor to any of the hosts.

        The corridor keeps a wall from `avoid`, and the room from `shun`.
        """
        site, grid, template = self.site, self.grid, choice.template
        free = self.inside & ~grid.grown(self.taken | shun)
        corners = grid.corners_of(free, template.width, template.height)
        offsets = []
        for entry in [port for ports in template.sides for port in ports[:1]]:
            x, y = ahead((entry.x, entry.y), entry.side, 1 + lead_of(site, entry))
            offsets.append((x - template.block.left, y - template.block.top))
        goals = [grid.moved(corners, dx, dy) for dx, dy in offsets]
        diggable = self.centres & self.clear_of(self.taken | avoid)
        tries, resume = 0, 0
        for steps, wave in enumerate(grid.waves(self.mouths(hosts)[1], diggable)):
            for (dx, dy), goal in zip(offsets, goals, strict=True) if steps >= resume else ():
                for x, y in grid.squares(wave & goal):
                    room = site.sketch(
                        choice, x - dx - template.block.left, y - dy - template.block.top
                    )
                    if site.is_clear(*room.block.grown(1)):
                        if passage := self._route_to(hosts, room, steps + 40, avoid, gate):
                            yield passage
                        tries, resume = tries + 1, steps + 1 + tries
                    break
            if tries >= _PLACES_TRIED:
                return

    def _route_to(
        self, hosts: list[Placed], room: Placed, longest: int, avoid: int, gate: Gate
    ) -> Passage | None:
        """A passage from any of the hosts to a room that is not yet on the site."""
        site = self.site
        counts = len(site.rooms), len(site.passages)
        site.add(room)
        passage = next(
            self.routes(room, hosts, longest, avoid | self.grid.of(room.block), gate), None
        )
        site.take_back(*counts)
        return passage and passage.reversed()


def window_round(site: Site, rooms: Iterable[Placed], reach: int) -> Window:
    """The part of the site within reach of some rooms."""
    left, top, right, bottom = Box.round(c for room in rooms for c in room.block.corners()).grown(
        reach
    )
    box = Box(max(left, -2), max(top, -2), min(right, site.width + 1), min(bottom, site.height + 1))
    return Window(site, box)


def _corners(squares: list[XY]) -> list[XY]:
    bends = [
        here
        for before, here, after in zip(squares, squares[1:], squares[2:], strict=False)
        if before[0] != after[0] and before[1] != after[1]
    ]
    return [squares[0], *bends, squares[-1]]


def _doubles_back(passage: Passage) -> bool:
    """Whether it turns so tightly, or so soon, that it would run into its own side or its
    room's."""
    track = passage.track()
    if len(track) != passage.length or len({square for square, _ in track}) < len(track):
        return True
    corners, widest = (
        passage.corners,
        max(map(sum, (passage.span, passage.port_a.span, passage.port_b.span))),
    )
    for p, q, r, s in zip(corners, corners[1:], corners[2:], corners[3:], strict=False):
        is_u_turn = (q[0] - p[0]) * (s[0] - r[0]) + (q[1] - p[1]) * (s[1] - r[1]) < 0
        if is_u_turn and abs(r[0] - q[0]) + abs(r[1] - q[1]) < widest + 2:
            return True
    return False
