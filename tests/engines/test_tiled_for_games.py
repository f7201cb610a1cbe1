"""What engines need of a Tiled map. Phaser is run; YATI and SuperTiled2Unity were read."""

import json
import subprocess
import warnings
from pathlib import Path

import outside
import pytest
import pytmx
from PIL import Image
from terrain_sets import blob, corners, save_tileset, with_lava
from tiled_maps import layer, noise, plain, planned_floor, raster, resaved, tmx

from roomwright.errors import RoomwrightError
from roomwright.formats.reading import read_sheet
from roomwright.formats.writing import render


def by_name(entries):
    return {entry["name"]: entry for entry in entries}


def said(entry):
    return {found["name"]: found["value"] for found in entry.get("properties", ())}


def parsed_by_phaser(paths):
    if not (outside.ROOT / "node_modules" / "phaser").is_dir():
        outside.missing("phaser is not installed: run npm ci")
    command = [outside.program("node"), Path(__file__).with_name("parse_with_phaser.cjs"), *paths]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def collection(folder):
    """A map whose two tiles are halves of one picture."""
    noise(folder / "both.png", 16)
    image = '<image source="both.png" width="16" height="16"/>'
    tile = f'<tile id="{{0}}" x="{{1}}" y="0" width="8" height="8">{image}</tile>'
    head = 'name="halves" tilewidth="8" tileheight="8" columns="0"'
    (folder / "halves.tsx").write_text(
        f"<tileset {head}>{tile.format(0, 0)}{tile.format(1, 8)}</tileset>"
    )
    linked = '<tileset firstgid="1" source="halves.tsx"/>'
    (folder / "halves.tmx").write_text(tmx(layer([".#"]), [".#"], tilesets=linked))
    return read_sheet(folder / "halves.tmx")


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_phaser_takes_every_kind_of_map_and_collides_where_the_sheet_is_shut(tmp_path):
    sets = (
        ("Land", "corner", ["Floor", "Water"], corners(1, 2)),
        ("Walls", "mixed", [""], blob(1, 0)),
    )
    art = save_tileset(tmp_path / "art", *sets, more='<transformations hflip="1"/>')
    bare = save_tileset(tmp_path / "art", ("", "edge", [], [(0,) * 8] * 2), name="bare")
    halves = collection(tmp_path)
    (tmp_path / "lost.tmx").write_text(tmx(layer(["#.~"]), ["#.~"]))
    cases = [
        (planned_floor(), {}),
        (planned_floor(), {"player": True, "pixels": 7}),
        (planned_floor(), {"tileset": art}),
        (with_lava(), {"tileset": art, "wall_tile": 3}),
        (with_lava(), {"tileset": bare, "floor_tile": 0, "wall_tile": 1}),
        (halves, {}),
        (halves, {"tileset": tmp_path / "halves.tsx"}),
        (read_sheet(tmp_path / "lost.tmx"), {}),
    ]
    paths = [tmp_path / f"maps/{number}.tmj" for number in range(len(cases) + 1)]
    for path, (sheet, options) in zip(paths, cases, strict=False):
        sheet.save(path, **options)
    with_lava().save(paths[-1], tileset=art, embed_tileset=False)
    *maps, linked = parsed_by_phaser(paths)
    assert "External tilesets unsupported" in linked["complaints"][0]
    for path, found, (sheet, options) in zip(paths, maps, cases, strict=False):
        assert found["complaints"] == []
        if "player" not in options:
            shut = [c not in {*sheet.open_tiles, " "} for c in "".join(sheet.squares)]
            for way in ("collides", "blocked"):
                piles = zip(*(each[way] for each in found["layers"]), strict=True)
                assert list(map(any, piles)) == shut
            assert len(by_name(found["objects"])["things"]["objects"]) == len(sheet.things)
        for tileset in json.loads(path.read_text())["tilesets"]:
            for picture in filter(None, (e.get("image") for e in (tileset, *tileset["tiles"]))):
                assert (path.parent / picture).exists() or picture == "caves.png"
    assert by_name(maps[2]["layers"])["terrain Land"]["x"] == 6


