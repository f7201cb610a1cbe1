"""What a drawn room looks like from afar, so that it can be given a place and a twin."""

from roomwright.generate.choose.shapes import Outline, generated_template
from roomwright.grid import XY
from roomwright.rooms.template import Template
from roomwright.sheet.tiles import ROCK, WALL

_REGULAR = ("rectangle", "octagon", "round", "cross")


def _silhouette(template: Template) -> set[XY]:
    """Each row from its first open square to its last, counted from the corner of the block."""
    if template.shape:
        rows = [row.decode() for row in template.shape.rows]
    else:
        rows = list(template.drawing.squares) if template.drawing else []
    left, top = template.block.left, template.block.top
    return {
        (x - left, y - top)
        for y, row in enumerate(rows)
        for x in range(len(row) - len(row.lstrip(ROCK + WALL)), len(row.rstrip(ROCK + WALL)))
    }


def is_symmetrical(template: Template, axis: int) -> bool:
    squares, right, bottom = _silhouette(template), template.width - 1, template.height - 1
    return all(((x, bottom - y) if axis % 2 else (right - x, y)) in squares for x, y in squares)


def nearest_shape(template: Template) -> str:
    """The name of the regular shape that differs from a room's in the fewest squares."""
    squares, size = _silhouette(template), (template.width, template.height)
    return min(
        _REGULAR,
        key=lambda name: len(squares ^ _silhouette(generated_template(Outline(name), *size))),
    )
