"""Passages that join two rooms besides their ways in, and rooms that lie off the main way."""

from itertools import combinations

import pytest
from floor_reader import ReadFloor, spread
from laying import LAYOUTS, assert_sound
from outside import SAMPLES
from wishing import ENTRANCE, EXIT, doors_of, is_reached, room, the, wished

import roomwright as rw
from roomwright.generate.wishes import Join, RoomWish, SecondWay

EVERY_LAYOUT = pytest.mark.parametrize(
    "options", [{"algorithm": name, "seed": seed} for name in LAYOUTS for seed in (1, 2)], ids=str
)


def ways_between(floor, a, b):
    """The things in each passage that joins two rooms."""
    ids = {the(floor, a)["id"], the(floor, b)["id"]}
    ways = [squares for ends, squares in floor.passages if ids <= ends]
    return [[thing for thing in floor.things if thing["at"] in squares] for squares in ways]


def covers_between(floor, a, b):
    return [t for way in ways_between(floor, a, b) for t in way if t["type"] == "cover"]


@EVERY_LAYOUT
def test_a_secret_passage_joins_two_rooms_and_counts_as_a_loop_and_a_secret_door(options):
    floor, unmet = wished(
        "a large castle, three loops",
        [room("library"), room("chapel")],
        options,
        second_ways=[SecondWay("library", "chapel", is_secret=True)],
        secret_passages=1,
        secret_doors=1,
    )
    assert covers_between(floor, "library", "chapel") == floor.of("cover") != []
    assert all(is_reached(floor, name, floor.of("cover")) for name in ("library", "chapel"))
    assert (floor.loops, unmet) == (3, [])


@EVERY_LAYOUT
def test_rooms_that_are_neighbours_have_the_secret_way_as_well_as_the_door(options):
    floor, unmet = wished(
        "a castle",
        [room("chapel"), room("crypt")],
        options,
        joins=[Join("chapel", "crypt", is_the_only_way=True)],
        second_ways=[SecondWay("chapel", "crypt", is_secret=True)],
    )
    assert len(ways_between(floor, "chapel", "crypt")) == 2
    assert (len(covers_between(floor, "chapel", "crypt")), unmet) == (1, [])


@EVERY_LAYOUT
@pytest.mark.parametrize("is_shortcut", [False, True])
def test_a_second_way_spoils_the_lock_at_neither_end(options, is_shortcut):
    floor, unmet = wished(
        "a castle",
        [room("vault", locked=True, lock="red"), room("library", locked=True, lock="green")],
        options,
        second_ways=[SecondWay("vault", "library", is_shortcut=is_shortcut)],
    )
    assert ways_between(floor, "vault", "library")
    assert not is_reached(floor, "vault", doors_of(floor, "red"))
    assert not is_reached(floor, "library", [t for t in floor.things if t.get("lock") == "green"])
    assert unmet == []


@EVERY_LAYOUT
def test_the_locks_of_the_main_way_keep_out_of_a_ring(options):
    ways = [SecondWay("bedroom", "exit", is_secret=True)]
    floor, unmet = wished("large, two locks", [room("bedroom"), EXIT], options, second_ways=ways)
    assert [cover.get("lock") for cover in covers_between(floor, "bedroom", "exit")] == [None]
    assert (len(floor.locks), unmet) == (2, [])


def test_a_second_way_does_not_give_a_hidden_room_away():
    rooms, ways = [room("shrine", hidden=True), room("yard")], [SecondWay("yard", "shrine")]
    floor, unmet = wished("a castle", rooms, {"seed": 1}, second_ways=ways)
    assert ways_between(floor, "yard", "shrine")
    assert (is_reached(floor, "shrine", floor.of("cover")), unmet) == (False, [])


