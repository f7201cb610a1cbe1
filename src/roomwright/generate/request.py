"""All that a floor is grown from, apart from its seed."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from roomwright.generate.options import Options
from roomwright.generate.plan import Plan
from roomwright.generate.wishes import RoomWish, Wishes
from roomwright.grid import XY
from roomwright.rooms.drawn import DrawnRoom
from roomwright.rooms.shelf import Shelf
from roomwright.sheet import Sheet
from roomwright.themes.theme import Theme

if TYPE_CHECKING:
    from roomwright.rooms.pinned import Pinned


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Request(Options):
    """The options with their files read, their values checked and their say over the words
    settled."""

    sheet: Sheet | None
    keep: tuple[str, ...]
    plan: Plan | None
    algorithm: str
    corridor_width: int
    entrance: XY | None
    exit: XY | None
    templates: str
    exclude: tuple[str, ...]
    prefabs: tuple[DrawnRoom, ...]
    legend: str | None
    """The name of the legend that the drawings were read with."""
    theme: Theme
    depth: int

    words: str
    wishes: Wishes
    is_count_inherited: bool
    """Whether `rooms` is only that of the floor being regrown, and so may rise."""
    implied: frozenset[str]
    """The options that only the theme, the words or the floor above set, and that give way if no
    floor fits."""
    shelf: Callable[[], Shelf] | None
    sheet_id: str | None
    pinned: "Pinned | None"
    unmet: tuple[str, ...]
    floor: int = 1
    floors: int = 1
    """Which floor of a dungeon this is, and how many there are."""
    used: frozenset[str] = frozenset()
    """The drawn rooms that the floors above have had."""
    met: frozenset[object] = frozenset()
    """The monsters, locks and notes of the earlier floors, so that this one has others."""
    is_boss_elsewhere: bool = False
    """Whether the words put the boss on another floor, so that this one gets none unasked."""
    kinds_elsewhere: frozenset[str] = frozenset()
    """Likewise the kinds of the rooms that they put on other floors."""

    @property
    def wants_an_axis(self) -> bool:
        """Whether the whole floor is to lie about one axis: the words ask for symmetry and no room
        has a set place, or `halls` was asked for and they join rooms or put one in the middle."""
        is_named = "algorithm" not in self.implied or self.wants_symmetry
        is_free = self.wants_symmetry and not self.has_set_places
        is_a_tree = is_free or self.wishes.has_a_skeleton
        return self.algorithm == "halls" and is_named and is_a_tree and not self.plan

    @property
    def wants_symmetry(self) -> bool:
        return self.wishes.algorithm == self.algorithm == "halls"

    @property
    def has_set_places(self) -> bool:
        return bool(self.pinned or self.entrance or self.exit)

    @property
    def is_upstairs(self) -> bool:
        return self.wishes.climbs and self.floor > 1

    @property
    def is_fixed(self) -> bool:
        return bool(self.width or self.height)

    @property
    def room_wishes(self) -> list[RoomWish]:
        """Those of the words and those of the plan."""
        planned = self.plan.rooms if self.plan else ()
        return [*self.wishes.room_wishes, *(room.wish for room in planned)]

    @property
    def sets_places(self) -> bool:
        """Whether some room is wished on a side of the map, in its middle or far from another."""
        return bool(self.wishes.apart) or any(wish.place for wish in self.room_wishes)

    def amount(self, of: str) -> float:
        """The factor that the words put on the usual amount of something."""
        return 0 if self.bare and of != "door" else self.wishes.amounts.get(of, 1)

    def with_size(self, width: int | None, height: int | None) -> "Request":
        pinned = self.pinned and self.pinned.resized(width, height, self.corridor_width)
        return replace(self, width=width, height=height, pinned=pinned)
