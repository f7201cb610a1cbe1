"""`PIL.ImageDraw`. As in Pillow, a colour replaces what is there, and ends are included."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from roomwright.browser.pillow.image import Image, new, rgba

Colour = Sequence[int]


class ImageDraw:
    """Draws on one picture."""

    def __init__(self, image: Image) -> None:
        self._image = image

    def point(self, places: Sequence[Any], colour: Colour) -> None:
        image, pixel = self._image, rgba(colour)
        for x, y in _points(places):
            if 0 <= x < image.width and 0 <= y < image.height:
                at = 4 * (y * image.width + x)
                image.pixels[at : at + 4] = pixel

    def line(self, places: Sequence[Any], colour: Colour) -> None:
        for (x, y), (to_x, to_y) in pairwise(_points(places)):
            steps = max(abs(to_x - x), abs(to_y - y), 1)
            along = [
                (x + _part(to_x - x, step, steps), y + _part(to_y - y, step, steps))
                for step in range(steps + 1)
            ]
            self.point(along, colour)

    def rectangle(
        self, box: Sequence[int], fill: Colour | None = None, outline: Colour | None = None
    ) -> None:
        left, top, right, bottom = box
        if fill:
            self._image.paste(new("RGBA", (right - left + 1, bottom - top + 1), fill), (left, top))
        if outline:
            self.line((left, top, right, top, right, bottom, left, bottom, left, top), outline)


Draw = ImageDraw


def _points(places: Sequence[Any]) -> Sequence[tuple[int, int]]:
    """From pairs, or from x, y, x, y."""
    is_flat = isinstance(places[0], int)
    return list(zip(places[::2], places[1::2], strict=True)) if is_flat else places


def _part(whole: int, step: int, steps: int) -> int:
    """So many steps of a distance, with a half rounded away from the start."""
    return (2 * abs(whole) * step + steps) // (2 * steps) * (1 if whole > 0 else -1)
