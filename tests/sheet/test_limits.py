"""Input past a limit is refused by a process that has little memory and little time."""

import gzip
import json
import struct
import subprocess
import sys
import zlib

import pytest
from foreign_maps import int_grid, ldtk, level, png

from roomwright.errors import BadInput
from roomwright.sheet import limits
from roomwright.sheet.parsing import parse_json
from roomwright.sheet.validation import sheet_from_dict

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (400 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
from roomwright.errors import BadInput
from roomwright.formats.reading import read_rooms
[(_, result)] = read_rooms([sys.argv[1]], "crawl")
print(result if isinstance(result, BadInput) else "not refused")
"""
BARE = {"format": "roomwright-sheet", "version": 1, "squares": ["."]}


def sheet(**fields):
    return json.dumps(BARE | fields)


def png_claiming(width, height):
    data = png(["."])
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


TOO_MUCH = {
    "file size": (lambda: bytes(limits.MOST_FILE_BYTES + 1), "limit of 64 MB"),
    "rows": (lambda: sheet(squares=[""] * (limits.MOST_SIDE + 1)), "limit of 4,000"),
    "columns": (lambda: sheet(squares=["." * (limits.MOST_SIDE + 1)]), "over 4,000 long"),
    "squares": (lambda: sheet(squares=["." * 4000] + [""] * 3999), "over 9,000,000 squares"),
    "things": (lambda: sheet(things=[0] * (limits.MOST_THINGS + 1)), "limit of 500,000"),
    "notes": (lambda: sheet(notes=[0] * (limits.MOST_NOTES + 1)), "limit of 100,000"),
    "rooms": (lambda: sheet(rooms=[0] * (limits.MOST_ROOMS_ON_A_SHEET + 1)), "limit of 20,000"),
    "sealed": (lambda: sheet(sealed=[0] * (limits.MOST_SEALED + 1)), "limit of 1,000,000"),
    "nesting": (lambda: "[" * 1_000_000, "nests over 64"),
    "lists": (lambda: "[" + "[]," * 10_000_000 + "[]]", "over 2,000,000 lists"),
    "values": (lambda: '["' + '..","' * limits.MOST_VALUES + '",""]', "12,000,000 values"),
    "lines": (lambda: ".\n" * 10_000_000, "over 500,000 lines"),
    "one line": (lambda: "1," * 10_000_000, "line 1 is over the limit"),
    "ragged text": (lambda: "." * 4000 + "\n." * 3999, "4,000 by 4,000, over the limit"),
    "cells": (lambda: ("1," * 4000 + "\n") * 8000, "over the limit"),
    "glyph things": (lambda: ("$" * 3000 + "\n") * 3000, "over 500,000 things"),
    "rooms in a file": (lambda: "..\n..\n\n" * 100_000, "over 20,000 maps"),
    "room side": (lambda: "." * (limits.MOST_DRAWN_ROOM_SIDE + 1), "limit of 300 a side"),
    "gzip bomb": (lambda: gzip.compress(bytes(2**26 + 2**20), 1), "unpacks to over"),
    "png bomb": (lambda: png_claiming(60_000, 60_000), "60,000 by 60,000, over the limit"),
    "ldtk level": (
        lambda: ldtk(level("A", int_grid(["1"])) | {"pxWid": 2**30, "pxHei": 2**30}),
        "over the limit",
    ),
}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
@pytest.mark.parametrize("name", TOO_MUCH)
def test_too_much_is_refused_under_a_cap(tmp_path, name):
    make, expected = TOO_MUCH[name]
    path, content = tmp_path / "big", make()
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    done = subprocess.run([sys.executable, "-c", CAPPED, path], capture_output=True, text=True)
    path.unlink()
    assert done.stdout.startswith(f"{path}: "), done.stderr
    assert expected in done.stdout


def test_the_limits_themselves_are_allowed():
    def nested(depth):
        return parse_json("[" * depth + "]" * depth, "deep.json")

    assert str(nested(limits.MOST_NESTING)).count("[") == 64
    with pytest.raises(BadInput, match="nests over 64"):
        nested(limits.MOST_NESTING + 1)
    widest = sheet_from_dict(BARE | {"squares": ["." * limits.MOST_SIDE] + [""] * 2249})
    assert widest.width * widest.height == limits.MOST_SQUARES
