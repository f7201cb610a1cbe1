"""A room while it is filled: what it holds so far, and where there is still space."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from roomwright.generate.furnish.furniture import Doorways, doorways_of
from roomwright.generate.furnish.interior import BARE, SHUT, Interior
from roomwright.generate.graph.model import NO_WISH
from roomwright.generate.map import GENERATOR, Map, MapRoom
from roomwright.generate.wishes import RoomWish
from roomwright.grid import Box
from roomwright.rooms.passages import owners_of
from roomwright.rooms.template import DAIS
from roomwright.sheet import Thing
from roomwright.sheet.tiles import FACINGS, FLOOR, PIT, ROCK

_ROLES_TO_FILL = ("boss", "treasure", "secret")
_WELL_IN = 0.4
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
    laid: MapRoom
    is_dead_end: bool = False
    doorways: Doorways = _NO_DOORWAYS
    clear: int = 0
    """The squares to leave empty besides those taken, while there are others."""
    free: int = 0
    """The dry squares that are neither taken nor to be left clear."""
    stairs_side: int | None = None
    """The wall that its entrance or exit stands against."""
    keys: list[Thing] = field(default_factory=list)
    """They wait for the furniture, and are then put where they show."""
    has: set[str] = field(default_factory=set)
    """The types and names of its things, and the states that a note may depend on."""
    taken: int = 0
    """The squares that hold something."""
    solid: int = 0
    focus: int = 0
    """Where the eye goes, and so where the boss stands or the treasure lies."""

    @property
    def vacant(self) -> int:
        """Where a thing that must be here can go."""
        return self.free or self.interior.walk & ~self.taken

    def take(self, bits: int) -> None:
        self.taken |= bits
        self.free &= ~bits

    def put(self, type: str, bit: int, name: str, cost: int | None = None) -> Thing:
        index, stride = bit.bit_length() - 1, self.interior.stride
        x, y = self.x + index % stride, self.y + index // stride
        thing = Thing(type, x, y, name, None, None, cost, None, None, None, GENERATOR, {})
        self.map.things.append(thing)
        self.taken |= bit
        self.free &= ~bit
        self.has.add(type)
        self.has.add(name)
        return thing


def shallowness(room: Contents, count: int) -> float:
    """How much a room is to be passed over for things that the words put nowhere in particular.
    They are there to be found, so the entrance comes last, and one alone lies well in."""
    return 3 * (room.role == "entrance") + (count == 1 and room.progress < _WELL_IN)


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
    own_tiles = "".join(BARE if tile.open else SHUT for tile in map.legend.values())
    as_plain = bytes(range(128)) + own_tiles.encode().ljust(128)
    rooms = [
        _generated(map, room, shape.rows, as_plain) if (shape := room.shape) else _drawn(map, room)
        for room in map.rooms
    ]
    # Any other room is as it was built: empty, with only its doorways to keep clear.
    used = [
        (room.listed, contents)
        for room, contents in zip(map.rooms, rooms, strict=True)
        if room.is_home or contents.is_drawn or map.has_terrain
    ]
    owners = owners_of([listed for listed, _ in used], map.stride, len(map.blank))
    _note_what_is_there(map, [contents for _, contents in used], owners)
    return rooms


def _note_what_is_there(map: Map, rooms: list[Contents], owners: Sequence[int]) -> None:
    stride, keys = map.stride, set()
    for thing in map.things:
        if owner := owners[thing.y * stride + thing.x]:
            room = rooms[owner - 1]
            room.has.update((thing.type, thing.name or thing.type))
            if thing.type == "key" and not room.is_drawn:
                room.keys.append(thing)
                keys.add((thing.x, thing.y))
            elif bit := room.interior.bit((thing.x - room.x, thing.y - room.y)):
                room.take(bit)
                behind = FACINGS.index(thing.facing or "north") ^ 2
                if thing.type in ("entrance", "exit") and room.interior.backed[behind] & bit:
                    room.stairs_side = behind
    width, height = map.width, map.height
    for x, y in map.keep_clear:
        is_inside = 0 <= x < width and 0 <= y < height
        if is_inside and (owner := owners[y * stride + x]) and (x, y) not in keys:
            room = rooms[owner - 1]
            room.clear |= room.interior.bit((x - room.x, y - room.y))
            room.free &= ~room.clear


def _generated(map: Map, room: MapRoom, built: tuple[bytes, ...], as_plain: bytes) -> Contents:
    inside = _as_it_is(map, room, built, as_plain) if map.has_terrain else _as_built(built)
    wish, doorways = room.choice.node.wish, doorways_of(inside, room.ways)
    contents = Contents(
        map, room.x, room.y, inside, room.listed.kind, _role(room, wish), wish, room.progress,
        False, room, len(room.ways) == 1, doorways, doorways.doors, inside.dry & ~doorways.doors,
    )  # fmt: skip
    if inside.pit and any(ord(PIT) in row for row in inside.rows):
        contents.has.add("pit")
    if room.choice.ceiling:
        contents.has.add("tall")
    return contents


def _role(room: MapRoom, wish: RoomWish) -> str | None:
    """The role that it is stocked for. The exit's room may be the boss's too."""
    return wish.role if wish.role in _ROLES_TO_FILL else room.listed.role


def _as_it_is(map: Map, room: MapRoom, built: tuple[bytes, ...], as_plain: bytes) -> Interior:
    """The room's own squares as they are now, since a river or a chasm may have crossed it."""
    start, stride, width = map.at(room.x, room.y), map.stride, len(built[0])
    starts = range(start, start + len(built) * stride, stride)
    was = b"".join(built)
    now = b"".join([map.squares[at : at + width] for at in starts]).translate(as_plain)
    # Only its own squares count, and a dais is painted as floor.
    own = int.from_bytes(was.translate(_IS_OWN))
    painted = int.from_bytes(was.translate(_DAIS_AS_FLOOR))
    if not (changes := (int.from_bytes(now) ^ painted) & own):
        return _as_built(built)
    changed = changes.to_bytes(len(was))
    merged = bytes([new if by else old for old, new, by in zip(was, now, changed, strict=True)])
    return Interior(tuple([merged[at : at + width] for at in range(0, len(merged), width)]))


_IS_OWN = bytes(0 if code == ord(ROCK) else 255 for code in range(256))
_DAIS_AS_FLOOR = bytes.maketrans(DAIS.encode(), FLOOR.encode())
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
        map, left, top, inside, listed.kind, role, wish, room.progress, True, room,
        free=inside.dry, focus=focus,
    )  # fmt: skip
