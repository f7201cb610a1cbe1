"""Long work runs in other processes, so that it holds up no request and can be stopped."""

import contextlib
import multiprocessing
import signal
import threading
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import ParamSpec, TypeVar

from roomwright.designer.errors import Busy, TooLong
from roomwright.errors import RoomwrightError

MOST_JOBS = 3
MOST_SECONDS = 60

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class Workers:
    """A few processes, started when first needed and then used again.

    The standard library's pools cannot end one job that runs too long and spare the others.
    """

    def __init__(self, most: int = MOST_JOBS, seconds: float = MOST_SECONDS) -> None:
        self._seconds = seconds
        self._places = threading.Semaphore(most)
        self._lock = threading.Lock()
        self._idle: list[_Worker] = []
        self._all: set[_Worker] = set()

    def run(
        self,
        job: Callable[_Arguments, _Result],
        *args: _Arguments.args,
        **kwargs: _Arguments.kwargs,
    ) -> _Result:
        """Call a module's function in a worker and wait for it."""
        # Refusing at once keeps waiting requests from using up the server's threads.
        if not self._places.acquire(blocking=False):
            raise Busy("The server is busy with other floors. Try again in a moment.")
        try:
            worker = self._take()
            try:
                result, error = worker.call((job, args, kwargs), self._seconds)
            except BaseException:
                self._end(worker)
                raise
            self._idle.append(worker)
        finally:
            self._places.release()
        if error:
            raise error
        return result  # type: ignore[return-value]

    def close(self) -> None:
        """End every worker, in mid-job or not. No job leaves a file half made."""
        for worker in list(self._all):
            self._end(worker)

    def _take(self) -> "_Worker":
        with self._lock:
            while self._idle:
                if (worker := self._idle.pop()).process.is_alive():
                    return worker
            self._all.add(worker := _Worker())
            return worker

    def _end(self, worker: "_Worker") -> None:
        self._all.discard(worker)
        worker.process.kill()
        worker.process.join()


class _Worker:
    def __init__(self) -> None:
        # Forking a server that has threads is unsafe.
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self.process = context.Process(target=_work, args=(far_end,), daemon=True)
        self.process.start()
        far_end.close()

    def call(self, job: object, seconds: float) -> tuple[object, Exception | None]:
        try:
            self._pipe.send(job)
            if self._pipe.poll(seconds):
                result, error = self._pipe.recv()
                return result, error
        except (EOFError, OSError):
            raise RoomwrightError(
                "The work stopped short, perhaps for want of memory. Ask for something smaller."
            ) from None
        raise TooLong(
            f"That took over {seconds:g} seconds, so it was stopped. Ask for something smaller."
        )


def _work(pipe: Connection) -> None:
    # Ctrl-C reaches the whole group, and the server ends its workers itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with contextlib.suppress(EOFError, OSError):
        while True:
            job, args, kwargs = pipe.recv()
            answer: tuple[object, Exception | None]
            try:
                answer = job(*args, **kwargs), None
            except RoomwrightError as error:
                answer = None, error
            except Exception:
                answer = None, RuntimeError(traceback.format_exc())
            pipe.send(answer)
