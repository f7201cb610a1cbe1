"""Drawn rooms in the parts that matter, and their rules across a dungeon."""

import re
from collections import Counter
from itertools import pairwise

import pytest
from floor_reader import ReadFloor
from laying import LAYOUTS, assert_sound
from outside import ROOT

import roomwright as rw
from roomwright.rooms.making import make_room
from roomwright.sheet import Sheet, Thing

NEEDS = {
    "entrance": ["entrance"],
    "exit": ["exit"],
    "key": ["key", "switch"],
    "boss": ["monster"],
    "treasure": ["item"],
    "secret": ["item"],
}


@pytest.fixture
def store(tmp_path):
    with rw.Store(tmp_path / "rooms.db") as store:
        yield store


def yard(name, **settings):
    return rw.room([[1] * 7] * 6, name=name, **settings)


def laid(floor):
    return {room.template: room for room in floor.rooms if room.template}


@pytest.mark.parametrize("role", NEEDS)
def test_a_prefab_takes_its_role_and_gets_just_what_that_needs(role):
    for seed, algorithm in enumerate(LAYOUTS):
        floor = rw.grow("small", seed=seed, algorithm=algorithm, prefabs=[yard("a", role=role)])
        assert_sound(floor)
        read = ReadFloor(floor)
        [room] = read.having(template="a", role=role)
        added = {thing["type"] for thing in read.things if thing["at"] in room["own"]}
        assert added - {"door", "cover"} in [{type} for type in NEEDS[role]]


@pytest.mark.parametrize("role", ["entrance", "exit"])
def test_a_room_keeps_its_own_stairs_in_their_role_and_shows_a_prop_in_any_other(role):
    stairs = Thing(role, 4, 1, facing="west")
    drawn = make_room(Sheet(["....."] * 4, things=[stairs]), "gate")
    for words, expected in ((f"the {role} in my gate", role), ("", "prop")):
        floor = rw.grow(words, seed=1, prefabs=[drawn])
        room = laid(floor)["gate"]
        [thing] = [t for t in floor.things if floor.room_at(t.x, t.y) is room]
        assert (thing.type, thing.x - room.x, thing.y - room.y, thing.facing) == (
            expected,
            4,
            1,
            "west",
        )


def test_the_words_put_a_stored_room_in_a_role(store):
    hall = store.add(yard("great"), kind="HALL").id
    gate = store.add(rw.room([[1] * 5] * 5, name="Gate House")).id
    for seed in range(6):
        floor = rw.grow("the boss in my hall, start in my gatehouse", seed=seed, store=store)
        assert {id: room.role for id, room in laid(floor).items()} == {
            hall: "boss",
            gate: "entrance",
        }
        assert floor.unmet == []
    assert (
        'is not your "arena"'
        in rw.grow("the boss in my arena", store=store, templates="store").unmet[0]
    )


def test_the_words_put_a_pinned_room_in_a_role():
    sheet = Sheet(["." * 9] * 7, notes=[rw.Note(1, 1, "ARENA.")])
    for words, role in (("the boss in my arena", "boss"), ("start in my arena", "entrance")):
        floor = rw.grow(words, sheet=sheet, seed=1)
        assert_sound(floor)
        read = ReadFloor(floor)
        [room] = read.having(role=role)
        assert (room["source"], floor.unmet, room["main"]) == ("pinned", [], True)
        assert read.inside(room, *NEEDS[role])


def test_a_room_with_no_free_square_says_so():
    full = make_room(
        Sheet(
            [".."],
            things=[Thing("trap", 0, 0), Thing("trap", 1, 0)],
            extra={"settings": {"role": "exit"}},
        ),
        "full",
    )
    floor = rw.grow(seed=1, prefabs=[full])
    assert_sound(floor)
    assert "'full' cannot be the exit room: it has no free square" in floor.unmet[0]


def test_a_floor_of_drawn_rooms_alone():
    prefabs = [yard(str(role), role=role) for role in (None, *NEEDS)]
    for seed in range(4):
        floor = rw.grow("large", seed=seed, prefabs=prefabs, repeat=True)
        assert_sound(floor)
        assert all(room.template == str(room.role) for room in floor.rooms)


