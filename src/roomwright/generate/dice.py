"""Random numbers, in named streams, so that a change to one concern leaves the others alone."""

import random
from bisect import bisect
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Everything here is built on `random()`, whose numbers alone are the same on every Python."""

    def __init__(self, seed: str, stage: str) -> None:
        self.roll = random.Random(f"{stage}:{seed}").random

    def between(self, least: int, most: int) -> int:
        return least + int(self.roll() * (most - least + 1))

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self.roll() * len(choices))]

    def early(self, choices: Sequence[T]) -> T:
        """A pick that leans toward the first choices."""
        roll = self.roll()
        return choices[int(roll * roll * len(choices))]

    def weighted(self, totals: Sequence[float]) -> int:
        """An index, given the running totals of the weights."""
        return bisect(totals, self.roll() * totals[-1], 0, len(totals) - 1)

    def shuffled(self, items: Sequence[T]) -> list[T]:
        roll = self.roll
        return sorted(items, key=lambda _: roll())
