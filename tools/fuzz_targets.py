"""What `fuzz.py` runs: for each parser, a function of bytes and some sound inputs to start from."""

import contextlib
import gzip
import io
import json
import sqlite3
import struct
import sys
import tempfile
import warnings
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from roomwright.api import grow
from roomwright.designer import archives, links
from roomwright.designer.messages import Request
from roomwright.designer.routes import answer
from roomwright.designer.studio import Studio
from roomwright.errors import BadInput, CannotGrow, RoomwrightError
from roomwright.formats.legends.loading import read_legend
from roomwright.formats.read.detection import format_of
from roomwright.formats.read.text import read_apart
from roomwright.formats.reading import read_upload
from roomwright.formats.source import Source
from roomwright.proof import prove
from roomwright.rooms.making import make_room
from roomwright.sheet import Sheet
from roomwright.sheet.codec import sheet_text
from roomwright.store import Store
from roomwright.themes.loading import built_in_text, load_theme
from roomwright.words import read_words, theme_in
from roomwright.words.plan import outline_of, read_plan

ROOT = Path(__file__).parent.parent
sys.path.append(str(ROOT / "tests"))

import foreign_maps as maps  # noqa: E402

ROOM = ["##+##", "#.~.#", "#...#", " ### "]
LEGEND = """base = "crawl"
[glyphs]
g = { thing = "monster", name = "goblin", facing = "east", cost = 2 }
l = { tile = "lava", open = false, height = 1, ceiling = 4 }
[numbers]
-1 = "pit"
other = "floor"
[colours]
"#000" = "wall"
[layers]
Rocks = "wall"
[names]
Orc = "monster"
[tiled]
empty = "floor"
[tiled.layers]
Rocks = "wall"
"""
TMX = """<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
 <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="2" columns="2">
  <tile id="1"><properties><property name="blocked" type="bool" value="true"/></properties></tile>
 </tileset>
 <group name="g" offsetx="8"><layer name="Floor" width="3" height="2">{}</layer></group>
 <objectgroup name="o"><object id="1" type="door" name="d" x="8" y="0" width="8" height="8">
  <properties><property name="lock" value="red"/></properties></object>
  <object id="3" name="lever" x="1" y="1">
  <properties><property name="opens" type="object" value="1"/></properties></object>
  <object id="2" x="0" y="8"><text>LAB.</text></object></objectgroup>
</map>"""
VAULTS = """{{ lua }}
NAME: a
MONS: orc w:5 / rat, bat
KFEAT: O = granite_statue
KMONS: z = rat ; dagger
SUBST: ? = x:5 ., A : xc
NSUBST: D = 1:+ / *:x
MAP
xDDAx
x1?Oz
ENDMAP
NAME: b
MAP
x.@
ENDMAP
"""
TMX_DATA = (
    '<data encoding="csv">2,1,2,1,1,2147483649</data>',
    '<data encoding="base64">AgAAAAEAAAACAAAAAQAAAAEAAAABAAAA</data>',
    '<data encoding="csv"><chunk x="-2" y="0" width="2" height="1">1,2</chunk></data>',
)


class Target(NamedTuple):
    run: Callable[[bytes], object]
    seeds: Callable[[], list[bytes]]


def upload(data, legend=None):
    """Read a file, and hold whatever is accepted to being a sheet that the rest can use."""
    for sheet in read_upload(data, "fuzz", legend):
        if sheet.width * sheet.height > 2_500:
            continue
        try:
            [again] = read_upload(sheet_text(sheet).encode(), "again")
        except RoomwrightError as error:
            raise AssertionError(f"a reader made a sheet that does not load: {error}") from None
        assert again.to_dict() == sheet.to_dict(), "the sheet changed in a save and a load"
        # Past this size they would take the time that is meant for the parser.
        if sheet.width * sheet.height <= 250:
            prove([sheet])
            make_room(sheet, "fuzz")


def dungeon(data):
    """Whatever is read from a generator's export must be fit to walk."""
    upload(data)
    if format_of(Source(data, "fuzz")) in ("watabou", "donjon"):
        faults = prove(read_upload(data, "fuzz")).faults
        assert not faults, faults[0].text


def grids(data):
    for legend in (None, "crawl"):
        with contextlib.suppress(RoomwrightError):
            upload(data, legend)
    with contextlib.suppress(RoomwrightError):
        read_apart(Source(data, "fuzz"), None)


def legend(data):
    read = read_legend(Source(data, "fuzz"))
    for sample in (b"xgl.\n#@+~", b"0,1\n2,-1", maps.png(ROOM), TMX.format(TMX_DATA[0]).encode()):
        with contextlib.suppress(RoomwrightError):
            upload(sample, read)


