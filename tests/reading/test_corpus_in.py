"""Other people's files, each compared with a second, plainer reading of it."""

import json

import pytest
import tcod
from outside import corpus, load_judge

import roomwright as rw
from roomwright.errors import BadInput
from roomwright.formats.reading import read_rooms, read_sheet, read_sheets

INVERTED = '[numbers]\n0 = "floor"\n1 = "wall"\n-1 = "pit"'


@pytest.mark.parametrize(
    ("legend", "count", "walls", "pits"),
    [("crawl", 200, "xXcvbmnot", "wl"), ("angband", 146, "#%23456", "")],
)
def test_vaults(legend, count, walls, pits):
    tiles = dict.fromkeys(walls, "#") | dict.fromkeys(pits, "_") | {" ": " ", "W": "~"}
    results = list(read_rooms([corpus(legend)], legend))
    assert len(results) == count
    for path, [room] in results:
        with open(path) as file:
            rows = ["".join(tiles.get(c, ".") for c in row) for row in file.read().splitlines()]
        margin = min(len(row) - len(row.lstrip()) for row in rows)
        assert [row.rstrip() for row in room.squares] == [r[margin:].rstrip() for r in rows], path


def test_all_of_angband_is_laid_in_one_floor_with_no_fault():
    floor = rw.grow(prefabs=corpus("angband"), legend="angband", seed=1)
    assert len({room.template for room in floor.rooms if room.source == "prefab"}) == 146
    assert load_judge()(floor.to_dict()).faults() == []


def test_whostolemyhat():
    results = list(read_rooms([corpus("whostolemyhat")]))
    assert [room.name for _, [room] in results] == ["diamond", "obstacles"]
    for path, [room] in results:
        with open(path) as file:
            assert list(room.squares) == ["".join(" .#"[n] for n in r) for r in json.load(file)]


def test_halftheopposite_s_json_and_csv_agree(file):
    folder, legend = corpus("halftheopposite"), file("legend.toml", INVERTED)
    sheets = read_sheets(folder / "rooms.json", legend)
    for sheet, room in zip(sheets, json.loads((folder / "rooms.json").read_text()), strict=True):
        layers = room["layers"]
        assert sheet.squares == ["".join(".#_"[n] for n in row) for row in layers["tiles"]]
        assert sheet.squares == read_sheet(folder / "csv" / f"{room['id']}.csv", legend).squares
        filled = [n for name in ("props", "monsters") for row in layers[name] for n in row if n]
        assert len(sheet.things) == len(filled)


@pytest.mark.parametrize("name", ["wfc-demo1", "wfc-demo2", "wfc-populated"])
def test_rexpaint_maps_agree_with_tcod(file, name):
    path = corpus("rexpaint") / f"{name}.xp"
    sheet = read_sheet(path, file("legend.toml", '[glyphs]\n" " = "floor"\nother = "prop"'))
    rows = ["".join(map(chr, row)) for row in tcod.console.load_xp(path)[0].ch]
    assert sheet.squares == ["".join("#" if c == "#" else "." for c in row) for row in rows]
    assert [(thing.x, thing.y) for thing in sheet.things] == [
        (x, y) for y, row in enumerate(rows) for x, char in enumerate(row) if char not in "# "
    ]


def test_ldtk_walls_are_the_int_grid_s(file):
    folder, legend = corpus("ldtk"), file("legend.toml", '[numbers]\n1 = "wall"')
    checked = 0
    for path in folder.rglob("*.ldtk"):
        if path.stem in ("_empty", "Test_file_for_API_showing_all_features"):
            continue
        project = json.loads(path.read_text())
        levels = [
            each for world in (project, *project.get("worlds", [])) for each in world["levels"]
        ]
        for sheet, level in zip(read_sheets(path, legend), levels, strict=True):
            if level["externalRelPath"]:
                level = json.loads((path.parent / level["externalRelPath"]).read_text())
            [grid] = [each for each in level["layerInstances"] if each["__type"] == "IntGrid"]
            expected = [".#"[value] for value in grid["intGridCsv"]]
            for thing in sheet.things:
                if thing.type in ("door", "cover"):
                    expected[thing.y * sheet.width + thing.x] = "."
            assert (sheet.width, "".join(sheet.squares)) == (grid["__cWid"], "".join(expected))
            checked += 1
    assert checked == 25


@pytest.mark.parametrize(
    ("folder", "name", "reason"),
    [
        ("uvtt", "sampleMap.dd2vtt", "Universal VTT"),
        ("ldtk", "tests/_empty.ldtk", "no IntGrid layer"),
        ("ldtk", "schema/JSON_SCHEMA.json", "holds no map"),
        ("rexpaint", "nyan.xp", "not a known colour"),
        ("rexpaint", "SmallDungeon_80x50.xp", "not a known colour"),
        ("rexpaint", "mltest.xp", "not a known glyph"),
    ],
)
def test_what_is_no_map_is_refused_for_its_reason(folder, name, reason):
    with pytest.raises(BadInput, match=reason):
        read_sheets(corpus(folder) / name)
