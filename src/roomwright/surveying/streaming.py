"""A JSON Lines file of floors, written as they come."""

import contextlib
import io
import json
import os
from collections.abc import Iterator
from typing import IO

from roomwright.errors import BadInput
from roomwright.sheet.document import FORMAT
from roomwright.sheet.files import replacing
from roomwright.sheet.limits import MOST_FILE_BYTES


@contextlib.contextmanager
def floor_stream(path: str, force: bool = False) -> Iterator[IO[str]]:
    """A file to write lines to. It takes the place of `path` only if the block ends well."""
    if os.path.isdir(path):
        raise BadInput(f"{path}: this is a folder. Name a file, such as floors.jsonl.")
    with replacing(path) as file:
        if os.path.isfile(path) and not force and not _holds_floors(path):
            raise BadInput(
                f"{path}: this file holds something other than grown floors. "
                "Nothing was written. Choose another name, or add --force to replace it."
            )
        text = io.TextIOWrapper(file, encoding="utf-8", newline="\n", write_through=True)
        try:
            yield text
        finally:
            # The wrapper would close the file, which is for `replacing` to do.
            text.detach()


def _holds_floors(path: str) -> bool:
    with open(path, "rb") as file:
        line = file.readline(MOST_FILE_BYTES)
    try:
        first = json.loads(line)
    except (ValueError, RecursionError):
        return not line
    return isinstance(first, dict) and first.get("format") == FORMAT and "generator" in first
