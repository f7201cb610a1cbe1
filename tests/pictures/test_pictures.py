import xml.etree.ElementTree as ET
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pictured import colours_in, main_file, near, opened, sample, typed

from roomwright.draw import inks, looks
from roomwright.draw.regions import outlines
from roomwright.draw.symbols import SYMBOLS
from roomwright.formats.writing import FORMATS
from roomwright.sheet import Note, Room, Sheet, Thing, Tile
from roomwright.sheet.tiles import THING_TYPES

SVG = "{http://www.w3.org/2000/svg}"
AWKWARD = '</text><script>alert("&amp;")</script> ]]> \x00\x1b\uffff'


def bare(sheet, pixels=20):
    return opened(main_file(sheet, "png", pixels=pixels, map_only=True))


def words_on(sheet, **options):
    return [
        each.text for each in ET.fromstring(main_file(sheet, "svg", **options)).iter(f"{SVG}text")
    ]


@given(st.lists(st.integers(0, 127), max_size=7))
def test_outlines_are_exactly_the_edges_of_a_region(region):
    inside = {(x, y) for y, row in enumerate(region) for x in range(7) if row >> x & 1}
    expected = [
        edge
        for x, y in inside
        for beyond, edge in (
            ((x, y - 1), (x, y, x + 1, y)),
            ((x + 1, y), (x + 1, y, x + 1, y + 1)),
            ((x, y + 1), (x + 1, y + 1, x, y + 1)),
            ((x - 1, y), (x, y + 1, x, y)),
        )
        if beyond not in inside
    ]
    traced = []
    for loop in outlines(region):
        for (x, y), (end_x, end_y) in pairwise([*loop, loop[0]]):
            dx, dy = (end_x > x) - (end_x < x), (end_y > y) - (end_y < y)
            steps = range(abs(end_x - x) + abs(end_y - y))
            traced += [(x + i * dx, y + i * dy, x + i * dx + dx, y + i * dy + dy) for i in steps]
    assert sorted(traced) == sorted(expected)


@pytest.mark.parametrize("pixels", [3, 8, 20])
def test_each_square_has_its_own_colour_at_every_level_of_detail(pixels):
    floor = sample()
    floor.things, floor.rooms[3].source = [], "pinned"
    image = bare(floor, pixels)
    assert image.size == (18 * pixels, 13 * pixels)
    tints = dict.fromkeys(floor.rooms[2].squares(), inks.AMBER)
    tints |= dict.fromkeys(floor.rooms[3].squares(), inks.PINNED)
    for y, row in enumerate(floor.squares):
        for x, char in enumerate(row):
            square = image.crop((x * pixels, y * pixels, (x + 1) * pixels, (y + 1) * pixels))
            _, pixel = max(square.getcolors(pixels**2))
            if char in ".~":
                assert near(pixel, inks.WATER if char == "~" else tints.get((x, y), inks.FLOOR))
            else:
                assert not near(pixel, inks.FLOOR, within=6)


def test_a_drawing_with_no_walls_gets_them():
    image = bare(typed("|   \n| . \n|   "), 40)
    assert near(image.getpixel((37, 60)), inks.INK) and near(image.getpixel((60, 60)), inks.FLOOR)


def test_only_drawn_rooms_are_amber():
    floor = sample()
    assert inks.AMBER in colours_in(opened(main_file(floor, "png")))
    floor.rooms[2].source = "rules"
    assert inks.AMBER not in colours_in(opened(main_file(floor, "png")))


def test_every_type_of_thing_has_a_symbol_of_its_own():
    things = [Thing(name, 1, 1) for name in (*THING_TYPES, "cat")]
    things += [Thing("door", 1, 1, lock="red"), Thing("prop", 1, 1, solid=True)]
    things += [Thing("door", 1, 1, lock="red", shortcut=True), Thing("door", 1, 1, "iron gate")]
    room = ["#.#", "#.#", "#.#"]
    looks = {bare(Sheet(squares=room, things=[thing])).tobytes() for thing in things}
    assert len(looks - {bare(Sheet(squares=room)).tobytes()}) == len(SYMBOLS)


