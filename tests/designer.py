"""The designer as a person meets it: a real `roomwright serve`, and a page to touch."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

from browser import PHONE, PLAIN_HOST, Fingers, watch
from playwright.sync_api import expect

import roomwright as rw

# Nothing waits this long unless it fails, or the machine is very busy.
PATIENCE = 90_000
expect.set_options(timeout=PATIENCE)


class Server:
    """`roomwright serve` in a folder. It can be stopped and started again on the same port."""

    def __init__(self, folder, *flags):
        self.folder, self.flags, self.port = Path(folder), flags, 0
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def start(self):
        command = [sys.executable, "-m", "roomwright", "serve", "--port", str(self.port)]
        self.process = subprocess.Popen(
            [*command, "--allow-host", PLAIN_HOST, *self.flags],
            cwd=self.folder,
            env={name: value for name, value in os.environ.items() if name != "ROOMWRIGHT_STORE"},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        printed = next((line for line in self.process.stdout if "//127.0.0.1" in line), None)
        assert printed, self.process.communicate()[1]
        self.address = printed.strip()
        self.port = urlsplit(self.address).port
        self.plain_address = self.address.replace("127.0.0.1", PLAIN_HOST)
        return self

    def kill(self):
        """End it with no warning, as a closed lid or a crash would."""
        if self.process.poll() is None:
            self.process.kill()
            self.process.communicate()

    def interrupt(self):
        """Press Ctrl-C. Gives the exit code and standard error."""
        self.process.send_signal(signal.SIGINT)
        _, errors = self.process.communicate(timeout=PATIENCE / 1000)
        return self.process.returncode, errors

    def files(self):
        return sorted(path.stem for path in (self.folder / "sheets").glob("*.json"))

    def sheet(self, file):
        return json.loads((self.folder / "sheets" / f"{file}.json").read_text("utf-8"))

    def load(self, file):
        return rw.load(self.folder / "sheets" / f"{file}.json")

    def put(self, file, squares=(), **fields):
        (self.folder / "sheets").mkdir(exist_ok=True)
        content = {"format": "roomwright-sheet", "version": 1, "squares": list(squares), **fields}
        (self.folder / "sheets" / f"{file}.json").write_text(json.dumps(content), "utf-8")


def device(browser, sort=PHONE, **options):
    """A browser context with storage of its own."""
    return browser.new_context(**sort | {"reduced_motion": "reduce"} | options)


def rows(sheet, layer="squares"):
    return [row.rstrip() for row in sheet[layer]]


def unhurried(context):
    """The page lets a toast go, and stops waiting for the finder, after a few seconds.

    On a busy machine that could be before a test has looked, so here both wait for the test.
    """
    context.add_init_script(
        """{
            const later = setTimeout;
            window.setTimeout = (act, delay) => later(act, delay < 2500 ? delay : 100 * delay);
        }"""
    )
    return context


class Tab:
    """The page, worked by touch on a phone and by mouse at a desk."""

    def __init__(self, context, address):
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE)
        self.problems = watch(self.page)
        self.page.goto(address)
        self.is_touch = self.page.evaluate("navigator.maxTouchPoints > 0")
        self.fingers = Fingers(self.page)
        self.page.locator("main:not([hidden])").wait_for()
        self.banner = self.page.locator(".banner")
        self.dialog = self.page.locator("dialog[open]")

    def button(self, name):
        within = self.dialog if self.dialog.count() else self.page
        return within.get_by_role("button", name=name, exact=isinstance(name, str))

    def hit(self, locator):
        locator.tap() if self.is_touch else locator.click()

    def press(self, *names):
        for name in names:
            self.hit(self.button(name))

    def new_sheet(self, name):
        """Start a sheet from the shelf."""
        if self.page.locator(".editor").is_visible():
            self.press("Sheets and store")
        self.press("New sheet")
        self.dialog.get_by_label("Name").fill(name)
        self.press("Start drawing")
        expect(self.page.locator(".title h1")).to_have_text(name)
        expect(self.banner).to_contain_text("A blank sheet")

    def describe(self, words):
        if self.page.locator(".describe").is_visible():
            self.hit(self.page.locator(".describe"))
        self.page.get_by_label("Description").fill(words)

    @property
    def file(self):
        return self.page.evaluate("decodeURIComponent(location.hash.split('/')[2])")

    def grow(self, label="Grow"):
        """Press a button that grows a floor, and give that floor's file."""
        before = self.page.url
        self.press(label)
        expect(self.page).not_to_have_url(before)
        expect(self.page.locator(".grow")).to_be_enabled()
        return self.file

    def at(self, x, y):
        """The middle of a square on the screen. On a new sheet, 0, 0 is in the middle."""
        return tuple(self.page.evaluate(PLACE, [x, y]))

    def tap(self, x, y):
        point = self.at(x, y)
        self.fingers.tap(point) if self.is_touch else self.page.mouse.click(*point)

    def drag(self, start, end):
        start, end = self.at(*start), self.at(*end)
        if self.is_touch:
            return self.fingers.drag(start, end)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        return self.page.mouse.up()

    def expect_state(self, state):
        expect(self.page.locator(".state")).to_have_attribute("data-state", state)

    def saved(self, server):
        """The open sheet's file, once the page says that the server has it."""
        self.expect_state("saved")
        return server.sheet(self.file)


PLACE = """async ([x, y]) => {
    const { app } = await import(new URL("static/app.js", location));
    await new Promise(requestAnimationFrame);
    const { centre, scale, element } = app.editor.stage;
    const { left, top, width, height } = element.getBoundingClientRect();
    return [
        left + width / 2 + (x + 0.5 - centre.x) * scale,
        top + height / 2 + (y + 0.5 - centre.y) * scale,
    ];
}"""

TOO_SMALL = """() => [...document.querySelectorAll("button, select, textarea, summary, input")]
    .map((control) => control.closest(".tick") ?? control)
    .filter((control) => control.checkVisibility())
    .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
    .map((control) => control.outerHTML)"""
