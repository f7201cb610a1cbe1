"""The built site, a host that only serves files, and a look into what a browser has kept."""

import base64
import contextlib
import functools
import http.server
import json
import os
import subprocess
import sys
import threading
from pathlib import Path

import outside
from designer import Server, Tab
from filelock import FileLock
from playwright.sync_api import expect

SUB_PATH = "/games/room wright/"
_QUOTA = 40_000_000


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

    def guess_type(self, path):
        is_known = self.server.knows_wasm or not path.endswith((".wasm", ".mjs"))
        return super().guess_type(path) if is_known else "application/octet-stream"

    def log_message(self, *_):
        pass


class _Listener(http.server.ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, *_):
        """A tab that is closed hangs up."""


class Host:
    """Serves a folder at a sub-path. It can be stopped, and started again on the same port."""

    def __init__(self, folder, knows_wasm=True):
        self.site, self.knows_wasm, self.port, self.asked = folder, knows_wasm, 0, []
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
        listener.knows_wasm = self.knows_wasm
        threading.Thread(target=listener.serve_forever, args=[0.05], daemon=True).start()
        self.port = listener.server_port
        self.address = f"http://127.0.0.1:{self.port}{SUB_PATH.replace(' ', '%20')}"
        return self

    def stop(self):
        if self._listener:
            self._listener.shutdown()
            self._listener.server_close()
            self._listener = None


class SiteTab(Tab):
    """Unless told not to, it waits for Python, which a busy machine is slow to start."""

    def __init__(self, context, address, waits=True):
        super().__init__(context, address)
        self.progress = self.page.locator(".progress")
        if waits:
            self.wait_for_python()

    def wait_for_python(self):
        self.page.evaluate(_ANSWERED)
        expect(self.progress).to_have_count(0)

    def reload(self):
        self.page.reload()
        self.wait_for_python()


class Kept(Server):
    """The workspace in one browser, seen and changed as tests see and change a server's folder."""

    def __init__(self, context, address, folder):
        self.context, self.plain_address, self._folder = context, address, folder
        self.tab, self._page = None, context.new_page()
        self._page.goto(f"{address}LICENSE.txt")
        self._session = context.new_cdp_session(self._page)
        self._allow(_QUOTA)
        self._page.evaluate(_OPEN)
        (folder / "sheets").mkdir(parents=True)

    @property
    def folder(self):
        for name, text in self._page.evaluate(_NEWS):
            path = self._folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)
            if text is not None:
                path.write_bytes(base64.b64decode(text))
        return self._folder

    def visit(self, address, **_):
        """The one tab, at an address."""
        if self.tab:
            self.tab.page.goto(f"{self.plain_address}#/trash")
            expect(self.tab.page.locator(".shelves")).to_be_visible()
            self.tab.page.goto(address)
            screen = ".editor" if "#/sheet/" in address else ".shelves"
            expect(self.tab.page.locator(screen)).to_be_visible()
        else:
            self.tab = SiteTab(self.context, address)
        return self.tab

    @contextlib.contextmanager
    def full(self):
        """The browser's own quota, used up."""
        self._allow(1)
        # Chromium looks at the quota again only when asked for more than it last saw free.
        assert self._page.evaluate(_OVERFILL, _QUOTA) == "QuotaExceededError"
        try:
            yield
        finally:
            self._allow(_QUOTA)

    def _allow(self, size):
        quota = {"origin": self._page.evaluate("origin"), "quotaSize": size}
        self._session.send("Storage.overrideQuotaForOrigin", quota)

    def put(self, file, squares=(), **fields):
        super().put(file, squares, **fields)
        assert self._page.evaluate(_KEEP, [f"sheets/{file}.json", json.dumps(self.sheet(file))])


_ANSWERED = """async () => {
    await import(new URL("site/start.js", location));
}"""
_OPEN = """async () => {
    window.storage = new (await import(new URL("site/storage.js", location))).Storage();
}"""
_NEWS = """async () => Object.entries(await storage.news()).map(([name, kept]) =>
    [name, kept ? btoa(Array.from(kept.data, (n) => String.fromCharCode(n)).join("")) : null])"""
_KEEP = """([name, text]) =>
    storage.keep({[name]: {data: new TextEncoder().encode(text), changed: Date.now() / 1000}})"""
_OVERFILL = """(size) => {
    const data = new Uint8Array(size);
    for (let at = 0; at < size; at += 6e4) crypto.getRandomValues(data.subarray(at, at + 6e4));
    return new storage.constructor().keep({ ballast: { data } }).catch((error) => error.name);
}"""
