import json
import os
import pty
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from outside import SAMPLES
from pictured import opened, sample, typed

from roomwright.cli.output import deliver
from roomwright.errors import BadInput, RoomwrightError
from roomwright.formats.writing import FORMATS, render
from roomwright.sheet import Sheet

FLOOR = SAMPLES / "floor.json"


def test_with_no_file_the_map_is_printed_plain_and_its_key_goes_aside(run):
    result = run("export", FLOOR)
    assert result.stdout.splitlines()[1] == "#<.....#   #....k#"
    assert "\x1b" not in result.output
    assert "< entrance" in result.stderr and "entrance" not in result.stdout


@pytest.mark.parametrize("words", [("export", FLOOR), ("add", SAMPLES / "shrine.txt")])
@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_a_terminal_gets_colour_unless_it_declines(tmp_path, words, no_color, coloured):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "roomwright", *words]
    env = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
    env["ROOMWRIGHT_STORE"] = str(tmp_path / "rooms.db")
    subprocess.run(command, stdout=theirs, stderr=subprocess.DEVNULL, env=env, check=True)
    assert (b"\x1b[" in os.read(ours, 4096)) == coloured
    os.close(ours)
    os.close(theirs)


def test_printing_a_floor_loads_nothing_that_only_files_need(tmp_path):
    code = (
        "import sys; from roomwright.cli import roomwright;"
        "roomwright(['grow'], standalone_mode=False); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=tmp_path).split()
    ours = {f"roomwright.{name}" for name in ("formats.read", "formats.write", "store.records")}
    assert "roomwright.generate" in loaded
    assert not {"PIL", "reportlab", "resvg", "resvg_py", "sqlite3", *ours} & set(loaded)


def test_a_text_format_can_be_printed(run):
    assert run("export", FLOOR, "--format", "digits").stdout.startswith(" " * 35 + "\n  1 1 1")
    assert json.loads(run("export", FLOOR, "--format", "json", "-o", "-").stdout)["seed"] == 7


def test_endings_pick_formats_in_any_case(run):
    assert run("export", FLOOR, "-o", "out/a.PNG", "-o", "a.uvtt", "--pixels", 9).exit_code == 0
    assert opened(Path("out/a.PNG").read_bytes()).width == 22 * 9
    assert json.loads(Path("a.uvtt").read_text())["resolution"]["pixels_per_grid"] == 9


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["-o", "a.jpg"], "a.jpg: the ending names no format"),
        (["-o", "a.png", "--format", "gif"], "no format called 'gif'"),
        (["--format", "png"], "-o floor.png"),
        (["-o", "a.png", "--pixels", 0], "from 1 to 512"),
        (["-o", "a.png", "--pixels", 512], "Use --pixels"),
        (["-o", "a.csv", "--pixels", 20], "--pixels works only with png"),
        (["-o", "a.png", "--tile-pages"], "--tile-pages works only with pdf"),
        (["-o", "a.txt", "--player-copy", "./a.txt"], "two outputs"),
        (["-o", ".", "--format", "csv"], "this is a folder"),
        (["-o", "a.png", "--store", "s.db"], "only with --format contact"),
    ],
)
def test_a_bad_request_is_refused_and_writes_nothing(run, arguments, words):
    good_target = ["-o", "first.txt"] if "-o" in arguments else []
    result = run("export", FLOOR, *good_target, *arguments)
    assert result.exit_code == 2
    assert words in result.stderr
    assert os.listdir() == []


def test_an_unknown_keyword_is_refused():
    with pytest.raises(BadInput, match="no option called 'pixel'"):
        render(sample(), "png", pixel=3)


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_replaces_its_own_output(tmp_path, name):
    path, floor = tmp_path / f"floor{FORMATS[name].endings[0]}", sample()
    floor.save(path, name)
    first = path.read_bytes()
    floor.squares[1], floor.rooms[0].kind = "#..#...#   #.....#", "CELL"
    floor.save(path, name)
    assert path.read_bytes() != first


