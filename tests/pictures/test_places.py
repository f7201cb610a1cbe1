"""Furniture, round rooms, caves, shores, bridges and doors, on the inked map."""

import json
import math
import random
import re
import xml.etree.ElementTree as ET

import pytest
from pictured import cavern, colours_in, main_file, near, opened, rotunda, sample, typed
from PIL import Image, ImageChops

import roomwright as rw
from roomwright.draw import inks
from roomwright.draw.cutting import Cutter
from roomwright.draw.furniture import furniture_symbol, pieces_of, sides_faced
from roomwright.draw.inked import InkedMap
from roomwright.draw.labels import labels
from roomwright.draw.looks import shared_table, tile_colour
from roomwright.draw.png import png_bytes
from roomwright.draw.regions import holds, hollow_of
from roomwright.draw.scene import Group, Label, Picture, Stamp
from roomwright.draw.shaping import shaping_of
from roomwright.sheet import Note, Room, Sheet, Thing, Tile
from roomwright.sheet.tiles import FACINGS

LOOKS = shared_table("looks")
BRIDGE = {"=": Tile("bridge", True)}


def bare(sheet, pixels=20, **options):
    return opened(main_file(sheet, "png", pixels=pixels, map_only=True, **options))


def square(image, x, y, pixels=20):
    return image.crop((x * pixels, y * pixels, (x + 1) * pixels, (y + 1) * pixels))


def furnished(*things, side=5):
    return Sheet(squares=["." * side] * side, things=list(things))


def as_room(rows, **fields):
    room = Room(0, 0, 0, max(map(len, rows)), len(rows), mask=rows, **fields)
    return Sheet(squares=rows, rooms=[room])


def test_every_kind_of_furniture_has_a_symbol_of_its_own():
    assert set(LOOKS["light"]) <= set(LOOKS["prop"]) == set(shared_table("symbols")["furniture"])
    names = [words.split()[0] for words in LOOKS["prop"].values()]
    things = [Thing("prop", 2 * n + 1, 1, name) for n, name in enumerate([*names, "whatnot"])]
    image = bare(Sheet(squares=["." * (2 * len(things) + 3)] * 3, things=things))
    symbols = {square(image, 2 * n + 1, 1).tobytes() for n in range(len(things) + 1)}
    assert len(symbols) == len(things) + 1 > 60


def test_every_kind_of_ground_has_a_colour_and_a_pattern():
    assert set(LOOKS["tile"]) == set(LOOKS["tileColours"])
    assert set(LOOKS["tile"]) == {"bridge", *shared_table("symbols")["ground"]}


@pytest.mark.parametrize(("kind", "name"), [("prop", "bed"), ("exit", None), ("entrance", None)])
def test_a_symbol_turns_with_its_facing(kind, name):
    north, east, south, west = (
        square(bare(furnished(Thing(kind, 2, 2, name, facing)), 40), 2, 2, 40) for facing in FACINGS
    )

    def apart(one, other):
        return sum(ImageChops.difference(one, other).convert("L").tobytes()) / 40**2

    for turned, degrees in ((east, -90), (south, 180), (west, 90)):
        assert apart(north.rotate(degrees), turned) < 3 < apart(north, turned)


def test_furniture_with_no_facing_stands_as_people_would_put_it():
    things = [Thing("prop", 0, 2, "throne"), Thing("prop", 2, 2, "table")]
    things += [Thing("prop", 3, 2, "chair"), Thing("prop", 2, 3, "chair")]
    things += [Thing("prop", 4, y, "shelf") for y in (0, 1)]
    sides = sides_faced(things, hollow_of(furnished()))
    assert [FACINGS[side] for side in sides] == ["east", "south", "west", "north", "west", "west"]


