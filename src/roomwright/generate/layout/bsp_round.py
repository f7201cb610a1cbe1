"""`bsp` where some rooms already have their places: the leaves that they leave free are filled."""

from math import sqrt

from roomwright.generate.choose.choice import Choice
from roomwright.generate.dice import Dice
from roomwright.generate.layout.growth import Growth
from roomwright.generate.layout.partition import LEAST_LEAF, MARGIN
from roomwright.generate.layout.passages import find_passage
from roomwright.generate.layout.site import Passage, Placed, Site
from roomwright.generate.plan import Gate
from roomwright.grid import XY, Box, ahead

_CELL = 8
_LEAF_SQUARES = 130


def lay_round(site: Site, rooms: list[Choice], dice: Dice) -> None:
    growth = Growth(site, rooms, dice, density=0.45, junction_chance=0)
    growth.lay(rooms[: not site.rooms], growth.alongside)
    rooms = rooms[len(rooms) > 0 and site.rooms[0].choice is rooms[0] :]
    around = site.extent().grown(int(sqrt(len(rooms) * _LEAF_SQUARES)) + 2 * LEAST_LEAF)
    whole = Box(
        -1 if site.fixed[0] else max(around.left, -1),
        -1 if site.fixed[1] else max(around.top, -1),
        site.width if site.fixed[0] else min(around.right, site.width),
        site.height if site.fixed[1] else min(around.bottom, site.height),
    )
    leaves: dict[XY, Box] = {}
    for box in _leaves(whole, dice):
        for x in range(box.left // _CELL + 1, box.right // _CELL + 1):
            for y in range(box.top // _CELL + 1, box.bottom // _CELL + 1):
                leaves[x, y] = box.grown(-MARGIN)

    def in_a_leaf(choice: Choice, gate: Gate, host: Placed, side: int) -> Passage | None:
        if not (host.choice.outline and choice.outline):
            return growth.alongside(choice, gate, host, side)
        near = dice.between(host.left, host.right), dice.between(host.top, host.bottom)
        x, y = ahead(near, side, host.block.steps_to_edge(near, side) + dice.between(4, _CELL))
        inner = leaves.get(((x + _CELL // 2) // _CELL, (y + _CELL // 2) // _CELL))
        if not inner or not site.is_clear(*inner.grown(1)):
            return None
        template = choice.template
        if choice.is_pliable and not choice.node.wish.shape:
            width, height = min(template.width, inner.width), min(template.height, inner.height)
            choice = choice.resized(width, height, site.corridor_width)
            template = choice.template
        if template.width > inner.width or template.height > inner.height:
            return None
        left = dice.between(inner.left, inner.right + 1 - template.width)
        top = dice.between(inner.top, inner.bottom + 1 - template.height)
        room = site.sketch(choice, left - template.block.left, top - template.block.top)
        return find_passage(site, host, room, gate)

    growth.lay(rooms, in_a_leaf)


def _leaves(whole: Box, dice: Dice) -> list[Box]:
    leaves, todo = [], [whole]
    while todo:
        left, top, right, bottom = box = todo.pop()
        if max(box.width, box.height) <= 2 * LEAST_LEAF:
            leaves.append(box)
        elif box.width > box.height:
            line = dice.between(left + LEAST_LEAF, right - LEAST_LEAF)
            todo += [Box(left, top, line, bottom), Box(line, top, right, bottom)]
        else:
            line = dice.between(top + LEAST_LEAF, bottom - LEAST_LEAF)
            todo += [Box(left, top, right, line), Box(left, line, right, bottom)]
    return leaves
