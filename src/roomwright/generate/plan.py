"""A plan, once it has been read: which rooms join which, and by what sort of passage."""

from dataclasses import dataclass
from typing import NamedTuple

from roomwright.generate.wishes import RoomWish
from roomwright.sheet.parts import LockName

UNNAMED = ""
"""The lock of a door that is written `|locked|`, until a name is found for it."""


class Gate(NamedTuple):
    """What stands in a passage."""

    lock: LockName | None = None
    is_secret: bool = False
    is_shortcut: bool = False
    """Whether a switch in the passage's first room opens it."""
    is_lift: bool = False
    """Whether a pair of lifts takes the place of a corridor."""
    is_second_way: bool = False
    """Whether the rooms on both sides have other ways in, which give them their zones."""


OPEN = Gate()


class PlanRoom(NamedTuple):
    name: str
    wish: RoomWish
    line: int
    keys: tuple[str, ...] = ()
    """The locks whose keys its label names."""
    is_junction: bool = False
    """Whether it is no room, but the place where some corridors meet."""


class PlanLink(NamedTuple):
    """Two rooms, by their positions in the plan."""

    a: int
    b: int
    gate: Gate
    line: int


@dataclass(frozen=True, eq=False, repr=False)
class Plan:
    text: str
    where: str
    """What to call it in a message: its file, or "the plan"."""
    rooms: tuple[PlanRoom, ...]
    links: tuple[PlanLink, ...]
    ignored: tuple[str, ...] = ()
    """A sentence for each stretch of a label that meant nothing."""
