"""Dressing the generated rooms: the theme's tiles, then furniture and lights. None of it costs."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

from roomwright.generate.dice import Dice
from roomwright.generate.furnish.contents import Contents, shallowness, spread
from roomwright.generate.furnish.corridors import Place, asked_in_corridors, places_by_walls
from roomwright.generate.furnish.free_squares import FreeSquares
from roomwright.generate.furnish.furniture import Group, furnish
from roomwright.generate.furnish.interior import any_of
from roomwright.generate.furnish.styles import piece_named, styles_of
from roomwright.generate.furnish.tables import table_of
from roomwright.generate.furnish.tiles import squares_for, with_holes
from roomwright.generate.map import GENERATOR, MOST_TILES, Map
from roomwright.generate.request import Request
from roomwright.generate.wishes import ThingWish
from roomwright.grid import Box, beside
from roomwright.sheet import Thing, Tile
from roomwright.themes.theme import OwnTile, Piece

Roll = Callable[[], float]
_PATCH_CHANCES = (0.9, 0.6)
"""Of a first and a second lot of patches in a room, where the words name the ground."""
_SPARE_PLACES = 12
"""How many places in the corridors are tried for a solid piece."""


def lay_tiles(rooms: list[Contents], request: Request, seed: str) -> None:
    theme, ground, roll = request.theme, request.wishes.ground, Dice(seed, "tiles").roll
    asked = [(OwnTile(ground, ","), chance) for chance in _PATCH_CHANCES] if ground else []
    for room in rooms:
        kind = theme.kinds.get(room.kind or "")
        for tile, chance in asked or (kind.tiles if kind else ()):
            if roll() < chance and len(room.map.legend) < MOST_TILES:
                in_use = room.taken | room.clear
                in_use |= room.interior.beside(in_use)
                if bits := squares_for(tile, room.interior, in_use, roll):
                    _paint(room, tile, bits)


def _paint(room: Contents, tile: OwnTile, bits: int) -> None:
    map, inside = room.map, room.interior
    code = map.code_for(tile.char, Tile(tile.name, tile.open, {}, tile.transparent or None))
    row = bytearray([code])
    room.has.add(tile.name)
    if not tile.open:
        room.interior = with_holes(inside, bits)
        room.free &= ~bits
    while bits:
        first = bits & -bits
        length = (bits & ~(bits + first)).bit_count()
        bits &= bits + first
        y, x = divmod(first.bit_length() - 1, inside.stride)
        start = (room.y + y) * map.stride + room.x + x
        map.squares[start : start + length] = row * length


def furnish_rooms(rooms: list[Contents], request: Request, seed: str) -> None:
    theme, roll = request.theme, Dice(seed, "furniture").roll
    props, lights = request.amount("prop"), request.amount("light")
    # Dealt in turn, since by chance a small floor that is to be dark might be lit throughout.
    owed = roll() if 0 < lights < 1 else 0
    for room in rooms:
        owed = owed % 1 + lights
        is_lit, asked = owed >= 1, room.wish.is_lit
        is_lit = is_lit if asked is None else asked
        styles = styles_of(theme, room.kind, room.role, request.depth, props, is_lit)
        style, inside = styles[int(roll() * len(styles))], room.interior
        clear = (room.taken | room.clear) & ~room.doorways.doors
        groups, covered, room.solid, room.focus = furnish(
            inside, style, room.doorways, clear, roll, room.stairs_side
        )
        for wish in (wish for wish in room.wish.things if wish.is_exact):
            groups = list(_no_more_than(wish, groups, room))
        first = len(room.map.things)
        _set_out(room, groups)
        room.take(covered)
        for key in room.keys:
            bit = any_of(inside.nearest(room.focus, room.vacant or inside.walk & ~room.solid), 0)
            x, y = inside.square(bit)
            key.x, key.y = room.x + x, room.y + y
            room.take(bit)
        for wish in room.wish.things:
            _add_asked(wish, [room], room.map.things[first:], request, roll)
        must_be_lit = lights > 1 if asked is None else asked
        if must_be_lit and not any(type == "light" for _, type, *_ in groups):
            is_added = _add_piece("light", None, request, roll, room)
            if asked and not is_added:
                _hang_a_light(room, request, roll)
    for wish in request.wishes.things_in_rooms:
        # What only a secret room has does not show that the floor is full of it.
        hidden = {
            (r.map, s) for r in rooms if r.role == "secret" for s in Box.of(r.laid.listed).squares()
        }
        maps = {room.map for room in rooms}
        there = [t for map in maps for t in map.things if (map, (t.x, t.y)) not in hidden]
        is_a_light = wish.name and piece_named(theme, wish.name).type == "light"
        hosts = [room for room in rooms if not (is_a_light and room.wish.is_lit is False)]
        hosts.sort(key=lambda r: roll() + 2 * (r.role == "secret") + shallowness(r, wish.count))
        _add_asked(wish, hosts, there, request, roll)


def _no_more_than(wish: ThingWish, groups: Sequence[Group], room: Contents) -> Iterator[Group]:
    """A piece that others wall in stays, since its square could not be walked to."""
    inside, left = room.interior, wish.count
    reached = inside.beside(inside.walk & ~room.solid)
    for bits, type, name, is_solid, facing in groups:
        if name == wish.name:
            while bits.bit_count() > left and (spare := bits & reached):
                bits ^= 1 << spare.bit_length() - 1
            left = max(left - bits.bit_count(), 0)
        if bits:
            yield bits, type, name, is_solid, facing


def furnish_corridors(maps: list[Map], request: Request, seed: str) -> None:
    for wish in asked_in_corridors(request.wishes, "prop", "light"):
        table = table_of(request.theme, wish.type, None, None, request.depth)
        roll = Dice(seed, f"{wish.type}s in corridors").roll
        places = list(islice(places_by_walls(maps), wish.count + _SPARE_PLACES))
        grounds = {map: FreeSquares(map) for map in maps}
        for _ in range(min(wish.count, len(places))):
            entry = table.pick_anyway(1, roll())
            piece = piece_named(request.theme, wish.name or (entry.name if entry else wish.type))
            # Where no corridor has space to go round it, it stands in a niche and blocks nothing.
            roomy = (each for each in places[:_SPARE_PLACES] if _has_space(each[0], grounds))
            solid_at = next(roomy, None) if piece.solid else None
            places.remove(chosen := solid_at or places[0])
            (map, square), facing = chosen
            type = "light" if wish.type == "light" else piece.type
            map.put(type, square, piece.name, solid=bool(solid_at)).facing = facing
            grounds[map].blocked[square] += bool(solid_at)


def _has_space(place: Place, grounds: dict[Map, FreeSquares]) -> bool:
    """Whether a solid thing there could be walked round, and would stand before no door."""
    map, square = place
    ground = grounds[map]
    near = {square, *beside(square)}
    is_aside = near.isdisjoint(ground.doors) and near.isdisjoint(ground.mechanisms)
    return is_aside and square not in map.keep_clear and ground.can_be_shut(square)


def _set_out(room: Contents, groups: Sequence[Group]) -> None:
    """This makes most of a floor's things, so it is written for speed."""
    left, top, stride, add = room.x, room.y, room.interior.stride, room.map.things.append
    for bits, type, name, is_solid, facing in groups:
        solid = is_solid or None
        room.has.add(name)
        while bits:
            index = bits.bit_length() - 1
            bits ^= 1 << index
            x, y = left + index % stride, top + index // stride
            add(Thing(type, x, y, name, facing, solid, None, None, None, None, GENERATOR, {}))


