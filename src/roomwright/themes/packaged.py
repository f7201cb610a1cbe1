"""The TOML files that come with Roomwright: its themes and its vocabulary."""

import json
import os
import zlib
from contextlib import suppress
from typing import Any

from roomwright.errors import RoomwrightError
from roomwright.sheet.files import decode_text, read_bytes, write_atomic
from roomwright.sheet.parsing import parse_toml


def packaged_toml(path: str) -> dict[str, Any]:
    """Parsing the TOML would be the slowest step of starting up, so its result is kept as JSON.

    It is kept where Python keeps what it has compiled, and likewise skipped if that is read-only.
    """
    data, (folder, file) = read_bytes(path), os.path.split(path)
    kept = os.path.join(folder, "__pycache__", f"{file.removesuffix('.toml')}.json")
    checksum = zlib.crc32(data)
    with suppress(RoomwrightError, ValueError):
        kept_checksum, fields = json.loads(read_bytes(kept))
        if kept_checksum == checksum:
            return dict(fields)
    fields = parse_toml(decode_text(data, file), file)
    with suppress(RoomwrightError):
        write_atomic(kept, json.dumps([checksum, fields]).encode())
    return dict(fields)
