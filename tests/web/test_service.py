"""The designer with no server round it, as a web worker has it."""

import json
import subprocess
import sys

import pytest

from roomwright.designer.messages import Request
from roomwright.designer.routes import answer
from roomwright.designer.studio import Studio

_ALONE = """
import json, sys
for name in ("_multiprocessing", "fcntl", "socket", "starlette", "pydantic", "PIL", "click"):
    sys.modules[name] = None
from roomwright.designer.messages import Request
from roomwright.designer.routes import answer
from roomwright.designer.studio import Studio

studio = Studio(".", "rooms.db")
studio.lay_out_example()
assert answer(studio, Request("GET", "settings")).status == 200
grown = answer(studio, Request("POST", "grow", b'{"file": "waterworks", "seed": 1}'))
file = json.loads(grown.body)["pages"][0]["file"]
assert b"surfaces" in answer(studio, Request("GET", f"sheets/{file}/mesh")).body
assert json.loads(answer(studio, Request("GET", "rooms")).body)["total"] == 4
"""


def test_it_grows_and_walks_with_no_server_no_processes_and_no_libraries(tmp_path):
    done = subprocess.run([sys.executable, "-c", _ALONE], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


@pytest.mark.parametrize(
    ("method", "address", "body", "status", "start"),
    [
        ("GET", "nowhere", "", 404, "Not Found"),
        ("PUT", "settings", "", 405, "Method Not Allowed"),
        ("GET", "rooms?limit=201", "", 400, "query.limit: it runs from 1 to 200"),
        ("GET", "rooms?offset=x", "", 400, "query.offset: it must be a whole number"),
        ("GET", "sheets/a/export", "", 400, "query.format: it must be given"),
        ("GET", "sheets/a/export?format=png&player=2", "", 400, "query.player: it must be true"),
        ("GET", "sheets/a%20b/export?format=png&player=True", "", 404, "There is no sheets/a b"),
        ("POST", "grow", "{", 400, "body: it is not JSON"),
        ("POST", "grow", "[]", 400, "body: it must be an object"),
        ("POST", "grow", "{}", 400, "body.file: it must be given"),
        ("POST", "grow", '{"file": 1}', 400, "body.file: it must be text"),
        ("POST", "grow", '{"file": "a", "keep": [1, []]}', 400, "body.keep.1: it must be"),
        ("POST", "grow", json.dumps({"file": "a", "seed": "x" * 201}), 400, "body.seed: its len"),
    ],
)
def test_a_request_of_the_wrong_shape_is_told_where(tmp_path, method, address, body, status, start):
    answered = answer(Studio(tmp_path), Request(method, address, body.encode()))
    assert (answered.status, json.loads(answered.body)["detail"][: len(start)]) == (status, start)
