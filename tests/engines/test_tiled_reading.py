import base64
import gzip
import json
import struct
import sys
import zlib

import pytest
from tiled_maps import READ, ROOM, gids, layer, read, tileset, tmx

from roomwright.errors import BadInput
from roomwright.formats.reading import read_sheet
from roomwright.sheet import Note, Thing

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}
HALL = ["......"] * 4


def packed(numbers, compression):
    data = struct.pack(f"<{len(numbers)}I", *numbers)
    return base64.b64encode(PACKERS[compression](data)).decode()


def tmj(layer_fields, **tileset_fields):
    tiles = [
        {"id": 1, "properties": [{"name": "blocked", "type": "bool", "value": True}]},
        *({"id": id, "type": type} for id, type in ((2, "water"), (3, "pit"), (4, "door"))),
    ]
    size, tile = {"width": 7, "height": 4}, {"tilewidth": 8, "tileheight": 8}
    return {
        **size | tile,
        "tilesets": [
            {"firstgid": 1, "name": "caves"} | tile | (tileset_fields or {"tiles": tiles})
        ],
        "layers": [{"type": "tilelayer", "name": "a"} | size | layer_fields],
    }


def objects(body, name="Objects", legend=None, rows=HALL):
    group = f'<objectgroup name="{name}">{body}</objectgroup>'
    return read(tmx(layer(rows, "Floor") + group, rows), legend)


def properties(**given):
    types = {bool: "bool", int: "int", str: "string"}
    entries = (
        f'<property name="{k}" type="{types[type(v)]}" value="{v}"/>' for k, v in given.items()
    )
    return f"<properties>{''.join(entries)}</properties>"


@pytest.fixture
def legend(tmp_path):
    def write(text):
        (tmp_path / "mine.toml").write_text(text)
        return tmp_path / "mine.toml"

    return write


def test_tiles_say_what_they_are():
    sheet = read(tmx(layer(ROOM)))
    assert (sheet.squares, sheet.things, sheet.name) == (READ, [Thing("door", 6, 2)], "map")


@pytest.mark.parametrize("compression", PACKERS)
def test_base64_in_both_syntaxes(compression):
    text = packed(gids(ROOM), compression)
    data = f'<data encoding="base64" compression="{compression}">\n  {text}\n </data>'
    assert read(tmx(layer(ROOM, data=data))).squares == READ
    assert (
        read(tmj({"data": text, "encoding": "base64", "compression": compression})).squares == READ
    )


def test_an_element_a_tile_and_a_json_array():
    tiles = "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in gids(ROOM))
    assert read(tmx(layer(ROOM, data=f"<data>{tiles}</data>"))).squares == READ
    assert read(tmj({"data": gids(ROOM)})).squares == READ


@pytest.mark.parametrize("flags", range(16))
def test_flips_change_no_square(flags):
    assert read(tmj({"data": [gid | flags << 28 for gid in gids(ROOM)]})).squares == READ


def test_a_tileset_from_before_tiled_1_2():
    old = {"tileproperties": {"1": {"solid": "true"}, "0": {"solid": "false"}}}
    old["tiles"] = {"2": {"type": "water"}, "3": {"type": "pit"}}
    assert read(tmj({"data": gids(ROOM)}, **old)).squares == READ


def test_an_infinite_map_is_cut_to_what_is_drawn():
    chunks = """<data encoding="csv"><chunk x="-3" y="-2" width="3" height="2">0,0,0,0,2,1</chunk>
        <chunk x="0" y="0" width="2" height="2">1,3,0,0</chunk></data>"""
    key = '<objectgroup><object type="key" x="-4" y="-4"/></objectgroup>'
    sheet = read(tmx(layer(ROOM, "Ground", data=chunks) + key, more='infinite="1"'))
    assert (sheet.squares, sheet.things) == (["#.  ", "  .~"], [Thing("key", 1, 0)])


def test_groups_pass_down_their_offset_name_and_visibility():
    dot = ["*     ", *["      "] * 3]
    moved = layer(dot, more='offsetx="8"')
    body = f"""{layer(HALL)}<group name="Walls" offsetx="8.4"><group offsety="15">{moved}</group>
        </group><group visible="0">{layer(dot, "water")}</group>"""
    sheet = read(tmx(body, HALL))
    assert sheet.squares == ["......", "......", "..#...", "......"]
    assert "Layer 'water' is hidden, so it is not read." in sheet.extra["notices"]