def png(data):
    """Checksums are mended first, or hardly a change would get past them."""
    mended, at = bytearray(data), 8
    while at + 12 <= len(data):
        end = at + 8 + struct.unpack_from(">I", data, at)[0]
        if end + 4 <= len(data):
            struct.pack_into(">I", mended, end, zlib.crc32(data[at + 4 : end]))
        at = end + 4
    upload(bytes(mended))


def theme(data):
    with tempfile.NamedTemporaryFile(suffix=".toml") as file:
        file.write(data)
        file.flush()
        read_words("two labs and a boss", load_theme(file.name))


def words(data):
    text = data.decode(errors="surrogateescape")
    read_words(text, load_theme(theme_in(text)), ("GUARD ROOM",))


def plan(data):
    """A small plan that is read must grow its rooms, or be refused for what it says."""
    text = data.decode(errors="surrogateescape")
    outline_of(text)
    names = {room.name for room in read_plan(text, load_theme()).rooms if not room.is_junction}
    # Growing takes a hundred times as long, so only a few do.
    if (seed := zlib.crc32(data)) % 8 == 0 and len(names) <= 12:
        try:
            floor = grow(sheet=Sheet(plan=text), seed=seed)
        except RoomwrightError as error:
            assert isinstance(error, BadInput | CannotGrow), error
            raise
        assert names <= {room.node for room in floor.rooms}


def where(data):
    from roomwright.surveying.condition import parse_condition

    parse_condition(data.decode(errors="surrogateescape"))


def link(data):
    """Whatever is read from a link must make a link that says the same, and grow or be refused."""
    read = links.read_link(data.decode(errors="surrogateescape"))
    if len(read.text()) <= links.MOST_LENGTH:
        assert links.read_link(read.text()) == read
    # Growing takes a thousand times as long, so only a few do.
    if zlib.crc32(data) % 50 == 0 and read.floors < 3:
        with tempfile.TemporaryDirectory() as folder:
            links.follow(Studio(folder, f"{folder}/roomwright.db"), read.text())


def workspace(data):
    """Few changes leave a zip readable, so a store or a list of files is zipped first."""
    if data.startswith(b"SQLite"):
        data = zipped([["roomwright.db", data]])
    with contextlib.suppress(ValueError, TypeError, AttributeError, RecursionError, IndexError):
        data = zipped(json.loads(data))
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder, "a", "b")
        root.mkdir(parents=True)
        studio = Studio(root, f"{root}/roomwright.db")
        with studio.store:
            archives.unpack(studio, data)
            for path in Path(folder).rglob("*"):
                assert path == root.parent or path.is_relative_to(root), path
            for address in ("sheets", "trash", "rooms", "workspace"):
                assert answer(studio, Request("GET", address)).status == 200, address


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive, warnings.catch_warnings(action="ignore"):
        for name, content in members:
            is_plain = isinstance(content, str | bytes)
            archive.writestr(name, content if is_plain else json.dumps(content))
    return packed.getvalue()


def workspace_seeds():
    [sheet] = read_upload("\n".join(["LAB.", *ROOM]).encode(), "room")
    sheet.id = "lab"
    with tempfile.TemporaryDirectory() as folder, Store(f"{folder}/roomwright.db") as store:
        store.harvest(sheet)
        # Small pages, so that the whole store fits in an input.
        with contextlib.closing(sqlite3.connect(store.path)) as connection:
            connection.executescript("PRAGMA page_size = 512; VACUUM")
            database = connection.serialize()
    members = [
        ["w/sheets/lab.json", sheet.to_dict()],
        ["w/sheets/copy.json", sheet.to_dict() | {"name": "Copy"}],
        ["w/themes/mine.toml", 'extends = "crypt"'],
        ["w/.roomwright/trash/old.0123abcd.json", sheet.to_dict()],
        ["w/.roomwright/harvested.json", {"sheets": {"lab": "0"}}],
    ]
    return [json.dumps(members).encode(), zipped(members), database]


def sheet_seeds():
    return [
        (ROOT / "tests/samples" / name).read_bytes() for name in ("floor.json", "vat-hall.json")
    ]


