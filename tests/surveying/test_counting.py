"""The parts of a survey that need no floors."""

import math
import os
import pickle
import signal
import statistics
import threading
import time
from collections import Counter
from concurrent.futures import BrokenExecutor, Executor, Future
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from roomwright.errors import RoomwrightError
from roomwright.surveying.measures import MEASURES
from roomwright.surveying.sampling import FloorSample, Sample
from roomwright.surveying.spread import spread
from roomwright.surveying.tally import MOST_SORTS_OF_SENTENCE, Sentences, Tally
from roomwright.surveying.workers import Pool, in_order

WHOLE = st.integers(0, 10**6)
SHARES = st.integers(0, 1000).map(lambda thousandths: thousandths / 1000)


@given(st.lists(WHOLE, min_size=1) | st.lists(SHARES, min_size=1))
def test_a_spread_is_that_of_the_sorted_values(values):
    found, ordered = spread(Counter(values)), sorted(values)
    assert (found["min"], found["max"]) == (ordered[0], ordered[-1])
    assert found["median"] == statistics.median_low(values)
    assert found["p95"] == ordered[math.ceil(len(values) * 95 / 100) - 1]
    assert found["mean"] == pytest.approx(statistics.mean(values), abs=0.001)
    bars = found["histogram"]
    assert len(bars) <= 24 and sum(bar["floors"] for bar in bars) == len(values)
    for bar in bars:
        assert bar["floors"] == sum(bar["from"] <= value <= bar["to"] for value in values)


def test_sentences_that_differ_only_in_numbers_are_counted_together():
    sentences = Sentences()
    sentences.add(["No water."], 1)
    sentences.add(["Has 2 loops.", "Has 1,200 loops."], 2)
    sentences.add(["Has 3 loops."], 3)
    assert sentences.to_list() == [
        {"text": "Has 2 loops.", "varies": True, "count": 2, "seeds": [2, 3]},
        {"text": "No water.", "varies": False, "count": 1, "seeds": [1]},
    ]


def test_a_tally_stops_growing_even_if_every_seed_says_something_new():
    tally, sizes = Tally(most_matches=100), []
    for seed in range(1, 8001):
        novel = [f"{seed:b}".replace("0", "o").replace("1", "i")]
        figures = dict.fromkeys(MEASURES, seed % 50)
        floor = FloorSample(figures, [("store", "a")], {"b": novel[0]}, [], novel, [], [], True)
        tally.add(Sample(seed, [floor]))
        if seed in (1000, 8000):
            sizes.append(len(pickle.dumps(tally)))
    assert sizes[1] < sizes[0] * 1.02
    unmet = tally.unmet.to_list()
    assert len(unmet) == MOST_SORTS_OF_SENTENCE + 1
    assert sum(sort["count"] for sort in unmet) == tally.matched == 8000


class Eager(Executor):
    """Does each batch as it is handed in, and counts the items."""

    items = 0

    def submit(self, function, work, batch):
        self.items += len(batch)
        future = Future()
        future.set_result(function(work, batch))
        return future


def test_only_a_few_batches_are_ever_out():
    executor = Eager()
    answers = in_order(abs, range(10**12), executor, 2, threading.Event())
    assert list(islice(answers, 50_000)) == list(range(50_000))
    assert executor.items - 50_000 <= 2 * 3 * 200


def test_batches_still_out_are_called_off():
    stop, futures = threading.Event(), []

    class Stuck(Executor):
        def submit(self, *_):
            futures.append(Future())
            stop.set()
            return futures[-1]

    assert list(in_order(abs, range(100), Stuck(), 2, stop)) == []
    assert futures and all(future.cancelled() for future in futures)


def test_a_dead_worker_is_an_error_with_a_cure():
    class Broken(Executor):
        def submit(self, *_):
            raise BrokenExecutor

    with pytest.raises(RoomwrightError, match="fewer workers"):
        list(in_order(abs, range(9), Broken(), 2, threading.Event()))


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_a_pool_that_is_closing_does_not_hear_ctrl_c():
    heard = []
    before = signal.signal(signal.SIGINT, lambda *_: heard.append(True))
    try:
        with Pool(1) as pool:
            # The one worker cannot get to the signal until long after the block is left.
            pool.submit(time.sleep, 0.5)
            sent = pool.submit(os.kill, os.getpid(), signal.SIGINT)
        assert sent.result() is None and heard == []
        signal.raise_signal(signal.SIGINT)
        assert heard == [True]
    finally:
        signal.signal(signal.SIGINT, before)
