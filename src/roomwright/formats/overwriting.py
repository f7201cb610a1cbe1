"""Telling Roomwright's own output, which may be replaced, from a person's work, which may not.

Most formats hold a digest of their content. A text grid has no place for one, and a floor as CSV
looks just like a room typed as CSV, so such a file is signed with a checksum in the last digits of
its modification time. Copying breaks that, and the worst that follows is a request for --force.

Release 1 wrote no digests, so its files look the same whether or not they were edited by hand. They
are still replaced, as scripts expect, but a copy is kept.
"""

import contextlib
import itertools
import json
import os
import re
import warnings
import zlib

from roomwright.draw import made_by
from roomwright.errors import BadInput
from roomwright.formats import digests
from roomwright.sheet.codec import sheet_text
from roomwright.sheet.document import FORMAT, VERSION, Sheet
from roomwright.sheet.files import StrPath, write_atomic
from roomwright.sheet.limits import MOST_FILE_BYTES

# NTFS counts in ticks of 100 ns. A signature moves the time back by less than 10 ms.
_TICK = 100
_SIGNATURES = 100_000
# Release 1 put its name at this offset. A paint program that keeps the name puts it elsewhere.
_AFTER_PNG_HEADER = 37
_SHEET_START = re.compile(rb'\{\s*"format": "%b"' % FORMAT.encode())
_ENDS_IN_BLANK_LINE = (b"}\n\n", b"}\r\n\r\n")

CURE = "Nothing was written. Choose another name, or add --force to replace it."

PLAYERS_NOTE = "The players' copy."


def edited_sheet_file(sheet: Sheet) -> bytes:
    """The file of a sheet that somebody has worked on, which only --force replaces.

    It has no digest. If it could pass for the output of release 1, it ends in a blank line.
    """
    is_like_old = _is_of_release_1(sheet.generator, sheet.draft_note, sheet.story)
    return sheet_text(sheet).encode() + b"\n" * is_like_old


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


def check_replaceable(path: str, new: bytes | None = None, force: bool = False) -> bytes | None:
    """Refuse to write `new` at `path` if a person's work would be lost by it.

    Where there is no telling, this gives the file's content, for `keep_copies`.
    """
    if os.path.isdir(path) or not os.path.basename(path):
        raise BadInput(f"{path or repr(path)}: this is a folder. Name a file, such as floor.png.")
    if force or not os.path.isfile(path):
        return None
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
        return None
    if digests.WORDS in old:
        raise BadInput(f"{path}: this file has been edited since Roomwright wrote it. {CURE}")
    if (ticks - zlib.crc32(old)) % _SIGNATURES == 0:
        return None
    if objection := _objection(old):
        raise BadInput(f"{path}: {objection}. {CURE}")
    return old


def keep_copies(files: dict[str, bytes]) -> None:
    """Keep the content of files that are about to be replaced, each under a free name beside it."""
    copies = []
    for path, data in files.items():
        names = (f"{path}.bak{number or ''}" for number in itertools.count())
        copies.append(next(name for name in names if not os.path.lexists(name)))
        write_atomic(copies[-1], data)
    if copies:
        warnings.warn(
            "A file from release 1 does not show whether it was edited, so what was replaced is "
            f"kept as {', '.join(copies)}.",
            stacklevel=2,
        )


def _objection(old: bytes) -> str | None:
    """Why a file with no digest should be kept, or None if it looks like release 1's output.

    That release put its name in pictures and its version in floors.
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
    record, note = content.get("generator"), content.get("draftNote")
    if not isinstance(record, dict) and note != PLAYERS_NOTE:
        return "this is a drawing"
    if old.endswith(_ENDS_IN_BLANK_LINE) or not _is_of_release_1(
        record, note, content.get("story")
    ):
        return "this floor has been edited, or saved by the designer"
    return None


def _is_of_release_1(record: object, draft_note: object, story: object) -> bool:
    """Whether a sheet with these fields is like a floor or a players' copy from that release."""
    if isinstance(record, dict):
        return bool(record.get("version", 1) == 1) and story is None
    return draft_note == PLAYERS_NOTE
