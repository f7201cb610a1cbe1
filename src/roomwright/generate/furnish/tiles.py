"""A theme's own tiles in a generated room: grass, rubble, lava."""

from collections.abc import Callable

from roomwright.generate.furnish.interior import SHUT, Interior, any_of
from roomwright.themes.theme import OwnTile

_SQUARES_TO_A_PATCH = 40
_BITS_OF_A_ROLL = 53


def squares_for(tile: OwnTile, room: Interior, clear: int, roll: Callable[[], float]) -> int:
    """The squares that a tile covers. One that is not open cuts no way, and keeps off `clear`."""
    ground = room.dry
    inner = ground & ~room.by_a_wall & ~room.beside(room.by_a_wall) or ground & ~room.by_a_wall
    if not tile.open:
        ground &= ~clear if tile.lies == "edges" else ~(clear | room.by_a_wall)
    if tile.lies == "middle":
        ground &= inner
    elif tile.lies == "edges":
        ground &= room.by_a_wall & _patches(room, ground & room.by_a_wall, 5, roll)
    elif tile.lies == "patches":
        ground = _patches(room, ground, 3, roll) & ground
    return ground if tile.open else _spared(room, ground)


def with_holes(room: Interior, holes: int) -> Interior:
    """The room as the furniture sees it, once these squares cannot be walked on."""
    rows = [bytearray(row) for row in room.rows]
    for x, y in room.squares(holes):
        rows[y][x] = ord(SHUT)
    return Interior(tuple(map(bytes, rows)))


def _patches(room: Interior, seeds: int, reach: int, roll: Callable[[], float]) -> int:
    """Blots with ragged edges."""
    patches = 0
    for _ in range(1 + room.dry.bit_count() // _SQUARES_TO_A_PATCH):
        patches |= any_of(seeds, roll())
    patches |= room.beside(patches) & room.all
    # One roll's bits, laid end to end, are noise enough for a room of any size.
    copies = (1 << room.all.bit_length() + _BITS_OF_A_ROLL) // ((1 << _BITS_OF_A_ROLL) - 1)
    for _ in range(reach - 1):
        noise = int(roll() * (1 << _BITS_OF_A_ROLL)) * copies
        patches |= room.beside(patches) & room.all & noise
    stride = room.stride
    return patches | patches << 1 & patches >> 1 | patches << stride & patches >> stride


def _spared(room: Interior, wanted: int) -> int:
    """As many of them as can be given up, to half the floor."""
    walk = room.walk
    for _ in range(walk.bit_count() // 2):
        if not (bits := wanted & room.spare(walk)):
            break
        walk ^= bits & -bits
    return room.walk ^ walk
