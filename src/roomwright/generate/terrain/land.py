"""A map's ground, which can be dug and worn away with no change to what joins what.

A square is dug or worn away only where the open squares round it are all in one run, and so are
those of its own sort, room or tunnel. Then no two rooms meet, no two tunnels meet, nothing is cut
off, and no loop is made or lost.
"""

import re
from functools import lru_cache

from roomwright.generate.dice import Dice
from roomwright.generate.map import GENERATOR, LEVEL_BYTES, Map, MapRoom
from roomwright.generate.terrain.plane import Plane
from roomwright.grid import Box
from roomwright.rooms.template import DAIS
from roomwright.sheet import Tile
from roomwright.sheet.tiles import FLOOR, ROCK, WALL, WATER

OWN = re.compile(f"[^{ROCK}]+".encode())
_RAISED = re.compile(f"{re.escape(DAIS)}+".encode())


@lru_cache(maxsize=4096)
def runs(row: bytes, wanted: re.Pattern[bytes]) -> list[tuple[int, int, bytearray]]:
    """Where each run of the wanted squares begins and ends in a row, with a 1 for each square."""
    return [(*run.span(), bytearray(b"\1" * len(run[0]))) for run in wanted.finditer(row)]


class Land:
    """`rooms` are the generated rooms that may change. All others are left as they are."""

    def __init__(self, map: Map, rooms: list[MapRoom], dice: Dice) -> None:
        self.map, self.plane = map, Plane(map, dice)
        map.has_terrain = True
        plane, squares = self.plane, map.squares
        own_tiles = (128 + n for n, tile in enumerate(map.legend.values()) if tile.open)
        self.open = plane.read(squares, bytes([ord(FLOOR), ord(WATER), *own_tiles]))
        self.was_open = self.open
        self.inside = self._shapes(rooms, OWN)
        """The rooms' squares, with their pits and pillars."""
        built = self._built(rooms)
        self.rooms = self.inside & self.open
        self.tunnels = self.open & ~self.inside & ~built
        self.rock = plane.read(squares, (ROCK + WALL).encode()) & ~self.inside & ~built
        self.levels = self._levels()
        """By level, the open squares that are at it."""
        self.held = plane.of(map.keep_clear)
        self.changing = rooms
        self._unchanging = plane.grown(built | self._cliffs()) | plane.all ^ plane.inner
        hung = [thing for thing in map.things if thing.by == GENERATOR]
        doors = [(t.x, t.y) for t in hung if t.type == "door" and t.lock is None]
        self._plain_doors = plane.of(doors) & ~built
        self.fittings = plane.of([(thing.x, thing.y) for thing in map.things])
        self._fix()

    def _fix(self) -> None:
        """Doors need their posts, and stairs and switches their wall."""
        plane = self.plane
        self.fixed = self._unchanging | plane.grown(self.fittings)
        """Nothing here is dug or worn away."""
        self.lasting = self._unchanging | plane.grown(self.fittings & ~self._plain_doors)
        """What would be fixed with every plain door taken down."""

    def take_down_doors(self, bits: int) -> None:
        """The plain doors that stand on these squares or beside them. A wide one goes whole."""
        map, plane = self.map, self.plane
        doors = plane.reached(plane.grown(bits) & ~self._unchanging, self._plain_doors)
        gone = set(plane.squares(doors))
        map.things[:] = [t for t in map.things if t.type != "door" or (t.x, t.y) not in gone]
        self.fittings &= ~doors
        self._fix()

    def spare_secret_passages(self) -> None:
        covers = [(t.x, t.y) for t in self.map.things if t.type == "cover" and t.by == GENERATOR]
        passages = self.plane.reached(self.plane.of(covers), self.tunnels)
        self._unchanging |= self.plane.grown(passages)
        self._fix()

    def _shapes(self, rooms: list[MapRoom], wanted: re.Pattern[bytes]) -> int:
        layer, stride = bytearray(self.plane.size), self.map.stride
        for room in rooms:
            shape, start = room.shape, room.y * stride + room.x
            assert shape is not None
            for row in shape.rows:
                # The boxes of two chambers may overlap, so no row is copied whole.
                for left, right, ones in runs(row, wanted):
                    layer[start + left : start + right] = ones
                start += stride
        return self.plane.read(layer, b"\1")

    def _built(self, rooms: list[MapRoom]) -> int:
        map, plane, changing = self.map, self.plane, set(rooms)
        others = [room.listed for room in map.rooms if room not in changing]
        if not others and map.pinned == map.blank:
            return 0
        pinned = [square for room in others if room.source == "pinned" for square in room.squares()]
        boxes = (Box.of(room) for room in others if room.source != "pinned")
        return plane.of_boxes(boxes) | plane.of(pinned) | plane.read(map.pinned, WALL.encode())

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
                        if bits := bits and bits & plane.in_one_run(self.open):
                            wanted ^= self._open_up(bits, for_rooms)
            if wanted == at_first:
                break
        return self.open ^ before

    def breach(self, wanted: int) -> bool:
        """Break a room's wall once into each piece of this rock, for `dig` to go on from."""
        plane, before = self.plane, self.open
        wanted &= self.rock & ~self.fixed
        walls = wanted & plane.spread(self.rooms)
        while bits := walls & ~plane.grown(self.tunnels) & plane.in_one_run(self.open):
            walls ^= (bit := bits & -bits)
            if self._open_up(bit, False):
                walls &= ~plane.reached(bit, wanted)
        return self.open != before

    def clear_pillars_and_pits(self, near: int) -> None:
        """Make floor of those that reach these squares. Lying in one room, they are no loops."""
        plane, holes = self.plane, self.inside & ~self.open
        holes = plane.reached(near, holes)
        self.level_with_neighbours(holes)
        self.lay(holes, FLOOR)
        self.open |= holes
        self.rooms |= holes

    def level_with_neighbours(self, bits: int) -> None:
        """For squares that are not to be walked on, or that have one level all round them."""
        before = 0
        while bits != before:
            before = bits
            for level, squares in self.levels.items():
                self.levels[level] |= (own := bits & self.plane.spread(squares))
                bits ^= own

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
        around = spread(bits)
        touched = [level for level, squares in levels.items() if squares & around]
        if len(touched) == 1:
            levels[touched[0]] |= bits
            return bits
        near = {level: spread(levels[level]) & bits for level in touched}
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

    def raised(self) -> int:
        """The daises and the ledges."""
        return self._shapes(self.changing, _RAISED) & self.open

    def sink(self, bits: int) -> None:
        """Bring any dais or ledge down on these squares, so that water need not climb over it."""
        bits &= self.raised()
        for level, squares in list(self.levels.items()) if bits else ():
            if level - 1 in self.levels:
                low = bits & squares & ~self.plane.spread(self.levels.get(level + 1, 0))
                self.levels[level] ^= low
                self.levels[level - 1] |= low
                self.plane.write(self.map.heights, low, LEVEL_BYTES[level - 1])

    def squares_of(self, room: MapRoom) -> int:
        return self.plane.reached(self.plane.of([room.middle]), self.inside)

    def rooms_by(self, bits: int) -> int:
        """How many rooms these squares are in or beside."""
        map, shore = self.map, self.plane.spread(bits) & self.rooms & ~self.plane.shrunk(bits)
        return len({map.owners[map.at(x, y)] for x, y in self.plane.squares(shore)})

    def lay(self, bits: int, char: str) -> None:
        self.plane.write(self.map.squares, bits, ord(char))

    def lay_tile(self, bits: int, legend: dict[str, Tile]) -> None:
        if bits:
            [(char, tile)] = legend.items()
            self.plane.write(self.map.squares, bits, self.map.code_for(char, tile))

    def wall_round(self, bits: int) -> None:
        self.lay(self.plane.grown(bits) & self.plane.read(self.map.squares, ROCK.encode()), WALL)

    def save(self) -> None:
        """Give the map the heights and the walls of what has been dug."""
        map, plane = self.map, self.plane
        for level, bits in self.levels.items():
            plane.write(map.heights, bits & ~self.was_open if level else 0, LEVEL_BYTES[level])
        # A solid thing in the mouth of a tunnel would make two ways of it.
        changed = plane.grown(self.open ^ self.was_open)
        map.keep_clear.update(plane.squares(self.rooms & plane.grown(self.tunnels) & changed))
        map.build_walls()
