"""The application: the page's files, and every request under /api handed to the designer."""

import mimetypes
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from roomwright.designer import messages, routes
from roomwright.designer.studio import Studio
from roomwright.web.guard import Access, Guard

STATIC = Path(__file__).parent / "static"


def create_app(studio: Studio, access: Access) -> ASGIApp:
    """The designer for one workspace."""
    # Windows may have these registered as plain text, which a browser will not run.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")

    async def relay(request: Request) -> Response:
        address = request.scope["raw_path"].removeprefix(b"/api/").partition(b"?")[0]
        address += b"?" + request.scope["query_string"]
        asked = messages.Request(
            request.method, address.decode(errors="replace"), await request.body(), request.headers
        )
        answer = await run_in_threadpool(routes.answer, studio, asked)
        return Response(answer.body, answer.status, answer.headers)

    app = Starlette(
        routes=[
            Route("/", _page),
            Mount("/static", StaticFiles(directory=STATIC)),
            Route("/api/openapi.json", _description),
            Route("/api/{address:path}", relay, methods={route.method for route in routes.ROUTES}),
        ],
        exception_handlers={Exception: _apologise},
    )
    return Guard(app, access, studio.workspace.id)


async def _page(_: Request) -> Response:
    return FileResponse(STATIC / "index.html")


def _description(_: Request) -> Response:
    # Imported here, since pydantic takes longer to load than all the rest.
    from roomwright.web.openapi import describe

    return JSONResponse(describe())


async def _apologise(_: Request, error: Exception) -> Response:
    reason = "This is a bug in Roomwright. The server's terminal has the details."
    return JSONResponse({"detail": reason}, 500)