@pytest.mark.parametrize(
    ("name", "facings", "sizes"),
    [
        ("pew", ["nnn", "nnn"], [(3, 1), (3, 1)]),
        ("pew", ["ee", "ee"], [(1, 2), (1, 2)]),
        ("pew", ["nns"], [(2, 1), (1, 1)]),
        ("table", ["nse", "wnn"], [(3, 2)]),
        ("table", ["nn", "n "], [(2, 1), (1, 1)]),
        ("bed", ["nn"], [(1, 1), (1, 1)]),
    ],
)
def test_like_pieces_side_by_side_are_one(name, facings, sizes):
    faced = [
        (Thing("prop", x, y, name), "nesw".index(letter))
        for y, row in enumerate(facings)
        for x, letter in enumerate(row)
        if letter != " "
    ]
    assert [(piece.width, piece.height) for piece in pieces_of(faced)] == sizes


def test_a_facilitys_furniture_is_not_of_wood_even_for_the_players():
    sheet = furnished(Thing("prop", 2, 2, "table"), Thing("prop", 3, 2, "table"))
    wood = furniture_symbol("table").frame[0].fill
    for theme, is_wooden in (("crypt", True), ("facility", False)):
        sheet.generator = {"theme": theme}
        assert (wood.encode() in main_file(sheet, "svg", player=True)) == is_wooden


def test_a_long_table_has_no_gap_between_its_squares():
    image = bare(furnished(*(Thing("prop", 2, y, "table") for y in (1, 2, 3))), 40)
    wood = furniture_symbol("table").frame[0].fill
    assert [near(image.getpixel((100, 40 * y)), wood) for y in (1, 2, 3, 4)] == [0, 1, 1, 0]


@pytest.mark.parametrize("side", range(5, 16))
def test_a_round_room_is_known_by_its_squares(side):
    (ellipse,) = set(shaping_of(rotunda(side)).rounds.values())
    assert (ellipse.x, ellipse.y) == (side / 2 + 1, side / 2 + 1)
    assert ellipse.across == pytest.approx(side / 2, abs=0.2)


@pytest.mark.parametrize(
    "rows",
    [
        pytest.param(["......"] * 6, id="square"),
        pytest.param(["...   "] * 3 + ["......"] * 3, id="an L"),
        pytest.param(["   ...   "] * 3 + ["........."] * 3 + ["   ...   "] * 3, id="a cross"),
        pytest.param([" ....... ", *["........."] * 7, " ....... "], id="notched corners"),
        pytest.param(["  ...  ", " ..... ", *["......."] * 5], id="an apse"),
    ],
)
def test_other_built_rooms_are_neither_round_nor_rough(rows):
    shaping = shaping_of(as_room(rows))
    assert not shaping.rounds and not any(shaping.rough)


def test_a_long_octagon_has_slanting_corners_and_no_curve():
    sheet = as_room([" ..... ", *["......."] * 3, " ..... "])
    walls = InkedMap(sheet, 20).terrain.walls
    assert not walls.shaping.rounds
    assert {(0, 1.5), (1.5, 0), (5.5, 5), (7, 3.5)} <= set(walls.lines[0])
    assert not InkedMap(
        as_room(["  ...  "] * 2 + ["......."] * 3 + ["  ...  "] * 2), 20
    ).terrain.lines


def test_shelves_turn_with_a_round_wall():
    sheet = rotunda(9)
    sheet.things = [Thing("prop", x, 1, "shelf", "south") for x in (3, 4, 5, 6, 7)]
    marks = InkedMap(sheet, 20).marks
    shelves = [mark for mark in marks if isinstance(mark, Stamp) and mark.hint]
    assert len(shelves) == 5
    for shelf in shelves:
        to_middle = math.degrees(math.atan2(shelf.x - 5.5, 5.5 - shelf.y))
        assert shelf.degrees == pytest.approx(to_middle, abs=3)
        assert 4 < math.dist((shelf.x, shelf.y), (5.5, 5.5)) < 4.3


def words_at(sheet):
    marks = labels(InkedMap(sheet, 20).terrain)
    return {mark.text: mark for mark in marks if isinstance(mark, Label)}


