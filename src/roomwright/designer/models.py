"""The bodies of the API's requests and answers. The OpenAPI description is made from them.

In a request, a misspelt field is refused and not ignored.
"""

from dataclasses import dataclass, field
from typing import Annotated, Any

from roomwright.designer.arguments import Within
from roomwright.designer.limits import MOST_ROOMS

SheetFile = dict[str, Any]
File = str
"""The name of a file in sheets/, without `.json`."""
ThemeName = str | None
"""A theme from the settings. Without one, the words decide."""

LEFT_OUT: Any = ...
"""The value of a field that a request does not give, where null means something."""


@dataclass(kw_only=True)
class Refusal:
    """Why a request failed."""

    detail: str
    """A sentence with the cause and the cure."""


@dataclass(kw_only=True)
class Listed:
    """A file in sheets/."""

    file: File
    name: str | None = None
    description: str | None = None
    floor: bool = False
    width: int
    height: int
    preview: SheetFile | None
    """The sheet, cut down to what a thumbnail needs."""
    problem: str | None
    """Why it cannot be opened."""


@dataclass(kw_only=True)
class Opened:
    """A sheet."""

    file: File
    revision: str
    sheet: SheetFile
    pages: list[File]
    """All the parts of the split floor that it belongs to; otherwise itself alone."""
    source: File | None
    """The sheet that a floor grew from, if it is still there."""


@dataclass(kw_only=True)
class Saving:
    """A sheet to save."""

    sheet: SheetFile
    base: str | None = None
    """The revision that was edited. None for a new sheet."""


@dataclass(kw_only=True)
class Saved:
    """Where a sheet now is. After a clash, `file` is not the one that was asked for."""

    file: File
    revision: str
    id: str | None
    name: str | None
    notices: list[str] = field(default_factory=list)
    """What the reader of an upload passed over."""


@dataclass(kw_only=True)
class Trashed:
    """A deleted sheet."""

    trashed: str
    """The name to restore it by."""
    rooms: int
    """How many rooms left the store with it."""


@dataclass(kw_only=True)
class Point:
    """A square."""

    x: int
    y: int


@dataclass(kw_only=True)
class SeenRoom(Point):
    """A room that the finder sees, by its box."""

    width: int
    height: int
    mask: list[str] | None
    """Rows with a space where a square of the box is not the room's own."""
    kind: str | None
    note: Point | None
    """The note that gives it its kind."""
    inside: Point
    """A square of its own near its middle."""
    kept: bool
    """Whether a harvest would keep it."""
    reached: bool = True
    remarks: list[str] = field(default_factory=list)
    """Why it would not be kept, or cannot be reached from the entrance."""
    notices: list[str] = field(default_factory=list)
    """What else its author may want to know, such as what a harvest leaves out."""


@dataclass(kw_only=True)
class Problem:
    """Something wrong that belongs to no one room."""

    text: str
    at: Point | None


@dataclass(kw_only=True)
class Meaning:
    """What a description is taken to mean."""

    understood: list[str]
    ignored: list[str]
    unmet: list[str]


@dataclass(kw_only=True)
class Inspecting:
    """A sheet to look at. It need not be saved."""

    sheet: SheetFile
    theme: ThemeName = None


@dataclass(kw_only=True)
class Findings:
    """A sheet as the finder, the proof and the reader of words see it."""

    theme: str
    rooms: list[SeenRoom]
    problems: list[Problem]
    unreached: list[tuple[int, int]]
    """Up to 20,000 squares that cannot be reached from the entrance, if there is one."""
    words: Meaning


@dataclass(kw_only=True)
class Harvested:
    """What a harvest did."""

    sheets: list[File]
    kept: int
    problems: list[str]


@dataclass(kw_only=True)
class Growing:
    """What to grow. From a floor, what is not given is as it was for that floor."""

    file: File
    seed: Annotated[str, Within(most=200)] | int | None = None
    theme: ThemeName = None
    algorithm: str | None = None
    keep: Annotated[list[str | int], Within(most=MOST_ROOMS)] = field(default_factory=list)
    """The ids of a floor's rooms to keep while the rest is regrown."""


@dataclass(kw_only=True)
class Grown:
    """A new floor."""

    pages: list[Saved]
    harvest: Harvested


@dataclass(kw_only=True)
class Stored:
    """A room of the store."""

    id: str
    kind: str | None
    width: int
    height: int
    sheet: str | None
    weight: float
    turn: bool | None
    starter: bool
    role: str | None
    depths: list[int] | None
    chance: float | None
    once: str
    dead_end: bool
    file: File | None
    """The sheet it was harvested from, if that is in sheets/."""
    drawing: SheetFile


@dataclass(kw_only=True)
class KindCount:
    """How many stored rooms have a kind."""

    kind: str | None
    count: int


@dataclass(kw_only=True)
class StorePage:
    """Some of the store's rooms, the user's own before the starters."""

    total: int
    """How many rooms the filter lets through."""
    kinds: list[KindCount]
    rooms: list[Stored]


@dataclass(kw_only=True)
class RoomChange:
    """A room's settings. One that is left out stays as it is."""

    weight: float | None = None
    turn: bool | None = field(default_factory=lambda: LEFT_OUT)
    """Whether it may be turned; null leaves that to each floor."""


@dataclass(kw_only=True)
class ThemeFacts:
    """What a theme offers to someone drawing."""

    name: str
    kinds: list[str]
    locks: list[str]
    names: dict[str, list[str]]
    """The names in its stocking tables, by type of thing."""


@dataclass(kw_only=True)
class FormatFacts:
    """A format to export in."""

    name: str
    title: str
    options: list[str]
    """The parameters of an export that it heeds."""


@dataclass(kw_only=True)
class Settings:
    """The tables and limits that the page would otherwise need a copy of."""

    workspace: str
    example: File
    blank: SheetFile
    tiles: dict[str, str]
    things: list[str]
    facings: list[str]
    sizes: dict[str, tuple[int, int]]
    algorithms: list[str]
    themes: list[ThemeFacts]
    kinds: list[str]
    """The kinds in the store."""
    formats: list[FormatFacts]
    papers: list[str]
    legends: list[str]
    limits: dict[str, int]
    problems: list[str]
    """Themes, or a store, that cannot be read."""
