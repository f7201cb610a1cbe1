"""The public functions."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from roomwright.errors import BadInput
from roomwright.generate import dungeon
from roomwright.generate.request import Request
from roomwright.preparation import options_for, request_for, whole_number
from roomwright.proof import Verdict, prove
from roomwright.rooms.drawn import DrawnRoom
from roomwright.rooms.settings import Settings, read_settings
from roomwright.sheet import Floor, Sheet
from roomwright.sheet.files import StrPath
from roomwright.store import Store

SheetSource = Sheet | StrPath
RoomSource = DrawnRoom | StrPath

MOST_FLOORS = 1_000


def grow(
    words: str | None = None,
    *,
    sheet: SheetSource | None = None,
    keep: Iterable[int | str] | str | None = None,
    seed: str | int | None = None,
    rooms: int | None = None,
    loops: int | None = None,
    locks: int | None = None,
    algorithm: str | None = None,
    width: int | None = None,
    height: int | None = None,
    bare: bool = False,
    templates: str | None = None,
    store: Store | StrPath | None = None,
    prefabs: Iterable[RoomSource] | RoomSource | None = None,
    pick: int | None = None,
    repeat: bool = False,
    turn: bool = False,
    legend: StrPath | None = None,
    theme: StrPath | None = None,
    depth: int | None = None,
    plan: StrPath | None = None,
    corridor_width: int | None = None,
    entrance: Sequence[int] | str | None = None,
    exit: Sequence[int] | str | None = None,
    exclude: Iterable[str] | str | None = None,
    title: str | None = None,
) -> Floor:
    """Grow one floor, and prove it sound. Each keyword is a flag of `roomwright grow`.

    >>> floor = grow("a small floor with two labs", seed=7)
    >>> [room.kind for room in floor.rooms].count("LAB")
    2
    >>> x, y = floor.entrance
    >>> floor.walkable[y][x]
    True

    Args:
        words: The floor wanted, such as "a large crypt, one secret room". Keywords beat words.
        sheet: A drawing to grow round, a sheet in words only, or the path of either.
        keep: The ids of the rooms of `sheet`, a grown floor, to pin while the rest is regrown.
            That floor's words, layout, size, counts and depth hold unless others are given.
        seed: Any text or number. Without one it is the sheet's, or else picked: see `floor.seed`.
        rooms: The exact number of rooms, pinned ones included.
        loops: The exact number of loops. By default there is about one for every five rooms.
        locks: The number of locked doors, each with its key.
        algorithm: The layout: "grow", "bsp", "rooms", "cave", "halls" or "snap".
        width: The exact width of the grid, walls included.
        height: The exact height of the grid, walls included.
        bare: Leave out locks, heights and stocking.
        templates: How stored rooms are used: "rules" (never), "store" (half the time) or "always".
        store: The store, or its path.
        prefabs: Rooms to lay once each: from `room`, or the paths of files and folders.
        pick: Lay only this many of the prefabs, chosen by the seed.
        repeat: Draw from the prefabs at random for every room that has no role.
        turn: Let drawn rooms be turned and mirrored.
        legend: How to read `sheet` and `prefabs`: "crawl", "angband" or the path of a legend.
        theme: The name of a built-in theme, such as "crypt", or the path of a theme.
        depth: How deep the floor lies, from 1 (the default). Deeper floors hold more and worse.
        plan: Which rooms join which, such as "start --> hub --> exit", or the path of a plan.
        corridor_width: The width of corridors and doors, from 1 (the default) to 3.
        entrance: The square that the entrance must have, as (x, y).
        exit: The square that the exit must have.
        exclude: The ids of stored rooms, or the names of prefabs, not to lay.
        title: The floor's name.
    """
    options = dict(locals())
    del options["words"], options["seed"]
    return grow_prepared(request_for(words, options_for("grow", options)), seed)[0][0]


def grow_dungeon(
    words: str | None = None,
    *,
    floors: int | None = None,
    split: bool = False,
    seed: str | int | None = None,
    **options: Any,
) -> list[list[Floor]]:
    """Grow floors that deepen, each entrance on the square of the exit above.

    Returns the sheets of each floor: one, or with `split` as many as it takes at 35 rooms each.
    Without `floors` there are as many as the words say, or one. The other keywords are those of
    `grow`: `entrance` is the first floor's, and `exit` the last's.

    >>> upper, lower = grow_dungeon("small", floors=2, seed=1)
    >>> upper[0].exits[0] == lower[0].entrance
    True
    """
    request = request_for(words, options_for("grow_dungeon", options))
    floors = request.wishes.floors or 1 if floors is None else floors
    return grow_prepared(request, seed, floors, split)


def grow_prepared(
    request: Request, seed: str | int | None, floors: int = 1, split: bool = False
) -> list[list[Floor]]:
    """Grow from a request that may serve for many seeds."""
    whole_number("floors", floors, 1, MOST_FLOORS)
    if seed is None and request.sheet and not request.keep:
        seed = request.sheet.seed
    if seed is None:
        seed = int.from_bytes(os.urandom(4)) % 1_000_000
    if not isinstance(seed, str):
        seed = str(whole_number("seed", seed, -(10**100), 10**100))
    if not seed.isascii() and seed != seed.encode(errors="replace").decode():
        raise BadInput(f"The seed {seed!a} is not valid text. Type it again.")
    return dungeon.grow_dungeon(request, seed, floors, split)


def load(path: StrPath, legend: StrPath | None = None) -> Sheet:
    """Read a sheet from a file in any format that Roomwright reads. A grown one is a `Floor`."""
    from roomwright.formats.reading import read_sheet

    return read_sheet(path, legend)


def room(
    rows: str | Sequence[Any],
    name: str = "room",
    legend: StrPath | None = None,
    *,
    role: str | None = None,
    depths: tuple[int, int] | int | str | None = None,
    chance: float | str | None = None,
    once: str | None = None,
    dead_end: bool | None = None,
) -> DrawnRoom:
    """A prefab, from text or from rows of numbers: 0 undrawn, 1 floor, 2 wall.

    The keywords are the settings of `Store.set`. They beat any that are written above the rows.

    >>> room([[0, 1, 0], [1, 1, 1]], name="tee").squares
    (' . ', '...')
    >>> room('''
    ...     SHRINE. A dry font.
    ...     ##+##
    ...     #...#
    ...     #####
    ... ''').kind
    'SHRINE'
    """
    given = {key: value for key, value in locals().items() if key in Settings._fields}
    from roomwright.formats.reading import room_from_rows

    if isinstance(rows, os.PathLike) or (
        isinstance(rows, str) and "/" in rows and os.path.isfile(rows)
    ):
        raise BadInput(
            f"{rows}: room takes rows, not a file. Put the path itself in prefabs=[...]."
        )
    drawn = room_from_rows(rows, name, legend)
    given = {key: value for key, value in given.items() if value is not None}
    return replace(drawn, settings=read_settings(drawn.settings.given() | given, name))


def check(*sheets: Sheet) -> Verdict:
    """Prove a sheet sound, or the sheets of one floor together. The verdict is true if it is.

    >>> bool(check(grow("small", seed=1)))
    True
    """
    if not sheets or not all(isinstance(sheet, Sheet) for sheet in sheets):
        raise BadInput("check takes one sheet or more. Read a file with roomwright.load first.")
    return prove(sheets)
