"""The first stage: from the wishes or a plan to a graph of rooms. It knows nothing of squares."""

from roomwright.generate.dice import Dice
from roomwright.generate.graph.model import NO_WISH, Guest, RoomGraph
from roomwright.generate.graph.roster import Roster
from roomwright.generate.graph.zones import has_a_set_host, in_zones, side_gate
from roomwright.generate.request import Request
from roomwright.grid import XY
from roomwright.rooms.template import Template


def make_graph(
    request: Request,
    count: int | None,
    guests: list[Guest],
    parts: tuple[Template, ...],
    split: bool,
    dice: Dice,
) -> RoomGraph:
    """`count` rooms, among them the `guests` and the rooms of the pinned `parts`."""
    if request.plan:
        from roomwright.generate.graph.planned import planned

        graph = planned(request, request.plan, count, guests, parts, split, dice)
    else:
        assert count is not None
        graph = _unplanned(request, Roster(request, count, guests, parts, split, dice), dice)
    for role, square in (("entrance", request.entrance), ("exit", request.exit)):
        if square:
            _set_square(graph, role, square)
    return graph


def _set_square(graph: RoomGraph, role: str, square: XY) -> None:
    """The first room of a role takes the square, unless that is a pinned one with stairs
    already."""
    holders = [node for nodes in graph.sheets for node in nodes if role in node.roles]
    first = min(holders, key=lambda node: (not node.pinned, node.number))
    for nodes in graph.sheets if not first.pinned else ():
        nodes[:] = [first._replace(square=square) if node is first else node for node in nodes]


def _unplanned(request: Request, roster: Roster, dice: Dice) -> RoomGraph:
    if _needs_a_skeleton(request, roster):
        from roomwright.generate.graph.skeleton import with_skeleton

        return with_skeleton(request, roster, dice)
    return in_zones(roster, dice)


def _needs_a_skeleton(request: Request, roster: Roster) -> bool:
    """Whether some room must be joined to a certain other, or be led to at a certain place."""
    if request.wishes.sets_joins or request.wants_an_axis:
        return True
    asked = [node for node in roster.nodes if node.wish is not NO_WISH]
    if any(node.wish.midway or has_a_set_host(node, roster) for node in asked):
        return True
    if any(roster.nodes[number].role == "exit" for number in roster.side_locks):
        return True
    # Zones grow outward, and so would leave neither end of the way in the middle.
    if any(n.wish.central and n.role in ("entrance", "boss", "exit") for n in roster.nodes):
        return True
    # `halls` lays what comes last along its axis, and so on the way to the exit.
    last = [node for node in roster.nodes if node.wish.at_end and node.role != "boss"]
    has_an_axis = request.algorithm == "halls" and not (request.width or request.height)
    if any(not has_an_axis or node.is_end or side_gate(node, roster) for node in last):
        return True
    pinned = [node for node in roster.nodes if node.pinned]
    if len(pinned) + bool(request.entrance) > 1 or request.exit:
        return True
    return any(
        "entrance" not in node.roles and node.roles & {"exit", "boss", "secret"} for node in pinned
    )
