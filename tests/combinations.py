"""Random mixes of options, with every wish held against the floor that comes of them.

A wish must hold, or else the floor's `unmet` must speak of it. A refusal's advice must work.
"""

import random
import re
from dataclasses import replace
from itertools import pairwise

import laying
import planning
from floor_reader import ReadFloor

import roomwright as rw
from roomwright.rooms.settings import Settings

THEMES = ("facility", "crypt", "cave", "stronghold", "sewer")
SIZES = {"small": (3, 7), "medium": (8, 14), "large": (15, 24), "big": (25, 34)}
ROLES = ("entrance", "exit", "key", "boss", "treasure", "secret")


def _is_behind(floor, rooms, gates):
    free = floor.walk(shut=[gate["at"] for gate in gates])
    return bool(rooms) and any(free.keys().isdisjoint(room["own"]) for room in rooms)


def _are_joined(floor, one, other):
    others = {room["id"] for room in floor.having(kind=other)}
    return any(floor.next_to(room) & others for room in floor.having(kind=one))


def _has_tile(floor, char):
    return char in floor.tiles.values()


def _crosses_rooms(floor, char):
    """A room's own pool or pit lies wholly in it."""
    return any(tile == char and s not in floor.owner for s, tile in floor.tiles.items())


def _locked(floor):
    return [thing for thing in floor.things if thing.get("lock")]


# The words, what the floor must be like, and what `unmet` must speak of if it is not.
PHRASES = [
    ("two dovecote rooms", lambda f: f.count("kind")["DOVECOTE"] == 2, "DOVECOTE"),
    (
        "a tall pottery room",
        lambda f: any(_is_tall(f, room) for room in f.having(kind="POTTERY")),
        "POTTERY",
    ),
    (
        "a 9 by 7 tannery room",
        lambda f: f.having(kind="TANNERY", width=9, height=7),
        "TANNERY",
    ),
    (
        "a flooded creamery room",
        lambda f: any(f.tiles.get(s) == "~" for r in f.having(kind="CREAMERY") for s in r["own"]),
        "CREAMERY",
    ),
    (
        "a bindery room off the cannery room",
        lambda f: _are_joined(f, "BINDERY", "CANNERY"),
        "BINDERY|CANNERY",
    ),
    (
        "boss behind a locked door",
        lambda f: _is_behind(f, f.having(role="boss"), _locked(f)),
        "boss",
    ),
    (
        "two secret rooms",
        lambda f: (
            len(f.having(role="secret")) == 2
            and _is_behind(f, f.having(role="secret"), f.of("cover"))
        ),
        "secret",
    ),
    ("two treasure rooms", lambda f: len(f.having(role="treasure")) == 2, "treasure"),
    ("two exits", lambda f: len(f.of("exit")) == 2, "exit"),
    ("no traps", lambda f: not f.of("trap"), "trap"),
    ("no monsters", lambda f: not f.of("monster"), "monster"),
    ("no lights", lambda f: not f.of("light"), "light"),
    ("no doors", lambda f: not f.of("door"), "door"),
    ("no water", lambda f: not _has_tile(f, "~"), "water"),
    ("with a river", lambda f: _crosses_rooms(f, "~"), "river"),
    ("with a lake", lambda f: _crosses_rooms(f, "~"), "lake"),
    ("with a chasm", lambda f: _crosses_rooms(f, "_"), "chasm"),
    ("lots of pits", lambda f: _has_tile(f, "_"), "pit"),
    ("linear", lambda f: all(len(f.next_to(room)) < 3 for room in f.rooms.values()), "branch"),
    (
        "no dead ends",
        lambda f: all(len(f.next_to(room)) > 1 for room in f.rooms.values()),
        "dead end",
    ),
    ("a secret passage", lambda f: f.of("cover"), "secret"),
    ("a back way out", lambda f: any(t.get("shortcut") for t in f.things), "back way"),
    ("5 monsters", lambda f: len(f.of("monster")) == 5, "monster"),
]
_AT_ODDS = [
    {"no monsters", "5 monsters"},
    {"linear", "no dead ends"},
    {"with a river", "with a lake"},
    *({"with a chasm", water} for water in ("with a river", "with a lake")),
]


def _is_tall(floor, room):
    rows = floor.files[min(room["own"])[0]].get("ceilings", [])
    return any(rows and rows[y][x] > "3" for _, x, y in room["own"])


def random_case(seed):
    """The phrases, and the keywords of `grow_dungeon`."""
    dice = random.Random(seed)

    def sometimes(chance):
        return dice.random() < chance

    options = {"seed": seed, "theme": dice.choice(THEMES)}
    phrases = dice.sample(PHRASES, dice.choice([0, 0, 1, 1, 2, 3]))
    if any(pair <= {words for words, _, _ in phrases} for pair in _AT_ODDS):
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


