import gzip
import io

import pytest
import tcod
from foreign_maps import png, xp, xp_content
from PIL import Image

from roomwright.formats.reading import read_sheet, read_upload

ROOM = ["##+#", "#.~#", " ###"]
SQUARES = ["##.#", "#.~#", " ###"]
BLACK, WHITE, GREEN = (0, 0, 0), (255, 255, 255), (0, 128, 0)


def doors(sheet):
    return [(thing.x, thing.y) for thing in sheet.things if thing.type == "door"]


@pytest.mark.parametrize("data", [png(ROOM), xp(ROOM), xp(ROOM, version=1), xp(ROOM, version=None)])
def test_a_room_is_told_by_content_and_read(data):
    [sheet] = read_upload(data, "room.txt")
    assert (sheet.squares, doors(sheet)) == (SQUARES, [(2, 0)])


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "I;16"])
def test_every_kind_of_png(mode):
    assert read_upload(png(["#..", ".#."], mode), "room")[0].squares == ["#..", ".#."]


def test_sixteen_bit_grey_keeps_its_greys(rooms):
    picture, file = Image.new("I;16", (4, 1)), io.BytesIO()
    picture.putdata([0, 0x8080, 0xFFFF, 0x1234])
    picture.save(file, "PNG", transparency=0x1234)
    legend = '[colours]\n"#000" = "wall"\n"#808080" = "water"\n"#FFF" = "floor"'
    assert rooms(file.getvalue(), legend)[0].squares == ("#~.",)


def test_a_table_of_colours_replaces_ours(rooms, refusal):
    legend = '[colours]\n"#000000" = "floor"\n"#008000" = "monster"'
    [room] = rooms(png(["#g", "# "]), legend)
    assert (room.squares, [thing.type for thing in room.things]) == (("..", ". "), ["monster"])
    assert "x 1, y 0: #ffffff is not in the legend" in refusal(png(["#."]), legend)


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (png(["..", ".g"]), "the pixel at x 1, y 1: #008000 is not a known colour"),
        (png([".?"]), "partly transparent"),
        (png(ROOM)[:50], "damaged or cut short"),
        (png(ROOM)[:10], "damaged or cut short"),
        (xp(["..", ".g"]), "the cell at x 1, y 1: 'g' is not a known glyph"),
        (xp([[(1, WHITE, BLACK)]]), "white smiling face"),
        (xp([[(300, WHITE, BLACK)]]), "glyph 300 is from an extended font"),
        (xp(["# #"]), '" " = "floor"'),
        (xp(ROOM)[:-12], "cut short"),
        (xp(ROOM)[:10] + b"\xff" * 40, "damaged"),
        (gzip.compress(xp_content(ROOM)[:-1]), "does not hold a whole REXPaint picture"),
        (gzip.compress(b"###"), "does not hold a whole REXPaint picture"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_picture_that_cannot_be_read_says_where(refusal, data, expected):
    assert expected in refusal(data)


def test_upper_layers_cover_lower_ones_and_things_stand_on_them(rooms):
    lower, upper = [["~", "~", "?", ".", None]], [[None, "g", "#", "+", None]]
    [room] = rooms(xp(lower, upper), '[glyphs]\ng = "monster"')
    assert room.squares == ("~~#.",)
    assert [(thing.type, thing.x) for thing in room.things] == [("monster", 1), ("door", 3)]


def test_blocks_and_blanks_are_read_by_colour(rooms):
    assert rooms(xp([[(219, BLACK, GREEN), (219, WHITE, GREEN)]]))[0].squares == ("#.",)
    cells = [[(32, BLACK, GREEN), (219, GREEN, BLACK), (35, GREEN, GREEN)]]
    assert rooms(xp(cells), '[colours]\n"#008000" = "water"')[0].squares == ("~~#",)


def test_a_file_that_tcod_saved(tmp_path):
    console = tcod.console.Console(4, 3)
    console.ch[:] = [[ord(char) for char in row] for row in ROOM]
    tcod.console.save_xp(tmp_path / "room.xp", [console])
    sheet = read_sheet(tmp_path / "room.xp")
    assert (sheet.squares, doors(sheet)) == (SQUARES, [(2, 0)])
