import json
import shutil
from pathlib import Path

import pytest
from godot_runs import legal_steps, run_godot
from tiled_maps import AWKWARD, busy_floor, plain, planned_floor

from roomwright.errors import BadInput
from roomwright.formats.writing import render

SHEETS = {"busy": planned_floor(), "bare": plain([" . ", "..."])}


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    """What Godot finds in each scene, by name."""
    project = tmp_path_factory.mktemp("godot")
    (project / "project.godot").write_text("config_version=5\n")
    shutil.copy(Path(__file__).with_name("survey.gd"), project)
    for name, sheet in SHEETS.items():
        sheet.save(project / f"{name}.tscn")
    run_godot(project, "-s", "survey.gd", "--", *SHEETS)
    return json.loads((project / "seen.json").read_text(), strict=False)


@pytest.mark.parametrize("name", SHEETS)
def test_every_square_has_its_tile(seen, name):
    assert seen[name]["squares"] == SHEETS[name].squares
    assert seen[name]["texture"] == [512, 224]


@pytest.mark.parametrize("name", SHEETS)
def test_physics_allows_exactly_the_steps_that_the_rules_do(seen, name):
    free, steps = legal_steps(SHEETS[name])
    assert {tuple(step) for step in seen[name]["steps"] if tuple(step[:2]) in free} == steps


def test_markers_stand_on_their_squares_and_keep_their_text(seen):
    floor, scene = SHEETS["busy"], seen["busy"]
    assert scene["about"]["title"] == AWKWARD
    assert scene["about"]["heights"] == floor.heights
    for group, parts in (("Things", floor.things), ("Notes", floor.notes)):
        assert [marker["at"] for marker in scene[group]] == [[p.x + 0.5, p.y + 0.5] for p in parts]
        said = [marker["data"] | marker["data"].pop("extra", {}) for marker in scene[group]]
        assert [{k: v for k, v in d.items() if k != "extra"} for d in said] == [
            part.to_dict() for part in parts
        ]
    assert [marker["data"] for marker in scene["Rooms"]] == [
        {name: value for name, value in room.to_dict().items() if value is not None}
        for room in floor.rooms
    ]
    assert scene["about"]["story"] == floor.story
    assert scene["monsters"] == ["Monster1", "Monster2"]


def test_users_text_starts_no_node_of_its_own():
    scene = render(busy_floor(), "godot")["floor.tscn"].decode()
    assert 'name=\\"X\\"' in scene
    assert '\n[node name="X"' not in scene


def test_a_texture_too_large_for_a_scene_is_refused():
    with pytest.raises(BadInput, match="at most 128"):
        render(busy_floor(), "godot", pixels=256)
