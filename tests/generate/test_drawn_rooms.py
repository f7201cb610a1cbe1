"""Drawn rooms come out as drawn, whatever their shape."""

from collections import Counter

import pytest
from laying import LAYOUTS, assert_laid_as_drawn, assert_sound, random_room
from outside import SAMPLES, corpus

import roomwright as rw
from roomwright.formats.reading import read_rooms
from roomwright.rooms import digging
from roomwright.rooms.making import make_room, sheet_of
from roomwright.sheet import Sheet, Thing, Tile


def lay(drawn, algorithm="grow", seed=1, **options):
    floor = rw.grow(rooms=4, seed=seed, algorithm=algorithm, prefabs=[drawn], **options)
    [room] = [room for room in floor.rooms if room.source == "prefab"]
    assert_sound(floor)
    assert_laid_as_drawn(floor, room, drawn)
    return floor, room


def rooms_in(path, legend=None):
    return [room for _, rooms in read_rooms([path], legend) for room in rooms]


def drawn(rows, *things, heights=()):
    return make_room(Sheet(rows, list(heights), things=list(things)), "room")


@pytest.mark.parametrize("seed", range(40))
def test_a_random_room_is_laid_as_drawn_in_all_eight_orientations(seed):
    room = random_room(seed)
    floor = rw.grow(rooms=50, seed=seed, prefabs=[room], repeat=True, turn=True, bare=True)
    seen = set()
    for attempt in range(9):
        assert_sound(floor)
        for laid in floor.rooms:
            if laid.source == "prefab" and (laid.flip, laid.turn) not in seen:
                seen.add((laid.flip, laid.turn))
                assert_laid_as_drawn(floor, laid, room)
        if len(seen) == 8:
            return
        floor = rw.grow(rooms=20, seed=attempt, prefabs=[room], repeat=True, turn=True)
    pytest.fail(f"only these orientations were laid: {seen}")


# The large seeds once crowded a ledge out, widened a corridor or left a door on a cliff.
@pytest.mark.parametrize("seed", [*range(40, 130), 155, 201, 347, 776, 795, 909])
def test_a_random_room_is_laid_as_drawn_by_every_layout(seed):
    lay(random_room(seed), LAYOUTS[seed % len(LAYOUTS)], seed, turn=True)


@pytest.mark.parametrize("algorithm", LAYOUTS)
def test_a_room_with_a_side_that_no_lane_reaches(algorithm):
    lay(random_room(362), algorithm, 362, turn=True)


@pytest.mark.parametrize("algorithm", LAYOUTS)
@pytest.mark.parametrize("name", ["shrine.txt", "two-pieces.json"])
def test_the_samples(name, algorithm):
    [room] = rooms_in(SAMPLES / name)
    floor, laid = lay(room, algorithm)
    assert laid.template == name.split(".")[0]
    assert (laid.flip, laid.turn) == (False, 0)
    assert floor.sealed == ([(laid.x + 5, laid.y + 3)] if name == "shrine.txt" else [])


@pytest.mark.parametrize("algorithm", LAYOUTS)
@pytest.mark.parametrize(("folder", "legend"), [("crawl", "crawl"), ("whostolemyhat", None)])
def test_other_peoples_rooms(folder, legend, algorithm):
    rooms = rooms_in(corpus(folder), legend)
    assert len(rooms) == {"crawl": 200, "whostolemyhat": 2}[folder]
    for room in rooms[LAYOUTS.index(algorithm) % 2 :: 2]:
        lay(room, algorithm)


def changed(floor, room, source):
    return [
        (x, y, floor.tile_at(room.x + x, room.y + y))
        for y, row in enumerate(source.squares)
        for x, char in enumerate(row)
        if char != " " and floor.tile_at(room.x + x, room.y + y) != char
    ]


def test_a_walled_room_is_cut_once_where_the_wall_is_thinnest():
    room = drawn(["######", "######", "##...#", "######", "######"])
    assert changed(*lay(room), room) == [(5, 2, ".")]
    assert room.notices == ("A way in is cut at x 5, y 2.",)


def test_an_island_is_bridged():
    room = drawn(["_____", "_____", "__.._", "_____", "_____"])
    assert changed(*lay(room), room) == [(4, 2, ".")]
    assert "bridged" in room.notices[0]


def test_a_door_behind_one_wall_square_has_that_square_cut():
    room = drawn(["#####", "##.##", "#...#", "#####"], Thing("door", 2, 1))
    assert changed(*lay(room), room) == [(2, 0, ".")]


def test_a_door_that_no_corridor_comes_to_becomes_wall():
    doors = [Thing("door", x, y) for x, y in ((2, 0), (0, 2), (4, 2), (2, 4))]
    room = drawn(["##.##", "#...#", ".....", "#...#", "##.##"], *doors)
    floor, laid = lay(room)
    passages = sum(laid.id in (link.a, link.b) for link in floor.links)
    assert [tile for _, _, tile in changed(floor, laid, room)] == ["#"] * (4 - passages)


