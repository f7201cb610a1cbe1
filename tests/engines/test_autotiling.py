"""Terrains are judged from the picture that Tiled draws, in which each tile shows its pattern."""

import json
import re
import warnings
from collections import Counter

import outside
import pytest
from terrain_sets import (
    CAVERN,
    PAINTS,
    SIDE,
    THIRDS,
    blob,
    cavern,
    corners,
    edges,
    save_tileset,
    with_lava,
)
from tiled_maps import content, raster, resaved, run_tiled

import roomwright as rw
from roomwright.errors import BadInput
from roomwright.formats.reading import read_sheet
from roomwright.formats.writing import render
from roomwright.sheet import Sheet

pytestmark = pytest.mark.filterwarnings("ignore:.*no terrain is named")

PLAIN = (1,) * 8
STEPS = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
# A set of one colour cannot mark a tile for a wall that stands alone.
JOINED = Sheet(
    [row.replace("#..#", "...#").replace(".#.#", "...#", n == 2) for n, row in enumerate(CAVERN)]
)
JOINED.squares[3] = CAVERN[3]


def drawn(sheet, tileset, layer, ending="tmx", **options):
    """The pattern of each tile of a layer, by place, read from Tiled's picture."""
    path = tileset.with_name(f"floor.{ending}")
    sheet.save(path, tileset=tileset, force=True, **options)
    picture = raster(path, "--show-layer", f"terrain {layer}")
    shift = picture.width - sheet.width * SIDE
    assert shift in (0, SIDE // 2)
    shift *= b"offsetx" in path.read_bytes().partition(f"terrain {layer}".encode())[2][:60]
    return {
        (x, y): tuple(
            PAINTS.index(
                picture.getpixel((x * SIDE + shift + 4 * a + 1, y * SIDE + shift + 4 * b + 1))
            )
            for a, b in THIRDS
        )
        for x in range(sheet.width)
        for y in range(sheet.height)
    }


def clashes(tiles):
    """The places whose tile differs from the next along the side that they share."""
    return [
        (x, y)
        for (x, y), tile in tiles.items()
        if ((x + 1, y) in tiles and tile[1:4] != tiles[x + 1, y][:4:-1])
        or ((x, y + 1) in tiles and tile[3:6] != tuple(tiles[x, y + 1][n] for n in (1, 0, 7)))
    ]


def is_joined(sheet, x, y, place, chars="#"):
    """Whether all the squares that share one side or corner of a square are of one kind."""
    dx, dy = STEPS[place]
    return all(sheet.tile_at(x + a, y + b) in chars for a in {0, dx} for b in {0, dy})


def quietly(*arguments, **options):
    with warnings.catch_warnings():
        warnings.filterwarnings("error", ".*nearest")
        return drawn(*arguments, **options)


@pytest.mark.parametrize(
    ("kind", "patterns", "places"),
    [("edge", edges(0, 1), range(0, 8, 2)), ("mixed", blob(1, 0), range(8))],
)
def test_walls_join_the_walls_beside_them(tmp_path, kind, patterns, places):
    tileset = save_tileset(tmp_path, ("Stone", kind, ["StoneWalls"], patterns))
    tiles = quietly(JOINED, tileset, "Stone")
    assert not clashes(tiles)
    for (x, y), tile in tiles.items():
        assert tile == tuple(int(n in places and is_joined(JOINED, x, y, n)) for n in range(8))


def test_each_corner_of_a_corner_set_shows_one_square(tmp_path):
    colours = ["Wall", "Grass", "Deep water", "Chasm"]
    tileset = save_tileset(tmp_path, ("Land", "corner", colours, corners(1, 2, 3, 4)))
    sheet = cavern()
    tiles = quietly(sheet, tileset, "Land", "tmj")
    tiles = {
        (x, y): t for (x, y), t in tiles.items() if x < sheet.width - 1 and y < sheet.height - 1
    }
    assert not clashes(tiles)
    for (x, y), tile in tiles.items():
        squares = [sheet.tile_at(x + dx, y + dy) for dx, dy in ((1, 0), (1, 1), (0, 1), (0, 0))]
        assert tile[1::2] == tuple({"#": 1, " ": 1, ".": 2, "~": 3, "_": 4}[s] for s in squares)


def test_walls_drawn_against_floor_fill_the_rock_too(tmp_path):
    tileset = save_tileset(tmp_path, ("Cave", "mixed", ["wall", "floor"], blob(1, 2)))
    tiles = quietly(JOINED, tileset, "Cave")
    assert not clashes(tiles)
    for (x, y), tile in tiles.items():
        assert tile == tuple(1 if is_joined(JOINED, x, y, n, "# ") else 2 for n in range(8))


def test_a_set_whose_borders_lie_on_the_floor_is_painted_so(tmp_path):
    tileset = save_tileset(tmp_path, ("Cave", "mixed", ["wall", "floor"], blob(2, 1)))
    sheet = cavern()
    tiles = quietly(sheet, tileset, "Cave")
    assert not clashes(tiles)
    for (x, y), tile in tiles.items():
        assert tile == tuple(2 if is_joined(sheet, x, y, n, ".~_") else 1 for n in range(8))


def test_flips_and_turns_stand_in_where_the_tileset_allows_them(tmp_path):
    def ways(p):
        turned = [p[n:] + p[:n] for n in (0, 2, 4, 6)]
        return turned + [t[:1] + t[:0:-1] for t in turned]

    few = [pattern for pattern in blob(1, 0) if pattern == max(ways(pattern))]
    assert len(few) == 13
    allowed = '<transformations hflip="1" vflip="1" rotate="1" preferuntransformed="1"/>'
    whole = save_tileset(tmp_path, ("Walls", "mixed", [""], blob(1, 0)), name="whole")
    part = save_tileset(tmp_path, ("Walls", "mixed", [""], few), more=allowed)
    assert quietly(JOINED, part, "Walls") == quietly(JOINED, whole, "Walls")
    with pytest.warns(match="nearest"):
        render(JOINED, "tmx", tileset=save_tileset(tmp_path, ("Walls", "mixed", [""], few)))


def test_a_lacking_tile_is_told_of_and_the_nearest_is_used(tmp_path):
    tee = (1, 0, 1, 0, 1, 0, 0, 0)
    tileset = save_tileset(
        tmp_path, ("Walls", "edge", ["brick"], [p for p in edges(0, 1) if p != tee])
    )
    sheet = Sheet(["#...", "##.#", "#..."])
    said = "no tile that fits 2 of the squares.* x 0, y 1, and wants brick, brick, brick, none"
    with pytest.warns(match=said):
        tiles = drawn(sheet, tileset, "Walls")
    assert sum(a != b for a, b in zip(tiles[0, 1], tee, strict=True)) == 1
    assert sum(tiles[3, 1]) == 1


def test_where_water_cannot_meet_a_wall_it_is_the_water_that_gives_way(tmp_path):
    patterns = sorted({*corners(1, 2), *corners(2, 3)})
    tileset = save_tileset(tmp_path, ("Land", "corner", ["Wall", "Floor", "Water"], patterns))
    with pytest.warns(match="nearest"):
        tiles = drawn(Sheet(["###", "#~~", "#~~"]), tileset, "Land")
    assert [tiles[at][1::2] for at in ((0, 0), (1, 0), (1, 1))] == [
        (1, 2, 1, 1),
        (1, 2, 2, 1),
        (3, 3, 3, 3),
    ]


def exported(sheet, tileset, **options):
    """The layers by name, with the user's tiles as their ids and ours as -1."""
    tiled = json.loads(render(sheet, "tmj", tileset=tileset, **options)["floor.tmj"])
    first = tiled["tilesets"][1]["firstgid"]
    return {
        layer["name"]: [None if not gid else max(-1, gid - first) for gid in layer["data"]]
        for layer in tiled["layers"]
        if "data" in layer and layer["visible"] and layer["opacity"]
    }


def test_tiles_are_picked_by_their_probabilities_and_alike_each_time(tmp_path):
    more = '<tile id="1" probability="0.25"/><tile id="2" probability="0"/>'
    tileset = save_tileset(tmp_path, ("Ground", "mixed", [""], [PLAIN] * 3), more=more)
    field = Sheet(["." * 50] * 50)
    layers = exported(field, tileset)
    counts = Counter(layers["terrain Ground"])
    assert (set(counts), counts[1]) == ({0, 1}, pytest.approx(500, abs=70))
    assert layers == exported(field, tileset)


@pytest.mark.parametrize("kind", ["mixed", "corner"])
@pytest.mark.filterwarnings("ignore:.*nearest")
def test_terrains_are_named_by_flag_and_what_has_none_keeps_a_plain_tile(tmp_path, kind):
    sets = [
        (name, kind, [colour], [PLAIN]) for name, colour in ("Aa", "Bb", ("C", "Lava"), ("Sea", ""))
    ]
    tileset, sheet = save_tileset(tmp_path, *sets), with_lava()
    layers = exported(sheet, tileset, terrain={"Walls": "A", "floor": "B:b", "water": "none"})
    top = [
        next((t for t in reversed(pile) if t is not None), None)
        for pile in zip(*layers.values(), strict=True)
    ]
    shown = {"#": 0, ".": 1, "L": 2, "~": -1, "=": -1}
    pairs = zip("".join(sheet.squares), top, strict=True)
    assert {(char, tile) for char, tile in pairs if char != " "} == set(shown.items())
    named = exported(sheet, tileset, terrain="floor=b", wall_tile=1)
    assert {
        t for t, c in zip(named["unpainted"], "".join(sheet.squares), strict=True) if c == "#"
    } == {1}


def test_a_kind_with_no_terrain_is_told_of_with_the_choices(run, tmp_path):
    save_tileset(tmp_path, ("Desert", "corner", ["Sand", "Brick"], corners(1, 2)))
    cavern().save("in.json")
    said = run("export", "in.json", "--tileset", "art.tsx", "-o", "a.tmx").stderr
    assert re.search("no terrain is named for wall or floor.*Desert:Sand, Desert:Brick", said)
    said = run(
        "export", "in.json", "--tileset", "art.tsx", "--terrain", "wall=brick", "-o", "b.tmx"
    ).stderr
    assert "no terrain is named for water or pit," in said


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"terrain": ["wall"]}, "Write KIND=NAME"),
        ({"terrain": ["wall=moss"]}, "no such terrain. It has Desert:Sand"),
        ({"terrain": ["wall=sand"], "wall_tile": 1}, "disagree"),
        ({"terrain": ["wall=sand"], "tileset": None}, "needs a tileset"),
        ({"embed_tileset": True, "tileset": None}, "needs a tileset"),
    ],
)
def test_a_wish_that_cannot_be_met_is_refused(tmp_path, options, cause):
    tileset = save_tileset(tmp_path, ("Desert", "corner", ["Sand"], corners(0, 1)))
    with pytest.raises(BadInput, match=cause):
        render(cavern(), "tmx", **{"tileset": tileset} | options)


