"""Which files may be replaced without --force."""

import json
import os
import shutil
from pathlib import Path

import pytest
from outside import ROOT, SAMPLES
from pictured import main_file, sample, typed
from served import client_of

import roomwright as rw
from roomwright.draw import made_by
from roomwright.errors import BadInput
from roomwright.formats.writing import FORMATS
from roomwright.sheet.codec import sheet_text

OLD_FLOOR = ROOT / "tests/released/v1/floor.json"
WITH_A_DIGEST = [name for name in FORMATS if name not in ("txt", "csv", "digits")]


def new_floor():
    floor = sample()
    floor.generator["version"] = 2
    return floor


def checked_out(folder):
    for path in Path(folder).iterdir():
        os.utime(path, (1, 1))


@pytest.mark.parametrize("name", WITH_A_DIGEST)
def test_a_copy_of_our_output_is_replaced_and_an_edited_one_is_not(tmp_path, name):
    path, floor = tmp_path / "floor.out", new_floor()
    floor.save(path, name)
    first = path.read_bytes()
    checked_out(tmp_path)
    floor.rooms[0].kind = "CELL"
    floor.squares[1] = "#..#...#   #.....#"
    floor.save(path, name)
    second = path.read_bytes()
    assert second != first
    middle = len(second) // 2
    path.write_bytes(second[:middle] + b" " + second[middle:])
    with pytest.raises(BadInput, match="--force"):
        floor.save(path, name)


@pytest.mark.parametrize("ending", [".json", ".tmx", ".svg", ".md"])
def test_the_line_ends_of_windows_are_no_edit(tmp_path, ending):
    path = tmp_path / f"floor{ending}"
    new_floor().save(path)
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    sample().save(path)
    assert b"\r" not in path.read_bytes()


def test_a_picture_whose_editor_dropped_the_digest_is_not_taken_for_release_1s(tmp_path):
    new_floor().save(path := tmp_path / "floor.svg")
    path.write_bytes(path.read_bytes().partition(b"</svg>")[0] + b"<g/></svg>")
    with pytest.raises(BadInput, match="--force"):
        new_floor().save(path)


def test_the_digest_adds_nothing_to_a_sheets_data():
    assert json.loads(main_file(sample(), "sheet")) == sample().to_dict()


def test_a_floor_saved_by_the_designer_is_not_grown_over(run):
    command = "grow", "small", "-o", "f.json"
    assert run(*command, "-s", 1).exit_code == run(*command, "-s", 2).exit_code == 0
    floor = rw.load("f.json")
    floor.story = "Mine."
    Path("f.json").write_text(sheet_text(floor))
    refused = run(*command)
    assert refused.exit_code == 2 and "has been edited" in refused.stderr
    assert rw.load("f.json").story == "Mine."
    assert run(*command, "--force").exit_code == 0


@pytest.mark.parametrize("first", [new_floor, lambda: rw.load(OLD_FLOOR)])
def test_a_program_may_save_a_floor_back_and_that_is_an_edit(tmp_path, first):
    path = tmp_path / "f.json"
    first().save(path)
    for name in ("Once", "Twice"):
        floor = rw.load(path)
        floor.name = name
        floor.save(path)
    with pytest.raises(BadInput, match="has been edited"):
        new_floor().save(path)
    with pytest.raises(BadInput, match="--force"):
        floor.save(path, player=True)
    assert rw.load(path).name == "Twice"


@pytest.mark.parametrize(
    "command",
    [
        ["export", "m.json", "--player", "-o", "m.json"],
        ["export", "m.json", "--player-copy", "link.json"],
        ["export", "m.json", "-o", "./m.json", "--format", "csv"],
        ["export", "m-2.json", "m.json", "--player", "-o", "m.json"],
        ["grow", "--sheet", "m.json", "--keep", "0", "--player", "-o", "m.json"],
    ],
)
def test_an_input_gives_way_to_a_lesser_copy_only_by_force(run, command):
    run("grow", "small", "-s", 1, "-o", "m.json", "-o", "m-2.json")
    os.symlink("m.json", "link.json")
    before = {name: Path(name).read_bytes() for name in os.listdir()}
    refused = run(*command)
    assert refused.exit_code == 2 and "also the input" in refused.stderr
    assert {name: Path(name).read_bytes() for name in os.listdir()} == before
    assert run(*command, "--force").exit_code == 0


