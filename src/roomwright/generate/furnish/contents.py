"""A room while it is filled: what it holds so far, and where there is still space."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

from roomwright.generate.furnish.furniture import Doorways, doorways_of
from roomwright.generate.furnish.interior import BARE, Interior
from roomwright.generate.graph.model import NO_WISH
from roomwright.generate.layout.site import NARROW, row_across
from roomwright.generate.map import GENERATOR, Map, MapRoom
from roomwright.generate.wishes import RoomWish
from roomwright.grid import Box
from roomwright.rooms.ports import Port
from roomwright.rooms.template import DAIS
from roomwright.sheet import Thing
from roomwright.sheet.tiles import FACINGS, FLOOR, PIT, ROCK, WALL

_ROLES_TO_FILL = ("boss", "treasure", "secret")
_NO_DOORWAYS = Doorways(0, 0, 0)
_NO_SQUARES = Interior((ROCK.encode(),))


@dataclass(slots=True, eq=False, repr=False)
class Contents:
    """Sets of squares are bit boards of `interior`, whose top left is at `x`, `y` on the map."""

    map: Map
    x: int
    y: int
    interior: Interior
    kind: str | None
    role: str | None
    wish: RoomWish
    progress: float
    """From 0 at the entrance to 1 at the far end of the floor."""
    is_drawn: bool
    """A drawn room gets nothing but what its role lacks."""
    is_dead_end: bool = False
    doorways: Doorways = _NO_DOORWAYS
    stairs_side: int | None = None
    """The wall that its entrance or exit stands against."""
    keys: list[Thing] = field(default_factory=list)
    """They wait for the furniture, and are then put where they show."""
    has: set[str] = field(default_factory=set)
    """The types and names of its things, and the states that a note may depend on."""
    taken: int = 0
    """The squares that hold something."""
    clear: int = 0
    """The squares to leave empty besides, while there are others."""
    solid: int = 0
    focus: int = 0
    """Where the eye goes, and so where the boss stands or the treasure lies."""

    @property
    def free(self) -> int:
        return self.interior.dry & ~(self.taken | self.clear)

    @property
    def vacant(self) -> int:
        """Where a thing that must be here can go."""
        return self.free or self.interior.walk & ~self.taken

    def put(self, type: str, bit: int, name: str, cost: int | None = None) -> Thing:
        index, stride = bit.bit_length() - 1, self.interior.stride
        x, y = self.x + index % stride, self.y + index // stride
        thing = Thing(type, x, y, name, None, None, cost, None, None, None, GENERATOR, {})
        self.map.things.append(thing)
        self.taken |= bit
        self.has.add(type)
        self.has.add(name)
        return thing


def spread(count: int, rooms: list[Contents], add: Callable[[Contents], bool]) -> None:
    """Add so many things to these rooms, in turn, for as long as any of them has space."""
    while count > 0 and rooms:
        with_space = []
        for room in rooms:
            if count and add(room):
                with_space.append(room)
                count -= 1
        rooms = with_space


def contents_of(map: Map) -> list[Contents]:
    """Each room, with what was drawn in it and what the walk depends on."""
    own_tiles = "".join(BARE if tile.open else PIT for tile in map.legend.values())
    as_plain = bytes(range(128)) + own_tiles.encode().ljust(128)
    rooms = [
        _generated(map, room, shape.rows, as_plain)
        if (shape := room.choice.template.shape)
        else _drawn(map, room)
        for room in map.rooms
    ]
    owners, stride, keys = map.owners, map.stride, set()
    for thing in map.things:
        if owner := owners[thing.y * stride + thing.x]:
            room = rooms[owner - 1]
            room.has.update((thing.type, thing.name or thing.type))
            if thing.type == "key" and not room.is_drawn:
                room.keys.append(thing)
                keys.add((thing.x, thing.y))
            elif bit := room.interior.bit((thing.x - room.x, thing.y - room.y)):
                room.taken |= bit
                behind = FACINGS.index(thing.facing or "north") ^ 2
                if thing.type in ("entrance", "exit") and room.interior.backed[behind] & bit:
                    room.stairs_side = behind
    width, height = map.width, map.height
    for x, y in map.keep_clear - keys:
        if 0 <= x < width and 0 <= y < height and (owner := owners[y * stride + x]):
            room = rooms[owner - 1]
            room.clear |= room.interior.bit((x - room.x, y - room.y))
    return rooms


def _generated(map: Map, room: MapRoom, built: tuple[bytes, ...], as_plain: bytes) -> Contents:
    listed = room.listed
    inside = _as_it_is(map, room, built, as_plain) if map.has_terrain else _as_built(built)
    ways = [
        (inside.bit((port.x, port.y)) if port.span == NARROW else _wide(inside, port), port.side)
        for port in room.ways
    ]
    wish = room.choice.node.wish
    contents = Contents(
        map, room.x, room.y, inside, listed.kind, _role(room, wish), wish,
        room.progress, False, len(ways) == 1, doorways_of(inside, ways),
    )  # fmt: skip
    contents.clear = contents.doorways.doors
    if inside.pit:
        contents.has.add("pit")
    if room.choice.ceiling:
        contents.has.add("tall")
    return contents


def _role(room: MapRoom, wish: RoomWish) -> str | None:
    """The role that it is stocked for. The exit's room may be the boss's too."""
    return wish.role if wish.role in _ROLES_TO_FILL else room.listed.role


def _wide(inside: Interior, port: Port) -> int:
    return sum(map(inside.bit, row_across((port.x, port.y), port.side, port.span).squares()))


def _as_it_is(map: Map, room: MapRoom, built: tuple[bytes, ...], as_plain: bytes) -> Interior:
    """The room's own squares as they are now, since a river or a chasm may have crossed it."""
    start, stride, width = map.at(room.x, room.y), map.stride, len(built[0])
    starts = range(start, start + len(built) * stride, stride)
    now = b"".join([map.squares[at : at + width] for at in starts]).translate(as_plain)
    was = b"".join(built)
    if now.replace(WALL.encode(), ROCK.encode()) == was.translate(_AS_PAINTED):
        return _as_built(built)
    merged = bytes(
        old if old == ord(ROCK) or (old, new) == (ord(DAIS), ord(FLOOR)) else new
        for old, new in zip(was, now, strict=True)
    )
    return Interior(tuple(merged[at : at + width] for at in range(0, len(merged), width)))


_AS_PAINTED = bytes.maketrans((DAIS + WALL).encode(), (FLOOR + ROCK).encode())
_as_built = lru_cache(maxsize=8192)(Interior)


def _drawn(map: Map, room: MapRoom) -> Contents:
    """Its squares are just those that a boss or a treasure could be put on."""
    listed, wish = room.listed, room.choice.node.wish
    # The rooms of a pinned drawing share one wish, which is meant for only one of them.
    if room.choice.template.pin and wish.role != listed.role:
        wish = NO_WISH
    role = _role(room, wish)
    spots = room.spots() if role in _ROLES_TO_FILL else []
    left, top, inside, focus = 0, 0, _NO_SQUARES, 0
    if spots:
        left, top, right, bottom = Box.round(spots)
        rows = [bytearray(ROCK.encode() * (right - left + 1)) for _ in range(top, bottom + 1)]
        for x, y in spots:
            rows[y - top][x - left] = ord(FLOOR)
        inside = Interior(tuple(bytes(row) for row in rows))
        focus = inside.bit((spots[0][0] - left, spots[0][1] - top))
    return Contents(
        map, left, top, inside, listed.kind, role, wish, room.progress, True, focus=focus
    )
