"""Walks over the edges of a skeleton."""

from collections import defaultdict
from collections.abc import Iterable

from roomwright.generate.dice import Dice
from roomwright.generate.graph.model import Edge, Node
from roomwright.generate.plan import OPEN
from roomwright.generate.sizes import MOST_ON_A_SHEET

_SLICINGS_TRIED = 24


def neighbours(edges: Iterable[Edge]) -> defaultdict[int, list[int]]:
    near: defaultdict[int, list[int]] = defaultdict(list)
    for a, b, _ in edges:
        if a is not None:
            near[a].append(b)
            near[b].append(a)
    return near


def distances(start: int, edges: Iterable[Edge]) -> dict[int, int]:
    """How many edges lie between a node and each other that it leads to, nearest first."""
    near, steps = neighbours(edges), {start: 0}
    for number in (todo := [start]):
        for other in near[number]:
            if other not in steps:
                steps[other] = steps[number] + 1
                todo.append(other)
    return steps


def in_slices(
    nodes: dict[int, Node], edges: list[Edge], start: int, count: int, dice: Dice
) -> tuple[list[list[Node]], list[Edge]]:
    """The nodes over about `count` sheets, with few edges between sheets, and those made lifts."""
    near = neighbours(edges)
    total = sum(node.room_count for node in nodes.values())

    def slicing() -> dict[int, int]:
        size = dice.between(-(-total // count), MOST_ON_A_SHEET)
        sheet_of: dict[int, int] = {}
        # A pinned drawing lies whole on the first sheet.
        todo, sheet, rooms = [start], 0, sum(n.room_count for n in nodes.values() if n.pinned)
        while todo:
            number = todo.pop()
            if number not in sheet_of:
                own = 0 if nodes[number].pinned else nodes[number].room_count
                if number != start and own and rooms + own > size:
                    sheet, rooms = sheet + 1, 0
                sheet_of[number], rooms = 0 if nodes[number].pinned else sheet, rooms + own
                todo += dice.shuffled(near[number])
        return sheet_of

    def cuts(sheet_of: dict[int, int]) -> list[Edge]:
        return [
            edge for edge in edges if edge.a is not None and sheet_of[edge.a] != sheet_of[edge.b]
        ]

    def harm(sheet_of: dict[int, int]) -> int:
        """A lift has no secret door, and no place in a junction."""
        return sum(
            1 + 5 * (gate != OPEN) + 50 * (nodes[b].is_junction or nodes[a or 0].is_junction)
            for a, b, gate in cuts(sheet_of)
        )

    sheet_of = min((slicing() for _ in range(_SLICINGS_TRIED)), key=harm)
    sheets: list[list[Node]] = [[] for _ in range(max(sheet_of.values()) + 1)]
    for number, node in nodes.items():
        sheets[sheet_of[number]].append(node)
    cut = cuts(sheet_of)
    return sheets, [edge.as_lift() if edge in cut else edge for edge in edges]
