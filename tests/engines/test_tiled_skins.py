"""Rooms drawn in Tiled must look the same in an exported floor. Tiled is the judge of that."""

import json
import shutil
from pathlib import Path

import pytest
import pytmx
from PIL import Image
from tiled_maps import TILES, content, gids, layer, noise, raster, resaved, tileset, tmx

import roomwright as rw
from roomwright.errors import BadInput
from roomwright.formats.reading import read_sheet
from roomwright.formats.writing import render
from roomwright.sheet import Room

DRAWN = ["######  ", "#....#  ", "#.#..###", "#.~*...+", "########"]
LITTER = ["        ", "  *     ", "        ", "    * * ", "        "]
SMALL, LARGE = 4, 16
"""Tiles across a picture that is carried whole, and across one that is carried tile by tile."""


def draw(folder, name="den", columns=SMALL, order=1):
    """Save a room with a margin, flipped tiles, two layers and a sprite."""
    folder.mkdir(exist_ok=True)
    noise(folder / "caves.png", 8 * columns)
    (folder / "caves.tsx").write_text(tileset("", TILES, columns))
    layers = []
    for title, drawn in (("base", DRAWN), ("top", LITTER))[::order]:
        rows = [" " * 9, *(f" {row}" for row in drawn)]
        numbers = (str(gid and gid | n % 8 << 29) for n, gid in enumerate(gids(rows)))
        layers.append(layer(rows, title, data=f'<data encoding="csv">{",".join(numbers)}</data>'))
    layers.append(
        '<objectgroup><object type="monster" gid="9" x="16" y="24" width="8" height="8"/>'
        "</objectgroup>"
    )
    linked = '<tileset firstgid="1" source="caves.tsx"/>'
    (folder / f"{name}.tmx").write_text(tmx("".join(layers), rows, tilesets=linked))
    return folder / f"{name}.tmx"


def assert_shows(picture, room, source):
    wanted = raster(source, "--show-layer", "base", "--show-layer", "top").crop((8, 8, 72, 48))
    if room.flip:
        wanted = wanted.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    wanted = wanted.rotate(-90 * (room.turn or 0), expand=True)
    box = [8 * n for n in (room.x, room.y, room.x + room.width, room.y + room.height)]
    found = Image.composite(picture.crop(box), Image.new("RGBA", wanted.size), wanted)
    assert found.tobytes() == wanted.tobytes()


def tiles_only(path):
    return raster(path, "--hide-layer", "things")


def drawn_rooms(floor):
    return [room for room in floor.rooms if room.template]


@pytest.mark.parametrize(("format", "columns"), [("tmx", SMALL), ("tmj", LARGE)])
def test_a_room_keeps_its_looks_in_all_eight_orientations(tmp_path, format, columns):
    source = draw(tmp_path / "art", columns=columns)
    floor = rw.grow(rooms=40, seed=2, prefabs=[source], repeat=True, turn=True, bare=True)
    ways = {(room.flip, room.turn): room for room in drawn_rooms(floor)}
    assert len(ways) == 8
    floor.save(tmp_path / f"floor.{format}")
    picture = tiles_only(tmp_path / f"floor.{format}")
    for room in ways.values():
        assert_shows(picture, room, source)
    assert content(read_sheet(tmp_path / f"floor.{format}")) == content(floor)


def test_looks_survive_the_store_and_a_floor_file_with_the_sources_gone(run, tmp_path):
    source = draw(tmp_path / "art", columns=LARGE)
    assert run("add", source).exit_code == 0
    shutil.move(tmp_path / "art", tmp_path / "gone")
    assert run("grow", "--templates", "always", "--turn", "-s", 3, "-o", "f.json").exit_code == 0
    assert run("export", "f.json", "-o", "out/f.tmx").exit_code == 0
    [room] = drawn_rooms(rw.load("f.json"))
    assert_shows(tiles_only(tmp_path / "out/f.tmx"), room, tmp_path / "gone/den.tmx")


def test_a_harvested_room_takes_only_its_own_part_of_the_map(tmp_path):
    rows = ["#########", "#**#....#", "#**#.*..#", "####...*#", "   ######"]
    note = '<objectgroup><object name="LAB" type="note" x="36" y="12"/></objectgroup>'
    (tmp_path / "wing.tmx").write_text(tmx(layer(rows, "base") + note, rows))
    store = rw.Store(tmp_path / "rooms.db")
    store.harvest(rw.load(tmp_path / "wing.tmx"))
    floor = rw.grow(seed=1, store=store, templates="always")
    floor.save(tmp_path / "floor.tmj")
    tiled, layers = layers_of(tmp_path / "floor.tmj")
    [room] = drawn_rooms(floor)
    before = tiled["tilesets"][1]["firstgid"] - 1
    assert [gid - before for gid in layers["base"] if gid] == gids(["....", ".*..", "...*"])
    assert layers["base"][room.y * floor.width + room.x]


def test_a_floor_grown_round_a_map_keeps_its_looks(tmp_path):
    source = draw(tmp_path)
    floor = rw.grow(sheet=rw.load(source), rooms=5, seed=1)
    floor.save(tmp_path / "floor.tmx")
    dx, dy = floor.generator["offset"]
    assert_shows(tiles_only(tmp_path / "floor.tmx"), Room(0, dx + 1, dy + 1, 8, 5), source)


def test_a_floor_file_is_the_same_wherever_its_rooms_are_kept(tmp_path):
    floors = [rw.grow(rooms=5, seed=1, prefabs=[draw(tmp_path / n, columns=LARGE)]) for n in "ab"]
    assert "pixels" in json.dumps(floors[0].extra)
    assert render(floors[0], "sheet") == render(floors[1], "sheet")


def test_rooms_share_a_tileset_and_keep_the_order_of_their_layers(tmp_path):
    sources = [draw(tmp_path, "den", LARGE), draw(tmp_path, "lair", LARGE, order=-1)]
    floor = rw.grow(rooms=6, seed=1, prefabs=sources)
    floor.save(tmp_path / "floor.tmx")
    picture = tiles_only(tmp_path / "floor.tmx")
    for room in drawn_rooms(floor):
        assert_shows(picture, room, tmp_path / f"{room.template}.tmx")
    tiled = pytmx.TiledMap(str(tmp_path / "floor.tmx"))
    assert [tileset.name for tileset in tiled.tilesets] == ["roomwright", "caves"]
    first = tiled.tilesets[1].firstgid
    sprites = [tiled.tiledgidmap[thing.gid] - first for thing in tiled.get_layer_by_name("things")]
    assert sprites.count(8) == 2
    assert tiled.get_tile_properties_by_gid(tiled.map_gid(first + 1)[0][0])["blocked"] is True


def layers_of(path):
    tiled = json.loads(Path(path).read_text())
    return tiled, {layer["name"]: layer.get("data") for layer in tiled["layers"]}


def test_a_wall_that_was_cut_through_is_not_drawn(tmp_path):
    rows = ["#####", "#...#", "#...#", "#####"]
    (tmp_path / "cell.tmx").write_text(tmx(layer(rows, "base"), rows))
    floor = rw.grow(rooms=4, seed=1, prefabs=[tmp_path / "cell.tmx"])
    floor.save(tmp_path / "floor.tmj")
    base = layers_of(tmp_path / "floor.tmj")[1]["base"]
    [room] = drawn_rooms(floor)
    cut = {s for s in room.squares() if floor.tile_at(*s) != rows[s.y - room.y][s.x - room.x]}
    assert cut
    assert {s for s in room.squares() if not base[s.y * floor.width + s.x]} == cut


def test_the_users_tiles_stand_for_floor_and_wall_and_the_tileset_is_linked(run, tmp_path):
    source = draw(tmp_path / "art", columns=LARGE)
    options = "--tileset", "art/caves.tsx", "--floor-tile", 200, "--wall-tile", "caves:201"
    outputs = "-o", "out/f.tmx", "-o", "f.json"
    assert run("grow", "--prefabs", source, "-s", 1, *options, *outputs).exit_code == 0
    floor = rw.load("f.json")
    tiled, layers = layers_of(resaved(tmp_path / "out/f.tmx"))
    assert tiled["tilesets"][1]["source"] == "../art/caves.tsx"
    first = tiled["tilesets"][1]["firstgid"]
    for name, char, id in (("floor", ".", 200), ("walls", "#", 201)):
        assert [gid == first + id for gid in layers[name]] == [
            square == char for square in "".join(floor.squares)
        ]
    assert_shows(tiles_only(tmp_path / "out/f.tmx"), drawn_rooms(floor)[0], source)
    assert content(read_sheet("out/f.tmx")) == content(floor)


@pytest.mark.parametrize(
    ("columns", "wish", "cause"),
    [
        (SMALL, "moss", "Give a tile's id"),
        (SMALL, "town:1", "which tileset.*'caves'"),
        (SMALL, 16, "no such tile"),
        (LARGE, 200, "no room uses that tile.*--tileset"),
    ],
)
def test_a_tile_that_cannot_be_had_is_refused(tmp_path, columns, wish, cause):
    sheet = read_sheet(draw(tmp_path, columns=columns))
    assert "floor-caves.png" in render(sheet, "tmx", floor_tile=0)
    with pytest.raises(BadInput, match=f"--floor-tile.*{cause}"):
        render(sheet, "tmx", floor_tile=wish)


def test_a_collection_of_pictures_with_animation_and_collision_shapes(tmp_path):
    for side in (8, 16):
        noise(tmp_path / f"{side}.png", side)
    tiles = """<tileset firstgid="1" name="things" tilewidth="16" tileheight="16" columns="0">
      <tile id="0"><image source="8.png"/><animation><frame tileid="0" duration="90"/>
        <frame tileid="7" duration="50"/></animation></tile>
      <tile id="1"><image source="16.png"/><objectgroup><object x="1" y="2">
        <polygon points="0,0 4,0 0,4.5"/></object></objectgroup></tile>
      <tile id="7"><image source="8.png"/></tile></tileset>"""
    rows = ["...", "...", "#.."]
    (tmp_path / "in.tmx").write_text(tmx(layer(rows), rows, tilesets=tiles))
    read_sheet(tmp_path / "in.tmx").save(tmp_path / "out/map.tmx")
    assert raster(tmp_path / "out/map.tmx").tobytes() == raster(tmp_path / "in.tmx").tobytes()
    first, second, _ = layers_of(resaved(tmp_path / "out/map.tmx"))[0]["tilesets"][1]["tiles"]
    assert [frame["tileid"] for frame in first["animation"]] == [0, 7]
    assert second["objectgroup"]["objects"][0]["polygon"][2] == {"x": 0, "y": 4.5}
