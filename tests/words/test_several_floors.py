"""What the words put on which floor of a dungeon, when it is grown and when one is grown again."""

import re

import pytest

import roomwright as rw

SEEDS = range(4)


def monsters(floor, name):
    return sum(thing.type == "monster" and thing.name == name for thing in floor.things)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("words", "rooms", "guards"),
    [
        ("a jail, 31 rooms over three levels, 7 guards", [10, 10, 11], [2, 2, 3]),
        ("a three-level jail, 8 rooms, 7 guards, the warden at the end", [8, 8, 8], [2, 2, 3]),
        ("a three-level jail, 8 rooms and 7 guards on each", [8, 8, 8], [7, 7, 7]),
    ],
)
def test_a_dungeons_counts_are_shared_among_its_floors(words, rooms, guards, seed):
    floors = [sheets[0] for sheets in rw.grow_dungeon(words, seed=seed)]
    assert [len(floor.rooms) for floor in floors] == rooms
    assert [monsters(floor, "guard") for floor in floors] == guards
    assert not [line for floor in floors for line in floor.unmet]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_named_room_comes_once_in_a_dungeon(seed):
    words = "a three-level tomb with a forge, an aviary off the forge, a brewery and a throne room"
    floors = [{room.kind for room in each[0].rooms} for each in rw.grow_dungeon(words, seed=seed)]
    found = [kinds & {"FORGE", "AVIARY", "BREWERY"} for kinds in floors]
    assert found == [{"FORGE", "AVIARY"}, {"BREWERY"}, set()]


def floors_of(words, seed):
    return [sheets[0] for sheets in rw.grow_dungeon(words, seed=seed)]


def count(floor, type):
    return sum(thing.type == type for thing in floor.things)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("a crypt, three levels, four fights", [3, 3, 6]),
        ("a crypt, two levels, 6 rooms per floor, 8 skeletons in total", [4, 4]),
        ("a crypt, two levels, 8 skeletons, three cells, each with a bed", [4, 4]),
        ("a crypt, two levels, 8 skeletons on each floor", [8, 8]),
    ],
)
def test_monsters_are_counted_over_all_floors_unless_each_is_meant(words, found, seed):
    assert [count(floor, "monster") for floor in floors_of(words, seed)] == found


@pytest.mark.parametrize("seed", SEEDS)
def test_a_floor_that_is_grown_again_keeps_its_depth_and_gets_no_second_boss(seed):
    floors = floors_of("a crypt for a level 5 party, three levels, an aviary, a lich boss", seed)
    again = [rw.grow(sheet=floor, keep=[floor.rooms[0].id], seed=11) for floor in floors]
    assert [floor.generator["depth"] for floor in again] == [5, 6, 7]
    assert [monsters(floor, "lich") for floor in again] == [0, 0, 1]
    assert [sum(room.kind == "AVIARY" for room in floor.rooms) for floor in again] == [1, 0, 0]


@pytest.mark.parametrize(
    "words",
    [
        "a lake on the second",
        "lots of traps on the third level",
        "no traps on the first floor",
        "the second is flooded",
        "a forge on the first, a well on the second, a secret passage from the forge to the well",
    ],
)
def test_what_cannot_be_kept_to_one_floor_is_said(words):
    first = floors_of(f"a crypt, three levels, {words}", 1)[0]
    assert first.generator["depth"] == 1
    assert any("floor" in line for line in first.unmet)


@pytest.mark.parametrize(
    ("words", "onward"),
    [
        ("a wizard's tower, three levels", "up"),
        ("a three-storey inn", "up"),
        ("a keep, three levels, a chapel on the top floor", "up"),
        ("three levels under a ruined tower", "down"),
        ("a three-level tomb, a chapel on the top floor", "down"),
    ],
)
def test_the_stairs_go_the_way_that_the_place_does(words, onward, tmp_path):
    dungeon = rw.grow_dungeon(words, seed=1)
    rw.save_book(dungeon, tmp_path / "book.md")
    stairs = re.findall(
        r"Stairs (\w+)\W+to room \d+ of level (\d)", (tmp_path / "book.md").read_text()
    )
    back = {"up": "down", "down": "up"}[onward]
    assert stairs == [(onward, "2"), (back, "1"), (onward, "3"), (back, "2")]
    assert (dungeon[-1][0].name == "The Top Floor") == (onward == "up")
    if "chapel" in words:
        assert "CHAPEL" in {room.kind for room in dungeon[-1 if onward == "up" else 0][0].rooms}


@pytest.mark.parametrize("seed", range(4))
def test_only_the_first_floor_starts_at_a_gate(seed):
    dungeon = rw.grow_dungeon("a castle, three levels", seed=seed)
    starts = [room.kind for [floor] in dungeon for room in floor.rooms if room.role == "entrance"]
    assert starts == ["GATEHOUSE", "STAIRWELL", "STAIRWELL"]


@pytest.mark.parametrize("seed", range(4))
def test_no_floor_has_the_locks_or_the_notes_of_an_earlier_one(seed):
    dungeon = rw.grow_dungeon("a three-level tomb, 9 rooms, a key on each floor", seed=seed)
    locks = [lock for [floor] in dungeon for lock in {t.opens for t in floor.things} if lock]
    assert len(set(locks)) == len(locks) >= 3
    notes = [note.text.partition(". ")[2] for [floor] in dungeon for note in floor.notes]
    assert len(set(notes)) == len(notes) == 27
