"""The anchor: a pinned drawing, joined up and given ports, for a floor to grow round."""

from dataclasses import dataclass

from roomwright.errors import BadInput, CannotGrow
from roomwright.grid import AROUND, XY, Box, ahead, clumps
from roomwright.rooms.apron import join_fronts
from roomwright.rooms.digging import find_course
from roomwright.rooms.footprint import Footprint
from roomwright.rooms.ground import Ground
from roomwright.rooms.ports import Port, straight_lane
from roomwright.rooms.ways import Entries, Way
from roomwright.sheet import Room, Sheet, Thing
from roomwright.sheet.parts import LockName


@dataclass(eq=False)
class Anchor:
    """Squares count as on the sheet, so those dug round its edge may be negative."""

    sheet: Sheet
    rooms: list[Room]
    footprint: Footprint
    taken: set[XY]
    """The squares that nothing generated may touch."""
    corner: XY | None
    """Where the sheet's first square goes, on a floor of a fixed size."""
    loose_ends: list[Port]
    """Doors and half corridors that want a room beyond them."""
    locked_ends: set[Port]
    """The loose ends behind a drawn lock. What lies beyond them must lead no further."""
    ground: Ground
    roles: set[str]
    locks: list[LockName]
    keyless_locks: list[LockName]
    spare_keys: list[LockName]
    templates: list[str]


def make_anchor(sheet: Sheet, rooms: list[Room], width: int | None, height: int | None) -> Anchor:
    """`rooms` are those on the sheet; `width` and `height` are the floor's fixed size, if any."""
    where = sheet.path or sheet.name or "the drawing"
    ground = Ground(sheet, is_one_room=False)
    if not ground.free:
        raise BadInput(f"{where}: the drawing has nothing to walk on. Draw some floor in it.")
    corner = _corner(sheet, ground, width, height, where)
    if corner:
        x, y = corner
        right, bottom = (width or 10**9) - 2 - x, (height or 10**9) - 2 - y
        ground.limits = Box(
            1 - x if width else -(10**9), 1 - y if height else -(10**9), right, bottom
        )
    entrance = _entrance(sheet, ground, where)
    entries = Entries(ground, entrance=entrance, pinned=True)
    pieces = ground.pieces()
    pieces.sort(key=lambda piece: entrance not in piece)
    fronts = entries.fronts(pieces, _needed(sheet, ground, rooms, pieces))
    ways = join_fronts(ground, fronts) if fronts else []
    start = entrance or (ways[0].square if ways else pieces[0][0])

    locks = list(dict.fromkeys(t.lock for t in sheet.things if t.lock))
    keys = list(dict.fromkeys(t.opens for t in sheet.things if t.opens))
    keyless = [lock for lock in locks if lock not in keys]
    home, reached = ground.walk([start]), ground.walk([start], keyless)
    _check_reach(sheet, ground, start, reached, where)
    sealed = [square for square in ground.open if square in ground.free and square not in reached]
    ground.shunned.update(sealed)
    rooms = [room for room in rooms if not reached.isdisjoint(room.squares())]

    taken = set(ground.tiles).union(*(_box(room).squares() for room in rooms))
    ways = [way for way in ways if way.square in (home or {start})]
    beyond = entries.ways(
        [square for square in ground.open if square in reached and square in ground.shunned]
    )
    ports, loose, locked = _ports(ground, ways, [way for way in beyond if way.drawn], taken)
    top = max(ground.open.values())
    footprint = Footprint(Box.round(taken), ports, ground.open[start], top, ground.dug, sealed)
    at_home = ground.keys_among(ground.pieces([start], ground.locks)[0]) if home else set()
    return Anchor(
        *(sheet, rooms, footprint, taken, corner, loose, locked, ground),
        roles={t.type for t in sheet.things if t.type in ("entrance", "exit")}
        | {room.role for room in rooms if room.role in ("boss", "treasure")},
        locks=locks,
        keyless_locks=keyless,
        spare_keys=[
            t.opens
            for t in sheet.things
            if t.by == "kept" and t.opens and t.opens in at_home and t.opens not in locks
        ],
        templates=[room.template for room in rooms if room.template],
    )


def _box(room: Room) -> Box:
    return Box(room.x, room.y, room.x + room.width - 1, room.y + room.height - 1)


def _corner(
    sheet: Sheet, ground: Ground, width: int | None, height: int | None, where: str
) -> XY | None:
    if not width and not height:
        return None
    notes = ((note.x, note.y) for note in sheet.notes)
    box = Box.round([*ground.box.corners(), *Box.round(ground.open).grown(1).corners(), *notes])
    if box.width > (width or box.width) or box.height > (height or box.height):
        raise CannotGrow(
            f"{where}: with its walls the drawing is {box.width} by {box.height}, larger than the "
            "fixed size. Make the floor at least that large, with space for the other rooms."
        )

    def shift(size: int | None, drawn: int, first: int, last: int) -> int:
        if not size:
            return 0
        # A sheet of the floor's own size is its canvas; a smaller drawing goes in the middle.
        wanted = 0 if size <= drawn + 2 else (size - 1 - first - last) // 2
        return min(max(wanted, -first), size - 1 - last)

    return (
        shift(width, sheet.width, box.left, box.right),
        shift(height, sheet.height, box.top, box.bottom),
    )


