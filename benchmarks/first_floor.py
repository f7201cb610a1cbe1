"""The static site: what it downloads, and how soon one can draw and grow on it, cold and warm.

    make site && python benchmarks/first_floor.py [--runs N] [FOLDER]

Times are from the start of navigation, in Chromium at a phone's size, from a host on loopback.
The first stroke is the moment that the example is on screen and takes input. The first floor is the
moment that one is on screen, with Grow pressed as soon as it could be. Cold is a new browser
profile. Warm is a new tab in it, with the host stopped. The yardstick is `loadPyodide()` from npm,
with nothing loaded, in a worker of the same warm profile. It exits 1 if a warm first floor takes
over 1.5 times that. Processor times are those of all the browser's processes together.
"""

import argparse
import gzip
import statistics
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from browser import chromium  # noqa: E402
from designer import device  # noqa: E402
from static_site import Host  # noqa: E402

MOST_RATIO = 1.5
PATIENCE = 300_000
# It runs in the page, so that no round trip to this script is counted.
GROW_AT_ONCE = """
window.times = {};
new MutationObserver(() => {
    const button = document.querySelector(".editor:not([hidden]) .grow:enabled");
    if (button && !times.stroke) {
        times.stroke = performance.now();
        button.click();
    } else if (button?.textContent === "Another seed") {
        times.floor ??= performance.now();
    }
}).observe(document, { subtree: true, childList: true, attributes: true });
"""
START_PYODIDE = """() => new Promise((done) => {
    const code = `const start = performance.now();
        await (await import("${new URL("pyodide.mjs", location)}")).loadPyodide();
        postMessage(performance.now() - start);`;
    const address = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
    new Worker(address, { type: "module" }).onmessage = ({ data }) => done(data);
})"""


def processor_clock(browser):
    """A function that gives the milliseconds that the browser's processes have worked from now."""
    session = browser.new_browser_cdp_session()

    def read():
        processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
        return {process["id"]: 1000 * process["cpuTime"] for process in processes}

    before = read()
    return lambda: sum(time - before.get(id, 0) for id, time in read().items())


def visit(context, address, start):
    with context.new_page() as page:
        page.add_init_script(GROW_AT_ONCE)
        worked = processor_clock(context.browser)
        page.goto(f"{address}#/sheet/waterworks", timeout=PATIENCE)
        page.wait_for_function("() => times.floor", timeout=PATIENCE, polling=100)
        times = {"floor, processor": worked()} | page.evaluate("times")
        is_kept = "() => navigator.serviceWorker.controller"
        page.wait_for_function(is_kept, timeout=PATIENCE, polling=200)
        return {f"{start}: first {moment}": time for moment, time in times.items()}


def start_pyodide(context, address):
    with context.new_page() as page:
        page.goto(f"{address}package.json")
        worked = processor_clock(context.browser)
        return {"Pyodide alone": page.evaluate(START_PYODIDE), "Pyodide alone, processor": worked()}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "out" / "site")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    files = [path.read_bytes() for path in options.folder.rglob("*") if path.is_file()]
    sizes = [sum(map(len, each)) / 1e6 for each in (files, map(gzip.compress, files))]
    print(f"download: {sizes[0]:.1f} MB, or {sizes[1]:.1f} MB from a host that gzips")

    times = defaultdict(list)
    with chromium() as browser, Host(ROOT / "node_modules" / "pyodide") as npm:
        for _ in range(options.runs):
            with device(browser) as context:
                with Host(options.folder) as host:
                    measured = visit(context, host.address, "cold")
                start_pyodide(context, npm.address)
                measured |= visit(context, host.address, "warm")
                measured |= start_pyodide(context, npm.address)
            for name, time in measured.items():
                times[name].append(time)
    for name, each in sorted(times.items()):
        seconds = [figure / 1000 for figure in (statistics.median(each), min(each), max(each))]
        print("{:<30}{:6.2f} s  (from {:.2f} to {:.2f})".format(name, *seconds))

    def ratio(of):
        pairs = zip(times[f"warm: first floor{of}"], times[f"Pyodide alone{of}"], strict=True)
        return statistics.median(floor / alone for floor, alone in pairs)

    print(f"warm first floor to Pyodide alone: {ratio(''):.2f}", end=", ")
    print(f"and in processor time {ratio(', processor'):.2f}")
    return int(ratio("") > MOST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