def try_case(seed):
    """Grow a case, taking the advice of any refusal. Returns how many there were."""
    size, phrases, options = random_case(seed)
    words = ", ".join([*([f"a {size} floor"] if size else []), *(phrase[0] for phrase in phrases)])
    refusals = []
    while True:
        try:
            dungeon = rw.grow_dungeon(words, **options)
        except rw.RoomwrightError as refusal:
            is_sure = _is_a_size(refusals[-1]) if refusals else False
            assert not (is_sure and _is_a_size(str(refusal))), f"{refusals[-1]} Then: {refusal}"
            refusals.append(str(refusal))
            assert len(refusals) < 6, refusals
            options = _advised(options, str(refusal))
        else:
            break
    for number, sheets in enumerate(dungeon):
        _hold(sheets, size, phrases, options, number, len(dungeon))
    for above, below in pairwise(dungeon):
        is_under = any(below[0].entrance in sheet.exits for sheet in above)
        assert is_under or "under the exit above" in " ".join(below[0].unmet)
    _hold_prefabs(dungeon, options)
    return len(refusals)


def _is_a_size(refusal):
    return "Try --" in refusal


def _advised(options, refusal):
    def without(*names):
        return {name: value for name, value in options.items() if name not in names}

    if sides := re.findall(r"--(width|height) (\d+)", refusal):
        return options | {side: int(number) for side, number in sides}
    if least := re.search(r"Ask for at least (\d+)", refusal):
        return options | {"rooms": int(least[1])}
    if "--entrance" in refusal or "two squares apart" in refusal:
        return without("entrance", "exit")
    if (
        "Leave the size out" in refusal
        or "larger than the fixed" in refusal
        or "larger floor" in refusal
    ):
        return without("width", "height")
    assert "cannot be reached before its lock" in refusal or "Draw a way" in refusal, refusal
    return without("sheet")


def _hold(sheets, size, phrases, options, number, floors):
    floor, first, unmet = ReadFloor(*sheets), sheets[0], " ".join(sheets[0].unmet)
    # A drawing may stand for rooms on both sides of a plan's lock, and may need a lift to reach it.
    excused = ["walked round"] * ("plan" in options and "sheet" in options)
    excused += ["inside a drawn room: 1,"] * ("Lifts join" in unmet and "the drawing" in unmet)
    laying.assert_sound(*sheets, excused=excused)
    understood = " ".join(first.generator["understood"])

    def wish(holds, topic):
        assert holds or re.search(topic, unmet), f"dropped in silence: {topic}; unmet: {unmet}"

    for _, holds, topic in phrases:
        # A boss who is understood to be "at the end" is on the last floor alone.
        is_below = topic == "boss" and number < floors - 1 and "at the end" in understood
        wish(is_below or holds(floor), topic)
    assert len(floor.rooms) == options.get("rooms", len(floor.rooms))
    if size:
        wish(SIZES[size][0] <= len(floor.rooms) <= SIZES[size][1], size)
    for side in ("width", "height"):
        assert all(
            getattr(sheet, side) == options.get(side, getattr(sheet, side)) for sheet in sheets
        )
    if "loops" in options:
        wish(floor.loops == options["loops"], "loop")
    if "locks" in options:
        wish(len(floor.locks) == options["locks"], "lock")
    if "algorithm" in options:
        assert first.generator["algorithm"] == options["algorithm"]
    if "entrance" in options and number == 0:
        wish(first.entrance == options["entrance"], "entrance")
    if "exit" in options and number == floors - 1:
        wish(any(options["exit"] in sheet.exits for sheet in sheets), "exit")
    if options.get("split"):
        assert all(len(sheet.rooms) <= 35 for sheet in sheets)
    is_just_the_plan = "plan" in options and all(room.get("node") for room in floor.rooms.values())
    if is_just_the_plan and "sheet" not in options and not options.keys() & {"locks", "prefabs"}:
        planning.assert_follows(options["plan"], *sheets)
    if (
        "sheet" in options
        and number == 0
        and not options.keys() & {"keep", "entrance", "exit", "prefabs"}
    ):
        laying.assert_pinned(first, options["sheet"])
    _hold_listing(floor, sheets)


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
    for prefab in options.get("prefabs", ()):
        role, depths, _, once, is_dead_end = prefab.settings
        times = 0
        for sheets in dungeon:
            laid = [
                room
                for sheet in sheets
                for room in sheet.rooms
                if room.template == prefab.name and room.source == "prefab"
            ]
            unmet, depth = " ".join(sheets[0].unmet), sheets[0].generator["depth"]
            is_allowed = (not depths or depths[0] <= depth <= depths[1]) and not (
                once == "dungeon" and times
            )
            if sum(other.name == prefab.name for other in options["prefabs"]) > 1:
                continue
            assert is_allowed or not laid
            if is_allowed and not options.keys() & {"pick", "repeat"}:
                assert len(laid) == 1 or prefab.name in unmet
            for room in laid:
                assert room.role == role or prefab.name in unmet or "plan" in options
                assert not is_dead_end or len(room.doors) <= 1 or _is_in_pieces(prefab)
            times += len(laid)
        assert once != "dungeon" or times <= 1


def _is_in_pieces(prefab):
    """The corridor that joins a room's pieces has a door to each, though it is one way in."""
    sheet = rw.Sheet(list(prefab.squares), list(prefab.heights), things=list(prefab.things))
    return len(laying.pieces_of(sheet)) > 1 or any(t.type == "door" for t in prefab.things)
