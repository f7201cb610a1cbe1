"""What the proof answers."""

from dataclasses import dataclass
from typing import NamedTuple

Place = tuple[int, int, int]
"""A square among several sheets: (page, x, y), where the page counts the sheets from 0."""


class Fault(NamedTuple):
    """One thing wrong: a sentence with the place and the cure, and every square at fault."""

    text: str
    squares: list[Place]


@dataclass(frozen=True)
class Verdict:
    """The faults of a floor. It is true when there are none."""

    faults: list[Fault]

    @property
    def sound(self) -> bool:
        """Whether the floor can be walked from its entrance to every square and exit."""
        return not self.faults

    def __bool__(self) -> bool:
        return self.sound

    def __str__(self) -> str:
        return "\n".join(fault.text for fault in self.faults) or "Sound."
