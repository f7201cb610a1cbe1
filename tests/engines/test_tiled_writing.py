import json

import pytest
import pytmx
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from tiled_maps import busy_floor, content, plain, raster, read, resaved

from roomwright.errors import BadInput
from roomwright.formats.reading import read_sheet
from roomwright.formats.writing import render
from roomwright.sheet import Floor, Note, Sheet, Thing
from roomwright.sheet.validation import sheet_from_dict

BOTH = pytest.mark.parametrize("format", ["tmx", "tmj"])


def exported(sheet, format, **options):
    return render(sheet, format, **options)[f"floor.{format}"].decode()


@BOTH
def test_a_floor_read_back_is_the_same_floor(format):
    floor = busy_floor()
    back = read(exported(floor, format))
    assert isinstance(back, Floor)
    assert back.to_dict() == floor.to_dict()


@BOTH
def test_a_floor_is_the_same_after_tiled_has_saved_it(format, tmp_path):
    floor = busy_floor()
    floor.save(tmp_path / f"floor.{format}")
    saved = resaved(tmp_path / f"floor.{format}", "json" if format == "tmx" else "tmx")
    assert read_sheet(saved).to_dict() == floor.to_dict()


TEXT = st.text(max_size=6)
LABEL = st.none() | TEXT | st.integers()


@st.composite
def sheets(draw):
    width, height = draw(st.integers(1, 5)), draw(st.integers(1, 5))

    def rows(alphabet):
        row = st.text(alphabet, min_size=width, max_size=width)
        return draw(st.lists(row, min_size=height, max_size=height))

    place = {"x": st.integers(0, width - 1), "y": st.integers(0, height - 1)}
    thing = st.builds(
        Thing,
        type=st.sampled_from(["door", "wall", "note", "Player"]) | TEXT,
        name=st.none() | TEXT,
        cost=st.none() | st.floats(0, 99),
        lock=LABEL,
        opens=LABEL,
        extra=st.dictionaries(st.text("ab _\n", max_size=2), LABEL | st.booleans(), max_size=2),
        **place,
    )
    things = draw(st.lists(thing, max_size=3))
    notes = draw(st.lists(st.builds(Note, text=TEXT, **place), max_size=2))
    return Sheet(
        rows(" #.~_"), rows(" 01z"), draw(st.sampled_from([[], rows(" 4")])), things, notes
    )


@BOTH
@settings(max_examples=40)
@given(sheet=sheets())
def test_any_sheet_read_back_has_the_same_content(format, sheet):
    # Any reader takes the type "Trap" for "trap", so the sheet file is the measure.
    saved = sheet_from_dict(sheet.to_dict())
    assert content(read(exported(sheet, format, pixels=3))) == content(saved)


def test_edits_made_in_tiled_are_read_and_end_its_life_as_a_floor():
    tiled = json.loads(exported(busy_floor(), "tmj"))
    walls = next(layer for layer in tiled["layers"] if layer["name"] == "walls")["data"]
    walls[18 * 3 + 9] = walls[0]
    sheet = read(tiled)
    assert sheet.squares[3] == "#........#.......#"
    assert (sheet.generator, sheet.rooms, bool(sheet.draft_note)) == (None, [], True)


def test_pytmx_sees_every_square_thing_and_room(tmp_path):
    floor = busy_floor()
    floor.save(tmp_path / "floor.tmx", pixels=16)
    tiled = pytmx.TiledMap(str(tmp_path / "floor.tmx"))

    def said(name, x, y):
        return tiled.get_tile_properties_by_gid(tiled.get_layer_by_name(name).data[y][x]) or {}

    for y, row in enumerate(floor.squares):
        for x, char in enumerate(row):
            tile = said("walls", x, y) or said("floor", x, y)
            assert tile.get("square", " ") == char
            assert tile.get("blocked", True) == (char not in floor.open_tiles)
            assert said("heights", x, y).get("value", 0) == floor.level_at(x, y)
    things = tiled.get_layer_by_name("things")
    assert [(o.x / 16, o.y / 16) for o in things] == [(t.x, t.y) for t in floor.things]
    assert [(o.type, o.name, o.properties.get("lock")) for o in things[:7]] == [
        (t.type, t.name, t.lock) for t in floor.things[:7]
    ]
    assert [(o.name, o.x, o.y, o.width, o.height) for o in tiled.get_layer_by_name("rooms")] == [
        (r.kind, r.x * 16, r.y * 16, r.width * 16, r.height * 16) for r in floor.rooms
    ]


@BOTH
def test_tiled_draws_each_square_with_a_tile_of_its_kind(format, tmp_path):
    floor, path = busy_floor(), tmp_path / f"floor.{format}"
    floor.save(path, pixels=16)
    atlas = Image.open(tmp_path / "floor-tiles.png")
    kinds = {bytes(16 * 16 * 4): " "}
    for tile in json.loads(exported(floor, "tmj"))["tilesets"][0]["tiles"]:
        for entry in tile.get("properties", ()):
            if entry["name"] == "square":
                kinds[square(atlas, tile["id"] % 16, tile["id"] // 16)] = entry["value"]
    ground = raster(path, "--show-layer", "floor", "--show-layer", "walls")
    rows = ["".join(kinds[square(ground, x, y)] for x in range(18)) for y in range(13)]
    assert rows == floor.squares
    icons = raster(path, "--show-layer", "things")
    drawn = {(x, y) for x in range(18) for y in range(13) if any(square(icons, x, y))}
    assert drawn == {(thing.x, thing.y) for thing in floor.things}


def square(image, x, y):
    return image.crop((16 * x, 16 * y, 16 * x + 16, 16 * y + 16)).tobytes()


@pytest.mark.parametrize("format", ["tmx", "tmj", "godot"])
def test_the_players_copy_names_no_monster_or_note(format):
    master, players = (b"".join(render(busy_floor(), format, player=p).values()) for p in (0, 1))
    for secret in (b"drone", b"Shallow", b"cistern"):
        assert secret in master
        assert secret not in players


def test_ragged_rows_come_back_ragged():
    sheet = Sheet(["...", ". ", ""], ["", "1"])
    assert content(read(exported(sheet, "tmx"))) == content(sheet)


def test_words_alone_are_refused():
    with pytest.raises(BadInput, match="no squares"):
        render(plain([]), "tmx")
