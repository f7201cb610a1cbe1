"""Floors split over sheets, and dungeons of several floors."""

from collections import Counter
from itertools import pairwise

import pytest
from laying import LAYOUTS, assert_sound
from outside import SAMPLES

import roomwright as rw
from roomwright.proof.figures import figures

pytestmark = pytest.mark.parametrize("algorithm", LAYOUTS)


@pytest.mark.parametrize("rooms", [20, 35, 36, 70, 71, 105, 250])
def test_a_split_floor_has_at_most_35_rooms_a_sheet(algorithm, rooms):
    words = "four secret rooms and a locked treasure room"
    options = {"rooms": rooms, "locks": 4, "loops": 3, "algorithm": algorithm}
    [sheets] = rw.grow_dungeon(words, split=True, seed=rooms, **options)
    assert_sound(*sheets)
    assert len(sheets) == -(-rooms // 35)
    assert max(len(sheet.rooms) for sheet in sheets) <= 35
    assert sorted(room.id for sheet in sheets for room in sheet.rooms) == list(range(rooms))
    assert (figures(sheets)["locks"], figures(sheets)["loops"]) == (4, 3)
    things = [thing for sheet in sheets for thing in sheet.things]
    lifts = Counter(thing.link for thing in things if thing.type == "lift")
    assert list(lifts.values()) == [2] * (len(sheets) - 1)
    budget = sheets[0].generator["budgets"]["monster"]
    assert sum(t.cost for t in things if t.type == "monster") == budget["spent"] <= budget["budget"]


def test_a_stored_room_is_laid_once_across_the_sheets(algorithm, tmp_path):
    with rw.Store(tmp_path / "rooms.db") as store:
        store.harvest(rw.load(SAMPLES / "vat-hall.json"))
        options = {"rooms": 120, "store": store, "algorithm": algorithm}
        [sheets] = rw.grow_dungeon("use my rooms", split=True, seed=1, **options)
    assert sum(room.source == "store" for sheet in sheets for room in sheet.rooms) == 2


def test_a_drawing_counts_toward_its_sheet(algorithm):
    sheet = SAMPLES / "vat-hall.json"
    [sheets] = rw.grow_dungeon(sheet=sheet, rooms=70, split=True, algorithm=algorithm)
    assert_sound(*sheets)
    assert [len(sheet.rooms) for sheet in sheets] == [35, 35]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"width": 50, "height": 36},
        {"width": 40},
        {"rooms": 40, "split": True},
        {"sheet": SAMPLES / "vat-hall.json"},
    ],
)
def test_each_entrance_is_under_the_exit_above(algorithm, options):
    dungeon = rw.grow_dungeon(floors=4, seed=3, algorithm=algorithm, **options)
    for above, below in pairwise(dungeon):
        assert [exit for sheet in above for exit in sheet.exits] == [below[0].entrance]
    for depth, sheets in enumerate(dungeon, 1):
        assert_sound(*sheets)
        assert sheets[0].generator["depth"] == depth
        assert sheets[0].width == options.get("width", sheets[0].width)
        assert sheets[0].height == options.get("height", sheets[0].height)