@pytest.mark.parametrize(
    ("name", "more", "square"),
    [
        ("Walls", "", "#"),
        ("WallTiles_2", "", "#"),
        ("collision layer", 'visible="0"', "#"),
        ("Water", "", "~"),
        ("pits", "", "_"),
        ("wall shadows", "", "."),
    ],
)
def test_a_layer_says_what_its_tiles_are(name, more, square):
    assert read(tmx(layer([".."]) + layer([" *"], name, more), [".."])).squares == [f".{square}"]


@pytest.mark.parametrize(
    ("tile", "square"),
    [
        (properties(Collides=True), "#"),
        (properties(walkable=False), "#"),
        (properties(blocked=False), "."),
        (properties(blocked=True, water=True), "~"),
        ('<objectgroup><object width="8" height="8"/></objectgroup>', "#"),
        (properties(walkable=True) + '<objectgroup><object width="8"/></objectgroup>', "."),
    ],
)
def test_tile_properties_and_collision_shapes(tile, square):
    tiles = tileset(tiles=f'<tile id="5">{tile}</tile>')
    assert read(tmx(layer([".*"]), [".."], tilesets=tiles)).squares == [f".{square}"]


def test_litter_leaves_water_and_walls_but_a_bridge_and_a_door_do_not():
    body = (
        layer(["~~###"]) + layer(["* *  "]) + layer([" * * "], "Floor") + layer(["    *"], "Doors")
    )
    sheet = read(tmx(body, ["....."]))
    assert (sheet.squares, sheet.things) == (["~.##."], [Thing("door", 4, 0)])


@pytest.mark.parametrize(
    ("drawn", "meant"),
    [
        (" . |...", " . |..."),
        ("     | ### | ... | ### |     ", "     | ### | ... | ### |     "),
        ("    | ## |    ", "....|.##.|...."),
        ("  # |... |... ", "..#.|....|...."),
        ("      | #### | #  # | #### ", "      | #### | #..# | #### "),
        ("  |  ", "..|.."),
    ],
    ids=["shape", "passage", "furniture", "rug", "outline", "blank"],
)
def test_empty_squares_are_floor_only_where_no_floor_is_drawn(drawn, meant):
    rows = drawn.split("|")
    sheet = read(tmx(layer(rows), rows))
    assert sheet.squares == meant.split("|")
    assert ("draws no floor" in str(sheet.extra.get("notices"))) == (drawn != meant)


def test_the_map_or_the_legend_settles_empty_squares(legend):
    assert read(tmx(properties(empty="rock") + layer([" # "]), ["..."])).squares == [" # "]
    assert read(tmx(layer([" . "]), ["..."]), legend('tiled.empty = "floor"')).squares == ["..."]


def test_a_legend_beats_the_usual_names(legend):
    tiles = tileset(tiles=f'<tile id="0">{properties(lava=True)}</tile>')
    body = layer([".#~_**"]) + layer(["    * "], "Big Rocks") + layer(["     *"], "Walls")
    body += '<objectgroup><object name="Orc" x="1" y="1"/></objectgroup>'
    mine = legend("""
        layers.big_rocks = "wall"
        [tiled]
        layers.Walls = "ignore"
        properties.lava = "pit"
        tiles = {1 = "water", "caves:2" = "wall", "other:3" = "wall"}
        objects.orc = "monster"
    """)
    sheet = read(tmx(body, HALL[:1], tilesets=tiles), mine)
    assert (sheet.squares, sheet.things) == (["_~#.#."], [Thing("monster", 0, 0, "Orc")])


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("tiled.walls = 1", "tiled.walls is unknown"),
        ('tiled.layers.a = "lava"', "tiled.layers.a is 'lava'"),
        ("tiled.tiles = [1]", "tiled.tiles must be a table"),
        ("tiled.objects.a = 1", "tiled.objects.a must be a type"),
        ("tiled.empty = 0", "tiled.empty is 0"),
    ],
)
def test_a_mistake_in_the_legend_is_named_by_its_key(legend, text, said):
    with pytest.raises(BadInput, match=f"mine.*{said}"):
        read(tmx(layer(ROOM)), legend(text))


