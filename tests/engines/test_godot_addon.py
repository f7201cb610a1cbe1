"""The add-on and its examples, in Godot itself."""

import json
import re
import shutil
from itertools import pairwise
from pathlib import Path

import pytest
from click.testing import CliRunner
from godot_runs import legal_steps, run_godot
from tiled_maps import planned_floor

import roomwright as rw
from roomwright.cli import roomwright
from roomwright.sheet import Sheet, Thing, Tile

HERE = Path(__file__).parent
EXAMPLES = ("2d", "first-person")


def puzzle():
    """The exit needs a switch in a wall, a lift, a bridge, stairs, and both of locks 7 and "7"."""
    squares = [
        "############",
        "#....#.._..#",
        "#.~~.#..=..#",
        "#....#.._L.#",
        "#.##########",
        "#..........#",
        "############",
    ]
    heights = ["", "", "", "", "", " 0001233333"]
    things = [
        Thing("entrance", 1, 1),
        Thing("switch", 4, 0, opens=7),
        Thing("prop", 2, 1, solid=True),
        Thing("monster", 4, 2, "ghoul", "west"),
        Thing("monster", 3, 3, "rat"),
        Thing("door", 1, 4, lock=7, shortcut=True),
        Thing("door", 8, 5, lock="7"),
        Thing("lift", 2, 5, link="a"),
        Thing("lift", 6, 1, link="a"),
        Thing("key", 10, 3, opens="7"),
        Thing("exit", 10, 5),
    ]
    legend = {"=": Tile("bridge", True), "L": Tile("lava", transparent=True)}
    return Sheet(squares, heights, ["", " 4444"], things, legend=legend)


SHEETS = {"puzzle": puzzle(), "busy": planned_floor(), "bare": Sheet(["#. ", "..."])}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Both examples. The editor has opened the first, built its floor and saved it."""
    home = tmp_path_factory.mktemp("godot")
    for name in EXAMPLES:
        done = CliRunner().invoke(roomwright, ["godot", str(home / name), "--example", name])
        assert done.exit_code == 0
    plugin = home / "2d/addons/press"
    plugin.mkdir()
    shutil.copy(HERE / "press_build.gd", plugin)
    about = 'name=""\ndescription=""\nauthor=""\nversion=""\nscript="press_build.gd"'
    (plugin / "plugin.cfg").write_text(f"[plugin]\n{about}\n")
    with open(home / "2d/project.godot", "a") as settings:
        settings.write('[editor_plugins]\nenabled=["res://addons/press/plugin.cfg"]\n')
    # Quitting so soon makes the editor complain of its own unfinished work.
    assert "addons/roomwright" not in "".join(
        re.findall(r"ERROR.*\n.*", run_godot(home / "2d", "--editor", complaints=True))
    )
    # The editor's list of classes is all that the other needs from a first opening.
    (home / "first-person/.godot").mkdir()
    shutil.copy(home / "2d/.godot/global_script_class_cache.cfg", home / "first-person/.godot")
    return home


def variant(home, name, tmp_path):
    return shutil.copytree(home / name, tmp_path / name)


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_example_is_walked_from_the_entrance_to_the_exit(home, name):
    said = run_godot(home / name)
    assert re.search(r"Entered .*Unlocked .*Reached the exit in \d\d+ steps", said, re.DOTALL)


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_example_walks_any_floor_and_its_locked_doors_are_solid(home, name, tmp_path):
    project = variant(home, name, tmp_path)
    sheet = puzzle()
    assert rw.check(sheet).sound
    sheet.save(project / "floor.json", force=True)
    assert "Reached the exit" in run_godot(project)
    script = project / "door.gd"
    script.write_text(script.read_text().replace("func unlock", "func jammed"))
    assert "in the way at (1, 4)" in run_godot(project, code=1)


def test_a_floor_built_in_the_editor_is_saved_with_its_scene(home):
    baked = (home / "2d/baked.tscn").read_text()
    assert "tile_map_data" in baked
    assert baked.count("metadata/thing") == len(rw.load(home / "2d/floor.json").things)
    assert "Reached the exit" in run_godot(home / "2d", "res://baked.tscn")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("{\n,", "line 2 is not JSON"), ("[1]", "not a sheet file"), (None, "no such file")],
)
def test_a_file_that_is_no_sheet_is_named(home, tmp_path, text, cause):
    path = variant(home, "first-person", tmp_path) / "floor.json"
    path.write_text(text) if text else path.unlink()
    said = run_godot(path.parent, code=1, complaints=True)
    assert re.search(f"res://floor.json: .*{cause}", said)
    assert "SCRIPT ERROR" not in said


@pytest.fixture(scope="module")
def seen(home):
    project = shutil.copytree(home / "first-person", home / "probe")
    shutil.copy(home / "2d/tiles.tres", project)
    shutil.copy(HERE / "probe.gd", project)
    for name, sheet in SHEETS.items():
        sheet.save(project / f"{name}.json")
    run_godot(project, "-s", "probe.gd", "--", *SHEETS)
    return json.loads((project / "seen.json").read_text(), strict=False)


def bare_steps(sheet):
    """Things are the user's scenes, so only the ground collides."""
    return legal_steps(Sheet(sheet.squares, sheet.heights, legend=sheet.legend))[1]