def grid_seeds():
    texts = ["LAB. Cold.\n" + "\n".join(ROOM), "0,1,0\n1,1,2\n\nTwo\n1,1\n1,1", '"#";.\n1,0;1']
    texts += ["1 1   1\n1 1 1 1", "0110\n1111", "xx@x\nxG{x", "1\t1\n2\t1"]
    texts += ["role: boss\ndepths: 2-5\n##\n..\n\n---\n\nonce,dungeon\n..\n##", "AB = [\n'#.',\n]"]
    nested = {"object": {"rows": ["|h "], "terrain": {"|": "t_wall"}, "furniture": {"h": "chair"}}}
    texts += [json.dumps([nested]), '{"walls": [[1, 0]], "floor": [[1, 1]], "role": "boss"}']
    layers = {"tiles": [[1, 1], [2, 1]], "props": [[0, 3], [0, 0]]}
    values = [[[0, 1], [1, 2]], ROOM, {"a": ROOM, "b": [[1]]}, [{"id": "a", "layers": layers}]]
    return [text.encode() for text in (*texts, *map(json.dumps, values))]


def ldtk_seeds():
    things = [
        maps.entity("Door", (16, 0), (32, 16), lock="red"),
        maps.entity("Note", (24, 24), pivot=(0.5, 0.5), text="LAB."),
        maps.entity("Water", (16, 16)),
        maps.entity("Orc", (32, 16), facing="North", life=3, chance=0.5, one_of=["a"])
        | {"iid": "o"},
        maps.entity("Lever", (16, 16), opens={"entityIid": "o"}),
    ]
    fine = maps.int_grid(["02", "20"], "Fine", 2, 8)
    level = maps.level("A", fine, maps.int_grid(["1111", "1001"]), entities=things, kind="LAB")
    return [maps.ldtk(level), maps.ldtk(worlds=[{"identifier": "W", "levels": [level]}])]


def tiled_seeds():
    from roomwright.formats.writing import render

    [sheet] = read_upload("\n".join(["LAB.", *ROOM]).encode(), "room")
    ours = [next(iter(render(sheet, format).values())) for format in ("tmx", "tmj")]
    return [*ours, *(TMX.format(data).encode() for data in TMX_DATA)]


def theme_seeds():
    return [built_in_text("crypt").partition("\n[kinds.TOMB]")[0].encode()]


def encoded(*texts):
    return lambda: [text.encode() for text in texts]


TARGETS = {
    "sheet": Target(upload, sheet_seeds),
    "grids": Target(grids, grid_seeds),
    "legend": Target(legend, encoded(LEGEND, '{"glyphs": {"g": {"thing": "key", "opens": 1}}}')),
    "ldtk": Target(upload, ldtk_seeds),
    "rexpaint": Target(
        lambda data: upload(gzip.compress(data, 1)),
        lambda: [
            maps.xp_content(ROOM),
            maps.xp_content(["#.."], [[None, None, "+"]], version=None),
        ],
    ),
    "png": Target(
        png, lambda: [maps.png(["#..#", "...."], mode) for mode in ("RGBA", "P", "LA", "1", "I;16")]
    ),
    "tiled": Target(upload, tiled_seeds),
    "vaults": Target(upload, encoded(VAULTS)),
    "watabou": Target(dungeon, encoded(json.dumps(maps.watabou()))),
    "donjon": Target(dungeon, encoded(json.dumps(maps.donjon()), json.dumps(maps.donjon(bleed=1)))),
    "theme": Target(theme, theme_seeds),
    "words": Target(
        words,
        encoded(
            "A large crypt with two labs, a tall vat hall and a 9 by 7 storage room.",
            "Boss behind a locked door, one secret room, no water, few monsters. Use my rooms.",
            "twenty-five rooms, 3 loops, a dozen guard rooms 4x5, more traps, not small",
        ),
    ),
    "plan": Target(
        plan,
        encoded(
            "start --> hub[a tall hall] --> boss --> exit\nhub -->|locked red| shop\n"
            "hub --- study[the red key in a library]; hub -.- cache\nboss -->|shortcut| start",
            '```mermaid\nflowchart LR\n%% so\na(["a 9 by 7 LAB"]):::x -- locked --> b & c\n```',
            "a ---|junction 1| b; b ---|junction 1| c; a ---|junction 1| c; c -->|lift| d",
            "a>b>c>a;a>d-.-e;d>|locked|f>b2[key]",
        ),
    ),
    "link": Target(
        link,
        encoded(
            "words=a+small+crypt%2C+one+lock&theme=cave&layout=bsp&floors=2&check=0123abcd&seed=7",
            "plan=start+--%3E+a%5Bmy+lab%5D+--%3E+exit&example=rooms&needs=store&seed=%E4%BA%94",
        ),
    ),
    "workspace": Target(workspace, workspace_seeds),
    "where": Target(
        where,
        encoded("loops>=3 and route>120", "not (2 <= rooms < 9 or fill == 0.5) and has(LAB)"),
    ),
}
