"""RGBA pixels to and from PNG, by PyPNG, and QOI, in which skins keep their tiles."""

import io
import struct
import zlib
from collections.abc import Callable
from itertools import groupby

Size = tuple[int, int]
Opened = tuple[Size, int, Callable[[], bytes]]
"""The size, the number of frames, and a function that decodes the first."""

_INDEX, _DIFF, _LUMA, _RUN, _RGB, _RGBA = 0x00, 0x40, 0x80, 0xC0, 0xFE, 0xFF
_LONGEST_RUN = 62
_QOI_HEADER = struct.Struct(">4sIIBB")
_BLACK = (0, 0, 0, 255)


def read_png(data: bytes) -> Opened:
    import png

    damage = (png.Error, zlib.error, IndexError, AttributeError)
    reader = png.Reader(bytes=data)
    try:
        reader.preamble()
        size = reader.width, reader.height
    except damage as error:
        raise OSError(error) from None

    def decode() -> bytes:
        # The hint of how many bits matter would make PyPNG change the colours.
        reader.sbit = None
        try:
            _, _, rows, about = reader.asRGBA()
            most = 2 ** about["bitdepth"] - 1
            levels = [n >> 8 if most > 255 else n * 255 // most for n in range(most + 1)]
            pixels = b"".join(bytes(map(levels.__getitem__, row)) for row in rows)
        except damage as error:
            raise OSError(error) from None
        if len(pixels) != 4 * size[0] * size[1]:
            raise OSError("the picture is cut short")
        return pixels

    animation = data.partition(b"IDAT")[0].partition(b"acTL")[2]
    return size, int.from_bytes(animation[:4]) or 1, decode


def write_png(size: Size, pixels: bytes) -> bytes:
    import png

    file, length = io.BytesIO(), 4 * size[0]
    rows = (pixels[start : start + length] for start in range(0, len(pixels), length))
    png.Writer(*size, greyscale=False, alpha=True).write_packed(file, rows)
    return file.getvalue()


def read_qoi(data: bytes) -> Opened:
    _, width, height, _, _ = _QOI_HEADER.unpack_from(data)

    def decode() -> bytes:
        pixels, length, stream = bytearray(), 4 * width * height, io.BytesIO(data)
        seen: list[tuple[int, ...]] = [(0, 0, 0, 0)] * 64
        pixel: tuple[int, ...] = _BLACK
        stream.seek(_QOI_HEADER.size)
        while len(pixels) < length:
            [code] = stream.read(1)
            sort, value, times = code & 0xC0, code & 0x3F, 1
            if code in (_RGB, _RGBA):
                pixel = (*stream.read(3 if code == _RGB else 4), pixel[3])[:4]
            elif sort == _INDEX:
                pixel = seen[value]
            elif sort == _DIFF:
                pixel = _moved(pixel, (value >> 4) - 2, (value >> 2 & 3) - 2, (value & 3) - 2)
            elif sort == _LUMA:
                green, [rest] = value - 32, stream.read(1)
                pixel = _moved(pixel, green + (rest >> 4) - 8, green, green + (rest & 15) - 8)
            else:
                times += value
            seen[_slot(pixel)] = pixel
            pixels += bytes(pixel) * times
        return bytes(pixels[:length])

    return (width, height), 1, decode


def write_qoi(size: Size, pixels: bytes) -> bytes:
    file = bytearray(_QOI_HEADER.pack(b"qoif", *size, 4, 1))
    seen: dict[int, tuple[int, ...]] = {0: (0, 0, 0, 0)}
    last: tuple[int, ...] = _BLACK
    for pixel, alike in groupby(struct.iter_unpack("4B", pixels)):
        run = len(list(alike))
        if pixel != last:
            is_seen = seen.get(_slot(pixel)) == pixel
            file += bytes([_INDEX | _slot(pixel)] if is_seen else _step(last, pixel))
            seen[_slot(pixel)] = last = pixel
            run -= 1
        file += bytes(_RUN | min(left, _LONGEST_RUN) - 1 for left in range(run, 0, -_LONGEST_RUN))
    return bytes(file) + bytes(7) + b"\1"


def _step(last: tuple[int, ...], pixel: tuple[int, ...]) -> list[int]:
    """The shortest code that leads from one pixel to the next."""
    if pixel[3] != last[3]:
        return [_RGBA, *pixel]
    red, green, blue = (_wrapped(pixel[n] - last[n]) for n in range(3))
    if all(-2 <= change < 2 for change in (red, green, blue)):
        return [_DIFF | (red + 2) << 4 | (green + 2) << 2 | (blue + 2)]
    red, blue = _wrapped(red - green), _wrapped(blue - green)
    if -32 <= green < 32 and -8 <= red < 8 and -8 <= blue < 8:
        return [_LUMA | (green + 32), (red + 8) << 4 | (blue + 8)]
    return [_RGB, *pixel[:3]]


def _wrapped(change: int) -> int:
    return (change + 128) % 256 - 128


def _moved(pixel: tuple[int, ...], *changes: int) -> tuple[int, ...]:
    return (*((pixel[n] + change) % 256 for n, change in enumerate(changes)), pixel[3])


def _slot(pixel: tuple[int, ...]) -> int:
    red, green, blue, alpha = pixel
    return (3 * red + 5 * green + 7 * blue + 11 * alpha) % 64
