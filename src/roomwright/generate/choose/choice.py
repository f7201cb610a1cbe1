"""What a node of the graph is to be built as."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from roomwright.generate.choose.plots import resized_plot
from roomwright.generate.choose.shapes import Outline, generated_template
from roomwright.generate.graph.model import Node
from roomwright.grid import XY, Box, ahead
from roomwright.rooms.drawn import DrawnRoom
from roomwright.rooms.ports import Port, span_of
from roomwright.rooms.template import Shape, Template

# A door needs this much space between it and the edge of the floor, to be of any use.
_SPACE_BEFORE_A_DOOR = 4


@dataclass(slots=True, eq=False, repr=False)
class Choice:
    """A node with its template, which for a drawn room is already turned.

    It is never changed. It is not frozen only because that would make it slow to build.
    """

    node: Node
    template: Template
    kind: str | None = None
    outline: Outline | None = None
    """Only a generated room has one."""
    ceiling: int | None = None
    is_plain: bool = False
    source: str = "rules"
    flip: bool = False
    turn: int = 0
    is_chamber: bool = False
    """Whether it is to be eroded into a cavern."""
    most_ways: int = field(init=False)
    """How many corridors may come to it."""
    most_as_host: int = field(init=False)
    """How many it may have and still be a host: none, if nothing may lie beyond it."""
    is_end: bool = field(init=False)
    is_junction: bool = field(init=False)
    """Its node's, kept to hand because the layouts ask so often."""

    def __post_init__(self) -> None:
        node, template = self.node, self.template
        self.most_ways = 1 if node.guest and node.guest.is_dead_end else template.most_ways
        # What is hung from a drawing behind its own locks takes none of its ports.
        besides = len(template.pin.locked_ends) if template.pin else 0
        is_full = node.is_annex or node.wish.is_hub or node.has_one_door
        self.most_as_host = 0 if is_full else self.most_ways + besides
        self.is_end, self.is_junction = node.is_end, node.is_junction

    @property
    def drawn(self) -> DrawnRoom | None:
        drawing = self.template.drawing
        return drawing if isinstance(drawing, DrawnRoom) else None

    @property
    def is_pliable(self) -> bool:
        """Whether a layout may change its size."""
        wish = self.node.wish
        is_set = wish.size or wish.scale or wish.pit or wish.is_at_the_feature
        return self.outline is not None and not (is_set or (wish.things and wish.crowd))

    def resized(
        self, width: int, height: int, corridor_width: int, outline: Outline | None = None
    ) -> "Choice":
        outline = outline or self.outline
        assert outline is not None
        if self.template.inner:
            template = resized_plot(self.template, outline, width, height, corridor_width)
        else:
            template = generated_template(outline, width, height, corridor_width)
        return Choice(
            self.node,
            template,
            self.kind,
            outline,
            self.ceiling,
            self.is_plain,
            is_chamber=self.is_chamber,
        )


def junction(node: Node, corridor_width: int) -> Choice:
    """A square of corridor that the layouts place as they would a room."""
    return Choice(node._replace(is_junction=True), _junction_template(corridor_width))


@cache
def _junction_template(width: int) -> Template:
    span, last = span_of(width), width - 1
    middle = span[0]
    squares = ((middle, 0), (last, middle), (middle, last), (0, middle))
    ports = [Port(x, y, side, span=span) for side, (x, y) in enumerate(squares)]
    return Template(Box(0, 0, last, last), ports, ((0, 0),), Shape((b"." * width,) * width, None))


def places_over(template: Template, role: str, square: XY, within: Box) -> Iterator[XY]:
    """Where a room's box can go so that its entrance or exit is on a square, the best first."""
    if role in template.stairs:
        spots = [template.stairs[role]]
    elif template.shape:
        # Stairs stand on an axis or at a wall.
        xs, ys = ((side // 2, 0, side - 1) for side in (template.width, template.height))
        spots = sorted(
            ((x, y) for x in xs for y in ys), key=lambda s: (s[0] != xs[0]) + (s[1] != ys[0])
        )
    else:
        spots = list(template.spots)
    block = template.block
    for dx, dy in spots:
        x, y = square[0] - dx, square[1] - dy
        corners = (x + block.left, y + block.top), (x + block.right, y + block.bottom)
        doors = (ahead((x + p.x, y + p.y), p.side, _SPACE_BEFORE_A_DOOR) for p in template.ports)
        if all(map(within.holds, corners)) and (template.shape or any(map(within.holds, doors))):
            yield x, y
