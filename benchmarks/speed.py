"""Time Roomwright beside other generators, in one interleaved run. See docs/figures.md."""

import argparse
import gc
import os
import subprocess
import sys
import sysconfig
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

import peers
import sheets
from release import Release
from tables import machine, milliseconds, print_table

import roomwright as rw
from roomwright.generate.options import LAYOUT_NAMES as NAMES

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))

from planning import plan_of, planar_links
from releases import RELEASE_1, ROOT, WHY_NOT, environment, unpack

MOST_MEGABYTES = 300
# The rooms of a floor, and how many such floors a round grows.
SEEDS = {35: 50, 500: 4, 5000: 1}
NEED_PEERS = {"35", "500", "5000", "start", "tcod"}


@dataclass
class Runner:
    """One side of a row. `run` takes seeds, and gives the seconds taken and the rooms made."""

    name: str
    run: Callable[[range], tuple[float, int]]
    seeds: int
    times: list[float] = field(default_factory=list)
    rooms: list[float] = field(default_factory=list)

    def lap(self, number):
        """Run one round's seeds. No seed comes twice, so no cache can answer for it."""
        gc.collect()
        seconds, rooms = self.run(range(number * self.seeds + 1, (number + 1) * self.seeds + 1))
        self.times.append(seconds / self.seeds)
        self.rooms.append(rooms / self.seeds)


@dataclass
class Row:
    """Our time over theirs must be at most `target`, if there is one."""

    work: str
    ours: Runner
    theirs: Runner
    target: float | None


def timed(make):
    """A `run` for a function in this process that makes one level and counts its rooms."""

    def run(seeds):
        start = time.perf_counter()
        rooms = sum(map(make, seeds))
        return time.perf_counter() - start, rooms

    return run


def ours(rooms, seeds, name="ourselves", **options):
    """`rw.grow` as a user calls it: locks, heights, stocking and the proof."""
    grow = timed(lambda seed: len(rw.grow(rooms=rooms, seed=seed, **options).rooms))
    return Runner(name, grow, seeds)


def process(name, command, folder, **variables):
    """A whole process, from its start to its exit, in an empty folder."""
    # An installed package has its bytecode, so the first, uncounted round may write ours.
    unwanted = ("ROOMWRIGHT_STORE", "PYTHONDONTWRITEBYTECODE")
    env = {key: value for key, value in os.environ.items() if key not in unwanted} | variables

    def start(_):
        subprocess.run(command, cwd=folder, env=env, capture_output=True, check=True)
        return 0

    return Runner(name, timed(start), 3)


def store_of(count, folder):
    """An open store of so many rooms, of all the default theme's kinds."""
    store = rw.Store(Path(folder) / f"{count}.db")
    store.harvest(sheets.rooms(round(count**0.5) * sheets.PITCH))
    assert len(store.rooms()) == count
    return store


def table_rows(node, folder, wanted):
    """The rows whose keys are wanted."""
    if "35" in wanted:
        digger = Runner("npm `rot-js` Digger, 80 by 50", node.timer("digger"), 50)
        yield Row("35 rooms", ours(35, 50), digger, 0.5)
    if "500" in wanted:
        dungy = Runner("PyPI `dungy`, 210 by 210", timed(peers.dungy_level), 4)
        yield Row("500 rooms", ours(500, 4), dungy, 0.75)
    if "5000" in wanted:
        dungeon = Runner("npm `@mikewesthad/dungeon`, 1000 by 1000", node.timer("dungeon"), 1)
        yield Row("5,000 rooms", ours(5000, 1), dungeon, 0.4)
    for layout in NAMES if "tenfold" in wanted else ():
        for rooms, seeds in ((50, 4), (500, 1)):
            few = ours(rooms, 10 * seeds, algorithm=layout)
            many = ours(10 * rooms, seeds, algorithm=layout)
            yield Row(f"{10 * rooms:,} rooms, `{layout}`", many, few, 13)
    if "store" in wanted:
        large, small = (
            ours(35, 50, f"ourselves, store of {n}", store=store_of(n, folder), templates="store")
            for n in (10_000, 100)
        )
        yield Row("35 rooms, store of 10,000", large, small, 1.5)
    if "start" in wanted:
        command = [Path(sysconfig.get_path("scripts")) / "roomwright", "grow"]
        python = [sys.executable, "-c", "import numpy"]
        numpy = process("`import numpy`", python, folder, PYTHONPATH=str(peers.PYTHON_FOLDER))
        yield Row("`roomwright grow`, the process", process("", command, folder), numpy, 1)
    if "tcod" in wanted:
        carver = Runner("a bare `tcod.bsp` carver", timed(peers.tcod_level), 50)
        yield Row("35 rooms, `bsp`", ours(35, 50, algorithm="bsp"), carver, None)


