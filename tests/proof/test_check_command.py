import shutil
from pathlib import Path

import pytest
from outside import SAMPLES
from slow_walker import sketch

from roomwright.sheet import Thing
from roomwright.sheet.codec import sheet_text


def write(name, picture, **numbers):
    if numbers:
        wall = "#" * (len(picture) + 2)
        sheet = sketch(f"{wall}/#{picture}#/{wall}", floor=True, generator={"seed": "1", **numbers})
    else:
        sheet = sketch(picture)
    Path(name).write_text(sheet_text(sheet), encoding="utf-8")
    return name


def test_a_sound_floor_and_its_walkthrough(run):
    shutil.copy(SAMPLES / "floor.json", ".")
    result = run("check", "floor.json", "./floor.json", "--walkthrough")
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout.splitlines() == [
        "floor.json: sound.",
        "  1. Start at x 1, y 1.",
        "  2. Take the key 'red' at x 16, y 1 (19 steps).",
        "  3. Unlock the door 'red' at x 4, y 5 (16 steps).",
        "  4. Leave by the exit at x 2, y 11 (8 steps).",
        "  43 steps in all.",
    ]


def test_a_fault_exits_1_and_names_the_squares(run):
    result = run("check", write("a.json", "<>#......"), "--walkthrough")
    assert result.exit_code == 1
    assert "a.json: 1 fault.\n  6 squares are out of reach, starting at x 3, y 0." in result.stdout
    assert "no walkthrough" in result.stderr
    listed = run("check", "a.json", "--all").stdout.splitlines()[2:]
    assert listed == [f"    x {x}, y 0" for x in range(3, 9)]


def test_many_faults_are_cut_short_unless_all_are_asked_for(run):
    sheet = sketch("<" + "." * 29 + ">/" + "." * 30)
    sheet.things += [Thing("door", x, 1, lock=f"\x1b{x}") for x in range(30)]
    Path("a.json").write_text(sheet_text(sheet), encoding="utf-8")
    brief = run("check", "a.json").stdout
    assert brief.count("has no key") == 20 and "And 11 more" in brief and "\x1b" not in brief
    assert run("check", "a.json", "--all").stdout.count("has no key") == 30


def test_a_file_that_cannot_be_read_exits_2_before_any_verdict(run):
    result = run("check", write("a.json", "<>"), "absent.json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "absent.json" in result.stderr


def test_a_sheet_in_words_is_told_to_grow(run):
    result = run("check", SAMPLES / "words-only.json")
    assert result.exit_code == 1 and "grow --sheet" in result.stderr


def test_drawn_sheets_with_one_entrance_are_one_floor(run):
    result = run("check", write("a.json", "<1"), write("b.json", "1>#."))
    assert result.exit_code == 1
    assert "a.json, b.json: 1 fault" in result.stdout and "x 3, y 0 of b.json" in result.stdout


def test_sheets_with_an_entrance_each_are_apart_unless_a_lift_joins_them(run):
    files = write("a.json", "<1"), write("b.json", "<>"), write("c.json", "1>")
    assert run("check", *files).stdout == "a.json, c.json: sound.\nb.json: sound.\n"
    assert "2 entrances" in run("check", "a.json", write("d.json", "<1>")).stdout
    twins = write("e.json", "<1#1>"), write("f.json", "<1#1>")
    assert run("check", *twins).stdout == "e.json: sound.\nf.json: sound.\n"


@pytest.fixture
def dungeon(run):
    return [
        write("d-1-1.json", "<1", floor=1, part=1, parts=2),
        write("d-1-2.json", "1>", floor=1, part=2, parts=2),
        write("d-2-1.json", "1<", floor=2, part=1, parts=2),
        write("d-2-2.json", "1>", floor=2, part=2, parts=2),
    ]


def test_the_files_of_a_split_dungeon_are_sorted_into_floors(run, dungeon):
    result = run("check", *dungeon[::-1])
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout == "d-2-1.json, d-2-2.json: sound.\nd-1-1.json, d-1-2.json: sound.\n"


def test_one_bad_floor_fails_the_check_and_the_rest_are_still_judged(run, dungeon):
    write("d-1-2.json", "2>", floor=1, part=2, parts=2)
    result = run("check", *dungeon)
    assert result.exit_code == 1 and "d-2-1.json, d-2-2.json: sound." in result.stdout


def test_an_entrance_away_from_the_exit_above_is_remarked_on(run, dungeon):
    write("d-2-1.json", "<1", floor=2, part=1, parts=2)
    result = run("check", *dungeon)
    assert result.exit_code == 0
    assert "d-2-1.json: the entrance, at x 1, y 1, is not below" in result.stderr


def test_a_missing_doubled_or_misnumbered_part_exits_2(run, dungeon):
    shutil.copy(dungeon[0], "copy.json")
    for files, words in [
        (dungeon[:3], "part 2 is not among the files"),
        ([*dungeon, "copy.json"], "d-1-1.json and copy.json are both part 1"),
        ([write("odd.json", "<>", part="one")], "must be whole numbers"),
    ]:
        result = run("check", *files)
        assert result.exit_code == 2 and words in result.stderr