def _entrance(sheet: Sheet, ground: Ground, where: str) -> XY | None:
    entrances = [thing for thing in sheet.things if thing.type == "entrance"]
    if len(entrances) > 1:
        places = " and at ".join(map(_at, entrances[:2]))
        raise BadInput(f"{where}: there are entrances at {places}. Keep only one.")
    for thing in sheet.things:
        if thing.type in ("entrance", "exit") and (thing.x, thing.y) not in ground.free:
            raise BadInput(
                f"{where}: the {thing.type} at {_at(thing)} cannot be stood on. Move it onto floor."
            )
    return sheet.entrance


def _at(thing: Thing) -> str:
    return f"x {thing.x}, y {thing.y}"


def _needed(
    sheet: Sheet, ground: Ground, rooms: list[Room], pieces: list[list[XY]]
) -> list[list[XY]]:
    """The pieces that must have a way in: the main one of each room and of each separate part of
    the drawing, and those that hold what the walk depends on."""
    index_at = {square: index for index, piece in enumerate(pieces) for square in piece}
    locks = ground.lock_names()
    places: list[list[XY]] = [[(t.x, t.y)] for t in sheet.things if t.type in ("entrance", "exit")]
    places += [[square for square, keys in ground.keys.items() if lock in keys] for lock in locks]
    places += [list(room.squares()) for room in rooms]
    places += clumps(ground.tiles, AROUND)
    needed = set()
    for squares in places:
        if indexes := [index_at[square] for square in squares if square in index_at]:
            needed.add(max(sorted(set(indexes)), key=lambda index: len(pieces[index])))
    return [pieces[index] for index in sorted(needed)]


def _check_reach(sheet: Sheet, ground: Ground, start: XY, reached: set[XY], where: str) -> None:
    barred = ground.walk([start], ground.lock_names()) - reached
    for thing in sheet.things:
        square = thing.x, thing.y
        if (
            thing.lock
            and square in barred
            and (square == start or reached.intersection(ground.steps(square)))
        ):
            key = next((t for t in sheet.things if t.opens == thing.lock), None)
            if key and thing.lock not in ground.keys_among(reached):
                raise CannotGrow(
                    f"{where}: the {key.type} at {_at(key)} cannot be reached before its lock "
                    f"{thing.lock!r} at {_at(thing)}. Move it to the near side of the lock."
                )
    for thing in sheet.things:
        if thing.type == "exit" and (thing.x, thing.y) not in reached:
            raise CannotGrow(
                f"{where}: no way can be made to the exit at {_at(thing)}, for cliffs, solid "
                "things or want of space. Draw a way to it, or allow a larger floor."
            )


def _ports(
    ground: Ground, ways: list[Way], behind_locks: list[Way], taken: set[XY]
) -> tuple[list[Port], list[Port], set[Port]]:
    """The ports, the loose ends and those of them behind locks. `taken` gains any lane out."""
    held: dict[XY, str] = {}

    def hold(way: Way, side: int, lane: list[XY]) -> Port:
        level = ground.open[way.square]
        for square in lane:
            held[square] = ground.tiles.get(square, " ")
            ground.dig(square, level)
        end = lane[-1] if lane else way.square
        return Port(*end, side, level, tuple(lane), way.square in ground.doors and len(lane) < 3)

    def straight(way: Way) -> Port | None:
        steps = len(way.cut)
        while any(
            ahead(ahead(way.square, way.side, steps + 1), way.side + turn, reach) in taken
            for turn, reach in ((0, 0), (1, 1), (3, 1))
        ):
            steps += 1
        lane = straight_lane(ground, way, steps)
        if lane is None or not ground.is_outside(ahead(way.square, way.side, steps + 1)):
            return None
        if lane and not way.drawn and not taken.issuperset(lane):
            return None
        taken.update(lane)
        return hold(way, way.side, lane)

    ways = sorted(ways, key=lambda way: not way.drawn)
    locked = [port for way in behind_locks if (port := straight(way))]
    found = [(way, port) for way in ways if (port := straight(way))]
    ports = [port for _, port in found]
    hull = Box.round(taken)
    if not any(hull.steps_to_edge((port.x, port.y), port.side) == 0 for port in ports):
        # However crowded the drawing, one port must look out on open rock.
        def arrival(square: XY, level: int, length: int) -> Way | None:
            return None if hull.holds(square) else Way(square, 0, drawn=True)

        course = find_course(ground, ways, arrival, hull.grown(1), hull.grown(1))
        if course:
            side = next(s for s in range(4) if hull.steps_to_edge(course.squares[-1], s) < 0)
            ports.append(hold(course.start, side, course.squares))
            taken.update(course.squares)
    for square, tile in held.items():
        ground.fill(square, tile)
    return ports, [port for way, port in found if way.drawn] + locked, set(locked)
