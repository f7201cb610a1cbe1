"""`PIL.Image`."""

from collections.abc import Callable, Sequence
from enum import Enum
from typing import BinaryIO, Self

from roomwright.browser.pillow import codecs

Resampling = Enum("Resampling", ["NEAREST", "BOX"])
Transpose = Enum("Transpose", ["TRANSPOSE"])


class DecompressionBombError(Exception):
    """Never raised: every caller looks at the size before it asks for the pixels."""


class Image:
    """Four bytes a pixel, row after row. A file's are decoded when they are first needed."""

    mode = "RGBA"
    format: str | None = None
    n_frames = 1

    def __init__(self, size: tuple[int, int], pixels: bytes | Callable[[], bytes]) -> None:
        self.width, self.height = self.size = size
        self._pixels = pixels if callable(pixels) else bytearray(pixels)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    @property
    def pixels(self) -> bytearray:
        if callable(self._pixels):
            self._pixels = bytearray(self._pixels())
        return self._pixels

    def tobytes(self) -> bytes:
        return bytes(self.pixels)

    def convert(self, mode: str) -> "Image":
        assert mode == self.mode
        return Image(self.size, self.tobytes())

    def paste(self, other: "Image", corner: tuple[int, int]) -> None:
        x, y = corner
        left, right = max(x, 0), min(x + other.width, self.width)
        for row in range(max(y, 0), min(y + other.height, self.height) if left < right else 0):
            to, start = 4 * (row * self.width + left), 4 * ((row - y) * other.width + left - x)
            length = 4 * (right - left)
            self.pixels[to : to + length] = other.pixels[start : start + length]

    def crop(self, box: tuple[int, int, int, int]) -> "Image":
        left, top, right, bottom = box
        part = new(self.mode, (right - left, bottom - top))
        part.paste(self, (-left, -top))
        return part

    def transpose(self, _: Transpose) -> "Image":
        whole = memoryview(self.pixels).cast("I")
        columns = (whole[x :: self.width].tobytes() for x in range(self.width))
        return Image((self.height, self.width), b"".join(columns))

    def resize(self, size: tuple[int, int], _: Resampling) -> "Image":
        """Always by the nearest pixel, so tiles made smaller are sharper than Pillow's."""
        xs, ys = (
            [(2 * at + 1) * old // (2 * wanted) for at in range(wanted)]
            for old, wanted in zip(self.size, size, strict=True)
        )
        pixels, rows = self.tobytes(), {}
        for y in set(ys):
            starts = (4 * (y * self.width + x) for x in xs)
            rows[y] = b"".join([pixels[start : start + 4] for start in starts])
        return Image(size, b"".join(rows[y] for y in ys))

    def save(self, file: BinaryIO, format: str) -> None:
        write = {"PNG": codecs.write_png, "QOI": codecs.write_qoi}[format]
        file.write(write(self.size, self.tobytes()))


def rgba(colour: Sequence[int]) -> bytes:
    """A colour's four bytes."""
    return bytes(max(0, min(part, 255)) for part in (*colour, 255)[:4])


def new(mode: str, size: tuple[int, int], colour: Sequence[int] = (0, 0, 0, 0)) -> Image:
    assert mode == Image.mode
    return Image(size, rgba(colour) * size[0] * size[1])


def open(file: BinaryIO, formats: Sequence[str]) -> Image:
    data = file.read()
    format = "QOI" if data.startswith(b"qoif") and "QOI" in formats else "PNG"
    size, frames, decode = (codecs.read_qoi if format == "QOI" else codecs.read_png)(data)
    image = Image(size, decode)
    image.format, image.n_frames = format, frames
    return image
