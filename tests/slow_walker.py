"""The rules of walking done the slow and obvious way, and random sheets to try them on."""

import random

from roomwright.sheet import Floor, Room, Sheet, Square, Thing, Tile


class SlowWalker:
    """Sweeps over every square until a sweep finds nothing new."""

    def __init__(self, sheets):
        self.sheets = sheets
        self.things = [((p, t.x, t.y), t) for p, sheet in enumerate(sheets) for t in sheet.things]
        self.free = {
            (page, x, y)
            for page, sheet in enumerate(sheets)
            for y, row in enumerate(sheet.walkable)
            for x, walkable in enumerate(row)
            if walkable
        }

    def touch(self, a, b):
        return a[0] == b[0] and abs(a[1] - b[1]) + abs(a[2] - b[2]) == 1

    def moves(self, square):
        page, x, y = square
        level = self.sheets[page].level_at
        steps = [(page, x + 1, y), (page, x - 1, y), (page, x, y + 1), (page, x, y - 1)]
        found = [near for near in steps if abs(level(*near[1:]) - level(x, y)) <= 1]
        links = {t.link for s, t in self.things if s == square and t.type == "lift"} - {None}
        found += [s for s, t in self.things if t.type == "lift" and t.link in links]
        return [near for near in found if near in self.free]

    def keys_at(self, square):
        return {
            t.opens
            for s, t in self.things
            if s == square or (s not in self.free and self.touch(s, square))
        }

    def may_enter(self, square, held):
        return all(t.lock is None or t.lock in held for s, t in self.things if s == square)

    def reach(self, start, shut=()):
        seen, held, offered = set(), set(), {start} & self.free
        while fresh := [s for s in offered - seen if s not in shut and self.may_enter(s, held)]:
            for square in fresh:
                seen.add(square)
                held |= self.keys_at(square)
                offered.update(self.moves(square))
        return seen

    def of_type(self, name):
        return [square for square, thing in self.things if thing.type == name]


def random_sheets(seed, floors=False):
    """One to three small sheets, dense with all that the rules speak of."""
    rng = random.Random(seed)
    tiles = rng.choice([".", "......#", "....~é#", "...#_ ?g"])
    digits = rng.choice(["", "0001", "0011122", "yzzZx", "0 1z"])
    sheets = []
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        width, height = rng.randint(1, 8), rng.randint(1, 6)
        rows = ["".join(rng.choices(tiles, k=width)) for _ in range(height)]
        if floors and rng.random() < 0.9:
            rows = ["#" * (width + 2), *(f"#{row}#" for row in rows), "#" * (width + 2)]
        elif height > 1:
            rows[-1] = rows[-1][: rng.randint(0, width)]
        sheet = (Floor if floors else Sheet)(squares=rows, generator={} if floors else None)
        if "é" in tiles or "g" in tiles:
            sheet.legend = {"é": Tile(open=True), "g": Tile(open=False), "?": Tile(open=True)}
        if digits:
            count = sheet.height + rng.randint(-1, 2)
            sheet.heights = ["".join(rng.choices(digits, k=width + 3)) for _ in range(count)]
        sheets.append(sheet)

    def put(name, anywhere=0.1, **fields):
        sheet = rng.choice(sheets)
        squares = [(x, y) for y in range(sheet.height) for x in range(sheet.width)]
        if rng.random() > anywhere:
            squares = [s for s in squares if sheet.tile_at(*s) in sheet.open_tiles] or squares
        sheet.things.append(Thing(name, *rng.choice(squares), **fields))

    labels = ["red", "7", 7]
    put("entrance", anywhere=0.02)
    for _ in range(rng.randint(1, 2)):
        put("exit")
    for _ in range(rng.randint(0, 4)):
        label = rng.choice(labels)
        put(rng.choice(["door", "cover"]), lock=label)
        if rng.random() < 0.9:
            put(rng.choice(["key", "switch"]), 0.5, opens=label, solid=rng.random() < 0.2)
    for _ in range(rng.randint(0, 2)):
        put("prop", solid=True)
        put("cover", by=rng.choice(["generator", None]))
    for _ in range(rng.randint(0, 3) * len(sheets)):
        put("lift", link=rng.choice(["a", "b"]))
    if floors:
        _add_rooms_and_seals(rng, sheets)
    return sheets


def _add_rooms_and_seals(rng, sheets):
    walker = SlowWalker(sheets)
    lost = walker.free - walker.reach(walker.of_type("entrance")[0])
    for page, sheet in enumerate(sheets):
        x = 0
        while (x := x + rng.randint(0, 2)) < sheet.width:
            y = rng.randrange(sheet.height)
            width, height = rng.randint(1, sheet.width - x), rng.randint(1, sheet.height - y)
            source = rng.choice(["rules", "store", "prefab", "pinned"])
            sheet.rooms.append(Room(len(sheet.rooms), x, y, width, height, source=source))
            x += width
        if rng.random() < 0.7:
            sheet.pinned = ["x" * sheet.width] * sheet.height
        if rng.random() < 0.7:
            sheet.sealed = [Square(x, y) for p, x, y in sorted(lost) if p == page]
        if rng.random() < 0.1:
            sheet.sealed.append(Square(rng.randrange(sheet.width), rng.randrange(sheet.height)))


def sketch(text, heights="", floor=False, **fields):
    """A sheet from a picture.

    `<` entrance, `>` exit, `A` to `E` locked doors, `a` to `e` their keys, `S` a generated cover,
    `o` a solid prop, and digits for lifts.
    """
    things, rows = [], []
    for y, line in enumerate(text.split("/")):
        for x, char in enumerate(line):
            if char in "<>":
                things.append(Thing("entrance" if char == "<" else "exit", x, y))
            elif char in "ABCDE":
                things.append(Thing("door", x, y, lock=char.lower()))
            elif char in "abcde":
                things.append(Thing("key", x, y, opens=char))
            elif char == "S":
                things.append(Thing("cover", x, y, by="generator"))
            elif char == "o":
                things.append(Thing("prop", x, y, solid=True))
            elif char.isdigit():
                things.append(Thing("lift", x, y, link=char))
        rows.append("".join(char if char in " #~_" else "." for char in line))
    if floor:
        fields.setdefault("generator", {})
    layers = {"squares": rows, "heights": heights.split("/") if heights else []}
    return (Floor if floor else Sheet)(things=things, **layers, **fields)
