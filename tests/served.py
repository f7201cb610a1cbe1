"""The designer's API in this process, over an empty workspace."""

import contextlib

from starlette.testclient import TestClient

from roomwright.designer.studio import Studio
from roomwright.web.app import create_app
from roomwright.web.guard import Access
from roomwright.web.workers import Workers

# Starting a worker takes far longer than most tests, so they share these.
_WORKERS = Workers()


def sheet(squares=(), **fields):
    return {"format": "roomwright-sheet", "version": 1, "squares": list(squares), **fields}


def room_sheet(kind, width=4, height=3, **fields):
    """A sheet that is one room of a kind."""
    return sheet(["." * width] * height, notes=[{"x": 0, "y": 0, "text": f"{kind}."}], **fields)


class Client(TestClient):
    def save(self, file, content, base=None):
        answer = self.put(f"/api/sheets/{file}", json={"sheet": content, "base": base})
        assert answer.status_code == 200, answer.text
        return answer.json()

    def sheet(self, file):
        return self.get(f"/api/sheets/{file}").json()["sheet"]

    def grow(self, file, **wishes):
        """The files of the floor."""
        answer = self.post("/api/grow", json={"file": file, **wishes})
        assert answer.status_code == 201, answer.text
        return [page["file"] for page in answer.json()["pages"]]

    def kinds(self):
        return sorted(room["kind"] for room in self.get("/api/rooms").json()["rooms"])


@contextlib.contextmanager
def client_of(folder, access=None):
    folder.mkdir(exist_ok=True)
    studio = Studio(folder, str(folder / "roomwright.db"), _WORKERS)
    client = Client(create_app(studio, access or Access()), base_url="http://127.0.0.1:8765")
    client.studio, client.sheets = studio, folder / "sheets"
    with client, studio.store:
        yield client
