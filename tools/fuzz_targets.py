"""What `fuzz.py` runs: for each parser, functions of bytes and some sound inputs to start from."""

import contextlib
import gzip
import io
import json
import re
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
from roomwright.formats.write.tiled.supplied import Supplied
from roomwright.formats.writing import render
from roomwright.proof import prove
from roomwright.rooms.making import make_room
from roomwright.sheet import Sheet
from roomwright.sheet.codec import sheet_text
from roomwright.store import Store, merging
from roomwright.surveying.condition import parse_condition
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
    parse: Callable[[bytes], object]
    seeds: Callable[[], list[bytes]]
    use: Callable[[bytes], object] | None = None
    """A slower trial of an input that `parse` accepts, for which only some inputs are picked."""
    vocabulary: Callable[[], list[bytes]] | None = None
    """For a parser of English: the words to put into its inputs."""


def upload(data, legend=None):
    return read_upload(data, "fuzz", legend)


def use_upload(data, legend=None):
    """Whatever is accepted must be a sheet that the rest can use."""
    for sheet in upload(data, legend):
        if sheet.width * sheet.height > 2_500:
            continue
        try:
            [again] = read_upload(sheet_text(sheet).encode(), "again")
        except RoomwrightError as error:
            raise AssertionError(f"a reader made a sheet that does not load: {error}") from None
        assert again.to_dict() == sheet.to_dict(), "the sheet changed in a save and a load"
        prove([sheet])
        make_room(sheet, "fuzz")


def use_sheet(data):
    """A sheet file may hold anything in the fields that only the writers look at."""
    use_upload(data)
    [sheet, *_] = upload(data)
    for format in ("md", "plan", "tmj", "board", "svg") if sheet.width * sheet.height < 999 else ():
        with contextlib.suppress(RoomwrightError):
            render(sheet, format, player=zlib.crc32(data) % 4 == 0)


def use_dungeon(data):
    """Whatever is read from a generator's export must be fit to walk."""
    if format_of(Source(data, "fuzz")) in ("watabou", "donjon"):
        faults = prove(upload(data)).faults
        assert not faults, faults[0].text
    use_upload(data)


def grids(data, read=upload):
    for legend in (None, "crawl"):
        with contextlib.suppress(RoomwrightError):
            read(data, legend)
    with contextlib.suppress(RoomwrightError):
        read_apart(Source(data, "fuzz"), None)


def legend(data):
    return read_legend(Source(data, "fuzz"))


def use_legend(data):
    read = legend(data)
    for sample in (b"xgl.\n#@+~", b"0,1\n2,-1", maps.png(ROOM), TMX.format(TMX_DATA[0]).encode()):
        with contextlib.suppress(RoomwrightError):
            use_upload(sample, read)


def with_checksums(png):
    """Hardly a change to a PNG would get past its checksums."""
    mended, at = bytearray(png), 8
    while at + 12 <= len(png):
        end = at + 8 + struct.unpack_from(">I", png, at)[0]
        if end + 4 <= len(png):
            struct.pack_into(">I", mended, end, zlib.crc32(png[at + 4 : end]))
        at = end + 4
    return bytes(mended)


def wrapped(wrap, seeds):
    """The target of a format whose inputs are changed first and only then packed."""
    return Target(lambda data: upload(wrap(data)), seeds, lambda data: use_upload(wrap(data)))


@contextlib.contextmanager
def saved(data, name):
    """The path of a file with this content, in a folder of its own."""
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        Path(folder, name).write_bytes(data)
        yield f"{folder}/{name}"


def tileset(data):
    with saved(data, "art.tsj") as path:
        Supplied(path)


def use_tileset(data):
    with saved(data, "art.tsj") as path:
        render(Sheet(ROOM[1:]), "tmx", tileset=path, embed_tileset=True)


def theme(data):
    with saved(data, "mine.toml") as path:
        return load_theme(path)


def use_theme(data):
    read_words("two labs and a boss", theme(data))


def typed(data):
    """Text as the command line gets it."""
    return data.decode(errors="surrogateescape")


def words(data):
    read_words(typed(data), load_theme(theme_in(typed(data))), ("GUARD ROOM",))


def plan(data):
    outline_of(typed(data))
    return read_plan(typed(data), load_theme())


def use_plan(data):
    """A small plan must grow its rooms, or be refused for what it says."""
    names = {room.name for room in plan(data).rooms if not room.is_junction}
    if len(names) <= 12:
        try:
            floor = grow(sheet=Sheet(plan=typed(data)), seed=zlib.crc32(data))
        except RoomwrightError as error:
            assert isinstance(error, BadInput | CannotGrow), error
            raise
        assert names <= {room.node for room in floor.rooms}


def where(data):
    parse_condition(typed(data))


def link(data):
    """Whatever is read from a link must make a link that says the same."""
    read = links.read_link(typed(data))
    if len(read.text()) <= links.MOST_LENGTH:
        assert links.read_link(read.text()) == read
    return read


def use_link(data):
    if (read := link(data)).floors < 3:
        with tempfile.TemporaryDirectory() as folder:
            links.follow(Studio(folder, f"{folder}/roomwright.db"), read.text())


