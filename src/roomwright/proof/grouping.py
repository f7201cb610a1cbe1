"""Sorting a heap of sheets into the floors that they make."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from roomwright.errors import BadInput
from roomwright.sheet import Sheet


class _Number(NamedTuple):
    """Where a generated sheet says that it belongs."""

    dungeon: str
    floor: int
    part: int
    parts: int


def floors_among(sheets: Sequence[Sheet]) -> list[list[Sheet]]:
    """The sheets of each floor, the floors in the order given.

    The parts of a split floor say which they are, and all must be there. Other sheets are one
    floor unless several have an entrance; then those that lifts join go together.
    """
    floors: list[list[Sheet]] = []
    split: dict[Hashable, dict[int, Sheet]] = {}
    others = []
    for sheet in sheets:
        number = _number(sheet)
        if number.parts == 1:
            others.append(sheet)
            continue
        parts = split.setdefault((number.dungeon, number.floor, number.parts), {})
        if number.part in parts:
            raise BadInput(
                f"{parts[number.part].path} and {sheet.path} are both part {number.part} of one "
                "floor. Give only one of them."
            )
        parts[number.part] = sheet
    floors += [_whole(parts) for parts in split.values()]
    if sum(sheet.entrance is not None for sheet in others) > 1:
        floors += _joined_by_lifts(others)
    elif others:
        floors.append(others)
    order = {id(sheet): position for position, sheet in enumerate(sheets)}
    return sorted(floors, key=lambda floor: min(order[id(sheet)] for sheet in floor))


def misplaced_stairs(floors: list[list[Sheet]]) -> list[str]:
    """A sentence for each floor of a dungeon whose entrance is not below an exit above."""
    numbered = {_number(floor[0])[:2]: floor for floor in floors}
    remarks = []
    for (dungeon, level), floor in numbered.items():
        exits = [end for sheet in numbered.get((dungeon, level - 1), ()) for end in sheet.exits]
        for sheet in floor if exits else ():
            if (start := sheet.entrance) and start not in exits:
                remarks.append(
                    f"{sheet.path}: the entrance, at x {start.x}, y {start.y}, is not below the "
                    f"exit of the floor above, at x {exits[0].x}, y {exits[0].y}."
                )
    return remarks


def _number(sheet: Sheet) -> _Number:
    record = sheet.generator or {}
    numbers = [record.get(name, 1) for name in ("floor", "part", "parts")]
    floor, part, parts = numbers
    if any(type(number) is not int or number < 1 for number in numbers) or part > parts:
        raise BadInput(
            f"{sheet.path}: generator.floor, generator.part and generator.parts must be whole "
            "numbers from 1, with part no more than parts. Mend them or take them out."
        )
    dungeon = repr([record.get(name) for name in ("seed", "words", "algorithm", "theme")])
    return _Number(dungeon, floor, part, parts)


def _whole(parts: dict[int, Sheet]) -> list[Sheet]:
    part, sheet = min(parts.items())
    count = _number(sheet).parts
    if len(parts) < count:
        absent = next(number for number in range(1, count + 1) if number not in parts)
        raise BadInput(
            f"{sheet.path} is part {part} of {count} of a split floor, and part {absent} is not "
            "among the files. Give all of the floor's sheets together."
        )
    return [parts[number] for number in sorted(parts)]


def _joined_by_lifts(sheets: list[Sheet]) -> list[list[Sheet]]:
    links = [
        Counter(t.link for t in sheet.things if t.type == "lift" and t.link not in (None, ""))
        for sheet in sheets
    ]
    # Floors that each have both ends of a lift may well use the same name for it by chance.
    loose = {link for stops in links for link, count in stops.items() if count == 1}
    holders: dict[Hashable, list[int]] = {}
    for position, stops in enumerate(links):
        for link in loose.intersection(stops):
            holders.setdefault(link, []).append(position)
    floors = []
    placed: set[int] = set()
    for first in range(len(sheets)):
        if first in placed:
            continue
        floor = [first]
        placed.add(first)
        for position in floor:
            for link in links[position]:
                fresh = [other for other in holders.pop(link, ()) if other not in placed]
                placed.update(fresh)
                floor += fresh
        floors.append([sheets[position] for position in sorted(floor)])
    return floors
