"""The application: the API, the page, and errors as sentences."""

import mimetypes
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp

from roomwright.errors import BadInput, CannotGrow, RoomwrightError
from roomwright.web.errors import Busy, NotFound
from roomwright.web.guard import Access, Guard
from roomwright.web.models import Refusal
from roomwright.web.routes import floors, rooms, settings, sheets
from roomwright.web.studio import Studio

STATIC = Path(__file__).parent / "static"
_STATUS = ((NotFound, 404), (Busy, 429), (CannotGrow, 422), (BadInput, 400))


def create_app(studio: Studio, access: Access) -> ASGIApp:
    """The designer for one workspace."""
    # Windows may have these registered as plain text, which a browser will not run.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = FastAPI(
        title="Roomwright",
        summary="The API behind the designer page.",
        version=version("roomwright"),
        openapi_url="/api/openapi.json",
        # Both of these pages load their scripts from elsewhere.
        docs_url=None,
        redoc_url=None,
        responses={"4XX": {"model": Refusal, "description": "Refused, with the reason."}},
        generate_unique_id_function=lambda route: route.name,
        exception_handlers={
            RoomwrightError: _refuse,
            RequestValidationError: _refuse_shape,
            Exception: _apologise,
        },
    )
    app.state.studio = studio
    for module in (settings, sheets, floors, rooms):
        app.include_router(module.router, prefix="/api")
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_api_route("/", _page, methods=["GET", "HEAD"], include_in_schema=False)
    return Guard(app, access, studio.workspace.id)


async def _page() -> FileResponse:
    return FileResponse(STATIC / "index.html")


def _answer(status: int, detail: str) -> JSONResponse:
    # The text may quote half a character from the request.
    return JSONResponse({"detail": detail.encode(errors="backslashreplace").decode()}, status)


async def _refuse(_: Request, error: RoomwrightError) -> JSONResponse:
    status = next((status for sort, status in _STATUS if isinstance(error, sort)), 500)
    return _answer(status, str(error))


async def _refuse_shape(_: Request, error: RequestValidationError) -> JSONResponse:
    first = error.errors()[0]
    place = ".".join(map(str, first["loc"]))
    return _answer(400, f"{place}: {first['msg']}. /api/openapi.json describes each request.")


async def _apologise(_: Request, error: Exception) -> JSONResponse:
    if isinstance(error, OSError):
        return _answer(500, f"{error.strerror}. Check the workspace's permissions and free space.")
    return _answer(500, "This is a bug in Roomwright. The server's terminal has the details.")