def test_a_pocket_behind_a_corner_gets_a_hint():
    room = drawn(["..##", "..##", "##.#", "####"])
    assert "x 2, y 2" in room.notices[0]
    assert "Only a corner" in room.notices[0]


@pytest.mark.parametrize(
    ("rows", "heights"), [(["....", "...."], ["00cc", "00cc"]), (["....."] * 3, ["0000z"])]
)
def test_pieces_far_apart_in_height_are_joined_by_a_stair(rows, heights):
    floor, _ = lay(drawn(rows, heights=heights))
    assert not floor.sealed


def test_the_search_for_stairs_is_bounded(monkeypatch):
    tried = []
    toll = digging._toll
    monkeypatch.setattr(digging, "_toll", lambda *given: tried.append(0) or toll(*given))
    room = drawn(["......    ....."] * 3, heights=[" exit"])
    assert 0 < len(tried) < 250_000
    assert_sound(rw.grow(seed=1, prefabs=[room]))


@pytest.mark.parametrize("algorithm", LAYOUTS)
def test_a_floor_of_rooms_with_one_door_each(algorithm):
    cell = drawn(["##.##", "#...#", "#...#", "#####"], Thing("door", 2, 0))
    floor = rw.grow(rooms=40, seed=3, algorithm=algorithm, prefabs=[cell], repeat=True)
    assert_sound(floor)
    for room in floor.rooms:
        assert (room.source == "prefab") == (room.role is None)
        if room.source == "prefab":
            assert changed(floor, room, cell) == []


@pytest.mark.parametrize("rows", [["###"], ["_#_"], ["   "], []])
def test_a_room_with_nothing_to_walk_on_is_refused(rows):
    with pytest.raises(rw.RoomwrightError, match="room: the room has nothing to walk on"):
        drawn(rows)


def test_ways_to_elsewhere_become_props():
    things = [Thing(type, x, 0, link="up") for x, type in enumerate(("entrance", "exit", "lift"))]
    room = drawn(["...", "..."], *things)
    assert [(t.type, t.name, t.link) for t in room.things] == [
        ("prop", name, None) for name in ("entrance", "exit", "lift")
    ]
    assert len(room.notices) == 3


CLOSET = ["##.####", "#...#.#", "#.....#", "#######"]


@pytest.mark.parametrize(
    ("things", "reason"),
    [
        ([Thing("door", 4, 2, lock="a"), Thing("key", 1, 1, opens="a")], None),
        ([Thing("door", 4, 2, lock="a")], "its key is not in the room"),
        ([Thing("door", 4, 2, lock="a"), Thing("key", 5, 1, opens="a")], "cannot be reached first"),
        ([Thing("door", 2, 0, lock="a"), Thing("key", 1, 1, opens="a")], "the only way in"),
    ],
)
def test_a_lock_stays_only_if_it_can_be_opened(things, reason):
    room = drawn(CLOSET, *things)
    assert room.things[0].lock == (None if reason else "a")
    assert [reason in notice for notice in room.notices] == ([True] if reason else [])
    lay(room)


def test_tiles_that_clash_get_other_characters():
    def with_tile(name, is_open):
        return make_room(Sheet(["...", ".g.", "..."], legend={"g": Tile(name, is_open)}), name)

    rooms = [with_tile("grate", True), with_tile("glass", False)]
    floor = rw.grow(seed=1, prefabs=rooms)
    assert_sound(floor)
    laid = [room for room in floor.rooms if room.source == "prefab"]
    assert [floor.legend[floor.tile_at(r.x + 1, r.y + 1)].name for r in laid] == ["grate", "glass"]


@pytest.mark.parametrize("seed", range(20))
def test_a_room_survives_being_a_sheet(seed):
    room = random_room(seed)
    assert sheet_of(make_room(sheet_of(room), room.name)) == sheet_of(room)


def blocks(count):
    return [rw.room([[1] * (2 + n % 5)] * (2 + n // 5), name=f"r{n}") for n in range(count)]


@pytest.mark.parametrize("algorithm", LAYOUTS)
def test_every_prefab_is_laid_once_in_order_and_the_count_rises(algorithm):
    floor = rw.grow("small", seed=2, prefabs=blocks(20), algorithm=algorithm)
    assert [room.template for room in floor.rooms if room.template] == [f"r{n}" for n in range(20)]
    assert len(floor.rooms) == 22
    assert floor.unmet == ["A small floor cannot hold all this, so it has 22 rooms."]


def test_a_given_count_too_small_for_the_prefabs_is_refused():
    with pytest.raises(rw.RoomwrightError, match=r"6 rooms are too few.*at least 7"):
        rw.grow(rooms=6, prefabs=blocks(5))


def test_pick_lays_different_ones_that_fit_by_the_seed():
    prefabs = [*blocks(12), rw.room([[1] * 60] * 3, name="long")]
    picks = Counter()
    for seed in range(30):
        floor = rw.grow(seed=seed, prefabs=prefabs, pick=3, width=50, height=40)
        names = [room.template for room in floor.rooms if room.template]
        assert len(names) == len(set(names)) == 3
        picks.update(names)
    assert set(picks) == {f"r{n}" for n in range(12)}
