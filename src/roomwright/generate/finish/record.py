"""What the generator says of its work: a floor's `generator` field."""

from typing import Any

from roomwright.generate.map import Map
from roomwright.generate.options import ABOUT
from roomwright.generate.request import Request
from roomwright.grid import clumps
from roomwright.sheet.parts import Fields
from roomwright.sheet.tiles import ROCK

VERSION = 2
"""Rises whenever a change alters what a seed gives."""

_RECORDED = [name for name, about in ABOUT.items() if about.is_recorded]


def record_of(request: Request, seed: str) -> Fields:
    """How a floor was asked for."""
    record: Fields = {"version": VERSION, "seed": seed, "words": request.words}
    for name in _RECORDED:
        value: Any = getattr(request, name)
        record[name] = list(value) if isinstance(value, tuple) else value
    sides = {name: at for name, at in request.wishes.territories.items() if isinstance(at, str)}
    record |= {"territories": sides} if sides else {}
    return record | {
        "theme": request.theme.name,
        "prefabs": [prefab.name for prefab in request.prefabs],
        "sheet": request.sheet_id,
        "floor": request.floor,
        "floors": request.floors,
        "understood": list(request.wishes.understood),
        "ignored": list(request.wishes.ignored),
    }


def notices_on(map: Map, request: Request) -> list[str]:
    """What a person should know of how their drawing was taken, in its own coordinates."""
    pinned = request.pinned
    if not pinned:
        return []
    dx, dy = map.offset
    cuts = clumps(square for square in map.cuts if pinned.sheet.tile_at(*square) != ROCK)
    sealed = [(x - dx, y - dy) for x, y in map.sealed if map.pinned[map.at(x, y)] != ord(ROCK)]
    return [
        *(f"A way is cut through the drawing at x {x}, y {y}." for (x, y), *_ in cuts),
        *pinned.idle_marks,
        *(
            f"The pocket at x {x}, y {y} is drawn shut, and stays so."
            for (x, y), *_ in clumps(sealed)
        ),
        *(
            f"The key at x {key.x}, y {key.y} opens {key.opens!r}, and no lock is drawn so named."
            for key in pinned.sheet.things
            if key.type == "key" and key.by != "kept" and key.opens not in pinned.locks
        ),
    ]


def notices_on_exclude(request: Request) -> list[str]:
    """A name that means nothing keeps nothing out, and may be a slip."""
    if not request.exclude:
        return []
    known = {room.name for room in request.prefabs} | set(
        request.shelf().rooms if request.shelf else ()
    )
    strangers = [name for name in request.exclude if name not in known]
    return [
        f"No stored room or prefab in use has the id {name!r} to exclude." for name in strangers
    ]
