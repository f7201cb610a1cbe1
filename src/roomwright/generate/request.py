"""All that a floor is grown from, apart from its seed."""

from collections.abc import Callable
from dataclasses import dataclass

from roomwright.generate.wishes import Wishes
from roomwright.rooms.anchor import Anchor
from roomwright.rooms.drawn import DrawnRoom
from roomwright.rooms.shelf import Shelf
from roomwright.sheet import Sheet
from roomwright.themes.theme import Theme

TEMPLATES = ("rules", "store", "always")


@dataclass(frozen=True, eq=False)
class Request:
    """Files are already read, arguments checked, and the flags' say over the words settled."""

    words: str
    wishes: Wishes
    theme: Theme
    algorithm: str
    templates: str
    rooms: int | None
    loops: int | None
    locks: int | None
    width: int | None
    height: int | None
    bare: bool
    depth: int
    prefabs: tuple[DrawnRoom, ...]
    pick: int | None
    repeat: bool
    turn: bool
    legend: str | None
    """The name of the legend that the drawings were read with."""
    shelf: Callable[[], Shelf] | None
    sheet: Sheet | None
    sheet_id: str | None
    keep: tuple[str, ...]
    anchor: Anchor | None
    unmet: tuple[str, ...]

    def amount(self, of: str) -> float:
        """The factor that the words put on the usual amount of something."""
        return 0 if self.bare and of != "door" else self.wishes.amounts.get(of, 1)
