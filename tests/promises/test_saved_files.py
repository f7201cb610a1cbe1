"""Files saved by a release open whole in every later one. Never edit those in `released`."""

import json

import pytest
from outside import ROOT

import roomwright as rw

V1 = ROOT / "tests" / "released" / "v1"


@pytest.mark.parametrize("name", ["sheet.json", "floor.json"])
def test_a_version_1_sheet_opens_whole(name):
    sheet = rw.load(V1 / name)
    assert sheet.to_dict() == json.loads((V1 / name).read_text(encoding="utf-8"))
    assert rw.check(sheet)


def test_rooms_of_a_version_1_floor_can_be_kept():
    floor = rw.grow(sheet=V1 / "floor.json", keep=[1, 2], seed=1)
    assert [room.id for room in floor.rooms if room.source == "pinned"] == [1, 2]


def test_a_version_1_theme_grows_floors():
    floor = rw.grow("large, two ossuaries", theme=V1 / "theme.toml", seed=1)
    assert floor.generator["theme"] == "crypt"
    assert [room.kind for room in floor.rooms].count("OSSUARY") == 2
    assert floor.generator["budgets"]["monster"]["spent"] > 0
