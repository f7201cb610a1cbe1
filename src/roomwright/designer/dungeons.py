"""Which sheets are one thing: the parts of a split floor, and the floors of a dungeon.

It is read from what the generator recorded in them, so it holds whatever their files are called.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from roomwright.designer.files import Entry
from roomwright.sheet import Sheet

_Sheet = TypeVar("_Sheet")

# What every sheet of one growing has alike.
_ALIKE = ("seed", "words", "theme", "algorithm", "sheet", "keep")
_NUMBERED = re.compile(r"([-_ ]?(floor|part)?[-_ ]?[0-9]+){1,2}(?=(\.[0-9a-f]{8})?$)")
_PLACE_IN_NAME = re.compile(r"(, floor [0-9]+)?(, part [0-9]+)?$")
_SEED_IN_NAME = re.compile(r", seed .*?(?=(, floor [0-9]+)?(, part [0-9]+)?$)")


class Place(NamedTuple):
    """Where a sheet lies in its dungeon. Each counts from 1."""

    floor: int
    part: int
    parts: int


def place_of(sheet: Sheet | None) -> Place:
    """A drawing is the only part of a first floor."""
    record = (sheet and sheet.generator) or {}
    return Place(*(n if type(n := record.get(name)) is int else 1 for name in Place._fields))


def dungeons_in(entries: Iterable[Entry]) -> dict[str, list[list[str]]]:
    """For each file, the files of its dungeon as `[floor][part]`. Most are alone in theirs."""
    growings: dict[object, dict[str, list[Entry]]] = {}
    for entry in sorted(entries, key=lambda entry: entry.file):
        record = entry.head.generator if entry.head else None
        alike = record and repr(record.get("bundle") or [record.get(name) for name in _ALIKE])
        stem = _NUMBERED.sub("", entry.file)
        growings.setdefault(alike or (entry.file,), {}).setdefault(stem, []).append(entry)
    dungeons: dict[str, list[list[str]]] = {}
    for by_stem in growings.values():
        for members in _told_apart(by_stem.values()):
            floors = in_order((place_of(entry.head), entry.file) for entry in members)
            dungeons |= dict.fromkeys((entry.file for entry in members), floors)
    return dungeons


def _told_apart(named_alike: Iterable[list[Entry]]) -> list[list[Entry]]:
    """One growing may be there twice, as a copy or an upload. Only then do file names count."""
    dungeons: list[list[Entry]] = []
    for entries in sorted(named_alike, key=len, reverse=True):
        for together in [entries] if _fit(entries) else [[entry] for entry in entries]:
            home = next((dungeon for dungeon in dungeons if _fit(dungeon + together)), None)
            if home is None:
                dungeons.append(list(together))
            else:
                home += together
    return dungeons


def _fit(entries: list[Entry]) -> bool:
    places = [place_of(entry.head) for entry in entries]
    counts = {(place.floor, place.parts) for place in places}
    return len(set(places)) == len(places) and len(counts) == len(dict(counts))


def in_order(sheets: Iterable[tuple[Place, _Sheet]]) -> list[list[_Sheet]]:
    """Sheets by their places, as `[floor][part]`."""
    floors: dict[int, list[_Sheet]] = {}
    for place, sheet in sorted(sheets, key=lambda pair: pair[0]):
        floors.setdefault(place.floor, []).append(sheet)
    return list(floors.values())


def title_in(name: str) -> str:
    """The name of a whole dungeon, from that of one of its sheets.

    >>> title_in("Tomb, seed 7, floor 2, part 1")
    'Tomb, seed 7'
    """
    return _PLACE_IN_NAME.sub("", name, count=1)


def without_seed(name: str) -> str:
    """A name for players' eyes, since the seed would let them grow the master's copy.

    >>> without_seed("Tomb, seed 7, floor 2")
    'Tomb, floor 2'
    """
    return _SEED_IN_NAME.sub("", name)


def name_sheets(dungeon: list[list[Sheet]], title: str) -> None:
    """Call each sheet by the title and, where there are several, by its floor and its part."""
    for parts in dungeon:
        for sheet in parts:
            floor, part, _ = place_of(sheet)
            sheet.name = title + f", floor {floor}" * (len(dungeon) > 1)
            sheet.name += f", part {part}" * (len(parts) > 1)