def test_a_stored_room_with_a_role_takes_it_by_the_modes_chance_and_never_a_plain_room(store):
    store.add(yard("a", role="exit"))
    floors = [
        rw.grow(rooms=4, seed=seed, store=store, templates="store", bare=True)
        for seed in range(120)
    ]
    roles = Counter(room.role for floor in floors for room in laid(floor).values())
    assert roles.keys() == {"exit"}
    assert 40 < roles["exit"] < 80


@pytest.mark.parametrize("templates", ["store", "always"])
def test_a_chance_is_the_share_of_floors_whatever_the_mode(store, templates):
    rare, sure = store.add(yard("rare", chance=0.2)).id, store.add(yard("sure", chance=1)).id
    floors = [
        rw.grow(rooms=5, seed=seed, store=store, templates=templates, bare=True)
        for seed in range(150)
    ]
    found = Counter(id for floor in floors for id in laid(floor))
    assert found[sure] == 150
    assert 15 < found[rare] < 45


def test_depths_once_and_exclude(store):
    shop = store.add(yard("shop", chance=1, depths=(2, 3))).id
    vault = store.add(yard("vault", chance=1, once="dungeon")).id
    options = {"store": store, "templates": "store", "seed": 1}
    dungeon = [floor for [floor] in rw.grow_dungeon(floors=4, **options)]
    assert [set(laid(floor)) for floor in dungeon] == [{vault}, {shop}, {shop}, set()]
    assert dungeon[3].generator["passed_over"].keys() == {shop, vault}
    floor = rw.grow(depth=2, exclude=[vault, "valt"], **options)
    assert set(laid(floor)) == {shop}
    assert ["'valt'" in notice for notice in floor.generator["notices"]] == [True]


@pytest.mark.parametrize("algorithm", LAYOUTS)
def test_a_dead_end_has_one_way_in(algorithm):
    for seed in range(4):
        prefabs = [yard(name, dead_end=True) for name in "abc"]
        floor = rw.grow(rooms=12, seed=seed, algorithm=algorithm, prefabs=prefabs)
        assert [len(room.doors) for room in laid(floor).values()] == [1, 1, 1]


@pytest.mark.parametrize("algorithm", LAYOUTS)
def test_a_game_grows_one_floor_at_a_time(algorithm):
    stairs = (1, 1)
    for depth in range(1, 4):
        size = {"width": 80, "height": 45, "exit": (78, 20) if depth == 2 else None}
        floor = rw.grow(
            seed=depth, depth=depth, algorithm=algorithm, entrance=stairs, rooms=14, **size
        )
        assert_sound(floor)
        assert floor.entrance == stairs
        assert size["exit"] in (None, floor.exits[0])
        stairs = floor.exits[0]


def recipe(seed):
    """The manual's ten-floor roguelike, as it stands there, for another seed."""
    page = (ROOT / "docs" / "roguelike.md").read_text("utf-8")
    code = re.search(r"^```python\n(.*?)^```", page, re.M | re.S)[1]
    names = {}
    exec(code.replace("seed=1", f"seed={seed}"), names)
    return [floor for [floor] in names["dungeon"]]


def assert_the_recipe_holds(dungeon):
    """Returns how many vaults there are."""
    rooms = [(depth, room) for depth, floor in enumerate(dungeon, 1) for room in floor.rooms]
    where = {
        name: [(d, r.role) for d, r in rooms if r.template == name]
        for name in ("gatehouse", "shop", "arena")
    }
    assert where == {
        "gatehouse": [(1, "entrance")],
        "shop": [(depth, None) for depth in range(2, 6)],
        "arena": [(10, "boss")],
    }
    vaults = [room.template for _, room in rooms if "vault" in (room.template or "")]
    assert len(vaults) == len(set(vaults))
    assert all(above.exits == [below.entrance] for above, below in pairwise(dungeon))
    assert all((floor.width, floor.height, floor.unmet) == (80, 45, []) for floor in dungeon)
    last = ReadFloor(dungeon[-1])
    assert last.inside(last.having(template="arena")[0], "monster")
    return len(vaults)


@pytest.mark.parametrize("seed", range(3))
def test_the_manuals_roguelike(seed):
    dungeon = recipe(seed)
    assert_the_recipe_holds(dungeon)
    for floor in dungeon[::9]:
        assert_sound(floor)
