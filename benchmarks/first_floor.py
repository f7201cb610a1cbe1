"""The static site: what it downloads, and how soon one can draw and grow on it, cold and warm.

    make site && python benchmarks/first_floor.py [--runs N] [FOLDER]

Times are from the start of navigation, in Chromium at a phone's size, from a host on loopback.
The first stroke is the moment that the example is on screen and takes input. The first floor is the
moment that one is on screen, with Grow pressed as soon as it could be. Cold is a new browser
profile. Warm is a new tab in it, with the host stopped. The yardstick is `loadPyodide()` from npm,
with nothing loaded, in a worker of the same warm profile. It exits 1 if a warm first floor takes
over 1.5 times that.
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


def visit(context, address):
    with context.new_page() as page:
        page.add_init_script(GROW_AT_ONCE)
        page.goto(f"{address}#/sheet/waterworks", timeout=PATIENCE)
        page.wait_for_function("() => times.floor", timeout=PATIENCE, polling=200)
        is_kept = "() => navigator.serviceWorker.controller"
        page.wait_for_function(is_kept, timeout=PATIENCE, polling=200)
        return page.evaluate("times")


def start_pyodide(context, address):
    with context.new_page() as page:
        page.goto(f"{address}package.json")
        return page.evaluate(START_PYODIDE)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "out" / "site")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    files = [path.read_bytes() for path in options.folder.rglob("*") if path.is_file()]
    sizes = [sum(map(len, each)) / 1e6 for each in (files, map(gzip.compress, files))]
    print(f"download: {sizes[0]:.1f} MB, or {sizes[1]:.1f} MB from a host that gzips")

    times = defaultdict(list)
    with chromium() as browser, Host(ROOT / "node_modules" / "pyodide") as npm:
        for _ in range(options.runs):
            with device(browser) as context:
                with Host(options.folder) as host:
                    cold = visit(context, host.address)
                start_pyodide(context, npm.address)
                warm = visit(context, host.address)
                times["Pyodide alone, warm"].append(start_pyodide(context, npm.address))
            for start, measured in (("cold", cold), ("warm", warm)):
                for moment, time in measured.items():
                    times[f"first {moment}, {start}"].append(time)
    for name, each in times.items():
        seconds = [figure / 1000 for figure in (statistics.median(each), min(each), max(each))]
        print("{:<22}{:6.2f} s  (from {:.2f} to {:.2f})".format(name, *seconds))
    pairs = zip(times["first floor, warm"], times["Pyodide alone, warm"], strict=True)
    ratio = statistics.median(floor / alone for floor, alone in pairs)
    print(f"a warm first floor takes {ratio:.2f} times as long as Pyodide alone")
    return int(ratio > MOST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
