"""The bodies of the API's requests and answers. The OpenAPI description is made from them.

In a request, a misspelt field is refused and not ignored.
"""

from dataclasses import dataclass, field
from typing import Annotated, Any, TypeVar, dataclass_transform

from roomwright.designer.arguments import Within
from roomwright.designer.limits import (
    MOST_FLOORS,
    MOST_ROOMS,
    MOST_SEED_LENGTH,
    MOST_UPLOADED_FILES,
)
from roomwright.rooms.shelf import Listing

SheetFile = dict[str, Any]
File = str
"""The name of a file in sheets/, without `.json`."""
ThemeName = str | None
"""A theme from the settings. Without one, the words decide."""
_Model = TypeVar("_Model")


@dataclass_transform(kw_only_default=True, eq_default=False, field_specifiers=(field,))
def _model(fields: type[_Model]) -> type[_Model]:
    """A dataclass with only its constructor, as a browser compiles each method at every start."""
    return dataclass(kw_only=True, eq=False, repr=False)(fields)


def _optional() -> Any:
    """For a field in which null means something. Left out of a request, it is `...`."""
    return field(default_factory=lambda: ...)


@_model
class Refusal:
    """Why a request failed."""

    detail: str
    """A sentence with the cause and the cure."""


@_model
class Listed:
    """A file in sheets/."""

    file: File
    name: str | None = None
    description: str | None = None
    floor: bool = False
    planned: bool = False
    """Whether it has a plan."""
    width: int
    height: int
    preview: SheetFile | None
    """The sheet, cut down to what a thumbnail needs."""
    problem: str | None
    """Why it cannot be opened."""
    title: str
    """The name of the whole floor or dungeon that it belongs to."""
    floors: list[list[File]]
    """The files of that, as `[floor][part]`. Most sheets are alone in it."""


@_model
class Opened:
    """A sheet."""

    file: File
    revision: str
    sheet: SheetFile
    pages: list[File]
    """All the parts of the split floor that it belongs to; otherwise itself alone."""
    floors: list[list[File]]
    """All the files of the dungeon that it belongs to, as `[floor][part]`."""
    source: File | None
    """The sheet that a floor grew from, if it is still there."""


@_model
class Saving:
    """A sheet to save."""

    sheet: SheetFile
    base: str | None = None
    """The revision that was edited. None for a new sheet."""


@_model
class Saved:
    """Where a sheet now is. After a clash, `file` is not the one that was asked for."""

    file: File
    revision: str
    id: str | None
    name: str | None
    notices: list[str] = field(default_factory=list)
    """What the reader of an upload passed over."""


@_model
class UploadedFile:
    """One of the files of an upload."""

    name: Annotated[str, Within(1, 255)]
    """With its folders, if other files name it by them."""
    base64: str


@_model
class Uploading:
    """Maps, with whatever they need: tilesets, art, levels, and a legend ending in `.toml`."""

    files: Annotated[list[UploadedFile], Within(1, MOST_UPLOADED_FILES)]
    legend: str | None = None
    """A legend from the settings."""
    rooms: bool = False
    """Store each map whole, as one room, instead of making a sheet of it."""
    kind: str | None = None
    """The kind of those rooms, whatever their notes say."""


@_model
class UploadedMap:
    """What became of one file."""

    name: str
    sheets: list[Saved] = field(default_factory=list)
    rooms: list[str] = field(default_factory=list)
    """The ids of its rooms in the store."""
    notices: list[str]


@_model
class Uploaded:
    """One bad file stops no other."""

    maps: list[UploadedMap]
    problems: list[str]


@_model
class Linking:
    """A link to follow."""

    link: str
    """What follows `#/floor/` in its address."""


@_model
class Shared:
    """A link to a floor."""

    link: str
    """What follows `#/floor/` in its address."""
    difference: str | None
    """Why it gives another floor than this one, if it does."""


@_model
class Followed:
    """The floor of a link."""

    pages: list[Saved]
    difference: str | None
    """Why it is not the floor that was shared, if it is not."""


@_model
class Unpacked:
    """What a workspace's zip added."""

    sheets: int = 0
    themes: int = 0
    rooms: int = 0
    notices: list[str] = field(default_factory=list)
    """A sentence for whatever was renamed or left out."""


@_model
class Trashed:
    """A deleted sheet."""

    trashed: str
    """The name to restore it by."""
    rooms: int
    """How many rooms left the store with it."""


@_model
class TrashPage:
    """Some of what was deleted, the last first. Each `file` is a name to restore it by."""

    total: int
    deleted: list[Listed]


@_model
class Naming:
    """A title for a sheet, or for all the sheets of a floor or a dungeon."""

    name: Annotated[str, Within(1, 200)]


@_model
class Point:
    """A square."""

    x: int
    y: int


@_model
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


@_model
class Problem:
    """Something wrong that belongs to no one room."""

    text: str
    at: Point | None


