import json
import os
import subprocess
import sys
from pathlib import Path

import outside
import pytest

from roomwright.rooms.making import make_room
from roomwright.sheet import Sheet
from roomwright.store import Store, add_starters

VAT_HALL, SHRINE = outside.SAMPLES / "vat-hall.json", outside.SAMPLES / "shrine.txt"


def listed(run, *arguments):
    return json.loads(run("list", "--json", *arguments).stdout)


def test_harvest_says_what_was_kept_and_how_to_keep_the_rest(run):
    result = run("harvest", "--sheet", VAT_HALL)
    assert result.exit_code == 0
    assert "VAT, 6 by 6" in result.stdout
    assert "STORAGE, 5 by 4" in result.stdout
    assert "x 11, y 8 (4 by 3) has no kind. To name it" in result.stdout
    assert listed(run, "--kind", "vat") == [
        {"id": "vat-hall.vat", "kind": "VAT", "width": 6, "height": 6, "sheet": "vat-hall"}
        | {"weight": 1, "turn": None, "starter": False}
        | {"role": None, "depths": None, "chance": None, "once": "floor", "dead_end": False}
    ]


def test_a_floor_is_passed_over_and_reading_makes_no_store(run):
    result = run("harvest", "--sheet", outside.SAMPLES / "floor.json")
    assert result.exit_code == 0
    assert "the generator drafted" in result.stdout
    assert listed(run) == []
    assert "holds no rooms" in run("list").stderr
    assert run("remove", "--starters").exit_code == 0
    assert os.listdir() == []


def test_the_theme_decides_which_small_letters_name_a_kind(run):
    sheet = json.loads(VAT_HALL.read_text())
    sheet["notes"] = [{"x": 3, "y": 1, "text": "crypt: cold"}]
    Path("sheet.json").write_text(json.dumps(sheet))
    run("harvest", "--sheet", "sheet.json", "--theme", "crypt", "--store", "other.db")
    assert [room["kind"] for room in listed(run, "--store", "other.db")] == ["CRYPT"]


def test_add_shows_each_room_and_what_stays_sealed(run):
    result = run("add", SHRINE)
    assert result.exit_code == 0
    assert SHRINE.read_text().split("\n", 1)[1] in result.stdout
    assert "stays sealed" in result.stderr
    assert "Already had shrine-" in run("add", SHRINE).stdout
    assert [room["kind"] for room in listed(run)] == ["SHRINE"]


def test_a_bad_file_among_many_is_reported_and_the_rest_are_added(run):
    Path("rooms").mkdir()
    for name, text in {"a.txt": "..\n..", "b.txt": "..\n.?", "c.csv": "1,1", "README": "?"}.items():
        Path("rooms", name).write_text(text)
    result = run("add", "rooms", "--kind", "den")
    assert result.exit_code == 2
    assert "b.txt" in result.stderr
    assert "1 file could not be read; 2 rooms added" in result.stderr
    assert [(room["id"][0], room["kind"]) for room in listed(run)] == [("a", "DEN"), ("c", "DEN")]


def test_adding_an_edited_file_points_out_the_older_room(run):
    Path("den.txt").write_text("..\n..")
    run("add", "den.txt")
    [old] = listed(run)
    Path("den.txt").write_text("..\n.~")
    assert f"roomwright remove {old['id']}" in run("add", "den.txt").stderr


def test_set_show_and_remove(run):
    run("harvest", "--sheet", VAT_HALL)
    run("set", "vat-hall.vat", "vat-hall.storage", "--weight", 2.5, "--turn", "no")
    run("set", "vat-hall.vat", "--turn", "auto")
    assert [(room["weight"], room["turn"]) for room in listed(run)] == [(2.5, False), (2.5, None)]
    shown = run("show", "vat-hall.vat").stdout
    for part in ("weight 2.5", "vat-hall.json", ".~m~~.", "monster ooze", "Something stirs"):
        assert part in shown
    assert "--weight 0" in run("remove", "vat-hall.vat").stderr
    assert [room["id"] for room in listed(run)] == ["vat-hall.storage"]


