"""A sheet in memory."""

from __future__ import annotations

import copy
from dataclasses import dataclass, field
from os import PathLike
from typing import Any

from roomwright.sheet.parts import Fields, Link, Note, Room, Square, Thing, Tile
from roomwright.sheet.tiles import FLOOR, PIT, ROCK, USUAL_CEILING, WATER

FORMAT = "roomwright-sheet"
VERSION = 1


@dataclass(repr=False)
class Sheet:
    """A drawing, a description or a floor. Its fields are those of the sheet file.

    >>> sheet = Sheet(squares=["###", "#.#", "###"])
    >>> sheet.width, sheet.height, sheet.walkable[1][1]
    (3, 3, True)
    """

    squares: list[str] = field(default_factory=list)
    heights: list[str] = field(default_factory=list)
    ceilings: list[str] = field(default_factory=list)
    things: list[Thing] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    legend: dict[str, Tile] = field(default_factory=dict)
    id: str | None = None
    name: str | None = None
    description: str | None = None
    seed: str | int | None = None
    draft_note: str | None = None
    generator: Fields | None = None
    rooms: list[Room] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    pinned: list[str] = field(default_factory=list)
    sealed: list[Square] = field(default_factory=list)
    extra: Fields = field(default_factory=dict)
    path: str | None = field(default=None, compare=False)
    """The file it was read from, if any. It is not saved."""
    plan: str | None = None
    """Which rooms join which, in the notation of `--plan`."""
    story: str | None = None
    """Two or three sentences for the game master."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.width} by {self.height}, {len(self.rooms)} rooms>"

    @property
    def width(self) -> int:
        """The length of the longest row."""
        return max(map(len, self.squares), default=0)

    @property
    def height(self) -> int:
        """The number of rows."""
        return len(self.squares)

    @property
    def open_tiles(self) -> frozenset[str]:
        """The characters that can be stood on."""
        return frozenset([FLOOR, WATER, *(char for char, tile in self.legend.items() if tile.open)])

    def tile_at(self, x: int, y: int) -> str:
        """The character of a square; a space, for rock, anywhere off the drawing."""
        return char_at(self.squares, x, y)

    def level_at(self, x: int, y: int) -> int:
        """The floor height of a square."""
        char = char_at(self.heights, x, y)
        return 0 if char == " " else int(char, 36)

    def ceiling_at(self, x: int, y: int) -> int:
        """The headroom of a square."""
        char = char_at(self.ceilings, x, y)
        return USUAL_CEILING if char == " " else int(char, 36)

    @property
    def walkable(self) -> list[list[bool]]:
        """`[y][x]`: open and free of solid things. Doors, locked or not, count as walkable."""
        grid = self._grid(self.open_tiles)
        for thing in self.things:
            if thing.solid:
                grid[thing.y][thing.x] = False
        return grid

    @property
    def transparent(self) -> list[list[bool]]:
        """`[y][x]`: can be seen across. Pits can; walls, doors and covers cannot."""
        clear = [char for char, tile in self.legend.items() if tile.transparent]
        grid = self._grid(self.open_tiles | {PIT, *clear})
        for thing in self.things:
            if thing.type in ("door", "cover"):
                grid[thing.y][thing.x] = False
        return grid

    @property
    def entrance(self) -> Square | None:
        """Where the walk starts. On a split floor only the first sheet has one."""
        return next((Square(t.x, t.y) for t in self.things if t.type == "entrance"), None)

    @property
    def exits(self) -> list[Square]:
        """Where the walk may end."""
        return [Square(t.x, t.y) for t in self.things if t.type == "exit"]

    def room_at(self, x: int, y: int) -> Room | None:
        """The room that a square belongs to; None in a corridor or in the rock."""
        for room in self.rooms:
            dx, dy = x - room.x, y - room.y
            is_in_box = 0 <= dx < room.width and 0 <= dy < room.height
            if is_in_box and not (room.mask and char_at(room.mask, dx, dy) == ROCK):
                return room
        return None

    def _grid(self, chars: frozenset[str]) -> list[list[bool]]:
        width = self.width
        return [[char in chars for char in row.ljust(width)] for row in self.squares]

    def to_dict(self) -> Fields:
        """The content of the sheet file. Changing it leaves the sheet as it is."""
        head = {
            "id": self.id,
            "name": self.name,
            "description": self.description,
            "plan": self.plan,
            "story": self.story,
            "seed": self.seed,
            "draftNote": self.draft_note,
            "generator": copy.deepcopy(self.generator),
        }
        body = {
            "legend": {char: tile.to_dict() for char, tile in self.legend.items()},
            "heights": copy.copy(self.heights),
            "ceilings": copy.copy(self.ceilings),
            "pinned": copy.copy(self.pinned),
            "things": [thing.to_dict() for thing in self.things],
            "notes": [note.to_dict() for note in self.notes],
            "rooms": [room.to_dict() for room in self.rooms],
            "links": [link.to_dict() for link in self.links],
            "sealed": [list(square) for square in self.sealed],
        }
        # Programs that read floors should not have to guard against a missing list.
        always = ("things", "notes", "rooms", "links", "sealed") if self.generator else ()
        fields: Fields = {"format": FORMAT, "version": VERSION}
        fields |= {name: value for name, value in head.items() if value is not None}
        fields["squares"] = copy.copy(self.squares)
        fields |= {name: value for name, value in body.items() if value or name in always}
        return fields | copy.deepcopy(self.extra)

    def save(self, path: str | PathLike[str], format: str | None = None, **options: Any) -> None:
        """Write it in the format that the file's ending names, or in `format`.

        `options` are those of `roomwright export`, such as `player=True` and `force=True`.
        """
        from roomwright.formats.writing import save

        save(self, path, format, **options)


class Floor(Sheet):
    """A sheet that the generator grew and proved sound."""

    @property
    def unmet(self) -> list[str]:
        """A sentence for each wish that the floor does not meet."""
        return list((self.generator or {}).get("unmet", []))


def char_at(rows: list[str] | tuple[str, ...], x: int, y: int) -> str:
    """One character of a layer, read as padded with spaces on every side."""
    return rows[y][x] if 0 <= y < len(rows) and 0 <= x < len(rows[y]) else ROCK
