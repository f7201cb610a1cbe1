"""A theme's own paints: a facility's furniture is steel, and a sewer's water is green."""

from functools import cache, lru_cache

from roomwright.draw.looks import shared_table
from roomwright.draw.scene import Figure, Mark, Shape, Stamp


def repainted(mark: Mark, theme: str | None) -> Mark:
    """A mark in the paints of a theme's look."""
    if not _changes(theme):
        return mark
    if isinstance(mark, Stamp):
        return mark._replace(figure=repainted_figure(mark.figure, theme))
    return _repainted_shape(mark, theme) if isinstance(mark, Shape) else mark


# A file holds each figure once, so the same figure must come back each time.
@lru_cache(maxsize=1024)
def repainted_figure(figure: Figure, theme: str | None) -> Figure:
    """A figure in the paints of a theme's look."""
    return Figure(tuple(_repainted_shape(shape, theme) for shape in figure.shapes))


def _repainted_shape(shape: Shape, theme: str | None) -> Shape:
    changes = _changes(theme)
    return shape._replace(
        fill=changes.get(shape.fill, shape.fill), stroke=changes.get(shape.stroke, shape.stroke)
    )


@cache
def _changes(theme: str | None) -> dict[str | None, str]:
    table = shared_table("symbols")
    return {table["paints"][name]: to for name, to in table["repainted"].get(theme, {}).items()}
