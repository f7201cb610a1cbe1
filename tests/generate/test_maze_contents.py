"""What a maze holds and what crosses it, and how its book and its players' copy show them."""

import re

import laying
import pytest
from floor_reader import ReadFloor
from phrases import passages_of

import roomwright as rw
from roomwright.formats.player import players_copy
from roomwright.grid import Box, beside

THEMES = ("facility", "crypt", "cave", "stronghold", "sewer")


def blind_ends(sheet):
    floor = ReadFloor(sheet)
    return {square[1:] for square in passages_of(floor) if len(floor.steps(square)) == 1}


def in_passages(sheet, type):
    return [t for t in sheet.things if t.type == type and not sheet.room_at(t.x, t.y)]


def book_of(sheet, tmp_path):
    sheet.save(tmp_path / "book.md")
    return (tmp_path / "book.md").read_text("utf-8")


@pytest.mark.parametrize("width", [1, 2])
@pytest.mark.parametrize("theme", THEMES)
def test_blind_ends_hold_litter_and_a_few_finds(theme, width):
    sheet = rw.grow("a maze", theme=theme, corridor_width=width, seed=2)
    litter, finds = in_passages(sheet, "prop"), in_passages(sheet, "item")
    assert 0 < 5 * len(finds) < len(litter)
    assert all(each["spent"] <= each["budget"] for each in sheet.generator["budgets"].values())
    items = [thing for thing in sheet.things if thing.type == "item"]
    assert sum(item.cost for item in items) == sheet.generator["budgets"]["item"]["spent"]


@pytest.mark.parametrize("seed", range(3))
def test_finds_and_traps_keep_to_a_count(seed):
    sheet = rw.grow("a maze with 2 traps and no items", seed=seed)
    types = [thing.type for thing in sheet.things]
    assert (types.count("trap"), types.count("item")) == (2, 0)


@pytest.mark.parametrize(
    ("words", "bare"),
    [("a maze", True), ("a maze, just the map", False), ("a maze, no props", False)],
)
def test_with_no_props_a_passage_ends_on_rough_ground(words, bare):
    sheet = rw.grow(words, bare=bare, seed=1)
    finds = {(thing.x, thing.y) for thing in in_passages(sheet, "item")}
    assert not in_passages(sheet, "prop") and sheet.unmet == []
    assert {sheet.legend[sheet.tile_at(*at)].name for at in blind_ends(sheet) - finds} == {"rubble"}


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(("feature", "tile"), [("river", "~"), ("chasm", "_")])
def test_a_feature_crosses_the_whole_maze(feature, tile, seed):
    sheet = rw.grow(f"a maze with a {feature}", seed=seed)
    laying.assert_sound(sheet)
    own = [at for at, c in laying.cells(sheet.squares).items() if c == tile]
    own = [at for at in own if not sheet.room_at(*at)]
    box = Box.round(own)
    assert max(box.width / sheet.width, box.height / sheet.height) > 0.7 and sheet.unmet == []
    assert any(1 < 4 * x / sheet.width < 3 and 1 < 4 * y / sheet.height < 3 for x, y in own)


def test_no_channel_crosses_a_maze_unasked():
    for seed in range(4):
        sheet = rw.grow("a maze", theme="sewer", seed=seed)
        assert all(sheet.room_at(*at) for at, c in laying.cells(sheet.squares).items() if c == "~")


def test_a_feature_that_is_kept_to_one_side_is_said():
    words = "a maze with a river, a shrine on the river in the north-west"
    words += ", a vault on the river in the north-east"
    said = [line for seed in range(4) for line in rw.grow(words, seed=seed).unmet]
    assert any("crosses only a part of the maze" in line for line in said)


@pytest.mark.parametrize("seed", range(1, 4))
def test_the_players_see_a_secret_passage_as_one_more_blind_end(seed):
    sheet = rw.grow("a crypt maze 41x41 with a secret passage and many traps", seed=seed)
    copy, covers = players_copy(sheet), [(t.x, t.y) for t in sheet.things if t.type == "cover"]
    assert covers and (copy.width, copy.height) == (41, 41)
    assert all(copy.tile_at(*at) == "#" for at in covers)
    assert any(not blind_ends(copy).isdisjoint(beside(at)) for at in covers)
    assert blind_ends(copy) <= {(thing.x, thing.y) for thing in copy.things}


def test_the_book_places_each_find_and_trap_and_lists_no_litter(tmp_path):
    sheet = rw.grow("a crypt maze with many traps", seed=1)
    passages = book_of(sheet, tmp_path).split("# In the passages")[1].split("\n#")[0].lower()
    finds, traps = in_passages(sheet, "item"), in_passages(sheet, "trap")
    assert finds and traps and not re.search("cobweb|bones", passages)
    headings = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
    places = re.findall(r"blind end, (.*?) of room (\d+)\.(.*)", passages)
    assert len(places) == len(finds) + len(traps)
    for legs, number, text in places:
        [room] = [room for room in sheet.rooms if room.id == int(number)]
        legs = [
            (int(feet) // 5, headings[way]) for feet, way in re.findall(r"(\d+) feet (\w+)", legs)
        ]
        dx, dy = (sum(steps * heading[axis] for steps, heading in legs) for axis in (0, 1))
        there = {(x + dx, y + dy) for x, y in Box.of(room).squares()}
        assert any((t.x, t.y) in there and t.name.lower() in text for t in finds + traps)
