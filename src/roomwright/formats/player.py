"""The players' copy of a sheet: the floor as it would be if it had never had a secret.

The copy is built from a list of what may be shown, so that a field added later is left out
until someone decides otherwise.
"""

import re
from collections.abc import Callable

from roomwright.draw.regions import holds, hollow_of, region_of, spread, squares_in
from roomwright.draw.shaping import is_cave, is_drawn
from roomwright.formats.overwriting import PLAYERS_NOTE
from roomwright.formats.secrets import open_links, secret_squares
from roomwright.grid import AROUND, SIDES, XY, clumps
from roomwright.sheet import Link, Room, Sheet, Square, Thing, Tile
from roomwright.sheet.tiles import DIGITS, PIT, ROCK, USUAL_CEILING, WALL

_UNSEEN_TYPES = ("monster", "trap", "cover")
# The other roles say where a boss, a key or a hoard is.
_PLAIN_ROLES = ("entrance", "exit", "lift")


def players_copy(sheet: Sheet) -> Sheet:
    """A new sheet with no secret room, trap, monster, note, amber, seed, plan or story.

    The grid is cut to what is left, so its coordinates are not those of `sheet`.
    """
    hidden = secret_squares(sheet)
    rows = _walled_up(sheet, hidden)
    drawn = [y for y, row in enumerate(rows) if row.strip(ROCK)]
    top, bottom = (drawn[0], drawn[-1] + 1) if drawn else (0, 0)
    left = min((len(rows[y]) - len(rows[y].lstrip(ROCK)) for y in drawn), default=0)
    right = max((len(rows[y].rstrip(ROCK)) for y in drawn), default=0)
    squares = [row[left:right] for row in rows[top:bottom]]
    used = set().union(*squares)
    copy = type(sheet)(
        squares=squares,
        legend={
            char: Tile(tile.name, tile.open, transparent=tile.transparent)
            for char, tile in sheet.legend.items()
            if char in used
        },
        name=players_name(sheet),
        draft_note=PLAYERS_NOTE,
    )
    if sheet.generator is not None:
        copy.generator = {"version": sheet.generator.get("version", 1)}
        # These two say how the place looks, which is no secret.
        copy.generator |= {"theme": theme} if (theme := sheet.generator.get("theme")) else {}
        copy.generator |= {"algorithm": "cave"} if is_cave(sheet) else {}
    corner = Square(left, top)
    _copy_levels(sheet, copy, corner)
    copy.things = _things(sheet, copy, corner, hidden)
    _copy_rooms(sheet, copy, corner, hidden)
    copy.sealed = [Square(x - left, y - top) for x, y in sheet.sealed if (x, y) not in hidden]
    copy.sealed = [at for at in copy.sealed if copy.tile_at(*at) != ROCK]
    return copy


def players_name(sheet: Sheet) -> str | None:
    """A sheet's name without its seed, from which anyone could grow the master's floor again.

    >>> players_name(Sheet(name="Barrow, seed a.1, part 2", seed="a.1"))
    'Barrow, part 2'
    """
    if sheet.name is None:
        return None
    name = sheet.name
    for seed in (sheet.seed, (sheet.generator or {}).get("seed")):
        if seed is not None:
            told = rf"[\s,;:(-]*\bseed[\s:=#-]*{re.escape(str(seed))}(?!\w)\)?"
            name = re.sub(told, "", name, flags=re.IGNORECASE)
    return name if name == sheet.name else name.strip(" ,") or None


def _walled_up(sheet: Sheet, hidden: set[XY]) -> list[str]:
    """The rows with each hidden square made wall or rock, and the walls round it taken away."""
    width = sheet.width
    if not hidden:
        return [row.ljust(width) for row in sheet.squares]
    hollow = hollow_of(sheet)
    public = list(hollow)
    for x, y in hidden:
        public[y] &= ~(1 << x)
    near_public = spread(public, width)
    drawn = region_of(sheet.squares, set().union(*sheet.squares) - {ROCK})
    # Thick walls belong to a secret if they join it, unless a room in plain sight owns them.
    far = set(squares_in([a & ~b for a, b in zip(drawn, near_public, strict=True)]))
    for room in sheet.rooms:
        if hidden.isdisjoint(own := set(room.squares())):
            far -= own
    touched = {(x + dx, y + dy) for x, y in hidden for dx, dy in ((0, 0), *AROUND)}
    grid = [list(row.ljust(width)) for row in sheet.squares]
    for piece in clumps(far):
        if not touched.isdisjoint(piece):
            for x, y in piece:
                grid[y][x] = ROCK

    # A plugged doorway is made of what stands round it, be that wall, rock or a tile of one's own.
    solid = set().union(*sheet.squares) - sheet.open_tiles - {PIT, ROCK}
    for x, y in hidden:
        if holds(near_public, x, y):
            around = [sheet.tile_at(x + dx, y + dy) for dx, dy in AROUND]
            walls = [char for char in around if char in solid]
            grid[y][x] = max(walls, key=walls.count, default=ROCK if ROCK in around else WALL)
    return ["".join(row) for row in grid]


