"""Cases that once crashed, were refused wrongly, or dropped a wish without a word."""

import gc
import re
from itertools import pairwise
from statistics import median

import pytest
from floor_reader import ReadFloor
from laying import LAYOUTS, assert_sound
from outside import SAMPLES, corpus

import roomwright as rw
from roomwright.generate.layout.site import Placed

FAULTS = SAMPLES / "faults"


def read(*words, **options):
    floor = rw.grow(*words, **options)
    assert_sound(floor)
    return floor, ReadFloor(floor)


def steps_to_the_exit(floor):
    shortcuts = [thing["at"] for thing in floor.things if thing.get("shortcut")]
    return floor.walk(shut=shortcuts)[floor.of("exit")[0]["at"]]


@pytest.mark.parametrize("seed", range(6))
def test_nearly_all_of_a_floor_is_kept_with_its_keys(seed):
    first = rw.grow(rooms=5, locks=2, seed=seed)
    floor, found = read(sheet=first, keep="0,1,2,3", seed=seed + 1)
    assert (len(floor.rooms) == 5) != any("not 5" in sentence for sentence in floor.unmet)
    assert len(found.locks) == 2 or "lock" in " ".join(floor.unmet)


def test_a_drawn_exit_is_at_the_end_of_a_long_walk_through_every_lock():
    pinned, free = [], []
    for seed in range(8):
        options = {"rooms": 30, "locks": 2, "seed": seed}
        _, floor = read(sheet=FAULTS / "exit.txt", legend=FAULTS / "exit.toml", **options)
        for lock in floor.locks:
            doors = [thing["at"] for thing in floor.things if thing.get("lock") == lock]
            shortcuts = [thing["at"] for thing in floor.things if thing.get("shortcut")]
            assert floor.of("exit")[0]["at"] not in floor.walk(shut=doors + shortcuts)
        assert len(floor.locks) == 2
        pinned.append(steps_to_the_exit(floor))
        free.append(steps_to_the_exit(ReadFloor(rw.grow(**options))))
    assert median(pinned) >= 0.8 * median(free)


@pytest.mark.parametrize("rooms", [None, 14])
def test_many_secret_rooms(rooms):
    for seed in range(4):
        floor, found = read("12 secret rooms", seed=seed, rooms=rooms)
        assert (len(found.having(role="secret")), floor.unmet) == (12, [])


def test_a_room_whose_doors_all_face_one_way_finds_a_place_on_a_large_size():
    prefab = corpus("angband") / "rooms" / "097_square_checkerboard.txt"
    floor = rw.grow(prefabs=prefab, legend="angband", rooms=8, width=1000, height=1000, seed=16)
    assert any(room.source == "prefab" for room in floor.rooms)


@pytest.mark.parametrize("seed", range(8))
def test_a_size_that_a_refusal_suggests_works(seed):
    hall = rw.room(["#" * 19, *["#" + "." * 17 + "#"] * 7, "#" * 9 + "+" + "#" * 9], name="hall")
    options = {
        "rooms": 12,
        "prefabs": [hall],
        "seed": seed,
        "algorithm": LAYOUTS[seed % len(LAYOUTS)],
    }
    with pytest.raises(rw.RoomwrightError) as refusal:
        rw.grow(width=18 + seed, height=14, **options)
    size = {side: int(n) for side, n in re.findall(r"--(width|height) (\d+)", str(refusal.value))}
    assert len(read(**size, **options)[0].rooms) == 12


def test_generated_names_never_meet_drawn_ones():
    [sheets] = rw.grow_dungeon(sheet=FAULTS / "lift-link.json", rooms=36, split=True, seed=0)
    assert sorted(map(len, ReadFloor(*sheets).shafts)) == [1, 2]


def test_each_copy_of_a_room_has_a_lock_of_its_own():
    _, floor = read(prefabs=FAULTS / "puzzle.json", repeat=True, rooms=7, locks=0, seed=1)
    copies = floor.having(source="prefab")
    assert len(floor.locks) == len(copies) > 2
    for room in copies:
        things = floor.inside(room, "door", "switch", "key")
        assert len({thing.get("lock") or thing.get("opens") for thing in things} - {None}) == 1


@pytest.mark.parametrize("seed", range(10, 22))
def test_a_giant_bsp_floor_branches_to_the_end(seed):
    floor = ReadFloor(rw.grow("a giant crypt", algorithm="bsp", seed=seed))
    links = {id for id, room in floor.rooms.items() if len(floor.next_to(room)) == 2}
    longest = 0
    while links:
        for id in (file := [links.pop()]):
            file += floor.next_to(floor.rooms[id]) & links
            links -= set(file)
        longest = max(longest, len(file))
    assert longest <= 9


@pytest.mark.parametrize("seed", range(4))
def test_a_kept_secret_room_stays_secret(seed):
    first = rw.grow("medium, one secret room", seed=seed)
    [secret] = [room for room in first.rooms if room.role == "secret"]
    _, floor = read(sheet=first, keep=[secret.id], seed="again")
    assert floor.having(role="secret") == floor.having(source="pinned")
    assert (
        floor.walk(shut=[c["at"] for c in floor.of("cover")])
        .keys()
        .isdisjoint(floor.rooms[secret.id]["own"])
    )