@pytest.mark.parametrize("seed", range(3))
def test_a_shortcut_from_a_drawn_room_with_one_door_has_its_switch(seed):
    vault = rw.room(["#####", "#...#", "#...#", "#...#", "##.##"], "strongroom")
    floor, unmet = wished(
        "a castle",
        [room("vault", locked=True, mine="strongroom"), ENTRANCE],
        {"seed": seed, "prefabs": vault},
        second_ways=[SecondWay("vault", "entrance", is_shortcut=True)],
        excused=["generated things inside a drawn room"],
    )
    [door] = (thing for thing in floor.things if thing.get("shortcut"))
    assert [t["opens"] for t in floor.inside(the(floor, "vault"), "switch")] == [door["lock"]]
    assert unmet == []


def test_second_ways_that_would_cross_are_left_out_and_owned_up_to():
    names = ["library", "chapel", "vault", "kitchen", "yard"]
    ways = [SecondWay(a, b) for a, b in combinations(names, 2)]
    floor, unmet = wished("large", list(map(room, names)), {"seed": 1}, second_ways=ways)
    lacking = [way for way in ways if not ways_between(floor, way.a, way.b)]
    assert 0 < len(lacking) == sum(sentence.startswith("No second way") for sentence in unmet)


def test_a_count_of_loops_beats_a_second_way():
    rooms, ways = [room("yard"), room("hall")], [SecondWay("yard", "hall", is_secret=True)]
    floor, [sentence] = wished("a castle", rooms, {"seed": 1, "loops": 0}, second_ways=ways)
    assert floor.loops == 0
    assert sentence.startswith("No secret passage joins the YARD and the HALL")


@EVERY_LAYOUT
def test_the_back_way_leads_from_the_boss_into_the_entrance_room(options):
    floor, unmet = wished("a castle", [RoomWish(role="boss")], options, back_way=True)
    assert any(t.get("shortcut") for way in ways_between(floor, "boss", "entrance") for t in way)
    assert unmet == []


@pytest.mark.parametrize(
    ("words", "options"),
    [
        ("a sewer with no dead ends, wide corridors and a back way out", {"seed": 150}),
        ("a back way out", {"seed": 1, "prefabs": SAMPLES / "shrine.txt", "repeat": True}),
        ("a back way out", {"seed": 1, "sheet": SAMPLES / "vat-hall.json"}),
    ],
)
def test_a_back_way_is_found_where_there_is_little_choice(words, options):
    floor = rw.grow(words, **options)
    assert_sound(floor)
    assert not any("back way" in sentence for sentence in floor.unmet)
    assert any(thing.shortcut for thing in floor.things)


@EVERY_LAYOUT
@pytest.mark.parametrize("joins", [[], [Join("boss", "vault")]], ids=["loose", "joined"])
def test_the_walk_to_the_exit_keeps_out_of_optional_rooms(options, joins):
    boss = RoomWish(role="boss", name="boss", is_optional=True)
    floor, unmet = wished("large", [boss, room("vault", is_optional=True)], options, joins=joins)
    assert (the(floor, "boss")["main"], the(floor, "vault")["main"], unmet) == (False, False, [])


def test_an_optional_room_that_the_exit_lies_behind_is_owned_up_to():
    rooms = [room("hall", is_optional=True), EXIT]
    _, unmet = wished("large", rooms, {"seed": 1}, joins=[Join("hall", "exit", True)])
    assert unmet == ["The HALL is not optional: the walk to the exit needs it."]


@pytest.mark.parametrize("seed", range(4))
def test_a_hidden_boss_at_the_end_lies_off_the_last_room_before_the_exit(seed):
    grown = rw.grow("a castle that has a hidden passage leading to the queen's chambers", seed=seed)
    floor = ReadFloor(grown)
    doors = spread([the(floor, "boss")["id"]], lambda id: floor.next_to(floor.rooms[id]))
    assert doors[the(floor, "exit")["id"]] == 2
    assert (is_reached(floor, "boss", floor.of("cover")), grown.unmet) == (False, [])
