"""Holding off Python's collector of cycles while a floor is grown."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Nearly all that a floor is made of lives until it is done, so that to look through it for
    garbage again and again would find none, and take up to a quarter of the time."""
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
