"""Random mixes of options, with every wish held against the floor that comes of them.

A wish must hold, or else a line of the floor's `unmet` must say truly how it does not. A refusal's
advice must work.
"""

import random
import re
from dataclasses import replace
from itertools import pairwise, product

import laying
import planning
from floor_reader import ReadFloor
from phrases import AT_ODDS, LATER_PHRASES, NO_EXCUSE, PHRASES, miscount

import roomwright as rw
from roomwright.rooms.settings import Settings

THEMES = ("facility", "crypt", "cave", "stronghold", "sewer")
SIZES = {"small": (3, 7), "medium": (8, 14), "large": (15, 24), "big": (25, 34)}
ROLES = ("entrance", "exit", "key", "boss", "treasure", "secret")


def random_case(seed, later_phrases=LATER_PHRASES):
    """The phrases, and the keywords of `grow_dungeon`."""
    dice = random.Random(seed)

    def sometimes(chance):
        return dice.random() < chance

    options = {"seed": seed, "theme": dice.choice(THEMES)}
    phrases = dice.sample(PHRASES, dice.choice([0, 0, 1, 1, 2, 3]))
    later = random.Random(f"later {seed}")
    phrases += [phrase for phrase in later_phrases if later.random() < 0.05]
    if any(pair <= {words for words, _, _ in phrases} for pair in AT_ODDS):
        del phrases[1:]
    for name, chance, values in (
        ("algorithm", 0.8, laying.LAYOUTS),
        ("rooms", 0.4, [2, 3, 5, 8, 12, 17, 25, 40]),
        ("loops", 0.25, range(5)),
        ("locks", 0.25, range(4)),
        ("corridor_width", 0.15, (2, 3)),
        ("depth", 0.2, range(1, 9)),
        ("bare", 0.1, [True]),
        ("split", 0.15, [True]),
        ("floors", 0.12, (2, 3)),
        ("width", 0.25, range(18, 90)),
    ):
        if sometimes(chance):
            options[name] = dice.choice(values)
    if sometimes(0.8 if "width" in options else 0.04):
        options["height"] = dice.randint(14, 60)
    for name in ("entrance", "exit"):
        if sometimes(0.08):
            options[name] = tuple(
                dice.randint(1, options.get(side, 60) - 2) for side in ("width", "height")
            )
    if sometimes(0.15):
        links = dice.choice([planning.planar_links, planning.any_links])
        options["plan"] = planning.plan_of(
            links(dice.randint(3, 14), dice.randint(0, 4), seed), seed
        )
    if sometimes(0.3):
        options |= _prefabs(dice)
    if sometimes(0.12):
        options["sheet"] = laying.random_drawing(seed)
    elif sometimes(0.12):
        first = rw.grow(
            seed=f"before {seed}", theme=options["theme"], algorithm=options.get("algorithm")
        )
        kept = dice.sample(first.rooms, dice.randint(1, len(first.rooms)))
        options |= {"sheet": first, "keep": [room.id for room in kept]}
    size = dice.choice([*SIZES, None, None]) if "rooms" not in options else None
    return size, phrases, options


def _prefabs(dice):
    rooms = []
    for _ in range(dice.randint(1, 4)):
        settings = Settings(
            role=dice.choice([None, None, None, *ROLES]),
            depths=dice.choice([None, None, None, (2, 3)]),
            once=dice.choice(["floor", "floor", "dungeon"]),
            dead_end=dice.random() < 0.2,
        )
        rooms.append(replace(laying.random_room(dice.randrange(10_000)), settings=settings))
    extra = dice.choice([{}, {}, {"repeat": True}, {"pick": 1}])
    return {"prefabs": rooms, "turn": dice.random() < 0.5, **extra}


def try_case(seed, later_phrases=LATER_PHRASES):
    """Grow a case, taking the advice of any refusal. Returns how many there were."""
    size, phrases, options = random_case(seed, later_phrases)
    words = ", ".join([*([f"a {size} floor"] if size else []), *(each.words for each in phrases)])
    refusals = {}
    while True:
        try:
            dungeon = rw.grow_dungeon(words, **options)
        except rw.RoomwrightError as refusal:
            topic, options = _advised(options, str(refusal))
            assert topic not in refusals, f"{refusals[topic]} Then: {refusal}"
            refusals[topic] = str(refusal)
        else:
            break
    assert len(dungeon) == options.get("floors", 1)
    for number, sheets in enumerate(dungeon):
        floor = ReadFloor(*sheets)
        _hold_sound(floor, sheets, options)
        _hold_words(floor, size, phrases, is_last=sheets is dungeon[-1])
        hold_options(floor, sheets, options, number)
        _hold_listing(floor, sheets)
    for above, below in pairwise(dungeon):
        [(x, y), *_] = exits = [square for sheet in above for square in sheet.exits]
        excuse = f"The entrance is not at x {x}, y {y}: .* under the exit above"
        _wish(below[0].unmet, below[0].entrance in exits, excuse)
    _hold_stairs(dungeon, options)
    _hold_drawing(dungeon[0], options)
    _hold_prefabs(dungeon, options)
    return len(refusals)


