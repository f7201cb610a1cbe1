"""Room counts, fixed sizes and soundness, on every layout."""

import random

import pytest
from laying import LAYOUTS, assert_sound

import roomwright as rw
from roomwright.generate.layout.growth import Growth
from roomwright.generate.sizes import SIZES

pytestmark = pytest.mark.parametrize("algorithm", LAYOUTS)


@pytest.mark.parametrize("size", SIZES)
def test_a_size_word_gives_the_count_in_the_table(algorithm, size):
    for seed in range(8):
        floor = rw.grow(f"a {size} floor", seed=seed, algorithm=algorithm)
        assert len(floor.rooms) == rw.size_in(size, seed)
        assert floor.unmet == []
        assert_sound(floor)


@pytest.mark.parametrize("rooms", [2, 3, 500])
def test_a_room_count_is_exact(algorithm, rooms):
    floor = rw.grow(rooms=rooms, seed=1, algorithm=algorithm)
    assert [room.id for room in floor.rooms] == list(range(rooms))
    assert_sound(floor)


def test_a_zone_that_gets_shut_in_is_given_up(algorithm, monkeypatch):
    searches = []
    search = Growth._search
    monkeypatch.setattr(Growth, "_search", lambda *given: searches.append(0) or search(*given))
    rw.grow(rooms=500, seed=5, algorithm=algorithm)
    # A zone that was never given up would be searched again for each of its later rooms.
    assert len(searches) < 25


def test_a_fixed_size_is_exact_and_gets_rooms_to_suit(algorithm):
    dice = random.Random(1)
    for seed in range(24):
        width, height = dice.randint(16, 90), dice.randint(9, 60)
        floor = rw.grow(width=width, height=height, seed=seed, algorithm=algorithm)
        assert {len(row) for row in floor.squares} == {width}
        assert floor.height == height
        assert len(floor.rooms) >= width * height // 200
        assert_sound(floor)


@pytest.mark.parametrize("side", ["width", "height"])
def test_one_side_may_be_fixed_alone(algorithm, side):
    floor = rw.grow(rooms=25, seed=1, algorithm=algorithm, **{side: 24})
    assert getattr(floor, side) == 24
    assert_sound(floor)


def test_rooms_shrink_to_fit_a_crowded_size(algorithm):
    for seed in range(6):
        floor = rw.grow(rooms=50, width=80, height=50, seed=seed, algorithm=algorithm)
        assert (len(floor.rooms), floor.width, floor.height) == (50, 80, 50)
        assert_sound(floor)


@pytest.mark.parametrize(("rooms", "width", "height"), [(60, 30, 20), (600, 60, 60), (2, 5, 5)])
def test_a_size_too_small_is_refused_with_a_size_that_works(algorithm, rooms, width, height):
    with pytest.raises(rw.RoomwrightError, match=f"{width} by {height}") as refusal:
        rw.grow(rooms=rooms, width=width, height=height, seed=1, algorithm=algorithm)
    words = str(refusal.value).replace(",", "").split()
    size = {side: int(words[words.index(f"--{side}") + 1]) for side in ("width", "height")}
    assert len(rw.grow(rooms=rooms, seed=1, algorithm=algorithm, **size).rooms) == rooms


def test_a_prefab_too_large_is_named(algorithm):
    hall = rw.room([[1] * 30] * 4, name="hall")
    with pytest.raises(rw.RoomwrightError, match="'hall' is 30 by 4"):
        rw.grow(width=25, height=25, prefabs=[hall], algorithm=algorithm)


def test_bare_leaves_out_locks_heights_and_stocking(algorithm):
    floor = rw.grow(rooms=30, seed=1, algorithm=algorithm, bare=True)
    doors = [] if algorithm == "cave" else ["door"]
    assert {thing.type for thing in floor.things} == {"entrance", "exit", *doors}
    assert not any(thing.lock for thing in floor.things)
    assert (floor.heights, floor.ceilings) == ([], [])


def test_masks_are_the_rooms_own_squares(algorithm):
    floor = rw.grow(rooms=60, seed=5, algorithm=algorithm)
    assert any(room.mask for room in floor.rooms)
    for room in floor.rooms:
        own = set(room.squares())
        assert all(floor.tile_at(*square) != " " for square in own)
        if algorithm == "cave":
            # A tunnel, or the next chamber, may wander through a corner of its box.
            continue
        for y in range(room.y, room.y + room.height):
            for x in range(room.x, room.x + room.width):
                assert (x, y) in own or floor.tile_at(x, y) in "# "