def test_a_locked_door_has_the_colour_of_its_key_and_of_no_other():
    locks = ["red", "dark blue", "skull", 7]
    things = [Thing("door", x, 0, lock=lock) for x, lock in enumerate(locks)]
    things += [Thing("key", x, 1, opens=lock) for x, lock in enumerate(locks)]
    image = bare(Sheet(squares=["....", "...."], things=things), 60)
    colours = looks.colours_for(locks)
    assert colours["red"] == "#d7312e" and len(set(colours.values())) == 4
    for x, lock in enumerate(locks):
        for y in (0, 1):
            found = colours_in(image.crop((x * 60, y * 60, x * 60 + 60, y * 60 + 60)))
            assert found & set(colours.values()) == {colours[lock]}


@pytest.mark.parametrize(("heights", "meaning"), [("01", "Steps"), ("31", "Sheer drop")])
def test_a_change_of_level_is_marked_on_its_lower_side(heights, meaning):
    sheet = Sheet(squares=[".."], heights=[heights])
    marked, level = bare(sheet, 40), bare(Sheet(squares=[".."]), 40)
    sides = [(0, 0, 37, 40), (43, 0, 80, 40)]
    changed = [marked.crop(side) != level.crop(side) for side in sides]
    assert changed == [digit == min(heights) for digit in heights]
    assert {"Steps", "Sheer drop"} & set(words_on(sheet)) == {meaning}


def test_the_title_the_rooms_and_the_key():
    floor = sample()
    floor.name = "The cistern"
    words = words_on(floor)
    assert {"The cistern", "4 rooms · seed 7 · “a small floor”", "2", "VAT"} <= set(words)
    assert {"Locked door: red", "Key: red", "Drawn room", "Water"} <= set(words)
    assert "Trap" not in words and "Pit" not in words
    assert words_on(floor, map_only=True) == []


def test_a_drawing_is_labelled_by_its_notes():
    assert {"VAT", "STORAGE"} <= set(words_on(sample("vat-hall.json")))


def test_users_text_stays_text_in_svg():
    sheet = Sheet(
        squares=["." * 30 + "g"] * 3,
        legend={"g": Tile(AWKWARD, True)},
        name=AWKWARD,
        description=AWKWARD,
        things=[Thing(AWKWARD, 0, 0, AWKWARD), Thing("key", 1, 0, opens=AWKWARD)],
        notes=[Note(25, 1, AWKWARD)],
        rooms=[Room(AWKWARD, 0, 0, 20, 3, kind=AWKWARD)],
    )
    root = ET.fromstring(main_file(sheet, "svg"))
    tags = {each.tag.removeprefix(SVG) for each in root.iter()}
    assert tags == {"svg", "title", "g", "defs", "path", "use", "text"}
    assert root.find(f"{SVG}title").text.startswith('</text><script>alert("&amp;")</script> ]]>')
    assert opened(main_file(sheet, "png")).width > 30 * 32


def test_the_title_is_really_painted_in_a_png():
    latin, cyrillic = (opened(main_file(Sheet(name=name), "png")) for name in ("Crypt", "Склеп"))
    assert latin.size == cyrillic.size and latin != cyrillic


@pytest.mark.parametrize("name", ["png", "svg", "pdf", "dd2vtt", "txt", "csv", "digits", "board"])
@pytest.mark.parametrize("rows", [[], [""], ["  "], ["#"], ["_"], [".", "", "..~"]])
@pytest.mark.parametrize("player", [False, True])
def test_empty_and_odd_sheets_give_the_same_bytes_each_time(name, rows, player):
    options = {"player": player}
    if "pixels" in FORMATS[name].options:
        options["pixels"] = 6
    assert main_file(Sheet(squares=rows), name, **options) == main_file(
        Sheet(squares=rows), name, **options
    )


def test_a_huge_sheet_gives_a_picture_of_bounded_size():
    sheet = Sheet(squares=["#" + "." * 998 + "#", "#" * 1000] * 500)
    image = opened(main_file(sheet, "png", map_only=True))
    assert image.size == (4000, 4000)
    assert near(image.getpixel((2002, 3994)), inks.FLOOR)
    assert near(image.getpixel((2002, 3998)), inks.MASONRY)


def test_a_sheet_too_busy_to_ink_is_drawn_flat():
    checkerboard = Sheet(squares=[".#" * 150, "#." * 150] * 150)
    assert main_file(checkerboard, "svg", map_only=True).count(b"<") < 20
