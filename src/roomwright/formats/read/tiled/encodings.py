"""A tile layer's data, in each of the ways that Tiled stores it."""

import base64
import sys
import zlib
from array import array
from typing import Any

from roomwright.formats.read.tiled.nodes import AGAIN, Node


def decode(data: Any, layer: Node, count: int) -> "array[int]":
    """Exactly `count` tile numbers. Nothing is unpacked beyond them."""
    encoding = layer.text("encoding") or "csv"
    if isinstance(data, array):
        gids = data
    elif isinstance(data, list):
        gids = _numbers(data, layer)
    elif not isinstance(data, str):
        layer.refuse(f"it has no tile data. {AGAIN}")
    elif encoding == "csv":
        cells = data.replace(",", " ").split(maxsplit=count)
        gids = _numbers([*cells[:count], *["0"] * (len(cells) - count)], layer)
    elif encoding == "base64":
        gids = _binary(data, layer, count)
    else:
        layer.refuse(f"the encoding {encoding!r} is unknown. Set the tile layer format to CSV.")
    if len(gids) != count:
        found = "more" if len(gids) > count else f"{len(gids):,}"
        layer.refuse(f"its size calls for {count:,} tiles, but it holds {found}. {AGAIN}")
    return gids


def _numbers(cells: list[Any], layer: Node) -> "array[int]":
    gids = array("I")
    for cell in cells:
        try:
            whole = isinstance(cell, str) or (isinstance(cell, float) and cell.is_integer())
            gids.append(int(cell) if whole else cell)
        except (TypeError, ValueError, OverflowError):
            layer.refuse(f"tile {len(gids) + 1} is {cell!r:.20}, which is no tile number. {AGAIN}")
    return gids


def _binary(text: str, layer: Node, count: int) -> "array[int]":
    try:
        data = base64.b64decode("".join(text.split()), validate=True)
    except ValueError:
        layer.refuse(f"its data is not valid base64. {AGAIN}")
    # One tile more than is wanted is enough to tell that there are too many.
    most = 4 * count + 4
    compression = layer.text("compression")
    if compression in ("zlib", "gzip"):
        data = _inflate(data, most, layer)
    elif compression == "zstd":
        data = _unpack_zstd(data, most, layer)
    elif compression:
        layer.refuse(
            f"the compression {compression!r} is unknown. Set the tile layer format to CSV."
        )
    if len(data) % 4:
        layer.refuse(f"its data ends in the middle of a tile. {AGAIN}")
    gids = array("I", data)
    if sys.byteorder == "big":
        gids.byteswap()
    return gids


def _inflate(data: bytes, most: int, layer: Node) -> bytes:
    either_header = zlib.MAX_WBITS | 32
    try:
        return zlib.decompressobj(either_header).decompress(data, most)
    except zlib.error:
        layer.refuse(f"its compressed data is damaged. {AGAIN}")


def _unpack_zstd(data: bytes, most: int, layer: Node) -> bytes:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    try:
        return zstd.ZstdDecompressor().decompress(data, most)
    except zstd.ZstdError:
        layer.refuse(f"its compressed data is damaged. {AGAIN}")