def workspace(data, addresses=()):
    """Few changes leave a zip readable, so a store or a list of files is zipped first."""
    is_store = data.startswith(b"SQLite")
    with tempfile.TemporaryDirectory() as folder:
        if is_store and not addresses:
            Path(folder, "other.db").write_bytes(data)
            merging.contents_of(f"{folder}/other.db")
            return
        with contextlib.suppress(ValueError, TypeError, AttributeError, RecursionError, IndexError):
            data = zipped([["roomwright.db", data]] if is_store else json.loads(data))
        root = Path(folder, "a", "b")
        root.mkdir(parents=True)
        studio = Studio(root, f"{root}/roomwright.db")
        with studio.store:
            archives.unpack(studio, data)
            for address in addresses:
                assert answer(studio, Request("GET", address)).status == 200, address
        for path in Path(folder).rglob("*") if addresses else ():
            assert path == root.parent or path.is_relative_to(root), path


def use_workspace(data):
    """What was taken in must lie within the workspace, and the page must be able to list it."""
    workspace(data, ("sheets", "trash", "rooms", "workspace"))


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
    [sheet] = read_upload("\n".join(["LAB.", *ROOM]).encode(), "room")
    ours = [next(iter(render(sheet, format).values())) for format in ("tmx", "tmj")]
    return [*ours, *(TMX.format(data).encode() for data in TMX_DATA)]


def tileset_seeds():
    atlas = {"type": "tileset", "name": "art", "tilewidth": 8, "tileheight": 8, "tilecount": 4}
    atlas |= {"image": "art.png", "imagewidth": 16, "imageheight": 16}
    names = [{"name": "wall", "probability": 1}, {"name": "floor", "color": "#00ff00"}]
    patterns = [[1] * 8, [2] * 8, [1, 1, 2, 2, 2, 2, 2, 1], [0, 0, 1, 1, 1, 0, 0, 0]]
    marked = [{"tileid": id, "wangid": pattern} for id, pattern in enumerate(patterns)]
    more = {"transformations": {"rotate": True}, "tiles": [{"id": 1, "probability": 0.5}]}
    sets = [
        {"wangsets": [{"name": "a", "type": type, "colors": names, "wangtiles": marked}]} | more
        for type in ("mixed", "corner", "edge")
    ]
    old = {"terrains": names, "tiles": {"0": {"terrain": [0, 0, 1, -1]}}}
    return [json.dumps(atlas | each).encode() for each in (*sets, old)]


def theme_seeds():
    return [built_in_text("crypt").partition("\n[kinds.TOMB]")[0].encode()]


def known_words():
    """Every word of the reader's own tables, and numbers and signs to go between them."""
    tables = b" ".join(map(Path.read_bytes, sorted(ROOT.glob("src/roomwright/words/*.toml"))))
    signs = b"0 1 2 3 40 9999 4x5 , . ; : ( ) --> -.- [ ] |locked| my no not and of the with in a"
    return sorted(set(re.findall(rb"[a-z']+", tables))) + signs.split() * 30


def encoded(*texts):
    return lambda: [text.encode() for text in texts]


TARGETS = {
    "sheet": Target(upload, sheet_seeds, use_sheet),
    "grids": Target(grids, grid_seeds, lambda data: grids(data, use_upload)),
    "legend": Target(
        legend, encoded(LEGEND, '{"glyphs": {"g": {"thing": "key", "opens": 1}}}'), use_legend
    ),
    "ldtk": Target(upload, ldtk_seeds, use_upload),
    "rexpaint": wrapped(
        lambda data: gzip.compress(data, 1),
        lambda: [
            maps.xp_content(ROOM),
            maps.xp_content(["#.."], [[None, None, "+"]], version=None),
        ],
    ),
    "png": wrapped(
        with_checksums,
        lambda: [maps.png(["#..#", "...."], mode) for mode in ("RGBA", "P", "LA", "1", "I;16")],
    ),
    "tiled": Target(upload, tiled_seeds, use_upload),
    "tileset": Target(tileset, tileset_seeds, use_tileset),
    "vaults": Target(upload, encoded(VAULTS), use_upload),
    "watabou": Target(upload, encoded(json.dumps(maps.watabou())), use_dungeon),
    "donjon": Target(
        upload, encoded(json.dumps(maps.donjon()), json.dumps(maps.donjon(bleed=1))), use_dungeon
    ),
    "theme": Target(theme, theme_seeds, use_theme),
    "words": Target(
        words,
        encoded(
            "A large crypt with two labs, a tall vat hall and a 9 by 7 storage room.",
            "Boss behind a locked door, one secret room, no water, few monsters. Use my rooms.",
            "twenty-five rooms, 3 loops, a dozen guard rooms 4x5, more traps, not small",
        ),
        vocabulary=known_words,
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
        use_plan,
        known_words,
    ),
    "link": Target(
        link,
        encoded(
            "words=a+small+crypt%2C+one+lock&theme=cave&layout=bsp&floors=2&check=0123abcd&seed=7",
            "plan=start+--%3E+a%5Bmy+lab%5D+--%3E+exit&example=rooms&needs=store&seed=%E4%BA%94",
        ),
        use_link,
    ),
    "workspace": Target(workspace, workspace_seeds, use_workspace),
    "where": Target(
        where,
        encoded("loops>=3 and route>120", "not (2 <= rooms < 9 or fill == 0.5) and has(LAB)"),
    ),
}
