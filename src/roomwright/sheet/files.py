"""Reading and writing files, with errors that a person can act on."""

import contextlib
import json
import os
import stat
from os import PathLike

from roomwright.errors import BadInput, RoomwrightError
from roomwright.sheet.limits import MOST_FILE_BYTES

StrPath = str | PathLike[str]


def read_bytes(path: StrPath) -> bytes:
    """A file's content, if it is there and within the size limit."""
    try:
        with open(path, "rb") as file:
            data = file.read(MOST_FILE_BYTES + 1)
    except FileNotFoundError:
        raise BadInput(f"{path}: there is no such file. Check its name and folder.") from None
    except IsADirectoryError:
        raise BadInput(f"{path}: this is a folder. Name one of the files in it.") from None
    except (OSError, ValueError) as error:
        raise BadInput(f"{path}: cannot be read ({error}). Check its permissions.") from None
    if len(data) > MOST_FILE_BYTES:
        most = MOST_FILE_BYTES // 2**20
        raise BadInput(f"{path}: the file is over the limit of {most} MB. Split it into parts.")
    return data


def decode_text(data: bytes, where: str) -> str:
    """Text from UTF-8, UTF-16 or UTF-32, with no byte order mark and `\\n` for every line end."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadInput(
            f"{where}: line {line} is not {error.encoding.upper()} text. Save the file as UTF-8."
        ) from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def write_atomic(path: StrPath, data: bytes) -> None:
    """Write a whole file or leave the old one untouched, making its folder if need be."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            # A pipe or a device is written to, never replaced.
            with open(path, "wb") as file:
                file.write(data)
        else:
            _replace(os.path.realpath(path), data)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise RoomwrightError(
            f"{path}: cannot be written ({reason}). Nothing was changed. "
            "Check the folder, its permissions and the free space."
        ) from None


def _replace(target: str, data: bytes) -> None:
    folder = os.path.dirname(target)
    os.makedirs(folder, exist_ok=True)
    draft = os.path.join(folder, f".roomwright-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(FileNotFoundError):
            os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
        os.replace(draft, target)
    finally:
        with contextlib.suppress(OSError):
            os.unlink(draft)
