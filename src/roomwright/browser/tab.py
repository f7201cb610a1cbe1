"""The designer's adapter for a web worker, as `web/app.py` is its adapter for a server."""

import re
import sys
from collections.abc import Mapping
from contextvars import copy_context
from pathlib import Path
from typing import TypedDict
from urllib.parse import parse_qs

from roomwright.browser import pillow
from roomwright.browser.mirror import Files, Mirror
from roomwright.designer import routes
from roomwright.designer.examples import EXAMPLE
from roomwright.designer.messages import Answer, Request
from roomwright.designer.studio import Studio
from roomwright.store.store import USUAL_FILE

_WORTH_KEEPING = re.compile(r"sheets(/[^/?]+)?")
_NO_PDF = (
    "A PDF is set by a library that does not run in a browser. Print the book as a web page. "
    "For a map at an inch a square, use the Roomwright that is installed on a computer."
)


class Outcome(TypedDict):
    """An answer, and what the worker must do before the page may have it."""

    status: int
    body: bytes
    headers: dict[str, str]
    changes: Files
    """To be kept first."""
    ready_made: dict[str, str]
    """Answers by address, for the page to use while Python is loading or busy."""
    unpainted: list[str]
    """SVGs for the page's canvas. If there are any, the request must be made again with them."""


class Tab:
    """One tab's copy of the workspace."""

    def __init__(self, folder: str) -> None:
        Path(folder).mkdir(exist_ok=True)
        self.studio = Studio(folder, f"{folder}/{USUAL_FILE}")
        self.mirror = Mirror(self.studio.workspace.root)
        if sys.platform == "emscripten":
            sys.modules["PIL"] = pillow

    def answer(
        self,
        method: str,
        address: str,
        body: bytes,
        headers: Mapping[str, str],
        painted: Mapping[str, bytes],
    ) -> Outcome:
        """Do what the page asks. `painted` has the PNG of each SVG that was asked for."""
        wanted = []
        if not self.studio.workspace.path("sheets").exists():
            self.studio.lay_out_example()
            wanted.append(f"sheets/{EXAMPLE}")
        request = Request(method, address, bytes(body), headers)
        unpainted: list[str] = []
        if address.partition("?")[0].endswith("/export"):
            answer = copy_context().run(self._export, request, painted, unpainted)
        else:
            answer = routes.answer(self.studio, request)
        changes = self.mirror.changes()
        is_worth_keeping = answer.status == 200 and _WORTH_KEEPING.fullmatch(address)
        wanted += [address] if is_worth_keeping and method == "PUT" else []
        wanted += ["sheets"] if any(name.startswith("sheets/") for name in changes) else []
        made = {at: routes.answer(self.studio, Request("GET", at)) for at in wanted}
        made |= {address: answer} if is_worth_keeping and method == "GET" else {}
        return {
            "status": answer.status,
            "body": answer.body,
            "headers": answer.headers,
            "changes": changes,
            "ready_made": {at: one.body.decode() for at, one in made.items() if one.status == 200},
            "unpainted": unpainted,
        }

    def _export(
        self, request: Request, painted: Mapping[str, bytes], unpainted: list[str]
    ) -> Answer:
        from roomwright.draw.lettering import in_readers_fonts
        from roomwright.draw.png import PAINTER

        # Only the page can paint an SVG, and Python cannot wait for it.
        def paint(svg: str) -> bytes:
            if svg not in painted:
                unpainted.append(svg)
            return bytes(painted.get(svg, b""))

        if parse_qs(request.address.partition("?")[2].lower()).get("format") == ["pdf"]:
            return Answer.refusing(400, _NO_PDF)
        PAINTER.set(paint)
        with in_readers_fonts():
            return routes.answer(self.studio, request)