def _hang_a_light(room: Contents, request: Request, roll: Roll) -> None:
    """For a room whose own table has none, or that has no dry floor to stand one on."""
    entry = table_of(request.theme, "light", None, None, request.depth).pick_anyway(1, roll())
    if bit := any_of(room.vacant & room.interior.by_a_wall or room.vacant, roll()):
        light = room.put("light", bit, entry.name if entry else "lamp")
        light.facing = room.interior.facing_from_wall(bit)


def _add_asked(
    wish: ThingWish, rooms: list[Contents], there: list[Thing], request: Request, roll: Roll
) -> None:
    """As many props as the furniture has not brought already."""
    if wish.type == "prop":
        lacking = wish.count - sum(thing.name == wish.name for thing in there if wish.name)
        first = len(rooms[0].map.things) if rooms else 0
        spread(lacking, rooms, partial(_add_piece, "prop", wish.name, request, roll))
        if wish.name and len(rooms) == 1:
            lacking -= len(rooms[0].map.things) - first
            spread(
                lacking, rooms, partial(_squeeze_in, piece_named(request.theme, wish.name), roll)
            )


def _squeeze_in(piece: Piece, roll: Roll, room: Contents) -> bool:
    """In a room that is full or under water, it stands where it can, and bars no way."""
    inside = room.interior
    squares = inside.walk & ~(room.taken | room.clear)
    if bit := any_of(squares & inside.by_a_wall or squares, roll()):
        room.put(piece.type, bit, piece.name).facing = inside.facing_from_wall(bit)
    return bool(bit)


def _add_piece(type: str, name: str | None, request: Request, roll: Roll, room: Contents) -> bool:
    """One more, with its back to a wall if it can be. With no name, it is from the room's table."""
    if name is None:
        entry = table_of(request.theme, type, room.kind, room.role, request.depth).pick(1, roll())
        name = entry.name if entry else None
    piece = piece_named(request.theme, name) if name else None
    inside = room.interior
    squares = room.free & ~inside.beside(room.clear) or room.free
    if piece and piece.solid:
        squares &= inside.spare(inside.walk & ~room.solid)
    if not (piece and squares):
        return False
    bit = any_of(squares & inside.by_a_wall or squares, roll())
    thing = room.put(piece.type, bit, piece.name)
    thing.solid, thing.facing = piece.solid or None, inside.facing_from_wall(bit)
    room.solid |= bit if piece.solid else 0
    return True
