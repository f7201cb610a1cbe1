"""How one figure varies over many floors."""

import math
from bisect import bisect_left
from collections import Counter
from itertools import accumulate

from roomwright.sheet.parts import Fields

_QUANTILES = {"min": 0, "p5": 5, "median": 50, "p95": 95, "max": 100}
_MOST_BARS = 24


def spread(counts: Counter[float]) -> Fields:
    """Exact quantiles, by nearest rank, with the mean and a histogram.

    >>> found = spread(Counter({3: 2, 5: 1}))
    >>> found["median"], found["mean"], [bar["floors"] for bar in found["histogram"]]
    (3, 3.667, [2, 0, 1])
    """
    values = sorted(counts)
    ranks = list(accumulate(counts[value] for value in values))
    total = ranks[-1]
    fields: Fields = {
        name: values[bisect_left(ranks, -(-total * percent // 100))]
        for name, percent in _QUANTILES.items()
    }
    fields["mean"] = round(math.fsum(value * counts[value] for value in values) / total, 3)
    fields["histogram"] = _histogram(counts, values)
    return fields


def _histogram(counts: Counter[float], values: list[float]) -> list[Fields]:
    """Bars of one round width. Each holds the values from its `from` to its `to`, both included."""
    # No figure has over three decimals, and counting in whole units keeps the bars' edges exact.
    scale = 1 if all(value == int(value) for value in values) else 1000
    least, most = round(values[0] * scale), round(values[-1] * scale)
    widths = (digit * 10**power for power in range(20) for digit in (1, 2, 5))
    width = next(width for width in widths if most // width - least // width < _MOST_BARS)
    bars = dict.fromkeys(range(least // width, most // width + 1), 0)
    for value in values:
        bars[round(value * scale) // width] += counts[value]

    def plain(units: int) -> float:
        return units if scale == 1 else units / scale

    return [
        {"from": plain(bar * width), "to": plain((bar + 1) * width - 1), "floors": floors}
        for bar, floors in bars.items()
    ]