def release_rows(today, first, wanted):
    """The rows whose sides each have a warm process, and are timed by the processor."""

    def side(name, seeds, release=today, **options):
        return Runner(name, release.timer(**options), seeds)

    for bare in (False, True) if "release" in wanted else ():
        for rooms, seeds in SEEDS.items():
            new, old = (side("release 1", seeds, r, rooms=rooms, bare=bare) for r in (today, first))
            yield Row(f"{rooms:,} rooms" + ", bare" * bare, new, old, 0.7 if bare else 1)
    for layout in ("cave", "halls", "snap") if "layouts" in wanted else ():
        for rooms in (35, 500):
            new, plain = (
                side("`grow`", SEEDS[rooms], rooms=rooms, algorithm=name)
                for name in (layout, "grow")
            )
            yield Row(f"{rooms} rooms, `{layout}`", new, plain, 3)
    if "floors" in wanted:
        many, few = (side("5 floors", 50 // n, rooms=12, floors=n) for n in (50, 5))
        yield Row("50 floors of 12 rooms", many, few, 13)
    if "plan" in wanted:

        def planned(seeds):
            plans = {seed: plan_of(planar_links(40, 4, seed)) for seed in seeds}
            laps = [today.timer(plan=plan)([seed]) for seed, plan in plans.items()]
            return tuple(map(sum, zip(*laps, strict=True)))

        plain = side("no plan", 20, rooms=40, loops=4)
        yield Row("a plan of 40 rooms and 4 loops", Runner("", planned, 20), plain, 20)


def race(rows, rounds):
    """Run every row in every round, taking turns to go first. The first round only warms up."""
    for number in range(rounds + 1):
        print(f"Round {number} of {rounds}" if number else "Warming up", file=sys.stderr)
        for row in rows:
            for runner in (row.ours, row.theirs)[:: 1 if number % 2 else -1]:
                runner.lap(number)
                if not number:
                    runner.times.clear()
                    runner.rooms.clear()


def cells(row):
    """A row of the table, and whether it meets its target."""
    ratios = [a / b for a, b in zip(row.ours.times, row.theirs.times, strict=True)]
    ratio, rooms = median(ratios), median(row.theirs.rooms)
    met = row.target is None or ratio <= row.target
    return met, [
        row.work,
        milliseconds(median(row.ours.times)),
        row.theirs.name + (f", {rooms:,.0f} rooms" if rooms else ""),
        milliseconds(median(row.theirs.times)),
        f"{ratio:.2f} ({min(ratios):.2f} to {max(ratios):.2f})",
        "none" if row.target is None else f"{row.target}: {'met' if met else 'MISSED'}",
    ]


def peak_megabytes():
    """The most memory that a fresh process holds while it grows 5,000 rooms."""
    # On Linux `ru_maxrss` starts at the parent's, so the figure comes from a grandchild.
    grow = "import roomwright; roomwright.grow(rooms=5000, seed=1)"
    watch = (
        "import resource, subprocess, sys;"
        f"subprocess.run([sys.executable, '-c', {grow!r}], check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = int(subprocess.check_output([sys.executable, "-c", watch]))
    return peak * (1 if sys.platform == "darwin" else 1024) / 1e6


def memory_growth():
    """For each layout, and for a dungeon, the peak memory of ten times the work over its own."""

    def peak(**options):
        rw.grow_dungeon(seed=1, **options)  # This fills the caches, which are not the floor's.
        gc.collect()
        tracemalloc.start()
        rw.grow_dungeon(seed=1, **options)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    growth = {
        f"`{name}`": peak(rooms=1000, algorithm=name) / peak(rooms=100, algorithm=name)
        for name in NAMES
    }
    return growth | {"floors": peak(rooms=12, floors=50) / peak(rooms=12, floors=5)}


def main():
    keys = ["35", "500", "5000", "tenfold", "store", "start", "tcod"]
    keys += ["release", "layouts", "floors", "plan", "memory"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7, help="rounds that count (default 7)")
    parser.add_argument("--only", nargs="+", choices=keys, default=keys, help="rows to run")
    arguments = parser.parse_args()
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    needs_peers = NEED_PEERS.intersection(arguments.only)
    if needs_peers:
        peers.install()
    where = machine()
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        node = stack.enter_context(peers.Node()) if needs_peers else None
        today, first = stack.enter_context(Release(environment(ROOT / "src"))), None
        if "release" in arguments.only:
            source = unpack(RELEASE_1, Path(folder, "release")) or sys.exit(
                f"Release 1 cannot be timed: {WHY_NOT}. Fetch it, or pick other rows with --only."
            )
            first = stack.enter_context(Release(environment(source)))
        rows = [
            *table_rows(node, folder, arguments.only),
            *release_rows(today, first, arguments.only),
        ]
        race(rows, arguments.rounds)
    results = list(map(cells, rows))
    print_table(["work", "ms", "beside", "ms", "ratio (range)", "target"], [r[1] for r in results])
    met = all(verdict for verdict, _ in results)
    if "memory" in arguments.only:
        growth = memory_growth()
        met &= max(growth.values()) <= 13
        shown = ", ".join(f"{name} {times:.1f}" for name, times in growth.items())
        print(f"\nTimes the memory, for ten times the work: {shown}. Target 13.")
    if "5000" in arguments.only and os.name == "posix":
        peak = peak_megabytes()
        met &= peak < MOST_MEGABYTES
        verdict = "met" if peak < MOST_MEGABYTES else "MISSED"
        print(f"\n5,000 rooms peak at {peak:.0f} MB. Target under {MOST_MEGABYTES}: {verdict}.")
    if needs_peers:
        where += ", Node.js " + subprocess.check_output(["node", "--version"], text=True).strip()
    print(f"\nMedians of {arguments.rounds} rounds. {where}.")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