def test_a_crowded_rooms_kind_goes_on_the_rock_away_from_other_rooms():
    sheet = Sheet(squares=["#####", "#...#", "#####", "#...#", "#...#", "#####"])
    sheet.rooms = [Room(0, 1, 3, 3, 2, kind="CELL")]
    sheet.things = [Thing("monster", 2, y) for y in (3, 4)]
    assert int(words_at(sheet)["CELL"].y) == 5


def test_a_label_does_not_run_into_a_slanting_wall():
    sheet = as_room(["  .....  ", " ....... ", *["........."] * 3, " ....... ", "  .....  "])
    room = sheet.rooms[0]
    room.kind, sheet.things = "GUARDROOM", [Thing("prop", *at) for at in room.squares() if at.y]
    assert "GUARDROOM" not in words_at(sheet)
    room.kind = "CELL"
    assert int(words_at(sheet)["CELL"].y) == 0


@pytest.mark.parametrize(
    ("row", "heights", "algorithm", "marked"),
    [
        ("..", "01", "cave", {"Low ledge"}),
        ("~.", "01", "grow", {"Steps"}),
        ("~.", "01", "cave", set()),
        ("~~", "01", "grow", set()),
        ("~~", "02", "cave", {"Sheer drop"}),
    ],
)
def test_how_a_rise_is_marked_depends_on_its_ground(row, heights, algorithm, marked):
    sheet = Sheet([row], [heights], generator={"algorithm": algorithm})
    meanings = {entry.meaning for entry in InkedMap(sheet, 20).key()}
    assert meanings - {"Water"} == marked


