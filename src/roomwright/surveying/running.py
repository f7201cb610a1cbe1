"""Running a survey."""

import contextlib
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from itertools import takewhile
from typing import IO, Any

from roomwright.errors import BadInput
from roomwright.preparation import options_for, request_for, whole_number
from roomwright.store import Store
from roomwright.surveying.report import Survey
from roomwright.surveying.sampling import Job, RemoteSampler, Sample, Sampler, Seed
from roomwright.surveying.tally import Tally
from roomwright.surveying.workers import Pool, cores, in_order, stop_on_interrupt

MOST_SEEDS = 10**12
MOST_WORKERS = 4096
USUAL_MATCHES_KEPT = 1000


def survey(
    words: str | None = None,
    *,
    seeds: int | Sequence[Seed],
    where: str | None = None,
    find: int | None = None,
    executor: Executor | None = None,
    workers: int | None = None,
    jsonl: IO[str] | None = None,
    progress: Callable[[int], object] | None = None,
    floors: int = 1,
    split: bool = False,
    **options: Any,
) -> Survey:
    """Grow many seeds, and report how the floors vary. Other keywords are those of `grow`.

    `seeds` is a count, for the seeds from 1 up, or the seeds themselves. `where` picks floors out,
    and `find` ends the survey once so many seeds match. `jsonl` is an open text file that gets
    each floor that matches, a sheet to a line. `progress` is called with the seeds done so far.

    The work is done in this process, or in `workers` new ones, or by `executor`, of whose size
    `workers` then tells. The result is the same. Ctrl-C returns the survey of what was done.

    >>> found = survey("a small floor", seeds=20, where="rooms >= 3 and loops >= 0", find=2)
    >>> found.matches, found.to_dict()["seeds"]
    ([1, 2], 2)
    """
    if "seed" in options:
        raise BadInput("A survey takes seeds, not seed. Give a count, a range or a list.")
    store = options.pop("store", None)
    if store is not None and not isinstance(store, Store):
        store = Store(store)
    request = request_for(words, options_for("survey", options | {"store": store}))
    job = Job(request, floors, split, where, jsonl is not None)
    return run_survey(job, store, seeds, find, executor, workers, jsonl, progress)


def run_survey(
    job: Job,
    store: Store | None,
    seeds: int | Sequence[Seed],
    find: int | None,
    executor: Executor | None,
    workers: int | None,
    jsonl: IO[str] | None,
    progress: Callable[[int], object] | None,
) -> Survey:
    """`survey`, for a request that is already prepared."""
    seeds = _seed_list(seeds)
    if find is not None:
        find = whole_number("find", find, 1, MOST_SEEDS)
        if job.where is None:
            raise BadInput('--find needs a condition. Add one, such as --where "loops>=3".')
    if workers is not None:
        workers = whole_number("workers", workers, 1, MOST_WORKERS)
    if executor is not None and not callable(getattr(executor, "submit", None)):
        raise BadInput("executor must be a concurrent.futures.Executor, such as a process pool.")
    sampler = Sampler(job)
    # The generator is never shown rooms of weight 0, and the report must explain those too.
    stored = store.rooms() if store else []
    tally = Tally(find or USUAL_MATCHES_KEPT)
    with (
        # A second Ctrl-C breaks off a floor in this process, and still keeps those counted.
        contextlib.suppress(KeyboardInterrupt),
        stop_on_interrupt() as stop,
        _samples(sampler, seeds, executor, workers, stop) as samples,
    ):
        for sample in samples:
            tally.add(sample)
            if jsonl is not None:
                jsonl.write(sample.lines)
            if progress:
                progress(tally.seeds)
            if tally.matched == find:
                break
    interrupted = tally.seeds < len(seeds) and tally.matched != find
    return Survey(sampler, stored, tally, len(seeds), find, interrupted)


@contextlib.contextmanager
def _samples(
    sampler: Sampler,
    seeds: Sequence[Seed],
    executor: Executor | None,
    workers: int | None,
    stop: threading.Event,
) -> Iterator[Iterator[Sample]]:
    """The samples in the order of their seeds. Leaving the block calls off the rest."""
    if executor is None and min(workers or 1, len(seeds)) == 1:
        yield map(sampler, takewhile(lambda _: not stop.is_set(), seeds))
        return
    workers = min(workers or cores(), len(seeds))
    with (
        Pool(workers) if executor is None else contextlib.nullcontext(executor) as pool,
        contextlib.closing(in_order(RemoteSampler(sampler), seeds, pool, workers, stop)) as samples,
    ):
        yield samples


def _seed_list(seeds: int | Sequence[Seed]) -> Sequence[Seed]:
    if isinstance(seeds, int):
        return range(1, whole_number("seeds", seeds, 1, MOST_SEEDS) + 1)
    if isinstance(seeds, range):
        usable = bool(seeds) and not seeds[MOST_SEEDS:]
    else:
        usable = isinstance(seeds, list | tuple) and bool(seeds)
        usable = usable and all(type(seed) in (int, str) for seed in seeds)
    if not usable:
        raise BadInput(
            f"seeds must be a count, or a range or list of 1 to {MOST_SEEDS:,} seeds, "
            "each of them text or a whole number."
        )
    return seeds
