"""REXPaint's .xp files: gzipped layers of coloured CP437 glyphs."""

import struct
import zlib

from roomwright.formats.legends import PLAIN, Legend, Meaning
from roomwright.formats.legends.legend import IGNORE
from roomwright.formats.read.canvas import Canvas, check_size
from roomwright.formats.read.cells import unknown_colour, unknown_glyph
from roomwright.formats.source import Source
from roomwright.sheet import Sheet
from roomwright.sheet.limits import MOST_FILE_BYTES

# Python's codec gives control characters where the font has pictures.
_CP437 = (
    " \u263a\u263b\u2665\u2666\u2663\u2660\u2022\u25d8\u25cb\u25d9\u2642\u2640\u266a\u266b\u263c"
    "\u25ba\u25c4\u2195\u203c\u00b6\u00a7\u25ac\u21a8\u2191\u2193\u2192\u2190\u221f\u2194\u25b2\u25bc"
    + bytes(range(32, 127)).decode()
    + "\u2302"
    + bytes(range(128, 255)).decode("cp437")
    + " "
)
_BLOCK = "\u2588"
_CELL_BYTES = 10
_TRANSPARENT = b"\xff\x00\xff"
_MOST_LAYERS = 64


def read(source: Source, legend: Legend | None) -> list[Sheet]:
    """The layers as one sheet. A thing on an upper layer stands on the tile below it."""
    legend = legend or PLAIN
    width, height, layers = _layers(source)
    canvas = Canvas(source, width, height, legend)
    known: dict[bytes, Meaning] = {}
    for y in range(height):
        for x in range(width):
            at = (x * height + y) * _CELL_BYTES
            seen = []
            for layer in reversed(layers):
                cell = layer[at : at + _CELL_BYTES]
                if cell not in known:
                    known[cell] = _meaning(source, cell, legend, x, y)
                seen.append(known[cell])
                if seen[-1].tile is not None:
                    break
            for meaning in reversed(seen):
                canvas.paint(x, y, meaning)
        if len(known) > 2**16:
            known.clear()
    sheet = canvas.sheet(source.stem)
    if not any(map(set(sheet.open_tiles).intersection, sheet.squares)):
        source.refuse(
            "the map has no floor. If its blank cells are the floor, pass --legend with a file "
            'that has " " = "floor" under [glyphs].'
        )
    return [sheet]


def _unzipped(source: Source) -> bytes:
    # Unlike `gzip.open`, this stops where the data does, whatever padding comes after it.
    stream = zlib.decompressobj(zlib.MAX_WBITS | 16)
    try:
        data = stream.decompress(source.data, MOST_FILE_BYTES + 1)
    except zlib.error as error:
        source.refuse(f"its compressed data is damaged ({error}). Save or copy it again.")
    if len(data) > MOST_FILE_BYTES:
        source.refuse(f"it unpacks to over {MOST_FILE_BYTES:,} bytes, the limit. Split it.")
    if not stream.eof:
        source.refuse("its compressed data is cut short. Save or copy it again.")
    return data


def _layers(source: Source) -> tuple[int, int, list[bytes]]:
    data = _unzipped(source)
    # The oldest files have no version before the count of layers. Only the length tells.
    for start in (4, 0):
        if len(data) < start + 12:
            continue
        count, width, height = struct.unpack_from("<3i", data, start)
        size = 8 + width * height * _CELL_BYTES
        if min(count, width, height) < 1 or len(data) != start + 4 + count * size:
            continue
        check_size(source, width, height)
        if count > _MOST_LAYERS:
            source.refuse(f"it has {count:,} layers, over the limit of {_MOST_LAYERS}. Merge some.")
        heads = range(start + 4, len(data), size)
        if all(struct.unpack_from("<2i", data, head) == (width, height) for head in heads):
            return width, height, [data[head + 8 : head + size] for head in heads]
    return source.refuse(
        "this gzip file does not hold a whole REXPaint picture. "
        "Save it again from REXPaint, or unpack it if it is something else."
    )


def _meaning(source: Source, cell: bytes, legend: Legend, x: int, y: int) -> Meaning:
    code, ink, paper = int.from_bytes(cell[:4], "little"), cell[4:7], cell[7:]
    if paper == _TRANSPARENT:
        return IGNORE
    place = f"the cell at x {x}, y {y}"
    if code >= len(_CP437):
        return legend.numbers.get(str(code)) or source.refuse(
            f"{place}: glyph {code} is from an extended font. List it under [numbers] in a legend."
        )
    char = _CP437[code]
    # A blank shows only its background and a full block only its ink: they are pure colour.
    colour = "#" + (ink if char == _BLOCK else paper).hex()
    if char in (" ", _BLOCK) and colour in legend.colours:
        return legend.colours[colour]
    if char == _BLOCK and char not in legend.glyphs:
        return legend.colour(colour) or source.refuse(f"{place}: {unknown_colour(colour, legend)}")
    return legend.glyph(char) or source.refuse(f"{place}: {unknown_glyph(char, legend)}")