@pytest.mark.parametrize(
    ("item", "square"),
    [
        ('x="16" y="8" width="8" height="8"', (2, 1)),
        ('x="16" y="8" width="8" height="8" gid="6"', (2, 0)),
        ('x="16" y="24" width="8" height="24" gid="2147483654"', (2, 2)),
        ('x="16" y="8" width="8" height="8" gid="6" rotation="90"', (2, 1)),
        ('x="16" y="8" width="8" height="8" rotation="180"', (1, 0)),
        ('x="23.9" y="8"', (2, 1)),
        ('x="48" y="32"', (5, 3)),
    ],
)
def test_where_an_object_stands(item, square):
    assert objects(f'<object type="item" {item}/>').things == [Thing("item", *square)]


def test_objects_become_things_with_their_properties():
    said = properties(facing="Left", solid=True, cost=3, opens=7, lock="", hp=12)
    sheet = objects(
        f'<object name="ogre" class="Monster" x="1" y="1">{said}</object>'
        '<object type="Altar" x="9" y="1"/><object name="Start" x="17" y="1"/>'
        '<object name="urn" x="25" y="1"><point/></object>'
    )
    assert sheet.things == [
        Thing("monster", 0, 0, "ogre", "west", True, 3, opens=7, extra={"hp": 12}),
        Thing("Altar", 1, 0),
        Thing("entrance", 2, 0, "Start"),
        Thing("prop", 3, 0, "urn"),
    ]
    assert objects('<object name="rat"/>', "Enemies").things == [Thing("monster", 0, 0, "rat")]


def test_text_named_shapes_and_map_properties_become_notes():
    sheet = objects(
        '<object x="8" y="8" width="8" height="8"><text>Cold &amp;\ndark</text></object>'
        '<object name="LAB" width="40" height="24"/><object width="8" height="8"/>'
    )
    assert sheet.notes == [Note(1, 1, "Cold &\ndark"), Note(2, 1, "LAB")]
    assert "no name or class (1)" in sheet.extra["notices"][0]
    sheet = read(tmx(properties(kind="vat", note="Warm.") + layer(ROOM)))
    assert sheet.notes == [Note(3, 2, "VAT. Warm.")]


def test_shapes_on_a_collision_layer_are_walls_and_a_wide_door_opens_them():
    sheet = objects(
        '<object width="48" height="8"/><object y="8"><polygon points="0,0 26,24 0,24"/></object>'
        '<object type="door" x="16" width="16" height="8"/>'
        '<object type="water" x="32" y="16" width="16" height="8"><ellipse/></object>',
        "Collision",
    )
    assert sheet.squares == ["##..##", "#.....", "##..~~", "###..."]
    assert sheet.things == [Thing("door", 2, 0), Thing("door", 3, 0)]


def test_tilesets_and_templates_are_found_beside_the_file_that_names_them(tmp_path):
    for folder in ("maps", "parts/deep"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "parts/caves.json").write_text(json.dumps(tmj({})["tilesets"][0]))
    (tmp_path / "parts/deep/beasts.tsx").write_text(tileset("", '<tile id="1" type="monster"/>'))
    (tmp_path / "parts/rat.tx").write_text(
        '<template><tileset firstgid="1" source="deep/beasts.tsx"/>'
        f'<object name="rat" gid="2" width="8" height="8">{properties(cost=1, hp=2)}</object>'
        "</template>"
    )
    rat = f'<object template="../parts/rat.tx" x="8" y="16">{properties(cost=5)}</object>'
    linked = '<tileset firstgid="1" source="..\\parts\\caves.json"/>'
    path = tmp_path / "maps/room.xml"
    path.write_text(tmx(f"{layer(ROOM)}<objectgroup>{rat}</objectgroup>", tilesets=linked))
    sheet = read_sheet(path)
    assert sheet.squares == READ
    assert sheet.things[1] == Thing("monster", 1, 1, "rat", cost=5, extra={"hp": 2})
    (tmp_path / "parts/deep/beasts.tsx").unlink()
    with pytest.raises(BadInput, match=r"rat\.tx.*beasts\.tsx.*not there"):
        read_sheet(path)


def test_an_old_doctype_and_utf_16_are_no_obstacle(tmp_path):
    doctype = '<?xml version="1.0" encoding="UTF-16"?><!DOCTYPE map SYSTEM "map.dtd">'
    text = tmx(layer(ROOM)).replace('<?xml version="1.0"?>', doctype)
    (tmp_path / "old.tmx").write_bytes(text.encode("utf-16"))
    assert read_sheet(tmp_path / "old.tmx").squares == READ