@pytest.mark.parametrize("name", ["a.json", "a.png", "a.svg", "a.pdf"])
def test_output_that_says_who_made_it_is_known_even_as_a_copy(tmp_path, name):
    sample().save(tmp_path / "made" / name)
    shutil.copyfile(tmp_path / "made" / name, tmp_path / name)
    os.utime(tmp_path / name, (1, 1))
    typed("|..").save(tmp_path / name)
    assert (tmp_path / name).read_bytes() != (tmp_path / "made" / name).read_bytes()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("hall.json", (SAMPLES / "vat-hall.json").read_bytes()),
        ("words.json", (SAMPLES / "words-only.json").read_text().encode("utf-16")),
        ("numbers.json", (SAMPLES / "two-pieces.json").read_bytes()),
        ("cut.json", FLOOR.read_bytes()[:300]),
        ("newer.json", FLOOR.read_bytes().replace(b'"version": 1', b'"version": 2', 1)),
        ("shrine.txt", (SAMPLES / "shrine.txt").read_bytes()),
        ("room.csv", b"2,2,2\n2,1,2\n2,2,2\n"),
        ("pixels.png", b"\x89PNG\r\n\x1a\n"),
    ],
)
def test_a_drawing_is_replaced_only_by_force(run, name, content):
    Path(name).write_bytes(content)
    os.utime(name, (1, 1))
    refused = run("export", FLOOR, "-o", "other.svg", "-o", name)
    assert refused.exit_code == 2 and name in refused.stderr and "--force" in refused.stderr
    assert Path(name).read_bytes() == content and os.listdir() == [name]
    assert run("export", FLOOR, "-o", name, "--force").exit_code == 0
    assert Path(name).read_bytes() != content


def test_output_that_someone_has_edited_is_a_drawing(tmp_path):
    path = tmp_path / "floor.csv"
    sample().save(path)
    written = path.stat()
    path.write_text(path.read_text().replace("1", "2", 1))
    os.utime(path, ns=(written.st_atime_ns, written.st_mtime_ns))
    with pytest.raises(BadInput, match="may be a drawing"):
        sample().save(path)


def test_a_drawing_that_we_saved_is_still_a_drawing(tmp_path):
    sample("vat-hall.json").save(tmp_path / "copy.json")
    with pytest.raises(BadInput, match="this is a drawing"):
        sample().save(tmp_path / "copy.json")


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    sample().save(tmp_path / "floor.txt")
    before = (tmp_path / "floor.txt").read_bytes()

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(RoomwrightError, match="No space left"):
        typed("|..").save(tmp_path / "floor.txt")
    assert os.listdir(tmp_path) == ["floor.txt"]
    assert (tmp_path / "floor.txt").read_bytes() == before


@pytest.mark.parametrize(
    ("shape", "names"),
    [
        ((2, 1), ["a-1.txt", "a-2.txt"]),
        ((1, 2), ["a-1.txt", "a-2.txt"]),
        ((2, 2), ["a-1-1.txt", "a-1-2.txt", "a-2-1.txt", "a-2-2.txt"]),
    ],
)
def test_floors_and_parts_are_numbered(tmp_path, shape, names):
    floors, parts = shape
    dungeon = [
        [Sheet(squares=["." * (f * parts + p + 1)]) for p in range(parts)] for f in range(floors)
    ]
    deliver(dungeon, floors > 1, parts > 1, outputs=[str(tmp_path / "a.txt")])
    assert sorted(os.listdir(tmp_path)) == names
    assert [(tmp_path / name).read_text().count(".") for name in names] == [1, 2, 3, 4][
        : len(names)
    ]


def test_one_command_writes_both_copies(run):
    run("export", FLOOR, "-o", "master.txt", "--player-copy", "players.txt")
    assert "m" in Path("master.txt").read_text()
    assert Path("players.txt").read_text() == Path("master.txt").read_text().replace(
        ".m.", "..."
    ).replace("~m~", "~~~")