@_model
class Meaning:
    """What a description is taken to mean."""

    understood: list[str]
    ignored: list[str]
    unmet: list[str]


@_model
class Inspecting:
    """A sheet to look at. It need not be saved."""

    sheet: SheetFile
    theme: ThemeName = None


@_model
class Findings:
    """A sheet as the finder, the proof and the reader of words see it."""

    theme: str
    rooms: list[SeenRoom]
    problems: list[Problem]
    unreached: list[tuple[int, int]]
    """Up to 20,000 squares that cannot be reached from the entrance, if there is one."""
    words: Meaning
    drafted: bool
    """Whether a program drew some of it, so that a harvest passes over it all."""


@_model
class Checking:
    """A sheet of a floor as it now stands. It need not be saved."""

    sheet: SheetFile


@_model
class Checked:
    """What the proof finds on one sheet, judged together with the other parts of its floor."""

    problems: list[Problem]
    unreached: list[tuple[int, int]]


@_model
class Sizing:
    """Words that are to ask for another size of floor."""

    words: str
    size: str
    theme: ThemeName = None


@_model
class Worded:
    """A description."""

    words: str


@_model
class ChartRoom:
    """A room of a plan."""

    name: str
    label: str = ""


@_model
class ChartLink:
    """A passage between two rooms of a plan, by their names."""

    a: str
    b: str
    lock: str | None = None
    """Empty for a lock with no name of its own."""
    secret: bool = False
    shortcut: bool = False
    """Whether a switch in `a` opens it."""
    lift: bool = False
    junction: str | None = None


@_model
class Chart:
    """A plan, taken apart."""

    rooms: list[ChartRoom]
    links: list[ChartLink]


@_model
class Planning:
    """A plan. A request gives one of its forms, and the answer has both."""

    text: str = ""
    chart: Chart | None = None


@_model
class Kept:
    """Rooms to keep on one sheet."""

    file: File
    rooms: Annotated[list[str | int], Within(most=MOST_ROOMS)]


@_model
class Harvested:
    """What a harvest did."""

    sheets: list[File]
    kept: int
    problems: list[str]


@_model
class Growing:
    """What to grow. From a floor, what is not given is as it was for that floor."""

    file: File
    seed: Annotated[str, Within(most=MOST_SEED_LENGTH)] | int | None = None
    theme: ThemeName = None
    algorithm: str | None = None
    keep: Annotated[list[str | int], Within(most=MOST_ROOMS)] = field(default_factory=list)
    """The ids of a floor's rooms to keep while the rest is regrown."""
    keep_too: list[Kept] = field(default_factory=list)
    """Rooms to keep on its other parts and floors. A floor with none stays as it is."""
    floors: Annotated[int | None, Within(1, MOST_FLOORS)] = None


@_model
class Glimpse:
    """A floor that was grown to be looked at, and not saved."""

    seed: str
    rooms: int
    preview: SheetFile
    """Its first sheet, cut down to what a thumbnail needs."""
    remarks: list[str]
    """The wishes that it does not meet, and the words that were not understood."""


@_model
class Grown:
    """A new floor."""

    pages: list[Saved]
    """Its sheets, floor by floor and part by part."""
    harvest: Harvested


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Stored(Listing):
    """A room of the store."""

    file: File | None
    """The sheet it was harvested from, if that is in sheets/."""
    drawing: SheetFile


@_model
class KindCount:
    """How many stored rooms have a kind."""

    kind: str | None
    count: int


@_model
class StorePage:
    """Some of the store's rooms, the user's own before the starters."""

    total: int
    """How many rooms the filter lets through."""
    kinds: list[KindCount]
    rooms: list[Stored]


@_model
class RoomChange:
    """A room's settings. One that is left out stays as it is."""

    weight: float | None = None
    turn: bool | None = _optional()
    """Whether it may be turned; null leaves that to each floor."""
    role: str | None = _optional()
    depths: tuple[int, int] | None = _optional()
    chance: float | None = _optional()
    once: str | None = _optional()
    dead_end: bool | None = _optional()


@_model
class ThemeFacts:
    """What a theme offers to someone drawing."""

    name: str
    kinds: list[str]
    locks: list[str]
    names: dict[str, list[str]]
    """The names in its stocking tables, by type of thing."""
    solid: list[str]
    """Those of them that nobody can walk through."""


@_model
class FormatFacts:
    """A format to export in."""

    name: str
    title: str
    options: list[str]
    """The parameters of an export that it heeds."""
    binds: bool
    """Whether it puts a whole dungeon in one file, as a book."""


@_model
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
    own_kinds: list[str]
    """Those that are not only the starters'."""
    formats: list[FormatFacts]
    roles: list[str]
    """What a stored room can be in a floor."""
    papers: list[str]
    legends: list[str]
    limits: dict[str, int]
    problems: list[str]
    """Themes, or a store, that cannot be read."""
