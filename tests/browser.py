"""A real Chromium for tests, screenshots and benchmarks, and fingers to touch it with."""

import contextlib
import os

import outside

PHONE = {
    "viewport": {"width": 360, "height": 740},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

# Loopback under another name is not a secure context, like a phone on a plain-http address.
PLAIN_HOST = "roomwright.test"

_FLAGS = [
    f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, "
    "EXCLUDE 127.0.0.1, EXCLUDE localhost",
    "--no-proxy-server",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # WebGL without a graphics card.
    "--enable-unsafe-swiftshader",
]


@contextlib.contextmanager
def chromium(*flags):
    """The installed Chromium, headless, as a Playwright `Browser`. It reaches only loopback.

    Playwright's event loop belongs to the thread while this is open, so a fixture that holds
    it should be no wider than a module.
    """
    from playwright.sync_api import sync_playwright

    # The shell is Chromium without its windows, and opens a page in half the time.
    path = os.environ.get("CHROMIUM") or outside.program(
        "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    )
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        # Chromium will not start its sandbox as root. Everyone else keeps it.
        browser = playwright.chromium.launch(
            executable_path=path, args=[*_FLAGS, *flags], chromium_sandbox=not is_root
        )
        try:
            yield browser
        finally:
            browser.close()


def watch(page):
    """A list that fills with the page's uncaught errors and breaches of its security policy."""
    problems = []

    def on_console(message):
        if "Content Security Policy" in message.text:
            problems.append(message.text)

    page.on("pageerror", lambda error: problems.append(error.stack or str(error)))
    page.on("console", on_console)
    return problems


class Fingers:
    """Touches sent through the browser's own input path, as a screen would send them."""

    def __init__(self, page):
        self._session = page.context.new_cdp_session(page)

    def _send(self, kind, points):
        touches = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(points)]
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def down(self, *points):
        """Put fingers down. Name those already down first."""
        self._send("touchStart", points)

    def move(self, *points):
        self._send("touchMove", points)

    def up(self):
        self._send("touchEnd", [])

    def tap(self, point):
        self.down(point)
        self.up()

    def drag(self, start, end, steps=4):
        self.down(start)
        for step in range(1, steps + 1):
            self.move(tuple(a + (b - a) * step / steps for a, b in zip(start, end, strict=True)))
        self.up()