def test_a_damaged_set_is_passed_over_and_marks_on_tiles_that_are_gone_are_not_used(tmp_path):
    sets = ("Floor", "mixed", [""], [PLAIN]), ("Walls", "edge", [""], edges(0, 1))
    tileset = save_tileset(tmp_path, *sets)
    gone = '<wangtile tileid="99" wangid="1,1,1,1,1,1,1,1"/><wangtile '
    text = tileset.read_text().replace("<wangtile ", gone, 1)
    tileset.write_text(text.replace("1,0,1,0,1,0,1,0", "0x1010101"))
    with pytest.warns(match="'Walls'.*0x1010101.*Save the tileset again"):
        layers = exported(cavern(), tileset)
    assert (set(layers["terrain Floor"]), "terrain Walls" in layers) == ({None, 0}, False)


def test_the_same_terrains_in_json_and_in_the_form_before_tiled_1_5(tmp_path):
    patterns = corners(0, 1, 2)
    tileset = save_tileset(tmp_path, ("Terrains", "corner", ["Wall", "Floor"], patterns))
    run_tiled("tiled", "--export-tileset", "json", tileset, tmp_path / "art.tsj")
    old = '<terraintypes><terrain name="Wall"/><terrain name="Floor"/></terraintypes>'
    for id, p in enumerate(patterns):
        marks = ",".join(str(p[n] - 1) if p[n] else "" for n in (7, 1, 5, 3))
        old += f'<tile id="{id}" terrain="{marks}"/>'
    (tmp_path / "old.tsx").write_text(re.sub("<wangsets>.*</wangsets>", old, tileset.read_text()))
    wanted = exported(cavern(), tileset)
    assert len(set(wanted["terrain Terrains"])) > 20
    for other in ("art.tsj", "old.tsx"):
        assert exported(cavern(), tmp_path / other) == wanted