def test_each_rule_is_set_listed_and_cleared(run):
    run("add", SHRINE)
    [usual] = listed(run)
    flags = [
        "--role",
        "boss",
        "--depths",
        "2-5",
        "--chance",
        "10%",
        "--once",
        "dungeon",
        "--dead-end",
    ]
    said = "role boss, depths 2-5, chance 0.1, once a dungeon, dead end"
    assert said in run("set", "shrine", *flags).stdout
    assert said in run("list").stdout
    rules = {"role": "boss", "depths": [2, 5], "chance": 0.1, "once": "dungeon", "dead_end": True}
    assert listed(run) == [usual | rules]
    assert "role boss, depths 3+, chance" in run("set", "shrine", "--depths", "3+").stdout
    flags = [
        "--role",
        "none",
        "--depths",
        "none",
        "--chance",
        "none",
        "--once",
        "floor",
        "--no-dead-end",
    ]
    run("set", "shrine", *flags)
    assert listed(run) == [usual]


def test_a_renamed_example_keeps_its_rooms_and_their_settings(run):
    run("init")
    run("harvest", "--sheet", "sheets/waterworks.json")
    run("set", "waterworks.vat", "--weight", 3, "--role", "boss")
    before = listed(run)
    os.rename("sheets/waterworks.json", "sheets/mine.json")
    assert run("list").stdout.count("waterworks (file gone)") == 4
    assert "4 rooms came from a file that is gone" in run("list").stderr
    assert "which is gone" in run("show", "waterworks.vat").stdout
    run("harvest", "--sheet", "sheets/mine.json")
    assert listed(run) == before
    assert "gone" not in run("list").output


def test_a_list_is_printed_in_an_encoding_that_lacks_its_letters(run):
    run("add", SHRINE, "--kind", "\u0141a\u017ania")
    command = [sys.executable, "-m", "roomwright", "list"]
    narrow = os.environ | {"PYTHONIOENCODING": "cp1252"}
    printed = subprocess.run(command, env=narrow, capture_output=True, check=True).stdout
    assert rb"\u0141A\u0179NIA" in printed


def test_starters_are_marked_and_go_in_one_command(run):
    run("add", SHRINE)
    add_starters(Store(), [make_room(Sheet(["..", ".."]), "nook", "LAB")])
    assert [line.split()[-1] for line in run("list").stdout.splitlines()[1:]] == [
        "added",
        "starter",
    ]
    assert run("remove", "--starters").stdout == "Removed 1 starter room.\n"
    assert [room["kind"] for room in listed(run)] == ["SHRINE"]


def test_users_text_cannot_drive_the_terminal(run):
    sheet = json.loads(VAT_HALL.read_text())
    sheet["id"] = sheet["things"][0]["name"] = "\x1b[2J\x07"
    sheet["notes"][0]["text"] += "\x07"
    Path("sheet.json").write_text(json.dumps(sheet))
    output = run("harvest", "--sheet", "sheet.json").output + run("list").output
    output += run("show", listed(run)[1]["id"]).output
    assert "\\x07" in output
    assert "\x07" not in output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("show", "vat-hall.vta"), "Did you mean vat-hall.vat?"),
        (("remove", "vat-hall.vat", "nothing"), "no room 'nothing'"),
        (("remove",), "--starters"),
        (("set", "vat-hall.vat"), "--weight"),
        (("set", "vat-hall.vat", "nothing", "--weight", "2"), "no room 'nothing'"),
        (("set", "vat-hall.vat", "--weight", "inf"), "from 0 to"),
        (("set", "vat-hall.vat", "--weight", "2", "--role", "chief"), "Use one of entrance"),
        (("set", "vat-hall.vat", "--depths", "5-2"), "the first and the last"),
        (("set", "vat-hall.vat", "--chance", "10"), "0.1 or 10%"),
        (("add", "nothing.txt"), "no such file"),
        (("add", SHRINE, "--kind", "!"), "cannot be a kind"),
        (("add", SHRINE, "--store", VAT_HALL), "not a Roomwright store"),
    ],
)
def test_a_mistake_gets_a_sentence_and_changes_nothing(run, arguments, message):
    run("harvest", "--sheet", VAT_HALL)
    before = listed(run)
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
    assert listed(run) == before
