"""The built site, a host that only serves files, and a look into what a browser has kept."""

import base64
import functools
import http.server
import json
import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import outside
from browser import PLAIN_HOST
from designer import Server
from filelock import FileLock

SUB_PATH = "/games/room wright/"


def build(folder):
    outside.program("node")
    if not (outside.ROOT / "node_modules" / "pyodide").is_dir():
        outside.missing("Pyodide is not installed: run `npm ci`")
    subprocess.run([sys.executable, outside.ROOT / "tools" / "build_site.py", folder], check=True)


def built_once(tmp_path_factory):
    """One build for all the processes of a run. ROOMWRIGHT_SITE names one that is made already."""
    if ready := os.environ.get("ROOMWRIGHT_SITE"):
        return Path(ready).resolve()
    shared = tmp_path_factory.getbasetemp()
    folder = (shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared) / "built site"
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            build(folder)
    return folder


class _Handler(http.server.SimpleHTTPRequestHandler):
    def translate_path(self, path):
        start = SUB_PATH.replace(" ", "%20")
        self.server.asked.append(path.removeprefix(start))
        self.server.on_request(path)
        return super().translate_path(path[len(start) - 1 :] if path.startswith(start) else "/-")

    def log_message(self, *_):
        pass


class _Listener(http.server.ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, *_):
        """A tab that is closed hangs up."""


class Host:
    """Serves a folder at a sub-path. It can be stopped, and started again on the same port."""

    def __init__(self, folder):
        self.site, self.port, self.asked = folder, 0, []
        self.on_request = lambda path: None
        self._listener = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def start(self):
        handler = functools.partial(_Handler, directory=self.site)
        self._listener = listener = _Listener(("127.0.0.1", self.port), handler)
        listener.asked, listener.on_request = self.asked, lambda path: self.on_request(path)
        threading.Thread(target=listener.serve_forever, args=[0.05], daemon=True).start()
        self.port = listener.server_port
        self.address = f"http://127.0.0.1:{self.port}{SUB_PATH.replace(' ', '%20')}"
        return self

    def stop(self):
        if self._listener:
            self._listener.shutdown()
            self._listener.server_close()
            self._listener = None


class Kept(Server):
    """The workspace in one browser, seen and changed as tests see and change a server's folder."""

    def __init__(self, context, address, folder):
        self.context, self.plain_address, self._folder = context, address, folder
        self._page = context.new_page()
        self._page.goto(f"{address}LICENSE.txt")
        self._page.evaluate(_OPEN)
        shutil.rmtree(folder, ignore_errors=True)
        (folder / "sheets").mkdir(parents=True)

    @classmethod
    def insecure(cls, context, host, folder):
        return cls(context, host.address.replace("127.0.0.1", PLAIN_HOST), folder)

    @property
    def folder(self):
        for name, text in self._page.evaluate(_NEWS):
            path = self._folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)
            if text is not None:
                path.write_bytes(base64.b64decode(text))
        return self._folder

    def put(self, file, squares=(), **fields):
        super().put(file, squares, **fields)
        assert self._page.evaluate(_KEEP, [f"sheets/{file}.json", json.dumps(self.sheet(file))])


_OPEN = """async () => {
    window.storage = new (await import(new URL("site/storage.js", location))).Storage();
}"""
_NEWS = """async () => Object.entries(await storage.news()).map(([name, kept]) =>
    [name, kept ? btoa(Array.from(kept.data, (n) => String.fromCharCode(n)).join("")) : null])"""
_KEEP = """([name, text]) =>
    storage.keep({[name]: {data: new TextEncoder().encode(text), changed: Date.now() / 1000}})"""
