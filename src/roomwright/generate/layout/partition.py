"""Cutting a rectangle in two again and again, so that every room gets a leaf that it fits."""

from __future__ import annotations

from dataclasses import dataclass, field

from roomwright.generate.choose.choice import Choice
from roomwright.generate.dice import Dice
from roomwright.grid import Box

LEAST_LEAF = 8
MARGIN = 2
"""From the line between two leaves, where corridors run, to a room: the line's own wall."""
_MOST_FITS = 5
_MOST_LENGTH = 3.5

Fit = tuple[int, int, bool, "Fit | None", "Fit | None"]
"""A width and height that a node fits in, whether its halves are side by side, and their fits."""


@dataclass(slots=True, eq=False, repr=False)
class Cell:
    """A leaf with a room, or two halves. `box` runs from line to line."""

    fits: list[Fit]
    room: Choice | None = None
    halves: tuple[Cell, Cell] | None = None
    side_by_side: bool = False
    box: Box = field(init=False)


def leaf(room: Choice, margin: int) -> Cell:
    width, height = (
        max(side + 2 * margin - 1, LEAST_LEAF)
        for side in (room.template.width, room.template.height)
    )
    return Cell([(width, height, False, None, None)], room)


def pair(
    first: Cell, second: Cell, side_by_side: bool | None = None, thorough: bool = False
) -> Cell:
    """A node of two halves, with the sizes that hold them and waste no more than they must."""
    fits: list[Fit] = []
    for a in first.fits:
        for b in second.fits:
            if side_by_side is not False:
                fits.append((a[0] + b[0], a[1] if a[1] > b[1] else b[1], True, a, b))
            if side_by_side is not True:
                fits.append((a[0] if a[0] > b[0] else b[0], a[1] + b[1], False, a, b))
    fits.sort(key=lambda fit: fit[:2])
    best = fits[:1]
    for fit in fits:
        if fit[1] < best[-1][1]:
            best.append(fit)
    if not thorough:
        # A long, thin part would have its rooms in single file.
        best = [fit for fit in best if max(fit[:2]) <= _MOST_LENGTH * min(fit[:2])] or best
    most = _MOST_FITS * (4 if thorough else 1)
    if len(best) > most:
        best = [best[index * (len(best) - 1) // (most - 1)] for index in range(most)]
    return Cell(best, halves=(first, second))


def tree_of(nodes: list[Cell], dice: Dice, thorough: bool) -> Cell:
    """The nodes, in order, split unevenly again and again."""
    if len(nodes) == 1:
        return nodes[0]
    cut = min(max(int(len(nodes) * (0.35 + 0.3 * dice.roll()) + 0.5), 1), len(nodes) - 1)
    halves = tree_of(nodes[:cut], dice, thorough), tree_of(nodes[cut:], dice, thorough)
    return pair(*halves, thorough=thorough)


def spread(root: Cell, fit: Fit, box: Box, dice: Dice | None) -> list[Cell]:
    """Share out the box, giving each half what it needs and a part of the rest.

    Returns every node, parents first. Without `dice` the first half always lies west or north.
    """
    nodes = []
    todo = [(root, fit, box)]
    while todo:
        node, (_, _, side_by_side, fit_a, fit_b), box = todo.pop()
        node.side_by_side, node.box = side_by_side, box
        nodes.append(node)
        if node.halves is None or fit_a is None or fit_b is None:
            continue
        halves = [(node.halves[0], fit_a), (node.halves[1], fit_b)]
        if dice and dice.roll() < 0.5:
            halves.reverse()
        (near, near_fit), (far, far_fit) = halves
        left, top, right, bottom = node.box
        if node.side_by_side:
            line = left + (right - left) * near_fit[0] // (near_fit[0] + far_fit[0])
            boxes = Box(left, top, line, bottom), Box(line, top, right, bottom)
        else:
            line = top + (bottom - top) * near_fit[1] // (near_fit[1] + far_fit[1])
            boxes = Box(left, top, right, line), Box(left, line, right, bottom)
        todo += [(far, far_fit, boxes[1]), (near, near_fit, boxes[0])]
    return nodes
