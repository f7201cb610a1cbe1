"""A pinned drawing, joined up and given ports, for a floor to grow round."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from roomwright.errors import BadInput, CannotGrow, RoomwrightError
from roomwright.grid import AROUND, XY, Box, beside, clumps
from roomwright.rooms.dig_map import DigMap
from roomwright.rooms.doorways import idle_marks
from roomwright.rooms.entries import Entries
from roomwright.rooms.joining import join_lobbies, lead_out
from roomwright.rooms.pinned_ports import pinned_ports
from roomwright.rooms.template import Pin, Template
from roomwright.sheet import Room, Sheet, Thing
from roomwright.sheet.parts import LockName

_MOST_PARTS = 40
_MOST_SIDE_IN_PARTS = 300
# Parts of a drawing with less rock than this between them have no space for a room there.
_LEAST_APART = 9

Resize = Callable[[int | None, int | None, int], "Pinned"]
"""Given the floor's width and height, if they are fixed, and the width of its corridors."""


@dataclass(frozen=True, eq=False, repr=False)
class Pinned:
    """Squares count as on the sheet, so those dug round its edge may be negative."""

    sheet: Sheet
    rooms: list[Room]
    corner: XY | None
    """Where the sheet's first square goes, if it has a set place."""
    stays: bool
    """Whether `corner` holds on a floor of any size, and not only along a fixed side."""
    whole: Template
    """The drawing with plain corridors between its parts."""
    parts: tuple[Template, ...]
    """Its parts one by one, for the floor to grow between; or else just the whole."""
    resized: Resize
    """The same drawing for a floor of another size, on which it may lie elsewhere."""

    def with_approach(self, corridor_width: int) -> "Pinned":
        """The drawing whole, with a corridor out into open rock. However few or cramped its own
        ways out are, there is then space for several rooms."""
        assert self.whole.pin is not None
        ground = DigMap(self.sheet, is_one_room=False, limits=self.whole.pin.ground.limits)
        template = _template(self.sheet, ground, self.rooms, "", corridor_width, has_approach=True)
        whole = replace(template, drawing=self.whole.drawing)
        return replace(self, whole=whole, parts=(whole,))

    @cached_property
    def locks(self) -> list[LockName]:
        return list(dict.fromkeys(thing.lock for thing in self.sheet.things if thing.lock))

    @cached_property
    def keyless_locks(self) -> list[LockName]:
        keys = {thing.opens for thing in self.sheet.things}
        return [lock for lock in self.locks if lock not in keys]

    @cached_property
    def idle_marks(self) -> list[str]:
        """A sentence for each doorway mark that no corridor can come to."""
        has_marks = any(thing.type == "doorway" for thing in self.sheet.things)
        return idle_marks(DigMap(self.sheet, is_one_room=False)) if has_marks else []

    def spare_keys(self, part: Template) -> list[LockName]:
        """The keys in kept rooms whose locks were not kept, and so can open new ones."""
        assert part.pin is not None
        at_hand = set(part.spots).union(*map(beside, part.spots))
        return [
            thing.opens
            for thing in self.sheet.things
            if thing.by == "kept" and thing.opens and thing.opens not in self.locks
            if (thing.x, thing.y) in at_hand and (thing.x, thing.y) in part.pin.ground.free
        ]


def pin(
    sheet: Sheet,
    rooms: list[Room],
    resized: Resize,
    width: int | None = None,
    height: int | None = None,
    place: XY | None = None,
    are_kept: bool = False,
    corridor_width: int = 1,
) -> Pinned:
    """`rooms` are those on the sheet, and `width` and `height` the floor's fixed size, if any.

    The sheet's first square goes as near to `place` as it can. Rooms that `are_kept` are
    each a part.
    """
    where = sheet.path or sheet.name or "the drawing"
    ground = DigMap(sheet, is_one_room=False)
    if not ground.free:
        raise BadInput(f"{where}: the drawing has nothing to walk on. Draw some floor in it.")
    corner, stays = _corner(sheet, ground, width, height, place, where), place is not None
    if corner:
        x, y = corner
        far = 10**9
        left, top = 1 - x if width or stays else -far, 1 - y if height or stays else -far
        ground.limits = Box(left, top, (width or far) - 2 - x, (height or far) - 2 - y)
    groups = _groups(sheet, ground, rooms, are_kept)
    # A mark says where to enter, and is no thing on the floor.
    bare = replace(sheet, things=[thing for thing in sheet.things if thing.type != "doorway"])
    whole = replace(_template(sheet, ground, rooms, where, corridor_width), drawing=bare)
    assert whole.pin is not None
    parts = _parts(sheet, groups, whole, ground.limits, corridor_width) if len(groups) > 1 else ()
    return Pinned(sheet, whole.pin.rooms, corner, stays, whole, parts or (whole,), resized)


def _groups(sheet: Sheet, ground: DigMap, rooms: list[Room], are_kept: bool) -> list[set[XY]]:
    """The squares of each part of the drawing, or none if it must be taken whole."""
    if max(sheet.width, sheet.height) > _MOST_SIDE_IN_PARTS:
        return []
    if are_kept:
        return [set(room.squares()) for room in rooms] if len(rooms) <= _MOST_PARTS else []
    groups: dict[Box, set[XY]] = {}
    for clump in clumps(ground.tiles, AROUND):
        squares, box = set(clump), Box.round(clump)
        while near := [other for other in groups if other.steps_to(box) <= _LEAST_APART]:
            squares = squares.union(*map(groups.pop, near))
            box = Box.round(corner for each in (box, *near) for corner in each.corners())
        groups[box] = squares
        if len(groups) > _MOST_PARTS:
            return []
    return list(groups.values())


