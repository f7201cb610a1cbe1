"""Mazes, winding corridors and counted dead ends, judged on the squares of the finished floor."""

from statistics import fmean

import laying
import pytest
from floor_reader import ReadFloor, spread
from phrases import bends, passages_of, rooms_with_one_door

import roomwright as rw

THEMES = ("facility", "crypt", "cave", "stronghold", "sewer")
WITH_CORRIDORS = [layout for layout in laying.LAYOUTS if layout != "snap"]
PLAN = (
    "start --> hub --> boss --> exit; hub -->|locked red| shop; hub -.- cache; hub --> a --> start"
)


def blind_ends(floor):
    return sum(len(floor.steps(square)) == 1 for square in passages_of(floor))


def detour(floor):
    """The walks from door to door, over the steps that they would take through solid rock."""
    passages, walked, direct = passages_of(floor), 0, 0
    doors = {(0, d["x"], d["y"]) for room in floor.rooms.values() for d in room["doors"]}
    for door in doors & passages:
        steps = spread([door], lambda square: passages.intersection(floor.steps(square)))
        for other in doors & steps.keys():
            walked += steps[other]
            direct += abs(door[1] - other[1]) + abs(door[2] - other[2])
    return walked / direct


def maze(words="a maze", **options):
    sheet = rw.grow(words, **options)
    laying.assert_sound(sheet)
    assert sheet.unmet == []
    return sheet, ReadFloor(sheet)


@pytest.mark.parametrize("theme", THEMES)
def test_a_maze_is_mostly_passages_that_end_blind(theme):
    _, floor = maze(theme=theme, seed=1)
    assert len(passages_of(floor)) > 0.6 * len(floor.free)
    assert blind_ends(floor) > len(floor.rooms)


@pytest.mark.parametrize("width", [1, 2, 3])
def test_the_way_from_room_to_room_is_itself_tortuous(width):
    assert fmean(detour(maze(corridor_width=width, seed=seed)[1]) for seed in range(3)) > 2.2


@pytest.mark.parametrize("seed", range(4))
def test_a_maze_fills_a_fixed_grid_with_thin_walls(seed):
    sheet, floor = maze("tight maze 31x31", seed=seed)
    assert (sheet.width, sheet.height) == (31, 31) and len(floor.rooms) > 2
    cells = [(0, x, y) for x in range(1, 30, 2) for y in range(1, 30, 2)]
    assert sum(cell in floor.free or cell in floor.owner for cell in cells) > 0.95 * len(cells)


@pytest.mark.parametrize("words", ["a maze", "a maze with few dead ends", "twisting corridors"])
@pytest.mark.parametrize("width", [1, 2])
def test_rooms_are_joined_as_a_plan_says_and_in_no_other_way(words, width):
    _, floor = maze(words, plan=PLAN, corridor_width=width, seed=width)
    plain = ReadFloor(rw.grow(plan=PLAN, seed=1))

    def named(floor):
        pairs = ((room["node"], floor.next_to(room)) for room in floor.rooms.values())
        return {node: {floor.rooms[id]["node"] for id in ids} for node, ids in pairs if node}

    ours, theirs = named(floor), named(plain)
    assert {node: ids - {None} for node, ids in ours.items()} == {
        node: ids - {None} for node, ids in theirs.items()
    }
    [cache] = floor.having(node="cache")
    assert cache["own"].isdisjoint(floor.walk(shut=[cover["at"] for cover in floor.of("cover")]))


@pytest.mark.parametrize("seed", range(4))
def test_a_braided_maze_has_loops_in_place_of_blind_ends(seed):
    _, floor = maze("a maze with no dead ends", seed=seed)
    assert blind_ends(floor) == 0
    assert floor.loops > 2 * len(floor.rooms)


def test_no_braid_leads_round_a_lock_that_hangs_beyond_a_drawn_door():
    rows = "##+##\n#...#\n+...+\n#...#\n##+##"
    prefabs = [rw.room(rows, "a", role="exit"), rw.room(rows, "b")]
    words = "a maze with few dead ends and three locked doors"
    for seed in range(22):
        floor = ReadFloor(rw.grow(words, prefabs=prefabs, repeat=True, corridor_width=2, seed=seed))
        shortcuts = [thing["at"] for thing in floor.things if thing.get("shortcut")]
        reached = floor.walk(shut=shortcuts).keys()
        for lock in floor.locks:
            doors = [thing["at"] for thing in floor.things if thing.get("lock") == lock]
            assert reached - floor.walk(shut=doors + shortcuts).keys() - set(doors)


def test_a_count_of_loops_holds_in_a_braided_maze():
    assert maze("a maze with few dead ends", loops=2, seed=1)[1].loops == 2


@pytest.mark.parametrize("seed", range(6))
def test_drawn_rooms_lie_in_a_maze_as_drawn(seed):
    drawn = laying.random_room(seed)
    sheet = rw.grow("a small maze", prefabs=[drawn], turn=True, seed=seed)
    laying.assert_sound(sheet)
    [room] = [room for room in sheet.rooms if room.template]
    laying.assert_laid_as_drawn(sheet, room, drawn)


def test_a_labyrinth_lies_all_round_its_minotaur():
    sheet = rw.grow("a labyrinth with a minotaur at the centre", seed=4)
    [lair] = [room for room in sheet.rooms if room.role == "boss"]
    assert abs(2 * lair.x + lair.width - sheet.width) <= sheet.width / 4
    assert abs(2 * lair.y + lair.height - sheet.height) <= sheet.height / 4


def test_each_floor_of_a_dungeon_is_a_maze_under_the_last():
    [upper], [lower] = rw.grow_dungeon("a maze 41x41 with a river", floors=2, seed=1)
    assert upper.exits[0] == lower.entrance
    for sheet in (upper, lower):
        laying.assert_sound(sheet)
        assert blind_ends(ReadFloor(sheet)) > len(sheet.rooms)


@pytest.mark.parametrize("layout", WITH_CORRIDORS)
def test_winding_corridors_twist_and_all_lead_somewhere(layout):
    sheet = rw.grow("twisting corridors", algorithm=layout, seed=2)
    laying.assert_sound(sheet)
    floor = ReadFloor(sheet)
    assert sheet.unmet == [] and bends(floor) > 4 * len(floor.rooms) and detour(floor) > 1.5


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("count", [1, 3, 6, 12])
def test_dead_ends_are_counted(theme, count):
    sheet = rw.grow(f"exactly {count} dead ends", theme=theme, seed=count)
    laying.assert_sound(sheet)
    assert (len(rooms_with_one_door(ReadFloor(sheet))), sheet.unmet) == (count, [])


@pytest.mark.parametrize(
    ("words", "options", "said"),
    [
        ("a maze", {"algorithm": "snap"}, "The floor is not much of a maze: the layout snap"),
        ("a maze", {"width": 25, "height": 25, "rooms": 16}, "The floor is not much of a maze"),
        ("twisting corridors", {"algorithm": "snap"}, "None of the corridors wind"),
        ("5 rooms, 9 dead ends", {}, "The floor has 4 dead ends, not 9: there are too few rooms"),
        ("5000 dead ends", {}, "not 5000: no more than 200"),
    ],
)
def test_what_cannot_be_had_is_said(words, options, said):
    assert any(said in line for line in rw.grow(words, seed=1, **options).unmet)
