"""What a sheet holds besides its squares.

Each part keeps the fields it does not know in `extra`, so that they survive a load and a save.
"""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, NamedTuple

Fields = dict[str, Any]
LockName = str | int


class Square(NamedTuple):
    """A place on a sheet: `x` counts columns from the left, `y` rows from the top."""

    x: int
    y: int


@dataclass(slots=True)
class Tile:
    """A sheet's own tile, beyond wall, floor, water and pit."""

    name: str | None = None
    open: bool | None = None
    extra: Fields = field(default_factory=dict)
    transparent: bool | None = None
    """Whether it is seen across though not walked on, as lava and glass are."""

    def to_dict(self) -> Fields:
        """The tile as the sheet file holds it."""
        return _with_extra(_given(self, ("name", "open", "transparent")), self.extra)


@dataclass(slots=True)
class Thing:
    """Something that stands on a square: a door, a key, a monster, a prop."""

    type: str
    x: int
    y: int
    name: str | None = None
    facing: str | None = None
    solid: bool | None = None
    cost: float | None = None
    lock: str | int | None = None
    opens: str | int | None = None
    link: str | int | None = None
    by: str | None = None
    extra: Fields = field(default_factory=dict)
    shortcut: bool | None = None
    """On a door: a switch on its far side opens it, and it is not counted among the locks."""
    chance: float | None = None
    """In a drawing: how often it is there at all."""
    one_of: list[str] | None = None
    """In a drawing: the names that it may come out with."""

    def moved(self, x: int, y: int) -> "Thing":
        """A copy that stands on another square."""
        return Thing(
            *(self.type, x, y, self.name, self.facing, self.solid, self.cost),
            *(self.lock, self.opens, self.link, self.by, dict(self.extra)),
            *(self.shortcut, self.chance, self.one_of and list(self.one_of)),
        )

    def to_dict(self) -> Fields:
        """The thing as the sheet file holds it."""
        fields = _given(self, THING_FIELDS)
        if self.one_of is not None:
            fields["one_of"] = deepcopy(self.one_of)
        return _with_extra(fields, self.extra)


THING_FIELDS = (
    *("type", "name", "x", "y", "facing", "solid", "cost", "lock", "opens", "link", "by"),
    *("shortcut", "chance", "one_of"),
)


@dataclass(slots=True)
class Note:
    """Words pinned to a square."""

    x: int
    y: int
    text: str
    extra: Fields = field(default_factory=dict)

    def moved(self, x: int, y: int) -> "Note":
        """A copy pinned to another square."""
        return Note(x, y, self.text, dict(self.extra))

    def to_dict(self) -> Fields:
        """The note as the sheet file holds it."""
        return _with_extra({"x": self.x, "y": self.y, "text": self.text}, self.extra)


@dataclass(slots=True)
class Room:
    """A room of a floor: its box, what it is for, and where it came from."""

    id: int | str
    x: int
    y: int
    width: int
    height: int
    kind: str | None = None
    role: str | None = None
    plain: bool = False
    source: str = "rules"
    mask: list[str] | None = None
    template: str | None = None
    flip: bool | None = None
    turn: int | None = None
    extra: Fields = field(default_factory=dict)
    doors: list[Fields] | None = None
    """Each way in, with or without a door: `x`, `y`, `facing` out of the room, and `to`, the ids of
    the rooms that it leads to."""
    main: bool | None = None
    """Whether the walk from the entrance to the exit passes through it."""
    node: str | None = None
    """Its name in the plan."""
    name: str | None = None
    """What the words called it, where that says more than its kind: "cargo bay"."""

    @property
    def label(self) -> str:
        """What the map and its key both call it."""
        return self.name.upper() if self.name else self.kind or ""

    def squares(self) -> Iterator[Square]:
        """The room's own squares, row by row."""
        for dy in range(self.height):
            row = "".join(self.mask[dy : dy + 1]) if self.mask else "#" * self.width
            for dx, mark in enumerate(row[: self.width]):
                if mark != " ":
                    yield Square(self.x + dx, self.y + dy)

    def to_dict(self) -> Fields:
        """The room as the sheet file holds it."""
        always = ("id", "kind", "role", "plain", "x", "y", "width", "height", "source")
        fields = {name: getattr(self, name) for name in always}
        fields |= _given(self, ("name", "template", "flip", "turn", "node", "main"))
        if self.doors is not None:
            fields["doors"] = deepcopy(self.doors)
        if self.mask is not None:
            fields["mask"] = list(self.mask)
        return _with_extra(fields, self.extra)


@dataclass(slots=True)
class Link:
    """Two rooms, by id, that a passage joins."""

    a: int | str
    b: int | str
    lock: str | int | None = None
    extra: Fields = field(default_factory=dict)

    def to_dict(self) -> Fields:
        """The link as the sheet file holds it."""
        return _with_extra(_given(self, ("a", "b", "lock")), self.extra)


def _with_extra(fields: Fields, extra: Fields) -> Fields:
    return fields | deepcopy(extra) if extra else fields


def _given(part: object, names: tuple[str, ...]) -> Fields:
    return {name: value for name in names if (value := getattr(part, name)) is not None}