def _parts(
    sheet: Sheet, groups: list[set[XY]], whole: Template, limits: Box | None, corridor_width: int
) -> tuple[Template, ...]:
    """A template for each group, or none if any leans on another: by a key, a lift or a wall."""
    assert whole.pin is not None
    parts: list[Template] = []
    near: set[XY] = set()
    links: list[LockName] = []
    marks = [thing for thing in sheet.things if thing.type == "doorway"]
    for squares in groups:
        rows = [""] * sheet.height
        for y in {y for _, y in squares}:
            row = enumerate(sheet.squares[y])
            rows[y] = "".join(char if (x, y) in squares else " " for x, char in row)
        things = [thing for thing in sheet.things if (thing.x, thing.y) in squares]
        things += [t for t in marks if t not in things and squares.intersection(beside((t.x, t.y)))]
        own = replace(sheet, squares=rows, things=things)
        ground = DigMap(own, is_one_room=False, limits=limits)
        links += {thing.link for thing in things if thing.link}
        if not ground.free or ground.lock_names() - {thing.opens for thing in things}:
            return ()
        rooms = [room for room in whole.pin.rooms if not squares.isdisjoint(room.squares())]
        try:
            part = _template(own, ground, rooms, "", corridor_width)
        except RoomwrightError:
            return ()
        assert part.pin is not None
        if not part.ports or len(part.pin.rooms) < len(rooms) or near & part.pin.taken:
            return ()
        near.update((x + dx, y + dy) for x, y in part.pin.taken for dx, dy in AROUND)
        parts.append(part)
    if len(links) > len(set(links)):
        return ()
    # The sheet is painted once, with the first part.
    return (replace(parts[0], drawing=whole.drawing), *parts[1:])


def _template(
    sheet: Sheet,
    ground: DigMap,
    rooms: list[Room],
    where: str,
    corridor_width: int,
    has_approach: bool = False,
) -> Template:
    entrance = _entrance(sheet, ground, where)
    entries = Entries(ground, entrance=entrance, pinned=True)
    pieces = ground.pieces()
    pieces.sort(key=lambda piece: entrance not in piece)
    lobbies = entries.lobbies(pieces, _needed(sheet, ground, rooms, pieces))
    ways = join_lobbies(ground, lobbies, corridor_width) if lobbies else []
    start = entrance or (ways[0].square if ways else pieces[0][0])

    keyless = ground.lock_names() - {thing.opens for thing in sheet.things}
    home, reached = ground.walk([start]), ground.walk([start], keyless)
    _check_reach(sheet, ground, start, reached, where)
    sealed = [square for square in ground.open if square in ground.free and square not in reached]
    ground.off_limits.update(sealed)
    rooms = [room for room in rooms if not reached.isdisjoint(room.squares())]

    ways = [way for way in ways if way.square in (home or {start})]
    if has_approach:
        ways = lead_out(ground, ways, corridor_width)
    taken = set(ground.tiles).union(*(Box.of(room).squares() for room in rooms))
    beyond = entries.ways(
        [square for square in ground.open if square in reached and square in ground.off_limits]
    )
    ports, loose, locked = pinned_ports(
        ground, ways, [way for way in beyond if way.drawn], taken, corridor_width
    )
    roles = {thing.type for thing in sheet.things if thing.type in ("entrance", "exit")}
    roles |= {room.role for room in rooms if room.role in ("boss", "treasure", "secret")}
    return Template(
        Box.round(taken),
        ports,
        ground.spots(ground.walk([start], shut=ground.locks), ground.box),
        pin=Pin(rooms, taken, ground, loose, locked, roles),
        door_level=ground.open[start],
        top_level=max(ground.open.values()),
        dug=ground.dug,
        sealed=sealed,
    )


def _corner(
    sheet: Sheet,
    ground: DigMap,
    width: int | None,
    height: int | None,
    place: XY | None,
    where: str,
) -> XY | None:
    if not width and not height and not place:
        return None
    notes = ((note.x, note.y) for note in sheet.notes)
    box = Box.round([*ground.box.corners(), *Box.round(ground.open).grown(1).corners(), *notes])
    if box.width > (width or box.width) or box.height > (height or box.height):
        raise CannotGrow(
            f"{where}: with its walls the drawing is {box.width} by {box.height}, larger than the "
            "fixed size. Make the floor at least that large, with space for the other rooms."
        )

    def shift(size: int | None, drawn: int, first: int, last: int, wanted: int | None) -> int:
        if not size:
            return 0 if wanted is None else max(wanted, -first)
        if wanted is None:
            # A sheet of the floor's own size is its canvas; a smaller drawing goes in the middle.
            wanted = 0 if size <= drawn + 2 else (size - 1 - first - last) // 2
        return min(max(wanted, -first), size - 1 - last)

    x, y = place or (None, None)
    return (
        shift(width, sheet.width, box.left, box.right, x),
        shift(height, sheet.height, box.top, box.bottom, y),
    )


def _entrance(sheet: Sheet, ground: DigMap, where: str) -> XY | None:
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
    sheet: Sheet, ground: DigMap, rooms: list[Room], pieces: list[list[XY]]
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


def _check_reach(sheet: Sheet, ground: DigMap, start: XY, reached: set[XY], where: str) -> None:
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
                "things or want of space. Draw a way to it"
                + (", or allow a larger floor." if ground.limits else ".")
            )