def _advised(options, refusal):
    """What a refusal is about, which must not come up again, and the options that it advises."""

    def without(*names):
        assert options.keys() & names, refusal
        return {name: value for name, value in options.items() if name not in names}

    if sides := re.findall(r"--(width|height) (\d+)", refusal):
        return "size", options | {side: int(number) for side, number in sides}
    if least := re.search(r"Ask for at least (\d+)", refusal):
        return "rooms", options | {"rooms": int(least[1])}
    if "--entrance" in refusal or "two squares apart" in refusal:
        # One set square has all the rock that it needs, unless a drawing is in the way.
        assert "sheet" in options or {"entrance", "exit"} <= options.keys(), refusal
        return "stairs", without("entrance", "exit")
    if re.search("Leave the size out|larger than the fixed|larger floor", refusal):
        return "size", without("width", "height")
    assert "cannot be reached before its lock" in refusal or "Draw a way" in refusal, refusal
    return "drawing", without("sheet")


def _says(unmet, excuse):
    return any(re.match(excuse, line) for line in unmet)


def _wish(unmet, holds, excuse):
    if holds:
        assert not _says(unmet, excuse), f"met, and yet excused: {excuse}; unmet: {unmet}"
    else:
        assert _says(unmet, excuse), f"dropped in silence: {excuse}; unmet: {unmet}"


def _hold_sound(floor, sheets, options):
    """The judge knows nothing of the options or of `unmet`, which may account for a fault."""
    unmet, excused = sheets[0].unmet, []
    if _says(unmet, r"The plan's \w+ has no room to itself"):
        # The drawing may then stand for the rooms on both sides of a lock.
        excused.append("can be walked round")
    # A square that is set for stairs may be in a drawn corridor, where no room has their role.
    stairs = floor.of("entrance", "exit")
    wanted = [thing for thing in stairs if thing["at"][1:] == options.get(thing["type"])]
    if _says(unmet, "Lifts join .*the drawing"):
        wanted += floor.of("lift")
    drawn = laying.cells(sheets[0].pinned)
    wanted = [thing for thing in wanted if thing["at"][1:] in drawn]
    for room in floor.having(source="prefab"):
        if _says(unmet, f"Lifts join .*the {room['template']}"):
            wanted += floor.inside(room, "lift")
    wanted = [thing["at"] for thing in wanted if thing.get("by") == "generator"]
    for count, square in product(range(1, len(wanted) + 1), wanted):
        excused.append(f"inside a drawn room: {count}, first at (sheet, x, y) {square}")
    laying.assert_sound(*sheets, excused=excused)


def _hold_words(floor, size, phrases, is_last):
    record, count = floor.files[0]["generator"], len(floor.rooms)
    # A room that is understood to be "at the end" is on the last floor alone.
    at_the_end = re.findall(r"^1 (\w+) room .*at the end", "\n".join(record["understood"]), re.M)
    for words, holds, excuse in phrases:
        if is_last or not any(room.lower() in words for room in at_the_end):
            _wish(record["unmet"], holds(floor), excuse(floor))
    if size:
        excuse = (
            f"A {size} floor cannot hold all this, so it has {count} rooms"
            f"|The words ask for a {size} floor, but {count} rooms were set"
        )
        _wish(record["unmet"], SIZES[size][0] <= count <= SIZES[size][1], excuse)


def hold_options(floor, sheets, options, number):
    record, unmet = sheets[0].generator, sheets[0].unmet
    assert len(floor.rooms) == options.get("rooms", len(floor.rooms))
    for side in options.keys() & {"width", "height"}:
        assert {getattr(sheet, side) for sheet in sheets} == {options[side]}
    for noun, found in (("loop", floor.loops), ("lock", len(floor.locks))):
        if (wanted := options.get(f"{noun}s")) is not None:
            _wish(unmet, found == wanted, miscount(found, noun, wanted))
    for name in options.keys() & {"algorithm", "corridor_width", "theme"}:
        assert record[name] == options[name]
    assert record["depth"] == options.get("depth", 1) + number
    if options.get("bare"):
        made = {thing["type"] for thing in floor.things if thing.get("by") == "generator"}
        assert not made & {"trap", "light"}
    if options.get("split"):
        assert all(len(sheet.rooms) <= 35 for sheet in sheets)
    is_just_the_plan = "plan" in options and all(room.get("node") for room in floor.rooms.values())
    if is_just_the_plan and not options.keys() & {"sheet", "locks", "prefabs"}:
        planning.assert_follows(options["plan"], *sheets)


