"""PNG and SVG."""

from roomwright.draw.inked import InkedMap
from roomwright.draw.lettering import in_readers_fonts
from roomwright.draw.png import most_pixels_a_square, png_bytes
from roomwright.draw.scene import Picture
from roomwright.draw.svg import svg_text
from roomwright.formats.writing import Options
from roomwright.sheet import Sheet

_USUAL_PIXELS = 32
# With no scale asked for, a large sheet shrinks until its picture has about this many pixels.
_USUAL_AREA = 30_000_000


def png(sheet: Sheet, stem: str, options: Options) -> dict[str, bytes]:
    """The map as pixels."""
    pixels = _pixels(sheet, options)
    return {f"{stem}.png": png_bytes(_picture(sheet, pixels, options), pixels)}


def svg(sheet: Sheet, stem: str, options: Options) -> dict[str, bytes]:
    """The map as lines, with each thing's name shown under the pointer."""
    pixels = _pixels(sheet, options)
    # It can be enlarged, so only a scale that was asked for takes detail away.
    with in_readers_fonts():
        picture = _picture(sheet, options.pixels or _USUAL_PIXELS, options)
    return {f"{stem}.svg": svg_text(picture, pixels).encode()}


def _pixels(sheet: Sheet, options: Options) -> int:
    # The frame adds to both sides, and most of all to the short side of a long, thin sheet.
    frame = max(sheet.width, sheet.height) * 0.3
    most = most_pixels_a_square(sheet.width + frame, sheet.height + frame, _USUAL_AREA)
    return options.pixels or min(_USUAL_PIXELS, most)


def _picture(sheet: Sheet, pixels: int, options: Options) -> Picture:
    inked = InkedMap(sheet, pixels, scenery=options.scenery)
    if options.map_only or options.scenery:
        return inked.bare()
    # The players' rooms are numbered afresh, so their labels would not match the master's.
    return inked.whole(labelled=not options.player)