@pytest.mark.parametrize("roles", [("entrance", "exit"), ("entrance",), (None,)])
@pytest.mark.parametrize("size", [{}, {"width": 70, "height": 45}])
def test_a_middle_floor_is_regrown_with_its_stairs_in_place(roles, size):
    for seed in range(3):
        [_], [middle], [_] = rw.grow_dungeon(floors=3, seed=seed, **size)
        keep = [room.id for room in middle.rooms if room.role in roles][:2]
        floor, _ = read(sheet=middle, keep=keep, seed="again")
        assert (floor.entrance, floor.exits, floor.generator["offset"]) == (
            middle.entrance,
            middle.exits,
            [0, 0],
        )
        assert (floor.generator["floor"], floor.generator["depth"]) == (2, 2)


def test_a_deep_dungeon_does_not_wander():
    dungeon = [floor for [floor] in rw.grow_dungeon("small", floors=200, seed=1, bare=True)]
    assert all(above.exits == [below.entrance] for above, below in pairwise(dungeon))
    assert max(max(floor.width, floor.height) for floor in dungeon) < 130


def test_regrowing_takes_over_the_old_floors_options():
    options = {"turn": True, "corridor_width": 2, "title": "Mine", "exclude": ["a"], "depth": 3}
    floor = rw.grow(sheet=rw.grow(seed=1, **options), keep=[1], seed=2)
    assert {name: floor.generator[name] for name in options} == options


@pytest.mark.parametrize("function", [rw.grow_dungeon, rw.survey])
@pytest.mark.parametrize("keyword", ["roms", "usual_templates"])
def test_a_wrong_keyword_is_named_with_the_function_called(function, keyword):
    with pytest.raises(TypeError, match=rf"{function.__name__}\(\) got an .* '{keyword}'"):
        function(**{keyword: 3}, **({"seeds": 1} if function is rw.survey else {}))


def test_a_flooded_room_is_never_dry():
    for seed in range(40):
        floor = rw.grow("a flooded cistern", seed=seed)
        assert "~" in "".join(floor.squares)


def test_two_labs_are_two_whatever_the_store_holds(run):
    run("add", FAULTS / "labs", "--kind", "LAB")
    for seed in range(6):
        floor = rw.grow("two labs. Use my rooms", seed=seed, store="roomwright.db")
        assert [room.source for room in floor.rooms if room.kind == "LAB"] == ["store"] * 2


def test_what_a_drawing_has_counts_toward_the_words():
    assert len(read("two exits", sheet=FAULTS / "drawn-exit.json", seed=1)[0].exits) == 2
    words = "two treasure rooms, two locked doors"
    _, floor = read(words, sheet=FAULTS / "treasure-drawing.json", seed=1191)
    assert (len(floor.having(role="treasure")), len(floor.locks)) == (2, 2)


@pytest.mark.parametrize("seed", range(3390, 3400))
def test_loops_round_a_drawing_are_exact_or_owned_up_to(seed):
    floor, found = read(sheet=FAULTS / "loops-drawing.json", loops=2, seed=seed)
    assert (found.loops == 2) != any("loop" in sentence for sentence in floor.unmet)


@pytest.mark.parametrize("seed", range(100, 106))
def test_a_kept_boss_is_locked_in_again(seed):
    first = rw.grow("boss behind a locked door", rooms=8, seed=seed)
    keep = [room.id for room in first.rooms if room.role in ("boss", "exit") or room.id == 1]
    floor, found = read(sheet=first, keep=keep, seed=seed + 1)
    doors = [thing["at"] for thing in found.things if thing.get("lock")]
    assert found.walk(shut=doors).keys().isdisjoint(found.having(role="boss")[0]["own"])
    assert floor.unmet == []


def test_a_lock_that_the_flags_rule_out_is_owned_up_to():
    floor = rw.grow("boss behind a locked door", locks=0, bare=True, seed=1)
    assert "The boss room is not behind a lock: a bare floor has none." in floor.unmet


def test_starters_keep_to_what_the_words_forbid(run):
    run("init")
    for seed in range(4):
        floor = rw.grow("large, no lights", seed=seed, store="roomwright.db", templates="always")
        assert not any(thing.type == "light" for thing in floor.things)


def test_no_doors_means_no_locked_ones_either():
    for seed in range(6):
        floor, found = read("large, no doors", seed=seed)
        assert (found.of("door", "cover"), floor.unmet) == ([], [])


def test_growing_leaves_the_collector_as_it_found_it():
    with pytest.raises(rw.RoomwrightError):
        rw.grow(rooms=30, width=9, height=9)
    assert gc.isenabled()
    gc.disable()
    try:
        rw.grow(rooms=3)
        assert not gc.isenabled()
    finally:
        gc.enable()


def test_a_layout_is_freed_without_the_collector():
    gc.collect()
    gc.disable()
    try:
        before = sum(isinstance(each, Placed) for each in gc.get_objects())
        rw.grow(rooms=30, seed=1)
        assert sum(isinstance(each, Placed) for each in gc.get_objects()) == before
    finally:
        gc.enable()
