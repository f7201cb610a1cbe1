"""The long sweeps: many seeds, each floor checked. See docs/figures.md."""

import argparse
import signal
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

TESTS = Path(__file__).resolve().parent.parent / "tests"
sys.path[:0] = [str(TESTS), str(TESTS / "generate")]

import combinations  # noqa: E402
import laying  # noqa: E402
import planning  # noqa: E402
import test_roles  # noqa: E402

import roomwright as rw  # noqa: E402
from roomwright.proof.figures import figures  # noqa: E402

PROGRESS_EVERY = 1_000
MOST_SECONDS = 120


def large(layout, seed):
    floor = rw.grow("large", seed=seed, algorithm=layout)
    laying.assert_sound(floor)
    assert len(floor.rooms) == rw.size_in("large", seed)
    assert all(b["spent"] <= b["budget"] for b in floor.generator["budgets"].values())
    return figures([floor])


def as_asked(layout, seed):
    asked = seed % 6, seed // 6 % 4
    floor = rw.grow("large", seed=seed, algorithm=layout, loops=asked[0], locks=asked[1])
    laying.assert_sound(floor)
    found = figures([floor])
    is_met = (found["loops"], found["locks"]) == asked
    assert is_met or floor.unmet
    return is_met


def five_hundred(layout, seed):
    floor = rw.grow(rooms=500, seed=seed, algorithm=layout)
    laying.assert_sound(floor)
    assert len(floor.rooms) == 500


def scribble(layout, seed):
    drawn = laying.random_room(seed)
    floor = rw.grow(rooms=4, seed=seed, algorithm=layout, prefabs=[drawn], turn=True)
    laying.assert_sound(floor)
    laying.assert_laid_as_drawn(floor, next(r for r in floor.rooms if r.template), drawn)


def planar_plan(seed):
    """Whether it needs no lift."""
    text = planning.plan_of(planning.planar_links(10 + seed % 31, seed % 11, seed), seed)
    floor = rw.grow(plan=text, seed=seed)
    laying.assert_sound(floor)
    return not planning.assert_follows(text, floor).rides


def roguelike(seed):
    test_roles.assert_the_recipe_holds(test_roles.recipe(seed))


def give_up(*_):
    raise TimeoutError(f"no end after {MOST_SECONDS} seconds")


def attempt(job, seed):
    # A case that never ends would otherwise hold up the sweep, and not be named.
    signal.signal(signal.SIGALRM, give_up)
    signal.alarm(MOST_SECONDS)
    try:
        return None, job(seed)
    except Exception as error:
        return f"seed {seed}: {error!r}"[:400], None
    finally:
        signal.alarm(0)


def jobs(cases):
    """Each one's group, name, function and count of seeds."""
    yield "mixes", "mixes of options", combinations.try_case, cases
    yield "plans", "planar plans", planar_plan, cases // 100
    yield "roguelike", "the manual's roguelike", roguelike, cases // 500
    for layout in laying.LAYOUTS:
        yield "layouts", f"{layout}, large", partial(large, layout), cases // 200
        yield "layouts", f"{layout}, loops and locks", partial(as_asked, layout), cases // 200
        yield "layouts", f"{layout}, random rooms", partial(scribble, layout), cases // 200
        yield "layouts", f"{layout}, 500 rooms", partial(five_hundred, layout), cases // 20_000


def summary(results):
    if results and isinstance(results[0], bool):
        return f"; as asked on {sum(results)}"
    if results and isinstance(results[0], int):
        return f"; {sum(map(bool, results))} took a refusal's advice"
    if results and isinstance(results[0], dict):
        names = ("corridor_share", "fill", "loops")
        return "; median " + ", ".join(f"{n} {median(r[n] for r in results):.3g}" for n in names)
    return ""


def sweep(pool, name, job, seeds):
    """Tells of each fault as it is found, so that a run that is cut short is of use. Returns how
    many there were."""
    results, faults = [], 0
    outcomes = pool.map(partial(attempt, job), seeds, chunksize=5)
    for done, (fault, result) in enumerate(outcomes, 1):
        if fault:
            faults += 1
            print(f"{name}, {fault}", flush=True)
        else:
            results.append(result)
        if done % PROGRESS_EVERY == 0 and done < len(seeds):
            print(f"{name}: {faults} faults in the first {done} of {len(seeds)}", flush=True)
    print(f"{name}: {faults} faults in {len(seeds)}{summary(results)}", flush=True)
    return faults


def main():
    groups = ["mixes", "plans", "roguelike", "layouts"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--cases", type=int, default=100_000, help="how many mixes; the other sweeps are in step"
    )
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--only", nargs="+", choices=groups, default=groups)
    parser.add_argument("--workers", type=int, help="how many processes; by default one a core")
    arguments = parser.parse_args()
    failed = 0
    with ProcessPoolExecutor(arguments.workers) as pool:
        for group, name, job, count in jobs(arguments.cases):
            if group in arguments.only:
                seeds = range(arguments.first, arguments.first + max(count, 1))
                failed += sweep(pool, name, job, seeds)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
