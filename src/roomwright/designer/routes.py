"""The table of routes, and the way from a request to its answer."""

import inspect
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import is_dataclass
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, unquote

from roomwright.designer.arguments import read, refuse
from roomwright.designer.errors import Busy, NotFound
from roomwright.designer.limits import MOST_BODY_BYTES, TOO_LARGE
from roomwright.designer.messages import Answer, Request
from roomwright.designer.requests import floors, rooms, settings, sharing, sheets, uploads, wishes
from roomwright.designer.studio import Studio
from roomwright.errors import BadInput, CannotGrow, RoomwrightError

_STATUS = ((NotFound, 404), (Busy, 429), (CannotGrow, 422), (BadInput, 400))
_HEADERS = ("if_none_match",)


class Route(NamedTuple):
    """A line of the table."""

    method: str
    path: str
    function: Callable[..., object]
    """It takes the studio, then its `parameters`, and gives an `Answer` or what JSON can hold."""
    status: int = 200

    def parameters(self) -> Iterator[tuple[inspect.Parameter, str]]:
        """Each with the part of a request that it comes from: path, header, body or query."""
        for parameter in list(inspect.signature(self.function).parameters.values())[1:]:
            if f"{{{parameter.name}}}" in self.path:
                yield parameter, "path"
            elif parameter.annotation is bytes or is_dataclass(parameter.annotation):
                yield parameter, "body"
            else:
                yield parameter, "header" if parameter.name in _HEADERS else "query"


ROUTES = (
    Route("GET", "settings", settings.get_settings),
    Route("GET", "themes/{name}/preview", settings.preview_theme),
    Route("GET", "sheets", sheets.list_sheets),
    Route("POST", "sheets", uploads.upload, 201),
    Route("POST", "uploads", uploads.upload_several, 201),
    Route("GET", "sheets/{file}", sheets.open_sheet),
    Route("PUT", "sheets/{file}", sheets.save_sheet),
    Route("DELETE", "sheets/{file}", sheets.delete_sheet),
    Route("PATCH", "sheets/{file}", sheets.rename_sheet),
    Route("POST", "sheets/{file}/copy", sheets.copy_sheet, 201),
    Route("GET", "trash", sheets.list_trash),
    Route("DELETE", "trash/{trashed}", sheets.destroy_sheet, 204),
    Route("POST", "trash/{trashed}/restore", sheets.restore_sheet),
    Route("POST", "grow", floors.grow, 201),
    Route("POST", "glimpse", floors.glimpse),
    Route("POST", "sheets/{file}/check", floors.check),
    Route("GET", "sheets/{file}/mesh", floors.get_mesh),
    Route("GET", "sheets/{file}/export", floors.export),
    Route("POST", "inspect", rooms.inspect),
    Route("POST", "size", wishes.size_words),
    Route("POST", "plan", wishes.convert_plan),
    Route("POST", "harvest", rooms.harvest),
    Route("POST", "sheets/{file}/room", rooms.room_drawn_at),
    Route("GET", "rooms", rooms.list_rooms),
    Route("PATCH", "rooms/{id}", rooms.set_room),
    Route("DELETE", "rooms/{id}", rooms.remove_room, 204),
    Route("POST", "sheets/{file}/link", sharing.share),
    Route("POST", "links", sharing.follow_link, 201),
    Route("GET", "workspace", sharing.pack_workspace),
    Route("POST", "workspace", sharing.unpack_workspace),
)


def answer(studio: Studio, request: Request) -> Answer:
    """Do what a request asks, or say why not. Only a bug is raised, for the adapter to log.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     answer(Studio(folder), Request("GET", "sheets")).body
    b'[]'
    """
    path, _, query = request.address.partition("?")
    matches = {
        route.method: (route, match.groupdict())
        for route in ROUTES
        if (match := re.fullmatch(re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", route.path) + "/?", path))
    }
    if request.method not in matches:
        status, reason = (405, "Method Not Allowed") if matches else (404, "Not Found")
        return Answer.refusing(status, reason)
    if len(request.body) > MOST_BODY_BYTES:
        return Answer.refusing(413, TOO_LARGE)
    route, names = matches[request.method]
    given = {
        "path": {name: unquote(text) for name, text in names.items()},
        "query": dict(parse_qsl(query, keep_blank_values=True)),
        "header": {name.replace("-", "_"): text for name, text in request.headers.items()},
    }
    try:
        result = route.function(studio, **dict(_arguments(route, given, request.body)))
    except RoomwrightError as error:
        status = next((status for sort, status in _STATUS if isinstance(error, sort)), 500)
        return Answer.refusing(status, studio.workspace.shortened(str(error)))
    except OSError as error:
        cure = "Check the workspace's permissions and free space."
        return Answer.refusing(500, f"{error.strerror}. {cure}")
    if isinstance(result, Answer):
        return result
    return Answer(route.status) if result is None else Answer.of_json(route.status, result)


def _arguments(
    route: Route, given: dict[str, dict[str, str]], body: bytes
) -> Iterator[tuple[str, Any]]:
    for parameter, part in route.parameters():
        name, shape = parameter.name, parameter.annotation
        if part == "body":
            yield name, body if shape is bytes else read(shape, _json(body), part)
        elif name in given[part]:
            yield name, read(shape, given[part][name], f"{part}.{name}")
        elif parameter.default is parameter.empty:
            refuse(f"{part}.{name}", "it must be given")


def _json(body: bytes) -> object:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        refuse("body", "it is not JSON")
