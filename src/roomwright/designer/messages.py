"""What passes between an adapter and the designer."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


class Request(NamedTuple):
    """The arguments of the page's `fetch`."""

    method: str
    address: str
    """What follows `api/`, still quoted, with its query: `sheets/hall/export?format=png`."""
    body: bytes = b""
    headers: Mapping[str, str] = {}
    """By names in small letters."""


@dataclass(frozen=True)
class Answer:
    """The makings of a `Response`."""

    status: int
    body: bytes = b""
    headers: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of_json(cls, status: int, value: object) -> "Answer":
        """Models within the value are written field by field."""
        text = json.dumps(value, default=vars, separators=(",", ":"))
        return cls(status, text.encode(), {"Content-Type": "application/json"})

    @classmethod
    def refusing(cls, status: int, reason: str) -> "Answer":
        """The reason gives the cause and the cure."""
        # The reason may quote a lone surrogate from the request, which UTF-8 cannot hold.
        return cls.of_json(status, {"detail": reason.encode(errors="backslashreplace").decode()})