@pytest.mark.parametrize("ending", ["tmx", "tmj"])
def test_an_embedded_tileset_keeps_its_terrains_and_the_floor_reads_back(tmp_path, ending):
    more = '<transformations hflip="1" vflip="0" rotate="0"/><tile id="3" probability="0.5"/>'
    tileset = save_tileset(
        tmp_path / "art", ("Cave", "corner", ["Wall", "Mud"], corners(1, 2)), more=more
    )
    floor, path = rw.grow("a small crypt with water", seed=3), tmp_path / f"maps/floor.{ending}"
    floor.save(path, tileset=tileset, embed_tileset=True)
    run_tiled("tiled", "--export-tileset", "json", tileset, tmp_path / "maps/art.tsj")
    tileset.unlink()
    saved = resaved(path)
    held, own = (
        json.loads(saved.read_text())["tilesets"][1],
        json.loads((tmp_path / "maps/art.tsj").read_text()),
    )
    for name in ("wangsets", "transformations", "tiles", "image"):
        assert held[name] == own[name]
    assert content(read_sheet(saved)) == content(floor)


def test_terrains_follow_edited_walls_at_the_next_export_and_painting_on_them_is_told_of(tmp_path):
    tileset = save_tileset(tmp_path, ("Cave", "corner", ["Wall", "Mud"], corners(1, 2)))
    path, edited = tmp_path / "floor.tmj", cavern()
    cavern().save(path, tileset=tileset)
    tiled = json.loads(path.read_text())
    layers = {layer["name"]: layer.get("data") for layer in tiled["layers"]}
    layers["walls"][edited.width + 1] = layers["walls"][0]
    edited.squares[1] = "##" + edited.squares[1][2:]
    path.write_text(json.dumps(tiled))
    back = read_sheet(path)
    assert "notices" not in back.extra
    assert exported(back, tileset) == exported(edited, tileset)
    layers["terrain Cave"][0] = 0
    path.write_text(json.dumps(tiled))
    assert "'terrain Cave' has been changed" in read_sheet(path).extra["notices"][0]


