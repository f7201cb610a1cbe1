"""Floors with no dead ends, and rooms that must be passed, judged on the finished squares."""

import pytest
from floor_reader import ReadFloor
from laying import assert_sound

import roomwright as rw


def grown(words, seed):
    sheet = rw.grow(words, seed=seed)
    assert_sound(sheet)
    assert sheet.unmet == []
    return ReadFloor(sheet)


def can_be_walked_round(floor, room):
    shortcuts = [thing["at"] for thing in floor.things if thing.get("shortcut")]
    return floor.of("exit")[0]["at"] in floor.walk(shut=[*room["own"], *shortcuts])


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "words",
    [
        "60x40, 3 keys",
        "42x42, three keys, wide corridors, 14 rooms",
        "5 rooms, a key and a boss",
        "a secret room and a locked vault",
        "a hub with four wings",
        "a small floor with a shrine next to the shop",
        "two ways to the boss, a key",
        "2 secret doors",
    ],
)
def test_no_dead_ends_means_none(words, seed):
    floor = grown(f"{words}, no dead ends", seed)
    assert all(len(floor.next_to(room)) > 1 for room in floor.rooms.values())


@pytest.mark.parametrize("seed", range(4))
def test_each_lock_between_rings_bars_the_way(seed):
    floor = grown("20 rooms, three keys, no dead ends", seed)
    doors = [door for door in floor.of("door") if door.get("lock") in floor.locks]
    assert len(doors) == 3
    assert all(floor.of("exit")[0]["at"] not in floor.walk(shut=[door["at"]]) for door in doors)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("words", ["no dead ends", "4 rooms, no dead ends", "large, six loops"])
def test_the_boss_at_the_end_cannot_be_walked_round(words, seed):
    floor = grown(f"a crypt, {words}, a boss at the end", seed)
    assert not can_be_walked_round(floor, *floor.having(role="boss"))


@pytest.mark.parametrize("seed", range(12))
def test_no_loop_leads_round_a_room_that_is_halfway(seed):
    floor = grown("a crypt of 12 rooms, a shop halfway", seed)
    assert not can_be_walked_round(floor, *floor.having(kind="SHOP"))


@pytest.mark.parametrize("seed", [11, 17, 27])
def test_a_boss_on_the_last_floor_is_the_only_one_and_is_before_the_exit(seed):
    *upper, [last] = rw.grow_dungeon("five floors, 48x48 each, a boss on the last", seed=seed)
    assert not any(room.role == "boss" for [floor] in upper for room in floor.rooms)
    floor = ReadFloor(last)
    assert not can_be_walked_round(floor, *floor.having(role="boss"))


def test_a_shortcut_back_is_no_branch():
    floor = grown("linear, nine rooms, a shrine at the end with a shortcut back", 1)
    assert floor.loops == 1


@pytest.mark.parametrize("seed", range(4))
def test_every_key_of_a_cramped_hub_opens_something(seed):
    floor = grown("8 rooms, a hub room with 4 branches, each ending in a key", seed)
    assert len(floor.locks) == len(floor.of("key")) == 4


@pytest.mark.parametrize(
    ("words", "rooms", "monster"),
    [
        ("owlbear cave, just two chambers", 2, "owlbear"),
        ("a tiny shrine, three rooms, one grick, and a secret door to the treasure", 3, "grick"),
        ("a bear cave, three or four chambers, two cubs and a second way out", 4, "bear"),
    ],
)
def test_a_small_count_is_kept_with_all_that_was_asked(words, rooms, monster):
    floor = grown(words, 1)
    assert len(floor.rooms) <= rooms
    assert monster in [thing["name"] for thing in floor.of("monster")]


@pytest.mark.parametrize("seed", range(3))
def test_two_bosses_can_be_far_apart(seed):
    assert len(grown("two boss rooms far apart", seed).having(role="boss")) == 2
