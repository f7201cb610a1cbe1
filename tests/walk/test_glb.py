import json
import struct
import subprocess
from pathlib import Path

import numpy as np
import outside
import pytest
from walking import sheet

from roomwright.formats.writing import render
from roomwright.sheet.codec import load_sheet

ODD = 'a "vat" <b>\\ \u00e9\U0001f5dd'


def everything():
    return sheet(
        ["....#.g", ".~~._.T", "..#...."],
        ("door", 5, 0, {"lock": "red"}),
        ("door", 1, 0),
        ("door", 1, 2),
        ("door", 3, 0, {"name": "2"}),
        ("cover", 0, 1),
        ("prop", 3, 2, {"name": ODD, "facing": "east", "mine": [1]}),
        ("switch", 4, 0, {"opens": "red"}),
        heights=["0012 3z", "", "   1"],
        ceilings=["40", "  9"],
        legend={"g": {"name": "grate", "open": True}, "T": {}},
        notes=[{"x": 0, "y": 0, "text": ODD}],
        name=ODD,
    )


SHEETS = {
    "everything": everything(),
    "floor": load_sheet(outside.SAMPLES / "floor.json"),
    "drawing": load_sheet(outside.SAMPLES / "vat-hall.json"),
    "words": load_sheet(outside.SAMPLES / "words-only.json"),
    "walls": sheet(["##"], ("light", 0, 0)),
}


def glb(drawn, **options):
    return render(drawn, "glb", **options)["floor.glb"]


def unpacked(data):
    """The document, and a function that reads one of its accessors."""
    (length,) = struct.unpack_from("<I", data, 12)
    document = json.loads(data[20 : 20 + length])

    def read(index):
        accessor = document["accessors"][index]
        start = 28 + length + document["bufferViews"][accessor["bufferView"]]["byteOffset"]
        width = {"SCALAR": 1, "VEC2": 2, "VEC3": 3}[accessor["type"]]
        kind = "<f4" if accessor["componentType"] == 5126 else "<u4"
        return np.frombuffer(data, kind, accessor["count"] * width, start).reshape(-1, width)

    return document, read


def triangles(data):
    """Each triangle of the sheet's own surfaces: its node's name, its corners and its normal."""
    document, read = unpacked(data)
    for node in document["nodes"]:
        if "mesh" in node and "translation" not in node:
            (primitive,) = document["meshes"][node["mesh"]]["primitives"]
            points, normals = (read(primitive["attributes"][n]) for n in ("POSITION", "NORMAL"))
            for corners in read(primitive["indices"]).reshape(-1, 3):
                yield node["name"], points[corners], normals[corners[0]]


def test_the_khronos_validator_finds_nothing_wrong(tmp_path):
    if not (outside.ROOT / "node_modules" / "gltf-validator").is_dir():
        outside.missing("gltf-validator is not installed: run npm ci")
    files = {name: glb(drawn) for name, drawn in SHEETS.items()}
    files["broken"] = files["floor"].replace(b'"min":[2.0', b'"min":[3.0', 1)
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    script = Path(__file__).with_name("validate_glb.mjs")
    command = [outside.program("node"), script, *(tmp_path / name for name in files)]
    reports = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    *sound, broken = ([m["code"] for m in report if m["severity"] < 2] for report in reports)
    assert sound == [[]] * len(SHEETS)
    assert "ACCESSOR_MIN_MISMATCH" in broken


@pytest.mark.parametrize("name", ["everything", "floor", "drawing"])
def test_a_plumb_line_on_each_square_meets_what_the_sheet_says(name):
    drawn = SHEETS[name]
    level = [(n, points) for n, points, normal in triangles(glb(drawn)) if normal[1]]

    def hits(x, z):
        for surface, points in level:
            edges, offsets = np.roll(points, -1, 0) - points, (x, 0, z) - points
            if abs(np.sign(np.cross(edges, offsets)[:, 1]).sum()) == 3:
                yield surface, points[0][1]

    for y in range(-1, drawn.height + 1):
        for x in range(-1, drawn.width + 1):
            found = sorted(hits(x * 2 + 1.013, y * 2 + 0.971))
            tile, floor = drawn.tile_at(x, y), drawn.level_at(x, y) * 0.5
            ceiling = ("ceiling", floor + max(drawn.ceiling_at(x, y) * 1.25, 1))
            if tile == "_":
                assert found == [("ceiling", 2.5), ("pit", -4)]
            else:
                assert found == {
                    ".": [ceiling, ("floor", floor)],
                    "g": [ceiling, ("floor grate", floor)],
                    "~": [ceiling, ("water", floor - 0.125)],
                }.get(tile, [])


def test_triangles_are_wound_to_face_along_their_normals():
    found = list(triangles(glb(everything())))
    assert len(found) > 100
    for _, (a, b, c), normal in found:
        assert np.cross(b - a, c - a) @ normal > 0


def test_things_and_notes_are_named_nodes_that_keep_their_fields():
    drawn = everything()
    document, _ = unpacked(glb(drawn))
    nodes = {node["name"]: node for node in document["nodes"]}
    assert len(nodes) == len(document["nodes"])
    things = [document["nodes"][index] for index in nodes["things"]["children"]]
    assert [node["extras"] for node in things] == [thing.to_dict() for thing in drawn.things]
    assert [node["name"] for node in things[:3]] == ["door red", "door", "door 2"]
    prop = nodes[f"prop {ODD}"]
    assert prop["translation"] == [7, 0.5, 5]
    assert prop["rotation"] == pytest.approx([0, 0.5**0.5, 0, 0.5**0.5])
    assert nodes["door red"]["scale"] == [1, 2.5, 1]
    assert nodes["note"]["extras"]["text"] == ODD


def test_the_players_copy_holds_no_monster_or_note():
    master, players = (glb(SHEETS["floor"], player=player) for player in (False, True))
    for secret in (b"ooze", b"Shallow"):
        assert secret in master
        assert secret not in players