@pytest.mark.parametrize(("slant", "is_natural"), [(0, False), (1, True)])
def test_a_river_has_rough_banks_and_a_channel_keeps_its_corners(slant, is_natural):
    room = ["..~~~..", ".~~~~~.", "..~~~.."]
    below = [("#" * (2 + slant * (y // 2)) + "~~~").ljust(9, "#") for y in range(8)]
    sheet = Sheet(room + below, rooms=[Room(0, 0, 0, 7, 3)], generator={"algorithm": "grow"})
    shaping = shaping_of(sheet)
    assert any(shaping.rough) == any(shaping.winding) == is_natural


def test_a_sewers_water_is_not_blue():
    for theme, is_blue in (("crypt", True), ("sewer", False)):
        sheet = Sheet(squares=["~~"], generator={"theme": theme})
        for pixels in (3, 20):
            assert (inks.WATER.encode() in main_file(sheet, "svg", pixels=pixels)) == is_blue


def test_an_irregular_room_is_a_cave_and_a_drawn_room_in_a_cave_is_built():
    assert all(
        shaping_of(as_room(["  ..", " .....", ".......", " .....", "  ...", "  .."])).rough[1:]
    )
    sheet = Sheet(squares=["." * 12] * 4, generator={"algorithm": "cave"})
    sheet.rooms = [Room(0, 0, 0, 4, 4), Room(1, 8, 0, 4, 4, source="store")]
    rough = shaping_of(sheet).rough
    assert [holds(rough, x, 1) for x in (1, 5, 9)] == [True, True, False]


@pytest.mark.parametrize("seed", range(3))
def test_in_a_cave_the_middle_of_each_square_is_plainly_floor_or_rock(seed):
    sheet = cavern(seed)
    image = bare(sheet)
    for y, row in enumerate(sheet.squares):
        for x, char in enumerate(row):
            middle = image.crop((x * 20 + 8, y * 20 + 8, x * 20 + 12, y * 20 + 12))
            is_bright = max(middle.convert("L").tobytes()) > 215 and min(middle.tobytes()) > 90
            assert is_bright if char == "." else inks.FLOOR not in colours_in(middle)


def test_a_pool_in_the_middle_of_a_round_room_is_round():
    sheet = rotunda(9)
    sheet.squares[4:7] = [row[:4] + "~~~" + row[7:] for row in sheet.squares[4:7]]
    image = bare(sheet, 40)
    corner, side = image.getpixel((163, 163)), image.getpixel((156, 220))
    assert near(corner, inks.FLOOR) and not near(side, inks.FLOOR)


def test_a_notes_label_steps_aside_for_a_thing():
    sheet = furnished(Thing("exit", 2, 2))
    sheet.notes = [Note(2, 2, "HALL")]
    group = InkedMap(sheet, 20).cropped().marks[0]
    assert [int(mark.y) for mark in group.marks if getattr(mark, "text", "")] == [3]


def test_a_rivers_shore_winds_and_a_basins_is_straight():
    def corner_is_wet(rows):
        return near(bare(Sheet(squares=rows), 40).getpixel((45, 45)), inks.WATER, 40)

    assert corner_is_wet(["......", ".~~~..", ".~~~..", "......", "......"])
    assert not corner_is_wet(["......", ".~~...", ".~~~..", "..~~~.", "......"])


@pytest.mark.parametrize(("gap", "colour"), [("~", inks.WATER), ("_", inks.PIT)])
@pytest.mark.parametrize("is_turned", [False, True])
def test_what_a_bridge_crosses_shows_beside_its_deck(gap, colour, is_turned):
    rows = [".....", *[f"{gap * 2}={gap * 2}"] * 3, "....."]
    rows = ["".join(column) for column in zip(*rows, strict=True)] if is_turned else rows
    image = bare(Sheet(squares=rows, legend=BRIDGE), 60)
    image = image.transpose(Image.Transpose.TRANSPOSE) if is_turned else image
    beside, rail, deck = (image.getpixel((x, 128)) for x in (122, 126, 150))
    assert near(beside, colour) and near(rail, inks.INK) and near(deck, tile_colour("bridge"))


def test_doors_side_by_side_have_no_jamb_between_them():
    image = bare(typed("|#..#\n|#++#\n|#..#"), 60)
    assert [near(image.getpixel((x, 90)), inks.INK) for x in (65, 115, 125, 175)] == [1, 0, 0, 1]


def test_a_switch_in_a_wall_is_drawn_on_its_face_in_its_doors_colour():
    sheet = typed("|#####\n|#...#\n|#...#\n|#####")
    sheet.things = [Thing("switch", 2, 0, opens="blue")]
    blue, image = LOOKS["locks"]["blue"], bare(sheet, 40)
    assert [blue in colours_in(square(image, 2, y, 40)) for y in (0, 1)] == [False, True]


def test_scenery_is_the_place_alone():
    plain, busy = sample(), sample()
    for floor in (plain, busy):
        floor.things = [Thing("prop", 2, 2, "altar", solid=True), Thing("door", 7, 3)]
    busy.things[0].opens = "red"
    loose = ("monster", "trap", "key", "item", "cat")
    busy.things += [Thing(kind, x, 3) for x, kind in enumerate(loose, 1)]
    busy.notes, busy.pinned = [Note(2, 4, "Look")], ["", " ###"]
    for room in plain.rooms:
        room.source = "rules"
    assert bare(busy, scenery=True) == bare(plain)
    assert b"<text" not in main_file(busy, "svg", scenery=True)
    assert opened(main_file(busy, "png", scenery=True)).size == (18 * 32, 13 * 32)


def test_blank_rock_is_cropped_from_the_whole_map():
    rows = ["....."] * 5
    padded = Sheet(squares=[""] * 30 + [" " * 40 + row for row in rows] + [" " * 90])
    assert (
        opened(main_file(padded, "png")).size == opened(main_file(Sheet(squares=rows), "png")).size
    )


def test_a_part_is_drawn_as_it_is_in_the_whole():
    cave, room = cavern(3, 44), rotunda(9)
    rng = random.Random(1)
    rows = [row.replace(".", "~") if y in (27, 28) else row for y, row in enumerate(cave.squares)]
    rows[16:27] = [
        row[:22] + part + row[35:] for row, part in zip(rows[16:27], room.squares, strict=True)
    ]
    cave.squares, cave.rooms = rows, [Room(0, 22, 16, 11, 11, source="store")]
    cave.things = [Thing("prop", rng.randrange(44), rng.randrange(44), "bones") for _ in range(99)]
    part, corner = Cutter(cave).part(25, 25, 7, 7)

    def shown(sheet, x, y):
        marks = [Group(InkedMap(sheet, 20).marks, x - 25, y - 25)]
        return opened(png_bytes(Picture(7, 7, marks, inks.PAPER), 20))

    difference = ImageChops.difference(shown(part, *corner), shown(cave, 0, 0)).convert("L")
    assert corner != (0, 0) and sum(difference.tobytes()) / 140**2 < 0.5


@pytest.mark.parametrize("seed", range(40))
def test_any_scribble_can_be_drawn(seed):
    rng = random.Random(seed)
    names = [*LOOKS["tile"], None]
    legend = {c: Tile(rng.choice(names), rng.random() < 0.6, transparent=c == "a") for c in "abc"}
    rows = ["".join(rng.choices("....# ~_abc=", k=rng.randint(9, 12))) for _ in range(9)]
    kinds = ["door", "cover", "prop", "prop", "light", "switch", "exit", "stairs"]
    things = [
        Thing(rng.choice(kinds), rng.randrange(9), rng.randrange(9), rng.choice([*LOOKS["prop"]]))
        for _ in range(25)
    ]
    heights = ["".join(rng.choices("0013", k=9)) for _ in range(9)]
    record = {"algorithm": rng.choice(["cave", "grow"])}
    sheet = Sheet(rows, heights, things=things, legend=legend | BRIDGE, generator=record)
    for options in ({}, {"scenery": True}, {"player": True}):
        for path in ET.fromstring(main_file(sheet, "svg", **options)).iterfind(".//{*}path"):
            assert re.fullmatch(r"M[-\d. MLChvZ]+", path.get("d"))
    for line in json.loads(main_file(sheet, "dd2vtt", pixels=6))["line_of_sight"]:
        assert len(line) > 1 and all(-1 < point["x"] < 13 for point in line)


def test_a_large_number_hides_no_monster_in_a_crowded_room():
    squares = [(x, y) for x in range(3) for y in range(3) if (x, y) != (0, 1)]
    sheet = furnished(*(Thing("monster", x, y) for x, y in squares), side=3)
    sheet.rooms = [Room(7, 0, 0, 3, 3)]
    (number,) = labels(InkedMap(sheet, 20).terrain, 2.8)
    assert (number.x, number.y) == (0.5, 1.5) and 1.5 < number.scale < 1.7


def test_a_trap_on_a_secret_door_leaves_the_door_in_sight():
    def middle(*things):
        sheet = Sheet(squares=["###", "...", "###"], things=[Thing("cover", 1, 1), *things])
        return square(bare(sheet, 40), 1, 1, 40).crop((17, 17, 25, 25)).tobytes()

    assert middle(Thing("trap", 1, 1)) == middle()


def test_two_shortcuts_have_one_line_of_the_legend():
    sheet = furnished(*(Thing("switch", n, 0, opens=f"shortcut {n}") for n in (1, 2)))
    assert [line.meaning for line in InkedMap(sheet, 20).key()] == ["Switch: shortcut"]


@pytest.mark.parametrize("seed", range(3, 6))
def test_an_enlarged_number_hides_no_symbol(seed):
    floor = rw.grow("a small inn", seed=seed)
    for mark in labels(InkedMap(floor, 20).terrain, 2):
        _, x, y, size, *_ = mark
        gap = min(math.dist((x - 0.5, y - 0.5), (thing.x, thing.y)) for thing in floor.things)
        assert gap - 0.4 * size > 0.3


def test_a_long_name_takes_two_lines():
    sheet = as_room(["....."], kind="CRYPT", name="real burial chamber")
    assert {"REAL BURIAL", "CHAMBER"} <= words_at(sheet).keys()
