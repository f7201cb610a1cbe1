"""Wishes that are understood come out as they were meant, on the finished floor."""

import pytest
from floor_reader import ReadFloor
from laying import LAYOUTS
from wishing import room, the, wished

import roomwright as rw
from roomwright.generate.wishes import RoomWish, ThingWish

LAST_BOSS = RoomWish(role="boss", at_end=True)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("words", ["medium", "linear", "a back way out"])
def test_only_the_exit_lies_beyond_a_boss_at_the_end(words, layout):
    floor, unmet = wished(words, [LAST_BOSS], {"seed": 1, "algorithm": layout})
    assert the(floor, "boss")["id"] in floor.next_to(the(floor, "exit"))
    assert unmet == []


@pytest.mark.parametrize("seed", range(8))
def test_no_plain_room_lies_beyond_the_room_at_the_end(seed):
    words = "a castle. You enter through a gatehouse, then a courtyard, and finally the chapel"
    floor = ReadFloor(rw.grow(words, seed=seed))
    before = floor.walk(shut=the(floor, "chapel")["own"])
    assert all(not each["own"].isdisjoint(before) for each in floor.having(role=None, main=False))


def rooms_with_no_image(floor):
    """Of those that can be seen, across the better of the lines through the entrance."""
    seen = floor.walk(shut=[cover["at"] for cover in floor.of("cover")])
    rooms = [each for each in floor.rooms.values() if not each["own"].isdisjoint(seen)]

    def lone(at, side, other, breadth):
        middles = {(2 * r[at] + r[side], r[side], r[other], r[breadth]) for r in rooms}
        axis = 2 * the(floor, "entrance")[at] + the(floor, "entrance")[side]
        return sum((2 * axis - middle, *rest) not in middles for middle, *rest in middles)

    return min(lone("x", "width", "y", "height"), lone("y", "height", "x", "width"))


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    "rooms",
    [
        [],
        [room("hall", scale="large")],
        [room("vault", locked=True)],
        [room("sanctum", at_end=True, side="north")],
    ],
)
@pytest.mark.parametrize("words", ["a symmetrical crypt", "a large symmetrical castle"])
def test_every_room_of_a_symmetrical_floor_has_its_image(words, rooms, seed):
    floor, unmet = wished(words, rooms, {"seed": seed})
    assert (rooms_with_no_image(floor), unmet) == (0, [])
    assert floor.files[0]["generator"]["unmet"] == []
    assert all(the(floor, each.name)["main"] for each in rooms if each.scale)


def test_a_floor_that_cannot_be_symmetrical_says_so():
    rooms = [room("a", size=(4, 9), locked=True), room("b", size=(11, 3), locked=True)]
    floor, _ = wished("a symmetrical crypt", rooms, {"seed": 1, "rooms": 6})
    assert rooms_with_no_image(floor)
    [sentence] = floor.files[0]["generator"]["unmet"]
    assert sentence.startswith("The floor is not quite symmetrical")


@pytest.mark.parametrize("theme", ["stronghold", "crypt", "cave"])
def test_a_floor_with_no_treasure_has_no_treasury(theme):
    floors = [rw.grow("giant, no treasure", theme=theme, seed=seed) for seed in range(6)]
    kinds = {each.kind for floor in floors for each in floor.rooms}
    assert not kinds & {"TREASURY", "RELIQUARY", "HOARD"}


@pytest.mark.parametrize("seed", range(3))
def test_a_room_that_is_put_on_one_floor_is_on_no_other(seed):
    floors = rw.grow_dungeon("a large castle, three levels, a kitchen on the second", seed=seed)
    kitchens = [[each.kind for each in sheets[0].rooms].count("KITCHEN") for sheets in floors]
    assert kitchens == [0, 1, 0]


def test_no_layout_rebuilds_a_temples_only_chapel():
    for seed in range(60):
        assert "CHAPEL" in [each.kind for each in rw.grow("a temple", seed=seed).rooms]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_room_is_large_enough_for_its_crowd(layout):
    cell = room("cell", things=(ThingWish("monster", "rat", 30),))
    floor, unmet = wished("a castle", [cell], {"seed": 1, "algorithm": layout})
    assert (len(floor.inside(the(floor, "cell"), "monster")), unmet) == (30, [])


def test_a_shaped_room_is_not_shrunk_to_match_a_small_one():
    rooms = [room("chapel", scale="small"), room("tower", shape="round")]
    for seed in range(10):
        floor, unmet = wished("a crypt", rooms, {"seed": seed, "rooms": 5})
        assert the(floor, "tower").get("mask")
        assert unmet == []


@pytest.mark.parametrize("seed", range(4))
def test_narrow_tunnels_are_one_square_wide(seed):
    floor = ReadFloor(rw.grow("a cave, narrow tunnels, no water, no pits", seed=seed))
    tunnels = floor.free - floor.owner.keys()
    wide = [
        (page, x, y)
        for page, x, y in tunnels
        if tunnels >= {(page, x + 1, y), (page, x, y + 1), (page, x + 1, y + 1)}
    ]
    assert 20 * len(wide) < len(tunnels)


def test_a_chasm_that_is_to_have_a_bridge_cuts_a_way_with_its_middle():
    for seed in range(20):
        assert rw.grow("small cave, a chasm with a bridge", seed=seed).unmet == []


def test_a_dark_floor_has_lights_in_no_more_than_a_quarter_of_its_rooms():
    for seed in range(12):
        floor = ReadFloor(rw.grow("a dark crypt", seed=seed, rooms=8))
        assert sum(bool(floor.inside(each, "light")) for each in floor.rooms.values()) <= 2


def test_a_small_floor_has_rooms_enough_for_its_loops():
    for seed in range(12):
        assert rw.grow("small, 2 loops", seed=seed).unmet == []


def test_no_shortcut_takes_the_loop_of_a_secret_passage():
    for seed in range(8):
        assert rw.grow("a crypt with 2 secret passages and a back way out", seed=seed).unmet == []
