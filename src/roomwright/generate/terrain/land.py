"""A map's ground, which can be dug and worn away with no change to what joins what.

A square is dug or worn away only where the open squares round it are all in one run, and so are
those of its own sort, room or tunnel. Then no two rooms meet, no two tunnels meet, nothing is cut
off, and no loop is made or lost.
"""

from roomwright.generate.dice import Dice
from roomwright.generate.map import LEVEL_BYTES, Map, MapRoom
from roomwright.generate.terrain.plane import Plane
from roomwright.grid import Box
from roomwright.sheet.tiles import FLOOR, ROCK, WALL, WATER

_OWN = bytes(code != ord(ROCK) for code in range(256))


class Land:
    """`rooms` are the generated rooms that may change. All others are left as they are."""

    def __init__(self, map: Map, rooms: list[MapRoom], dice: Dice) -> None:
        self.map, self.plane = map, Plane(map, dice)
        plane, squares = self.plane, map.squares
        own_tiles = (128 + n for n, tile in enumerate(map.legend.values()) if tile.open)
        self.open = plane.read(squares, bytes([ord(FLOOR), ord(WATER), *own_tiles]))
        self.was_open = self.open
        self.inside = self._inside(rooms)
        """The rooms' squares, with their pits and pillars."""
        built = self._built(rooms)
        self.rooms = self.inside & self.open
        self.tunnels = self.open & ~self.inside & ~built
        self.rock = plane.read(squares, (ROCK + WALL).encode()) & ~self.inside & ~built
        self.levels = self._levels()
        """By level, the open squares that are at it."""
        self.held = plane.of(map.keep_clear)
        self.fixed = (
            plane.grown(built | self._fittings() | self._cliffs()) | plane.all ^ plane.inner
        )
        """Nothing here is dug or worn away."""

    def _inside(self, rooms: list[MapRoom]) -> int:
        layer, stride = bytearray(self.plane.size), self.map.stride
        for room in rooms:
            shape, start = room.choice.template.shape, room.y * stride + room.x
            assert shape is not None
            for row in shape.rows:
                # The boxes of two chambers may overlap.
                end = start + len(row)
                own = int.from_bytes(row.translate(_OWN)) | int.from_bytes(layer[start:end])
                layer[start:end] = own.to_bytes(len(row))
                start += stride
        return self.plane.read(layer, b"\1")

    def _built(self, rooms: list[MapRoom]) -> int:
        map, plane, changing = self.map, self.plane, set(rooms)
        others = [room.listed for room in map.rooms if room not in changing]
        if not others and map.pinned == map.blank:
            return 0
        pinned = [square for room in others if room.source == "pinned" for square in room.squares()]
        boxes = (
            Box(room.x, room.y, room.x + room.width - 1, room.y + room.height - 1)
            for room in others
            if room.source != "pinned"
        )
        return plane.of_boxes(boxes) | plane.of(pinned) | plane.read(map.pinned, WALL.encode())

    def _fittings(self) -> int:
        """Doors need their posts, and stairs and switches their wall."""
        return self.plane.of((thing.x, thing.y) for thing in self.map.things)

    def _levels(self) -> dict[int, int]:
        heights, levels = self.map.heights, {0: self.open}
        for code in sorted(set(heights.translate(None, b" 0\n"))):
            raised = self.plane.read(heights, bytes([code])) & self.open
            level = int(chr(code), 36)
            levels[level] = levels.get(level, 0) | raised
            levels[0] ^= raised
        return dict(sorted(levels.items()))

    def _cliffs(self) -> int:
        cliffs = 0
        for level, bits in self.levels.items():
            higher = sum(other for each, other in self.levels.items() if each > level + 1)
            cliffs |= bits & self.plane.spread(higher) if higher else 0
        return cliffs

    def dig(self, wanted: int, rounds: int, for_rooms: bool) -> int:
        """Widen the rooms, or else the tunnels, into the wanted rock. Returns what is dug."""
        plane, before = self.plane, self.open
        wanted &= self.rock & ~self.fixed
        for _ in range(rounds):
            at_first = wanted
            for side in (0, 2, 1, 3):
                face = wanted & plane.moved(self.rooms if for_rooms else self.tunnels, side)
                # No two squares of one stripe touch, so each can be judged alone.
                for stripe in plane.stripes[side % 2]:
                    if bits := face & stripe:
                        bits &= plane.in_one_run(self.rooms if for_rooms else self.tunnels)
                        wanted ^= self._open_up(bits & plane.in_one_run(self.open), for_rooms)
            if wanted == at_first:
                break
        return self.open ^ before

    def begin_tunnels(self, wanted: int) -> int:
        """Break through the walls of rooms, here and there, so that `dig` can go on from there."""
        plane, before = self.plane, self.open
        wanted &= self.rock & ~self.fixed & plane.spread(self.rooms)
        while bits := wanted & ~plane.grown(self.tunnels) & plane.in_one_run(self.open):
            wanted ^= (bit := bits & -bits)
            if self._open_up(bit, False):
                # One breach serves for a whole stretch of wall.
                wanted &= ~plane.reached(plane.grown(bit), plane.spread(wanted) & self.rock)
        return self.open ^ before

    def _open_up(self, bits: int, for_rooms: bool) -> int:
        bits = self.give_levels(bits)
        self.open |= bits
        self.rock ^= bits
        if for_rooms:
            self.rooms |= bits
            self.inside |= bits
        else:
            self.tunnels |= bits
        return bits

    def give_levels(self, bits: int) -> int:
        """Put squares at their lowest neighbour's level. Returns those that then have no cliff."""
        levels, spread = self.levels, self.plane.spread
        if len(levels) == 1:
            levels[0] |= bits
            return bits
        near = {level: spread(squares) & bits for level, squares in levels.items()}
        given = seen = 0
        for level, own in near.items():
            own, seen = own ^ own & seen, seen | own
            for other, beside in near.items() if own else ():
                if other > level + 1:
                    own ^= own & beside
            levels[level] |= own
            given |= own
        return given

    def wear(self, unwanted: int, rounds: int) -> int:
        """Take away what can be spared of these squares, from their edge inward. Returns it."""
        plane, before = self.plane, self.open
        unwanted &= (self.rooms | self.tunnels) & ~(self.fixed | self.held)
        for _ in range(rounds):
            at_first = unwanted
            for side in (0, 2, 1, 3):
                edge = unwanted ^ unwanted & plane.moved(self.open, side)
                for stripe in plane.stripes[side % 2]:
                    if bits := (edge & stripe) and edge & stripe & plane.in_one_run(self.open):
                        ours, theirs = bits & self.rooms, bits & self.tunnels
                        bits = (ours and ours & plane.in_one_run(self.rooms)) | (
                            theirs and theirs & plane.in_one_run(self.tunnels)
                        )
                        self.close(bits)
                        unwanted ^= bits
            if unwanted == at_first:
                break
        return self.open ^ before

    def close(self, bits: int) -> None:
        self.open ^= bits
        self.rooms ^= self.rooms & bits
        self.tunnels ^= self.tunnels & bits

    def lay(self, bits: int, char: str) -> None:
        self.plane.write(self.map.squares, bits, ord(char))

    def save(self) -> None:
        """Give the map the heights and the walls of what has been dug."""
        map, plane = self.map, self.plane
        for level, bits in self.levels.items():
            plane.write(map.heights, bits & ~self.was_open if level else 0, LEVEL_BYTES[level])
        # A solid thing in the mouth of a tunnel would make two ways of it.
        mouths = self.rooms & plane.grown(self.tunnels & ~self.was_open)
        mouths |= self.rooms & ~self.was_open & plane.grown(self.tunnels)
        mouths |= self.rooms & plane.grown(self.tunnels) & plane.grown(self.open & ~self.was_open)
        map.keep_clear.update(plane.squares(mouths))
        map.build_walls()
