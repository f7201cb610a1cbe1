"""Checks on grown floors that share no code with the generator."""

import random

from floor_reader import ReadFloor
from outside import load_judge

import roomwright as rw
from roomwright.rooms.making import make_room
from roomwright.sheet import Sheet, Thing

LAYOUTS = ("grow", "bsp", "rooms", "cave", "halls", "snap")
SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))
FACINGS = ("north", "east", "south", "west")
Judge = load_judge()


def assert_sound(*sheets, excused=()):
    """By our own proof, and by the independent judge, or a plain walk where that is missing."""
    assert rw.check(*sheets), rw.check(*sheets)
    if Judge:
        faults = Judge(*(sheet.to_dict() for sheet in sheets)).faults()
        faults = [f for f in faults if not any(words in f for words in excused)]
        assert faults == [], faults
    else:
        floor = ReadFloor(*sheets)
        sealed = {(page, *square) for page, sheet in enumerate(sheets) for square in sheet.sealed}
        assert floor.walk_with_keys() == floor.free - sealed


def cells(rows):
    return {(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row) if c != " "}


def near(square):
    return [(square[0] + dx, square[1] + dy) for dx, dy in SIDES]


def flood(starts, steps):
    seen, todo = set(starts), list(starts)
    for square in todo:
        fresh = [step for step in steps(square) if step not in seen]
        seen.update(fresh)
        todo += fresh
    return seen


def steps_on(sheet, shut=()):
    """A function that gives the squares one step from a square, locks aside."""
    opens = sheet.open_tiles
    free = {square for square, char in cells(sheet.squares).items() if char in opens}
    free -= {(thing.x, thing.y) for thing in sheet.things if thing.solid} | set(shut)
    level = {square: sheet.level_at(*square) for square in free}

    def steps(square):
        return [n for n in near(square) if n in free and abs(level[n] - level[square]) <= 1]

    steps.free = free
    return steps


def distances(floor, start, shut=()):
    steps, found, todo = steps_on(floor, shut), {tuple(start): 0}, [tuple(start)]
    for square in todo:
        for step in steps(square):
            if step not in found:
                found[step] = found[square] + 1
                todo.append(step)
    return found


def pieces_of(sheet):
    steps, pieces = steps_on(sheet), []
    for square in sorted(steps.free):
        if not any(square in piece for piece in pieces):
            pieces.append(flood([square], steps))
    return sorted(pieces, key=len, reverse=True)


def outside_of(sheet):
    drawn = cells(sheet.squares)

    def steps(square):
        return [
            (x, y)
            for x, y in near(square)
            if (x, y) not in drawn and -1 <= x <= sheet.width and -1 <= y <= sheet.height
        ]

    return flood([(-1, -1)], steps)


def where_laid(room, drawn):
    """A function from a square of the drawing to its square on the floor."""

    def place(x, y):
        width, height = drawn.width, drawn.height
        if room.flip:
            x = width - 1 - x
        for _ in range(room.turn):
            x, y, width, height = height - 1 - y, x, height, width
        return room.x + x, room.y + y

    return place


def assert_laid_as_drawn(floor, room, drawn):
    """Every square, height and thing, and `sealed` as the drawing alone implies it."""
    sheet = Sheet(list(drawn.squares), list(drawn.heights), list(drawn.ceilings))
    sheet.things, sheet.legend = list(drawn.things), drawn.legend
    place, tiles = where_laid(room, drawn), cells(drawn.squares)
    doors = {(t.x, t.y) for t in drawn.things if t.type in ("door", "cover")}
    outside, pieces = outside_of(sheet), pieces_of(sheet)
    pieces = [piece for piece in pieces if not piece <= doors]
    cut, walled, rises = set(), set(), set()
    for square, char in tiles.items():
        laid = floor.tile_at(*place(*square))
        if char in drawn.legend and laid in floor.legend:
            assert floor.legend[laid] == drawn.legend[char]
        elif laid != char:
            (walled if laid == "#" else cut).add(square)
        if char in sheet.open_tiles and square not in walled:
            rises.add(floor.level_at(*place(*square)) - sheet.level_at(*square))
            assert floor.ceiling_at(*place(*square)) == sheet.ceiling_at(*square)
    assert len(rises) == 1
    pillars = {(x, y) for x in range(sheet.width) for y in range(sheet.height)} - outside
    tunnels = {square for square in pillars - set(tiles) if floor.tile_at(*place(*square)) == "."}
    assert walled <= doors
    assert not any(tiles[square] in sheet.open_tiles for square in cut)

    def has_a_way(piece):
        thin = (
            (x + 2 * dx, y + 2 * dy) in outside and (x + dx, y + dy) in tiles
            for x, y in piece & doors
            for dx, dy in SIDES
            if tiles.get((x + dx, y + dy)) not in (*sheet.open_tiles, "_")
        )
        return any(n in outside for square in piece for n in near(square)) or any(thin)

    largest = [piece for piece in pieces if len(piece) == len(pieces[0])]
    if all(map(has_a_way, largest)):
        assert all(doors.intersection(near(square)) for square in cut)
        assert not tunnels
    sealed = {square for square in tiles if place(*square) in set(floor.sealed)}
    for piece in pieces:
        if has_a_way(piece):
            assert not piece & sealed, "a piece beside the outside has no way in"
        elif piece not in largest and not any((cut | tunnels) & {*near(s)} for s in piece):
            assert piece - walled <= sealed, "a pocket was opened"

    expected = []
    for thing in drawn.things:
        if not (thing.type in ("door", "cover") and (thing.x, thing.y) in walled):
            moved = thing.moved(*place(thing.x, thing.y))
            if thing.facing:
                side = FACINGS.index(thing.facing)
                moved.facing = FACINGS[((-side if room.flip else side) + room.turn) % 4]
            expected.append(moved)
    inside = [
        thing
        for thing in floor.things
        if 0 <= thing.x - room.x < room.width and 0 <= thing.y - room.y < room.height
    ]
    assert inside == expected


