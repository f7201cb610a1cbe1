"""Zips in memory, as people's programs make them."""

import io
import zipfile
import zlib
from collections.abc import Iterable

from roomwright.designer.limits import MOST_UPLOADED_FILES
from roomwright.errors import BadInput
from roomwright.sheet.limits import MOST_FILE_BYTES

_HAS_PASSWORD = 1


def zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    """A zip of files, each given with its name."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files:
            archive.writestr(name, data)
    return packed.getvalue()


def unzipped(name: str, data: bytes, room: int, cure: str) -> list[tuple[str, bytes]]:
    """The files of a zip, if they come to no more than `room` bytes."""

    def refusal(reason: str) -> BadInput:
        return BadInput(f"{name} cannot be unpacked: {reason}")

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [m for m in archive.infolist() if _path(m).rpartition("/")[2]]
            if len(members) > MOST_UPLOADED_FILES or sum(m.file_size for m in members) > room:
                raise BadInput(
                    f"{name} holds over {MOST_UPLOADED_FILES:,} files or "
                    f"{MOST_FILE_BYTES // 2**20} MB. {cure}"
                )
            if any(member.flag_bits & _HAS_PASSWORD for member in members):
                raise refusal("it has a password. Zip it again without one.")
            # The other methods unpack a whole block before its size can be looked at.
            if {m.compress_type for m in members} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
                raise refusal("it is compressed in an unusual way. Zip it again, plainly.")
            return [(_path(member), archive.read(member)) for member in members]
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OSError):
        raise refusal("it is damaged, cut short or no zip. Download or zip it again.") from None


def _path(member: zipfile.ZipInfo) -> str:
    """PowerShell writes backslashes, even after a folder's name, and `tar` starts with `./`."""
    return member.filename.replace("\\", "/").removeprefix("./")
