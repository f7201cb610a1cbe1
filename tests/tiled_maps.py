"""Small Tiled maps for tests, and the programs that judge ours."""

import json
import os
import random
import subprocess

import outside
from PIL import Image

from roomwright.formats.reading import read_sheet, read_upload
from roomwright.sheet import Note, Sheet, Thing, Tile

GIDS = {" ": 0, ".": 1, "#": 2, "~": 3, "_": 4, "+": 5, "*": 6}
TILES = """
 <tile id="1"><properties><property name="blocked" type="bool" value="true"/></properties></tile>
 <tile id="2" type="Water"/><tile id="3" class="pit"/><tile id="4" type="door"/>"""
ROOM = ["#####  ", "#..~###", "#._...+", "#######"]
READ = ["#####  ", "#..~###", "#._....", "#######"]


def tileset(head='firstgid="1"', tiles=TILES, columns=4):
    return f"""<tileset {head} name="caves" tilewidth="8" tileheight="8" columns="{columns}"
      tilecount="{columns**2}"><image source="caves.png" width="{8 * columns}"
      height="{8 * columns}"/>{tiles}</tileset>"""


def gids(rows):
    return [GIDS[char] for row in rows for char in row]


def layer(rows, name="Tile Layer 1", more="", data=None):
    data = data or f'<data encoding="csv">{",".join(map(str, gids(rows)))}</data>'
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    return f'<layer name="{name}" {size} {more}>{data}</layer>'


def tmx(body, rows=ROOM, more='orientation="orthogonal"', tilesets=None):
    size = f'width="{len(rows[0])}" height="{len(rows)}" tilewidth="8" tileheight="8"'
    tilesets = tileset() if tilesets is None else tilesets
    return f'<?xml version="1.0"?>\n<map version="1.8" {size} {more}>{tilesets}\n{body}</map>'


def read(text, legend=None):
    text = text if isinstance(text, str) else json.dumps(text)
    [sheet] = read_upload(text.encode(), "map.tmx", legend)
    return sheet


def noise(path, side):
    """A tileset picture in which no tile looks like another, or like itself turned."""
    Image.frombytes("RGB", (side, side), random.Random(side).randbytes(3 * side * side)).save(path)


def run_tiled(program, *arguments):
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    command = [outside.program(program), *map(str, arguments)]
    subprocess.run(command, env=environment, check=True, capture_output=True, timeout=120)


def resaved(path, format="json", *options):
    """The path of the map as Tiled itself saves it."""
    target = path.with_name(f"{path.stem}-resaved.{format}")
    run_tiled("tiled", *options, "--export-map", format, path, target)
    return target


def raster(path, *options):
    target = path.with_name(f"{path.name}-raster.png")
    run_tiled("tmxrasterizer", "--no-smoothing", *options, path, target)
    return Image.open(target).convert("RGBA")


def content(sheet):
    return sheet.squares, sheet.heights, sheet.ceilings, sheet.things, sheet.notes, sheet.legend


AWKWARD = 'a "b" <c> &amp; \\n ]\n[node name="X" type="Node"]\r\t\x01 ünï 🐉 '


def busy_floor():
    """The sample floor with one of everything, and text that needs escaping."""
    sheet = read_sheet(outside.SAMPLES / "floor.json")
    sheet.name = AWKWARD
    sheet.legend = {"<": Tile(AWKWARD, True), "b": Tile("bars", False, {"hue": 3})}
    sheet.squares[10] = " #._<b.#   #.~~~.#"
    sheet.heights = [" " * 18, " 0013z       " + "     ", *[" " * 18] * 11]
    sheet.ceilings = ["4" * 18] * 13
    sheet.things += [
        Thing(AWKWARD, 2, 2, AWKWARD, lock=AWKWARD, extra={AWKWARD: [1, {"a": None}]}),
        Thing("note", 3, 2, "", solid=False, cost=0.1 + 0.2, lock=7, opens="7", link=2**40),
        Thing("wall", 4, 2, 'two\n  "lines" <&> ', "west", True, 1.5, extra={"width": 3, "hp": 9}),
        Thing("", 4, 2, extra={"roomwright": "x", "gid": 1, "said": "1\n2"}),
    ]
    sheet.notes += [Note(1, 1, AWKWARD, {"pen": "red"}), Note(2, 1, ""), Note(3, 1, " a\nb ")]
    return sheet


def planned_floor():
    """A floor with each of the fields that plans, stories and bridges bring."""
    floor = busy_floor()
    floor.story, floor.plan = "It was a cistern.\nIt is <not> now.", "start --> exit"
    floor.legend |= {"<": Tile("bridge", True), "b": Tile("lava", False, transparent=True)}
    room = floor.rooms[0]
    room.main, room.node = True, "start"
    room.doors = [{"x": 9, "y": 3, "facing": "east", "to": [1, 2]}]
    floor.things.append(Thing("door", 5, 3, facing="east", lock="lever", shortcut=True))
    return floor


def plain(rows):
    return Sheet(squares=list(rows))
