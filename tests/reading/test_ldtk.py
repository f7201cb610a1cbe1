import json

import pytest
from foreign_maps import entity, int_grid, ldtk, level

from roomwright.errors import BadInput
from roomwright.formats.reading import read_sheet, read_sheets, read_upload
from roomwright.sheet import Note, Thing

HALL = int_grid(["11111", "10021", "10001", "11111"])


def one(*grids, entities=(), **options):
    [sheet] = read_upload(ldtk(level("A", *grids, entities=entities), **options), "keep.ldtk")
    return sheet


def test_values_are_read_by_name_and_empty_cells_are_floor():
    assert one(HALL).squares == ["#####", "#..~#", "#...#", "#####"]


def test_where_floor_is_a_value_empty_cells_are_undrawn():
    assert one(int_grid(["0120"]), values=("Ground", "Wall")).squares == [" .# "]


def test_an_unnamed_value_goes_by_its_layer():
    assert one(int_grid(["01"], "Walls"), values=(None,)).squares == [".#"]


def test_upper_layers_cover_lower_ones_at_the_finest_grid_and_their_offset():
    fine = int_grid(["2000", "0000"], "Fine", uid=2, size=8, offset=(8, 8))
    assert one(fine, int_grid(["10"])).squares == ["##..", "#~.."]
    assert one(int_grid(["0000"] * 2, uid=2, size=8), int_grid(["10"])).squares == ["#."]


def test_entities_become_things_and_notes():
    sheet = one(
        HALL,
        entities=[
            entity("Door", (0, 16), (16, 32), lock="red"),
            entity("PlayerStart", (24, 48), pivot=(0.5, 1), facing="North"),
            entity("Orc", (40, 24), (20, 20), (0.5, 0.5), life=3, loot=None),
            entity("Note", (48, 32), text="LAB. Cold."),
            entity("Pit", (32, 32)),
            entity("Item", (-64, 0)),
        ],
    )
    assert sheet.squares == ["#####", "...~#", ".._.#", "#####"]
    assert sheet.things == [
        Thing("door", 0, 1, lock="red"),
        Thing("door", 0, 2, lock="red"),
        Thing("entrance", 1, 2, name="PlayerStart", facing="north"),
        Thing("orc", 2, 1, extra={"fields": {"life": 3}}),
    ]
    assert sheet.notes == [Note(3, 2, "LAB. Cold.")]
    assert sheet.extra["notices"] == ["The Item at x -4, y 0 is off the level, and was left out."]


def test_a_legend_names_values_layers_and_entities(rooms):
    grids = int_grid(["99"], "Biome", uid=2), int_grid(["12"])
    things = [entity("Big_orc", (16, 0)), entity("Camera", (0, 0))]
    project = ldtk(level("A", *grids, entities=things, Kind="lab"), values=("stone", "moss"))
    legend = """
        names = { Stone = "wall", "big orc" = "monster", Camera = "ignore" }
        numbers = { 2 = "water" }
        layers = { biome = "ignore" }
    """
    [room] = rooms(project, legend)
    assert (room.squares, room.kind) == (("#~",), "LAB")
    assert room.things == (Thing("monster", 1, 0, name="Big_orc"),)


def test_every_level_of_every_world_has_a_name_of_its_own():
    worlds = [
        {"identifier": "Up", "levels": [level("A", HALL), level("B", HALL)]},
        {"identifier": "Down", "levels": [level("A", HALL)]},
    ]
    sheets = read_upload(ldtk(worlds=worlds), "keep.ldtk")
    assert [sheet.name for sheet in sheets] == ["keep-Up-A", "keep-B", "keep-Down-A"]


def test_separate_level_files(file):
    stub = {"identifier": "A", "layerInstances": None, "externalRelPath": "keep/A.ldtkl"}
    project = file("keep.ldtk", ldtk(stub))
    with pytest.raises(BadInput, match=r"needs the file 'keep/A\.ldtkl', which is not there"):
        read_sheets(project)
    alone = file("keep/A.ldtkl", json.dumps(level("A", HALL)))
    assert read_sheet(project).squares == read_sheet(alone).squares == one(HALL).squares
    [once] = read_sheets(file("twice.ldtk", ldtk(stub, stub)))
    assert "two levels name the file" in once.extra["notices"][0]


def test_an_upload_names_no_other_file(file):
    path = file("A.ldtkl", json.dumps(level("A", HALL)))
    project = ldtk({"identifier": "A", "externalRelPath": str(path)})
    with pytest.raises(BadInput, match="an upload cannot name other files"):
        read_upload(project, str(path.with_name("keep.ldtk")))


@pytest.mark.parametrize(
    ("project", "expected"),
    [
        (ldtk(), "no levels"),
        (ldtk({"identifier": "A", "layerInstances": []}), "level 'A' has no IntGrid layer"),
        (
            ldtk(level("A", HALL), values=("walls", "lava")),
            "level 'A', layer 'Collisions', x 3, y 1: the value 2 ('lava') has no meaning",
        ),
        (ldtk(level("A", HALL | {"intGridCsv": [1, 0]})), "does not hold 5 by 4"),
        (ldtk(level("A", HALL | {"layerDefUid": 9})), "is not defined"),
        (ldtk(level("A", HALL | {"__gridSize": 0})), "levels[0].layerInstances[1].__gridSize"),
        (ldtk(level("A", int_grid(["1"], uid=2, size=24), HALL)), "do not line up"),
        (ldtk(level("A", HALL) | {"pxWid": 10**9}), "over the limit"),
        (
            ldtk(level("A", HALL, entities=[entity("Water", (0, 0), (80, 64))] * 600)),
            "cover the map over 16 times",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_project_that_cannot_be_read_says_where(refusal, project, expected):
    assert expected in refusal(project)