@pytest.mark.parametrize("file", ["f.json", "f.tmx"])
def test_a_floor_is_regrown_in_place_until_it_is_edited(run, file):
    run("grow", "small", "-s", 1, "-o", file)
    command = "grow", "--sheet", file, "--keep", 0, "-o", file, "-s"
    for seed in ("2", "3"):
        assert run(*command, seed).exit_code == 0
        assert rw.load(file).seed == seed
    edited = Path(file).read_bytes().replace(b"entrance", b"prop", 1)
    Path(file).write_bytes(edited)
    assert "has been edited" in run(*command, 4).stderr
    assert Path(file).read_bytes() == edited


def test_a_program_does_not_save_a_picture_over_the_sheet_that_it_loaded(tmp_path):
    new_floor().save(path := tmp_path / "f.json")
    with pytest.raises(BadInput, match="a csv file would hold less"):
        rw.load(path).save(path, "csv")


def test_a_drawing_can_be_converted_twice(run):
    for _ in range(2):
        assert run("export", SAMPLES / "shrine.txt", "-o", "shrine.json").exit_code == 0


def test_the_output_of_release_1_is_still_replaced_and_a_copy_is_kept(tmp_path):
    shutil.copyfile(OLD_FLOOR, tmp_path / "a.json")
    (tmp_path / "a.svg").write_text(f"<svg>{made_by.SVG}\n</svg>\n")
    (tmp_path / "a.pdf").write_text("%PDF-1.4\n% ReportLab Generated PDF\n/Creator (Roomwright)")
    checked_out(tmp_path)
    for path in list(tmp_path.iterdir()):
        before = path.read_bytes()
        with pytest.warns(UserWarning, match=f"kept as .*{path.name}.bak"):
            typed("|..").save(path)
        assert path.read_bytes() != before == Path(f"{path}.bak").read_bytes()


def test_a_floor_of_release_1_is_copied_once_and_over_no_other_file(run):
    Path("f.json").write_bytes(edited := OLD_FLOOR.read_bytes().replace(b"WORKSHOP", b"FORGE"))
    Path("f.json.bak").write_text("mine")
    first, second = (run("grow", "small", "-s", seed, "-o", "f.json") for seed in (1, 2))
    assert first.exit_code == second.exit_code == 0
    assert "kept as f.json.bak1." in first.stderr and "kept as" not in second.stderr
    copies = {path.name: path.read_bytes() for path in Path().glob("*.bak*")}
    assert copies == {"f.json.bak": b"mine", "f.json.bak1": edited}


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
@pytest.mark.parametrize("player", [False, True])
def test_a_floor_of_release_1_that_the_designer_saved_is_not_grown_over(
    run, tmp_path, player, line_end
):
    with client_of(tmp_path / "workspace") as client:
        path = client.sheets / "old.json"
        rw.load(OLD_FLOOR).save(path, player=player)
        path.write_bytes(path.read_bytes().rstrip() + b"\n")
        opened = client.get("/api/sheets/old").json()
        client.save("old", opened["sheet"] | {"name": "Mine"}, opened["revision"])
    path.write_bytes(path.read_bytes().replace(b"\n", line_end))
    refused = run("grow", "small", "-o", path)
    assert refused.exit_code == 2 and "saved by the designer" in refused.stderr
    assert rw.load(path).name == "Mine"
    assert run("grow", "small", "-o", path, "--force").exit_code == 0


def test_files_left_from_a_larger_dungeon_are_named(run):
    Path("d[1]-notes.json").write_text("{}")
    command = "grow", "--rooms", 4, "--bare", "-s", 1, "-o", "d[1].json", "--floors"
    assert "left as" not in run(*command, 4).stderr
    assert "no part of this dungeon: d[1]-3.json, d[1]-4.json\n" in run(*command, 2).stderr
    assert Path("d[1]-4.json").exists()
