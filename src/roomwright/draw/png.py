"""A picture as PNG: its SVG, painted by resvg with our own font, so every machine agrees."""

import math
import struct
import zlib
from collections.abc import Callable, Sequence
from contextvars import ContextVar

from roomwright.draw import inks, made_by
from roomwright.draw.lettering import has_own_letters, own_font_file
from roomwright.draw.scene import Label, Picture
from roomwright.draw.svg import svg_text
from roomwright.errors import BadInput

# Browsers and tabletops stop at about this side, and painting takes some 12 bytes a pixel.
MOST_SIDE = 16_384
MOST_PIXELS = 80_000_000
_HEADER_LENGTH = 33
# Most of the time goes on compressing the soft edges of the hatching. From this many pixels a
# square its strokes are wide enough to do without them.
_LEAST_UNSMOOTHED = 64
_UNSMOOTHED = f'<style>path[stroke="{inks.HATCH}"] {{ shape-rendering: crispEdges }}</style>'

PAINTER: ContextVar[Callable[[str], bytes] | None] = ContextVar("painter", default=None)
"""What turns an SVG into a PNG where there is no resvg: in a browser, its canvas."""


def most_pixels_a_square(width: float, height: float, most: int = MOST_PIXELS) -> int:
    """The finest scale at which a picture of so many squares has at most `most` pixels."""
    width, height = max(1, width), max(1, height)
    return max(1, int(min(math.sqrt(most / (width * height)), MOST_SIDE / max(width, height))))


def png_bytes(picture: Picture, pixels: int) -> bytes:
    """The PNG file, `pixels` to a square."""
    most = most_pixels_a_square(picture.width, picture.height)
    if pixels > most:
        raise BadInput(
            f"At {pixels} pixels a square the picture would be {round(picture.width * pixels):,} "
            f"by {round(picture.height * pixels):,}, which is over the limit. "
            f"Use --pixels {most} or less, or write an SVG."
        )
    painter = PAINTER.get()
    data = painter(svg_text(picture, pixels)) if painter else _by_resvg(picture, pixels)
    mark = made_by.PNG
    chunk = struct.pack(">I", len(mark) - 4) + mark + struct.pack(">I", zlib.crc32(mark))
    return data[:_HEADER_LENGTH] + chunk + data[_HEADER_LENGTH:]


def _by_resvg(picture: Picture, pixels: int) -> bytes:
    # `draw.fonts` is slow to import, so it waits for a letter that our own font lacks.
    fonts: dict[str, None] = {}
    foreign = []

    def spell(label: Label) -> str:
        if has_own_letters(label.text, label.bold):
            fonts[own_font_file(label.bold)] = None
            return label.text
        from roomwright.draw.fonts import font_runs

        foreign.append(label.text)
        runs = font_runs(label.text, label.bold)
        fonts.update((font.fontName, None) for font, _ in runs)
        return "".join(run for _, run in runs)

    svg = svg_text(picture, pixels, spell)
    if foreign:
        from roomwright.draw.fonts import warn_of_missing

        warn_of_missing("".join(foreign))
    if pixels >= _LEAST_UNSMOOTHED:
        svg = svg.replace("<defs>", f"<defs>{_UNSMOOTHED}", 1)
    return painted(svg, list(fonts))


def painted(svg: str, font_files: Sequence[str] = ()) -> bytes:
    """An SVG as a PNG, with no fonts but these.

    Two packages wrap resvg, and give the same bytes. `resvg` takes under half the time, but only
    `resvg-py` has wheels for the newest Pythons.
    """
    try:
        from resvg import render, usvg
    except ImportError:
        from resvg_py import svg_to_bytes

        return bytes(svg_to_bytes(svg, skip_system_fonts=True, font_files=list(font_files)))
    options = usvg.Options.default()
    for file in font_files:
        options.load_font_file(file)
    return bytes(render(usvg.Tree.from_str(svg, options), (1, 0, 0, 0, 1, 0)))
