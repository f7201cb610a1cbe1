"""The bodies of the API's requests and answers. The OpenAPI description is made from them."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from roomwright.web.limits import MOST_ROOMS

SheetFile = Annotated[dict[str, Any], Field(description="The content of a sheet file.")]
File = Annotated[str, Field(description="The name of a file in sheets/, without `.json`.")]
ThemeName = Annotated[
    str | None, Field(description="A theme from the settings. Without one, the words decide.")
]


class Model(BaseModel):
    """A misspelt field is refused, not ignored."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class Refusal(Model):
    """Why a request failed."""

    detail: str
    """A sentence with the cause and the cure."""


class Listed(Model):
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


class Opened(Model):
    """A sheet."""

    file: File
    revision: str
    sheet: SheetFile
    pages: list[File]
    """All the parts of the split floor that it belongs to; otherwise itself alone."""
    source: File | None
    """The sheet that a floor grew from, if it is still there."""


class Saving(Model):
    """A sheet to save."""

    sheet: SheetFile
    base: str | None = None
    """The revision that was edited. None for a new sheet."""


class Saved(Model):
    """Where a sheet now is. After a clash, `file` is not the one that was asked for."""

    file: File
    revision: str
    id: str | None
    name: str | None
    notices: list[str] = []
    """What the reader of an upload passed over."""


class Trashed(Model):
    """A deleted sheet."""

    trashed: str
    """The name to restore it by."""
    rooms: int
    """How many rooms left the store with it."""


class Point(Model):
    """A square."""

    x: int
    y: int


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
    remarks: list[str] = []
    """Why it would not be kept, or cannot be reached from the entrance."""
    notices: list[str] = []
    """What else its author may want to know, such as what a harvest leaves out."""


class Problem(Model):
    """Something wrong that belongs to no one room."""

    text: str
    at: Point | None


class Meaning(Model):
    """What a description is taken to mean."""

    understood: list[str]
    ignored: list[str]
    unmet: list[str]


class Inspecting(Model):
    """A sheet to look at. It need not be saved."""

    sheet: SheetFile
    theme: ThemeName = None


class Findings(Model):
    """A sheet as the finder, the proof and the reader of words see it."""

    theme: str
    rooms: list[SeenRoom]
    problems: list[Problem]
    unreached: list[tuple[int, int]]
    """Up to 20,000 squares that cannot be reached from the entrance, if there is one."""
    words: Meaning


class Harvested(Model):
    """What a harvest did."""

    sheets: list[File]
    kept: int
    problems: list[str]


class Growing(Model):
    """What to grow. From a floor, what is not given is as it was for that floor."""

    file: File
    seed: Annotated[str, Field(max_length=200)] | int | None = None
    theme: ThemeName = None
    algorithm: str | None = None
    keep: Annotated[list[str | int], Field(max_length=MOST_ROOMS)] = []
    """The ids of a floor's rooms to keep while the rest is regrown."""


class Grown(Model):
    """A new floor."""

    pages: list[Saved]
    harvest: Harvested


class Stored(Model):
    """A room of the store."""

    id: str
    kind: str | None
    width: int
    height: int
    sheet: str | None
    weight: float
    turn: bool | None
    starter: bool
    file: File | None
    """The sheet it was harvested from, if that is in sheets/."""
    drawing: SheetFile


class KindCount(Model):
    """How many stored rooms have a kind."""

    kind: str | None
    count: int


class StorePage(Model):
    """Some of the store's rooms, the user's own before the starters."""

    total: int
    """How many rooms the filter lets through."""
    kinds: list[KindCount]
    rooms: list[Stored]


class RoomChange(Model):
    """A room's settings. One that is left out stays as it is."""

    weight: float | None = None
    turn: bool | None = None
    """Whether it may be turned; null leaves that to each floor."""


class ThemeFacts(Model):
    """What a theme offers to someone drawing."""

    name: str
    kinds: list[str]
    locks: list[str]
    names: dict[str, list[str]]
    """The names in its stocking tables, by type of thing."""


class FormatFacts(Model):
    """A format to export in."""

    name: str
    title: str
    options: list[str]
    """The parameters of an export that it heeds."""


class Settings(Model):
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
