"""Small maps in other programs' formats, built in memory for the tests and the fuzzer."""

import gzip
import io
import json
import struct

from PIL import Image

SEE_THROUGH = (255, 0, 255)


def int_grid(rows, name="Collisions", uid=1, size=16, offset=(0, 0)):
    return {
        "__identifier": name,
        "__type": "IntGrid",
        "__cWid": len(rows[0]),
        "__cHei": len(rows),
        "__gridSize": size,
        "__pxTotalOffsetX": offset[0],
        "__pxTotalOffsetY": offset[1],
        "layerDefUid": uid,
        "intGridCsv": [int(digit) for row in rows for digit in row],
    }


def custom_fields(fields):
    return [{"__identifier": name, "__value": value} for name, value in fields.items()]


def entity(identifier, px, size=(16, 16), pivot=(0, 0), **fields):
    return {
        "__identifier": identifier,
        "px": list(px),
        "__pivot": list(pivot),
        "width": size[0],
        "height": size[1],
        "fieldInstances": custom_fields(fields),
    }


def level(name, *grids, entities=(), **fields):
    """`grids` come top layer first, as LDtk lists them; the last gives the level its size."""
    things = {"__identifier": "Entities", "__type": "Entities", "entityInstances": list(entities)}
    return {
        "identifier": name,
        "pxWid": grids[-1]["__cWid"] * grids[-1]["__gridSize"],
        "pxHei": grids[-1]["__cHei"] * grids[-1]["__gridSize"],
        "fieldInstances": custom_fields(fields),
        "layerInstances": [things, *grids],
    }


def ldtk(*levels, values=("walls", "water"), **top):
    """A project whose layers 1 and 2 both name their values so."""
    named = [{"value": number, "identifier": name} for number, name in enumerate(values, 1)]
    layers = [{"uid": uid, "intGridValues": named} for uid in (1, 2)]
    return json.dumps({"defs": {"layers": layers}, "levels": list(levels), **top}).encode()


def xp_content(*layers, version=-1):
    """Each layer is rows of cells: a character, None for see-through, or (code, ink, paper)."""
    data = bytearray(b"" if version is None else struct.pack("<i", version))
    data += struct.pack("<i", len(layers))
    for rows in layers:
        data += struct.pack("<2i", len(rows[0]), len(rows))
        for column in zip(*rows, strict=True):
            for cell in column:
                if cell is None:
                    cell = (32, (0, 0, 0), SEE_THROUGH)
                elif isinstance(cell, str):
                    cell = (cell.encode("cp437")[0], (200, 200, 200), (9, 9, 9))
                data += struct.pack("<I6B", cell[0], *cell[1], *cell[2])
    return bytes(data)


def xp(*layers, version=-1):
    return gzip.compress(xp_content(*layers, version=version))


INKS = {
    "#": (0, 0, 0, 255),
    ".": (255, 255, 255, 255),
    "~": (0, 0, 255, 255),
    "+": (255, 0, 0, 255),
    " ": (12, 34, 56, 0),
    "g": (0, 128, 0, 255),
    "?": (0, 0, 0, 128),
}


def png(rows, mode="RGBA"):
    picture = Image.new("RGBA", (len(rows[0]), len(rows)))
    picture.putdata([INKS[char] for row in rows for char in row])
    if mode == "I;16":
        picture = picture.convert("I").point(lambda grey: grey * 257)
    file = io.BytesIO()
    picture.convert(mode).save(file, "PNG")
    return file.getvalue()


def watabou(**changes):
    """A hall with columns, a flooded rotunda, and a vault behind a secret door."""

    def door(x, y, dx, dy, type):
        return {"x": x, "y": y, "dir": {"x": dx, "y": dy}, "type": type}

    doors = [door(0, 0, 1, 0, 3), door(6, 0, 1, 0, 4), door(3, 3, 0, 1, 6), door(12, 0, 1, 0, 8)]
    return {
        "version": "1.2.4",
        "title": "Tomb of the Heron",
        "story": "It has been shut for years.",
        "rects": [
            {"x": 1, "y": -2, "w": 5, "h": 5},
            {"x": 7, "y": -2, "w": 5, "h": 5, "rotunda": True},
            {"x": 2, "y": 4, "w": 3, "h": 2, "ending": True},
            *({"x": d["x"], "y": d["y"], "w": 1, "h": 1} for d in doors),
        ],
        "doors": doors,
        "notes": [{"text": "A chest.", "ref": "1", "pos": {"x": 3.5, "y": 5}}],
        "columns": [{"x": x, "y": y} for x in (2, 5) for y in (-1, 2)],
        "water": [{"x": 9, "y": 0}, {"x": 9, "y": 1}, {"x": 7, "y": -2}],
    } | changes


DONJON_BITS = {"room": 2, "corridor": 4, "room_id": 0xFFC0, "secret": 1 << 20, "trapped": 1 << 19}
DONJON_CELLS = {" ": 0, "#": 16, ".": 4, "1": 2 | 1 << 6, "2": 2 | 2 << 6}
DONJON_CELLS |= {"S": 4 | 1 << 20, "T": 4 | 1 << 19, "<": 4 | 1 << 23, ">": 4 | 1 << 22}
DONJON_ROWS = ["  #### ### ", "<.T111S22# ", " .#111#22..", " > ### ### "]


def donjon(rows=DONJON_ROWS, bleed=0, **changes):
    """Two rooms, a trapped door and a secret one, stairs both ways and a corridor to the east."""
    blank = [" " * len(rows[0])] * bleed
    cells = [
        [DONJON_CELLS[c] for c in f"{' ' * bleed}{row}{' ' * bleed}"] for row in (*blank, *rows)
    ]
    west = {"col": 2, "row": 1, "desc": "Iron Door", "trap": "Needle: DC 10 to\n  find"}
    lair = {
        "detail": {"monster": ["2 x Rat; easy", "--", "Treasure: 3 cp"]},
        "inhabited": "2 x Rat",
    }
    return {
        "cell_bit": DONJON_BITS,
        "cells": cells,
        "settings": {"name": "The Warrens", "bleed": bleed},
        "details": {"history": "Dug by rats.", "floor": "Mud", "special": None},
        "rooms": [None, {"id": 1, "doors": {"west": [west]}}, {"id": "2", "contents": lair}],
        "corridor_features": {
            "a": {"detail": "A draught", "marks": [{"col": 9 + bleed, "row": 2 + bleed}]}
        },
        "egress": [{"col": 9, "row": 2, "dir": "east"}],
    } | changes
