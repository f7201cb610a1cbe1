"""Show that the finder, harvest, proof and exports keep pace with area. See docs/figures.md."""

import argparse
import gc
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import sheets
from tables import machine, milliseconds, print_table

from roomwright.errors import RoomwrightError
from roomwright.formats.writing import FORMATS, render
from roomwright.proof import prove
from roomwright.proof.figures import figures
from roomwright.rooms.finder import find_rooms
from roomwright.store import Store
from roomwright.themes.loading import load_theme

SHAPES = {f.__name__: f for f in (sheets.rooms, sheets.maze, sheets.checkerboard, sheets.locks)}
# Four times the squares take 4 times as long if the work is in step, and 8 if it grows with
# the squares times the side. Caches and the garbage collector account for a little over 4.
MOST_GROWTH = 6.5
LONG_ENOUGH_SECONDS = 2


def harvest(sheet):
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder) / "rooms.db")
        try:
            store.harvest(sheet)
        finally:
            store.close()


def export(line, sheet):
    # Left alone, a picture shrinks its squares as the sheet grows, which would flatter it.
    render(sheet, line.name, **({"pixels": 4} if "pixels" in line.options else {}))


JOBS = {
    "finder": lambda sheet: find_rooms(sheet, load_theme(None)),
    "harvest": harvest,
    "proof": lambda sheet: prove([sheet]),
    "figures": lambda sheet: figures([sheet]),
    **{name: partial(export, line) for name, line in FORMATS.items()},
}


def best_time(job, sheet):
    """The least processor time of up to five runs. Slow jobs get fewer."""
    times = []
    while len(times) < 5 and sum(times) < LONG_ENOUGH_SECONDS:
        gc.collect()
        start = time.process_time()
        job(sheet)
        times.append(time.process_time() - start)
    return min(times)


def compare(name, shape, pair):
    """A cell of the table, and whether the job kept in step or was refused."""
    start = time.process_time()
    try:
        small = best_time(JOBS[name], pair[0])
        start = time.process_time()
        large = best_time(JOBS[name], pair[1])
    except RoomwrightError as error:
        print(f"  {name} refused the {shape}: {error}", file=sys.stderr)
        return True, f"refused in {milliseconds(time.process_time() - start)}"
    growth = large / max(small, 1e-6)
    # Below a few milliseconds a ratio says more about caches than about the work.
    in_step = growth <= MOST_GROWTH or large < 0.02
    return in_step, f"{milliseconds(large)} (x{growth:.1f}{'' if in_step else ', TOO STEEP'})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", type=int, default=1000, help="the larger side (default 1000)")
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=list(JOBS))
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=list(SHAPES))
    arguments = parser.parse_args()
    side = arguments.side
    if side < 40:
        parser.error("--side must be at least 40")
    where = machine()
    rows, in_step = {name: [name] for name in arguments.jobs}, True
    for shape in arguments.shapes:
        pair = SHAPES[shape](side // 2), SHAPES[shape](side)
        for name, row in rows.items():
            kept, cell = compare(name, shape, pair)
            print(f"{shape}, {name}: {cell}", file=sys.stderr)
            in_step &= kept
            row.append(cell)
    print_table(["job", *arguments.shapes], list(rows.values()))
    print(f"\nProcessor ms at {side} by {side}, and the growth from half that side. {where}.")
    return 0 if in_step else 1


if __name__ == "__main__":
    sys.exit(main())