@pytest.mark.parametrize("art", ["tiles", "blob"])
@pytest.mark.parametrize("name", SHEETS)
def test_in_2d_physics_allows_exactly_the_steps_that_the_rules_do(seen, name, art):
    assert set(map(tuple, seen[name][art]["steps"])) == bare_steps(SHEETS[name])


@pytest.mark.parametrize("art", ["tiles", "blob"])
@pytest.mark.parametrize("name", SHEETS)
def test_walls_get_the_tiles_that_godots_own_brush_gives(seen, name, art):
    assert seen[name][art]["unlike_godot"] == []


def test_terrains_are_found_by_name_and_things_become_the_users_scenes(seen):
    sheet, found = SHEETS["puzzle"], seen["puzzle"]["blob"]
    names = {
        "#": "Brick",
        "~": "deep_water",
        **dict.fromkeys(".=", "StoneFloors"),
        **dict.fromkeys("_L", "Pit"),
    }
    assert found["terrains"] == [[names[char] for char in row] for row in sheet.squares]
    assert seen["puzzle"]["tiles"]["terrains"][2][8] == "bridge"
    scenes = {"ghoul": "Line2D", "rat": "Sprite2D"}
    assert found["things"] == [
        [scenes.get(t.name, "Marker2D"), t.x, t.y, t.type] for t in sheet.things
    ]
    assert found["children"] == 2


def test_walls_on_a_layer_of_their_own_have_floor_beneath_them(seen):
    assert seen["bare"]["layers"] == [
        [["floor", "floor", None], ["floor"] * 3],
        [["Brick", None, "Brick"], [None] * 3],
    ]


@pytest.mark.parametrize(("art", "surface"), [("blocks", 0.5), ("kit", 0.1)])
@pytest.mark.parametrize("name", SHEETS)
def test_in_3d_floors_lie_at_their_heights_and_walls_and_ledges_collide(seen, name, art, surface):
    sheet, found = SHEETS[name], seen[name][art]
    clear = set(map(tuple, found["steps"]))
    assert bare_steps(sheet) <= clear
    for x, y, to_x, to_y in clear - bare_steps(sheet):
        is_drop = sheet.level_at(to_x, to_y) < sheet.level_at(x, y)
        assert sheet.tile_at(to_x, to_y) in {*"_Lb", *(sheet.open_tiles if is_drop else ())}
    for y, row in enumerate(sheet.squares):
        for x, char in enumerate(row):
            floor, top = found["floors"][y][x], found["ceilings"][y][x]
            if char in sheet.open_tiles:
                assert floor == pytest.approx(surface + sheet.level_at(x, y) / 2)
                assert top == (
                    None if art == "kit" else pytest.approx(floor + 1.25 * sheet.ceiling_at(x, y))
                )
            elif char == "_":
                assert floor is None or floor < -3


def test_in_3d_things_stand_on_the_floor_and_face_their_way(seen):
    things = seen["puzzle"]["blocks"]["things"]
    assert (things[3], things[5], things[6]) == (
        [9, 0.5, 5, -1, 0],
        [3, 0.5, 9, 0, 1],
        [17, 2, 11, 1, 0],
    )


def test_scripts_can_ask_about_rooms_doors_and_locks(seen):
    sheet, found = SHEETS["busy"], seen["busy"]["answers"]
    squares = [[(x, y) for x in range(sheet.width)] for y in range(sheet.height)]
    assert found["story"] == sheet.story
    assert (
        found["rooms"][0].items()
        >= {"main": True, "node": "start", "doors": sheet.rooms[0].doors}.items()
    )
    assert found["room_at"] == [
        [getattr(sheet.room_at(*s), "id", None) for s in row] for row in squares
    ]
    assert found["transparent"] == Sheet(sheet.squares, legend=sheet.legend).transparent
    assert sheet.things[-1].to_dict() in found["doors"]
    assert seen["puzzle"]["answers"]["locks"] == [[7, 1], ["7", 1]]


def test_the_solution_fetches_each_key_before_its_door(seen):
    walk = list(map(tuple, seen["puzzle"]["answers"]["walk"]))
    stops = [(1, 1), (4, 1), (1, 4), (6, 1), (10, 3), (8, 5), (10, 5)]
    assert sorted(stops, key=walk.index) == stops
    leaps = {(*a, *b) for a, b in pairwise(walk)} - bare_steps(puzzle())
    assert leaps == {(2, 5, 6, 1), (6, 1, 2, 5)}
    assert (2, 1) not in walk
    assert seen["bare"]["answers"]["walk"] == []


def test_the_command_replaces_nothing_that_was_changed(run, tmp_path):
    (tmp_path / "project.godot").write_text("config_version=5\n")
    assert "RoomwrightFloor2D" in run("godot").stderr
    assert run("godot", "project.godot").exit_code == 0
    refused = run("godot", "--example", "2d")
    assert (refused.exit_code, (tmp_path / "main.tscn").exists()) == (2, False)
    script = tmp_path / "addons/roomwright/sheet.gd"
    script.write_text("mine")
    assert re.search("sheet.gd.*--force", run("godot").stderr)
    assert script.read_text() == "mine"
    assert run("godot", "--force").exit_code == 0
    assert "class_name" in script.read_text()
