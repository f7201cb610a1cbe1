"""Growing round a drawing, and round the kept rooms of a floor."""

import random

import pytest
from floor_reader import ReadFloor
from laying import LAYOUTS, assert_pinned, assert_sound, cells, distances, near, random_drawing
from outside import SAMPLES

import roomwright as rw
from roomwright.sheet import Sheet, Thing

each_layout = pytest.mark.parametrize("algorithm", LAYOUTS)
MARKS = {
    "<": {"type": "entrance"},
    ">": {"type": "exit"},
    "+": {"type": "door"},
    "L": {"type": "door", "lock": "brass"},
    "k": {"type": "key", "opens": "brass"},
}


def drawing(*rows):
    things = [Thing(x=x, y=y, **MARKS[c]) for (x, y), c in cells(rows).items() if c in MARKS]
    return Sheet(["".join("." if c in MARKS else c for c in row) for row in rows], things=things)


def grown(sheet, **options):
    floor = rw.grow(sheet=sheet, **{"seed": 1} | options)
    assert_sound(floor)
    assert_pinned(floor, sheet)
    return floor


def on_floor(floor, x, y):
    dx, dy = floor.generator["offset"]
    return x + dx, y + dy


@pytest.mark.parametrize("seed", [*range(90), 165, 199, 291])
def test_a_random_drawing_is_kept_and_made_sound(seed):
    sheet = random_drawing(seed)
    try:
        floor = grown(sheet, seed=seed, algorithm=LAYOUTS[seed % len(LAYOUTS)])
    except rw.RoomwrightError as refusal:
        assert "cannot be reached before its lock" in str(refusal)
        assert "a" in {t.lock for t in sheet.things} & {t.opens for t in sheet.things}
    else:
        assert len(floor.rooms) >= rw.size_in("medium", seed)


@each_layout
def test_the_vat_hall_keeps_its_own_entrance_exit_and_lock(algorithm):
    floor = grown(rw.load(SAMPLES / "vat-hall.json"), rooms=12, algorithm=algorithm)
    assert len(floor.rooms) == 12
    assert [room.kind for room in floor.rooms if room.source == "pinned"] == [
        "VAT",
        "STORAGE",
        None,
    ]
    assert (floor.entrance, floor.exits) == (on_floor(floor, 12, 2), [on_floor(floor, 14, 10)])
    assert floor.exits[0] not in distances(floor, floor.entrance, shut=[on_floor(floor, 13, 6)])
    assert sorted((link.a, link.b, link.lock) for link in floor.links if link.b < 3) == [
        (1, 0, None),
        (1, 2, "red"),
    ]


@each_layout
def test_rooms_in_the_corners_of_a_fixed_size_get_rooms_between_them(algorithm):
    wall, room, gap = "######", "#....#", " " * 48
    rows = [wall + gap + wall, *[room + gap + room] * 3, wall + gap + wall]
    sheet = drawing(*rows, *[""] * 30, *rows)
    floor = grown(sheet, rooms=16, width=60, height=40, algorithm=algorithm)
    assert (floor.width, floor.height, len(floor.rooms)) == (60, 40, 16)
    assert floor.generator["offset"] == [0, 0]
    assert len(floor.generator["notices"]) == 4


@each_layout
def test_half_a_corridor_and_a_door_in_an_outer_wall_lead_somewhere(algorithm):
    sheet = drawing("##+###", "#....#", "#.........", "#....#", "######")
    for seed in range(8):
        floor = grown(sheet, seed=seed, algorithm=algorithm)
        for end in ((2, 0), (9, 2)):
            assert sum(floor.tile_at(*n) == "." for n in near(on_floor(floor, *end))) == 2
        assert floor.generator["notices"] == []


@each_layout
@pytest.mark.parametrize(
    "rows",
    [
        ("....   ...", "....L.....", "....   ..."),
        ("######", "#....#", "#.>..L", "######"),
        ("######", "#.<..#", "#....L", "######"),
    ],
)
def test_a_drawn_lock_gets_a_key_and_is_not_bypassed(algorithm, rows):
    sheet = drawing(*rows)
    [door] = [thing for thing in sheet.things if thing.lock]
    for seed in range(6):
        floor = grown(sheet, seed=seed, algorithm=algorithm)
        [key] = [thing for thing in floor.things if thing.opens == "brass"]
        square = on_floor(floor, door.x, door.y)
        before = distances(floor, floor.entrance, shut=[square])
        assert (key.x, key.y) in before
        assert len(distances(floor, floor.entrance)) > len(before) + 4


def test_a_key_behind_its_own_lock_is_pointed_out():
    sheet = drawing("#########", "#.<.#...#", "#...L.k.#", "#########")
    with pytest.raises(rw.RoomwrightError, match=r"key at x 6, y 2 .* 'brass' at x 4, y 2"):
        rw.grow(sheet=sheet)


