import base64
import copy
import json
import random
import re
import tracemalloc
import zlib
from dataclasses import replace

import pytest
from tiled_maps import ROOM, busy_floor, layer, noise, read, tileset, tmx

from roomwright.errors import BadInput, RoomwrightError
from roomwright.formats.writing import render


def data(text, attributes='encoding="csv"'):
    return tmx(layer(ROOM, data=f"<data {attributes}>{text}</data>"))


def thing(attributes, body=""):
    return tmx(
        f'{layer(ROOM)}<objectgroup><object id="4" {attributes}>{body}</object></objectgroup>'
    )


def said(name, value, type="string"):
    return f'<properties><property name="{name}" type="{type}" value="{value}"/></properties>'


BAD = {
    **{
        f"is {o}": tmx("", more=f'orientation="{o}"')
        for o in ("isometric", "hexagonal", "staggered")
    },
    "a Tiled tileset, not a map": tileset(),
    "line 6.*not valid XML": tmx(layer(ROOM))[:-9].replace("\n", "", 1),
    "declares XML entities": '<!DOCTYPE map [<!ENTITY a "b">]><map>&a;</map>',
    "nests over 64": tmx("<group>" * 70 + "</group>" * 70),
    "calls for 28 tiles, but it holds 2": data("1,2"),
    "calls for 28 tiles, but it holds more": data("1," * 40),
    "tile 2 is 'x'": data("1,x"),
    "tile 1 is '-1'": data("-1"),
    "not valid base64": data("!!", 'encoding="base64"'),
    "data is damaged": data("AAAAAAAA", 'encoding="base64" compression="zstd"'),
    "compression 'lz4' is unknown": data("AAAA", 'encoding="base64" compression="lz4"'),
    "tile 1 is in no tileset": tmx(layer(ROOM), tilesets=""),
    "5,000 by 4 squares, over the limit": tmx("").replace('width="7"', 'width="5000"'),
    'width is "nan"': tmx("").replace('width="7"', 'width="nan"'),
    "infinite and empty": tmx("", more='infinite="1"'),
    "int property 'hp' is .many.": thing('type="prop"', said("hp", "many", "int")),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_refusal_names_the_file_and_the_cause(cause):
    with pytest.raises(BadInput, match=rf"^map\.tmx.*{cause}"):
        read(BAD[cause])


def test_packed_data_is_not_unpacked_past_the_layer():
    bomb = base64.b64encode(zlib.compress(bytes(30_000_000), 1)).decode()
    text = data(bomb, 'encoding="base64" compression="zlib"')
    read(tmx(layer(ROOM)))
    tracemalloc.start()
    with pytest.raises(BadInput, match="it holds more"):
        read(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3_000_000


def test_what_objects_inherit_counts_toward_the_size_limit():
    tiles = tileset(tiles=f'<tile id="5">{said("lore", "x" * 1_000_000)}</tile>')
    crowd = '<object gid="6" y="8"/>' * 100
    with pytest.raises(BadInput, match="comes to over 64 MB"):
        read(tmx(f"<objectgroup>{crowd}</objectgroup>", tilesets=tiles))


def test_sparse_layers_are_not_spread_out_into_a_huge_skin():
    corners = "".join(f'<chunk x="{n}" y="{n}" width="1" height="1">1</chunk>' for n in (0, 299))
    body = layer(ROOM, "floor", data=f'<data encoding="csv">{corners}</data>') * 101
    sheet = read(tmx(body, more='infinite="1"'))
    assert (sheet.width, sheet.extra.get("skin")) == (300, None)
    assert "too large to keep" in sheet.extra["notices"][-1]


def test_an_upload_opens_no_other_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "caves.tsx").write_text(tileset(""))
    (tmp_path / "rat.tx").write_text("<template><object/></template>")
    noise(tmp_path / "caves.png", 32)
    for text in (
        tmx(layer(ROOM), tilesets=f'<tileset firstgid="1" source="{tmp_path}/caves.tsx"/>'),
        thing('template="rat.tx"'),
    ):
        with pytest.raises(BadInput, match="upload cannot name other files"):
            read(text)
    sheet = read(tmx(layer(ROOM)).replace("caves.png", f"{tmp_path}/caves.png"))
    assert list(render(sheet, "tmx")) == ["floor.tmx", "floor-tiles.png"]
    assert str(tmp_path) not in json.dumps(sheet.to_dict())

    sheet.extra["skin"]["tilesets"] = [{"firstgid": 1, "source": str(tmp_path / "caves.tsx")}]
    with pytest.raises(BadInput, match="cannot name other files"):
        render(sheet, "tmx")


ODD = [None, True, -1, 0, 1.5, 2**31, 10**30, "", "x", "\0", [], [[]], [1], {}, {"a": 1}]


def spoiled(value, dice):
    """A copy of some JSON with one value, at any depth, replaced."""
    value = holder = copy.deepcopy(value)
    while True:
        key = dice.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if isinstance(holder[key], dict | list) and holder[key] and dice.random() < 0.9:
            holder = holder[key]
        else:
            holder[key] = dice.choice(ODD)
            return value


def refused(action, *arguments, **options):
    try:
        action(*arguments, **options)
    except RoomwrightError:
        return True
    return False


def test_damaged_maps_and_skins_give_only_our_own_errors():
    dice = random.Random(1)
    text = thing('type="key" gid="6" x="8" y="16"', said("opens", "3", "int"))
    values = [match.span(1) for match in re.finditer('"([^"]*)"', text)]
    exported = json.loads(
        render(replace(busy_floor(), heights=[], ceilings=[]), "tmj")["floor.tmj"]
    )
    exported["tilesets"][0]["tiles"][8:] = []
    sheet = read(text)
    skin = sheet.extra["skin"] | {"origin": [0, 0]}
    outcomes = set()
    for _ in range(120):
        start, end = dice.choice(values)
        sheet.extra["skin"] = spoiled(skin, dice)
        outcomes |= {
            ("xml", refused(read, f"{text[:start]}{dice.choice(ODD)}{text[end:]}")),
            ("json", refused(read, spoiled(exported, dice))),
            ("skin", refused(render, sheet, "tmx", pixels=8)),
        }
    assert len(outcomes) == 6
