"""The time to draw a large floor as PNG and as Universal VTT, beside another release.

python benchmarks/pictures.py [--beside OTHER/src] [--rounds N]
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from tables import machine, milliseconds, print_table

import roomwright as rw

# A fresh process each time, as on the command line: no warm caches, and the imports are counted.
DRAW = """
import sys, time
import roomwright
from roomwright.formats.writing import render
floor = roomwright.load(sys.argv[1])
start = time.process_time()
render(floor, sys.argv[2])
print(time.process_time() - start)
"""


def seconds(source, floor, format):
    command = [sys.executable, "-c", DRAW, floor, format]
    return float(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(source)}))


def row(format, floors, beside):
    ours, times = Path(rw.__file__).parents[1], []
    for number, floor in enumerate(floors):
        # They take turns to go first.
        order = [ours, beside][:: 1 if number % 2 else -1]
        taken = {source: seconds(source, floor, format) for source in order if source}
        times.append((taken[ours], taken.get(beside)))
    cells = [format, milliseconds(statistics.median(own for own, _ in times))]
    if beside:
        ratios = [own / other for own, other in times]
        cells.append(milliseconds(statistics.median(other for _, other in times)))
        cells.append(f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})")
    return cells


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--beside", type=Path, help="the src folder of another release")
    parser.add_argument("--rounds", type=int, default=7)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        floors = [f"{folder}/{seed}.json" for seed in range(asked.rounds)]
        for seed, path in enumerate(floors):
            rw.grow("a large floor", seed=seed).save(path)
        rows = [row(format, floors, asked.beside) for format in ("png", "dd2vtt")]
    print_table(["format", "our ms", "its ms", "ratio (range)"][: len(rows[0])], rows)
    print(machine())
