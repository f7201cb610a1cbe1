"""The ids of stored rooms. Each depends on its own source alone, never on the rest of the store.

| source    | id                                       |
| harvested | `vat-hall.vat`, then `vat-hall.vat.2`    |
| added     | `shrine-1f0c93ab`, by name and content   |
| starter   | `starter-pump-room`                      |
"""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

from roomwright.store.packing import ANNOTATIONS
from roomwright.store.records import Record, digest

LONGEST_NAME = 40
DIGEST_DIGITS = 8


def harvested_ids(sheet_id: str, title: str, kinds: Iterable[str]) -> Iterator[str]:
    """The ids of a sheet's rooms, given their kinds in reading order."""
    prefix = slug(title)
    if prefix != sheet_id:
        # "Vat Hall" and "vat-hall" are two sheets, and so are a/hall.json and b/hall.json.
        prefix += f"-{digest(sheet_id)[:DIGEST_DIGITS]}"
    return _numbered((f"{prefix}.{slug(kind)}" for kind in kinds), ".")


def added_id(name: str, record: Record, digits: int = DIGEST_DIGITS) -> str:
    """The id of an added room. What was said about it on the way in is no part of it."""
    drawing = {k: v for k, v in record.content().items() if k not in ("notices", *ANNOTATIONS)}
    content = json.dumps([record.kind, record.skin, drawing], sort_keys=True)
    return f"{slug(name)}-{digest(content)[:digits]}"


def starter_ids(names: Iterable[str]) -> Iterator[str]:
    """The ids of the starter rooms."""
    return _numbered((f"starter-{slug(name)}" for name in names), "+")


def name_in(id: str) -> str | None:
    """The name that an added room's id starts with."""
    match = re.fullmatch(rf"([^.]+)-[0-9a-f]{{{DIGEST_DIGITS},}}", id)
    return match[1] if match else None


def slug(text: str) -> str:
    """Small letters and digits, with one hyphen or underscore between words."""
    # Composed first, since macOS spells the accents in file names as separate marks.
    plain = re.sub(r"\W+", "-", unicodedata.normalize("NFC", text).lower())
    return plain.strip("-")[:LONGEST_NAME].strip("-") or "room"


def _numbered(ids: Iterable[str], mark: str) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for id in ids:
        seen[id] += 1
        yield id if seen[id] == 1 else f"{id}{mark}{seen[id]}"
