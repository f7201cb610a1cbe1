"""Bringing each chamber's box, mask and squares up to date, once it has been eroded."""

from functools import cache

from roomwright.generate.map import DIGIT_BYTES, MapRoom
from roomwright.generate.terrain.land import OWN, Land, runs
from roomwright.generate.terrain.plane import TO_MASK
from roomwright.grid import Box
from roomwright.grid.bits import reached
from roomwright.rooms.ports import Port
from roomwright.rooms.template import DAIS, Shape
from roomwright.sheet.tiles import FLOOR, ROCK

_AS_MASK = bytes(ord(ROCK if code == ord(ROCK) else FLOOR) for code in range(256))
_IS_FLOOR = bytes(code == ord(FLOOR) for code in range(256))
_ZERO_AS_ROCK = bytes.maketrans(b"\0", ROCK.encode())


def list_chambers(land: Land, swell: int) -> None:
    map = land.map
    inside, kept = land.plane.text(land.inside), land.plane.text(land.inside & land.was_open)
    map.rooms[:] = [
        _as_eroded(land, room, inside, kept, swell) if room.choice.is_chamber else room
        for room in map.rooms
    ]
    map.forget_owners()


def _as_eroded(land: Land, room: MapRoom, inside: bytes, kept: bytes, swell: int) -> MapRoom:
    map, listed = land.map, room.listed
    box, own = _own_squares(land, room, inside, kept, swell)
    width, first = box.width, map.at(box.left, box.top)
    starts = range(first, first + box.height * map.stride, map.stride)
    mask = int.from_bytes(own.translate(TO_MASK))

    def cut(layer: bytearray) -> bytes:
        whole = int.from_bytes(b"".join([layer[start : start + width] for start in starts]))
        return (whole & mask).to_bytes(len(own))

    squares, heights = cut(map.squares).translate(_ZERO_AS_ROCK), cut(map.heights)
    if room.ways:
        level = map.heights[map.at(room.x + room.ways[0].x, room.y + room.ways[0].y)]
    else:
        level = min(set(heights) - {0})
    squares = _with_dais(squares, heights, level)
    rows = tuple([squares[at : at + width] for at in range(0, len(squares), width)])
    masks = tuple([row.translate(_AS_MASK).decode() for row in rows])
    if ceiling := room.choice.ceiling:
        digit = DIGIT_BYTES[ceiling : ceiling + 1]
        for start, row in zip(starts, rows, strict=True):
            for left, right, ones in runs(row, OWN):
                map.ceilings[start + left : start + right] = digit * len(ones)
    dx, dy = room.x - box.left, room.y - box.top
    ways = [Port(way.x + dx, way.y + dy, way.side, way.level, span=way.span) for way in room.ways]
    listed.x, listed.y, listed.width, listed.height = box.left, box.top, width, box.height
    listed.mask = list(masks)
    shape = Shape(rows, masks)
    return MapRoom(listed, room.choice, box.left, box.top, ways, room.progress, room.is_home, shape)


def _own_squares(
    land: Land, room: MapRoom, inside: bytes, kept: bytes, swell: int
) -> tuple[Box, bytes]:
    """The box round a chamber, and a 1 or a 0 for each square of that."""
    map, template = land.map, room.choice.template
    left, top = max(room.x - swell, 0), max(room.y - swell, 0)
    right = min(room.x + template.width + swell, map.width)
    bottom = min(room.y + template.height + swell, map.height)
    width, stride = right - left, right - left + 1
    starts = range(map.at(left, top), map.at(left, bottom), map.stride)
    near = int(b"0".join([inside[start : start + width] for start in starts])[::-1], 2)
    # No other chamber had a square in its box, so any that is left there is its own.
    own = 0
    for y in range(room.y, room.y + template.height):
        if (at := kept.find(b"1", map.at(room.x, y), map.at(room.x + template.width, y))) >= 0:
            own |= 1 << (y - top) * stride + at - map.at(left, y)
    own = reached(own, near, stride)
    text = f"{own:0{stride * len(starts)}b}".encode()[::-1]
    first, last = text.find(b"1") // stride, text.rfind(b"1") // stride
    columns = 0
    for y in range(first, last + 1):
        columns |= own >> y * stride
    columns &= (1 << width) - 1
    west, east = (columns & -columns).bit_length() - 1, columns.bit_length()
    rows = [text[y * stride + west : y * stride + east] for y in range(first, last + 1)]
    return Box(left + west, top + first, left + east - 1, top + last), b"".join(rows)


def _with_dais(squares: bytes, heights: bytes, level: int) -> bytes:
    """Furniture knows a ledge as it does a dais."""
    higher = int.from_bytes(heights.translate(_above(level)))
    ledges = higher & int.from_bytes(squares.translate(_IS_FLOOR))
    return (int.from_bytes(squares) + ledges * (ord(DAIS) - ord(FLOOR))).to_bytes(len(squares))


@cache
def _above(level: int) -> bytes:
    return bytes(code > level for code in range(256))
