"""Telling Roomwright's own output, which may be replaced, from a person's work, which may not.

Most formats hold a digest of their content. A text grid has no place for one, and a floor as CSV
looks just like a room typed as CSV, so such a file is signed with a checksum in the last digits of
its modification time. Copying breaks that, and the worst that follows is a request for --force.
"""

import contextlib
import json
import os
import re
import zlib

from roomwright.draw import made_by
from roomwright.errors import BadInput
from roomwright.formats import digests
from roomwright.sheet.document import FORMAT, VERSION
from roomwright.sheet.files import StrPath, write_atomic
from roomwright.sheet.limits import MOST_FILE_BYTES

# NTFS counts in ticks of 100 ns. A signature moves the time back by less than 10 ms.
_TICK = 100
_SIGNATURES = 100_000
# A paint program that keeps our name in a PNG moves it from here.
_AFTER_PNG_HEADER = 37
_SHEET_START = re.compile(rb'\{\s*"format": "%b"' % FORMAT.encode())

CURE = "Nothing was written. Choose another name, or add --force to replace it."

PLAYERS_NOTE = "The players' copy."


def write_signed(path: str, data: bytes) -> None:
    """Write a file atomically, and sign its time if its content cannot say that it is ours."""
    write_atomic(path, data)
    # A sheet file that has no digest is somebody's work, whoever saved it.
    if os.path.isfile(path) and not _SHEET_START.match(data) and not digests.has_true_digest(data):
        with contextlib.suppress(OSError):
            status = os.stat(path)
            ticks = status.st_mtime_ns // _TICK
            ticks -= (ticks - zlib.crc32(data)) % _SIGNATURES
            os.utime(path, ns=(status.st_atime_ns, ticks * _TICK))


def is_same_file(one: StrPath, other: StrPath) -> bool:
    """Whether two paths lead to one file that is there."""
    try:
        return os.path.isfile(one) and os.path.samefile(one, other)
    except (OSError, ValueError):
        return False


def holds_sheet(path: str) -> bool:
    """Whether a file begins as the sheet files that Roomwright writes do."""
    with contextlib.suppress(OSError), open(path, "rb") as file:
        return bool(_SHEET_START.match(file.read(100)))
    return False


def check_replaceable(path: str, new: bytes | None = None, force: bool = False) -> None:
    """Refuse to write `new` at `path` if a person's work could be lost by it."""
    if os.path.isdir(path) or not os.path.basename(path):
        raise BadInput(f"{path or repr(path)}: this is a folder. Name a file, such as floor.png.")
    if force or not os.path.isfile(path):
        return
    try:
        with open(path, "rb") as file:
            # Our own pictures may be larger than any file that we would read.
            old = file.read(8 * MOST_FILE_BYTES)
            ticks = os.fstat(file.fileno()).st_mtime_ns // _TICK
    except OSError as error:
        raise BadInput(
            f"{path}: cannot be read ({error.strerror}), so it may be a drawing. {CURE}"
        ) from None
    if not old or old == new or digests.has_true_digest(old):
        return
    if digests.WORDS in old:
        raise BadInput(f"{path}: this file has been edited since Roomwright wrote it. {CURE}")
    if (ticks - zlib.crc32(old)) % _SIGNATURES and (objection := _objection(old)):
        raise BadInput(f"{path}: {objection}. {CURE}")


def _objection(old: bytes) -> str | None:
    """Why a file with no digest should be kept, or None if it is the output of release 1.

    That release wrote no digests, and put its name in pictures and its version in floors.
    """
    if old.startswith(made_by.PNG, _AFTER_PNG_HEADER) or made_by.SVG.encode() in old[:200]:
        return None
    is_from_reportlab = old.startswith(b"%PDF-") and b"ReportLab" in old[:100]
    if is_from_reportlab and f"/Creator ({made_by.NAME})".encode() in old:
        return None
    try:
        content = json.loads(old)
    except (ValueError, RecursionError):
        content = None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        return "this file may be a drawing, since it is not as Roomwright wrote it"
    if content.get("version") != VERSION:
        return "this sheet is of a version that cannot be read here"
    if not isinstance(record := content.get("generator"), dict):
        return None if content.get("draftNote") == PLAYERS_NOTE else "this is a drawing"
    is_old = record.get("version", 1) == 1 and "story" not in content
    return None if is_old else "this floor has been edited, or saved by the designer"
