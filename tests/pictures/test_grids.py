import csv
import json
import re

from pictured import main_file, sample, typed

from roomwright.draw.terminal import key_text, map_text
from roomwright.formats.reading import read_upload
from roomwright.sheet import Note, Room, Sheet, Thing, Tile

RAGGED = Sheet(squares=[" ###", "#.~_#", "#=@"], legend={"=": Tile("=1+1", True), "@": Tile("x")})


def test_the_map_shows_each_square_and_thing():
    text = "|#######\n|#<m^!*#\n|#~_L.>+\n|###S###"
    assert map_text(typed(text)) == text.replace("|", "")


def test_the_thing_that_matters_most_is_shown_on_a_shared_square():
    things = [Thing("light", 0, 0), Thing("key", 0, 0), Thing("prop", 0, 0), Thing("cat", 1, 0)]
    assert map_text(Sheet(squares=[".."], things=things)) == "k?"


def test_colour_adds_only_escapes_and_makes_drawn_rooms_amber():
    floor = sample()
    coloured = map_text(floor, colour=True)
    assert re.sub(r"\x1b\[[0-9;]*m", "", coloured) == map_text(floor)
    assert [y for y, row in enumerate(coloured.split("\n")) if "5;214m" in row] == [9, 10, 11]


def test_the_key_lists_only_what_is_on_the_map_and_fits_the_terminal():
    key = key_text(sample(), columns=30)
    assert "= locked door" in key and "k key" in key and "trap" not in key
    assert max(map(len, key.split("\n"))) <= 30


def test_text_is_a_full_rectangle():
    assert main_file(RAGGED, "txt") == b" ### \n#.~_#\n#,%  \n"


def test_digits():
    assert main_file(RAGGED, "digits") == b"         \n  1 1    \n  1      \n"


def test_csv_holds_only_numbers_so_no_text_can_become_a_formula():
    RAGGED.notes = [Note(1, 1, "=SUM(A1)")]
    rows = list(csv.reader(main_file(RAGGED, "csv").decode().splitlines()))
    assert rows == [list("02220"), list("21122"), list("21200")]


def test_csv_reads_back_with_the_same_open_squares():
    floor = sample()
    (back,) = read_upload(main_file(floor, "csv"), "floor.csv")
    assert back.walkable == floor.walkable


def test_board():
    sheet = typed("|#####\n|#...#\n|#.#.#\n|#...#\n|##.##")
    sheet.rooms = [Room(0, 1, 1, 3, 3, mask=[" ##", "###", "###"])]
    board = json.loads(main_file(sheet, "board"))
    assert (board["width"], board["height"], board["board"][2]) == (5, 5, [2, 1, 2, 1, 2])
    assert board["rooms"] == [
        {"x": 1, "y": 1, "x2": 3, "y2": 3, "width": 3, "height": 3}
        | {"centre": {"x": 2, "y": 1}, "layout": [[0, 1, 1], [1, 2, 1], [1, 1, 1]]}
    ]


def test_an_empty_board():
    assert json.loads(main_file(Sheet(), "board")) == {
        "width": 0,
        "height": 0,
        "board": [],
        "rooms": [],
    }
