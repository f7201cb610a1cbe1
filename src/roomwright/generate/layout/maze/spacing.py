"""Leaving rock between the rooms: each is laid on a plot, and then the plots are cleared."""

from dataclasses import replace

from roomwright.generate.choose.choice import Choice
from roomwright.generate.choose.plots import plot_for
from roomwright.generate.layout.site import Placed, Site
from roomwright.generate.request import Request
from roomwright.grid import XY, ahead
from roomwright.rooms.ports import Port

_MOST_COVERED = 0.8
"""The share of a fixed size that the plots may cover."""
# For each try at a floor, the share of the margin that is kept. The rooms matter more than it does.
_KEPT_ON_A_FIXED_SIZE = (1, 0.75, 0.75, 0.4)
_KEPT_IN_THE_OPEN = (1, 1, 1, 1, 1, 0.5)


def wall_between(request: Request) -> int:
    """A maze has thin walls. A tunnel that only winds, or that is to be eroded, needs more rock."""
    return 1 if request.wishes.is_a_maze and request.algorithm != "cave" else 2


def on_plots(rooms: list[Choice], request: Request, attempt: int) -> list[Choice]:
    """What has a set place stays as it is, and has only the margins of its neighbours."""
    free = {
        room for room in rooms if not (room.node.pinned or room.node.square or room.is_junction)
    }
    margin, width = _margin(rooms, request, attempt), request.corridor_width

    def on_a_plot(room: Choice) -> Choice:
        if wall_between(request) == 1 and room.is_pliable:
            sides = room.template.width, room.template.height
            room = room.resized(_in_cells(sides[0], width), _in_cells(sides[1], width), width)
        return replace(room, template=plot_for(room.template, margin, width))

    return [on_a_plot(room) if margin and room in free else room for room in rooms]


def _in_cells(side: int, corridor_width: int) -> int:
    """The nearest side that takes up whole cells of the maze, and so leaves no wall thicker."""
    pitch = corridor_width + 1
    return max((side + 1 + pitch // 2) // pitch, 2) * pitch - 1


def _margin(rooms: list[Choice], request: Request, attempt: int) -> int:
    # A cave's chambers lie well apart as it is.
    margin = request.corridor_width + (1 if request.algorithm == "cave" else 2)
    sizes = [(r.template.width, r.template.height) for r in rooms if not r.node.pinned]
    width, height = request.width, request.height

    def is_too_wide(margin: int) -> bool:
        plots = [(w + 2 * margin + 1, h + 2 * margin + 1) for w, h in sizes]
        if any(w >= (width or w + 1) or h >= (height or h + 1) for w, h in plots):
            return True
        covered = sum(w * h for w, h in plots)
        return bool(width and height and covered > _MOST_COVERED * width * height)

    while margin and is_too_wide(margin):
        margin -= 1
    kept = _KEPT_ON_A_FIXED_SIZE if request.is_fixed else _KEPT_IN_THE_OPEN
    if request.is_fixed and (request.plan or request.wishes.joins):
        attempt = (attempt + 1) // 2  # A skeleton has twice as many tries.
    return int(margin * kept[attempt] + 0.5) if attempt < len(kept) else 0


def clear_plots(site: Site) -> None:
    """Give the margins back to the rock, and carry each corridor straight on to its room."""
    for passage in site.passages:
        site.fill_in(passage)
        port_a, first, before = _way_across(passage.a, passage.port_a)
        port_b, last, after = _way_across(passage.b, passage.port_b)
        corners = [first, *passage.corners[1:-1], last]
        length = passage.length + before + after
        passage.become(
            replace(passage, port_a=port_a, port_b=port_b, corners=corners, length=length)
        )
    for room in site.rooms:
        if inner := room.choice.template.inner:
            room.choice = replace(room.choice, template=inner)
            site.move(room, room.x, room.y)
    for passage in site.passages:
        site.take_squares(passage)


def _way_across(room: Placed, port: Port) -> tuple[Port, XY, int]:
    """For a port of a plot: the room's own port, the square outside that, and the margin."""
    plot = room.choice.template
    own = plot.inner.ports[plot.ports.index(port)] if plot.inner else port
    return own, ahead(room.square_of(own), own.side), plot.margin
