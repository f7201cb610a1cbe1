"""`roomwright init` and what it sets up."""

import json
import shlex

import pytest

from roomwright.examples import FOLDER
from roomwright.examples.starting import starter_rooms
from roomwright.sheet.codec import load_sheet
from roomwright.themes.loading import BUILT_IN, load_theme
from roomwright.themes.theme import BUDGETED
from roomwright.words import read_words, theme_in


def stored(run, *options):
    return json.loads(run("list", "--json", *options).stdout)


@pytest.mark.parametrize("name", BUILT_IN)
def test_starters_are_whole_and_of_their_theme(name):
    theme, rooms = load_theme(name), starter_rooms(name)
    assert len(rooms) >= 6
    assert [room.name for room in rooms] == list(theme.starters)
    items = [thing for room in rooms for thing in room.things if thing.type == "item"]
    assert (
        sum(theme.costs["item", item.name] for item in items)
        <= theme.budgets["item"] * len(rooms) + 1
    )
    for room in rooms:
        assert room.notices == (), room
        assert room.kind in theme.kinds
        assert max(room.width, room.height) < 13
        assert [note.text.partition(".")[0] for note in room.notes] == [room.kind]
        for thing in room.things:
            assert thing.name or thing.type == "door", room
            assert thing.type not in BUDGETED or (thing.type, thing.name) in theme.costs


def test_init_copies_the_examples_and_stores_the_starters(run, tmp_path):
    assert run("init").exit_code == 0
    for folder in ("sheets", "rooms"):
        copies, originals = (
            {path.name: path.read_bytes() for path in (top / folder).iterdir()}
            for top in (tmp_path, FOLDER)
        )
        assert copies == originals
    assert [room["starter"] for room in stored(run)] == [True] * len(starter_rooms())


def test_a_second_init_loses_nothing(run, tmp_path):
    run("init")
    run("add", "rooms")
    run("set", stored(run)[0]["id"], "--weight", 3)
    before = stored(run)
    (tmp_path / "sheets/waterworks.json").write_text("mine")
    (tmp_path / "sheets/barrow.json").unlink()
    output = run("init").stdout
    assert "Left sheets/waterworks.json as it is." in output
    assert "Wrote sheets/barrow.json" in output
    assert (tmp_path / "sheets/waterworks.json").read_text() == "mine"
    assert stored(run) == before


@pytest.mark.parametrize("name", ["rooms", "roomwright.db"])
def test_a_file_in_the_way_stops_init_before_it_writes(run, tmp_path, name):
    (tmp_path / name).write_text("my shopping list, which is not a database at all")
    result = run("init")
    assert result.exit_code == 2
    assert name in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize("options", [(), ("--store", "my store.db")])
def test_the_next_steps_run_as_printed(run, tmp_path, options):
    lines = run("init", *options).stdout.partition("Next:\n")[2].splitlines()
    steps = [shlex.split(line, comments=True)[1:] for line in lines if " serve " not in line]
    assert len(steps) == 4
    for step in steps:
        assert run(*step).exit_code == 0, step
    assert (tmp_path / "floor.png").exists()
    assert {room["kind"] for room in stored(run, *options)} == {"VAT", "STORAGE", "LAB", "LOBBY"}


def test_tonight_meets_the_waterworks_rooms_before_any_starter(run, tmp_path):
    run("init")
    run("harvest", "--sheet", "sheets/waterworks.json")
    run("grow", "--sheet", "sheets/tonight.json", "-o", "floor.json")
    floor = json.loads((tmp_path / "floor.json").read_text())
    wanted = {r["id"] for r in stored(run) if not r["starter"] and r["kind"] != "LOBBY"}
    assert len(wanted) == 3
    assert wanted <= {room.get("template") for room in floor["rooms"]}
    assert floor["generator"]["unmet"] == []


@pytest.mark.parametrize("name", ["waterworks", "barrow"])
def test_the_drawn_sheets_are_sound(run, name):
    assert run("check", FOLDER / "sheets" / f"{name}.json").exit_code == 0


@pytest.mark.parametrize("name", ["tonight", "barrow"])
def test_the_descriptions_are_understood_whole(name):
    text = load_sheet(FOLDER / "sheets" / f"{name}.json").description
    wishes = read_words(text, load_theme(theme_in(text)))
    assert wishes.room_wishes
    assert wishes.ignored + wishes.unmet == []