@pytest.mark.parametrize(
    ("rows", "options", "problem"),
    [
        (("<..", "..<"), {}, "entrances at x 0, y 0 and at x 2, y 1"),
        (("###",), {}, "nothing to walk on"),
        (("." * 30, "." * 30), {"width": 20, "height": 20}, "is 32 by 4, larger than the fixed"),
        (("..  ..", "..  .."), {"rooms": 3}, "3 rooms are too few.*2 pinned"),
    ],
)
def test_a_drawing_that_cannot_work_is_refused(rows, options, problem):
    with pytest.raises(rw.RoomwrightError, match=problem):
        rw.grow(sheet=drawing(*rows), **options)


def test_a_whole_drawing_needs_no_generated_room():
    floor = grown(drawing("<..  ...", "....+..>", "...  ..."), rooms=2)
    assert [room.source for room in floor.rooms] == ["pinned", "pinned"]


def test_a_walled_drawing_that_needs_nothing_is_not_cut():
    sheet = drawing("#########", "#<..#...#", "#......>#", "#########")
    floor = grown(sheet, rooms=2)
    assert (floor.generator["notices"], "".join(floor.squares).count(".")) == ([], 13)


def test_a_key_that_opens_nothing_is_pointed_out():
    [notice] = grown(drawing("...", ".k.")).generator["notices"]
    assert "x 1, y 1 opens 'brass'" in notice


def test_regrowing_keeps_the_floors_settings_and_counts_kept_rooms():
    settings = {"algorithm": "bsp", "width": 70, "height": 50, "rooms": 14, "depth": 5, "locks": 0}
    first = rw.grow("a boss and a secret room", seed=1, **settings)
    keep = [room.id for room in first.rooms if room.role in ("boss", "secret")]
    floor = rw.grow(sheet=first, keep=keep, seed=2)
    assert {name: floor.generator[name] for name in settings} == settings
    assert [room.role for room in floor.rooms].count("boss") == 1
    assert [room.source for room in floor.rooms if room.role == "secret"] == ["pinned"]
    assert floor.unmet == []
    assert rw.grow(sheet=first, keep=keep, seed=2, depth=2).generator["depth"] == 2


def test_a_loop_in_the_drawing_is_counted_and_listed():
    ring = drawing("..........", "...    ...", " .      . ", "...    ...", "..........")
    floor = grown(ring, loops=0)
    assert floor.unmet == ["The floor has 1 loop, not 0: the drawn rooms or the words force more."]


@each_layout
def test_kept_rooms_stay_and_the_rest_is_regrown(algorithm):
    for seed in range(8):
        first = rw.grow("large", seed=seed, algorithm=algorithm)
        kept = first.rooms[seed % 4 :: 4]
        floor = rw.grow(
            sheet=first, keep=[room.id for room in kept], seed="again", algorithm=algorithm
        )
        assert_sound(floor)
        assert len(floor.rooms) == rw.size_in("large", "again")
        assert len({room.id for room in floor.rooms}) == len(floor.rooms)
        pinned = [room for room in floor.rooms if room.source == "pinned"]
        assert [(r.id, r.kind, r.x, r.y) for r in pinned] == [
            (r.id, r.kind, *on_floor(floor, r.x, r.y)) for r in kept
        ]
        squares = {square for room in kept for square in room.squares()}
        for x, y in squares:
            assert floor.tile_at(*on_floor(floor, x, y)) == first.tile_at(x, y)
            assert floor.level_at(*on_floor(floor, x, y)) == first.level_at(x, y)
        assert [(t.type, t.x, t.y) for t in floor.things if t.by == "kept"] == [
            (t.type, *on_floor(floor, t.x, t.y)) for t in first.things if (t.x, t.y) in squares
        ]


def test_keeping_a_room_that_is_not_there_is_refused():
    with pytest.raises(rw.RoomwrightError, match="no room '99' to keep"):
        rw.grow(sheet=rw.grow(rooms=5, seed=1), keep="1,99")


@pytest.mark.parametrize("seed", range(3))
def test_a_plans_lift_is_not_put_behind_a_drawn_lock(seed):
    rows = ["###########", "#....#....#", "#.........#", "#....#....#", "########.##"]
    things = [rw.Thing("door", 5, 2, lock="red"), rw.Thing("entrance", 9, 1)]
    floor = rw.grow(sheet=rw.Sheet(rows, things=things), plan="start -->|lift| exit", seed=seed)
    read = ReadFloor(floor)
    before = read.walk(shut=[door["at"] for door in read.of("door") if door.get("lock")])
    assert [lift["at"] in before for lift in read.of("lift")] == [True, True]


def test_a_regrown_floor_is_not_held_to_a_symmetry_that_nobody_asked_for():
    floor = rw.grow("a crypt with a library behind the chapel", seed=0)
    assert rw.grow(sheet=floor, keep=[floor.rooms[1].id], seed=100).unmet == []


@pytest.mark.parametrize("seed", [5, 6, 9, 11])
def test_scattered_kept_rooms_leave_a_fixed_size_most_of_its_rooms(seed):
    floor = rw.grow("a bunker 80x50, two labs", seed=seed)
    kept = random.Random(seed).sample([room.id for room in floor.rooms], 3)
    assert len(rw.grow(sheet=floor, keep=kept, seed=seed + 100).rooms) > 0.6 * len(floor.rooms)
