"""A sheet to and from its JSON text."""

import json
from typing import Any

from roomwright.errors import BadInput
from roomwright.sheet.document import Sheet
from roomwright.sheet.files import StrPath, decode_text, read_bytes
from roomwright.sheet.parsing import parse_json
from roomwright.sheet.validation import sheet_from_dict


def load_sheet(path: StrPath) -> Sheet:
    """Read a sheet file."""
    where = str(path)
    sheet = sheet_from_dict(parse_json(decode_text(read_bytes(path), where), where), where)
    sheet.path = where
    return sheet


def sheet_text(sheet: Sheet) -> str:
    """The sheet file, a row or a thing to a line, so that it reads as a map and diffs well."""
    lines = []
    for name, value in sheet.to_dict().items():
        try:
            lines.append(f"  {_compact(name)}: {_field(value)}")
        except (TypeError, ValueError) as error:
            raise BadInput(
                f"The sheet's {name!r} cannot be saved ({error}). Keep only JSON values in it."
            ) from None
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _field(value: Any) -> str:
    if isinstance(value, list) and value:
        return "[\n" + ",\n".join(f"    {_compact(item)}" for item in value) + "\n  ]"
    if isinstance(value, dict) and value:
        pairs = (f"    {_compact(str(name))}: {_compact(item)}" for name, item in value.items())
        return "{\n" + ",\n".join(pairs) + "\n  }"
    return _compact(value)


_compact = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode
