"""A JSON Lines file of floors, written as they come."""

import contextlib
import json
import os
from collections.abc import Iterator
from typing import IO

from roomwright.errors import BadInput, RoomwrightError
from roomwright.sheet.document import FORMAT
from roomwright.sheet.limits import MOST_FILE_BYTES


@contextlib.contextmanager
def floor_stream(path: str, force: bool = False) -> Iterator[IO[str]]:
    """A file to write lines to. It takes the place of `path` only if the block ends well."""
    if os.path.isdir(path):
        raise BadInput(f"{path}: this is a folder. Name a file, such as floors.jsonl.")
    target = os.path.realpath(path)
    # A pipe or a device is written to, never replaced.
    direct = os.path.exists(target) and not os.path.isfile(target)
    draft = target if direct else f"{target}.{os.urandom(4).hex()}.part"
    try:
        if os.path.isfile(target) and not force and not _holds_floors(target):
            raise BadInput(
                f"{path}: this file holds something other than grown floors. "
                "Nothing was written. Choose another name, or add --force to replace it."
            )
        os.makedirs(os.path.dirname(target), exist_ok=True)
        with open(draft, "w", encoding="utf-8", newline="\n") as file:
            yield file
            file.flush()
            if not direct:
                os.fsync(file.fileno())
        if not direct:
            os.replace(draft, target)
    except OSError as error:
        raise RoomwrightError(
            f"{path}: cannot be written ({error.strerror or error}). Nothing was changed. "
            "Check the folder, its permissions and the free space."
        ) from None
    finally:
        if not direct:
            with contextlib.suppress(OSError):
                os.unlink(draft)


def _holds_floors(path: str) -> bool:
    with open(path, "rb") as file:
        line = file.readline(MOST_FILE_BYTES)
    try:
        first = json.loads(line)
    except (ValueError, RecursionError):
        return not line
    return isinstance(first, dict) and first.get("format") == FORMAT and "generator" in first
