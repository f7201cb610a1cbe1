"""How long the designer takes to paint a stroke on a 200 by 200 sheet, against a 60 Hz frame.

    python benchmarks/stroke.py [--strokes N]

Touches go through Chromium's own input path, on a phone's viewport. Each figure is the processor
time of the page's thread for one touch: handling it, painting, layout, and turning both canvases
into pixels without a graphics card. It exits 1 if a stroke misses the frame at the 95th centile.
"""

import argparse
import statistics
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from browser import chromium
from designer import Server, Tab, device

SIDE = 200
FRAME = 1000 / 60
# Reading a pixel back forces the drawing that a canvas has only recorded so far.
NEXT_FRAME = """async () => {
    await new Promise(requestAnimationFrame);
    window.probe ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    for (const canvas of document.querySelectorAll(".canvas canvas")) {
        probe.drawImage(canvas, 0, 0, 1, 1, 0, 0, 1, 1);
    }
    probe.getImageData(0, 0, 1, 1);
}"""


def crowded_sheet():
    """400 named rooms joined by corridors, with heights, pools and 1,200 things."""

    def tile(x, y):
        x, y = x % 10, y % 10
        if x in (2, 3) and y in (2, 3):
            return "~"
        return "." if (x < 8 and y < 8) or 5 in (x, y) else "#"

    corners = [(x, y) for y in range(0, SIDE, 10) for x in range(0, SIDE, 10)]
    things = (("door", 8, 5), ("prop", 6, 1), ("monster", 1, 6))
    return {
        "squares": ["".join(tile(x, y) for x in range(SIDE)) for y in range(SIDE)],
        "heights": [str(y // 10 % 2) * SIDE for y in range(SIDE)],
        "things": [
            {"type": t, "x": x + dx, "y": y + dy} for x, y in corners for t, dx, dy in things
        ],
        "notes": [{"x": x, "y": y, "text": "LAB."} for x, y in corners],
    }


class Stopwatch:
    def __init__(self, page):
        self.page, self.times = page, defaultdict(list)
        self.session = page.context.new_cdp_session(page)
        self.session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy(self):
        metrics = self.session.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    def time(self, name, touch, *points):
        before = self.busy()
        touch(*points)
        self.page.evaluate(NEXT_FRAME)
        self.times[name].append(1000 * (self.busy() - before))


def measure(tab, server, watch, view, strokes):
    fingers, (x, y) = tab.fingers, tab.at(SIDE // 2, SIDE // 2)
    for tool in ("Brush", "Rect"):
        tab.press(tool)
        for _ in range(strokes):
            watch.time(f"{view}: {tool.lower()} moves", fingers.down, (x - 150, y - 120))
            for step in range(1, 11):
                point = (x - 150 + 30 * step, y - 120 + 24 * step)
                watch.time(f"{view}: {tool.lower()} moves", fingers.move, point)
            watch.time(f"{view}: finger lifts, saved on the device", fingers.up)
            drawn = tab.saved(server)["squares"]
            assert any("_" in row for row in drawn), "the stroke drew nothing"
            tab.press("Undo")
            tab.expect_state("saved")
    fingers.down((x, y), (x + 60, y))
    for step in [*range(1, 16), *range(14, -1, -1)]:
        watch.time(f"{view}: two fingers pan", fingers.move, (x, y + step), (x + 60, y + step))
    fingers.up()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--strokes", type=int, default=10, help="for each tool and view")
    strokes = parser.parse_args().strokes
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, chromium() as browser:
        server.put("large", **crowded_sheet())
        tab = Tab(device(browser), f"{server.address}#/sheet/large")
        tab.banner.get_by_text("400 rooms").wait_for()
        watch = Stopwatch(tab.page)
        tab.press("Pit")
        for _ in range(50):
            watch.time("no touch: the cost of measuring, part of every row", lambda: None)
        measure(tab, server, watch, "whole sheet", strokes)
        tab.press(*["Zoom in"] * 8)
        measure(tab, server, watch, "close up", strokes)
        print(f"Chromium {browser.version}. A frame is {FRAME:.1f} ms.\n")
    print(
        "| touch | count | median, ms | 95th centile | slowest |\n| --- | --- | --- | --- | --- |"
    )
    missed = False
    for name, times in watch.times.items():
        median, high = (
            statistics.median(times),
            statistics.quantiles(times, n=20, method="inclusive")[-1],
        )
        print(f"| {name} | {len(times)} | {median:.1f} | {high:.1f} | {max(times):.1f} |")
        missed |= high > FRAME and "pan" not in name
    sys.exit(missed)


if __name__ == "__main__":
    main()
