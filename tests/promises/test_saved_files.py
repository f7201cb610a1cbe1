"""Files saved by a release open whole in every later one. Never edit those in `released`."""

import json
import shutil

import pytest
from outside import ROOT

import roomwright as rw

V1 = ROOT / "tests" / "released" / "v1"
V2 = ROOT / "tests" / "released" / "v2"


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


@pytest.mark.parametrize("name", ["sheet.json", "floor.json"])
def test_a_release_2_sheet_opens_whole(name):
    assert rw.load(V2 / name).to_dict() == json.loads((V2 / name).read_text(encoding="utf-8"))


def test_a_release_2_floor_has_its_plan_and_fields():
    floor = rw.load(V2 / "floor.json")
    assert rw.check(floor)
    assert floor.story
    assert {room.node for room in floor.rooms if room.main} == {"start", "hub", "boss", "exit"}
    assert floor.room_at(*floor.entrance).node == "start"
    assert floor.rooms[1].doors[0] == {"x": 10, "y": 15, "facing": "north", "to": [5]}
    assert [thing.type for thing in floor.things if thing.shortcut] == ["door"]
    assert floor.legend["="].name == "bridge"
    again = rw.grow(sheet=floor, keep=[1], seed=2)
    assert {room.node for room in again.rooms} == {room.node for room in floor.rooms}


def test_a_release_2_legend_reads_a_room_as_it_did():
    read, saved = rw.load(V2 / "arena.txt", V2 / "legend.toml"), rw.load(V2 / "sheet.json")
    assert read.to_dict() == saved.to_dict()


def test_a_release_2_drawing_keeps_its_settings_and_variation():
    def arenas(depth):
        for seed in range(12):
            floor = rw.grow(rooms=6, prefabs=V2 / "sheet.json", depth=depth, seed=seed)
            yield from ((floor, room) for room in floor.rooms if room.source == "prefab")

    assert not list(arenas(depth=1))
    laid = list(arenas(depth=3))
    assert 0 < len(laid) < 12
    for floor, room in laid:
        assert (room.role, len(room.doors)) == ("boss", 1)
        inside = {thing.name for thing in floor.things if floor.room_at(thing.x, thing.y) == room}
        assert len(inside & {"ogre", "troll"}) == 1
        assert "?" not in inside


def test_a_release_2_theme_extends_another():
    floor = rw.grow("large, a war room and two ossuaries", theme=V2 / "theme.toml", seed=1)
    assert (floor.name, floor.generator["algorithm"]) == ("The Last Camp", "grow")
    kinds = [room.kind for room in floor.rooms]
    assert (kinds.count("WAR ROOM"), kinds.count("OSSUARY"), kinds.count("PYRE")) == (1, 2, 0)
    assert {thing.name for thing in floor.things if thing.type == "monster"} <= {"orc", "warlord"}
    assert "ash" in {tile.name for tile in floor.legend.values()}


def test_a_release_2_store_opens_whole(tmp_path):
    with rw.Store(shutil.copy(V2 / "store.db", tmp_path)) as store:
        rooms = {room.kind: room for room in store.rooms()}
        assert rooms.keys() == {"ARENA", "LAB", "LOBBY", "STORAGE", "VAT"}
        arena = rooms["ARENA"]
        assert (arena.role, arena.depths, arena.chance) == ("boss", (2, 5), 0.5)
        assert (arena.once, arena.dead_end, arena.weight, arena.turn) == ("dungeon", True, 3, True)
        assert arena.drawn.squares == tuple(rw.load(V2 / "sheet.json").squares)
        floor = rw.grow("a lab and a vat, use my rooms", store=store, seed=1)
        assert {"LAB", "VAT"} <= {room.kind for room in floor.rooms if room.source == "store"}