def _copy_levels(sheet: Sheet, copy: Sheet, corner: Square) -> None:
    """Heights and ceilings, written afresh: a wall's height or a gap in a row could tell."""
    if not sheet.heights and not sheet.ceilings:
        return
    hollow = list(squares_in(hollow_of(copy)))
    lowest = min((sheet.level_at(x + corner.x, y + corner.y) for x, y in hollow), default=0)

    def layer(value_at: Callable[[int, int], int], usual: int) -> list[str]:
        grid = [[" "] * len(row) for row in copy.squares]
        for x, y in hollow:
            if (value := value_at(x + corner.x, y + corner.y)) != usual:
                grid[y][x] = DIGITS[value]
        rows = ["".join(row) for row in grid]
        return rows if "".join(rows).strip() else []

    copy.heights = layer(lambda x, y: sheet.level_at(x, y) - lowest, 0)
    copy.ceilings = layer(sheet.ceiling_at, USUAL_CEILING)


def _things(sheet: Sheet, copy: Sheet, corner: Square, hidden: set[XY]) -> list[Thing]:
    hollow, width = hollow_of(copy), copy.width

    def in_sight(thing: Thing) -> bool:
        x, y = thing.x - corner.x, thing.y - corner.y
        if thing.type in _UNSEEN_TYPES or (thing.x, thing.y) in hidden:
            return False
        if holds(hollow, x, y):
            return True
        # A lamp or a switch on a wall beside a secret stays only if the players' side has it too.
        if any((thing.x + dx, thing.y + dy) in hidden for dx, dy in AROUND):
            return any(holds(hollow, x + dx, y + dy) for dx, dy in SIDES) and on_grid(x, y)
        return on_grid(x, y) and (copy.tile_at(x, y) != ROCK or not hidden)

    def on_grid(x: int, y: int) -> bool:
        return 0 <= x < width and 0 <= y < copy.height

    seen = [thing for thing in sheet.things if in_sight(thing)]
    # A key or a switch for a lock that is no longer there would ask to be explained.
    gone = {thing.lock for thing in sheet.things} - {thing.lock for thing in seen} - {None}
    things = [
        Thing(
            *(thing.type, thing.x - corner.x, thing.y - corner.y, thing.name, thing.facing),
            solid=thing.solid,
            lock=thing.lock,
            opens=thing.opens,
            link=thing.link,
            shortcut=thing.shortcut,
        )
        for thing in seen
        if thing.opens not in gone
    ]
    return sorted(things, key=lambda thing: (thing.y, thing.x))


def _copy_rooms(sheet: Sheet, copy: Sheet, corner: Square, hidden: set[XY]) -> None:
    """Rooms as bare floor, numbered in reading order, so that no gap shows where one was."""
    hollow, shown = hollow_of(copy), []
    for room in sheet.rooms:
        moved = ((x - corner.x, y - corner.y) for x, y in room.squares())
        if own := [at for at in moved if holds(hollow, *at)]:
            shown.append((own, room))
    ids = {}
    for own, room in sorted(shown, key=lambda pair: pair[0][0][::-1]):
        xs, ys, squares = [x for x, _ in own], [y for _, y in own], set(own)
        columns, rows = range(min(xs), max(xs) + 1), range(ys[0], ys[-1] + 1)
        mask = ["".join(" #"[(x, y) in squares] for x in columns) for y in rows]
        ids[room.id] = len(copy.rooms)
        copy.rooms.append(
            Room(
                *(ids[room.id], columns[0], rows[0], len(columns), len(rows), room.kind),
                role=room.role if room.role in _PLAIN_ROLES else None,
                mask=mask if len(own) < len(columns) * len(rows) else None,
                extra={"built": True} if is_cave(sheet) and is_drawn(room) else {},
            )
        )
    for link in open_links(sheet, hidden):
        if link.a in ids and link.b in ids:
            a, b = sorted((ids[link.a], ids[link.b]))
            copy.links.append(Link(a, b, link.lock))
    copy.links.sort(key=lambda link: (link.a, link.b))
