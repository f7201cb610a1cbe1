"""Sharing seeds out among an executor's workers, and getting the answers back in order."""

import contextlib
import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from typing import Any, TypeVar

from roomwright.errors import RoomwrightError

Item = TypeVar("Item")
Answer = TypeVar("Answer")

# A batch is long enough to hide the cost of sending it, and short enough to stop promptly.
_BATCH_SECONDS = 0.25
_MOST_IN_BATCH = 200
_BATCHES_A_WORKER = 3
_PATIENCE_SECONDS = 0.1


def in_order(
    work: Callable[[Item], Answer],
    items: Sequence[Item],
    executor: Executor,
    workers: int,
    stop: threading.Event,
) -> Generator[Answer, None, None]:
    """The answers to `work`, item by item, until `stop` is set.

    Only a few batches are out at a time, so the memory needed does not grow with the items.
    """
    out: deque[Future[tuple[list[Answer], float]]] = deque()
    sent, size = 0, 1
    try:
        while (out or sent < len(items)) and not stop.is_set():
            while sent < len(items) and len(out) < workers * _BATCHES_A_WORKER:
                # Batches shrink near the end, so that the workers finish together.
                batch = items[sent : sent + min(size, (len(items) - sent) // workers + 1)]
                out.append(executor.submit(_timed_batch, work, batch))
                sent += len(batch)
            if wait([out[0]], _PATIENCE_SECONDS).done:
                answers, seconds = out.popleft().result()
                fitting = int(len(answers) * _BATCH_SECONDS / max(seconds, 1e-6))
                size = max(1, min(fitting, 4 * size, _MOST_IN_BATCH))
                yield from answers
    except BrokenExecutor:
        # A terminal sends Ctrl-C to the workers too, and those of a caller's pool may die of it.
        if not stop.is_set():
            raise RoomwrightError(
                "A worker stopped in mid-survey. If memory ran out, use fewer workers. In a "
                'script, start the survey under `if __name__ == "__main__":`.'
            ) from None
    finally:
        for future in out:
            future.cancel()


def _timed_batch(
    work: Callable[[Item], Answer], batch: Sequence[Item]
) -> tuple[list[Answer], float]:
    start = time.perf_counter()
    return [work(item) for item in batch], time.perf_counter() - start


@contextlib.contextmanager
def stop_on_interrupt() -> Iterator[threading.Event]:
    """An event that the first Ctrl-C sets, so that work ends between floors and not within one.

    A second Ctrl-C interrupts as usual. A program with a handler of its own keeps it.
    """
    stop = threading.Event()

    def notice(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        stop.set()

    with _on_interrupt(notice, only_if_usual=True):
        yield stop


@contextlib.contextmanager
def _on_interrupt(handler: Callable[..., None], only_if_usual: bool = False) -> Iterator[None]:
    before = signal.getsignal(signal.SIGINT)
    ours = threading.current_thread() is threading.main_thread() and (
        before is signal.default_int_handler if only_if_usual else callable(before)
    )
    if ours:
        signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        if ours:
            signal.signal(signal.SIGINT, before)


def cores() -> int:
    """The cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    # Windows refuses a pool of over 61 processes.
    return min(os.cpu_count() or 1, 61)


class Pool(ProcessPoolExecutor):
    """Processes that leave Ctrl-C to their parent, and do not outlive it."""

    def __init__(self, workers: int) -> None:
        # Forking would copy the parent's threads' locks and its open SQLite connections.
        super().__init__(workers, multiprocessing.get_context("spawn"), _start_worker)

    def submit(self, fn: Callable[..., Answer], /, *args: Any, **kwargs: Any) -> Future[Answer]:
        """Submit with Ctrl-C held back. A worker started here inherits that while it imports."""
        if not hasattr(signal, "pthread_sigmask"):
            return super().submit(fn, *args, **kwargs)
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return super().submit(fn, *args, **kwargs)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Wait out the batches in hand, deaf to Ctrl-C: a pool interrupted here hangs at exit."""
        with _on_interrupt(lambda *_: None):
            super().shutdown(wait, cancel_futures=cancel_futures)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
