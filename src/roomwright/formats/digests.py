"""A digest of each file's content, kept in the file where no program that reads it will mind.

It shows that the file is as Roomwright wrote it, even after a copy or a checkout.
"""

import re
import struct
import zlib
from collections.abc import Callable
from typing import NamedTuple

WORDS = b"Roomwright digest"
_DIGITS = 16
_FOUND = WORDS + rb" [0-9a-f]{%d}" % _DIGITS
_AS_BLANKS = bytes.maketrans(b"01", b" \t")
_GLB_ASSET = b'"asset":{'


class _Place(NamedTuple):
    """Where one family of formats holds a digest."""

    put: Callable[[bytes, bytes], bytes]
    """From the content and its digest to the file."""
    take: Callable[[bytes], bytes]
    """From the file to the content, if it has a digest in this place."""
    is_text: bool = True


def _last_line(before: bytes, after: bytes = b"") -> _Place:
    pattern = re.escape(before) + _FOUND + re.escape(after) + rb"\n\Z"
    return _Place(
        lambda data, digest: b"%b%b%b %b%b\n" % (data, before, WORDS, digest, after),
        lambda data: data[:-80] + re.sub(pattern, b"", data[-80:]),
    )


def _put_in_json(data: bytes, digest: bytes) -> bytes:
    """JSON has no comments, and a field would show up in every program's data, to be copied into
    the edited file. So the bits are spelled in spaces and tabs, which a parser passes over."""
    return data + f"{int(digest, 16):0{4 * _DIGITS}b}\n".encode().translate(_AS_BLANKS)


def _put_in_png(data: bytes, digest: bytes) -> bytes:
    """A private chunk, which viewers pass over, before the twelve bytes of the last chunk."""
    chunk = b"rwDg%b %b" % (WORDS, digest)
    framed = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return data[:-12] + framed + data[-12:]


def _put_in_pdf(data: bytes, digest: bytes) -> bytes:
    """A comment after the table of offsets, where it moves nothing."""
    head, word, tail = data.rpartition(b"startxref")
    return b"%b%% %b %b\n%b%b" % (head, WORDS, digest, word, tail)


def _put_in_glb(data: bytes, digest: bytes) -> bytes:
    """In the asset's `extras`. It is 56 bytes long, so what follows stays aligned to four."""
    extras = b'"extras":{"mark":"%b %b"} ,' % (WORDS, digest)
    return _resized_glb(data, data.replace(_GLB_ASSET, _GLB_ASSET + extras, 1))


def _take_from_glb(data: bytes) -> bytes:
    return _resized_glb(data, re.sub(rb'"extras":\{"mark":"%b"\} ,' % _FOUND, b"", data, count=1))


def _resized_glb(old: bytes, new: bytes) -> bytes:
    """`new`, with the lengths of the file and of its JSON brought up to date."""
    text_length = int.from_bytes(old[12:16], "little") + len(new) - len(old)
    return new[:8] + struct.pack("<II", len(new), text_length % 2**32) + new[16:]


_MARKUP = _last_line(b"<!-- ", b" -->")
_JSON = _Place(_put_in_json, lambda data: data[: -4 * _DIGITS - 1])
_PNG = _Place(_put_in_png, lambda data: data[: -25 - len(WORDS) - _DIGITS] + data[-12:], False)
_PDF = _Place(_put_in_pdf, lambda data: re.sub(rb"%% %b\n" % _FOUND, b"", data), False)
_PLACES = {
    **dict.fromkeys((".json", ".tmj", ".tsj", ".dd2vtt"), _JSON),
    **dict.fromkeys((".svg", ".tmx", ".tsx", ".html", ".md"), _MARKUP),
    **dict.fromkeys((".tscn", ".tres"), _last_line(b"; ")),
    ".mmd": _last_line(b"%% "),
    ".gd": _last_line(b"# "),
    ".png": _PNG,
    ".pdf": _PDF,
    ".glb": _Place(_put_in_glb, _take_from_glb, False),
}


def with_digest(data: bytes, ending: str) -> bytes:
    """A file of the format that has this usual ending, with its digest if that has a place."""
    place = _PLACES.get(ending)
    return place.put(data, _digest(data)) if place else data


def has_true_digest(data: bytes) -> bool:
    """Whether a file of any format holds the digest of its own content."""
    # Git may have given a text file the line ends of Windows.
    text = data.replace(b"\r\n", b"\n")
    for place in set(_PLACES.values()):
        file = text if place.is_text else data
        content = place.take(file)
        if len(content) < len(file) and place.put(content, _digest(content)) == file:
            return True
    return False


def _digest(content: bytes) -> bytes:
    import hashlib  # It loads OpenSSL, which a floor that is only printed does not need.

    return hashlib.sha256(content).hexdigest()[:_DIGITS].encode()