def test_phaser_takes_other_peoples_maps_once_they_have_been_through(tmp_path):
    paths = []
    for source in sorted(outside.corpus("tiled-rs").rglob("*.tmx")):
        with warnings.catch_warnings(action="ignore"):
            try:
                sheet = read_sheet(source)
            except RoomwrightError:
                continue
            if sheet.width * sheet.height < 2500:
                paths.append(tmp_path / f"{source.stem}.tmj")
                sheet.save(paths[-1], force=True)
    assert len(paths) > 5
    for path, found in zip(paths, parsed_by_phaser(paths), strict=True):
        assert [text for text in found["complaints"] if "multiple" not in text] == [], path


def test_parts_of_one_picture_come_out_as_tiles_of_their_own(tmp_path):
    sheet = collection(tmp_path)
    sheet.save(tmp_path / "out/map.tmx")
    wanted = Image.open(tmp_path / "both.png").convert("RGBA").crop((0, 0, 16, 8))
    assert raster(tmp_path / "out/map.tmx").tobytes() == wanted.tobytes()
    held = json.loads(render(sheet, "tmj", tileset=tmp_path / "halves.tsx")["floor.tmj"])
    assert [(t["x"], t["width"]) for t in held["tilesets"][1]["tiles"]] == [(0, 8), (8, 8)]


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """The path of a floor's map, after Tiled has saved it."""
    path = tmp_path_factory.mktemp("games") / "floor.tmx"
    planned_floor().save(path, pixels=16)
    return resaved(path)


def test_the_fields_of_plans_and_stories_reach_the_game_and_come_back(saved):
    tiled, floor = json.loads(saved.read_text()), planned_floor()
    layers = by_name(tiled["layers"])
    assert said(tiled)["story"] == floor.story
    assert said(layers["rooms"]["objects"][0]).items() >= {"main": True, "node": "start"}.items()
    [way] = [o for o in layers["doorways"]["objects"] if said(o)["room"] == floor.rooms[0].id]
    assert (way["x"], way["y"], said(way)["facing"], said(way)["to"]) == (152, 56, "east", "1,2")
    assert said(layers["things"]["objects"][-1]) == {
        "facing": "east",
        "lock": "lever",
        "shortcut": True,
    }
    tiles = {said(t).get("title"): said(t) for t in tiled["tilesets"][0]["tiles"]}
    assert (tiles["lava"]["transparent"], tiles["bridge"]["blocked"]) == (True, False)
    assert read_sheet(saved).to_dict() == floor.to_dict()


def test_nothing_that_a_game_needs_is_only_on_a_hidden_layer(saved):
    tiled, floor = json.loads(saved.read_text()), planned_floor()
    for hidden in (found["name"] for found in tiled["layers"] if not found["visible"]):
        assert said(tiled)[hidden].split("\n") == getattr(floor, hidden)


def test_rooms_are_areas_and_only_solid_or_locked_things_are_bodies(saved):
    tiled, floor = json.loads(saved.read_text()), planned_floor()
    layers = by_name(tiled["layers"])
    for room in layers["rooms"]["objects"]:
        assert (said(room)["godot_node_type"], said(room)["unity:IsTrigger"]) == ("area", True)
    shapes = {
        t["id"] + 1: t["objectgroup"]["objects"]
        for t in tiled["tilesets"][0]["tiles"]
        if "objectgroup" in t
    }
    assert {(s["x"], s["y"], s["width"], s["height"]) for [s] in shapes.values()} == {
        (0, 0, 16, 16)
    }
    assert [thing["gid"] in shapes for thing in layers["things"]["objects"]] == [
        bool(thing.solid or thing.lock) for thing in floor.things
    ]


def test_ledges_and_the_brink_of_rock_are_lines(tmp_path):
    sheet = plain(["####", "#...", "#...", "####"])
    sheet.heights = ["", " 023", " 023"]
    sheet.save(tmp_path / "floor.tmx", pixels=1)
    lines = pytmx.TiledMap(str(tmp_path / "floor.tmx")).get_layer_by_name("ledges")
    assert [list(map(tuple, line.points)) for line in lines] == [[(2, 1), (2, 3)], [(4, 1), (4, 3)]]
