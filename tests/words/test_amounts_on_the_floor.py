"""More, larger and none make a difference that shows on every floor, and not only on average."""

from statistics import median

import pytest
from words.test_places_on_the_floor import SEEDS, grown

import roomwright as rw
from roomwright.proof.figures import count_loops
from roomwright.sheet.tiles import PIT, WATER

PLACES = ("a crypt", "a cave", "a sewer", "a small castle")


def rooms_with(floor, tile):
    return [room for room in floor.rooms if any(floor.tile_at(*s) == tile for s in room.squares())]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("place", PLACES)
def test_lots_of_loops_are_one_to_three_rooms(place, seed):
    floor = grown(f"{place} with lots of loops", seed)
    assert 3 * count_loops([floor]) >= len(floor.rooms) - 1


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("words", "tile"), [("some water", WATER), ("some pits", PIT)])
def test_some_is_never_none(words, tile, seed):
    assert rooms_with(grown(f"a small castle with {words}", seed, algorithm="grow"), tile)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("words", "area"),
    [("big rooms", 64), ("50x50, big rooms, wide corridors", 64), ("a castle, huge rooms", 130)],
)
def test_rooms_that_are_all_large(words, area, seed):
    assert median(room.width * room.height for room in grown(words, seed).rooms) >= area


def test_large_rooms_that_do_not_fit_are_reported():

    floor = rw.grow("30x30, 9 rooms, big rooms", seed=1)
    assert "Most rooms are not large" in " ".join(floor.unmet)


def test_a_small_floor_that_is_described_has_five_rooms():
    assert min(len(grown("a small goblin cave", seed).rooms) for seed in range(12)) == 5


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("words", "type"), [("traps", "trap"), ("loot", "item")])
def test_what_is_kept_from_the_corridors_is_still_in_the_rooms(words, type, seed):
    floor = grown(f"a large maze, a boss and no {words} in the corridors", seed)
    homes = [floor.room_at(thing.x, thing.y) for thing in floor.things if thing.type == type]
    assert homes
    assert None not in homes


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("words", "type", "kinds"),
    [
        ("traps only in the chapel", "trap", {"CHAPEL"}),
        ("no traps except one in the chapel", "trap", {"CHAPEL"}),
        ("no monsters but in the chapel and the library", "monster", {"CHAPEL", "LIBRARY"}),
    ],
)
def test_an_exception_is_the_only_place(words, type, kinds, seed):
    floor = grown(f"a castle, {words}", seed)
    assert {floor.room_at(t.x, t.y).kind for t in floor.things if t.type == type} == kinds


@pytest.mark.parametrize("seed", SEEDS)
def test_a_boss_with_no_minions_is_alone(seed):
    floor = grown("a large crypt, a lich boss with no minions", seed)
    roles = [floor.room_at(t.x, t.y).role for t in floor.things if t.type == "monster"]
    assert roles.count("boss") == 1 < len(roles)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_few_creatures_among_others_are_three(seed):
    names = [thing.name for thing in grown("a drow outpost with a few spiders", seed).things]
    assert names.count("spider") == 3 < names.count("drow")


@pytest.mark.parametrize("words", ["a locked vault", "two keys", "a key in the library"])
def test_an_empty_floor_has_only_the_locks_that_are_asked_for(words):
    assert any(thing.lock for thing in grown(f"an empty castle with {words}", 1).things)
    assert not any(thing.lock for thing in grown("an empty castle", 1).things)


@pytest.mark.parametrize(
    "words",
    ["remove all the traps", "leave out every trap", "turn off all traps", "leave the traps out"],
)
def test_all_that_is_taken_away_is_none_and_not_half(words):
    assert all(thing.type != "trap" for thing in grown(f"a large crypt, {words}", 1).things)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_dry_room_stays_dry_on_a_flooded_floor(seed):
    floor = grown("Flood the castle but keep the chapel dry.", seed)
    wet = [room.kind for room in rooms_with(floor, WATER)]
    assert len(wet) > len(floor.rooms) / 2
    assert "CHAPEL" not in wet


@pytest.mark.parametrize("seed", range(4))
def test_furniture_in_every_room_is_in_each_but_the_entrance(seed):
    floor = rw.grow("a temple with big rooms and a totem in every room", seed=seed)
    totems = {(thing.x, thing.y) for thing in floor.things if thing.name == "totem"}
    assert [room.role for room in floor.rooms if totems.isdisjoint(room.squares())] == ["entrance"]
