"""Running totals of a survey, in memory that does not grow with the number of seeds."""

import re
from collections import Counter
from dataclasses import dataclass, field

from roomwright.sheet.parts import Fields
from roomwright.surveying.measures import MEASURES
from roomwright.surveying.sampling import Sample, Seed

MOST_EXAMPLES = 5
MOST_SORTS_OF_SENTENCE = 200
_OTHERS = "Others, too varied to list."
_NUMBERS = re.compile(r"\d+(?:[.,]\d+)*")


@dataclass
class Cases:
    """How often something happened, and the first few seeds on which it did."""

    count: int = 0
    seeds: list[Seed] = field(default_factory=list)

    def add(self, seed: Seed) -> None:
        """Count one more."""
        self.count += 1
        if len(self.seeds) < MOST_EXAMPLES and seed not in self.seeds:
            self.seeds.append(seed)


class Sentences:
    """Sentences counted by sort. Two that differ only in their numbers are of one sort."""

    def __init__(self) -> None:
        self._cases: dict[str, Cases] = {}
        self._first: dict[str, str] = {}
        self._varied: set[str] = set()

    def add(self, sentences: list[str], seed: Seed) -> None:
        """Count each sort among these once."""
        sorts = {}
        for sentence in sentences:
            sort = _NUMBERS.sub("0", sentence)
            if sort not in self._first and len(self._first) >= MOST_SORTS_OF_SENTENCE:
                sort = sentence = _OTHERS
            if self._first.setdefault(sort, sentence) != sentence:
                self._varied.add(sort)
            sorts[sort] = self._cases.setdefault(sort, Cases())
        for cases in sorts.values():
            cases.add(seed)

    def to_list(self) -> list[Fields]:
        """The sorts, the commonest first, each in the words of its first seed."""
        return [
            {
                "text": self._first[sort],
                "varies": sort in self._varied,
                "count": cases.count,
                "seeds": list(cases.seeds),
            }
            for sort, cases in sorted(self._cases.items(), key=lambda item: -item[1].count)
        ]


class Tally:
    """What the seeds so far have shown. Samples must come in the order of their seeds."""

    def __init__(self, most_matches: int) -> None:
        self.seeds = 0
        self.floors = 0
        self.figures: dict[str, Counter[float]] = {name: Counter() for name in MEASURES}
        self.laid: dict[tuple[str, str], Cases] = {}
        """Floors by (source, template) of a drawn room on them."""
        self.passed_over: dict[str, Sentences] = {}
        self.plain_kinds: Counter[str | None] = Counter()
        self.names_met: set[str] = set()
        self.ignored: list[str] = []
        self.unmet = Sentences()
        self.failures = Sentences()
        self.failed = 0
        self.matched = 0
        self.matches: list[Seed] = []
        self._most_matches = most_matches

    def add(self, sample: Sample) -> None:
        """Count one seed."""
        seed = sample.seed
        self.seeds += 1
        if sample.failure is not None:
            self.failed += 1
            self.failures.add([sample.failure], seed)
        for floor in sample.floors:
            self.floors += 1
            for name, value in floor.figures.items():
                self.figures[name][value] += 1
            for room in floor.laid:
                self.laid.setdefault(room, Cases()).add(seed)
            for template, reason in floor.passed_over.items():
                self.passed_over.setdefault(template, Sentences()).add([reason], seed)
            self.plain_kinds.update(floor.plain_kinds)
            self.names_met.update(floor.names)
            self.ignored = self.ignored or floor.ignored
            self.unmet.add(floor.unmet, seed)
        if any(floor.matches for floor in sample.floors):
            self.matched += 1
            if len(self.matches) < self._most_matches:
                self.matches.append(seed)
