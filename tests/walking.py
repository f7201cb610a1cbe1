"""The walk view on a page of its own, and ways to drive and observe it."""

import contextlib
import functools
import http.server
import itertools
import threading
from pathlib import Path

import roomwright
from roomwright.draw.mesh import build_mesh
from roomwright.sheet.validation import sheet_from_dict

STATIC = Path(roomwright.__file__).parent / "web" / "static"
FACINGS = ["north", "east", "south", "west"]
SIDES = [(0, -1), (1, 0), (0, 1), (-1, 0)]

_PAGE = b"""<!doctype html><html lang="en"><meta charset="utf-8"><title>Walk</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><body></body></html>"""


def sheet(squares, *things, **fields):
    """A sheet from rows and things written as `("door", 3, 1, {"lock": "red"})`."""
    listed = [{"type": t[0], "x": t[1], "y": t[2], **(t[3] if t[3:] else {})} for t in things]
    content = {"format": "roomwright-sheet", "version": 1, "squares": squares, "things": listed}
    return sheet_from_dict(content | fields)


class _Handler(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path != "/":
            return super().do_GET()
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Security-Policy", "default-src 'self'")
        self.end_headers()
        return self.wfile.write(_PAGE)

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def served():
    """The address of an empty page, under a strict policy, beside the walk's modules."""
    handler = functools.partial(_Handler, directory=STATIC)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def open_walk(page, sheets, start=None, has_floor_below=False):
    """Open a walk, closing the last. `window.left` and `window.down` count its two ways out."""
    options = {
        "sheets": [one.to_dict() for one in sheets],
        "meshes": [build_mesh(one).to_dict() for one in sheets],
        "hasFloorBelow": has_floor_below,
        "start": start and dict(zip(("page", "x", "y"), start, strict=True)),
    }
    page.evaluate(
        """async (options) => {
            window.walk?.close();
            window.left = window.down = 0;
            const { openWalk } = await import("/walk/walk.js");
            const onClose = () => { window.left += 1; };
            const onDown = options.hasFloorBelow ? () => { window.down += 1; } : undefined;
            window.walk = await openWalk(document.body, { ...options, onClose, onDown });
        }""",
        options,
    )


def state(page):
    """The walk's data attributes."""
    return page.evaluate("({ ...document.querySelector('.walk').dataset })")


def place(page):
    return _place_in(state(page))


def _place_in(now):
    return int(now["page"]), int(now["x"]), int(now["y"])


def follow(page, squares):
    """Walk a route of (page, x, y) by the keys, never turning, and ride the lifts on it."""
    now = state(page)
    for square in squares:
        here = _place_in(now)
        if here == tuple(square):
            continue
        offset = (square[1] - here[1], square[2] - here[2])
        if square[0] == here[0] and offset in SIDES:
            page.keyboard.press("wdsa"[SIDES.index(offset) - FACINGS.index(now["facing"])])
        else:
            page.keyboard.press("Space")
        now = state(page)
        assert _place_in(now) == tuple(square)


def walk_by_touch(tab, squares):
    page = tab.page
    pad = {}
    for turn, name in enumerate(["Forward", "Step right", "Step back", "Step left"]):
        box = page.get_by_role("button", name=name, exact=True).bounding_box()
        pad[turn] = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    facing = FACINGS.index(state(page)["facing"])
    # Each step is drawn without a graphics card, so it is drawn with few pixels.
    ratio = page.evaluate("[devicePixelRatio, devicePixelRatio = 0.1][0]")
    for (_, x, y), (_, to_x, to_y) in itertools.pairwise(squares):
        tab.fingers.tap(pad[(SIDES.index((to_x - x, to_y - y)) - facing) % 4])
        assert place(page) == (0, to_x, to_y)
    page.evaluate("(ratio) => { devicePixelRatio = ratio; }", ratio)