@pytest.mark.parametrize(
    ("file", "layer", "is_whole"),
    [("templates/grass_walls.tsx", "grass_walls", True), ("tilesheet_wangsets.tsx", "Wall", False)],
)
def test_other_peoples_tilesets(file, layer, is_whole):
    tileset = outside.corpus("tiled-rs") / file
    sheet = rw.grow("a small crypt", seed=3)
    with warnings.catch_warnings(record=True) as told:
        warnings.simplefilter("always")
        tiled = json.loads(render(sheet, "tmj", tileset=tileset)["floor.tmj"])
    [data] = [found["data"] for found in tiled["layers"] if found["name"] == f"terrain {layer}"]
    [marked] = [s["wangtiles"] for s in tiled["tilesets"][1]["wangsets"] if s["name"] == layer]
    patterns = {tiled["tilesets"][1]["firstgid"] + t["tileid"]: tuple(t["wangid"]) for t in marked}
    tiles = {
        divmod(at, sheet.width)[::-1]: patterns[g] for at, g in enumerate(data) if g in patterns
    }
    counts = [re.search(rf"'{layer}' has no tile that fits (\d+)", str(w.message)) for w in told]
    lacking = sum(int(count[1]) for count in counts if count)
    assert len(tiles) > sheet.width * sheet.height / 2
    assert (lacking == 0) == is_whole
    assert len(clashes(tiles)) <= 3 * lacking
