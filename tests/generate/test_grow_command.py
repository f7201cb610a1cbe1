"""`roomwright grow`, and the arguments of `rw.grow`."""

import json
import re
from pathlib import Path

import numpy
import pytest
from outside import SAMPLES

import roomwright as rw
from roomwright.generate.sizes import SIZES


def read(name):
    return json.loads(Path(name).read_text(encoding="utf-8"))


def test_a_harvested_room_is_met_again(run):
    assert run("harvest", "--sheet", SAMPLES / "vat-hall.json").exit_code == 0
    result = run("grow", "--sheet", SAMPLES / "words-only.json", "-o", "floor.json")
    stored = [room for room in read("floor.json")["rooms"] if room["source"] == "store"]
    assert sorted((r["kind"], r["width"], r["height"]) for r in stored) == [
        ("STORAGE", 5, 4),
        ("VAT", 6, 6),
    ]
    assert all(f"stored room {room['template']}" in result.stderr for room in stored)
    assert run("check", "floor.json").exit_code == 0


def test_the_map_is_the_result_and_a_picked_seed_is_shown(run):
    first = run("grow")
    seed = re.search(r"Seed (\d+):", first.stderr)[1]
    assert first.stdout.count("<") == 1
    assert "\x1b" not in first.stdout
    assert run("grow", "-s", seed).stdout == first.stdout
    assert not Path("roomwright.db").exists()


def test_flags_beat_words_and_words_beat_the_sheets(run):
    sheet = SAMPLES / "words-only.json"
    result = run("grow", "small,", "two", "loops", "--sheet", sheet, "--loops", 0, "-o", "f.json")
    made = read("f.json")["generator"]
    assert (made["words"], made["loops"], made["seed"]) == ("small, two loops", 0, "7")
    assert made["templates"] == "store"
    assert "Unmet: The words ask for a loop count of 2, but 0 was set" in result.stderr


def test_words_that_mean_nothing_are_reported(run):
    assert re.search("Ignored: .*storgae.*storage", run("grow", "a storgae room").stderr, re.I)


@pytest.mark.parametrize(
    ("flags", "names"),
    [
        (["--split"], ["d-1", "d-2"]),
        (["--floors", 2], ["d-1", "d-2"]),
        (["--floors", 2, "--split"], ["d-1-1", "d-1-2", "d-2-1", "d-2-2"]),
    ],
)
def test_sheets_are_numbered(run, flags, names):
    assert run("grow", "--rooms", 40, "-o", "d.json", *flags).exit_code == 0
    files = sorted(Path().glob("*.json"))
    assert [file.stem for file in files] == names
    assert run("check", *files).exit_code == 0


def test_rooms_are_kept_by_number(run):
    run("grow", "-s", 1, "-o", "a.json")
    assert run("grow", "--sheet", "a.json", "--keep", "2,3", "-o", "b.json").exit_code == 0
    assert [room["id"] for room in read("b.json")["rooms"] if room["source"] == "pinned"] == [2, 3]


@pytest.mark.parametrize(
    ("flags", "problem"),
    [
        (["--rooms", 0], "rooms is out of range"),
        (["--rooms", 1], "1 room is too few"),
        (["--loops", -1], "loops is out of range"),
        (["--floors", 0], "floors is out of range"),
        (["-x", 2], "width is out of range"),
        (["-x", 4000, "-y", 4000], "over 9,000,000 squares"),
        (["--rooms", 500_000], "Use --split"),
        (["--pick", 1], "pick chooses among prefabs"),
        (["--prefabs", SAMPLES / "shrine.txt", "--pick", 2], "only 1 prefabs"),
        (["--prefabs", "nowhere"], "nowhere: there is no such file"),
        (["--keep", "1"], "Give that floor as the sheet"),
        (["--sheet", SAMPLES / "vat-hall.json", "--keep", "1"], "needs a grown floor"),
    ],
)
def test_bad_flags_get_a_sentence(run, flags, problem):
    result = run("grow", *flags)
    assert (result.exit_code, result.stdout) == (2, "")
    assert problem in result.stderr


@pytest.mark.parametrize(
    "options",
    [
        {"words": 12},
        {"rooms": 2.5},
        {"rooms": True},
        {"seed": 1.5},
        {"algorithm": "maze"},
        {"templates": "some"},
        {"prefabs": [[[1, 1]]]},
        {"sheet": {"squares": []}},
        {"sheet": rw.Sheet(["?"])},
    ],
)
def test_bad_arguments_raise_our_own_error(options):
    with pytest.raises(rw.RoomwrightError):
        rw.grow(**options)


def test_grids_are_numpy_arrays_in_waiting():
    floor = rw.grow(seed=numpy.int64(3), rooms=numpy.int32(9))
    walkable, transparent = numpy.asarray(floor.walkable), numpy.asarray(floor.transparent)
    assert walkable.shape == transparent.shape == (floor.height, floor.width)
    door = next(thing for thing in floor.things if thing.type == "door")
    assert walkable[door.y, door.x]
    assert not transparent[door.y, door.x]


def test_size_in_covers_its_band():
    for name, (least, most) in SIZES.items():
        assert {rw.size_in(name, seed) for seed in range(300)} == set(range(least, most + 1))
    assert rw.size_in("huge", 1) == rw.size_in("giant", "1")
    with pytest.raises(rw.RoomwrightError, match="not a size"):
        rw.size_in("vast", 1)
