"""What makes `halls` look built: an axis, twins, junctions, rows of cells and centred doors."""

from collections import Counter
from statistics import mean

import pytest
from laying import assert_sound

import roomwright as rw
from roomwright.rooms.passages import PassageFinder


@pytest.fixture(scope="module")
def floors():
    return [rw.grow("large crypt", seed=seed) for seed in range(30)]


def middle(room):
    """Doubled, so that it is whole."""
    return 2 * room.x + room.width - 1, 2 * room.y + room.height - 1


def size(room):
    return room.width, room.height


def mirrored(floor):
    """The rooms that have one of their size across the entrance's row or column."""
    [start] = [room for room in floor.rooms if room.role == "entrance"]
    (axis_x, axis_y), places = middle(start), {(middle(r), size(r)) for r in floor.rooms}

    def has_an_image(room):
        x, y = middle(room)
        images = {(2 * axis_x - x, y), (x, 2 * axis_y - y)} - {(x, y)}
        return any((image, size(room)) in places for image in images)

    return list(filter(has_an_image, floor.rooms))


def test_it_is_the_layout_of_crypts_and_strongholds(floors):
    assert floors[0].generator["algorithm"] == "halls"
    assert rw.grow(theme="stronghold", seed=1).generator["algorithm"] == "halls"


def test_wings_mirror_each_other_but_not_perfectly(floors):
    shares = [len(mirrored(floor)) / len(floor.rooms) for floor in floors]
    assert 0.35 < mean(shares) < 0.8


def test_the_boss_is_usually_on_the_entrances_axis(floors):
    in_line = [
        any(a == b for a, b in zip(middle(floor.rooms[0]), middle(room), strict=True))
        for floor in floors
        for room in floor.rooms
        if room.role == "boss"
    ]
    assert mean(in_line) > 0.7


def test_corridors_meet_at_junctions(floors):
    assert (
        mean(sum(len(way.openings) > 2 for way in PassageFinder(f).passages()) for f in floors) >= 2
    )


def test_doors_stand_on_centre_lines(floors):
    centred = [
        2 * door["x"] == middle(room)[0] or 2 * door["y"] == middle(room)[1]
        for floor in floors
        for room in floor.rooms
        for door in room.doors
    ]
    assert mean(centred) > 0.85


def test_most_floors_have_a_great_hall_and_many_a_row_of_cells(floors):
    def has_cells(floor):
        return max(Counter((room.kind, size(room)) for room in floor.rooms).values()) >= 4

    assert mean(any(not r.role and max(size(r)) >= 11 for r in f.rooms) for f in floors) > 0.8
    assert mean(map(has_cells, floors)) > 0.25


def test_a_drawn_room_gets_a_twin_of_its_size():
    vault = rw.room([[1] * 11] * 3, name="vault")
    sizes = [
        Counter(map(size, rw.grow("large", seed=seed, algorithm="halls", prefabs=[vault]).rooms))
        for seed in range(12)
    ]
    assert any(counts[11, 3] == 2 for counts in sizes)


@pytest.mark.parametrize("seed", range(4))
def test_twins_and_cells_keep_to_what_was_asked_of_all_rooms(seed):
    round_ones = rw.grow("large, all rooms round", seed=seed, algorithm="halls")
    assert all(room.mask and room.mask == room.mask[::-1] for room in round_ones.rooms)
    assert round_ones.unmet == []


@pytest.mark.parametrize("width", [2, 3])
def test_wide_corridors_keep_the_symmetry(width):
    floors = [rw.grow("large", seed=s, algorithm="halls", corridor_width=width) for s in range(5)]
    for floor in floors:
        assert_sound(floor)
    assert mean(len(mirrored(floor)) / len(floor.rooms) for floor in floors) > 0.25


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "words",
    ["four vaults around a central hall", "a hub with four wings", "a boss in the middle"],
)
def test_a_hub_or_a_room_in_the_middle_leaves_a_floor_symmetrical(words, seed):
    floor = rw.grow(f"a symmetrical tomb of 13 rooms, {words}", seed=seed)
    assert_sound(floor)
    assert floor.unmet == []
    centres = {r.id: (2 * r.x + r.width, 2 * r.y + r.height) for r in floor.rooms}
    first, last = (centres[r.id] for r in floor.rooms if r.role in ("entrance", "exit"))
    across = 0 if first[0] == last[0] else 1
    assert first[across] == last[across]
    places = {(at[across] - first[across], at[1 - across]) for at in centres.values()}
    assert sum((-off, along) in places for off, along in places) >= 9
