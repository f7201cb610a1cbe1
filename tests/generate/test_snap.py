"""`snap`: rooms door to door, and lattices of rooms of one size."""

import pytest
from laying import assert_laid_as_drawn, assert_sound

import roomwright as rw
from roomwright.proof.figures import figures
from roomwright.rooms.making import make_room
from roomwright.rooms.passages import PassageFinder
from roomwright.sheet import Sheet, Thing

WIDTH, HEIGHT = 12, 8


def walled(sides=range(4), has_doors=True, wide=1):
    """A room with ways in that are not in the middles of its walls."""
    rows = [["#"] * WIDTH] + [["#", *"." * (WIDTH - 2), "#"] for _ in range(HEIGHT - 2)]
    rows.append(["#"] * WIDTH)
    ways = [
        ((3 + n, 0), (WIDTH - 1, 2 + n), (3 + n, HEIGHT - 1), (0, 2 + n))[side]
        for side in sides
        for n in range(wide)
    ]
    for x, y in ways:
        rows[y][x] = "."
    doors = [Thing("door", x, y) for x, y in ways if has_doors]
    return make_room(Sheet(["".join(row) for row in rows], things=doors), f"walled-{[*sides]}")


EVERY_MIX = [walled([side for side in range(4) if mix >> side & 1]) for mix in range(1, 16)]
SHARED, APART = (WIDTH - 1, HEIGHT - 1), (WIDTH + 1, HEIGHT + 1)
LATTICES = {
    "doors": ([walled()], SHARED),
    "wide doors": ([walled(wide=2)], SHARED),
    "no way in": ([walled([])], SHARED),
    "every mix of doors": (EVERY_MIX, SHARED),
    "gaps": ([walled(has_doors=False)], APART),
    "no walls": ([rw.room([[1] * WIDTH] * HEIGHT, name="open")], APART),
}


def lattice(prefabs, seed, **options):
    return rw.grow(rooms=18, seed=seed, algorithm="snap", prefabs=prefabs, repeat=True, **options)


def assert_no_corridor(floor):
    for passage in PassageFinder(floor).passages():
        one, other = passage.openings
        assert abs(one.x - other.x) + abs(one.y - other.y) <= 1


def assert_in_a_lattice(floor, pitch):
    middles = [(2 * room.x + room.width, 2 * room.y + room.height) for room in floor.rooms]
    assert len({(x % (2 * pitch[0]), y % (2 * pitch[1])) for x, y in middles}) == 1


def test_generated_rooms_meet_door_to_door():
    for seed in range(10):
        floor = rw.grow("large", seed=seed, algorithm="snap")
        assert_no_corridor(floor)
        assert floor.unmet == []


@pytest.mark.parametrize("name", LATTICES)
def test_equal_rooms_form_a_lattice_with_no_corridor(name):
    prefabs, pitch = LATTICES[name]
    for seed in range(4):
        floor = lattice(prefabs, seed, locks=2)
        assert_sound(floor)
        assert_no_corridor(floor)
        assert_in_a_lattice(floor, pitch)
        assert all((room.source == "prefab") == (room.role is None) for room in floor.rooms)
        assert len(floor.links) == len(floor.rooms) - 1 + figures([floor])["loops"]
        assert floor.unmet == []


@pytest.mark.parametrize("name", ["doors", "gaps", "no way in", "every mix of doors"])
def test_a_lattice_has_the_loops_that_are_asked_for(name):
    floor = lattice(LATTICES[name][0], 1, loops=3, locks=1)
    assert_no_corridor(floor)
    assert figures([floor])["loops"] == 3


def test_turned_rooms_all_lie_one_way():
    floor = lattice([walled()], 1, turn=True)
    laid = [room for room in floor.rooms if room.source == "prefab"]
    assert len({(room.width, room.height) for room in laid}) == 1
    assert len({(room.flip, room.turn) for room in laid}) > 1
    assert_sound(floor)


def test_rooms_that_share_a_wall_share_one_door_and_are_as_drawn():
    drawn = walled()
    floor = lattice([drawn], 2, bare=True)
    doors = [(thing.x, thing.y) for thing in floor.things if thing.type == "door"]
    assert len(doors) == len(set(doors))
    for room in floor.rooms:
        if room.source == "prefab":
            assert {(door["x"], door["y"]) for door in room.doors} <= set(doors)
    alone = rw.grow(rooms=3, seed=1, algorithm="snap", prefabs=[drawn])
    [room] = [room for room in alone.rooms if room.source == "prefab"]
    assert_laid_as_drawn(alone, room, drawn)


def test_rooms_of_a_lattice_can_be_kept():
    floor = lattice([walled()], 1)
    again = rw.grow(sheet=floor, keep=[0, 1, 2], seed=2)
    assert_sound(again)
    assert [room.source for room in again.rooms[:3]] == ["pinned"] * 3


def test_a_plan_goes_door_to_door():
    plan = "start --> a --> b --> exit; a --> c --> d --> b; a -->|locked| shop; c -.- treasure"
    floors = [
        rw.grow(plan=plan, seed=seed, algorithm="snap", prefabs=[walled()], repeat=True)
        for seed in range(4)
    ]
    for floor in floors:
        assert_sound(floor)
        assert_no_corridor(floor)
        assert_in_a_lattice(floor, SHARED)


def test_corridors_that_cannot_be_avoided_are_owned_up_to():
    floor = lattice([walled([0])], 1)
    assert_sound(floor)
    [sentence] = floor.unmet
    assert sentence.endswith("corridors: the rooms there could not be made to meet door to door.")
