"""Plots: rooms with rock set aside all round them, which any layout takes for larger rooms."""

from dataclasses import replace

from roomwright.generate.choose.shapes import Outline, generated_template
from roomwright.grid import ahead
from roomwright.rooms.ports import Port, span_of
from roomwright.rooms.template import Template

_LEAST_SIDE = 3


def plot_for(room: Template, margin: int, corridor_width: int) -> Template:
    """Each port lies straight out from the room's port of the same position in the list."""
    before, after = span_of(corridor_width)

    def moved_out(port: Port) -> Port:
        x, y = ahead((port.x, port.y), port.side, margin)
        # The corridor that will cross the margin has its full width, however narrow the door.
        span = max(port.span[0], before), max(port.span[1], after)
        return replace(port, x=x, y=y, span=span)

    ports = list(map(moved_out, room.ports))
    return replace(room, block=room.block.grown(margin), ports=ports, inner=room)


def resized_plot(
    plot: Template, outline: Outline, width: int, height: int, corridor_width: int
) -> Template:
    """The margin stays, and the room takes up the change."""
    width, height = (max(side - 2 * plot.margin, _LEAST_SIDE) for side in (width, height))
    room = generated_template(outline, width, height, corridor_width)
    return plot_for(room, plot.margin, corridor_width)
