"""Telling Roomwright's own output, which may be replaced, from a person's work, which may not.

Content cannot always tell them apart: a floor as CSV looks just like a room typed as CSV, and a
Tiled map looks the same after an evening's editing. So each output is also signed, with a checksum
of its content in the last digits of its modification time. Editing or copying the file breaks the
signature, as does a disk with a coarse clock, and the worst that follows is a request for --force.
"""

import contextlib
import json
import os
import zlib

from roomwright.draw import made_by
from roomwright.errors import BadInput
from roomwright.sheet.document import FORMAT, VERSION
from roomwright.sheet.files import write_atomic
from roomwright.sheet.limits import MOST_FILE_BYTES

# NTFS counts in ticks of 100 ns. A signature moves the time back by less than 10 ms.
_TICK = 100
_SIGNATURES = 100_000

PLAYERS_NOTE = "The players' copy."


def write_signed(path: str, data: bytes) -> None:
    """Write a file atomically and sign it as our own output."""
    write_atomic(path, data)
    # A sheet file says what it is by its content, and a copy of a drawing is still a drawing.
    if os.path.isfile(path) and not data.startswith(b'{\n  "format": "%b"' % FORMAT.encode()):
        with contextlib.suppress(OSError):
            status = os.stat(path)
            ticks = status.st_mtime_ns // _TICK
            ticks -= (ticks - zlib.crc32(data)) % _SIGNATURES
            os.utime(path, ns=(status.st_atime_ns, ticks * _TICK))


def check_replaceable(path: str, new: bytes | None = None, force: bool = False) -> None:
    """Refuse to write `new` at `path` if a person's work could be lost by it."""
    if os.path.isdir(path) or not os.path.basename(path):
        raise BadInput(f"{path or repr(path)}: this is a folder. Name a file, such as floor.png.")
    if force or not os.path.isfile(path):
        return
    cure = "Nothing was written. Choose another name, or add --force to replace it."
    try:
        with open(path, "rb") as file:
            # Our own pictures may be larger than any file that we would read.
            old = file.read(8 * MOST_FILE_BYTES)
            ticks = os.fstat(file.fileno()).st_mtime_ns // _TICK
    except OSError as error:
        raise BadInput(
            f"{path}: cannot be read ({error.strerror}), so it may be a drawing. {cure}"
        ) from None
    if not old or old == new or (ticks - zlib.crc32(old)) % _SIGNATURES == 0:
        return
    if objection := _objection(old):
        raise BadInput(f"{path}: {objection}. {cure}")


def _objection(old: bytes) -> str | None:
    """Why a file with no signature should be kept, or None if its content shows it to be ours."""
    if made_by.PNG in old[:200] or made_by.SVG.encode() in old[:200]:
        return None
    if old.startswith(b"%PDF-") and f"/Creator ({made_by.NAME})".encode() in old:
        return None
    try:
        content = json.loads(old)
    except (ValueError, RecursionError):
        content = None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        return "this file may be a drawing, since it is not as Roomwright wrote it"
    if content.get("version") != VERSION:
        return "this sheet is of a version that cannot be read here"
    grown = isinstance(content.get("generator"), dict)
    return None if grown or content.get("draftNote") == PLAYERS_NOTE else "this is a drawing"
