"""The long sweeps: thousands of seeds on every layout, each floor checked. See docs/figures.md."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

import laying

import roomwright as rw
from roomwright.generate.sizes import SIZES
from roomwright.proof.figures import figures


def measured(floor):
    """A sound floor's figures, by the independent judge where it is beside the checkout."""
    if laying.Judge is None:
        return figures([floor])
    judge = laying.Judge(floor.to_dict())
    assert judge.faults() == []
    return judge.figures()


def sized(layout, size, seed):
    floor = rw.grow(size, seed=seed, algorithm=layout)
    assert len(floor.rooms) == rw.size_in(size, seed)
    assert not (laying.Judge and laying.Judge(floor.to_dict()).faults())


def five_hundred(layout, seed):
    assert measured(rw.grow(rooms=500, seed=seed, algorithm=layout))["rooms"] == 500


def usual(layout, seed):
    floor = rw.grow("large", seed=seed, algorithm=layout)
    assert all(b["spent"] <= b["budget"] for b in floor.generator["budgets"].values())
    return measured(floor)


def as_asked(layout, seed):
    asked = seed % 6, seed // 6 % 4
    floor = rw.grow("large", seed=seed, algorithm=layout, loops=asked[0], locks=asked[1])
    found = measured(floor)
    is_met = (found["loops"], found["locks"]) == asked
    assert is_met != bool(floor.unmet)
    return is_met


def scribble(layout, seed):
    drawn = laying.random_room(seed)
    floor = rw.grow(rooms=4, seed=seed, algorithm=layout, prefabs=[drawn], turn=True)
    laying.assert_sound(floor)
    laying.assert_laid_as_drawn(floor, next(r for r in floor.rooms if r.template), drawn)


def pinned(layout, seed):
    sheet = laying.random_drawing(seed)
    try:
        floor = rw.grow(sheet=sheet, seed=seed, algorithm=layout)
    except rw.RoomwrightError as refusal:
        assert "cannot be reached before its lock" in str(refusal)
    else:
        laying.assert_sound(floor)
        laying.assert_pinned(floor, sheet)


def attempt(job, seed):
    try:
        return None, job(seed)
    except (AssertionError, rw.RoomwrightError) as error:
        return f"seed {seed}: {error!r}", None


def jobs(layout, seeds):
    for size in SIZES:
        yield "sizes", size, partial(sized, layout, size), seeds
    yield "sizes", "500 rooms", partial(five_hundred, layout), max(seeds // 100, 1)
    yield "play", "large", partial(usual, layout), seeds // 2
    yield "play", "loops and locks", partial(as_asked, layout), seeds // 2
    yield "drawn", "random rooms", partial(scribble, layout), seeds // 2
    yield "drawn", "random drawings", partial(pinned, layout), seeds // 2


def summary(results):
    if results and isinstance(results[0], bool):
        return f"; as asked on {sum(results)}"
    if results and isinstance(results[0], dict):
        names = ("corridor_share", "fill", "loops")
        return "; median " + ", ".join(f"{n} {median(r[n] for r in results):.3g}" for n in names)
    return ""


def main():
    groups = ["sizes", "play", "drawn"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=1000, help="for each size (default 1000)")
    parser.add_argument("--only", nargs="+", choices=groups, default=groups)
    arguments = parser.parse_args()
    failed = 0
    with ProcessPoolExecutor() as pool:
        for layout in laying.LAYOUTS:
            for group, name, job, seeds in jobs(layout, arguments.seeds):
                if group in arguments.only:
                    outcomes = list(pool.map(partial(attempt, job), range(seeds), chunksize=5))
                    faults = [fault for fault, _ in outcomes if fault]
                    results = [result for fault, result in outcomes if not fault]
                    failed += len(faults)
                    line = f"{layout}, {name}: {len(faults)} faults in {seeds}{summary(results)}"
                    print(line, *faults[:3], sep="\n  ", flush=True)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