def random_sheet(seed, most=9, cliffs=True):
    """A scribble: holes, pits, pockets, doors and things in no sensible order."""
    dice = random.Random(seed)
    width, height = dice.randint(2, most), dice.randint(2, most)
    palette = dice.choice(["....  #", "......#~_ ", "..##", ".  ", "...#", "..#_", "........ #"])
    rows = ["".join(dice.choices(palette, k=width)) for _ in range(height)]
    rows[0] = "." + rows[0][1:]
    if dice.random() < 0.3:
        rows = ["#" * (width + 2), *(f"#{row}#" for row in rows), "#" * (width + 2)]
    sheet = Sheet(rows)
    if dice.random() < 0.4:
        levels = dice.choice(["0001", "12", "0000013"] if cliffs else ["0001", "12"])
        sheet.heights = ["".join(dice.choices(levels, k=len(row))) for row in rows]
        sheet.ceilings = ["".join(dice.choices(" 345", k=len(row))) for row in rows]
    floor = [square for square, char in cells(rows).items() if char == "."][1:]
    for x, y in dice.sample(floor, min(len(floor), dice.randint(0, 4))):
        type = dice.choice(["door", "door", "monster", "prop", "item"])
        facing = dice.choice([None, *FACINGS])
        sheet.things.append(Thing(type, x, y, facing=facing, solid=type == "prop" or None))
    return sheet


def random_room(seed, **options):
    return make_room(random_sheet(seed, **options), f"scribble-{seed}")


def assert_pinned(floor, sheet):
    """Every drawn square, height, thing and note is on the floor, but for the ways cut."""
    dx, dy = floor.generator["offset"]
    pinned, cuts = cells(floor.pinned), 0
    for (x, y), char in cells(sheet.squares).items():
        if (x + dx, y + dy) in pinned:
            assert floor.tile_at(x + dx, y + dy) == char
            assert floor.level_at(x + dx, y + dy) == sheet.level_at(x, y)
            assert floor.ceiling_at(x + dx, y + dy) == sheet.ceiling_at(x, y)
        else:
            assert char not in sheet.open_tiles
            cuts += 1
    assert bool(cuts) == any("cut" in notice for notice in floor.generator["notices"])
    laid = {square for room in floor.rooms if room.template for square in room.squares()}
    laid -= pinned.keys()
    things = [t for t in floor.things if t.by != "generator" and (t.x, t.y) not in laid]
    assert things == [thing.moved(thing.x + dx, thing.y + dy) for thing in sheet.things]
    for note in sheet.notes:
        assert note.moved(note.x + dx, note.y + dy) in floor.notes


def random_drawing(seed):
    """Rooms as a person might leave them: apart, walled or not, with doors, stubs and locks."""
    dice = random.Random(seed)
    width, height = dice.randint(12, 45), dice.randint(12, 35)
    grid = [[" "] * width for _ in range(height)]
    levels = [[" "] * width for _ in range(height)]
    sheet, floors = Sheet(), []
    for _ in range(dice.randint(1, 5)):
        w, h = dice.randint(4, 9), dice.randint(4, 8)
        left, top = (
            dice.choice([0, width - w, dice.randint(0, width - w)]),
            dice.randint(0, height - h),
        )
        box = [(x, y) for x in range(left, left + w) for y in range(top, top + h)]
        if any(grid[y][x] != " " for x, y in box):
            continue
        rim, level = dice.choice("## "), dice.choice("0000124")
        for x, y in box:
            inner = left < x < left + w - 1 and top < y < top + h - 1
            grid[y][x], levels[y][x] = ("." if inner else rim), level
            floors += [(x, y)] * inner
        for dx, dy in dice.sample(SIDES, dice.randint(0, 2)):
            x = left + w // 2 if not dx else left + (w - 1) * (dx > 0)
            y = top + h // 2 if not dy else top + (h - 1) * (dy > 0)
            grid[y][x] = "."
            if dice.random() < 0.6:
                sheet.things.append(Thing("door", x, y, lock=dice.choice([None, None, "a", "b"])))
            for _ in range(dice.choice([0, 0, 3])):
                x, y = x + dx, y + dy
                if not (0 <= x < width and 0 <= y < height) or grid[y][x] != " ":
                    break
                grid[y][x], levels[y][x] = ".", level
    for type, (x, y) in zip(
        ("entrance", "exit", "key", "monster"), dice.sample(floors, 4), strict=True
    ):
        if dice.random() < 0.4:
            sheet.things.append(Thing(type, x, y, opens="a" if type == "key" else None))
    sheet.squares, sheet.heights = ["".join(r) for r in grid], ["".join(r) for r in levels]
    return sheet
