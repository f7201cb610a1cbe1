"""Reading and writing files, with errors that a person can act on."""

import contextlib
import json
import os
import signal
import stat
from collections.abc import Iterator
from os import PathLike
from typing import BinaryIO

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
    with replacing(path) as file:
        file.write(data)


@contextlib.contextmanager
def replacing(path: StrPath) -> Iterator[BinaryIO]:
    """A file to write to, which takes the place of `path` only if the block ends well."""
    try:
        if "\0" in os.fspath(path):
            raise OSError("its name holds a null character")
        if os.path.exists(path) and not os.path.isfile(path):
            # A pipe or a device is written to, never replaced.
            with open(path, "wb") as file:
                yield file
            return
        target = os.path.realpath(path)
        os.makedirs(os.path.dirname(target), exist_ok=True)
        with _draft_in(os.path.dirname(target)) as draft:
            with open(draft, "xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            with contextlib.suppress(FileNotFoundError):
                os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
            os.replace(draft, target)
    except (OSError, UnicodeEncodeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise RoomwrightError(
            f"{path}: cannot be written ({reason}). Nothing was changed. "
            "Check the folder, its permissions and the free space."
        ) from None


@contextlib.contextmanager
def _draft_in(folder: str) -> Iterator[str]:
    """The name for a file that must not outlast the block, even if the process is told to end."""
    draft, writer = os.path.join(folder, f".roomwright-{os.urandom(6).hex()}.tmp"), os.getpid()

    def discard() -> None:
        # A worker that is forked meanwhile inherits the handler, but the draft is not its own.
        if os.getpid() == writer:
            with contextlib.suppress(OSError):
                os.unlink(draft)

    def end(*_: object) -> None:
        discard()
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTERM)

    # SIGTERM usually skips every `finally`. A program with a handler of its own keeps it.
    if signal.getsignal(signal.SIGTERM) == signal.SIG_DFL:
        with contextlib.suppress(ValueError):  # Only the main thread may set one.
            signal.signal(signal.SIGTERM, end)
    try:
        yield draft
    finally:
        discard()
        if signal.getsignal(signal.SIGTERM) is end:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