def _hold_stairs(dungeon, options):
    for type, sheets in (("entrance", dungeon[0]), ("exit", dungeon[-1])):
        if square := options.get(type):
            stairs = [thing for sheet in sheets for thing in sheet.things if thing.type == type]
            excuse = f"The {type} is not at x {square[0]}, y {square[1]}: the drawing has its own"
            is_drawn = any(thing.by != "generator" for thing in stairs)
            is_there = any((thing.x, thing.y) == square for thing in stairs)
            _wish(sheets[0].unmet, is_there, excuse if is_drawn else NO_EXCUSE)


def _hold_drawing(sheets, options):
    first, drawing = sheets[0], options.get("sheet")
    if "keep" in options:
        (dx, dy), now = first.generator["offset"], {room.id: room for room in first.rooms}
        for room in (room for room in drawing.rooms if room.id in options["keep"]):
            assert (now[room.id].x, now[room.id].y) == (room.x + dx, room.y + dy)
            for x, y in room.squares():
                if (tile := drawing.tile_at(x, y)) in drawing.open_tiles:
                    assert first.tile_at(x + dx, y + dy) == tile
    elif drawing:
        laying.assert_pinned(first, drawing)


def _hold_listing(floor, sheets):
    """`links`, `doors` and `main` are true to the squares."""
    page = {room.id: number for number, sheet in enumerate(sheets) for room in sheet.rooms}
    links = [frozenset((link.a, link.b)) for sheet in sheets for link in sheet.links]
    assert len(links) == len(set(links))
    assert set(links) == {pair for pair in floor.pairs if len({page[id] for id in pair}) == 1}
    for id, room in floor.rooms.items():
        dug = {other for ends, _ in floor.passages if id in ends for other in ends} - {id}
        assert {other for door in room["doors"] for other in door["to"]} == dug
    doors = {door["at"] for door in floor.of("door", "cover")}
    aside = [s for s, id in floor.owner.items() if not floor.rooms[id]["main"] and s not in doors]
    if not any(sheet.pinned for sheet in sheets):
        assert any(exit["at"] in floor.walk(shut=aside) for exit in floor.of("exit"))


def _hold_prefabs(dungeon, options):
    prefabs, used = options.get("prefabs", ()), set()
    if len({prefab.name for prefab in prefabs}) < len(prefabs):
        # The floor lists them by name, so two of one name cannot be told apart.
        return
    for sheets in dungeon if prefabs else ():
        unmet, depth = sheets[0].unmet, sheets[0].generator["depth"]
        rooms = [room for sheet in sheets for room in sheet.rooms if room.source == "prefab"]
        due = [prefab for prefab in prefabs if _is_due(prefab, depth, used)]
        names = {room.template for room in rooms}
        assert names <= {prefab.name for prefab in due}
        if due and "repeat" in options:
            _wish(unmet, names, "No prefab is laid:")
        elif due and "pick" in options:
            _wish(unmet, len(rooms) == 1, f"Only {len(rooms)} prefabs? of the 1 picked")
        for prefab in due:
            laid = [room for room in rooms if room.template == prefab.name]
            role, _, _, once, is_dead_end = prefab.settings
            if not options.keys() & {"pick", "repeat"}:
                _wish(unmet, laid, f"The prefab '{prefab.name}' is not laid:")
            assert len(laid) <= 1 or ("repeat" in options and once != "dungeon")
            for room in laid:
                excuse = f"The drawn room '{prefab.name}' cannot be the {role} room:"
                # A plan has no rooms set aside for keys, so any of them may be given one.
                has_a_key = "plan" in options and (role, room.role) == (None, "key")
                _wish(unmet, room.role == role or has_a_key, excuse)
                assert not is_dead_end or len(room.doors) <= 1 or _is_in_pieces(prefab)
        used |= names


def _is_due(prefab, depth, used):
    least, most = prefab.settings.depths or (depth, depth)
    return least <= depth <= most and not (
        prefab.settings.once == "dungeon" and prefab.name in used
    )


def _is_in_pieces(prefab):
    """The corridor that joins a room's pieces has a door to each, though it is one way in."""
    sheet = rw.Sheet(list(prefab.squares), list(prefab.heights), things=list(prefab.things))
    return len(laying.pieces_of(sheet)) > 1 or any(t.type == "door" for t in prefab.things)
