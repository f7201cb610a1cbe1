"""The plan: a floor's rooms before any of them has a place."""

from dataclasses import dataclass, field

from roomwright.generate.shapes import Shape, shape_of
from roomwright.generate.wishes import RoomWish
from roomwright.rooms.drawn import DrawnRoom
from roomwright.rooms.footprint import Footprint
from roomwright.sheet.parts import LockName

NO_WISH = RoomWish()


@dataclass(slots=True, eq=False)
class RoomPlan:
    """One room to lay. It has either a generated `shape` or a `drawn` room, already turned."""

    role: str | None = None
    wish: RoomWish = NO_WISH
    kind: str | None = None
    plain: bool = False
    ceiling: int | None = None
    source: str = "rules"
    outline: tuple[str, int, str] = ("rectangle", 0, "")
    """The name, variant and feature of its shape."""
    shape: Shape | None = None
    drawn: DrawnRoom | None = None
    flip: bool = False
    turn: int = 0
    footprint: Footprint = field(init=False)

    zone: int = 0
    """Rooms of one zone lie behind the same locks."""
    lock: LockName | None = None
    """The lock on the way in, which makes this room the first of its zone."""
    key: LockName | None = None
    link: str | None = None
    is_far: bool = False
    """Whether it belongs at the end of a long walk."""
    is_end: bool = False
    """Whether nothing should lie beyond it."""
    is_annex: bool = False
    """Whether it is added to the finished layout, as a dead end for certain."""

    def resize(self, width: int, height: int) -> None:
        name, variant, feature = self.outline
        self.shape = shape_of(name, width, height, variant, feature)
        self.footprint = self.shape.footprint

    @property
    def is_pliable(self) -> bool:
        """Whether a layout may change its size."""
        return not (self.drawn or self.wish.size or self.wish.scale)


@dataclass
class Plan:
    """The rooms of a floor, and what it should have between them."""

    rooms: list[RoomPlan]
    loops: int
    loops_were_asked: bool
    parts: int
    """How many sheets it is spread over."""
    locks: list[LockName] = field(default_factory=list)
    """The locks on the way to the exit, in order."""
    unmet: list[str] = field(default_factory=list)
    passed_over: dict[str, str] = field(default_factory=dict)
