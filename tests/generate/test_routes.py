"""The ways through a floor that has no plan, and what the floor tells a game about them."""

import inspect
from statistics import mean

import pytest
from floor_reader import ReadFloor, spread
from laying import FACINGS, LAYOUTS, SIDES, assert_sound

import roomwright as rw
from roomwright.generate.options import ABOUT
from roomwright.grid import AROUND, clumps
from roomwright.rooms.passages import PassageFinder


@pytest.fixture(scope="module")
def floors():
    grown = [rw.grow("large", seed=seed) for seed in range(40)]
    return [(floor, ReadFloor(floor)) for floor in grown]


def beyond(square, facing, steps=1):
    dx, dy = SIDES[FACINGS.index(facing)]
    return square[0], square[1] + dx * steps, square[2] + dy * steps


def test_some_secret_doors_lie_on_loops_and_some_hide_closets(floors):
    on_a_loop = [
        len(read.walk(shut=[cover["at"]])) == len(read.walk()) - 1
        or all(
            not read.walk(shut=[cover["at"]]).keys().isdisjoint(r["own"])
            for r in read.rooms.values()
        )
        for _, read in floors[:20]
        for cover in read.of("cover")
    ]
    assert 0.25 < mean(on_a_loop) < 0.75


def test_corridors_meet_at_junctions(floors):
    assert mean(sum(len(ends) > 2 for ends, _ in read.passages) for _, read in floors) >= 1


def test_a_shortcut_opens_from_the_far_side_only(floors):
    found = 0
    for _, read in floors:
        for door in (thing for thing in read.things if thing.get("shortcut")):
            [switch] = [thing for thing in read.of("switch") if thing["opens"] == door["lock"]]
            steps = read.walk(shut=[door["at"]])
            far, near = (steps[beyond(door["at"], door["facing"], n)] for n in (-1, 1))
            stands = [
                s for s in (switch["at"], *(beyond(switch["at"], f) for f in FACINGS)) if s in steps
            ]
            assert far > near
            assert {read.owner[s] for s in stands} == {
                read.owner[beyond(door["at"], door["facing"], -1)]
            }
            found += 1
    assert found >= 5


def test_some_locks_have_a_switch_and_most_a_key(floors):
    openers = [t["type"] for _, read in floors for t in read.things if t.get("opens") in read.locks]
    assert 0.1 < openers.count("switch") / len(openers) < 0.4
    for seed in range(8):
        assert not any(
            t.opens and t.type == "switch" and "shortcut" not in t.opens
            for t in rw.grow("large, two keys", seed=seed).things
        )


def test_stairs_stand_at_a_wall_or_on_an_axis(floors):
    for floor, read in floors:
        for stairs in read.of("entrance", "exit"):
            room = floor.room_at(stairs["x"], stairs["y"])
            is_at_a_wall = read.tiles[beyond(stairs["at"], stairs["facing"], -1)] == "#"
            off_axis = (
                abs(2 * (stairs["x"] - room.x) + 1 - room.width),
                abs(2 * (stairs["y"] - room.y) + 1 - room.height),
            )
            assert is_at_a_wall or min(off_axis) <= 1


def test_doors_face_across_their_doorways(floors):
    for _, read in floors:
        for door in read.of("door", "cover"):
            assert {beyond(door["at"], door["facing"], n) for n in (-1, 1)} == set(
                read.steps(door["at"])
            )


def test_each_of_a_rooms_doors_is_a_square_just_outside_it(floors):
    for floor, read in floors:
        for room in floor.rooms:
            own = read.rooms[room.id]["own"]
            outside = {n for square in own & read.free for n in read.steps(square)} - own
            # A wide mouth is one way in, and a river that leads to no other room is none.
            met = ([s[1:] for s in outside.intersection(way)] for _, way in read.passages)
            mouths = [mouth for squares in met for mouth in clumps(squares, AROUND)]
            doors = {(door["x"], door["y"]) for door in room.doors}
            assert [len(doors.intersection(mouth)) for mouth in mouths] == [1] * len(room.doors)
            for door in room.doors:
                assert beyond((0, door["x"], door["y"]), door["facing"], -1) in own
                assert floor.room_at(door["x"], door["y"]) is None
            assert all(floor.room_at(x, y) is room for x, y in room.squares())


def test_the_main_rooms_are_a_shortest_way_to_the_exit():
    for seed in range(12):
        read = ReadFloor(rw.grow("large", seed=seed, bare=True))
        aside = [square for square, id in read.owner.items() if not read.rooms[id]["main"]]
        covers, [exit] = [cover["at"] for cover in read.of("cover")], read.of("exit")
        assert read.walk(shut=aside + covers)[exit["at"]] <= read.walk(shut=covers)[exit["at"]] + 4
        main = {id for id, room in read.rooms.items() if room["main"]}
        start = read.owner[read.of("entrance")[0]["at"]]
        chain = spread(
            [start], lambda id, read=read, main=main: read.next_to(read.rooms[id]) & main
        )
        assert len(main) <= chain[read.owner[exit["at"]]] + 3 < len(read.rooms)


def test_the_rooms_of_needed_keys_are_main_and_secret_rooms_are_not(floors):
    for _, read in floors:
        assert not any(room["main"] for room in read.having(role="secret"))
        for door in (thing for thing in read.of("door") if thing.get("lock") in read.locks):
            if read.of("exit")[0]["at"] not in read.walk(shut=[door["at"]]):
                [key] = [thing for thing in read.things if thing.get("opens") == door["lock"]]
                near = (key["at"], *(beyond(key["at"], facing) for facing in FACINGS))
                assert next(read.rooms[read.owner[s]] for s in near if s in read.owner)["main"]


@pytest.mark.parametrize("rooms", [2, 3, 9])
def test_the_last_floor_of_a_dungeon_has_a_boss(rooms):
    *upper, [last] = rw.grow_dungeon(rooms=rooms, floors=3, seed=1)
    assert not any(room.role == "boss" for [floor] in upper for room in floor.rooms)
    read = ReadFloor(last)
    [lair] = read.having(role="boss" if rooms > 2 else "exit")
    assert read.inside(lair, "monster")


@pytest.mark.parametrize("width", [2, 3])
@pytest.mark.parametrize("algorithm", LAYOUTS)
def test_a_wide_figure_can_walk_a_floor_with_wide_corridors(algorithm, width):
    for seed in range(3):
        floor = rw.grow(
            "large", seed=seed, algorithm=algorithm, corridor_width=width, loops=2, bare=True
        )
        assert_sound(floor)
        read = ReadFloor(floor)
        assert (read.loops, floor.generator["corridor_width"]) == (2, width)
        covered = set()
        for page, x, y in read.free:
            block = {(page, x + dx, y + dy) for dx in range(width) for dy in range(width)}
            covered |= block if block <= read.free else set()
        doors = {door["at"] for door in read.of("door", "cover")}
        assert covered >= (doors if algorithm == "cave" else read.free - read.owner.keys())


def test_the_keywords_are_the_options():
    keywords = set(inspect.signature(rw.grow).parameters) - {"words", "seed"}
    assert keywords == set(ABOUT)
    assert all(f"{name}:" in rw.grow.__doc__ for name in keywords)


def test_rooms_with_many_doors_on_one_corridor_list_every_room_on_it():
    comb = rw.room([". " * 35], "comb")
    floor = rw.grow(rooms=8, prefabs=comb, repeat=True, seed=1, bare=True)
    assert max(len(passage.openings) for passage in PassageFinder(floor).passages()) > 64
    assert {frozenset((link.a, link.b)) for link in floor.links} == ReadFloor(floor).pairs
