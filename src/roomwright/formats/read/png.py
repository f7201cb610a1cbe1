"""Pictures with a pixel a square."""

import io
import struct
import warnings

from PIL import Image

from roomwright.formats.legends import PLAIN, Legend, Meaning
from roomwright.formats.legends.legend import CLEAR
from roomwright.formats.read.canvas import Canvas, check_size
from roomwright.formats.read.cells import unknown_colour
from roomwright.formats.source import Source
from roomwright.sheet import Sheet


def read(source: Source, legend: Legend | None) -> list[Sheet]:
    """The picture as a sheet, each colour looked up exactly."""
    legend = legend or PLAIN
    picture, frames = _decode(source)
    canvas = Canvas(source, picture.width, picture.height, legend)
    if frames > 1:
        canvas.notices.append(f"Only the first of the picture's {frames} frames was read.")
    pixels = memoryview(picture.tobytes()).cast("I")
    known: dict[int, Meaning] = {}
    for y in range(picture.height):
        row = pixels[y * picture.width : (y + 1) * picture.width].tolist()
        fresh = [pixel for pixel in dict.fromkeys(row) if pixel not in known]
        for pixel in fresh:
            colour = _colour(pixel)
            meaning = legend.colour(colour)
            if meaning is None:
                place = f"the pixel at x {row.index(pixel)}, y {y}"
                source.refuse(f"{place}: {unknown_colour(colour, legend)}")
            known[pixel] = meaning
        canvas.paint_row(y, map(known.__getitem__, row))
        if len(known) > 2**16:
            known.clear()  # A photograph, read by a legend that has `other`.
    return [canvas.sheet(source.stem)]


def _colour(pixel: int) -> str:
    rgba = struct.pack("I", pixel)
    return CLEAR if rgba[3] == 0 else "#" + (rgba[:3] if rgba[3] == 255 else rgba).hex()


def _decode(source: Source) -> tuple[Image.Image, int]:
    if source.data[12:16] == b"IHDR" and len(source.data) >= 24:
        check_size(source, *struct.unpack_from(">II", source.data, 16))
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            picture: Image.Image = Image.open(io.BytesIO(source.data), formats=["PNG"])
            check_size(source, *picture.size)
            frames = getattr(picture, "n_frames", 1)
            if picture.mode.startswith("I"):
                picture = _high_bytes(picture)
            return picture.convert("RGBA"), frames
    except (OSError, SyntaxError, ValueError, EOFError, struct.error, Image.DecompressionBombError):
        source.refuse("the PNG is damaged or cut short. Save or copy it again.")


def _high_bytes(picture: Image.Image) -> Image.Image:
    """16-bit grey as 8-bit. Pillow's own conversion clips, which turns every grey white."""
    wide = picture.convert("I")
    grey = wide.point([value >> 8 for value in range(2**16)], "L")
    clear = picture.info.get("transparency")
    grey.info.clear()
    grey.putalpha(wide.point([255 * (value != clear) for value in range(2**16)], "L"))
    return grey
